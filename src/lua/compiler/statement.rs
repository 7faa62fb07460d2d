use std::rc::Rc;

use super::expression::Place;
use super::{Compiler, MAX_NESTING, Step};
use crate::lua::code::{Capture, Count, Op};
use crate::lua::lexer::Kind;
use crate::lua::value::Value;

/// No program can name a loop's own three variables.
const HIDDEN: &str = "(for)";

impl Compiler<'_> {
    fn is_block_end(&self) -> bool {
        matches!(self.token.kind, Kind::End | Kind::Fixed("else" | "elseif" | "end" | "until"))
    }

    pub(super) fn statements(&mut self) -> Step {
        self.nested(|compiler| {
            while !compiler.is_block_end() {
                let is_last = matches!(compiler.fixed(), "return" | "break");
                compiler.statement()?;
                compiler.accept(";")?;
                if is_last {
                    break;
                }
            }
            Ok(())
        })
    }

    fn block(&mut self) -> Step {
        let slot = self.scope.slots();
        self.statements().map(|()| self.close(slot))
    }

    fn statement(&mut self) -> Step {
        let keyword = self.fixed();
        let line = self.token.line;
        let rest: fn(&mut Self, u32) -> Step = match keyword {
            "if" => Self::conditional,
            "while" => Self::while_loop,
            "repeat" => Self::repeat_loop,
            "for" => Self::for_loop,
            "function" => Self::named_function,
            "local" => Self::local,
            "return" => Self::return_values,
            "break" => Self::break_out,
            "do" => {
                |compiler, line| compiler.block().and_then(|()| compiler.expect_closing("end", "do", line))
            }
            _ => return self.call_or_assignment(),
        };
        self.advance()?;
        rest(self, line)
    }

    /// Returns the jump that is taken if it fails.
    fn condition(&mut self) -> Step<u32> {
        self.value()?;
        Ok(self.emit(Op::JumpUnless(0)))
    }

    fn conditional(&mut self, line: u32) -> Step {
        let mut exits = Vec::new();
        loop {
            let skip = self.condition()?;
            self.expect("then")?;
            self.block()?;
            if matches!(self.fixed(), "elseif" | "else") {
                exits.push(self.emit(Op::Jump(0)));
            }
            self.land(skip);
            if !self.accept("elseif")? {
                break;
            }
        }
        if self.accept("else")? {
            self.block()?;
        }
        for exit in exits {
            self.land(exit);
        }
        self.expect_closing("end", "if", line)
    }

    /// `body` returns the jump that ends the loop.
    fn looping(&mut self, body: impl FnOnce(&mut Self) -> Step<u32>) -> Step {
        let start = self.here();
        let slot = self.scope.slots();
        self.scope.loops.push((slot, Vec::new()));
        let exit = body(self)?;
        self.close(slot);
        self.emit(Op::Jump(start));
        let (_, breaks) = self.scope.loops.pop().unwrap_or_default();
        for jump in breaks {
            self.land(jump);
        }
        self.land(exit);
        Ok(())
    }

    fn while_loop(&mut self, line: u32) -> Step {
        self.looping(|compiler| {
            let exit = compiler.condition()?;
            compiler.expect("do")?;
            compiler.statements().map(|()| exit)
        })?;
        self.expect_closing("end", "while", line)
    }

    /// The condition sees the body's variables.
    fn repeat_loop(&mut self, line: u32) -> Step {
        let slot = self.scope.slots();
        self.looping(|compiler| {
            compiler.statements()?;
            compiler.expect_closing("until", "repeat", line)?;
            let again = compiler.condition()?;
            compiler.emit(Op::Close(slot));
            let exit = compiler.emit(Op::Jump(0));
            compiler.land(again);
            Ok(exit)
        })
    }

    fn for_loop(&mut self, line: u32) -> Step {
        let slot = self.scope.slots();
        let mut names = vec![self.name()?];
        let is_numeric = self.accept("=")?;
        if is_numeric {
            self.value()?;
            self.expect(",")?;
            self.value()?;
            if self.accept(",")? {
                _ = self.value()?
            } else {
                self.push_constant(Value::Number(1.0))
            }
            self.emit(Op::ForPrepare);
        } else {
            self.require(matches!(self.fixed(), "," | "in"), "'=' or 'in' expected")?;
            self.more_names(&mut names)?;
            self.expect("in")?;
            self.exactly(3)?;
        }
        self.declare([HIDDEN; 3].map(Rc::from))?;
        self.expect("do")?;
        self.looping(|compiler| {
            if !is_numeric {
                for slot in slot..slot + 3 {
                    compiler.emit(Op::GetLocal(slot));
                }
                compiler.emit(Op::Call(Count { fixed: 2, spreads: false }, Some(names.len() as u8)));
            }
            let exit = compiler.emit(if is_numeric { Op::ForNext(0) } else { Op::IterateNext(slot, 0) });
            compiler.declare(names)?;
            compiler.statements().map(|()| exit)
        })?;
        self.close(slot);
        self.expect_closing("end", "for", line)
    }

    fn break_out(&mut self, _: u32) -> Step {
        let (slot, mut breaks) = self.scope.loops.pop().ok_or_else(|| self.error("no loop to break"))?;
        self.emit(Op::Close(slot));
        breaks.push(self.emit(Op::Jump(0)));
        self.scope.loops.push((slot, breaks));
        Ok(())
    }

    fn return_values(&mut self, _: u32) -> Step {
        let has_values = !self.is_block_end() && self.fixed() != ";";
        let count = if has_values {
            self.expression_list().map(|list| self.spread(list))?
        } else {
            Count { fixed: 0, spreads: false }
        };
        if let Count { fixed: 0, spreads: true } = count
            && let Some(op) = self.scope.function.ops.last_mut()
            && let Op::Call(arguments, _) = *op
        {
            *op = Op::TailCall(arguments);
        }
        self.emit(Op::Return(count));
        Ok(())
    }

    fn more_names(&mut self, names: &mut Vec<Rc<str>>) -> Step {
        while self.accept(",")? {
            names.push(self.name()?);
        }
        Ok(())
    }

    /// A list of expressions, cut or padded to so many values.
    fn exactly(&mut self, wanted: usize) -> Step {
        let (loaded, last) = self.expression_list()?;
        let missing = wanted.saturating_sub(loaded.into());
        let given =
            usize::from(loaded) + if self.load_several(last, Some(missing as u8)) { missing } else { 1 };
        if given > wanted {
            self.emit(Op::Pop((given - wanted) as u16));
        }
        for _ in given..wanted {
            self.emit(Op::Nil);
        }
        Ok(())
    }

    fn local(&mut self, line: u32) -> Step {
        let is_function = self.accept("function")?;
        let mut names = vec![self.name()?];
        if is_function {
            // Declared first, so that it can call itself.
            self.emit(Op::Nil);
            self.declare(names)?;
            self.function_body(false, self.token.line)?;
            self.emit(Op::SetLocal(self.scope.slots() - 1));
            self.blame(line);
            return Ok(());
        }
        self.more_names(&mut names)?;
        if self.accept("=")? {
            self.exactly(names.len())?;
        } else {
            for _ in &names {
                self.emit(Op::Nil);
            }
        }
        self.declare(names)
    }

    fn named_function(&mut self, line: u32) -> Step {
        let mut place = self.variable()?;
        let mut is_method = false;
        while !is_method && matches!(self.fixed(), "." | ":") {
            is_method = self.fixed() == ":";
            place = self.field(place)?;
        }
        self.function_body(is_method, line)?;
        self.last_line = line;
        self.store(vec![place]);
        Ok(())
    }

    fn call_or_assignment(&mut self) -> Step {
        let mut place = self.suffixed()?;
        if let Place::Several(_) = place {
            self.load_several(place, Some(0));
            return Ok(());
        }
        let mut places = Vec::new();
        loop {
            self.require(
                matches!(place, Place::Variable(..) | Place::Global(_) | Place::Index(..)),
                "syntax error",
            )?;
            self.require(places.len() < MAX_NESTING as usize, "too many variables in assignment")?;
            places.push(place);
            if !self.accept(",")? {
                break;
            }
            place = self.suffixed()?;
        }
        self.expect("=")?;
        self.exactly(places.len()).map(|()| self.store(places))
    }

    /// From the last to the first. Their tables and keys lie under all of the values.
    fn store(&mut self, places: Vec<Place>) {
        let mut spent = 0;
        for (values_left, place) in places.into_iter().enumerate().rev() {
            let (op, table) = match place {
                Place::Variable(Capture::Local(slot), _) => (Op::SetLocal(slot), None),
                Place::Variable(Capture::Upvalue(index), _) => (Op::SetUpvalue(index), None),
                Place::Global(name) => (Op::SetGlobal(self.constant(Value::text(&*name))), None),
                Place::Index(table, _) => {
                    spent += 2;
                    (Op::SetIndex(values_left as u16 + spent - 2), table)
                }
                Place::Value(_) | Place::Literal(_) | Place::Several(_) => continue,
            };
            self.emit_named(op, [table, None]);
        }
        if spent > 0 {
            self.emit(Op::Pop(spent));
        }
    }
}
