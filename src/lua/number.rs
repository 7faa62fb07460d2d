//! Numbers as text, the way C reads and prints them.

use crate::structures::decimal;

/// No number that is longer has a digit that matters, short of zeros in front.
const LONGEST_NUMERAL: usize = 400;

pub fn parse(text: &[u8]) -> Option<f64> {
    let text = Some(text).filter(|text| text.len() <= LONGEST_NUMERAL)?.split(|byte| *byte == 0).next()?;
    let text = str::from_utf8(text).ok()?.trim_matches(|c: char| c.is_ascii_whitespace() || c == '\x0b');
    decimal::parse_float(text)
}

/// As `tostring` does.
pub fn format(number: f64) -> String {
    general(number, 14, false)
}

/// As a cast does on x86-64, where whatever is out of range gives the least integer.
pub fn truncate(number: f64) -> i64 {
    if number.abs() < -(i64::MIN as f64) { number as i64 } else { i64::MIN }
}

/// What 0/0 gives on x86-64, which prints as `-nan`.
pub const INVALID: f64 = f64::from_bits(0xfff8 << 48);

/// The sign of a NaN that a calculation gives is up to the processor, and a run must be the same everywhere.
/// So the rule of x86-64 is spelt out: an operand that is NaN is passed on, and otherwise it is `fresh`.
#[inline]
pub fn with_fixed_nan(result: f64, [a, b]: [f64; 2], fresh: f64) -> f64 {
    match result.is_nan() {
        false => result,
        true if a.is_nan() => a,
        true if b.is_nan() => b,
        true => fresh,
    }
}

pub fn not_finite(number: f64) -> Option<&'static str> {
    match number {
        f64::INFINITY => Some("inf"),
        f64::NEG_INFINITY => Some("-inf"),
        _ if number.is_finite() => None,
        _ => Some(if number.is_sign_negative() { "-nan" } else { "nan" }),
    }
}

/// The digits and the exponent of a finite number, with so many decimals.
fn scientific_parts(number: f64, decimals: usize) -> (String, i32) {
    let text = format!("{number:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.into(), exponent.parse().unwrap_or(0))
}

/// C's `%e`, for a finite number.
pub fn scientific(number: f64, decimals: usize) -> String {
    let (digits, exponent) = scientific_parts(number, decimals);
    format!("{digits}e{exponent:+03}")
}

/// C's `%g`.
pub fn general(number: f64, precision: usize, keeps_zeros: bool) -> String {
    if let Some(name) = not_finite(number) {
        return name.into();
    } else if precision >= 14 && !keeps_zeros && number != 0.0 && number.abs() < 1e14 && number.fract() == 0.0
    {
        return (number as i64).to_string();
    }
    let trimmed = |text: String| match text.contains('.') && !keeps_zeros {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    };
    let decimals = precision.max(1) - 1;
    match scientific_parts(number, decimals) {
        (_, exponent) if (-4..=decimals as i32).contains(&exponent) => {
            trimmed(format!("{number:.*}", (decimals as i32 - exponent) as usize))
        }
        (digits, exponent) => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}
