//! A list: one listpack while that is within the limit, else a quicklist. It converts both ways.
//!
//! A conversion moves no element, since the listpack simply becomes the quicklist's only node. The
//! way back is taken at half the limit, so that a list near the limit does not convert all the time.

mod parts;

use std::ops::Range;

use super::{Collection, Env, memory};
use crate::engine::limits::Limit;
use crate::structures::Bytes;
use crate::structures::listpack::{Entry, Extent, Item, Listpack, find_in};
use crate::structures::quicklist::{Fill, Quicklist, Side};
use crate::trace::data::{Effect, Intent, Several};
use crate::trace::{Cause, Focus, Image, KeyEvent, Label, NodeId, Tracer};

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
            if let Some(teller) = env.trace.teller() {
                let now = self.item_at(if side == Side::Head { 0 } else { self.len() - 1 });
                teller.tell(
                    Effect::One { intent: Intent::Write, name: Label::new(element), was: None, now },
                    self,
                );
            }
        }
    }

    /// Takes up to `count` elements, outermost first. Call [`Self::settle`] afterwards.
    pub fn pop(&mut self, side: Side, count: u32, trace: Tracer) -> Vec<Bytes> {
        let elements = self.read_from(side, trace);
        let popped: Vec<Bytes> = elements.take(count as usize).collect();
        self.take_off(side, popped.len() as u32, Intent::Pop, trace);
        popped
    }

    /// Drops `count` elements from one end. Call [`Self::settle`] afterwards.
    pub fn take_off(&mut self, side: Side, count: u32, intent: Intent, trace: Tracer) {
        if count == 0 {
            return;
        }
        let Some(teller) = trace.teller() else { return self.cut(side, count, trace) };
        let span = if side == Side::Head { 0..count } else { self.len() - count..self.len() };
        let several = Several::in_span(intent, span, side == Side::Tail, |indices| self.items(indices));
        self.cut(side, count, trace);
        teller.tell(Effect::Several(several), self);
    }

    /// It goes a listpack at a time.
    fn cut(&mut self, side: Side, mut count: u32, trace: Tracer) {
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
        self.visit(indices, trace, |entry, trace| elements.push(entry.read(trace)));
        elements
    }

    /// Each entry comes with the tracer for its listpack.
    pub(super) fn visit(&self, indices: Range<u32>, trace: Tracer, mut visit: impl FnMut(Entry, Tracer)) {
        let mut missing = indices.len();
        if missing == 0 {
            return;
        }
        let Some(first) = self.seek(indices.start, trace) else { return };
        let mut part = self.part(first.node);
        let mut from = first.extent.start;
        while missing > 0 {
            for entry in part.pack.between(from, part.pack.end()).take(missing) {
                visit(entry, trace.within(part.node));
                missing -= 1;
            }
            let Some(next) = self.beside(part, Side::Tail) else { break };
            part = next;
            from = part.pack.start();
        }
    }

    /// Whether there is such an index. As in Redis, the list may convert even if there is not.
    pub fn set(&mut self, index: Option<u32>, element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let Some(index) = index else { return false };
        let Some(old) = self.seek(index, env.trace) else { return false };
        let before = env.trace.teller().map(|teller| (teller, self.item_at(index)));
        self.replace(old, element, env.trace);
        env.is_modified = true;
        self.settle(env);
        if let Some((teller, was)) = before {
            let now = self.item_at(index);
            teller.tell(Effect::One { intent: Intent::Write, name: Label::new(element), was, now }, self);
        }
        true
    }

    /// Inserts on one side of the first `pivot`. Whether there is one.
    pub fn insert(&mut self, side: Side, pivot: &[u8], element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let found = self.find(pivot, env.trace);
        let before = env
            .trace
            .teller()
            .map(|teller| (teller, self.positions(pivot, Side::Head, 1, u32::MAX, Tracer::OFF).pop()));
        let has_pivot = found.is_some();
        if let Some(target) = found {
            self.insert_beside(target, side, element, env.trace);
        }
        if let Some((teller, pivot_index)) = before {
            let now = pivot_index.and_then(|index| self.item_at(index + u32::from(side == Side::Tail)));
            let (intent, name) = if has_pivot { (Intent::Write, element) } else { (Intent::Read, pivot) };
            teller.tell(Effect::One { intent, name: Label::new(name), was: None, now }, self);
        }
        has_pivot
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
