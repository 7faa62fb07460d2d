//! What a quicklist does with its nodes.

use serde::Serialize;

use crate::trace::{NodeId, PackImage, QuickNode};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum QuicklistEvent {
    /// A whole node is stepped over by its count.
    Skip {
        node: NodeId,
        count: u32,
    },
    /// A new node, at the head or `after` another.
    Attach {
        node: QuickNode,
        after: Option<NodeId>,
        why: NewNode,
    },
    Detach {
        node: NodeId,
    },
    /// A split or a merge left this in the node.
    Refill {
        node: NodeId,
        pack: PackImage,
    },
    Merged {
        node: NodeId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum NewNode {
    NoRoom,
    Oversized,
    Split,
}
