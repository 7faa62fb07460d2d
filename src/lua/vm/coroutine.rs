//! Coroutines. One that runs has its frames on the machine's one stack, above those of whoever resumed it.
//! A yield lifts them off, and the next resume puts them back, wherever the top then is.

use super::{Frame, MAX_REENTRIES, Vm};
use crate::lua::code::Op;
use crate::lua::heap::{OBJECT_BYTES, Upvalue};
use crate::lua::value::{Fault, Stop, Value, Values};

/// What it has lifted off the stack. Places count from its own bottom.
#[derive(Default)]
pub struct Coroutine {
    /// At first only its function. Empty while it runs, and once it is dead.
    stack: Vec<Value>,
    /// The last is that of the call to `yield`.
    frames: Vec<Frame>,
    /// Its locals that closures have captured. They live in those closures until it goes on.
    pub(in crate::lua) upvalues: Vec<(usize, u32)>,
    is_on_stack: bool,
}

impl Coroutine {
    pub(in crate::lua) fn bytes(&self) -> u64 {
        OBJECT_BYTES * (2 + self.frames.len() as u64) + 16 * self.values().count() as u64
    }

    pub(in crate::lua) fn values(&self) -> impl Iterator<Item = &Value> {
        self.stack.iter().chain(self.frames.iter().flat_map(|frame| &frame.varargs))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Running {
    id: u32,
    /// How many frames are under its own.
    floor: usize,
    /// With any more, a library function is in the way of a yield.
    reentries: u32,
}

impl Vm<'_> {
    pub(in crate::lua) fn new_coroutine(&mut self, function: Value) -> u32 {
        let coroutine = Coroutine { stack: vec![function], ..Coroutine::default() };
        self.meter.take(coroutine.bytes());
        self.meter.burn(20);
        self.heap.coroutines.add(coroutine)
    }

    pub(in crate::lua) fn running_coroutine(&self) -> Option<u32> {
        self.running.map(|running| running.id)
    }

    pub(in crate::lua) fn coroutine_status(&self, id: u32) -> &'static str {
        match self.heap.coroutines.get(id) {
            _ if self.running_coroutine() == Some(id) => "running",
            Some(coroutine) if coroutine.is_on_stack => "normal",
            Some(coroutine) if !coroutine.stack.is_empty() => "suspended",
            _ => "dead",
        }
    }

    /// The inner result is what it has yielded or returned, or its error.
    pub(in crate::lua) fn resume(&mut self, id: u32, args: &[Value]) -> Result<Result<Values, Value>, Fault> {
        let status = self.coroutine_status(id);
        if status != "suspended" {
            return Ok(Err(self.new_text(format!("cannot resume {status} coroutine").into_bytes())?));
        } else if self.reentries == MAX_REENTRIES {
            return Ok(Err(Value::text("C stack overflow")));
        }
        let bottom = self.stack.len();
        let floor = self.frames.len();
        self.reentries += 1;
        let resumer = self.running.replace(Running { id, floor, reentries: self.reentries });
        let lifted = self.swap_coroutine(id, Coroutine { is_on_stack: true, ..Coroutine::default() });
        let outcome = self.put_back(lifted, args).and_then(|()| self.execute(floor));
        self.running = resumer;
        self.reentries -= 1;

        let mut left = Coroutine::default();
        let result = match outcome {
            Ok(()) => Ok(self.stack.drain(bottom..).collect()),
            Err(Fault::Stop(Stop::Yield)) => {
                let first = self.frames.last().map_or(bottom, |frame| frame.base);
                let yielded = self.stack.drain(first..).collect();
                left = self.lift_off(bottom, floor);
                Ok(yielded)
            }
            Err(Fault::Error(error)) => {
                self.frames.truncate(floor);
                self.close(bottom);
                Err(error)
            }
            Err(stop) => return Err(stop),
        };
        self.swap_coroutine(id, left);
        self.meter.check().map(|()| result)
    }

    /// The fault that takes the running library function's arguments to `resume`.
    pub(in crate::lua) fn start_yield(&self) -> Fault {
        // In Lua 5.1 a `for` calls its iterator as a library function would.
        let calls_iterator = |frame: &Frame| {
            let next = frame.function.as_ref().and_then(|(function, _)| function.ops.get(frame.pc));
            matches!(next, Some(Op::IterateNext(..)))
        };
        self.meter.burn(self.running.map_or(0, |running| self.frames.len() - running.floor) as u64);
        match self.running {
            Some(Running { floor, reentries, .. })
                if reentries == self.reentries && !self.frames[floor..].iter().any(calls_iterator) =>
            {
                Fault::Stop(Stop::Yield)
            }
            _ => self.fail("attempt to yield across metamethod/C-call boundary"),
        }
    }

    fn swap_coroutine(&mut self, id: u32, new: Coroutine) -> Coroutine {
        self.heap.coroutines.get_mut(id).map(|old| std::mem::replace(old, new)).unwrap_or_default()
    }

    fn lift_off(&mut self, bottom: usize, floor: usize) -> Coroutine {
        let first = self.open_upvalues.partition_point(|(place, _)| *place < bottom);
        let upvalues = self.open_upvalues[first..].iter().map(|(place, id)| (place - bottom, *id)).collect();
        self.close_upvalues(bottom);
        let mut frames = self.frames.split_off(floor);
        for frame in &mut frames {
            frame.base -= bottom;
        }
        let lifted = Coroutine { stack: self.stack.split_off(bottom), frames, upvalues, is_on_stack: false };
        self.meter.take(lifted.bytes());
        self.meter.burn(lifted.bytes() / 8);
        lifted
    }

    /// `args` are those of its function the first time, and later what `yield` returns.
    fn put_back(&mut self, mut lifted: Coroutine, args: &[Value]) -> Result<(), Fault> {
        let bottom = self.stack.len();
        self.stack.append(&mut lifted.stack);
        let Some(call_to_yield) = lifted.frames.pop() else {
            self.stack.extend_from_slice(args);
            return self.enter(bottom, None).map(drop);
        };
        for frame in lifted.frames {
            self.frames.push(Frame { base: bottom + frame.base, ..frame });
        }
        for (place, id) in lifted.upvalues {
            let place = bottom + place;
            self.stack[place] = self.upvalue(id);
            if let Some(upvalue) = self.heap.upvalues.get_mut(id) {
                *upvalue = Upvalue::Open(place);
            }
            self.open_upvalues.push((place, id));
        }
        let at = bottom + call_to_yield.base - 1;
        self.stack.truncate(at);
        self.stack.extend_from_slice(args);
        self.settle(at, call_to_yield.wanted);
        Ok(())
    }
}
