//! One node of a stream: a listpack, laid out exactly as Redis does.
//!
//! ```text
//! | live | deleted | field count | field ... | 0 | record | record | ...
//!
//! a record with the header's fields   | flags | millis | sequence | value ...                     | back |
//! any other                           | flags | millis | sequence | field count | field value ... | back |
//! ```
//!
//! Entries mostly have the same fields, so the first one's are written once, in the header. An id is kept
//! as its distance from the node's first id, which is a small number and takes few bytes.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Entry;
use crate::structures::listpack::{Entries, Extent, Item, Listpack};
use crate::trace::{EntryId, NodeId, StreamEvent as Did, Tracer};

const DELETED: i64 = 1;
const SHARES_FIELDS: i64 = 2;
/// The flags and the two parts of the id.
pub(super) const LEADING_CELLS: usize = 3;

#[derive(Clone, Debug)]
pub struct Node {
    pub(super) id: NodeId,
    /// It stays the same if that entry is deleted.
    pub first_id: EntryId,
    /// Shared, so that copying a stream does not copy its bytes.
    pub pack: Rc<Listpack>,
    /// Copies of the header's two counts.
    pub(super) live: u32,
    pub(super) deleted: u32,
}

/// Where an entry lies in its node.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub index: u32,
    pub id: EntryId,
    pub cells: Extent,
    flags: i64,
}

impl Record {
    pub fn is_deleted(&self) -> bool {
        self.flags & DELETED != 0
    }

    pub fn shares_fields(&self) -> bool {
        self.flags & SHARES_FIELDS != 0
    }
}

fn number(cells: &mut Entries) -> Option<i64> {
    match cells.next()?.item {
        Item::Int(value) => Some(value),
        Item::Str(_) => None,
    }
}

fn count(cells: &mut Entries) -> Option<u32> {
    number(cells)?.try_into().ok()
}

impl Node {
    /// With no record yet. `words` are the fields and values of the entry that will be its first.
    pub(super) fn new(id: NodeId, first_id: EntryId, words: &[&[u8]]) -> Self {
        let mut cells = vec![Item::Int(0), Item::Int(0), Item::Int(words.len() as i64 / 2)];
        cells.extend(words.iter().step_by(2).map(|field| Item::new(field)));
        cells.push(Item::Int(0));
        let mut pack = Listpack::default();
        pack.push(&cells, Tracer::OFF);
        Self { id, first_id, pack: Rc::new(pack), live: 0, deleted: 0 }
    }

    /// For a listpack from elsewhere. `None` unless it is laid out as a node.
    pub(super) fn checked(id: NodeId, first_id: EntryId, pack: Listpack) -> Option<Self> {
        let mut cells = pack.entries();
        let live = count(&mut cells)?;
        let deleted = count(&mut cells)?;
        let node = Self { id, first_id, pack: Rc::new(pack), live, deleted };
        let mut found = [0, 0];
        for record in node.records() {
            found[usize::from(record.is_deleted())] += 1;
        }
        let is_whole = node.records().last()?.cells.end == node.pack.end();
        (is_whole && found == [live, deleted]).then_some(node)
    }

    /// The header's fields, and the cells after the header.
    fn split_header(&self) -> Option<(Vec<Item<'_>>, Entries<'_>)> {
        let mut cells = self.pack.entries();
        cells.nth(1)?;
        let mut fields = Vec::new();
        for _ in 0..count(&mut cells)? {
            fields.push(cells.next()?.item);
        }
        cells.next()?;
        Some((fields, cells))
    }

