//! Unions, intersections and differences of sets.

use super::algebra::{self, Work};
use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::value::{Collection, Scored, Set, Value};
use crate::engine::{Error, Reply};
use crate::structures::order;
use crate::structures::{Bytes, decimal};
use crate::trace::{Operation, Removal};

/// A result, and how it is built up. Its encoding, and the order in a listpack, depend on the way there.
struct Recipe {
    result: Vec<Scored>,
    /// Unless that is just the result: all that is added, and what is then removed.
    detour: Option<(Vec<Scored>, Vec<Bytes>)>,
    starts_as_intset: bool,
}

fn only_integers(members: &[Scored]) -> bool {
    members.iter().all(|(member, _)| decimal::parse_canonical(member).is_some())
}

impl Recipe {
    fn new(cx: &Context, keys: Args, operation: Operation, limit: u32) -> Result<Self, Error> {
        let mut work = Work::open(cx, keys, false)?;
        let (mut result, detour) = match operation {
            Operation::Intersection => (work.intersection(limit), None),
            Operation::Union => (work.union(), None),
            Operation::Difference => match work.difference() {
                (kept, struck) if struck.is_empty() => (kept, None),
                (kept, struck) => (algebra::without(kept.clone(), &struck), Some((kept, struck))),
            },
        };
        let starts_as_intset = if operation == Operation::Intersection {
            let fits = cx.engine.limits.exceeded(Limit::IntsetEntries, result.len() as u32).is_none();
            matches!(work.sources[0].value, Some(Value::Set(Set::Intset(_))))
                || (fits && only_integers(&result))
        } else {
            let added = detour.as_ref().map_or(&result, |(added, _)| added);
            only_integers(&added[..added.len().min(1)])
        };
        // Integers come out ascending, as they do from the intset in which Redis gathers them.
        if operation != Operation::Intersection && only_integers(&result) {
            order::sort_by_key(&mut result, |(member, _)| decimal::parse_canonical(member));
        }
        work.finish(&result);
        Ok(Self { result, detour, starts_as_intset })
    }
}

fn members(cx: &Context, keys: Args, operation: Operation) -> Outcome {
    Ok(Reply::bulks(Recipe::new(cx, keys, operation, u32::MAX)?.result.into_iter().map(|(member, _)| member)))
}

fn stored(cx: &mut Context, args: Args, operation: Operation) -> Outcome {
    let Recipe { result, detour, starts_as_intset } = Recipe::new(cx, &args[1..], operation, u32::MAX)?;
    cx.delete(args[0], Removal::Replaced);
    if result.is_empty() {
        return Ok(Reply::Int(0));
    }
    let (added, removed) = detour.unwrap_or((result, Vec::new()));
    let start = if starts_as_intset { Set::intset() } else { Set::listpack() };
    let len = cx.edit_or_create(
        args[0],
        |_| (start, None),
        |set: &mut Set, env| {
            added.iter().for_each(|(member, _)| env.store(member, |env| _ = set.add(member, env)));
            for (nth, member) in removed.iter().enumerate() {
                env.trace.nth_member(nth, member, |trace| set.remove(member, trace));
            }
            set.len()
        },
    )?;
    Ok(Reply::count(len))
}

pub fn sinter(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Intersection)
}

pub fn sunion(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Union)
}

pub fn sdiff(cx: &mut Context, args: Args) -> Outcome {
    members(cx, args, Operation::Difference)
}

pub fn sinterstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Intersection)
}

pub fn sunionstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Union)
}

pub fn sdiffstore(cx: &mut Context, args: Args) -> Outcome {
    stored(cx, args, Operation::Difference)
}

pub fn sintercard(cx: &mut Context, args: Args) -> Outcome {
    let key_count = args::at_least(1, args[0], "numkeys should be greater than 0")?;
    let too_many = Error::Fixed("Number of keys can't be greater than number of args");
    let (keys, options) = args[1..].split_at_checked(key_count as usize).ok_or(too_many)?;
    let mut limit = 0;
    for option in options.chunks(2) {
        match option {
            [name, value] if is(name, "LIMIT") => {
                limit = args::at_least(0, value, "LIMIT can't be negative")?
            }
            _ => return Err(Error::Syntax),
        }
    }
    Ok(Reply::count(
        Recipe::new(cx, keys, Operation::Intersection, args::zero_as_unlimited(limit))?.result.len(),
    ))
}
