//! A small sorted set: member, score, member, score in one listpack, in rank order.
//!
//! ```text
//! | ana | 10 | bo | 12.5 | chen | 30 |
//! ```
//!
//! Every operation is a scan, and a rank is simply the number of pairs that the scan has passed.

use std::ops::Range;

use super::{AddRule, Added, Interval, Page, Scored};
use crate::engine::{Error, score};
use crate::structures::listpack::{Entry, Extent, Item, Listpack, scan};
use crate::trace::{Goal, Label, Tracer};

const ENTRIES_PER_PAIR: u32 = 2;

#[derive(Clone, Default)]
pub struct Packed {
    pub pack: Listpack,
}

/// The entries of one member and its score.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    member: Entry<'a>,
    score: Entry<'a>,
}

impl Pair<'_> {
    pub fn rank(&self) -> u32 {
        self.member.at.index / ENTRIES_PER_PAIR
    }

    pub fn score(&self) -> f64 {
        match self.score.item {
            Item::Int(whole) => whole as f64,
            Item::Str(text) => score::parse(text).unwrap_or_default(),
        }
    }

    pub fn read(&self, trace: Tracer) -> Scored {
        (self.member.read(trace), self.score())
    }

    fn extent(&self) -> Extent {
        Extent { start: self.member.at, end: self.score.next }
    }

    /// Calls `test(score, member)`. Members are ordered as text, even those stored as integers.
    fn satisfies(&self, test: impl FnOnce(f64, &[u8]) -> bool) -> bool {
        match self.member.item {
            Item::Str(member) => test(self.score(), member),
            integer => test(self.score(), &integer.to_bytes()),
        }
    }
}

impl Packed {
    pub(super) fn len(&self) -> u32 {
        self.pack.len() / ENTRIES_PER_PAIR
    }

    pub(super) fn pairs(&self, backward: bool) -> impl Iterator<Item = Pair<'_>> {
        let mut entries = self.pack.entries();
        std::iter::from_fn(move || {
            if backward {
                let score = entries.next_back()?;
                let member = entries.next_back()?;
                Some(Pair { member, score })
            } else {
                let member = entries.next()?;
                let score = entries.next()?;
                Some(Pair { member, score })
            }
        })
    }

    pub(super) fn find(&self, member: &[u8], trace: Tracer) -> Option<Pair<'_>> {
        let wanted = Item::new(member);
        let is_it = |pair: &Pair| pair.member.item == wanted;
        first_pair(self.pairs(false), is_it, || Goal::Member(Label::new(member)), trace)
    }

    /// Applies ZADD's rule, and moves a member whose score changes. A new one is left to the caller.
    pub(super) fn update(
        &mut self,
        member: &[u8],
        given: f64,
        rule: AddRule,
        trace: Tracer,
    ) -> Result<Added, Error> {
        let Some(pair) = self.find(member, trace) else { return rule.apply(None, given) };
        let outcome = rule.apply(Some(pair.score()), given)?;
        if let Added::Changed(score) = outcome {
            self.pack.remove(pair.extent(), trace);
            self.insert(member, score, trace);
        }
        Ok(outcome)
    }

    /// Adds a member that is not there, before the first pair that sorts after it.
    pub(super) fn insert(&mut self, member: &[u8], score: f64, trace: Tracer) {
        let is_later =
            |pair: &Pair| pair.satisfies(|other_score, other| (other_score, other) > (score, member));
        let goal = || Goal::Place(score, Label::new(member));
        let at = match first_pair(self.pairs(false), is_later, goal, trace) {
            Some(later) => later.member.at,
            None => self.pack.end(),
        };

        // A whole score is stored as an integer, which is how -0 becomes 0 here.
        let text = score::format(score);
        let stored = match score::as_whole(score) {
            Some(whole) => Item::Int(whole),
            None => Item::new(text.as_bytes()),
        };
        self.pack.insert(at, &[Item::new(member), stored], trace);
    }

    /// The pairs of these ranks, which count from the last pair if `backward`. The first is sought from the
    /// nearer end.
    pub(super) fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Pair<'_>> {
        let first_rank = if backward { self.len() - 1 - ranks.start } else { ranks.start };
        let is_nearer_the_back = first_rank * ENTRIES_PER_PAIR > self.pack.len() / 2;
        let from_the_back = if trace.is_first_edition() { backward } else { is_nearer_the_back };
        // A range from the very end takes no scan that is worth showing.
        let trace = if ranks.start == 0 { Tracer::OFF } else { trace };

        let mut pairs = self.pairs(from_the_back);
        let is_first = |pair: &Pair| pair.rank() == first_rank;
        let goal = || Goal::Position(first_rank * ENTRIES_PER_PAIR);
        if from_the_back != backward {
            // The range lies on the way to its first pair.
            let mut passed = Vec::new();
            first_pair(pairs.inspect(|pair| passed.push(*pair)), is_first, goal, trace);
            passed.reverse();
            passed.truncate(ranks.len());
            return passed;
        }
        let Some(first) = first_pair(&mut pairs, is_first, goal, trace) else { return Vec::new() };
        std::iter::once(first).chain(pairs).take(ranks.len()).collect()
    }

    /// The pairs of one page of an interval. Those before the page are not tested, as in Redis.
    pub(super) fn within(
        &self,
        interval: Interval,
        backward: bool,
        page: Page,
        trace: Tracer,
    ) -> Vec<Pair<'_>> {
        let is_reached =
            |pair: &Pair| pair.satisfies(|score, member| interval.is_reached(backward, score, member));
        let is_passed =
            |pair: &Pair| pair.satisfies(|score, member| interval.is_passed(backward, score, member));
        let goal = || if backward { interval.upper_goal() } else { interval.lower_goal() };

        let mut pairs = self.pairs(backward);
        let Some(first) = first_pair(&mut pairs, is_reached, goal, trace) else { return Vec::new() };
        if is_passed(&first) {
            return Vec::new();
        }
        let from_page = std::iter::once(first).chain(pairs).skip(page.skip as usize);
        from_page.take_while(|pair| !is_passed(pair)).take(page.take as usize).collect()
    }

    /// Whether the member was there.
    pub(super) fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        let Some(pair) = self.find(member, trace) else { return false };
        self.pack.remove(pair.extent(), trace);
        true
    }

    pub(super) fn remove_ranks(&mut self, ranks: Range<u32>, trace: Tracer) -> u32 {
        let Some(extent) = extent_of(&self.by_rank(ranks, false, trace)) else { return 0 };
        self.remove_run(extent, trace)
    }

    pub(super) fn remove_within(&mut self, interval: Interval, trace: Tracer) -> u32 {
        let Some(extent) = extent_of(&self.within(interval, false, Page::ALL, trace)) else { return 0 };
        self.remove_run(extent, trace)
    }

    /// Returns the number of pairs.
    fn remove_run(&mut self, extent: Extent, trace: Tracer) -> u32 {
        self.pack.remove(extent, trace);
        extent.count() / ENTRIES_PER_PAIR
    }
}

/// Scans for the first pair that is `wanted`. In the picture a pair goes by its member.
fn first_pair<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    wanted: impl FnMut(&Pair<'a>) -> bool,
    goal: impl FnOnce() -> Goal,
    trace: Tracer,
) -> Option<Pair<'a>> {
    scan(pairs, |pair| pair.member, wanted, goal, trace)
}

/// From the start of the first pair to the end of the last.
fn extent_of(pairs: &[Pair]) -> Option<Extent> {
    Some(Extent { start: pairs.first()?.member.at, end: pairs.last()?.score.next })
}
