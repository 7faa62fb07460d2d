//! A large hash: a dict of fields, and their deadlines in order.

use std::collections::BTreeSet;

use super::Field;
use crate::engine::Millis;
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::{Bucket, DictEntry, DictEvent, Label, Tracer};

#[derive(Clone, Default)]
pub struct Table {
    pub(super) dict: Dict<Field>,
    deadlines: BTreeSet<(Millis, Bytes)>,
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

pub(super) fn read((bucket, field): (Bucket, &Field), trace: Tracer) -> Field {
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

    pub(super) fn set(&mut self, name: &[u8], value: &[u8], keeps_deadline: bool, trace: Tracer) -> bool {
        let deadline = self.get(name, trace).map(|field| field.deadline);
        match deadline {
            None => self.dict.insert_new(name, Field { name: name.into(), ..Field::default() }, trace),
            Some(Some(_)) if !keeps_deadline => self.set_deadline(name, None, trace.quiet()),
            Some(_) => {}
        }
        self.dict.update(name, is_named(name), |field| field.value = value.into(), describe, trace);
        deadline.is_none()
    }

    pub(super) fn remove(&mut self, name: &[u8], trace: Tracer) -> bool {
        let Some(field) = self.dict.remove(name, is_named(name), trace) else { return false };
        if let Some(deadline) = field.deadline {
            self.deadlines.remove(&(deadline, field.name));
        }
        true
    }

    pub(super) fn set_deadline(&mut self, name: &[u8], deadline: Option<Millis>, trace: Tracer) {
        let change = |field: &mut Field| {
            if let Some(old) = std::mem::replace(&mut field.deadline, deadline) {
                self.deadlines.remove(&(old, name.into()));
            }
            self.deadlines.extend(deadline.map(|deadline| (deadline, name.into())));
        };
        self.dict.update(name, is_named(name), change, describe, trace);
    }

    pub(super) fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        self.deadlines.first().cloned()
    }
}
