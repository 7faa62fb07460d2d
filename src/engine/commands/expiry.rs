//! Setting and reading a key's deadline on the virtual clock.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::notifications::Class;
use crate::engine::{Error, Millis, Reply};

/// How a number stands for a moment.
#[derive(Clone, Copy, PartialEq)]
pub struct Timing {
    pub unit: Millis,
    from_now: bool,
}

impl Timing {
    pub const IN_SECONDS: Self = Self { unit: 1000, from_now: true };
    pub const IN_MILLIS: Self = Self { unit: 1, from_now: true };
    pub const AT_SECONDS: Self = Self { unit: 1000, from_now: false };
    pub const AT_MILLIS: Self = Self { unit: 1, from_now: false };

    pub fn named(option: &[u8]) -> Option<Self> {
        args::one_of(
            option,
            &[
                ("EX", Self::IN_SECONDS),
                ("PX", Self::IN_MILLIS),
                ("EXAT", Self::AT_SECONDS),
                ("PXAT", Self::AT_MILLIS),
            ],
        )
        .ok()
    }

    pub fn origin(self, now: Millis) -> Millis {
        if self.from_now { now } else { 0 }
    }

    pub fn deadline(self, cx: &Context, amount: i64) -> Result<Millis, Error> {
        let deadline =
            amount.checked_mul(self.unit).and_then(|millis| millis.checked_add(self.origin(cx.engine.now)));
        deadline.ok_or_else(|| Self::invalid(cx))
    }

    /// As SET reads it.
    pub fn positive_deadline(self, cx: &Context, amount: &[u8]) -> Result<Millis, Error> {
        self.deadline(
            cx,
            Some(args::integer(amount)?).filter(|amount| *amount > 0).ok_or_else(|| Self::invalid(cx))?,
        )
    }

    pub fn invalid(cx: &Context) -> Error {
        Error::Other(format!("invalid expire time in '{}' command", cx.command.to_ascii_lowercase()))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Condition {
    only_without: bool,
    only_with: bool,
    only_later: bool,
    only_sooner: bool,
}

impl Condition {
    pub fn parse(options: Args) -> Result<Self, Error> {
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
    pub fn allows(&self, current: Option<Millis>, new: Millis) -> bool {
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

/// Writes a key, and gives it the deadline if there is one. If that has come already, subscribers hear only
/// that the old key has gone.
pub fn write_until(cx: &mut Context, key: &[u8], deadline: Option<Millis>, write: impl FnOnce(&mut Context)) {
    let is_past = deadline.is_some_and(|deadline| deadline <= cx.engine.now);
    let deletes_old_key = is_past && cx.keyspace().get(key).is_some();
    cx.is_hushed = is_past;
    write(cx);
    if deadline.is_some() {
        cx.expire_at(key, deadline);
    }
    cx.is_hushed = false;
    if deletes_old_key {
        cx.notify(Class::Generic, "del", key);
    }
}

fn set_deadline(cx: &mut Context, args: Args, timing: Timing) -> Outcome {
    let key = args[0];
    let condition = Condition::parse(&args[2..])?;
    let deadline = timing.deadline(cx, args::integer(args[1])?)?;
    let is_allowed = cx.slot(key).is_some_and(|slot| condition.allows(slot.expires_at, deadline));
    if is_allowed {
        cx.expire_at(key, Some(deadline));
    }
    Ok(Reply::count(is_allowed))
}

fn read_deadline(cx: &Context, key: &[u8], timing: Timing) -> Outcome {
    Ok(Reply::Int(match cx.slot(key).map(|slot| slot.expires_at) {
        None => -2,
        Some(None) => -1,
        Some(Some(deadline)) => {
            (deadline - timing.origin(cx.engine.now)).saturating_add(timing.unit / 2) / timing.unit
        }
    }))
}

pub fn expire(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, Timing::IN_SECONDS)
}

pub fn pexpire(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, Timing::IN_MILLIS)
}

pub fn expireat(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, Timing::AT_SECONDS)
}

pub fn pexpireat(cx: &mut Context, args: Args) -> Outcome {
    set_deadline(cx, args, Timing::AT_MILLIS)
}

pub fn ttl(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], Timing::IN_SECONDS)
}

pub fn pttl(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], Timing::IN_MILLIS)
}

pub fn expiretime(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], Timing::AT_SECONDS)
}

pub fn pexpiretime(cx: &mut Context, args: Args) -> Outcome {
    read_deadline(cx, args[0], Timing::AT_MILLIS)
}

pub fn persist(cx: &mut Context, args: Args) -> Outcome {
    let had_deadline = cx.slot(args[0]).is_some_and(|slot| slot.expires_at.is_some());
    if had_deadline {
        cx.expire_at(args[0], None);
    }
    Ok(Reply::count(had_deadline))
}
