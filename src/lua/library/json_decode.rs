//! `cjson.decode`. Like the original it also takes hexadecimal numbers, infinity and NaN.

use super::json_encode::{ESCAPES, MAX_DEPTH};
use super::one;
use crate::lua::number;
use crate::lua::value::{Fault, Outcome, Value};
use crate::lua::vm::Vm;

/// A value, if it is one by itself, and what errors call it.
type Token = (Option<Value>, &'static str);

const MARKS: [(u8, &str); 7] = [
    (b'{', "T_OBJ_BEGIN"),
    (b'}', "T_OBJ_END"),
    (b'[', "T_ARR_BEGIN"),
    (b']', "T_ARR_END"),
    (b':', "T_COLON"),
    (b',', "T_COMMA"),
    (0, "T_END"),
];

struct Decoder<'v, 'a> {
    vm: &'v mut Vm<'a>,
    text: &'v [u8],
    at: usize,
    /// Where the last token began, or went wrong.
    blamed: usize,
}

pub fn decode(vm: &mut Vm, args: &[Value]) -> Outcome {
    if args.len() != 1 {
        return Err(vm.bad_argument(0, "expected 1 argument"));
    }
    let text = vm.text(args, 0)?;
    if let [0, _, ..] | [_, 0, ..] = text[..] {
        return Err(vm.raise("JSON parser does not support UTF-16 or UTF-32"));
    }
    vm.meter.burn(text.len() as u64);
    let mut decoder = Decoder { vm, text: &text, at: 0, blamed: 0 };
    let first = decoder.token()?;
    let value = decoder.value(first, 0)?;
    decoder.expect(&["T_END"], "the end").and_then(|_| one(value))
}

impl Decoder<'_, '_> {
    fn unexpected(&self, wanted: &str, found: &str) -> Fault {
        self.vm.raise(&format!("Expected {wanted} but found {found} at character {}", self.blamed + 1))
    }

    fn expect(&mut self, names: &[&str], wanted: &str) -> Result<&'static str, Fault> {
        let (_, name) = self.token()?;
        if names.contains(&name) { Ok(name) } else { Err(self.unexpected(wanted, name)) }
    }

    fn value(&mut self, (value, name): Token, depth: u32) -> Result<Value, Fault> {
        let (is_object, end, wanted) = match name {
            "T_OBJ_BEGIN" => (true, "T_OBJ_END", "comma or object end"),
            "T_ARR_BEGIN" => (false, "T_ARR_END", "comma or array end"),
            _ => return value.ok_or_else(|| self.unexpected("value", name)),
        };
        if depth == MAX_DEPTH {
            return Err(self.vm.raise(&format!(
                "Found too many nested data structures ({}) at character {}",
                depth + 1,
                self.at
            )));
        }
        let table = self.vm.new_table();
        let mut token = self.token()?;
        for index in (1_usize..).take(if token.1 == end { 0 } else { usize::MAX }) {
            let mut key = index.into();
            if is_object {
                key = token
                    .0
                    .filter(|_| token.1 == "T_STRING")
                    .ok_or_else(|| self.unexpected("object key string", token.1))?;
                token = self.expect(&["T_COLON"], "colon").and_then(|_| self.token())?;
            }
            let value = self.value(token, depth + 1)?;
            self.vm.raw_set(table, key, value)?;
            if self.expect(&["T_COMMA", end], wanted)? == end {
                break;
            }
            token = self.token()?;
        }
        Ok(table.into())
    }

    fn token(&mut self) -> Result<Token, Fault> {
        self.vm.meter.burn(12);
        self.vm.meter.check()?;
        self.at += self.text.iter().skip(self.at).take_while(|byte| b" \t\n\r".contains(byte)).count();
        self.blamed = self.at;
        let rest = self.text.get(self.at..).unwrap_or_default();
        let first = rest.first().copied().unwrap_or(0);
        let words = [
            ("true", Value::Bool(true), "T_BOOLEAN"),
            ("false", Value::Bool(false), "T_BOOLEAN"),
            ("null", Value::Null, "T_NULL"),
        ];
        let is_named_number = rest
            .get(..3)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"inf") || start.eq_ignore_ascii_case(b"nan"));
        Ok(if let Some((_, name)) = MARKS.iter().find(|(mark, _)| *mark == first) {
            self.at += usize::from(first != 0);
            (None, name)
        } else if let Some((word, value, name)) =
            words.into_iter().find(|(word, ..)| rest.starts_with(word.as_bytes()))
        {
            self.at += word.len();
            (Some(value), name)
        } else if first == b'"' {
            match self.string() {
                Ok(text) => (Some(self.vm.new_text(text)?), "T_STRING"),
                Err(problem) => (None, problem),
            }
        } else if is_named_number || b"+-0123456789".contains(&first) {
            self.number(rest).map_or((None, "invalid number"), |number| (Some(number.into()), "T_NUMBER"))
        } else {
            (None, "invalid token")
        })
    }

    /// The longest start of `rest` that is one.
    fn number(&mut self, rest: &[u8]) -> Option<f64> {
        let longest = rest
            .iter()
            .take(400)
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
            .count();
        let read = |len: usize| {
            self.vm.meter.burn(10 + len as u64);
            Some((len, number::parse(&rest[..len])?))
        };
        let (len, number) = (1..=longest).rev().find_map(read)?;
        self.at += len;
        Some(number)
    }

    fn string(&mut self) -> Result<Vec<u8>, &'static str> {
        let mut out = Vec::new();
        let opening = self.at;
        self.at += 1;
        loop {
            self.blamed = self.at;
            self.at += match self.text[self.at..] {
                [] | [0, ..] => return Err("unexpected end of string"),
                [b'"', ..] => break,
                [b'\\', b'u', ..] => {
                    let letter = self.unicode_escape().ok_or("invalid unicode escape code")?;
                    out.extend(letter.encode_utf8(&mut [0; 4]).bytes());
                    6 * letter.len_utf16()
                }
                [b'\\', ref after @ ..] => {
                    let escape = ESCAPES.iter().find(|(_, letter)| Some(letter) == after.first());
                    let (byte, _) = escape.ok_or("invalid escape code")?;
                    out.push(*byte);
                    2
                }
                [byte, ..] => {
                    out.push(byte);
                    1
                }
            };
        }
        self.at += 1;
        self.blamed = opening;
        Ok(out)
    }

    fn unicode_escape(&self) -> Option<char> {
        let unit = |escape: &[u8]| {
            escape
                .strip_prefix(b"\\u")?
                .iter()
                .try_fold(0, |unit, digit| Some(unit << 4 | char::from(*digit).to_digit(16)? as u16))
        };
        char::decode_utf16(self.text[self.at..].chunks_exact(6).map_while(unit)).next()?.ok()
    }
}
