//! A small hash: name, value, name, value in one listpack, in order of arrival.
//!
//! Once any field has had a deadline, each has a third entry for one, and the fields stand in
//! order of their deadlines. Those without come last, with a 0.

use super::Field;
use crate::engine::Millis;
use crate::structures::Bytes;
use crate::structures::listpack::{Entry, Extent, Item, Listpack, Position, scan};
use crate::trace::{Goal, Label, Tracer};

const NO_DEADLINE: Item = Item::Int(0);

#[derive(Clone, Default)]
pub struct Packed {
    pub pack: Listpack,
    /// Whether each field has the third entry.
    pub is_timed: bool,
}

/// The entries of one field.
#[derive(Clone, Copy)]
struct Row<'a> {
    name: Entry<'a>,
    value: Entry<'a>,
    deadline: Option<Millis>,
    /// Where the next row starts.
    end: Position,
}

impl Row<'_> {
    fn extent(&self) -> Extent {
        Extent { start: self.name.at, end: self.end }
    }

    fn read(&self, trace: Tracer) -> Field {
        Field { name: self.name.read(trace), value: self.value.item.to_bytes(), deadline: self.deadline }
    }
}

impl Packed {
    pub(super) fn len(&self) -> u32 {
        let entries_per_field = if self.is_timed { 3 } else { 2 };
        self.pack.len() / entries_per_field
    }

    pub(super) fn iter<'a>(&'a self, trace: Tracer<'a>) -> impl Iterator<Item = Field> {
        self.rows().map(move |row| row.read(trace))
    }

    pub(super) fn nth(&self, nth: u32, trace: Tracer) -> Option<Field> {
        self.rows().nth(nth as usize).map(|row| row.read(trace))
    }

    pub(super) fn get(&self, name: &[u8], trace: Tracer) -> Option<Field> {
        self.find(name, trace).map(|row| row.read(Tracer::OFF))
    }

    /// Whether the field is new.
    pub(super) fn set(&mut self, name: &[u8], value: &[u8], keeps_deadline: bool, trace: Tracer) -> bool {
        let Some(row) = self.find(name, trace) else {
            self.push(name, value, trace);
            return true;
        };
        let has_deadline = row.deadline.is_some();
        self.pack.replace(row.value.extent(), Item::new(value), trace);
        if has_deadline && !keeps_deadline {
            self.set_deadline(name, None, trace);
        }
        false
    }

    fn push(&mut self, name: &[u8], value: &[u8], trace: Tracer) {
        if self.is_timed {
            self.pack.push(&[Item::new(name), Item::new(value), NO_DEADLINE], trace);
        } else {
            self.pack.push(&[Item::new(name), Item::new(value)], trace);
        }
    }

    pub(super) fn remove(&mut self, name: &[u8], trace: Tracer) -> bool {
        let Some(row) = self.find(name, trace) else { return false };
        self.pack.remove(row.extent(), trace);
        true
    }

    /// Rewrites the listpack with a third entry for each field.
    pub(super) fn add_deadlines(&mut self) {
        let mut pack = Listpack::default();
        for row in self.rows() {
            pack.push(&[row.name.item, row.value.item, NO_DEADLINE], Tracer::OFF);
        }
        *self = Self { pack, is_timed: true };
    }

    /// Takes the field out and puts it back where its new deadline belongs.
    pub(super) fn set_deadline(&mut self, name: &[u8], deadline: Option<Millis>, trace: Tracer) {
        if !self.is_timed {
            return;
        }
        let Some(field) = self.get(name, Tracer::OFF) else { return };
        self.remove(name, trace.quiet());

        let name = Item::new(name);
        let value = Item::new(&field.value);
        match deadline {
            Some(deadline) => {
                self.pack.insert(self.place_for(deadline), &[name, value, Item::Int(deadline)], trace)
            }
            None => self.pack.push(&[name, value, NO_DEADLINE], trace),
        }
    }

    /// Before the first field that expires no sooner.
    fn place_for(&self, deadline: Millis) -> Position {
        for row in self.rows() {
            if row.deadline.is_none_or(|other| other >= deadline) {
                return row.name.at;
            }
        }
        self.pack.end()
    }

    pub(super) fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        let first = self.rows().next()?;
        Some((first.deadline?, first.name.item.to_bytes()))
    }

    fn find(&self, name: &[u8], trace: Tracer) -> Option<Row<'_>> {
        let wanted = Item::new(name);
        let is_it = |row: &Row| row.name.item == wanted;
        scan(self.rows(), |row| row.name, is_it, || Goal::Member(Label::new(name)), trace)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut entries = self.pack.entries();
        std::iter::from_fn(move || {
            let name = entries.next()?;
            let value = entries.next()?;
            if !self.is_timed {
                return Some(Row { name, value, deadline: None, end: value.next });
            }
            let third = entries.next()?;
            let deadline = match third.item {
                Item::Int(deadline) if deadline > 0 => Some(deadline),
                _ => None,
            };
            Some(Row { name, value, deadline, end: third.next })
        })
    }
}
