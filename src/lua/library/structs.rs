//! `struct`: numbers and strings to and from bytes, laid out as a format such as `>I2s` says.
//! The sizes are those of C on a 64-bit server.

use super::base::MAX_RESULTS;
use super::one;
use crate::lua::number::truncate;
use crate::lua::value::{Fault, Native, Outcome, Value, Values};
use crate::lua::vm::Vm;

const MAX_INTEGER_BYTES: u64 = 32;
const WIDEST_ALIGNMENT: u64 = 8;

pub static FUNCTIONS: [Native; 3] =
    [Native("pack", Some(pack)), Native("unpack", Some(unpack)), Native("size", Some(size))];

struct Format<'a> {
    rest: &'a [u8],
    is_big_endian: bool,
    alignment: u64,
}

/// One letter of a format.
struct Field {
    letter: u8,
    size: u64,
    /// The unused bytes before it.
    padding: u64,
}

impl<'a> Format<'a> {
    fn new(vm: &Vm, text: &'a [u8]) -> Self {
        vm.meter.burn(text.len() as u64 / 8);
        let rest = text.split(|byte| *byte == 0).next().unwrap_or_default();
        Self { rest, is_big_endian: false, alignment: 1 }
    }

    fn number_or(&mut self, vm: &Vm, default: u64) -> Result<u64, Fault> {
        let mut number = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            vm.meter.burn(1);
            self.rest = rest;
            number = Some(number.unwrap_or(0) * 10 + u64::from(digit - b'0'));
            if number > Some(i32::MAX as u64) {
                return Err(vm.raise("integral size overflow"));
            }
        }
        Ok(number.unwrap_or(default))
    }

    /// The field that comes after `offset` bytes. A mark that changes the layout is a field of no size.
    fn next(&mut self, vm: &Vm, offset: u64) -> Result<Option<Field>, Fault> {
        vm.meter.burn(10);
        vm.meter.check()?;
        let Some(&letter) = self.rest.split_off_first() else { return Ok(None) };
        let size = match letter {
            b'b' | b'B' | b'x' => 1,
            b'h' | b'H' => 2,
            b'f' => 4,
            b'l' | b'L' | b'T' | b'd' => 8,
            b'c' => self.number_or(vm, 1)?,
            b'i' | b'I' => self.number_or(vm, 4)?,
            _ => 0,
        };
        if letter != b'c' && size > MAX_INTEGER_BYTES {
            return Err(
                vm.raise(&format!("integral size {size} is larger than limit of {MAX_INTEGER_BYTES}"))
            );
        }
        let mask = if letter == b'c' { 0 } else { size.min(self.alignment).saturating_sub(1) };
        Ok(Some(Field { letter, size, padding: (mask + 1 - (offset & mask)) & mask }))
    }

    fn obey(&mut self, vm: &Vm, mark: u8) -> Result<(), Fault> {
        match mark {
            b' ' => {}
            b'<' | b'>' => self.is_big_endian = mark == b'>',
            b'!' => {
                self.alignment = self.number_or(vm, WIDEST_ALIGNMENT)?;
                if !self.alignment.is_power_of_two() {
                    return Err(vm.raise(&format!("alignment {} is not a power of 2", self.alignment)));
                }
            }
            _ => return Err(vm.bad_argument(0, &format!("invalid format option '{}'", char::from(mark)))),
        }
        Ok(())
    }

    fn write(&self, bits: u64, size: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&bits.to_le_bytes());
        out.resize(start + size as usize, 0);
        if self.is_big_endian {
            out[start..].reverse();
        }
    }

    /// The lowest 64 bits.
    fn read(&self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }
}

fn is_integer(letter: u8) -> bool {
    b"bBhHlLTiI".contains(&letter)
}

/// As a cast to an unsigned integer does on x86-64.
fn integer_bits(number: f64) -> u64 {
    const HALF: u64 = 1 << 63;
    if number >= HALF as f64 { truncate(number - HALF as f64) as u64 ^ HALF } else { truncate(number) as u64 }
}

