//! A large sorted set: a skiplist for order and ranks, and a dict from each member to its node.

use std::ops::Range;

use super::{Interval, Page, Scored};
use crate::structures::dict::Dict;
use crate::structures::random::Random;
use crate::structures::skiplist::{Heights, Node, Path, Skiplist};
use crate::trace::{DictEvent, Goal, Label, NodeId, SkiplistEvent, Tracer};

#[derive(Clone, Default)]
pub struct Indexed {
    pub(super) list: Skiplist,
    pub(super) dict: Dict<NodeId>,
}

impl Indexed {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.list.walk(self.list.first(), false).map(|id| self.list.node(id))
    }

    pub(super) fn find(&mut self, member: &[u8], trace: Tracer) -> Option<NodeId> {
        self.dict.get(member, |&id| **self.list.node(id).member() == *member, trace).copied()
    }

    pub(super) fn peek(&self, member: &[u8], trace: Tracer) -> Option<NodeId> {
        self.dict.peek(member, |&id| **self.list.node(id).member() == *member, trace).copied()
    }

    pub(super) fn insert(&mut self, member: &[u8], score: f64, heights: &mut Heights, trace: Tracer) {
        let id = self.list.insert(score, member, heights, trace);
        self.dict.insert_new(member, id, trace);
    }

    pub(super) fn remove(&mut self, member: &[u8], trace: Tracer) -> bool {
        let id = self.dict.remove(member, |&id| **self.list.node(id).member() == *member, trace);
        id.map(|id| self.list.remove(id, trace)).is_some()
    }

    /// The pairs from `start` on, for as long as `inside` holds.
    pub(super) fn read_from<'a>(
        &'a self,
        start: Option<NodeId>,
        backward: bool,
        inside: impl Fn(Node) -> bool,
        trace: Tracer<'a>,
    ) -> impl Iterator<Item = Scored> {
        self.list.walk(start, backward).scan(None, move |previous, id| {
            let node = self.list.node(id);
            if !inside(node) {
                trace.look(|| SkiplistEvent::Beyond { node: id });
                return None;
            }
            trace.look(|| SkiplistEvent::Read { node: id, from: *previous });
            *previous = Some(id);
            Some((node.member().clone(), node.score()))
        })
    }

    pub(super) fn end(&self, is_last: bool) -> Option<NodeId> {
        if is_last { self.list.last() } else { self.list.first() }
    }

    pub(super) fn by_rank(&self, ranks: Range<u32>, backward: bool, trace: Tracer) -> Vec<Scored> {
        let start = match (ranks.start, backward) {
            (0, _) => self.end(backward),
            (rank, false) => Some(self.list.at(rank, trace)),
            (rank, true) => Some(self.list.at(self.list.len() - 1 - rank, trace)),
        };
        let mut pairs = Vec::with_capacity(ranks.len());
        self.read_from(start, backward, |_| true, trace).take(ranks.len()).for_each(|pair| pairs.push(pair));
        pairs
    }

    pub(super) fn within(
        &self,
        interval: Interval,
        backward: bool,
        page: Page,
        trace: Tracer,
    ) -> Vec<Scored> {
        let edge = self.path_to_edge(interval, backward, trace).end();
        // Spans let a page far into the range be reached by a second descent instead of a walk.
        let position = match backward {
            false => edge.rank.checked_add(page.skip),
            true => edge.rank.checked_sub(1).and_then(|last| last.checked_sub(page.skip)),
        };
        let start = position.filter(|&position| position < self.list.len()).and_then(|position| {
            match (page.skip, backward) {
                (0, false) => self.list.next(edge.node),
                (0, true) => Some(edge.node),
                _ => Some(self.list.at(position, trace)),
            }
        });
        let inside = |node: Node| !interval.left(backward, node.score(), node.member());
        self.read_from(start, backward, inside, trace).take(page.take as usize).collect()
    }

    /// The difference of two ranks; no node in between is visited.
    pub(super) fn count(&self, interval: Interval, trace: Tracer) -> u32 {
        let before = self.path_to_edge(interval, false, trace).end().rank;
        self.path_to_edge(interval, true, trace).end().rank.saturating_sub(before)
    }

    pub(super) fn remove_ranks(&mut self, ranks: Range<u32>, trace: Tracer) -> u32 {
        let path = self.list.path_past(|_, rank| rank <= ranks.start, || Goal::Before(ranks.start), trace);
        self.remove_run(&path, |_, removed| removed < ranks.end - ranks.start, trace)
    }

    pub(super) fn remove_within(&mut self, interval: Interval, trace: Tracer) -> u32 {
        let path = self.path_to_edge(interval, false, trace);
        self.remove_run(&path, |node, _| !interval.has_ended(node.score(), node.member()), trace)
    }

    pub(super) fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Scored> {
        let (bucket, &id) = self.dict.sample(random)?;
        Some(self.read_in_bucket(bucket, id, trace))
    }

    pub(super) fn read_in_bucket(&self, bucket: crate::trace::Bucket, id: NodeId, trace: Tracer) -> Scored {
        let node = self.list.node(id);
        trace.look(|| DictEvent::Read { member: Label::new(node.member()), bucket });
        (node.member().clone(), node.score())
    }

    /// Ends at the last node before the interval, or with `upper` at the last node in it.
    fn path_to_edge(&self, interval: Interval, upper: bool, trace: Tracer) -> Path {
        let passes = |node: Node, _| match upper {
            false => !interval.has_begun(node.score(), node.member()),
            true => !interval.has_ended(node.score(), node.member()),
        };
        self.list.path_past(passes, || interval.goal(upper), trace)
    }

    /// Removes the nodes after `path` while `goes(node, removed so far)`. The dict shrinks once, at the end.
    fn remove_run(&mut self, path: &Path, goes: impl Fn(Node, u32) -> bool, trace: Tracer) -> u32 {
        let mut removed = 0;
        while let Some(id) = self.list.next(path.end().node).filter(|&id| goes(self.list.node(id), removed)) {
            let member = self.list.node(id).member().clone();
            trace.nth_member(removed as usize, &member, |trace| {
                self.list.remove_after(id, path, trace);
                self.dict.remove_without_shrinking(&member, |&other| other == id, trace);
            });
            removed += 1;
        }
        self.dict.shrink_if_sparse(trace);
        removed
    }
}
