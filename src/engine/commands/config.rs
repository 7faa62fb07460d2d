//! CONFIG GET, SET and RESETSTAT.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::{Form, SETTINGS};
use crate::engine::{Error, Reply, glob};
use crate::structures::decimal;

const UNITS: &[(&str, u64)] = &[
    ("", 1),
    ("b", 1),
    ("k", 1000),
    ("kb", 1 << 10),
    ("m", 1_000_000),
    ("mb", 1 << 20),
    ("g", 1_000_000_000),
    ("gb", 1 << 30),
];

/// Each with its setting's place in [`SETTINGS`].
fn names() -> impl Iterator<Item = (&'static str, usize)> {
    SETTINGS
        .iter()
        .enumerate()
        .flat_map(|(index, setting)| setting.names.iter().map(move |name| (*name, index)))
}

pub fn get(cx: &mut Context, args: Args) -> Outcome {
    let pairs = names().filter_map(|(name, setting)| {
        // A name that is asked for exactly comes back as it was spelt.
        let spelt = args.iter().find_map(|&pattern| match is(pattern, name) {
            true => Some(pattern),
            false => (pattern.iter().any(|byte| b"*?[".contains(byte))
                && glob::matches(&pattern.to_ascii_lowercase(), name.as_bytes(), &cx.effort))
            .then_some(name.as_bytes()),
        })?;
        let value = match (SETTINGS[setting].form, cx.engine.limits.0[setting]) {
            (Form::Fixed(value), _) => value.into(),
            (Form::Switch, is_on) => if is_on == 1 { "yes" } else { "no" }.into(),
            (_, number) => number.to_string(),
        };
        Some([Reply::bulk(spelt), Reply::bulk(value)])
    });
    Ok(Reply::Array(pairs.flatten().collect()))
}

/// All of the settings change, or none.
pub fn set(cx: &mut Context, args: Args) -> Outcome {
    if args.len() % 2 == 1 {
        return Err(Error::Syntax);
    }
    let failed = |name: &str, why: &str| {
        Error::Other(format!("CONFIG SET failed (possibly related to argument '{name}') - {why}"))
    };
    let mut changes: Vec<(&str, usize, &[u8])> = Vec::new();
    for pair in args.chunks(2) {
        let spelt = args::quote(pair[0], usize::MAX);
        let unknown =
            || Error::Other(format!("Unknown option or number of arguments for CONFIG SET - '{spelt}'"));
        let (name, setting) = names().find(|(name, _)| is(pair[0], name)).ok_or_else(unknown)?;
        if changes.iter().any(|(earlier, ..)| *earlier == name) {
            return Err(failed(&spelt, "duplicate parameter"));
        }
        changes.push((name, setting, pair[1]));
    }
    let mut limits = cx.engine.limits.clone();
    for (name, setting, text) in changes {
        limits.0[setting] = parse_value(SETTINGS[setting].form, text).map_err(|why| failed(name, &why))?;
    }
    cx.engine.limits = limits;
    Ok(Reply::ok())
}

pub fn resetstat(cx: &mut Context, _: Args) -> Outcome {
    cx.engine.statistics = Default::default();
    Ok(Reply::ok())
}

fn parse_value(form: Form, text: &[u8]) -> Result<i64, String> {
    let (value, least, most): (i128, _, _) = match form {
        Form::Memory { least } => {
            (parse_memory(text).ok_or("argument must be a memory value")?.into(), least, i64::MAX)
        }
        Form::Number { least, most } => (
            decimal::parse_canonical(text).ok_or("argument couldn't be parsed into an integer")?.into(),
            least,
            most,
        ),
        Form::Switch => {
            return args::one_of(text, &[("no", 0), ("yes", 1)])
                .or(Err("argument must be 'yes' or 'no'".into()));
        }
        Form::Fixed(only) => {
            return is(text, only).then_some(0).ok_or(format!("in zscope it can only be '{only}'"));
        }
    };
    let in_range = i64::try_from(value).ok().filter(|value| (least..=most).contains(value));
    in_range.ok_or_else(|| format!("argument must be between {least} and {most} inclusive"))
}

fn parse_memory(text: &[u8]) -> Option<u64> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = digits
        .iter()
        .fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    Some(number.wrapping_mul(args::one_of(unit, UNITS).ok()?))
}
