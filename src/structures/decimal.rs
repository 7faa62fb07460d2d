//! Which strings count as numbers.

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

/// As C's `strtod` reads all of a text.
pub fn parse_float(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    match unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
        Some(hex) => read_hex(hex).map(|value| if text.starts_with('-') { -value } else { value }),
        None => text.parse().ok(),
    }
}

/// C's hexadecimal floats, after the `0x`: `10`, `.8`, `1.8p3`.
fn read_hex(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Too far down to be kept, but it still breaks a rounding tie.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(libm::scalbn(mantissa as f64, exponent.clamp(-5000, 5000) as i32))
}
