//! Which strings count as numbers.

use super::Bytes;

/// Of an `i64`, with its sign.
pub const MAX_LEN: usize = 20;

/// Only the spelling that prints back the same counts: `007`, `+7` and `-0` stay strings.
pub fn parse_canonical(text: &[u8]) -> Option<i64> {
    let (is_negative, mut digits) = match text {
        [b'0'] => return Some(0),
        [b'-', digits @ ..] => (true, digits),
        _ => (false, text),
    };
    if !matches!(digits, [b'1'..=b'9', ..]) || digits.len() >= MAX_LEN {
        return None;
    }
    let mut size = 0_u64;
    while let [digit @ b'0'..=b'9', rest @ ..] = digits {
        (size, digits) = (size * 10 + u64::from(digit - b'0'), rest);
    }
    let value = if is_negative { 0_i64.checked_sub_unsigned(size) } else { size.try_into().ok() };
    value.filter(|_| digits.is_empty())
}

/// Returns where the number starts.
pub fn write_at_end(value: i64, buffer: &mut [u8]) -> usize {
    let (mut left, mut start) = (value.unsigned_abs(), buffer.len());
    while left > 0 || start == buffer.len() {
        start -= 1;
        (buffer[start], left) = (b'0' + (left % 10) as u8, left / 10);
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

/// A number such as `116.397` with at most 15 digits. Both sides of the division are exact, so the result is the nearest double.
pub fn parse_short(text: &[u8]) -> Option<f64> {
    let (sign, mut rest) = if let [b'-', rest @ ..] = text { (-1.0, rest) } else { (1.0, text) };
    if !matches!(rest, [b'0'..=b'9', ..]) || rest.len() > 15 {
        return None;
    }
    let (mut digits, mut divisor) = (0_i64, None);
    while let [byte, after @ ..] = rest {
        (digits, divisor) = match (byte, divisor) {
            (b'0'..=b'9', _) => (digits * 10 + i64::from(byte - b'0'), divisor.map(|divisor| divisor * 10.0)),
            (b'.', None) => (digits, Some(1.0)),
            _ => return None,
        };
        rest = after;
    }
    Some(sign * digits as f64 / divisor.unwrap_or(1.0))
}

/// As C's `strtod` reads all of a text.
pub fn parse_float(text: &str) -> Option<f64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => read_hex(&text[2..]),
        [b'+', b'0', b'x' | b'X', ..] => read_hex(&text[3..]),
        [b'-', b'0', b'x' | b'X', ..] => read_hex(&text[3..]).map(|value| -value),
        _ => text.parse().ok(),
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
