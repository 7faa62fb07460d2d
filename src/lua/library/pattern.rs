//! Lua's patterns, matched by backtracking. Each try costs fuel, so an exponential one is stopped.

use std::ops::Range;

use crate::lua::value::{Fault, Value};
use crate::lua::vm::Vm;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: u32 = 400;

#[derive(Clone, Copy, PartialEq)]
enum End {
    Open,
    /// `()`, which captures a place rather than text.
    Place,
    At(usize),
}

pub struct Matcher<'a> {
    pub text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<(usize, End)>,
    depth: u32,
}

/// Where the match ends, if there is one.
type Found = Result<Option<usize>, Fault>;

fn is_in_class(byte: u8, class: u8) -> bool {
    let holds = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == class,
    };
    holds == class.is_ascii_lowercase()
}

/// `item` is one character, class or bracketed set.
fn accepts(item: &[u8], byte: u8) -> bool {
    let (mut set, wanted) = match item {
        [b'[', b'^', set @ .., _] => (set, false),
        [b'[', set @ .., _] => (set, true),
        [b'%', class] => return is_in_class(byte, *class),
        _ => return item == b"." || item == [byte],
    };
    loop {
        let holds;
        (holds, set) = match set {
            [] => return !wanted,
            [b'%', class, rest @ ..] => (is_in_class(byte, *class), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [single, rest @ ..] => (*single == byte, rest),
        };
        if holds {
            return wanted;
        }
    }
}

/// The first item of a pattern that is not empty, and the rest.
fn split_item<'p>(vm: &Vm, pattern: &'p [u8]) -> Result<(&'p [u8], &'p [u8]), Fault> {
    let len = match pattern {
        [b'%'] => return Err(vm.raise("malformed pattern (ends with '%')")),
        [b'%', ..] => 2,
        [b'[', after @ ..] => {
            // The set's first character may be a `]`.
            let mut at = 1 + usize::from(after.starts_with(b"^"));
            loop {
                let byte = pattern.get(at).ok_or_else(|| vm.raise("malformed pattern (missing ']')"))?;
                at += 1 + usize::from(*byte == b'%');
                if pattern.get(at) == Some(&b']') {
                    break at + 1;
                }
            }
        }
        _ => 1,
    };
    vm.meter.burn(len as u64);
    Ok(pattern.split_at(len))
}

impl<'a> Matcher<'a> {
    /// A pattern ends at a zero byte, as in Lua 5.1.
    pub fn new(vm: &Vm, text: &'a [u8], pattern: &'a [u8]) -> Self {
        vm.meter.burn(10 + pattern.len() as u64 / 4);
        Self {
            text,
            pattern: pattern.split(|byte| *byte == 0).next().unwrap_or_default(),
            captures: Vec::new(),
            depth: 0,
        }
    }

    /// Drops a leading `^`, and says whether there was one.
    pub fn take_anchor(&mut self) -> bool {
        self.pattern.strip_prefix(b"^").map(|rest| self.pattern = rest).is_some()
    }

    pub fn match_at(&mut self, vm: &Vm, start: usize) -> Found {
        self.captures.clear();
        self.attempt(vm, start, self.pattern)
    }

    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// With no captures, the first is the `whole` match.
    pub fn capture(&self, vm: &Vm, index: usize, whole: &Range<usize>) -> Result<Value, Fault> {
        match self.captures.get(index) {
            None if index == 0 => vm.new_text(&self.text[whole.clone()]),
            None => Err(vm.raise("invalid capture index")),
            Some((_, End::Open)) => Err(vm.raise("unfinished capture")),
            Some((start, End::Place)) => Ok((start + 1).into()),
            Some((start, End::At(end))) => vm.new_text(&self.text[*start..*end]),
        }
    }

    fn attempt(&mut self, vm: &Vm, at: usize, pattern: &[u8]) -> Found {
        if self.depth == MAX_DEPTH {
            return Err(vm.raise("pattern too complex"));
        }
        self.depth += 1;
        let found = self.sequence(vm, at, pattern)?;
        self.depth -= 1;
        Ok(found)
    }

