//! Completion and the syntax hint for a line that is being typed.

use serde::{Deserialize, Serialize};

use super::lexer::{Lexer, is_blank};
use super::print;
use super::syntax::Expectation;
use crate::engine::commands::COMMANDS;
use crate::engine::{Keyspace, setting_names};
use crate::structures::order;

const MAX_COMPLETIONS: usize = 12;
/// A longer line is a paste, not typing.
const MAX_LINE_BYTES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assist {
    /// The arguments that may still follow, to show after the line.
    pub hint: String,
    /// The line without its unfinished last word.
    pub stem: String,
    /// What that word could become.
    pub completions: Vec<String>,
    /// The Lua in the text, if it is that rather than commands.
    pub script: Option<String>,
}

pub fn assist(line: &str, keyspace: &Keyspace) -> Assist {
    if line.len() > MAX_LINE_BYTES || line.contains('\n') || line.trim().is_empty() {
        return Assist { script: super::find_script(line), ..Assist::default() };
    }
    let stem = line.trim_end_matches(|c| !is_blank(c));
    let typed = &line[stem.len()..];
    let (mut lexer, mut expected, mut name) = (Lexer { rest: stem }, Expectation::default(), String::new());
    while lexer.has_word() {
        let Ok(word) = lexer.word(false) else { return Assist::default() };
        name += &format!("{} ", String::from_utf8_lossy(&word.bytes).to_ascii_uppercase());
        expected.accept(&word.bytes);
    }

    let mut completions: Vec<String> = match expected.command {
        None => {
            let rests = COMMANDS.iter().filter_map(|command| command.name.strip_prefix(&name));
            starting_like(typed, rests)
        }
        Some(_) if expected.wants("parameter") => starting_like(typed, setting_names()),
        Some(_) => starting_like(typed, expected.keywords()),
    };
    if expected.wants_key() {
        let keys = keyspace.keys().filter(|key| key.name.starts_with(typed.as_bytes()));
        completions.extend(keys.take(MAX_COMPLETIONS).map(|key| print::word(&key.name)));
    }
    order::sort_by(&mut completions, Ord::cmp);
    completions.truncate(MAX_COMPLETIONS);

    if !typed.is_empty() {
        expected.accept(typed.as_bytes());
    }
    let hint = expected.remaining().join(" ");
    let hint = if typed.is_empty() || hint.is_empty() { hint } else { format!(" {hint}") };
    Assist { hint, stem: stem.into(), completions, script: super::find_script(line) }
}

fn starting_like<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let typed = typed.to_ascii_uppercase();
    words.filter(|word| word.to_ascii_uppercase().starts_with(&typed)).map(String::from).collect()
}
