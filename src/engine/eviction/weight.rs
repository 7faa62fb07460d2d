//! How much memory the keys take. Redis asks its allocator; here it is the sum of MEMORY USAGE.
//!
//! Weighing a key walks its value, so keys are weighed only while there is a limit.

use crate::engine::context::Context;
use crate::engine::effort::ELEMENT_FUEL;
use crate::engine::keyspace::Keyspace;
use crate::engine::{DATABASES, Engine, Error, Limit};
use crate::structures::Bytes;
use crate::trace::Kind;

/// A collection is weighed again once one element in so many may have changed. Each change then costs
/// the walk of so many elements, however large the collection is.
const ELEMENTS_PER_CHANGE: u32 = 128;

/// A key as it was last weighed.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    pub bytes: u32,
    len: u32,
    changes_since: u32,
}

impl Keyspace {
    /// After a change to the key.
    pub(super) fn reweigh(&mut self, key: &[u8]) {
        let Some(slot) = self.get_mut(key) else { return };
        slot.weight.changes_since += 1;
        let changed = slot.weight.changes_since.max(slot.value.len().abs_diff(slot.weight.len));
        if changed >= slot.weight.len / ELEMENTS_PER_CHANGE || slot.value.kind() == Kind::Text {
            self.weigh(key);
        }
    }

    fn weigh(&mut self, key: &[u8]) {
        let bytes = self.estimate_memory(key).unwrap_or(0);
        let Some(slot) = self.get_mut(key) else { return };
        let weight = Weight { bytes, len: slot.value.len(), changes_since: 0 };
        let old = std::mem::replace(&mut slot.weight, weight);
        self.weight = self.weight + u64::from(bytes) - u64::from(old.bytes);
    }
}

impl Engine {
    pub(in crate::engine) fn has_memory_limit(&self) -> bool {
        self.limits.get(Limit::MaxMemory) > 0
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.used_memory() > self.limits.get(Limit::MaxMemory) as u64
    }

    pub(in crate::engine) fn used_memory(&self) -> u64 {
        if self.has_memory_limit() {
            return self.databases.iter().map(|keyspace| keyspace.weight).sum();
        }
        let mut used = 0;
        for keyspace in self.databases.iter() {
            for slot in keyspace.iter() {
                used += u64::from(keyspace.estimate_memory(&slot.key).unwrap_or(0));
            }
        }
        used
    }
}

impl Context<'_> {
    /// When a limit is set where there was none.
    pub(in crate::engine) fn weigh_all_keys(&mut self) -> Result<(), Error> {
        for database in 0..usize::from(DATABASES) {
            let mut keys: Vec<Bytes> = Vec::new();
            for slot in self.engine.databases[database].iter() {
                let elements = if slot.value.kind() == Kind::Text { 1 } else { slot.value.len() };
                self.effort.spend(u64::from(elements) * ELEMENT_FUEL / 4)?;
                keys.push(slot.key.clone());
            }
            for key in keys {
                self.engine.databases[database].weigh(&key);
            }
        }
        Ok(())
    }
}
