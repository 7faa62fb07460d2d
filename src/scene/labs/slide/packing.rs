//! A block as a row of entries. An arrow goes from each entry's note to the start of what the note measures.

use super::tone;
use crate::reports::packing::{PackedEntry, Packing};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::scene::views::payload::hex_within;
use crate::words::phrase;

const HEADER_WIDTH: f32 = 58.0;
const END_WIDTH: f32 = 26.0;
const LEAST_WIDTH: f32 = 78.0;
const MOST_WIDTH: f32 = 260.0;
const ARROW_ROOM: f32 = 22.0;
const LINE: f32 = 18.0;

/// Returns where it ends.
pub fn draw(canvas: &mut Canvas, area: Rect, packing: &Packing) -> f32 {
    // A phone has room for the entries alone.
    let is_full = !is_narrow(area);
    let room = if is_full { area.width - HEADER_WIDTH - END_WIDTH } else { area.width };
    let columns = packing.columns.min((room / LEAST_WIDTH) as usize).max(1);
    let width = (room / columns as f32).min(MOST_WIDTH);
    let (height, lines) = if is_full { (46.0, 2.0) } else { (32.0, 1.0) };
    let pitch = ARROW_ROOM + height + lines * LINE + 4.0;
    let left = if is_full { area.x + HEADER_WIDTH } else { area.x };
    let place = |nth: usize| {
        let y = area.y + ARROW_ROOM + (nth / columns) as f32 * pitch;
        Rect::new(left + (nth % columns) as f32 * width, y, width, height)
    };

    if is_full {
        let header = Rect { x: area.x, width: HEADER_WIDTH, ..place(0) };
        canvas.rect("header", header, 2.0, Tone::Meta).hint(text::hex(&packing.header));
        canvas.caption(header.centre(), &phrase!("zip.header"), HEADER_WIDTH, Font::SMALL, Tone::Muted);
        let last = place(packing.entries.len().saturating_sub(1));
        let end = Rect { x: last.right(), width: END_WIDTH, ..last };
        canvas.rect("end", end, 2.0, Tone::Meta);
        canvas.text("ff", end.centre(), "ff", Font::SMALL.mono(), Tone::Muted);
    }
    for (nth, entry) in packing.entries.iter().enumerate() {
        let at = place(nth);
        let note = draw_entry(canvas, at, entry, packing.is_ziplist, is_full);
        let reaches = match packing.is_ziplist {
            false => at.x,
            true if nth == 0 => continue,
            // At the start of a row, the entry before it is at the end of the row above.
            true if nth % columns == 0 => at.x,
            true => at.x - width,
        };
        let arrow_tone = if entry.note_mark == Mark::Plain { Tone::Muted } else { tone(entry.note_mark) };
        let y = at.y - 2.0;
        let bend = ((note.centre().0 - reaches) / 3.0).min(ARROW_ROOM * 1.4);
        canvas.arrow(
            format!("back:{}", entry.name),
            (note.centre().0, y),
            (reaches + 4.0, y),
            -bend,
            arrow_tone,
        );
    }
    area.y + packing.columns.max(packing.entries.len()).div_ceil(columns) as f32 * pitch
}

/// Returns where its note is.
fn draw_entry(
    canvas: &mut Canvas,
    at: Rect,
    entry: &PackedEntry,
    is_note_first: bool,
    shows_hex: bool,
) -> Rect {
    let name = &entry.name;
    // Not to scale, but a longer note is a wider box.
    let note_width = (at.width * (0.14 + 0.07 * entry.note.len() as f32)).max(26.0);
    let (note, body) = if is_note_first {
        at.split_left(note_width)
    } else {
        let (body, note) = at.split_left(at.width - note_width);
        (note, body)
    };
    let note_tone = if entry.note_mark == Mark::Plain { Tone::Meta } else { tone(entry.note_mark) };
    canvas.rect(format!("body:{name}"), body, 2.0, tone(entry.mark));
    canvas.rect(format!("note:{name}"), note, 2.0, note_tone).hint(text::hex(&entry.note));
    canvas.text(format!("noted:{name}"), note.centre(), entry.noted.to_string(), Font::SMALL, Tone::Plain);
    let font = if Font::MEMBER.width(name) + 4.0 < body.width { Font::MEMBER } else { Font::sized(11.0) };
    canvas.fitted(format!("name:{name}"), body.centre(), name, body.width, font, Tone::Plain);

    let mut y = at.bottom() + LINE / 2.0 + 2.0;
    if shows_hex {
        for (role, part, bytes) in [("note", note, &entry.note), ("body", body, &entry.body)] {
            let hex = hex_within(bytes, part.width);
            canvas.text(
                format!("hex-{role}:{name}"),
                (part.centre().0, y),
                hex,
                Font::SMALL.mono(),
                Tone::Muted,
            );
        }
        y += LINE;
    }
    let size = canvas.say(&phrase!("badge.bytes", count = entry.size()));
    let size_tone = if entry.note_mark == Mark::Bad { Tone::Visited } else { Tone::Plain };
    canvas.fitted(format!("size:{name}"), (at.centre().0, y), &size, at.width, Font::SMALL, size_tone);
    if let Some(gesture) = &entry.gesture {
        canvas.button(at, gesture);
    }
    note
}
