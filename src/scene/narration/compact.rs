//! Sentences for the listpack, the intset and the quicklist.

use crate::engine::score;
use crate::scene::Narration;
use crate::scene::playback::Playback;
use crate::scene::text::{grouped, quote};
use crate::trace::{Event, Goal, IntsetEvent, NewNode, PackEvent, QuicklistEvent};
use crate::words::{Phrase, phrase};

/// What the current scan is after, and how to say that it has got there.
fn scan_goal(playback: &Playback, stride: u32) -> (Phrase, &'static str) {
    let goal = playback.played().iter().rev().find_map(|logged| match &logged.event {
        Event::Listpack(PackEvent::Scan { goal }) => Some(goal),
        _ => None,
    });
    match goal {
        Some(Goal::Place(score, member)) => {
            (phrase!("goal.place", member = quote(member), score = score::format(*score)), "pack.stop_place")
        }
        Some(Goal::Position(index)) => (phrase!("goal.position", position = index / stride), "pack.stop"),
        Some(Goal::Lower(bound)) => (phrase!("goal.lower", bound = quote(bound)), "pack.stop"),
        Some(Goal::Upper(bound)) => (phrase!("goal.upper", bound = quote(bound)), "pack.stop"),
        Some(Goal::Member(member)) => (phrase!("goal.member", member = quote(member)), "pack.stop_member"),
        _ => (phrase!("goal.position", position = 0), "pack.stop"),
    }
}

pub fn listpack(event: &PackEvent, stride: u32, playback: &Playback) -> Narration {
    let (goal, stop) = scan_goal(playback, stride);
    let (sentence, line) = match event {
        PackEvent::Scan { .. } => (phrase!("pack.scan", goal), 0),
        PackEvent::Pass { value, .. } => (phrase!("pack.pass", goal, value = quote(value)), 1),
        PackEvent::Skim { count, .. } => (phrase!("pack.skim", goal, count = grouped(*count)), 1),
        PackEvent::Stop { value, .. } => (phrase!(stop, goal, value = quote(value)), 2),
        PackEvent::Exhausted => {
            (phrase!(if stop == "pack.stop_place" { "pack.last_place" } else { "pack.exhausted" }, goal), 0)
        }
        PackEvent::Read { value, .. } => (phrase!("step.read", member = quote(value)), 2),
        PackEvent::Open { bytes, tail: 1, .. } => (phrase!("pack.open_end", bytes), 4),
        PackEvent::Open { bytes, tail, .. } => (phrase!("pack.open", bytes, tail = grouped(*tail)), 4),
        PackEvent::Write { entry, .. } => {
            let sentence = if entry.is_integer { "pack.write_integer" } else { "pack.write_string" };
            let encoding = entry.encoding.len();
            let data = entry.data.len;
            let back = entry.back_length.len();
            (phrase!(sentence, value = quote(&entry.value), size = entry.size(), encoding, data, back), 5)
        }
        PackEvent::Erase { count, bytes, first, .. } => {
            let more = (count / stride).saturating_sub(1);
            let first = quote(first);
            (
                phrase!(
                    if more == 0 { "pack.erase" } else { "pack.erase_run" },
                    first,
                    more,
                    bytes = grouped(*bytes)
                ),
                3,
            )
        }
        PackEvent::Close { tail, .. } => (phrase!("pack.close", tail = grouped(*tail)), 3),
        PackEvent::Refit { from, to, tail, .. } => {
            (phrase!("pack.refit", from, to, tail = grouped(*tail)), 4)
        }
        PackEvent::Overwrite { entry, .. } => (phrase!("pack.overwrite", value = quote(&entry.value)), 5),
        PackEvent::Header { bytes, count } => {
            (phrase!("pack.header", bytes = grouped(*bytes), count = grouped(*count)), 6)
        }
    };
    Narration::new(sentence, "code.listpack", line)
}

pub fn intset(event: &IntsetEvent) -> Narration {
    let (sentence, line) = match *event {
        IntsetEvent::Search { wanted } => (phrase!("intset.search", wanted), 1),
        IntsetEvent::Probe { low, high, value, wanted, .. } => {
            let sentence = match value.cmp(&wanted) {
                std::cmp::Ordering::Less => "intset.go_right",
                std::cmp::Ordering::Equal => "intset.found",
                std::cmp::Ordering::Greater => "intset.go_left",
            };
            (phrase!(sentence, low, high, value, wanted), 2)
        }
        IntsetEvent::Absent { wanted, index } => (phrase!("intset.absent", wanted, index), 3),
        IntsetEvent::Widen { wanted, from, to } => (phrase!("intset.widen", wanted, from, to), 0),
        IntsetEvent::Insert { index, value, shifted: 0 } => (phrase!("intset.append", index, value), 4),
        IntsetEvent::Insert { index, value, shifted } => (phrase!("intset.insert", index, value, shifted), 4),
        IntsetEvent::Remove { value, shifted, .. } => (phrase!("intset.remove", value, shifted), 5),
        IntsetEvent::Read { value, .. } => (phrase!("step.read", member = value), 6),
    };
    Narration::new(sentence, "code.intset", line)
}

pub fn quicklist(event: &QuicklistEvent) -> Narration {
    let (sentence, line) = match event {
        QuicklistEvent::Skip { count, .. } => (phrase!("quick.skip", count), 0),
        QuicklistEvent::Attach { node, why, .. } => {
            let value = node.pack.entries.get(0).map(|entry| quote(&entry.value)).unwrap_or_default();
            match why {
                NewNode::Split => (phrase!("quick.split", value), 2),
                NewNode::NoRoom => (phrase!("quick.no_room", value), 3),
                NewNode::Oversized => (phrase!("quick.oversized", value), 3),
            }
        }
        QuicklistEvent::Merged { .. } | QuicklistEvent::Refill { .. } => (phrase!("quick.merged"), 4),
        QuicklistEvent::Detach { .. } => (phrase!("quick.detach"), 5),
    };
    Narration::new(sentence, "code.quicklist", line)
}
