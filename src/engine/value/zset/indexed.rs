//! A large sorted set: a skiplist for order and ranks, and a dict from each member to its node.
//!
//! The skiplist is ordered by score, so it cannot find a member whose score is unknown. The dict
//! can, in O(1). Each member is stored once, in its node, and every change keeps the two in step.

use std::ops::{ControlFlow, Range};

use super::{AddRule, Added, Interval, Page, Scored, Standing, Stretch};
use crate::engine::Error;
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::structures::random::Random;
use crate::structures::skiplist::{Heights, Node, Path, Seen, Skiplist};
use crate::trace::{Bucket, DictEntry, DictEvent, Focus, Goal, Image, Label, NodeId, SkiplistEvent, Tracer};

/// An offset of LIMIT under this is walked, which is quicker than a second descent.
const LONGEST_WALK: u32 = 10;

#[derive(Clone, Default)]
pub struct Indexed {
    pub(super) list: Skiplist,
    pub(super) dict: Dict<NodeId>,
}

/// How the dict, which holds only ids, recognises a member.
fn is_node_of(member: &[u8], list: &Skiplist) -> impl Fn(&NodeId) -> bool {
    move |&id| {
        list.prefetch_node(id);
        list.member(id)[..] == *member
    }
}

#[inline(always)]
fn scored(list: &Skiplist, id: NodeId) -> Scored {
    (list.member(id).clone(), list.node(id).score())
}

/// One member at a time.
impl Indexed {
    pub(super) fn with_capacity(capacity: u32) -> Self {
        let mut indexed = Self::default();
        indexed.dict.reserve(capacity, Tracer::OFF);
        indexed
    }

    fn find(&mut self, member: &[u8], trace: Tracer) -> Option<NodeId> {
        self.dict.get(member, is_node_of(member, &self.list), trace).copied()
    }

    pub(super) fn score(&mut self, member: &[u8], trace: Tracer) -> Option<f64> {
        let id = self.find(member, trace)?;
        Some(self.list.node(id).score())
    }

    pub(super) fn peek_score(&self, member: &[u8], trace: Tracer) -> Option<f64> {
        let &id = self.dict.peek(member, is_node_of(member, &self.list), trace)?;
        Some(self.list.node(id).score())
    }

    pub(super) fn peek_standing(&self, member: &[u8]) -> Option<Standing> {
        let id = *self.dict.peek(member, is_node_of(member, &self.list), Tracer::OFF)?;
        Some(Standing { rank: self.list.position(id, Tracer::OFF), score: self.list.node(id).score() })
    }

    pub(super) fn rank(&mut self, member: &[u8], trace: Tracer) -> Option<Standing> {
        let id = self.find(member, trace)?;
        let rank = self.list.position(id, trace);
        // Redis no longer descends for a rank, but learners are asked about it: show both.
        if trace.is_on() {
            self.list.position_by_descent(id, trace);
        }
        Some(Standing { rank, score: self.list.node(id).score() })
    }

    /// Applies ZADD's rule, and moves a member whose score changes. A new one is left to the caller.
    pub(super) fn update(
        &mut self,
        member: &[u8],
        given: f64,
        rule: AddRule,
        trace: Tracer,
    ) -> Result<Added, Error> {
        let Some(id) = self.find(member, trace) else { return rule.apply(None, given) };
        let outcome = rule.apply(Some(self.list.node(id).score()), given)?;
        if let Added::Changed(score) = outcome {
            // The node keeps its id, so the dict stays as it is.
            self.list.rescore(id, score, trace);
        }
        Ok(outcome)
    }

    pub(super) fn insert(&mut self, member: &[u8], score: f64, heights: &mut Heights, trace: Tracer) {
        let id = self.list.insert(score, member, heights, trace);
        self.dict.insert_new(member, id, trace);
    }

    /// Whether the member was there.
    pub(super) fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        let Some(id) = self.dict.remove(member, is_node_of(member, &self.list), trace) else { return false };
        self.list.remove(id, trace);
        true
    }

    pub(super) fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Scored> {
        let (bucket, &id) = self.dict.sample(random)?;
        Some(self.read_in_bucket(bucket, id, trace))
    }

    pub(super) fn read_in_bucket(&self, bucket: Bucket, id: NodeId, trace: Tracer) -> Scored {
        trace.look(|| DictEvent::Read { member: Label::new(self.list.member(id)), bucket });
        scored(&self.list, id)
    }
}

/// Ranges. Each is one descent to its first node and then a walk: O(log n + m) for m members.
impl Indexed {
    pub fn nodes(&self) -> impl Iterator<Item = (Node, &Bytes)> {
        self.list.walk(self.list.first(), false).map(|id| (self.list.node(id), self.list.member(id)))
    }

