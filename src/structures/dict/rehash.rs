//! Growing and shrinking a dict, one bucket at a time.

use super::{Dict, Table};
use crate::structures::arena::Paged;
use crate::trace::{Bucket, DictEvent as Did, Tracer};

const MIN_SIZE: u32 = 4;
/// A table shrinks when at most one bucket in this many is needed.
const SPARSE_RATIO: u32 = 8;
/// A step gives up after this many empty buckets, so that it stays O(1).
const EMPTY_VISITS: u32 = 10;

impl<T: Clone + Default> Dict<T> {
    pub fn is_rehashing(&self) -> bool {
        self.tables[1].size() > 0
    }

    /// Makes room for `count` items in advance.
    pub fn reserve(&mut self, count: u32, trace: Tracer) {
        if !self.is_rehashing() && count > self.tables[0].size() {
            self.resize(count, trace);
        }
    }

    pub(super) fn grow_if_full(&mut self, trace: Tracer) {
        self.reserve(self.len() + 1, trace);
    }

    pub fn shrink_if_sparse(&mut self, trace: Tracer) {
        let size = self.tables[0].size();
        if !self.is_rehashing() && size > MIN_SIZE && self.len() * SPARSE_RATIO <= size {
            self.resize(self.len(), trace);
        }
    }

    fn resize(&mut self, count: u32, trace: Tracer) {
        let (from, to, used) = (self.tables[0].size(), count.max(MIN_SIZE).next_power_of_two(), self.len());
        self.tables[usize::from(used > 0)] = Table { buckets: Paged::filled(None, to), used: 0 };
        trace.change(|| Did::Resize { from, to, used });
    }

    /// Moves one bucket: the one that `hash` is about to visit if it still holds entries, since
    /// that one is in the cache anyway; otherwise the next in line.
    #[inline]
    pub(super) fn rehash_step(&mut self, hash: u32, trace: Tracer) {
        if !self.is_rehashing() {
            return;
        }
        let visited = self.tables[0].bucket_for(hash);
        if self.tables[0].buckets[visited.index].is_some() {
            self.migrate(visited, trace);
        } else if self.tables[0].used > 0 {
            self.migrate_next(trace);
        }
        if self.tables[0].used == 0 {
            self.tables[0] = std::mem::take(&mut self.tables[1]);
            self.rehash_index = 0;
            trace.change(|| Did::Rehashed { size: self.tables[0].size() });
        }
    }

    fn migrate_next(&mut self, trace: Tracer) {
        let old = &self.tables[0];
        let mut candidates = self.rehash_index..self.rehash_index + EMPTY_VISITS;
        let next = candidates.find(|&index| old.buckets[index].is_some());
        let next = next.map(|index| Bucket { table_size: old.size(), index });
        self.rehash_index = candidates.start;
        trace.quiet().change(|| Did::Advance { rehash_index: self.rehash_index });
        if let Some(bucket) = next {
            self.migrate(bucket, trace);
        }
    }

    fn migrate(&mut self, from: Bucket, trace: Tracer) {
        trace.change(|| {
            let new_bucket = |id| self.tables[1].bucket_for(self.entries[id].hash);
            Did::Migrate { from, to: self.chain(0, from.index).map(new_bucket).collect() }
        });
        let mut moving = self.tables[0].buckets[from.index].take();
        while let Some(id) = moving {
            moving = self.entries[id].next;
            self.tables[0].used -= 1;
            self.push_front(1, id);
        }
    }
}
