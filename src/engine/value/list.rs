//! A list: one listpack while that is within the limit, else a quicklist. It converts both ways.

use std::ops::Range;

use super::{Collection, Env, memory};
use crate::engine::limits::Limit;
use crate::structures::Bytes;
use crate::structures::listpack::{Entry, Item, Listpack, Position, find_in};
use crate::structures::quicklist::{Fill, Quicklist, Side, Spot};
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

/// One of the list's listpacks: a quicklist node, or `None` when the list is just one.
type Part = Option<NodeId>;

impl List {
    pub fn push(&mut self, side: Side, elements: &[&[u8]], env: &mut Env) {
        env.is_modified = true;
        self.make_room(elements, env);
        for (nth, element) in elements.iter().enumerate() {
            env.trace.nth_member(nth, element, |trace| match self {
                Self::Listpack(pack) if side == Side::Head => {
                    pack.insert(pack.start(), &[Item::new(element)], trace)
                }
                Self::Listpack(pack) => pack.push(&[Item::new(element)], trace),
                Self::Quicklist(list) => list.push(side, element, trace),
            });
        }
    }

    /// Takes up to `count` elements, outermost first. Call [`Self::settle`] afterwards.
    pub fn pop(&mut self, side: Side, count: u32, trace: Tracer) -> Vec<Bytes> {
        let entries = self.parts(side).flat_map(|(part, pack)| {
            pack.entries().directed(side == Side::Tail).map(move |entry| entry.read(trace.within(part)))
        });
        let popped: Vec<Bytes> = entries.take(count as usize).collect();
        self.cut(side, popped.len() as u32, trace);
        popped
    }

    /// Drops `count` elements from one end. Call [`Self::settle`] afterwards.
    pub fn cut(&mut self, side: Side, mut count: u32, trace: Tracer) {
        while count > 0 {
            let Some((part, pack)) = self.parts(side).next() else { return };
            let here = count.min(pack.len());
            let Some(last) = pack.entries().directed(side == Side::Tail).nth(here as usize - 1) else {
                return;
            };
            let (from, to) =
                if side == Side::Head { (pack.start(), last.next) } else { (last.at, pack.end()) };
            self.remove_in(part, from, to, trace);
            count -= here;
        }
    }

    pub fn range(&self, indices: Range<u32>, trace: Tracer) -> Vec<Bytes> {
        let Some((first, entry)) = self.seek(indices.start, trace) else { return Vec::new() };
        let parts = std::iter::successors(Some(first), |&part| self.beside(part, Side::Tail));
        let elements = parts.flat_map(|part| {
            let pack = self.pack(part);
            let from = if part == first { entry.at } else { pack.start() };
            pack.between(from, pack.end()).map(move |entry| entry.read(trace.within(part)))
        });
        elements.take(indices.len()).collect()
    }

    /// Whether there is such an index.
    pub fn set(&mut self, index: Option<u32>, element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let found = index.and_then(|index| self.seek(index, env.trace));
        let Some((part, at, next)) = found.map(|(part, entry)| (part, entry.at, entry.next)) else {
            return false;
        };
        match (&mut *self, part) {
            (Self::Quicklist(list), Some(node)) => list.replace(Spot { node, at, next }, element, env.trace),
            (Self::Listpack(pack), _) => pack.replace(at, next, Item::new(element), env.trace),
            _ => {}
        }
        env.is_modified = true;
        self.settle(env);
        true
    }

    /// Inserts on one side of the first `pivot`. Whether there is one.
    pub fn insert(&mut self, side: Side, pivot: &[u8], element: &[u8], env: &mut Env) -> bool {
        self.make_room(&[element], env);
        let found = self.parts(Side::Head).find_map(|(part, pack)| {
            pack.find(pivot, env.trace.within(part)).map(|entry| (part, entry.at, entry.next))
        });
        let Some((part, at, next)) = found else { return false };
        match (self, part) {
            (Self::Quicklist(list), Some(node)) => {
                list.insert(Spot { node, at, next }, side, element, env.trace)
            }
            (Self::Listpack(pack), _) => {
                pack.insert(if side == Side::Head { at } else { next }, &[Item::new(element)], env.trace)
            }
            _ => {}
        }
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
        let (mut found, mut passed) = (Vec::new(), 0);
        for (part, pack) in self.parts(side) {
            let mut entries = pack.entries().directed(side == Side::Tail).take((reach - passed) as usize);
            while found.len() < wanted
                && let Some(entry) = find_in(&mut entries, element, trace.within(part))
            {
                let before = if side == Side::Head { passed } else { self.len() - passed - pack.len() };
                found.push(before + entry.at.index);
            }
            passed += pack.len();
            if found.len() == wanted || passed >= reach {
                break;
            }
        }
        found
    }

