//! Tokens to instructions, in one pass and with no syntax tree. Its limits and errors are those of Lua 5.1.

mod expression;
mod scope;
mod statement;

use std::rc::Rc;

use super::code::{Chunk, Name, Op, Origin};
use super::lexer::{Kind, Lexer, SyntaxError, Token};
use super::value::Value;
use scope::Scope;

const MAX_NESTING: u32 = 198;
/// What a byte of source may become.
pub const CODE_BYTES: u64 = 32;

type Step<T = ()> = Result<T, SyntaxError>;

struct Compiler<'a> {
    lexer: Lexer<'a>,
    token: Token,
    /// Of the token before it.
    last_line: u32,
    origin: Rc<Origin>,
    /// The function that is being compiled, and those round it, outermost first.
    scope: Scope,
    outer: Vec<Scope>,
    nesting: u32,
}

/// `name` starts with `@` to stand as it is in errors.
pub fn compile(source: &[u8], name: &str) -> Result<Chunk, String> {
    let origin =
        Rc::new(Origin { name: name.into(), bytes: source.len() as u64 * CODE_BYTES, ..Origin::default() });
    let lexer = Lexer::new(source);
    let scope = Scope::new(&origin, 0);
    let mut compiler = Compiler {
        lexer,
        token: Token::default(),
        last_line: 1,
        origin,
        scope,
        outer: Vec::new(),
        nesting: 0,
    };
    match compiler.main() {
        Ok(()) => Ok(Chunk(Rc::new(compiler.scope.function))),
        Err(SyntaxError { line, message }) => {
            Err(format!("{}:{line}: {message}", compiler.origin.short_name()))
        }
    }
}

impl Compiler<'_> {
    fn main(&mut self) -> Step {
        self.scope.function.is_variadic = true;
        self.advance()?;
        self.statements()?;
        self.require(self.token.kind == Kind::End, "'<eof>' expected")?;
        self.end_function();
        Ok(())
    }

    fn advance(&mut self) -> Step {
        self.last_line = self.token.line.max(1);
        self.token = self.lexer.next_token()?;
        Ok(())
    }

    fn spelling(&self) -> String {
        let written = &self.lexer.source[self.token.span.clone()];
        if let Kind::Text(text) = &self.token.kind {
            let delimiter = written
                .iter()
                .skip(1)
                .position(|byte| *byte == b'[')
                .filter(|_| written[0] == b'[')
                .map_or(1, |level| level + 2);
            return super::lexer::quoted_in_error(
                &[&written[..delimiter], text, &written[written.len() - delimiter..]].concat(),
            );
        }
        match *written {
            [] => "<eof>".into(),
            [control] if control.is_ascii_control() => format!("char({control})"),
            ref text => String::from_utf8_lossy(text).into(),
        }
    }

    fn error(&self, message: &str) -> SyntaxError {
        self.limit(format!("{message} near '{}'", self.spelling()))
    }

    fn limit(&self, message: String) -> SyntaxError {
        SyntaxError { line: self.token.line, message }
    }

    fn require(&self, holds: bool, message: &str) -> Step {
        if holds { Ok(()) } else { Err(self.error(message)) }
    }

    /// The keyword or symbol that comes next; empty for any other token.
    fn fixed(&self) -> &'static str {
        if let Kind::Fixed(word) = self.token.kind { word } else { "" }
    }

    fn accept(&mut self, word: &str) -> Step<bool> {
        if self.fixed() == word { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, word: &str) -> Step {
        if self.accept(word)? { Ok(()) } else { Err(self.error(&format!("'{word}' expected"))) }
    }

    fn expect_closing(&mut self, word: &str, opening: &str, line: u32) -> Step {
        if self.fixed() != word && line != self.token.line {
            return Err(self.error(&format!("'{word}' expected (to close '{opening}' at line {line})")));
        }
        self.expect(word)
    }

    fn name(&mut self) -> Step<Rc<str>> {
        self.require(self.token.kind == Kind::Name, "'<name>' expected")?;
        let name = self.spelling().into();
        self.advance().map(|()| name)
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        if self.nesting > MAX_NESTING {
            return Err(self.limit("chunk has too many syntax levels".into()));
        }
        self.nesting += 1;
        let result = work(self)?;
        self.nesting -= 1;
        Ok(result)
    }

    /// The place of the next instruction.
    fn here(&self) -> u32 {
        self.scope.function.ops.len() as u32
    }

    fn emit(&mut self, op: Op) -> u32 {
        self.scope.function.ops.push(op);
        self.scope.function.lines.push(self.last_line);
        self.here() - 1
    }

    fn emit_named(&mut self, op: Op, names: [Option<Name>; 2]) -> u32 {
        let at = self.emit(op);
        if names.iter().any(Option::is_some) {
            self.scope.function.names.push((at, names));
        }
        at
    }

    fn op(&mut self, at: u32) -> &mut Op {
        &mut self.scope.function.ops[at as usize]
    }

    /// Puts the last instruction on another line.
    fn blame(&mut self, line: u32) {
        if let Some(last) = self.scope.function.lines.last_mut() {
            *last = line;
        }
    }

    /// Makes a jump lead here.
    fn land(&mut self, jump: u32) {
        let here = self.here();
        if let Op::Jump(to)
        | Op::JumpUnless(to)
        | Op::ShortCircuit(_, to)
        | Op::ForNext(to)
        | Op::IterateNext(_, to) = self.op(jump)
        {
            *to = here;
        }
    }

    fn constant(&mut self, value: Value) -> u32 {
        self.scope.function.constants.push(value);
        self.scope.function.constants.len() as u32 - 1
    }

    fn push_constant(&mut self, value: Value) {
        let constant = self.constant(value);
        self.emit(Op::Constant(constant));
    }
}
