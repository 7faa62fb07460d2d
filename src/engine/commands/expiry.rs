//! Setting and reading a key's deadline on the virtual clock.

use super::args::{self, is};
use super::keys::slot;
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::{Error, Millis, Reply};
use crate::trace::{KeyEvent, Removal};

const SECOND: Millis = 1000;
const MILLISECOND: Millis = 1;
const EPOCH: Millis = 0;

#[derive(Default)]
struct Condition {
    only_without: bool,
    only_with: bool,
    only_later: bool,
    only_sooner: bool,
}

impl Condition {
    fn parse(options: Args) -> Result<Self, Error> {
        let mut condition = Self::default();
        for option in options {
            *match option {
                _ if is(option, "NX") => &mut condition.only_without,
                _ if is(option, "XX") => &mut condition.only_with,
                _ if is(option, "GT") => &mut condition.only_later,
                _ if is(option, "LT") => &mut condition.only_sooner,
                _ => {
                    return Err(Error::Other(format!(
                        "Unsupported option {}",
                        args::quote(option, usize::MAX)
                    )));
                }
            } = true;
        }
        let Self { only_without, only_with, only_later, only_sooner } = condition;
        if only_without && (only_with || only_later || only_sooner) {
            Err(Error::Fixed("NX and XX, GT or LT options at the same time are not compatible"))
        } else if only_later && only_sooner {
            Err(Error::Fixed("GT and LT options at the same time are not compatible"))
        } else {
            Ok(condition)
        }
    }

    /// No deadline counts as an infinitely late one.
    fn allows(&self, current: Option<Millis>, new: Millis) -> bool {
        match current {
            None => !self.only_with && !self.only_later,
            Some(current) => {
                !self.only_without
                    && (!self.only_later || new > current)
                    && (!self.only_sooner || new < current)
            }
        }
    }
}

fn set_deadline(cx: &mut Context, args: Args, unit: Millis, origin: Millis) -> Outcome {
    let (key, condition) = (args[0], Condition::parse(&args[2..])?);
    let deadline = args::integer(args[1])?.checked_mul(unit).and_then(|millis| millis.checked_add(origin));
    let deadline = deadline.ok_or_else(|| {
        Error::Other(format!("invalid expire time in '{}' command", cx.command.to_lowercase()))
    })?;
    if !slot(cx, key).is_some_and(|slot| condition.allows(slot.expires_at, deadline)) {
        return Ok(Reply::Int(0));
    }
    if deadline <= cx.engine.now {
        cx.delete(key, Removal::Expired);
    } else {
        store_deadline(cx, key, Some(deadline));
    }
    Ok(Reply::Int(1))
}

fn store_deadline(cx: &mut Context, key: &[u8], deadline: Option<Millis>) {
    cx.engine.keyspace.set_expiry(key, deadline);
    cx.tracer(key).look(|| KeyEvent::Expiry { in_millis: deadline.map(|deadline| deadline - cx.engine.now) });
}

fn read_deadline(cx: &Context, key: &[u8], unit: Millis, origin: Millis) -> Outcome {
    Ok(Reply::Int(match slot(cx, key).map(|slot| slot.expires_at) {
        None => -2,
        Some(None) => -1,
        Some(Some(deadline)) => (deadline - origin).saturating_add(unit / 2) / unit,
    }))
}

pub fn expire(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, SECOND, cx.engine.now)
}

pub fn pexpire(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, MILLISECOND, cx.engine.now)
}

pub fn expireat(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, SECOND, EPOCH)
}

pub fn pexpireat(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, MILLISECOND, EPOCH)
}

pub fn ttl(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], SECOND, cx.engine.now)
}

pub fn pttl(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], MILLISECOND, cx.engine.now)
}

pub fn expiretime(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], SECOND, EPOCH)
}

pub fn pexpiretime(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], MILLISECOND, EPOCH)
}

pub fn persist(cx: &mut Context, args: Args) -> Outcome {
    let had_deadline = slot(cx, args[0]).is_some_and(|slot| slot.expires_at.is_some());
    if had_deadline {
        store_deadline(cx, args[0], None);
    }
    Ok(Reply::count(had_deadline))
}
