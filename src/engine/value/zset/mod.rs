//! A sorted set: members in order of score, and of their bytes where scores are equal.
//!
//! | | Listpack (`packed`) | Skiplist and dict (`indexed`) |
//! |---|---|---|
//! | A member's score | O(n) | O(1) |
//! | Its rank, an insert, a removal | O(n) | O(log n) |
//! | A range of m members | O(n) | O(log n + m) |
//!
//! A set starts as a listpack. It becomes a skiplist when it gets too many members or one that is
//! too long, and never goes back. This file makes that choice, and hands each operation to the
//! encoding in use.

mod indexed;
mod interval;
mod packed;
mod prefetch;
mod rule;

use std::ops::{ControlFlow, Range};

use super::conversion::{Conversion, too_long, too_many, too_many_expected};
use super::{Collection, Env, memory};
use crate::engine::limits::{Limit, Limits};
use crate::engine::{Error, score};
use crate::lua::number;
use crate::structures::Bytes;
use crate::structures::listpack::Listpack;
use crate::structures::random::Random;
use crate::trace::{Cause, Focus, Image, KeyEvent, NodeId, Tracer};
use indexed::Indexed;
pub use interval::Interval;
use packed::{Packed, Pair};
pub use rule::{AddRule, Added};

/// ZSCAN still prints a skiplist's scores with C's `%.17g`.
const SCAN_DIGITS: usize = 17;

/// A member and its score.
pub type Scored = (Bytes, f64);

#[derive(Clone)]
pub enum ZSet {
    Listpack(Packed),
    Skiplist(Box<Indexed>),
}

/// Where a member stands. The lowest has rank 0, as ZRANK counts.
pub struct Standing {
    pub rank: u32,
    pub score: f64,
}

/// A range of scores whose start has been found. It is good until the set changes.
pub struct Stretch {
    scores: Range<f64>,
    /// In a skiplist, the first node that is not below it.
    first: Option<NodeId>,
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

/// Choosing the encoding.
impl ZSet {
    /// An empty set that expects `count` members of up to `length` bytes, and why it is no listpack.
    pub fn expecting(count: u32, length: u32, limits: &Limits) -> (Self, Option<Cause>) {
        let cause = too_many_expected(limits, Limit::ZSetEntries, count)
            .or_else(|| too_long(limits, Limit::ZSetValue, length));
        let zset =
            if cause.is_some() { Self::empty_skiplist(count) } else { Self::Listpack(Packed::default()) };
        (zset, cause)
    }

    /// Converts in advance if a command brings more members than a listpack may hold.
    pub fn expect(&mut self, count: u32, env: &mut Env) {
        if let Self::Listpack(_) = self
            && let Some(cause) = too_many_expected(env.limits, Limit::ZSetEntries, count)
        {
            self.convert(count, cause, env);
        }
    }

    /// From a listpack that is laid out as `packed` describes. It converts if that has too many members.
    pub fn from_listpack(pack: Listpack, env: &mut Env) -> Self {
        let mut zset = Self::Listpack(Packed { pack });
        zset.expect(zset.len(), env);
        zset
    }

    /// SORT wants a skiplist, and leaves one behind.
    pub fn expand(&mut self, env: &mut Env) {
        if let Self::Listpack(_) = self {
            self.convert(self.len(), Cause::Sorted, env);
        }
    }

    /// Converts if a listpack may not take this new member.
    fn make_room(&mut self, member: &[u8], env: &mut Env) {
        let Self::Listpack(packed) = self else { return };
        let count = packed.len() + 1;
        let cause = too_many(env.limits, Limit::ZSetEntries, count)
            .or_else(|| too_long(env.limits, Limit::ZSetValue, member.len() as u32));
        if let Some(cause) = cause {
            self.convert(count, cause, env);
        }
    }

    fn convert(&mut self, capacity: u32, cause: Cause, env: &mut Env) {
        let empty = Self::empty_skiplist(capacity.max(self.len()));
        let conversion = Conversion::begin(self, empty, cause, env.trace);
        if let Self::Skiplist(indexed) = self {
            for (position, (member, score)) in conversion.old.iter(Tracer::OFF).enumerate() {
                conversion.carry(position, &member, |trace| {
                    indexed.insert(&member, score, env.heights, trace);
                });
            }
        }
        conversion.finish(self);
    }

