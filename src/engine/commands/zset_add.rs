//! ZADD, and ZINCRBY, which is ZADD with INCR. GEOADD ends here too, once its places are scores.
//!
//! All the arguments are parsed first, so a bad score at the end adds nothing. The members then go
//! in one at a time, and the options decide for each whether it is added, changed or left alone.

use smallvec::SmallVec;

use super::args::{self, is};
use super::{Args, Notifies, Outcome};
use crate::engine::context::Context;
use crate::engine::value::{AddRule, Added, Env, ZSet};
use crate::engine::{Error, Reply};
use crate::trace::Tracer;
use crate::trace::data::Intent;

pub fn zadd(cx: &mut Context, args: Args) -> Outcome {
    let add = Add::parse(&args[1..], AddRule::default())?;
    add.apply(cx, args[0], |_, _| {})
}

pub fn zincrby(cx: &mut Context, args: Args) -> Outcome {
    let add = Add::parse(&args[1..], AddRule { increment: true, ..AddRule::default() })?;
    add.apply(cx, args[0], |_, _| {})
}

#[derive(Default)]
pub struct Add<'a> {
    pub rule: AddRule,
    /// CH: the reply also counts the members whose score changed.
    pub counts_changed: bool,
    pub pairs: SmallVec<[Pair<'a>; 2]>,
}

pub struct Pair<'a> {
    pub score: f64,
    pub member: &'a [u8],
}

/// What became of the members.
#[derive(Default)]
struct Tally {
    new: u32,
    changed: u32,
    /// The last member's score now, unless the options left that member alone.
    last_score: Option<f64>,
}

impl<'a> Add<'a> {
    /// `[NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]`
    fn parse(mut rest: Args<'a>, rule: AddRule) -> Result<Self, Error> {
        let mut add = Self { rule, ..Self::default() };
        while let [option, after @ ..] = rest {
            match option {
                _ if is(option, "NX") => add.rule.only_new = true,
                _ if is(option, "XX") => add.rule.only_existing = true,
                _ if is(option, "GT") => add.rule.only_greater = true,
                _ if is(option, "LT") => add.rule.only_less = true,
                _ if is(option, "INCR") => add.rule.increment = true,
                _ if is(option, "CH") => add.counts_changed = true,
                _ => break,
            }
            rest = after;
        }

        let (pairs, left_over) = rest.as_chunks();
        if pairs.is_empty() || !left_over.is_empty() {
            return Err(Error::Syntax);
        }
        check_options(add.rule, pairs.len())?;
        for [score, member] in pairs {
            add.pairs.push(Pair { score: args::float(score)?, member });
        }
        Ok(add)
    }

    /// `introduce` runs before the nth pair goes in. GEOADD shows there how a place became a score.
    pub fn apply(&self, cx: &mut Context, key: &[u8], introduce: impl Fn(usize, Tracer)) -> Outcome {
        if self.rule.increment {
            cx.notifies = Notifies::As(&["zincr"]);
        }
        // XX adds nothing new, so it makes no key either.
        if !self.rule.only_existing {
            let count = self.pairs.len() as u32;
            let first_length = self.pairs[0].member.len() as u32;
            cx.create_if_missing(key, |limits| ZSet::expecting(count, first_length, limits));
        }
        let tally = match cx.edit(key, |zset, env| self.add_each(zset, env, introduce))? {
            Some(tally) => tally?,
            None => Tally::default(),
        };

        if self.rule.increment {
            // With INCR there is one member, and the reply is its score.
            return Ok(tally.last_score.map_or(Reply::Nil, Reply::score));
        }
        let count = if self.counts_changed { tally.new + tally.changed } else { tally.new };
        Ok(Reply::count(count))
    }

    fn add_each(
        &self,
        zset: &mut ZSet,
        env: &mut Env,
        introduce: impl Fn(usize, Tracer),
    ) -> Result<Tally, Error> {
        zset.expect(self.pairs.len() as u32, env);
        let may_be_refused = self.rule.only_new || self.rule.only_greater || self.rule.only_less;
        let intent = if self.rule.increment && !may_be_refused { Intent::Increment } else { Intent::Write };
        let mut tally = Tally::default();
        for (nth, pair) in self.pairs.iter().enumerate() {
            let added = env.watch_nth(zset, intent, nth, pair.member, |zset, env| {
                introduce(nth, env.trace);
                zset.add(pair.member, pair.score, self.rule, env)
            })?;
            tally.note(added);
        }
        Ok(tally)
    }
}

fn check_options(rule: AddRule, pair_count: usize) -> Result<(), Error> {
    if rule.only_new && rule.only_existing {
        return Err(Error::Fixed("XX and NX options at the same time are not compatible"));
    }
    let compares_scores = rule.only_greater || rule.only_less;
    if (rule.only_greater && rule.only_less) || (rule.only_new && compares_scores) {
        return Err(Error::Fixed("GT, LT, and/or NX options at the same time are not compatible"));
    }
    if rule.increment && pair_count > 1 {
        return Err(Error::Fixed("INCR option supports a single increment-element pair"));
    }
    Ok(())
}

impl Tally {
    fn note(&mut self, added: Added) {
        match added {
            Added::New(_) => self.new += 1,
            Added::Changed(_) => self.changed += 1,
            Added::Same(_) | Added::Refused => {}
        }
        self.last_score = match added {
            Added::New(score) | Added::Changed(score) | Added::Same(score) => Some(score),
            Added::Refused => None,
        };
    }
}
