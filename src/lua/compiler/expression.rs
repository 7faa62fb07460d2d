use std::rc::Rc;

use super::{Compiler, Step};
use crate::lua::code::{Arithmetic, Capture, Count, Name, Op, Wanted};
use crate::lua::lexer::Kind;
use crate::lua::value::Value;

const UNARY_PRIORITY: u8 = 8;
const MAX_LIST: u8 = 249;
/// A constructor stores its values without keys in batches of this many.
const BATCH: u8 = 50;

/// An expression whose last step is still open: it may be read, assigned to, or asked for several values.
pub enum Place {
    /// It is on the stack.
    Value(Option<Name>),
    /// A string constant that is on the stack.
    Literal(Rc<str>),
    Variable(Capture, Rc<str>),
    Global(Rc<str>),
    /// The table and the key are on the stack. These are their names.
    Index(Option<Name>, Rc<str>),
    /// A call or `...`, by its instruction. So far one value is wanted.
    Several(u32),
}

/// The instruction, and how tightly it binds to the left and to the right.
fn binary(symbol: &str) -> Option<(Op, u8, u8)> {
    let less = |is_swapped, or_equal| (Op::Less { is_swapped, or_equal }, 3, 3);
    Some(match symbol {
        "or" => (Op::ShortCircuit(true, 0), 1, 1),
        "and" => (Op::ShortCircuit(false, 0), 2, 2),
        "==" | "~=" => (Op::Equal(symbol == "=="), 3, 3),
        "<" | "<=" | ">" | ">=" => less(symbol.starts_with('>'), symbol.len() == 2),
        ".." => (Op::Concat, 5, 4),
        "+" => (Op::Arithmetic(Arithmetic::Add), 6, 6),
        "-" => (Op::Arithmetic(Arithmetic::Subtract), 6, 6),
        "*" => (Op::Arithmetic(Arithmetic::Multiply), 7, 7),
        "/" => (Op::Arithmetic(Arithmetic::Divide), 7, 7),
        "%" => (Op::Arithmetic(Arithmetic::Modulo), 7, 7),
        "^" => (Op::Arithmetic(Arithmetic::Power), 10, 9),
        _ => return None,
    })
}

/// Lua keeps four bits of a constructor's sizes, rounded up. The order of `pairs` depends on it.
fn rounded_size(size: u32) -> u32 {
    size.next_multiple_of(1 << (size | 1).ilog2().saturating_sub(3))
}

