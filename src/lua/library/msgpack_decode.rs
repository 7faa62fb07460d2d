//! `cmsgpack.unpack` and its two kin. Like the original, they know neither binary strings nor extensions.

use super::json_encode::MAX_DEPTH;
use super::msgpack_encode::{ARRAY, DOUBLE, FALSE, FLOAT, Family, MAP, NIL, SIGNED, TEXT, TRUE, UNSIGNED};
use crate::lua::value::{Fault, Outcome, Value, Values};
use crate::lua::vm::Vm;

const MAX_VALUES: usize = 7999;

pub fn unpack(vm: &mut Vm, args: &[Value]) -> Outcome {
    unpack_some(vm, args, 0, 0)
}

pub fn unpack_one(vm: &mut Vm, args: &[Value]) -> Outcome {
    unpack_some(vm, args, 1, vm.integer_or(args, 1, 0)? as i32)
}

pub fn unpack_limit(vm: &mut Vm, args: &[Value]) -> Outcome {
    unpack_some(vm, args, vm.integer(args, 1)? as i32, vm.integer_or(args, 2, 0)? as i32)
}

/// With a limit or an offset, the first result is the offset to go on from, or -1 at the end.
fn unpack_some(vm: &mut Vm, args: &[Value], limit: i32, offset: i32) -> Outcome {
    let input = vm.text(args, 0)?;
    let len = input.len();
    if limit < 0 || offset < 0 {
        return Err(
            vm.raise(&format!("Invalid request to unpack with offset of {offset} and limit of {len}."))
        );
    }
    let Some(rest) = input.get(offset as usize..) else {
        return Err(vm.raise(&format!("Start offset {offset} greater than input length {len}.")));
    };
    let takes_all = limit == 0 && offset == 0;
    let mut reader = Reader { vm, rest };
    let mut values = Values::new();
    while !reader.rest.is_empty() && (takes_all || values.len() < limit as usize) {
        if values.len() == MAX_VALUES {
            return Err(reader.vm.raise(
                "stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)",
            ));
        }
        values.push(reader.value(0)?);
    }
    if !takes_all {
        let next = if reader.rest.is_empty() { -1.0 } else { (len - reader.rest.len()) as f64 };
        values.insert(0, next.into());
    }
    Ok(values)
}

struct Reader<'r, 'v> {
    vm: &'r mut Vm<'v>,
    rest: &'r [u8],
}

impl<'r> Reader<'r, '_> {
    fn take(&mut self, count: u64) -> Result<&'r [u8], Fault> {
        let taken = usize::try_from(count).ok().and_then(|count| self.rest.split_off(..count));
        taken.ok_or_else(|| self.vm.raise("Missing bytes in input."))
    }

    fn unsigned(&mut self, width: usize) -> Result<u64, Fault> {
        Ok(self.take(width as u64)?.iter().fold(0, |number, byte| number << 8 | u64::from(*byte)))
    }

    /// The number or the length that a type byte gives, if it is of this family.
    fn number_of(&mut self, family: &Family, first: u8) -> Result<Option<u64>, Fault> {
        let small = first.wrapping_sub(family.small);
        match family.width_after(first) {
            Some(width) => self.unsigned(width).map(Some),
            None if small < family.small_count => Ok(Some(small.into())),
            None => Ok(None),
        }
    }

    fn value(&mut self, depth: u32) -> Result<Value, Fault> {
        self.vm.meter.burn(8);
        if depth == MAX_DEPTH {
            return Err(self.vm.raise("stack overflow (in function mp_decode_to_lua_array)"));
        }
        let first = self.take(1)?[0];
        if let Some(len) = self.number_of(&ARRAY, first)? {
            let table = self.vm.new_table();
            for index in 1..=len {
                let value = self.value(depth + 1)?;
                self.vm.raw_set(table, (index as f64).into(), value)?;
            }
            Ok(table.into())
        } else if let Some(len) = self.number_of(&MAP, first)? {
            let table = self.vm.new_table();
            for _ in 0..len {
                let key = self.value(depth + 1)?;
                let value = self.value(depth + 1)?;
                self.vm.raw_set(table, key, value)?;
            }
            Ok(table.into())
        } else {
            self.scalar(first)
        }
    }

    fn scalar(&mut self, first: u8) -> Result<Value, Fault> {
        if let Some(len) = self.number_of(&TEXT, first)? {
            let bytes = self.take(len)?;
            return self.vm.new_text(bytes);
        } else if let Some(number) = self.number_of(&UNSIGNED, first)? {
            // As in Redis, one of 2^63 or more comes out negative.
            return Ok((number as i64 as f64).into());
        } else if let Some(width) = SIGNED.width_after(first) {
            let unused_bits = 64 - 8 * width;
            return Ok((((self.unsigned(width)? << unused_bits) as i64 >> unused_bits) as f64).into());
        }
        Ok(match first {
            NIL => Value::Nil,
            FALSE | TRUE => (first == TRUE).into(),
            FLOAT => f64::from(f32::from_bits(self.unsigned(4)? as u32)).into(),
            DOUBLE => f64::from_bits(self.unsigned(8)?).into(),
            _ if first >= SIGNED.small => f64::from(first as i8).into(),
            _ => return Err(self.vm.raise("Bad data format in input.")),
        })
    }
}

impl Family {
    /// How many bytes the number after this type byte takes.
    fn width_after(&self, first: u8) -> Option<usize> {
        self.widths.get(usize::from(first.wrapping_sub(self.wide))).copied()
    }
}
