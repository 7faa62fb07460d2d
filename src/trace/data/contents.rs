//! What a key holds, whatever its encoding: all of a small value, and a window on a large one.

use std::ops::Range;

use super::GroupState;
use crate::trace::{Kind, Label};

/// A key at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyState {
    pub database: u8,
    pub name: Vec<u8>,
    /// `None` while there is no such key.
    pub contents: Option<Contents>,
    /// From when its deadline was set to that deadline, in Unix milliseconds.
    pub lifetime: Option<Range<i64>>,
    /// GEO commands have taken its scores for places.
    pub holds_places: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub kind: Kind,
    /// How many items it has, shown or not. For a string, its bytes.
    pub len: u32,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// By position.
    Items(Vec<Item>),
    /// A string's first bytes.
    Text(Vec<u8>),
    Bits(Bits),
    /// A HyperLogLog's count.
    Estimate(u64),
    /// An entry's name is its id, and its value is its fields and values as one text.
    Stream {
        entries: Vec<Item>,
        groups: Vec<GroupState>,
        group_count: u32,
    },
}

/// A member, a field, or an element of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// Its rank or its index. It means nothing in a set or a hash.
    pub position: u32,
    pub name: Label,
    pub score: Option<f64>,
    pub value: Option<Label>,
    pub deadline: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bits {
    /// Blocks of bits by their first offset: the first few with a 1 in them, and those that were touched.
    pub blocks: Vec<(u32, u32)>,
    /// How many bits are 1, unless the string is too long to count at every step.
    pub ones: Option<u32>,
}

/// The parts of a large value that its contents must show, beside its ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Window {
    /// Ranks, indices or bit offsets.
    pub positions: Vec<u32>,
    pub names: Vec<Label>,
}

impl Bits {
    pub const BLOCK: u32 = u32::BITS;

    /// `None` for a bit outside the known blocks.
    pub fn get(&self, offset: u32) -> Option<bool> {
        let (_, block) = self.blocks.iter().find(|(start, _)| *start == offset - offset % Self::BLOCK)?;
        Some(block << (offset % Self::BLOCK) >> (Self::BLOCK - 1) == 1)
    }
}

impl KeyState {
    pub fn is_same_key(&self, other: &Self) -> bool {
        self.database == other.database && self.name == other.name
    }
}

impl Contents {
    /// None unless it is a stream.
    pub fn groups(&self) -> &[GroupState] {
        if let Body::Stream { groups, .. } = &self.body { groups } else { &[] }
    }

    /// None for a string.
    pub fn items(&self) -> &[Item] {
        match &self.body {
            Body::Items(items) | Body::Stream { entries: items, .. } => items,
            _ => &[],
        }
    }
}
