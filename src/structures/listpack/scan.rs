//! Walking a listpack, in either direction.

use super::Listpack;
use super::entry::{self, Item};
use crate::structures::Bytes;
use crate::trace::{Goal, PackEvent as Did, Tracer};

/// After this many entries a traced scan reports the rest as one step.
const DETAILED_PASSES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub index: u32,
    pub(super) offset: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub at: Position,
    pub next: Position,
    pub item: Item<'a>,
}

impl Entry<'_> {
    /// Reads the entry as part of a command's result.
    pub fn read(&self, trace: Tracer) -> Bytes {
        trace.look(|| Did::Read { index: self.at.index, value: self.item.label() });
        self.item.to_bytes()
    }
}

#[derive(Clone)]
pub struct Entries<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) front: Position,
    pub(super) back: Position,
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
        let entry = (self.front != self.back).then(|| self.entry_at(self.front))?;
        self.front = entry.next;
        Some(entry)
    }
}

impl<'a> DoubleEndedIterator for Entries<'a> {
    fn next_back(&mut self) -> Option<Entry<'a>> {
        if self.front == self.back {
            return None;
        }
        let offset = self.back.offset - entry::size_of_last(&self.bytes[..self.back.offset]);
        self.back = Position { index: self.back.index - 1, offset };
        Some(self.entry_at(self.back))
    }
}

impl Listpack {
    /// The entry with this index, reached from the nearer end.
    pub fn seek(&self, index: u32, trace: Tracer) -> Option<Entry<'_>> {
        let entries = self.entries().directed(index > self.len / 2);
        scan(entries, |entry| *entry, |entry| entry.at.index == index, || Goal::Position(index), trace)
    }

    pub fn find(&self, text: &[u8], trace: Tracer) -> Option<Entry<'_>> {
        find_in(self.entries(), text, trace)
    }
}

pub fn find_in<'a>(
    entries: impl Iterator<Item = Entry<'a>>,
    text: &[u8],
    trace: Tracer,
) -> Option<Entry<'a>> {
    let wanted = Item::new(text);
    scan(entries, |entry| *entry, |entry| entry.item == wanted, || Goal::Member(wanted.label()), trace)
}

/// The first element that `stops` the scan. An element may be several entries; `shown` picks the
/// one that stands for it in the trace.
#[inline]
pub fn scan<'a, T>(
    elements: impl Iterator<Item = T>,
    shown: impl Fn(&T) -> Entry<'a>,
    mut stops: impl FnMut(&T) -> bool,
    goal: impl FnOnce() -> Goal,
    trace: Tracer,
) -> Option<T> {
    trace.mention(|| Did::Scan { goal: goal() });
    let (mut passed, mut last_passed, mut found) = (0, 0, None);
    for element in elements {
        if stops(&element) {
            found = Some(element);
            break;
        }
        let entry = shown(&element);
        (passed, last_passed) = (passed + 1, entry.at.index);
        if passed <= DETAILED_PASSES {
            trace.look(|| Did::Pass { index: last_passed, value: entry.item.label() });
        }
    }
    if passed > DETAILED_PASSES {
        trace.look(|| Did::Skim { index: last_passed, count: passed - DETAILED_PASSES });
    }
    match found.as_ref().map(shown) {
        Some(entry) => trace.look(|| Did::Stop { index: entry.at.index, value: entry.item.label() }),
        None if passed > 0 => trace.look(|| Did::Exhausted),
        None => {}
    }
    found
}
