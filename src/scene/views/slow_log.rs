//! The slow log's newest commands, each with a bar for its work.

use crate::engine::SlowLog;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::words::{Phrase, phrase};

const MOST_ROWS: usize = 7;
const MOST_WIDTH: f32 = 760.0;
const PITCH: f32 = 32.0;
/// For the number after the longest bar.
const NUMBER_WIDTH: f32 = 76.0;
const COMMAND: Font = Font::sized(13.0).mono().start();

/// `count` is the log's length at the step. Returns the picture's title.
pub fn draw(canvas: &mut Canvas, area: Rect, log: &SlowLog, count: usize) -> Phrase {
    let title = phrase!("operator.log_title");
    if count == 0 {
        canvas.caption(area.centre(), &phrase!("operator.log_empty"), area.width, Font::NOTE, Tone::Muted);
        return title;
    }
    let shown = count.min(MOST_ROWS);
    let area = canvas.settle(area.narrowed(MOST_WIDTH), PITCH * (shown + 2) as f32);
    let (commands, bars) = area.split_left(area.width * 0.48);
    let middle_of = |row: usize| area.y + PITCH * (row as f32 + 0.5);
    for (column, head) in [(commands, "operator.newest_first"), (bars, "operator.work")] {
        canvas.caption(
            (column.x, middle_of(0)),
            &phrase!(head),
            column.width - 8.0,
            Font::SMALL.start(),
            Tone::Muted,
        );
    }
    let most = log.entries.iter().take(shown).map(|entry| entry.work).max().unwrap_or(1);
    for (nth, entry) in log.entries.iter().take(shown).enumerate() {
        let id = format!("slow{}", entry.id);
        let y = middle_of(nth + 1);
        let command = text::command(&entry.argv, 40.0);
        canvas.fitted(
            format!("{id}:command"),
            (commands.x, y),
            &command,
            commands.width - 12.0,
            COMMAND,
            Tone::Plain,
        );
        let width = ((bars.width - NUMBER_WIDTH) * entry.work as f32 / most as f32).max(2.0);
        canvas.rect(&id, Rect::new(bars.x, y - 9.0, width, 18.0), 3.0, Tone::Visited);
        let work = text::grouped(entry.work as u64);
        canvas.text(format!("{id}:work"), (bars.x + width + 6.0, y), work, Font::SMALL.start(), Tone::Plain);
    }
    let foot = Rect::new(commands.x, middle_of(shown + 1) - 11.0, 64.0, 22.0);
    if count > shown {
        canvas.elision("older", foot, (count - shown) as u32);
    }
    canvas.reach(foot.bottom());
    title
}
