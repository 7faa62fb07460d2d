//! What a listpack does.

use serde::Serialize;

use crate::trace::{Goal, Label, PackEntry};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum PackEvent {
    Scan {
        goal: Goal,
    },
    /// A scan looks at an entry and goes on.
    Pass {
        index: u32,
        value: Label,
    },
    /// `count` more elements passed over, the last of them at `index`.
    Skim {
        index: u32,
        count: u32,
    },
    /// A scan has found what it was after.
    Stop {
        index: u32,
        value: Label,
    },
    /// A scan has come to the end without it.
    Exhausted,
    Read {
        index: u32,
        value: Label,
    },
    /// The `tail` bytes from `index` on move right to open a gap.
    Open {
        index: u32,
        bytes: u32,
        tail: u32,
    },
    /// A new entry fills the start of the gap.
    Write {
        index: u32,
        entry: PackEntry,
    },
    /// `count` entries go, and leave a gap of `bytes`. `first` is what the first of them held.
    Erase {
        index: u32,
        count: u32,
        bytes: u32,
        first: Label,
    },
    /// The `tail` bytes after the gap move left to close it.
    Close {
        index: u32,
        bytes: u32,
        tail: u32,
    },
    /// The `tail` bytes after the gap move, so that it fits the entry that will fill it.
    Refit {
        index: u32,
        from: u32,
        to: u32,
        tail: u32,
    },
    /// An entry is overwritten by one of the same size.
    Overwrite {
        index: u32,
        entry: PackEntry,
    },
    /// The header is brought up to date.
    Header {
        bytes: u32,
        count: u32,
    },
}

impl PackEvent {
    /// The entry that the event is about.
    pub fn index(&self) -> Option<u32> {
        match *self {
            Self::Pass { index, .. }
            | Self::Skim { index, .. }
            | Self::Stop { index, .. }
            | Self::Read { index, .. }
            | Self::Open { index, .. }
            | Self::Write { index, .. }
            | Self::Erase { index, .. }
            | Self::Close { index, .. }
            | Self::Refit { index, .. }
            | Self::Overwrite { index, .. } => Some(index),
            Self::Scan { .. } | Self::Exhausted | Self::Header { .. } => None,
        }
    }
}
