//! Rehearses lookups; see [`turns`](crate::structures::turns). Only the speed depends on it.

use std::hint::black_box;

use super::rehash::EMPTY_VISITS;
use super::{Dict, Entry, hash};
use crate::structures::turns::take_turns;
use crate::trace::NodeId;

/// A walk along one chain.
struct Lookup {
    /// Which of the keys it is for.
    nth: usize,
    hash: u32,
    next: Option<NodeId>,
    found: Option<NodeId>,
}

impl<T: Clone + Default> Dict<T> {
    /// Returns the items that have the hash of a key, each with that key's place in `keys`.
    pub fn prefetch(&self, keys: &[&[u8]]) -> impl Iterator<Item = (usize, &T)> {
        let hashes: Vec<u32> = keys.iter().map(|key| hash(key)).collect();
        let mut lookups = Vec::with_capacity(2 * keys.len());
        for table in &self.tables[self.tables_in_use()] {
            for (nth, &hash) in hashes.iter().enumerate() {
                lookups.push(Lookup { nth, hash, next: table.buckets[hash & table.mask()], found: None });
            }
        }
        take_turns(&mut lookups, |lookup| {
            let (Some(id), None) = (lookup.next, lookup.found) else { return false };
            let Entry { hash, next, .. } = self.entries[id];
            lookup.next = next;
            lookup.found = std::hint::select_unpredictable(hash == lookup.hash, Some(id), None);
            true
        });
        self.prefetch_rehash(&hashes);
        lookups.into_iter().filter_map(|lookup| Some((lookup.nth, self.at(lookup.found?))))
    }

    /// What a rehash will move meanwhile: the buckets of these hashes, or else the next that hold entries.
    fn prefetch_rehash(&self, hashes: &[u32]) {
        if !self.is_rehashing() {
            return;
        }
        let [main, new] = &self.tables;
        for hash in hashes {
            // When the table doubles, a bucket's entries are shared between two.
            black_box(new.buckets[(hash ^ main.size()) & new.mask()]);
        }
        let in_line = (self.rehash_index..main.size()).take(hashes.len() * EMPTY_VISITS as usize);
        let mut chains: Vec<_> =
            in_line.map(|index| main.buckets[index]).filter(Option::is_some).take(hashes.len()).collect();
        take_turns(&mut chains, |next| {
            let Some(id) = *next else { return false };
            *next = self.entries[id].next;
            true
        });
    }
}
