//! Set commands on one set, and SMOVE.

use super::sampling::{self, Sampled};
use super::{Args, Outcome, args};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Set};
use crate::engine::{Error, Reply};
use crate::structures::Bytes;
use crate::trace::Tracer;

/// SPOP rebuilds the set from what is left when it takes at least this many members for each one that stays.
const REBUILD_RATIO: u64 = 5;

pub fn sadd(cx: &mut Context, args: Args) -> Outcome {
    let (members, count) = (&args[1..], args.len() as u32 - 1);
    let create = |limits: &_| Set::expecting(members[0], count, limits);
    let added = cx.edit_or_create(args[0], create, |set: &mut Set, env| {
        set.expect(count, env);
        members
            .iter()
            .enumerate()
            .filter(|(nth, member)| env.nth_member(*nth, member, |env| set.add(member, env)))
            .count()
    })?;
    Ok(Reply::count(added))
}

pub fn srem(cx: &mut Context, args: Args) -> Outcome {
    let removed = cx.edit(args[0], |set: &mut Set, env| remove_all(set, &args[1..], env.trace))?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

fn remove_all(set: &mut Set, members: &[impl AsRef<[u8]>], trace: Tracer) -> usize {
    let members = members.iter().map(AsRef::as_ref).enumerate();
    members.filter(|(nth, member)| trace.nth_member(*nth, member, |trace| set.remove(member, trace))).count()
}

pub fn scard(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<Set>(args[0]).map(Reply::count)
}

pub fn sismember(cx: &mut Context, args: Args) -> Outcome {
    let found = cx.edit(args[0], |set: &mut Set, env| set.contains(args[1], env.trace))?;
    Ok(Reply::count(found.unwrap_or(false)))
}

pub fn smismember(cx: &mut Context, args: Args) -> Outcome {
    args[1..]
        .iter()
        .map(|member| sismember(cx, &[args[0], member]))
        .collect::<Result<_, _>>()
        .map(Reply::Array)
}

pub fn smembers(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::bulks(cx.read::<Set>(args[0])?.into_iter().flat_map(|(set, trace)| set.iter(trace))))
}

pub fn smove(cx: &mut Context, args: Args) -> Outcome {
    let (source, destination, member) = (args[0], args[1], args[2]);
    if cx.read::<Set>(source)?.is_none() {
        return Ok(Reply::Int(0));
    }
    cx.read::<Set>(destination)?;
    if source == destination {
        return sismember(cx, &[source, member]);
    }
    let moved = cx.edit(source, |set: &mut Set, env| set.remove(member, env.trace))? == Some(true);
    if moved {
        cx.edit_or_create(
            destination,
            |limits| Set::expecting(member, 1, limits),
            |set: &mut Set, env| set.add(member, env),
        )?;
    }
    Ok(Reply::count(moved))
}

pub fn srandmember(cx: &mut Context, args: Args) -> Outcome {
    match args[1..] {
        [] => {
            Ok(cx.edit(args[0], |set: &mut Set, env| set.one(env))?.flatten().map_or(Reply::Nil, Reply::Bulk))
        }
        [count] => {
            let count = args::signed_count(count)?;
            let picks = cx.edit(args[0], |set: &mut Set, env| sampling::several(set, count, env))?;
            Ok(Reply::bulks(picks.transpose()?.unwrap_or_default()))
        }
        _ => Err(Error::Syntax),
    }
}

pub fn spop(cx: &mut Context, args: Args) -> Outcome {
    match args[1..] {
        [] => Ok(pop(cx, args[0], 1)?.pop().map_or(Reply::Nil, Reply::Bulk)),
        [count] => Ok(Reply::bulks(pop(cx, args[0], args::pop_count(count)?)?)),
        _ => Err(Error::Syntax),
    }
}

fn pop(cx: &mut Context, key: &[u8], count: u32) -> Result<Vec<Bytes>, Error> {
    let popped = cx.edit(key, |set: &mut Set, env| {
        let picks =
            if count == 1 { Vec::from_iter(set.one(env)) } else { sampling::distinct(set, count, env) };
        remove_all(set, &picks, env.trace);

        let left = u64::from(set.len());
        if left > 0 && left * REBUILD_RATIO <= count.into() {
            set.rebuild(env);
        }
        picks
    })?;
    Ok(popped.unwrap_or_default())
}
