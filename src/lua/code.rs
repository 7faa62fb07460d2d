//! What the compiler makes. Operands are on the stack, above the function's local variables.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

/// How many values are wanted of a call or of `...`. `None` is all that there are.
pub type Wanted = Option<u8>;

/// So many single values, then perhaps all of those that the instruction before has left.
#[derive(Clone, Copy)]
pub struct Count {
    pub fixed: u8,
    pub spreads: bool,
}

#[derive(Clone, Copy)]
pub enum Op {
    Nil,
    Constant(u32),
    Varargs(Wanted),
    GetLocal(u8),
    SetLocal(u8),
    GetUpvalue(u8),
    SetUpvalue(u8),
    /// By the constant that is its name.
    GetGlobal(u32),
    SetGlobal(u32),
    GetIndex,
    /// Stores the top value. So many others lie between it and the key, which is above the table.
    SetIndex(u16),
    /// Replaces an object by its method and the object.
    Method(u32),
    NewTable {
        array: u32,
        nodes: u32,
    },
    /// Stores a key and a value in the table that lies under so many other values.
    SetField(u8),
    SetList {
        start: u32,
        count: Count,
    },
    Arithmetic(Arithmetic),
    Concat,
    Equal(bool),
    Less {
        is_swapped: bool,
        or_equal: bool,
    },
    Negate,
    Not,
    Length,
    Jump(u32),
    JumpUnless(u32),
    /// `and` and `or`: jumps if the top value's truth is this, and else drops it.
    ShortCircuit(bool, u32),
    Call(Count, Wanted),
    TailCall(Count),
    Return(Count),
    Closure(u32),
    Pop(u16),
    /// Ends the local variables from this slot on.
    Close(u8),
    /// Checks the start, the limit and the step, which are on top.
    ForPrepare,
    /// Pushes the next number, or jumps.
    ForNext(u32),
    /// After a call of the iterator whose three values start at this slot: jumps if it gave nil.
    IterateNext(u8, u32),
}

/// Where a closure's upvalue comes from, in the function that makes it.
#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    Local(u8),
    Upvalue(u8),
}

/// What an error calls an operand: `local 'x'`.
#[derive(Clone)]
pub struct Name {
    pub kind: &'static str,
    pub text: Rc<str>,
}

pub struct Local {
    pub name: Rc<str>,
    pub slot: u8,
    /// The instructions during which it exists.
    pub life: Range<u32>,
}

/// What the functions of one source text share.
#[derive(Default)]
pub struct Origin {
    /// `@file`, `=name`, or the start of the text itself.
    pub name: String,
    /// An estimate of what their code takes.
    pub bytes: u64,
    pub counted_in: Cell<u32>,
}

#[derive(Default)]
pub struct Function {
    pub chunk: Rc<Origin>,
    pub ops: Vec<Op>,
    /// Of each instruction.
    pub lines: Vec<u32>,
    /// By ascending instruction: the names of its first two operands.
    pub names: Vec<(u32, [Option<Name>; 2])>,
    pub constants: Vec<Value>,
    pub children: Vec<Rc<Function>>,
    pub captures: Vec<(Rc<str>, Capture)>,
    pub locals: Vec<Local>,
    pub parameters: u8,
    pub is_variadic: bool,
}

/// A compiled source text. Any number of runs may share it.
#[derive(Clone)]
pub struct Chunk(pub(super) Rc<Function>);

impl Origin {
    /// As errors give it.
    pub fn short_name(&self) -> String {
        const KEPT: usize = 43;
        self.name.strip_prefix(['@', '=']).map(String::from).unwrap_or_else(|| {
            let start: String = self.name.chars().take_while(|c| !"\r\n".contains(*c)).take(KEPT).collect();
            format!("[string \"{start}{}\"]", if start.len() < self.name.len() { "..." } else { "" })
        })
    }
}

impl Function {
    pub fn operand_name(&self, op: usize, operand: usize) -> Option<&Name> {
        self.names[self.names.binary_search_by_key(&(op as u32), |(at, _)| *at).ok()?].1[operand].as_ref()
    }
}
