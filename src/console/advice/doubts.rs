//! What looks wrong about a command that Redis took.

use std::ops::Range;

use super::Advice;
use super::case::{Case, number};
use crate::engine::Argv;
use crate::engine::commands::Numbers;
use crate::trace::Kind;
use crate::words::phrase;

/// Unix times from 2001 to 2096.
const LIKELY_SECONDS: Range<f64> = 1e9..4e9;
/// Up to here a double holds every whole number.
const LARGEST_EXACT: u128 = 1 << 53;
/// How many of a key's scores are looked at to tell their unit.
const SAMPLED_SCORES: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Seconds,
    Millis,
}

/// The unit in which a number is a likely date, if there is one.
fn unit_of(time: f64) -> Option<Unit> {
    if LIKELY_SECONDS.contains(&time) {
        Some(Unit::Seconds)
    } else if LIKELY_SECONDS.contains(&(time / 1000.0)) {
        Some(Unit::Millis)
    } else {
        None
    }
}

impl Case<'_> {
    /// The words that are scores, or bounds on scores.
    fn scores(&self) -> Vec<&String> {
        let says_by_score = self.words.iter().any(|word| word.eq_ignore_ascii_case("BYSCORE"));
        let bounds = self.words.iter().skip(2).take(2);
        match self.numbers() {
            Numbers::Scores => self.words.iter().skip(self.after_flags()).step_by(2).collect(),
            Numbers::ScoreRange => bounds.collect(),
            Numbers::AnyRange if says_by_score => bounds.collect(),
            _ => Vec::new(),
        }
    }

    pub fn imprecise_score(&self) -> Option<Advice> {
        for word in self.scores() {
            if let Ok(whole) = word.parse::<i128>()
                && whole.unsigned_abs() > LARGEST_EXACT
            {
                let stored = whole as f64 as i128;
                return Some(Advice::without_repair(phrase!("advice.imprecise", word, stored)));
            }
        }
        None
    }

    pub fn deadline_in_other_unit(&self) -> Option<Advice> {
        let word = self.words.get(2)?;
        let other = match (&self.name[..], unit_of(number(word)?)?) {
            ("EXPIREAT", Unit::Millis) => "PEXPIREAT",
            ("PEXPIREAT", Unit::Seconds) => "EXPIREAT",
            _ => return None,
        };
        Some(self.advice(phrase!("advice.deadline_unit", word, other), self.with(0, other)))
    }

    /// Milliseconds on a key whose scores are seconds, or the other way round.
    pub fn score_in_other_unit(&self) -> Option<Advice> {
        let (word, unit) =
            self.scores().into_iter().find_map(|word| Some((word, unit_of(number(word)?)?)))?;
        let key = &self.argv[1];
        if self.keyspace().key_info(key)?.kind != Kind::ZSet {
            return None;
        }
        let sample = self.keyspace().spread(key, SAMPLED_SCORES);
        let mut scores = sample.iter().map(|member| member.score);
        let stored = scores.find(|score| unit_of(*score).is_some_and(|other| other != unit))?;
        Some(Advice::without_repair(match unit {
            Unit::Millis => phrase!("advice.millis_on_seconds", word, stored),
            Unit::Seconds => phrase!("advice.seconds_on_millis", word, stored),
        }))
    }

    pub fn deprecated(&self) -> Option<Advice> {
        let command = self.command?;
        let template = command.successor?;
        let new = template.split(' ').next()?;
        let repair = fill_template(template, self.argv)?;
        Some(self.advice(phrase!("advice.deprecated", old = command.name, new), repair))
    }
}

/// In `SET $1 $3 EX $2`, each number is one of the old command's arguments. A `$` with no number stands
/// for all the arguments after those.
fn fill_template(template: &str, argv: &Argv) -> Option<Argv> {
    let mut filled = Argv::new();
    let mut last_used = 0;
    for word in template.split(' ') {
        let Some(reference) = word.strip_prefix('$') else {
            filled.push(word.into());
            continue;
        };
        match reference.parse::<usize>() {
            Ok(place) => {
                filled.push(argv.get(place)?.clone());
                last_used = last_used.max(place);
            }
            Err(_) => filled.extend_from_slice(&argv[last_used + 1..]),
        }
    }
    Some(filled)
}
