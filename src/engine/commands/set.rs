//! Set commands on one set, and SMOVE.
//!
//! None of them knows whether the key is an intset, a listpack or a hash table; [`Set`] hides that.
//! Even SISMEMBER goes through `Context::edit`, since it may move a bucket of a dict that is rehashing.

use super::sampling::{self, Sampled};
use super::{Args, Notifies, Outcome, args};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Env, Set};
use crate::engine::{Error, OrderedSet, Reply};
use crate::structures::Bytes;
use crate::trace::data::{Effect, Intent, Several};
use crate::trace::{Edition, Holder, Tracer};

/// SPOP rebuilds the set from what is left when it takes at least this many members for each one that stays.
const REBUILD_RATIO: u64 = 5;

pub fn sadd(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let members = &args[1..];
    let count = members.len() as u32;
    cx.create_if_missing(key, |limits| Set::expecting(members[0], count, limits));
    let added = cx.edit(key, |set: &mut Set, env| {
        set.expect(count, env);
        let mut added = 0;
        for (nth, member) in members.iter().enumerate() {
            if env.watch_nth(set, Intent::Write, nth, member, |set, env| set.add(member, env)) {
                added += 1;
            }
        }
        added
    })?;
    Ok(Reply::Int(added.unwrap_or(0)))
}

pub fn srem(cx: &mut Context, args: Args) -> Outcome {
    let removed = cx.edit(args[0], |set, env| {
        env.shrinking_once(set, |set, env| remove_each(set, &args[1..], Intent::Remove, env))
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

/// Returns how many of them were there.
fn remove_each(set: &mut Set, members: &[impl AsRef<[u8]>], intent: Intent, env: &mut Env) -> u32 {
    let mut removed = 0;
    for (nth, member) in members.iter().enumerate() {
        let member = member.as_ref();
        if env.watch_nth(set, intent, nth, member, |set, env| set.remove(member, env.trace)) {
            removed += 1;
        }
    }
    removed
}

pub fn scard(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(cx.length::<Set>(args[0])?))
}

pub fn sismember(cx: &mut Context, args: Args) -> Outcome {
    is_member(cx, args[0], args[1])
}

pub fn smismember(cx: &mut Context, args: Args) -> Outcome {
    let mut answers = Vec::new();
    for member in &args[1..] {
        answers.push(is_member(cx, args[0], member)?);
    }
    Ok(Reply::Array(answers))
}

fn is_member(cx: &mut Context, key: &[u8], member: &[u8]) -> Outcome {
    let is_there = cx.edit(key, |set: &mut Set, env| {
        env.trace.watch(set, Intent::Read, member, |set| set.contains(member, env.trace))
    })?;
    Ok(Reply::count(is_there.unwrap_or(false)))
}

pub fn smembers(cx: &mut Context, args: Args) -> Outcome {
    let Some((set, trace)) = cx.read::<Set>(args[0])? else { return Ok(Reply::Array(Vec::new())) };
    let members = Reply::bulks(set.iter(trace));
    trace.tell_read_all(set);
    Ok(members)
}

pub fn smove(cx: &mut Context, mut args: Args) -> Outcome {
    let [source, destination, member] = args::take(&mut args)?;
    if cx.read::<Set>(source)?.is_none() {
        return Ok(Reply::Int(0));
    }
    // A destination of another type must fail before the member has left its source.
    cx.read::<Set>(destination)?;
    if source == destination {
        return is_member(cx, source, member);
    }

    cx.notifies = Notifies::As(&["srem"]);
    let removed = cx.edit(source, |set, env| remove_each(set, &[member], Intent::Remove, env))?;
    if removed != Some(1) {
        return Ok(Reply::Int(0));
    }
    cx.notifies = Notifies::As(&["sadd"]);
    cx.create_if_missing(destination, |limits| Set::expecting(member, 1, limits));
    cx.edit(destination, |set: &mut Set, env| {
        env.trace.watch(set, Intent::Write, member, |set| set.add(member, env))
    })?;
    Ok(Reply::Int(1))
}

/// `key [count]`
pub fn srandmember(cx: &mut Context, args: Args) -> Outcome {
    match *args {
        [key] => Ok(Reply::or_nil(sampling::one::<Set>(cx, key)?)),
        [key, count] => {
            let count = args::signed_count(count)?;
            Ok(Reply::bulks(sampling::several::<Set>(cx, key, count)?))
        }
        _ => Err(Error::Syntax),
    }
}

/// `key [count]`
pub fn spop(cx: &mut Context, args: Args) -> Outcome {
    match *args {
        [key] => Ok(Reply::or_nil(pop(cx, key, 1)?.first())),
        [key, count] => {
            let count = args::pop_count(count)?;
            Ok(Reply::bulks(pop(cx, key, count)?))
        }
        _ => Err(Error::Syntax),
    }
}

fn pop(cx: &mut Context, key: &[u8], count: u32) -> Result<Vec<Bytes>, Error> {
    let popped = cx.edit(key, |set: &mut Set, env| {
        let left = set.len().saturating_sub(count);
        let rebuilds = left > 0 && u64::from(left) * REBUILD_RATIO <= count.into();
        if rebuilds && env.edition != Edition::First {
            return pop_all_but(set, left, env);
        }
        let picks = match count {
            1 => Vec::from_iter(set.one(env)),
            _ => sampling::distinct(set, count, env),
        };
        remove_each(set, &picks, Intent::Pop, env);
        if rebuilds && !matches!(set, Set::Listpack(_)) {
            let survivors: Vec<Bytes> = set.iter(Tracer::OFF).collect();
            set.rebuild(&survivors, env);
        }
        picks
    })?;
    Ok(popped.unwrap_or_default())
}

/// It is quicker to draw the few that stay than the many that go.
fn pop_all_but(set: &mut Set, left: u32, env: &mut Env) -> Vec<Bytes> {
    let drawn: OrderedSet<Bytes> = sampling::distinct(set, left, env).into_iter().collect();
    let (survivors, popped): (Vec<Bytes>, Vec<Bytes>) =
        set.iter(Tracer::OFF).partition(|member| drawn.contains(member));
    let told = env.trace.teller().map(|teller| {
        let items = popped.iter().filter_map(|member| set.item(member));
        (teller, Several::scattered(Intent::Pop, popped.len(), items))
    });
    set.rebuild(&survivors, env);
    if let Some((teller, several)) = told {
        teller.tell(Effect::Several(several), set);
    }
    popped
}
