//! ZUNION, ZINTER, ZDIFF and their kin.
//!
//! [`super::algebra`] works out which members are in the result, and their scores. This file reads
//! the options, puts the result in rank order, and replies with it, stores it or counts it.

use std::cmp::Ordering;

use super::algebra::{Accepts, Source, Work};
use super::args::{self, is};
use super::zset_result::{self, SizeHint};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::Scored;
use crate::engine::{Error, Reply, score};
use crate::trace::{Aggregate, Operation};

const AGGREGATES: &[(&str, Aggregate)] =
    &[("SUM", Aggregate::Sum), ("MIN", Aggregate::Min), ("MAX", Aggregate::Max), ("COUNT", Aggregate::Count)];

pub fn zunion(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Union)
}

pub fn zinter(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Intersection)
}

pub fn zdiff(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Difference)
}

fn reply(cx: &Context, args: Args, operation: Operation) -> Outcome {
    let mut query = Query::parse(cx, args, operation, Output::Members)?;
    Ok(zset_result::reply(query.run(), query.with_scores))
}

pub fn zunionstore(cx: &mut Context, args: Args) -> Outcome {
    store(cx, args, Operation::Union)
}

pub fn zinterstore(cx: &mut Context, args: Args) -> Outcome {
    store(cx, args, Operation::Intersection)
}

pub fn zdiffstore(cx: &mut Context, args: Args) -> Outcome {
    store(cx, args, Operation::Difference)
}

fn store(cx: &mut Context, args: Args, operation: Operation) -> Outcome {
    let pairs = Query::parse(cx, &args[1..], operation, Output::Stored)?.run();
    zset_result::store(cx, args[0], &pairs, SizeHint::exact(&pairs))
}

pub fn zintercard(cx: &mut Context, args: Args) -> Outcome {
    let pairs = Query::parse(cx, args, Operation::Intersection, Output::Count)?.run();
    Ok(Reply::count(pairs.len()))
}

/// What becomes of the result, which decides the options that a command takes.
#[derive(Clone, Copy, PartialEq)]
enum Output {
    Members,
    Stored,
    Count,
}

struct Query<'a> {
    operation: Operation,
    work: Work<'a>,
    with_scores: bool,
    /// An intersection stops once it has found so many.
    limit: u32,
}

impl<'a> Query<'a> {
    /// `numkeys key [key ...] [option ...]`. The keys' types are checked before the options, as in Redis.
    fn parse(cx: &'a Context, args: Args<'a>, operation: Operation, output: Output) -> Result<Self, Error> {
        let key_count = args::clamp(args::integer(args[0])?) as usize;
        if key_count == 0 {
            let name = cx.command.to_ascii_lowercase();
            return Err(Error::Other(format!("at least 1 input key is needed for '{name}' command")));
        }
        let (keys, options) = args[1..].split_at_checked(key_count).ok_or(Error::Syntax)?;
        let work = Work::open(cx, keys, Accepts::SortedSetsToo)?;
        let mut query = Self { operation, work, with_scores: false, limit: u32::MAX };
        query.read_options(options, output)?;
        Ok(query)
    }

    fn read_options(&mut self, mut rest: Args, output: Output) -> Result<(), Error> {
        let merges_scores = self.operation != Operation::Difference && output != Output::Count;
        while let Some(option) = rest.split_off_first() {
            match option {
                _ if is(option, "WEIGHTS") && merges_scores => {
                    let weights = rest.split_off(..self.work.sources.len()).ok_or(Error::Syntax)?;
                    for (source, weight) in self.work.sources.iter_mut().zip(weights) {
                        source.weight =
                            score::parse(weight).ok_or(Error::Fixed("weight value is not a float"))?;
                    }
                }
                _ if is(option, "AGGREGATE") && merges_scores => {
                    let [name] = args::take(&mut rest)?;
                    self.work.aggregate = args::one_of(name, AGGREGATES)?;
                }
                _ if is(option, "WITHSCORES") && output == Output::Members => self.with_scores = true,
                _ if is(option, "LIMIT") && output == Output::Count => {
                    let [limit] = args::take(&mut rest)?;
                    self.limit = args::cardinality_limit(limit)?;
                }
                _ => return Err(Error::Syntax),
            }
        }
        Ok(())
    }

    fn run(&mut self) -> Vec<Scored> {
        let mut pairs = match self.operation {
            Operation::Intersection => self.work.intersection(self.limit),
            Operation::Difference => self.work.difference().into_result(),
            Operation::Union => {
                // A sum of floats depends on its order, and Redis adds the smallest set first.
                self.work.sources.sort_by_key(Source::len);
                self.work.union()
            }
        };
        pairs.sort_by(rank_order);
        self.work.finish(self.operation, &pairs);
        pairs
    }
}

/// By score, and equal scores by member. No score is NaN, and 0 is equal to -0.
fn rank_order((member, score): &Scored, (other_member, other_score): &Scored) -> Ordering {
    let by_score = score.partial_cmp(other_score).unwrap_or(Ordering::Equal);
    by_score.then_with(|| member.cmp(other_member))
}
