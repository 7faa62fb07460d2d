//! Why Redis refused a command. A repair is offered only where the words can have one meaning.

use super::Advice;
use super::case::{Case, keys, number};
use super::names::is_near;
use crate::console::print;
use crate::console::syntax::Expectation;
use crate::engine::commands::{COMMANDS, Command, Numbers, is_keyword, is_redis_command};
use crate::engine::{Argv, score};
use crate::words::{narrow, phrase};

/// Redis's maps end just short of this, in degrees north and south.
const MAX_LATITUDE: f64 = 85.06;
/// Any short word is near `NX` or `REV`.
const MIN_KEYWORD_BYTES: usize = 4;
/// What redis-cli answers by itself, without asking Redis.
const CLI_WORDS: [&str; 4] = ["EXIT", "CLEAR", "HELP", "CONNECT"];

impl Case<'_> {
    /// The first explanation that fits, from the most particular to the most general.
    pub fn explain(&self, error: &str) -> Option<Advice> {
        if error.starts_with("ERR Can't execute") || error.starts_with("ERR Replica can't") {
            return Some(Advice::without_repair(phrase!("advice.listening")));
        }
        self.cli_word()
            .or_else(|| self.full_width())
            .or_else(|| self.misspelt_name())
            .or_else(|| self.misspelt_keyword())
            .or_else(|| self.scores_misplaced())
            .or_else(|| self.places_misplaced(error))
            .or_else(|| self.spell_out(error))
    }

    fn cli_word(&self) -> Option<Advice> {
        if !CLI_WORDS.contains(&&self.name[..]) {
            return None;
        }
        Some(Advice::without_repair(phrase!("advice.cli_word", word = self.words[0])))
    }

    /// `１０`, as a Chinese keyboard types it. In a key or a member, that is data.
    fn full_width(&self) -> Option<Advice> {
        let mut expected = Expectation::default();
        let mut repair = self.argv.clone();
        let mut first_changed = None;
        for (place, word) in self.words.iter().enumerate() {
            let plain: String = word.chars().map(narrow).collect();
            let is_data = expected.command.is_some() && expected.has_room_for_text();
            if plain != *word && !is_data && (number(&plain).is_some() || is_redis_command(plain.as_bytes()))
            {
                repair[place] = plain.into();
                first_changed.get_or_insert(word);
            }
            expected.accept(&repair[place]);
        }
        Some(self.advice(phrase!("advice.full_width", word = first_changed?), repair))
    }

    fn misspelt_name(&self) -> Option<Advice> {
        if is_redis_command(self.name.as_bytes()) {
            return None;
        }
        let names = COMMANDS.iter().map(Command::first_word);
        let mut near: Vec<&str> = names.filter(|name| is_near(&self.name, name)).collect();
        near.dedup();
        if near.is_empty() {
            return None;
        }
        let unsure = phrase!("advice.misspelt", word = self.words[0], meant = near.join(" / "));
        Some(self.only_working(0, &near).unwrap_or(Advice::without_repair(unsure)))
    }

    fn misspelt_keyword(&self) -> Option<Advice> {
        let syntax = self.command?.syntax.split(|c: char| !c.is_ascii_alphabetic());
        let keywords: Vec<&str> =
            syntax.filter(|word| word.len() >= MIN_KEYWORD_BYTES && is_keyword(word)).collect();
        for (place, word) in self.words.iter().enumerate().skip(2) {
            let word = word.to_ascii_uppercase();
            let mut near: Vec<&str> = keywords.iter().copied().filter(|own| is_near(&word, own)).collect();
            near.dedup();
            if !near.is_empty() && !keywords.contains(&&word[..]) {
                return self.only_working(place, &near);
            }
        }
        None
    }

    /// Puts each of `choices` in a word's place. It is a repair if Redis takes exactly one of them.
    fn only_working(&self, place: usize, choices: &[&str]) -> Option<Advice> {
        let working: Vec<&&str> = choices.iter().filter(|word| self.works(&self.with(place, word))).collect();
        let [meant] = working[..] else { return None };
        let why = phrase!("advice.misspelt", word = self.words[place], meant);
        Some(Advice { why, repair: Some(self.with(place, meant)) })
    }

    fn scores_misplaced(&self) -> Option<Advice> {
        if self.numbers() != Numbers::Scores {
            return None;
        }
        let (lead, pairs) = self.argv.split_at(self.after_flags());
        let (first, others) = pairs.split_first()?;
        let is_number = |word: &Vec<u8>| score::parse(word).is_some();

        // `ZADD k Alice 100 Bob 90`
        if !is_number(first) && pairs.chunks(2).all(|pair| pair.get(1).is_some_and(is_number)) {
            let mut repair = lead.to_vec();
            for pair in pairs.chunks(2) {
                repair.extend(pair.iter().rev().cloned());
            }
            return Some(
                self.advice(phrase!("advice.member_first", member = self.words[lead.len()]), repair),
            );
        }
        // `ZADD k 100 Alice Smith`
        if is_number(first) && others.len() > 1 && !others.iter().any(is_number) {
            return Some(one_score_for_several_words(lead, first, others));
        }
        None
    }

    /// Where each longitude should stand. Its latitude follows it.
    fn longitudes(&self) -> Vec<usize> {
        match self.numbers() {
            Numbers::Places => (self.after_flags()..self.words.len()).step_by(3).collect(),
            Numbers::Centre => vec![2],
            _ => match self.words.iter().position(|word| word.eq_ignore_ascii_case("FROMLONLAT")) {
                Some(keyword) => vec![keyword + 1],
                None => Vec::new(),
            },
        }
    }

    fn places_misplaced(&self, error: &str) -> Option<Advice> {
        let number_at = |place: usize| number(self.words.get(place)?);
        let longitudes = self.longitudes();
        let mut swapped = Vec::new();
        for &place in &longitudes {
            let (Some(_), Some(latitude)) = (number_at(place), number_at(place + 1)) else {
                let word = self.words.get(place + 1).or(self.words.last())?;
                return Some(Advice::without_repair(phrase!("advice.missing_coordinate", word)));
            };
            if latitude.abs() > MAX_LATITUDE {
                swapped.push(place);
            }
        }
        if !error.contains("invalid longitude") {
            return None;
        }

        let why = phrase!("advice.swapped", word = self.words[swapped.first()? + 1]);
        // A place such as 2.35 48.85 is on the map either way round, so nothing says which was meant.
        if swapped.len() < longitudes.len() {
            return Some(Advice::without_repair(why));
        }
        let mut repair = self.argv.clone();
        for place in swapped {
            repair.swap(place, place + 1);
        }
        Some(self.advice(why, repair))
    }

    /// Says with the command's own names what Redis's error says in general.
    fn spell_out(&self, error: &str) -> Option<Advice> {
        let command = self.command?;
        let keyspace = self.keyspace();
        let mut keys = keys(self.argv).into_iter();
        let why = if error.starts_with("WRONGTYPE") {
            let found = keys.find_map(|key| keyspace.key_info(key))?;
            let key = print::readable(&found.name);
            phrase!("advice.wrong_type", key, kind = found.kind.name(), command = command.name)
        } else if error.starts_with("ERR wrong number") || error == "ERR syntax error" {
            phrase!("advice.syntax", command = command.name, syntax = command.syntax)
        } else if error.contains("no such key") || error.contains("could not decode") {
            let missing = keys.find(|key| keyspace.key_info(key).is_none())?;
            phrase!("advice.never_filled", key = print::readable(missing))
        } else {
            return None;
        };
        Some(Advice::without_repair(why))
    }
}

/// The words may be several members or one with spaces in it, so both are shown and neither is a repair.
fn one_score_for_several_words(lead: &[Vec<u8>], score: &[u8], words: &[Vec<u8>]) -> Advice {
    let mut several: Argv = lead.to_vec();
    for word in words {
        several.extend([score.to_vec(), word.clone()]);
    }
    let mut one: Argv = lead.to_vec();
    one.extend([score.to_vec(), words.join(&b' ')]);
    let why = phrase!("advice.one_score", several = print::command(&several), one = print::command(&one));
    Advice::without_repair(why)
}
