//! Lua source with one line marked. Long lines wrap, and a long text shows the page that holds the mark.

use unicode_segmentation::UnicodeSegmentation;

use crate::lua::{Style, highlight};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};

const FONT: Font = Font::sized(13.0).mono().start();
const PITCH: f32 = 19.0;
const GUTTER: f32 = 38.0;

#[derive(Default)]
struct Row {
    line: u32,
    /// Each with its distance from the row's start.
    pieces: Vec<(f32, Style, String)>,
}

/// Names and numbers whole, and each other character by itself.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let name =
            text.len() - text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
        let word;
        (word, text) = text.split_at(if name > 0 { name } else { text.graphemes(true).next()?.len() });
        Some(word)
    })
}

fn rows(source: &str, room: f32) -> Vec<Row> {
    let mut done = Vec::new();
    let mut row = Row { line: 1, ..Row::default() };
    let mut x = 0.0;
    let source = source.replace("\r\n", "\n").replace('\t', "    ");
    for (style, piece) in highlight(source.trim_end()) {
        for word in words(piece) {
            // A word that is too long for any row breaks anywhere.
            let parts =
                if FONT.width(word) > room / 2.0 { word.graphemes(true).collect() } else { vec![word] };
            for part in parts {
                let width = FONT.width(part);
                let is_newline = part == "\n" || part == "\r";
                if is_newline || x + width > room {
                    let line = row.line + u32::from(is_newline);
                    done.push(std::mem::replace(&mut row, Row { line, ..Row::default() }));
                    x = if is_newline { 0.0 } else { FONT.width("  ") };
                }
                if part.chars().all(char::is_control) {
                    continue;
                }
                match row.pieces.last_mut() {
                    Some((_, last, text)) if *last == style => *text += part,
                    _ => row.pieces.push((x, style, part.into())),
                }
                x += width;
            }
        }
    }
    done.push(row);
    done
}

pub fn draw(canvas: &mut Canvas, area: Rect, source: &str, mark: Option<(u32, Tone)>) {
    let rows = rows(source, area.width - GUTTER - 8.0);
    let fitting = ((area.height - 8.0) / PITCH) as usize;
    let line = mark.map_or(0, |(line, _)| line);
    // It moves by half a page, so that most steps move the mark alone.
    let marked = rows.partition_point(|row| row.line < line);
    let half = fitting.div_ceil(2);
    let first = (marked.saturating_sub(half / 2) / half * half).min(rows.len().saturating_sub(fitting));
    let shown = &rows[first..rows.len().min(first + fitting)];
    let top = |nth: usize| area.y + 4.0 + nth as f32 * PITCH;
    canvas.band("listing", area, Tone::Muted);
    if let Some((_, tone)) = mark {
        let count = shown.iter().filter(|row| row.line == line).count();
        canvas.rect(
            "running",
            Rect { y: top(marked.saturating_sub(first)), height: count as f32 * PITCH, ..area },
            3.0,
            tone,
        );
    }
    for (nth, row) in shown.iter().enumerate() {
        let id = format!("row{}", first + nth);
        let y = top(nth) + PITCH / 2.0;
        if nth == 0 || shown[nth - 1].line != row.line {
            canvas.text(
                &id,
                (area.x + GUTTER - 10.0, y),
                row.line.to_string(),
                Font::sized(11.0).end(),
                Tone::Muted,
            );
        }
        for (x, style, text) in &row.pieces {
            let (font, tone) = match style {
                Style::Plain => (FONT, Tone::Plain),
                Style::Keyword => (FONT.bold(), Tone::Plain),
                Style::Literal => (FONT, Tone::Literal),
                Style::Comment => (FONT, Tone::Muted),
            };
            canvas.text(format!("{id}:{x:.0}"), (area.x + GUTTER + x, y), text, font, tone);
        }
    }
}
