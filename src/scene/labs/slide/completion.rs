//! A search box with its suggestions, and words in their order with the two ends of a range between them.

use super::tone;
use crate::reports::completion::{SearchBox, Shelved, Word};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const WORD_HEIGHT: f32 = 38.0;
const GAP: f32 = 4.0;
const FIELD_HEIGHT: f32 = 36.0;
const LINE_HEIGHT: f32 = 26.0;
const WIDEST_BOX: f32 = 520.0;
const MOST_LINES: usize = 6;

/// Returns where it ends.
pub fn shelf(canvas: &mut Canvas, area: Rect, entries: &[Shelved]) -> f32 {
    let padding = if is_narrow(area) { 10.0 } else { 20.0 };
    let mut x = area.x;
    let mut y = area.y;
    for entry in entries {
        let (Shelved::Word(word) | Shelved::Bound(word)) = entry;
        let is_bound = matches!(entry, Shelved::Bound(_));
        let font = if is_bound { Font::sized(13.0).mono() } else { Font::CHIP };
        let note = word.note.as_ref().map_or(String::new(), |note| canvas.spell(note));
        let width = (font.width(&word.text).max(Font::sized(11.0).width(&note)) + padding).min(area.width);
        if x + width > area.right() {
            x = area.x;
            y += WORD_HEIGHT + GAP;
        }
        let at = Rect::new(x, y, width, WORD_HEIGHT);
        let (middle, line) = at.centre();
        let id = if is_bound { format!("bound:{note}") } else { format!("word:{}", word.text) };
        canvas.rect(&id, at, if is_bound { 14.0 } else { 4.0 }, tone(word.mark));
        let text_y = if note.is_empty() { line } else { line - 7.0 };
        canvas.fitted(format!("{id}:text"), (middle, text_y), &word.text, width - 8.0, font, Tone::Plain);
        if !note.is_empty() {
            canvas.text(format!("{id}:note"), (middle, line + 9.0), note, Font::sized(11.0), Tone::Muted);
        }
        if let Some(gesture) = &word.gesture {
            canvas.button(at, gesture);
        }
        x += width + GAP;
    }
    y + WORD_HEIGHT + GAP
}

/// Where there is room to scroll.
pub fn box_height(search: &SearchBox) -> f32 {
    FIELD_HEIGHT + GAP + LINE_HEIGHT * search.suggestions.len().clamp(1, MOST_LINES) as f32
}

pub fn search_box(canvas: &mut Canvas, area: Rect, search: &SearchBox) {
    let (field, list) = Rect { width: area.width.min(WIDEST_BOX), ..area }.split_top(FIELD_HEIGHT);
    let (_, y) = field.centre();
    canvas.rect("field", field, FIELD_HEIGHT / 2.0, Tone::Plain);
    canvas.rect("lens", Rect::around((field.x + 20.0, y - 1.0), 11.0, 11.0), 6.0, Tone::Dot);
    let font = Font::sized(17.0).start();
    let typed = format!("{}▏", search.typed);
    canvas.fitted("typed", (field.x + 36.0, y), &typed, field.width - 48.0, font, Tone::Plain);

    let list = list.below(list.y + GAP).narrowed(list.width - 24.0);
    let fitting = (((list.height + 0.1) / LINE_HEIGHT) as usize).clamp(1, MOST_LINES);
    let all = search.suggestions.len();
    let pitch = (list.height / all.clamp(1, fitting) as f32).min(34.0);
    let line = |nth: usize| Rect { y: list.y + pitch * nth as f32, height: pitch - 3.0, ..list };
    let shown = if all > fitting { fitting - 1 } else { all };
    for (nth, word) in search.suggestions.iter().take(shown).enumerate() {
        draw_suggestion(canvas, line(nth), word);
    }
    if all == 0 {
        canvas.words(line(0).centre(), &phrase!("complete.nothing"), Font::NOTE, Tone::Muted);
    } else if shown < all {
        canvas.elision("more", line(shown), (all - shown) as u32);
    }
}

fn draw_suggestion(canvas: &mut Canvas, at: Rect, word: &Word) {
    let id = format!("suggestion:{}", word.text);
    let (_, y) = at.centre();
    let half = at.width / 2.0 - 14.0;
    canvas.rect(&id, at, 4.0, if word.mark == Mark::Plain { Tone::Muted } else { tone(word.mark) });
    canvas.fitted(
        format!("{id}:text"),
        (at.x + 24.0, y),
        &word.text,
        half - 14.0,
        Font::MEMBER.start(),
        Tone::Plain,
    );
    if let Some(note) = &word.note {
        let note = canvas.spell(note);
        canvas.fitted(
            format!("{id}:note"),
            (at.right() - 10.0, y),
            &note,
            half,
            Font::SMALL.end(),
            Tone::Plain,
        );
    }
    if let Some(gesture) = &word.gesture {
        canvas.button(at, gesture);
    }
}
