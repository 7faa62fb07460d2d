//! Sorted-set commands that go by member: its score, its rank, its removal, or one at random.
//!
//! None of them knows whether the key is a listpack or a skiplist; [`ZSet`] hides that. Even a plain
//! lookup goes through `Context::edit`, since it may move a bucket of a dict that is rehashing.

use super::args::is;
use super::sampling::{self, Sample};
use super::{Args, Outcome, zset_result};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Standing, ZSet};
use crate::engine::{Error, Reply};
use crate::trace::data::Intent;
use crate::trace::{KeyEvent, Tracer};

/// The end of a sorted set that a command starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Lowest,
    Highest,
}

pub fn zcard(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::count(cx.length::<ZSet>(args[0])?))
}

pub fn zscore(cx: &mut Context, args: Args) -> Outcome {
    score(cx, args[0], args[1])
}

pub fn zmscore(cx: &mut Context, args: Args) -> Outcome {
    let mut scores = Vec::new();
    for member in &args[1..] {
        scores.push(score(cx, args[0], member)?);
    }
    Ok(Reply::Array(scores))
}

fn score(cx: &mut Context, key: &[u8], member: &[u8]) -> Outcome {
    let score = cx.edit(key, |zset: &mut ZSet, env| {
        env.trace.watch(zset, Intent::Read, member, |zset| zset.score(member, env.trace))
    })?;
    Ok(score.flatten().map_or(Reply::Nil, Reply::score))
}

pub fn zrank(cx: &mut Context, args: Args) -> Outcome {
    rank(cx, args, End::Lowest)
}

pub fn zrevrank(cx: &mut Context, args: Args) -> Outcome {
    rank(cx, args, End::Highest)
}

/// `key member [WITHSCORE]`
fn rank(cx: &mut Context, args: Args, from: End) -> Outcome {
    let with_score = match args[2..] {
        [] => false,
        [option] if is(option, "WITHSCORE") => true,
        [_] => return Err(Error::Syntax),
        _ => return Err(Error::Arity(cx.command)),
    };
    let member = args[1];
    let intent = if from == End::Lowest { Intent::Rank } else { Intent::ReverseRank };
    let found = cx.edit(args[0], |zset, env| {
        env.trace.watch(zset, intent, member, |zset| find_rank(zset, member, from, env.trace))
    })?;
    Ok(match found.flatten() {
        Some(Standing { rank, score }) if with_score => {
            Reply::Array(vec![Reply::count(rank), Reply::score(score)])
        }
        Some(Standing { rank, .. }) => Reply::count(rank),
        None if with_score => Reply::NilArray,
        None => Reply::Nil,
    })
}

/// The structures count from the lowest score only. A rank from the other end is a subtraction.
fn find_rank(zset: &mut ZSet, member: &[u8], from: End, trace: Tracer) -> Option<Standing> {
    let Standing { rank, score } = zset.rank(member, trace)?;
    if from == End::Lowest {
        return Some(Standing { rank, score });
    }
    let len = zset.len();
    trace.look(|| KeyEvent::ReverseRank { len, rank });
    Some(Standing { rank: len - 1 - rank, score })
}

pub fn zrem(cx: &mut Context, args: Args) -> Outcome {
    let removed = cx.edit(args[0], |zset: &mut ZSet, env| {
        let mut removed = 0;
        env.shrinking_once(zset, |zset, env| {
            for (nth, member) in args[1..].iter().enumerate() {
                if env
                    .watch_nth(zset, Intent::Remove, nth, member, |zset, env| zset.remove(member, env.trace))
                {
                    removed += 1;
                }
            }
        });
        removed
    })?;
    Ok(Reply::Int(removed.unwrap_or(0)))
}

/// `key [count [WITHSCORES]]`
pub fn zrandmember(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    match Sample::parse(&args[1..], "WITHSCORES")? {
        Sample::One => match sampling::one::<ZSet>(cx, key)? {
            Some((member, _)) => Ok(Reply::Bulk(member)),
            None => Ok(Reply::Nil),
        },
        Sample::Several { count, with_values } => {
            let picks = sampling::several::<ZSet>(cx, key, count)?;
            Ok(zset_result::reply(picks, with_values))
        }
    }
}
