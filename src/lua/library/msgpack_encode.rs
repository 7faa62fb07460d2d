//! `cmsgpack.pack`. In MessagePack a value starts with one byte for its type. A small number or length
//! is part of that byte, and a larger one follows it in as few bytes as will do, highest first.

use super::one;
use crate::lua::number::truncate;
use crate::lua::value::{Fault, Outcome, TableId, Value};
use crate::lua::vm::Vm;

pub const NIL: u8 = 0xc0;
pub const FALSE: u8 = 0xc2;
pub const TRUE: u8 = 0xc3;
pub const FLOAT: u8 = 0xca;
pub const DOUBLE: u8 = 0xcb;
/// A table this deep is written as nil, which also ends a cycle.
const MAX_DEPTH: u32 = 16;

/// The type bytes of one kind of value.
pub struct Family {
    /// The byte for 0. So many numbers from there on are added to it.
    pub small: u8,
    pub small_count: u8,
    /// The first byte that a number follows. Each next one is for the next of `widths`.
    pub wide: u8,
    pub widths: &'static [usize],
}

pub const UNSIGNED: Family = Family { small: 0, small_count: 128, wide: 0xcc, widths: &[1, 2, 4, 8] };
/// The small ones, from -32 to -1, are their own byte.
pub const SIGNED: Family = Family { small: 0xe0, small_count: 32, wide: 0xd0, widths: &[1, 2, 4, 8] };
pub const TEXT: Family = Family { small: 0xa0, small_count: 32, wide: 0xd9, widths: &[1, 2, 4] };
pub const ARRAY: Family = Family { small: 0x90, small_count: 16, wide: 0xdc, widths: &[2, 4] };
pub const MAP: Family = Family { small: 0x80, small_count: 16, wide: 0xde, widths: &[2, 4] };

impl Family {
    fn write(&self, number: u64, out: &mut Vec<u8>) {
        if number < self.small_count.into() {
            out.push(self.small + number as u8);
        } else {
            self.write_wide(number, u64::BITS - number.leading_zeros(), out);
        }
    }

    fn write_wide(&self, number: u64, bits: u32, out: &mut Vec<u8>) {
        let nth = self.widths.iter().position(|width| bits as usize <= 8 * width).unwrap_or_default();
        out.push(self.wide + nth as u8);
        out.extend_from_slice(&number.to_be_bytes()[8 - self.widths[nth]..]);
    }
}

pub fn pack(vm: &mut Vm, args: &[Value]) -> Outcome {
    if args.is_empty() {
        return Err(vm.bad_argument_at(0, "MessagePack pack needs input."));
    }
    let mut out = Vec::new();
    for value in args {
        write(vm, value, 0, &mut out)?;
    }
    one(vm.new_text(out)?)
}

fn write(vm: &Vm, value: &Value, depth: u32, out: &mut Vec<u8>) -> Result<(), Fault> {
    vm.meter.burn(4);
    match value {
        Value::Bool(truth) => out.push(if *truth { TRUE } else { FALSE }),
        Value::Number(number) => write_number(*number, out),
        Value::Text(text) => {
            TEXT.write(text.bytes.len() as u64, out);
            vm.append(out, &text.bytes)?;
        }
        Value::Table(table) if depth < MAX_DEPTH => write_table(vm, *table, depth + 1, out)?,
        _ => out.push(NIL),
    }
    vm.reserve(out.len() as u64)
}

fn write_number(number: f64, out: &mut Vec<u8>) {
    let whole = truncate(number);
    if whole as f64 == number {
        match whole {
            0.. => UNSIGNED.write(whole as u64, out),
            -32..0 => out.push(whole as u8),
            _ => SIGNED.write_wide(whole as u64, i64::BITS + 1 - whole.leading_ones(), out),
        }
    } else if f64::from(number as f32) == number {
        out.push(FLOAT);
        out.extend_from_slice(&(number as f32).to_be_bytes());
    } else {
        out.push(DOUBLE);
        out.extend_from_slice(&number.to_be_bytes());
    }
}

/// It is an array if its keys are 1 to n, and so is an empty table.
fn write_table(vm: &Vm, table: TableId, depth: u32, out: &mut Vec<u8>) -> Result<(), Fault> {
    let mut count = 0_usize;
    let mut highest = 0.0_f64;
    let mut previous = Value::Nil;
    while let Some((key, _)) = vm.next(table, &previous)? {
        count += 1;
        highest = match key {
            Value::Number(index @ 1.0..) if index.fract() == 0.0 => highest.max(index),
            _ => f64::INFINITY,
        };
        previous = key;
    }
    if highest == count as f64 {
        ARRAY.write(count as u64, out);
        for index in 1..=count {
            write(vm, &vm.raw_get(table, &index.into()), depth, out)?;
        }
        return Ok(());
    }
    MAP.write(count as u64, out);
    previous = Value::Nil;
    while let Some((key, value)) = vm.next(table, &previous)? {
        write(vm, &key, depth, out)?;
        write(vm, &value, depth, out)?;
        previous = key;
    }
    Ok(())
}