impl Compiler<'_> {
    /// Puts one value on the stack, and returns what errors call it.
    pub(super) fn load(&mut self, place: Place) -> Option<Name> {
        let (op, kind, text, table) = match place {
            Place::Value(name) => return name,
            Place::Literal(_) | Place::Several(_) => return None,
            Place::Variable(Capture::Local(slot), name) => (Op::GetLocal(slot), "local", name, None),
            Place::Variable(Capture::Upvalue(index), name) => (Op::GetUpvalue(index), "upvalue", name, None),
            Place::Global(name) => (Op::GetGlobal(self.constant(Value::text(&*name))), "global", name, None),
            Place::Index(table, key) => (Op::GetIndex, "field", key, table),
        };
        self.emit_named(op, [table, None]);
        Some(Name { kind, text })
    }

    /// Whether the place could give that many values. If not, it has given one.
    pub(super) fn load_several(&mut self, place: Place, wanted: Wanted) -> bool {
        let Place::Several(at) = place else {
            self.load(place);
            return false;
        };
        if let Op::Call(_, own) | Op::Varargs(own) = self.op(at) {
            *own = wanted;
        }
        true
    }

    pub(super) fn value(&mut self) -> Step<Option<Name>> {
        self.expression(0).map(|place| self.load(place))
    }

    /// How many are on the stack, and the last, which is not yet.
    pub(super) fn expression_list(&mut self) -> Step<(u8, Place)> {
        let mut loaded = 0;
        let mut last = self.expression(0)?;
        while self.accept(",")? {
            self.require(loaded < MAX_LIST, "function or expression too complex")?;
            self.load(last);
            loaded += 1;
            last = self.expression(0)?;
        }
        Ok((loaded, last))
    }

    pub(super) fn spread(&mut self, (loaded, last): (u8, Place)) -> Count {
        let spreads = self.load_several(last, None);
        Count { fixed: loaded + u8::from(!spreads), spreads }
    }

    /// As far as operators bind more tightly than `limit`.
    fn expression(&mut self, limit: u8) -> Step<Place> {
        self.nested(|compiler| {
            let start = compiler.scope.function.ops.len();
            let mut left = compiler.operand()?;
            while let Some((op, _, right)) =
                binary(compiler.fixed()).filter(|(_, priority, _)| *priority > limit)
            {
                compiler.advance()?;
                let first = compiler.load(left);
                let function = &compiler.scope.function;
                let falls_through = match (&function.ops[start..], &op) {
                    ([Op::Constant(index)], Op::ShortCircuit(stops_at, _)) => {
                        function.constants[*index as usize].is_true() != *stops_at
                    }
                    _ => false,
                };
                let jump = match op {
                    Op::ShortCircuit(..) => Some(compiler.emit(op)),
                    _ => None,
                };
                let second = compiler.expression(right)?;
                let second = compiler.load(second);
                left = Place::Value(match jump {
                    // Lua's errors name an operand of `and` and `or` only when a constant leads straight to it.
                    Some(jump) => {
                        compiler.land(jump);
                        second.filter(|name| falls_through && name.kind != "local")
                    }
                    None => {
                        compiler.emit_named(op, [first, second]);
                        None
                    }
                });
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Step<Place> {
        let constant = match &self.token.kind {
            Kind::Number(number) => Value::Number(*number),
            Kind::Text(text) => Value::text(text),
            Kind::Fixed("nil") => Value::Nil,
            Kind::Fixed(word @ ("true" | "false")) => Value::Bool(*word == "true"),
            Kind::Fixed(symbol @ ("not" | "-" | "#")) => {
                let op = if *symbol == "-" {
                    Op::Negate
                } else if *symbol == "#" {
                    Op::Length
                } else {
                    Op::Not
                };
                self.advance()?;
                let name = self.expression(UNARY_PRIORITY).map(|place| self.load(place))?;
                self.emit_named(op, [name.clone(), name]);
                return Ok(Place::Value(None));
            }
            Kind::Fixed("...") => {
                self.require(self.scope.function.is_variadic, "cannot use '...' outside a vararg function")?;
                self.advance()?;
                return Ok(Place::Several(self.emit(Op::Varargs(Some(1)))));
            }
            Kind::Fixed("{") => return self.constructor().map(|()| Place::Value(None)),
            Kind::Fixed("function") => {
                self.advance()?;
                return self.function_body(false, self.token.line).map(|()| Place::Value(None));
            }
            _ => return self.suffixed(),
        };
        let place = if let Value::Text(text) = &constant {
            Place::Literal(String::from_utf8_lossy(&text.bytes).into())
        } else {
            Place::Value(None)
        };
        self.advance()?;
        self.push_constant(constant);
        Ok(place)
    }

    /// A name or a bracket, with any fields, indices and calls after it.
    pub(super) fn suffixed(&mut self) -> Step<Place> {
        let line = self.token.line;
        let mut place = if self.accept("(")? {
            let name = self.value()?;
            self.expect_closing(")", "(", line).map(|()| Place::Value(name))?
        } else {
            self.require(self.token.kind == Kind::Name, "unexpected symbol")?;
            self.variable()?
        };
        loop {
            place = match self.token.kind {
                Kind::Fixed(".") => self.field(place)?,
                Kind::Fixed("[") => Place::Index(self.load(place), self.bracketed_key()?),
                Kind::Fixed(":") => {
                    self.advance()?;
                    let object = self.load(place);
                    let text = self.name()?;
                    let key = self.constant(Value::text(&*text));
                    self.emit_named(Op::Method(key), [object, None]);
                    self.call(Some(Name { kind: "method", text }), 1)?
                }
                Kind::Fixed("(" | "{") | Kind::Text(_) => {
                    let name = self.load(place);
                    self.call(name, 0)?
                }
                _ => return Ok(place),
            };
        }
    }

    /// At a `.` or a `:`.
    pub(super) fn field(&mut self, table: Place) -> Step<Place> {
        let table = self.load(table);
        self.advance()?;
        let key = self.name()?;
        self.push_constant(Value::text(&*key));
        Ok(Place::Index(table, key))
    }

    /// Returns what errors call the field.
    fn bracketed_key(&mut self) -> Step<Rc<str>> {
        self.advance()?;
        let key = self.expression(0)?;
        let name = if let Place::Literal(text) = &key { Rc::clone(text) } else { "?".into() };
        self.load(key);
        self.expect("]").map(|()| name)
    }

    fn call(&mut self, name: Option<Name>, given: u8) -> Step<Place> {
        let line = self.token.line;
        let mut count = Count { fixed: 1, spreads: false };
        match self.token.kind {
            Kind::Fixed("{") | Kind::Text(_) => _ = self.operand()?,
            Kind::Fixed("(") => {
                self.require(line == self.last_line, "ambiguous syntax (function call x new statement)")?;
                self.advance()?;
                count = if self.fixed() == ")" {
                    Count { fixed: 0, ..count }
                } else {
                    self.expression_list().map(|list| self.spread(list))?
                };
                self.expect_closing(")", "(", line)?;
            }
            _ => return Err(self.error("function arguments expected")),
        }
        let at =
            self.emit_named(Op::Call(Count { fixed: count.fixed + given, ..count }, Some(1)), [name, None]);
        self.blame(line);
        Ok(Place::Several(at))
    }

    fn constructor(&mut self) -> Step {
        let line = self.token.line;
        self.advance()?;
        let new = self.emit(Op::NewTable { array: 0, nodes: 0 });
        let mut stored = 0;
        let mut loaded = 0;
        let mut nodes = 0;
        let mut last = None;
        while self.fixed() != "}" {
            if let Some(place) = last.take() {
                self.load(place);
                loaded += 1;
            }
            if loaded == BATCH {
                self.emit(Op::SetList { start: stored, count: Count { fixed: BATCH, spreads: false } });
                stored += u32::from(BATCH);
                loaded = 0;
            }
            if self.constructor_key()? {
                self.expect("=")?;
                self.value()?;
                self.emit(Op::SetField(loaded));
                nodes += 1;
            } else {
                last = Some(self.expression(0)?);
            }
            if !self.accept(",")? && !self.accept(";")? {
                break;
            }
        }
        self.expect_closing("}", "{", line)?;
        let count = last.map_or(Count { fixed: loaded, spreads: false }, |last| self.spread((loaded, last)));
        self.emit(Op::SetList { start: stored, count });
        *self.op(new) =
            Op::NewTable { array: rounded_size(stored + u32::from(count.fixed)), nodes: rounded_size(nodes) };
        Ok(())
    }

    /// Puts an item's key on the stack, if it has one.
    fn constructor_key(&mut self) -> Step<bool> {
        if self.fixed() == "[" {
            self.bracketed_key()?;
        } else if self.token.kind == Kind::Name && self.lexer.clone().next_token()?.kind == Kind::Fixed("=") {
            let name = self.name()?;
            self.push_constant(Value::text(&*name));
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
