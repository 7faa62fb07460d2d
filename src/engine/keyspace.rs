use std::collections::BTreeSet;
use std::rc::Rc;

use super::value::Value;
use super::{KeyInfo, Millis};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::Tracer;

#[derive(Clone, Default)]
pub struct Slot {
    pub key: Bytes,
    /// Shared with checkpoints and before-images until a command writes to it.
    pub value: Rc<Value>,
    pub expires_at: Option<Millis>,
}

impl Slot {
    pub fn info(&self) -> KeyInfo {
        KeyInfo {
            name: self.key.to_vec(),
            kind: self.value.kind(),
            encoding: self.value.encoding(),
            len: self.value.len(),
            expires_at: self.expires_at,
        }
    }
}

#[derive(Clone, Default)]
pub struct Keyspace {
    /// A dict of our own, because SCAN's cursor walks its buckets.
    slots: Dict<Slot>,
    /// Sorted, so that a clock jump expires keys in order without looking at the others.
    deadlines: BTreeSet<(Millis, Bytes)>,
}

impl Keyspace {
    pub fn len(&self) -> u32 {
        self.slots.len()
    }

    pub fn get(&self, key: &[u8]) -> Option<&Slot> {
        self.slots.peek(key, |slot| *slot.key == *key, Tracer::OFF)
    }

    pub fn value_mut(&mut self, key: &[u8]) -> Option<&mut Value> {
        self.slot_mut(key).map(|slot| Rc::make_mut(&mut slot.value))
    }

    pub fn insert_new(&mut self, key: &[u8], value: Value) {
        self.slots.insert_new(
            key,
            Slot { key: key.into(), value: Rc::new(value), expires_at: None },
            Tracer::OFF,
        );
    }

    pub fn remove(&mut self, key: &[u8]) -> bool {
        self.set_expiry(key, None);
        self.slots.remove(key, |slot| *slot.key == *key, Tracer::OFF).is_some()
    }

    pub fn set_expiry(&mut self, key: &[u8], at: Option<Millis>) {
        let Some(slot) = self.slot_mut(key) else { return };
        if let Some(old) = std::mem::replace(&mut slot.expires_at, at) {
            self.deadlines.remove(&(old, key.into()));
        }
        self.deadlines.extend(at.map(|at| (at, key.into())));
    }

    pub fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        self.deadlines.first().cloned()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().map(|(_, slot)| slot)
    }

    pub fn scan<'a>(&'a self, cursor: u64, mut visit: impl FnMut(&'a Slot)) -> u64 {
        self.slots.scan(cursor, |_, slot| visit(slot))
    }

    fn slot_mut(&mut self, key: &[u8]) -> Option<&mut Slot> {
        self.slots.get_mut(key, |slot| *slot.key == *key)
    }
}
