//! Commands that wait. Each tries its plain form, and is run again when one of its keys is filled.

use super::args::{self, MultiPop};
use super::list::{self, SIDES};
use super::zset_pop::{self, ENDS};
use super::{Args, Outcome};
use crate::engine::clients::Wait;
use crate::engine::context::Context;
use crate::engine::long_double::LongDouble;
use crate::engine::{Error, Millis, Reply};
use crate::structures::decimal;
use crate::trace::Kind;

/// `None` for 0, which waits for ever.
fn deadline_in(cx: &Context, millis: i64) -> Result<Option<Millis>, Error> {
    match millis {
        ..0 => Err(Error::Fixed("timeout is negative")),
        0 => Ok(None),
        1.. => cx.engine.now.checked_add(millis).map(Some).ok_or(Error::Fixed("timeout is out of range")),
    }
}

fn deadline(cx: &Context, seconds: &[u8]) -> Result<Option<Millis>, Error> {
    let seconds = LongDouble::parse(seconds).ok_or(Error::Fixed("timeout is not a float or out of range"))?;
    deadline_in(cx, seconds.thousandths())
}

pub(super) fn wait(cx: &mut Context, keys: Args, kind: Kind, deadline: Option<Millis>, on_timeout: Reply) {
    if cx.may_block {
        let keys = keys.iter().map(|key| (*key).into()).collect();
        cx.wait = Some(Wait { argv: Vec::new(), keys, kind, deadline, on_timeout });
    }
}

/// Waits if the plain form found nothing.
fn or_wait(
    cx: &mut Context,
    keys: Args,
    kind: Kind,
    timeout: &[u8],
    plain: impl FnOnce(&mut Context) -> Outcome,
) -> Outcome {
    let deadline = deadline(cx, timeout)?;
    let reply = plain(cx);
    if let Ok(Reply::Nil | Reply::NilArray) = reply {
        wait(cx, keys, kind, deadline, Reply::NilArray);
    }
    reply
}

/// `pop` takes one element from one key. The reply is the first key that has one, then that element.
fn pop_first(cx: &mut Context, args: Args, kind: Kind, pop: fn(&mut Context, Args) -> Outcome) -> Outcome {
    let (keys, timeout) = args.split_at(args.len() - 1);
    or_wait(cx, keys, kind, timeout[0], |cx| {
        for key in keys {
            match pop(cx, &[key])? {
                element @ Reply::Bulk(_) => return Ok(Reply::Array(vec![Reply::bulk(key), element])),
                Reply::Array(pair) if !pair.is_empty() => {
                    return Ok(Reply::Array([vec![Reply::bulk(key)], pair].concat()));
                }
                _ => {}
            }
        }
        Ok(Reply::NilArray)
    })
}

pub fn blpop(cx: &mut Context, args: Args) -> Outcome {
    pop_first(cx, args, Kind::List, list::lpop)
}

pub fn brpop(cx: &mut Context, args: Args) -> Outcome {
    pop_first(cx, args, Kind::List, list::rpop)
}

pub fn bzpopmin(cx: &mut Context, args: Args) -> Outcome {
    pop_first(cx, args, Kind::ZSet, zset_pop::zpopmin)
}

pub fn bzpopmax(cx: &mut Context, args: Args) -> Outcome {
    pop_first(cx, args, Kind::ZSet, zset_pop::zpopmax)
}

pub fn blmpop(cx: &mut Context, args: Args) -> Outcome {
    let keys = MultiPop::parse(&args[1..], SIDES)?.keys;
    or_wait(cx, keys, Kind::List, args[0], |cx| list::lmpop(cx, &args[1..]))
}

pub fn bzmpop(cx: &mut Context, args: Args) -> Outcome {
    let keys = MultiPop::parse(&args[1..], ENDS)?.keys;
    or_wait(cx, keys, Kind::ZSet, args[0], |cx| zset_pop::zmpop(cx, &args[1..]))
}

pub fn blmove(cx: &mut Context, args: Args) -> Outcome {
    // Redis reports a bad side before a bad timeout.
    args::one_of(args[2], SIDES)?;
    args::one_of(args[3], SIDES)?;
    or_wait(cx, &args[..1], Kind::List, args[4], |cx| list::lmove(cx, args))
}

pub fn brpoplpush(cx: &mut Context, args: Args) -> Outcome {
    or_wait(cx, &args[..1], Kind::List, args[2], |cx| list::rpoplpush(cx, args))
}

/// There are no replicas, so a wait for any can only time out.
fn wait_for_replicas(cx: &mut Context, wanted: i64, deadline: Option<Millis>, none: Reply) -> Outcome {
    if wanted > 0 {
        wait(cx, &[], Kind::List, deadline, none.clone());
    }
    Ok(none)
}

pub(super) fn deadline_in_millis(cx: &Context, millis: &[u8]) -> Result<Option<Millis>, Error> {
    deadline_in(
        cx,
        decimal::parse_canonical(millis).ok_or(Error::Fixed("timeout is not an integer or out of range"))?,
    )
}

pub fn wait_command(cx: &mut Context, args: Args) -> Outcome {
    wait_for_replicas(cx, args::integer(args[0])?, deadline_in_millis(cx, args[1])?, Reply::Int(0))
}

pub fn waitaof(cx: &mut Context, args: Args) -> Outcome {
    let local = args::integer(args[0])?;
    if !(0..=1).contains(&local) {
        return Err(Error::Fixed("value is out of range, value must between 0 and 1"));
    }
    let replicas = args::pop_count(args[1])?;
    let deadline = deadline_in_millis(cx, args[2])?;
    if local == 1 {
        return Err(Error::Fixed("WAITAOF cannot be used when numlocal is set but appendonly is disabled."));
    }
    wait_for_replicas(cx, replicas.into(), deadline, Reply::Array(vec![Reply::Int(0); 2]))
}
