use super::base::MAX_RESULTS;
use super::{format, one, search};
use crate::lua::value::{Native, Outcome, Value};
use crate::lua::vm::Vm;

pub static FUNCTIONS: [Native; 14] = [
    Native("byte", Some(byte)),
    Native("char", Some(char)),
    Native("find", Some(|vm, args| search::find(vm, args, true))),
    Native("format", Some(format::format)),
    Native("gfind", Some(search::all_matches)),
    Native("gmatch", Some(search::all_matches)),
    Native("gsub", Some(search::substitute)),
    Native("len", Some(|vm, args| one(vm.text(args, 0)?.len()))),
    Native("lower", Some(|vm, args| edited(vm, args, <[u8]>::make_ascii_lowercase))),
    Native("match", Some(|vm, args| search::find(vm, args, false))),
    Native("rep", Some(repeat)),
    Native("reverse", Some(|vm, args| edited(vm, args, <[u8]>::reverse))),
    Native(
        "sub",
        Some(|vm, args| {
            let text = vm.text(args, 0)?;
            one(vm.new_text(part(&text, vm.integer(args, 1)?, vm.integer_or(args, 2, -1)?))?)
        }),
    ),
    Native("upper", Some(|vm, args| edited(vm, args, <[u8]>::make_ascii_uppercase))),
];

/// A place counts from 1, or from the end if it is negative.
pub fn from_start(place: i64, len: usize) -> usize {
    (if place < 0 { place + len as i64 + 1 } else { place }).clamp(0, len as i64 + 1) as usize
}

fn part(text: &[u8], first: i64, last: i64) -> &[u8] {
    text.get(from_start(first, text.len()).max(1) - 1..from_start(last, text.len()).min(text.len()))
        .unwrap_or_default()
}

fn edited(vm: &Vm, args: &[Value], edit: fn(&mut [u8])) -> Outcome {
    let mut text = vm.text(args, 0)?.into_owned();
    vm.meter.burn(text.len() as u64 / 4);
    edit(&mut text);
    one(vm.new_text(text)?)
}

fn byte(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let first = vm.integer_or(args, 1, 1)?;
    let bytes = part(&text, first, vm.integer_or(args, 2, first)?);
    if bytes.len() as i64 > MAX_RESULTS {
        return Err(vm.raise("stack overflow (string slice too long)"));
    }
    Ok(bytes.iter().map(|byte| f64::from(*byte).into()).collect())
}

fn char(vm: &mut Vm, args: &[Value]) -> Outcome {
    let byte =
        |index| u8::try_from(vm.integer(args, index)?).map_err(|_| vm.bad_argument(index, "invalid value"));
    one(vm.new_text((0..args.len()).map(byte).collect::<Result<Vec<u8>, _>>()?)?)
}

fn repeat(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let count = vm.integer(args, 1)?.max(0) as u64;
    vm.reserve(count.saturating_mul(text.len() as u64))?;
    one(vm.new_text(text.repeat(count as usize))?)
}
