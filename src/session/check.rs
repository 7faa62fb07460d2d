//! Checking blocks as a page without auto mode runs them: in order, on one engine. For auto mode, see `notes`.

use crate::console::print::{self, Script};
use crate::console::{self, Advisor, EPOCH, NOTES, Shell, Statement};
use crate::engine::commands::{self, Answer, is_redis_command};
use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::trace::ClientId;
use crate::words::{Language, Phrase, phrase};

/// In lower case, these are a shell's commands as well as Redis's.
const SHELL_WORDS: [&str; 11] =
    ["echo", "set", "time", "ping", "sort", "eval", "exec", "type", "info", "wait", "command"];
/// Notes on what is as likely to be prose or another language, whatever its first words are.
const OTHER_TEXT: [&str; 5] = ["note.list", "note.echo", "note.lua", "note.block", "note.unclosed"];
const MAX_QUOTED_REPLY_BYTES: usize = 2000;

/// Something to say about a line of a block.
pub struct Finding {
    pub block: usize,
    pub line: usize,
    pub is_fault: bool,
    pub text: String,
}

/// For a block that is not marked as Redis: whether at least half of its lines are commands.
pub fn looks_like_redis(text: &str) -> bool {
    let statements = console::read(text).unwrap_or_default();
    let commands = statements.iter().filter(|statement| is_meant_for_redis(statement)).count();
    commands > 0 && 2 * commands >= statements.len()
}

fn is_meant_for_redis(statement: &Statement) -> bool {
    if OTHER_TEXT.iter().any(|key| statement.has_note(key)) {
        return false;
    }
    let is_command = |word: &str| is_redis_command(word.as_bytes()) && !SHELL_WORDS.contains(&word);
    match &statement.argv {
        Ok(argv) => is_command(&String::from_utf8_lossy(&argv[0])),
        Err(line) => line.split(' ').take(2).any(is_command),
    }
}

/// Runs blocks on one engine, in order. An error is a fault unless the block prints that very error.
pub fn check(blocks: &[String], language: Language) -> Vec<Finding> {
    let mut shell = Shell::new(1);
    let mut checker = Checker { engine: Engine::new(1, EPOCH), advisor: Advisor::default(), language };
    let mut findings = Vec::new();
    for (block, text) in blocks.iter().enumerate() {
        let statements = match shell.read(text, checker.engine.now()) {
            Ok(statements) => statements,
            Err(console::TooLong) => vec![Statement::refused(1, "", phrase!("note.too_much"))],
        };
        for statement in statements {
            checker.wait(statement.wait_before);
            let Verdict { fault, hints } = checker.judge(&statement);
            checker.wait(statement.wait_after);
            let is_fault = fault.is_some();
            let sentences: Vec<String> = fault.into_iter().chain(hints).collect();
            if !sentences.is_empty() {
                findings.push(Finding { block, line: statement.line, is_fault, text: sentences.join("\n") });
            }
        }
    }
    findings
}

struct Checker {
    engine: Engine,
    advisor: Advisor,
    language: Language,
}

#[derive(Default)]
struct Verdict {
    fault: Option<String>,
    hints: Vec<String>,
}

impl Checker {
    fn say(&self, phrase: &Phrase) -> String {
        NOTES.text(self.language, phrase)
    }

    fn wait(&mut self, millis: Millis) {
        self.engine.advance_to(self.engine.now() + millis, &Recorder::off());
    }

    fn judge(&mut self, statement: &Statement) -> Verdict {
        match &statement.argv {
            Ok(argv) => self.run(statement.client.unwrap_or(ClientId::FIRST), argv, &statement.printed),
            Err(_) => {
                let mut notes = statement.notes.iter().map(|note| self.say(note));
                Verdict { fault: notes.next(), hints: notes.collect() }
            }
        }
    }

    fn run(&mut self, client: ClientId, argv: &Argv, printed: &[String]) -> Verdict {
        let before = self.engine.clone();
        let reply = self.engine.call_as(client, argv);
        let advice = self.advisor.advise([&before, &self.engine], client, argv, Some(&reply));
        if !printed.is_empty() && agrees(argv, &reply, printed) {
            return Verdict::default();
        }

        let output = print::start_of_reply(&reply, Script::Readable, MAX_QUOTED_REPLY_BYTES);
        let fault = if !printed.is_empty() {
            let name = String::from_utf8_lossy(&argv[0]).to_ascii_uppercase();
            let printed = printed.join(" ⏎ ");
            let output = output.replace('\n', " ⏎ ");
            Some(self.say(&phrase!("note.differs", name, printed, output)))
        } else if let Reply::Error(_) = reply {
            Some(output)
        } else {
            None
        };
        let phrases = advice.into_iter().flat_map(|advice| advice.phrases());
        Verdict { fault, hints: phrases.map(|phrase| self.say(&phrase)).collect() }
    }
}

/// Whether a note could rightly have printed these lines for the command.
fn agrees(argv: &Argv, reply: &Reply, printed: &[String]) -> bool {
    let answer = match commands::find(argv) {
        Some(command) => command.answer,
        None => Answer::Exact,
    };
    if answer == Answer::Varying && !matches!(reply, Reply::Error(_)) {
        return true;
    }
    let expected = comparable(&printed.join("\n"), answer);
    let is_as_printed = |script| comparable(&print::reply(reply, script), answer) == expected;
    is_as_printed(Script::Readable) || is_as_printed(Script::Bytes)
}

/// A reply's lines, without the author's remarks, the spacing, or an order that means nothing.
fn comparable(text: &str, answer: Answer) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let line = line.split(" # ").next().unwrap_or_default();
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        // Older versions of redis-cli print the first.
        let line = line.replace("(empty list or set)", "(empty array)");
        match console::output::array_item(&line) {
            Some(item) if answer == Answer::Unordered => lines.push(item.into()),
            _ => lines.push(line),
        }
    }
    if answer == Answer::Unordered {
        lines.sort();
    }
    lines
}
