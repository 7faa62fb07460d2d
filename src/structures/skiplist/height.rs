//! How tall a new node is. Chance decides, so no order of inserts can unbalance the list.

use super::MAX_LEVELS;
use crate::structures::random::{Random, Stream};
use crate::trace::{SkiplistEvent as Did, Tracer};

/// With a quarter, a node has 1.33 links on average. A half would make that 2, for searches of the same length.
pub const DEFAULT_P: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Heights {
    random: Random,
    /// The chance of one more level. Redis fixes it; the skiplist lab may change it.
    pub p: f64,
    /// A height that the learner chose for the next node.
    pub chosen: Option<u8>,
}

impl Heights {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed, Stream::Towers), p: DEFAULT_P, chosen: None }
    }

    /// Starts at one level and adds another for as long as the draws succeed.
    pub(super) fn draw(&mut self, trace: Tracer) -> usize {
        if let Some(chosen) = self.chosen.take() {
            let height = chosen.clamp(1, MAX_LEVELS as u8);
            trace.look(|| Did::Chosen { height });
            return height.into();
        }

        let mut height = 1;
        while height < MAX_LEVELS && self.random.chance(self.p) {
            height += 1;
            trace.look(|| Did::Draw { height: height as u8, rises: true, p: self.p });
        }
        trace.look(|| Did::Draw { height: height as u8, rises: false, p: self.p });
        height
    }
}
