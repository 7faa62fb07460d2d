//! Which towers a picture of the list shows.

use std::collections::BTreeSet;

use super::{HEAD, Skiplist};
use crate::trace::{Focus, Label, NodeId, SkiplistImage, Sparse, Tower, Tracer};

/// Enough to hold all of a set that has just outgrown its listpack.
const WHOLE_UP_TO: u32 = 160;
const NODES_AT_EACH_END: usize = 12;
/// Tall nodes give a large list its outline.
const OUTLINE_NODES: usize = 8;

impl Skiplist {
    pub fn image(&self, focus: &Focus) -> SkiplistImage {
        let mut known = Vec::new();
        for id in self.nodes_to_show(focus) {
            known.push((self.rank(id), self.tower(id)));
        }
        known.sort_by_key(|(rank, _)| *rank);
        SkiplistImage { towers: Sparse { len: self.len + 1, known }, tail: self.tail, lifted: None }
    }

    fn nodes_to_show(&self, focus: &Focus) -> BTreeSet<NodeId> {
        let mut shown = BTreeSet::from([HEAD]);
        shown.extend(focus.nodes.iter().filter(|&&id| self.holds(id)));
        if focus.exact {
            return shown;
        }

        let from_first = if self.len <= WHOLE_UP_TO { self.len as usize } else { NODES_AT_EACH_END };
        shown.extend(self.walk(self.first(), false).take(from_first));
        shown.extend(self.walk(self.last(), true).take(NODES_AT_EACH_END));

        let from_the_top = (0..self.levels).rev().flat_map(|level| self.on_level(level));
        shown.extend(from_the_top.take(OUTLINE_NODES));
        shown
    }

    /// For an id that may have been freed, or be from a later state of the list. A freed node has no height.
    fn holds(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.height() > 0)
    }

    fn on_level(&self, level: usize) -> impl Iterator<Item = NodeId> {
        let first = self.link_of(HEAD, level).next;
        std::iter::successors(first, move |&id| self.link_of(id, level).next)
    }

    fn rank(&self, id: NodeId) -> u32 {
        if id == HEAD { 0 } else { self.position(id, Tracer::OFF) + 1 }
    }

    fn tower(&self, id: NodeId) -> Tower {
        let node = self.nodes[id];
        // The head is drawn only as tall as the list.
        let height = node.height().min(self.levels);
        Tower {
            id,
            member: Label::new(self.member(id)),
            score: node.score,
            backward: node.backward,
            links: (0..height).map(|level| Some(self.link_of(id, level).link())).collect(),
        }
    }
}
