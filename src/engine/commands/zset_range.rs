//! Sorted-set commands on ranges: by rank, by score and by member.

use super::args::{self, is};
use super::zset::{scored_reply, store};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Interval, Page, Scored, ZSet};
use crate::engine::{Error, Reply};

#[derive(Clone, Copy, PartialEq)]
enum By {
    Rank,
    Score,
    Lex,
}

enum Selection<'a> {
    Ranks(i64, i64),
    Within(Interval<'a>, Page),
}

struct Query<'a> {
    selection: Selection<'a>,
    backward: bool,
    with_scores: bool,
}

impl<'a> Query<'a> {
    /// `args` starts at the two ends. The older commands fix `form` by their name; ZRANGE reads
    /// it from its options.
    fn parse(args: Args<'a>, form: Option<(By, bool)>, may_have_scores: bool) -> Result<Self, Error> {
        let (mut by, mut backward) = form.unzip();
        let (mut with_scores, mut offset, mut limit) = (false, 0, -1);
        let mut rest = &args[2..];
        while let [option, after @ ..] = rest {
            rest = after;
            match after {
                _ if may_have_scores && is(option, "WITHSCORES") => with_scores = true,
                [first, second, after @ ..] if is(option, "LIMIT") => {
                    (offset, limit, rest) = (args::integer(first)?, args::integer(second)?, after);
                }
                _ if backward.is_none() && is(option, "REV") => backward = Some(true),
                _ if by.is_none() => {
                    by = Some(args::one_of(option, &[("BYSCORE", By::Score), ("BYLEX", By::Lex)])?)
                }
                _ => return Err(Error::Syntax),
            }
        }
        let (by, backward) = (by.unwrap_or(By::Rank), backward.unwrap_or(false));
        if limit != -1 && by == By::Rank {
            return Err(Error::Fixed(
                "syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
            ));
        } else if with_scores && by == By::Lex {
            return Err(Error::Fixed("syntax error, WITHSCORES not supported in combination with BYLEX"));
        }

        // A negative offset selects nothing; a negative count, everything.
        let clamp_negative_to_max = |count: i64| u32::try_from(count).unwrap_or(u32::MAX);
        let page = Page { skip: clamp_negative_to_max(offset), take: clamp_negative_to_max(limit) };
        let (min, max) = if backward { (args[1], args[0]) } else { (args[0], args[1]) };
        let selection = match by {
            By::Rank => Selection::Ranks(args::integer(args[0])?, args::integer(args[1])?),
            By::Score => Selection::Within(Interval::by_score(min, max)?, page),
            By::Lex => Selection::Within(Interval::by_lex(min, max)?, page),
        };
        Ok(Self { selection, backward, with_scores })
    }

    fn run(&self, cx: &Context, key: &[u8]) -> Result<Vec<Scored>, Error> {
        let Some((zset, trace)) = cx.read::<ZSet>(key)? else { return Ok(Vec::new()) };
        Ok(match self.selection {
            Selection::Ranks(start, stop) => args::index_range(start, stop, zset.len())
                .map_or_else(Vec::new, |ranks| zset.by_rank(ranks, self.backward, trace)),
            Selection::Within(interval, page) => zset.within(interval, self.backward, page, trace),
        })
    }
}

fn range(cx: &Context, args: Args, form: Option<(By, bool)>) -> Outcome {
    let query = Query::parse(&args[1..], form, true)?;
    Ok(scored_reply(query.run(cx, args[0])?, query.with_scores))
}

pub fn zrange(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, None)
}

pub fn zrevrange(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, Some((By::Rank, true)))
}

pub fn zrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, Some((By::Score, false)))
}

pub fn zrevrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, Some((By::Score, true)))
}

pub fn zrangebylex(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, Some((By::Lex, false)))
}

pub fn zrevrangebylex(cx: &mut Context, args: Args) -> Outcome {
    range(cx, args, Some((By::Lex, true)))
}

pub fn zrangestore(cx: &mut Context, args: Args) -> Outcome {
    let query = Query::parse(&args[2..], None, false)?;
    let pairs = query.run(cx, args[1])?;
    // Only a range of ranks has a size that is known before the walk.
    let expected = if matches!(query.selection, Selection::Ranks(..)) { pairs.len() as u32 } else { 0 };
    store(cx, args[0], &pairs, (expected, 0))
}

pub fn zcount(cx: &mut Context, args: Args) -> Outcome {
    count(cx, args[0], Interval::by_score(args[1], args[2])?)
}

pub fn zlexcount(cx: &mut Context, args: Args) -> Outcome {
    count(cx, args[0], Interval::by_lex(args[1], args[2])?)
}

fn count(cx: &Context, key: &[u8], interval: Interval) -> Outcome {
    Ok(Reply::count(cx.read::<ZSet>(key)?.map_or(0, |(zset, trace)| zset.count(interval, trace))))
}

pub fn zremrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    remove(cx, args[0], Interval::by_score(args[1], args[2])?)
}

pub fn zremrangebylex(cx: &mut Context, args: Args) -> Outcome {
    remove(cx, args[0], Interval::by_lex(args[1], args[2])?)
}

fn remove(cx: &mut Context, key: &[u8], interval: Interval) -> Outcome {
    let removed = cx.edit(key, |zset: &mut ZSet, env| zset.remove_within(interval, env.trace))?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

pub fn zremrangebyrank(cx: &mut Context, args: Args) -> Outcome {
    let (start, stop) = (args::integer(args[1])?, args::integer(args[2])?);
    let removed = cx.edit(args[0], |zset: &mut ZSet, env| {
        args::index_range(start, stop, zset.len()).map(|ranks| zset.remove_ranks(ranks, env.trace))
    })?;
    Ok(Reply::count(removed.flatten().unwrap_or(0)))
}
