//! Operations on 32 bits. Results are signed.

use super::one;
use crate::lua::value::{Fault, Native, Outcome, Value};
use crate::lua::vm::Vm;

pub static FUNCTIONS: [Native; 12] = [
    Native("tobit", Some(|vm, args| signed(bits(vm, args, 0)?))),
    Native("bnot", Some(|vm, args| signed(!bits(vm, args, 0)?))),
    Native("bswap", Some(|vm, args| signed(bits(vm, args, 0)?.swap_bytes()))),
    Native("band", Some(|vm, args| fold(vm, args, |a, b| a & b))),
    Native("bor", Some(|vm, args| fold(vm, args, |a, b| a | b))),
    Native("bxor", Some(|vm, args| fold(vm, args, |a, b| a ^ b))),
    Native("lshift", Some(|vm, args| shift(vm, args, u32::wrapping_shl))),
    Native("rshift", Some(|vm, args| shift(vm, args, u32::wrapping_shr))),
    Native("arshift", Some(|vm, args| shift(vm, args, |value, by| (value as i32).wrapping_shr(by) as u32))),
    Native("rol", Some(|vm, args| shift(vm, args, u32::rotate_left))),
    Native("ror", Some(|vm, args| shift(vm, args, u32::rotate_right))),
    Native("tohex", Some(to_hex)),
];

/// Adding 2^52 + 2^51 rounds a number, and leaves it in the double's low bits.
fn bits(vm: &Vm, args: &[Value], index: usize) -> Result<u32, Fault> {
    Ok((vm.number(args, index)? + (3_u64 << 51) as f64).to_bits() as u32)
}

fn signed(bits: u32) -> Outcome {
    one(f64::from(bits as i32))
}

fn fold(vm: &Vm, args: &[Value], combine: fn(u32, u32) -> u32) -> Outcome {
    signed(
        (1..args.len()).rev().try_fold(bits(vm, args, 0)?, |all, index| {
            bits(vm, args, index).map(|next| combine(all, next))
        })?,
    )
}

fn shift(vm: &Vm, args: &[Value], shifted: fn(u32, u32) -> u32) -> Outcome {
    signed(shifted(bits(vm, args, 0)?, bits(vm, args, 1)?))
}

/// A negative number of digits asks for upper case.
fn to_hex(vm: &mut Vm, args: &[Value]) -> Outcome {
    let value = bits(vm, args, 0)?;
    let digits = if args.len() < 2 { 8 } else { bits(vm, args, 1)? as i32 };
    let text = if digits < 0 { format!("{value:08X}") } else { format!("{value:08x}") };
    vm.meter.burn(20);
    one(vm.new_text(&text.as_bytes()[8 - digits.unsigned_abs().min(8) as usize..])?)
}
