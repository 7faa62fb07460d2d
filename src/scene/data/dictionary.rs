//! A sorted set whose scores are all equal, as the words of a dictionary.

use super::axis::spell_score;
use super::choice::{Line, flow};
use super::key_view::KeyView;
use super::sentence::name_range;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::Label;
use crate::trace::data::{End, Limits};
use crate::words::phrase;

const WIDEST: f32 = 900.0;
const PITCH: f32 = 66.0;
const CHIP_HEIGHT: f32 = 34.0;
const SPACING: f32 = 6.0;
const HEADER: f32 = 44.0;

/// A few equal scores are more likely a tie than a dictionary, unless a command goes by name.
pub fn suits(key: &KeyView) -> bool {
    const LEAST_WORDS: u32 = 4;
    let Some(first) = key.rows.first().and_then(|row| row.item.score) else { return false };
    let looks_like_one = key.len() >= LEAST_WORDS || first == 0.0 && key.len() > 1;
    key.rows.iter().all(|row| row.item.score == Some(first)) && (name_ends(key).is_some() || looks_like_one)
}

fn name_ends<'a>(key: &KeyView<'a>) -> Option<&'a [End<Option<Label>>; 2]> {
    if let Limits::Names(ends) = &key.query()?.limits { Some(ends) } else { None }
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let area = area.narrowed(WIDEST);
    let width_of = |line: &Line| match line {
        Line::Row(row) => (Font::CHIP.width(&text::show(&row.item.name)) + 24.0).clamp(44.0, 170.0) + SPACING,
        Line::Gap(count) => Font::SMALL.width(&text::grouped(*count)) + 36.0,
    };
    let widths = |lines: &[Line]| lines.iter().map(width_of).collect::<Vec<f32>>();
    let most_shelves = (((area.height - HEADER) / PITCH) as usize).max(2);
    let mut lines = key.lines(|lines| flow(&widths(lines), area.width).len() <= most_shelves);
    if key.is_reversed() {
        lines.reverse();
    }
    let widths = widths(&lines);
    let shelves = flow(&widths, area.width);
    let area = canvas.settle(area, HEADER + PITCH * shelves.len() as f32);
    draw_header(canvas, area, key);

    let mut last_initial = None;
    let mut top = area.y + HEADER;
    let indent = if let [_] = shelves[..] { (area.width - widths.iter().sum::<f32>()) / 2.0 } else { 0.0 };
    for shelf in shelves {
        let mut x = area.x + indent;
        for index in shelf {
            let at = Rect::new(x + SPACING / 2.0, top + 22.0, widths[index] - SPACING, CHIP_HEIGHT);
            x += widths[index];
            let row = match &lines[index] {
                Line::Row(row) => row,
                Line::Gap(count) => {
                    canvas.elision("gap", at, *count);
                    continue;
                }
            };
            let name = text::show(&row.item.name);
            if row.tone != Tone::Plain && key.query().is_some() {
                let tone = if row.has_gone { Tone::Removed } else { Tone::Result };
                canvas.band(
                    format!("band:{name}"),
                    Rect::around(at.centre(), widths[index], CHIP_HEIGHT + 12.0),
                    tone,
                );
            }
            let initial = name.chars().next();
            if std::mem::replace(&mut last_initial, initial) != initial {
                let letter = initial.unwrap_or_default();
                canvas.text(
                    format!("initial:{letter}"),
                    (at.x + 2.0, top + 7.0),
                    letter,
                    Font::TITLE,
                    Tone::Muted,
                );
            }
            canvas.outside_key(row.has_gone, |canvas| canvas.chip(at, &row.item.name, 5.0, row.tone));
        }
        top += PITCH;
    }
    top
}

fn draw_header(canvas: &mut Canvas, area: Rect, key: &KeyView) {
    let x = area.centre().0;
    let score = spell_score(key.rows.first().and_then(|row| row.item.score).unwrap_or_default());
    canvas.caption(
        (x, area.y + 8.0),
        &phrase!("data.dictionary", score),
        area.width,
        Font::SMALL,
        Tone::Muted,
    );
    if let Some(ends) = name_ends(key) {
        let range = phrase!("data.dictionary_range", range = name_range(ends));
        canvas.caption((x, area.y + 28.0), &range, area.width, Font::sized(13.0).bold(), Tone::Result);
    }
}
