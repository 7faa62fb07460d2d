//! DUMP and RESTORE: a key's value as bytes, and back. `rdb` has the format.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::rdb::{self, Damage};
use crate::engine::{Error, Reply};
use crate::trace::{KeyEvent, PayloadPart, Tracer};

/// Redis counts idle seconds on a clock of 24 bits, which wraps round.
const IDLE_CLOCK: i64 = 1 << 24;
const BAD_FORMAT: Error = Error::Fixed("Bad data format");

pub fn dump(cx: &mut Context, args: Args) -> Outcome {
    let Some(slot) = cx.slot(args[0]) else { return Ok(Reply::Nil) };
    let payload = rdb::dump(&slot.value, cx.engine.limits.get(Limit::Compression) == 1);
    report(&payload, false, cx.tracer(args[0]));
    Ok(Reply::Bulk(payload.into()))
}

#[derive(Default)]
struct Options {
    replaces: bool,
    /// The time is a deadline, and not how long the key has left.
    is_absolute: bool,
    idle_seconds: Option<i64>,
    frequency: Option<i64>,
}

impl Options {
    fn parse(mut rest: Args) -> Result<Self, Error> {
        let mut options = Self::default();
        while let Some(option) = rest.split_off_first() {
            if is(option, "REPLACE") {
                options.replaces = true;
            } else if is(option, "ABSTTL") {
                options.is_absolute = true;
            } else if is(option, "IDLETIME") && options.frequency.is_none() {
                let [seconds] = args::take(&mut rest)?;
                options.idle_seconds =
                    Some(up_to(i64::MAX, seconds, "Invalid IDLETIME value, must be >= 0")?);
            } else if is(option, "FREQ") && options.idle_seconds.is_none() {
                let [frequency] = args::take(&mut rest)?;
                options.frequency =
                    Some(up_to(255, frequency, "Invalid FREQ value, must be >= 0 and <= 255")?);
            } else {
                return Err(Error::Syntax);
            }
        }
        Ok(options)
    }
}

fn up_to(most: i64, arg: &[u8], message: &'static str) -> Result<i64, Error> {
    let number = args::integer(arg)?;
    if (0..=most).contains(&number) { Ok(number) } else { Err(Error::Fixed(message)) }
}

pub fn restore(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let payload = args[2];
    let options = Options::parse(&args[3..])?;
    if cx.slot(key).is_some() && !options.replaces {
        return Err(Error::Coded("BUSYKEY Target key name already exists."));
    }
    let now = cx.engine.now;
    let deadline = match up_to(i64::MAX, args[1], "Invalid TTL value, must be >= 0")? {
        0 => None,
        time if options.is_absolute => Some(time),
        // As in Redis, a sum that overflows lies in the past.
        time => Some(now.wrapping_add(time)),
    };
    if !rdb::is_sealed(payload) {
        return Err(Error::Fixed("DUMP payload version or checksum are wrong"));
    }
    let (stored, unpacked_bytes) = match rdb::unpack(payload) {
        Ok((stored, _)) if stored.is_empty() => return Err(BAD_FORMAT),
        Ok(unpacked) => unpacked,
        Err(Damage::TooLarge) => {
            return Err(Error::Fixed("zscope refuses a payload that unpacks to so much"));
        }
        Err(_) => return Err(BAD_FORMAT),
    };
    cx.effort.spend(unpacked_bytes as u64)?;

    report(payload, true, cx.tracer(key));
    cx.restore(key, &stored, deadline);
    if let Some(seconds) = options.idle_seconds
        && let Some(slot) = cx.keyspace_mut().get_mut(key)
    {
        slot.used_at = now - seconds % IDLE_CLOCK * 1000;
    }
    Ok(Reply::ok())
}

/// A step for each part of the payload. RESTORE starts with the checks, which stand at its end.
fn report(payload: &[u8], is_restored: bool, trace: Tracer) {
    use PayloadPart::{Checks, Form, Value};
    for part in if is_restored { [Checks, Form, Value] } else { [Form, Value, Checks] } {
        trace.look(|| KeyEvent::Payload { payload: rdb::describe(payload), part, is_restored });
    }
}
