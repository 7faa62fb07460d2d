//! Above the data: a command that has failed, with the word at fault underlined, and the reason.

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;

const WORD: Font = Font::sized(16.0).mono().start();
const SPACE: f32 = 10.0;
const PADDING: f32 = 12.0;

/// Why the command on show has failed, or was not sent.
pub struct Failure {
    /// Its words, as they are printed.
    pub words: Vec<String>,
    /// An index into `words`.
    pub bad_word: Option<usize>,
    pub reason: String,
}

/// Returns where it ends.
pub fn draw(canvas: &mut Canvas, area: Rect, failure: &Failure) -> f32 {
    let area = area.narrowed(820.0);
    let room = area.width - 2.0 * PADDING;
    let command = &failure.words;
    let shown = |place: usize| WORD.fit(&command[place], room * 0.4);

    // The words round the bad one, as far as they fit.
    let centre = failure.bad_word.unwrap_or(0);
    let mut places = centre..centre + 1;
    let mut used = WORD.width(&shown(centre)) + 2.0 * (WORD.width("…") + SPACE);
    for place in (0..centre).rev().chain(centre + 1..command.len()) {
        let width = WORD.width(&shown(place)) + SPACE;
        if used + width <= room && (place + 1 == places.start || place == places.end) {
            used += width;
            places = places.start.min(place)..places.end.max(place + 1);
        } else if place > centre {
            break;
        }
    }

    let mut words: Vec<(Option<usize>, String)> =
        places.clone().map(|place| (Some(place), shown(place))).collect();
    if places.start > 0 {
        words.insert(0, (None, "…".into()));
    }
    if places.end < command.len() {
        words.push((None, "…".into()));
    }
    let mut x = area.x + PADDING;
    let y = area.y + 19.0;
    for (place, word) in words {
        let width = WORD.width(&word);
        let is_bad = place.is_some() && place == failure.bad_word;
        canvas.text("word", (x, y), word, if is_bad { WORD.bold() } else { WORD }, Tone::Plain);
        if is_bad {
            canvas.line("underline", &wave(x, width, y + 12.0), Tone::Removed);
        }
        x += width + SPACE;
    }
    let reason = text::error(&failure.reason);
    let bottom = canvas.paragraph(
        "reason",
        (area.x + PADDING, y + 19.0),
        &reason,
        room,
        Font::NOTE.start(),
        Tone::Plain,
    ) + 8.0;
    canvas.band("failure", Rect { height: bottom - area.y, ..area }, Tone::Removed);
    bottom + 10.0
}

fn wave(left: f32, width: f32, y: f32) -> Vec<(f32, f32)> {
    let count = (width / 4.0).ceil().max(2.0) as u32;
    (0..=count).map(|nth| (left + width * nth as f32 / count as f32, y + 3.0 * (nth % 2) as f32)).collect()
}
