//! A sorted set, whichever encoding it is in. It goes from listpack to skiplist and never back.

mod indexed;
mod interval;
mod packed;
mod rule;

use std::ops::{ControlFlow, Range};

use super::{Collection, Env, convert, memory};
use crate::engine::limits::{Limit, Limits};
use crate::engine::{Error, score};
use crate::lua::number;
use crate::structures::Bytes;
use crate::structures::random::Random;
use crate::trace::{Cause, DictEntry, Focus, Goal, Image, KeyEvent, Label, Tracer};
use indexed::Indexed;
pub use interval::Interval;
use packed::{Packed, extent_of, remove_extent};
pub use rule::{AddRule, Added};

pub type Scored = (Bytes, f64);

#[derive(Clone)]
pub enum ZSet {
    Listpack(Packed),
    Skiplist(Box<Indexed>),
}

/// LIMIT's two numbers.
#[derive(Clone, Copy)]
pub struct Page {
    pub skip: u32,
    pub take: u32,
}

impl Page {
    pub const ALL: Self = Self { skip: 0, take: u32::MAX };
}

impl ZSet {
    /// An empty set that expects `count` members of up to `length` bytes.
    pub fn expecting(count: u32, length: u32, limits: &Limits) -> (Self, Option<Cause>) {
        let cause = hint_cause(count, limits).or_else(|| length_cause(length, limits));
        (if cause.is_some() { Self::empty_skiplist(count) } else { Self::Listpack(Packed::default()) }, cause)
    }

    /// Converts in advance if a command brings more members than a listpack may hold.
    pub fn expect(&mut self, count: u32, env: &mut Env) {
        if let (Self::Listpack(_), Some(cause)) = (&self, hint_cause(count, env.limits)) {
            self.convert(count, cause, env);
        }
    }

    /// SORT wants a skiplist, and leaves one behind.
    pub fn expand(&mut self, env: &mut Env) {
        if let Self::Listpack(_) = self {
            self.convert(0, Cause::Sorted, env);
        }
    }

    pub fn add(&mut self, member: &[u8], given: f64, rule: AddRule, env: &mut Env) -> Result<Added, Error> {
        let trace = env.trace;
        let outcome = match self {
            Self::Listpack(pack) => {
                let pair = pack.find(member, trace);
                let outcome = rule.apply(pair.map(|pair| pair.score()), given)?;
                if let (Added::Changed(score), Some((from, to))) = (outcome, extent_of(pair.as_slice())) {
                    pack.0.remove(from, to, trace);
                    pack.insert(member, score, trace);
                }
                outcome
            }
            Self::Skiplist(indexed) => {
                let id = indexed.find(member, trace);
                let outcome = rule.apply(id.map(|id| indexed.list.node(id).score()), given)?;
                if let (Added::Changed(score), Some(id)) = (outcome, id) {
                    indexed.list.rescore(id, score, trace);
                }
                outcome
            }
        };
        env.is_modified |= matches!(outcome, Added::Changed(_));
        if let Added::New(score) = outcome {
            self.insert_new(member, score, env);
        }
        Ok(outcome)
    }

    pub fn insert_new(&mut self, member: &[u8], score: f64, env: &mut Env) {
        if let Self::Listpack(pack) = self {
            let count = pack.len() + 1;
            let too_many =
                env.limits.exceeded(Limit::ZSetEntries, count).map(|limit| Cause::Count { count, limit });
            if let Some(cause) = too_many.or_else(|| length_cause(member.len() as u32, env.limits)) {
                self.convert(count, cause, env);
            }
        }
        match self {
            Self::Listpack(pack) => pack.insert(member, score, env.trace),
            Self::Skiplist(indexed) => indexed.insert(member, score, env.heights, env.trace),
        }
    }

