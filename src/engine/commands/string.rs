//! Reading and writing strings, whole or in part.

use xxhash_rust::xxh3::xxh3_64;

use super::args::{self, is};
use super::expiry::Timing;
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::Limit;
use crate::engine::notifications::Class;
use crate::engine::value::{Collection, Text};
use crate::engine::{Error, Millis, Reply};
use crate::trace::{Kind, Removal};

/// A string is copied for each recording and checkpoint, so Redis's 512 MB would not fit in a tab.
const MAX_STRING_BYTES: i64 = 128 << 20;
const DIGEST_DIGITS: usize = 16;

/// A test of the value that a key holds.
#[derive(Clone, Copy, PartialEq)]
struct Comparison {
    by_digest: bool,
    wants_equal: bool,
}

const COMPARISONS: &[(&str, Comparison)] = &[
    ("IFEQ", Comparison { by_digest: false, wants_equal: true }),
    ("IFNE", Comparison { by_digest: false, wants_equal: false }),
    ("IFDEQ", Comparison { by_digest: true, wants_equal: true }),
    ("IFDNE", Comparison { by_digest: true, wants_equal: false }),
];

impl Comparison {
    fn holds(self, value: &[u8], given: &[u8]) -> Result<bool, Error> {
        if self.by_digest && given.len() != DIGEST_DIGITS {
            return Err(Error::Fixed("must be exactly 16 hexadecimal characters"));
        }
        Ok(self.wants_equal == if self.by_digest { is(given, &digest_of(value)) } else { value == given })
    }
}

fn digest_of(value: &[u8]) -> String {
    format!("{:016x}", xxh3_64(value))
}

/// What a command does, which decides the options that it takes.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Read,
    WriteOne,
    WriteMany,
}

