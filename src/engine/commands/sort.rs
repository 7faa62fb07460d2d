//! SORT: a collection in order, perhaps by, and as, the values of other keys.

use std::cmp::Ordering;

use super::args::{self, is};
use super::{Args, Outcome, list};
use crate::engine::context::Context;
use crate::engine::effort::ELEMENT_FUEL;
use crate::engine::value::{Collection, Hash, Text, Value, ZSet};
use crate::engine::{Error, Reply, cluster, score};
use crate::structures::Bytes;
use crate::structures::quicklist::Side;
use crate::trace::{KeyEvent, Kind, Removal};

#[derive(Default)]
struct Options<'a> {
    by: Option<&'a [u8]>,
    /// A BY pattern had no `*`.
    is_unsorted: bool,
    gets: Vec<&'a [u8]>,
    /// LIMIT. Without a count, all the rest are taken.
    skip: u32,
    take: Option<u32>,
    descending: bool,
    as_text: bool,
    destination: Option<&'a [u8]>,
}

/// An element, and what it is sorted by: a number, or with ALPHA a text. Equal numbers go by the element.
struct Weighed {
    number: f64,
    text: Option<Bytes>,
    element: Bytes,
}

impl<'a> Options<'a> {
    fn parse(cx: &Context, key: &[u8], mut rest: Args<'a>) -> Result<Self, Error> {
        let mut options = Self::default();
        while let Some(option) = rest.split_off_first() {
            match option {
                _ if is(option, "ASC") => options.descending = false,
                _ if is(option, "DESC") => options.descending = true,
                _ if is(option, "ALPHA") => options.as_text = true,
                _ if is(option, "LIMIT") => {
                    let [skip, take] = args::take(&mut rest)?;
                    options.skip = args::clamp(args::integer(skip)?);
                    options.take = u32::try_from(args::integer(take)?).ok();
                }
                _ if is(option, "STORE") && !cx.is_read_only => {
                    let [destination] = args::take(&mut rest)?;
                    options.destination = Some(destination);
                }
                _ if is(option, "BY") => {
                    let [pattern] = args::take(&mut rest)?;
                    if star_in(pattern).is_none() {
                        options.is_unsorted = true;
                    } else {
                        check_slot(cx, key, "BY", pattern)?;
                        options.by = Some(pattern);
                    }
                }
                _ if is(option, "GET") => {
                    let [pattern] = args::take(&mut rest)?;
                    check_slot(cx, key, "GET", pattern)?;
                    options.gets.push(pattern);
                }
                _ => return Err(Error::Syntax),
            }
        }
        Ok(options)
    }

    fn sort(&self, cx: &Context, elements: Vec<Bytes>) -> Result<Vec<Bytes>, Error> {
        let mut weighed = Vec::with_capacity(elements.len());
        for element in elements {
            weighed.push(self.weigh(cx, element)?);
        }
        weighed.sort_by(|a, b| {
            let by_number = a.number.partial_cmp(&b.number).unwrap_or(Ordering::Equal);
            let order = by_number.then_with(|| a.text.cmp(&b.text));
            if self.descending { order.reverse() } else { order }
        });
        Ok(weighed.into_iter().map(|weighed| weighed.element).collect())
    }

    fn weigh(&self, cx: &Context, element: Bytes) -> Result<Weighed, Error> {
        let weight = match self.by {
            Some(pattern) => look_up_within_bounds(cx, pattern, &element)?,
            None => Some(element.clone()),
        };
        if self.as_text {
            // A reply is sorted as C strings, which end at a zero byte.
            let text = if self.destination.is_none() { weight.map(up_to_zero) } else { weight };
            return Ok(Weighed { number: 0.0, text, element });
        }
        let number = match weight {
            Some(text) => score::parse(&text)
                .ok_or(Error::Fixed("One or more scores can't be converted into double"))?,
            None => 0.0,
        };
        Ok(Weighed { number, text: Some(element.clone()), element })
    }
}

fn up_to_zero(text: Bytes) -> Bytes {
    match text.iter().position(|byte| *byte == 0) {
        Some(zero) => text[..zero].into(),
        None => text,
    }
}

