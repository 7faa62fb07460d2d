//! A quicklist: a doubly linked list of listpacks.
//!
//! Both ends are reached at once, and an edit moves the bytes of one node only. An element too
//! large for any node gets a *plain* node to itself. This file holds the chain of nodes; `edit`
//! decides which node an element goes into.

mod edit;
mod fill;

use std::rc::Rc;

use super::arena::Arena;
use super::listpack::{Listpack, Position};
use crate::trace::{
    Focus, NewNode, NodeId, QuickNode, QuicklistEvent as Did, QuicklistImage, Sparse, Tracer,
};
pub use fill::Fill;

const WHOLE_UP_TO: u32 = 40;
const NODES_AT_EACH_END: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Head,
    Tail,
}

impl Side {
    pub fn opposite(self) -> Self {
        if self == Self::Head { Self::Tail } else { Self::Head }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Shared, so that copying a page of nodes does not copy their bytes.
    pub pack: Rc<Listpack>,
    pub plain: bool,
    previous: Option<NodeId>,
    next: Option<NodeId>,
}

/// One element: its node, and where it starts and ends there.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub node: NodeId,
    pub at: Position,
    pub next: Position,
}

#[derive(Clone, Debug)]
pub struct Quicklist {
    /// Fixed for life: a later CONFIG SET reaches only new quicklists.
    fill: Fill,
    nodes: Arena<Node>,
    head: Option<NodeId>,
    tail: Option<NodeId>,
    node_count: u32,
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
        self.head.filter(|_| self.node_count == 1).map(|id| &self.nodes[id])
    }

    pub fn end(&self, side: Side) -> Option<NodeId> {
        if side == Side::Head { self.head } else { self.tail }
    }

    /// The neighbour on that side.
    pub fn beside(&self, id: NodeId, side: Side) -> Option<NodeId> {
        if side == Side::Head { self.nodes[id].previous } else { self.nodes[id].next }
    }

    pub fn nodes_from(&self, side: Side) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.end(side), move |&id| self.beside(id, side.opposite()))
    }

    /// The node that holds element `index`, and the element's index in it. Whole nodes are
    /// stepped over by their counts, from the nearer end.
    pub fn locate(&self, index: u32, trace: Tracer) -> Option<(NodeId, u32)> {
        let from_tail = self.len.checked_sub(index)?.checked_sub(1)?;
        let (side, mut left) = if from_tail < index { (Side::Tail, from_tail) } else { (Side::Head, index) };
        for node in self.nodes_from(side) {
            let count = self.nodes[node].pack.len();
            if left < count {
                return Some((node, if side == Side::Head { left } else { count - 1 - left }));
            }
            trace.look(|| Did::Skip { node, count });
            left -= count;
        }
        None
    }

    /// Removes the entries of one node from `from` up to `to`, and the node if that is all of it.
    pub fn remove(&mut self, node: NodeId, from: Position, to: Position, trace: Tracer) {
        let count = to.index - from.index;
        self.len -= count;
        if count == self.nodes[node].pack.len() {
            self.detach(node, trace);
        } else {
            self.pack_mut(node).remove(from, to, trace.within(node));
        }
    }

    pub fn image(&self, focus: &Focus) -> QuicklistImage {
        let in_context = |position: u32| {
            let from_an_end = position.min(self.node_count - 1 - position);
            !focus.exact && (self.node_count <= WHOLE_UP_TO || from_an_end < NODES_AT_EACH_END)
        };
        let known = (0..)
            .zip(self.nodes_from(Side::Head))
            .filter(|(position, id)| in_context(*position) || focus.nodes.contains(id))
            .map(|(position, id)| (position, self.node_image(id, focus)))
            .collect();
        QuicklistImage { elements: self.len, nodes: Sparse { len: self.node_count, known } }
    }

    fn node_image(&self, id: NodeId, focus: &Focus) -> QuickNode {
        QuickNode { id, plain: self.nodes[id].plain, pack: self.nodes[id].pack.image(focus, Some(id)) }
    }

    fn pack_mut(&mut self, id: NodeId) -> &mut Listpack {
        Rc::make_mut(&mut self.nodes[id].pack)
    }

    /// Links in a new node after `after`, or at the head.
    fn attach(&mut self, pack: Listpack, after: Option<NodeId>, why: NewNode, trace: Tracer) -> NodeId {
        let next = after.map_or(self.head, |after| self.nodes[after].next);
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
        *left.map_or(&mut self.head, |id| &mut self.nodes[id].next) = right;
        *right.map_or(&mut self.tail, |id| &mut self.nodes[id].previous) = left;
    }
}
