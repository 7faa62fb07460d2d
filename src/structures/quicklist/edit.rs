//! Which node an element goes into. The choices match Redis's, so that the nodes hold the same bytes.

use super::{Quicklist, Side, Spot};
use crate::structures::listpack::{EMPTY_BYTES, Extent, Item, Listpack, Position};
use crate::trace::{Focus, NewNode, NodeId, QuicklistEvent as Did, Tracer};

/// What an entry's encoding and back-length are assumed to add, before it is encoded.
const ENTRY_OVERHEAD: usize = 8;

impl Quicklist {
    pub fn push(&mut self, side: Side, element: &[u8], trace: Tracer) {
        self.len += 1;
        if let Some(node) = self.end(side)
            && self.has_room(node, element)
        {
            self.add_at_edge(node, side, element, trace);
            return;
        }
        let after = match side {
            Side::Head => None,
            Side::Tail => self.tail,
        };
        self.add_node(after, element, trace);
    }

    /// Inserts on one `side` of the element at `pivot`.
    pub fn insert(&mut self, pivot: Spot, side: Side, element: &[u8], trace: Tracer) {
        self.len += 1;
        let node = pivot.node;
        let at = side.edge_of(pivot.entry);
        let is_at_edge = at == side.end_of(&self.nodes[node].pack);

        if self.has_room(node, element) {
            self.pack_mut(node).insert(at, &[Item::new(element)], trace.within(node));
        } else if is_at_edge {
            self.insert_beside(node, side, element, trace);
        } else {
            self.split_and_insert(node, at, side, element, trace);
        }
    }

    /// Next to a full node: into its neighbour if that has room, else into a new node between the two.
    fn insert_beside(&mut self, full: NodeId, side: Side, element: &[u8], trace: Tracer) {
        let neighbour = self.beside(full, side);
        if let Some(neighbour) = neighbour
            && self.has_room(neighbour, element)
        {
            self.add_at_edge(neighbour, side.opposite(), element, trace);
            return;
        }
        let after = match side {
            Side::Head => neighbour,
            Side::Tail => Some(full),
        };
        self.add_node(after, element, trace);
    }

    /// In the middle of a full node, which is cut in two at that place.
    fn split_and_insert(&mut self, left: NodeId, at: Position, side: Side, element: &[u8], trace: Tracer) {
        let right = self.split(left, at, trace);
        if self.fill.is_oversized(element) {
            self.add_node(Some(left), element, trace);
            return;
        }
        // The element joins the half that does not hold the pivot.
        match side {
            Side::Head => {
                self.add_at_edge(left, Side::Tail, element, trace);
                self.merge_around(right, trace);
            }
            Side::Tail => {
                self.add_at_edge(right, Side::Head, element, trace);
                self.merge_around(left, trace);
            }
        }
    }

    pub fn replace(&mut self, spot: Spot, element: &[u8], trace: Tracer) {
        let Spot { node, entry } = spot;
        let is_plain = self.nodes[node].plain;
        let needs_plain = self.fill.is_oversized(element);

        if is_plain == needs_plain {
            self.pack_mut(node).replace(entry, Item::new(element), trace.within(node));
        } else if is_plain {
            self.insert(spot, Side::Tail, element, trace);
            self.remove(node, entry, trace);
        } else {
            self.replace_with_oversized(spot, element, trace);
        }
    }

    /// Cuts the node after the old element, so that a plain node can stand in its place.
    fn replace_with_oversized(&mut self, Spot { node, entry }: Spot, element: &[u8], trace: Tracer) {
        let is_first = entry.start.index == 0;
        let is_last = entry.end.index == self.nodes[node].pack.len();
        if !is_last {
            self.split(node, entry.end, trace);
        }
        self.len += 1;
        let added = self.add_node(Some(node), element, trace);
        self.remove(node, entry, trace);
        if !is_first {
            self.merge_around(added, trace);
        }
    }

    /// Removes a run of one node's entries, and the node if that is all of it.
    pub fn remove(&mut self, node: NodeId, extent: Extent, trace: Tracer) {
        self.len -= extent.count();
        if extent.count() == self.nodes[node].pack.len() {
            self.detach(node, trace);
        } else {
            self.pack_mut(node).remove(extent, trace.within(node));
        }
    }

    fn has_room(&self, id: NodeId, element: &[u8]) -> bool {
        let node = &self.nodes[id];
        let bytes = node.pack.as_bytes().len() + element.len() + ENTRY_OVERHEAD;
        let count = node.pack.len() + 1;
        !node.plain && self.fill.allows(bytes, count)
    }

    fn add_at_edge(&mut self, node: NodeId, side: Side, element: &[u8], trace: Tracer) {
        let pack = self.pack_mut(node);
        pack.insert(side.end_of(pack), &[Item::new(element)], trace.within(node));
    }

    /// A new node for one element, after `after` or at the head.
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

    /// Splits leave small nodes behind. Of `a b centre d e`, this tries to merge `a b`, then `d e`,
    /// and then the centre with what stands on each side of it.
    fn merge_around(&mut self, mut centre: NodeId, trace: Tracer) {
        if let Some(previous) = self.nodes[centre].previous
            && let Some(before_previous) = self.nodes[previous].previous
        {
            self.absorb_next(before_previous, trace);
        }
        if let Some(next) = self.nodes[centre].next {
            self.absorb_next(next, trace);
        }
        if let Some(previous) = self.nodes[centre].previous
            && self.absorb_next(previous, trace)
        {
            centre = previous;
        }
        self.absorb_next(centre, trace);
    }

    /// Moves all of the next node's entries into this one if they fit, and says whether they did.
    fn absorb_next(&mut self, node: NodeId, trace: Tracer) -> bool {
        let Some(next) = self.nodes[node].next else { return false };
        if !self.fit_together(node, next) {
            return false;
        }
        let absorbed = self.detach(next, trace.quiet());
        self.pack_mut(node).append(&absorbed.pack);
        self.report_refill(node, trace);
        trace.look(|| Did::Merged { node });
        true
    }

    fn fit_together(&self, left: NodeId, right: NodeId) -> bool {
        let left = &self.nodes[left];
        let right = &self.nodes[right];
        // Together they need only one header and one end marker.
        let bytes = left.pack.as_bytes().len() + right.pack.as_bytes().len() - EMPTY_BYTES;
        let count = left.pack.len() + right.pack.len();
        !left.plain && !right.plain && self.fill.allows(bytes, count)
    }

    fn report_refill(&self, node: NodeId, trace: Tracer) {
        trace.quiet().change(|| Did::Refill { node, pack: self.node_image(node, &Focus::default()).pack });
    }
}
