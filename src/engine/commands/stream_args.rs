//! Readers for the arguments of stream commands: ids, ranges of ids, and how to trim.

use std::ops::RangeInclusive;

use super::Args;
use super::args::{self, is};
use crate::engine::context::Context;
use crate::engine::{Error, Limit};
use crate::structures::decimal;
use crate::structures::stream::{References, Stream, Threshold, Trim};
use crate::trace::EntryId;

const BAD_ID: Error = Error::Fixed("Invalid stream ID specified as stream command argument");
const LONGEST_ID: usize = 127;
const REFERENCES: &[(&str, References)] =
    &[("KEEPREF", References::Keep), ("DELREF", References::Delete), ("ACKED", References::Respect)];

fn part(text: &[u8]) -> Result<u64, Error> {
    let text = str::from_utf8(text.trim_ascii_start()).or(Err(BAD_ID))?;
    text.parse().or(Err(BAD_ID))
}

/// `5-3`, or `5` with this sequence number.
fn id_or(arg: &[u8], sequence: u64) -> Result<EntryId, Error> {
    match arg.iter().position(|byte| *byte == b'-') {
        _ if arg.len() > LONGEST_ID => Err(BAD_ID),
        Some(dash) => Ok(EntryId { millis: part(&arg[..dash])?, sequence: part(&arg[dash + 1..])? }),
        None => Ok(EntryId { millis: part(arg)?, sequence }),
    }
}

pub fn id(arg: &[u8]) -> Result<EntryId, Error> {
    id_or(arg, 0)
}

pub fn ids(args: Args) -> Result<Vec<EntryId>, Error> {
    args.iter().map(|arg| id(arg)).collect()
}

/// An id, or `-` or `+` for the lowest or the highest.
pub fn bound(arg: &[u8], sequence: u64) -> Result<EntryId, Error> {
    match arg {
        b"-" => Ok(EntryId::MIN),
        b"+" => Ok(EntryId::MAX),
        _ => id_or(arg, sequence),
    }
}

/// The first id of a range. `(` before an id leaves that id out.
pub fn start(arg: &[u8]) -> Result<EntryId, Error> {
    match arg {
        [b'(', open @ ..] => id(open)?.next().ok_or(Error::Fixed("invalid start ID for the interval")),
        _ => bound(arg, 0),
    }
}

pub fn range(first: &[u8], last: &[u8]) -> Result<RangeInclusive<EntryId>, Error> {
    let first = start(first)?;
    let last = match last {
        [b'(', open @ ..] => {
            id_or(open, u64::MAX)?.previous().ok_or(Error::Fixed("invalid end ID for the interval"))?
        }
        _ => bound(last, u64::MAX)?,
    };
    Ok(first..=last)
}

/// An integer, with an error text of the command's own.
pub fn integer_or(arg: &[u8], message: &'static str) -> Result<i64, Error> {
    decimal::parse_canonical(arg).ok_or(Error::Fixed(message))
}

pub fn name(arg: &[u8]) -> String {
    args::quote(arg, usize::MAX)
}

/// The place of the group that `key group` name, for a command that cannot do without it.
pub fn group(cx: &Context, args: Args) -> Result<usize, Error> {
    let place = cx.read::<Stream>(args[0])?.and_then(|(stream, _)| stream.place_of_group(args[1]).ok());
    place.ok_or_else(|| {
        Error::NoGroup(format!("No such key '{}' or consumer group '{}'", name(args[0]), name(args[1])))
    })
}

/// The same for XGROUP and XINFO, which have found the stream and word it differently.
pub fn group_in(stream: &Stream, args: Args) -> Result<usize, Error> {
    let missing = |_| {
        Error::NoGroup(format!("No such consumer group '{}' for key name '{}'", name(args[1]), name(args[0])))
    };
    stream.place_of_group(args[1]).map_err(missing)
}

/// Bounds work on so many ids. Each may mean a walk through a node, and closing up the pending entries.
pub fn afford(cx: &Context, key: &[u8], ids: usize) -> Result<(), Error> {
    const MOVES_PER_FUEL: usize = 128;
    let Some(stream) = cx.keyspace().stream(key) else { return Ok(()) };
    let walk = stream.len() as usize / stream.nodes().len().max(1);
    let pending: usize = stream.groups.iter().map(|group| group.pending.len()).sum();
    cx.effort.spend(ids as u64 * (walk + pending / MOVES_PER_FUEL) as u64)
}

/// The id that XADD is asked for.
#[derive(Clone, Copy)]
pub enum NewId {
    /// `*`
    Now,
    /// `5-*`
    At(u64),
    Exactly(EntryId),
}

