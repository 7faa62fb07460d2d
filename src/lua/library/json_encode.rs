//! `cjson.encode`, with the settings that it starts with.

use super::one;
use crate::lua::number;
use crate::lua::value::{Fault, Outcome, TableId, Value};
use crate::lua::vm::Vm;

pub const MAX_DEPTH: u32 = 1000;
/// An array may have holes if it is no longer than this, or at least half full.
const SHORT_ARRAY: f64 = 10.0;

pub fn encode(vm: &mut Vm, args: &[Value]) -> Outcome {
    let [value] = args else { return Err(vm.bad_argument(0, "expected 1 argument")) };
    let mut out = Vec::new();
    write(vm, value, 0, &mut out)?;
    one(vm.new_text(out)?)
}

fn refuse(vm: &Vm, value: &Value, why: &str) -> Fault {
    vm.raise(&format!("Cannot serialise {}: {why}", value.type_name()))
}

fn write(vm: &Vm, value: &Value, depth: u32, out: &mut Vec<u8>) -> Result<(), Fault> {
    match value {
        Value::Nil | Value::Null => vm.append(out, b"null"),
        Value::Bool(_) => vm.append(out, &value.display()),
        Value::Number(number) if number.is_finite() => {
            vm.burn_conversion(value);
            vm.append(out, number::format(*number).as_bytes())
        }
        Value::Number(_) => Err(refuse(vm, value, "must not be NaN or Inf")),
        Value::Text(text) => write_text(vm, &text.bytes, out),
        Value::Table(_) if depth == MAX_DEPTH => {
            Err(vm.raise(&format!("Cannot serialise, excessive nesting ({})", depth + 1)))
        }
        Value::Table(table) => match array_length(vm, *table)? {
            0 => write_object(vm, *table, depth + 1, out),
            len => {
                for index in 1..=len {
                    vm.append(out, if index == 1 { b"[" } else { b"," })?;
                    write(vm, &vm.raw_get(*table, &index.into()), depth + 1, out)?;
                }
                vm.append(out, b"]")
            }
        },
        Value::Closure(_) | Value::Native(_) | Value::Coroutine(_) => {
            Err(refuse(vm, value, "type not supported"))
        }
    }
}

/// 0 for a table that is an object.
fn array_length(vm: &Vm, table: TableId) -> Result<usize, Fault> {
    let mut key = Value::Nil;
    let mut highest = 0.0_f64;
    let mut count = 0.0;
    while let Some((next, _)) = vm.next(table, &key)? {
        match next {
            Value::Number(index @ 1.0..) if index.fract() == 0.0 => {
                highest = highest.max(index);
                count += 1.0;
                key = next;
            }
            _ => return Ok(0),
        }
    }
    if highest > SHORT_ARRAY.max(2.0 * count) {
        Err(refuse(vm, &table.into(), "excessively sparse array"))
    } else {
        Ok(highest as usize)
    }
}

fn write_object(vm: &Vm, table: TableId, depth: u32, out: &mut Vec<u8>) -> Result<(), Fault> {
    let mut previous = Value::Nil;
    vm.append(out, b"{")?;
    while let Some((key, value)) = vm.next(table, &previous)? {
        vm.append(out, if previous.is_nil() { b"" } else { b"," })?;
        vm.burn_conversion(&key);
        write_text(
            vm,
            &key.to_text().ok_or_else(|| refuse(vm, &key, "table key must be a number or string"))?,
            out,
        )?;
        vm.append(out, b":")?;
        write(vm, &value, depth, out)?;
        previous = key;
    }
    vm.append(out, b"}")
}

/// Each byte that has a short escape, with its letter.
pub const ESCAPES: [(u8, u8); 8] = [
    (b'"', b'"'),
    (b'\\', b'\\'),
    (b'/', b'/'),
    (8, b'b'),
    (b'\t', b't'),
    (b'\n', b'n'),
    (12, b'f'),
    (b'\r', b'r'),
];

fn write_text(vm: &Vm, text: &[u8], out: &mut Vec<u8>) -> Result<(), Fault> {
    vm.append(out, b"\"")?;
    for byte in text {
        vm.meter.burn(if byte.is_ascii_control() { 12 } else { 1 });
        match ESCAPES.iter().find(|(escaped, _)| escaped == byte) {
            Some((_, letter)) => vm.append(out, &[b'\\', *letter]),
            None if byte.is_ascii_control() => vm.append(out, format!("\\u{byte:04x}").as_bytes()),
            None => vm.append(out, &[*byte]),
        }?;
    }
    vm.append(out, b"\"")
}
