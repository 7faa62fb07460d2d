//! Reading a library function's arguments, which count from 0 here.

use std::borrow::Cow;

use crate::lua::number::truncate;
use crate::lua::value::{Fault, TableId, Value};
use crate::lua::vm::Vm;

impl Vm<'_> {
    pub(super) fn expected(&self, args: &[Value], index: usize, what: &str) -> Fault {
        self.bad_argument(
            index,
            &format!("{what} expected, got {}", args.get(index).map_or("no value", Value::type_name)),
        )
    }

    pub(super) fn any<'v>(&self, args: &'v [Value], index: usize) -> Result<&'v Value, Fault> {
        args.get(index).ok_or_else(|| self.bad_argument(index, "value expected"))
    }

    pub(super) fn number(&self, args: &[Value], index: usize) -> Result<f64, Fault> {
        args.get(index).filter(|arg| matches!(arg, Value::Text(_))).inspect(|arg| self.burn_conversion(arg));
        args.get(index).and_then(Value::to_number).ok_or_else(|| self.expected(args, index, "number"))
    }

    pub(super) fn integer(&self, args: &[Value], index: usize) -> Result<i64, Fault> {
        self.number(args, index).map(truncate)
    }

    pub(super) fn integer_or(&self, args: &[Value], index: usize, default: i64) -> Result<i64, Fault> {
        if is_absent(args, index) { Ok(default) } else { self.integer(args, index) }
    }

    pub(super) fn text<'v>(&self, args: &'v [Value], index: usize) -> Result<Cow<'v, [u8]>, Fault> {
        args.get(index)
            .filter(|arg| matches!(arg, Value::Number(_)))
            .inspect(|arg| self.burn_conversion(arg));
        args.get(index).and_then(Value::to_text).ok_or_else(|| self.expected(args, index, "string"))
    }

    pub(super) fn table_argument(&self, args: &[Value], index: usize) -> Result<TableId, Fault> {
        if let Some(Value::Table(table)) = args.get(index) {
            Ok(*table)
        } else {
            Err(self.expected(args, index, "table"))
        }
    }

    pub(super) fn function(&self, args: &[Value], index: usize) -> Result<Value, Fault> {
        args.get(index)
            .filter(|arg| arg.is_function())
            .cloned()
            .ok_or_else(|| self.expected(args, index, "function"))
    }

    /// Adds to a string that is being built, if there is room and fuel for it.
    pub(super) fn append(&self, buffer: &mut Vec<u8>, bytes: &[u8]) -> Result<(), Fault> {
        self.meter.burn(1);
        self.meter.burn_bytes(2 * bytes.len());
        self.reserve((buffer.len() + bytes.len()) as u64).map(|()| buffer.extend_from_slice(bytes))
    }
}

pub fn is_absent(args: &[Value], index: usize) -> bool {
    args.get(index).is_none_or(Value::is_nil)
}
