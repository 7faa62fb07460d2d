//! A ziplist: what Redis used in place of a listpack up to version 6. No key is kept in one here. It is
//! read from old dump files, and the `ziplist` lab edits one.
//!
//! ```text
//! | total bytes: u32 | offset of the last entry: u32 | entry count: u16 | entry | entry | ... | ff |
//! ```
//!
//! # How it works
//!
//! Each entry starts with a *note* of the size of the entry before it, so that a reader can step back.
//! The note takes one byte for a size under 254, and otherwise five: `fe` and a `u32`. So an entry that
//! gets a large neighbour grows by four bytes. If that takes it to 254, the next one grows too, and so
//! on. That is the cascade of updates, which a listpack is free of.
//!
//! | After the note | Holds |
//! |---|---|
//! | `00xxxxxx` | a string of up to 63 bytes |
//! | `01xxxxxx` + 1 byte | a string of up to 16,383 bytes |
//! | `80` + 4 bytes | a longer string |
//! | `fe` `c0` `f0` `d0` `e0` | a little-endian integer of 1, 2, 3, 4 or 8 bytes |
//! | `f1` to `fd` | an integer from 0 to 12 |
//!
//! # Where it departs from Redis
//!
//! The entries are kept apart, and joined by [`Ziplist::to_bytes`]. An edit leaves the notes behind it
//! stale, so that the caller can watch [`Ziplist::mend`] go from one to the next.

use super::listpack::Item;
use super::little_endian;

pub const HEADER_BYTES: usize = 10;
const END: u8 = 0xff;
/// The first size that needs a wide note, and the byte that starts one.
const WIDE_FROM: u8 = 254;
const WIDE_NOTE_BYTES: usize = 5;

const MEDIUM_STRING: u8 = 0b0100_0000;
const LONG_STRING: u8 = 0b1000_0000;
const TINY_ZERO: u8 = 0xf1;
const TINY_TWELVE: u8 = 0xfd;
/// The first byte of each integer that follows it, with its width.
const INTEGERS: [(u8, usize); 5] = [(0xfe, 1), (0xc0, 2), (0xf0, 3), (0xd0, 4), (0xe0, 8)];

#[derive(Clone, Debug, Default)]
pub struct Ziplist {
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The size of the entry before it, as its note has it.
    pub previous: usize,
    /// The note takes five bytes. It can stay so for a small size.
    pub is_wide: bool,
    /// The encoding and the data.
    pub body: Vec<u8>,
}

impl Entry {
    pub fn note(&self) -> Vec<u8> {
        if self.is_wide {
            [&[WIDE_FROM][..], &(self.previous as u32).to_le_bytes()].concat()
        } else {
            vec![self.previous as u8]
        }
    }

    pub fn size(&self) -> usize {
        self.note().len() + self.body.len()
    }
}

fn needs_wide_note(size: usize) -> bool {
    size >= WIDE_FROM.into()
}

impl Ziplist {
    pub fn insert(&mut self, index: usize, item: Item) {
        let previous = self.size_before(index);
        self.entries
            .insert(index, Entry { previous, is_wide: needs_wide_note(previous), body: encode(item) });
    }

    pub fn remove(&mut self, index: usize) {
        self.entries.remove(index);
    }

    /// Brings an entry's note up to date. Returns whether that changed its size, so that the next one's is stale.
    ///
    /// Redis narrows a note only right beside an edit. Further on it leaves it wide, and the cascade stops.
    pub fn mend(&mut self, index: usize, may_narrow: bool) -> bool {
        let previous = self.size_before(index);
        let entry = &mut self.entries[index];
        let was_wide = entry.is_wide;
        entry.previous = previous;
        entry.is_wide = needs_wide_note(previous) || (was_wide && !may_narrow);
        entry.is_wide != was_wide
    }

    /// Whether the note after a new entry may narrow. Redis does not let an insert make the block shorter.
    pub fn may_narrow_after(&self, new: usize) -> bool {
        self.entries[new].size() >= WIDE_NOTE_BYTES - 1
    }

    fn size_before(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.entries[index - 1].size() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; HEADER_BYTES];
        let mut last = HEADER_BYTES;
        for entry in &self.entries {
            last = bytes.len();
            bytes.extend(entry.note());
            bytes.extend(&entry.body);
        }
        bytes.push(END);
        let header = header(bytes.len(), last, self.entries.len());
        bytes[..HEADER_BYTES].copy_from_slice(&header);
        bytes
    }
}

fn header(total: usize, last: usize, count: usize) -> Vec<u8> {
    let count = u16::try_from(count).unwrap_or(u16::MAX);
    [&(total as u32).to_le_bytes()[..], &(last as u32).to_le_bytes(), &count.to_le_bytes()].concat()
}

fn encode(item: Item) -> Vec<u8> {
    match item {
        Item::Int(value @ 0..=12) => vec![TINY_ZERO + value as u8],
        Item::Int(value) => {
            let bytes = value.to_le_bytes();
            let fits = |(_, width): &(u8, usize)| little_endian::signed(&bytes[..*width]) == value;
            let (first, width) = INTEGERS.into_iter().find(fits).unwrap_or_default();
            [&[first][..], &bytes[..width]].concat()
        }
        Item::Str(text) => {
            let [first, second, high, low] = (text.len() as u32).to_be_bytes();
            match text.len() {
                0..64 => [&[low][..], text].concat(),
                64..16_384 => [&[MEDIUM_STRING | high, low][..], text].concat(),
                _ => [&[LONG_STRING, first, second, high, low][..], text].concat(),
            }
        }
    }
}

/// The items in bytes from outside. `None` unless those are a ziplist in every detail.
pub fn read(bytes: &[u8]) -> Option<Vec<Item<'_>>> {
    let mut rest = bytes.get(HEADER_BYTES..)?;
    let mut items = Vec::new();
    let mut last = HEADER_BYTES;
    let mut previous = 0;
    while *rest.first()? != END {
        last = bytes.len() - rest.len();
        let note = match *rest.split_off_first()? {
            WIDE_FROM => little_endian::unsigned(rest.split_off(..WIDE_NOTE_BYTES - 1)?),
            size => size.into(),
        };
        if note != previous {
            return None;
        }
        items.push(take_item(&mut rest)?);
        previous = (bytes.len() - rest.len() - last) as u64;
    }
    // A count that has once overflowed may stay at its highest.
    let has_header = |count| bytes.starts_with(&header(bytes.len(), last, count));
    (rest.len() == 1 && (has_header(items.len()) || has_header(usize::MAX))).then_some(items)
}

fn take_item<'a>(rest: &mut &'a [u8]) -> Option<Item<'a>> {
    let first = *rest.split_off_first()?;
    let len = match first {
        0..MEDIUM_STRING => first.into(),
        MEDIUM_STRING..LONG_STRING => {
            u32::from_be_bytes([0, 0, first - MEDIUM_STRING, *rest.split_off_first()?])
        }
        LONG_STRING => u32::from_be_bytes(rest.split_off(..4)?.try_into().ok()?),
        TINY_ZERO..=TINY_TWELVE => return Some(Item::Int((first - TINY_ZERO).into())),
        _ => {
            let (_, width) = INTEGERS.into_iter().find(|(own, _)| *own == first)?;
            return Some(Item::Int(little_endian::signed(rest.split_off(..width)?)));
        }
    };
    Some(Item::Str(rest.split_off(..len as usize)?))
}