    fn sequence(&mut self, vm: &Vm, mut at: usize, mut pattern: &[u8]) -> Found {
        loop {
            vm.meter.burn(2);
            vm.meter.check()?;
            let next;
            (next, pattern) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', rest @ ..] => return self.open(vm, at, End::Place, rest),
                [b'(', rest @ ..] => return self.open(vm, at, End::Open, rest),
                [b')', rest @ ..] => return self.close(vm, at, rest),
                [b'%', b'b', opening, closing, rest @ ..] => {
                    (self.balanced(vm, at, *opening, *closing), rest)
                }
                [b'%', b'b', ..] => return Err(vm.raise("unbalanced pattern")),
                [b'%', b'f', rest @ ..] if !rest.starts_with(b"[") => {
                    return Err(vm.raise("missing '[' after '%f' in pattern"));
                }
                [b'%', b'f', rest @ ..] => {
                    let (set, rest) = split_item(vm, rest)?;
                    let is_in = |place: usize| accepts(set, self.text.get(place).copied().unwrap_or(0));
                    ((!is_in(at.wrapping_sub(1)) && is_in(at)).then_some(at), rest)
                }
                [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                    (self.repeat_of(vm, at, digit.wrapping_sub(b'1').into())?, rest)
                }
                _ => match split_item(vm, pattern)? {
                    (item, [quantifier @ (b'?' | b'*' | b'+' | b'-'), rest @ ..]) => {
                        return self.quantified(vm, at, item, *quantifier, rest);
                    }
                    (item, rest) => {
                        (self.text.get(at).filter(|byte| accepts(item, **byte)).map(|_| at + 1), rest)
                    }
                },
            };
            let Some(next) = next else { return Ok(None) };
            at = next;
        }
    }

    fn quantified(&mut self, vm: &Vm, at: usize, item: &[u8], quantifier: u8, rest: &[u8]) -> Found {
        let text = self.text;
        let takes = |count: usize| {
            vm.meter.burn(item.len() as u64);
            vm.meter.fuel() > 0 && text.get(at + count).is_some_and(|byte| accepts(item, *byte))
        };
        let is_lazy = quantifier == b'-';
        let mut count = if is_lazy {
            0
        } else {
            (0..if quantifier == b'?' { 1 } else { usize::MAX }).take_while(|count| takes(*count)).count()
        };
        while count >= usize::from(quantifier == b'+') {
            match self.attempt(vm, at + count, rest)? {
                None if is_lazy && takes(count) => count += 1,
                None if !is_lazy && count > 0 => count -= 1,
                found => return vm.meter.check().map(|()| found),
            }
        }
        vm.meter.check().map(|()| None)
    }

    fn open(&mut self, vm: &Vm, at: usize, end: End, rest: &[u8]) -> Found {
        if self.captures.len() == MAX_CAPTURES {
            return Err(vm.raise("too many captures"));
        }
        self.captures.push((at, end));
        let found = self.attempt(vm, at, rest)?;
        if found.is_none() {
            self.captures.pop();
        }
        Ok(found)
    }

    fn close(&mut self, vm: &Vm, at: usize, rest: &[u8]) -> Found {
        let index = self
            .captures
            .iter()
            .rposition(|(_, end)| *end == End::Open)
            .ok_or_else(|| vm.raise("invalid pattern capture"))?;
        self.captures[index].1 = End::At(at);
        let found = self.attempt(vm, at, rest)?;
        if found.is_none() {
            self.captures[index].1 = End::Open;
        }
        Ok(found)
    }

    fn balanced(&self, vm: &Vm, at: usize, opening: u8, closing: u8) -> Option<usize> {
        let mut depth = 1;
        let closes = |byte: &u8| {
            vm.meter.burn(1);
            depth += if *byte == closing { -1 } else { i32::from(*byte == opening) };
            depth == 0
        };
        Some(at + 2 + self.text[at..].strip_prefix(&[opening])?.iter().position(closes)?)
    }

    fn repeat_of(&self, vm: &Vm, at: usize, index: usize) -> Found {
        match self.captures.get(index) {
            None | Some((_, End::Open)) => Err(vm.raise("invalid capture index")),
            Some((_, End::Place)) => Ok(None),
            Some((start, End::At(end))) => {
                vm.meter.burn((end - start) as u64 / 8);
                Ok(self.text[at..].starts_with(&self.text[*start..*end]).then_some(at + end - start))
            }
        }
    }
}
