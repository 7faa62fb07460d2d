//! Random members, for SRANDMEMBER, ZRANDMEMBER, HRANDFIELD and SPOP.
//!
//! A value can draw one member, or list them all. A few members are drawn one by one. For many it is
//! cheaper to list them all once and to pick from the list.

use super::{Args, args};
use crate::engine::context::Context;
use crate::engine::value::{Collection, Env, Field, Hash, Scored, Set, Typed, ZSet};
use crate::engine::{Error, OrderedSet};
use crate::structures::Bytes;
use crate::trace::Holder;
use crate::trace::data::Intent;

/// A negative count repeats members, so a tiny set could fill all memory with one reply.
const MAX_PICKS: u32 = 1_000_000;
const MAX_PICKED_BYTES: u64 = 64 << 20;

/// What ZRANDMEMBER or HRANDFIELD asks for.
pub enum Sample {
    One,
    Several { count: i64, with_values: bool },
}

impl Sample {
    /// `[count [keyword]]`, where the keyword asks for each member's score or value too.
    pub fn parse(args: Args, keyword: &str) -> Result<Self, Error> {
        let [count, options @ ..] = args else { return Ok(Self::One) };
        let count = args::signed_count(count)?;
        let with_values = match options {
            [] => false,
            [option] if args::is(option, keyword) => true,
            _ => return Err(Error::Syntax),
        };
        // The reply is then twice as long, and its length must still be a number.
        if with_values && count.abs() > i64::MAX / 2 {
            return Err(Error::Fixed("value is out of range"));
        }
        Ok(Self::Several { count, with_values })
    }
}

/// `None` if there is no such key.
pub fn one<T: Sampled>(cx: &mut Context, key: &[u8]) -> Result<Option<T::Pick>, Error> {
    let pick = cx.edit(key, |value: &mut T, env| {
        let pick = value.one(env);
        tell_drawn(value, pick.as_slice(), env);
        pick
    })?;
    Ok(pick.flatten())
}

/// Distinct members for a positive count; independent draws for a negative one.
pub fn several<T: Sampled>(cx: &mut Context, key: &[u8], count: i64) -> Result<Vec<T::Pick>, Error> {
    let picks = cx.edit(key, |value: &mut T, env| {
        let picks = match count {
            0.. => distinct(value, args::clamp(count), env),
            ..0 => repeating(value, args::clamp(-count), env)?,
        };
        tell_drawn(value, &picks, env);
        Ok(picks)
    })?;
    picks.unwrap_or(Ok(Vec::new()))
}

fn tell_drawn<T: Sampled>(value: &T, picks: &[T::Pick], env: &Env) {
    env.trace.tell_read(value, Intent::Draw, picks.iter().map(|pick| &T::member(pick)[..]));
}

pub fn distinct<T: Sampled>(value: &T, count: u32, env: &mut Env) -> Vec<T::Pick> {
    if count >= value.len() {
        return value.all(env);
    }
    // Drawing until enough differ is slow once most draws are repeats.
    if count > value.len() / 3 {
        let mut all = value.all(env);
        env.sampling.shuffle_front(&mut all, count as usize);
        all.truncate(count as usize);
        return all;
    }

    let mut picks = Vec::new();
    let mut seen = OrderedSet::default();
    while picks.len() < count as usize
        && let Some(pick) = value.one(env)
    {
        if seen.insert(T::member(&pick).clone()) {
            picks.push(pick);
        }
    }
    picks
}

fn repeating<T: Sampled>(value: &T, count: u32, env: &mut Env) -> Result<Vec<T::Pick>, Error> {
    if count > MAX_PICKS {
        return Err(too_large());
    }
    let listed = if count > value.len() { Some(value.all(env)) } else { None };

    let mut picks = Vec::new();
    let mut bytes = 0;
    for _ in 0..count {
        let pick = match &listed {
            Some(all) => all.get(env.sampling.below(all.len() as u32) as usize).cloned(),
            None => value.one(env),
        };
        let Some(pick) = pick else { break };
        bytes += T::member(&pick).len() as u64;
        if bytes > MAX_PICKED_BYTES {
            return Err(too_large());
        }
        picks.push(pick);
    }
    Ok(picks)
}

fn too_large() -> Error {
    let megabytes = MAX_PICKED_BYTES >> 20;
    Error::Other(format!("zscope returns at most {MAX_PICKS} random members or {megabytes} MB at once"))
}

/// A type that members can be drawn from.
pub trait Sampled: Typed + Holder {
    /// A member, with its score or value if it has one.
    type Pick: Clone;

    fn member(pick: &Self::Pick) -> &Bytes;
    fn one(&self, env: &mut Env) -> Option<Self::Pick>;
    fn all(&self, env: &Env) -> Vec<Self::Pick>;
}

impl Sampled for Set {
    type Pick = Bytes;

    fn member(pick: &Bytes) -> &Bytes {
        pick
    }

    fn one(&self, env: &mut Env) -> Option<Bytes> {
        self.sample(env.sampling, env.trace)
    }

    fn all(&self, env: &Env) -> Vec<Bytes> {
        self.iter(env.trace).collect()
    }
}

impl Sampled for ZSet {
    type Pick = Scored;

    fn member(pick: &Scored) -> &Bytes {
        &pick.0
    }

    fn one(&self, env: &mut Env) -> Option<Scored> {
        self.sample(env.sampling, env.trace)
    }

    fn all(&self, env: &Env) -> Vec<Scored> {
        self.by_rank(0..self.len(), true, env.trace)
    }
}

impl Sampled for Hash {
    type Pick = Field;

    fn member(pick: &Field) -> &Bytes {
        &pick.name
    }

    fn one(&self, env: &mut Env) -> Option<Field> {
        self.sample(env.sampling, env.trace)
    }

    fn all(&self, env: &Env) -> Vec<Field> {
        self.iter(env.trace).collect()
    }
}
