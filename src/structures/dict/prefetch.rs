//! Rehearses lookups; see [`turns`](crate::structures::turns). Only the speed depends on it.

use super::{Dict, Entry, MAIN, hash};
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
        self.prefetch_rehash(keys.len() as u32);
        lookups.into_iter().filter_map(|lookup| Some((lookup.nth, self.at(lookup.found?))))
    }

    /// The chains of the next `count` buckets that a rehash will move.
    fn prefetch_rehash(&self, count: u32) {
        if !self.is_rehashing() {
            return;
        }
        let table = &self.tables[MAIN];
        let end = table.size().min(self.rehash_index + count);
        let mut chains: Vec<_> = (self.rehash_index..end).map(|index| table.buckets[index]).collect();
        take_turns(&mut chains, |next| {
            let Some(id) = *next else { return false };
            *next = self.entries[id].next;
            true
        });
    }
}