    /// Removes up to `most` matches, nearest to `side` first. Call [`Self::settle`] afterwards.
    pub fn remove_matches(&mut self, element: &[u8], side: Side, most: u32, trace: Tracer) -> u32 {
        let mut removed = 0;
        for part in self.parts(side).map(|(part, _)| part).collect::<Vec<_>>() {
            // Where the last match stood: the search goes on from there.
            let mut resume = None;
            while removed < most {
                let pack = self.pack(part);
                let unseen = match side {
                    Side::Head => pack.between(resume.unwrap_or(pack.start()), pack.end()),
                    Side::Tail => pack.between(pack.start(), resume.unwrap_or(pack.end())),
                };
                let found = find_in(unseen.directed(side == Side::Tail), element, trace.within(part));
                let Some(Entry { at, next, .. }) = found else { break };
                let was_last = pack.len() == 1;
                self.remove_in(part, at, next, trace);
                (removed, resume) = (removed + 1, Some(at));
                if was_last {
                    break;
                }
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

    pub(super) fn parts(&self, side: Side) -> impl Iterator<Item = (Part, &Listpack)> {
        let first = match self {
            Self::Listpack(_) => Some(None),
            Self::Quicklist(list) => list.end(side).map(Some),
        };
        std::iter::successors(first, move |&part| self.beside(part, side.opposite()))
            .map(|part| (part, self.pack(part)))
    }

    fn beside(&self, part: Part, side: Side) -> Option<Part> {
        let Self::Quicklist(list) = self else { return None };
        list.beside(part?, side).map(Some)
    }

    fn pack(&self, part: Part) -> &Listpack {
        match self {
            Self::Listpack(pack) => pack,
            Self::Quicklist(list) => &list.node(part.unwrap_or_default()).pack,
        }
    }

    fn seek(&self, index: u32, trace: Tracer) -> Option<(Part, Entry<'_>)> {
        let (part, index) = match self {
            Self::Listpack(_) => (None, index),
            Self::Quicklist(list) => list.locate(index, trace).map(|(node, index)| (Some(node), index))?,
        };
        Some((part, self.pack(part).seek(index, trace.within(part))?))
    }

    fn remove_in(&mut self, part: Part, from: Position, to: Position, trace: Tracer) {
        match self {
            Self::Listpack(pack) => pack.remove(from, to, trace),
            Self::Quicklist(list) => list.remove(part.unwrap_or_default(), from, to, trace),
        }
    }

    /// Converts if the elements would not fit, going by their raw lengths as Redis does.
    fn make_room(&mut self, elements: &[&[u8]], env: &mut Env) {
        let Self::Listpack(pack) = self else { return };
        let bytes = pack.as_bytes().len() + elements.iter().map(|element| element.len()).sum::<usize>();
        let (count, fill) = (pack.len() + elements.len() as u32, fill(env));
        if !fill.allows(bytes, count) {
            let cause = match fill.max_count() {
                Some(limit) if count > limit => Cause::Count { count, limit: limit.into() },
                _ => Cause::Bytes { bytes: bytes as u32, limit: fill.max_bytes() as i64 },
            };
            let list = Quicklist::from_listpack(pack.clone(), fill);
            self.rewrap(Self::Quicklist(Box::new(list)), cause, env.trace);
        }
    }

    /// No element moves in a list's conversion: the listpack and the first node are the same bytes.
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
            Self::Quicklist(_) => memory::quicklist(self.parts(Side::Head).map(|(_, pack)| pack.as_bytes())),
        }
    }
}

fn fill(env: &Env) -> Fill {
    Fill(env.limits.get(Limit::ListSize))
}
