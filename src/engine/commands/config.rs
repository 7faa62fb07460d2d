//! CONFIG GET, SET and RESETSTAT.

use super::args::{self, is};
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::engine::limits::{Form, SETTINGS, SMALL_COUNT};
use crate::engine::{Error, Limit, Reply, glob, notifications};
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
    let mut pairs = Vec::new();
    for (name, setting) in names() {
        let Some(spelt) = asked_for(cx, name, args) else { continue };
        let number = cx.engine.limits.0[setting];
        let value = match SETTINGS[setting].form {
            Form::Fixed(value) | Form::Immutable(value) => value.into(),
            Form::Word(words) => words[number as usize].into(),
            Form::Events => notifications::print_setting(number),
            Form::Text(text) => cx.engine.text_settings.get(text).into(),
            Form::Switch if number == 1 => "yes".into(),
            Form::Switch => "no".into(),
            Form::MemoryOrShare if number < 0 => format!("{}%", -number),
            Form::Number { .. } | Form::Clamped { .. } | Form::Memory { .. } | Form::MemoryOrShare => {
                number.to_string()
            }
        };
        pairs.extend([Reply::bulk(spelt), Reply::bulk(value)]);
    }
    Ok(Reply::Array(pairs))
}

/// The name, if one of the patterns matches it. One that is asked for exactly comes back as it was spelt.
fn asked_for<'a>(cx: &Context, name: &'a str, patterns: Args<'a>) -> Option<&'a [u8]> {
    for &pattern in patterns {
        if is(pattern, name) {
            return Some(pattern);
        }
        let has_wildcard = pattern.iter().any(|byte| b"*?[".contains(byte));
        if has_wildcard && glob::matches(&pattern.to_ascii_lowercase(), name.as_bytes(), &cx.effort) {
            return Some(name.as_bytes());
        }
    }
    None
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
        if matches!(SETTINGS[setting].form, Form::Immutable(_)) {
            return Err(failed(&spelt, "can't set immutable config"));
        }
        if changes.iter().any(|(earlier, ..)| *earlier == name) {
            return Err(failed(&spelt, "duplicate parameter"));
        }
        changes.push((name, setting, pair[1]));
    }
    let mut limits = cx.engine.limits.clone();
    let mut texts = cx.engine.text_settings.clone();
    for (name, setting, text) in changes {
        match SETTINGS[setting].form {
            Form::Text(own) => texts.set(own, text).map_err(|why| failed(name, why))?,
            form => limits.0[setting] = parse_value(form, text).map_err(|why| failed(name, &why))?,
        }
    }
    if !cx.engine.has_memory_limit() && limits.get(Limit::MaxMemory) > 0 {
        cx.weigh_all_keys()?;
    }
    cx.engine.limits = limits;
    cx.engine.text_settings = texts;
    Ok(Reply::ok())
}

pub fn resetstat(cx: &mut Context, _: Args) -> Outcome {
    cx.engine.statistics = Default::default();
    Ok(Reply::ok())
}

fn parse_value(form: Form, text: &[u8]) -> Result<i64, String> {
    match form {
        Form::Memory { least } => {
            let value = parse_memory(text).ok_or("argument must be a memory value")?;
            between(value.into(), least, i64::MAX)
        }
        Form::Number { least, most } => {
            let value =
                decimal::parse_canonical(text).ok_or("argument couldn't be parsed into an integer")?;
            between(value.into(), least, most)
        }
        Form::Clamped { least, most } => Ok(parse_value(SMALL_COUNT, text)?.clamp(least, most)),
        Form::MemoryOrShare => match text.strip_suffix(b"%").and_then(decimal::parse_canonical) {
            Some(share @ 0..=100) => Ok(-share),
            Some(101..) => Err("percentage argument must be less or equal to 100".into()),
            _ => parse_value(Form::Memory { least: 0 }, text)
                .map_err(|_| "argument must be a memory or percent value".into()),
        },
        Form::Switch if is(text, "no") => Ok(0),
        Form::Switch if is(text, "yes") => Ok(1),
        Form::Switch => Err("argument must be 'yes' or 'no'".into()),
        Form::Word(words) => match words.iter().position(|word| is(text, word)) {
            Some(place) => Ok(place as i64),
            None => Err(format!("argument(s) must be one of the following: {}", words.join(", "))),
        },
        Form::Events => notifications::parse_setting(text)
            .ok_or_else(|| "Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.".into()),
        // These have no number.
        Form::Text(_) | Form::Immutable(_) => Ok(0),
        Form::Fixed(only) if is(text, only) => Ok(0),
        Form::Fixed(only) => Err(format!("in zscope it can only be '{only}'")),
    }
}

fn between(value: i128, least: i64, most: i64) -> Result<i64, String> {
    match i64::try_from(value) {
        Ok(value) if (least..=most).contains(&value) => Ok(value),
        _ => Err(format!("argument must be between {least} and {most} inclusive")),
    }
}

pub fn parse_memory(text: &[u8]) -> Option<u64> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = digits
        .iter()
        .fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
    Some(number.wrapping_mul(args::one_of(unit, UNITS).ok()?))
}