    pub fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Listpack(pack) => {
                remove_extent(extent_of(pack.find(member, trace).as_slice()), pack, trace) > 0
            }
            Self::Skiplist(indexed) => indexed.remove(member, trace),
        }
    }

    pub fn score(&mut self, member: &[u8], trace: Tracer) -> Option<f64> {
        match self {
            Self::Listpack(_) => self.peek_score(member, trace),
            Self::Skiplist(indexed) => indexed.find(member, trace).map(|id| indexed.list.node(id).score()),
        }
    }

    /// For commands that hold several keys at once, and so cannot help a rehash along.
    pub fn peek_score(&self, member: &[u8], trace: Tracer) -> Option<f64> {
        match self {
            Self::Listpack(pack) => pack.find(member, trace).map(|pair| pair.score()),
            Self::Skiplist(indexed) => indexed.peek(member, trace).map(|id| indexed.list.node(id).score()),
        }
    }

    /// The ascending rank, and the score.
    pub fn rank(&mut self, member: &[u8], trace: Tracer) -> Option<(u32, f64)> {
        match self {
            Self::Listpack(pack) => pack.find(member, trace).map(|pair| (pair.rank(), pair.score())),
            Self::Skiplist(indexed) => {
                let id = indexed.find(member, trace)?;
                let rank = indexed.list.position(id, trace);
                // Redis no longer descends for a rank, but learners are asked about it: show both.
                if trace.is_on() {
                    indexed.list.position_by_descent(id, trace);
                }
                Some((rank, indexed.list.node(id).score()))
            }
        }
    }

    pub fn iter<'a>(&'a self, trace: Tracer<'a>) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match self {
            Self::Listpack(pack) => Box::new(pack.pairs(false).map(move |pair| pair.read(trace))),
            Self::Skiplist(indexed) => {
                Box::new(indexed.read_from(indexed.list.first(), false, |_| true, trace))
            }
        }
    }

    /// `ranks` is not empty and within the set; it counts from the highest score if `backward`.
    pub fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Scored> {
        match self {
            Self::Listpack(pack) => {
                pack.by_rank(ranks, backward, trace).iter().map(|pair| pair.read(trace)).collect()
            }
            Self::Skiplist(indexed) => indexed.by_rank(ranks, backward, trace),
        }
    }

    pub fn within(&self, interval: Interval, backward: bool, page: Page, trace: Tracer) -> Vec<Scored> {
        match self {
            _ if self.is_clear_of(interval, trace) => Vec::new(),
            Self::Listpack(pack) => {
                pack.within(interval, backward, page, trace).iter().map(|pair| pair.read(trace)).collect()
            }
            Self::Skiplist(indexed) => indexed.within(interval, backward, page, trace),
        }
    }

    /// Visits the pairs with these scores, lowest first, until `visit` breaks. It copies no skiplist node.
    pub fn visit(
        &self,
        scores: Range<f64>,
        mut visit: impl FnMut(&Bytes, f64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self::Skiplist(indexed) = self else {
            let pairs = self.within(Interval::half_open(scores), false, Page::ALL, Tracer::OFF);
            return pairs.iter().try_for_each(|(member, score)| visit(member, *score));
        };
        let list = &indexed.list;
        let mut at =
            list.path_past(|node, _| node.score() < scores.start, || Goal::Before(0), Tracer::OFF).end().node;
        while let Some(id) = list.next(at).filter(|&id| list.node(id).score() < scores.end) {
            visit(list.node(id).member(), list.node(id).score())?;
            at = id;
        }
        ControlFlow::Continue(())
    }

    pub fn count(&self, interval: Interval, trace: Tracer) -> u32 {
        match self {
            Self::Listpack(_) => self.within(interval, false, Page::ALL, trace).len() as u32,
            _ if self.is_clear_of(interval, trace) => 0,
            Self::Skiplist(indexed) => indexed.count(interval, trace),
        }
    }

    pub fn remove_ranks(&mut self, ranks: Range<u32>, trace: Tracer) -> u32 {
        match self {
            Self::Listpack(pack) => remove_extent(extent_of(&pack.by_rank(ranks, false, trace)), pack, trace),
            Self::Skiplist(indexed) => indexed.remove_ranks(ranks, trace),
        }
    }

    pub fn remove_within(&mut self, interval: Interval, trace: Tracer) -> u32 {
        if self.is_clear_of(interval, trace) {
            return 0;
        }
        match self {
            Self::Listpack(pack) => {
                remove_extent(extent_of(&pack.within(interval, false, Page::ALL, trace)), pack, trace)
            }
            Self::Skiplist(indexed) => indexed.remove_within(interval, trace),
        }
    }

    pub fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Scored> {
        match self {
            Self::Listpack(pack) => {
                let rank = random.below(pack.len());
                self.by_rank(rank..rank + 1, false, trace).pop()
            }
            Self::Skiplist(indexed) => indexed.sample(random, trace),
        }
    }

    /// One move of a ZSCAN cursor, yielding members and score texts. A listpack goes in one move.
    pub fn scan(&self, cursor: u64, found: &mut Vec<(Bytes, String)>, trace: Tracer) -> u64 {
        let Self::Skiplist(indexed) = self else {
            found.extend(self.iter(trace).map(|(member, score)| (member, score::format(score))));
            return 0;
        };
        indexed.dict.scan(cursor, |bucket, &id| {
            let (member, score) = indexed.read_in_bucket(bucket, id, trace);
            // ZSCAN still prints a skiplist's scores with C's `%.17g`.
            found.push((member, number::general(score, 17, false)));
        })
    }

    /// Whether the two ends alone show that nothing is in the interval.
    fn is_clear_of(&self, interval: Interval, trace: Tracer) -> bool {
        let end = |backward| match self {
            Self::Listpack(_) => self.by_rank(0..1, backward, Tracer::OFF).pop(),
            Self::Skiplist(indexed) => indexed
                .end(backward)
                .map(|id| indexed.list.node(id))
                .map(|node| (node.member().clone(), node.score())),
        };
        let clear = interval.is_empty()
            || end(true).is_none_or(|(member, score)| !interval.has_begun(score, &member))
            || end(false).is_none_or(|(member, score)| interval.has_ended(score, &member));
        if clear {
            trace.look(|| KeyEvent::OutOfRange);
        }
        clear
    }

    fn empty_skiplist(capacity: u32) -> Self {
        let mut indexed = Indexed::default();
        indexed.dict.reserve(capacity, Tracer::OFF);
        Self::Skiplist(Box::new(indexed))
    }

    fn convert(&mut self, capacity: u32, cause: Cause, env: &mut Env) {
        let target = (Self::empty_skiplist(capacity.max(self.len())), cause);
        convert(
            self,
            target,
            |old| old.iter(Tracer::OFF).collect(),
            |new, (member, score), trace| {
                if let Self::Skiplist(indexed) = new {
                    indexed.insert(member, *score, env.heights, trace);
                }
                member
            },
            env.trace,
        );
    }
}

impl Collection for ZSet {
    fn len(&self) -> u32 {
        match self {
            Self::Listpack(pack) => pack.len(),
            Self::Skiplist(indexed) => indexed.list.len(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Listpack(_) => "listpack",
            Self::Skiplist(_) => "skiplist",
        }
    }

    fn image(&self, focus: &Focus) -> Image {
        match self {
            Self::Listpack(pack) => Image::Listpack(pack.0.image(focus, None)),
            Self::Skiplist(indexed) => Image::Skiplist {
                list: indexed.list.image(focus),
                dict: indexed
                    .dict
                    .image(focus, |&id| DictEntry::bare(Label::new(indexed.list.node(id).member()))),
            },
        }
    }

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Listpack(pack) => memory::block(pack.0.as_bytes()),
            Self::Skiplist(indexed) => memory::skiplist(&indexed.dict, indexed.nodes()),
        }
    }
}

fn hint_cause(count: u32, limits: &Limits) -> Option<Cause> {
    limits.exceeded(Limit::ZSetEntries, count).map(|limit| Cause::Hint { count, limit })
}

fn length_cause(length: u32, limits: &Limits) -> Option<Cause> {
    limits.exceeded(Limit::ZSetValue, length).map(|limit| Cause::Length { length, limit })
}
