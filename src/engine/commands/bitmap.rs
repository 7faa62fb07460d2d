//! Strings as rows of bits.

use std::ops::RangeInclusive;

use super::{Args, Outcome, args, string};
use crate::engine::context::Context;
use crate::engine::keyspace::Usage;
use crate::engine::limits::Limit;
use crate::engine::value::{Collection, Text};
use crate::engine::{Error, Reply};
use crate::structures::bitmap::{self, BitOperation};
use crate::structures::decimal;
use crate::trace::{Kind, Label, Removal, TextEvent as Did, Tracer};

const OPERATIONS: [(&str, BitOperation); 8] = [
    ("AND", BitOperation::And),
    ("OR", BitOperation::Or),
    ("XOR", BitOperation::Xor),
    ("NOT", BitOperation::Not),
    ("DIFF", BitOperation::Diff),
    ("DIFF1", BitOperation::Diff1),
    ("ANDOR", BitOperation::AndOr),
    ("ONE", BitOperation::One),
];

/// `unit` is the number of bits that the offset counts in.
pub fn offset(cx: &Context, text: &[u8], unit: u32) -> Result<u64, Error> {
    let offset = decimal::parse_canonical(text)
        .and_then(|offset| u64::try_from(offset.checked_mul(unit.into())?).ok());
    let fits = |offset: &u64| ((offset / 8) as i64) < cx.engine.limits.get(Limit::StringBytes);
    offset.filter(fits).ok_or(Error::Fixed("bit offset is not an integer or out of range"))
}

/// Grows the string to hold `last_bit`, and runs `work`, which says whether it changed a bit.
pub fn edit(
    cx: &mut Context,
    key: &[u8],
    last_bit: u64,
    work: impl FnOnce(&mut Text, Tracer) -> bool,
) -> Result<(), Error> {
    cx.read::<Text>(key)?;
    // Only the offset is held to Redis's limit; a field may reach a little past it.
    let len = string::within_our_limit((last_bit / 8 + 1) as i64)?;
    cx.edit_or_create(
        key,
        |_| (Text::raw(Vec::new()), None),
        |text: &mut Text, env| {
            text.make_room(len, env.trace);
            env.is_modified = work(text, env.trace);
        },
    )?;
    cx.note_usage(key, Usage::Bits);
    Ok(())
}

/// Within the string, which [`edit`] has made long enough.
pub fn write(text: &mut Text, offset: u64, width: u32, (from, to): (i64, i64), trace: Tracer) {
    let bytes = (offset / 8) as u32..(offset + u64::from(width)).div_ceil(8) as u32;
    text.overwrite(bytes, |bytes| bitmap::write(bytes, offset % 8, width, to as u64), trace.quiet());
    trace.look(|| Did::WriteBits { offset: offset as u32, width, from, to });
}

pub fn setbit(cx: &mut Context, args: Args) -> Outcome {
    let offset = offset(cx, args[1], 1)?;
    let bit = args::one_of(args[2], &[("0", 0), ("1", 1)])
        .or(Err(Error::Fixed("bit is not an integer or out of range")))?;
    let mut old = 0;
    edit(cx, args[0], offset, |text, trace| {
        old = bitmap::read(text.bytes(), offset, 1) as i64;
        write(text, offset, 1, (old, bit), trace);
        old != bit
    })?;
    Ok(Reply::Int(old))
}

pub fn getbit(cx: &mut Context, args: Args) -> Outcome {
    let offset = offset(cx, args[1], 1)?;
    let Some((text, trace)) = cx.read::<Text>(args[0])? else { return Ok(Reply::Int(0)) };
    let value = bitmap::read(text.bytes(), offset, 1) as i64;
    trace.look(|| Did::ReadBits { offset: offset as u32, width: 1, value });
    Ok(Reply::Int(value))
}

/// The bits that a range counts in: 8 or 1.
fn unit(arg: Option<&&[u8]>) -> Result<u32, Error> {
    arg.map_or(Ok(8), |unit| args::one_of(unit, &[("BYTE", 8), ("BIT", 1)]))
}

