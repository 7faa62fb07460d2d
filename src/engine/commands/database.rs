//! Commands on whole databases.

use super::{Args, Outcome, args};
use crate::engine::clients::Address;
use crate::engine::context::Context;
use crate::engine::{DATABASES, Error, OrderedSet, Reply};
use crate::structures::Bytes;
use crate::trace::Removal;

const OUT_OF_RANGE: Error = Error::Fixed("DB index is out of range");

fn existing(cx: &Context, number: i32) -> Result<u8, Error> {
    let count = if cx.engine.is_cluster { 1 } else { DATABASES };
    u8::try_from(number).ok().filter(|number| *number < count).ok_or(OUT_OF_RANGE)
}

pub fn number(cx: &Context, arg: &[u8]) -> Result<u8, Error> {
    existing(cx, args::small_integer(arg)?)
}

pub fn refuse_in_cluster(cx: &Context) -> Result<(), Error> {
    if cx.engine.is_cluster {
        Err(Error::Other(format!("{} is not allowed in cluster mode", cx.command)))
    } else {
        Ok(())
    }
}

pub fn select(cx: &mut Context, args: Args) -> Outcome {
    if args::small_integer(args[0])? != 0 {
        refuse_in_cluster(cx)?;
    }
    cx.database = number(cx, args[0])?;
    cx.client_mut().database = cx.database;
    Ok(Reply::ok())
}

pub fn swapdb(cx: &mut Context, args: Args) -> Outcome {
    refuse_in_cluster(cx)?;
    let one = args::small_integer(args[0]).or(Err(Error::Fixed("invalid first DB index")))?;
    let other = args::small_integer(args[1]).or(Err(Error::Fixed("invalid second DB index")))?;
    let both = [existing(cx, one)?, existing(cx, other)?];
    if one == other {
        return Ok(Reply::ok());
    }
    cx.engine.databases.swap(both[0].into(), both[1].into());
    let is_swapped = |(database, key): &&Address| {
        both.contains(database) && both.iter().any(|either| cx.engine.database(*either).get(key).is_some())
    };
    let clients = &cx.engine.clients;
    let affected: OrderedSet<Address> =
        clients.watched().chain(clients.awaited()).filter(is_swapped).cloned().collect();
    for (database, key) in affected {
        cx.in_database(database, |cx| cx.note_change(&key));
        cx.engine.clients.key_appeared(database, &key);
    }
    Ok(Reply::ok())
}

pub fn dbsize(cx: &mut Context, _: Args) -> Outcome {
    Ok(Reply::count(cx.keyspace().key_count()))
}

pub fn check_flush_mode(args: Args) -> Result<(), Error> {
    match args {
        [] => Ok(()),
        [mode] => args::one_of(mode, &[("SYNC", ()), ("ASYNC", ())]),
        _ => Err(Error::Syntax),
    }
}

pub fn flushdb(cx: &mut Context, args: Args) -> Outcome {
    check_flush_mode(args)?;
    let keys: Vec<Bytes> = cx.keyspace().iter().map(|slot| slot.key.clone()).collect();
    for key in keys {
        cx.hushed(|cx| cx.delete(&key, Removal::Deleted));
    }
    Ok(Reply::ok())
}

pub fn flushall(cx: &mut Context, args: Args) -> Outcome {
    for database in 0..DATABASES {
        cx.in_database(database, |cx| flushdb(cx, args))?;
    }
    Ok(Reply::ok())
}
