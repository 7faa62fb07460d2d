//! Rehearses searches; see [`turns`](crate::structures::turns). Only the speed depends on it.

use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use super::Skiplist;
use super::abreast::Descent;
use crate::structures::turns::take_turns;
use crate::trace::NodeId;

/// A rehearsal goes no further along the lowest level, so that all that it fetches fits the cache.
const LONGEST_WALK: u32 = 40;
/// Taller towers are so few that they are always in the cache.
const TALLEST_FETCHED: usize = 5;

/// A descent to the start of a range, and a walk to its end.
pub struct Rehearsal {
    descent: Descent,
    /// One of these two ends the range. The other lies past every node, and so stops nothing.
    end_score: f64,
    positions: Range<u32>,
    /// `None` once the walk has ended.
    node: Option<NodeId>,
}

impl Skiplist {
    pub fn rehearsal_by_score(&self, scores: Range<f64>) -> Rehearsal {
        let descent = self.descent_to_score(scores.start);
        Rehearsal { descent, end_score: scores.end, positions: u32::MAX..u32::MAX, node: None }
    }

    pub fn rehearsal_by_position(&self, positions: Range<u32>) -> Rehearsal {
        let descent = self.descent_to_position(positions.start);
        Rehearsal { descent, end_score: f64::INFINITY, positions, node: None }
    }

    pub fn prefetch_ranges(&self, searches: &mut [Rehearsal]) {
        self.skip_high_levels(searches.iter_mut().map(|search| &mut search.descent));
        take_turns(searches, |search| self.hop(&mut search.descent));
        for search in &mut *searches {
            search.node = Some(search.descent.here.node);
            search.positions.end = search.positions.end.min(search.descent.here.rank + LONGEST_WALK);
        }
        take_turns(searches, |search| self.rehearse_walk(search));
    }

    fn rehearse_walk(&self, search: &mut Rehearsal) -> bool {
        let Some(id) = search.node else { return false };
        let rank = &mut search.descent.here.rank;
        if *rank > search.positions.start {
            self.prefetch_member(id);
        }
        let node = self.nodes[id];
        let goes_on = (node.score < search.end_score) & (*rank < search.positions.end);
        search.node = select_unpredictable(goes_on, node.next, None);
        *rank += 1;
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
        black_box(self.nodes[id]);
    }

    #[inline]
    pub fn prefetch_member(&self, id: NodeId) {
        black_box(self.member(id).last_inline_byte());
    }
}
