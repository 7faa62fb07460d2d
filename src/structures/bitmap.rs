//! A bitmap: the bytes of an ordinary string, read as bits.
//!
//! ```text
//! byte    0                 1
//! bit   | 0 1 2 3 4 5 6 7 | 8 9 10 ...
//! ```
//!
//! Bit 0 is the highest bit of the first byte, and bits past the end read as 0. Redis counts and
//! combines many bytes at a time; this goes byte by byte, to the same results.

use std::ops::RangeInclusive;

const FIRST_BIT: u8 = 0b1000_0000;
const ALL_BITS: u8 = 0b1111_1111;

/// `width` bits from `offset` on, as an unsigned number.
pub fn read(bytes: &[u8], offset: u64, width: u32) -> u64 {
    let mut value = 0;
    for at in offset..offset + u64::from(width) {
        value = (value << 1) | u64::from(is_set(bytes, at));
    }
    value
}

/// Writes the low `width` bits of `value`, highest first. The bytes must reach that far.
pub fn write(bytes: &mut [u8], offset: u64, width: u32, value: u64) {
    for nth in 0..width {
        let bit = (value >> (width - 1 - nth)) & 1;
        set(bytes, offset + u64::from(nth), bit == 1);
    }
}

fn is_set(bytes: &[u8], at: u64) -> bool {
    let byte = byte_or_zero(bytes, (at / 8) as usize);
    byte & (FIRST_BIT >> (at % 8)) != 0
}

fn set(bytes: &mut [u8], at: u64, bit: bool) {
    let byte = &mut bytes[(at / 8) as usize];
    let mask = FIRST_BIT >> (at % 8);
    if bit {
        *byte |= mask;
    } else {
        *byte &= !mask;
    }
}

fn byte_or_zero(bytes: &[u8], index: usize) -> u8 {
    bytes.get(index).copied().unwrap_or(0)
}

pub fn count_ones(bytes: &[u8], bits: RangeInclusive<u32>) -> u32 {
    let mut ones = 0;
    for index in bytes_holding(&bits) {
        ones += (bytes[index as usize] & mask_of(&bits, index)).count_ones();
    }
    ones
}

/// The first place among `bits` that holds `bit`.
pub fn find(bytes: &[u8], bits: RangeInclusive<u32>, bit: bool) -> Option<u32> {
    for index in bytes_holding(&bits) {
        let byte = bytes[index as usize];
        // To find a 0, look for a 1 in the opposite byte.
        let candidates = if bit { byte } else { !byte };
        let matches = candidates & mask_of(&bits, index);
        if matches != 0 {
            return Some(index * 8 + matches.leading_zeros());
        }
    }
    None
}

fn bytes_holding(bits: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    bits.start() / 8..=bits.end() / 8
}

/// Which bits of byte `index` are among `bits`. Only the first and the last byte can lack some.
fn mask_of(bits: &RangeInclusive<u32>, index: u32) -> u8 {
    let mut mask = ALL_BITS;
    if index == bits.start() / 8 {
        mask &= ALL_BITS >> (bits.start() % 8);
    }
    if index == bits.end() / 8 {
        mask &= ALL_BITS << (7 - bits.end() % 8);
    }
    mask
}

/// What BITOP can do with its sources.
#[derive(Clone, Copy, PartialEq)]
pub enum BitOperation {
    And,
    Or,
    Xor,
    Not,
    /// In the first and in none of the others.
    Diff,
    /// In some of the others and not in the first.
    Diff1,
    /// In the first and in some of the others.
    AndOr,
    /// In exactly one.
    One,
}

impl BitOperation {
    /// The result is as long as the longest source. Shorter ones count as padded with zeros.
    pub fn apply(self, sources: &[&[u8]]) -> Vec<u8> {
        let len = sources.iter().map(|source| source.len()).max().unwrap_or(0);
        let column = |index| sources.iter().map(move |source| byte_or_zero(source, index));
        (0..len).map(|index| self.combine(column(index))).collect()
    }

    /// One byte of the result, from the byte that each source has in that place.
    fn combine(self, mut column: impl Iterator<Item = u8>) -> u8 {
        let first = column.next().unwrap_or(0);
        let others = column;
        match self {
            Self::And => others.fold(first, |in_all, byte| in_all & byte),
            Self::Or => first | in_any(others),
            Self::Xor => others.fold(first, |in_odd_number, byte| in_odd_number ^ byte),
            Self::Not => !first,
            Self::Diff => first & !in_any(others),
            Self::Diff1 => !first & in_any(others),
            Self::AndOr => first & in_any(others),
            Self::One => {
                let mut seen = first;
                let mut seen_twice = 0;
                for byte in others {
                    seen_twice |= seen & byte;
                    seen |= byte;
                }
                seen & !seen_twice
            }
        }
    }
}

fn in_any(bytes: impl Iterator<Item = u8>) -> u8 {
    bytes.fold(0, |in_any, byte| in_any | byte)
}
