//! Searching a skiplist. Every search is the same descent, with its own test of when to go right.
//!
//! A *rank* counts from 1 and gives the head 0, so it is the sum of the spans that lead to a node.
//! A *position* counts from 0, as ZRANK and ZRANGE do.

use super::{HEAD, LOWEST, MAX_LEVELS, Node, Skiplist};
use crate::trace::{Goal, Label, NodeId, SkiplistEvent as Did, Tracer};

/// A node that a search has reached, and its rank.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub node: NodeId,
    pub rank: u32,
}

/// Where a descent left each level. On levels that the list does not have yet, that is the head.
///
/// Pugh's paper calls this `update`, since these are the nodes whose links an edit changes.
pub struct Path([Stop; MAX_LEVELS]);

impl Path {
    pub fn on(&self, level: usize) -> Stop {
        self.0[level]
    }

    /// Where the search ended.
    pub fn end(&self) -> Stop {
        self.0[LOWEST]
    }
}

/// Where the next node stands, compared with what a search is after.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Before,
    AtGoal,
    Past,
}

impl Skiplist {
    /// Goes right while that does not overshoot, then down, from the top level to the lowest.
    ///
    /// `judge(node, rank)` says where the next node stands. Meeting the goal itself ends the descent
    /// early; of that path only the end may be used. `goal` names the search in the picture.
    #[inline]
    fn descend(
        &self,
        judge: impl Fn(&Node, u32) -> Verdict,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        let mut here = Stop { node: HEAD, rank: 0 };
        let mut path = Path([here; MAX_LEVELS]);
        trace.look(|| Did::Search { goal: goal(), level: self.levels as u8 - 1 });

        for level in (0..self.levels).rev() {
            let mut link = self.links.get(here.node, level);
            while let Some(next) = link.next {
                let rank = here.rank + link.span;
                let verdict = judge(&self.nodes[next], rank);
                if verdict == Verdict::Past {
                    break;
                }

                // Go right.
                trace.look(|| Did::Advance {
                    from: here.node,
                    to: next,
                    level: level as u8,
                    span: link.span,
                    rank,
                });
                here = Stop { node: next, rank };
                if verdict == Verdict::AtGoal {
                    path.0[LOWEST] = here;
                    return path;
                }
                link = self.links.get(next, level);
            }

            // Go down.
            trace.look(|| Did::Drop { at: here.node, level: level as u8, blocker: link.next });
            path.0[level] = here;
        }
        path
    }

    /// Descends past every node for which `passes(node, rank)` holds.
    pub fn path_past(
        &self,
        passes: impl Fn(&Node, u32) -> bool,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        let judge = |node: &Node, rank| if passes(node, rank) { Verdict::Before } else { Verdict::Past };
        self.descend(judge, goal, trace)
    }

    /// The last node before `(score, member)` on every level.
    pub(super) fn path_to(
        &self,
        score: f64,
        member: &[u8],
        purpose: fn(f64, Label) -> Goal,
        trace: Tracer,
    ) -> Path {
        let goal = || purpose(score, Label::new(member));
        self.path_past(|node, _| node.comes_before(score, member), goal, trace)
    }

    /// The node at `position`. The search reads only spans, and no scores.
    pub fn at(&self, position: u32, trace: Tracer) -> NodeId {
        let wanted_rank = position + 1;
        let judge = |_: &Node, rank: u32| {
            if rank < wanted_rank {
                Verdict::Before
            } else if rank == wanted_rank {
                Verdict::AtGoal
            } else {
                Verdict::Past
            }
        };
        self.descend(judge, || Goal::Position(position), trace).end().node
    }

    /// A node's position as textbooks find it: search from the head and add up the spans.
    pub fn position_by_descent(&self, id: NodeId, trace: Tracer) -> u32 {
        let score = self.nodes[id].score;
        let member = &self.nodes[id].member;
        let judge = |node: &Node, _| {
            if node.comes_before(score, member) {
                Verdict::Before
            } else if node.member == *member {
                Verdict::AtGoal
            } else {
                Verdict::Past
            }
        };
        let path = self.descend(judge, || Goal::RankOf(score, Label::new(member)), trace);
        let position = path.end().rank - 1;
        trace.look(|| Did::Ranked { node: id, rank: position, by_descent: true });
        position
    }

    /// A node's position as Redis 8.8 finds it: follow each node's highest link to the end of the
    /// list. The spans add up to the nodes behind this one, and not one member is compared.
    pub fn position(&self, id: NodeId, trace: Tracer) -> u32 {
        trace.look(|| Did::CountBehind { node: id });
        let mut behind = 0;
        let mut here = Some(id);
        while let Some(from) = here {
            let top = self.links.top(from);
            let link = self.links.get(from, top);
            behind += link.span;
            trace.look(|| Did::Climb { from, level: top as u8, link, behind });
            here = link.next;
        }
        let position = self.len - behind - 1;
        trace.look(|| Did::Ranked { node: id, rank: position, by_descent: false });
        position
    }
}
