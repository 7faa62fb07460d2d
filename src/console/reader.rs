//! Reads pasted text: a list of commands with comments, or a transcript of a redis-cli session.

use super::lexer::{Lexer, Quoting, Word, is_blank};
use super::prompt;
use super::shell::{EPOCH, Shell, placeholder};
use super::syntax::Expectation;
use crate::engine::commands::{Command, is_redis_command};
use crate::engine::{Argv, Millis};
use crate::words::{Phrase, phrase};

pub const MAX_PASTE_BYTES: usize = 4 << 20;
const MAX_NOTES: usize = 6;
/// What redis-cli prints for a line that it cannot split into words.
pub const UNREADABLE: &str = "Invalid argument(s)";

#[derive(Debug, PartialEq)]
pub struct Statement {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The words, or the line itself if it cannot be run. A note then says why.
    pub argv: Result<Argv, String>,
    /// What was rewritten or looks wrong.
    pub notes: Vec<Phrase>,
    /// The reply that the text shows for it, line by line.
    pub printed: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the text is longer than {} MB, so none of it was run", MAX_PASTE_BYTES >> 20)]
pub struct TooLong;

/// With a shell of its own, whose clock stands at [`EPOCH`].
pub fn read(text: &str) -> Result<Vec<Statement>, TooLong> {
    Shell::new(1).read(text, EPOCH)
}

impl Shell {
    pub fn read(&mut self, text: &str, now: Millis) -> Result<Vec<Statement>, TooLong> {
        if text.len() > MAX_PASTE_BYTES {
            return Err(TooLong);
        }
        self.begin(now, MAX_PASTE_BYTES);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut lexer = Lexer { rest: &text };
        let mut statements: Vec<Statement> = Vec::new();
        let (mut line, mut in_transcript) = (1, false);
        while !lexer.rest.is_empty() {
            let start = lexer.rest;
            lexer.rest = start.trim_start_matches(is_blank);
            let prompt = prompt::length(lexer.line());
            if lexer.rest.starts_with("```") || lexer.rest.starts_with("~~~") {
                in_transcript = false;
            } else if prompt.is_none()
                && (in_transcript || (prompt::is_reply(lexer.line()) && !statements.is_empty()))
            {
                note_skipped_command(&mut lexer, line, statements.last_mut());
                let output = Some(lexer.line().trim_end())
                    .filter(|output| !output.is_empty() && !output.starts_with("# "));
                statements
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.printed.extend(output.map(String::from)));
            } else {
                in_transcript = prompt.is_some();
                lexer.rest = &lexer.rest[prompt.unwrap_or(0)..];
                let source = lexer.line().trim();
                let refused = |note| {
                    vec![Statement { line, argv: Err(source.into()), notes: vec![note], printed: Vec::new() }]
                };
                statements.extend(self.statements(&mut lexer, line).unwrap_or_else(refused));
            }
            lexer.skip_line();
            line += start[..start.len() - lexer.rest.len()].matches('\n').count();
        }
        Ok(statements)
    }

    /// `redis-cli -n 2` makes three of one line.
    fn statements(&mut self, lexer: &mut Lexer, line: usize) -> Result<Vec<Statement>, Phrase> {
        if self.assign(lexer)? {
            return Ok(Vec::new());
        }
        let mut notes = Vec::new();
        let database = prompt::skip_redis_cli(lexer, &mut notes)?;
        let argv = words(self, lexer, &mut notes)?;
        let select = |number: &str| Statement::new(line, vec![b"SELECT".to_vec(), number.into()]);
        Ok(match database {
            database if argv.is_empty() => database.into_iter().map(select).collect(),
            Some(database) => {
                vec![select(database), Statement { notes, ..Statement::new(line, argv) }, select("0")]
            }
            None => vec![Statement { notes, ..Statement::new(line, argv) }],
        })
    }
}

impl Statement {
    pub fn new(line: usize, argv: Argv) -> Self {
        Self { line, argv: Ok(argv), notes: Vec::new(), printed: Vec::new() }
    }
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

fn words(shell: &mut Shell, lexer: &mut Lexer, notes: &mut Vec<Phrase>) -> Result<Argv, Phrase> {
    let mut note = |note: Phrase| {
        if !notes.contains(&note) && notes.len() < MAX_NOTES {
            notes.push(note);
        }
    };
    let (mut argv, mut expected) = (Argv::new(), Expectation::default());
    while lexer.has_word() {
        let (start, written) = (lexer.rest, lexer.peek());
        if let Some(mark) = ["#", "＃", "//"].into_iter().find(|mark| written.starts_with(mark))
            && !expected.takes_hash_sign(written)
        {
            if argv.is_empty() || written == mark || !expected.has_room_for_text() {
                note(phrase!("note.comment", mark));
                break;
            }
            note(phrase!("note.not_comment", word = written, mark));
        }
        let is_script = expected.command.is_some_and(Command::takes_source);
        let mut word = match shell.bare_word(lexer)? {
            Some(expanded) => {
                note(phrase!(
                    "note.expanded",
                    word = &start[..start.len() - lexer.rest.len()],
                    value = expanded
                ));
                Word { bytes: expanded.into(), quoting: Quoting::Straight }
            }
            None => lexer.word(is_script).map_err(|_| phrase!("note.quotes"))?,
        };
        let raw = &start[..start.len() - lexer.rest.len()];
        let is_source = is_script && argv.len() <= 2 && raw.contains([' ', '(']);
        match word.quoting {
            Quoting::Curly => note(phrase!("note.curly")),
            Quoting::Bare => placeholder(raw)
                .map_or(Ok(()), |placeholder| Err(phrase!("note.placeholder", placeholder)))?,
            Quoting::Straight if raw.starts_with('"') && !is_source && !raw.contains("\\$") => {
                shell.expand_quoted(&mut word.bytes).into_iter().for_each(&mut note)
            }
            Quoting::Straight => {}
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
    Ok(argv)
}
