//! Follows a command's words through its syntax line, to know what may come next.

use crate::engine::commands::{self, Clause, Command, is_keyword};
use crate::structures::decimal;

const KEY_SLOTS: [&str; 3] = ["key", "source", "destination"];
const TEXT_SLOTS: [&str; 12] = [
    "script",
    "member",
    "element",
    "pivot",
    "pattern",
    "key-pattern",
    "message",
    "parameter",
    "field",
    "value",
    "name",
    "argument",
];

#[derive(Default)]
pub struct Expectation {
    /// The first two words, which may name a command.
    name: Vec<Vec<u8>>,
    pub command: Option<&'static Command>,
    /// What the clause that has begun still needs, last first.
    pending: Vec<&'static str>,
    clauses: Vec<Clause>,
    /// `numkeys`, which also says how many weights there are.
    key_count: usize,
}

impl Expectation {
    pub fn accept(&mut self, word: &[u8]) {
        if self.name.len() < 2 && self.command.is_none_or(|command| command.name == "COMMAND") {
            self.name.push(word.to_vec());
            self.command = commands::find(&self.name);
            self.clauses = self.command.map_or_else(Vec::new, Command::clauses);
        } else if self.pending.pop().is_none() {
            self.begin_clause(word);
        }
    }

    /// The rest of the syntax line.
    pub fn remaining(&self) -> Vec<&'static str> {
        self.pending.iter().rev().copied().chain(self.clauses.iter().map(|clause| clause.0)).collect()
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        self.next_slots().into_iter().filter(|slot| is_keyword(slot)).flat_map(|slot| slot.split('|'))
    }

    pub fn wants(&self, slot: &str) -> bool {
        self.next_slots().contains(&slot)
    }

    pub fn wants_key(&self) -> bool {
        KEY_SLOTS.iter().any(|slot| self.wants(slot))
    }

    /// Whether any text at all could be the next argument. An unknown command is given the benefit of the doubt.
    pub fn has_room_for_text(&self) -> bool {
        self.command.is_none() || self.wants_key() || TEXT_SLOTS.iter().any(|slot| self.wants(slot))
    }

    /// Whether Redis itself gives the word's `#` a meaning here.
    pub fn takes_hash_sign(&self, word: &str) -> bool {
        let is_in_bitfield = self.command.is_some_and(|command| command.name.starts_with("BITFIELD"));
        (word == "#" && self.wants("key-pattern"))
            || (word.len() > 1 && is_in_bitfield && self.wants("offset"))
    }

    fn next_slots(&self) -> Vec<&'static str> {
        match self.pending.last() {
            Some(slot) => vec![slot],
            None => self.open_forms().map(|(_, form)| form[0]).collect(),
        }
    }

    /// The forms that may begin now, with their clause's place: optional ones, up to and with the first that is required.
    fn open_forms(&self) -> impl Iterator<Item = (usize, Vec<&'static str>)> {
        let optional = self.clauses.iter().take_while(|clause| clause.is_optional()).count();
        self.clauses
            .iter()
            .take(optional + 1)
            .enumerate()
            .flat_map(|(index, clause)| clause.forms().map(move |form| (index, form)))
    }

    fn begin_clause(&mut self, word: &[u8]) {
        let spells = |slot: &str| {
            is_keyword(slot) && slot.split('|').any(|keyword| word.eq_ignore_ascii_case(keyword.as_bytes()))
        };
        let by_keyword = self.open_forms().find(|(_, form)| spells(form[0]));
        let Some((index, form)) =
            by_keyword.or_else(|| self.open_forms().find(|(_, form)| !is_keyword(form[0])))
        else {
            return;
        };
        let clause = self.clauses[index];
        self.pending = form[1..].iter().rev().copied().collect();
        if !(clause.is_optional() && is_keyword(form[0])) {
            self.clauses.drain(..index + usize::from(!clause.repeats()));
        } else if form[0] == "WEIGHTS" {
            self.clauses.remove(index);
            self.pending = self.pending.repeat(self.key_count);
        } else if !clause.repeats() {
            // Options come in any order, so the ones before it stay open.
            self.clauses.remove(index);
        }
        if clause.is_count() {
            self.key_count = decimal::parse_canonical(word).map_or(1, |count| count.clamp(0, 1000) as usize);
            let counted: Vec<Clause> =
                self.clauses.iter().copied().take_while(|clause| !clause.repeats()).collect();
            self.clauses.drain(..=counted.len());
            self.pending =
                counted.iter().rev().map(|clause| clause.0).collect::<Vec<_>>().repeat(self.key_count);
        }
    }
}
