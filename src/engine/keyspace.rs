//! One database: its keys, and their deadlines in order.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Millis;
use super::value::{Element, Typed, Value, ZSet};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::{Focus, Kind, Ranked, Tracer, View};

/// What commands have taken a value for. Redis does not keep this; it only picks the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    #[default]
    Plain,
    Bits,
    Places,
}

/// What is known of a key without walking its value.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyInfo {
    pub name: Vec<u8>,
    pub kind: Kind,
    pub encoding: &'static str,
    pub len: u32,
    pub expires_at: Option<Millis>,
    pub usage: Usage,
}

#[derive(Clone, Default)]
pub(super) struct Slot {
    pub key: Bytes,
    /// Shared with checkpoints and before-images until a command writes to it.
    pub value: Rc<Value>,
    pub expires_at: Option<Millis>,
    /// The earliest deadline of a hash's fields.
    pub fields_due: Option<Millis>,
    pub used_at: Millis,
    pub usage: Usage,
}

/// What a deadline is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Due {
    Key,
    Fields,
}

#[derive(Clone, Default)]
pub struct Keyspace {
    /// A dict of our own, because SCAN's cursor walks its buckets.
    pub(super) slots: Dict<Slot>,
    /// Sorted, so that a clock jump expires keys in order without looking at the others.
    pub(super) deadlines: BTreeSet<(Millis, Due, Bytes)>,
}

impl Slot {
    fn info(&self) -> KeyInfo {
        KeyInfo {
            name: self.key.to_vec(),
            kind: self.value.kind(),
            encoding: self.value.encoding(),
            len: self.value.len(),
            expires_at: self.expires_at,
            usage: self.usage,
        }
    }

    fn deadlines(&self) -> impl Iterator<Item = (Millis, Due, Bytes)> {
        let both = [(self.expires_at, Due::Key), (self.fields_due, Due::Fields)];
        both.into_iter().filter_map(|(at, due)| Some((at?, due, self.key.clone())))
    }
}

impl Keyspace {
    pub(super) fn get(&self, key: &[u8]) -> Option<&Slot> {
        self.slots.peek(key, |slot| *slot.key == *key, Tracer::OFF)
    }

    /// Deadlines are changed through [`Self::set_deadline`] alone.
    pub(super) fn get_mut(&mut self, key: &[u8]) -> Option<&mut Slot> {
        self.slots.get_mut(key, |slot| *slot.key == *key)
    }

    /// Replaces any slot of the same key.
    pub(super) fn insert(&mut self, slot: Slot) {
        let key = slot.key.clone();
        let new_deadlines: Vec<_> = slot.deadlines().collect();
        match self.get_mut(&key) {
            Some(old) => {
                std::mem::replace(old, slot).deadlines().for_each(|old| _ = self.deadlines.remove(&old))
            }
            None => self.slots.insert_new(&key, slot, Tracer::OFF),
        }
        self.deadlines.extend(new_deadlines);
    }

    pub(super) fn remove(&mut self, key: &[u8]) -> Option<Slot> {
        let slot = self.slots.remove(key, |slot| *slot.key == *key, Tracer::OFF)?;
        slot.deadlines().for_each(|deadline| _ = self.deadlines.remove(&deadline));
        Some(slot)
    }

    pub(super) fn set_deadline(&mut self, key: &[u8], due: Due, at: Option<Millis>) {
        let Some(slot) = self.get_mut(key) else { return };
        let deadline = if due == Due::Key { &mut slot.expires_at } else { &mut slot.fields_due };
        if let Some(old) = std::mem::replace(deadline, at) {
            self.deadlines.remove(&(old, due, key.into()));
        }
        self.deadlines.extend(at.map(|at| (at, due, key.into())));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().map(|(_, slot)| slot)
    }

    pub fn key_count(&self) -> u32 {
        self.slots.len()
    }

    /// In the keyspace's own order.
    pub fn keys(&self) -> impl Iterator<Item = KeyInfo> {
        self.iter().map(Slot::info)
    }

    pub fn key_info(&self, key: &[u8]) -> Option<KeyInfo> {
        self.get(key).map(Slot::info)
    }

    /// A bounded picture of a key at rest.
    pub fn view(&self, key: &[u8]) -> Option<View> {
        Some(self.get(key)?.value.view(&Focus::default()))
    }

    pub fn elements(&self, key: &[u8], most: usize) -> Vec<Element> {
        self.get(key).map_or_else(Vec::new, |slot| slot.value.elements().take(most).collect())
    }

    /// The listpack or intset that a key is, or the listpacks of its quicklist.
    pub fn compact_blocks(&self, key: &[u8]) -> Vec<&[u8]> {
        self.get(key).map_or_else(Vec::new, |slot| slot.value.compact_blocks())
    }

    /// What the key would take on a 64-bit server, roughly. It walks the whole value.
    pub fn estimate_memory(&self, key: &[u8]) -> Option<u32> {
        self.get(key).map(|slot| slot.value.estimate_memory_under(key, slot.expires_at.is_some()))
    }

    /// Each node's height, in rank order, if the key is a skiplist.
    pub fn tower_heights(&self, key: &[u8]) -> Vec<u8> {
        self.get(key).map_or_else(Vec::new, |slot| slot.value.tower_heights())
    }

    pub fn score(&self, key: &[u8], member: &[u8]) -> Option<f64> {
        ZSet::of(&self.get(key)?.value)?.peek_score(member, Tracer::OFF)
    }

    /// Up to `most` members of a sorted set, evenly spread over its ranks.
    pub fn spread(&self, key: &[u8], most: u32) -> Vec<Ranked> {
        self.get(key).map_or_else(Vec::new, |slot| slot.value.spread(most))
    }
}

/// Each is shared with the engine's clones until it is written to, so a clone copies no idle ones.
#[derive(Clone, Default)]
pub(super) struct Databases([Rc<Keyspace>; super::DATABASES as usize]);

impl Databases {
    pub fn iter(&self) -> impl Iterator<Item = &Keyspace> {
        self.0.iter().map(|keyspace| &**keyspace)
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        self.0.swap(one, other);
    }
}

impl std::ops::Index<usize> for Databases {
    type Output = Keyspace;

    fn index(&self, number: usize) -> &Keyspace {
        &self.0[number]
    }
}

impl std::ops::IndexMut<usize> for Databases {
    fn index_mut(&mut self, number: usize) -> &mut Keyspace {
        Rc::make_mut(&mut self.0[number])
    }
}
