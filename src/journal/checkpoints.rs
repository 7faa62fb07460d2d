use crate::engine::{Engine, KeyInfo, Keyspace};
use crate::trace::Kind;

const BUDGET_BYTES: u64 = 64 << 20;
/// A checkpoint is charged as if it shared nothing with the others, at about these sizes.
const BYTES_PER_KEY: u64 = 200;
const BYTES_PER_ELEMENT: u64 = 64;
const FIRST_STRIDE: usize = 16;
pub const MAX_PINNED: usize = 32;

/// Copies of the engine at every `stride`-th entry. Over budget, every other one is dropped.
pub struct Checkpoints {
    /// Each with its charge.
    engines: Vec<(Engine, u64)>,
    stride: usize,
    /// From just after entries that are slow to run again, with how many entries each has run.
    pinned: Vec<(usize, Engine)>,
}

impl Checkpoints {
    pub fn new(start: Engine) -> Self {
        Self { engines: vec![(start, 0)], stride: FIRST_STRIDE, pinned: Vec::new() }
    }

    pub fn offer(&mut self, entries: usize, engine: &Engine) {
        if entries != self.engines.len() * self.stride {
            return;
        }
        let charge = engine.databases().flat_map(Keyspace::keys).map(charge_for).sum();
        self.engines.push((engine.clone(), charge));
        while self.engines.len() > 2
            && self.engines.iter().map(|(_, charge)| charge).sum::<u64>() > BUDGET_BYTES
        {
            self.engines = std::mem::take(&mut self.engines).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// It replaces one from the same place.
    pub fn pin(&mut self, entries: usize, engine: &Engine) {
        self.pinned.pop_if(|(place, _)| *place == entries);
        self.pinned.push((entries, engine.clone()));
        self.pinned.drain(..self.pinned.len().saturating_sub(MAX_PINNED));
    }

    /// The last checkpoint that is no later than `entries`, and how many entries it has run.
    pub fn latest_within(&self, entries: usize) -> (usize, Engine) {
        let index = (entries / self.stride).min(self.engines.len() - 1);
        let pinned = self.pinned.iter().rfind(|(place, _)| (index * self.stride..=entries).contains(place));
        pinned.cloned().unwrap_or_else(|| (index * self.stride, self.engines[index].0.clone()))
    }
}

fn charge_for(key: KeyInfo) -> u64 {
    BYTES_PER_KEY + u64::from(key.len) * if key.kind == Kind::Text { 1 } else { BYTES_PER_ELEMENT }
}
