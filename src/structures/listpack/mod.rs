//! A listpack: a sequence in one block of bytes, laid out exactly as Redis does.
//!
//! ```text
//! | total bytes: u32 | entry count: u16 | entry | entry | ... | ff |
//! ```
//!
//! # How it works
//!
//! Each entry starts with its type and size, so a reader can step to the next, and ends with its
//! size again, so a reader can step back. An entry says nothing of its neighbours. That is the gain
//! over the older ziplist, in which one longer entry could force a change to all that followed it.
//!
//! There are no pointers, so a listpack is small. The price is that every search is a scan, and
//! every edit moves the bytes behind it. That is why only small values are kept in one.
//!
//! # Where it departs from Redis
//!
//! - The number of entries is also kept outside the bytes. The header's count stops at 65,535,
//!   and past that Redis has to walk the entries to count them.
//! - The block is a `Vec`, which keeps room to spare. Redis reallocates as the size changes.
//!
//! This file edits the block. `entry` encodes one entry, `walk` steps through them, `scan` searches
//! them, `read` checks a block from outside, and `image` describes them for a picture.

mod entry;
mod image;
mod read;
mod scan;
mod walk;

use std::ops::Range;

use crate::trace::{PackEvent as Did, Tracer};
pub use entry::Item;
pub use read::read;
pub use scan::{find_in, scan};
pub use walk::{Entries, Entry, Extent, Position};

const SIZE_FIELD: Range<usize> = 0..4;
const COUNT_FIELD: Range<usize> = 4..6;
const HEADER_BYTES: usize = COUNT_FIELD.end;
const END: u8 = 0xff;
/// The header and the end marker.
pub const EMPTY_BYTES: usize = HEADER_BYTES + 1;

#[derive(Clone, Debug)]
pub struct Listpack {
    bytes: Vec<u8>,
    len: u32,
}

impl Default for Listpack {
    fn default() -> Self {
        let mut pack = Self { bytes: vec![0; EMPTY_BYTES], len: 0 };
        pack.bytes[HEADER_BYTES] = END;
        pack.write_header(Tracer::OFF);
        pack
    }
}

impl Listpack {
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes `items` before the entry at `at`, with one move of the tail.
    pub fn insert(&mut self, at: Position, items: &[Item], trace: Tracer) {
        let encoded = entry::encode(items);
        trace.change(|| Did::Open { index: at.index, bytes: encoded.len() as u32, tail: self.tail_from(at) });
        self.bytes.splice(at.offset..at.offset, encoded);
        self.len += items.len() as u32;

        if trace.is_on() {
            for written in self.between(at, self.end()).take(items.len()) {
                trace.change(|| Did::Write { index: written.at.index, entry: self.describe(written.at) });
            }
        }
        self.write_header(trace);
    }

    pub fn push(&mut self, items: &[Item], trace: Tracer) {
        self.insert(self.end(), items, trace);
    }

    /// Removes a run of entries, with one move of the tail.
    pub fn remove(&mut self, extent: Extent, trace: Tracer) {
        let count = extent.count();
        if count == 0 {
            return;
        }
        let index = extent.start.index;
        let bytes = extent.bytes().len() as u32;
        let tail = self.tail_from(extent.end);

        trace.change(|| Did::Erase { index, count, bytes, first: self.describe(extent.start).value });
        self.bytes.drain(extent.bytes());
        self.len -= count;
        trace.change(|| Did::Close { index, bytes, tail });
        self.write_header(trace);
    }

    /// Replaces one entry. The tail moves only if the new entry has another size.
    pub fn replace(&mut self, old: Extent, item: Item, trace: Tracer) {
        let encoded = entry::encode(&[item]);
        let index = old.start.index;
        let old_size = old.bytes().len() as u32;
        let new_size = encoded.len() as u32;

        if new_size == old_size {
            self.bytes[old.bytes()].copy_from_slice(&encoded);
            trace.change(|| Did::Overwrite { index, entry: self.describe(old.start) });
            return;
        }
        trace.change(|| Did::Erase {
            index,
            count: 1,
            bytes: old_size,
            first: self.describe(old.start).value,
        });
        trace.change(|| Did::Refit { index, from: old_size, to: new_size, tail: self.tail_from(old.end) });
        self.bytes.splice(old.bytes(), encoded);
        trace.change(|| Did::Write { index, entry: self.describe(old.start) });
        self.write_header(trace);
    }

    /// Cuts off the entries from `at` on as a listpack of their own.
    pub fn split_off(&mut self, at: Position) -> Self {
        let moving = Extent { start: at, end: self.end() };
        let mut rest = Self::default();
        rest.append_from(self, moving);
        self.remove(moving, Tracer::OFF);
        rest
    }

    pub fn append(&mut self, other: &Self) {
        self.append_from(other, Extent { start: other.start(), end: other.end() });
    }

    /// An entry means the same wherever it stands, so its bytes are copied without decoding.
    fn append_from(&mut self, other: &Self, extent: Extent) {
        self.bytes.pop();
        self.bytes.extend(&other.bytes[extent.bytes()]);
        self.bytes.push(END);
        self.len += extent.count();
        self.write_header(Tracer::OFF);
    }

    fn write_header(&mut self, trace: Tracer) {
        let bytes = self.bytes.len() as u32;
        let count = u16::try_from(self.len).unwrap_or(u16::MAX);
        self.bytes[SIZE_FIELD].copy_from_slice(&bytes.to_le_bytes());
        self.bytes[COUNT_FIELD].copy_from_slice(&count.to_le_bytes());
        trace.change(|| Did::Header { bytes, count: count.into() });
    }

    /// How many bytes an edit just before `position` has to move.
    fn tail_from(&self, position: Position) -> u32 {
        (self.bytes.len() - position.offset) as u32
    }
}
