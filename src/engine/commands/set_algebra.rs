//! Unions, intersections and differences of sets.

use std::collections::BTreeSet;

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::value::{Collection, Set};
use crate::engine::{Error, Reply};
use crate::structures::{Bytes, decimal};
use crate::trace::{Removal, Tracer};

type Source<'a> = Option<(&'a Set, Tracer<'a>)>;

/// How a result is built up. Its encoding, and the order in a listpack, depend on the way there.
#[derive(Default)]
struct Recipe {
    added: Vec<Bytes>,
    then_removed: Vec<Bytes>,
}

fn open<'a>(cx: &'a Context, keys: Args) -> Result<Vec<Source<'a>>, Error> {
    keys.iter().map(|key| cx.read::<Set>(key)).collect()
}

fn members<'a>(source: &Source<'a>) -> impl Iterator<Item = Bytes> + use<'a> {
    source.iter().map(|&(set, trace)| set.iter(trace)).next().into_iter().flatten()
}

fn holds(source: &Source, member: &[u8]) -> bool {
    source.is_some_and(|(set, trace)| set.peek(member, trace))
}

fn size(source: &Source) -> u64 {
    source.map_or(0, |(set, _)| set.len().into())
}

/// Walks the smallest set and probes the others, smallest first, so that misses come early.
fn intersection(cx: &Context, keys: Args, limit: u32) -> Result<Vec<Bytes>, Error> {
    let mut sources = open(cx, keys)?;
    sources.sort_by_key(size);
    let in_all = |member: &Bytes| sources[1..].iter().all(|other| holds(other, member));
    Ok(members(&sources[0]).filter(in_all).take(limit as usize).collect())
}

fn union(cx: &Context, keys: Args) -> Result<Recipe, Error> {
    let mut seen = BTreeSet::new();
    let added =
        open(cx, keys)?.iter().flat_map(members).filter(|member| seen.insert(member.clone())).collect();
    Ok(Recipe { added, ..Recipe::default() })
}

fn difference(cx: &Context, keys: Args) -> Result<Recipe, Error> {
    let mut sources = open(cx, keys)?;
    if keys[1..].contains(&keys[0]) {
        return Ok(Recipe::default());
    }
    // Either probe the others for each member of the first, or copy it and strike theirs out.
    let probing_cost = size(&sources[0]) * sources.iter().flatten().count() as u64 / 2;
    if probing_cost > sources.iter().map(size).sum() {
        return Ok(Recipe {
            added: members(&sources[0]).collect(),
            then_removed: sources[1..].iter().flat_map(members).collect(),
        });
    }
    sources[1..].sort_by_key(|source| std::cmp::Reverse(size(source)));
    let added = members(&sources[0])
        .filter(|member| !sources[1..].iter().any(|other| holds(other, member)))
        .collect();
    Ok(Recipe { added, ..Recipe::default() })
}

impl Recipe {
    /// All integers come out ascending, as they do from the intset in which Redis gathers them.
    fn into_reply(mut self) -> Reply {
        let removed = BTreeSet::from_iter(self.then_removed);
        self.added.retain(|member| !removed.contains(member));
        if only_integers(&self.added) {
            self.added.sort_by_cached_key(|member| decimal::parse_canonical(member));
        }
        Reply::bulks(self.added)
    }

    fn store(self, cx: &mut Context, key: &[u8], start: Set) -> Outcome {
        cx.delete(key, Removal::Replaced);
        if self.added.is_empty() {
            return Ok(Reply::Int(0));
        }
        let len = cx.edit_or_create(
            key,
            |_| (start, None),
            |set: &mut Set, env| {
                self.added.iter().for_each(|member| env.store(member, |env| _ = set.add(member, env)));
                for (nth, member) in self.then_removed.iter().enumerate() {
                    env.trace.nth_member(nth, member, |trace| set.remove(member, trace));
                }
                set.len()
            },
        )?;
        Ok(Reply::count(len))
    }
}

fn only_integers(members: &[Bytes]) -> bool {
    members.iter().all(|member| decimal::parse_canonical(member).is_some())
}

/// The empty set to gather members in: an intset, unless the first would convert it at once.
fn start_for(members: &[Bytes]) -> Set {
    if only_integers(&members[..members.len().min(1)]) { Set::intset() } else { Set::listpack() }
}

pub fn sinter(cx: &mut Context, args: Args) -> Outcome {
    intersection(cx, args, u32::MAX).map(Reply::bulks)
}

pub fn sunion(cx: &mut Context, args: Args) -> Outcome {
    union(cx, args).map(Recipe::into_reply)
}

pub fn sdiff(cx: &mut Context, args: Args) -> Outcome {
    difference(cx, args).map(Recipe::into_reply)
}

pub fn sinterstore(cx: &mut Context, args: Args) -> Outcome {
    let added = intersection(cx, &args[1..], u32::MAX)?;
    let fits_intset = cx.engine.limits.exceeded(Limit::IntsetEntries, added.len() as u32).is_none();
    let from_intset = open(cx, &args[1..])?
        .into_iter()
        .min_by_key(size)
        .flatten()
        .is_some_and(|(set, _)| matches!(set, Set::Intset(_)));
    let start =
        if from_intset || (fits_intset && only_integers(&added)) { Set::intset() } else { Set::listpack() };
    Recipe { added, ..Recipe::default() }.store(cx, args[0], start)
}

pub fn sunionstore(cx: &mut Context, args: Args) -> Outcome {
    let recipe = union(cx, &args[1..])?;
    let start = start_for(&recipe.added);
    recipe.store(cx, args[0], start)
}

pub fn sdiffstore(cx: &mut Context, args: Args) -> Outcome {
    let recipe = difference(cx, &args[1..])?;
    let start = start_for(&recipe.added);
    recipe.store(cx, args[0], start)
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
    Ok(Reply::count(intersection(cx, keys, args::zero_as_unlimited(limit))?.len()))
}
