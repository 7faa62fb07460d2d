//! Taking members off one end of a sorted set, as from a priority queue.
//!
//! A pop reads the first ranks from that end, then removes each member that it read.

use super::args::{self, MultiPop};
use super::zset::End;
use super::{Args, Notifies, Outcome, zset_result};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Scored, ZSet};
use crate::engine::{Error, Reply};
use crate::trace::data::Intent;

pub const ENDS: &[(&str, End)] = &[("MIN", End::Lowest), ("MAX", End::Highest)];

pub fn zpopmin(cx: &mut Context, args: Args) -> Outcome {
    pop_one_key(cx, args, End::Lowest)
}

pub fn zpopmax(cx: &mut Context, args: Args) -> Outcome {
    pop_one_key(cx, args, End::Highest)
}

/// `key [count]`
fn pop_one_key(cx: &mut Context, args: Args, end: End) -> Outcome {
    let count = match args[1..] {
        [] => 1,
        [count] => args::pop_count(count)?,
        _ => return Err(Error::Syntax),
    };
    let popped = pop(cx, args[0], end, count)?.unwrap_or_default();
    Ok(zset_result::reply(popped, true))
}

/// Pops from the first of its keys that exists.
pub fn zmpop(cx: &mut Context, args: Args) -> Outcome {
    let MultiPop { keys, end, count } = MultiPop::parse(args, ENDS)?;
    for key in keys {
        let Some(popped) = pop(cx, key, end, count)? else { continue };
        let pairs = popped
            .into_iter()
            .map(|(member, score)| Reply::Array(vec![Reply::Bulk(member), Reply::score(score)]));
        return Ok(Reply::Array(vec![Reply::bulk(key), Reply::Array(pairs.collect())]));
    }
    Ok(Reply::NilArray)
}

/// `None` if there is no such key.
fn pop(cx: &mut Context, key: &[u8], end: End, count: u32) -> Result<Option<Vec<Scored>>, Error> {
    cx.notifies = Notifies::As(if end == End::Highest { &["zpopmax"] } else { &["zpopmin"] });
    cx.edit(key, |zset: &mut ZSet, env| {
        let ranks = 0..count.min(zset.len());
        let popped = zset.by_rank(ranks, end == End::Highest, env.trace);
        env.shrinking_once(zset, |zset, env| {
            for (nth, (member, _)) in popped.iter().enumerate() {
                env.watch_nth(zset, Intent::Pop, nth, member, |zset, env| zset.remove(member, env.trace));
            }
        });
        popped
    })
}
