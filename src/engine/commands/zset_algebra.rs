//! Unions, intersections and differences of sorted sets.

use super::algebra::{self, Source, Work};
use super::args::{self, is};
use super::zset::{scored_reply, store_sized};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::Scored;
use crate::engine::{Error, Reply, score};
use crate::structures::order;
use crate::trace::{Aggregate, Operation};

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Members,
    Stored,
    Count,
}

struct Query<'a> {
    work: Work<'a>,
    with_scores: bool,
    limit: u32,
}

impl<'a> Query<'a> {
    /// `args` starts at `numkeys`. The keys' types are checked before the options, as in Redis.
    fn parse(cx: &'a Context, args: Args<'a>, operation: Operation, output: Output) -> Result<Self, Error> {
        let key_count = args::clamp(args::integer(args[0])?) as usize;
        if key_count == 0 {
            return Err(Error::Other(format!(
                "at least 1 input key is needed for '{}' command",
                cx.command.to_ascii_lowercase()
            )));
        }
        let (keys, mut rest) = args[1..].split_at_checked(key_count).ok_or(Error::Syntax)?;
        let mut query = Self { work: Work::open(cx, keys, true)?, with_scores: false, limit: u32::MAX };
        let is_weighted = operation != Operation::Difference && output != Output::Count;
        while let [option, after @ ..] = rest {
            rest = match after {
                _ if is_weighted && is(option, "WEIGHTS") && after.len() >= key_count => {
                    for (source, text) in query.work.sources.iter_mut().zip(after) {
                        source.weight =
                            score::parse(text).ok_or(Error::Fixed("weight value is not a float"))?;
                    }
                    &after[key_count..]
                }
                [name, after @ ..] if is_weighted && is(option, "AGGREGATE") => {
                    use Aggregate::{Count, Max, Min, Sum};
                    query.work.aggregate =
                        args::one_of(name, &[("SUM", Sum), ("MIN", Min), ("MAX", Max), ("COUNT", Count)])?;
                    after
                }
                _ if output == Output::Members && is(option, "WITHSCORES") => {
                    query.with_scores = true;
                    after
                }
                [limit, after @ ..] if output == Output::Count && is(option, "LIMIT") => {
                    query.limit =
                        args::zero_as_unlimited(args::at_least(0, limit, "LIMIT can't be negative")?);
                    after
                }
                _ => return Err(Error::Syntax),
            };
        }
        Ok(query)
    }

    /// The result in rank order.
    fn run(&mut self, operation: Operation) -> Vec<Scored> {
        let mut pairs = match operation {
            Operation::Intersection => self.work.intersection(self.limit),
            Operation::Union => {
                // Smallest first, which fixes the order of the sums.
                order::sort_by_key(&mut self.work.sources, Source::len);
                self.work.union()
            }
            Operation::Difference => {
                let (kept, struck) = self.work.difference();
                algebra::without(kept, &struck)
            }
        };
        order::sort_by(&mut pairs, |(a, a_score), (b, b_score)| {
            (a_score, a).partial_cmp(&(b_score, b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        self.work.finish(&pairs);
        pairs
    }
}

fn members(cx: &Context, args: Args, operation: Operation) -> Outcome {
    let mut query = Query::parse(cx, args, operation, Output::Members)?;
    Ok(scored_reply(query.run(operation), query.with_scores))
}

fn stored(cx: &mut Context, args: Args, operation: Operation) -> Outcome {
    let pairs = Query::parse(cx, &args[1..], operation, Output::Stored)?.run(operation);
    store_sized(cx, args[0], &pairs)
}

pub fn zunion(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Union)
}

pub fn zinter(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Intersection)
}

pub fn zdiff(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Difference)
}

pub fn zunionstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Union)
}

pub fn zinterstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Intersection)
}

pub fn zdiffstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Difference)
}

pub fn zintercard(cx: &mut Context, args: Args) -> Outcome {
    let mut query = Query::parse(cx, args, Operation::Intersection, Output::Count)?;
    Ok(Reply::count(query.run(Operation::Intersection).len()))
}
