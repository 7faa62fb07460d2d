//! A hash table with chaining and incremental rehash.
//!
//! When the table fills up, a second one is allocated, and each later operation moves one bucket
//! across (see `rehash`). No single command pays for the whole move.
//!
//! The dict does not know where an item keeps its key: a sorted set stores only a node id here,
//! and the member lives in the skiplist. So lookups take a closure that recognises the item.

mod rehash;
mod visit;

use siphasher::sip::SipHasher13;

use super::Bytes;
use super::arena::{Arena, Paged};
use crate::trace::{Bucket, DictEntry, DictEvent as Did, Label, NodeId, Tracer};

#[derive(Clone, Debug, Default)]
struct Entry<T> {
    item: T,
    /// Kept so that a rehash needs no keys, and a chain is searched without touching them.
    hash: u32,
    next: Option<NodeId>,
}

#[derive(Clone, Debug, Default)]
struct Table {
    /// The first entry of each chain. The length is a power of two, or 0 for no table.
    buckets: Paged<Option<NodeId>>,
    used: u32,
}

impl Table {
    fn size(&self) -> u32 {
        self.buckets.len()
    }

    fn bucket_for(&self, hash: u32) -> Bucket {
        Bucket { table_size: self.size(), index: hash & (self.size() - 1) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Dict<T> {
    entries: Arena<Entry<T>>,
    /// The second table exists only during a rehash, and then takes all inserts.
    tables: [Table; 2],
    /// The first table's buckets below this one have been moved.
    rehash_index: u32,
}

/// Where a lookup found its entry.
struct Found {
    table: usize,
    bucket: Bucket,
    depth: u32,
    previous: Option<NodeId>,
    entry: NodeId,
}

/// The key is fixed where Redis picks one at start-up, so that a journal always draws the same.
fn hash(key: &[u8]) -> u32 {
    SipHasher13::new().hash(key) as u32
}

impl<T: Clone + Default> Dict<T> {
    pub fn len(&self) -> u32 {
        self.tables[0].used + self.tables[1].used
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bucket_count(&self) -> u32 {
        self.tables[0].size() + self.tables[1].size()
    }

    /// Looks a key up without helping a rehash along.
    pub fn peek(&self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<&T> {
        self.locate(key, hash(key), &is_it, trace).map(|found| &self.entries[found.entry].item)
    }

    pub fn get(&mut self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<&T> {
        let hash = hash(key);
        self.rehash_step(hash, trace);
        self.locate(key, hash, &is_it, trace).map(|found| &self.entries[found.entry].item)
    }

    /// Like [`Self::peek`]. The place is good until the item is removed.
    pub fn place_of(&self, key: &[u8], is_it: impl Fn(&T) -> bool) -> Option<NodeId> {
        self.locate(key, hash(key), &is_it, Tracer::OFF).map(|found| found.entry)
    }

    pub fn at(&self, place: NodeId) -> &T {
        &self.entries[place].item
    }

    pub fn at_mut(&mut self, place: NodeId) -> &mut T {
        &mut self.entries[place].item
    }

    /// The step that a lookup of `key` would take.
    pub fn help_rehash(&mut self, key: &[u8]) {
        if self.is_rehashing() {
            self.rehash_step(hash(key), Tracer::OFF);
        }
    }

    /// Changes an item that a lookup has just found, or that was just inserted.
    pub fn update(
        &mut self,
        key: &[u8],
        is_it: impl Fn(&T) -> bool,
        change: impl FnOnce(&mut T),
        describe: impl FnOnce(&T) -> DictEntry,
        trace: Tracer,
    ) {
        if let Some(Found { bucket, depth, entry, .. }) = self.locate(key, hash(key), &is_it, Tracer::OFF) {
            let item = &mut self.entries[entry].item;
            change(item);
            trace.change(|| Did::Assign { entry: describe(item), bucket, depth });
        }
    }

    /// Adds an item whose key is not in the dict. The lookup that showed so did the rehash step.
    pub fn insert_new(&mut self, key: &[u8], item: T, trace: Tracer) {
        self.grow_if_full(trace);
        let hash = hash(key);
        let id = self.entries.allocate(Entry { item, hash, next: None });
        let bucket = self.push_front(usize::from(self.is_rehashing()), id);
        trace.change(|| Did::Insert { member: Label::new(key), bucket });
    }

    pub fn remove(&mut self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<T> {
        let item = self.remove_without_shrinking(key, is_it, trace)?;
        self.shrink_if_sparse(trace);
        Some(item)
    }

    /// For a run of removals, which ends with one [`Self::shrink_if_sparse`].
    pub fn remove_without_shrinking(
        &mut self,
        key: &[u8],
        is_it: impl Fn(&T) -> bool,
        trace: Tracer,
    ) -> Option<T> {
        let hash = hash(key);
        self.rehash_step(hash, trace);
        let Found { table, bucket, depth, previous, entry } = self.locate(key, hash, &is_it, trace)?;
        let removed = self.entries.release(entry);
        match previous {
            Some(previous) => self.entries[previous].next = removed.next,
            None => self.tables[table].buckets[bucket.index] = removed.next,
        }
        self.tables[table].used -= 1;
        trace.change(|| Did::Remove { member: Label::new(key), bucket, depth });
        Some(removed.item)
    }

    fn locate(&self, key: &[u8], hash: u32, is_it: &dyn Fn(&T) -> bool, trace: Tracer) -> Option<Found> {
        for table in self.table_indices() {
            let bucket = self.tables[table].bucket_for(hash);
            if table == 0 && bucket.index < self.rehash_index {
                continue;
            }
            let (mut previous, mut at, mut compared) = (None, self.tables[table].buckets[bucket.index], 0);
            while let Some(id) = at {
                let entry = &self.entries[id];
                compared += 1;
                if entry.hash == hash && is_it(&entry.item) {
                    break;
                }
                (previous, at) = (at, entry.next);
            }
            trace.look(|| Did::Probe {
                member: Label::new(key),
                hash,
                bucket,
                compared,
                found: at.is_some(),
            });
            if let Some(entry) = at {
                return Some(Found { table, bucket, depth: compared - 1, previous, entry });
            }
        }
        None
    }

    fn push_front(&mut self, table: usize, id: NodeId) -> Bucket {
        let (table, entry) = (&mut self.tables[table], &mut self.entries[id]);
        let bucket = table.bucket_for(entry.hash);
        entry.next = table.buckets[bucket.index].replace(id);
        table.used += 1;
        bucket
    }

    fn chain(&self, table: usize, index: u32) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tables[table].buckets[index], |&id| self.entries[id].next)
    }

    fn table_indices(&self) -> std::ops::Range<usize> {
        0..usize::from(self.tables[0].size() > 0) + usize::from(self.is_rehashing())
    }
}

/// As a plain set of words.
impl Dict<Bytes> {
    pub fn has(&self, word: &[u8]) -> bool {
        self.peek(word, |other| **other == *word, Tracer::OFF).is_some()
    }

    /// Whether it is new.
    pub fn note(&mut self, word: &[u8]) -> bool {
        let is_new = self.get(word, |other| **other == *word, Tracer::OFF).is_none();
        if is_new {
            self.insert_new(word, word.into(), Tracer::OFF);
        }
        is_new
    }
}
