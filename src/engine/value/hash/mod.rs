//! A hash: a listpack while it is small, else a hash table. A field may have a deadline of its own.
//!
//! It converts when it has too many fields, or a name or a value that is too long, and never
//! converts back. This file picks the encoding; `packed` and `table` do the work.

mod packed;
mod table;

use super::conversion::{Conversion, too_long, too_many, too_many_expected};
use super::{Collection, Env, memory};
use crate::engine::Millis;
use crate::engine::limits::{Limit, Limits};
use crate::structures::Bytes;
use crate::structures::listpack::Listpack;
use crate::structures::random::Random;
use crate::trace::{Cause, Focus, Image, KeyEvent, Label, Tracer};
use packed::Packed;
use table::Table;

#[derive(Clone, Default)]
pub struct Field {
    pub name: Bytes,
    pub value: Bytes,
    pub deadline: Option<Millis>,
}

#[derive(Clone)]
pub enum Hash {
    Listpack(Packed),
    Hashtable(Box<Table>),
}

impl Default for Hash {
    fn default() -> Self {
        Self::Listpack(Packed::default())
    }
}

impl Hash {
    /// Converts in advance if a command brings too many fields, or too long a name or value.
    pub fn expect(&mut self, names_and_values: &[&[u8]], env: &mut Env) {
        let count = names_and_values.len() as u32 / 2;
        if let Some(cause) = too_many_expected(env.limits, Limit::HashEntries, count) {
            self.convert(count, cause, env.trace);
        } else if let Some(cause) = any_too_long(names_and_values, env.limits) {
            self.convert(self.len(), cause, env.trace);
        }
    }

    /// From a listpack that is laid out as `packed` describes. It converts if that has too many fields.
    pub fn from_listpack(pack: Listpack, is_timed: bool, env: &mut Env) -> Self {
        let mut hash = Self::Listpack(Packed { pack, is_timed });
        if let Some(cause) = too_many(env.limits, Limit::HashEntries, hash.len()) {
            hash.convert(hash.len(), cause, env.trace);
        }
        hash
    }

    pub fn get(&mut self, name: &[u8], trace: Tracer) -> Option<Field> {
        match self {
            Self::Listpack(pack) => pack.get(name, trace),
            Self::Hashtable(table) => table.get(name, trace).cloned(),
        }
    }

    /// Like [`Self::get`], for a command that returns the value.
    pub fn fetch(&mut self, name: &[u8], trace: Tracer) -> Option<Field> {
        let field = self.get(name, trace)?;
        trace.look(|| KeyEvent::Fetch { field: Label::new(name), value: Label::new(&field.value) });
        Some(field)
    }

    /// For commands that hold several keys at once, and so cannot help a rehash along.
    pub fn peek(&self, name: &[u8]) -> Option<Field> {
        match self {
            Self::Listpack(pack) => pack.get(name, Tracer::OFF),
            Self::Hashtable(table) => table.peek(name).cloned(),
        }
    }

    /// Whether the field is new.
    pub fn set(&mut self, name: &[u8], value: &[u8], keeps_deadline: bool, env: &mut Env) -> bool {
        env.is_modified = true;
        if let Some(cause) = any_too_long(&[name, value], env.limits) {
            self.convert(self.len(), cause, env.trace);
        }
        let is_new = match self {
            Self::Listpack(pack) => pack.set(name, value, keeps_deadline, env.trace),
            Self::Hashtable(table) => table.set(name, value, keeps_deadline, env.trace),
        };
        // Only now is it known whether the field adds to the count.
        if let Some(cause) = too_many(env.limits, Limit::HashEntries, self.len()) {
            self.convert(self.len(), cause, env.trace);
        }
        is_new
    }

    /// Whether the field was there.
    pub fn remove(&mut self, name: &[u8], trace: Tracer) -> bool {
        match self {
            Self::Listpack(pack) => pack.remove(name, trace),
            Self::Hashtable(table) => table.remove(name, trace),
        }
    }

    /// Gives a listpack its third entry per field. Call it before [`Self::set_deadline`].
    pub fn allow_deadlines(&mut self, trace: Tracer) {
        if let Self::Listpack(pack) = self
            && !pack.is_timed
        {
            pack.add_deadlines();
            trace.change(|| KeyEvent::Rewrap { to: self.image(&Focus::default()), cause: Cause::Timed });
        }
    }

