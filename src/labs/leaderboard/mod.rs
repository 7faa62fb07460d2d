//! A leaderboard: rows that overtake, and then the ways in which a real one goes wrong.

mod composite;
mod live;
mod overtaking;
mod reading;
mod ties;
mod writing;

use super::timeline::argv;
use super::{Lab, Timeline, Topic};
use crate::reports::board::Board;
use crate::reports::slide::{Body, Panel};
use crate::words::Say;

pub const LAB: Lab = Lab {
    id: "leaderboard",
    name: "lab.leaderboard",
    topic: Topic::Features,
    original: "live",
    scenarios: &[
        overtaking::OVERTAKE,
        ties::TIES,
        reading::NEIGHBOURS,
        reading::PAGING,
        writing::RETRIES,
        writing::REGIONS,
        composite::COMPOSITE,
        live::MAIN,
    ],
};

/// The players with their scores, the leader first.
fn standings(timeline: &Timeline, key: &str) -> Vec<(String, f64)> {
    timeline.peek(argv!["ZRANGE", key, 0, -1, "REV", "WITHSCORES"]).pairs()
}

fn board(timeline: &Timeline, key: &str) -> Board {
    Board::ranked(&standings(timeline, key))
}

fn panel(title: &dyn Say, board: Board) -> Panel {
    Panel::new(title, Body::Board(board))
}

/// A faulty design gets its cross only once it has gone wrong.
fn suspect(panel: Panel, has_failed: bool) -> Panel {
    if has_failed { panel.sound(false) } else { panel }
}
