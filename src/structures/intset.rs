//! An intset: sorted integers of one width in one block of bytes, laid out exactly as Redis does.
//!
//! ```text
//! | width: u32 | count: u32 | value | value | ... |      all little-endian
//! ```
//!
//! The width grows to 4 or 8 bytes when a value needs it, and never shrinks.

use std::cmp::Ordering;

use super::listpack::entry::{little_endian, sign_extend};
use crate::trace::{Focus, IntsetEvent as Did, IntsetImage, Sparse, Tracer};

const HEADER_BYTES: usize = 8;
const WHOLE_UP_TO: u32 = 600;

#[derive(Clone, Debug)]
pub struct Intset {
    bytes: Vec<u8>,
}

impl Default for Intset {
    fn default() -> Self {
        Self::with_width(2)
    }
}

impl Intset {
    pub fn len(&self) -> u32 {
        little_endian(&self.bytes[4..HEADER_BYTES]) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn get(&self, index: u32) -> i64 {
        sign_extend(little_endian(&self.bytes[self.slot(index)]), self.width() * 8)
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

    /// Where `wanted` is, or else where it would go.
    pub fn search(&self, wanted: i64, trace: Tracer) -> Result<u32, u32> {
        trace.mention(|| Did::Search { wanted });
        let (mut low, mut end) = (0, self.len());
        // A value beyond either end needs no halving, which makes ascending inserts cheap.
        if end > 0 && wanted > self.get(end - 1) {
            low = end;
        } else if end > 0 && wanted < self.get(0) {
            end = 0;
        }
        while low < end {
            let high = end - 1;
            let middle = low.midpoint(high);
            let value = self.get(middle);
            trace.look(|| Did::Probe { low, high, middle, value, wanted });
            match value.cmp(&wanted) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok(middle),
                Ordering::Greater => end = middle,
            }
        }
        trace.look(|| Did::Absent { wanted, index: low });
        Err(low)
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
        self.write_new(index, value);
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

    fn with_width(width: u8) -> Self {
        Self { bytes: vec![width, 0, 0, 0, 0, 0, 0, 0] }
    }

    fn width(&self) -> u32 {
        self.bytes[0].into()
    }

    fn slot(&self, index: u32) -> std::ops::Range<usize> {
        let start = HEADER_BYTES + (index * self.width()) as usize;
        start..start + self.width() as usize
    }

    fn set_len(&mut self, len: u32) {
        self.bytes[4..HEADER_BYTES].copy_from_slice(&len.to_le_bytes());
    }

    fn write_new(&mut self, index: u32, value: i64) {
        let slot = self.slot(index);
        self.bytes.splice(slot.start..slot.start, value.to_le_bytes().into_iter().take(slot.len()));
        self.set_len(self.len() + 1);
    }

    fn widen_for(&mut self, wanted: i64, trace: Tracer) {
        let mut wider = Self::with_width(width_of(wanted) as u8);
        self.values().for_each(|value| wider.write_new(wider.len(), value));
        trace.change(|| Did::Widen { wanted, from: self.width(), to: wider.width() });
        *self = wider;
    }
}

fn width_of(value: i64) -> u32 {
    match value {
        -32_768..=32_767 => 2,
        -2_147_483_648..=2_147_483_647 => 4,
        _ => 8,
    }
}
