//! Sorted-set commands on single members.

use super::args::{self, is};
use super::{Args, Outcome, sampling};
use crate::engine::context::Context;
use crate::engine::value::{AddRule, Added, Collection, Env, Scored, ZSet};
use crate::engine::{Error, Reply};
use crate::trace::{KeyEvent, Removal, Tracer};

/// Whether each end is that of the highest scores.
pub const ENDS: &[(&str, bool)] = &[("MIN", false), ("MAX", true)];

#[derive(Default)]
pub struct Add<'a> {
    pub rule: AddRule,
    pub count_changed: bool,
    pub pairs: Vec<(f64, &'a [u8])>,
}

impl<'a> Add<'a> {
    fn parse(mut rest: Args<'a>, increment: bool) -> Result<Self, Error> {
        let mut add = Self { rule: AddRule { increment, ..AddRule::default() }, ..Self::default() };
        while let [option, after @ ..] = rest {
            *match option {
                _ if is(option, "NX") => &mut add.rule.only_new,
                _ if is(option, "XX") => &mut add.rule.only_existing,
                _ if is(option, "GT") => &mut add.rule.only_greater,
                _ if is(option, "LT") => &mut add.rule.only_less,
                _ if is(option, "INCR") => &mut add.rule.increment,
                _ if is(option, "CH") => &mut add.count_changed,
                _ => break,
            } = true;
            rest = after;
        }
        let AddRule { only_new, only_existing, only_greater, only_less, increment } = add.rule;
        if rest.is_empty() || rest.len() % 2 == 1 {
            return Err(Error::Syntax);
        } else if only_new && only_existing {
            return Err(Error::Fixed("XX and NX options at the same time are not compatible"));
        } else if u8::from(only_new) + u8::from(only_greater) + u8::from(only_less) > 1 {
            return Err(Error::Fixed("GT, LT, and/or NX options at the same time are not compatible"));
        } else if increment && rest.len() > 2 {
            return Err(Error::Fixed("INCR option supports a single increment-element pair"));
        }
        while let [score, member, after @ ..] = rest {
            add.pairs.push((args::float(score)?, member));
            rest = after;
        }
        Ok(add)
    }

    /// `introduce` may report where the nth member's score comes from.
    pub fn apply(self, cx: &mut Context, key: &[u8], introduce: &dyn Fn(usize, &[u8], Tracer)) -> Outcome {
        let (count, first_length) = (self.pairs.len() as u32, self.pairs[0].1.len() as u32);
        let (mut counted, mut last) = (0, None);
        let add_all = |zset: &mut ZSet, env: &mut Env| {
            zset.expect(count, env);
            let added = self.pairs.iter().enumerate().try_for_each(|(nth, &(score, member))| {
                let added = env.nth_member(nth, member, |env| {
                    introduce(nth, member, env.trace);
                    zset.add(member, score, self.rule, env)
                })?;
                counted += i64::from(matches!(
                    (added, self.count_changed),
                    (Added::New(_), _) | (Added::Changed(_), true)
                ));
                last = Some(added);
                Ok::<_, Error>(())
            });
            added.err()
        };
        let error = if self.rule.only_existing {
            cx.edit(key, add_all)?.flatten()
        } else {
            cx.edit_or_create(key, |limits| ZSet::expecting(count, first_length, limits), add_all)?
        };
        match (error, last) {
            (Some(error), _) => Err(error),
            _ if !self.rule.increment => Ok(Reply::Int(counted)),
            (_, Some(Added::New(score) | Added::Changed(score) | Added::Same(score))) => {
                Ok(Reply::score(score))
            }
            _ => Ok(Reply::Nil),
        }
    }
}

pub fn zadd(cx: &mut Context, args: Args) -> Outcome {
    Add::parse(&args[1..], false)?.apply(cx, args[0], &|_, _, _| {})
}

pub fn zincrby(cx: &mut Context, args: Args) -> Outcome {
    Add::parse(&args[1..], true)?.apply(cx, args[0], &|_, _, _| {})
}

