//! Which of a cluster's 16,384 slots a key belongs to.

use crc::{CRC_16_XMODEM, Crc};

pub const SLOTS: u16 = 16_384;
const CHECKSUM: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

pub fn slot(key: &[u8]) -> u16 {
    CHECKSUM.checksum(hash_tag(key).unwrap_or(key)) % SLOTS
}

/// What stands between the first `{` and the next `}`, unless that is nothing. It alone picks the slot.
pub fn hash_tag(key: &[u8]) -> Option<&[u8]> {
    let inside = &key[key.iter().position(|&byte| byte == b'{')? + 1..];
    Some(&inside[..inside.iter().position(|&byte| byte == b'}')?]).filter(|tag| !tag.is_empty())
}

/// The one slot of all keys that a pattern can match, if a tag before any wildcard fixes it.
pub(super) fn pattern_slot(pattern: &[u8]) -> Option<u16> {
    let literal = pattern.split(|byte| b"*?[\\".contains(byte)).next()?;
    (literal.len() == pattern.len() || hash_tag(literal).is_some()).then(|| slot(literal))
}
