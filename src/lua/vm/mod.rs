//! One run: its stack, its calls and its heap.
//!
//! Garbage is collected only between instructions. So whatever a library function holds while it
//! calls back into Lua must also be on the stack, as its own arguments are.

mod coroutine;
mod debug;
mod execute;
mod operators;

use std::rc::Rc;

use super::code::{Chunk, Function, Wanted};
use super::heap::{Closure, FROZEN, Heap, OBJECT_BYTES, Upvalue};
use super::library::{Library, RESUMER, Random};
use super::meter::{MEMORY_BYTES, Meter};
use super::table::Table;
use super::value::{Fault, Native, Outcome, Stop, TableId, Value, Values};
pub(super) use coroutine::Coroutine;
use coroutine::Running;

const MAX_FRAMES: usize = 20_000;
/// Calls back into Lua, from metamethods and library functions, do use the native stack.
const MAX_REENTRIES: u32 = 190;
const FIRST_COLLECTION_BYTES: u64 = 4 << 20;
const NATIVE_CALL_FUEL: u64 = 8;

/// The program round the interpreter.
pub trait Host {
    /// Runs one of the functions that it put in the library.
    fn invoke(&mut self, name: &'static str, vm: &mut Vm, args: &[Value]) -> Outcome;

    /// Called before a line runs, while [`Vm::reports_lines`] is set.
    fn reach_line(&mut self, vm: &mut Vm);
}

#[derive(Default)]
struct Frame {
    /// `None` for a library function.
    function: Option<(Rc<Function>, Rc<[u32]>)>,
    /// The place of its first local. The function itself is just below.
    base: usize,
    /// The next instruction.
    pc: usize,
    wanted: Wanted,
    varargs: Vec<Value>,
    /// Its caller's frame is gone.
    is_tail_call: bool,
}

pub struct Vm<'a> {
    pub(super) library: &'a Library,
    /// Taken out while it is being called.
    host: Option<&'a mut dyn Host>,
    pub meter: Meter,
    pub random: Random,
    pub reports_lines: bool,
    pub(super) heap: Heap,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    /// By ascending place on the stack, with their ids.
    open_upvalues: Vec<(usize, u32)>,
    /// How many values the last call or `...` left.
    spread: usize,
    reentries: u32,
    /// `None` while no coroutine runs.
    running: Option<Running>,
    next_collection: u64,
    /// What library functions have built so far while they call back into Lua.
    held_bytes: u64,
}

impl<'a> Vm<'a> {
    pub fn new(library: &'a Library, host: &'a mut dyn Host, random: Random, fuel: i64) -> Self {
        let mut vm = Self {
            library,
            host: Some(host),
            meter: Meter::new(fuel),
            random,
            reports_lines: false,
            heap: Heap::default(),
            stack: Vec::with_capacity(32),
            frames: Vec::new(),
            open_upvalues: Vec::new(),
            spread: 0,
            reentries: 0,
            running: None,
            held_bytes: 0,
            next_collection: FIRST_COLLECTION_BYTES,
        };
        for _ in 0..library.variable_count {
            let table = vm.new_table();
            vm.keep(table.into());
        }
        vm
    }

    /// After a fault the frames are left as they were, to say where it happened.
    pub fn run(&mut self, chunk: &Chunk, args: &[Value]) -> Outcome {
        let main = self.load(chunk);
        self.call(main, args)
    }

    pub(super) fn load(&mut self, chunk: &Chunk) -> Value {
        self.new_closure(Closure::Lua(Rc::clone(&chunk.0), Rc::new([])))
    }

    pub(super) fn new_closure(&mut self, closure: Closure) -> Value {
        self.meter.take(OBJECT_BYTES);
        self.meter.burn(8);
        Value::Closure(self.heap.closures.add(closure))
    }

    /// Refuses, before anything is allocated, what could never fit.
    pub fn reserve(&self, bytes: u64) -> Result<(), Fault> {
        if bytes.saturating_add(self.held_bytes) > MEMORY_BYTES {
            Err(Fault::Stop(Stop::Memory))
        } else {
            self.meter.check()
        }
    }

