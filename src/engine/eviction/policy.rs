//! The values of `maxmemory-policy`, and what each keeps track of.

use crate::engine::context::Context;
use crate::engine::keyspace::Slot;
use crate::engine::{Engine, Limit, Millis};

/// In the order in which Redis lists them. The last is the default.
pub const POLICY_NAMES: [&str; 10] = [
    "volatile-lru",
    "volatile-lfu",
    "volatile-random",
    "volatile-ttl",
    "volatile-lrm",
    "allkeys-lru",
    "allkeys-lfu",
    "allkeys-random",
    "allkeys-lrm",
    "noeviction",
];

#[derive(Clone, Copy)]
pub struct Policy {
    /// Only keys with a deadline may go.
    pub is_volatile: bool,
    pub measure: Measure,
}

/// What a policy goes by.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// LRU: least recently used.
    LastUse,
    /// LRM: least recently modified.
    LastChange,
    /// LFU: least frequently used.
    Frequency,
    /// The key that would expire soonest.
    Deadline,
    Luck,
    /// No key is evicted.
    Nothing,
}

impl Engine {
    pub(in crate::engine) fn policy_name(&self) -> &'static str {
        POLICY_NAMES[self.limits.get(Limit::Policy) as usize]
    }

    pub(in crate::engine) fn policy(&self) -> Policy {
        use Measure::{Deadline, Frequency, LastChange, LastUse, Luck, Nothing};
        const VOLATILE_POLICIES: usize = 5;
        const MEASURES: [Measure; POLICY_NAMES.len()] =
            [LastUse, Frequency, Luck, Deadline, LastChange, LastUse, Frequency, Luck, LastChange, Nothing];
        let place = self.limits.get(Limit::Policy) as usize;
        Policy { is_volatile: place < VOLATILE_POLICIES, measure: MEASURES[place] }
    }

    /// What OBJECT IDLETIME gives. Redis has 24 bits for the time of a use, and so keeps whole seconds.
    pub(in crate::engine) fn idle_seconds(&self, slot: &Slot) -> i64 {
        self.now / 1000 - slot.used_at / 1000
    }

    /// The higher, the better the key is to evict.
    pub(super) fn staleness(&self, slot: &Slot) -> i64 {
        match self.policy().measure {
            Measure::Frequency => -i64::from(self.frequency(slot)),
            Measure::Deadline => -slot.expires_at.unwrap_or(0),
            _ => self.idle_seconds(slot),
        }
    }

    /// For a picture: a key's counter under LFU, its seconds left under `volatile-ttl`, and otherwise its
    /// idle seconds. A command could not ask, since at the limit any command evicts.
    pub fn eviction_figure(&self, key: &[u8]) -> Option<i64> {
        let slot = self.keyspace().get(key)?;
        Some(match self.policy().measure {
            Measure::Frequency => self.frequency(slot).into(),
            Measure::Deadline => (slot.expires_at? - self.now) / 1000,
            _ => self.idle_seconds(slot),
        })
    }
}

impl Context<'_> {
    /// A command uses a key that exists, and was last used at `used_at`.
    pub(in crate::engine) fn touch(&mut self, key: &[u8], used_at: Millis) {
        let now = self.engine.now;
        // A write copies a page that checkpoints share, so a second that is not new is not written.
        let is_new_second = used_at != now && used_at / 1000 != now / 1000;
        match self.engine.policy().measure {
            Measure::Frequency => self.count_use(key),
            Measure::LastChange => {}
            _ if is_new_second => self.stamp(key),
            _ => {}
        }
    }

    /// A command has changed a key.
    pub(in crate::engine) fn account_for_change(&mut self, key: &[u8]) {
        if self.engine.policy().measure == Measure::LastChange {
            self.stamp(key);
        }
        self.account_for_size(key);
    }

    pub(in crate::engine) fn account_for_size(&mut self, key: &[u8]) {
        if self.engine.has_memory_limit() {
            self.keyspace_mut().reweigh(key);
        }
    }

    fn stamp(&mut self, key: &[u8]) {
        let now = self.engine.now;
        if let Some(slot) = self.keyspace_mut().get_mut(key) {
            slot.used_at = now;
        }
    }
}