    /// For a field that a lookup has just found.
    pub fn set_deadline(&mut self, name: &[u8], deadline: Option<Millis>, env: &mut Env) {
        env.is_modified = true;
        let in_millis = deadline.map(|deadline| deadline - env.now);
        match self {
            Self::Listpack(pack) => pack.set_deadline(name, deadline, env.trace.quiet()),
            Self::Hashtable(table) => table.set_deadline(name, deadline, env.trace.quiet()),
        }
        env.trace.look(|| KeyEvent::FieldExpiry { field: Label::new(name), in_millis });
    }

    /// Removes a field whose deadline has passed.
    pub fn expire(&mut self, name: &[u8], trace: Tracer) {
        self.remove(name, trace.quiet());
        trace.look(|| KeyEvent::FieldExpired { field: Label::new(name) });
    }

    /// The field with the earliest deadline.
    pub fn next_to_expire(&self) -> Option<(Millis, Bytes)> {
        match self {
            Self::Listpack(pack) => pack.next_to_expire(),
            Self::Hashtable(table) => table.next_to_expire(),
        }
    }

    pub fn iter<'a>(&'a self, trace: Tracer<'a>) -> Box<dyn Iterator<Item = Field> + 'a> {
        match self {
            Self::Listpack(pack) => Box::new(pack.iter(trace)),
            Self::Hashtable(table) => Box::new(table.iter(trace)),
        }
    }

    pub fn sample(&self, random: &mut Random, trace: Tracer) -> Option<Field> {
        match self {
            Self::Listpack(pack) => pack.nth(random.below(pack.len()), trace),
            Self::Hashtable(table) => table.sample(random, trace),
        }
    }

    /// One move of an HSCAN cursor. A listpack goes in one move.
    pub fn scan(&self, cursor: u64, found: &mut Vec<Field>, trace: Tracer) -> u64 {
        match self {
            Self::Listpack(pack) => {
                found.extend(pack.iter(trace));
                0
            }
            Self::Hashtable(table) => table.scan(cursor, found, trace),
        }
    }

    /// Turns a listpack into a table with room for `capacity` fields. A table stays as it is.
    fn convert(&mut self, capacity: u32, cause: Cause, trace: Tracer) {
        if let Self::Hashtable(_) = self {
            return;
        }
        let empty = Table::with_capacity(capacity.max(self.len()));
        let conversion = Conversion::begin(self, Self::Hashtable(Box::new(empty)), cause, trace);
        if let Self::Hashtable(table) = self {
            for (position, field) in conversion.old.iter(Tracer::OFF).enumerate() {
                conversion.carry(position, &field.name, |trace| table.copy_in(&field, trace));
            }
        }
        conversion.finish(self);
    }
}

impl Collection for Hash {
    fn len(&self) -> u32 {
        match self {
            Self::Listpack(pack) => pack.len(),
            Self::Hashtable(table) => table.dict.len(),
        }
    }

    fn fields_due(&self) -> Option<Millis> {
        self.next_to_expire().map(|(deadline, _)| deadline)
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Listpack(Packed { is_timed: true, .. }) => "listpackex",
            Self::Listpack(_) => "listpack",
            Self::Hashtable(_) => "hashtable",
        }
    }

    fn image(&self, focus: &Focus) -> Image {
        match self {
            Self::Listpack(Packed { pack, is_timed: true }) => Image::TimedListpack(pack.image(focus, None)),
            Self::Listpack(Packed { pack, .. }) => Image::Listpack(pack.image(focus, None)),
            Self::Hashtable(table) => Image::Hashtable(table.dict.image(focus, table::describe)),
        }
    }

    fn hold_size(&mut self, is_held: bool) {
        if let Self::Hashtable(table) = self {
            table.dict.is_size_held = is_held;
        }
    }

    fn shrink_if_sparse(&mut self, trace: Tracer) {
        if let Self::Hashtable(table) = self {
            table.dict.shrink_if_sparse(trace);
        }
    }

    fn estimate_memory(&self) -> u32 {
        match self {
            Self::Listpack(Packed { pack, is_timed: true }) => {
                memory::block(pack.as_bytes()) + memory::DEADLINE_NOTE
            }
            Self::Listpack(Packed { pack, .. }) => memory::block(pack.as_bytes()),
            Self::Hashtable(table) => memory::fields(&table.dict),
        }
    }
}

fn any_too_long(texts: &[&[u8]], limits: &Limits) -> Option<Cause> {
    texts.iter().find_map(|text| too_long(limits, Limit::HashValue, text.len() as u32))
}
