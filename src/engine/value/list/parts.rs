//! A list as a row of listpacks, whichever its encoding: one, or one for each quicklist node.
//! Each operation on lists is written once, against this view.

use super::List;
use crate::structures::listpack::{Entry, Extent, Item, Listpack};
use crate::structures::quicklist::{Side, Spot};
use crate::trace::{NodeId, Tracer};

/// One of the list's listpacks.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// `None` if the list is not a quicklist.
    pub node: Option<NodeId>,
    pub pack: &'a Listpack,
}

/// One or more elements of one part. It does not borrow the list, so it can name what to edit.
#[derive(Clone, Copy)]
pub struct Target {
    pub node: Option<NodeId>,
    pub extent: Extent,
}

impl<'a> Part<'a> {
    pub fn entries_from(self, side: Side) -> impl Iterator<Item = Entry<'a>> {
        self.pack.entries().directed(side == Side::Tail)
    }

    pub fn target(self, extent: Extent) -> Target {
        Target { node: self.node, extent }
    }
}

impl Target {
    /// Only a quicklist asks, and all of its parts have a node.
    fn spot(self) -> Spot {
        Spot { node: self.node.unwrap_or_default(), entry: self.extent }
    }
}

impl List {
    pub(super) fn part(&self, node: Option<NodeId>) -> Part<'_> {
        let pack = match self {
            Self::Listpack(pack) => pack,
            Self::Quicklist(list) => &*list.node(node.unwrap_or_default()).pack,
        };
        Part { node, pack }
    }

    pub(super) fn parts_from(&self, side: Side) -> impl Iterator<Item = Part<'_>> {
        let first = match self {
            Self::Listpack(_) => Some(self.part(None)),
            Self::Quicklist(list) => list.end(side).map(|node| self.part(Some(node))),
        };
        std::iter::successors(first, move |&part| self.beside(part, side.opposite()))
    }

    pub(super) fn beside(&self, part: Part, side: Side) -> Option<Part<'_>> {
        let Self::Quicklist(list) = self else { return None };
        let neighbour = list.beside(part.node?, side)?;
        Some(self.part(Some(neighbour)))
    }

    /// The element with this index in the whole list.
    pub(super) fn seek(&self, index: u32, trace: Tracer) -> Option<Target> {
        match self {
            Self::Listpack(pack) => {
                let entry = pack.seek(index, trace)?;
                Some(Target { node: None, extent: entry.extent() })
            }
            Self::Quicklist(list) => {
                let located = list.locate(index, trace)?;
                let entry = list.node(located.node).pack.seek(located.index, trace.within(located.node))?;
                Some(Target { node: Some(located.node), extent: entry.extent() })
            }
        }
    }

    /// The first element that equals `element`.
    pub(super) fn find(&self, element: &[u8], trace: Tracer) -> Option<Target> {
        for part in self.parts_from(Side::Head) {
            if let Some(entry) = part.pack.find(element, trace.within(part.node)) {
                return Some(part.target(entry.extent()));
            }
        }
        None
    }

    pub(super) fn insert_beside(&mut self, pivot: Target, side: Side, element: &[u8], trace: Tracer) {
        match self {
            Self::Listpack(pack) => pack.insert(side.edge_of(pivot.extent), &[Item::new(element)], trace),
            Self::Quicklist(list) => list.insert(pivot.spot(), side, element, trace),
        }
    }

    pub(super) fn replace(&mut self, old: Target, element: &[u8], trace: Tracer) {
        match self {
            Self::Listpack(pack) => pack.replace(old.extent, Item::new(element), trace),
            Self::Quicklist(list) => list.replace(old.spot(), element, trace),
        }
    }

    pub(super) fn remove(&mut self, target: Target, trace: Tracer) {
        match self {
            Self::Listpack(pack) => pack.remove(target.extent, trace),
            Self::Quicklist(list) => list.remove(target.spot().node, target.extent, trace),
        }
    }
}