    pub(super) fn holding<R>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> R) -> R {
        self.held_bytes += bytes as u64;
        let result = work(self);
        self.held_bytes -= bytes as u64;
        result
    }

    pub fn new_text(&self, bytes: impl Into<Box<[u8]>>) -> Result<Value, Fault> {
        let bytes = bytes.into();
        self.meter.take(OBJECT_BYTES + bytes.len() as u64);
        self.meter.burn(6);
        self.reserve(bytes.len() as u64).map(|()| Value::owned(bytes))
    }

    pub fn new_table(&mut self) -> TableId {
        self.new_sized_table(0, 0)
    }

    fn new_sized_table(&mut self, array: usize, nodes: usize) -> TableId {
        self.meter.take(OBJECT_BYTES + 16);
        self.meter.burn(6);
        TableId(self.heap.tables.add(Table::with_sizes(array, nodes, &self.meter)))
    }

    pub(super) fn table(&self, TableId(id): TableId) -> &Table {
        let frozen = || self.library.tables.get((id ^ FROZEN) as usize).unwrap_or(&self.library.tables[0]);
        self.heap.tables.get(id).unwrap_or_else(frozen)
    }

    /// Fails for a table of the library.
    pub(super) fn table_mut(&mut self, TableId(id): TableId) -> Result<(&mut Table, &Meter), Fault> {
        if id & FROZEN != 0 {
            return Err(self.fail("Attempt to modify a readonly table"));
        }
        self.heap.tables.get_mut(id).map(|table| (table, &self.meter)).ok_or(Fault::Stop(Stop::Host))
    }

    pub fn raw_get(&self, table: TableId, key: &Value) -> Value {
        self.table(table).get(key, &self.meter).clone()
    }

    pub fn field(&self, table: TableId, name: &str) -> Value {
        self.meter.burn(4);
        self.raw_get(table, &Value::text(name))
    }

    pub fn raw_set(&mut self, table: TableId, key: Value, value: Value) -> Result<(), Fault> {
        match key {
            Value::Nil => Err(self.fail("table index is nil")),
            Value::Number(number) if number.is_nan() => Err(self.fail("table index is NaN")),
            _ => self
                .table_mut(table)
                .map(|(table, meter)| table.set(key, value, meter))
                .and_then(|()| self.meter.check()),
        }
    }

    pub fn length(&self, table: TableId) -> usize {
        self.table(table).len(&self.meter)
    }

    /// The pair after `key`, which is nil at the start.
    pub fn next(&self, table: TableId, key: &Value) -> Result<Option<(Value, Value)>, Fault> {
        self.meter.burn(3);
        self.meter.check()?;
        self.table(table).next(key, &self.meter).ok_or_else(|| self.fail("invalid key to 'next'"))
    }

    /// Holds a value until the library function that is running returns. Returns its place, for [`Self::replace`].
    pub(super) fn keep(&mut self, value: Value) -> usize {
        self.stack.push(value);
        self.stack.len() - 1
    }

    pub(super) fn replace(&mut self, place: usize, value: Value) {
        self.stack[place] = value;
    }

    pub(super) fn call(&mut self, function: Value, args: &[Value]) -> Outcome {
        if self.reentries == MAX_REENTRIES {
            return Err(self.fail("C stack overflow"));
        }
        let at = self.keep(function);
        let floor = self.frames.len();
        self.stack.extend_from_slice(args);
        self.meter.burn(NATIVE_CALL_FUEL + args.len() as u64);
        self.reentries += 1;
        let outcome =
            self.enter(at, None).and_then(|is_lua| if is_lua { self.execute(floor) } else { Ok(()) });
        self.reentries -= 1;
        outcome.map(|()| self.stack.drain(at..).collect())
    }

    pub(super) fn call_for_one(&mut self, function: Value, args: &[Value]) -> Result<Value, Fault> {
        Ok(self.call(function, args)?.into_iter().next().unwrap_or_default())
    }

    /// The inner result is the call's own; only a stop gets past it.
    pub(super) fn protected_call(
        &mut self,
        function: Value,
        args: &[Value],
    ) -> Result<Result<Values, Value>, Fault> {
        let height = self.stack.len();
        let depth = self.frames.len();
        match self.call(function, args) {
            Err(Fault::Error(error)) => {
                self.meter.burn(40);
                self.frames.truncate(depth);
                self.close(height);
                self.meter.check().map(|()| Err(error))
            }
            outcome => outcome.map(Ok),
        }
    }

    /// Calls the value at `at` with all above it. Whether that has made a Lua frame, which is still to be run.
    fn enter(&mut self, at: usize, wanted: Wanted) -> Result<bool, Fault> {
        if self.frames.len() >= MAX_FRAMES {
            return Err(self.fail("stack overflow"));
        } else if !self.stack[at].is_function() {
            let handler = Some(self.metamethod(&self.stack[at], "__call")).filter(Value::is_function);
            self.stack.insert(at, handler.ok_or_else(|| self.type_error("call", &self.stack[at], Some(0)))?);
        }
        let mut frame = Frame { base: at + 1, wanted, ..Frame::default() };
        let (native, args): (&Native, Values) =
            match (&self.stack[at], self.heap.closures.get(self.stack[at].identity())) {
                (Value::Native(native), _) => (native, self.stack[at + 1..].iter().cloned().collect()),
                (_, Some(Closure::Bound(native, state))) => (native, [(*state).into()].into_iter().collect()),
                (_, Some(Closure::Resumer(id))) => {
                    let mut args: Values = self.stack[at..].into();
                    args[0] = Value::Coroutine(*id);
                    (&RESUMER, args)
                }
                (_, Some(Closure::Lua(function, upvalues))) => {
                    let end = frame.base + usize::from(function.parameters);
                    if function.is_variadic && self.stack.len() > end {
                        frame.varargs = self.stack.split_off(end);
                        self.meter.take(16 * frame.varargs.len() as u64);
                    }
                    self.stack.resize(end, Value::Nil);
                    self.meter.burn(4 + u64::from(function.parameters));
                    self.frames
                        .push(Frame { function: Some((Rc::clone(function), Rc::clone(upvalues))), ..frame });
                    return Ok(true);
                }
                (_, None) => return Err(Fault::Stop(Stop::Host)),
            };
        self.frames.push(frame);
        self.meter.burn(NATIVE_CALL_FUEL + args.len() as u64);
        let results = match native.1 {
            Some(body) => body(self, &args),
            None => self
                .with_host(|host, vm| host.invoke(native.0, vm, &args))
                .unwrap_or(Err(Fault::Stop(Stop::Host))),
        }?;
        self.frames.pop();
        self.stack.truncate(at);
        self.stack.extend(results);
        self.settle(at, wanted);
        Ok(false)
    }

    fn with_host<R>(&mut self, work: impl FnOnce(&mut dyn Host, &mut Self) -> R) -> Option<R> {
        let host = self.host.take()?;
        let result = work(host, self);
        self.host = Some(host);
        Some(result)
    }

    /// Cuts or pads the values from `at` on.
    fn settle(&mut self, at: usize, wanted: Wanted) {
        self.spread = self.stack.len() - at;
        self.meter.burn(self.spread.max(wanted.unwrap_or(0).into()) as u64);
        if let Some(wanted) = wanted {
            self.stack.resize(at + usize::from(wanted), Value::Nil);
        }
    }

    /// Moves the variables from `height` up that closures have captured into those closures.
    fn close_upvalues(&mut self, height: usize) {
        while let Some((place, id)) = self.open_upvalues.pop_if(|(place, _)| *place >= height) {
            if let Some(upvalue) = self.heap.upvalues.get_mut(id) {
                *upvalue = Upvalue::Closed(self.stack[place].clone());
            }
        }
    }

    fn close(&mut self, height: usize) {
        self.close_upvalues(height);
        self.stack.truncate(height);
    }

    pub(super) fn collect_garbage(&mut self) -> Result<(), Fault> {
        let roots =
            self.stack.iter().chain(self.frames.iter().flat_map(|frame| &frame.varargs)).cloned().collect();
        let alive = self.heap.collect(roots, &self.open_upvalues, &self.meter);
        self.meter.bytes.set(alive);
        self.next_collection = (2 * alive).clamp(FIRST_COLLECTION_BYTES, MEMORY_BYTES * 5 / 4);
        self.reserve(alive)
    }
}
