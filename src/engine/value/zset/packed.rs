//! A small sorted set: member, score, member, score in one listpack, in rank order.

use std::ops::Range;

use super::{Interval, Page, Scored};
use crate::engine::score;
use crate::structures::listpack::{Entry, Item, Listpack, Position, scan};
use crate::trace::{Goal, Label, Tracer};

#[derive(Clone, Default)]
pub struct Packed(pub Listpack);

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    member: Entry<'a>,
    score: Entry<'a>,
}

impl Pair<'_> {
    pub fn rank(&self) -> u32 {
        self.member.at.index / 2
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

    fn test(&self, test: impl FnOnce(f64, &[u8]) -> bool) -> bool {
        match self.member.item {
            Item::Str(member) => test(self.score(), member),
            number => test(self.score(), &number.to_bytes()),
        }
    }
}

impl Packed {
    pub(super) fn len(&self) -> u32 {
        self.0.len() / 2
    }

    pub(super) fn pairs(&self, backward: bool) -> impl Iterator<Item = Pair<'_>> {
        let mut entries = self.0.entries().directed(backward);
        std::iter::from_fn(move || {
            let (one, other) = (entries.next()?, entries.next()?);
            Some(if backward {
                Pair { member: other, score: one }
            } else {
                Pair { member: one, score: other }
            })
        })
    }

    pub(super) fn find(&self, member: &[u8], trace: Tracer) -> Option<Pair<'_>> {
        let wanted = Item::new(member);
        let goal = || Goal::Member(Label::new(member));
        scan(self.pairs(false), |pair| pair.member, |pair| pair.member.item == wanted, goal, trace)
    }

    pub(super) fn insert(&mut self, member: &[u8], score: f64, trace: Tracer) {
        let is_later = |pair: &Pair| pair.test(|other_score, other| (other_score, other) > (score, member));
        let goal = || Goal::Place(score, Label::new(member));
        let later = scan(self.pairs(false), |pair| pair.member, is_later, goal, trace);
        let at = later.map_or(self.0.end(), |pair| pair.member.at);

        // A whole score is stored as an integer, which is how -0 becomes 0 here.
        let text = score::format(score);
        let stored = score::as_whole(score).map_or(Item::new(text.as_bytes()), Item::Int);
        self.0.insert(at, &[Item::new(member), stored], trace);
    }

    /// The pairs of these ranks, which count from the last pair if `backward`.
    pub(super) fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Pair<'_>> {
        let first = if backward { self.len() - 1 - ranks.start } else { ranks.start };
        let trace = if ranks.start == 0 { Tracer::OFF } else { trace };
        let mut pairs = self.pairs(backward);
        let first = scan(
            &mut pairs,
            |pair| pair.member,
            |pair| pair.rank() == first,
            || Goal::Position(first * 2),
            trace,
        );
        first.into_iter().chain(pairs).take(ranks.len()).collect()
    }

    /// The pairs of one page of an interval. Those before the page are not tested, as in Redis.
    pub(super) fn within(
        &self,
        interval: Interval,
        backward: bool,
        page: Page,
        trace: Tracer,
    ) -> Vec<Pair<'_>> {
        let reached = |pair: &Pair| pair.test(|score, member| interval.reached(backward, score, member));
        let inside = |pair: &Pair| !pair.test(|score, member| interval.left(backward, score, member));
        let mut pairs = self.pairs(backward);
        match scan(&mut pairs, |pair| pair.member, reached, || interval.goal(backward), trace).filter(inside)
        {
            Some(first) => [first]
                .into_iter()
                .chain(pairs)
                .skip(page.skip as usize)
                .take_while(inside)
                .take(page.take as usize)
                .collect(),
            None => Vec::new(),
        }
    }
}

/// From the start of the first pair to the end of the last.
pub(super) fn extent_of(pairs: &[Pair]) -> Option<(Position, Position)> {
    Some((pairs.first()?.member.at, pairs.last()?.score.next))
}

/// Removes the pairs of an extent, and returns their number.
pub(super) fn remove_extent(extent: Option<(Position, Position)>, pack: &mut Packed, trace: Tracer) -> u32 {
    let Some((from, to)) = extent else { return 0 };
    pack.0.remove(from, to, trace);
    (to.index - from.index) / 2
}
