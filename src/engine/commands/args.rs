//! Readers for the kinds of argument that several commands share.

use std::ops::{Range, RangeInclusive};

use super::Args;
use crate::engine::{Error, score};
use crate::structures::decimal;

#[inline]
pub fn is(arg: &[u8], keyword: &str) -> bool {
    arg.len() == keyword.len() && has_same_letters(arg, keyword.as_bytes())
}

#[inline(never)]
fn has_same_letters(arg: &[u8], keyword: &[u8]) -> bool {
    arg.iter().zip(keyword).all(|(one, other)| one == other || one.eq_ignore_ascii_case(other))
}

/// The value that goes with the keyword `arg`.
pub fn one_of<T: Copy>(arg: &[u8], choices: &[(&str, T)]) -> Result<T, Error> {
    choices.iter().find(|(keyword, _)| is(arg, keyword)).map(|(_, value)| *value).ok_or(Error::Syntax)
}

/// Takes the values that follow an option off the front of `rest`.
pub fn take<'a, const N: usize>(rest: &mut Args<'a>) -> Result<[&'a [u8]; N], Error> {
    let (values, after) = rest.split_first_chunk().ok_or(Error::Syntax)?;
    *rest = after;
    Ok(*values)
}

pub fn integer(arg: &[u8]) -> Result<i64, Error> {
    decimal::parse_canonical(arg).ok_or(Error::NotInteger)
}

/// An integer whose sign gives a direction, so it must have an opposite.
pub fn signed_count(arg: &[u8]) -> Result<i64, Error> {
    match integer(arg)? {
        i64::MIN => Err(Error::Fixed(
            "value is out of range, value must between -9223372036854775807 and 9223372036854775807",
        )),
        count => Ok(count),
    }
}

/// An integer of `least` or more. No value holds 2^32 elements, so larger counts are clamped.
pub fn at_least(least: i64, arg: &[u8], message: &'static str) -> Result<u32, Error> {
    match decimal::parse_canonical(arg) {
        Some(count) if count >= least => Ok(clamp(count)),
        _ => Err(Error::Fixed(message)),
    }
}

pub fn small_integer(arg: &[u8]) -> Result<i32, Error> {
    integer(arg)?
        .try_into()
        .or(Err(Error::Fixed("value is out of range, value must between -2147483648 and 2147483647")))
}

/// How many of something follow in the command: from 1 to 2^31 - 1.
pub fn small_count(arg: &[u8], message: &'static str) -> Result<usize, Error> {
    match small_integer(arg) {
        Ok(count) if count > 0 => Ok(count as usize),
        _ => Err(Error::Fixed(message)),
    }
}

pub fn pop_count(arg: &[u8]) -> Result<u32, Error> {
    at_least(0, arg, "value is out of range, must be positive")
}

/// The LIMIT of SINTERCARD and ZINTERCARD.
pub fn cardinality_limit(arg: &[u8]) -> Result<u32, Error> {
    Ok(zero_as_unlimited(at_least(0, arg, "LIMIT can't be negative")?))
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
    let start = from_start(start).max(0);
    let stop = from_start(stop).min(len - 1);
    if start <= stop { Some(start as u32..stop as u32 + 1) } else { None }
}

/// Like [`index_range`], but an end before the start of a string counts as its start.
pub fn clamped_range(start: i64, end: i64, len: i64) -> Option<RangeInclusive<u32>> {
    let from_start = |index: i64| if index < 0 { (index + len).max(0) } else { index };
    let start = from_start(start);
    let end = from_start(end).min(len - 1);
    if start <= end { Some(start as u32..=end as u32) } else { None }
}

/// What LMPOP and ZMPOP ask for: `count` elements from one end of the first key that has any.
pub struct MultiPop<'a, End> {
    pub keys: Args<'a>,
    pub end: End,
    pub count: u32,
}

impl<'a, End: Copy> MultiPop<'a, End> {
    /// `numkeys key [key ...] end [COUNT count]`
    pub fn parse(args: Args<'a>, ends: &[(&str, End)]) -> Result<Self, Error> {
        let key_count = at_least(1, args[0], "numkeys should be greater than 0")?;
        let Some((keys, [end, options @ ..])) = args[1..].split_at_checked(key_count as usize) else {
            return Err(Error::Syntax);
        };
        let end = one_of(end, ends)?;
        let mut count = 1;
        let mut rest = options;
        if let [option, value, after @ ..] = rest
            && is(option, "COUNT")
        {
            count = at_least(1, value, "count should be greater than 0")?;
            rest = after;
        }
        if !rest.is_empty() {
            return Err(Error::Syntax);
        }
        Ok(Self { keys, end, count })
    }
}

/// An argument as an error quotes it: up to `most` bytes, or to a zero byte as in C.
pub fn quote(arg: &[u8], most: usize) -> String {
    let len = arg.iter().take(most).take_while(|&&byte| byte != 0).count();
    String::from_utf8_lossy(&arg[..len]).into_owned()
}