    fn empty_skiplist(capacity: u32) -> Self {
        Self::Skiplist(Box::new(Indexed::with_capacity(capacity)))
    }
}

/// One member at a time.
impl ZSet {
    /// ZADD for one member. `given` is its score, or with INCR what to add to that.
    pub fn add(&mut self, member: &[u8], given: f64, rule: AddRule, env: &mut Env) -> Result<Added, Error> {
        let outcome = match self {
            Self::Listpack(packed) => packed.update(member, given, rule, env.trace)?,
            Self::Skiplist(indexed) => indexed.update(member, given, rule, env.trace)?,
        };
        match outcome {
            Added::New(score) => self.insert_new(member, score, env),
            Added::Changed(_) => env.is_modified = true,
            Added::Same(_) | Added::Refused => {}
        }
        Ok(outcome)
    }

    /// Adds a member that is known not to be in the set.
    pub fn insert_new(&mut self, member: &[u8], score: f64, env: &mut Env) {
        self.make_room(member, env);
        match self {
            Self::Listpack(packed) => packed.insert(member, score, env.trace),
            Self::Skiplist(indexed) => indexed.insert(member, score, env.heights, env.trace),
        }
    }

    /// Whether the member was there.
    pub fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Listpack(packed) => packed.remove(member, trace),
            Self::Skiplist(indexed) => indexed.remove(member, trace),
        }
    }

    pub fn score(&mut self, member: &[u8], trace: Tracer) -> Option<f64> {
        match self {
            Self::Listpack(_) => self.peek_score(member, trace),
            Self::Skiplist(indexed) => indexed.score(member, trace),
        }
    }

    /// For commands that hold several keys at once, and so cannot help a rehash along.
    pub fn peek_score(&self, member: &[u8], trace: Tracer) -> Option<f64> {
        match self {
            Self::Listpack(packed) => packed.find(member, trace).map(|pair| pair.score()),
            Self::Skiplist(indexed) => indexed.peek_score(member, trace),
        }
    }

    pub fn rank(&mut self, member: &[u8], trace: Tracer) -> Option<Standing> {
        match self {
            Self::Listpack(packed) => {
                let pair = packed.find(member, trace)?;
                Some(Standing { rank: pair.rank(), score: pair.score() })
            }
            Self::Skiplist(indexed) => indexed.rank(member, trace),
        }
    }

    /// Like [`Self::rank`], but it leaves no trace and does not help a rehash along.
    pub(super) fn peek_standing(&self, member: &[u8]) -> Option<Standing> {
        match self {
            Self::Listpack(packed) => {
                let pair = packed.find(member, Tracer::OFF)?;
                Some(Standing { rank: pair.rank(), score: pair.score() })
            }
            Self::Skiplist(indexed) => indexed.peek_standing(member),
        }
    }

    pub(super) fn at_rank(&self, rank: u32, trace: Tracer) -> Option<Scored> {
        self.by_rank(rank..rank + 1, false, trace).pop()
    }

    pub fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Scored> {
        match self {
            Self::Listpack(packed) => self.at_rank(random.below(packed.len()), trace),
            Self::Skiplist(indexed) => indexed.sample(random, trace),
        }
    }
}

