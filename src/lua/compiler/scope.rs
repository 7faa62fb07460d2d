//! Functions and their variables.

use std::rc::Rc;

use super::expression::Place;
use super::{Compiler, Step};
use crate::lua::code::{Capture, Count, Function, Local, Op, Origin};
use crate::lua::lexer::{Kind, SyntaxError};

const MAX_LOCALS: usize = 200;
const MAX_UPVALUES: usize = 60;

pub struct Scope {
    pub function: Function,
    /// 0 for the main function.
    line: u32,
    /// By slot: the variable's place in the function's list of locals.
    active: Vec<usize>,
    /// For each loop that is open: its first slot, and its `break`s.
    pub loops: Vec<(u8, Vec<u32>)>,
}

impl Scope {
    pub fn new(origin: &Rc<Origin>, line: u32) -> Self {
        Self {
            function: Function { chunk: Rc::clone(origin), ..Function::default() },
            line,
            active: Vec::new(),
            loops: Vec::new(),
        }
    }

    pub fn slots(&self) -> u8 {
        self.active.len() as u8
    }

    fn local(&self, name: &str) -> Option<Capture> {
        self.active
            .iter()
            .rposition(|local| *self.function.locals[*local].name == *name)
            .map(|slot| Capture::Local(slot as u8))
    }

    /// `None` if it has too many.
    fn capture(&mut self, name: &Rc<str>, source: Capture) -> Option<Capture> {
        let captures = &mut self.function.captures;
        let index = captures.iter().position(|(_, known)| *known == source).unwrap_or_else(|| {
            captures.push((Rc::clone(name), source));
            captures.len() - 1
        });
        (index < MAX_UPVALUES).then_some(Capture::Upvalue(index as u8))
    }
}

impl Compiler<'_> {
    fn too_many(&self, line: u32, most: usize, what: &str) -> SyntaxError {
        let subject = if line == 0 { "main function".into() } else { format!("function at line {line}") };
        self.limit(format!("{subject} has more than {most} {what}"))
    }

    /// Names the values on top of the stack.
    pub(super) fn declare(&mut self, names: impl IntoIterator<Item = Rc<str>>) -> Step {
        for name in names {
            if self.scope.active.len() == MAX_LOCALS {
                return Err(self.too_many(self.scope.line, MAX_LOCALS, "local variables"));
            }
            let local = Local { name, slot: self.scope.slots(), life: self.here()..u32::MAX };
            self.scope.active.push(self.scope.function.locals.len());
            self.scope.function.locals.push(local);
        }
        Ok(())
    }

    /// Ends the variables from this slot on.
    pub(super) fn close(&mut self, slot: u8) {
        if self.scope.slots() > slot {
            let end = self.emit(Op::Close(slot)) + 1;
            for local in self.scope.active.drain(usize::from(slot)..) {
                self.scope.function.locals[local].life.end = end;
            }
        }
    }

    pub(super) fn variable(&mut self) -> Step<Place> {
        let name = self.name()?;
        if let Some(local) = self.scope.local(&name) {
            return Ok(Place::Variable(local, name));
        }
        let Some((depth, mut source)) =
            self.outer.iter().enumerate().rev().find_map(|(depth, scope)| Some((depth, scope.local(&name)?)))
        else {
            return Ok(Place::Global(name));
        };
        for inner in depth + 1..=self.outer.len() {
            let scope = self.outer.get_mut(inner).unwrap_or(&mut self.scope);
            let line = scope.line;
            source =
                scope.capture(&name, source).ok_or_else(|| self.too_many(line, MAX_UPVALUES, "upvalues"))?;
        }
        Ok(Place::Variable(source, name))
    }

    /// From the parameters to `end`. It leaves the closure on the stack.
    pub(super) fn function_body(&mut self, is_method: bool, line: u32) -> Step {
        self.outer.push(std::mem::replace(&mut self.scope, Scope::new(&self.origin, line)));
        self.expect("(")?;
        self.declare(is_method.then(|| "self".into()))?;
        let mut has_more = self.fixed() != ")";
        while has_more {
            self.scope.function.is_variadic = self.accept("...")?;
            if !self.scope.function.is_variadic {
                self.require(self.token.kind == Kind::Name, "<name> or '...' expected")?;
                let name = self.name()?;
                self.declare([name])?;
            }
            has_more = !self.scope.function.is_variadic && self.accept(",")?;
        }
        self.scope.function.parameters = self.scope.slots();
        self.expect(")")?;
        self.statements()?;
        self.expect_closing("end", "function", line)?;
        self.end_function();
        if let Some(outer) = self.outer.pop() {
            let function = std::mem::replace(&mut self.scope, outer).function;
            self.emit(Op::Closure(self.scope.function.children.len() as u32));
            self.blame(line);
            self.scope.function.children.push(Rc::new(function));
        }
        Ok(())
    }

    pub(super) fn end_function(&mut self) {
        self.emit(Op::Return(Count { fixed: 0, spreads: false }));
    }
}