fn pack(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let mut format = Format::new(vm, &text);
    // The original reports a missing value as a nil.
    let args = &[args, &[Value::Nil]].concat();
    let mut index = 0;
    let mut out = Vec::new();
    while let Some(Field { letter, size, padding }) = format.next(vm, out.len() as u64)? {
        out.resize(out.len() + padding as usize, 0);
        index += usize::from(is_integer(letter) || b"fdcs".contains(&letter));
        match letter {
            _ if is_integer(letter) => format.write(integer_bits(vm.number(args, index)?), size, &mut out),
            b'f' => format.write((vm.number(args, index)? as f32).to_bits().into(), size, &mut out),
            b'd' => format.write(vm.number(args, index)?.to_bits(), size, &mut out),
            b'x' => out.push(0),
            b'c' | b's' => {
                let string = vm.text(args, index)?;
                let len = if size == 0 { string.len() } else { size as usize };
                let start =
                    string.get(..len).ok_or_else(|| vm.bad_argument(index + 1, "string too short"))?;
                vm.append(&mut out, start)?;
                if letter == b's' {
                    out.push(0);
                }
            }
            mark => format.obey(vm, mark)?,
        }
    }
    one(vm.new_text(out)?)
}

/// The last result is the place after what was read.
fn unpack(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let mut format = Format::new(vm, &text);
    let data = vm.text(args, 1)?;
    let start = vm.integer_or(args, 2, 1)? as u64;
    let mut offset = start.checked_sub(1).ok_or_else(|| vm.bad_argument(2, "offset must be 1 or greater"))?;
    let bytes_at = |offset: u64, size: u64| match offset.checked_add(size) {
        Some(end) if end <= data.len() as u64 => Ok(&data[offset as usize..end as usize]),
        _ => Err(vm.bad_argument(1, "data string too short")),
    };
    let mut values = Values::new();
    while let Some(Field { letter, mut size, padding }) = format.next(vm, offset)? {
        offset = offset.saturating_add(padding);
        let bytes = bytes_at(offset, size)?;
        if values.len() + args.len() > MAX_RESULTS as usize + 1 {
            return Err(vm.raise("stack overflow (too many results)"));
        }
        match letter {
            _ if is_integer(letter) && letter.is_ascii_uppercase() => {
                values.push((format.read(bytes) as f64).into())
            }
            _ if is_integer(letter) => {
                let bits = format.read(bytes);
                let sign = u64::MAX.wrapping_shl((8 * size as u32).wrapping_sub(1));
                values.push((if bits & sign == 0 { bits } else { bits | sign } as i64 as f64).into());
            }
            b'f' => values.push(f64::from(f32::from_bits(format.read(bytes) as u32)).into()),
            b'd' => values.push(f64::from_bits(format.read(bytes)).into()),
            b'x' => {}
            b'c' => {
                // With no size of its own, it takes the value before it for one.
                if size == 0 {
                    let previous = values.pop().and_then(|value| value.to_number());
                    size =
                        integer_bits(previous.ok_or_else(|| vm.raise("format 'c0' needs a previous size"))?);
                }
                values.push(vm.new_text(bytes_at(offset, size)?)?);
            }
            b's' => {
                let rest = &data[offset as usize..];
                let len = rest.iter().position(|byte| *byte == 0);
                vm.meter.burn(len.unwrap_or(rest.len()) as u64 / 8);
                let len = len.ok_or_else(|| vm.raise("unfinished string in data"))?;
                values.push(vm.new_text(&rest[..len])?);
                size = len as u64 + 1;
            }
            mark => format.obey(vm, mark)?,
        }
        offset += size;
    }
    values.push((offset.wrapping_add(1) as i64 as f64).into());
    Ok(values)
}

fn size(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let mut format = Format::new(vm, &text);
    let mut total = 0;
    while let Some(Field { letter, size, padding }) = format.next(vm, total)? {
        match letter {
            b's' => return Err(vm.bad_argument(0, "option 's' has no fixed size")),
            b'c' if size == 0 => return Err(vm.bad_argument(0, "option 'c0' has no fixed size")),
            _ if letter.is_ascii_alphanumeric() => total += padding + size,
            mark => format.obey(vm, mark)?,
        }
    }
    one(total as f64)
}
