//! The dense form: six bits for every register, packed from the low end of each byte.
//!
//! ```text
//! byte 0     byte 1     byte 2
//! bbaaaaaa   ccccbbbb   ddddddcc      registers a, b, c and d, each byte with its highest bit first
//! ```
//!
//! A register may lie across two bytes, so both are read as one little-endian number.

use super::REGISTERS;

const BITS: usize = 6;
const MASK: u16 = (1 << BITS) - 1;
pub const BYTES: usize = REGISTERS * BITS / 8;

pub fn get(body: &[u8], index: usize) -> u8 {
    let first_bit = index * BITS;
    let pair = read_pair(body, first_bit / 8);
    ((pair >> (first_bit % 8)) & MASK) as u8
}

pub fn set(body: &mut [u8], index: usize, value: u8) {
    let first_bit = index * BITS;
    let at = first_bit / 8;
    let shift = first_bit % 8;
    let other_bits = read_pair(body, at) & !(MASK << shift);
    write_pair(body, at, other_bits | (u16::from(value) << shift));
}

/// The last register ends with the last byte, so its pair has no second byte.
fn read_pair(body: &[u8], at: usize) -> u16 {
    let high = body.get(at + 1).copied().unwrap_or(0);
    u16::from_le_bytes([body[at], high])
}

fn write_pair(body: &mut [u8], at: usize, pair: u16) {
    let [low, high] = pair.to_le_bytes();
    body[at] = low;
    if let Some(next) = body.get_mut(at + 1) {
        *next = high;
    }
}
