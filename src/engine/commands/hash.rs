//! Hash commands, apart from those on deadlines.

use super::counter::{NOT_FINITE, OVERFLOW, long_double};
use super::sampling::{self, Sample};
use super::{Args, Outcome, args};
use crate::engine::context::Context;
use crate::engine::long_double::LongDouble;
use crate::engine::value::{Collection, Env, Field, Hash};
use crate::engine::{Error, Reply};
use crate::structures::{Bytes, decimal};
use crate::trace::data::Intent;
use crate::trace::{Label, TextEvent};

pub fn edit_or_create<R: Default>(
    cx: &mut Context,
    key: &[u8],
    work: impl FnOnce(&mut Hash, &mut Env) -> R,
) -> Result<R, Error> {
    cx.edit_or_create(key, |_| (Hash::default(), None), work)
}

/// The result of `work` for each name; none at all if there is no such key.
pub fn for_each_field<R>(
    cx: &mut Context,
    key: &[u8],
    names: Args,
    intent: Intent,
    mut work: impl FnMut(&mut Hash, &[u8], &mut Env) -> R,
) -> Result<Option<Vec<R>>, Error> {
    cx.edit(key, |hash: &mut Hash, env| {
        let mut results = Vec::new();
        for (nth, name) in names.iter().enumerate() {
            results.push(env.watch_nth(hash, intent, nth, name, |hash, env| work(hash, name, env)));
        }
        results
    })
}

/// One reply for each name, which is `absent` for all if there is no such key.
pub fn replies(found: Option<Vec<Reply>>, names: Args, absent: Reply) -> Reply {
    Reply::Array(found.unwrap_or_else(|| vec![absent; names.len()]))
}

fn get(cx: &mut Context, key: &[u8], name: &[u8]) -> Result<Option<Bytes>, Error> {
    let field = cx.edit(key, |hash: &mut Hash, env| {
        env.trace.watch(hash, Intent::Read, name, |hash| hash.fetch(name, env.trace))
    })?;
    Ok(field.flatten().map(|field| field.value))
}

pub fn hset(cx: &mut Context, args: Args) -> Outcome {
    if args.len().is_multiple_of(2) {
        return Err(Error::Arity(cx.command));
    }
    let added = edit_or_create(cx, args[0], |hash, env| {
        hash.expect(&args[1..], env);
        let mut added = 0;
        for (nth, [name, value]) in args[1..].as_chunks().0.iter().enumerate() {
            if env.watch_nth(hash, Intent::Write, nth, name, |hash, env| hash.set(name, value, false, env)) {
                added += 1;
            }
        }
        added
    })?;
    Ok(Reply::Int(added))
}

pub fn hmset(cx: &mut Context, args: Args) -> Outcome {
    hset(cx, args).map(|_| Reply::ok())
}

pub fn hsetnx(cx: &mut Context, args: Args) -> Outcome {
    let exists = cx.peek::<Hash>(args[0])?.is_some_and(|hash| hash.peek(args[1]).is_some());
    if exists { get(cx, args[0], args[1]).map(|_| Reply::Int(0)) } else { hset(cx, args) }
}

pub fn hget(cx: &mut Context, args: Args) -> Outcome {
    get(cx, args[0], args[1]).map(Reply::or_nil)
}

/// A field may be named over and over, so the reply can be far larger than the hash.
pub fn admit_values(cx: &Context, key: &[u8], names: Args) -> Result<(), Error> {
    let Some(hash) = cx.peek::<Hash>(key)? else { return Ok(()) };
    if names.len() <= 16 {
        return Ok(());
    }
    let mut bytes = 0;
    for name in names {
        bytes += hash.peek(name).map_or(0, |field| field.value.len() as u64);
        cx.effort.admit_parts(names.len() as u64, bytes)?;
    }
    Ok(())
}

pub fn hmget(cx: &mut Context, args: Args) -> Outcome {
    admit_values(cx, args[0], &args[1..])?;
    let value = |hash: &mut Hash, name: &[u8], env: &mut Env| {
        hash.fetch(name, env.trace).map_or(Reply::Nil, |field| Reply::Bulk(field.value))
    };
    Ok(replies(for_each_field(cx, args[0], &args[1..], Intent::Read, value)?, &args[1..], Reply::Nil))
}

