//! Readers for the kinds of argument that several commands share.

use std::ops::{Range, RangeInclusive};

use super::Args;
use crate::engine::{Error, score};
use crate::structures::decimal;

pub fn is(arg: &[u8], keyword: &str) -> bool {
    let keyword = keyword.as_bytes();
    arg.len() == keyword.len() && (arg == keyword || arg.eq_ignore_ascii_case(keyword))
}

/// The value that goes with the keyword `arg`.
pub fn one_of<T: Copy>(arg: &[u8], choices: &[(&str, T)]) -> Result<T, Error> {
    choices.iter().find(|(keyword, _)| is(arg, keyword)).map(|(_, value)| *value).ok_or(Error::Syntax)
}

pub fn integer(arg: &[u8]) -> Result<i64, Error> {
    decimal::parse_canonical(arg).ok_or(Error::NotInteger)
}

/// An integer whose sign gives a direction, so it must have an opposite.
pub fn signed_count(arg: &[u8]) -> Result<i64, Error> {
    let message = "value is out of range, value must between -9223372036854775807 and 9223372036854775807";
    Some(integer(arg)?).filter(|&count| count != i64::MIN).ok_or(Error::Fixed(message))
}

/// An integer of `least` or more. No value holds 2^32 elements, so larger counts are clamped.
pub fn at_least(least: i64, arg: &[u8], message: &'static str) -> Result<u32, Error> {
    decimal::parse_canonical(arg).filter(|&count| count >= least).map(clamp).ok_or(Error::Fixed(message))
}

pub fn small_integer(arg: &[u8]) -> Result<i32, Error> {
    integer(arg)?
        .try_into()
        .or(Err(Error::Fixed("value is out of range, value must between -2147483648 and 2147483647")))
}

/// How many of something follow in the command: from 1 to 2^31 - 1.
pub fn small_count(arg: &[u8], message: &'static str) -> Result<usize, Error> {
    small_integer(arg)
        .ok()
        .filter(|count| *count > 0)
        .map(|count| count as usize)
        .ok_or(Error::Fixed(message))
}

pub fn pop_count(arg: &[u8]) -> Result<u32, Error> {
    at_least(0, arg, "value is out of range, must be positive")
}

pub fn clamp(count: i64) -> u32 {
    count.clamp(0, u32::MAX.into()) as u32
}

/// For options in which 0 means "no limit".
pub fn zero_as_unlimited(limit: u32) -> u32 {
    if limit == 0 { u32::MAX } else { limit }
}

pub fn float(arg: &[u8]) -> Result<f64, Error> {
    score::parse(arg).ok_or(Error::Fixed("value is not a valid float"))
}

/// `start` to `stop` inclusive, where negative numbers count from the end. `None` if that is empty.
pub fn index_range(start: i64, stop: i64, len: u32) -> Option<Range<u32>> {
    let len = i64::from(len);
    let from_start = |index: i64| if index < 0 { index + len } else { index };
    let (start, stop) = (from_start(start).max(0), from_start(stop).min(len - 1));
    (start <= stop).then(|| start as u32..stop as u32 + 1)
}

/// Like [`index_range`], but an end before the start of a string counts as its start.
pub fn clamped_range(start: i64, end: i64, len: i64) -> Option<RangeInclusive<u32>> {
    let from_start = |index: i64| if index < 0 { (index + len).max(0) } else { index };
    let (start, end) = (from_start(start), from_start(end).min(len - 1));
    (start <= end).then_some(start as u32..=end as u32)
}

/// `numkeys key... END [COUNT count]`, as LMPOP and ZMPOP take it.
pub fn multi_pop<'a, T: Copy>(args: Args<'a>, ends: &[(&str, T)]) -> Result<(Args<'a>, T, u32), Error> {
    let key_count = at_least(1, args[0], "numkeys should be greater than 0")?;
    let Some((keys, [end, options @ ..])) = args[1..].split_at_checked(key_count as usize) else {
        return Err(Error::Syntax);
    };
    let end = one_of(end, ends)?;
    match options {
        [] => Ok((keys, end, 1)),
        [option, count, extra @ ..] if is(option, "COUNT") => {
            let count = at_least(1, count, "count should be greater than 0")?;
            extra.is_empty().then_some((keys, end, count)).ok_or(Error::Syntax)
        }
        _ => Err(Error::Syntax),
    }
}

/// An argument as an error quotes it: up to `most` bytes, or to a zero byte as in C.
pub fn quote(arg: &[u8], most: usize) -> String {
    let len = arg.iter().take(most).take_while(|&&byte| byte != 0).count();
    String::from_utf8_lossy(&arg[..len]).into_owned()
}
