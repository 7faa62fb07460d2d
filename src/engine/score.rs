//! Scores as text, read and printed the way Redis does.

use crate::structures::decimal;

/// Whole numbers up to here print as integers, and a listpack stores them as integers.
const LARGEST_WHOLE: f64 = (1_i64 << 62) as f64;

pub fn as_whole(score: f64) -> Option<i64> {
    (score.abs() <= LARGEST_WHOLE && score == (score as i64) as f64).then_some(score as i64)
}

/// A score or a weight. Numbers that a double cannot hold are refused rather than rounded to 0 or infinity.
pub fn parse(text: &[u8]) -> Option<f64> {
    if let Some(short) = decimal::parse_short(text) {
        return Some(short);
    }
    let text = str::from_utf8(text).ok()?;
    let value = read_number(text)?;
    let overflowed = value.is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    let underflowed = value == 0.0 && {
        let exponent_marks: &[char] = if text.contains(['x', 'X']) { &['p', 'P'] } else { &['e', 'E'] };
        let digits = text.split(exponent_marks).next()?;
        digits.contains(|c: char| c.is_ascii_hexdigit() && c != '0')
    };
    (!overflowed && !underflowed).then_some(value)
}

/// An end of a score range, which Redis reads more loosely: nothing at all is 0, leading blanks
/// are skipped, a zero byte ends it, and any magnitude will do.
pub fn parse_bound(text: &[u8]) -> Option<f64> {
    match text.split(|&byte| byte == 0).next()? {
        [] => Some(0.0),
        text => read_number(str::from_utf8(text.trim_ascii_start()).ok()?),
    }
}

pub(super) fn read_number(text: &str) -> Option<f64> {
    decimal::parse_float(text).filter(|value| !value.is_nan())
}

/// The shortest digits that read back as the same double, in Redis's layout.
pub fn format(score: f64) -> String {
    match as_whole(score) {
        Some(0) if score.is_sign_negative() => return "-0".into(),
        Some(whole) => return whole.to_string(),
        None if score.is_infinite() => return score.to_string(),
        None => {}
    }
    let (mantissa, exponent) = scientific(&format!("{score:e}"));
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
    let decimals = digits - 1 - exponent;
    let plain = if decimals <= 0 { exponent < digits + 7 } else { decimals < 7 || exponent.abs() < 4 };
    if plain { score.to_string() } else { format!("{mantissa}e{exponent:+}") }
}

fn scientific(text: &str) -> (String, i32) {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}
