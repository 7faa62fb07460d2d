//! Rehearses searches; see [`turns`](crate::structures::turns). Only the speed depends on it.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use super::links::Tower;
use super::{HEAD, LOWEST, Skiplist};
use crate::structures::turns::take_turns;
use crate::trace::NodeId;

/// A rehearsal goes no further along the lowest level, so that all that it fetches fits the cache.
const LONGEST_WALK: u32 = 40;
/// Taller towers are so few that they are always in the cache.
const TALLEST_FETCHED: usize = 5;

/// A descent to the start of a range, and a walk to its end.
pub struct Rehearsal {
    /// One of these two is the range. The other lies past every node, and so stops nothing.
    scores: Range<f64>,
    positions: Range<u32>,
    /// `None` once the walk has ended.
    node: Option<NodeId>,
    tower: Tower,
    level: usize,
    rank: u32,
}

impl Skiplist {
    pub fn rehearsal_by_score(&self, scores: Range<f64>) -> Rehearsal {
        Rehearsal { scores, ..self.rehearsal_by_position(u32::MAX..u32::MAX) }
    }

    pub fn rehearsal_by_position(&self, positions: Range<u32>) -> Rehearsal {
        Rehearsal {
            scores: f64::INFINITY..f64::INFINITY,
            positions,
            node: Some(HEAD),
            tower: self.nodes[HEAD].tower,
            level: self.levels - 1,
            rank: 0,
        }
    }

    pub fn prefetch_ranges(&self, searches: &mut [Rehearsal]) {
        take_turns(searches, |search| self.rehearse_hop(search));
        for search in &mut *searches {
            search.positions.end = search.positions.end.min(search.rank + LONGEST_WALK);
        }
        take_turns(searches, |search| self.rehearse_walk(search));
    }

    /// Goes right or down, until it reaches the lowest level.
    fn rehearse_hop(&self, search: &mut Rehearsal) -> bool {
        if search.level == LOWEST {
            return false;
        }
        let link = self.upper[(search.tower, search.level)];
        let rank = search.rank + link.span;
        let goes_right =
            link.next.is_some() & (link.next_score < search.scores.start) & (rank <= search.positions.start);
        search.node = select_unpredictable(goes_right, link.next, search.node);
        search.tower = select_unpredictable(goes_right, link.next_tower, search.tower);
        search.rank = select_unpredictable(goes_right, rank, search.rank);
        search.level -= usize::from(!goes_right);
        true
    }

    fn rehearse_walk(&self, search: &mut Rehearsal) -> bool {
        let Some(id) = search.node else { return false };
        if search.rank > search.positions.start {
            self.prefetch_member(id);
        }
        let node = self.nodes[id];
        let goes_on = (node.score < search.scores.end) & (search.rank < search.positions.end);
        search.node = select_unpredictable(goes_on, node.next, None);
        search.rank += 1;
        true
    }

    /// The links that [`Self::position`] follows from each of these nodes.
    pub fn prefetch_climbs(&self, ids: &[NodeId]) {
        let mut climbs: Vec<_> = ids.iter().map(|&id| (self.next(id), self.nodes[id].tower)).collect();
        take_turns(&mut climbs, |(next, tower)| {
            let Some(id) = next.filter(|_| tower.height() == 1) else { return false };
            *next = self.next(id);
            *tower = self.nodes[id].tower;
            true
        });
        take_turns(&mut climbs, |(next, tower)| {
            if next.is_none() || tower.height() > TALLEST_FETCHED {
                return false;
            }
            let link = self.upper[(*tower, tower.height() - 1)];
            *next = link.next;
            *tower = link.next_tower;
            true
        });
    }

    /// Has the processor fetch a node while it waits for something else. Wasm can only ask by reading.
    #[inline]
    pub fn prefetch_node(&self, id: NodeId) {
        black_box(self.next(id));
    }

    #[inline]
    pub fn prefetch_member(&self, id: NodeId) {
        black_box(self.member(id).is_inline());
    }
}
