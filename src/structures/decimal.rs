//! Numbers as text: which strings count as numbers, and how an integer is spelt.

use super::Bytes;

/// The longest spelling of an `i64`, with its sign.
pub const MAX_LEN: usize = 20;
/// A double holds every integer of this many digits exactly.
const EXACT_DIGITS: usize = 15;
const BITS_PER_HEX_DIGIT: u32 = 4;
/// Far past the exponents at which a double becomes 0 or infinity.
const EXPONENT_BOUND: i64 = 5000;

/// Only the spelling that prints back the same counts: `007`, `+7` and `-0` stay strings.
pub fn parse_canonical(text: &[u8]) -> Option<i64> {
    if text == b"0" {
        return Some(0);
    }
    let (is_negative, digits) = split_sign(text);
    // The check of the length keeps `magnitude` from overflowing.
    if !matches!(digits, [b'1'..=b'9', ..]) || digits.len() >= MAX_LEN {
        return None;
    }
    let mut magnitude = 0_u64;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        magnitude = magnitude * 10 + u64::from(digit - b'0');
    }
    if is_negative { 0_i64.checked_sub_unsigned(magnitude) } else { i64::try_from(magnitude).ok() }
}

/// Whether the text starts with a minus, and the rest of it.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        _ => (false, text),
    }
}

/// Spells `value` at the end of `buffer`, last digit first. Returns where it starts.
pub fn write_at_end(value: i64, buffer: &mut [u8]) -> usize {
    let mut start = buffer.len();
    let mut unwritten = value.unsigned_abs();
    loop {
        start -= 1;
        buffer[start] = b'0' + (unwritten % 10) as u8;
        unwritten /= 10;
        if unwritten == 0 {
            break;
        }
    }
    if value < 0 {
        start -= 1;
        buffer[start] = b'-';
    }
    start
}

pub fn format(value: i64) -> Bytes {
    let mut buffer = [0; MAX_LEN];
    let start = write_at_end(value, &mut buffer);
    buffer[start..].into()
}

/// A fast path for a short number such as `116.397`, which it reads as 116397 / 1000.
/// Both sides of that division are exact, so the result is the nearest double.
pub fn parse_short(text: &[u8]) -> Option<f64> {
    let (is_negative, unsigned) = split_sign(text);
    if !matches!(unsigned, [b'0'..=b'9', ..]) || unsigned.len() > EXACT_DIGITS {
        return None;
    }
    let mut digits = 0_i64;
    let mut divisor = 1.0;
    let mut is_past_point = false;
    for byte in unsigned {
        match byte {
            b'0'..=b'9' => {
                digits = digits * 10 + i64::from(byte - b'0');
                if is_past_point {
                    divisor *= 10.0;
                }
            }
            b'.' if !is_past_point => is_past_point = true,
            _ => return None,
        }
    }
    let magnitude = digits as f64 / divisor;
    Some(if is_negative { -magnitude } else { magnitude })
}

/// As C's `strtod` reads all of a text.
pub fn parse_float(text: &str) -> Option<f64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => parse_hex(&text[2..]),
        [b'+', b'0', b'x' | b'X', ..] => parse_hex(&text[3..]),
        [b'-', b'0', b'x' | b'X', ..] => parse_hex(&text[3..]).map(|value| -value),
        _ => text.parse().ok(),
    }
}

/// C's hexadecimal floats, after the `0x`: `10`, `.8`, `1.8p3`. The last is 1.5 times 2 to the 3rd.
fn parse_hex(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }

    // The digits are read as one integer, and the exponent makes up for the point.
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?);
    exponent -= i64::from(BITS_PER_HEX_DIGIT) * fraction.len() as i64;
    let mut mantissa = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa.leading_zeros() >= BITS_PER_HEX_DIGIT {
            mantissa = (mantissa << BITS_PER_HEX_DIGIT) | digit;
        } else {
            // Too far down to be kept, but it still breaks a rounding tie.
            mantissa |= u64::from(digit != 0);
            exponent += i64::from(BITS_PER_HEX_DIGIT);
        }
    }
    let exponent = exponent.clamp(-EXPONENT_BOUND, EXPONENT_BOUND) as i32;
    Some(libm::scalbn(mantissa as f64, exponent))
}
