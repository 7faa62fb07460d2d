//! A hash table with chaining and incremental rehash.
//!
//! ```text
//! bucket 0  -> wei -> ana
//! bucket 1
//! bucket 2  -> bo
//! bucket 3  -> chen
//! ```
//!
//! # How it works
//!
//! The low bits of a key's hash pick a bucket, and the entries of one bucket form a chain. There
//! are about as many buckets as entries, so chains are short and a lookup takes O(1).
//!
//! When the table fills up, a larger one is allocated, and each later operation moves one bucket
//! across. No single command pays for the whole move. Meanwhile a lookup tries both tables, and an
//! insert goes to the new one.
//!
//! The dict does not know where an item keeps its key: a sorted set stores only a node id here,
//! and the member lives in the skiplist. So lookups take a closure, `is_it`, that recognises the item.
//!
//! # Where it departs from Redis
//!
//! - The hash function has a fixed key, where Redis picks one at start-up. A journal then draws the
//!   same buckets each time, but they are not those of any one server.
//! - Only operations move a rehash along. No timer does.
//! - An entry keeps its hash.
//!
//! This file looks up, inserts and removes. `rehash` resizes, `visit` goes through the entries,
//! `image` picks the buckets for a picture, and `prefetch` only makes a pipeline faster.

mod image;
mod prefetch;
mod rehash;
mod visit;

use std::ops::Range;

use siphasher::sip::SipHasher13;

use super::Bytes;
use super::arena::{Arena, Paged};
use crate::trace::{Bucket, DictEntry, DictEvent as Did, Label, NodeId, Tracer};

/// The only table, or during a rehash the one that is being emptied.
const MAIN: usize = 0;
/// The table that a rehash is filling. At other times it has no buckets.
const NEW: usize = 1;

#[derive(Clone, Debug, Default)]
pub struct Dict<T> {
    entries: Arena<Entry<T>>,
    /// [`MAIN`] and [`NEW`].
    tables: [Table; 2],
    /// The main table's buckets below this one have been moved.
    rehash_index: u32,
    /// Set during a run of removals, so that none of them shrinks the table.
    pub is_size_held: bool,
}

#[derive(Clone, Debug, Default)]
struct Table {
    /// The first entry of each chain. The length is a power of two, or 0 for no table.
    buckets: Paged<Option<NodeId>>,
    /// The number of entries.
    used: u32,
}

impl Table {
    fn size(&self) -> u32 {
        self.buckets.len()
    }

    /// The size is a power of two, so keeping these bits of a number divides it by the size and
    /// leaves the remainder.
    fn mask(&self) -> u32 {
        self.size() - 1
    }

    fn bucket(&self, index: u32) -> Bucket {
        Bucket { table_size: self.size(), index }
    }

    fn bucket_for(&self, hash: u32) -> Bucket {
        self.bucket(hash & self.mask())
    }
}

#[derive(Clone, Debug, Default)]
struct Entry<T> {
    item: T,
    /// Kept so that a rehash needs no keys, and a chain is searched without touching them.
    hash: u32,
    next: Option<NodeId>,
}

/// Where a lookup found its entry.
struct Found {
    entry: NodeId,
    table: usize,
    bucket: Bucket,
    /// How many entries stand before it in the chain.
    depth: u32,
    previous: Option<NodeId>,
}

fn hash(key: &[u8]) -> u32 {
    SipHasher13::new().hash(key) as u32
}

