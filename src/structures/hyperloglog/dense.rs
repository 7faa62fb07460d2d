//! The dense form: six bits for every register, packed from the low end of each byte.

use super::REGISTERS;

const BITS: usize = 6;
const MASK: u16 = (1 << BITS) - 1;
pub const BYTES: usize = REGISTERS * BITS / 8;

pub fn get(body: &[u8], index: usize) -> u8 {
    let (at, shift) = (index * BITS / 8, index * BITS % 8);
    (two_bytes(body, at) >> shift & MASK) as u8
}

pub fn set(body: &mut [u8], index: usize, value: u8) {
    let (at, shift) = (index * BITS / 8, index * BITS % 8);
    let both = two_bytes(body, at) & !(MASK << shift) | u16::from(value) << shift;
    body[at..].iter_mut().zip(both.to_le_bytes()).for_each(|(byte, new)| *byte = new);
}

/// The last register ends with the last byte.
fn two_bytes(body: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([body[at], body.get(at + 1).copied().unwrap_or(0)])
}
