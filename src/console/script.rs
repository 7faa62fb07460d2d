//! Lua as people paste it: bare, in a code fence, or in another language's string.

use std::ops::Range;

use super::lexer::{Lexer, is_blank, with_plain_line_ends};
use super::{guess, shell};
use crate::engine::Argv;
use crate::engine::script::Script;
use crate::lua::{Style, highlight};
use crate::words::{Phrase, phrase};

const FENCE: &str = "```";
/// The strings of several lines in Python and Java, and in Go and JavaScript.
const STRING_QUOTES: [&str; 3] = ["\"\"\"", "'''", "`"];

/// The Lua in a text, if it is that rather than commands. A text with both is commands.
pub fn find_script(text: &str) -> Option<String> {
    let text = with_plain_line_ends(text);
    let script = locate(&text)?;
    Some(text[script].into())
}

/// The Lua in an editor, with each line where the user sees it, so that an error names the right one.
pub fn script_in_place(text: &str) -> String {
    let text = with_plain_line_ends(text);
    let Some(place) = locate(&text) else { return text };
    let padding = "\n".repeat(text[..place.start].matches('\n').count());
    let script = &text[place];
    match script.split_once('\n') {
        // Redis looks for `#!lua` on the first line only.
        Some((shebang, body)) if shebang.starts_with("#!") => format!("{shebang}\n{padding}{body}"),
        _ => padding + script,
    }
}

fn locate(text: &str) -> Option<Range<usize>> {
    let is_remark = |line: &str| line.is_empty() || guess::is_comment(line) || guess::is_fence(line);
    let lines = || text.lines().map(|line| line.trim_matches(is_blank));
    let first = lines().find(|line| !is_remark(line))?;
    let has_lua_comment = lines().take_while(|line| is_remark(line)).any(|line| line.starts_with("--"));
    let is_code = first.contains(['=', '(']) && !guess::is_surely_command(first) && !guess::is_shell(first);
    let starts_as_lua = guess::opens_lua(first) || (has_lua_comment && is_code);
    if !starts_as_lua && (!calls_redis(text) || passes_script_as_argument(first)) {
        return None;
    }

    let place = unwrap(text, starts_as_lua);
    let has_command = |part: &str| part.lines().any(guess::is_surely_command);
    if has_command(&text[..place.start]) || has_command(&text[place.end..]) {
        return None;
    }
    // Within the script, what looks like a command may be part of a long comment or string.
    let script = &text[place.clone()];
    if has_command(script) && Script::compile(script.as_bytes()).is_err() {
        return None;
    }
    Some(place)
}

fn calls_redis(text: &str) -> bool {
    text.contains("redis.call") || text.contains("redis.pcall")
}

/// `EVAL "…"` after any prompt, or a shell's `SCRIPT='…'`.
fn passes_script_as_argument(line: &str) -> bool {
    if let Some(name) = shell::assigned_name(line) {
        let value = &line[name.len() + 1..];
        return value.starts_with(['"', '\'', '$'])
            && !STRING_QUOTES.iter().any(|quote| value.starts_with(quote));
    }
    !line.contains(" = ") && line.split(is_blank).take(3).any(guess::is_command_name)
}

/// Narrows a text to what is inside its fence and its string, without blank lines at either end.
fn unwrap(text: &str, starts_as_lua: bool) -> Range<usize> {
    let mut place = 0..text.len();
    if let Some(fenced) = between(text, &place, FENCE, |inside| starts_as_lua || calls_redis(inside)) {
        let language_line = text[fenced.clone()].find('\n').map_or(0, |end| end + 1);
        place = fenced.start + language_line..fenced.end;
    }
    if !starts_as_lua {
        for quote in STRING_QUOTES {
            place = between(text, &place, quote, calls_redis).unwrap_or(place);
        }
    }
    let script = text[place.clone()].trim_start_matches(['\n', '\u{feff}']);
    let start = place.end - script.len();
    start..start + script.trim_end().len()
}

/// The first wanted stretch of `text[place]` that stands between two of `mark`.
fn between(
    text: &str,
    place: &Range<usize>,
    mark: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<Range<usize>> {
    let mut start = place.start;
    for (nth, piece) in text[place.clone()].split(mark).enumerate() {
        let is_inside = nth % 2 == 1;
        if is_inside && is_wanted(piece) {
            return Some(start..start + piece.len());
        }
        start += piece.len() + mark.len();
    }
    None
}

/// Outside strings and comments, odd spaces become plain ones. Any other character that Lua cannot read
/// is named.
pub fn tidy_script(source: &str) -> Result<String, Phrase> {
    let mut tidy = String::new();
    for (style, piece) in highlight(source.trim_start_matches('\u{feff}')) {
        for character in piece.chars() {
            if character.is_ascii() || style != Style::Plain {
                tidy.push(character);
            } else if is_blank(character) {
                tidy.push(' ');
            } else {
                return Err(phrase!("refusal.character", line = tidy.split('\n').count(), character));
            }
        }
    }
    Ok(tidy)
}

/// The words of a KEYS or ARGV field, which read as a command's do. `None` if its quotes are unbalanced.
pub fn script_words(text: &str) -> Option<Argv> {
    Lexer::new(&text.replace(['\r', '\n'], " ")).words()
}
