//! Several descents side by side, which is quicker than one after another; see [`turns`](crate::structures::turns).
//!
//! They note no path and compare no members, so they serve only to find where a range starts.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::{HEAD, LOWEST, Skiplist, Stop};
use crate::structures::turns::take_turns;
use crate::trace::NodeId;

/// Fewer descents than this do not repay a list of signposts.
const MANY: usize = 16;

/// As many as a GEO search has cells need no allocation.
type Few<T> = SmallVec<[T; 9]>;

pub struct Descent {
    /// One of these two is its goal. The other lies past every node, and so stops nothing.
    score: f64,
    position: u32,
    level: usize,
    pub(super) here: Stop,
}

impl Descent {
    #[inline(always)]
    fn passes(&self, score: f64, rank: u32) -> bool {
        (score < self.score) & (rank <= self.position)
    }
}

impl Skiplist {
    /// For each of the scores, the first node that has it or a higher one.
    pub fn first_nodes_from(&self, scores: impl Iterator<Item = f64>) -> Few<Option<NodeId>> {
        let mut descents: Few<Descent> = scores.map(|score| self.descent_to_score(score)).collect();
        let mut under_way: Few<&mut Descent> = descents.iter_mut().collect();
        take_turns(&mut under_way, |descent| self.hop(descent));
        take_turns(&mut under_way, |descent| self.walk_on(descent));
        drop(under_way);
        descents.iter().map(|descent| self.next(descent.here.node)).collect()
    }

    pub fn descent_to_score(&self, score: f64) -> Descent {
        Descent { score, ..self.descent_to_position(u32::MAX) }
    }

    pub fn descent_to_position(&self, position: u32) -> Descent {
        Descent { score: f64::INFINITY, position, level: self.levels - 1, here: self.stop_at(HEAD, 0) }
    }

    /// Goes right or down, until it reaches the lowest level.
    #[inline(always)]
    pub(super) fn hop(&self, descent: &mut Descent) -> bool {
        if descent.level == LOWEST {
            return false;
        }
        let here = descent.here;
        let link = self.upper[(here.tower, descent.level)];
        let rank = here.rank + link.span;
        let goes_right = link.next.is_some() & descent.passes(link.next_score, rank);
        descent.here = Stop {
            node: select_unpredictable(goes_right, link.next.unwrap_or(HEAD), here.node),
            rank: select_unpredictable(goes_right, rank, here.rank),
            tower: select_unpredictable(goes_right, link.next_tower, here.tower),
        };
        descent.level -= usize::from(!goes_right);
        true
    }

    /// Goes right on the lowest level, until the next node is the goal or past it.
    #[inline(always)]
    fn walk_on(&self, descent: &mut Descent) -> bool {
        let Some(next) = self.next(descent.here.node) else { return false };
        let rank = descent.here.rank + 1;
        let goes_right = descent.passes(self.nodes[next].score, rank);
        if goes_right {
            descent.here = self.stop_at(next, rank);
        }
        goes_right
    }

    /// Many descents would all cross the same few high links. So one high level is listed once, as a row of
    /// signposts, and each descent starts at the last of them before its goal.
    pub(super) fn skip_high_levels<'a>(&self, descents: impl ExactSizeIterator<Item = &'a mut Descent>) {
        if descents.len() < MANY {
            return;
        }
        // Each level has a quarter of the nodes of the one below. This one has a few for each descent.
        let level = (self.len / descents.len() as u32).max(4).ilog(4) as usize;
        if level >= self.levels {
            return;
        }
        let mut here = self.stop_at(HEAD, 0);
        let mut signposts = Vec::with_capacity(4 * descents.len());
        while let link = self.upper[(here.tower, level)]
            && let Some(node) = link.next
        {
            here = Stop { node, rank: here.rank + link.span, tower: link.next_tower };
            signposts.push((link.next_score, here));
        }
        for descent in descents {
            let passed = signposts.partition_point(|(score, stop)| descent.passes(*score, stop.rank));
            if let Some((_, stop)) = signposts[..passed].last() {
                descent.here = *stop;
            }
            descent.level = level - 1;
        }
    }
}
