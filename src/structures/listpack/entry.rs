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
//!
//! The encoding and the data are the entry's *body*, and the back-length is the body's size. So
//! `"bo"` is `82 62 6f 03`: a string of 2 bytes, those bytes, and a body of 3.

use crate::structures::{Bytes, decimal, little_endian};
use crate::trace::Label;

// The lowest first byte of each row of the table. The first row starts at 0.
const SHORT_STRING: u8 = 0b1000_0000;
const SHORT_INTEGER: u8 = 0b1100_0000;
const MEDIUM_STRING: u8 = 0b1110_0000;
const LONG_STRING: u8 = 0xf0;
const WIDE_INTEGER: u8 = 0xf1;

const SHORT_INTEGER_BITS: u32 = 13;
/// The first byte and a `u32`.
const LONG_STRING_ENCODING: usize = 5;
/// In bytes, for [`WIDE_INTEGER`] and the three values after it.
const WIDE_INTEGER_WIDTHS: [usize; 4] = [2, 3, 4, 8];

/// Each byte of a back-length holds seven bits of it, and a flag that says "more to the left".
const GROUP_BITS: usize = 7;
const MORE: u8 = 0b1000_0000;

/// What an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    Int(i64),
    Str(&'a [u8]),
}

impl<'a> Item<'a> {
    /// Text that spells an integer is stored as one, so equal texts make equal items.
    pub fn new(text: &'a [u8]) -> Self {
        match decimal::parse_canonical(text) {
            Some(value) => Self::Int(value),
            None => Self::Str(text),
        }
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
}

/// The entries for these items, one after the other.
pub(super) fn encode(items: &[Item]) -> Vec<u8> {
    let mut out = Vec::new();
    for &item in items {
        let start = out.len();
        match item {
            Item::Int(value) => encode_integer(value, &mut out),
            Item::Str(text) => encode_string(text, &mut out),
        }
        let body = out.len() - start;
        encode_back_length(body, &mut out);
    }
    out
}

fn encode_integer(value: i64, out: &mut Vec<u8>) {
    match value {
        0..=127 => out.push(value as u8),
        -4096..=4095 => {
            let low_bits = value as u16 & ((1 << SHORT_INTEGER_BITS) - 1);
            let [high, low] = low_bits.to_be_bytes();
            out.extend([SHORT_INTEGER | high, low]);
        }
        _ => {
            let bytes = value.to_le_bytes();
            for (first, width) in (WIDE_INTEGER..).zip(WIDE_INTEGER_WIDTHS) {
                // The widest form is the whole value, so one of them fits.
                let fits = little_endian::signed(&bytes[..width]) == value;
                if fits {
                    out.push(first);
                    out.extend(&bytes[..width]);
                    return;
                }
            }
        }
    }
}

fn encode_string(text: &[u8], out: &mut Vec<u8>) {
    let len = text.len();
    match len {
        0..64 => out.push(SHORT_STRING | len as u8),
        64..4096 => {
            let [high, low] = (len as u16).to_be_bytes();
            out.extend([MEDIUM_STRING | high, low]);
        }
        _ => {
            out.push(LONG_STRING);
            out.extend((len as u32).to_le_bytes());
        }
    }
    out.extend(text);
}

/// The highest group comes first, so a reader who comes from the right meets the lowest first.
fn encode_back_length(body: usize, out: &mut Vec<u8>) {
    let groups = back_length_size(body);
    for group in (0..groups).rev() {
        let bits = (body >> (GROUP_BITS * group)) as u8 & !MORE;
        let is_leftmost = group == groups - 1;
        out.push(if is_leftmost { bits } else { bits | MORE });
    }
}

/// An entry's value, and the sizes in bytes of the two parts of its body.
pub(super) struct Decoded<'a> {
    pub item: Item<'a>,
    pub encoding: usize,
    pub data: usize,
}

impl Decoded<'_> {
    /// Of the whole entry.
    pub fn size(&self) -> usize {
        let body = self.encoding + self.data;
        body + back_length_size(body)
    }
}

/// Decodes the entry that `bytes` starts with.
#[inline]
pub(super) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let string = |encoding: usize, len: usize| {
        let text = &bytes[encoding..encoding + len];
        Decoded { item: Item::Str(text), encoding, data: len }
    };
    let first = bytes[0];
    match first {
        0..SHORT_STRING => Decoded { item: Item::Int(first.into()), encoding: 1, data: 0 },
        SHORT_STRING..SHORT_INTEGER => string(1, usize::from(first - SHORT_STRING)),
        SHORT_INTEGER..MEDIUM_STRING => {
            let bits = u16::from_be_bytes([first - SHORT_INTEGER, bytes[1]]);
            let value = little_endian::sign_extend(bits.into(), SHORT_INTEGER_BITS);
            Decoded { item: Item::Int(value), encoding: 2, data: 0 }
        }
        MEDIUM_STRING..LONG_STRING => {
            let len = u16::from_be_bytes([first - MEDIUM_STRING, bytes[1]]);
            string(2, len.into())
        }
        LONG_STRING => {
            let len = little_endian::unsigned(&bytes[1..LONG_STRING_ENCODING]);
            string(LONG_STRING_ENCODING, len as usize)
        }
        WIDE_INTEGER.. => {
            let width = WIDE_INTEGER_WIDTHS[usize::from(first - WIDE_INTEGER)];
            let value = little_endian::signed(&bytes[1..=width]);
            Decoded { item: Item::Int(value), encoding: 1, data: width }
        }
    }
}

/// The size of the entry that `bytes` starts with, if it is whole and its back-length is right.
pub(super) fn checked_size(bytes: &[u8]) -> Option<usize> {
    let first = *bytes.first()?;
    let body = match first {
        0..SHORT_STRING => 1,
        SHORT_STRING..SHORT_INTEGER => 1 + usize::from(first - SHORT_STRING),
        SHORT_INTEGER..MEDIUM_STRING => 2,
        MEDIUM_STRING..LONG_STRING => {
            2 + usize::from(u16::from_be_bytes([first - MEDIUM_STRING, *bytes.get(1)?]))
        }
        LONG_STRING => {
            let len = little_endian::unsigned(bytes.get(1..LONG_STRING_ENCODING)?);
            LONG_STRING_ENCODING.checked_add(len as usize)?
        }
        WIDE_INTEGER.. => 1 + WIDE_INTEGER_WIDTHS.get(usize::from(first - WIDE_INTEGER))?,
    };
    // At the very top of a size's range, older versions of Redis write one more group, of zeros.
    let size = body + back_length_size(body) + usize::from(*bytes.get(body)? == 0);
    let mut noted = 0_u64;
    for byte in bytes.get(body..size)? {
        noted = noted << GROUP_BITS | u64::from(byte & !MORE);
    }
    (noted == body as u64).then_some(size)
}

/// The size of the entry that `bytes` ends with, read from its back-length.
pub(super) fn size_of_last(bytes: &[u8]) -> usize {
    let mut body = 0;
    for (group, byte) in bytes.iter().rev().enumerate() {
        body |= usize::from(byte & !MORE) << (GROUP_BITS * group);
        if byte & MORE == 0 {
            break;
        }
    }
    body + back_length_size(body)
}

/// One byte for each [`GROUP_BITS`] bits that the size needs.
fn back_length_size(body: usize) -> usize {
    match body {
        0..=127 => 1,
        128..=16_383 => 2,
        16_384..=2_097_151 => 3,
        2_097_152..=268_435_455 => 4,
        _ => 5,
    }
}
