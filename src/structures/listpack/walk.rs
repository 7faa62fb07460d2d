//! Stepping through a listpack's entries, in either direction.

use std::ops::Range;

use super::entry::{self, Item};
use super::{HEADER_BYTES, Listpack};
use crate::structures::Bytes;
use crate::trace::{PackEvent as Did, Tracer};

/// Where an entry or the end marker starts. An edit before it makes it stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub index: u32,
    pub(super) offset: usize,
}

/// The entries from `start` up to `end`. It does not borrow the listpack, so it can name what to edit.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub start: Position,
    pub end: Position,
}

impl Extent {
    pub fn count(self) -> u32 {
        self.end.index - self.start.index
    }

    pub(super) fn bytes(self) -> Range<usize> {
        self.start.offset..self.end.offset
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub at: Position,
    pub next: Position,
    pub item: Item<'a>,
}

impl Entry<'_> {
    pub fn extent(&self) -> Extent {
        Extent { start: self.at, end: self.next }
    }

    /// Reads the entry as part of a command's result.
    pub fn read(&self, trace: Tracer) -> Bytes {
        trace.look(|| Did::Read { index: self.at.index, value: self.item.label() });
        self.item.to_bytes()
    }
}

impl Listpack {
    pub fn start(&self) -> Position {
        Position { index: 0, offset: HEADER_BYTES }
    }

    pub fn end(&self) -> Position {
        Position { index: self.len, offset: self.bytes.len() - 1 }
    }

    pub fn entries(&self) -> Entries<'_> {
        self.between(self.start(), self.end())
    }

    pub fn between(&self, front: Position, back: Position) -> Entries<'_> {
        Entries { bytes: &self.bytes, front, back }
    }
}

/// The entries from `front` up to `back` that are still to come.
#[derive(Clone)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    front: Position,
    back: Position,
}

impl<'a> Entries<'a> {
    /// From the back if `backward`, else from the front.
    pub fn directed(mut self, backward: bool) -> impl Iterator<Item = Entry<'a>> {
        std::iter::from_fn(move || if backward { self.next_back() } else { self.next() })
    }

    #[inline]
    fn entry_at(&self, at: Position) -> Entry<'a> {
        let decoded = entry::decode(&self.bytes[at.offset..]);
        let next = Position { index: at.index + 1, offset: at.offset + decoded.size() };
        Entry { at, next, item: decoded.item }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        if self.front == self.back {
            return None;
        }
        let entry = self.entry_at(self.front);
        self.front = entry.next;
        Some(entry)
    }
}

impl<'a> DoubleEndedIterator for Entries<'a> {
    fn next_back(&mut self) -> Option<Entry<'a>> {
        if self.front == self.back {
            return None;
        }
        let size = entry::size_of_last(&self.bytes[..self.back.offset]);
        self.back = Position { index: self.back.index - 1, offset: self.back.offset - size };
        Some(self.entry_at(self.back))
    }
}