impl<T: Clone + Default> Dict<T> {
    pub fn len(&self) -> u32 {
        self.tables[MAIN].used + self.tables[NEW].used
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bucket_count(&self) -> u32 {
        self.tables[MAIN].size() + self.tables[NEW].size()
    }

    /// Looks a key up, and first helps a rehash along.
    pub fn get(&mut self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<&T> {
        let hash = hash(key);
        self.rehash_step(hash, trace);
        let found = self.locate(key, hash, is_it, trace)?;
        Some(self.at(found.entry))
    }

    /// Looks a key up without helping a rehash along.
    pub fn peek(&self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<&T> {
        let found = self.locate(key, hash(key), is_it, trace)?;
        Some(self.at(found.entry))
    }

    /// Like [`Self::peek`]. The place is good until the item is removed.
    pub fn place_of(&self, key: &[u8], is_it: impl Fn(&T) -> bool) -> Option<NodeId> {
        let found = self.locate(key, hash(key), is_it, Tracer::OFF)?;
        Some(found.entry)
    }

    pub fn at(&self, place: NodeId) -> &T {
        &self.entries[place].item
    }

    pub fn at_mut(&mut self, place: NodeId) -> &mut T {
        &mut self.entries[place].item
    }

    /// Takes the step of a rehash that a lookup of `key` would take.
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
        let Some(found) = self.locate(key, hash(key), is_it, Tracer::OFF) else { return };
        let item = self.at_mut(found.entry);
        change(item);
        trace.change(|| Did::Assign { entry: describe(item), bucket: found.bucket, depth: found.depth });
    }

    /// Adds an item whose key is not in the dict. The lookup that showed so did the rehash step.
    pub fn insert_new(&mut self, key: &[u8], item: T, trace: Tracer) {
        self.grow_if_full(trace);
        let id = self.entries.allocate(Entry { item, hash: hash(key), next: None });
        // The main table takes nothing new during a rehash, so it is sure to run empty.
        let table = if self.is_rehashing() { NEW } else { MAIN };
        let bucket = self.push_front(table, id);
        trace.change(|| Did::Insert { member: Label::new(key), bucket });
    }

    pub fn remove(&mut self, key: &[u8], is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<T> {
        let item = self.remove_without_shrinking(key, is_it, trace)?;
        if !self.is_size_held {
            self.shrink_if_sparse(trace);
        }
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
        let found = self.locate(key, hash, is_it, trace)?;

        let removed = self.entries.release(found.entry);
        let table = &mut self.tables[found.table];
        match found.previous {
            Some(previous) => self.entries[previous].next = removed.next,
            None => table.buckets[found.bucket.index] = removed.next,
        }
        table.used -= 1;
        trace.change(|| Did::Remove { member: Label::new(key), bucket: found.bucket, depth: found.depth });
        Some(removed.item)
    }

    /// Walks the key's chain in each table that may hold it.
    #[inline]
    fn locate(&self, key: &[u8], hash: u32, is_it: impl Fn(&T) -> bool, trace: Tracer) -> Option<Found> {
        for table in self.tables_in_use() {
            let bucket = self.tables[table].bucket_for(hash);
            let has_moved = table == MAIN && bucket.index < self.rehash_index;
            if has_moved {
                continue;
            }

            let probe =
                |compared, found| Did::Probe { member: Label::new(key), hash, bucket, compared, found };
            let mut depth = 0;
            let mut previous = None;
            for id in self.chain(table, bucket.index) {
                let entry = &self.entries[id];
                if entry.hash == hash && is_it(&entry.item) {
                    trace.look(|| probe(depth + 1, true));
                    return Some(Found { entry: id, table, bucket, depth, previous });
                }
                depth += 1;
                previous = Some(id);
            }
            trace.look(|| probe(depth, false));
        }
        None
    }

    /// Puts an entry at the front of its chain, which takes no walk.
    fn push_front(&mut self, table: usize, id: NodeId) -> Bucket {
        let table = &mut self.tables[table];
        let entry = &mut self.entries[id];
        let bucket = table.bucket_for(entry.hash);
        entry.next = table.buckets[bucket.index];
        table.buckets[bucket.index] = Some(id);
        table.used += 1;
        bucket
    }

    #[inline(always)]
    fn chain(&self, table: usize, index: u32) -> impl Iterator<Item = NodeId> {
        let first = self.tables[table].buckets[index];
        std::iter::successors(first, |&id| self.entries[id].next)
    }

    /// None before the first insert, and both during a rehash.
    fn tables_in_use(&self) -> Range<usize> {
        0..usize::from(self.tables[MAIN].size() > 0) + usize::from(self.tables[NEW].size() > 0)
    }
}

/// A dict whose items are their own keys, as a plain set of words.
impl Dict<Bytes> {
    pub fn has(&self, word: &[u8]) -> bool {
        self.peek(word, |other| &other[..] == word, Tracer::OFF).is_some()
    }

    /// Adds the word, and says whether it is new.
    pub fn note(&mut self, word: &[u8]) -> bool {
        let is_new = self.get(word, |other| &other[..] == word, Tracer::OFF).is_none();
        if is_new {
            self.insert_new(word, word.into(), Tracer::OFF);
        }
        is_new
    }
}