/// Ranges.
impl ZSet {
    pub fn iter<'a>(&'a self, trace: Tracer<'a>) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match self {
            Self::Listpack(packed) => Box::new(packed.pairs(false).map(move |pair| pair.read(trace))),
            Self::Skiplist(indexed) => Box::new(indexed.iter(trace)),
        }
    }

    /// `ranks` is not empty and within the set; it counts from the highest score if `backward`.
    pub fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Scored> {
        match self {
            Self::Listpack(packed) => read_all(&packed.by_rank(ranks, backward, trace), trace),
            Self::Skiplist(indexed) => indexed.by_rank(ranks, backward, trace),
        }
    }

    pub fn within(&self, interval: Interval, backward: bool, page: Page, trace: Tracer) -> Vec<Scored> {
        if self.is_clear_of(interval, trace) {
            return Vec::new();
        }
        match self {
            Self::Listpack(packed) => read_all(&packed.within(interval, backward, page, trace), trace),
            Self::Skiplist(indexed) => indexed.within(interval, backward, page, trace),
        }
    }

    /// Finds several ranges of scores at once, which is quicker than one by one.
    pub fn stretches(&self, ranges: impl Iterator<Item = Range<f64>>) -> Vec<Stretch> {
        let mut stretches: Vec<_> = ranges.map(|scores| Stretch { scores, first: None }).collect();
        if let Self::Skiplist(indexed) = self {
            let starts = indexed.list.first_nodes_from(stretches.iter().map(|stretch| stretch.scores.start));
            for (stretch, first) in stretches.iter_mut().zip(starts) {
                stretch.first = first;
            }
        }
        stretches
    }

    /// Visits the members of a stretch, lowest first, until `visit` breaks. It is not traced,
    /// and copies nothing out of a skiplist.
    pub fn visit(
        &self,
        stretch: Stretch,
        mut visit: impl FnMut(&Bytes, f64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self {
            Self::Listpack(_) => {
                let interval = Interval::half_open(stretch.scores);
                for (member, score) in self.within(interval, false, Page::ALL, Tracer::OFF) {
                    visit(&member, score)?;
                }
                ControlFlow::Continue(())
            }
            Self::Skiplist(indexed) => indexed.visit(stretch, visit),
        }
    }

    pub fn count(&self, interval: Interval, trace: Tracer) -> u32 {
        if self.is_clear_of(interval, trace) {
            return 0;
        }
        match self {
            Self::Listpack(packed) => {
                // A listpack has no spans, so each member is read to be counted.
                let pairs = packed.within(interval, false, Page::ALL, trace);
                read_all(&pairs, trace).len() as u32
            }
            Self::Skiplist(indexed) => indexed.count(interval, trace),
        }
    }

    /// Returns how many members went.
    pub fn remove_ranks(&mut self, ranks: Range<u32>, trace: Tracer) -> u32 {
        match self {
            Self::Listpack(packed) => packed.remove_ranks(ranks, trace),
            Self::Skiplist(indexed) => indexed.remove_ranks(ranks, trace),
        }
    }

    /// Returns how many members went.
    pub fn remove_within(&mut self, interval: Interval, trace: Tracer) -> u32 {
        if self.is_clear_of(interval, trace) {
            return 0;
        }
        match self {
            Self::Listpack(packed) => packed.remove_within(interval, trace),
            Self::Skiplist(indexed) => indexed.remove_within(interval, trace),
        }
    }

    /// One move of a ZSCAN cursor, yielding members and score texts. A listpack goes in one move.
    pub fn scan(&self, cursor: u64, found: &mut Vec<(Bytes, String)>, trace: Tracer) -> u64 {
        match self {
            Self::Listpack(_) => {
                for (member, score) in self.iter(trace) {
                    found.push((member, score::format(score)));
                }
                0
            }
            Self::Skiplist(indexed) => indexed.dict.scan(cursor, |bucket, &id| {
                let (member, score) = indexed.read_in_bucket(bucket, id, trace);
                found.push((member, number::general(score, SCAN_DIGITS, false)));
            }),
        }
    }

    /// Whether the two ends alone show that nothing is in the interval, which saves the search.
    fn is_clear_of(&self, interval: Interval, trace: Tracer) -> bool {
        let is_clear = interval.is_empty() || self.is_all_below(interval) || self.is_all_above(interval);
        if is_clear {
            trace.look(|| KeyEvent::OutOfRange);
        }
        is_clear
    }

    fn is_all_below(&self, interval: Interval) -> bool {
        let highest = self.outermost(true);
        highest.is_none_or(|(member, score)| !interval.has_begun(score, &member))
    }

    fn is_all_above(&self, interval: Interval) -> bool {
        let lowest = self.outermost(false);
        lowest.is_none_or(|(member, score)| interval.has_ended(score, &member))
    }

    /// The member that a walk in this direction starts with.
    fn outermost(&self, backward: bool) -> Option<Scored> {
        match self {
            Self::Listpack(packed) => packed.pairs(backward).next().map(|pair| pair.read(Tracer::OFF)),
            Self::Skiplist(indexed) => indexed.outermost(backward),
        }
    }
}

fn read_all(pairs: &[Pair], trace: Tracer) -> Vec<Scored> {
    pairs.iter().map(|pair| pair.read(trace)).collect()
}

impl Collection for ZSet {
    fn len(&self) -> u32 {
        match self {
            Self::Listpack(packed) => packed.len(),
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
            Self::Listpack(packed) => Image::Listpack(packed.pack.image(focus, None)),
            Self::Skiplist(indexed) => indexed.image(focus),
        }
    }

    fn hold_size(&mut self, is_held: bool) {
        if let Self::Skiplist(indexed) = self {
            indexed.dict.is_size_held = is_held;
        }
    }

    fn shrink_if_sparse(&mut self, trace: Tracer) {
        if let Self::Skiplist(indexed) = self {
            indexed.dict.shrink_if_sparse(trace);
        }
    }

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Listpack(packed) => memory::block(packed.pack.as_bytes()),
            Self::Skiplist(indexed) => memory::skiplist(&indexed.dict, indexed.nodes()),
        }
    }
}
