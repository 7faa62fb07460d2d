//! Follows a command's words through its syntax line, to know what may come next.

use crate::engine::commands::{self, Command};
use crate::structures::decimal;

const KEY_SLOTS: [&str; 3] = ["key", "source", "destination"];
const TEXT_SLOTS: [&str; 7] = ["member", "element", "pivot", "pattern", "message", "parameter", "value"];

/// One word of a syntax line, or one bracketed group.
#[derive(Clone, Copy)]
struct Group(&'static str);

impl Group {
    fn is_optional(self) -> bool {
        self.0.starts_with('[')
    }

    fn repeats(self) -> bool {
        self.0.ends_with("...]")
    }

    fn slots(self) -> impl Iterator<Item = &'static str> {
        self.0.trim_matches(['[', ']']).split(' ').filter(|slot| *slot != "...")
    }

    fn first(self) -> &'static str {
        self.slots().next().unwrap_or_default()
    }
}

fn is_keyword(slot: &str) -> bool {
    slot.starts_with(|c: char| c.is_ascii_uppercase())
}

fn groups(mut syntax: &'static str) -> Vec<Group> {
    let mut groups = Vec::new();
    while !syntax.is_empty() {
        let end = if syntax.starts_with('[') { syntax.find(']').map(|at| at + 1) } else { syntax.find(' ') };
        let (group, rest) = syntax.split_at(end.unwrap_or(syntax.len()));
        groups.push(Group(group));
        syntax = rest.trim_start();
    }
    groups
}

#[derive(Default)]
pub struct Expectation {
    /// The words so far, until they name a command.
    name: Vec<Vec<u8>>,
    pub command: Option<&'static Command>,
    /// What the group that has begun still needs.
    pending: Vec<&'static str>,
    groups: Vec<Group>,
    /// `numkeys`, which also says how many weights there are.
    key_count: usize,
}

impl Expectation {
    pub fn accept(&mut self, word: &[u8]) {
        if self.command.is_none() {
            if self.name.len() < 2 {
                self.name.push(word.to_vec());
                self.command = commands::find(&self.name);
                self.groups = self.command.map_or_else(Vec::new, |command| groups(command.syntax));
            }
        } else if self.pending.pop().is_none() {
            self.begin_group(word);
        }
    }

    /// The rest of the syntax line.
    pub fn remaining(&self) -> Vec<&'static str> {
        self.pending.iter().rev().copied().chain(self.groups.iter().map(|group| group.0)).collect()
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

    fn next_slots(&self) -> Vec<&'static str> {
        match self.pending.last() {
            Some(slot) => vec![slot],
            None => self.open_groups().iter().map(|group| group.first()).collect(),
        }
    }

    /// The groups that may begin now: optional ones, up to and with the first that is required.
    fn open_groups(&self) -> &[Group] {
        let optional = self.groups.iter().take_while(|group| group.is_optional()).count();
        &self.groups[..self.groups.len().min(optional + 1)]
    }

    fn begin_group(&mut self, word: &[u8]) {
        let spells = |group: &Group| {
            is_keyword(group.first())
                && group.first().split('|').any(|keyword| word.eq_ignore_ascii_case(keyword.as_bytes()))
        };
        let open = self.open_groups();
        let Some(index) =
            open.iter().position(spells).or_else(|| open.iter().position(|group| !is_keyword(group.first())))
        else {
            return;
        };
        let group = self.groups[index];
        self.pending = group.slots().skip(1).collect();
        self.pending.reverse();

        if group.is_optional() && is_keyword(group.first()) {
            // Options come in any order, so the ones before it stay open.
            self.groups.remove(index);
            if group.repeats() {
                self.pending = self.pending.repeat(self.key_count);
            }
        } else {
            self.groups.drain(..index + usize::from(!group.repeats()));
        }
        if group.0 == "numkeys" {
            // It stands before `key [key ...]`, and says exactly how many those are.
            self.key_count = decimal::parse_canonical(word).map_or(1, |count| count.clamp(1, 1000) as usize);
            self.groups.drain(..2);
            self.pending = vec!["key"; self.key_count];
        }
    }
}
