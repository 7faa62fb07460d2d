//! A string: where it is kept, and its bytes with the characters that they spell.

use super::string_lines::{Lines, latest};
use crate::console::print;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Event, KeyEvent, Sparse, TextEvent as Did, TextForm, TextImage};
use crate::words::{Phrase, phrase};

const LAYOUT_HEIGHT: f32 = 104.0;
const BLOCK_HEIGHT: f32 = 44.0;

pub fn draw(canvas: &mut Canvas, area: Rect, image: &TextImage, playback: &Playback, shows_bytes: bool) {
    let is_new =
        playback.played().iter().any(|logged| matches!(logged.event, Event::Key(KeyEvent::Assign { .. })));
    let (marked, tone) = match latest(playback) {
        Some(event @ (Did::Read { .. } | Did::ReadBits { .. })) => (event.bytes(), Tone::Result),
        Some(event @ (Did::Count { .. } | Did::Find { .. })) => (event.bytes(), Tone::Visited),
        Some(event) if event.bytes().is_some() => (event.bytes(), Tone::New),
        _ => (is_new.then_some(0..image.bytes.len), Tone::New),
    };
    let tone_of = |position: u32| {
        if marked.as_ref().is_some_and(|range| range.contains(&position)) { tone } else { Tone::Plain }
    };
    // The same for any string of a few lines, so that one that grows stays put.
    let (layout, body) = if image.bytes.len > 96 { area } else { area.settled(LAYOUT_HEIGHT + 150.0) }
        .split_top(LAYOUT_HEIGHT);
    draw_layout(canvas, layout, image);
    if image.form == TextForm::Int {
        let (digits, at): (String, _) =
            (image.bytes.items().map(|digit| char::from(*digit)).collect(), body.split_top(110.0).0);
        let font = Font::sized(if is_narrow(area) { 18.0 } else { 32.0 }).bold();
        canvas.rect(
            "number",
            Rect::around(at.centre(), (font.width(&digits) + 48.0).max(160.0), 72.0),
            10.0,
            tone_of(0),
        );
        canvas.text("digits", at.centre(), digits, font, Tone::Plain);
        return;
    }

    let room = body.width - Lines::margin(image.bytes.len, 1);
    let bytes_each = match room {
        800.0.. if image.bytes.len > 48 => 32,
        400.0.. => 16,
        _ => 8,
    };
    let width = (room / bytes_each as f32).min(58.0);
    let is_large = width > 40.0;
    let lines = Lines { bytes_each, height: if is_large { 66.0 } else { 50.0 }, units_per_byte: 1 };
    let indent = (room - width * image.bytes.len.min(bytes_each) as f32) / 2.0;
    let body = body.split_left(indent).1;
    for (positions, line) in lines.lay_out(canvas, body, &image.bytes, playback) {
        for position in positions.clone() {
            let at =
                Rect { x: line.x + (position - positions.start) as f32 * width, width: width - 2.0, ..line };
            let Some(byte) = image.bytes.get(position) else {
                canvas.rect(format!("byte{position}"), at, 4.0, Tone::Muted).dashed(true);
                continue;
            };
            canvas.rect(format!("byte{position}"), at, 4.0, tone_of(position)).hint(format!("#{position}"));
            if shows_bytes {
                let under = (at.centre().0, at.bottom() - 11.0);
                canvas.text(
                    format!("hex{position}"),
                    under,
                    text::hex(&[*byte]),
                    Font::SMALL.mono(),
                    Tone::Muted,
                );
            }
            if let Some(letter) = letter_at(&image.bytes, position) {
                let cells = (letter.len_utf8() as u32).min(positions.end - position) as f32;
                let font = Font::sized(if is_large { 22.0 } else { 16.0 }).mono();
                canvas.text(
                    format!("letter{position}"),
                    (
                        at.x + cells * width / 2.0 - 1.0,
                        at.y + at.height * if shows_bytes { 0.36 } else { 0.5 },
                    ),
                    letter,
                    font,
                    Tone::Plain,
                );
            }
        }
    }
}

/// The printable character that starts at this byte.
fn letter_at(bytes: &Sparse<u8>, position: u32) -> Option<char> {
    let ahead: Vec<u8> =
        (position..position + 4).map_while(|position| bytes.get(position).copied()).collect();
    let letter = ahead.utf8_chunks().next()?.valid().chars().next()?;
    (print::readable(letter.to_string().as_bytes()) == letter.to_string()).then_some(letter)
}

/// The blocks of memory that the key takes.
fn draw_layout(canvas: &mut Canvas, area: Rect, image: &TextImage) {
    let len = text::grouped(image.bytes.len);
    let object = |last: (Phrase, Tone)| {
        vec![(phrase!("string.object"), Tone::Meta), (phrase!("string.key"), Tone::Meta), last]
    };
    let blocks = match image.form {
        TextForm::Int => {
            vec![(phrase!("string.block_int"), object((phrase!("string.integer"), Tone::Plain)))]
        }
        TextForm::Embedded => vec![(
            phrase!("string.block_embedded"),
            object((phrase!("badge.bytes", count = len), Tone::Plain)),
        )],
        TextForm::Raw { capacity } => {
            let spare = (capacity > image.bytes.len).then(|| {
                (phrase!("string.spare", count = text::grouped(capacity - image.bytes.len)), Tone::Muted)
            });
            let parts =
                [(phrase!("string.header"), Tone::Meta), (phrase!("badge.bytes", count = len), Tone::Plain)];
            vec![
                (phrase!("string.block_key"), object((phrase!("string.pointer"), Tone::Meta))),
                (phrase!("string.block_raw"), parts.into_iter().chain(spare).collect()),
            ]
        }
    };
    const LINK: f32 = 36.0;
    let say = canvas.speaker();
    let natural = |part: &Phrase| Font::NOTE.width(&say(part)) + 28.0;
    let total: f32 = blocks.iter().flat_map(|(_, parts)| parts).map(|(part, _)| natural(part)).sum();
    let room = area.width - LINK * (blocks.len() - 1) as f32;
    let scale = (room / total).min(1.2);
    let mut x = area.x + (room - total * scale) / 2.0;
    let y = area.y + 30.0;
    for (nth, (name, parts)) in blocks.iter().enumerate() {
        if nth > 0 {
            canvas.arrow(
                "pointer",
                (x, y + BLOCK_HEIGHT / 2.0),
                (x + LINK - 1.0, y + BLOCK_HEIGHT / 2.0),
                0.0,
                Tone::Plain,
            );
            x += LINK;
        }
        let width = parts.iter().map(|(part, _)| natural(part) * scale).sum();
        canvas.caption((x, y - 13.0), name, width, Font::SMALL.start(), Tone::Muted);
        for (part, tone) in parts {
            let at = Rect::new(x, y, natural(part) * scale, BLOCK_HEIGHT);
            canvas.rect(format!("{}:box", part.key), at, 3.0, *tone).dashed(*tone == Tone::Muted);
            canvas.caption(at.centre(), part, at.width - 4.0, Font::NOTE, Tone::Plain);
            x = at.right();
        }
    }
}
