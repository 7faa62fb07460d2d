//! Unions, intersections and differences, a member at a time. A plain set counts as one with all scores 1.

use std::cmp::Reverse;

use crate::engine::Error;
use crate::engine::context::Context;
use crate::engine::value::{Scored, Set, Value, ZSet};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::structures::order;
use crate::trace::{Aggregate, AlgebraEvent as Did, Label, NodeId, Operand, Operation, Tracer};

/// So many members are stepped through; the others are only counted.
const STEPPED: u32 = 60;

pub struct Source<'a> {
    key: &'a [u8],
    pub value: Option<&'a Value>,
    pub weight: f64,
}

impl<'a> Source<'a> {
    pub fn len(&self) -> u32 {
        self.value.map_or(0, Value::len)
    }

    fn iter(&self) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match self.value {
            Some(Value::ZSet(zset)) => zset.iter(Tracer::OFF),
            Some(Value::Set(set)) => Box::new(set.iter(Tracer::OFF).map(|member| (member, 1.0))),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn score(&self, member: &[u8]) -> Option<f64> {
        match self.value? {
            Value::ZSet(zset) => zset.peek_score(member, Tracer::OFF),
            Value::Set(set) => set.peek(member, Tracer::OFF).then_some(1.0),
            _ => None,
        }
    }

    fn describe(&self) -> Operand {
        let first =
            self.iter().take(STEPPED as usize).map(|(member, score)| (Label::new(&member), score)).collect();
        Operand { key: Label::new(self.key), len: self.len(), weight: self.weight, first }
    }
}

impl Aggregate {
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

/// Infinity times 0, or infinity minus infinity.
fn nan_as_zero(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}

/// One operation under way. It counts the members that it touches.
pub struct Work<'a> {
    pub sources: Vec<Source<'a>>,
    pub aggregate: Aggregate,
    is_scored: bool,
    trace: Tracer<'a>,
    walked: u32,
    probes: u32,
}

impl<'a> Work<'a> {
    /// Sorted sets are welcome only if `is_scored`.
    pub fn open(cx: &'a Context, keys: &[&'a [u8]], is_scored: bool) -> Result<Self, Error> {
        let open = |key: &&'a [u8]| {
            if !is_scored || cx.peek::<ZSet>(key).is_err() {
                cx.peek::<Set>(key)?;
            }
            Ok(Source { key, value: cx.keyspace().get(key).map(|slot| &*slot.value), weight: 1.0 })
        };
        let sources = keys.iter().map(open).collect::<Result<_, _>>()?;
        Ok(Self {
            sources,
            aggregate: Aggregate::Sum,
            is_scored,
            trace: cx.keyless_tracer(),
            walked: 0,
            probes: 0,
        })
    }

    /// Walks the smallest and probes the others, smallest first, so that misses come early.
    pub fn intersection(&mut self, limit: u32) -> Vec<Scored> {
        order::sort_by_key(&mut self.sources, Source::len);
        self.begin(Operation::Intersection);
        let (aggregate, mut terms) = (self.aggregate, Vec::new());
        let members = self.sources[0].iter();
        let in_all = |(member, score): Scored| {
            self.take(0, &member, score);
            terms.clear();
            terms.push((score, self.sources[0].weight));
            for other in 1..self.sources.len() {
                terms.push((self.probe(other, &member)?, self.sources[other].weight));
            }
            let mut weighed = terms.iter().map(|(score, weight)| aggregate.weigh(*score, *weight));
            let first = nan_as_zero(weighed.next()?);
            let total = weighed.fold(first, |total, next| aggregate.merge(total, next));
            self.keep(&member, &terms, None, total);
            Some((member, total))
        };
        members.filter_map(in_all).take(limit as usize).collect()
    }

    /// In order of first appearance.
    pub fn union(&mut self) -> Vec<Scored> {
        self.begin(Operation::Union);
        let (mut result, mut places): (Vec<Scored>, Dict<NodeId>) = Default::default();
        for nth in 0..self.sources.len() {
            let weight = self.sources[nth].weight;
            for (member, score) in self.sources[nth].iter() {
                self.take(nth, &member, score);
                let known =
                    places.get(&member, |id| result[id.index() as usize].0 == member, Tracer::OFF).copied();
                let place = known.map_or(result.len(), |id| id.index() as usize);
                let (earlier, next) = (
                    result.get(place).map(|(_, total)| *total),
                    nan_as_zero(self.aggregate.weigh(score, weight)),
                );
                let total = earlier.map_or(next, |earlier| self.aggregate.merge(earlier, next));
                self.keep(&member, &[(score, weight)], earlier, total);
                match result.get_mut(place) {
                    Some((_, earlier)) => *earlier = total,
                    None => {
                        places.insert_new(&member, NodeId::from_index(place as u32), Tracer::OFF);
                        result.push((member, total));
                    }
                }
            }
        }
        result
    }

    /// Members of the first source, and members to strike out of those again. It either probes the
    /// others for each member of the first, or takes all of the first and walks the others.
    pub fn difference(&mut self) -> (Vec<Scored>, Vec<Bytes>) {
        let (first, others) = (&self.sources[0], &self.sources[1..]);
        if others.iter().any(|other| other.key == first.key) {
            return Default::default();
        }
        let existing = self.sources.iter().filter(|source| source.value.is_some()).count() as u64;
        let probes = u64::from(first.len()) * existing / 2
            <= self.sources.iter().map(|source| u64::from(source.len())).sum();
        if probes {
            // Largest first, since that is where a member is most likely to be found.
            order::sort_by_key(&mut self.sources[1..], |source| Reverse(source.len()));
        }
        self.begin(Operation::Difference);
        let (members, others) = (self.sources[0].iter(), 1..self.sources.len());
        let stays = |(member, score): &Scored| {
            self.take(0, member, *score);
            let stays = !probes || others.clone().all(|other| self.probe(other, member).is_none());
            if stays {
                self.keep(member, &[(*score, 1.0)], None, *score);
            }
            stays
        };
        let (kept, mut struck) = (members.filter(stays).collect(), Vec::new());
        for other in others.filter(|_| !probes) {
            for (member, score) in self.sources[other].iter() {
                self.take(other, &member, score);
                let is_news = || self.sources[0].score(&member).is_some() && !struck.contains(&member);
                self.step().look(|| Did::Strike { member: Label::new(&member), was_in: is_news() });
                struck.push(member);
            }
        }
        (kept, struck)
    }

    pub fn finish(&self, result: &[Scored]) {
        self.trace.look(|| Did::Finish {
            walked: self.walked,
            probes: self.probes,
            unseen: self.walked.saturating_sub(STEPPED),
            returned: result.len() as u32,
            first: result
                .iter()
                .take(STEPPED as usize)
                .map(|(member, score)| (Label::new(member), *score))
                .collect(),
        });
    }

    fn begin(&self, operation: Operation) {
        let aggregate = Some(self.aggregate).filter(|_| self.is_scored && operation != Operation::Difference);
        let operands = || self.sources.iter().map(Source::describe).collect();
        self.trace.look(|| Did::Begin {
            operation,
            aggregate,
            is_scored: self.is_scored,
            operands: operands(),
        });
    }

    fn step(&self) -> Tracer<'a> {
        if self.walked <= STEPPED { self.trace } else { Tracer::OFF }
    }

    fn take(&mut self, nth: usize, member: &[u8], score: f64) {
        self.walked += 1;
        self.step().mention(|| Did::Take { operand: nth as u32, member: Label::new(member), score });
    }

    fn probe(&mut self, nth: usize, member: &[u8]) -> Option<f64> {
        self.probes += 1;
        let found = self.sources[nth].score(member);
        self.step().look(|| Did::Probe { operand: nth as u32, member: Label::new(member), found });
        found
    }

    fn keep(&self, member: &[u8], terms: &[(f64, f64)], earlier: Option<f64>, total: f64) {
        self.step().look(|| Did::Keep { member: Label::new(member), terms: terms.to_vec(), earlier, total });
    }
}

/// What is left of a difference.
pub fn without(mut kept: Vec<Scored>, struck: &[Bytes]) -> Vec<Scored> {
    let mut gone = Dict::default();
    struck.iter().for_each(|member| _ = gone.note(member));
    kept.retain(|(member, _)| !gone.has(member));
    kept
}
