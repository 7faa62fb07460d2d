//! A string as its value: a counter with its change, JSON laid out, or plain text. And a HyperLogLog's count.

use super::key_view::KeyView;
use crate::console::print;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::data::{Body, KeyState};
use crate::trace::{Event, Label, SketchEvent, TextEvent};
use crate::words::{Phrase, phrase};

const WIDEST: f32 = 680.0;
const LARGE: Font = Font::sized(30.0).bold();
const BODY: Font = Font::sized(15.0).mono().start();
const LINE: f32 = 21.0;
const PADDING: f32 = 14.0;
const BOX_HEIGHT: f32 = 70.0;
const ARROW_WIDTH: f32 = 76.0;

fn tone(key: &KeyView) -> Tone {
    let is_read = |event: &Event| {
        matches!(event, Event::Text(TextEvent::Read { .. }) | Event::Sketch(SketchEvent::Estimate { .. }))
    };
    if key.state.contents.is_none() {
        Tone::Removed
    } else if key.state.contents != key.earlier.contents {
        Tone::New
    } else if key.events().any(is_read) {
        Tone::Result
    } else {
        Tone::Plain
    }
}

/// A string or a HyperLogLog as it is printed.
pub fn value_of(state: &KeyState) -> Option<String> {
    let contents = state.contents.as_ref()?;
    match &contents.body {
        Body::Text(start) => Some(text::show(&Label { head: start.clone(), len: contents.len })),
        Body::Estimate(count) => Some(format!("≈ {}", text::grouped(*count))),
        Body::Items(_) | Body::Bits(_) | Body::Stream { .. } => None,
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let area = area.narrowed(WIDEST);
    let value = value_of(key.state).or_else(|| value_of(key.earlier)).unwrap_or_default();
    let was = value_of(key.earlier).filter(|was| *was != value);
    let json = key.contents().and_then(|contents| match &contents.body {
        Body::Text(bytes) => lay_out_json(bytes),
        _ => None,
    });
    if json.is_none() && LARGE.width(&value) + 2.0 * PADDING <= area.width * 0.9 {
        let bottom = draw_short(canvas, area, key, &value, was);
        let Some(note) = note(key) else { return bottom };
        let note = canvas.say(&note);
        return canvas.paragraph(
            "note",
            (area.centre().0, bottom + 10.0),
            &note,
            area.width,
            Font::sized(13.0),
            Tone::Muted,
        );
    }
    draw_long(canvas, area, key, json.unwrap_or_else(|| vec![value]))
}

fn note(key: &KeyView) -> Option<Phrase> {
    let contents = key.contents()?;
    matches!(contents.body, Body::Estimate(_))
        .then(|| phrase!("data.estimate", bytes = text::grouped(contents.len)))
}

/// In large type, with what it was before beside it or, without room for that, above it.
fn draw_short(canvas: &mut Canvas, area: Rect, key: &KeyView, value: &str, was: Option<String>) -> f32 {
    let width = (LARGE.width(value) + 3.0 * PADDING).max(110.0).min(area.width);
    let y = canvas.settle(area, BOX_HEIGHT + 70.0).y + 26.0 + BOX_HEIGHT / 2.0;
    let mut at = Rect::around((area.centre().0, y), width, BOX_HEIGHT);
    if let Some(was) = was {
        let font = Font::sized(20.0);
        let old_width = (font.width(&was) + 2.0 * PADDING).clamp(70.0, 220.0);
        if old_width + ARROW_WIDTH + width <= area.width {
            at.x += (old_width + ARROW_WIDTH) / 2.0;
            let old = Rect::new(at.x - ARROW_WIDTH - old_width, y - 26.0, old_width, 52.0);
            canvas.rect("was", old, 10.0, Tone::Muted).dashed(true);
            canvas.fitted("was:value", old.centre(), &was, old_width - PADDING, font, Tone::Muted);
            canvas.arrow("change", (old.right() + 8.0, y), (at.x - 8.0, y), 0.0, Tone::New);
            if let Some(by) = increment(key) {
                canvas.fitted(
                    "by",
                    (at.x - ARROW_WIDTH / 2.0, y - 15.0),
                    &by,
                    ARROW_WIDTH - 6.0,
                    Font::CHIP,
                    Tone::New,
                );
            }
        } else {
            canvas.caption(
                (at.centre().0, at.y - 14.0),
                &phrase!("data.was", was),
                area.width,
                Font::NOTE,
                Tone::Muted,
            );
        }
    }
    canvas.rect("value", at, 12.0, tone(key));
    canvas.text("value:text", at.centre(), value, LARGE, tone(key));
    at.bottom()
}

fn increment(key: &KeyView) -> Option<String> {
    let by = key.events().find_map(|event| match event {
        Event::Text(TextEvent::Add { by, .. }) => Some(text::show(by)),
        _ => None,
    })?;
    Some(if by.starts_with('-') { by } else { format!("+{by}") })
}

fn draw_long(canvas: &mut Canvas, area: Rect, key: &KeyView, paragraphs: Vec<String>) -> f32 {
    let room = area.width - 2.0 * PADDING;
    let mut lines: Vec<String> = paragraphs.iter().flat_map(|paragraph| BODY.wrap(paragraph, room)).collect();
    let most = (((area.height - 2.0 * PADDING - 4.0) / LINE) as usize).max(4);
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("…".into());
    }
    let width = lines.iter().map(|line| BODY.width(line)).fold(160.0, f32::max) + 2.0 * PADDING;
    let height = lines.len() as f32 * LINE + 2.0 * PADDING;
    let at = Rect { height, ..canvas.settle(area.narrowed(width), height + 4.0) };
    let at = Rect { y: at.y + 2.0, ..at };
    canvas.rect("value", at, 12.0, tone(key));
    for (nth, line) in lines.into_iter().enumerate() {
        let y = at.y + PADDING + (nth as f32 + 0.5) * LINE;
        canvas.text(format!("line{nth}"), (at.x + PADDING, y), line, BODY, Tone::Plain);
    }
    at.bottom()
}

/// An object or an array, an entry to a line. It is not parsed and printed, which could alter its numbers.
fn lay_out_json(bytes: &[u8]) -> Option<Vec<String>> {
    let source = str::from_utf8(bytes).ok().filter(|source| source.trim_start().starts_with(['{', '[']))?;
    serde_json::from_str::<serde::de::IgnoredAny>(source).ok()?;

    let mut lines = vec![String::new()];
    let mut depth = 0;
    let mut is_in_string = false;
    let mut is_escaped = false;
    for letter in source.chars() {
        if is_in_string || letter == '"' {
            is_in_string ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            lines.last_mut()?.push(letter);
            continue;
        }
        match letter {
            '{' | '[' => depth += 1,
            '}' | ']' => {
                depth -= 1;
                lines.push("  ".repeat(depth));
            }
            _ if letter.is_whitespace() => continue,
            _ => {}
        }
        lines.last_mut()?.push(letter);
        match letter {
            '{' | '[' | ',' => lines.push("  ".repeat(depth)),
            ':' => lines.last_mut()?.push(' '),
            _ => {}
        }
    }
    lines.retain(|line| !line.trim().is_empty());
    Some(lines.iter().map(|line| print::readable(line.as_bytes())).collect())
}
