//! Deadlines on a hash's fields, and the commands that take a FIELDS list.

use super::args::{self, is};
use super::expiry::{Condition, Timing};
use super::hash::{edit_or_create, for_each_field, replies};
use super::{Args, Notifies, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{Env, Hash};
use crate::engine::{Error, Millis, Reply};
use crate::trace::data::Intent;

/// Redis keeps a field's deadline in 48 bits, and holds two of them back.
const LATEST: Millis = (1 << 46) - 1;
const NO_FIELD: Reply = Reply::Int(-2);
const NO_DEADLINE: Reply = Reply::Int(-1);

fn deadline(cx: &Context, timing: Timing, amount: &[u8]) -> Result<Millis, Error> {
    let amount = Some(args::integer(amount)?)
        .filter(|amount| *amount >= 0)
        .ok_or(Error::Fixed("invalid expire time, must be >= 0"))?;
    Some(timing.deadline(cx, amount)?)
        .filter(|deadline| *deadline <= LATEST)
        .ok_or_else(|| Timing::invalid(cx))
}

/// `FIELDS numfields field...` and nothing else.
fn listed_fields(args: Args<'_>) -> Result<Args<'_>, Error> {
    if !is(args[0], "FIELDS") {
        return Err(Error::Fixed("Mandatory argument FIELDS is missing or not at the right position"));
    }
    let count = args::at_least(1, args[1], "Number of fields must be a positive integer")?;
    let fields = &args[2..];
    if count as usize != fields.len() {
        return Err(Error::Fixed("The `numfields` parameter must match the number of arguments"));
    }
    Ok(fields)
}

/// A FIELDS list anywhere among options. `count` reads its length from what follows the keyword.
/// `option` takes what it needs from the rest, and says whether it knows the word.
fn fields_among_options<'a>(
    mut rest: Args<'a>,
    count: impl Fn(Args) -> Result<usize, Error>,
    mut option: impl FnMut(&[u8], &mut Args<'a>) -> Result<bool, Error>,
) -> Result<Args<'a>, Error> {
    let mut fields = None;
    while let Some(word) = rest.split_off_first() {
        if !is(word, "FIELDS") {
            let is_known = option(word, &mut rest)?;
            if !is_known {
                return Err(Error::Other(format!("unknown argument: {}", args::quote(word, usize::MAX))));
            }
        } else if fields.is_some() {
            return Err(Error::Fixed("FIELDS keyword specified multiple times"));
        } else {
            fields =
                Some(&rest.split_off(..=count(rest)?).ok_or(Error::Fixed("wrong number of arguments"))?[1..]);
        }
    }
    fields.ok_or(Error::Fixed("missing FIELDS argument"))
}

/// For a field that is there. Whether it still is: a deadline that has come deletes it.
fn apply(hash: &mut Hash, name: &[u8], deadline: Millis, env: &mut Env) -> bool {
    if deadline <= env.now {
        hash.expire(name, env.trace);
    } else {
        hash.set_deadline(name, Some(deadline), env);
    }
    deadline > env.now
}

/// The keyspace event for [`apply`].
fn event_for(deadline: Millis, now: Millis) -> Notifies {
    Notifies::As(if deadline <= now { &["hdel"] } else { &["hexpire"] })
}

fn allow_deadlines(cx: &mut Context, key: &[u8]) -> Result<(), Error> {
    cx.edit(key, |hash: &mut Hash, env| hash.allow_deadlines(env.trace)).map(drop)
}

fn expire(cx: &mut Context, args: Args, timing: Timing) -> Outcome {
    cx.read::<Hash>(args[0])?;
    let deadline = deadline(cx, timing, args[1])?;
    let mut condition = None;
    let count = |rest: Args| match rest {
        [count, _, ..] => args::small_count(count, "Parameter `numFields` should be greater than 0"),
        _ => Err(Error::Fixed("FIELDS requires at least numfields and one field argument")),
    };
    let names = fields_among_options(&args[2..], count, |word, _| match Condition::parse(&[word]) {
        Ok(parsed) if condition.is_some_and(|earlier| earlier != parsed) => {
            Err(Error::Fixed("Multiple condition flags specified"))
        }
        parsed => Ok(parsed.map(|parsed| condition = Some(parsed)).is_ok()),
    })?;
    let condition = condition.unwrap_or_default();
    cx.notifies = event_for(deadline, cx.engine.now);
    allow_deadlines(cx, args[0])?;
    let found = for_each_field(cx, args[0], names, Intent::Write, |hash, name, env| {
        match hash.get(name, env.trace) {
            None => NO_FIELD,
            Some(field) if !condition.allows(field.deadline, deadline) => Reply::Int(0),
            Some(_) => Reply::Int(if apply(hash, name, deadline, env) { 1 } else { 2 }),
        }
    })?;
    Ok(replies(found, names, NO_FIELD))
}

pub fn hexpire(cx: &mut Context, args: Args) -> Outcome {
    expire(cx, args, Timing::IN_SECONDS)
}

pub fn hpexpire(cx: &mut Context, args: Args) -> Outcome {
    expire(cx, args, Timing::IN_MILLIS)
}

pub fn hexpireat(cx: &mut Context, args: Args) -> Outcome {
    expire(cx, args, Timing::AT_SECONDS)
}

pub fn hpexpireat(cx: &mut Context, args: Args) -> Outcome {
    expire(cx, args, Timing::AT_MILLIS)
}

/// `timed` gives the reply for a field that has a deadline.
fn for_each_deadline(
    cx: &mut Context,
    args: Args,
    timed: impl Fn(&mut Hash, &[u8], Millis, &mut Env) -> i64,
) -> Outcome {
    cx.read::<Hash>(args[0])?;
    let names = listed_fields(&args[1..])?;
    let found = for_each_field(cx, args[0], names, Intent::Read, |hash, name, env| {
        match hash.get(name, env.trace) {
            Some(field) => {
                field.deadline.map_or(NO_DEADLINE, |deadline| Reply::Int(timed(hash, name, deadline, env)))
            }
            None => NO_FIELD,
        }
    })?;
    Ok(replies(found, names, NO_FIELD))
}

/// Unlike TTL, these round up.
fn read(cx: &mut Context, args: Args, timing: Timing) -> Outcome {
    for_each_deadline(cx, args, |_, _, deadline, env| {
        (deadline - timing.origin(env.now) + timing.unit - 1) / timing.unit
    })
}

pub fn httl(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Timing::IN_SECONDS)
}

