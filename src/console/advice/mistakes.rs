//! Why Redis refused a command.

use super::{Advice, Case, is_near, keys, number};
use crate::console::print;
use crate::engine::commands::{COMMANDS, Command, Numbers, is_keyword, is_redis_command};
use crate::engine::{Argv, score};
use crate::words::{narrow, phrase};

impl Case<'_> {
    pub(super) fn explain(&self, error: &str) -> Option<Advice> {
        let plain = |why| Advice { why, repair: None };
        let found = self
            .full_width()
            .or_else(|| self.misspelt())
            .or_else(|| self.scores_misplaced())
            .or_else(|| self.places_misplaced(error));
        found.or_else(|| {
            let (command, keyspace) = (self.command?, self.keyspace());
            let missing = keys(self.argv).into_iter().find(|key| keyspace.key_info(key).is_none());
            if error.starts_with("WRONGTYPE") {
                let key = keys(self.argv).into_iter().find_map(|key| keyspace.key_info(key))?;
                Some(plain(phrase!(
                    "advice.wrong_type",
                    key = print::readable(&key.name),
                    kind = key.kind.name(),
                    command = command.name
                )))
            } else if error.starts_with("ERR wrong number") || error == "ERR syntax error" {
                Some(plain(phrase!("advice.syntax", command = command.name, syntax = command.syntax)))
            } else {
                missing
                    .filter(|_| error.contains("no such key") || error.contains("could not decode"))
                    .map(|key| plain(phrase!("advice.never_filled", key = print::readable(key))))
            }
        })
    }

    pub(super) fn full_width(&self) -> Option<Advice> {
        let narrowed = |word: &String| {
            Some(word.chars().map(narrow).collect::<String>()).filter(|plain| {
                plain != word && (number(plain).is_some() || is_redis_command(plain.as_bytes()))
            })
        };
        let word = self.words.iter().find(|word| narrowed(word).is_some())?;
        let repair = self
            .words
            .iter()
            .zip(self.argv)
            .map(|(word, bytes)| narrowed(word).map_or(bytes.clone(), String::into_bytes));
        Some(self.advice(phrase!("advice.full_width", word), repair.collect()))
    }

    fn misspelt(&self) -> Option<Advice> {
        let (place, mut meant): (usize, Vec<&str>) = match self.command {
            None if is_redis_command(self.name.as_bytes()) => return None,
            None => (
                0,
                COMMANDS.iter().map(Command::first_word).filter(|name| is_near(&self.name, name)).collect(),
            ),
            Some(command) => {
                let keywords: Vec<&str> = command
                    .syntax
                    .split(|c: char| !c.is_ascii_alphabetic())
                    .filter(|word| word.len() > 3 && is_keyword(word))
                    .collect();
                let near = |word: String| {
                    keywords
                        .iter()
                        .copied()
                        .filter(|keyword| is_near(&word, keyword) && !keywords.contains(&&word[..]))
                        .collect::<Vec<_>>()
                };
                self.words
                    .iter()
                    .map(|word| near(word.to_ascii_uppercase()))
                    .enumerate()
                    .skip(2)
                    .find(|(_, meant)| !meant.is_empty())?
            }
        };
        meant.dedup();
        let advise = |word: &&str| {
            self.advice(
                phrase!("advice.misspelt", word = self.words[place], meant = word),
                self.with(place, word),
            )
        };
        let mut working: Vec<Advice> =
            meant.iter().map(advise).filter(|advice| advice.repair.is_some()).collect();
        match working.len() {
            1 => working.pop(),
            _ => (place == 0 && !meant.is_empty()).then(|| Advice {
                why: phrase!("advice.misspelt", word = self.words[0], meant = meant.join(" / ")),
                repair: None,
            }),
        }
    }

    fn scores_misplaced(&self) -> Option<Advice> {
        if self.numbers() != Numbers::Scores {
            return None;
        }
        let start = self.after_flags();
        let ((lead, rest), is_number) =
            (self.argv.split_at(start), |word: &Vec<u8>| score::parse(word).is_some());
        let (why, pairs): (_, Argv) = match rest {
            [first, _, ..]
                if !is_number(first) && rest.chunks(2).all(|pair| pair.get(1).is_some_and(is_number)) =>
            {
                (
                    phrase!("advice.member_first", member = self.words[start]),
                    rest.chunks(2).flat_map(|pair| pair.iter().rev().cloned()).collect(),
                )
            }
            [score, members @ ..]
                if is_number(score) && members.len() > 1 && !members.iter().any(is_number) =>
            {
                (
                    phrase!("advice.one_score"),
                    members.iter().flat_map(|member| [score.clone(), member.clone()]).collect(),
                )
            }
            _ => return None,
        };
        Some(self.advice(why, [lead, &pairs].concat()))
    }

    fn places_misplaced(&self, error: &str) -> Option<Advice> {
        let is_place =
            |at: usize| self.words.iter().skip(at).take(2).filter_map(|word| number(word)).count() == 2;
        let starts: Vec<usize> = match self.numbers() {
            Numbers::Places => (self.after_flags()..self.words.len()).step_by(3).collect(),
            Numbers::Centre => vec![2],
            _ => vec![1 + self.words.iter().position(|word| word.eq_ignore_ascii_case("FROMLONLAT"))?],
        };
        if let Some(at) = starts.iter().find(|at| !is_place(**at)) {
            return Some(Advice {
                why: phrase!(
                    "advice.missing_coordinate",
                    word = self.words.get(at + 1).or(self.words.last())?
                ),
                repair: None,
            });
        }
        let latitude = starts
            .iter()
            .map(|at| &self.words[at + 1])
            .find(|word| number(word).is_some_and(|degrees| degrees.abs() > 85.06));
        let mut repair = self.argv.clone();
        starts.iter().for_each(|at| repair.swap(*at, at + 1));
        latitude
            .filter(|_| error.contains("invalid longitude"))
            .map(|word| self.advice(phrase!("advice.swapped", word), repair))
    }
}
