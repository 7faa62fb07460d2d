//! Which buckets a picture of a dict shows.

use std::collections::{BTreeMap, BTreeSet};

use super::Dict;
use crate::trace::{DictEntry, DictImage, Focus, TableImage};

const WHOLE_UP_TO: u32 = 256;
const BUCKETS_OF_A_LARGE_TABLE: u32 = 32;
/// Touched buckets are shown with this many neighbours on each side, if there are only a few of them.
const NEIGHBOURS: u32 = 8;
const FEW_BUCKETS: usize = 32;

impl<T: Clone + Default> Dict<T> {
    pub fn image(&self, focus: &Focus, describe: impl Fn(&T) -> DictEntry) -> DictImage {
        let mut tables = Vec::new();
        for table in self.tables_in_use() {
            let size = self.tables[table].size();
            let mut chains = BTreeMap::new();
            for index in buckets_to_show(size, focus) {
                let chain = self.items_in(table, index).map(|(_, item)| describe(item));
                chains.insert(index, chain.collect());
            }
            tables.push(TableImage { size, used: self.tables[table].used, chains });
        }
        DictImage { tables, rehash_index: self.rehash_index }
    }
}

fn buckets_to_show(table_size: u32, focus: &Focus) -> BTreeSet<u32> {
    let mut shown = BTreeSet::new();
    if !focus.exact {
        let from_start = if table_size <= WHOLE_UP_TO { table_size } else { BUCKETS_OF_A_LARGE_TABLE };
        shown.extend(0..from_start);
    }

    let neighbours = if focus.exact || focus.buckets.len() > FEW_BUCKETS { 0 } else { NEIGHBOURS };
    for bucket in &focus.buckets {
        if bucket.table_size == table_size {
            let start = bucket.index.saturating_sub(neighbours);
            let end = table_size.min(bucket.index + neighbours + 1);
            shown.extend(start..end);
        }
    }
    shown
}
