//! The global functions.

use super::arguments::is_absent;
use super::{one, several};
use crate::lua::compiler::{CODE_BYTES, compile};
use crate::lua::meter::FUEL;
use crate::lua::value::{Fault, Native, Outcome, Value, Values};
use crate::lua::vm::Vm;

/// The most values that a library function returns.
pub const MAX_RESULTS: i64 = 7997;

pub static FUNCTIONS: [Native; 21] = [
    Native("assert", Some(assert)),
    Native("collectgarbage", Some(collect_garbage)),
    Native("error", Some(error)),
    Native("gcinfo", Some(|vm, _| one((vm.meter.bytes.get() / 1024) as f64))),
    Native("getmetatable", Some(get_metatable)),
    Native(
        "ipairs",
        Some(|vm, args| {
            several([Value::Native(&NEXT_INDEX), vm.table_argument(args, 0)?.into(), 0.0.into()])
        }),
    ),
    Native("load", Some(load)),
    Native(
        "loadstring",
        Some(|vm, args| {
            let source = vm.text(args, 0)?;
            load_source(vm, &source, args, &source)
        }),
    ),
    Native("next", Some(next)),
    Native(
        "pairs",
        Some(|vm, args| several([Value::Native(&NEXT), vm.table_argument(args, 0)?.into(), Value::Nil])),
    ),
    Native("pcall", Some(pcall)),
    Native(
        "rawequal",
        Some(|vm, args| {
            vm.meter.burn(vm.any(args, 0)?.bytes().len() as u64 / 8);
            one(args[0] == *vm.any(args, 1)?)
        }),
    ),
    Native("rawget", Some(|vm, args| one(vm.raw_get(vm.table_argument(args, 0)?, vm.any(args, 1)?)))),
    Native(
        "rawset",
        Some(|vm, args| {
            vm.raw_set(vm.table_argument(args, 0)?, vm.any(args, 1)?.clone(), vm.any(args, 2)?.clone())
                .and(one(args[0].clone()))
        }),
    ),
    Native("select", Some(select)),
    Native("setmetatable", Some(set_metatable)),
    Native("tonumber", Some(to_number)),
    Native("tostring", Some(to_string)),
    Native("type", Some(|vm, args| one(vm.new_text(vm.any(args, 0)?.type_name().as_bytes())?))),
    Native("unpack", Some(unpack)),
    Native("xpcall", Some(xpcall)),
];

/// The clock runs on fuel, at about the speed of a server.
pub static OS: [Native; 1] = [Native("clock", Some(|vm, _| one((FUEL - vm.meter.fuel()) as f64 / 1e7)))];
static NEXT: Native = Native("next", Some(next));
static NEXT_INDEX: Native = Native(
    "ipairs",
    Some(|vm, args| {
        let index = Value::Number(vm.integer(args, 1)? as f64 + 1.0);
        let value = vm.raw_get(vm.table_argument(args, 0)?, &index);
        if value.is_nil() { several([]) } else { several([index, value]) }
    }),
);

fn assert(vm: &mut Vm, args: &[Value]) -> Outcome {
    if vm.any(args, 0)?.is_true() {
        Ok(args.into())
    } else if is_absent(args, 1) {
        Err(vm.raise("assertion failed!"))
    } else {
        Err(vm.error_at(1, &vm.text(args, 1)?))
    }
}

fn error(vm: &mut Vm, args: &[Value]) -> Outcome {
    let level = vm.integer_or(args, 1, 1)?;
    let value = args.first().cloned().unwrap_or_default();
    if let Some(text) = value.to_text()
        && level > 0
    {
        return Err(vm.error_at(level.min(1 << 20) as usize, &text));
    }
    Err(Fault::Error(value))
}

pub(super) fn with_status(succeeded: bool, values: Values) -> Outcome {
    Ok([Value::Bool(succeeded)].into_iter().chain(values).collect())
}

/// As in Redis, an error table with an `err` text is handed over as that text.
fn pcall(vm: &mut Vm, args: &[Value]) -> Outcome {
    let Some((function, args)) = args.split_first() else {
        return several([false.into(), Value::text("attempt to call a boolean value")]);
    };
    match vm.protected_call(function.clone(), args)? {
        Ok(values) => with_status(true, values),
        Err(Value::Table(error)) if vm.field(error, "err").to_text().is_some() => {
            several([false.into(), vm.field(error, "err")])
        }
        // Redis leaves behind the field that it looked at.
        Err(Value::Table(error)) => several([false.into(), error.into(), vm.field(error, "err")]),
        Err(error) => several([false.into(), error]),
    }
}

fn xpcall(vm: &mut Vm, args: &[Value]) -> Outcome {
    let handler = vm.any(args, 1)?.clone();
    match vm.protected_call(args[0].clone(), &[])? {
        Ok(values) => with_status(true, values),
        Err(error) => {
            let handled = vm
                .protected_call(handler, &[error])?
                .map(|values| values.into_iter().next().unwrap_or_default());
            several([false.into(), handled.unwrap_or_else(|_| Value::text("error in error handling"))])
        }
    }
}

