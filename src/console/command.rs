//! Reads one command as it is typed for Redis. Here `;`, `|` and `>` are data, as they are in redis-cli.

use super::guess;
use super::lexer::{Lexer, Quoting, Word};
use super::shell::{self, Shell};
use super::statement::{Statement, add_note};
use super::syntax::Expectation;
use crate::engine::Argv;
use crate::engine::commands::Command;
use crate::words::{Phrase, phrase};

const COMMENT_MARKS: [&str; 3] = ["#", "＃", "//"];
const INVISIBLE: [char; 3] = ['\u{a0}', '\u{200b}', '\u{feff}'];

/// `None` if the line has no words. Without a `shell`, a `$` is data: a shell has had its turn already.
pub fn read(lexer: &mut Lexer, line: usize, shell: Option<&mut Shell>) -> Option<Statement> {
    let source = lexer.line();
    let mut command =
        Reading { shell, argv: Argv::new(), notes: Vec::new(), expected: Expectation::default() };
    if let Err(why) = command.read_words(lexer) {
        return Some(Statement::refused(line, source, why));
    }
    if command.argv.is_empty() {
        return None;
    }
    Some(statement(line, command.argv, command.notes))
}

/// With the notes that are due whichever way the words were read.
pub fn statement(line: usize, argv: Argv, notes: Vec<Phrase>) -> Statement {
    let has_invisible = |word: &Vec<u8>| str::from_utf8(word).is_ok_and(|text| text.contains(INVISIBLE));
    let is_misleading = argv.iter().any(has_invisible);
    let mut statement = Statement { notes, ..Statement::new(line, argv) };
    if is_misleading {
        statement.notes.push(phrase!("note.invisible"));
    }
    if statement.is("MEMORY") && statement.has_word_at(1, "USAGE") {
        statement.notes.push(phrase!("note.estimate"));
    }
    statement
}

/// Whether a word would be read as something else if it stood without quotes.
pub fn looks_like_comment(word: &str) -> bool {
    word == "--" || COMMENT_MARKS.iter().any(|mark| word.starts_with(mark))
}

struct Reading<'s> {
    shell: Option<&'s mut Shell>,
    argv: Argv,
    notes: Vec<Phrase>,
    expected: Expectation,
}

impl Reading<'_> {
    fn read_words(&mut self, lexer: &mut Lexer) -> Result<(), Phrase> {
        while lexer.has_word() && !self.is_at_comment(*lexer) {
            let word = self.word(lexer)?;
            self.expected.accept(&word);
            self.argv.push(word);
        }
        if let [count, name, ..] = &self.argv[..]
            && count.iter().all(u8::is_ascii_digit)
            && guess::is_command_name(&String::from_utf8_lossy(name))
        {
            return Err(phrase!("note.leading_number", number = String::from_utf8_lossy(count)));
        }
        Ok(())
    }

    fn note(&mut self, note: Phrase) {
        add_note(&mut self.notes, note);
    }

    fn is_at_comment(&mut self, mut ahead: Lexer) -> bool {
        let word = ahead.peek();
        if ahead.eat("--") && word == "--" {
            // In `SET separator --` it is the value.
            let is_comment = self.argv.is_empty() || (ahead.has_word() && self.expected.is_complete());
            if is_comment {
                self.note(phrase!("note.comment", mark = word));
            }
            return is_comment;
        }
        let Some(mark) = COMMENT_MARKS.into_iter().find(|mark| word.starts_with(mark)) else { return false };
        if self.expected.takes_hash_sign(word) {
            return false;
        }
        let is_comment = self.argv.is_empty() || word == mark || !self.expected.has_room_for_text();
        if is_comment {
            self.note(phrase!("note.comment", mark));
        } else {
            self.note(phrase!("note.not_comment", word, mark));
        }
        is_comment
    }

    fn word(&mut self, lexer: &mut Lexer) -> Result<Vec<u8>, Phrase> {
        let start = *lexer;
        if let Some(shell) = &mut self.shell
            && is_bare_with_expansion(lexer.peek())
        {
            let value = shell.expand_word(lexer)?;
            let word = lexer.since(start);
            self.note(phrase!("note.expanded", word, value));
            self.doubt_punctuation(word, *lexer);
            return Ok(value.into());
        }

        let is_script = self.expected.command.is_some_and(Command::takes_source);
        let Ok(Word { bytes, quoting }) = lexer.word(is_script) else {
            let ends_in_semicolon = start.line().contains("\";") || start.line().contains("';");
            return Err(if ends_in_semicolon {
                phrase!("note.quote_semicolon")
            } else {
                phrase!("note.quotes")
            });
        };
        let written = lexer.since(start);
        match quoting {
            Quoting::Curly => self.note(phrase!("note.curly")),
            Quoting::Bare => {
                if let Some(placeholder) = guess::placeholder(written) {
                    return Err(phrase!("note.placeholder", placeholder));
                }
                self.doubt_punctuation(written, *lexer);
            }
            Quoting::Straight => {
                let is_lua = is_script && self.argv.len() <= 2 && written.contains([' ', '(']);
                let is_escaped = written.contains("\\$") || written.contains("\\`");
                if written.starts_with('"') && !is_lua && !is_escaped {
                    return Ok(self.expand_quoted(bytes));
                }
            }
        }
        Ok(bytes)
    }

    /// redis-cli would take all in double quotes as data, so what cannot be expanded is left, with a note.
    fn expand_quoted(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(shell) = &mut self.shell else { return bytes };
        let Ok(word) = str::from_utf8(&bytes) else { return bytes };
        if !shell::has_expansion(word) {
            return bytes;
        }
        match shell.expand_text(word) {
            Ok(value) => {
                self.note(phrase!("note.expanded", word, value));
                value.into()
            }
            Err(_) => {
                self.note(phrase!("note.kept", word));
                bytes
            }
        }
    }

    /// Notes a bare word that was probably meant as the punctuation of SQL or of a shell.
    fn doubt_punctuation(&mut self, word: &str, mut after: Lexer) {
        let is_last = !after.has_word();
        if let Some((_, following)) = word.rsplit_once([';', '；']) {
            let next = if following.is_empty() { after.peek() } else { following };
            let ends_line = following.is_empty() && (is_last || looks_like_comment(next));
            let stands_alone = word.chars().count() == 1;
            if ends_line || stands_alone || guess::starts_like_command(next) {
                self.note(phrase!("note.semicolon"));
            }
            return;
        }
        // XREADGROUP has a `>` of its own.
        let reads_group = self.argv.first().is_some_and(|name| name.eq_ignore_ascii_case(b"XREADGROUP"));
        let is_operator = match word {
            "|" | "||" | "&&" | "<" | ">>" => !is_last,
            ">" => !is_last && !reads_group,
            "&" => is_last && self.expected.is_complete(),
            _ => word == "2>&1" || word.ends_with(">/dev/null"),
        };
        if is_operator {
            self.note(phrase!("note.operator", word));
        }
    }
}

/// Whether a word has something to expand before any quote. That may go on past a space: `$((1 + 2))`.
fn is_bare_with_expansion(word: &str) -> bool {
    let before_expansion = word.split('$').next().unwrap_or_default();
    let is_quoted = word.starts_with(['“', '‘']) || before_expansion.contains(['"', '\'']);
    !is_quoted && (shell::has_expansion(word) || word.ends_with("`date"))
}
