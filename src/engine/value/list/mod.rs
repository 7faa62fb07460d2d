//! A list: one listpack while that is within the limit, else a quicklist. It converts both ways.
//!
//! A conversion moves no element, since the listpack simply becomes the quicklist's only node. The
//! way back is taken at half the limit, so that a list near the limit does not convert all the time.

mod parts;

use std::ops::Range;

use super::{Collection, Env, memory};
use crate::engine::limits::Limit;
use crate::structures::Bytes;
use crate::structures::listpack::{Extent, Item, Listpack, find_in};
use crate::structures::quicklist::{Fill, Quicklist, Side};
use crate::trace::{Cause, Focus, Image, KeyEvent, NodeId, Tracer};

#[derive(Clone)]
pub enum List {
    Listpack(Listpack),
    Quicklist(Box<Quicklist>),
}

impl Default for List {
    fn default() -> Self {
        Self::Listpack(Listpack::default())
    }
}

impl List {
    pub fn push(&mut self, side: Side, elements: &[&[u8]], env: &mut Env) {
        env.is_modified = true;
        self.make_room(elements, env);
        for (nth, element) in elements.iter().enumerate() {
            env.trace.nth_member(nth, element, |trace| match self {
                Self::Listpack(pack) => pack.insert(side.end_of(pack), &[Item::new(element)], trace),
                Self::Quicklist(list) => list.push(side, element, trace),
            });
        }
    }

    /// Takes up to `count` elements, outermost first. Call [`Self::settle`] afterwards.
    pub fn pop(&mut self, side: Side, count: u32, trace: Tracer) -> Vec<Bytes> {
        let elements = self.read_from(side, trace);
        let popped: Vec<Bytes> = elements.take(count as usize).collect();
        self.cut(side, popped.len() as u32, trace);
        popped
    }

    /// Drops `count` elements from one end, a listpack at a time. Call [`Self::settle`] afterwards.
    pub fn cut(&mut self, side: Side, mut count: u32, trace: Tracer) {
        while count > 0 {
            let Some(part) = self.parts_from(side).next() else { return };
            let in_this_part = count.min(part.pack.len());
            let Some(innermost) = part.entries_from(side).take(in_this_part as usize).last() else { return };
            let extent = match side {
                Side::Head => Extent { start: part.pack.start(), end: innermost.next },
                Side::Tail => Extent { start: innermost.at, end: part.pack.end() },
            };
            self.remove(part.target(extent), trace);
            count -= in_this_part;
        }
    }

    pub fn range(&self, indices: Range<u32>, trace: Tracer) -> Vec<Bytes> {
        let mut elements = Vec::new();
        let Some(first) = self.seek(indices.start, trace) else { return elements };
        let mut part = self.part(first.node);
        let mut from = first.extent.start;
        while elements.len() < indices.len() {
            let missing = indices.len() - elements.len();
            for entry in part.pack.between(from, part.pack.end()).take(missing) {
                elements.push(entry.read(trace.within(part.node)));
            }
            let Some(next) = self.beside(part, Side::Tail) else { break };
            part = next;
            from = part.pack.start();
        }
        elements
    }

    /// Whether there is such an index. As in Redis, the list may convert even if there is not.
    pub fn set(&mut self, index: Option<u32>, element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let Some(index) = index else { return false };
        let Some(old) = self.seek(index, env.trace) else { return false };
        self.replace(old, element, env.trace);
        env.is_modified = true;
        self.settle(env);
        true
    }

    /// Inserts on one side of the first `pivot`. Whether there is one.
    pub fn insert(&mut self, side: Side, pivot: &[u8], element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let Some(pivot) = self.find(pivot, env.trace) else { return false };
        self.insert_beside(pivot, side, element, env.trace);
        true
    }

    /// The indices of up to `wanted` matches among the `reach` elements nearest to `side`.
    pub fn positions(
        &self,
        element: &[u8],
        side: Side,
        wanted: usize,
        reach: u32,
        trace: Tracer,
    ) -> Vec<u32> {
        let mut found = Vec::new();
        let mut passed = 0;
        for part in self.parts_from(side) {
            // An index counts from the head, whichever end the search comes from.
            let first_index = match side {
                Side::Head => passed,
                Side::Tail => self.len() - passed - part.pack.len(),
            };
            let mut entries = part.entries_from(side).take((reach - passed) as usize);
            while found.len() < wanted
                && let Some(entry) = find_in(&mut entries, element, trace.within(part.node))
            {
                found.push(first_index + entry.at.index);
            }
            passed += part.pack.len();
            if found.len() == wanted || passed >= reach {
                break;
            }
        }
        found
    }

