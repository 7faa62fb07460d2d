//! What a listpack does.

use serde::Serialize;

use crate::trace::{Goal, Label, PackEntry};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum PackEvent {
    Scan {
        goal: Goal,
    },
    Pass {
        index: u32,
        value: Label,
    },
    /// `count` more elements passed over, the last of them at `index`.
    Skim {
        index: u32,
        count: u32,
    },
    Stop {
        index: u32,
        value: Label,
    },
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
    Write {
        index: u32,
        entry: PackEntry,
    },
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
    Header {
        bytes: u32,
        count: u32,
    },
}
