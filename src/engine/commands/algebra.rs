//! Unions, intersections and differences, a member at a time, for sets and sorted sets alike.
//!
//! There are two moves: to *walk* a source, taking each of its members in turn, and to *probe* a
//! source for one member. Each operation picks what to walk so that it makes few moves.
//!
//! - An intersection walks the smallest source, and probes the others for each of its members.
//! - A union walks them all, and keeps a running total for each member.
//! - A difference walks the first and probes the others. If that would take more moves, it walks them
//!   all instead, and strikes the others' members out of the first's.
//!
//! A plain set counts as a sorted set whose scores are all 1, and a missing key as an empty one.

use std::cmp::Reverse;

use super::combination::describe;
use crate::engine::context::Context;
use crate::engine::effort::Effort;
use crate::engine::value::{Scored, Value};
use crate::engine::{Error, OrderedMap, OrderedSet};
use crate::structures::Bytes;
use crate::trace::data::Effect;
use crate::trace::{Aggregate, AlgebraEvent as Did, Label, Operand, Operation, Tracer};

/// So many members are stepped through; the others are only counted.
const STEPPED: u32 = 60;

/// The types of key that a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Accepts {
    SetsOnly,
    SortedSetsToo,
}

/// One operation under way.
pub struct Work<'a> {
    /// There is at least one. An operation reorders them as suits it.
    pub sources: Vec<Source<'a>>,
    pub aggregate: Aggregate,
    is_scored: bool,
    trace: Tracer<'a>,
    effort: &'a Effort,
    walked: u32,
    probes: u32,
}

impl<'a> Work<'a> {
    pub fn open(cx: &'a Context, keys: &[&'a [u8]], accepts: Accepts) -> Result<Self, Error> {
        let is_scored = accepts == Accepts::SortedSetsToo;
        let mut sources = Vec::with_capacity(keys.len());
        for (place, key) in keys.iter().enumerate() {
            let value = cx.keyspace().get(key).map(|slot| &*slot.value);
            match value {
                None | Some(Value::Set(_)) => {}
                Some(Value::ZSet(_)) if is_scored => {}
                Some(_) => return Err(Error::WrongType),
            }
            sources.push(Source { key, place, value, weight: 1.0 });
        }
        Ok(Self {
            sources,
            aggregate: Aggregate::Sum,
            is_scored,
            trace: cx.keyless_tracer(),
            effort: &cx.effort,
            walked: 0,
            probes: 0,
        })
    }

    /// It stops once it has found `limit` members.
    pub fn intersection(&mut self, limit: u32) -> Vec<Scored> {
        // A small source is the likeliest to lack a member, and one miss settles it.
        self.sources.sort_by_key(Source::len);
        self.report_start(Operation::Intersection);

        let mut result = Vec::new();
        let mut scores = Vec::new();
        'members: for (member, score) in self.sources[0].iter() {
            self.take(0, &member, score);
            scores.clear();
            scores.push(score);
            for other in 1..self.sources.len() {
                let Some(score) = self.probe(other, &member) else { continue 'members };
                scores.push(score);
            }

            let total = self.total_of(&scores);
            self.report_kept(&member, &scores, 0, None, total);
            result.push((member, total));
            if result.len() == limit as usize {
                break;
            }
        }
        self.spare_the_rest();
        result
    }

    /// A member's score in an intersection, from its score in each source.
    fn total_of(&self, scores: &[f64]) -> f64 {
        let weighed = |nth: usize| self.aggregate.weigh(scores[nth], self.sources[nth].weight);
        let mut total = nan_as_zero(weighed(0));
        for nth in 1..scores.len() {
            total = self.aggregate.merge(total, weighed(nth));
        }
        total
    }

    /// The members come in the order in which they were first met.
    pub fn union(&mut self) -> Vec<Scored> {
        self.report_start(Operation::Union);

        let mut totals = OrderedMap::<Bytes, f64>::default();
        for nth in 0..self.sources.len() {
            for (member, score) in self.sources[nth].iter() {
                self.take(nth, &member, score);
                let weighed = nan_as_zero(self.aggregate.weigh(score, self.sources[nth].weight));
                let earlier = totals.get(&member).copied();
                let total = match earlier {
                    Some(earlier) => self.aggregate.merge(earlier, weighed),
                    None => weighed,
                };
                self.report_kept(&member, &[score], nth, earlier, total);
                totals.insert(member, total);
            }
        }
        totals.into_iter().collect()
    }

    /// The members of the first source that are in none of the others.
    pub fn difference(&mut self) -> Difference {
        let first_key = self.sources[0].key;
        let subtracts_itself = self.sources[1..].iter().any(|other| other.key == first_key);
        if subtracts_itself {
            Difference::default()
        } else if self.is_probing_cheaper() {
            self.difference_by_probing()
        } else {
            self.difference_by_striking()
        }
    }

    /// Probing is counted at half its worst case, since it stops at a member's first hit.
    fn is_probing_cheaper(&self) -> bool {
        let existing = self.sources.iter().filter(|source| source.value.is_some()).count() as u64;
        let probing = u64::from(self.sources[0].len()) * existing / 2;
        let walking: u64 = self.sources.iter().map(|source| u64::from(source.len())).sum();
        probing <= walking
    }

    /// Keeps each member of the first source that no probe finds.
    fn difference_by_probing(&mut self) -> Difference {
        // A large source is the likeliest to have a member, and one hit settles it.
        self.sources[1..].sort_by_key(|source| Reverse(source.len()));
        self.report_start(Operation::Difference);

        let mut kept = Vec::new();
        for (member, score) in self.sources[0].iter() {
            self.take(0, &member, score);
            let is_elsewhere = (1..self.sources.len()).any(|other| self.probe(other, &member).is_some());
            if !is_elsewhere {
                self.report_kept(&member, &[score], 0, None, score);
                kept.push((member, score));
            }
        }
        self.spare_the_rest();
        Difference { kept, struck: Vec::new() }
    }

    /// Keeps all of the first source, then strikes out each member of the others.
    fn difference_by_striking(&mut self) -> Difference {
        self.report_start(Operation::Difference);

        let mut kept = Vec::new();
        for (member, score) in self.sources[0].iter() {
            self.take(0, &member, score);
            self.report_kept(&member, &[score], 0, None, score);
            kept.push((member, score));
        }
        let mut struck = Vec::new();
        for other in 1..self.sources.len() {
            for (member, score) in self.sources[other].iter() {
                self.take(other, &member, score);
                self.step().look(|| Did::Strike {
                    member: Label::new(&member),
                    was_in: self.sources[0].score(&member).is_some() && !struck.contains(&member),
                });
                struck.push(member);
            }
        }
        Difference { kept, struck }
    }
}

