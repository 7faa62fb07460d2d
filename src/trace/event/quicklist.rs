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
    /// The node has taken in the entries of the next one.
    Merged {
        node: NodeId,
    },
}

impl QuicklistEvent {
    /// The nodes that the event is about, the main one first.
    pub(super) fn nodes(&self) -> Vec<Option<NodeId>> {
        match *self {
            Self::Attach { ref node, after, .. } => vec![Some(node.id), after],
            Self::Skip { node, .. }
            | Self::Detach { node }
            | Self::Refill { node, .. }
            | Self::Merged { node } => vec![Some(node)],
        }
    }
}

/// Why a node was made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum NewNode {
    /// The node where the element belongs is full.
    NoRoom,
    /// The element is too large to share a node.
    Oversized,
    /// It holds the second half of a node that was cut in two.
    Split,
}