fn collect_garbage(vm: &mut Vm, args: &[Value]) -> Outcome {
    match &*if is_absent(args, 0) { b"collect".into() } else { vm.text(args, 0)? } {
        b"count" => one(vm.meter.bytes.get() as f64 / 1024.0),
        b"collect" => vm.collect_garbage().and(one(0.0)),
        b"step" => one(true),
        b"stop" | b"restart" => one(0.0),
        b"setpause" | b"setstepmul" => one(200.0),
        other => Err(vm.bad_argument(0, &format!("invalid option '{}'", String::from_utf8_lossy(other)))),
    }
}

fn get_metatable(vm: &mut Vm, args: &[Value]) -> Outcome {
    let mask = vm.metamethod(vm.any(args, 0)?, "__metatable");
    one(if mask.is_nil() { vm.metatable(&args[0]).map_or(Value::Nil, Value::Table) } else { mask })
}

fn set_metatable(vm: &mut Vm, args: &[Value]) -> Outcome {
    let (table, metatable) = match (vm.table_argument(args, 0)?, args.get(1)) {
        (table, Some(Value::Nil)) => (table, None),
        (table, Some(Value::Table(metatable))) => (table, Some(*metatable)),
        _ => return Err(vm.bad_argument(1, "nil or table expected")),
    };
    if !vm.metamethod(&args[0], "__metatable").is_nil() {
        return Err(vm.raise("cannot change a protected metatable"));
    }
    vm.table_mut(table)?.0.metatable = metatable;
    one(table)
}

fn load(vm: &mut Vm, args: &[Value]) -> Outcome {
    let reader = vm.function(args, 0)?;
    let mut source = Vec::new();
    loop {
        let piece = vm.holding(source.len(), |vm| vm.call_for_one(reader.clone(), &[]))?;
        match piece.to_text() {
            Some(text) if !text.is_empty() => vm.append(&mut source, &text)?,
            None if !piece.is_nil() => return Err(vm.raise("reader function must return a string")),
            _ => return load_source(vm, &source, args, b"=(load)"),
        }
    }
}

fn load_source(vm: &mut Vm, source: &[u8], args: &[Value], default_name: &[u8]) -> Outcome {
    let name = if is_absent(args, 1) { default_name.into() } else { vm.text(args, 1)? };
    vm.meter.take(source.len() as u64 * CODE_BYTES);
    vm.meter.burn(200 + 30 * source.len() as u64);
    vm.reserve(source.len() as u64 * CODE_BYTES)?;
    match compile(source, &String::from_utf8_lossy(&name[..name.len().min(256)])) {
        Ok(chunk) => one(vm.load(&chunk)),
        Err(message) => several([Value::Nil, vm.new_text(message.into_bytes())?]),
    }
}

fn next(vm: &mut Vm, args: &[Value]) -> Outcome {
    let pair = vm.next(vm.table_argument(args, 0)?, args.get(1).unwrap_or(&Value::Nil))?;
    match pair {
        Some((key, value)) => several([key, value]),
        None => one(Value::Nil),
    }
}

fn select(vm: &mut Vm, args: &[Value]) -> Outcome {
    if args.first().is_some_and(|which| which.bytes().starts_with(b"#")) {
        return one(args.len() - 1);
    }
    let index = vm.integer(args, 0)?;
    let count = args.len() as i64;
    match if index < 0 { count + index } else { index.min(count) } {
        first @ 1.. => Ok(args[first as usize..].into()),
        _ => Err(vm.bad_argument(0, "index out of range")),
    }
}

fn to_number(vm: &mut Vm, args: &[Value]) -> Outcome {
    let base = vm.integer_or(args, 1, 10)?;
    if base == 10 {
        vm.burn_conversion(vm.any(args, 0)?);
        return one(args[0].to_number().map_or(Value::Nil, Value::Number));
    }
    let text = vm.text(args, 0)?;
    let base = u32::try_from(base)
        .ok()
        .filter(|base| (2..=36).contains(base))
        .ok_or_else(|| vm.bad_argument(1, "base out of range"))?;
    vm.meter.burn(text.len() as u64);
    let text = String::from_utf8_lossy(text.trim_ascii()).to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let digits = unsigned.strip_prefix("0x").filter(|_| base == 16).unwrap_or(unsigned);
    let value = digits.chars().try_fold(0_u64, |value, digit| {
        Some(value.saturating_mul(base.into()).saturating_add(digit.to_digit(base)?.into()))
    });
    let signed = |value: u64| if text.starts_with('-') { value.wrapping_neg() } else { value } as f64;
    one(value.filter(|_| !digits.is_empty()).map_or(Value::Nil, |value| signed(value).into()))
}

fn to_string(vm: &mut Vm, args: &[Value]) -> Outcome {
    match (vm.any(args, 0)?, vm.metamethod(&args[0], "__tostring")) {
        (text @ Value::Text(_), _) => one(text.clone()),
        (value, Value::Nil) => {
            vm.burn_conversion(value);
            one(vm.new_text(value.display())?)
        }
        (_, handler) => one(vm.call_for_one(handler, &args[..1])?),
    }
}

fn unpack(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let first = vm.integer_or(args, 1, 1)? as i32;
    let last = vm.integer_or(args, 2, vm.length(table) as i64)? as i32;
    if i64::from(last) - i64::from(first) >= MAX_RESULTS + 3 - args.len() as i64 {
        return Err(vm.raise("too many results to unpack"));
    }
    vm.meter.burn(2 * (first..=last).count() as u64);
    Ok((first..=last).map(|index| vm.raw_get(table, &f64::from(index).into())).collect())
}
