//! What an intset does.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum IntsetEvent {
    Search {
        wanted: i64,
    },
    /// One halving: `value` at `middle` is compared with `wanted`.
    Probe {
        low: u32,
        high: u32,
        middle: u32,
        value: i64,
        wanted: i64,
    },
    /// Not there; it would stand at `index`.
    Absent {
        wanted: i64,
        index: u32,
    },
    /// Every value is rewritten from `from` bytes to `to`, so that `wanted` will fit.
    Widen {
        wanted: i64,
        from: u32,
        to: u32,
    },
    /// `shifted` values move right to make room.
    Insert {
        index: u32,
        value: i64,
        shifted: u32,
    },
    /// `shifted` values move left to close the gap.
    Remove {
        index: u32,
        value: i64,
        shifted: u32,
    },
    Read {
        index: u32,
        value: i64,
    },
}

impl IntsetEvent {
    /// The slot that the event is about.
    pub fn index(&self) -> Option<u32> {
        match *self {
            Self::Probe { middle: index, .. }
            | Self::Absent { index, .. }
            | Self::Insert { index, .. }
            | Self::Remove { index, .. }
            | Self::Read { index, .. } => Some(index),
            Self::Search { .. } | Self::Widen { .. } => None,
        }
    }
}
