//! Counting different elements in a HyperLogLog.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::value::{Env, Text};
use crate::engine::{Error, Reply};
use crate::structures::hyperloglog::{self as sketch, Corrupt, REGISTERS};
use crate::trace::{SketchEvent as Did, Tracer};

/// Of the keys of a union.
const MOST_DRAWN: usize = 8;
const CORRUPT: Error = Error::Coded("INVALIDOBJ Corrupted HLL object detected");

fn open<'a>(cx: &'a Context, key: &[u8]) -> Result<Option<&'a [u8]>, Error> {
    match cx.peek::<Text>(key)? {
        Some(text) if !text.is_sketch() => {
            Err(Error::Coded("WRONGTYPE Key is not a valid HyperLogLog string value."))
        }
        text => Ok(text.map(Text::bytes)),
    }
}

/// A missing key starts empty.
fn edit<R: Default>(
    cx: &mut Context,
    key: &[u8],
    work: impl FnOnce(&mut Text, &mut Env) -> Result<R, Corrupt>,
) -> Result<R, Error> {
    open(cx, key)?;
    let outcome = cx.edit_or_create(
        key,
        |_| (Text::raw(sketch::empty()), None),
        |text: &mut Text, env| {
            let outcome = work(text, env);
            // A corrupt one is drawn as bytes, which its events do not describe.
            if env.trace.is_on() && sketch::registers(text.bytes()).is_err() {
                text.report_whole(env.trace.quiet());
            }
            Some(outcome)
        },
    )?;
    Ok(outcome.transpose().or(Err(CORRUPT))?.unwrap_or_default())
}

/// `work` raises one register. It also gets the most bytes that a sparse string may have.
fn raise<R>(text: &mut Text, env: &Env, work: impl FnOnce(&mut Vec<u8>, usize) -> R) -> R {
    let limit = args::clamp(env.limits.get(Limit::SparseBytes));
    text.reserve_for_sketch(limit);
    text.edit_sketch(|bytes| work(bytes, limit as usize))
}

pub fn pfadd(cx: &mut Context, args: Args) -> Outcome {
    let is_new = open(cx, args[0])?.is_none();
    let has_changed = edit(cx, args[0], |text, env| {
        let mut has_changed = is_new;
        for (nth, element) in args[1..].iter().enumerate() {
            has_changed |= env.nth_member(nth, element, |env| {
                raise(text, env, |bytes, limit| sketch::add(bytes, element, limit, env.trace))
            })?;
        }
        if has_changed {
            text.edit_sketch(|bytes| sketch::mark_stale(bytes));
        }
        env.is_modified = has_changed;
        Ok(has_changed)
    })?;
    Ok(Reply::count(has_changed))
}

/// The highest of each register, and whether any of the keys is dense.
fn union(cx: &Context, keys: Args) -> Result<(Vec<u8>, bool), Error> {
    let mut highest = vec![0; REGISTERS];
    let mut has_dense = false;
    for key in keys.iter().take(MOST_DRAWN) {
        // This only puts the key in the picture.
        cx.tracer(key);
    }
    for key in keys {
        let Some(bytes) = open(cx, key)? else { continue };
        let registers = sketch::registers(bytes).or(Err(CORRUPT))?;
        for (most, value) in highest.iter_mut().zip(registers) {
            *most = value.max(*most);
        }
        has_dense |= sketch::is_dense(bytes);
    }
    Ok((highest, has_dense))
}

