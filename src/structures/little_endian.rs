//! Integers of any width up to 8 bytes, lowest byte first, as listpacks and intsets store them.

pub fn unsigned(bytes: &[u8]) -> u64 {
    let mut value = 0;
    for &byte in bytes.iter().rev() {
        value = (value << 8) | u64::from(byte);
    }
    value
}

pub fn signed(bytes: &[u8]) -> i64 {
    sign_extend(unsigned(bytes), bytes.len() as u32 * 8)
}

/// Reads the low `bits` bits as a two's complement number: `0xff` in 8 bits is -1.
pub fn sign_extend(value: u64, bits: u32) -> i64 {
    let unused = u64::BITS - bits;
    // A signed shift to the right fills in with copies of the sign bit.
    ((value << unused) as i64) >> unused
}
