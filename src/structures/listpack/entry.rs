//! One listpack entry: encoding bytes, data, and a back-length that lets a reader walk in reverse.
//!
//! | First byte | Holds |
//! |---|---|
//! | `0xxxxxxx` | an integer from 0 to 127 |
//! | `10xxxxxx` | a string of up to 63 bytes |
//! | `110xxxxx` + 1 byte | a 13-bit signed integer |
//! | `1110xxxx` + 1 byte | a string of up to 4095 bytes |
//! | `f0` + 4 bytes | a longer string |
//! | `f1` `f2` `f3` `f4` | a little-endian integer of 2, 3, 4 or 8 bytes |

use crate::structures::{Bytes, decimal};
use crate::trace::Label;

const INTEGER_WIDTHS: [usize; 4] = [2, 3, 4, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    Int(i64),
    Str(&'a [u8]),
}

impl<'a> Item<'a> {
    /// Text that spells an integer is stored as one, so equal texts make equal items.
    pub fn new(text: &'a [u8]) -> Self {
        decimal::parse_canonical(text).map_or(Self::Str(text), Self::Int)
    }

    pub fn to_bytes(self) -> Bytes {
        match self {
            Self::Int(value) => decimal::format(value),
            Self::Str(text) => text.into(),
        }
    }

    pub fn label(self) -> Label {
        match self {
            Self::Int(value) => Label::new(&decimal::format(value)),
            Self::Str(text) => Label::new(text),
        }
    }

    pub(super) fn encode_onto(self, out: &mut Vec<u8>) {
        let start = out.len();
        match self {
            Self::Int(value @ 0..=127) => out.push(value as u8),
            Self::Int(value @ -4096..=4095) => out.extend((0xc000 | (value as u16 & 0x1fff)).to_be_bytes()),
            Self::Int(value) => {
                let fits = |&width: &usize| sign_extend(value as u64, width as u32 * 8) == value;
                let form = INTEGER_WIDTHS.iter().position(fits).unwrap_or(3);
                out.push(0xf1 + form as u8);
                out.extend(&value.to_le_bytes()[..INTEGER_WIDTHS[form]]);
            }
            Self::Str(text) => {
                match text.len() {
                    len @ 0..64 => out.push(0x80 | len as u8),
                    len @ 64..4096 => out.extend((0xe000 | len as u16).to_be_bytes()),
                    len => out.extend([0xf0].into_iter().chain((len as u32).to_le_bytes())),
                }
                out.extend(text);
            }
        }
        // Seven bits a byte, high bits first; every byte but the first says "more to the left".
        let body = out.len() - start;
        let groups = back_length_size(body);
        for group in (0..groups).rev() {
            let more = if group == groups - 1 { 0 } else { 0x80 };
            out.push((body >> (7 * group)) as u8 & 0x7f | more);
        }
    }
}

/// An entry's value and the sizes of its first two parts.
pub(super) struct Decoded<'a> {
    pub item: Item<'a>,
    pub encoding: usize,
    pub data: usize,
}

impl Decoded<'_> {
    pub fn size(&self) -> usize {
        let body = self.encoding + self.data;
        body + back_length_size(body)
    }
}

/// Decodes the entry that `bytes` starts with.
#[inline]
pub(super) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let int = |value, encoding, data| Decoded { item: Item::Int(value), encoding, data };
    let text = |encoding, data| Decoded { item: Item::Str(&bytes[encoding..][..data]), encoding, data };
    let first_two = || u16::from_be_bytes([bytes[0], bytes[1]]);
    match bytes[0] {
        first @ 0x00..=0x7f => int(first.into(), 1, 0),
        first @ 0x80..=0xbf => text(1, usize::from(first & 0x3f)),
        0xc0..=0xdf => int(sign_extend(first_two().into(), 13), 2, 0),
        0xe0..=0xef => text(2, usize::from(first_two() & 0x0fff)),
        0xf0 => text(5, little_endian(&bytes[1..5]) as usize),
        first => {
            let width = INTEGER_WIDTHS[usize::from(first - 0xf1)];
            int(sign_extend(little_endian(&bytes[1..=width]), width as u32 * 8), 1, width)
        }
    }
}

/// The size of the entry that `bytes` ends with, read from its back-length.
pub(super) fn size_of_last(bytes: &[u8]) -> usize {
    let mut body = 0;
    for (group, byte) in bytes.iter().rev().enumerate() {
        body |= usize::from(byte & 0x7f) << (7 * group);
        if byte & 0x80 == 0 {
            break;
        }
    }
    body + back_length_size(body)
}

fn back_length_size(body: usize) -> usize {
    match body {
        0..=127 => 1,
        128..=16_383 => 2,
        16_384..=2_097_151 => 3,
        2_097_152..=268_435_455 => 4,
        _ => 5,
    }
}

pub(in crate::structures) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

pub(in crate::structures) fn sign_extend(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}
