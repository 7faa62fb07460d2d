//! What looks wrong about a command that Redis took.

use super::{Advice, Case, number};
use crate::engine::Argv;
use crate::engine::commands::Numbers;
use crate::trace::Kind;
use crate::words::phrase;

/// Unix times from 2001 to 2096.
const SECONDS: std::ops::Range<f64> = 1e9..4e9;

impl Case<'_> {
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

    pub(super) fn imprecise(&self) -> Option<Advice> {
        let (word, whole) = self.scores().into_iter().find_map(|word| {
            Some((word, word.parse::<i128>().ok().filter(|whole| whole.unsigned_abs() > 1 << 53)?))
        })?;
        Some(Advice { why: phrase!("advice.imprecise", word, stored = whole as f64 as i128), repair: None })
    }

    pub(super) fn mixed_units(&self) -> Option<Advice> {
        let is_in_millis = |value: f64| {
            [value, value / 1000.0].iter().position(|value| SECONDS.contains(value)).map(|nth| nth == 1)
        };
        if let Some(wants_millis) =
            ["EXPIREAT", "PEXPIREAT"].iter().position(|name| *name == self.name).map(|nth| nth == 1)
        {
            let other = if wants_millis { "EXPIREAT" } else { "PEXPIREAT" };
            return (is_in_millis(number(&self.words[2])?)? != wants_millis).then(|| {
                self.advice(phrase!("advice.deadline_unit", word = self.words[2], other), self.with(0, other))
            });
        }
        let (word, own) =
            self.scores().into_iter().find_map(|word| Some((word, is_in_millis(number(word)?)?)))?;
        let keyspace = self.keyspace();
        keyspace.key_info(&self.argv[1]).filter(|key| key.kind == Kind::ZSet)?;
        let stored = keyspace
            .spread(&self.argv[1], 8)
            .into_iter()
            .find(|ranked| is_in_millis(ranked.score) == Some(!own))?;
        Some(Advice {
            why: phrase!(
                if own { "advice.millis_on_seconds" } else { "advice.seconds_on_millis" },
                word,
                stored = stored.score
            ),
            repair: None,
        })
    }

    pub(super) fn deprecated(&self) -> Option<Advice> {
        let old = self.command?.name;
        let template = self.command?.successor?;
        let (mut repair, mut used) = (Argv::new(), 0);
        for word in template.split(' ') {
            match word.strip_prefix('$').map(str::parse::<usize>) {
                None => repair.push(word.into()),
                Some(Ok(nth)) => (used, _) = (used.max(nth), repair.push(self.argv.get(nth)?.clone())),
                Some(Err(_)) => repair.extend_from_slice(&self.argv[used + 1..]),
            }
        }
        Some(self.advice(phrase!("advice.deprecated", old, new = template.split(' ').next()?), repair))
    }
}
