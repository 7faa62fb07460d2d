//! What a dict does.

use serde::Serialize;

use crate::trace::{Bucket, DictEntry, Label};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum DictEvent {
    /// A lookup walks one chain, and looks at `compared` of its entries.
    Probe {
        member: Label,
        hash: u32,
        bucket: Bucket,
        compared: u32,
        found: bool,
    },
    /// A new entry stands at the front of its chain.
    Insert {
        member: Label,
        bucket: Bucket,
    },
    /// `depth` entries stood before it in its chain.
    Remove {
        member: Label,
        bucket: Bucket,
        depth: u32,
    },
    Read {
        member: Label,
        bucket: Bucket,
    },
    /// What a hash's field holds from now on.
    Assign {
        entry: DictEntry,
        bucket: Bucket,
        depth: u32,
    },
    /// A new table. With nothing to move it replaces the old one at once.
    Resize {
        from: u32,
        to: u32,
        used: u32,
    },
    /// Each entry of an old bucket, in chain order, goes to the front of its new bucket.
    Migrate {
        from: Bucket,
        to: Vec<Bucket>,
    },
    /// The buckets of the old table below `rehash_index` are done with.
    Advance {
        rehash_index: u32,
    },
    /// The old table is empty and is freed. The one that is left has `size` buckets.
    Rehashed {
        size: u32,
    },
}

impl DictEvent {
    pub(super) fn buckets(&self) -> Vec<Bucket> {
        match self {
            Self::Probe { bucket, .. }
            | Self::Insert { bucket, .. }
            | Self::Remove { bucket, .. }
            | Self::Assign { bucket, .. }
            | Self::Read { bucket, .. } => vec![*bucket],
            Self::Migrate { from, to } => {
                let mut buckets = vec![*from];
                buckets.extend(to);
                buckets
            }
            Self::Resize { .. } | Self::Advance { .. } | Self::Rehashed { .. } => Vec::new(),
        }
    }
}