pub fn hexists(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(get(cx, args[0], args[1])?.is_some()))
}

pub fn hstrlen(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(get(cx, args[0], args[1])?.map_or(0, |value| value.len())))
}

pub fn hlen(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<Hash>(args[0]).map(Reply::count)
}

pub fn hdel(cx: &mut Context, args: Args) -> Outcome {
    let removed = cx.edit(args[0], |hash: &mut Hash, env| {
        let len_before = hash.len();
        env.shrinking_once(hash, |hash, env| {
            for (nth, name) in args[1..].iter().enumerate() {
                env.watch_nth(hash, Intent::Remove, nth, name, |hash, env| hash.remove(name, env.trace));
            }
        });
        len_before - hash.len()
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

fn all<const N: usize>(cx: &Context, key: &[u8], parts: fn(Field) -> [Bytes; N]) -> Outcome {
    let Some((hash, trace)) = cx.read::<Hash>(key)? else { return Ok(Reply::Array(Vec::new())) };
    let reply = Reply::bulks(hash.iter(trace).flat_map(parts));
    trace.tell_read_all(hash);
    Ok(reply)
}

pub fn hkeys(cx: &mut Context, args: Args) -> Outcome {
    all(cx, args[0], |field| [field.name])
}

pub fn hvals(cx: &mut Context, args: Args) -> Outcome {
    all(cx, args[0], |field| [field.value])
}

pub fn hgetall(cx: &mut Context, args: Args) -> Outcome {
    all(cx, args[0], |field| [field.name, field.value])
}

/// `sum` makes the new value of the old one, which is 0 for a missing field.
fn increment(
    cx: &mut Context,
    args: Args,
    sum: impl FnOnce(&[u8]) -> Result<Bytes, Error>,
) -> Result<Bytes, Error> {
    let field = cx.read::<Hash>(args[0])?.and_then(|(hash, _)| hash.peek(args[1]));
    let old = field.map_or(b"0"[..].into(), |field| field.value);
    let new = sum(&old)?;
    edit_or_create(cx, args[0], |hash, env| {
        env.trace.watch(hash, Intent::Write, args[1], |hash| hash.set(args[1], &new, true, env));
        env.trace.look(|| TextEvent::Add {
            from: Label::new(&old),
            by: Label::new(args[2]),
            to: Label::new(&new),
        });
    })?;
    Ok(new)
}

pub fn hincrby(cx: &mut Context, args: Args) -> Outcome {
    let by = args::integer(args[2])?;
    let sum = increment(cx, args, |old| {
        let old = decimal::parse_canonical(old).ok_or(Error::Fixed("hash value is not an integer"))?;
        old.checked_add(by).map(decimal::format).ok_or(OVERFLOW)
    })?;
    args::integer(&sum).map(Reply::Int)
}

pub fn hincrbyfloat(cx: &mut Context, args: Args) -> Outcome {
    let by = long_double(args[2])?;
    if !by.is_finite() {
        return Err(Error::Fixed("value is NaN or Infinity"));
    }
    let sum = increment(cx, args, |old| {
        let sum = LongDouble::parse(old).ok_or(Error::Fixed("hash value is not a float"))?.plus(by);
        if sum.is_finite() { Ok(sum.format().as_bytes().into()) } else { Err(NOT_FINITE) }
    })?;
    Ok(Reply::Bulk(sum))
}

pub fn hrandfield(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let Sample::Several { count, with_values } = Sample::parse(&args[1..], "WITHVALUES")? else {
        let pick = sampling::one::<Hash>(cx, key)?;
        return Ok(Reply::or_nil(pick.map(|field| field.name)));
    };
    let mut replies = Vec::new();
    for field in sampling::several::<Hash>(cx, key, count)? {
        replies.push(Reply::Bulk(field.name));
        if with_values {
            replies.push(Reply::Bulk(field.value));
        }
    }
    Ok(Reply::Array(replies))
}
