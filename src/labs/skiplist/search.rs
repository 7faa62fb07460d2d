//! Reads a sorted set's towers, and the path that one of the engine's own searches takes through them.

use crate::engine::{Argv, Engine, Recorder};
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::slide::Mark;
use crate::reports::towers::{Node, Stand, Towers};
use crate::trace::{Event, SkiplistEvent as Did};

/// The key as it is now. A listpack's members have no towers.
pub fn towers(timeline: &Timeline, key: &str) -> Towers {
    let heights = timeline.journal.head().keyspace().tower_heights(key.as_bytes());
    let mut row = Towers::default();
    for (nth, (member, score)) in
        timeline.peek(argv!["ZRANGE", key, 0, -1, "WITHSCORES"]).pairs().into_iter().enumerate()
    {
        let height = heights.get(nth).map_or(0, |height| usize::from(*height));
        row.levels = row.levels.max(height);
        row.nodes.push(Node { member, score, height, mark: Mark::Plain, gesture: None });
    }
    row.columns = row.nodes.len();
    row
}

/// What a command does inside, from a copy of the engine.
pub fn events(engine: &Engine, argv: &Argv) -> Vec<Event> {
    let recorder = Recorder::on();
    engine.clone().call_recorded(argv, &recorder);
    recorder.into_events().events.into_iter().map(|logged| logged.event).collect()
}

/// Asks for the member with this score. Read backwards, the search ends on it rather than just before it.
pub fn by_score(key: &str, score: f64) -> Argv {
    argv!["ZRANGE", key, score, score, "BYSCORE", "REV"]
}

/// The cells that the command's search stands on, from the head until it reaches `goal`, which is a rank.
pub fn path(engine: &Engine, argv: &Argv, goal: usize) -> Vec<Stand> {
    let mut path = Vec::new();
    let mut here = Stand { rank: 0, level: 0 };
    for event in events(engine, argv) {
        match event {
            Event::Skiplist(Did::Search { level, .. }) => here.level = level.into(),
            Event::Skiplist(Did::Advance { rank, .. }) => here.rank = rank as usize,
            Event::Skiplist(Did::Drop { level, .. }) if level > 0 => here.level -= 1,
            _ => continue,
        }
        path.push(here);
        if here.rank == goal {
            return path;
        }
    }
    // The first member is read with no search.
    walk(goal)
}

/// From the head to `goal`, one member at a time.
pub fn walk(goal: usize) -> Vec<Stand> {
    (0..=goal).map(|rank| Stand { rank, level: 0 }).collect()
}
