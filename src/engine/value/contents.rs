//! A value as the Data level sees it. Nothing here is traced, and no more is read than a picture can show.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Collection, Field, Hash, List, Set, Text, Value, ZSet};
use crate::structures::hyperloglog;
use crate::trace::data::{Bits, Body, Contents, Item, Window};
use crate::trace::{Holder, Kind, Label, Tracer};

const WHOLE_UP_TO: u32 = 48;
/// How many items are shown at each end of a larger value, and on each side of a touched one.
const AT_ENDS: u32 = 8;
const BESIDE_TOUCHED: u32 = 3;
const TEXT_BYTES: usize = 1024;
/// A bitmap is searched for ones, and they are counted, only so far.
const SCANNED_BYTES: usize = 1 << 17;
const BLOCK_BYTES: usize = Bits::BLOCK as usize / 8;
const LIT_BLOCKS: usize = 12;

impl Value {
    pub fn contents(&self, window: &Window, as_bits: bool) -> Contents {
        match self {
            Self::ZSet(zset) => zset.contents(window),
            Self::Set(set) => set.contents(window),
            Self::List(list) => list.contents(window),
            Self::Hash(hash) => hash.contents(window),
            Self::Stream(stream) => stream.contents(window),
            Self::Text(text) => {
                Contents { kind: Kind::Text, len: text.len(), body: text_body(text, window, as_bits) }
            }
        }
    }
}

impl Holder for ZSet {
    fn contents(&self, window: &Window) -> Contents {
        let items = runs_to_show(self.len(), window).into_iter().flat_map(|ranks| self.items(ranks));
        Contents { kind: Kind::ZSet, len: self.len(), body: Body::Items(items.collect()) }
    }

    fn item(&self, name: &[u8]) -> Option<Item> {
        let standing = self.peek_standing(name)?;
        Some(Item { position: standing.rank, score: Some(standing.score), ..named(name) })
    }
}

impl ZSet {
    pub fn items(&self, ranks: Range<u32>) -> Vec<Item> {
        if ranks.is_empty() {
            return Vec::new();
        }
        let members = ranks.clone().zip(self.by_rank(ranks, false, Tracer::OFF));
        members
            .map(|(position, (member, score))| Item { position, score: Some(score), ..named(&member) })
            .collect()
    }
}

impl Holder for List {
    fn contents(&self, window: &Window) -> Contents {
        let items = runs_to_show(self.len(), window).into_iter().flat_map(|indices| self.items(indices));
        Contents { kind: Kind::List, len: self.len(), body: Body::Items(items.collect()) }
    }

    /// A list's elements go by index.
    fn item(&self, _: &[u8]) -> Option<Item> {
        None
    }
}

impl List {
    pub fn items(&self, indices: Range<u32>) -> Vec<Item> {
        let mut items = Vec::new();
        let mut position = indices.start;
        self.visit(indices, Tracer::OFF, |entry, _| {
            items.push(Item { position, name: entry.item.label(), ..Item::default() });
            position += 1;
        });
        items
    }

    pub fn item_at(&self, index: u32) -> Option<Item> {
        self.items(index..self.len().min(index + 1)).pop()
    }
}

impl Holder for Set {
    fn contents(&self, window: &Window) -> Contents {
        let first = self.iter(Tracer::OFF).map(|member| named(&member));
        Contents { kind: Kind::Set, len: self.len(), body: unordered(self, first, window) }
    }

    fn item(&self, name: &[u8]) -> Option<Item> {
        self.peek(name, Tracer::OFF).then(|| named(name))
    }
}

impl Holder for Hash {
    fn contents(&self, window: &Window) -> Contents {
        let first = self.iter(Tracer::OFF).map(|field| field_item(&field));
        Contents { kind: Kind::Hash, len: self.len(), body: unordered(self, first, window) }
    }

    fn item(&self, name: &[u8]) -> Option<Item> {
        self.peek(name).as_ref().map(field_item)
    }
}

fn named(name: &[u8]) -> Item {
    Item { name: Label::new(name), ..Item::default() }
}

fn field_item(field: &Field) -> Item {
    Item { value: Some(Label::new(&field.value)), deadline: field.deadline, ..named(&field.name) }
}

/// All of a short sequence. Of a long one, its ends and the places round the window's.
pub(super) fn runs_to_show(len: u32, window: &Window) -> Vec<Range<u32>> {
    let mut wanted = vec![0..AT_ENDS, len.saturating_sub(AT_ENDS)..len];
    if len <= WHOLE_UP_TO {
        wanted.push(0..len);
    }
    for &position in &window.positions {
        wanted.push(position.saturating_sub(BESIDE_TOUCHED)..position + BESIDE_TOUCHED + 1);
    }
    wanted.sort_by_key(|run| run.start);

    let mut runs: Vec<Range<u32>> = Vec::new();
    for run in wanted {
        let end = run.end.min(len);
        match runs.last_mut() {
            Some(last) if run.start <= last.end => last.end = last.end.max(end),
            _ => runs.push(run.start.min(end)..end),
        }
    }
    runs
}

/// The first items in the value's own order, and then any others that the window names.
fn unordered(value: &dyn Holder, all: impl Iterator<Item = Item>, window: &Window) -> Body {
    let mut items: Vec<Item> = all.take(WHOLE_UP_TO as usize).collect();
    for name in window.names.iter().filter(|name| !name.is_clipped()) {
        if items.iter().all(|item| item.name != *name) {
            items.extend(value.item(&name.head));
        }
    }
    for (position, item) in (0..).zip(&mut items) {
        item.position = position;
    }
    Body::Items(items)
}

fn text_body(text: &Text, window: &Window, as_bits: bool) -> Body {
    let bytes = text.bytes();
    if text.is_sketch()
        && let Ok(registers) = hyperloglog::registers(bytes)
    {
        Body::Estimate(hyperloglog::estimate(&registers))
    } else if as_bits {
        Body::Bits(bits(bytes, window))
    } else {
        Body::Text(bytes[..bytes.len().min(TEXT_BYTES)].to_vec())
    }
}

fn bits(bytes: &[u8], window: &Window) -> Bits {
    let scanned = &bytes[..bytes.len().min(SCANNED_BYTES)];
    let lit =
        scanned.chunks(BLOCK_BYTES).enumerate().filter(|(_, block)| block.iter().any(|byte| *byte != 0));
    let mut numbers: BTreeSet<usize> = lit.map(|(number, _)| number).take(LIT_BLOCKS).collect();
    numbers.extend([0, bytes.len().saturating_sub(1) / BLOCK_BYTES]);
    numbers.extend(window.positions.iter().map(|offset| (offset / Bits::BLOCK) as usize));

    let mut blocks = Vec::new();
    for number in numbers.into_iter().filter(|number| number * BLOCK_BYTES < bytes.len()) {
        let block = std::array::from_fn(|nth| bytes.get(number * BLOCK_BYTES + nth).copied().unwrap_or(0));
        blocks.push((number as u32 * Bits::BLOCK, u32::from_be_bytes(block)));
    }
    let is_all_scanned = scanned.len() == bytes.len();
    Bits { blocks, ones: is_all_scanned.then(|| scanned.iter().map(|byte| byte.count_ones()).sum()) }
}
