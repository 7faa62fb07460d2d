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
    Widen {
        wanted: i64,
        from: u32,
        to: u32,
    },
    Insert {
        index: u32,
        value: i64,
        shifted: u32,
    },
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
