//! Copies of the engine from along the journal, so that going back replays only a few entries.

use crate::engine::{Engine, KeyInfo, Keyspace};
use crate::trace::Kind;

const BUDGET_BYTES: u64 = 64 << 20;
/// A checkpoint is charged as if it shared nothing with the others, at about these sizes.
const BYTES_PER_KEY: u64 = 200;
const BYTES_PER_ELEMENT: u64 = 64;
const FIRST_STRIDE: usize = 16;
pub const MAX_PINNED: usize = 32;

pub struct Checkpoints {
    /// One every `stride` entries. Over budget, every other one is dropped and the stride doubles.
    regular: Vec<Regular>,
    stride: usize,
    /// From just after entries that are slow to run again, oldest first.
    pinned: Vec<Pinned>,
}

struct Regular {
    engine: Engine,
    bytes: u64,
}

struct Pinned {
    engine: Engine,
    entries_run: usize,
}

impl Checkpoints {
    pub fn new(start: Engine) -> Self {
        Self { regular: vec![Regular { engine: start, bytes: 0 }], stride: FIRST_STRIDE, pinned: Vec::new() }
    }

    /// Keeps a copy of the engine if one is due.
    pub fn offer(&mut self, entries_run: usize, engine: &Engine) {
        if entries_run != self.regular.len() * self.stride {
            return;
        }
        let bytes = engine.databases().flat_map(Keyspace::keys).map(charge_for).sum();
        self.regular.push(Regular { engine: engine.clone(), bytes });
        while self.regular.len() > 2 && self.total_bytes() > BUDGET_BYTES {
            self.regular = std::mem::take(&mut self.regular).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn total_bytes(&self) -> u64 {
        self.regular.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// Keeps a copy whether or not one is due. It replaces one from the same place.
    pub fn pin(&mut self, entries_run: usize, engine: &Engine) {
        self.pinned.pop_if(|last| last.entries_run == entries_run);
        if self.pinned.len() == MAX_PINNED {
            self.pinned.remove(self.cheapest_to_lose());
        }
        self.pinned.push(Pinned { engine: engine.clone(), entries_run });
    }

    /// The pinned one that takes the least work to reach from the one before. So a fill outlasts the writes after it.
    fn cheapest_to_lose(&self) -> usize {
        let work_at = |place: usize| self.pinned[place].engine.work();
        let saving = |&place: &usize| work_at(place).saturating_sub(place.checked_sub(1).map_or(0, work_at));
        (0..self.pinned.len()).min_by_key(saving).unwrap_or(0)
    }

    /// The last checkpoint that has run at most `entries`: how many it has run, and its engine.
    pub fn latest_within(&self, entries: usize) -> (usize, Engine) {
        let index = (entries / self.stride).min(self.regular.len() - 1);
        let entries_run = index * self.stride;
        match self.pinned.iter().rfind(|pinned| (entries_run..=entries).contains(&pinned.entries_run)) {
            Some(pinned) => (pinned.entries_run, pinned.engine.clone()),
            None => (entries_run, self.regular[index].engine.clone()),
        }
    }
}

fn charge_for(key: KeyInfo) -> u64 {
    let bytes_each = if key.kind == Kind::Text { 1 } else { BYTES_PER_ELEMENT };
    BYTES_PER_KEY + u64::from(key.len) * bytes_each
}
