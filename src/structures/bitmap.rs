//! Bytes read as bits. Bit 0 is the highest bit of the first byte, and bits past the end are 0.

use std::ops::RangeInclusive;

/// `width` bits from `offset` on, as an unsigned number.
pub fn read(bytes: &[u8], offset: u64, width: u32) -> u64 {
    let bit = |at: u64| bytes.get((at / 8) as usize).map_or(0, |byte| byte >> (7 - at % 8) & 1);
    (offset..offset + u64::from(width)).fold(0, |value, at| value << 1 | u64::from(bit(at)))
}

/// Writes the low `width` bits of `value`. The bytes must reach that far.
pub fn write(bytes: &mut [u8], offset: u64, width: u32, value: u64) {
    for (place, at) in (0..width).rev().zip(offset..) {
        let (byte, mask) = (&mut bytes[(at / 8) as usize], 0x80 >> (at % 8));
        *byte = if value >> place & 1 == 1 { *byte | mask } else { *byte & !mask };
    }
}

pub fn count_ones(bytes: &[u8], bits: RangeInclusive<u32>) -> u32 {
    masked(bytes, bits).map(|(_, byte, mask)| (byte & mask).count_ones()).sum()
}

/// The first place among `bits` that holds `bit`.
pub fn find(bytes: &[u8], bits: RangeInclusive<u32>, bit: bool) -> Option<u32> {
    masked(bytes, bits).find_map(|(index, byte, mask)| {
        let matches = mask & if bit { byte } else { !byte };
        (matches != 0).then(|| index * 8 + matches.leading_zeros())
    })
}

/// Each byte that holds some of `bits`, with its index and a mask of those.
fn masked(bytes: &[u8], bits: RangeInclusive<u32>) -> impl Iterator<Item = (u32, u8, u8)> {
    let (first, last) = bits.into_inner();
    (first / 8..last / 8 + 1).map(move |index| {
        let from_first = if index == first / 8 { 0xff >> (first % 8) } else { 0xff };
        let to_last = if index == last / 8 { 0xff << (7 - last % 8) } else { 0xff };
        (index, bytes[index as usize], from_first & to_last)
    })
}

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
    /// The result is as long as the longest source.
    pub fn apply(self, sources: &[&[u8]]) -> Vec<u8> {
        let len = sources.iter().map(|source| source.len()).max().unwrap_or(0);
        let column = |index: usize| sources.iter().map(move |source| source.get(index).copied().unwrap_or(0));
        (0..len).map(|index| self.combine(column(index))).collect()
    }

    fn combine(self, mut bytes: impl Iterator<Item = u8>) -> u8 {
        let first = bytes.next().unwrap_or(0);
        let either = |one, other| one | other;
        match self {
            Self::And => bytes.fold(first, |all, byte| all & byte),
            Self::Or => bytes.fold(first, either),
            Self::Xor => bytes.fold(first, |odd, byte| odd ^ byte),
            Self::Not => !first,
            Self::Diff => first & !bytes.fold(0, either),
            Self::Diff1 => !first & bytes.fold(0, either),
            Self::AndOr => first & bytes.fold(0, either),
            Self::One => {
                let (once, twice) =
                    bytes.fold((first, 0), |(once, twice), byte| (once | byte, twice | once & byte));
                once & !twice
            }
        }
    }
}
