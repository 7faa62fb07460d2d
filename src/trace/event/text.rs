//! What happens to a string: as bytes, as bits, and as a HyperLogLog.

use std::ops::Range;

use serde::Serialize;

use crate::trace::{Label, TextForm};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum TextEvent {
    Read {
        start: u32,
        len: u32,
    },
    /// Any new bytes are zero.
    Resize {
        from: u32,
        to: u32,
        old_form: TextForm,
        form: TextForm,
    },
    Write {
        start: u32,
        bytes: Label,
    },
    Add {
        from: Label,
        by: Label,
        to: Label,
    },
    /// One bit, or a BITFIELD integer of `width` bits.
    ReadBits {
        offset: u32,
        width: u32,
        value: i64,
    },
    WriteBits {
        offset: u32,
        width: u32,
        from: i64,
        to: i64,
    },
    /// `first` and `last` are bits.
    Count {
        first: u32,
        last: u32,
        ones: u32,
    },
    Find {
        first: u32,
        last: u32,
        bit: bool,
        found: Option<u32>,
    },
    /// The string is what BITOP made of these keys, each given with its bytes.
    Combine {
        operation: &'static str,
        sources: Vec<(Label, Label)>,
    },
}

impl TextEvent {
    /// The bytes that the event is about.
    pub fn bytes(&self) -> Option<Range<u32>> {
        match *self {
            Self::Read { start, len } => Some(start..start + len),
            Self::Write { start, ref bytes } => Some(start..start + bytes.len),
            Self::Resize { from, to, .. } => Some(from..to),
            _ => {
                let (first, last) = self.bits()?;
                Some(first / 8..last / 8 + 1)
            }
        }
    }

    /// The first and last bit that the event is about, if it works on bits.
    pub fn bits(&self) -> Option<(u32, u32)> {
        match *self {
            Self::ReadBits { offset, width, .. } | Self::WriteBits { offset, width, .. } => {
                Some((offset, offset.saturating_add(width - 1)))
            }
            Self::Count { first, last, .. } => Some((first, last)),
            Self::Find { first, last, found, .. } => Some((first, found.unwrap_or(last))),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum SketchEvent {
    /// The hash's low bits pick `register`, and the zeros after them give `rank`.
    Hash {
        element: Label,
        hash: u64,
        register: u32,
        rank: u8,
    },
    Keep {
        register: u32,
        held: u8,
        rank: u8,
    },
    Raise {
        register: u32,
        from: u8,
        to: u8,
    },
    /// The sparse string has a new length.
    Resize {
        bytes: u32,
    },
    Densify {
        from: u32,
        bytes: u32,
    },
    Estimate {
        count: u64,
        was_cached: bool,
    },
    /// The highest of each register of several keys. It is stored, or only counted.
    Union {
        keys: u32,
        registers: Registers,
        count: u64,
        is_stored: bool,
    },
}

/// Shared, since each step of a recording copies its image.
pub type Registers = std::rc::Rc<Vec<u8>>;
