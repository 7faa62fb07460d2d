//! A small hash: name, value, name, value in one listpack, in order of arrival.
//!
//! Once any field has had a deadline, each has a third entry for one, and the fields stand in
//! order of their deadlines. Those without come last, with a 0.

use super::Field;
use crate::engine::Millis;
use crate::structures::Bytes;
use crate::structures::listpack::{Entry, Item, Listpack, scan};
use crate::trace::{Goal, Label, Tracer};

const NO_DEADLINE: Item = Item::Int(0);

#[derive(Clone, Default)]
pub struct Packed {
    pub pack: Listpack,
    pub is_timed: bool,
}

#[derive(Clone, Copy)]
struct Row<'a> {
    name: Entry<'a>,
    value: Entry<'a>,
    /// The deadline's entry, or the value's again if there are none.
    last: Entry<'a>,
    deadline: Option<Millis>,
}

impl Row<'_> {
    fn read(&self, trace: Tracer) -> Field {
        Field { name: self.name.read(trace), value: self.value.item.to_bytes(), deadline: self.deadline }
    }
}

impl Packed {
    pub(super) fn len(&self) -> u32 {
        self.pack.len() / (2 + u32::from(self.is_timed))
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

    pub(super) fn set(&mut self, name: &[u8], value: &[u8], keeps_deadline: bool, trace: Tracer) -> bool {
        let Some(Row { value: Entry { at, next, .. }, deadline, .. }) = self.find(name, trace) else {
            self.pack.push(
                &[Item::new(name), Item::new(value), NO_DEADLINE][..2 + usize::from(self.is_timed)],
                trace,
            );
            return true;
        };
        self.pack.replace(at, next, Item::new(value), trace);
        if deadline.is_some() && !keeps_deadline {
            self.set_deadline(name, None, trace);
        }
        false
    }

    pub(super) fn remove(&mut self, name: &[u8], trace: Tracer) -> bool {
        let extent = self.find(name, trace).map(|row| (row.name.at, row.last.next));
        extent.map(|(from, to)| self.pack.remove(from, to, trace)).is_some()
    }

    /// Whether it had none before.
    pub(super) fn add_deadlines(&mut self) -> bool {
        if self.is_timed {
            return false;
        }
        let items: Vec<Item> =
            self.rows().flat_map(|row| [row.name.item, row.value.item, NO_DEADLINE]).collect();
        let mut pack = Listpack::default();
        pack.push(&items, Tracer::OFF);
        *self = Self { pack, is_timed: true };
        true
    }

    /// Takes the field out and puts it back where its new deadline belongs.
    pub(super) fn set_deadline(&mut self, name: &[u8], deadline: Option<Millis>, trace: Tracer) {
        let Some(Field { value, .. }) = self.get(name, Tracer::OFF).filter(|_| self.is_timed) else { return };
        self.remove(name, trace.quiet());
        let is_no_sooner =
            |row: &Row| deadline.is_some() && (row.deadline.is_none() || row.deadline >= deadline);
        let at = self.rows().find(is_no_sooner).map_or(self.pack.end(), |row| row.name.at);
        self.pack.insert(
            at,
            &[Item::new(name), Item::new(&value), deadline.map_or(NO_DEADLINE, Item::Int)],
            trace,
        );
    }

    pub(super) fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        let first = self.rows().next()?;
        Some((first.deadline?, first.name.item.to_bytes()))
    }

    fn find(&self, name: &[u8], trace: Tracer) -> Option<Row<'_>> {
        let wanted = Item::new(name);
        scan(
            self.rows(),
            |row| row.name,
            |row| row.name.item == wanted,
            || Goal::Member(Label::new(name)),
            trace,
        )
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut entries = self.pack.entries();
        std::iter::from_fn(move || {
            let (name, value) = (entries.next()?, entries.next()?);
            let last = if self.is_timed { entries.next()? } else { value };
            let deadline = match last.item {
                Item::Int(deadline @ 1..) if self.is_timed => Some(deadline),
                _ => None,
            };
            Some(Row { name, value, last, deadline })
        })
    }
}
