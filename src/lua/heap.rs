//! Tables, closures, coroutines and captured variables, in arenas that are swept when they have doubled.
//! Strings free themselves, and are only counted here.

use std::rc::Rc;

use super::code::Function;
use super::meter::Meter;
use super::table::Table;
use super::value::{Native, TableId, Value};
use super::vm::Coroutine;

/// Set in the id of a library's table, which all runs share and none may change.
pub const FROZEN: u32 = 1 << 31;
pub const OBJECT_BYTES: u64 = 48;

#[derive(Clone)]
pub enum Closure {
    /// With the ids of its upvalues.
    Lua(Rc<Function>, Rc<[u32]>),
    /// A library function that gets this table as its only argument.
    Bound(&'static Native, TableId),
    /// What `coroutine.wrap` makes of this coroutine.
    Resumer(u32),
}

pub enum Upvalue {
    /// The variable is still on the stack, at this place.
    Open(usize),
    Closed(Value),
}

pub struct Arena<T> {
    slots: Vec<Option<T>>,
    free: Vec<u32>,
    is_marked: Vec<bool>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), is_marked: Vec::new() }
    }
}

impl<T> Arena<T> {
    pub fn add(&mut self, item: T) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[id as usize] = Some(item);
        id
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        self.slots.get(id as usize)?.as_ref()
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.slots.get_mut(id as usize)?.as_mut()
    }

    /// The item, the first time that it is asked for in a collection.
    fn mark(&mut self, id: u32) -> Option<&T> {
        self.is_marked.resize(self.slots.len(), false);
        let was_marked = std::mem::replace(self.is_marked.get_mut(id as usize)?, true);
        self.get(id).filter(|_| !was_marked)
    }

    fn sweep(&mut self, meter: &Meter) {
        let is_marked = std::mem::take(&mut self.is_marked);
        meter.burn(self.slots.len() as u64);
        for (id, slot) in self.slots.iter_mut().enumerate() {
            if is_marked.get(id) != Some(&true) && slot.take().is_some() {
                self.free.push(id as u32);
            }
        }
    }
}

#[derive(Default)]
pub struct Heap {
    pub tables: Arena<Table>,
    pub closures: Arena<Closure>,
    pub upvalues: Arena<Upvalue>,
    pub coroutines: Arena<Coroutine>,
    collections: u32,
}

impl Heap {
    /// Frees what the roots do not reach, and returns the bytes of the rest.
    pub fn collect(&mut self, mut pending: Vec<Value>, open_upvalues: &[(usize, u32)], meter: &Meter) -> u64 {
        self.collections += 1;
        let mut bytes = pending.len() as u64 * 16;
        for (_, id) in open_upvalues {
            self.upvalues.mark(*id);
        }
        while let Some(value) = pending.pop() {
            meter.burn(2);
            match value {
                Value::Text(text) if text.counted_in.replace(self.collections) != self.collections => {
                    bytes += OBJECT_BYTES + text.bytes.len() as u64;
                }
                Value::Table(TableId(id)) => {
                    let Some(table) = self.tables.mark(id) else { continue };
                    bytes += table.bytes();
                    meter.burn(table.bytes() / 32);
                    let is_object = |value: &&Value| {
                        matches!(
                            value,
                            Value::Text(_) | Value::Table(_) | Value::Closure(_) | Value::Coroutine(_)
                        )
                    };
                    pending.extend(
                        table.contents().filter(is_object).cloned().chain(table.metatable.map(Value::Table)),
                    );
                }
                Value::Closure(id) => match self.closures.mark(id) {
                    Some(Closure::Bound(_, state)) => pending.push((*state).into()),
                    Some(Closure::Resumer(id)) => pending.push(Value::Coroutine(*id)),
                    Some(Closure::Lua(function, upvalues)) => {
                        bytes += OBJECT_BYTES * (1 + upvalues.len() as u64);
                        if function.chunk.counted_in.replace(self.collections) != self.collections {
                            bytes += function.chunk.bytes;
                        }
                        for id in upvalues.iter() {
                            if let Some(Upvalue::Closed(value)) = self.upvalues.mark(*id) {
                                pending.push(value.clone());
                            }
                        }
                    }
                    None => {}
                },
                Value::Coroutine(id) => {
                    let Some(coroutine) = self.coroutines.mark(id) else { continue };
                    bytes += coroutine.bytes();
                    pending.extend(coroutine.values().cloned());
                    for (_, id) in &coroutine.upvalues {
                        if let Some(Upvalue::Closed(value)) = self.upvalues.mark(*id) {
                            pending.push(value.clone());
                        }
                    }
                }
                _ => {}
            }
        }
        self.tables.sweep(meter);
        self.closures.sweep(meter);
        self.upvalues.sweep(meter);
        self.coroutines.sweep(meter);
        bytes
    }
}
