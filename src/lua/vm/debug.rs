//! Where a run is and what it holds, for errors and for stepping.

use std::rc::Rc;

use super::{Frame, Vm};
use crate::lua::code::{Function, Name};
use crate::lua::value::{Fault, Value};

impl Frame {
    /// With the instruction that is running.
    fn running(&self) -> Option<(&Function, usize)> {
        Some((&self.function.as_ref()?.0, self.pc.checked_sub(1)?))
    }

    fn operand_name(&self, operand: usize) -> Option<&Name> {
        self.running().and_then(|(function, op)| function.operand_name(op, operand))
    }
}

impl Vm<'_> {
    /// 0 is the running function, 1 its caller, and so on. One that ended in a tail call counts, but has no frame.
    fn frame(&self, level: usize) -> Option<&Frame> {
        self.meter.burn(level.min(self.frames.len()) as u64);
        self.frames
            .iter()
            .rev()
            .flat_map(|frame| [Some(frame), None].into_iter().take(1 + usize::from(frame.is_tail_call)))
            .nth(level)?
    }

    /// The source and the line of the innermost Lua function that is running.
    pub fn location(&self) -> Option<(&str, u32)> {
        self.frames
            .iter()
            .rev()
            .find_map(Frame::running)
            .map(|(function, op)| (&function.chunk.name[..], function.lines[op]))
    }

    /// Those that the running function can see: its upvalues, then its locals, in order of declaration.
    pub fn variables(&self) -> Vec<(Rc<str>, Value)> {
        let Some(Frame { function: Some((function, upvalues)), base, pc, .. }) = self.frames.last() else {
            return Vec::new();
        };
        let captured = function
            .captures
            .iter()
            .zip(upvalues.iter())
            .map(|((name, _), id)| (Rc::clone(name), self.upvalue(*id)));
        let alive = function
            .locals
            .iter()
            .filter(|local| local.life.contains(&(*pc as u32 - 1)) && !local.name.starts_with('('));
        captured
            .chain(alive.filter_map(|local| {
                Some((Rc::clone(&local.name), self.stack.get(base + usize::from(local.slot))?.clone()))
            }))
            .collect()
    }

    /// An error whose text starts with the place of the function at this level, if that is in Lua.
    pub(in crate::lua) fn error_at(&self, level: usize, message: &[u8]) -> Fault {
        let place = self
            .frame(level)
            .and_then(Frame::running)
            .map(|(function, op)| format!("{}:{}: ", function.chunk.short_name(), function.lines[op]));
        self.meter.burn(100);
        self.new_text([place.unwrap_or_default().as_bytes(), message].concat())
            .map_or_else(|stop| stop, Fault::Error)
    }

    /// An error of the language itself.
    pub(in crate::lua) fn fail(&self, message: &str) -> Fault {
        self.error_at(0, message.as_bytes())
    }

    /// An error that a library function raises.
    pub fn raise(&self, message: &str) -> Fault {
        self.error_at(1, message.as_bytes())
    }

    /// `operand` says which of the running instruction's it is, if any.
    pub(super) fn type_error(&self, action: &str, value: &Value, operand: Option<usize>) -> Fault {
        self.fail(&match self
            .frames
            .last()
            .zip(operand)
            .and_then(|(frame, operand)| frame.operand_name(operand))
        {
            Some(Name { kind, text }) => {
                format!("attempt to {action} {kind} '{text}' (a {} value)", value.type_name())
            }
            None => format!("attempt to {action} a {} value", value.type_name()),
        })
    }

    /// `index` counts from 0.
    pub(in crate::lua) fn bad_argument(&self, index: usize, problem: &str) -> Fault {
        self.bad_argument_at(index as i32 + 1, problem)
    }

    /// `number` counts from 1, as the message does.
    pub(in crate::lua) fn bad_argument_at(&self, number: i32, problem: &str) -> Fault {
        self.raise(&match (self.frame(1).and_then(|caller| caller.operand_name(0)), number) {
            (Some(Name { kind: "method", text }), 1) => format!("calling '{text}' on bad self ({problem})"),
            (Some(Name { kind: "method", text }), _) => {
                format!("bad argument #{} to '{text}' ({problem})", number - 1)
            }
            (name, _) => {
                format!("bad argument #{number} to '{}' ({problem})", name.map_or("?", |name| &name.text))
            }
        })
    }
}