    pub(super) fn iter<'a>(&'a self, trace: Tracer<'a>) -> impl Iterator<Item = Scored> {
        self.read_from(self.list.first(), false, |_, _| false, trace)
    }

    /// The member that a walk in this direction starts with.
    pub(super) fn outermost(&self, backward: bool) -> Option<Scored> {
        let id = self.end(backward)?;
        Some(scored(&self.list, id))
    }

    pub(super) fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Scored> {
        let start = if ranks.start == 0 {
            self.end(backward)
        } else {
            let position = if backward { self.list.len() - 1 - ranks.start } else { ranks.start };
            Some(self.list.at(position, trace))
        };
        let mut members = Vec::with_capacity(ranks.len());
        members.extend(self.read_from(start, backward, |_, _| false, trace).take(ranks.len()));
        members
    }

    pub(super) fn within(
        &self,
        interval: Interval,
        backward: bool,
        page: Page,
        trace: Tracer,
    ) -> Vec<Scored> {
        let is_walked = page.skip < LONGEST_WALK && !trace.is_first_edition();
        let leap = if is_walked { 0 } else { page.skip };
        let mut start = if backward {
            self.skip_from_top(interval, leap, trace)
        } else {
            self.skip_from_bottom(interval, leap, trace)
        };
        for _ in leap..page.skip {
            let Some(node) = start else { break };
            trace.look(|| SkiplistEvent::Skip { node });
            start = self.list.walk(start, backward).nth(1);
        }
        let is_passed = |score: f64, member: &[u8]| interval.is_passed(backward, score, member);
        self.read_from(start, backward, is_passed, trace).take(page.take as usize).collect()
    }

    /// The node `skip` places above the interval's lowest.
    /// Spans let a page far into the interval be reached by a second descent instead of a walk.
    fn skip_from_bottom(&self, interval: Interval, skip: u32, trace: Tracer) -> Option<NodeId> {
        let before = self.path_to_start(interval, trace).end();
        if skip == 0 {
            return self.list.next(before.node);
        }
        // A rank counts from 1, so the rank of one node is the position of the next.
        let position = before.rank.checked_add(skip)?;
        if position >= self.list.len() {
            return None;
        }
        Some(self.list.at(position, trace))
    }

    /// The node `skip` places below the interval's highest.
    fn skip_from_top(&self, interval: Interval, skip: u32, trace: Tracer) -> Option<NodeId> {
        let highest = self.path_to_end(interval, trace).end();
        if skip >= highest.rank {
            return None;
        }
        if skip == 0 {
            return Some(highest.node);
        }
        Some(self.list.at(highest.rank - 1 - skip, trace))
    }

    /// See [`super::ZSet::visit`].
    pub(super) fn visit(
        &self,
        Stretch { scores, first }: Stretch,
        mut visit: impl FnMut(&Bytes, f64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut next = first;
        while let Some(id) = next {
            let score = self.list.node(id).score();
            if score >= scores.end {
                break;
            }
            visit(self.list.member(id), score)?;
            next = self.list.next(id);
        }
        ControlFlow::Continue(())
    }

    /// The difference of two ranks; no node in between is visited.
    pub(super) fn count(&self, interval: Interval, trace: Tracer) -> u32 {
        let before = self.path_to_start(interval, trace).end();
        let highest = self.path_to_end(interval, trace).end();
        highest.rank.saturating_sub(before.rank)
    }

    pub(super) fn remove_ranks(&mut self, ranks: Range<u32>, trace: Tracer) -> u32 {
        let path = self.list.path_past(|node| node.rank <= ranks.start, || Goal::Before(ranks.start), trace);
        let count = ranks.end - ranks.start;
        self.remove_run(&path, |_, removed| removed < count, trace)
    }

    pub(super) fn remove_within(&mut self, interval: Interval, trace: Tracer) -> u32 {
        let path = self.path_to_start(interval, trace);
        let goes = |(member, score): &Scored, _| !interval.has_ended(*score, member);
        self.remove_run(&path, goes, trace)
    }

    /// Removes the nodes after `path` while `goes(member, removed so far)`. The dict shrinks once, at the end.
    fn remove_run(&mut self, path: &Path, goes: impl Fn(&Scored, u32) -> bool, trace: Tracer) -> u32 {
        let mut removed = 0;
        while let Some(id) = self.list.next(path.end().node)
            && goes(&scored(&self.list, id), removed)
        {
            let member = self.list.member(id).clone();
            trace.nth_member(removed as usize, &member, |trace| {
                self.list.remove_after(id, path, trace);
                self.dict.remove_without_shrinking(&member, |&other| other == id, trace);
            });
            removed += 1;
        }
        self.dict.shrink_if_sparse(trace);
        removed
    }

    /// Ends at the last node below the interval.
    fn path_to_start(&self, interval: Interval, trace: Tracer) -> Path {
        let is_below = |node: Seen| !interval.has_begun(node.score, node.member());
        self.list.path_past(is_below, || interval.lower_goal(), trace)
    }

    /// Ends at the last node that is not above the interval.
    fn path_to_end(&self, interval: Interval, trace: Tracer) -> Path {
        let is_not_above = |node: Seen| !interval.has_ended(node.score, node.member());
        self.list.path_past(is_not_above, || interval.upper_goal(), trace)
    }

    fn end(&self, backward: bool) -> Option<NodeId> {
        if backward { self.list.last() } else { self.list.first() }
    }

    /// Reads the members from `start` on, up to the first that is `beyond` the range.
    fn read_from<'a>(
        &'a self,
        start: Option<NodeId>,
        backward: bool,
        beyond: impl Fn(f64, &[u8]) -> bool,
        trace: Tracer<'a>,
    ) -> impl Iterator<Item = Scored> {
        let mut previous = None;
        self.list.walk(start, backward).map_while(move |id| {
            let (member, score) = scored(&self.list, id);
            if beyond(score, &member) {
                trace.look(|| SkiplistEvent::Beyond { node: id });
                return None;
            }
            trace.look(|| SkiplistEvent::Read { node: id, from: previous });
            previous = Some(id);
            Some((member, score))
        })
    }

    pub(super) fn image(&self, focus: &Focus) -> Image {
        let describe = |&id: &NodeId| DictEntry::bare(Label::new(self.list.member(id)));
        Image::Skiplist { list: self.list.image(focus), dict: self.dict.image(focus, describe) }
    }
}
