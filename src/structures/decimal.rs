//! Which strings count as integers.

use super::Bytes;

/// Only the spelling that prints back the same counts: `007`, `+7` and `-0` stay strings.
pub fn parse_canonical(text: &[u8]) -> Option<i64> {
    match text {
        [b'0'] => Some(0),
        [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] if text.len() <= 20 => {
            str::from_utf8(text).ok()?.parse().ok()
        }
        _ => None,
    }
}

pub fn format(value: i64) -> Bytes {
    Bytes::from_slice(value.to_string().as_bytes())
}
