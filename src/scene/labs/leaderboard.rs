//! The board's rows, beside the skiplist that holds them.

use super::{played, slide};
use crate::engine::score;
use crate::journal::Input;
use crate::reports::board::{Board, Line};
use crate::reports::gesture::Gesture;
use crate::reports::leaderboard::{KEY, Move, Row, Standings};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput, command, text};
use crate::trace::{Event, Phase, SkiplistEvent};
use crate::words::{Phrase, Say, phrase};

const TITLE_HEIGHT: f32 = 24.0;
const BOARD_WIDTH: f32 = 300.0;
/// In less width the skiplist stands under the board.
const BESIDE_FROM: f32 = 700.0;
const CLICK_POINTS: u32 = 100;

/// The board's area, and the skiplist's.
fn split(canvas: &mut Canvas, standings: &Standings) -> (Rect, Rect) {
    let area = canvas.area();
    if area.width >= BESIDE_FROM {
        let (board, rest) = area.split_left(BOARD_WIDTH);
        return (board, rest.split_left(20.0).1);
    }
    let (board, rest) = area.split_top(2.0 * TITLE_HEIGHT + 24.0 * (standings.top_size + 3) as f32);
    let list = Rect { height: 260.0, ..rest };
    canvas.reach(list.bottom());
    (board, list)
}

pub fn draw(canvas: &mut Canvas, input: &StepInput, standings: &Standings) -> (Heading, Narration) {
    let (panel, main) = split(canvas, standings);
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
    let pitch = ((area.height - 2.0 * TITLE_HEIGHT) / (standings.top_size + 3) as f32).min(36.0);
    let (top, around) = area.split_top(TITLE_HEIGHT + standings.top_size as f32 * pitch);
    let lists = [
        (top, phrase!("board.top", count = standings.top_size), &standings.top),
        (around, phrase!("board.around", me = text::clip(&standings.me, 8.0)), &standings.around_me),
    ];
    for (area, title, rows) in lists {
        canvas.scope = title.key.into();
        canvas.words((area.x, area.y + 12.0), &title, Font::TITLE, Tone::Plain);
        let lines: Vec<Line> = rows.iter().map(|row| line(row, &title, standings, scorer.as_ref())).collect();
        let scale = standings.top.first().map_or(0.0, points);
        let list = Rect { y: area.y + TITLE_HEIGHT, height: pitch * lines.len() as f32, ..area };
        slide::board::draw(canvas, list, &Board { lines, scale });
    }
    canvas.scope.clear();
}

fn points(row: &Row) -> f64 {
    score::parse(row.score.as_bytes()).unwrap_or_default()
}

/// `list` is the title of the list that it stands in, since a player may be in both.
fn line(row: &Row, list: &Phrase, standings: &Standings, scorer: Option<&String>) -> Line {
    let mut line = Line::new(row.rank as usize + 1, &row.player, points(row));
    line.mark = match &standings.moved {
        Some(moved) if moved.player == row.player => Mark::Good,
        _ => Mark::Active.when(scorer == Some(&row.player)),
    };
    line.note = standings.moved.as_ref().and_then(|moved| moved.arrow_at(row.rank)).map(|arrow| arrow.arg());
    line.button = Some(format!("+{CLICK_POINTS}"));
    let label = phrase!("board.give_in", player = row.player, points = CLICK_POINTS, list = *list);
    line.gesture =
        Some(Gesture::press(label, "action.score").with("player", &row.player).with("points", &CLICK_POINTS));
    line
}