/// What SET, MSETEX and GETEX may be told. Each accepts some of it.
#[derive(Default)]
struct Options<'a> {
    /// XX or NX.
    must_exist: Option<bool>,
    comparison: Option<(Comparison, &'a [u8])>,
    returns_old: bool,
    timing: Option<(Timing, &'a [u8])>,
    /// KEEPTTL, or for GETEX, PERSIST.
    is_untimed: bool,
}

impl<'a> Options<'a> {
    /// An option may be repeated, but not mixed with its alternatives.
    fn parse(mut rest: Args<'a>, purpose: Purpose) -> Result<Self, Error> {
        let mut options = Self::default();
        let writes = purpose != Purpose::Read;
        while let [option, after @ ..] = rest {
            rest = after;
            if let Ok(must_exist) = args::one_of(option, &[("NX", false), ("XX", true)])
                && writes
                && options.must_exist != Some(!must_exist)
            {
                options.must_exist = Some(must_exist);
            } else if is(option, "GET") && purpose == Purpose::WriteOne {
                options.returns_old = true;
            } else if is(option, if writes { "KEEPTTL" } else { "PERSIST" }) && options.timing.is_none() {
                options.is_untimed = true;
            } else if let Some(timing) = Timing::named(option)
                && !options.is_untimed
                && options.timing.is_none_or(|(earlier, _)| earlier == timing)
            {
                options.timing = Some((timing, rest.split_off_first().ok_or(Error::Syntax)?));
            } else if let Ok(comparison) = args::one_of(option, COMPARISONS)
                && purpose == Purpose::WriteOne
                && options.must_exist.is_none()
                && options.comparison.is_none_or(|(earlier, _)| earlier == comparison)
            {
                options.comparison = Some((comparison, rest.split_off_first().ok_or(Error::Syntax)?));
            } else {
                return Err(Error::Syntax);
            }
        }
        Ok(options)
    }

    fn deadline(&self, cx: &Context) -> Result<Option<Millis>, Error> {
        self.timing.map(|(timing, amount)| timing.positive_deadline(cx, amount)).transpose()
    }

    fn allow(&self, cx: &Context, key: &[u8]) -> Result<bool, Error> {
        if self.must_exist.is_some_and(|must_exist| must_exist != cx.slot(key).is_some()) {
            return Ok(false);
        }
        let Some((comparison, given)) = self.comparison else { return Ok(true) };
        match cx.read::<Text>(key)? {
            Some((text, trace)) => comparison.holds(text.read_all(trace), given),
            None => Ok(!comparison.wants_equal),
        }
    }
}

fn value(cx: &Context, key: &[u8]) -> Outcome {
    Ok(Reply::or_nil(cx.read::<Text>(key)?.map(|(text, trace)| text.read_all(trace))))
}

fn store(cx: &mut Context, key: &[u8], value: &[u8], keeps_deadline: bool, deadline: Option<Millis>) {
    super::expiry::write_until(cx, key, deadline, |cx| {
        cx.notify_overwrite(key, cx.kind_to_overwrite(key), Kind::Text);
        cx.assign(key, Text::new(key, value), keeps_deadline, cx.tracer(key));
    });
}

pub fn get(cx: &mut Context, args: Args) -> Outcome {
    value(cx, args[0])
}

pub fn mget(cx: &mut Context, args: Args) -> Outcome {
    let len = |key: &&[u8]| cx.peek::<Text>(key).ok().flatten().map_or(0, |text| u64::from(text.len()));
    cx.effort.admit_parts(args.len() as u64, args.iter().map(len).sum())?;
    Ok(Reply::Array(args.iter().map(|key| value(cx, key).unwrap_or(Reply::Nil)).collect()))
}

pub fn getdel(cx: &mut Context, args: Args) -> Outcome {
    cx.notify_misses(&args[..1]);
    let old = value(cx, args[0])?;
    cx.delete(args[0], Removal::Deleted);
    Ok(old)
}

pub fn getset(cx: &mut Context, args: Args) -> Outcome {
    cx.notify_misses(&args[..1]);
    let old = value(cx, args[0])?;
    store(cx, args[0], args[1], false, None);
    Ok(old)
}

pub fn getex(cx: &mut Context, args: Args) -> Outcome {
    let options = Options::parse(&args[1..], Purpose::Read)?;
    cx.notify_misses(&args[..1]);
    let old = value(cx, args[0])?;
    if old != Reply::Nil && (options.is_untimed || options.timing.is_some()) {
        cx.expire_at(args[0], options.deadline(cx)?);
    }
    Ok(old)
}

pub fn set(cx: &mut Context, args: Args) -> Outcome {
    let options = Options::parse(&args[2..], Purpose::WriteOne)?;
    let deadline = options.deadline(cx)?;
    if options.returns_old {
        cx.notify_misses(&args[..1]);
    }
    let old = if options.returns_old { Some(value(cx, args[0])?) } else { None };
    if !options.allow(cx, args[0])? {
        return Ok(old.unwrap_or(Reply::Nil));
    }
    store(cx, args[0], args[1], options.is_untimed, deadline);
    Ok(old.unwrap_or_else(Reply::ok))
}

pub fn setnx(cx: &mut Context, args: Args) -> Outcome {
    set(cx, &[args[0], args[1], b"NX"]).map(|reply| Reply::count(reply != Reply::Nil))
}

pub fn setex(cx: &mut Context, args: Args) -> Outcome {
    set(cx, &[args[0], args[2], b"EX", args[1]])
}

pub fn psetex(cx: &mut Context, args: Args) -> Outcome {
    set(cx, &[args[0], args[2], b"PX", args[1]])
}

/// Sets all of the keys or none, and says which.
fn set_all(cx: &mut Context, pairs: Args, options: &Options) -> Result<bool, Error> {
    if pairs.len() % 2 == 1 {
        return Err(Error::Arity(cx.command));
    }
    let deadline = options.deadline(cx)?;
    let is_allowed = pairs.chunks(2).all(|pair| options.allow(cx, pair[0]).unwrap_or(false));
    for pair in pairs.chunks(2).filter(|_| is_allowed) {
        store(cx, pair[0], pair[1], options.is_untimed, deadline);
        // Here `set` comes after `expire`, unlike in SET.
        if deadline.is_none_or(|deadline| deadline > cx.engine.now) {
            cx.notify(Class::String, "set", pair[0]);
        }
    }
    Ok(is_allowed)
}

pub fn mset(cx: &mut Context, args: Args) -> Outcome {
    set_all(cx, args, &Options::default()).map(|_| Reply::ok())
}

pub fn msetnx(cx: &mut Context, args: Args) -> Outcome {
    set_all(cx, args, &Options { must_exist: Some(false), ..Options::default() }).map(Reply::count)
}

pub fn msetex(cx: &mut Context, args: Args) -> Outcome {
    let count = args::small_count(args[0], "invalid numkeys value")?;
    let too_few = Error::Fixed("wrong number of key-value pairs");
    let (pairs, options) = args[1..].split_at_checked(count * 2).ok_or(too_few)?;
    set_all(cx, pairs, &Options::parse(options, Purpose::WriteMany)?).map(Reply::count)
}

pub fn digest(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::or_nil(cx.read::<Text>(args[0])?.map(|(text, trace)| digest_of(text.read_all(trace)))))
}

