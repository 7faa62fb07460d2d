use super::{HEAD, Skiplist};
use crate::structures::order;
use crate::trace::{Focus, Label, NodeId, SkiplistImage, Sparse, Tower, Tracer};

/// Enough to hold all of a set that has just outgrown its listpack.
const WHOLE_UP_TO: u32 = 160;
const NODES_AT_EACH_END: usize = 12;
/// Tall nodes give a large list its outline.
const OUTLINE_NODES: usize = 8;

impl Skiplist {
    pub fn image(&self, focus: &Focus) -> SkiplistImage {
        let mut shown = focus.nodes.clone();
        shown.retain(|&id| self.nodes.holds(id));
        shown.insert(HEAD);
        if !focus.exact {
            let from_first = if self.len <= WHOLE_UP_TO { self.len as usize } else { NODES_AT_EACH_END };
            shown.extend(self.walk(self.first(), false).take(from_first));
            shown.extend(self.walk(self.tail, true).take(NODES_AT_EACH_END));
            shown.extend((0..self.levels).rev().flat_map(|level| self.on_level(level)).take(OUTLINE_NODES));
        }
        let rank = |id| if id == HEAD { 0 } else { self.position(id, Tracer::OFF) + 1 };
        let mut known: Vec<_> = shown.into_iter().map(|id| (rank(id), self.tower(id))).collect();
        order::sort_by_key(&mut known, |(rank, _)| *rank);
        SkiplistImage { towers: Sparse { len: self.len + 1, known }, tail: self.tail, lifted: None }
    }

    fn on_level(&self, level: usize) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(HEAD), move |&id| self.node(id).link(level).next).skip(1)
    }

    fn tower(&self, id: NodeId) -> Tower {
        let node = self.node(id);
        let links = (0..node.height().min(self.levels)).map(|level| Some(node.link(level))).collect();
        Tower { id, member: Label::new(node.member()), score: node.score(), backward: node.backward(), links }
    }
}
