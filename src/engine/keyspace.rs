//! One database: its keys, and their deadlines in order.

use std::cell::Cell;
use std::rc::Rc;

use rpds::RedBlackTreeSet;

use super::Millis;
use super::eviction::{Frequency, Weight};
use super::value::{Element, Stream, Typed, Value, ZSet};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::data::{KeyState, Window};
use crate::trace::{Focus, Kind, NodeId, Ranked, Tracer, View};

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
    /// When `expires_at` was set. Redis does not keep this; the picture's bar runs down from it.
    pub expiry_set_at: Millis,
    /// The earliest deadline of a hash's fields.
    pub fields_due: Option<Millis>,
    /// When it was last used, or under an LRM policy last changed.
    pub used_at: Millis,
    pub frequency: Frequency,
    pub weight: Weight,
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
    /// The slot that was found last. A command asks for its key several times.
    recent: Cell<Option<NodeId>>,
    /// By [`Due`]. Sorted, so that a clock jump expires keys in order without looking at the others.
    /// Persistent, so that a write to a clone of the keyspace copies one path of the tree.
    deadlines: [RedBlackTreeSet<(Millis, Bytes)>; 2],
    /// The keys that have a deadline, which expiry and the `volatile` policies sample.
    pub(super) volatile: Dict<Bytes>,
    /// Where in `volatile` the next round of sampling goes on.
    pub(super) expiry_cursor: u64,
    /// The sum of the slots' weights.
    pub(super) weight: u64,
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

    /// A key for the Data level. It has no slot if it does not exist.
    pub fn state(slot: Option<&Self>, database: u8, name: &[u8], window: &Window) -> KeyState {
        let contents = slot.map(|slot| slot.value.contents(window, slot.usage == Usage::Bits));
        KeyState { contents, ..Self::outline(slot, database, name) }
    }

    /// The same without the contents.
    pub fn outline(slot: Option<&Self>, database: u8, name: &[u8]) -> KeyState {
        KeyState {
            database,
            name: name.to_vec(),
            contents: None,
            lifetime: slot.and_then(|slot| Some(slot.expiry_set_at..slot.expires_at?)),
            holds_places: slot.is_some_and(|slot| slot.usage == Usage::Places),
        }
    }

    /// A key is still there in the very millisecond of its deadline.
    pub fn is_overdue(&self, now: Millis) -> bool {
        self.expires_at.is_some_and(|deadline| deadline < now)
    }

    /// By [`Due`].
    fn deadlines(&self) -> [Option<Millis>; 2] {
        [self.expires_at, self.fields_due]
    }
}

impl Keyspace {
    pub(super) fn get(&self, key: &[u8]) -> Option<&Slot> {
        self.place_of(key).map(|place| self.slots.at(place))
    }

    fn place_of(&self, key: &[u8]) -> Option<NodeId> {
        if self.recent.get().is_none_or(|place| *self.slots.at(place).key != *key) {
            self.recent.set(self.slots.place_of(key, |slot| *slot.key == *key));
        }
        self.recent.get()
    }

    /// Deadlines are changed through [`Self::change_deadlines`] alone.
    pub(super) fn get_mut(&mut self, key: &[u8]) -> Option<&mut Slot> {
        self.slots.help_rehash(key);
        self.place_of(key).map(|place| self.slots.at_mut(place))
    }

    /// Replaces any slot of the same key.
    pub(super) fn insert(&mut self, slot: Slot) {
        let key = slot.key.clone();
        let deadlines = slot.deadlines();
        self.weight += u64::from(slot.weight.bytes);
        let old = match self.get_mut(&key) {
            Some(old) => {
                let old = std::mem::replace(old, slot);
                self.weight -= u64::from(old.weight.bytes);
                old.deadlines()
            }
            None => {
                self.slots.insert_new(&key, slot, Tracer::OFF);
                [None; 2]
            }
        };
        self.reschedule(&key, old, deadlines);
    }

    pub(super) fn remove(&mut self, key: &[u8]) -> Option<Slot> {
        self.recent.take();
        let slot = self.slots.remove(key, |slot| *slot.key == *key, Tracer::OFF)?;
        self.weight -= u64::from(slot.weight.bytes);
        self.reschedule(key, slot.deadlines(), [None; 2]);
        Some(slot)
    }

    pub(super) fn set_key_deadline(&mut self, key: &[u8], deadline: Option<Millis>, now: Millis) {
        self.change_deadlines(key, |slot| {
            slot.expires_at = deadline;
            slot.expiry_set_at = now;
        });
    }

    pub(super) fn set_fields_due(&mut self, key: &[u8], deadline: Option<Millis>) {
        self.change_deadlines(key, |slot| slot.fields_due = deadline);
    }

    fn change_deadlines(&mut self, key: &[u8], change: impl FnOnce(&mut Slot)) {
        let Some(slot) = self.get_mut(key) else { return };
        let old = slot.deadlines();
        change(slot);
        let new = slot.deadlines();
        self.reschedule(key, old, new);
    }

    fn reschedule(&mut self, key: &[u8], old: [Option<Millis>; 2], new: [Option<Millis>; 2]) {
        match (old[Due::Key as usize], new[Due::Key as usize]) {
            (None, Some(_)) => _ = self.volatile.note(key),
            (Some(_), None) => _ = self.volatile.remove(key, |other| **other == *key, Tracer::OFF),
            _ => {}
        }
        for (due, deadlines) in self.deadlines.iter_mut().enumerate() {
            if let Some(old) = old[due] {
                deadlines.remove_mut(&(old, key.into()));
            }
            if let Some(new) = new[due] {
                deadlines.insert_mut((new, key.into()));
            }
        }
    }

    /// The earliest deadline of this kind, and its key.
    pub(super) fn first_deadline(&self, due: Due) -> Option<&(Millis, Bytes)> {
        self.deadlines[due as usize].first()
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

    pub fn stream(&self, key: &[u8]) -> Option<&Stream> {
        Stream::of(&self.get(key)?.value)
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
