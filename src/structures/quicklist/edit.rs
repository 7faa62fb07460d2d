//! Which node an element goes into. The choices match Redis's, so that the nodes hold the same bytes.

use super::{Quicklist, Side, Spot};
use crate::structures::listpack::{EMPTY_BYTES, Item, Listpack, Position};
use crate::trace::{Focus, NewNode, NodeId, QuicklistEvent as Did, Tracer};

/// What an entry's encoding and back-length are assumed to add, before it is encoded.
const ENTRY_OVERHEAD: usize = 8;

impl Quicklist {
    pub fn push(&mut self, side: Side, element: &[u8], trace: Tracer) {
        self.len += 1;
        match self.end(side) {
            Some(node) if self.has_room(node, element) => self.add_at_edge(node, side, element, trace),
            end => _ = self.add_node(end.filter(|_| side == Side::Tail), element, trace),
        }
    }

    /// Inserts on one `side` of the element at `spot`.
    pub fn insert(&mut self, spot: Spot, side: Side, element: &[u8], trace: Tracer) {
        self.len += 1;
        let node = spot.node;
        let at = if side == Side::Head { spot.at } else { spot.next };
        let facing = side.opposite();

        if self.has_room(node, element) {
            self.pack_mut(node).insert(at, &[Item::new(element)], trace.within(node));
        } else if at.index == 0 || at.index == self.nodes[node].pack.len() {
            match self.beside(node, side) {
                Some(other) if self.has_room(other, element) => {
                    self.add_at_edge(other, facing, element, trace)
                }
                other => {
                    _ = self.add_node(if side == Side::Head { other } else { Some(node) }, element, trace)
                }
            }
        } else {
            let right = self.split(node, at, trace);
            if self.fill.is_oversized(element) {
                self.add_node(Some(node), element, trace);
            } else {
                // The element joins the half that does not hold the pivot.
                let (with_pivot, other) = if side == Side::Head { (right, node) } else { (node, right) };
                self.add_at_edge(other, facing, element, trace);
                self.merge_around(with_pivot, trace);
            }
        }
    }

    pub fn replace(&mut self, spot: Spot, element: &[u8], trace: Tracer) {
        let Spot { node, at, next } = spot;
        let plain = self.nodes[node].plain;
        if plain == self.fill.is_oversized(element) {
            self.pack_mut(node).replace(at, next, Item::new(element), trace.within(node));
        } else if plain {
            self.insert(spot, Side::Tail, element, trace);
            self.remove(node, at, next, trace);
        } else {
            if next.index < self.nodes[node].pack.len() {
                self.split(node, next, trace);
            }
            self.len += 1;
            let added = self.add_node(Some(node), element, trace);
            self.remove(node, at, next, trace);
            if at.index > 0 {
                self.merge_around(added, trace);
            }
        }
    }

    fn has_room(&self, id: NodeId, element: &[u8]) -> bool {
        let node = &self.nodes[id];
        !node.plain
            && self
                .fill
                .allows(node.pack.as_bytes().len() + element.len() + ENTRY_OVERHEAD, node.pack.len() + 1)
    }

    fn add_at_edge(&mut self, node: NodeId, side: Side, element: &[u8], trace: Tracer) {
        let pack = self.pack_mut(node);
        let at = if side == Side::Head { pack.start() } else { pack.end() };
        pack.insert(at, &[Item::new(element)], trace.within(node));
    }

    fn add_node(&mut self, after: Option<NodeId>, element: &[u8], trace: Tracer) -> NodeId {
        let mut pack = Listpack::default();
        pack.push(&[Item::new(element)], Tracer::OFF);
        let why = if self.fill.is_oversized(element) { NewNode::Oversized } else { NewNode::NoRoom };
        self.attach(pack, after, why, trace)
    }

    /// Moves the entries from `at` on into a new node, and returns it.
    fn split(&mut self, node: NodeId, at: Position, trace: Tracer) -> NodeId {
        let rest = self.pack_mut(node).split_off(at);
        self.report_refill(node, trace);
        self.attach(rest, Some(node), NewNode::Split, trace)
    }

    /// Undoes the fragmenting that splits cause: the two nodes on each side, then those with the centre.
    fn merge_around(&mut self, centre: NodeId, trace: Tracer) {
        let (previous, next) = (self.nodes[centre].previous, self.nodes[centre].next);
        self.merge_with_next(previous.and_then(|id| self.nodes[id].previous), trace);
        self.merge_with_next(next, trace);
        let centre = self.merge_with_next(self.nodes[centre].previous, trace).unwrap_or(centre);
        self.merge_with_next(Some(centre), trace);
    }

    /// Returns the node if it took in the next one.
    fn merge_with_next(&mut self, node: Option<NodeId>, trace: Tracer) -> Option<NodeId> {
        let (node, next) = (node?, self.nodes[node?].next?);
        let (left, right) = (&self.nodes[node], &self.nodes[next]);
        let bytes = left.pack.as_bytes().len() + right.pack.as_bytes().len() - EMPTY_BYTES;
        if left.plain || right.plain || !self.fill.allows(bytes, left.pack.len() + right.pack.len()) {
            return None;
        }
        let absorbed = self.detach(next, trace.quiet());
        self.pack_mut(node).append(&absorbed.pack);
        self.report_refill(node, trace);
        trace.look(|| Did::Merged { node });
        Some(node)
    }

    fn report_refill(&self, node: NodeId, trace: Tracer) {
        trace.quiet().change(|| Did::Refill { node, pack: self.node_image(node, &Focus::default()).pack });
    }
}
