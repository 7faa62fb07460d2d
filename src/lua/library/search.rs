//! The string functions that take a pattern.

use std::ops::Range;

use super::pattern::Matcher;
use super::string::from_start;
use super::{one, several};
use crate::lua::heap::Closure;
use crate::lua::value::{Fault, Native, Outcome, Value};
use crate::lua::vm::Vm;

static NEXT_MATCH: Native = Native("gmatch", Some(next_match));

fn first_match(
    vm: &Vm,
    matcher: &mut Matcher,
    starts: impl Iterator<Item = usize>,
) -> Result<Option<Range<usize>>, Fault> {
    for start in starts {
        if let Some(end) = matcher.match_at(vm, start)? {
            return Ok(Some(start..end));
        }
    }
    Ok(None)
}

fn captures(vm: &Vm, matcher: &Matcher, whole: &Range<usize>, least: usize) -> Outcome {
    (0..matcher.capture_count().max(least)).map(|index| matcher.capture(vm, index, whole)).collect()
}

/// `string.find` if `gives_places`, else `string.match`.
pub fn find(vm: &mut Vm, args: &[Value], gives_places: bool) -> Outcome {
    let text = vm.text(args, 0)?;
    let pattern = vm.text(args, 1)?;
    let start = from_start(vm.integer_or(args, 2, 1)?, text.len()).max(1) - 1;
    let mut matcher = Matcher::new(vm, &text, &pattern);
    let is_special = |byte: &u8| b"^$*+?.([%-".contains(byte);
    vm.meter.burn(pattern.len() as u64);
    let found = if gives_places
        && (args.get(3).is_some_and(Value::is_true)
            || !pattern.iter().take_while(|byte| **byte != 0).any(is_special))
    {
        let is_here = |at: &usize| {
            let same = text[*at..].iter().zip(&pattern[..]).take_while(|(a, b)| a == b).count();
            vm.meter.burn(1 + same as u64 / 2);
            same == pattern.len() || vm.meter.fuel() < 0
        };
        (start..=text.len()).find(is_here).map(|at| at..at + pattern.len())
    } else {
        let last = if matcher.take_anchor() { start } else { text.len() };
        first_match(vm, &mut matcher, start..=last)?
    };
    let Some(whole) = vm.meter.check().map(|()| found)? else { return one(Value::Nil) };
    let places = [whole.start + 1, whole.end].map(Value::from).into_iter().filter(|_| gives_places);
    Ok(places.chain(captures(vm, &matcher, &whole, usize::from(!gives_places))?).collect())
}

/// The iterator's table holds the text, the pattern and where to go on.
pub fn all_matches(vm: &mut Vm, args: &[Value]) -> Outcome {
    let parts = [vm.new_text(vm.text(args, 0)?)?, vm.new_text(vm.text(args, 1)?)?, 0.0.into()];
    let state = vm.new_table();
    for (index, part) in (1_usize..).zip(parts) {
        vm.raw_set(state, index.into(), part)?;
    }
    one(vm.new_closure(Closure::Bound(&NEXT_MATCH, state)))
}

fn next_match(vm: &mut Vm, args: &[Value]) -> Outcome {
    let state = vm.table_argument(args, 0)?;
    let [text, pattern, start] = [1_usize, 2, 3].map(|index| vm.raw_get(state, &index.into()));
    let mut matcher = Matcher::new(vm, text.bytes(), pattern.bytes());
    let Some(whole) =
        first_match(vm, &mut matcher, start.to_number().unwrap_or(0.0) as usize..=text.bytes().len())?
    else {
        return several([]);
    };
    vm.raw_set(state, 3_usize.into(), whole.end.max(whole.start + 1).into())?;
    captures(vm, &matcher, &whole, 1)
}

pub fn substitute(vm: &mut Vm, args: &[Value]) -> Outcome {
    let text = vm.text(args, 0)?;
    let pattern = vm.text(args, 1)?;
    let most = vm.integer_or(args, 3, text.len() as i64 + 1)?;
    let replacement = args.get(2).filter(|value| !matches!(value, Value::Nil | Value::Bool(_) | Value::Null));
    let replacement = replacement.ok_or_else(|| vm.bad_argument(2, "string/function/table expected"))?;
    let mut matcher = Matcher::new(vm, &text, &pattern);
    let mut out = Vec::new();
    let mut at = 0;
    let mut count = 0;
    let is_anchored = matcher.take_anchor();

    while count < most && at <= text.len() {
        let end = matcher.match_at(vm, at)?;
        if let Some(end) = end {
            count += 1;
            vm.holding(out.len(), |vm| replace(vm, &matcher, &(at..end), replacement, &mut out))?;
        }
        at = match end.filter(|end| *end > at) {
            Some(end) => end,
            None => vm.append(&mut out, text.get(at..=at).unwrap_or_default()).map(|()| at + 1)?,
        };
        if is_anchored {
            break;
        }
    }
    vm.append(&mut out, text.get(at..).unwrap_or_default())?;
    several([vm.new_text(out)?, (count as f64).into()])
}

fn replace(
    vm: &mut Vm,
    matcher: &Matcher,
    whole: &Range<usize>,
    replacement: &Value,
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    let value = match (replacement.to_text(), replacement) {
        (Some(template), _) => return expand(vm, matcher, whole, &template, out),
        (None, Value::Table(_)) => vm.index(replacement, &matcher.capture(vm, 0, whole)?)?,
        (None, function) => vm.call_for_one(function.clone(), &captures(vm, matcher, whole, 1)?)?,
    };
    vm.burn_conversion(&value);
    match value.to_text() {
        Some(text) => vm.append(out, &text),
        None if value.is_true() => {
            Err(vm.raise(&format!("invalid replacement value (a {})", value.type_name())))
        }
        None => vm.append(out, &matcher.text[whole.clone()]),
    }
}

fn expand(
    vm: &Vm,
    matcher: &Matcher,
    whole: &Range<usize>,
    mut template: &[u8],
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    while let Some(byte) = template.split_off_first() {
        if *byte != b'%' {
            vm.append(out, &[*byte])?;
            continue;
        }
        match template.split_off_first().copied().unwrap_or(0) {
            b'0' => vm.append(out, &matcher.text[whole.clone()]),
            digit @ b'1'..=b'9' => {
                vm.append(out, &matcher.capture(vm, usize::from(digit - b'1'), whole)?.display())
            }
            escaped => vm.append(out, &[escaped]),
        }?;
    }
    Ok(())
}