pub fn pfcount(cx: &mut Context, args: Args) -> Outcome {
    let [key] = args else {
        let (registers, _) = union(cx, args)?;
        let keys = args.len() as u32;
        let count = sketch::estimate(&registers);
        cx.keyless_tracer().look(|| Did::Union {
            keys,
            registers: registers.into(),
            count,
            is_stored: false,
        });
        return Ok(Reply::count(count));
    };
    let trace = cx.tracer(key);
    let Some(cached) = open(cx, key)?.map(sketch::cached_count) else { return Ok(Reply::Int(0)) };
    let estimate_anew = |text: &mut Text, env: &mut Env| {
        let count = sketch::estimate(&sketch::registers(text.bytes())?);
        text.edit_sketch(|bytes| sketch::cache_count(bytes, count));
        env.is_modified = true;
        Ok(count)
    };
    let count = match cached {
        Some(count) => count,
        None => edit(cx, key, estimate_anew)?,
    };
    trace.look(|| Did::Estimate { count, was_cached: cached.is_some() });
    Ok(Reply::Int(count as i64))
}

pub fn pfmerge(cx: &mut Context, args: Args) -> Outcome {
    cx.notify_misses(args);
    let (registers, has_dense) = union(cx, args)?;
    edit(cx, args[0], |text, env| {
        if has_dense {
            text.edit_sketch(|bytes| sketch::densify(bytes, env.trace))?;
        }
        for (index, &value) in registers.iter().enumerate().filter(|(_, value)| **value > 0) {
            raise(text, env, |bytes, limit| sketch::raise(bytes, index, value, limit, Tracer::OFF))?;
        }
        text.edit_sketch(|bytes| sketch::mark_stale(bytes));
        env.is_modified = true;
        Ok(())
    })?;
    if let Some((text, trace)) = cx.read::<Text>(args[0])? {
        text.report_whole(trace.quiet());
        let keys = args.len() as u32;
        trace.look(|| Did::Union {
            keys,
            count: sketch::estimate(&registers),
            registers: registers.into(),
            is_stored: true,
        });
    }
    Ok(Reply::ok())
}

pub fn pfdebug(cx: &mut Context, args: Args) -> Outcome {
    let action = args[0];
    let key = args[1];
    if is(action, "SIMD") {
        return Ok(Reply::Status("disabled".into()));
    }
    cx.tracer(key);
    let bytes = open(cx, key)?.ok_or(Error::Fixed("The specified key does not exist"))?;
    let is_dense = sketch::is_dense(bytes);
    match action {
        _ if is(action, "ENCODING") => Ok(Reply::Status(if is_dense { "dense" } else { "sparse" }.into())),
        _ if is(action, "DECODE") && is_dense => Err(Error::Fixed("HLL encoding is not sparse")),
        _ if is(action, "DECODE") => Ok(Reply::bulk(sketch::describe_runs(bytes))),
        _ if is(action, "TODENSE") || is(action, "GETREG") => {
            let registers = edit(cx, key, |text, env| {
                text.edit_sketch(|bytes| {
                    sketch::densify(bytes, env.trace).and_then(|()| sketch::registers(bytes))
                })
            })?;
            if is(action, "GETREG") {
                Ok(Reply::Array(registers.into_iter().map(Reply::count).collect()))
            } else {
                Ok(Reply::count(!is_dense))
            }
        }
        _ => Err(Error::Other(format!("Unknown PFDEBUG subcommand '{}'", args::quote(action, usize::MAX)))),
    }
}

pub fn pfselftest(_: &mut Context, _: Args) -> Outcome {
    match forms_agree() {
        Ok(true) => Ok(Reply::ok()),
        _ => Err(Error::Coded("TESTFAILED the two forms differ, or miss the count")),
    }
}

/// Fills a sparse and a dense sketch alike: they must agree, and be within six standard errors.
fn forms_agree() -> Result<bool, Corrupt> {
    let mut sparse = sketch::empty();
    let mut dense = sketch::empty();
    for count in 1..=1_u64 << 16 {
        sketch::add(&mut sparse, &count.to_le_bytes(), 3000, Tracer::OFF)?;
        sketch::add(&mut dense, &count.to_le_bytes(), 0, Tracer::OFF)?;
        if count.is_power_of_two() {
            let registers = sketch::registers(&dense)?;
            if registers != sketch::registers(&sparse)?
                || sketch::estimate(&registers).abs_diff(count) > count / 20 + 1
            {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
