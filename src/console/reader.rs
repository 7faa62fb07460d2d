//! Reads pasted text: a list of commands with comments, or a transcript of a redis-cli session.

use super::lexer::{Lexer, Quoting, is_blank};
use super::syntax::Expectation;
use crate::engine::Argv;
use crate::engine::commands::is_redis_command;
use crate::words::{Phrase, phrase};

pub const MAX_PASTE_BYTES: usize = 4 << 20;
/// What redis-cli prints for a line that it cannot split into words.
pub const UNREADABLE: &str = "Invalid argument(s)";

#[derive(Debug, PartialEq)]
pub struct Statement {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The words, or the line itself if its quotes are unbalanced.
    pub argv: Result<Argv, String>,
    /// What was rewritten or looks wrong.
    pub notes: Vec<Phrase>,
}

#[derive(Debug, thiserror::Error)]
#[error("the text is longer than {} MB, so none of it was run", MAX_PASTE_BYTES >> 20)]
pub struct TooLong;

pub fn read(text: &str) -> Result<Vec<Statement>, TooLong> {
    if text.len() > MAX_PASTE_BYTES {
        return Err(TooLong);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lexer = Lexer { rest: &text };
    let mut statements: Vec<Statement> = Vec::new();
    let (mut line, mut in_transcript) = (1, false);

    while !lexer.rest.is_empty() {
        let start = lexer.rest;
        lexer.rest = start.trim_start_matches(is_blank);
        let prompt = prompt_length(lexer.line());
        if lexer.rest.starts_with("```") || lexer.rest.starts_with("~~~") {
            in_transcript = false;
        } else if prompt.is_none() && in_transcript {
            note_skipped_command(&mut lexer, line, statements.last_mut());
        } else {
            in_transcript = prompt.is_some();
            lexer.rest = &lexer.rest[prompt.unwrap_or(0)..];
            statements.extend(statement(&mut lexer, line));
        }
        lexer.skip_line();
        line += start[..start.len() - lexer.rest.len()].matches('\n').count();
    }
    Ok(statements)
}

/// `127.0.0.1:6379[1]>`, `redis 10.0.0.1:6379>`, `redis>`, `>` or a shell's `$ `.
fn prompt_length(line: &str) -> Option<usize> {
    if line.starts_with("$ ") {
        return Some(1);
    }
    let (prompt, _) = line.split_once('>')?;
    let address = prompt.strip_prefix("redis ").unwrap_or(prompt);
    let has_port =
        address.rsplit_once(':').is_some_and(|(_, port)| port.starts_with(|c: char| c.is_ascii_digit()));
    let is_prompt = matches!(prompt, "" | "redis") || (has_port && !address.contains([' ', '"', '#']));
    is_prompt.then_some(prompt.len() + 1)
}

/// In a transcript a line without a prompt is output. If it could be a command, say so.
fn note_skipped_command(lexer: &mut Lexer, line: usize, previous: Option<&mut Statement>) {
    let name = lexer.peek();
    if let Some(previous) = previous
        && lexer.line().trim().len() > name.len()
        && is_redis_command(name.as_bytes())
    {
        previous.notes.push(phrase!("note.output", line));
    }
}

fn statement(lexer: &mut Lexer, line: usize) -> Option<Statement> {
    let source = lexer.line().trim();
    let (mut argv, mut notes) = (Argv::new(), Vec::new());
    let mut note = |note: Phrase| {
        if !notes.iter().any(|earlier: &Phrase| earlier.key == note.key) {
            notes.push(note);
        }
    };
    if lexer.has_word() && lexer.peek() == "redis-cli" {
        lexer.rest = &lexer.rest["redis-cli".len()..];
    }
    let mut expected = Expectation::default();

    while lexer.has_word() {
        let written = lexer.peek();
        if let Some(mark) = ["#", "＃", "//"].into_iter().find(|mark| written.starts_with(mark))
            && !expected.takes_hash_sign(written)
        {
            if argv.is_empty() {
                return None;
            } else if written == mark || !expected.has_room_for_text() {
                note(phrase!("note.comment", mark));
                break;
            }
            note(phrase!("note.not_comment", word = written, mark));
        }
        let is_script = argv.first().is_some_and(|name| {
            [&b"EVAL"[..], b"EVAL_RO", b"SCRIPT"].contains(&&name.to_ascii_uppercase()[..])
        });
        let Ok(word) = lexer.word(is_script) else {
            return Some(Statement { line, argv: Err(source.into()), notes: vec![phrase!("note.quotes")] });
        };
        match word.quoting {
            Quoting::Curly => note(phrase!("note.curly")),
            Quoting::Bare if looks_like_shell(written) => note(phrase!("note.shell", word = written)),
            Quoting::Bare | Quoting::Straight => {}
        }
        if str::from_utf8(&word.bytes).is_ok_and(|text| text.contains(['\u{a0}', '\u{200b}', '\u{feff}'])) {
            note(phrase!("note.invisible"));
        }
        expected.accept(&word.bytes);
        argv.push(word.bytes);
    }
    if expected.command.is_some_and(|command| command.name == "MEMORY USAGE") {
        note(phrase!("note.estimate"));
    }
    (!argv.is_empty()).then_some(Statement { line, argv: Ok(argv), notes })
}

fn looks_like_shell(word: &str) -> bool {
    word.split('$')
        .skip(1)
        .any(|after| after.starts_with(|c: char| c.is_ascii_alphabetic() || "({_".contains(c)))
}