fn bits(text: &Text, start: i64, end: i64, unit: u32) -> Option<RangeInclusive<u32>> {
    let units = args::clamped_range(start, end, i64::from(text.len()) * 8 / i64::from(unit))?;
    Some(units.start() * unit..=units.end() * unit + (unit - 1))
}

pub fn bitcount(cx: &mut Context, args: Args) -> Outcome {
    let (start, end, unit) = match args[1..] {
        [] => (0, -1, 8),
        [start, end] | [start, end, _] => (args::integer(start)?, args::integer(end)?, unit(args.get(3))?),
        _ => return Err(Error::Syntax),
    };
    let text = cx.read::<Text>(args[0])?.filter(|_| start >= 0 || start <= end || end >= 0);
    let ones = text.and_then(|(text, trace)| {
        let bits = bits(text, start, end, unit)?;
        let ones = bitmap::count_ones(text.bytes(), bits.clone());
        trace.look(|| Did::Count { first: *bits.start(), last: *bits.end(), ones });
        Some(ones)
    });
    Ok(Reply::count(ones.unwrap_or(0)))
}

pub fn bitpos(cx: &mut Context, args: Args) -> Outcome {
    let bit = match args::integer(args[1])? {
        bit @ (0 | 1) => bit == 1,
        _ => return Err(Error::Fixed("The bit argument must be 1 or 0.")),
    };
    if args.len() > 5 {
        return Err(Error::Syntax);
    }
    let number = |at: usize| args.get(at).map(|arg| args::integer(arg)).transpose();
    let start = number(2)?;
    let unit = unit(args.get(4))?;
    let end = number(3)?;
    let Some((text, trace)) = cx.read::<Text>(args[0])? else { return Ok(Reply::Int(-i64::from(bit))) };
    let Some(bits) = bits(text, start.unwrap_or(0), end.unwrap_or(-1), unit) else {
        return Ok(Reply::Int(-1));
    };
    let mut found = bitmap::find(text.bytes(), bits.clone(), bit);
    // With no end given, the string counts as followed by zeros.
    if found.is_none() && !bit && end.is_none() {
        found = Some(bits.end() + 1);
    }
    trace.look(|| Did::Find { first: *bits.start(), last: *bits.end(), bit, found });
    Ok(found.map_or(Reply::Int(-1), Reply::count))
}

pub fn bitop(cx: &mut Context, args: Args) -> Outcome {
    let (name, operation) =
        *OPERATIONS.iter().find(|(name, _)| args::is(args[0], name)).ok_or(Error::Syntax)?;
    let destination = args[1];
    let keys = &args[2..];
    match (operation, keys.len()) {
        (BitOperation::Not, 2..) => {
            return Err(Error::Fixed("BITOP NOT must be called with a single source key."));
        }
        (BitOperation::Diff | BitOperation::Diff1 | BitOperation::AndOr, 1) => {
            return Err(Error::Other(format!("BITOP {name} must be called with at least two source keys.")));
        }
        _ => {}
    }
    cx.notify_misses(keys);
    let source = |key: &&[u8]| Ok(cx.peek::<Text>(key)?.map_or(&[][..], Text::bytes));
    let sources: Vec<&[u8]> = keys.iter().map(source).collect::<Result<_, _>>()?;
    let result = operation.apply(&sources);
    let trace = cx.tracer(destination);
    let len = result.len();
    if len == 0 {
        cx.delete(destination, Removal::Replaced);
        return Ok(Reply::Int(0));
    }
    let sources = keys.iter().zip(sources).map(|(key, bytes)| (Label::new(key), Label::new(bytes))).collect();
    cx.notify_overwrite(destination, cx.kind_to_overwrite(destination), Kind::Text);
    cx.assign(destination, Text::raw(result), false, trace.quiet());
    cx.note_usage(destination, Usage::Bits);
    trace.look(|| Did::Combine { operation: name, sources });
    Ok(Reply::count(len))
}
