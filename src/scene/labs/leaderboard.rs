//! The board's rows, beside the skiplist that holds them.

use super::played;
use crate::journal::Input;
use crate::reports::leaderboard::{KEY, Move, Row, Standings};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput, command, text};
use crate::trace::{Event, Phase, SkiplistEvent};
use crate::words::{Phrase, phrase};

const TITLE_HEIGHT: f32 = 26.0;

pub fn draw(canvas: &mut Canvas, input: &StepInput, standings: &Standings) -> (Heading, Narration) {
    let (main, panel) = canvas.beside_panel(280.0, true);
    if input.step_groups.last().is_some_and(|group| group.is_stepped) {
        // The rows slide when the node takes its new place.
        let has_landed = played(input).any(|event| {
            matches!(event, Event::Skiplist(SkiplistEvent::Place { .. } | SkiplistEvent::Rescore { .. }))
        });
        match input.next_report {
            Some(crate::reports::LabReport::Leaderboard(next)) if has_landed || input.phase == Phase::End => {
                draw_board(canvas, panel, next, None)
            }
            _ => draw_board(canvas, panel, &Standings { moved: None, ..standings.clone() }, scorer(input)),
        }
        return command::draw(canvas, Some(main), input);
    }

    draw_board(canvas, panel, standings, None);
    let Some(moved) = &standings.moved else {
        let (heading, _) =
            command::draw(canvas, Some(main), &StepInput { picked_key: Some(KEY.as_bytes()), ..*input });
        return (
            heading,
            Narration::new(phrase!("board.start", me = text::shorten(&standings.me)), "code.leaderboard", 2),
        );
    };
    let (heading, _) = command::draw(canvas, Some(main), input);
    canvas.focus(panel.centre().0);
    (heading, Narration::new(describe(moved), "code.leaderboard", 1))
}

/// The player in the ZINCRBY that is being stepped through.
fn scorer(input: &StepInput) -> Option<String> {
    let Input::Command(argv) = &input.entries[input.opened?.index].input else { return None };
    Some(String::from_utf8_lossy(argv.last()?).into_owned())
}

fn describe(moved: &Move) -> Phrase {
    let player = text::shorten(&moved.player);
    let points = text::shorten(&moved.points);
    let to = moved.to + 1;
    let sentence = match moved.gain_at(moved.to) {
        _ if moved.from.is_none() => "board.enters",
        1.. => "board.climbs",
        0 => "board.stays",
        ..0 => "board.falls",
    };
    phrase!(sentence, player, points, to, from = moved.from.unwrap_or(0) + 1)
}

fn draw_board(canvas: &mut Canvas, area: Rect, standings: &Standings, scorer: Option<String>) {
    let pitch =
        ((area.height - 2.0 * TITLE_HEIGHT - 6.0) / (standings.top_size + 3) as f32).clamp(19.0, 38.0);
    let (top, around) = area.split_top(TITLE_HEIGHT + standings.top_size as f32 * pitch + 6.0);
    let lists = [
        (top, phrase!("board.top", count = standings.top_size), &standings.top),
        (around, phrase!("board.around"), &standings.around_me),
    ];
    for (area, title, rows) in lists {
        canvas.words((area.x, area.y + 12.0), &title, Font::sized(13.0).bold().start(), Tone::Muted);
        for (nth, row) in rows.iter().enumerate() {
            let at = Rect::new(area.x, area.y + TITLE_HEIGHT + nth as f32 * pitch, area.width, pitch - 3.0);
            let tone = match &standings.moved {
                Some(moved) if moved.player == row.player => Tone::New,
                _ if scorer.as_ref() == Some(&row.player) => Tone::Visited,
                _ => Tone::Plain,
            };
            draw_row(canvas, &format!("{}:{}", title.key, row.player), at, row, tone, standings);
        }
    }
    canvas.reach(around.y + TITLE_HEIGHT + 3.0 * pitch);
}

fn draw_row(canvas: &mut Canvas, id: &str, at: Rect, row: &Row, tone: Tone, standings: &Standings) {
    let y = at.centre().1;
    let name = if row.player == standings.me {
        canvas.say(&phrase!("board.me", player = &row.player))
    } else {
        row.player.clone()
    };
    canvas.rect(id, at, 6.0, tone);
    canvas.text(format!("{id}:rank"), (at.x + 22.0, y), (row.rank + 1).to_string(), Font::NOTE, Tone::Muted);
    canvas.fitted(format!("{id}:name"), (at.x + 44.0, y), &name, 116.0, Font::MEMBER.start(), Tone::Plain);
    canvas.fitted(
        format!("{id}:score"),
        (at.right() - 52.0, y),
        &row.score,
        64.0,
        Font::NOTE.end(),
        Tone::Plain,
    );
    let change = match standings.moved.as_ref().map_or(0, |moved| moved.gain_at(row.rank)) {
        0 => return,
        gain @ 1.. => (format!("▲{gain}"), Tone::New),
        loss => (format!("▼{}", -loss), Tone::Muted),
    };
    canvas.text(format!("{id}:change"), (at.right() - 5.0, y), change.0, Font::SMALL.end(), change.1);
}
