//! Growing and shrinking a dict, one bucket at a time.

use super::{Dict, MAIN, NEW, Table};
use crate::structures::arena::Paged;
use crate::trace::{Bucket, DictEvent as Did, Tracer};

const MIN_SIZE: u32 = 4;
/// A table shrinks when at most one bucket in this many is needed.
const SPARSE_RATIO: u32 = 8;
/// A step gives up after this many empty buckets, so that it stays O(1).
pub(super) const EMPTY_VISITS: u32 = 10;

impl<T: Clone + Default> Dict<T> {
    pub fn is_rehashing(&self) -> bool {
        self.tables[NEW].size() > 0
    }

    /// Makes room for `count` items in advance.
    pub fn reserve(&mut self, count: u32, trace: Tracer) {
        if !self.is_rehashing() && count > self.tables[MAIN].size() {
            self.resize(count, trace);
        }
    }

    /// A table is full when it has as many entries as buckets.
    pub(super) fn grow_if_full(&mut self, trace: Tracer) {
        self.reserve(self.len() + 1, trace);
    }

    pub fn shrink_if_sparse(&mut self, trace: Tracer) {
        let size = self.tables[MAIN].size();
        let is_sparse = size > MIN_SIZE && self.len() * SPARSE_RATIO <= size;
        if is_sparse && !self.is_rehashing() {
            self.resize(self.len(), trace);
        }
    }

    /// Allocates a table for `count` items. That starts a rehash, unless there is nothing to move.
    fn resize(&mut self, count: u32, trace: Tracer) {
        let old_size = self.tables[MAIN].size();
        let new_size = count.max(MIN_SIZE).next_power_of_two();
        let table = if self.is_empty() { MAIN } else { NEW };
        self.tables[table] = Table { buckets: Paged::filled(None, new_size), used: 0 };
        trace.change(|| Did::Resize { from: old_size, to: new_size, used: self.len() });
    }

    /// Moves one bucket: the one that `hash` is about to visit if it still holds entries, since
    /// that one is in the cache anyway; otherwise the next in line.
    #[inline]
    pub(super) fn rehash_step(&mut self, hash: u32, trace: Tracer) {
        if !self.is_rehashing() {
            return;
        }
        let visited = self.tables[MAIN].bucket_for(hash);
        if self.tables[MAIN].buckets[visited.index].is_some() {
            self.migrate(visited, trace);
        } else if self.tables[MAIN].used > 0 {
            self.migrate_next(trace);
        }
        if self.tables[MAIN].used == 0 {
            self.finish_rehash(trace);
        }
    }

    fn migrate_next(&mut self, trace: Tracer) {
        let next = self.advance_to_entries();
        trace.quiet().change(|| Did::Advance { rehash_index: self.rehash_index });
        if let Some(bucket) = next {
            self.migrate(bucket, trace);
        }
    }

    /// Takes `rehash_index` just past the next bucket that holds entries, if one is near.
    fn advance_to_entries(&mut self) -> Option<Bucket> {
        let table = &self.tables[MAIN];
        for _ in 0..EMPTY_VISITS {
            let index = self.rehash_index;
            self.rehash_index += 1;
            if table.buckets[index].is_some() {
                return Some(table.bucket(index));
            }
        }
        None
    }

    /// Moves each entry of a bucket to the bucket that its hash picks in the new table.
    fn migrate(&mut self, from: Bucket, trace: Tracer) {
        trace.change(|| {
            let new_bucket = |id| self.tables[NEW].bucket_for(self.entries[id].hash);
            Did::Migrate { from, to: self.chain(MAIN, from.index).map(new_bucket).collect() }
        });
        let mut moving = self.tables[MAIN].buckets[from.index].take();
        while let Some(id) = moving {
            // Read first, since the entry's new chain overwrites it.
            moving = self.entries[id].next;
            self.tables[MAIN].used -= 1;
            self.push_front(NEW, id);
        }
    }

    fn finish_rehash(&mut self, trace: Tracer) {
        self.tables[MAIN] = std::mem::take(&mut self.tables[NEW]);
        self.rehash_index = 0;
        trace.change(|| Did::Rehashed { size: self.tables[MAIN].size() });
    }
}
