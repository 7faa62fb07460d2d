//! What the leaderboard's experiments share.

use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::slide::{Mark, Panel, row};
use crate::words::Say;

pub fn standings(timeline: &Timeline, key: &str) -> Vec<(String, f64)> {
    timeline.peek(argv!["ZRANGE", key, 0, -1, "REV", "WITHSCORES"]).pairs()
}

pub fn table(title: &dyn Say, rows: &[(String, f64)], mark: &dyn Fn(&str) -> Mark) -> Panel {
    let rows =
        (1..).zip(rows).map(|(place, (member, score)): (u32, _)| row![mark(member); place, member, score]);
    Panel::table(title, &["column.place", "column.member", "column.score"], rows.collect())
}
