//! Several random members, for SRANDMEMBER, ZRANDMEMBER, HRANDFIELD and SPOP.

use super::{Args, args};
use crate::engine::Error;
use crate::engine::value::{Collection, Env, Field, Hash, Scored, Set, ZSet};
use crate::structures::Bytes;
use crate::structures::dict::Dict;

/// A negative count repeats members, so a tiny set could fill all memory with one reply.
const MAX_PICKS: u32 = 1_000_000;
const MAX_PICKED_BYTES: u64 = 64 << 20;

pub trait Sampled: Collection {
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

/// `[count [keyword]]`: the count, and whether the keyword is there.
pub fn parse_count(args: Args, keyword: &str) -> Result<Option<(i64, bool)>, Error> {
    let Some((count, options)) = args.split_first() else { return Ok(None) };
    match (args::signed_count(count)?, options) {
        (count, []) => Ok(Some((count, false))),
        (count, [option]) if args::is(option, keyword) => (count.abs() <= i64::MAX / 2)
            .then_some(Some((count, true)))
            .ok_or(Error::Fixed("value is out of range")),
        _ => Err(Error::Syntax),
    }
}

/// Distinct members for a positive count; independent draws for a negative one.
pub fn several<T: Sampled>(value: &T, count: i64, env: &mut Env) -> Result<Vec<T::Pick>, Error> {
    if count >= 0 {
        Ok(distinct(value, args::clamp(count), env))
    } else {
        repeating(value, args::clamp(-count), env)
    }
}

pub fn distinct<T: Sampled>(value: &T, count: u32, env: &mut Env) -> Vec<T::Pick> {
    // Drawing until enough differ is slow once most draws are repeats.
    if count > value.len() / 3 {
        let mut all = value.all(env);
        if count < value.len() {
            env.sampling.shuffle_front(&mut all, count as usize);
            all.truncate(count as usize);
        }
        return all;
    }
    let mut seen = Dict::default();
    let draws = std::iter::from_fn(|| value.one(env));
    draws.filter(|pick| seen.note(T::member(pick))).take(count as usize).collect()
}

fn repeating<T: Sampled>(value: &T, count: u32, env: &mut Env) -> Result<Vec<T::Pick>, Error> {
    let too_large = || {
        Error::Other(format!(
            "zscope returns at most {MAX_PICKS} random members or {} MB at once",
            MAX_PICKED_BYTES >> 20
        ))
    };
    if count > MAX_PICKS {
        return Err(too_large());
    }
    let all = (count > value.len()).then(|| value.all(env));
    let draw = || match &all {
        Some(all) => all.get(env.sampling.below(all.len() as u32) as usize).cloned(),
        None => value.one(env),
    };
    let mut bytes = 0;
    let within_limit = |pick: T::Pick| {
        bytes += T::member(&pick).len() as u64;
        if bytes > MAX_PICKED_BYTES { Err(too_large()) } else { Ok(pick) }
    };
    std::iter::from_fn(draw).take(count as usize).map(within_limit).collect()
}
