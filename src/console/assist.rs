//! Completion and the syntax hint for a line that is being typed.

use serde::{Deserialize, Serialize};

use super::lexer::{Lexer, is_blank};
use super::syntax::Expectation;
use super::{find_script, print};
use crate::engine::commands::COMMANDS;
use crate::engine::{Argv, Keyspace, setting_names};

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
    let script = find_script(line);
    if line.len() > MAX_LINE_BYTES || line.contains('\n') || line.trim().is_empty() {
        return Assist { script, ..Assist::default() };
    }
    let stem = line.trim_end_matches(|c| !is_blank(c));
    let typed = &line[stem.len()..];
    let Some(words) = Lexer::new(stem).words() else { return Assist::default() };

    let mut expected = Expectation::default();
    for word in &words {
        expected.accept(word);
    }
    let completions = completions(typed, &words, &expected, keyspace);

    if !typed.is_empty() {
        expected.accept(typed.as_bytes());
    }
    let mut hint = expected.remaining().join(" ");
    if !typed.is_empty() && !hint.is_empty() {
        hint.insert(0, ' ');
    }
    Assist { hint, stem: stem.into(), completions, script }
}

/// What `typed` could become, after the finished `words`.
fn completions(typed: &str, words: &Argv, expected: &Expectation, keyspace: &Keyspace) -> Vec<String> {
    let mut completions = match expected.command {
        None => starting_like(typed, rests_of_names(words)),
        Some(_) if expected.wants("parameter") => starting_like(typed, setting_names()),
        Some(_) => starting_like(typed, expected.keywords()),
    };
    if expected.wants_key() {
        let keys = keyspace.keys().filter(|key| key.name.starts_with(typed.as_bytes()));
        completions.extend(keys.take(MAX_COMPLETIONS).map(|key| print::word(&key.name)));
    }
    completions.sort();
    completions.truncate(MAX_COMPLETIONS);
    completions
}

/// After `config`, these are `GET`, `SET` and so on. After no word, they are all the commands' names.
fn rests_of_names(words: &Argv) -> impl Iterator<Item = &'static str> {
    let mut start = String::new();
    for word in words {
        start += &String::from_utf8_lossy(word).to_ascii_uppercase();
        start.push(' ');
    }
    COMMANDS.iter().filter_map(move |command| command.name.strip_prefix(&start))
}

fn starting_like<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let typed = typed.to_ascii_uppercase();
    words.filter(|word| word.to_ascii_uppercase().starts_with(&typed)).map(String::from).collect()
}