    /// Removes up to `most` matches, nearest to `side` first. Call [`Self::settle`] afterwards.
    pub fn remove_matches(&mut self, element: &[u8], side: Side, most: u32, trace: Tracer) -> u32 {
        // Listed first, since a node goes when its last element does.
        let nodes: Vec<Option<NodeId>> = self.parts_from(side).map(|part| part.node).collect();
        let mut removed = 0;
        for node in nodes {
            removed += self.remove_matches_in(node, element, side, most - removed, trace);
        }
        removed
    }

    fn remove_matches_in(
        &mut self,
        node: Option<NodeId>,
        element: &[u8],
        side: Side,
        most: u32,
        trace: Tracer,
    ) -> u32 {
        let mut removed = 0;
        let mut resume_at = side.end_of(self.part(node).pack);
        while removed < most {
            let part = self.part(node);
            let unseen = match side {
                Side::Head => part.pack.between(resume_at, part.pack.end()),
                Side::Tail => part.pack.between(part.pack.start(), resume_at),
            };
            let unseen = unseen.directed(side == Side::Tail);
            let Some(entry) = find_in(unseen, element, trace.within(node)) else { break };

            // The entries behind it close up, so the search goes on from where it started.
            resume_at = entry.at;
            let is_only_entry = part.pack.len() == 1;
            self.remove(part.target(entry.extent()), trace);
            removed += 1;
            if is_only_entry {
                break;
            }
        }
        removed
    }

    /// Turns back into a listpack if the list has become small enough.
    pub fn settle(&mut self, env: &mut Env) {
        let Self::Quicklist(list) = self else { return };
        if let Some(node) = list.only_node()
            && !node.plain
            && fill(env).allows_turning_back(node.pack.as_bytes().len(), node.pack.len())
        {
            let pack = Listpack::clone(&node.pack);
            self.rewrap(Self::Listpack(pack), Cause::Shrunk, env.trace);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Bytes> {
        self.read_from(Side::Head, Tracer::OFF)
    }

    /// The bytes of each listpack.
    pub(super) fn blocks(&self) -> impl Iterator<Item = &[u8]> {
        self.parts_from(Side::Head).map(|part| part.pack.as_bytes())
    }

    fn read_from<'a>(&'a self, side: Side, trace: Tracer<'a>) -> impl Iterator<Item = Bytes> {
        self.parts_from(side).flat_map(move |part| {
            let trace = trace.within(part.node);
            part.entries_from(side).map(move |entry| entry.read(trace))
        })
    }

    /// Converts if the elements would not fit, going by their raw lengths as Redis does.
    fn make_room(&mut self, elements: &[&[u8]], env: &mut Env) {
        let Self::Listpack(pack) = self else { return };
        let added_bytes: usize = elements.iter().map(|element| element.len()).sum();
        let bytes = pack.as_bytes().len() + added_bytes;
        let count = pack.len() + elements.len() as u32;
        let fill = fill(env);
        if fill.allows(bytes, count) {
            return;
        }
        let cause = match fill.max_count() {
            Some(limit) if count > limit => Cause::Count { count, limit: limit.into() },
            _ => Cause::Bytes { bytes: bytes as u32, limit: fill.max_bytes() as i64 },
        };
        let list = Quicklist::from_listpack(std::mem::take(pack), fill);
        self.rewrap(Self::Quicklist(Box::new(list)), cause, env.trace);
    }

    fn rewrap(&mut self, new: Self, cause: Cause, trace: Tracer) {
        trace.loud().change(|| KeyEvent::Rewrap { to: new.image(&Focus::default()), cause });
        *self = new;
    }
}

impl Collection for List {
    fn len(&self) -> u32 {
        match self {
            Self::Listpack(pack) => pack.len(),
            Self::Quicklist(list) => list.len(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Listpack(_) => "listpack",
            Self::Quicklist(_) => "quicklist",
        }
    }

    fn image(&self, focus: &Focus) -> Image {
        match self {
            Self::Listpack(pack) => Image::Listpack(pack.image(focus, None)),
            Self::Quicklist(list) => Image::Quicklist(list.image(focus)),
        }
    }

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Listpack(pack) => memory::block(pack.as_bytes()),
            Self::Quicklist(_) => memory::quicklist(self.blocks()),
        }
    }
}

fn fill(env: &Env) -> Fill {
    Fill(env.limits.get(Limit::ListSize))
}
