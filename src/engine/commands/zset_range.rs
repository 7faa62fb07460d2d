//! Sorted-set commands on a range of members: reading it, storing it, counting it, removing it.
//!
//! A range is given by rank, by score or, where all scores are equal, by member ("lex"). ZRANGE takes
//! that and the direction as options. The five older commands that read a range have both in their
//! names, so all six parse into one [`Query`].

use super::args::{self, is};
use super::zset::End;
use super::zset_result::{self, SizeHint};
use super::zset_selection::Selection;
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{Interval, Scored, ZSet};
use crate::engine::{Error, Reply};
use crate::trace::data::{Effect, Intent};

pub fn zrange(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::default())
}

pub fn zrevrange(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::named(By::Rank, End::Highest))
}

pub fn zrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::named(By::Score, End::Lowest))
}

pub fn zrevrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::named(By::Score, End::Highest))
}

pub fn zrangebylex(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::named(By::Lex, End::Lowest))
}

pub fn zrevrangebylex(cx: &mut Context, args: Args) -> Outcome {
    read(cx, args, Options::named(By::Lex, End::Highest))
}

/// `key start stop [option ...]`
fn read(cx: &Context, args: Args, named: Options) -> Outcome {
    let query = Query::parse(&args[1..], named)?;
    let pairs = query.run(cx, args[0])?;
    Ok(zset_result::reply(pairs, query.with_scores))
}

/// `destination source start stop [option ...]`
pub fn zrangestore(cx: &mut Context, args: Args) -> Outcome {
    let query = Query::parse(&args[2..], Options { is_stored: true, ..Options::default() })?;
    let pairs = query.run(cx, args[1])?;
    // Only a range of ranks has a size that Redis knows before the walk.
    let hint = match query.selection {
        Selection::Ranks { .. } => SizeHint { members: pairs.len() as u32, longest: 0 },
        Selection::Within { .. } => SizeHint::default(),
    };
    zset_result::store(cx, args[0], &pairs, hint)
}

pub fn zcount(cx: &mut Context, args: Args) -> Outcome {
    count(cx, args[0], Interval::by_score(args[1], args[2])?)
}

pub fn zlexcount(cx: &mut Context, args: Args) -> Outcome {
    count(cx, args[0], Interval::by_lex(args[1], args[2])?)
}

fn count(cx: &Context, key: &[u8], interval: Interval) -> Outcome {
    let Some((zset, trace)) = cx.read::<ZSet>(key)? else { return Ok(Reply::Int(0)) };
    let count = zset.count(interval, trace);
    if let Some(teller) = trace.teller() {
        let several = Selection::Within { interval, limit: None }.all_inside(zset, Intent::Count);
        teller.tell(Effect::Several(several), zset);
    }
    Ok(Reply::count(count))
}

pub fn zremrangebyscore(cx: &mut Context, args: Args) -> Outcome {
    let interval = Interval::by_score(args[1], args[2])?;
    remove(cx, args[0], Selection::Within { interval, limit: None })
}

pub fn zremrangebylex(cx: &mut Context, args: Args) -> Outcome {
    let interval = Interval::by_lex(args[1], args[2])?;
    remove(cx, args[0], Selection::Within { interval, limit: None })
}

fn remove(cx: &mut Context, key: &[u8], selection: Selection) -> Outcome {
    let removed = cx.edit(key, |zset, env| selection.remove(zset, env.trace))?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

pub fn zremrangebyrank(cx: &mut Context, args: Args) -> Outcome {
    let start = args::integer(args[1])?;
    let stop = args::integer(args[2])?;
    remove(cx, args[0], Selection::Ranks { start, stop })
}

struct Query<'a> {
    selection: Selection<'a>,
    from: End,
    with_scores: bool,
}

impl<'a> Query<'a> {
    /// `start stop [option ...]`. The options come first, since they say what the two ends mean.
    fn parse(args: Args<'a>, mut options: Options) -> Result<Self, Error> {
        options.read(&args[2..])?;
        let by = options.by.unwrap_or(By::Rank);
        let from = options.from.unwrap_or(End::Lowest);
        if by == By::Rank && options.limit.is_some_and(|[_, count]| count != -1) {
            return Err(Error::Fixed(
                "syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
            ));
        }
        if by == By::Lex && options.with_scores {
            return Err(Error::Fixed("syntax error, WITHSCORES not supported in combination with BYLEX"));
        }

        let limit = options.limit;
        let [min, max] = match from {
            End::Lowest => [args[0], args[1]],
            End::Highest => [args[1], args[0]],
        };
        let selection = match by {
            By::Rank => Selection::Ranks { start: args::integer(args[0])?, stop: args::integer(args[1])? },
            By::Score => Selection::Within { interval: Interval::by_score(min, max)?, limit },
            By::Lex => Selection::Within { interval: Interval::by_lex(min, max)?, limit },
        };
        Ok(Self { selection, from, with_scores: options.with_scores })
    }

    fn run(&self, cx: &Context, key: &[u8]) -> Result<Vec<Scored>, Error> {
        let Some((zset, trace)) = cx.read::<ZSet>(key)? else { return Ok(Vec::new()) };
        Ok(self.selection.read(zset, self.from == End::Highest, trace))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum By {
    Rank,
    Score,
    Lex,
}

/// `by` and `from` may each be given once: by the command's name, or else by an option.
#[derive(Default)]
struct Options {
    by: Option<By>,
    from: Option<End>,
    /// LIMIT's offset and count.
    limit: Option<[i64; 2]>,
    with_scores: bool,
    /// A stored range always has its scores, so WITHSCORES is refused.
    is_stored: bool,
}

impl Options {
    fn named(by: By, from: End) -> Self {
        Self { by: Some(by), from: Some(from), ..Self::default() }
    }

    fn read(&mut self, mut rest: Args) -> Result<(), Error> {
        while let Some(option) = rest.split_off_first() {
            match option {
                _ if is(option, "BYSCORE") && self.by.is_none() => self.by = Some(By::Score),
                _ if is(option, "BYLEX") && self.by.is_none() => self.by = Some(By::Lex),
                _ if is(option, "REV") && self.from.is_none() => self.from = Some(End::Highest),
                _ if is(option, "WITHSCORES") && !self.is_stored => self.with_scores = true,
                _ if is(option, "LIMIT") => {
                    let [offset, count] = args::take(&mut rest)?;
                    self.limit = Some([args::integer(offset)?, args::integer(count)?]);
                }
                _ => return Err(Error::Syntax),
            }
        }
        Ok(())
    }
}