/// In a cluster, all the keys that a pattern can form must be in the slot of the sorted key.
fn check_slot(cx: &Context, key: &[u8], option: &str, pattern: &[u8]) -> Result<(), Error> {
    if !cx.engine.is_cluster || pattern == b"#" || cluster::pattern_slot(pattern) == Some(cluster::slot(key))
    {
        return Ok(());
    }
    let denial = "denied in Cluster mode when keys formed by the pattern may be in different slots.";
    Err(Error::Other(format!("{option} option of SORT {denial}")))
}

fn star_in(pattern: &[u8]) -> Option<usize> {
    pattern.iter().take_while(|byte| **byte != 0).position(|byte| *byte == b'*')
}

fn look_up_within_bounds(cx: &Context, pattern: &[u8], element: &[u8]) -> Result<Option<Bytes>, Error> {
    let found = look_up(cx, pattern, element);
    let bytes = pattern.len() + found.as_deref().map_or(0, <[u8]>::len);
    cx.effort.spend(ELEMENT_FUEL / 2 + bytes as u64)?;
    Ok(found)
}

/// The string that `name_*` or the field that `name_*->field` stands for. `#` is the element itself.
fn look_up(cx: &Context, pattern: &[u8], element: &[u8]) -> Option<Bytes> {
    if pattern == b"#" {
        return Some(element.into());
    }
    let star = star_in(pattern)?;
    let key_ending_in = |suffix: &[u8]| [&pattern[..star], element, suffix].concat();
    let after = &pattern[star + 1..];
    if let Some(arrow) = after.windows(2).position(|pair| pair == b"->")
        && let field @ [_, ..] = &after[arrow + 2..]
    {
        let hash = cx.peek::<Hash>(&key_ending_in(&after[..arrow])).ok()??;
        return Some(hash.peek(field)?.value);
    }
    let text = cx.peek::<Text>(&key_ending_in(after)).ok()??;
    Some(text.bytes().into())
}

pub fn sort(cx: &mut Context, args: Args) -> Outcome {
    let key = args[0];
    let mut options = Options::parse(cx, key, &args[1..])?;
    cx.notify_misses(&[key]);
    // It fails for the other types, which need no preparing.
    _ = cx.edit(key, |zset: &mut ZSet, env| zset.expand(env));
    let trace = cx.tracer(key);
    let value = cx.slot(key).map(|slot| &*slot.value);
    let mut elements: Vec<Bytes> = match value {
        None => Vec::new(),
        Some(Value::List(list)) => list.range(0..list.len(), trace),
        Some(Value::Set(set)) => set.iter(trace).collect(),
        Some(Value::ZSet(zset)) => zset.iter(trace).map(|(member, _)| member).collect(),
        Some(_) => return Err(Error::WrongType),
    };
    // A set has no order of its own, and what is stored or seen by a script must be repeatable.
    let is_set = value.is_some_and(|value| value.kind() == Kind::Set);
    if options.is_unsorted && is_set && options.destination.is_some() {
        options.is_unsorted = false;
        options.as_text = true;
        options.by = None;
    }
    if !options.is_unsorted {
        elements = options.sort(cx, elements)?;
        trace.look(|| KeyEvent::Sort { count: elements.len() as u32, as_text: options.as_text });
    } else if options.descending && !is_set {
        elements.reverse();
    }

    if options.gets.is_empty() {
        options.gets.push(b"#");
    }
    let take = options.take.unwrap_or(u32::MAX);
    let mut results = Vec::new();
    for element in elements.iter().skip(options.skip as usize).take(take as usize) {
        for pattern in &options.gets {
            results.push(look_up_within_bounds(cx, pattern, element)?);
        }
    }
    let Some(destination) = options.destination else {
        return Ok(Reply::Array(results.into_iter().map(Reply::or_nil).collect()));
    };
    cx.delete(destination, Removal::Replaced);
    let results: Vec<&[u8]> = results.iter().map(|result| result.as_deref().unwrap_or_default()).collect();
    if results.is_empty() { Ok(Reply::Int(0)) } else { list::push(cx, destination, Side::Tail, &results) }
}
