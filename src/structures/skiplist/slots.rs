//! Which slot of the arena a node gets. It changes nothing but the speed.
//!
//! Most hops of a search are between tall nodes. In a large list those are given slots side by side,
//! so that they take up little of the processor's cache, and stay there from one search to the next.

use super::{Node, Skiplist};
use crate::structures::arena::Paged;
use crate::trace::NodeId;

/// A shorter list fits the cache as it is.
const LARGE: u32 = 4096;
/// So many slots are set aside at a time.
const RUN: u32 = 256;

/// The empty slots that are set aside for nodes of two levels, and for those of more.
pub type SetAside = [Paged<u32>; 2];

impl Skiplist {
    /// Stores a node that is not linked to any other yet.
    pub(super) fn allocate(&mut self, node: Node) -> NodeId {
        let height = node.height();
        let id = match self.group_for(height) {
            None => self.nodes.allocate(node),
            Some(group) => {
                let id = self.take_slot(group);
                self.nodes[id] = node;
                id
            }
        };
        self.links.allocate(id, height);
        id
    }

    pub(super) fn release(&mut self, id: NodeId) -> Node {
        self.links.release(id);
        let Some(group) = self.group_for(self.nodes[id].height()) else { return self.nodes.release(id) };
        self.set_aside[group].push(id.index());
        std::mem::take(&mut self.nodes[id])
    }

    /// Which of `set_aside` is for this height. `None` if any slot will do.
    fn group_for(&self, height: usize) -> Option<usize> {
        match height {
            _ if self.len < LARGE => None,
            1 => None,
            2 => Some(0),
            _ => Some(1),
        }
    }

    fn take_slot(&mut self, group: usize) -> NodeId {
        loop {
            if let Some(index) = self.set_aside[group].pop() {
                return NodeId::from_index(index);
            }
            for index in self.nodes.extend(RUN).rev() {
                self.set_aside[group].push(index);
            }
        }
    }
}