    pub(super) fn fields(&self) -> Vec<Item<'_>> {
        self.split_header().map_or_else(Vec::new, |(fields, _)| fields)
    }

    /// From the oldest, with those that are deleted.
    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let mut header = self.split_header();
        let mut next_index = 0;
        std::iter::from_fn(move || {
            let (fields, cells) = header.as_mut()?;
            let start = cells.clone().next()?.at;
            let flags = number(cells)?;
            let millis = self.first_id.millis.wrapping_add_signed(number(cells)?);
            let sequence = self.first_id.sequence.wrapping_add_signed(number(cells)?);
            let words = match flags & SHARES_FIELDS {
                0 => (count(cells)? as usize).checked_mul(2)?,
                _ => fields.len(),
            };
            let end = cells.nth(words)?.next;
            next_index += 1;
            Some(Record {
                index: next_index - 1,
                id: EntryId { millis, sequence },
                cells: Extent { start, end },
                flags,
            })
        })
    }

    pub(super) fn find(&self, id: EntryId) -> Option<Record> {
        self.records().find(|record| record.id == id && !record.is_deleted())
    }

    /// Adds up to `most` of its entries with these ids to `entries`.
    pub(super) fn read(
        &self,
        ids: &RangeInclusive<EntryId>,
        most: usize,
        is_reversed: bool,
        entries: &mut Vec<Entry>,
        trace: Tracer,
    ) {
        let mut wanted = Vec::new();
        for record in self.records() {
            if !record.is_deleted() && ids.contains(&record.id) {
                wanted.push(record);
            }
            if wanted.len() == most && !is_reversed {
                break;
            }
        }
        if is_reversed {
            wanted.reverse();
        }
        wanted.truncate(most);
        if let Some(first) = wanted.first() {
            self.report_walk_to(first, is_reversed, trace);
        }
        let fields = self.fields();
        for record in wanted {
            trace.look(|| Did::Read { index: record.index, id: record.id });
            entries.push(self.entry(&record, &fields));
        }
    }

    pub(super) fn report_walk_to(&self, record: &Record, is_reversed: bool, trace: Tracer) {
        let count = if is_reversed { self.live + self.deleted - 1 - record.index } else { record.index };
        if count > 0 {
            let index = if is_reversed { record.index + 1 } else { record.index - 1 };
            trace.look(|| Did::Skim { index, count });
        }
    }

    fn entry(&self, record: &Record, header_fields: &[Item]) -> Entry {
        let mut cells = self.pack.between(record.cells.start, record.cells.end);
        cells.next_back();
        let mut words = Vec::new();
        if record.shares_fields() {
            for (field, value) in header_fields.iter().zip(cells.skip(LEADING_CELLS)) {
                words.extend([field.to_bytes(), value.item.to_bytes()]);
            }
        } else {
            words.extend(cells.skip(LEADING_CELLS + 1).map(|cell| cell.item.to_bytes()));
        }
        Entry { id: record.id, words }
    }

    pub(super) fn append(&mut self, id: EntryId, words: &[&[u8]], trace: Tracer) {
        let own_fields = words.iter().step_by(2).map(|field| Item::new(field));
        let shares_fields = own_fields.eq(self.fields());
        let flags = if shares_fields { SHARES_FIELDS } else { 0 };
        let mut cells = vec![
            Item::Int(flags),
            Item::Int(id.millis.wrapping_sub(self.first_id.millis) as i64),
            Item::Int(id.sequence.wrapping_sub(self.first_id.sequence) as i64),
        ];
        if shares_fields {
            cells.extend(words.iter().skip(1).step_by(2).map(|value| Item::new(value)));
        } else {
            cells.push(Item::Int(words.len() as i64 / 2));
            cells.extend(words.iter().map(|word| Item::new(word)));
        }
        cells.push(Item::Int(cells.len() as i64));

        let start = self.pack.end();
        Rc::make_mut(&mut self.pack).push(&cells, Tracer::OFF);
        let index = self.live + self.deleted;
        let record = Record { index, id, cells: Extent { start, end: self.pack.end() }, flags };
        trace.change(|| Did::Append { index, record: self.record_image(&record), shares_fields });
        self.live += 1;
        self.write_counts(trace);
    }

    /// Flags these records, oldest first, as deleted. Their bytes stay.
    pub(super) fn mark_deleted(&mut self, records: &[Record], trace: Tracer) {
        // From the back, so that a write cannot move a record that is still to come.
        for record in records.iter().rev() {
            if let Some(flags) = self.pack.between(record.cells.start, record.cells.end).next() {
                let flags = flags.extent();
                Rc::make_mut(&mut self.pack).replace(flags, Item::Int(record.flags | DELETED), Tracer::OFF);
            }
        }
        if trace.is_on() {
            let mut marked = records.iter().peekable();
            for record in self.records() {
                if marked.next_if(|marked| marked.index == record.index).is_some() {
                    trace.change(|| Did::Mark { index: record.index, record: self.record_image(&record) });
                }
            }
        }
        self.live -= records.len() as u32;
        self.deleted += records.len() as u32;
        self.write_counts(trace);
    }

    fn write_counts(&mut self, trace: Tracer) {
        let pack = Rc::make_mut(&mut self.pack);
        for (index, count) in [self.live, self.deleted].into_iter().enumerate() {
            if let Some(cell) = pack.entries().nth(index) {
                pack.replace(cell.extent(), Item::Int(count.into()), Tracer::OFF);
            }
        }
        trace.change(|| Did::Recount { header: self.header_image() });
    }
}
