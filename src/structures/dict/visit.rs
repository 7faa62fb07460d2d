//! Going through a dict: all of it, by cursor, at random, or for a picture.

use litemap::LiteMap;

use super::Dict;
use crate::structures::random::Random;
use crate::trace::{Bucket, DictEntry, DictImage, Focus, TableImage};

const WHOLE_UP_TO: u32 = 256;
const BUCKETS_OF_A_LARGE_TABLE: u32 = 32;
/// Touched buckets are shown with this many neighbours on each side, unless there are many of them.
const NEIGHBOURS: u32 = 8;
const FEW_BUCKETS: usize = 32;

impl<T: Clone + Default> Dict<T> {
    /// Every item, in bucket order.
    pub fn iter(&self) -> impl Iterator<Item = (Bucket, &T)> {
        let all_of = move |table: usize| {
            (0..self.tables[table].size()).flat_map(move |index| self.items_in(table, index))
        };
        self.table_indices().flat_map(all_of)
    }

    /// Visits the bucket at `cursor` and returns the next cursor, or 0 at the end.
    ///
    /// The cursor counts with its bits reversed. Buckets that split or merge in a resize are then
    /// neighbours in the order of visits, so an item that is there all along is never missed.
    pub fn scan<'a>(&'a self, mut cursor: u64, mut visit: impl FnMut(Bucket, &'a T)) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let mask = |table: usize| u64::from(self.tables[table].size() - 1);
        let mut visit_at = |table, cursor: u64| {
            self.items_in(table, (cursor & mask(table)) as u32)
                .for_each(|(bucket, item)| visit(bucket, item));
            (cursor | !mask(table)).reverse_bits().wrapping_add(1).reverse_bits()
        };
        if !self.is_rehashing() {
            return visit_at(0, cursor);
        }
        let (small, large) = if mask(0) < mask(1) { (0, 1) } else { (1, 0) };
        visit_at(small, cursor);
        loop {
            cursor = visit_at(large, cursor);
            if cursor & (mask(small) ^ mask(large)) == 0 {
                return cursor;
            }
        }
    }

    /// A uniformly random item: a bucket and a depth are drawn until they name an entry.
    pub fn sample(&self, random: &mut Random) -> Option<(Bucket, &T)> {
        // Deeper chains are too rare to matter; each longer one is still reached, below.
        const USUAL_DEPTH: u32 = 6;
        while !self.is_empty() {
            let pick = self.rehash_index + random.below(self.bucket_count() - self.rehash_index);
            let (table, index) =
                pick.checked_sub(self.tables[0].size()).map_or((0, pick), |index| (1, index));
            let depth = self.chain(table, index).count() as u32;
            if depth > 0
                && let Some(hit) =
                    self.items_in(table, index).nth(random.below(depth.max(USUAL_DEPTH)) as usize)
            {
                return Some(hit);
            }
        }
        None
    }

    pub fn image(&self, focus: &Focus, describe: impl Fn(&T) -> DictEntry) -> DictImage {
        let table_image = |table: usize| {
            let (size, used) = (self.tables[table].size(), self.tables[table].used);
            let context = match size {
                _ if focus.exact => 0,
                ..=WHOLE_UP_TO => size,
                _ => BUCKETS_OF_A_LARGE_TABLE,
            };
            let touched = focus.buckets.iter().filter(|bucket| bucket.table_size == size);
            let reach = if focus.exact || focus.buckets.len() > FEW_BUCKETS { 0 } else { NEIGHBOURS };
            let near = touched
                .flat_map(|bucket| bucket.index.saturating_sub(reach)..size.min(bucket.index + reach + 1));
            let mut chains = LiteMap::new();
            for index in (0..context).chain(near) {
                chains.insert(index, self.items_in(table, index).map(|(_, item)| describe(item)).collect());
            }
            TableImage { size, used, chains }
        };
        DictImage { tables: self.table_indices().map(table_image).collect(), rehash_index: self.rehash_index }
    }

    fn items_in(&self, table: usize, index: u32) -> impl Iterator<Item = (Bucket, &T)> {
        let bucket = Bucket { table_size: self.tables[table].size(), index };
        self.chain(table, index).map(move |id| (bucket, &self.entries[id].item))
    }
}
