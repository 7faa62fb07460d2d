//! The loop that runs instructions.

use std::rc::Rc;

use super::{Frame, Vm};
use crate::lua::code::{Capture, Count, Function, Op};
use crate::lua::heap::{Closure, OBJECT_BYTES, Upvalue};
use crate::lua::value::{Fault, Value};

impl Vm<'_> {
    /// Runs until only `floor` frames are left.
    pub(super) fn execute(&mut self, floor: usize) -> Result<(), Fault> {
        while let Some(Frame { function: Some((function, upvalues)), base, pc, .. }) =
            self.frames[floor..].last()
        {
            self.run_frame(&Rc::clone(function), &Rc::clone(upvalues), *base, *pc)?;
        }
        Ok(())
    }

    /// Runs the top frame until it returns, or calls a Lua function.
    fn run_frame(
        &mut self,
        function: &Function,
        upvalues: &[u32],
        base: usize,
        mut pc: usize,
    ) -> Result<(), Fault> {
        let depth = self.frames.len() - 1;
        let mut previous = pc.checked_sub(1);
        loop {
            let op = function.ops[pc];
            self.frames[depth].pc = pc + 1;
            self.meter.burn(1);
            if self.meter.bytes.get() > self.next_collection {
                self.collect_garbage()?;
            } else if self.meter.fuel() < 0 {
                return self.meter.check();
            }
            // These belong to no line that a reader would stop at.
            if self.reports_lines && !matches!(op, Op::Close(_) | Op::Jump(_)) {
                if previous
                    .is_none_or(|previous| previous >= pc || function.lines[previous] != function.lines[pc])
                {
                    self.with_host(|host, vm| host.reach_line(vm));
                }
                previous = Some(pc);
            }
            pc += 1;
            let top = self.stack.len().wrapping_sub(1);
            match op {
                Op::Nil => self.stack.push(Value::Nil),
                Op::Constant(index) => self.stack.push(function.constants[index as usize].clone()),
                Op::GetLocal(slot) => self.stack.push(self.stack[base + usize::from(slot)].clone()),
                Op::SetLocal(slot) => self.stack[base + usize::from(slot)] = self.pop(),
                Op::Arithmetic(operator) => match &mut self.stack[top - 1..] {
                    [Value::Number(a), Value::Number(b)] => {
                        *a = operator.apply(*a, *b, &self.meter);
                        self.stack.pop();
                    }
                    _ => self.combine(|vm, a, b| vm.arithmetic(Some(operator), a, b))?,
                },
                Op::Jump(to) => pc = to as usize,
                Op::JumpUnless(to) => pc = if self.pop().is_true() { pc } else { to as usize },
                Op::ShortCircuit(truth, to) if self.stack[top].is_true() == truth => pc = to as usize,
                Op::ShortCircuit(..) => _ = self.stack.pop(),
                Op::Close(slot) => self.close(base + usize::from(slot)),
                Op::ForNext(exit) => match &mut self.stack[top - 2..] {
                    [Value::Number(next), Value::Number(limit), Value::Number(step)] => {
                        *next += *step;
                        let number = *next;
                        let goes_on = if *step > 0.0 { number <= *limit } else { number >= *limit };
                        if goes_on {
                            self.stack.push(Value::Number(number));
                        } else {
                            pc = exit as usize;
                        }
                    }
                    _ => pc = exit as usize,
                },
                Op::IterateNext(slot, exit) => {
                    let first = base + usize::from(slot) + 3;
                    self.stack[first - 1] = self.stack[first].clone();
                    if self.stack[first].is_nil() {
                        self.stack.truncate(first);
                        pc = exit as usize;
                    }
                }
                Op::Call(count, wanted) if self.enter(self.start_of(count) - 1, wanted)? => return Ok(()),
                Op::Call(..) => {}
                Op::TailCall(count) if self.enter(self.start_of(count) - 1, None)? => {
                    self.replace_caller();
                    return Ok(());
                }
                Op::TailCall(_) => {}
                Op::Return(count) => {
                    self.close_upvalues(base);
                    self.stack.drain(base - 1..self.start_of(count));
                    let wanted = self.frames.pop().and_then(|frame| frame.wanted);
                    self.settle(base - 1, wanted);
                    return Ok(());
                }
                _ => self.run_straight(op, function, upvalues, base)?,
            }
        }
    }

    /// The instructions that neither jump nor are worth keeping in the loop.
    fn run_straight(
        &mut self,
        op: Op,
        function: &Function,
        upvalues: &[u32],
        base: usize,
    ) -> Result<(), Fault> {
        let top = self.stack.len().wrapping_sub(1);
        let globals = Value::Table(self.library.globals);
        self.meter.burn(1);
        match op {
            Op::GetUpvalue(index) => {
                let value = self.upvalue(upvalues[usize::from(index)]);
                self.stack.push(value);
            }
            Op::SetUpvalue(index) => {
                match (self.pop(), self.heap.upvalues.get_mut(upvalues[usize::from(index)])) {
                    (value, Some(Upvalue::Open(place))) => self.stack[*place] = value,
                    (value, Some(Upvalue::Closed(old))) => *old = value,
                    (_, None) => {}
                }
            }
            Op::GetGlobal(name) => {
                let value = self.index(&globals, &function.constants[name as usize])?;
                self.stack.push(value);
            }
            Op::SetGlobal(name) => {
                let value = self.pop();
                self.assign(&globals, function.constants[name as usize].clone(), value)?;
            }
            Op::GetIndex => self.combine(Self::index)?,
            Op::SetIndex(between) => {
                let key = top - 1 - usize::from(between);
                let value = self.pop();
                self.assign(&self.stack[key - 1].clone(), self.stack[key].clone(), value)?;
            }
            Op::Method(name) => {
                let method = self.index(&self.stack[top].clone(), &function.constants[name as usize])?;
                self.stack.insert(top, method);
            }
            Op::NewTable { array, nodes } => {
                let table = self.new_sized_table(array as usize, nodes as usize);
                self.stack.push(table.into());
            }
            Op::SetField(between) => {
                let value = self.pop();
                let key = self.pop();
                self.assign(&self.stack[top - 2 - usize::from(between)].clone(), key, value)?;
            }
            Op::SetList { start, count } => {
                let first = self.start_of(count);
                if let Some(table) = self.heap.tables.get_mut(self.stack[first - 1].identity()) {
                    table.set_list(start as usize, self.stack.drain(first..), &self.meter);
                }
            }
            Op::Concat => self.combine(Self::concat)?,
            Op::Equal(wanted) => self.combine(|vm, a, b| Ok((vm.equals(a, b)? == wanted).into()))?,
            Op::Less { is_swapped, or_equal } => self.combine(|vm, a, b| {
                if is_swapped { vm.is_less(b, a, or_equal) } else { vm.is_less(a, b, or_equal) }
                    .map(Value::Bool)
            })?,
            Op::Not => self.stack[top] = Value::Bool(!self.stack[top].is_true()),
            Op::Negate => {
                let operand = self.stack[top].clone();
                self.stack[top] = self.arithmetic(None, &operand, &operand)?;
            }
            Op::Length => {
                self.stack[top] = match &self.stack[top] {
                    Value::Text(text) => text.bytes.len().into(),
                    Value::Table(table) => self.length(*table).into(),
                    other => return Err(self.type_error("get length of", other, Some(0))),
                }
            }
            Op::Varargs(wanted) => {
                self.stack.extend(self.frames.last().into_iter().flat_map(|frame| &frame.varargs).cloned());
                self.settle(top.wrapping_add(1), wanted);
            }
            Op::Closure(index) => self.make_closure(&function.children[index as usize], upvalues, base),
            Op::Pop(count) => self.stack.truncate(self.stack.len() - usize::from(count)),
            Op::ForPrepare => {
                let number = |nth: usize, what| {
                    self.stack[top - 2 + nth]
                        .to_number()
                        .ok_or_else(|| self.fail(&format!("'for' {what} must be a number")))
                };
                let start = number(0, "initial value")?;
                let limit = number(1, "limit")?;
                let step = number(2, "step")?;
                self.stack.splice(top - 2.., [start - step, limit, step].map(Value::Number));
            }
            _ => debug_assert!(false, "the loop runs the other instructions"),
        }
        Ok(())
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    /// Replaces the top two values by what `operation` makes of them.
    fn combine(
        &mut self,
        operation: impl FnOnce(&mut Self, &Value, &Value) -> Result<Value, Fault>,
    ) -> Result<(), Fault> {
        let second = self.pop();
        let first = self.pop();
        operation(self, &first, &second).map(|result| self.stack.push(result))
    }

    fn start_of(&self, Count { fixed, spreads }: Count) -> usize {
        self.stack.len() - usize::from(fixed) - if spreads { self.spread } else { 0 }
    }

    /// The new top frame takes the place of the one under it.
    fn replace_caller(&mut self) {
        let [.., caller, callee] = &mut self.frames[..] else { return };
        let base = caller.base;
        let gone = caller.base - 1..callee.base - 1;
        *caller = Frame { base, wanted: caller.wanted, is_tail_call: true, ..std::mem::take(callee) };
        self.frames.pop();
        self.close_upvalues(base);
        self.stack.drain(gone);
    }

    pub(super) fn upvalue(&self, id: u32) -> Value {
        match self.heap.upvalues.get(id) {
            Some(Upvalue::Open(place)) => self.stack[*place].clone(),
            Some(Upvalue::Closed(value)) => value.clone(),
            None => Value::Nil,
        }
    }

    fn make_closure(&mut self, function: &Rc<Function>, outer: &[u32], base: usize) {
        let capture = |(_, source): &(_, Capture)| {
            self.meter.take(OBJECT_BYTES);
            let place = match *source {
                Capture::Upvalue(index) => return outer[usize::from(index)],
                Capture::Local(slot) => base + usize::from(slot),
            };
            let at =
                self.open_upvalues.binary_search_by_key(&place, |(place, _)| *place).unwrap_or_else(|at| {
                    self.open_upvalues.insert(at, (place, self.heap.upvalues.add(Upvalue::Open(place))));
                    at
                });
            self.open_upvalues[at].1
        };
        let upvalues = function.captures.iter().map(capture).collect();
        let closure = self.new_closure(Closure::Lua(Rc::clone(function), upvalues));
        self.stack.push(closure);
    }
}
