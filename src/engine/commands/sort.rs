//! SORT: a collection in order, perhaps by, and as, the values of other keys.

use super::args::{self, is};
use super::{Args, Outcome, list};
use crate::engine::context::Context;
use crate::engine::effort::ELEMENT_FUEL;
use crate::engine::value::{Collection, Hash, Text, Value, ZSet};
use crate::engine::{Error, Reply, cluster, score};
use crate::structures::Bytes;
use crate::structures::order;
use crate::structures::quicklist::Side;
use crate::trace::{KeyEvent, Kind, Removal};

#[derive(Default)]
struct Options<'a> {
    by: Option<&'a [u8]>,
    /// A BY pattern had no `*`.
    is_unsorted: bool,
    gets: Vec<&'a [u8]>,
    limit: Option<(i64, i64)>,
    descending: bool,
    as_text: bool,
    destination: Option<&'a [u8]>,
}

impl<'a> Options<'a> {
    fn parse(cx: &Context, key: &[u8], mut rest: Args<'a>) -> Result<Self, Error> {
        let in_slot = |option: &str, pattern: &'a [u8]| {
            let denial = "option of SORT denied in Cluster mode when keys formed by the pattern may be in different slots.";
            let is_safe = !cx.engine.is_cluster
                || pattern == b"#"
                || cluster::pattern_slot(pattern) == Some(cluster::slot(key));
            is_safe.then_some(pattern).ok_or_else(|| Error::Other(format!("{option} {denial}")))
        };
        let mut options = Self::default();
        while let Some(option) = rest.split_off_first() {
            match rest {
                _ if is(option, "ALPHA") => options.as_text = true,
                [skip, take, after @ ..] if is(option, "LIMIT") => {
                    (options.limit, rest) = (Some((args::integer(skip)?, args::integer(take)?)), after);
                }
                [key, after @ ..] if is(option, "STORE") && !cx.is_read_only => {
                    (options.destination, rest) = (Some(*key), after)
                }
                [pattern, after @ ..] if is(option, "BY") && star_in(pattern).is_none() => {
                    (options.is_unsorted, rest) = (true, after)
                }
                [pattern, after @ ..] if is(option, "BY") => {
                    (options.by, rest) = (Some(in_slot("BY", pattern)?), after)
                }
                [pattern, after @ ..] if is(option, "GET") => {
                    options.gets.push(in_slot("GET", pattern)?);
                    rest = after;
                }
                _ => options.descending = args::one_of(option, &[("ASC", false), ("DESC", true)])?,
            }
        }
        Ok(options)
    }

    fn sort(&self, cx: &Context, elements: Vec<Bytes>) -> Result<Vec<Bytes>, Error> {
        let weigh = |element: Bytes| {
            let weight = self.by.map_or_else(
                || Ok(Some(element.clone())),
                |pattern| look_up_within_bounds(cx, pattern, &element),
            )?;
            if self.as_text {
                // A reply is sorted as C strings, which end at a zero byte.
                let end = |text: &Bytes| {
                    text.iter()
                        .position(|byte| *byte == 0 && self.destination.is_none())
                        .unwrap_or(text.len())
                };
                return Ok((0.0, weight.map(|text| text[..end(&text)].into()), element));
            }
            let number = weight.map_or(Some(0.0), |text| score::parse(&text));
            Ok((
                number.ok_or(Error::Fixed("One or more scores can't be converted into double"))?,
                Some(element.clone()),
                element,
            ))
        };
        let mut weighed: Vec<(f64, Option<Bytes>, Bytes)> =
            elements.into_iter().map(weigh).collect::<Result<_, _>>()?;
        order::sort_by(&mut weighed, |a, b| {
            let order = (a.0, &a.1).partial_cmp(&(b.0, &b.1)).unwrap_or(std::cmp::Ordering::Equal);
            if self.descending { order.reverse() } else { order }
        });
        Ok(weighed.into_iter().map(|(.., element)| element).collect())
    }
}

fn star_in(pattern: &[u8]) -> Option<usize> {
    pattern.iter().take_while(|byte| **byte != 0).position(|byte| *byte == b'*')
}

fn look_up_within_bounds(cx: &Context, pattern: &[u8], element: &[u8]) -> Result<Option<Bytes>, Error> {
    let found = look_up(cx, pattern, element);
    cx.effort
        .spend(ELEMENT_FUEL / 2 + (pattern.len() + found.as_deref().map_or(0, <[u8]>::len)) as u64)
        .map(|()| found)
}

/// The string that `name_*` or the field that `name_*->field` stands for. `#` is the element itself.
fn look_up(cx: &Context, pattern: &[u8], element: &[u8]) -> Option<Bytes> {
    if pattern == b"#" {
        return Some(element.into());
    }
    let (prefix, after) = star_in(pattern).map(|star| (&pattern[..star], &pattern[star + 1..]))?;
    match after.windows(2).position(|pair| pair == b"->").filter(|arrow| arrow + 2 < after.len()) {
        Some(arrow) => Some(
            cx.peek::<Hash>(&[prefix, element, &after[..arrow]].concat())
                .ok()??
                .peek(&after[arrow + 2..])?
                .value,
        ),
        None => Some(cx.peek::<Text>(&[prefix, element, after].concat()).ok()??.bytes().into()),
    }
}

pub fn sort(cx: &mut Context, args: Args) -> Outcome {
    let (key, mut options) = (args[0], Options::parse(cx, args[0], &args[1..])?);
    // It fails for the other types, which need no preparing.
    _ = cx.edit(key, |zset: &mut ZSet, env| zset.expand(env));
    let (trace, value) = (cx.tracer(key), cx.slot(key).map(|slot| &*slot.value));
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
        (options.is_unsorted, options.as_text, options.by) = (false, true, None);
    }
    if !options.is_unsorted {
        elements = options.sort(cx, elements)?;
        trace.look(|| KeyEvent::Sort { count: elements.len() as u32, as_text: options.as_text });
    } else if options.descending && !is_set {
        elements.reverse();
    }

    let (skip, take) = options.limit.unwrap_or((0, -1));
    let page = elements
        .iter()
        .skip(args::clamp(skip) as usize)
        .take(u32::try_from(take).unwrap_or(u32::MAX) as usize);
    let gets = if options.gets.is_empty() { &[&b"#"[..]][..] } else { &options.gets };
    let results: Vec<Option<Bytes>> = page
        .flat_map(|element| gets.iter().map(|pattern| look_up_within_bounds(cx, pattern, element)))
        .collect::<Result<_, _>>()?;
    let Some(destination) = options.destination else {
        return Ok(Reply::Array(results.into_iter().map(Reply::or_nil).collect()));
    };
    cx.delete(destination, Removal::Replaced);
    let results: Vec<&[u8]> = results.iter().map(|result| result.as_deref().unwrap_or_default()).collect();
    if results.is_empty() { Ok(Reply::Int(0)) } else { list::push(cx, destination, Side::Tail, &results) }
}
