//! One word as a shell reads it. Unlike in redis-cli, quotes may open and close anywhere in a word,
//! and `\n` in double quotes is a backslash and an `n`.

use super::expand::{cannot_run, starts_expansion, take_expansion};
use crate::console::guess;
use crate::console::lexer::{Lexer, ends_word};
use crate::engine::quoting::unquote;
use crate::words::{Phrase, phrase};

pub struct Word<'a> {
    pub written: &'a str,
    pub pieces: Vec<Piece<'a>>,
    /// How it was read, where a real shell would differ.
    pub note: Option<Phrase>,
}

pub enum Piece<'a> {
    /// Outside quotes, where `{1..3}` makes three words.
    Bare(&'a str),
    Quoted(String),
    /// Outside quotes, its value is split at spaces.
    Expansion {
        written: &'a str,
        is_quoted: bool,
    },
    Placeholder(&'a str),
}

fn starts_shell_expansion(text: &str) -> bool {
    let is_special = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || "?@#*!".contains(c));
    starts_expansion(text) || text.starts_with('`') || text.strip_prefix('$').is_some_and(is_special)
}

impl<'a> Word<'a> {
    pub fn literal(written: &'a str, note: Option<Phrase>) -> Self {
        Self { written, pieces: vec![Piece::Quoted(written.into())], note }
    }

    /// Only `in_parentheses` does a `)` end the word. Elsewhere it is let pass, as in `ZCOUNT k (1 5`.
    pub fn read(lexer: &mut Lexer<'a>, in_parentheses: bool) -> Result<Self, Phrase> {
        let start = *lexer;
        let ends = |c: char| ends_word(c) || ";&|<>".contains(c) || (c == ')' && in_parentheses);
        let mut pieces = Vec::new();
        let mut note = None;
        while let Some(next) = lexer.rest.chars().next() {
            let starts_value = pieces.is_empty() || (pieces.len() == 1 && lexer.since(start).ends_with('='));
            if let Some(placeholder) = guess::leading_placeholder(lexer.rest) {
                pieces.push(Piece::Placeholder(lexer.take(placeholder.len())));
            } else if ends(next) {
                break;
            } else if lexer.eat_continuation() {
                // In a note, the next line starts a new word whether or not it is indented.
                if lexer.rest.starts_with(|c| !ends(c)) {
                    note = Some(phrase!("note.continued"));
                }
                break;
            } else if starts_value && let Some(bytes) = lexer.curly_word() {
                pieces.push(Piece::Quoted(String::from_utf8_lossy(&bytes).into()));
                note = Some(phrase!("note.curly"));
            } else if lexer.eat("\\") {
                pieces.push(Piece::Quoted(lexer.take_char().into_iter().collect()));
            } else if next == '\'' || next == '"' || lexer.rest.starts_with("$'") {
                read_quoted(lexer, &mut pieces)?;
            } else if starts_shell_expansion(lexer.rest) {
                pieces.push(Piece::Expansion { written: take_expansion(lexer), is_quoted: false });
            } else {
                let bare_start = *lexer;
                lexer.take_char();
                lexer.take_while(|c| !ends(c) && !"\\'\"$`“‘".contains(c));
                pieces.push(Piece::Bare(lexer.since(bare_start)));
            }
        }

        let written = lexer.since(start);
        let word = Self { written, pieces, note };
        if word.is_json_losing_its_quotes() {
            return Err(phrase!("note.quotes"));
        }
        if written == "*" || word.bare_pieces().any(|bare| bare.contains(['(', ')'])) {
            return Ok(Self { note: Some(phrase!("note.needs_quotes", word = written)), ..word });
        }
        Ok(word)
    }

    /// A line of a heredoc, which is read as if in double quotes.
    pub fn heredoc_line(line: &'a str) -> Self {
        let mut pieces = Vec::new();
        read_expanding(&mut Lexer::new(line), None, &mut pieces);
        Self { written: line, pieces, note: None }
    }

    fn bare_pieces(&self) -> impl Iterator<Item = &'a str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Bare(text) => Some(*text),
            _ => None,
        })
    }

    /// A shell makes `{a:1}` of `{"a":1}`, which nobody means.
    fn is_json_losing_its_quotes(&self) -> bool {
        let text = self.written.trim_start_matches('"');
        let is_json = text.starts_with("[\"") || (text.starts_with(['{', '[']) && text.contains("\":"));
        is_json && !text.contains('$') && self.bare_pieces().next().is_some()
    }
}

/// Reads `'...'`, `$'...'` or `"..."`. It may run over several lines, but not over another command.
fn read_quoted<'a>(lexer: &mut Lexer<'a>, pieces: &mut Vec<Piece<'a>>) -> Result<(), Phrase> {
    let unclosed = || phrase!("note.quotes");
    let mut ahead = *lexer;
    if ahead.eat("$'") {
        let (bytes, after) = unquote(ahead.rest.as_bytes(), &["'"], true).ok_or_else(unclosed)?;
        ahead.take(ahead.rest.len() - after.len());
        let text = String::from_utf8(bytes).map_err(|_| cannot_run(ahead.since(*lexer)))?;
        pieces.push(Piece::Quoted(text));
    } else if ahead.eat("'") {
        pieces.push(Piece::Quoted(ahead.take_while(|c| c != '\'').into()));
        ahead.eat_any(&["'"]).ok_or_else(unclosed)?;
    } else {
        ahead.eat("\"");
        read_expanding(&mut ahead, Some('"'), pieces);
        ahead.eat_any(&["\""]).ok_or_else(unclosed)?;
    }

    // `echo "SET a 1⏎GET a" | redis-cli` does hold commands, but it closes before the pipe.
    let mut later_lines = ahead.since(*lexer).lines().skip(1);
    let mut after = ahead;
    after.skip_blanks();
    let is_swallowed = |line| guess::is_fence(line) || guess::is_surely_command(line);
    if !after.rest.starts_with('|') && later_lines.any(is_swallowed) {
        return Err(unclosed());
    }
    *lexer = ahead;
    Ok(())
}

/// Reads up to the `closing` quote, with expansions and the few escapes that a shell has there.
fn read_expanding<'a>(lexer: &mut Lexer<'a>, closing: Option<char>, pieces: &mut Vec<Piece<'a>>) {
    let is_escapable = |c: char| "$`\\".contains(c) || Some(c) == closing;
    let mut text = String::new();
    while lexer.rest.starts_with(|c| Some(c) != closing) {
        if starts_shell_expansion(lexer.rest) {
            pieces.push(Piece::Quoted(std::mem::take(&mut text)));
            pieces.push(Piece::Expansion { written: take_expansion(lexer), is_quoted: true });
        } else if !lexer.eat("\\\n") {
            if lexer.rest.strip_prefix('\\').is_some_and(|rest| rest.starts_with(is_escapable)) {
                lexer.eat("\\");
            }
            text.extend(lexer.take_char());
        }
    }
    pieces.push(Piece::Quoted(text));
}
