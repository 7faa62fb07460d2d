//! A listpack: a sequence in one block of bytes, laid out exactly as Redis does.
//!
//! ```text
//! | total bytes: u32 | entry count: u16 | entry | entry | ... | ff |
//! ```
//!
//! It has no pointers, so it is small. The price is that every search is a scan, and every edit
//! moves the bytes behind it.

pub(super) mod entry;
mod scan;

use crate::trace::{Focus, Label, NodeId, PackEntry, PackEvent as Did, PackImage, Sparse, Tracer};
pub use entry::Item;
pub use scan::{Entries, Entry, Position, find_in, scan};

const HEADER_BYTES: usize = 6;
const END: u8 = 0xff;
/// The header and the end marker.
pub const EMPTY_BYTES: usize = HEADER_BYTES + 1;

#[derive(Clone, Debug)]
pub struct Listpack {
    bytes: Vec<u8>,
    /// The header's count stops at 65535; this one does not.
    len: u32,
}

impl Default for Listpack {
    fn default() -> Self {
        Self { bytes: vec![EMPTY_BYTES as u8, 0, 0, 0, 0, 0, END], len: 0 }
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

    /// Writes `items` before the entry at `at`, with one move of the tail.
    pub fn insert(&mut self, at: Position, items: &[Item], trace: Tracer) {
        let mut encoded = Vec::new();
        items.iter().for_each(|item| item.encode_onto(&mut encoded));
        let (bytes, tail) = (encoded.len() as u32, (self.bytes.len() - at.offset) as u32);
        self.bytes.splice(at.offset..at.offset, encoded);
        self.len += items.len() as u32;

        if trace.is_on() {
            trace.change(|| Did::Open { index: at.index, bytes, tail });
            for written in self.between(at, self.end()).take(items.len()) {
                trace.change(|| Did::Write { index: written.at.index, entry: self.describe(written.at) });
            }
        }
        self.write_header(trace);
    }

    pub fn push(&mut self, items: &[Item], trace: Tracer) {
        self.insert(self.end(), items, trace);
    }

    /// Removes the entries from `from` up to `to`, with one move of the tail.
    pub fn remove(&mut self, from: Position, to: Position, trace: Tracer) {
        let (index, count) = (from.index, to.index - from.index);
        if count == 0 {
            return;
        }
        let (bytes, tail) = ((to.offset - from.offset) as u32, (self.bytes.len() - to.offset) as u32);
        trace.change(|| Did::Erase { index, count, bytes, first: self.describe(from).value });
        self.bytes.drain(from.offset..to.offset);
        self.len -= count;
        trace.change(|| Did::Close { index, bytes, tail });
        self.write_header(trace);
    }

    /// Replaces the one entry from `at` up to `next`.
    pub fn replace(&mut self, at: Position, next: Position, item: Item, trace: Tracer) {
        let mut encoded = Vec::new();
        item.encode_onto(&mut encoded);
        let (index, from, to) = (at.index, (next.offset - at.offset) as u32, encoded.len() as u32);
        if from != to {
            trace.change(|| Did::Erase { index, count: 1, bytes: from, first: self.describe(at).value });
            trace.change(|| Did::Refit { index, from, to, tail: (self.bytes.len() - next.offset) as u32 });
        }
        self.bytes.splice(at.offset..next.offset, encoded);
        if from == to {
            trace.change(|| Did::Overwrite { index, entry: self.describe(at) });
        } else {
            trace.change(|| Did::Write { index, entry: self.describe(at) });
            self.write_header(trace);
        }
    }

    /// Cuts off the entries from `at` on as a listpack of their own.
    pub fn split_off(&mut self, at: Position) -> Self {
        let mut rest = Self::default();
        rest.append_raw(&self.bytes[at.offset..self.end().offset], self.len - at.index);
        self.remove(at, self.end(), Tracer::OFF);
        rest
    }

    pub fn append(&mut self, other: &Self) {
        self.append_raw(&other.bytes[HEADER_BYTES..other.end().offset], other.len);
    }

    /// `node` is the quicklist node that holds this listpack, if one does.
    pub fn image(&self, focus: &Focus, node: Option<NodeId>) -> PackImage {
        let whole_up_to = if node.is_some() { 16 } else { 1600 };
        let shown = focus.window(node, self.len, whole_up_to);
        let entries = self.entries().filter(|entry| shown.contains(&entry.at.index));
        let known = entries.map(|entry| (entry.at.index, self.describe(entry.at))).collect();
        PackImage {
            header_bytes: entry::little_endian(&self.bytes[..4]) as u32,
            header_count: entry::little_endian(&self.bytes[4..HEADER_BYTES]) as u32,
            end: self.end().offset as u32,
            entries: Sparse { len: self.len, known },
            gap: None,
        }
    }

    fn append_raw(&mut self, entries: &[u8], count: u32) {
        self.bytes.pop();
        self.bytes.extend(entries);
        self.bytes.push(END);
        self.len += count;
        self.write_header(Tracer::OFF);
    }

    fn write_header(&mut self, trace: Tracer) {
        let (bytes, count) = (self.bytes.len() as u32, u16::try_from(self.len).unwrap_or(u16::MAX));
        self.bytes[..4].copy_from_slice(&bytes.to_le_bytes());
        self.bytes[4..HEADER_BYTES].copy_from_slice(&count.to_le_bytes());
        trace.change(|| Did::Header { bytes, count: count.into() });
    }

    fn describe(&self, at: Position) -> PackEntry {
        let decoded = entry::decode(&self.bytes[at.offset..]);
        let (encoding, rest) = self.bytes[at.offset..][..decoded.size()].split_at(decoded.encoding);
        let (data, back_length) = rest.split_at(decoded.data);
        PackEntry {
            offset: at.offset as u32,
            encoding: encoding.to_vec(),
            data: Label::new(data),
            back_length: back_length.to_vec(),
            value: decoded.item.label(),
            is_integer: matches!(decoded.item, Item::Int(_)),
        }
    }
}
