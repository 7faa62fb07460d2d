//! Which nodes a picture of a quicklist shows.

use super::{Quicklist, Side};
use crate::trace::{Focus, NodeId, QuickNode, QuicklistImage, Sparse};

const WHOLE_UP_TO: u32 = 40;
const NODES_AT_EACH_END: u32 = 4;

impl Quicklist {
    pub fn image(&self, focus: &Focus) -> QuicklistImage {
        let is_small = self.node_count <= WHOLE_UP_TO;
        let mut known = Vec::new();
        for (position, id) in (0..self.node_count).zip(self.nodes_from(Side::Head)) {
            let from_tail = self.node_count - 1 - position;
            let is_near_an_end = position.min(from_tail) < NODES_AT_EACH_END;
            let is_context = !focus.exact && (is_small || is_near_an_end);
            if is_context || focus.nodes.contains(&id) {
                known.push((position, self.node_image(id, focus)));
            }
        }
        QuicklistImage { elements: self.len, nodes: Sparse { len: self.node_count, known } }
    }

    pub(super) fn node_image(&self, id: NodeId, focus: &Focus) -> QuickNode {
        let node = self.node(id);
        QuickNode { id, plain: node.plain, pack: node.pack.image(focus, Some(id)) }
    }
}