pub fn hpttl(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Timing::IN_MILLIS)
}

pub fn hexpiretime(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Timing::AT_SECONDS)
}

pub fn hpexpiretime(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Timing::AT_MILLIS)
}

pub fn hpersist(cx: &mut Context, args: Args) -> Outcome {
    for_each_deadline(cx, args, |hash, name, _, env| {
        hash.set_deadline(name, None, env);
        1
    })
}

pub fn hgetdel(cx: &mut Context, args: Args) -> Outcome {
    cx.read::<Hash>(args[0])?;
    let names = listed_fields(&args[1..])?;
    let found = for_each_field(cx, args[0], names, Intent::Pop, |hash, name, env| {
        let field = hash.peek(name);
        hash.remove(name, env.trace);
        Reply::or_nil(field.map(|field| field.value))
    })?;
    Ok(replies(found, names, Reply::Nil))
}

/// What HGETEX and HSETEX are told.
#[derive(Default)]
struct Options<'a> {
    fields: Args<'a>,
    deadline: Option<Millis>,
    /// KEEPTTL, or for HGETEX, PERSIST.
    is_untimed: bool,
    /// FXX or FNX.
    must_exist: Option<bool>,
}

impl<'a> Options<'a> {
    fn parse(cx: &Context, args: Args<'a>, writes: bool) -> Result<Self, Error> {
        let mut options = Self::default();
        let untimed = if writes { "KEEPTTL" } else { "PERSIST" };
        let count = |rest: Args| {
            let count = rest.first().ok_or(Error::Arity(cx.command))?;
            Ok(args::small_count(count, "invalid number of fields")? * (1 + usize::from(writes)))
        };
        let fields = fields_among_options(args, count, |word, rest| {
            let timing = Timing::named(word);
            if (timing.is_some() || is(word, untimed)) && (options.is_untimed || options.deadline.is_some()) {
                return Err(Error::Other(format!(
                    "Only one of EX, PX, EXAT, PXAT or {untimed} arguments can be specified"
                )));
            }
            match (timing, args::one_of(word, &[("FNX", false), ("FXX", true)]).ok().filter(|_| writes)) {
                (Some(timing), _) => {
                    let amount = rest.split_off_first().ok_or(Error::Fixed("missing expire time"))?;
                    options.deadline = Some(deadline(cx, timing, amount)?);
                }
                (_, Some(_)) if options.must_exist.is_some() => {
                    return Err(Error::Fixed("Only one of FXX or FNX arguments can be specified"));
                }
                (_, Some(must_exist)) => options.must_exist = Some(must_exist),
                _ if is(word, untimed) => options.is_untimed = true,
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        Ok(Self { fields, ..options })
    }
}

pub fn hgetex(cx: &mut Context, args: Args) -> Outcome {
    cx.read::<Hash>(args[0])?;
    let Options { fields, deadline, is_untimed, .. } = Options::parse(cx, &args[1..], false)?;
    super::hash::admit_values(cx, args[0], fields)?;
    if let Some(deadline) = deadline {
        cx.notifies = event_for(deadline, cx.engine.now);
    }
    if is_untimed || deadline.is_some() {
        allow_deadlines(cx, args[0])?;
    }
    let found = for_each_field(cx, args[0], fields, Intent::Read, |hash, name, env| {
        let Some(field) = hash.fetch(name, env.trace) else { return Reply::Nil };
        match deadline {
            Some(deadline) => _ = apply(hash, name, deadline, env),
            None if is_untimed && field.deadline.is_some() => hash.set_deadline(name, None, env),
            None => {}
        }
        Reply::Bulk(field.value)
    })?;
    Ok(replies(found, fields, Reply::Nil))
}

pub fn hsetex(cx: &mut Context, args: Args) -> Outcome {
    let Options { fields, deadline, is_untimed, must_exist } = Options::parse(cx, &args[1..], true)?;
    let hash = cx.read::<Hash>(args[0])?;
    let exists = |name| hash.is_some_and(|(hash, _)| hash.peek(name).is_some());
    if must_exist.is_some_and(|must_exist| fields.chunks(2).any(|pair| exists(pair[0]) != must_exist)) {
        return Ok(Reply::Int(0));
    }
    cx.notifies = Notifies::As(match deadline {
        None => &["hset"],
        Some(deadline) if deadline <= cx.engine.now => &["hset", "hdel"],
        Some(_) => &["hset", "hexpire"],
    });
    edit_or_create(cx, args[0], |hash, env| {
        hash.expect(fields, env);
        if deadline.is_some() {
            hash.allow_deadlines(env.trace);
        }
        for (nth, pair) in fields.chunks(2).enumerate() {
            env.watch_nth(hash, Intent::Write, nth, pair[0], |hash, env| {
                hash.set(pair[0], pair[1], is_untimed || deadline.is_some(), env);
                deadline.map(|deadline| apply(hash, pair[0], deadline, env))
            });
        }
    })?;
    Ok(Reply::Int(1))
}
