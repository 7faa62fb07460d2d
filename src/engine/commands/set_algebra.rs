//! SINTER, SUNION, SDIFF and their kin.
//!
//! [`super::algebra`] works out which members are in the result. What is left for this file is the
//! form that a stored result takes. A set never returns to a smaller encoding, so that depends on
//! what it starts as and on all that passes through it, and both must be as in Redis.

use super::algebra::{Accepts, Difference, Work};
use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::value::{Collection, Scored, Set, Value};
use crate::engine::{Error, Reply};
use crate::structures::decimal;
use crate::trace::{Operation, Removal};

pub fn sinter(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Intersection)
}

pub fn sunion(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Union)
}

pub fn sdiff(cx: &mut Context, args: Args) -> Outcome {
    reply(cx, args, Operation::Difference)
}

fn reply(cx: &Context, keys: Args, operation: Operation) -> Outcome {
    let result = Recipe::work_out(cx, keys, operation)?.result;
    Ok(Reply::bulks(result.into_iter().map(|(member, _)| member)))
}

pub fn sinterstore(cx: &mut Context, args: Args) -> Outcome {
    Recipe::work_out(cx, &args[1..], Operation::Intersection)?.store(cx, args[0])
}

pub fn sunionstore(cx: &mut Context, args: Args) -> Outcome {
    Recipe::work_out(cx, &args[1..], Operation::Union)?.store(cx, args[0])
}

pub fn sdiffstore(cx: &mut Context, args: Args) -> Outcome {
    Recipe::work_out(cx, &args[1..], Operation::Difference)?.store(cx, args[0])
}

/// `numkeys key [key ...] [LIMIT limit]`
pub fn sintercard(cx: &mut Context, args: Args) -> Outcome {
    let key_count = args::at_least(1, args[0], "numkeys should be greater than 0")?;
    let Some((keys, mut rest)) = args[1..].split_at_checked(key_count as usize) else {
        return Err(Error::Fixed("Number of keys can't be greater than number of args"));
    };
    let mut limit = u32::MAX;
    while !rest.is_empty() {
        let [option, value] = args::take(&mut rest)?;
        if !is(option, "LIMIT") {
            return Err(Error::Syntax);
        }
        limit = args::cardinality_limit(value)?;
    }

    let mut work = Work::open(cx, keys, Accepts::SetsOnly)?;
    let result = work.intersection(limit);
    work.finish(Operation::Intersection, &result);
    Ok(Reply::count(result.len()))
}

/// A result, and how to build it up.
struct Recipe {
    result: Vec<Scored>,
    starts_as_intset: bool,
    /// For a difference that first adds more than its result, then strikes some out again.
    detour: Option<Difference>,
}

impl Recipe {
    fn work_out(cx: &Context, keys: Args, operation: Operation) -> Result<Self, Error> {
        let mut work = Work::open(cx, keys, Accepts::SetsOnly)?;
        let recipe = match operation {
            Operation::Intersection => Self::of_intersection(cx, &mut work),
            Operation::Union => Self::gathered(work.union()),
            Operation::Difference => Self::of_difference(work.difference()),
        };
        work.finish(operation, &recipe.result);
        Ok(recipe)
    }

    fn of_intersection(cx: &Context, work: &mut Work) -> Self {
        let result = work.intersection(u32::MAX);
        let smallest_is_intset = matches!(work.sources[0].value, Some(Value::Set(Set::Intset(_))));
        let is_few = cx.engine.limits.exceeded(Limit::IntsetEntries, result.len() as u32).is_none();
        let starts_as_intset = smallest_is_intset || (is_few && result.iter().all(is_integer));
        Self { result, starts_as_intset, detour: None }
    }

    fn of_difference(difference: Difference) -> Self {
        if difference.struck.is_empty() {
            return Self::gathered(difference.kept);
        }
        Self {
            result: Self::gathered(difference.clone().into_result()).result,
            starts_as_intset: difference.kept.first().is_none_or(is_integer),
            detour: Some(difference),
        }
    }

    /// Redis gathers a union or a difference in an intset for as long as it can, so a result that is
    /// all integers comes out ascending.
    fn gathered(mut result: Vec<Scored>) -> Self {
        if result.iter().all(is_integer) {
            result.sort_by_key(|(member, _)| decimal::parse_canonical(member));
        }
        Self { starts_as_intset: result.first().is_none_or(is_integer), result, detour: None }
    }

    /// Replaces whatever `key` held. An empty result leaves no key.
    fn store(self, cx: &mut Context, key: &[u8]) -> Outcome {
        cx.delete(key, Removal::Replaced);
        if self.result.is_empty() {
            return Ok(Reply::Int(0));
        }
        let empty = if self.starts_as_intset { Set::intset() } else { Set::listpack() };
        cx.create_if_missing(key, |_| (empty, None));

        let Difference { kept, struck } =
            self.detour.unwrap_or(Difference { kept: self.result, struck: Vec::new() });
        let len = cx.edit(key, |set: &mut Set, env| {
            for (member, _) in &kept {
                env.store(member, |env| _ = set.add(member, env));
            }
            for (nth, member) in struck.iter().enumerate() {
                env.trace.nth_member(nth, member, |trace| set.remove(member, trace));
            }
            set.len()
        })?;
        Ok(Reply::count(len.unwrap_or(0)))
    }
}

fn is_integer((member, _): &Scored) -> bool {
    decimal::parse_canonical(member).is_some()
}