pub fn zrem(cx: &mut Context, args: Args) -> Outcome {
    let removed = cx.edit(args[0], |zset: &mut ZSet, env| {
        let members = args[1..].iter().enumerate();
        members
            .filter(|(nth, member)| env.trace.nth_member(*nth, member, |trace| zset.remove(member, trace)))
            .count()
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

pub fn zcard(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<ZSet>(args[0]).map(Reply::count)
}

pub fn zscore(cx: &mut Context, args: Args) -> Outcome {
    let score = cx.edit(args[0], |zset: &mut ZSet, env| zset.score(args[1], env.trace))?;
    Ok(score.flatten().map_or(Reply::Nil, Reply::score))
}

pub fn zmscore(cx: &mut Context, args: Args) -> Outcome {
    args[1..].iter().map(|member| zscore(cx, &[args[0], member])).collect::<Result<_, _>>().map(Reply::Array)
}

pub fn zrank(cx: &mut Context, args: Args) -> Outcome {
    rank(cx, args, false)
}

pub fn zrevrank(cx: &mut Context, args: Args) -> Outcome {
    rank(cx, args, true)
}

fn rank(cx: &mut Context, args: Args, reverse: bool) -> Outcome {
    let with_score = match args[2..] {
        [] => false,
        [option] => args::one_of(option, &[("WITHSCORE", true)])?,
        _ => return Err(Error::Arity(cx.command)),
    };
    let found = cx.edit(args[0], |zset: &mut ZSet, env| {
        let (rank, score) = zset.rank(args[1], env.trace)?;
        let len = zset.len();
        if reverse {
            env.trace.look(|| KeyEvent::ReverseRank { len, rank });
        }
        Some((Reply::count(if reverse { len - 1 - rank } else { rank }), score))
    })?;
    Ok(match (found.flatten(), with_score) {
        (Some((rank, score)), true) => Reply::Array(vec![rank, Reply::score(score)]),
        (Some((rank, _)), false) => rank,
        (None, true) => Reply::NilArray,
        (None, false) => Reply::Nil,
    })
}

pub fn zpopmin(cx: &mut Context, args: Args) -> Outcome {
    pop_flat(cx, args, false)
}

pub fn zpopmax(cx: &mut Context, args: Args) -> Outcome {
    pop_flat(cx, args, true)
}

fn pop_flat(cx: &mut Context, args: Args, highest: bool) -> Outcome {
    let count = match args[1..] {
        [] => 1,
        [count] => args::pop_count(count)?,
        _ => return Err(Error::Syntax),
    };
    Ok(scored_reply(pop(cx, args[0], highest, count)?.unwrap_or_default(), true))
}

pub fn zmpop(cx: &mut Context, args: Args) -> Outcome {
    let (keys, highest, count) = args::multi_pop(args, ENDS)?;
    for key in keys {
        if let Some(popped) = pop(cx, key, highest, count)? {
            let pairs = popped.into_iter().map(|pair| scored_reply(vec![pair], true));
            return Ok(Reply::Array(vec![Reply::bulk(key), Reply::Array(pairs.collect())]));
        }
    }
    Ok(Reply::NilArray)
}

fn pop(cx: &mut Context, key: &[u8], highest: bool, count: u32) -> Result<Option<Vec<Scored>>, Error> {
    cx.edit(key, |zset: &mut ZSet, env| {
        let popped = zset.by_rank(0..count.min(zset.len()), highest, env.trace);
        for (nth, (member, _)) in popped.iter().enumerate() {
            env.trace.nth_member(nth, member, |trace| zset.remove(member, trace));
        }
        popped
    })
}

pub fn zrandmember(cx: &mut Context, args: Args) -> Outcome {
    let Some((count, with_scores)) = sampling::parse_count(&args[1..], "WITHSCORES")? else {
        let pick = cx.edit(args[0], |zset: &mut ZSet, env| zset.sample(env.sampling, env.trace))?;
        return Ok(pick.flatten().map_or(Reply::Nil, |(member, _)| Reply::Bulk(member)));
    };
    let picks = cx.edit(args[0], |zset: &mut ZSet, env| sampling::several(zset, count, env))?;
    Ok(scored_reply(picks.transpose()?.unwrap_or_default(), with_scores))
}

/// Members, each followed by its score if `with_scores`.
pub fn scored_reply(pairs: Vec<Scored>, with_scores: bool) -> Reply {
    let mut replies = Vec::with_capacity(pairs.len() << u8::from(with_scores));
    for (member, score) in pairs {
        replies.push(Reply::Bulk(member));
        if with_scores {
            replies.push(Reply::score(score));
        }
    }
    Reply::Array(replies)
}

/// Replaces `key` with a computed result. The encoding is chosen for
/// `expected`: a number of members and the length of the longest.
pub fn store(cx: &mut Context, key: &[u8], pairs: &[Scored], expected: (u32, u32)) -> Outcome {
    cx.delete(key, Removal::Replaced);
    if !pairs.is_empty() {
        let create = |limits: &_| ZSet::expecting(expected.0, expected.1, limits);
        cx.edit_or_create(key, create, |zset: &mut ZSet, env| {
            pairs
                .iter()
                .for_each(|(member, score)| env.store(member, |env| zset.insert_new(member, *score, env)));
        })?;
    }
    Ok(Reply::count(pairs.len()))
}

/// Like [`store`], in the encoding that the result itself asks for.
pub fn store_sized(cx: &mut Context, key: &[u8], pairs: &[Scored]) -> Outcome {
    let longest = pairs.iter().map(|(member, _)| member.len()).max().unwrap_or(0);
    store(cx, key, pairs, (pairs.len() as u32, longest as u32))
}
