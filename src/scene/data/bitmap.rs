//! A bitmap, as numbered cells with the ones lit.

use super::key_view::KeyView;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::data::Bits;
use crate::trace::{Event, TextEvent};
use crate::words::phrase;

const PITCH: f32 = 54.0;
const GAP_HEIGHT: f32 = 22.0;
const HEADER: f32 = 26.0;

fn touched<'a>(key: &KeyView<'a>) -> impl Iterator<Item = (&'a TextEvent, u32, u32)> {
    key.events().filter_map(|event| {
        let Event::Text(event) = event else { return None };
        event.bits().map(|(first, last)| (event, first, last))
    })
}

fn tone(key: &KeyView, offset: u32, is_lit: bool) -> Tone {
    if key.state.contents.is_none() {
        return if is_lit { Tone::Removed } else { Tone::Muted };
    }
    let mut tone = if is_lit { Tone::Meta } else { Tone::Muted };
    for (event, ..) in touched(key).filter(|(_, first, last)| (*first..=*last).contains(&offset)) {
        match *event {
            TextEvent::WriteBits { .. } => tone = Tone::New,
            TextEvent::ReadBits { .. } => tone = Tone::Result,
            TextEvent::Count { .. } if is_lit => tone = Tone::Result,
            TextEvent::Find { found, .. } if found == Some(offset) => tone = Tone::Result,
            _ => {}
        }
    }
    tone
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView, bits: &Bits) -> f32 {
    let len = key.contents().map_or(0, |contents| contents.len.saturating_mul(8));
    let cell_width = (Font::SMALL.width(&len.to_string()) + 6.0).max(30.0);
    let per_row = [16, 8].into_iter().find(|count| *count as f32 * cell_width <= area.width && *count <= len);
    let per_row = per_row.unwrap_or(if 8.0 * cell_width <= area.width { 8 } else { 4 });
    let cell_width = (area.width / per_row as f32).min(cell_width.max(46.0));

    let starts = rows_to_show(key, bits, len, per_row, area.height - HEADER);
    let area = canvas
        .settle(area.narrowed(cell_width * per_row as f32), HEADER + (PITCH + 8.0) * starts.len() as f32);
    let summary = match bits.ones {
        Some(ones) => phrase!("data.ones", ones = text::grouped(ones), len = text::grouped(len)),
        None => phrase!("data.bits", len = text::grouped(len)),
    };
    canvas.caption((area.x, area.y + 9.0), &summary, area.width, Font::sized(13.0).start(), Tone::Muted);

    let mut y = area.y + HEADER;
    let mut next = 0;
    for start in starts {
        if start > next {
            canvas.text("gap", (area.centre().0, y + 6.0), "⋮", Font::NOTE, Tone::Muted);
            y += GAP_HEIGHT;
        }
        next = start.saturating_add(per_row);
        for offset in start..next.min(len) {
            let at =
                Rect::new(area.x + (offset - start) as f32 * cell_width + 2.0, y, cell_width - 4.0, 30.0);
            draw_bit(canvas, at, key, offset, bits.get(offset) == Some(true));
        }
        y += PITCH;
    }
    if next < len {
        canvas.text("gap", (area.centre().0, y + 6.0), "⋮", Font::NOTE, Tone::Muted);
        y += GAP_HEIGHT;
    }
    y
}

/// Their first offsets: the touched rows, then those with a one, and of a short bitmap all.
fn rows_to_show(key: &KeyView, bits: &Bits, len: u32, per_row: u32, height: f32) -> Vec<u32> {
    let rows_of_block =
        |&(start, _): &(u32, u32)| (start..start.saturating_add(Bits::BLOCK)).step_by(per_row as usize);
    let mut starts: Vec<u32> =
        bits.blocks.iter().flat_map(rows_of_block).filter(|start| *start < len).collect();
    if starts.len() as u32 == len.div_ceil(per_row) && starts.len() as f32 * PITCH <= height {
        return starts;
    }
    let is_touched = |start: u32| {
        touched(key).any(|(event, first, last)| {
            let offset = if let TextEvent::Find { .. } = event { last } else { first };
            offset - offset % per_row == start
        })
    };
    let has_one = |start: u32| (0..per_row).any(|nth| bits.get(start + nth) == Some(true));
    starts.retain(|start| *start == 0 || is_touched(*start) || has_one(*start));
    starts.sort_by_key(|start| (!is_touched(*start), !has_one(*start)));
    starts.truncate(((height / (PITCH + GAP_HEIGHT / 2.0)) as usize).max(2));
    starts.sort();
    starts
}

fn draw_bit(canvas: &mut Canvas, at: Rect, key: &KeyView, offset: u32, is_lit: bool) {
    let tone = tone(key, offset, is_lit);
    canvas.rect(format!("bit{offset}"), at, 5.0, tone);
    let (digit, font) = if is_lit { ("1", Font::MEMBER) } else { ("0", Font::SMALL) };
    canvas.text(format!("digit{offset}"), at.centre(), digit, font, tone.ink());
    let under = (at.centre().0, at.bottom() + 10.0);
    canvas.text(format!("offset{offset}"), under, offset.to_string(), Font::SMALL, tone.ink());
}
