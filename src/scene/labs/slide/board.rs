//! A ranking's rows, which slide past each other as the scores change.

use super::tone;
use crate::engine::score;
use crate::reports::board::{Board, Line};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const SNUG_PITCH: f32 = 26.0;
const MOST_PITCH: f32 = 50.0;
const GAP: f32 = 8.0;
const BUTTON_WIDTH: f32 = 48.0;

/// Where there is room to scroll.
pub fn height(board: &Board) -> f32 {
    let has_buttons = board.lines.iter().any(|line| line.button.is_some());
    (SNUG_PITCH + if has_buttons { 6.0 } else { 0.0 }) * board.lines.len().max(1) as f32
}

/// The widths of a row's parts, from left to right.
struct Columns {
    place: f32,
    name: f32,
    bar: f32,
    score: f32,
    note: f32,
    /// The score of a full bar.
    scale: f64,
    font: Font,
}

impl Columns {
    fn new(canvas: &Canvas, width: f32, board: &Board, font: Font) -> Self {
        let mut own =
            Self { place: GAP, name: 44.0, bar: 0.0, score: 34.0, note: 0.0, scale: board.scale, font };
        let mut button = 0.0;
        for line in &board.lines {
            if let Some(place) = line.place {
                own.place = own.place.max(font.width(&place.to_string()) + 2.5 * GAP);
            } else {
                // Room is kept for "out of order", so that the bars do not jump when it comes.
                own.note = own.note.max(100.0);
            }
            if let Some(note) = &line.note {
                own.note = own.note.max(Font::SMALL.bold().width(&canvas.spell(note)) + GAP);
            }
            if line.button.is_some() {
                // And for a note such as "▲2".
                own.note = own.note.max(30.0);
                button = BUTTON_WIDTH + GAP;
            }
            own.name = own.name.max(font.bold().width(&line.player));
            own.score = own.score.max(font.width(&score::format(line.score)));
            own.scale = own.scale.max(line.score);
        }
        let room = width - own.place - button - 3.0 * GAP;
        own.note = own.note.min(room * 0.55);
        own.score = own.score.min((room - own.note) * 0.65);
        own.name = own.name.min(room - own.note - own.score);
        own.bar = room - own.note - own.score - own.name;
        own
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board) {
    let pitch = (area.height / board.lines.len().max(1) as f32).min(MOST_PITCH);
    let font = Font::sized(if pitch > 36.0 && area.width > 320.0 { 16.0 } else { 13.0 });
    let columns = Columns::new(canvas, area.width, board, font);
    let row = |nth: usize| Rect { y: area.y + pitch * nth as f32, height: pitch * 0.88, ..area };
    // The marked line is drawn last, so that it slides over those whom it passes.
    for is_marked in [false, true] {
        for (nth, line) in board.lines.iter().enumerate() {
            if (line.mark != Mark::Plain) == is_marked {
                draw_line(canvas, row(nth), line, &columns);
            }
        }
    }
    if board.lines.is_empty() {
        canvas.rect("empty", row(0), 6.0, Tone::Muted).dashed(true);
        canvas.words(row(0).centre(), &phrase!("slide.empty"), Font::SMALL, Tone::Muted);
    }
}

fn draw_line(canvas: &mut Canvas, at: Rect, line: &Line, columns: &Columns) {
    let id = |part: &str| format!("{part}:{}", line.player);
    let font = columns.font;
    let (_, y) = at.centre();
    let mut x = at.x + columns.place;
    canvas.rect(id("row"), at, 6.0, if line.mark == Mark::Plain { Tone::Muted } else { tone(line.mark) });
    if let Some(place) = line.place {
        canvas.text(id("place"), (x - 1.5 * GAP, y), place.to_string(), font.end(), Tone::Muted);
    }
    canvas.fitted(id("name"), (x, y), &line.player, columns.name, font.bold().start(), Tone::Plain);
    x += columns.name + GAP;
    if columns.bar > 24.0 {
        let share = (line.score / columns.scale.max(1.0)).clamp(0.0, 1.0);
        let length = if share.is_nan() { columns.bar } else { columns.bar * share as f32 };
        canvas.rect(id("bar"), Rect::new(x, y - at.height * 0.2, length, at.height * 0.4), 3.0, Tone::Meta);
    }
    x += columns.bar + GAP + columns.score;
    canvas.fitted(id("score"), (x, y), &score::format(line.score), columns.score, font.end(), Tone::Plain);
    if let Some(note) = &line.note {
        let tone = if line.mark == Mark::Bad { Tone::Plain } else { tone(line.mark).or_muted() };
        let font = Font::SMALL.bold().start();
        canvas.fitted(id("note"), (x + GAP, y), &canvas.spell(note), columns.note - GAP + 0.1, font, tone);
    }
    if let Some(words) = &line.button {
        let middle = (at.right() - BUTTON_WIDTH / 2.0 - GAP, y);
        let height = (at.height - 4.0).min(26.0);
        canvas.rect(id("button"), Rect::around(middle, BUTTON_WIDTH, height), height / 2.0, Tone::Plain);
        canvas.fitted(id("button:words"), middle, words, BUTTON_WIDTH, Font::SMALL.bold(), Tone::Plain);
    }
    if let Some(gesture) = &line.gesture {
        canvas.button(at, gesture);
    }
}
