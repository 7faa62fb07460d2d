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

/// A count that is typed may be any number, and so many slots are made for it.
const MAX_COUNT: i64 = 1000;

/// One way to write a clause: `EX seconds` is a form of `[EX seconds / PX milliseconds]`.
struct Form {
    /// Its clause's place in [`Expectation::clauses`].
    place: usize,
    /// Each is a keyword, a choice of keywords such as `MIN|MAX`, or the name of a value.
    slots: Vec<&'static str>,
}

impl Form {
    fn starts_with_keyword(&self) -> bool {
        is_keyword(self.slots[0])
    }

    fn is_opened_by(&self, word: &[u8]) -> bool {
        let mut keywords = self.slots[0].split('|');
        self.starts_with_keyword() && keywords.any(|keyword| word.eq_ignore_ascii_case(keyword.as_bytes()))
    }
}

#[derive(Default)]
pub struct Expectation {
    /// The first two words, which may name a command.
    name: Vec<Vec<u8>>,
    pub command: Option<&'static Command>,
    /// What the clause that has begun still needs, last first.
    pending: Vec<&'static str>,
    /// The clauses that may still come.
    clauses: Vec<Clause>,
    /// `numkeys`, which also says how many weights there are.
    key_count: usize,
}

impl Expectation {
    pub fn accept(&mut self, word: &[u8]) {
        if self.name.len() < 2 && self.command.is_none_or(|command| command.name == "COMMAND") {
            self.name.push(word.to_vec());
            self.command = commands::find(&self.name);
            self.clauses = self.command.map(Command::clauses).unwrap_or_default();
        } else if self.pending.last() == Some(&"threshold") && matches!(word, b"~" | b"=") {
            // XADD's threshold may have a sign before it, and is then still to come.
        } else if self.pending.pop().is_none() {
            self.begin_clause(word);
        }
    }

    /// Whether the command could end here.
    pub fn is_complete(&self) -> bool {
        let needs_more = !self.pending.is_empty() || self.clauses.iter().any(|clause| !clause.is_optional());
        self.command.is_some() && !needs_more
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
            None => self.open_forms().map(|form| form.slots[0]).collect(),
        }
    }

    /// The forms that may begin now: those of the optional clauses, and of the first required one.
    fn open_forms(&self) -> impl Iterator<Item = Form> {
        let optional = self.clauses.iter().take_while(|clause| clause.is_optional()).count();
        let open = self.clauses.iter().take(optional + 1).enumerate();
        open.flat_map(|(place, clause)| clause.forms().map(move |slots| Form { place, slots }))
    }

    /// A keyword opens its own form. Any other word is the first value that is due.
    fn form_for(&self, word: &[u8]) -> Option<Form> {
        match self.open_forms().find(|form| form.is_opened_by(word)) {
            Some(form) => Some(form),
            None => self.open_forms().find(|form| !form.starts_with_keyword()),
        }
    }

    fn begin_clause(&mut self, word: &[u8]) {
        let Some(form) = self.form_for(word) else { return };
        let clause = self.clauses[form.place];
        self.pending = form.slots[1..].iter().rev().copied().collect();

        let is_option = clause.is_optional() && form.starts_with_keyword();
        if !is_option {
            let passed = if clause.repeats() { form.place } else { form.place + 1 };
            self.clauses.drain(..passed);
        } else if form.slots[0] == "WEIGHTS" {
            self.clauses.remove(form.place);
            self.pending = self.pending.repeat(self.key_count);
        } else if !clause.repeats() {
            // Options come in any order, so the ones before it stay open.
            self.clauses.remove(form.place);
        }
        if clause.is_count() {
            self.expect_counted(word);
        }
    }

    /// After the `2` of `numkeys key [key ...]`, exactly two keys are due.
    fn expect_counted(&mut self, count: &[u8]) {
        self.key_count = decimal::parse_canonical(count).unwrap_or(1).clamp(0, MAX_COUNT) as usize;
        let counted = self.clauses.iter().take_while(|clause| !clause.repeats());
        let mut slots: Vec<&str> = counted.map(|clause| clause.0).collect();
        self.clauses.drain(..=slots.len());
        slots.reverse();
        self.pending = slots.repeat(self.key_count);
    }
}