/// The moves, and what the picture is told of them.
impl<'a> Work<'a> {
    /// One move of a walk through the nth source.
    fn take(&mut self, nth: usize, member: &[u8], score: f64) {
        self.walked += 1;
        self.step().mention(|| Did::Take { operand: nth as u32, member: Label::new(member), score });
    }

    /// The member's score in the nth source.
    fn probe(&mut self, nth: usize, member: &[u8]) -> Option<f64> {
        self.probes += 1;
        let found = self.sources[nth].score(member);
        self.step().look(|| Did::Probe { operand: nth as u32, member: Label::new(member), found });
        found
    }

    /// The command was charged for all of its sources, but probing does not go through them.
    fn spare_the_rest(&self) {
        let all: u32 = self.sources.iter().map(Source::len).sum();
        self.effort.spare(all.saturating_sub(self.walked + self.probes));
    }

    fn step(&self) -> Tracer<'a> {
        if self.walked <= STEPPED { self.trace } else { Tracer::OFF }
    }

    fn report_start(&self, operation: Operation) {
        let merges_scores = self.is_scored && operation != Operation::Difference;
        self.trace.look(|| Did::Begin {
            operation,
            aggregate: merges_scores.then_some(self.aggregate),
            is_scored: self.is_scored,
            operands: self.sources.iter().map(Source::describe).collect(),
        });
    }

    /// `scores` are the member's in the nth source and those after it.
    fn report_kept(&self, member: &[u8], scores: &[f64], nth: usize, earlier: Option<f64>, total: f64) {
        self.step().look(|| {
            let weights = self.sources[nth..].iter().map(|source| source.weight);
            let terms = scores.iter().copied().zip(weights).collect();
            Did::Keep { member: Label::new(member), terms, earlier, total }
        });
    }

    /// The command calls this once the result is in its final order.
    pub fn finish(&self, operation: Operation, result: &[Scored]) {
        self.trace.look(|| Did::Finish {
            walked: self.walked,
            probes: self.probes,
            unseen: self.walked.saturating_sub(STEPPED),
            returned: result.len() as u32,
            first: first_labels(result.iter().cloned()),
        });
        if let Some(teller) = self.trace.teller() {
            let aggregate = self.is_scored.then_some(self.aggregate);
            teller.tell_alone(Effect::Combined(describe(operation, aggregate, &self.sources, result)));
        }
    }
}

fn first_labels(members: impl Iterator<Item = Scored>) -> Vec<(Label, f64)> {
    members.take(STEPPED as usize).map(|(member, score)| (Label::new(&member), score)).collect()
}

/// The result is `kept` without `struck`.
#[derive(Clone, Default)]
pub struct Difference {
    pub kept: Vec<Scored>,
    pub struck: Vec<Bytes>,
}

impl Difference {
    pub fn into_result(mut self) -> Vec<Scored> {
        let struck: OrderedSet<Bytes> = self.struck.into_iter().collect();
        self.kept.retain(|(member, _)| !struck.contains(member));
        self.kept
    }
}

/// One of the keys that an operation reads.
pub struct Source<'a> {
    pub(super) key: &'a [u8],
    /// Among the command's keys, from 0.
    pub(super) place: usize,
    pub value: Option<&'a Value>,
    /// Its scores are multiplied by this.
    pub weight: f64,
}

impl<'a> Source<'a> {
    pub fn len(&self) -> u32 {
        self.value.map_or(0, Value::len)
    }

    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match self.value {
            Some(Value::ZSet(zset)) => zset.iter(Tracer::OFF),
            Some(Value::Set(set)) => Box::new(set.iter(Tracer::OFF).map(|member| (member, 1.0))),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub(super) fn score(&self, member: &[u8]) -> Option<f64> {
        match self.value? {
            Value::ZSet(zset) => zset.peek_score(member, Tracer::OFF),
            Value::Set(set) if set.peek(member, Tracer::OFF) => Some(1.0),
            _ => None,
        }
    }

    fn describe(&self) -> Operand {
        Operand {
            key: Label::new(self.key),
            len: self.len(),
            weight: self.weight,
            first: first_labels(self.iter()),
        }
    }
}

impl Aggregate {
    /// What one source brings to a member's total. COUNT takes every score for 1.
    fn weigh(self, score: f64, weight: f64) -> f64 {
        if self == Self::Count { weight } else { score * weight }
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

/// No score may be NaN, which infinity times 0 and infinity minus infinity both give.
fn nan_as_zero(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}
