//! Unions, intersections and differences of sorted sets. A plain set counts as one with all scores 1.

use std::collections::BTreeMap;

use super::args::{self, is};
use super::zset::{scored_reply, store};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Scored, Set, ZSet};
use crate::engine::{Error, Reply, score};
use crate::structures::Bytes;
use crate::trace::Tracer;

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Members,
    Stored,
    Count,
}

#[derive(Clone, Copy)]
enum Aggregate {
    Sum,
    Min,
    Max,
    Count,
}

enum Source<'a> {
    Missing,
    ZSet(&'a ZSet, Tracer<'a>),
    Set(&'a Set, Tracer<'a>),
}

impl<'a> Source<'a> {
    fn open(cx: &'a Context, key: &[u8]) -> Result<Self, Error> {
        Ok(match cx.read::<ZSet>(key) {
            Ok(zset) => zset.map_or(Self::Missing, |(zset, trace)| Self::ZSet(zset, trace)),
            Err(_) => cx.read::<Set>(key)?.map_or(Self::Missing, |(set, trace)| Self::Set(set, trace)),
        })
    }

    fn len(&self) -> u32 {
        match self {
            Self::Missing => 0,
            Self::ZSet(zset, _) => zset.len(),
            Self::Set(set, _) => set.len(),
        }
    }

    fn iter(&self) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match *self {
            Self::Missing => Box::new(std::iter::empty()),
            Self::ZSet(zset, trace) => zset.iter(trace),
            Self::Set(set, trace) => Box::new(set.iter(trace).map(|member| (member, 1.0))),
        }
    }

    fn score(&self, member: &[u8]) -> Option<f64> {
        match *self {
            Self::Missing => None,
            Self::ZSet(zset, trace) => zset.peek_score(member, trace),
            Self::Set(set, trace) => set.peek(member, trace).then_some(1.0),
        }
    }
}

impl Aggregate {
    fn weigh(self, score: f64, weight: f64) -> f64 {
        if matches!(self, Self::Count) { weight } else { score * weight }
    }

    fn merge(self, total: f64, next: f64) -> f64 {
        match self {
            Self::Sum | Self::Count => nan_as_zero(total + next),
            Self::Min if next < total => next,
            Self::Max if next > total => next,
            Self::Min | Self::Max => total,
        }
    }
}

/// Infinity times 0, or infinity minus infinity.
fn nan_as_zero(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}

struct Query<'a> {
    /// Each with its weight.
    sources: Vec<(Source<'a>, f64)>,
    aggregate: Aggregate,
    with_scores: bool,
    limit: u32,
}

impl<'a> Query<'a> {
    /// `args` starts at `numkeys`. The keys' types are checked before the options, as in Redis.
    fn parse(cx: &'a Context, args: Args, operation: Operation, output: Output) -> Result<Self, Error> {
        let key_count = args::clamp(args::integer(args[0])?) as usize;
        if key_count == 0 {
            return Err(Error::Other(format!(
                "at least 1 input key is needed for '{}' command",
                cx.command.to_lowercase()
            )));
        }
        let (keys, mut rest) = args[1..].split_at_checked(key_count).ok_or(Error::Syntax)?;
        let sources = keys.iter().map(|key| Ok((Source::open(cx, key)?, 1.0))).collect::<Result<_, _>>()?;
        let mut query = Self { sources, aggregate: Aggregate::Sum, with_scores: false, limit: u32::MAX };

        let is_weighted = operation != Operation::Difference && output != Output::Count;
        while let [option, after @ ..] = rest {
            rest = match after {
                _ if is_weighted && is(option, "WEIGHTS") && after.len() >= key_count => {
                    for ((_, weight), text) in query.sources.iter_mut().zip(after) {
                        *weight = score::parse(text).ok_or(Error::Fixed("weight value is not a float"))?;
                    }
                    &after[key_count..]
                }
                [name, after @ ..] if is_weighted && is(option, "AGGREGATE") => {
                    use Aggregate::{Count, Max, Min, Sum};
                    query.aggregate =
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
        // Smallest first. That is less work for an intersection, and it fixes the order of the sums.
        if operation != Operation::Difference {
            self.sources.sort_by_key(|(source, _)| source.len());
        }
        let (aggregate, (first, first_weight), others) =
            (self.aggregate, &self.sources[0], &self.sources[1..]);
        let mut pairs: Vec<Scored> = match operation {
            Operation::Union => {
                let mut totals: BTreeMap<Bytes, f64> = BTreeMap::new();
                for (source, weight) in &self.sources {
                    for (member, score) in source.iter() {
                        let score = nan_as_zero(aggregate.weigh(score, *weight));
                        totals
                            .entry(member)
                            .and_modify(|total| *total = aggregate.merge(*total, score))
                            .or_insert(score);
                    }
                }
                totals.into_iter().collect()
            }
            Operation::Intersection => {
                let in_all = |(member, score): Scored| {
                    let start = nan_as_zero(aggregate.weigh(score, *first_weight));
                    let total = others.iter().try_fold(start, |total, (other, weight)| {
                        Some(aggregate.merge(total, aggregate.weigh(other.score(&member)?, *weight)))
                    })?;
                    Some((member, total))
                };
                first.iter().filter_map(in_all).take(self.limit as usize).collect()
            }
            Operation::Difference => first
                .iter()
                .filter(|(member, _)| others.iter().all(|(other, _)| other.score(member).is_none()))
                .collect(),
        };
        pairs.sort_by(|(a, a_score), (b, b_score)| {
            (a_score, a).partial_cmp(&(b_score, b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        pairs
    }
}

fn members(cx: &Context, args: Args, operation: Operation) -> Outcome {
    let mut query = Query::parse(cx, args, operation, Output::Members)?;
    Ok(scored_reply(query.run(operation), query.with_scores))
}

fn stored(cx: &mut Context, args: Args, operation: Operation) -> Outcome {
    let pairs = Query::parse(cx, &args[1..], operation, Output::Stored)?.run(operation);
    let longest = pairs.iter().map(|(member, _)| member.len()).max().unwrap_or(0);
    store(cx, args[0], &pairs, (pairs.len() as u32, longest as u32))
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
