//! A quicklist: a doubly linked list of listpacks.
//!
//! ```text
//! head -> [ a b c d ] <-> [ e f g h ] <-> [ i j ] <- tail
//! ```
//!
//! # How it works
//!
//! A plain linked list spends two pointers on each element, and one long listpack moves all its
//! bytes on a push at the head. A quicklist takes the middle way. Both ends are reached at once, an
//! edit moves the bytes of one node only, and a search by index steps over whole nodes by their counts.
//!
//! A [`Fill`] limits each node. A push on a full node starts a new one, and an insert in the middle
//! of a full node splits it. An element too large for any node gets a *plain* node to itself.
//!
//! # Where it departs from Redis
//!
//! - Nodes are never compressed, whatever `list-compress-depth` says.
//! - A plain node is a listpack of one entry, where Redis keeps the bare bytes.
//!
//! This file holds the chain of nodes. `edit` decides which node an element goes into, `fill` when
//! a node is full, and `image` which nodes a picture shows.

mod edit;
mod fill;
mod image;

use std::rc::Rc;

use super::arena::Arena;
use super::listpack::{Extent, Listpack, Position};
use crate::trace::{Focus, NewNode, NodeId, QuicklistEvent as Did, Tracer};
pub use fill::Fill;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Head,
    Tail,
}

impl Side {
    pub fn opposite(self) -> Self {
        match self {
            Self::Head => Self::Tail,
            Self::Tail => Self::Head,
        }
    }

    /// Where to insert to be at this end of a listpack.
    pub fn end_of(self, pack: &Listpack) -> Position {
        match self {
            Self::Head => pack.start(),
            Self::Tail => pack.end(),
        }
    }

    /// Where to insert to be on this side of an entry.
    pub fn edge_of(self, entry: Extent) -> Position {
        match self {
            Self::Head => entry.start,
            Self::Tail => entry.end,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Shared, so that copying a page of nodes does not copy their bytes.
    pub pack: Rc<Listpack>,
    /// Holds one oversized element, and takes no other.
    pub plain: bool,
    previous: Option<NodeId>,
    next: Option<NodeId>,
}

/// One element: its node, and its entry there.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub node: NodeId,
    pub entry: Extent,
}

/// An element's node, and its index among that node's entries.
#[derive(Clone, Copy, Debug)]
pub struct Located {
    pub node: NodeId,
    pub index: u32,
}

#[derive(Clone, Debug)]
pub struct Quicklist {
    /// Fixed for life: a later CONFIG SET reaches only new quicklists.
    fill: Fill,
    nodes: Arena<Node>,
    head: Option<NodeId>,
    tail: Option<NodeId>,
    node_count: u32,
    /// The elements in all nodes.
    len: u32,
}

impl Quicklist {
    /// A listpack becomes the first node as it is.
    pub fn from_listpack(pack: Listpack, fill: Fill) -> Self {
        let mut list =
            Self { fill, nodes: Arena::default(), head: None, tail: None, node_count: 0, len: pack.len() };
        if !pack.is_empty() {
            list.attach(pack, None, NewNode::NoRoom, Tracer::OFF);
        }
        list
    }

    /// Adds a whole node at the tail, however full it is.
    pub fn append_node(&mut self, pack: Listpack, is_plain: bool) {
        self.len += pack.len();
        let why = if is_plain { NewNode::Oversized } else { NewNode::NoRoom };
        self.attach(pack, self.tail, why, Tracer::OFF);
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn only_node(&self) -> Option<&Node> {
        match self.head {
            Some(id) if self.node_count == 1 => Some(self.node(id)),
            _ => None,
        }
    }

    pub fn end(&self, side: Side) -> Option<NodeId> {
        match side {
            Side::Head => self.head,
            Side::Tail => self.tail,
        }
    }

    /// The neighbour on that side.
    pub fn beside(&self, id: NodeId, side: Side) -> Option<NodeId> {
        match side {
            Side::Head => self.nodes[id].previous,
            Side::Tail => self.nodes[id].next,
        }
    }

    pub fn nodes_from(&self, side: Side) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.end(side), move |&id| self.beside(id, side.opposite()))
    }

    /// Finds element `index`. Whole nodes are stepped over by their counts, from the nearer end.
    pub fn locate(&self, index: u32, trace: Tracer) -> Option<Located> {
        if index >= self.len {
            return None;
        }
        let from_tail = self.len - 1 - index;
        let side = if from_tail < index { Side::Tail } else { Side::Head };
        let mut to_pass = index.min(from_tail);
        for node in self.nodes_from(side) {
            let count = self.nodes[node].pack.len();
            if to_pass < count {
                let index = match side {
                    Side::Head => to_pass,
                    Side::Tail => count - 1 - to_pass,
                };
                return Some(Located { node, index });
            }
            trace.look(|| Did::Skip { node, count });
            to_pass -= count;
        }
        None
    }

    fn pack_mut(&mut self, id: NodeId) -> &mut Listpack {
        Rc::make_mut(&mut self.nodes[id].pack)
    }

    /// Links in a new node after `after`, or at the head.
    fn attach(&mut self, pack: Listpack, after: Option<NodeId>, why: NewNode, trace: Tracer) -> NodeId {
        let next = match after {
            Some(after) => self.nodes[after].next,
            None => self.head,
        };
        let plain = why == NewNode::Oversized;
        let id = self.nodes.allocate(Node { pack: Rc::new(pack), plain, previous: None, next: None });
        self.join(after, Some(id));
        self.join(Some(id), next);
        self.node_count += 1;
        trace.change(|| Did::Attach { node: self.node_image(id, &Focus::default()), after, why });
        id
    }

    fn detach(&mut self, id: NodeId, trace: Tracer) -> Node {
        let node = self.nodes.release(id);
        self.join(node.previous, node.next);
        self.node_count -= 1;
        trace.change(|| Did::Detach { node: id });
        node
    }

    /// Makes two nodes neighbours; `None` is that end of the list.
    fn join(&mut self, left: Option<NodeId>, right: Option<NodeId>) {
        match left {
            Some(left) => self.nodes[left].next = right,
            None => self.head = right,
        }
        match right {
            Some(right) => self.nodes[right].previous = left,
            None => self.tail = left,
        }
    }
}