pub fn delex(cx: &mut Context, args: Args) -> Outcome {
    let holds = match args[1..] {
        [] => true,
        [condition, given] => {
            cx.notify_misses(&args[..1]);
            let not_text = |_| Error::Fixed("Key should be of string type if conditions are specified");
            let Some((text, trace)) = cx.read::<Text>(args[0]).map_err(not_text)? else {
                return Ok(Reply::Int(0));
            };
            let unknown = |_| Error::Fixed("Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE");
            args::one_of(condition, COMPARISONS).map_err(unknown)?.holds(text.read_all(trace), given)?
        }
        _ => return Err(Error::Arity(cx.command)),
    };
    Ok(Reply::count(holds && cx.delete(args[0], Removal::Deleted)))
}

pub fn strlen(cx: &mut Context, args: Args) -> Outcome {
    cx.length::<Text>(args[0]).map(Reply::count)
}

pub fn getrange(cx: &mut Context, args: Args) -> Outcome {
    let start = args::integer(args[1])?;
    let end = args::integer(args[2])?;
    let part = cx.read::<Text>(args[0])?.filter(|_| start >= 0 || start <= end || end >= 0).and_then(
        |(text, trace)| {
            let bytes = args::clamped_range(start, end, text.len().into())?;
            Some(text.read(*bytes.start()..*bytes.end() + 1, trace))
        },
    );
    Ok(Reply::bulk(part.unwrap_or_default()))
}

/// The length, if a string may grow to it.
pub fn within_our_limit(len: i64) -> Result<u32, Error> {
    if len > MAX_STRING_BYTES {
        let megabytes = MAX_STRING_BYTES >> 20;
        return Err(Error::Other(format!("zscope grows a string to at most {megabytes} MB")));
    }
    Ok(len as u32)
}

/// A missing key starts as an empty string.
fn write(cx: &mut Context, key: &[u8], start: i64, bytes: &[u8]) -> Outcome {
    let end = start.saturating_add(bytes.len() as i64);
    if end > cx.engine.limits.get(Limit::StringBytes) {
        return Err(Error::Fixed("string exceeds maximum allowed size (proto-max-bulk-len)"));
    }
    within_our_limit(end)?;
    let len = cx.edit_or_create(
        key,
        |_| (Text::raw(Vec::new()), None),
        |text: &mut Text, env| {
            env.is_modified = true;
            text.write(start as u32, bytes, env.trace);
            text.len()
        },
    )?;
    Ok(Reply::count(len))
}

pub fn append(cx: &mut Context, args: Args) -> Outcome {
    match cx.peek::<Text>(args[0])?.map(Text::len) {
        Some(len) => write(cx, args[0], len.into(), args[1]),
        None => set(cx, args).map(|_| Reply::count(args[1].len())),
    }
}

pub fn setrange(cx: &mut Context, args: Args) -> Outcome {
    let start = Some(args::integer(args[1])?)
        .filter(|start| *start >= 0)
        .ok_or(Error::Fixed("offset is out of range"))?;
    cx.read::<Text>(args[0])?;
    if args[2].is_empty() { strlen(cx, args) } else { write(cx, args[0], start, args[2]) }
}
