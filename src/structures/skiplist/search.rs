//! Searching a skiplist. Every search is the same descent, with its own test of when to go right.
//!
//! A *rank* counts from 1 and gives the head 0, so it is the sum of the spans that lead to a node.
//! A *position* counts from 0, as ZRANK and ZRANGE do.

use super::links::{Arrow, Tower};
use super::{HEAD, LOWEST, MAX_LEVELS, Seen, Skiplist};
use crate::trace::{Goal, Label, NodeId, SkiplistEvent as Did, Tracer};

/// A node that a search has reached, and its rank.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub node: NodeId,
    pub rank: u32,
    /// Where the node's upper links are, so that the node itself need not be read. Not set on the lowest level.
    pub(super) tower: Tower,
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
    /// `goal` names the search in the picture.
    #[inline(always)]
    fn descend(
        &self,
        judge: impl Fn(Seen) -> Verdict + Copy,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        let top = self.levels - 1;
        trace.look(|| Did::Search { goal: goal(), level: top as u8 });
        let mut path = Path([self.stop_at(HEAD, 0); MAX_LEVELS]);
        trace.with_fast_copy(
            #[inline(always)]
            |trace| self.go_right_and_down(&mut path, top, judge, trace),
        );
        path
    }

    /// Goes right while that does not overshoot, then down, from the path's stop on level `top`.
    ///
    /// `judge` says where the next node stands. Meeting the goal itself ends the descent
    /// early; of that path only the end may be used.
    #[inline(always)]
    fn go_right_and_down(&self, path: &mut Path, top: usize, judge: impl Fn(Seen) -> Verdict, trace: Tracer) {
        let mut here = path.on(top);

        for level in (0..top + 1).rev() {
            let mut link = self.link_with_score(here, level);
            while let Some(next) = link.next {
                let rank = here.rank + link.span;
                let verdict = judge(Seen { score: link.next_score, rank, id: next, members: &self.members });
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
                here = Stop { node: next, rank, tower: link.next_tower };
                if verdict == Verdict::AtGoal {
                    path.0[LOWEST] = here;
                    return;
                }
                link = self.link_with_score(here, level);
            }

            // Go down.
            trace.look(|| Did::Drop { at: here.node, level: level as u8, blocker: link.next });
            path.0[level] = here;
        }
    }

    /// A link on the lowest level has no copy of the next node's score, so it is read from that node.
    #[inline(always)]
    fn link_with_score(&self, stop: Stop, level: usize) -> Arrow {
        let mut link = self.link_at(stop, level);
        if level == LOWEST {
            link.next_score = link.next.map_or(0.0, |next| self.nodes[next].score);
        }
        link
    }

    #[inline(always)]
    pub(super) fn stop_at(&self, node: NodeId, rank: u32) -> Stop {
        Stop { node, rank, tower: self.nodes[node].tower }
    }

    /// Descends past every node that `passes`.
    pub fn path_past(
        &self,
        passes: impl Fn(Seen) -> bool + Copy,
        goal: impl FnOnce() -> Goal,
        trace: Tracer,
    ) -> Path {
        self.descend(
            #[inline(always)]
            move |node| if passes(node) { Verdict::Before } else { Verdict::Past },
            goal,
            trace,
        )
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
        self.path_past(
            #[inline(always)]
            |node| node.comes_before(score, member),
            goal,
            trace,
        )
    }

    /// Takes a path on to a later place. Only the levels that have a node on the way there are searched.
    pub(super) fn extend_path(&self, path: &mut Path, score: f64, member: &[u8]) {
        let has_node_on_the_way = |level: &usize| {
            let link = self.link_at(path.on(*level), *level);
            link.next.is_some() && link.next_score <= score
        };
        let top = (LOWEST + 1..self.levels).take_while(has_node_on_the_way).last().unwrap_or(LOWEST);
        self.go_right_and_down(
            path,
            top,
            #[inline(always)]
            |node| if node.comes_before(score, member) { Verdict::Before } else { Verdict::Past },
            Tracer::OFF,
        );
    }

    /// The node at `position`. The search reads only spans, and no scores.
    pub fn at(&self, position: u32, trace: Tracer) -> NodeId {
        let wanted_rank = position + 1;
        let judge = |Seen { rank, .. }: Seen| {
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
        let member = self.member(id);
        let judge = |node: Seen| {
            if node.comes_before(score, member) {
                Verdict::Before
            } else if node.member() == member {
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
        trace.with_fast_copy(
            #[inline(always)]
            |trace| self.climb(id, trace),
        )
    }

    #[inline(always)]
    fn climb(&self, id: NodeId, trace: Tracer) -> u32 {
        trace.look(|| Did::CountBehind { node: id });
        let mut behind = 0;
        let mut here = Some(id);
        let mut tower = self.nodes[id].tower;
        while let Some(from) = here {
            let top = tower.height() - 1;
            let arrow = if top == LOWEST { self.lowest_link(from) } else { self.upper[(tower, top)] };
            behind += arrow.span;
            trace.look(|| Did::Climb { from, level: top as u8, link: arrow.link(), behind });
            here = arrow.next;
            tower = match here {
                Some(next) if top == LOWEST => self.nodes[next].tower,
                _ => arrow.next_tower,
            };
        }
        let position = self.len - behind - 1;
        trace.look(|| Did::Ranked { node: id, rank: position, by_descent: false });
        position
    }
}
