//! Between replies and Lua values.

use crate::engine::{Protocol, Reply, Type, score};
use crate::lua::{Fault, TableId, Value, Vm, number};

/// Redis goes deeper before it gives this up, but every reader of a reply recurses.
const MAX_DEPTH: u32 = 200;
const REPLY_BYTES: u64 = 32;

/// Up to the first zero byte.
pub fn c_string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into()
}

fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

pub fn error(text: &str) -> Reply {
    Reply::Error(one_line(text.trim_end_matches(['\r', '\n'])))
}

pub fn fill(vm: &mut Vm, table: TableId, words: &[&[u8]]) -> Result<(), Fault> {
    for (index, word) in (1_usize..).zip(words) {
        vm.raw_set(table, index.into(), vm.new_text(*word)?)?;
    }
    Ok(())
}

pub fn tagged(vm: &mut Vm, tag: &str, text: &[u8]) -> Result<TableId, Fault> {
    let table = vm.new_table();
    vm.raw_set(table, Value::text(tag), vm.new_text(text)?).map(|()| table)
}

pub fn to_lua(vm: &mut Vm, reply: &Reply) -> Result<Value, Fault> {
    Ok(match reply {
        Reply::Int(value) => (*value as f64).into(),
        Reply::Bulk(bytes) => vm.new_text(&bytes[..])?,
        Reply::Nil | Reply::NilArray => false.into(),
        Reply::Status(text) => tagged(vm, "ok", text.as_bytes())?.into(),
        Reply::Error(text) => {
            let table = tagged(vm, "err", text.as_bytes())?;
            vm.raw_set(table, Value::text("ignore_error_stats_update"), true.into())?;
            table.into()
        }
        Reply::Array(items) => {
            let table = vm.new_table();
            for (index, item) in (1_usize..).zip(items) {
                let value = to_lua(vm, item)?;
                vm.raw_set(table, index.into(), value)?;
            }
            table.into()
        }
        Reply::Typed(kind, inner) => typed_to_lua(vm, *kind, inner)?,
    })
}

/// A type that Lua lacks is a table with one field that names it, such as `{double = 1.5}`.
fn typed_to_lua(vm: &mut Vm, kind: Type, inner: &Reply) -> Result<Value, Fault> {
    let (name, value) = match kind {
        Type::Null => return Ok(Value::Nil),
        Type::Bool => return Ok((inner.int() == Some(1)).into()),
        Type::Push => return to_lua(vm, inner),
        Type::Double => {
            let double = score::parse_bound(to_lua(vm, inner)?.bytes());
            ("double", double.unwrap_or_default().into())
        }
        Type::BigNumber => ("big_number", to_lua(vm, inner)?),
        Type::Verbatim(format) => {
            let string = to_lua(vm, inner)?;
            let table = tagged(vm, "string", string.bytes())?;
            let format = to_lua(vm, &Reply::bulk(format))?;
            vm.raw_set(table, Value::text("format"), format)?;
            ("verbatim_string", table.into())
        }
        Type::Map | Type::Set => {
            let table = vm.new_table();
            for entry in inner.items().chunks(if kind == Type::Map { 2 } else { 1 }) {
                let key = to_lua(vm, &entry[0])?;
                let value = if let [_, value] = entry { to_lua(vm, value)? } else { true.into() };
                vm.raw_set(table, key, value)?;
            }
            (if kind == Type::Map { "map" } else { "set" }, table.into())
        }
    };
    let table = vm.new_table();
    vm.raw_set(table, Value::text(name), value)?;
    Ok(table.into())
}

/// A reply is metered too, since a table may hold one value any number of times.
/// `protocol` is the script's own, which only decides what a boolean becomes.
pub fn to_reply(vm: &Vm, value: &Value, protocol: Protocol, depth: u32) -> Result<Reply, Fault> {
    vm.meter.take(REPLY_BYTES + value.bytes().len() as u64);
    vm.meter.burn(6);
    vm.meter.check()?;
    Ok(match value {
        _ if depth == MAX_DEPTH => Reply::Error("ERR reached lua stack limit".into()),
        Value::Number(value) => Reply::Int(number::truncate(*value)),
        Value::Text(text) => Reply::bulk(&text.bytes),
        Value::Bool(truth) if protocol == Protocol::Resp3 => Reply::Int((*truth).into()).typed(Type::Bool),
        Value::Bool(true) => Reply::Int(1),
        Value::Table(table) => table_to_reply(vm, *table, protocol, depth + 1)?,
        _ => Reply::Nil,
    })
}

/// A table is an array, unless one of its fields names another type.
fn table_to_reply(vm: &Vm, table: TableId, protocol: Protocol, depth: u32) -> Result<Reply, Fault> {
    let text = |table, name| {
        let Value::Text(text) = vm.field(table, name) else { return None };
        vm.meter.take(text.bytes.len() as u64);
        vm.meter.burn(text.bytes.len() as u64);
        Some(text)
    };
    let inner = |name| if let Value::Table(inner) = vm.field(table, name) { Some(inner) } else { None };
    if let Some(message) = text(table, "err") {
        return Ok(error(&c_string(&message.bytes)));
    } else if let Some(status) = text(table, "ok") {
        return Ok(Reply::Status(one_line(&c_string(&status.bytes))));
    } else if let Value::Number(double) = vm.field(table, "double") {
        let digits = if double.is_nan() { Reply::bulk("nan") } else { Reply::score(double) };
        return Ok(digits.typed(Type::Double));
    } else if let Some(digits) = text(table, "big_number") {
        return Ok(Reply::bulk(one_line(&String::from_utf8_lossy(&digits.bytes))).typed(Type::BigNumber));
    } else if let Some(verbatim) = inner("verbatim_string")
        && let (Some(format), Some(string)) = (text(verbatim, "format"), text(verbatim, "string"))
    {
        let mut letters = *b"   ";
        for (letter, given) in letters.iter_mut().zip(format.bytes.iter().take_while(|byte| **byte != 0)) {
            *letter = *given;
        }
        return Ok(Reply::bulk(&string.bytes).typed(Type::Verbatim(letters)));
    }
    let mut items = Vec::new();
    let map = inner("map");
    if let Some(pairs) = map.or(inner("set")) {
        let mut previous = Value::Nil;
        while let Some((key, value)) = vm.next(pairs, &previous)? {
            items.push(to_reply(vm, &key, protocol, depth)?);
            if map.is_some() {
                items.push(to_reply(vm, &value, protocol, depth)?);
            }
            previous = key;
        }
        return Ok(Reply::Array(items).typed(if map.is_some() { Type::Map } else { Type::Set }));
    }
    for value in (1_usize..).map(|index| vm.raw_get(table, &index.into())).take_while(|value| !value.is_nil())
    {
        items.push(to_reply(vm, &value, protocol, depth)?);
    }
    Ok(Reply::Array(items))
}
