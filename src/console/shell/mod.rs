//! The shell that articles take for granted, as far as it can be run without files, programs or replies.
//!
//! `parse` turns a line into a `tree` of `word`s. `run` walks the tree, and where it comes to redis-cli
//! (`cli`) it makes statements. No command has been sent by then, so whatever depends on a reply is
//! refused. Where there is a choice, bash is the model.

mod arguments;
mod arithmetic;
mod cli;
mod expand;
mod loops;
mod parse;
mod programs;
mod run;
mod stream;
mod tree;
mod word;

use std::collections::BTreeMap;

use super::MAX_PASTE_BYTES;
use super::lexer::Lexer;
use crate::engine::Millis;
use crate::structures::random::{Random, Stream};
use crate::words::{Phrase, grouped, phrase};
pub use expand::{has_expansion, starts_expansion};

/// The time wherever a run must be the same for everyone.
pub const EPOCH: Millis = 1_782_000_000_000;
/// For all the loops of one paste together.
const MAX_ROUNDS: u32 = 10_000;

/// What lasts from one paste to the next: variables, and the sequence of `$RANDOM`.
#[derive(Clone)]
pub struct Shell {
    variables: BTreeMap<String, String>,
    random: Random,
    now: Millis,
    /// The bytes that this paste may still make, so that a variable cannot double without end.
    room: usize,
    rounds_left: u32,
}

fn is_in_variable_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The `NAME` of a text that starts with `NAME=`.
pub fn assigned_name(text: &str) -> Option<&str> {
    let mut lexer = Lexer::new(text);
    let name = lexer.take_while(is_in_variable_name);
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit());
    (is_name && lexer.eat("=")).then_some(name)
}

fn too_many_rounds() -> Phrase {
    phrase!("note.too_many", most = grouped(MAX_ROUNDS))
}

impl Shell {
    pub fn new(seed: u32) -> Self {
        Self {
            variables: BTreeMap::new(),
            random: Random::new(seed.into(), Stream::Shell),
            now: EPOCH,
            room: 0,
            rounds_left: 0,
        }
    }

    pub(super) fn begin_paste(&mut self, now: Millis) {
        self.now = now;
        self.room = MAX_PASTE_BYTES;
        self.rounds_left = MAX_ROUNDS;
    }

    pub(super) fn move_clock(&mut self, millis: Millis) {
        self.now += millis;
    }

    fn variable(&mut self, name: &str) -> Result<String, Phrase> {
        if let Some(value) = self.variables.get(name) {
            return Ok(value.clone());
        }
        match name {
            "RANDOM" => Ok(self.random.below(32_768).to_string()),
            "now_ms" => Ok(self.now.to_string()),
            "now_ts" | "EPOCHSECONDS" => Ok((self.now / 1000).to_string()),
            _ => Err(phrase!("note.variable", name)),
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Phrase> {
        self.room = self.room.checked_sub(bytes).ok_or_else(|| phrase!("note.too_much"))?;
        Ok(())
    }

    /// Pays for one more pass through a text of so many bytes.
    fn spend_round(&mut self, bytes: usize) -> Result<(), Phrase> {
        self.rounds_left = self.rounds_left.checked_sub(1).ok_or_else(too_many_rounds)?;
        self.spend(bytes)
    }
}
