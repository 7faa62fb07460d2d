//! Scores as text, read and printed the way Redis does.

/// Whole numbers up to here print as integers, and a listpack stores them as integers.
const LARGEST_WHOLE: f64 = (1_i64 << 62) as f64;

pub fn as_whole(score: f64) -> Option<i64> {
    (score.abs() <= LARGEST_WHOLE && score == (score as i64) as f64).then_some(score as i64)
}

/// A score or a weight. Numbers that a double cannot hold are refused rather than rounded to 0 or infinity.
pub fn parse(text: &[u8]) -> Option<f64> {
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
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    match unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
        Some(hex) => read_hex(hex).map(|value| if text.starts_with('-') { -value } else { value }),
        None => text.parse().ok().filter(|value: &f64| !value.is_nan()),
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

/// C's `%.17g`, which ZSCAN still uses on a skiplist.
pub fn format_17_digits(score: f64) -> String {
    if score.is_infinite() {
        return score.to_string();
    }
    let trimmed = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    match scientific(&format!("{score:.16e}")) {
        (_, exponent @ -4..17) => trimmed(&format!("{score:.*}", (16 - exponent) as usize)),
        (mantissa, exponent) => format!("{}e{exponent:+03}", trimmed(&mantissa)),
    }
}

fn scientific(text: &str) -> (String, i32) {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}
