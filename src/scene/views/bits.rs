//! A string as bits, in bytes of eight. For BITOP, its sources stand above it.

use std::ops::Range;

use super::string_lines::{Lines, latest};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Label, TextEvent as Did, TextImage};
use crate::words::phrase;

const BYTE_GAP: f32 = 8.0;
const NARROWEST_BIT: f32 = 14.0;
const SHOWN_SOURCES: usize = 4;

pub fn draw(canvas: &mut Canvas, area: Rect, image: &TextImage, playback: &Playback) {
    let event = latest(playback);
    if let Some(Did::Combine { operation, sources }) = event {
        return draw_combination(canvas, area, image, operation, sources);
    }
    let (head, body) = if image.bytes.len > 8 { area } else { area.settled(180.0) }.split_top(34.0);
    canvas.caption(
        (head.x, head.y + 12.0),
        &phrase!("bits.order"),
        head.width,
        Font::sized(13.0).start(),
        Tone::Muted,
    );
    let bytes_each = bytes_that_fit(body.width - Lines::margin(image.bytes.len, 8), image.bytes.len);
    let lines = Lines {
        bytes_each,
        height: if image.bytes.len > 4 * bytes_each { 40.0 } else { 72.0 },
        units_per_byte: 8,
    };
    for (positions, at) in lines.lay_out(canvas, body, &image.bytes, playback) {
        let line = Line { id: "", at, bytes_each, has_numbers: lines.height > 50.0 };
        line.draw(
            canvas,
            positions,
            |position| image.bytes.get(position).copied(),
            |offset, is_set| mark(event, offset, is_set),
        );
    }
}

/// A power of two, and no more than a short string needs, so that its bits are large.
fn bytes_that_fit(width: f32, len: u32) -> u32 {
    let fits =
        |count: &u32| *count as f32 * (8.0 * NARROWEST_BIT + BYTE_GAP) <= width && (*count < 8 || len > 16);
    [8, 4, 2].into_iter().find(fits).unwrap_or(1)
}

fn mark(event: Option<&Did>, offset: u32, is_set: bool) -> Option<Tone> {
    let event = event?;
    if let Did::Resize { from, to, .. } = *event {
        return (from..to).contains(&(offset / 8)).then_some(Tone::New);
    }
    event.bits().filter(|(first, last)| (*first..=*last).contains(&offset))?;
    Some(match *event {
        Did::WriteBits { .. } => Tone::New,
        Did::Count { .. } if !is_set => Tone::Visited,
        Did::Find { found, .. } if found != Some(offset) => Tone::Visited,
        _ => Tone::Result,
    })
}

struct Line<'a> {
    id: &'a str,
    at: Rect,
    bytes_each: u32,
    /// Whether offsets stand under the bits.
    has_numbers: bool,
}

impl Line<'_> {
    fn draw(
        &self,
        canvas: &mut Canvas,
        positions: Range<u32>,
        byte_at: impl Fn(u32) -> Option<u8>,
        mark: impl Fn(u32, bool) -> Option<Tone>,
    ) {
        let id = self.id;
        let pitch = self.at.width / self.bytes_each as f32;
        let width = (pitch - BYTE_GAP) / 8.0;
        let height = self.at.height - if self.has_numbers { 20.0 } else { 0.0 };
        for position in positions.clone() {
            let at = Rect::new(
                self.at.x + (position - positions.start) as f32 * pitch,
                self.at.y,
                8.0 * width,
                height,
            );
            let Some(byte) = byte_at(position) else {
                canvas.rect(format!("{id}padding{position}"), at, 3.0, Tone::Muted).dashed(true);
                continue;
            };
            for (place, offset) in (0..8_u8).zip(position * 8..) {
                let is_set = byte << place & 0x80 != 0;
                let cell = Rect { x: at.x + f32::from(place) * width, width: width - 1.0, ..at };
                let tone = mark(offset, is_set);
                canvas
                    .rect(
                        format!("{id}bit{offset}"),
                        cell,
                        2.0,
                        tone.unwrap_or(if is_set { Tone::Meta } else { Tone::Muted }),
                    )
                    .hint(format!("#{offset}"));
                let font = Font::sized((width * 0.8).clamp(12.0, 18.0)).mono();
                let (digit, font, ink) =
                    if is_set { ("1", font.bold(), Tone::Plain) } else { ("0", font, Tone::Muted) };
                canvas.text(format!("{id}digit{offset}"), cell.centre(), digit, font, ink);
                if self.has_numbers && (place == 0 || Font::SMALL.width(&offset.to_string()) + 4.0 < width) {
                    let font = if place == 0 { Font::SMALL.bold() } else { Font::SMALL };
                    canvas.text(
                        format!("{id}offset{offset}"),
                        (cell.centre().0, cell.bottom() + 11.0),
                        offset.to_string(),
                        font,
                        tone.unwrap_or(Tone::Muted),
                    );
                }
                if matches!(tone, Some(Tone::New | Tone::Result)) {
                    canvas.focus(cell.x);
                }
            }
        }
    }
}

fn draw_combination(
    canvas: &mut Canvas,
    area: Rect,
    image: &TextImage,
    operation: &str,
    sources: &[(Label, Label)],
) {
    let area = area.settled(44.0 * sources.len().min(SHOWN_SOURCES) as f32 + 100.0);
    let (names, body) = area.split_left((area.width / 7.0).max(110.0));
    let bytes_each = bytes_that_fit(body.width, image.bytes.len);
    let shown = &sources[..sources.len().min(SHOWN_SOURCES)];
    let positions = 0..image.bytes.len.min(bytes_each);
    let pitch = 44.0;
    let row = |nth: usize, drop: f32| Rect {
        y: area.y + 14.0 + nth as f32 * pitch + drop,
        height: pitch - 8.0,
        ..body
    };
    for (nth, (key, bytes)) in shown.iter().enumerate() {
        let at = row(nth, 0.0);
        canvas.label(
            "source",
            (names.right() - 10.0, at.centre().1),
            key,
            names.width - 12.0,
            Font::NOTE.end(),
            Tone::Plain,
        );
        let line = Line { id: &format!("source{nth}:"), at, bytes_each, has_numbers: false };
        line.draw(
            canvas,
            positions.clone(),
            |position| bytes.head.get(position as usize).copied(),
            |_, _| None,
        );
    }
    let at = row(shown.len(), 12.0);
    canvas.line("rule", &[(area.x, at.y - 10.0), (area.right(), at.y - 10.0)], Tone::Plain);
    canvas.text(
        "operation",
        (names.right() - 10.0, at.centre().1),
        operation,
        Font::MEMBER.end(),
        Tone::Plain,
    );
    let line = Line { id: "", at, bytes_each, has_numbers: false };
    line.draw(
        canvas,
        positions.clone(),
        |position| image.bytes.get(position).copied(),
        |_, is_set| is_set.then_some(Tone::New),
    );
    if shown.len() < sources.len() || positions.end < image.bytes.len {
        let part = phrase!(
            "bits.part",
            bytes = positions.end,
            len = text::grouped(image.bytes.len),
            shown = shown.len(),
            sources = sources.len()
        );
        canvas.caption((body.x, at.bottom() + 18.0), &part, body.width, Font::SMALL.start(), Tone::Muted);
    }
}
