//! Reading a skiplist. Every search is the same descent with another test for "go right".

use std::cmp::Ordering;

use super::{HEAD, MAX_LEVELS, Node, Skiplist};
use crate::trace::{Goal, Label, NodeId, SkiplistEvent as Did, Tracer};

/// A node and its rank, counted from 1. The head has rank 0.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub node: NodeId,
    pub rank: u32,
}

/// Where a descent left each level. On levels that the list does not have yet, that is the head.
pub struct Path([Stop; MAX_LEVELS]);

impl Path {
    pub fn on(&self, level: usize) -> Stop {
        self.0[level]
    }

    pub fn end(&self) -> Stop {
        self.0[0]
    }
}

impl Skiplist {
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        self.nodes.get(id)
    }

    pub fn first(&self) -> Option<NodeId> {
        self.next(HEAD)
    }

    pub fn last(&self) -> Option<NodeId> {
        self.tail
    }

    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).link(0).next
    }

    /// The nodes from `start` on, along the lowest level or against it.
    pub fn walk(&self, start: Option<NodeId>, backward: bool) -> impl Iterator<Item = NodeId> {
        std::iter::successors(
            start,
            move |&id| if backward { self.node(id).backward() } else { self.next(id) },
        )
    }

    /// Descends past every node for which `passes(node, rank)` holds.
    pub fn path_past(
        &self,
        passes: impl Fn(Node, u32) -> bool,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        let compare = |node: Node, rank| if passes(node, rank) { Ordering::Less } else { Ordering::Greater };
        self.descend(compare, goal, trace)
    }

    /// The node at `position`, counted from 0, found by adding spans.
    pub fn at(&self, position: u32, trace: Tracer) -> NodeId {
        let compare = |_: Node, rank: u32| rank.cmp(&(position + 1));
        self.descend(compare, || Goal::Position(position), trace).end().node
    }

    /// A node's position as textbooks find it: search from the head and add up the spans.
    pub fn position_by_descent(&self, id: NodeId, trace: Tracer) -> u32 {
        let (score, member) = (self.node(id).score(), self.node(id).member());
        let compare = |node: Node, _| match node.comes_before(score, member) {
            true => Ordering::Less,
            false if node.member() == member => Ordering::Equal,
            false => Ordering::Greater,
        };
        let path = self.descend(compare, || Goal::RankOf(score, Label::new(member)), trace);
        let rank = path.end().rank - 1;
        trace.look(|| Did::Ranked { node: id, rank, by_descent: true });
        rank
    }

    /// A node's position as Redis 8.8 finds it: follow each node's highest link to the end of the
    /// list, which counts the nodes behind it without comparing a single member.
    pub fn position(&self, id: NodeId, trace: Tracer) -> u32 {
        trace.look(|| Did::CountBehind { node: id });
        let (mut at, mut behind) = (Some(id), 0);
        while let Some(from) = at {
            let node = self.node(from);
            let (level, link) = (node.height() - 1, node.link(node.height() - 1));
            behind += link.span;
            trace.look(|| Did::Climb { from, level: level as u8, link, behind });
            at = link.next;
        }
        let rank = self.len - behind - 1;
        trace.look(|| Did::Ranked { node: id, rank, by_descent: false });
        rank
    }

    /// `compare(node, rank)` says whether a node is before the goal, is the goal, or is past it.
    /// Meeting the goal itself ends the descent early; the path's end is then that node.
    #[inline]
    fn descend(
        &self,
        compare: impl Fn(Node, u32) -> Ordering,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        let mut here = Stop { node: HEAD, rank: 0 };
        let (mut path, mut current) = (Path([here; MAX_LEVELS]), self.node(HEAD));
        trace.look(|| Did::Search { goal: goal(), level: self.levels as u8 - 1 });

        for level in (0..self.levels).rev() {
            loop {
                let (from, link) = (here.node, current.link(level));
                let rank = here.rank + link.span;
                let verdict = link
                    .next
                    .map(|next| (next, self.node(next)))
                    .map(|(next, node)| (next, node, compare(node, rank)));
                let Some((to, node, order @ (Ordering::Less | Ordering::Equal))) = verdict else {
                    trace.look(|| Did::Drop { at: from, level: level as u8, blocker: link.next });
                    break;
                };
                (here, current) = (Stop { node: to, rank }, node);
                trace.look(|| Did::Advance { from, to, level: level as u8, span: link.span, rank });
                if order == Ordering::Equal {
                    path.0[0] = here;
                    return path;
                }
            }
            path.0[level] = here;
        }
        path
    }
}
