//! LFU's counter: one byte that stands for hundreds of thousands of uses.
//!
//! The higher it is, the less likely a use raises it, so it grows much as the square root of the uses.
//! It falls by one for every `lfu-decay-time` minutes without a use.

use crate::engine::context::Context;
use crate::engine::keyspace::Slot;
use crate::engine::{Engine, Limit, Millis};

/// A new key starts above 0, so that it is not the first to go before it has had a chance.
const NEW: u8 = 5;
const MINUTE: Millis = 60_000;

/// As of the key's last use.
#[derive(Clone, Copy)]
pub struct Frequency(u8);

impl Default for Frequency {
    fn default() -> Self {
        Self(NEW)
    }
}

impl Engine {
    /// What OBJECT FREQ gives. The decay is worked out when it is asked for, so no timer visits the keys.
    pub(in crate::engine) fn frequency(&self, slot: &Slot) -> u8 {
        let idle_minutes = self.now / MINUTE - slot.used_at / MINUTE;
        let decay = idle_minutes.checked_div(self.limits.get(Limit::DecayMinutes)).unwrap_or(0);
        slot.frequency.0.saturating_sub(decay.clamp(0, u8::MAX.into()) as u8)
    }
}

impl Context<'_> {
    pub(super) fn count_use(&mut self, key: &[u8]) {
        let Some(slot) = self.keyspace().get(key) else { return };
        let counter = self.engine.frequency(slot);
        let odds = i64::from(counter.saturating_sub(NEW)) * self.engine.limits.get(Limit::LogFactor) + 1;
        let rises = self.engine.evictor.random.chance(1.0 / odds as f64);

        let now = self.engine.now;
        if let Some(slot) = self.keyspace_mut().get_mut(key) {
            slot.frequency = Frequency(counter.saturating_add(rises.into()));
            slot.used_at = now;
        }
    }
}
