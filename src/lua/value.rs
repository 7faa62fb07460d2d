//! Values, and the ways in which a run can fail.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::number;
use super::vm::Vm;

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Rc<Text>),
    Table(TableId),
    Closure(u32),
    Native(&'static Native),
    Coroutine(u32),
    /// The one userdata: `cjson.null`.
    Null,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableId(pub(super) u32);

pub struct Text {
    pub bytes: Box<[u8]>,
    hash: Cell<Option<u32>>,
    /// The last collection that counted it.
    pub(super) counted_in: Cell<u32>,
}

/// A library function's name, and what it does. Without a body, the host is asked.
pub struct Native(pub &'static str, pub Option<fn(&mut Vm, &[Value]) -> Outcome>);

pub type Values = SmallVec<[Value; 3]>;
pub type Outcome = Result<Values, Fault>;

pub enum Fault {
    /// What `pcall` catches.
    Error(Value),
    /// What it cannot.
    Stop(Stop),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Fuel,
    Memory,
    /// The host wants no more of this run.
    Host,
    /// It only goes as far as the `resume` that started the running coroutine.
    Yield,
}

impl Text {
    /// The function of Redis's Lua, since it decides the order of `pairs`.
    pub(super) fn hash(&self) -> u32 {
        let mix =
            |hash: u32, byte: &u8| hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add((*byte).into());
        let hash =
            self.hash.get().unwrap_or_else(|| self.bytes.iter().rev().fold(self.bytes.len() as u32, mix));
        self.hash.set(Some(hash));
        hash
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nil, Self::Nil) | (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => Rc::ptr_eq(a, b) || a.bytes == b.bytes,
            (Self::Table(a), Self::Table(b)) => a == b,
            (Self::Closure(a), Self::Closure(b)) | (Self::Coroutine(a), Self::Coroutine(b)) => a == b,
            (Self::Native(a), Self::Native(b)) => std::ptr::eq(*a, *b),
            _ => false,
        }
    }
}

impl Value {
    /// Not metered: for constants, and for text of a bounded length.
    pub fn text(bytes: impl AsRef<[u8]>) -> Self {
        Self::owned(bytes.as_ref().into())
    }

    pub(super) fn owned(bytes: Box<[u8]>) -> Self {
        Self::Text(Rc::new(Text { bytes, hash: Cell::new(None), counted_in: Cell::new(0) }))
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Self::Closure(_) | Self::Native(_))
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::Text(_) => "string",
            Self::Table(_) => "table",
            Self::Closure(_) | Self::Native(_) => "function",
            Self::Coroutine(_) => "thread",
            Self::Null => "userdata",
        }
    }

    /// The bytes of a string; none for anything else.
    pub fn bytes(&self) -> &[u8] {
        if let Self::Text(text) = self { &text.bytes } else { &[] }
    }

    /// A string, or a number as one.
    pub fn to_text(&self) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(&text.bytes)),
            Self::Number(number) => Some(Cow::Owned(number::format(*number).into_bytes())),
            _ => None,
        }
    }

    /// A number, or a string that spells one.
    pub fn to_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => number::parse(&text.bytes),
            _ => None,
        }
    }

    /// What stands for an address in `tostring`, and in a key's hash.
    pub(super) fn identity(&self) -> u32 {
        match self {
            Self::Table(TableId(id)) | Self::Closure(id) | Self::Coroutine(id) => *id,
            Self::Native(native) => native
                .0
                .bytes()
                .fold(1 << 30, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
            _ => 0,
        }
    }

    /// As `tostring` gives it without a metamethod.
    pub fn display(&self) -> Cow<'_, [u8]> {
        let other = || match self {
            Self::Nil => "nil".into(),
            Self::Bool(value) => value.to_string(),
            Self::Null => "userdata: (nil)".into(),
            _ => format!("{}: 0x7f00{:08x}", self.type_name(), self.identity()),
        };
        self.to_text().unwrap_or_else(|| Cow::Owned(other().into_bytes()))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<TableId> for Value {
    fn from(table: TableId) -> Self {
        Self::Table(table)
    }
}
