//! What the leaderboard's experiments share.

use crate::labs::Run;
use crate::labs::run::argv;
use crate::labs::slide::{Mark, Panel, row};
use crate::words::Say;

pub fn standings(run: &Run, key: &str) -> Vec<(String, f64)> {
    run.peek(argv!["ZRANGE", key, 0, -1, "REV", "WITHSCORES"]).pairs()
}

pub fn table(title: &dyn Say, rows: &[(String, f64)], mark: &dyn Fn(&str) -> Mark) -> Panel {
    let rows =
        (1..).zip(rows).map(|(place, (member, score)): (u32, _)| row![mark(member); place, member, score]);
    Panel::table(title, &["column.place", "column.member", "column.score"], rows.collect())
}
