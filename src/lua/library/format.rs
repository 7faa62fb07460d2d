//! `string.format`.

use super::one;
use crate::lua::number;
use crate::lua::value::{Fault, Outcome, Value};
use crate::lua::vm::Vm;

const FLAGS: &[u8] = b"-+ #0";

struct Spec<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

/// At most two digits.
fn small_number(rest: &mut &[u8]) -> usize {
    let count = rest.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count();
    rest.split_off(..count)
        .unwrap_or_default()
        .iter()
        .fold(0, |value, digit| value * 10 + usize::from(digit - b'0'))
}

impl<'a> Spec<'a> {
    fn parse(vm: &Vm, rest: &mut &'a [u8]) -> Result<Self, Fault> {
        let flags =
            rest.split_off(..rest.iter().take_while(|byte| FLAGS.contains(byte)).count()).unwrap_or_default();
        let width = small_number(rest);
        let precision = rest.strip_prefix(b".").map(|after| {
            *rest = after;
            small_number(rest)
        });
        match rest.split_off_first().copied().unwrap_or(0) {
            _ if flags.len() > FLAGS.len() => Err(vm.raise("invalid format (repeated flags)")),
            b'0'..=b'9' => Err(vm.raise("invalid format (width or precision too long)")),
            letter => Ok(Self { flags, width, precision, letter }),
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative {
            "-"
        } else if self.has(b'+') {
            "+"
        } else if self.has(b' ') {
            " "
        } else {
            ""
        }
    }

    fn padded(&self, prefix: &str, body: &[u8], may_use_zeros: bool) -> Vec<u8> {
        let prefix = prefix.as_bytes();
        let missing = self.width.saturating_sub(prefix.len() + body.len());
        if self.has(b'-') {
            [prefix, body, &b" ".repeat(missing)].concat()
        } else if self.has(b'0') && may_use_zeros {
            [prefix, &b"0".repeat(missing), body].concat()
        } else {
            [&b" ".repeat(missing), prefix, body].concat()
        }
    }

    fn integer(&self, value: f64) -> Vec<u8> {
        let signed = number::truncate(value);
        let unsigned = if value >= u64::MAX as f64 {
            0
        } else if value > 0.0 {
            value as u64
        } else {
            signed as u64
        };
        let is_marked = self.has(b'#') && unsigned != 0;
        let (prefix, digits) = match self.letter {
            b'o' => ("", format!("{}{unsigned:o}", if is_marked { "0" } else { "" })),
            b'u' => ("", unsigned.to_string()),
            b'x' => (if is_marked { "0x" } else { "" }, format!("{unsigned:x}")),
            b'X' => (if is_marked { "0X" } else { "" }, format!("{unsigned:X}")),
            _ => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
        };
        let digits = if self.precision == Some(0) && digits == "0" && !(self.has(b'#') && self.letter == b'o')
        {
            ""
        } else {
            &digits
        };
        self.padded(
            prefix,
            format!("{digits:0>0$}", self.precision.unwrap_or(0)).as_bytes(),
            self.precision.is_none(),
        )
    }

    fn float(&self, value: f64) -> Vec<u8> {
        let precision = self.precision.unwrap_or(6);
        let size = value.abs();
        let mut digits = match (number::not_finite(size), self.letter.to_ascii_lowercase()) {
            (Some(name), _) => name.into(),
            (_, b'f') => format!("{size:.precision$}"),
            (_, b'e') => number::scientific(size, precision),
            _ => number::general(size, precision, self.has(b'#')),
        };
        if self.has(b'#') && value.is_finite() && !digits.contains('.') {
            digits.insert(digits.find('e').unwrap_or(digits.len()), '.');
        }
        if self.letter.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        self.padded(self.sign(value.is_sign_negative()), digits.as_bytes(), value.is_finite())
    }

    fn apply(&self, vm: &Vm, args: &[Value], index: usize) -> Result<Vec<u8>, Fault> {
        vm.meter.burn(80 + 8 * self.precision.unwrap_or(0) as u64);
        vm.burn_conversion(&args[index]);
        // Most of these pass through a C string, which ends at a zero byte.
        let until_zero = |text: &[u8]| text.split(|byte| *byte == 0).next().unwrap_or_default().to_vec();
        Ok(match self.letter {
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => self.integer(vm.number(args, index)?),
            b'e' | b'E' | b'f' | b'g' | b'G' => self.float(vm.number(args, index)?),
            b'c' => until_zero(&self.padded("", &[vm.integer(args, index)? as u8], false)),
            b'q' => quoted(vm, &vm.text(args, index)?)?,
            b's' => match (vm.text(args, index)?, self.precision) {
                (text, None) if text.len() >= 100 => text.into_owned(),
                (text, most) => {
                    self.padded("", &until_zero(&text[..most.unwrap_or(100).min(text.len())]), false)
                }
            },
            other => {
                return Err(vm.raise(&format!(
                    "invalid option '%{}' to 'format'",
                    String::from_utf8_lossy(&until_zero(&[other]))
                )));
            }
        })
    }
}

fn quoted(vm: &Vm, text: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut out = vec![b'"'];
    for byte in text {
        match byte {
            b'"' | b'\\' | b'\n' => vm.append(&mut out, &[b'\\', *byte]),
            b'\r' => vm.append(&mut out, b"\\r"),
            0 => vm.append(&mut out, b"\\000"),
            _ => vm.append(&mut out, &[*byte]),
        }?;
    }
    vm.append(&mut out, b"\"").map(|()| out)
}

pub fn format(vm: &mut Vm, args: &[Value]) -> Outcome {
    let template = vm.text(args, 0)?;
    let mut out = Vec::new();
    let mut index = 0;
    let mut rest = &template[..];
    while let Some(byte) = rest.split_off_first() {
        if *byte != b'%' {
            vm.append(&mut out, &[*byte])?;
        } else if let Some(after) = rest.strip_prefix(b"%") {
            rest = after;
            vm.append(&mut out, b"%")?;
        } else {
            index += 1;
            args.get(index).ok_or_else(|| vm.bad_argument(index, "no value"))?;
            vm.append(&mut out, &Spec::parse(vm, &mut rest)?.apply(vm, args, index)?)?;
        }
    }
    one(vm.new_text(out)?)
}
