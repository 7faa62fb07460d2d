//! A large hash: a dict of fields, and their deadlines in order.
//!
//! Redis groups the deadlines in buckets of time. Here they are in a balanced tree, which gives the
//! earliest just as well and is not drawn.

use rpds::RedBlackTreeSet;

use super::Field;
use crate::engine::Millis;
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::structures::random::Random;
use crate::trace::{Bucket, DictEntry, DictEvent, Label, Tracer};

#[derive(Clone, Default)]
pub struct Table {
    pub(super) dict: Dict<Field>,
    /// Each with the name of its field, earliest first. Persistent, so that a write to a clone copies one path.
    deadlines: RedBlackTreeSet<(Millis, Bytes)>,
}

fn is_named(name: &[u8]) -> impl Fn(&Field) -> bool {
    move |field| *field.name == *name
}

pub(super) fn describe(field: &Field) -> DictEntry {
    DictEntry {
        member: Label::new(&field.name),
        value: Some(Label::new(&field.value)),
        deadline: field.deadline,
    }
}

fn read(bucket: Bucket, field: &Field, trace: Tracer) -> Field {
    trace.look(|| DictEvent::Read { member: Label::new(&field.name), bucket });
    field.clone()
}

impl Table {
    pub(super) fn with_capacity(capacity: u32) -> Self {
        let mut table = Self::default();
        table.dict.reserve(capacity, Tracer::OFF);
        table
    }

    pub(super) fn get(&mut self, name: &[u8], trace: Tracer) -> Option<&Field> {
        self.dict.get(name, is_named(name), trace)
    }

    pub(super) fn peek(&self, name: &[u8]) -> Option<&Field> {
        self.dict.peek(name, is_named(name), Tracer::OFF)
    }

    pub(super) fn iter<'a>(&'a self, trace: Tracer<'a>) -> impl Iterator<Item = Field> {
        self.dict.iter().map(move |(bucket, field)| read(bucket, field, trace))
    }

    pub(super) fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Field> {
        let (bucket, field) = self.dict.sample(random)?;
        Some(read(bucket, field, trace))
    }

    pub(super) fn scan(&self, cursor: u64, found: &mut Vec<Field>, trace: Tracer) -> u64 {
        self.dict.scan(cursor, |bucket, field| found.push(read(bucket, field, trace)))
    }

    /// Whether the field is new.
    pub(super) fn set(&mut self, name: &[u8], value: &[u8], keeps_deadline: bool, trace: Tracer) -> bool {
        let old = self.get(name, trace);
        let is_new = old.is_none();
        let has_deadline = old.is_some_and(|field| field.deadline.is_some());
        if is_new {
            self.dict.insert_new(name, Field { name: name.into(), ..Field::default() }, trace);
        } else if has_deadline && !keeps_deadline {
            self.set_deadline(name, None, trace.quiet());
        }
        self.dict.update(name, is_named(name), |field| field.value = value.into(), describe, trace);
        is_new
    }

    /// Adds a field of the listpack that this table replaces.
    pub(super) fn copy_in(&mut self, field: &Field, trace: Tracer) {
        self.set(&field.name, &field.value, true, trace);
        self.set_deadline(&field.name, field.deadline, trace);
    }

    pub(super) fn remove(&mut self, name: &[u8], trace: Tracer) -> bool {
        let Some(field) = self.dict.remove(name, is_named(name), trace) else { return false };
        if let Some(deadline) = field.deadline {
            self.deadlines.remove_mut(&(deadline, field.name));
        }
        true
    }

    pub(super) fn set_deadline(&mut self, name: &[u8], deadline: Option<Millis>, trace: Tracer) {
        let change = |field: &mut Field| {
            if let Some(old) = field.deadline {
                self.deadlines.remove_mut(&(old, name.into()));
            }
            if let Some(new) = deadline {
                self.deadlines.insert_mut((new, name.into()));
            }
            field.deadline = deadline;
        };
        self.dict.update(name, is_named(name), change, describe, trace);
    }

    pub(super) fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        self.deadlines.first().cloned()
    }
}
