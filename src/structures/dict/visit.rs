//! Going through a dict: all of it, by cursor, or at random.

use super::{Dict, MAIN, NEW};
use crate::structures::random::Random;
use crate::trace::Bucket;

/// Hardly any chain is longer. The entries of one that is are sampled a little too seldom.
const USUAL_DEPTH: u32 = 6;

impl<T: Clone + Default> Dict<T> {
    /// Every item, in bucket order.
    pub fn iter(&self) -> impl Iterator<Item = (Bucket, &T)> {
        self.tables_in_use().flat_map(move |table| {
            let indices = 0..self.tables[table].size();
            indices.flat_map(move |index| self.items_in(table, index))
        })
    }

    /// Visits the bucket at `cursor` and returns the next cursor, or 0 at the end.
    ///
    /// The cursor counts with its bits reversed: with 8 buckets it goes 0, 4, 2, 6, 1, 5, 3, 7.
    /// Buckets that split or merge in a resize, such as 2 and 6, are then neighbours in the order
    /// of visits. So an item that is there all along is never missed, though it may come twice.
    pub fn scan<'a>(&'a self, mut cursor: u64, mut visit: impl FnMut(Bucket, &'a T)) -> u64 {
        if self.is_empty() {
            return 0;
        }
        if !self.is_rehashing() {
            return self.scan_bucket(MAIN, cursor, &mut visit);
        }

        // Visit the small table's bucket, then each of the large table's that it splits into.
        let is_growing = self.tables[MAIN].size() < self.tables[NEW].size();
        let small = if is_growing { MAIN } else { NEW };
        let large = if is_growing { NEW } else { MAIN };
        let bits_only_in_large = u64::from(self.tables[small].mask() ^ self.tables[large].mask());
        self.scan_bucket(small, cursor, &mut visit);
        loop {
            cursor = self.scan_bucket(large, cursor, &mut visit);
            if cursor & bits_only_in_large == 0 {
                return cursor;
            }
        }
    }

    /// Visits one bucket of one table, and returns the cursor that follows it there.
    fn scan_bucket<'a>(&'a self, table: usize, cursor: u64, visit: &mut impl FnMut(Bucket, &'a T)) -> u64 {
        let mask = u64::from(self.tables[table].mask());
        for (bucket, item) in self.items_in(table, (cursor & mask) as u32) {
            visit(bucket, item);
        }
        // With the unused bits set, the carry of the addition runs through them to the used ones.
        let reversed = (cursor | !mask).reverse_bits();
        reversed.wrapping_add(1).reverse_bits()
    }

    /// A random item: a bucket and a depth are drawn until they name an entry.
    ///
    /// Drawing a bucket and then one of its entries would favour those that are alone in theirs.
    pub fn sample(&self, random: &mut Random) -> Option<(Bucket, &T)> {
        if self.is_empty() {
            return None;
        }
        let main_size = self.tables[MAIN].size();
        loop {
            // Number the buckets of both tables in one row, and leave out those that have moved.
            let pick = self.rehash_index + random.below(self.bucket_count() - self.rehash_index);
            let table = if pick < main_size { MAIN } else { NEW };
            let index = if pick < main_size { pick } else { pick - main_size };

            let chain_len = self.chain(table, index).count() as u32;
            if chain_len == 0 {
                continue;
            }
            let depth = random.below(chain_len.max(USUAL_DEPTH));
            if depth < chain_len {
                return self.items_in(table, index).nth(depth as usize);
            }
        }
    }

    pub(super) fn items_in(&self, table: usize, index: u32) -> impl Iterator<Item = (Bucket, &T)> {
        let bucket = self.tables[table].bucket(index);
        self.chain(table, index).map(move |id| (bucket, self.at(id)))
    }
}
