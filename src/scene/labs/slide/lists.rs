//! Tables, and the members of a set.

use super::tone;
use crate::reports::slide::{Mark, Row};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const PADDING: f32 = 8.0;

fn is_number(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || "+-.,%¥".contains(c))
}

/// Where they do not all fit, the widest columns give way.
fn column_widths(mut wanted: Vec<f32>, room: f32) -> Vec<f32> {
    while wanted.iter().sum::<f32>() > room {
        let widest = wanted.iter().copied().fold(0.0, f32::max);
        wanted.iter_mut().for_each(|width| *width = width.min(widest * 0.97));
    }
    let spare = (room - wanted.iter().sum::<f32>()) / wanted.len() as f32;
    wanted.into_iter().map(|width| width + spare).collect()
}

pub fn table(canvas: &mut Canvas, area: Rect, head: &[&'static str], rows: &[Row]) {
    let texts: Vec<Vec<String>> =
        rows.iter().map(|row| row.cells.iter().map(|cell| canvas.spell(cell)).collect()).collect();
    if texts.first().is_some_and(|cells| cells.len() == 1) {
        return transcript(canvas, area, rows, &texts);
    }
    let head: Vec<String> = head.iter().map(|name| canvas.say(&phrase!(name))).collect();
    let (top, list) = area.split_top(if head.is_empty() { 0.0 } else { 20.0 });
    let pitch = (list.height / rows.len().max(1) as f32).clamp(23.0, 34.0);
    let font = Font::sized(if pitch > 27.0 && area.width > 300.0 { 14.0 } else { 13.0 });
    let columns = texts.first().map_or(head.len(), Vec::len);
    let wanted = |column: usize| {
        texts
            .iter()
            .map(|cells| font.width(&cells[column]))
            .chain(head.get(column).map(|name| Font::SMALL.width(name)))
            .fold(0.0, f32::max)
    };
    let widths =
        column_widths((0..columns).map(wanted).collect(), area.width - PADDING * (columns + 1) as f32);
    // Numbers line up on the right, except a first column, which counts the rows.
    let ends_right: Vec<bool> = (0..columns)
        .map(|column| column > 0 && texts.iter().all(|cells| is_number(&cells[column])) && !texts.is_empty())
        .collect();
    let cells = |canvas: &mut Canvas, id: &str, y: f32, cells: &[String], font: Font, tone: Tone| {
        let mut x = area.x + PADDING;
        for (column, (text, width)) in cells.iter().zip(&widths).enumerate() {
            // Text keeps its distance from a number to its left.
            let indent = if column > 0 && ends_right[column - 1] && !ends_right[column] {
                (width - wanted(column)).clamp(0.0, 16.0)
            } else {
                0.0
            };
            let (at, font) =
                if ends_right[column] { (x + width, font.end()) } else { (x + indent, font.start()) };
            canvas.fitted(format!("{id}:{column}"), (at, y), text, *width, font, tone);
            x += width + PADDING;
        }
    };
    cells(canvas, "head", top.y + 8.0, &head, Font::SMALL, Tone::Muted);
    let fitting = ((list.height + 3.0) / pitch + 0.01) as usize;
    let count = if rows.len() > fitting { fitting.saturating_sub(1) } else { rows.len() };
    let first = rows
        .iter()
        .position(|row| row.mark == Mark::Active)
        .map_or(0, |marked| (marked + 1).saturating_sub(count));
    let place = |nth: usize| Rect { y: list.y + nth as f32 * pitch, height: pitch - 3.0, ..list };
    for (nth, (row, texts)) in rows.iter().zip(&texts).skip(first).take(count).enumerate() {
        // A row is known by its first words, so that it slides to its new place.
        let id = format!("row:{}", texts.iter().find(|text| !is_number(text)).map_or("", String::as_str));
        canvas.rect(&id, place(nth), 5.0, tone(row.mark));
        cells(
            canvas,
            &id,
            place(nth).centre().1,
            texts,
            font,
            if row.mark == Mark::Faint { Tone::Muted } else { Tone::Plain },
        );
    }
    if rows.len() > count {
        canvas.elision("more", place(count), (rows.len() - count) as u32);
    } else if rows.is_empty() {
        empty(canvas, place(0));
    }
}

/// Commands and replies, which wrap.
fn transcript(canvas: &mut Canvas, area: Rect, rows: &[Row], texts: &[Vec<String>]) {
    let font = Font::sized(if area.width > 400.0 { 15.0 } else { 13.0 }).mono().start();
    let mut y = area.y + 4.0;
    for (nth, (row, cells)) in rows.iter().zip(texts).enumerate() {
        let mut lines = vec![String::new()];
        for word in cells[0].split_inclusive(' ') {
            match lines.last_mut() {
                Some(line) if font.width(line) + font.width(word) <= area.width - 2.0 * PADDING => {
                    *line += word
                }
                _ => lines.push(word.into()),
            }
        }
        let at = Rect { y, height: lines.len() as f32 * font.size * 1.3 + font.size * 0.8, ..area };
        canvas.rect(format!("entry{nth}"), at, 5.0, tone(row.mark));
        for (row, line) in lines.iter().enumerate() {
            let point = (area.x + PADDING, y + font.size * (1.05 + 1.3 * row as f32));
            canvas.fitted(
                format!("entry{nth}:{row}"),
                point,
                line,
                area.width - 2.0 * PADDING,
                font,
                Tone::Plain,
            );
        }
        y = at.bottom() + 4.0;
    }
}

fn empty(canvas: &mut Canvas, at: Rect) {
    canvas.rect("empty", at, 5.0, Tone::Muted).dashed(true);
    canvas.words(at.centre(), &phrase!("slide.empty"), Font::SMALL, Tone::Muted);
}
