//! Lua as people paste it: bare, in a code fence, or in another language's string.

use super::lexer::{Lexer, is_blank};
use crate::engine::Argv;
use crate::engine::commands::is_redis_command;
use crate::lua::{Style, highlight};
use crate::words::{Phrase, phrase};

const OPENERS: [&str; 8] = ["local", "return", "if", "for", "while", "repeat", "function", "do"];
/// Markdown's fence, then the strings of several lines in Python and Java, and in Go and JavaScript.
const WRAPPERS: [&str; 4] = ["```", "\"\"\"", "'''", "`"];

fn calls_redis(text: &str) -> bool {
    text.contains("redis.call") || text.contains("redis.pcall")
}

/// The Lua in a text, if it is that rather than commands.
pub fn find_script(text: &str) -> Option<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_remark =
        |line: &str| line.is_empty() || ["# ", "//", "```"].iter().any(|mark| line.starts_with(mark));
    let first = text.lines().map(|line| line.trim_matches(is_blank)).find(|line| !is_remark(line))?;
    let is_lua = first.starts_with("--")
        || first.starts_with("#!lua")
        || (OPENERS.contains(&first.split(|c: char| !super::is_in_word(c)).next()?)
            && (!first.starts_with("function") || first.contains('(')));
    let names_command = |line: &str| {
        !line.contains(" = ") && line.split(is_blank).take(3).any(|word| is_redis_command(word.as_bytes()))
    };
    if !is_lua && (!calls_redis(&text) || names_command(first) || text.to_ascii_uppercase().contains("EVAL "))
    {
        return None;
    }
    let mut script = &text[..];
    for wrapper in WRAPPERS {
        let is_bare = is_lua && wrapper != "```";
        if let Some(inside) = script
            .split(wrapper)
            .skip(1)
            .step_by(2)
            .find(|inside| !is_bare && (is_lua || calls_redis(inside)))
        {
            script = if wrapper == "```" {
                inside.split_once('\n').map_or(inside, |(_, rest)| rest)
            } else {
                inside
            };
        }
    }
    Some(script.trim_start_matches(['\n', '\u{feff}']).trim_end().into())
}

/// Outside strings and comments, odd spaces become plain ones. Any other character that Lua cannot read is named.
pub fn tidy_script(source: &str) -> Result<String, Phrase> {
    let mut tidy = String::new();
    for (style, piece) in highlight(source.trim_start_matches('\u{feff}')) {
        for character in piece.chars() {
            tidy.push(match character {
                _ if character.is_ascii() || style != Style::Plain => character,
                _ if is_blank(character) => ' ',
                _ => return Err(phrase!("refusal.character", line = tidy.split('\n').count(), character)),
            });
        }
    }
    Ok(tidy)
}

/// The words of a KEYS or ARGV field, which read as a command's do. `None` if its quotes are unbalanced.
pub fn script_words(text: &str) -> Option<Argv> {
    let text = text.replace(['\r', '\n'], " ");
    let (mut lexer, mut words) = (Lexer { rest: &text }, Vec::new());
    while lexer.has_word() {
        words.push(lexer.word(false).ok()?.bytes);
    }
    Some(words)
}
