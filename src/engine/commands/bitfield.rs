//! Integers of any width at any bit of a string.

use super::args::{self, is};
use super::bitmap::{edit, offset, write};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::Text;
use crate::engine::{Error, Reply};
use crate::structures::{bitmap, decimal};
use crate::trace::{TextEvent, Tracer};

#[derive(Clone, Copy)]
enum Overflow {
    Wrap,
    Saturate,
    Fail,
}

#[derive(Clone, Copy)]
struct Field {
    is_signed: bool,
    width: u32,
    offset: u64,
}

#[derive(Clone, Copy)]
struct Change {
    is_increment: bool,
    amount: i64,
    overflow: Overflow,
}

impl Field {
    fn parse(cx: &Context, kind: &[u8], place: &[u8]) -> Result<Self, Error> {
        let (is_signed, width) = match kind
            .split_first()
            .map(|(letter, width)| (letter, decimal::parse_canonical(width)))
        {
            Some((b'i', Some(width @ 1..=64))) => (true, width as u32),
            Some((b'u', Some(width @ 1..=63))) => (false, width as u32),
            _ => {
                return Err(Error::Fixed(
                    "Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.",
                ));
            }
        };
        let offset = match place.strip_prefix(b"#") {
            Some(nth) => offset(cx, nth, width)?,
            None => offset(cx, place, 1)?,
        };
        Ok(Self { is_signed, width, offset })
    }

    fn least(self) -> i128 {
        if self.is_signed { -(1 << (self.width - 1)) } else { 0 }
    }

    fn wrapped(self, value: i128) -> i64 {
        ((value - self.least()).rem_euclid(1 << self.width) + self.least()) as i64
    }

    fn read(self, bytes: &[u8], trace: Tracer) -> i64 {
        let value = self.wrapped(bitmap::read(bytes, self.offset, self.width).into());
        trace.look(|| TextEvent::ReadBits { offset: self.offset as u32, width: self.width, value });
        value
    }

    fn changed(self, old: i64, change: Change) -> Option<i64> {
        let wanted = match change {
            Change { is_increment: true, amount, .. } => i128::from(old) + i128::from(amount),
            Change { amount, .. } if self.is_signed => amount.into(),
            // A negative number set in an unsigned field counts as a huge one.
            Change { amount, .. } => (amount as u64).into(),
        };
        let nearest = wanted.clamp(self.least(), self.least() + (1 << self.width) - 1);
        match change.overflow {
            Overflow::Wrap => Some(self.wrapped(wanted)),
            Overflow::Saturate => Some(nearest as i64),
            Overflow::Fail => (nearest == wanted).then_some(nearest as i64),
        }
    }
}

fn parse(cx: &Context, mut rest: Args) -> Result<Vec<(Field, Option<Change>)>, Error> {
    const OVERFLOWS: &[(&str, Overflow)] =
        &[("WRAP", Overflow::Wrap), ("SAT", Overflow::Saturate), ("FAIL", Overflow::Fail)];
    let mut operations = Vec::new();
    let mut overflow = Overflow::Wrap;
    while !rest.is_empty() {
        rest = match rest {
            [name, policy, after @ ..] if is(name, "OVERFLOW") => {
                overflow = args::one_of(policy, OVERFLOWS)
                    .or(Err(Error::Fixed("Invalid OVERFLOW type specified")))?;
                after
            }
            [name, kind, place, after @ ..] if is(name, "GET") => {
                operations.push((Field::parse(cx, kind, place)?, None));
                after
            }
            [name, kind, place, amount, after @ ..] => {
                let is_increment = args::one_of(name, &[("SET", false), ("INCRBY", true)])?;
                let field = Field::parse(cx, kind, place)?;
                operations
                    .push((field, Some(Change { is_increment, amount: args::integer(amount)?, overflow })));
                after
            }
            _ => return Err(Error::Syntax),
        };
    }
    Ok(operations)
}

pub fn bitfield(cx: &mut Context, args: Args) -> Outcome {
    let operations = parse(cx, &args[1..])?;
    let written = operations.iter().filter(|(_, change)| change.is_some());
    let Some(last_bit) = written.map(|(field, _)| field.offset + u64::from(field.width) - 1).max() else {
        cx.notify_misses(&args[..1]);
        let (bytes, trace) = match cx.read::<Text>(args[0])? {
            Some((text, trace)) => (text.bytes(), trace),
            None => (&[][..], Tracer::OFF),
        };
        return Ok(Reply::Array(
            operations.iter().map(|(field, _)| Reply::Int(field.read(bytes, trace))).collect(),
        ));
    };
    if cx.is_read_only {
        return Err(Error::Fixed("BITFIELD_RO only supports the GET subcommand"));
    }
    let mut replies = Vec::new();
    edit(cx, args[0], last_bit, |text, trace| {
        let mut has_changed = false;
        for (field, change) in operations {
            let old = field.read(text.bytes(), if change.is_some() { Tracer::OFF } else { trace });
            replies.push(match change.map(|change| (change, field.changed(old, change))) {
                None => Reply::Int(old),
                Some((_, None)) => Reply::Nil,
                Some((change, Some(new))) => {
                    write(text, field.offset, field.width, (old, new), trace);
                    has_changed |= new != old;
                    Reply::Int(if change.is_increment { new } else { old })
                }
            });
        }
        has_changed
    })?;
    Ok(Reply::Array(replies))
}