impl NewId {
    pub fn parse(arg: &[u8]) -> Result<Self, Error> {
        match arg {
            b"*" => Ok(Self::Now),
            [millis @ .., b'-', b'*'] => part(millis).map(Self::At),
            _ => id(arg).map(Self::Exactly),
        }
    }

    pub fn after(self, last: EntryId, now: u64) -> Result<EntryId, Error> {
        let next = last
            .next()
            .ok_or(Error::Fixed("The stream has exhausted the last possible ID, unable to add more items"))?;
        let id = match self {
            // Even if the clock is behind the last id, ids never go back.
            Self::Now => next.max(EntryId { millis: now, sequence: 0 }),
            Self::At(millis) if millis == next.millis => next,
            Self::At(millis) => EntryId { millis, sequence: 0 },
            Self::Exactly(id) => id,
        };
        if id <= last {
            return Err(Error::Fixed(
                "The ID specified in XADD is equal or smaller than the target stream top item",
            ));
        }
        Ok(id)
    }
}

/// The options that XADD and XTRIM share, as far as they have been read.
#[derive(Default)]
pub struct TrimOptions {
    threshold: Option<Threshold>,
    is_approximate: bool,
    limit: Option<u32>,
    references: Option<References>,
}

impl TrimOptions {
    /// Takes one option off the front of `rest`. Whether there was one.
    pub fn take(&mut self, rest: &mut Args) -> Result<bool, Error> {
        match **rest {
            [option, _, ..] if is(option, "MAXLEN") || is(option, "MINID") => {
                if self.threshold.is_some() {
                    return Err(Error::Fixed(
                        "syntax error, MAXLEN and MINID options at the same time are not compatible",
                    ));
                }
                if let [_, sign @ (b"~" | b"="), _, ..] = **rest {
                    self.is_approximate = sign == b"~";
                    rest.split_off_first();
                }
                let [_, value] = args::take(rest)?;
                self.threshold = Some(if is(option, "MINID") {
                    Threshold::MinId(id(value)?)
                } else {
                    Threshold::MaxLen(not_negative(value, "The MAXLEN argument must be >= 0.")?)
                });
            }
            [option, value, ..] if is(option, "LIMIT") => {
                self.limit = Some(not_negative(value, "The LIMIT argument must be >= 0.")?);
                *rest = &rest[2..];
            }
            [option, ..]
                if self.references.is_none()
                    && let Ok(references) = args::one_of(option, REFERENCES) =>
            {
                self.references = Some(references);
                rest.split_off_first();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `None` if no trimming is asked for.
    pub fn finish(self, cx: &Context) -> Result<Option<Trim>, Error> {
        if self.threshold.is_none() && self.limit.is_some_and(|limit| limit > 0) {
            return Err(Error::Fixed(
                "syntax error, LIMIT cannot be used without specifying a trimming strategy",
            ));
        } else if self.threshold.is_none() && cx.command == "XTRIM" {
            return Err(Error::Fixed("syntax error, XTRIM must be called with a trimming strategy"));
        }
        let limit = match (self.limit, self.is_approximate) {
            (Some(_), false) => {
                return Err(Error::Fixed("syntax error, LIMIT cannot be used without the special ~ option"));
            }
            (Some(limit), true) => limit,
            (None, false) => 0,
            // A hundred nodes, so that one command never takes long.
            (None, true) => match cx.engine.limits.get(Limit::StreamNodeEntries) {
                0 => 10_000,
                entries => entries.min(10_000) as u32 * 100,
            },
        };
        let references = self.references.unwrap_or_default();
        Ok(self.threshold.map(|threshold| Trim {
            threshold,
            is_approximate: self.is_approximate,
            limit,
            references,
        }))
    }
}

pub fn not_negative(arg: &[u8], message: &'static str) -> Result<u32, Error> {
    args::integer(arg)?;
    args::at_least(0, arg, message)
}

/// `[KEEPREF|DELREF|ACKED] IDS numids id ...`, in either order. The ids are not read yet.
pub fn deletion<'a>(mut rest: Args<'a>) -> Result<(References, Args<'a>), Error> {
    let mut references = None;
    let mut ids = None;
    while let Some(option) = rest.split_off_first() {
        if is(option, "IDS")
            && let Some(count) = rest.split_off_first()
        {
            let count = args::at_least(1, count, "Number of IDs must be a positive integer")?;
            let too_few = Error::Fixed("The `numids` parameter must match the number of arguments");
            ids = Some(rest.split_off(..count as usize).ok_or(too_few)?);
        } else if references.replace(args::one_of(option, REFERENCES)?).is_some() {
            return Err(Error::Syntax);
        }
    }
    Ok((references.unwrap_or_default(), ids.ok_or(Error::Fixed("IDS option is required"))?))
}
