//! An intset: sorted integers of one width in one block of bytes, laid out exactly as Redis does.
//!
//! ```text
//! | width: u32 | count: u32 | value | value | ... |      all little-endian
//! ```
//!
//! Every value has the same width, so the nth is found by arithmetic and a lookup is a binary
//! search. An insert or a removal moves all the values behind it, which is why large sets leave
//! this encoding. The width grows from 2 to 4 or 8 bytes when a value needs it, and never shrinks.
//!
//! Redis widens the values within their block, from the last to the first. Here they are copied
//! to a new block, which ends up with the same bytes.

use std::cmp::Ordering;
use std::ops::Range;

use super::little_endian;
use crate::trace::{Focus, IntsetEvent as Did, IntsetImage, Sparse, Tracer};

const WIDTH_FIELD: Range<usize> = 0..4;
const COUNT_FIELD: Range<usize> = 4..8;
const HEADER_BYTES: usize = COUNT_FIELD.end;
/// An image shows all of an intset up to this length, which is past the default limit of 512.
const WHOLE_UP_TO: u32 = 600;

#[derive(Clone, Debug)]
pub struct Intset {
    bytes: Vec<u8>,
}

impl Default for Intset {
    fn default() -> Self {
        Self::with_width(width_of(0))
    }
}

impl Intset {
    /// From bytes that come from outside. `None` unless those are an intset in every detail.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let width = little_endian::unsigned(bytes.get(WIDTH_FIELD)?);
        let count = little_endian::unsigned(bytes.get(COUNT_FIELD)?);
        if !matches!(width, 2 | 4 | 8) || width * count != (bytes.len() - HEADER_BYTES) as u64 {
            return None;
        }
        let set = Self { bytes: bytes.to_vec() };
        (1..set.len()).all(|index| set.get(index - 1) < set.get(index)).then_some(set)
    }

    pub fn len(&self) -> u32 {
        little_endian::unsigned(&self.bytes[COUNT_FIELD]) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn get(&self, index: u32) -> i64 {
        little_endian::signed(&self.bytes[self.slot(index)])
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Reads a value as part of a command's result.
    pub fn read(&self, index: u32, trace: Tracer) -> i64 {
        let value = self.get(index);
        trace.look(|| Did::Read { index, value });
        value
    }

    /// `Ok` with the index of `wanted`, or else `Err` with the index where it would go.
    pub fn search(&self, wanted: i64, trace: Tracer) -> Result<u32, u32> {
        trace.mention(|| Did::Search { wanted });
        let mut candidates = self.candidates_for(wanted);
        while !candidates.is_empty() {
            let low = candidates.start;
            let high = candidates.end - 1;
            let middle = low.midpoint(high);
            let value = self.get(middle);
            trace.look(|| Did::Probe { low, high, middle, value, wanted });
            match value.cmp(&wanted) {
                Ordering::Less => candidates.start = middle + 1,
                Ordering::Equal => return Ok(middle),
                Ordering::Greater => candidates.end = middle,
            }
        }
        trace.look(|| Did::Absent { wanted, index: candidates.start });
        Err(candidates.start)
    }

    /// A value beyond either end needs no halving, which makes ascending inserts cheap.
    fn candidates_for(&self, wanted: i64) -> Range<u32> {
        let len = self.len();
        if len == 0 || wanted < self.get(0) {
            0..0
        } else if wanted > self.get(len - 1) {
            len..len
        } else {
            0..len
        }
    }

    /// Whether the value is new.
    pub fn insert(&mut self, value: i64, trace: Tracer) -> bool {
        let index = if width_of(value) > self.width() {
            self.widen_for(value, trace);
            // It fits no narrower slot, so it is the smallest or the largest of all.
            if value < 0 { 0 } else { self.len() }
        } else {
            match self.search(value, trace) {
                Ok(_) => return false,
                Err(index) => index,
            }
        };
        trace.change(|| Did::Insert { index, value, shifted: self.len() - index });
        self.insert_at(index, value);
        true
    }

    /// Whether the value was there.
    pub fn remove(&mut self, value: i64, trace: Tracer) -> bool {
        let Ok(index) = self.search(value, trace) else { return false };
        self.bytes.drain(self.slot(index));
        self.set_len(self.len() - 1);
        trace.change(|| Did::Remove { index, value, shifted: self.len() - index });
        true
    }

    pub fn image(&self, focus: &Focus) -> IntsetImage {
        let shown = focus.window(None, self.len(), WHOLE_UP_TO);
        let known = shown.into_iter().map(|index| (index, self.get(index))).collect();
        IntsetImage { width: self.width(), values: Sparse { len: self.len(), known } }
    }

    fn with_width(width: u32) -> Self {
        let mut bytes = vec![0; HEADER_BYTES];
        bytes[WIDTH_FIELD].copy_from_slice(&width.to_le_bytes());
        Self { bytes }
    }

    /// It is at most 8, so the field's first byte is all of it.
    fn width(&self) -> u32 {
        self.bytes[WIDTH_FIELD.start].into()
    }

    /// The bytes of the value at `index`.
    fn slot(&self, index: u32) -> Range<usize> {
        let width = self.width() as usize;
        let start = HEADER_BYTES + index as usize * width;
        start..start + width
    }

    fn set_len(&mut self, len: u32) {
        self.bytes[COUNT_FIELD].copy_from_slice(&len.to_le_bytes());
    }

    fn insert_at(&mut self, index: u32, value: i64) {
        let slot = self.slot(index);
        let low_bytes = value.to_le_bytes().into_iter().take(slot.len());
        self.bytes.splice(slot.start..slot.start, low_bytes);
        self.set_len(self.len() + 1);
    }

    fn widen_for(&mut self, wanted: i64, trace: Tracer) {
        let mut wider = Self::with_width(width_of(wanted));
        for value in self.values() {
            wider.insert_at(wider.len(), value);
        }
        trace.change(|| Did::Widen { wanted, from: self.width(), to: wider.width() });
        *self = wider;
    }
}

/// The bytes of the narrowest slot that holds the value.
fn width_of(value: i64) -> u32 {
    if i16::try_from(value).is_ok() {
        2
    } else if i32::try_from(value).is_ok() {
        4
    } else {
        8
    }
}
