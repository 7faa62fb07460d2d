//! What a dict does.

use serde::Serialize;

use crate::trace::{Bucket, DictEntry, Label};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum DictEvent {
    Probe {
        member: Label,
        hash: u32,
        bucket: Bucket,
        compared: u32,
        found: bool,
    },
    Insert {
        member: Label,
        bucket: Bucket,
    },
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
    Advance {
        rehash_index: u32,
    },
    Rehashed {
        size: u32,
    },
}
