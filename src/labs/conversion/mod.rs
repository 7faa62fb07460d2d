//! A sorted set grows out of its listpack: when it does, what that costs and buys, and that it does not go back.

mod free;
mod moving;
mod weighing;

use super::{Field, Lab, SHAPELY_SEED, Timeline, Topic};
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::words::{grouped, phrase};

const KEY: &str = "scores";
const SEED: Field = Field::seed(SHAPELY_SEED);

pub const LAB: Lab = Lab {
    id: "conversion",
    name: "lab.conversion",
    topic: Topic::Structures,
    original: "main",
    scenarios: &[moving::FILL, weighing::TRADE, moving::LONG, weighing::SHRINK, free::MAIN],
};

/// An estimate of what Redis would allocate for the key.
fn bytes(timeline: &Timeline, key: &str) -> u32 {
    timeline.journal.head().keyspace().estimate_memory(key.as_bytes()).unwrap_or(0)
}

/// The evidence: the bytes of the two forms.
fn memory(packed: u32, towers: u32) -> Panel {
    let bar = |name, bytes: u32, mark| Amount::new(&phrase!(name), bytes.into(), &grouped(bytes), mark);
    let bars = vec![bar("chart.listpack", packed, Mark::Plain), bar("chart.skiplist", towers, Mark::Active)];
    Panel::new(&phrase!("chart.memory"), Body::Bars(bars)).at(Spot::Evidence)
}
