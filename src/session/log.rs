//! The console's lines, printed once and kept while they are near the current entry.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::work::{Remarks, Work};
use super::{Log, LogLine};
use crate::console::print::{self, Script};
use crate::console::{NOTES, UNREADABLE};
use crate::engine::{Argv, Reply};
use crate::journal::Input;
use crate::scene::{self, WORDS, dump_notes};
use crate::words::{Language, Phrase, grouped, phrase};

/// The window moves in jumps of this many entries, and spans three of them.
const PAGE: usize = 100;
const MAX_LINES: usize = 1000;
const MAX_OUTPUT_CHARS: usize = 50_000;
const MAX_INPUT_CHARS: usize = 2000;
const MAX_BYTES_IN_CHAR: usize = 4;
/// How much of a lab's script is printed.
const SCRIPT_BYTES: usize = 36;
/// A lab's command of more words is printed as its first few.
const MAX_LAB_WORDS: usize = 24;
const FIRST_LAB_WORDS: usize = 6;
/// So many of the messages that one entry causes are printed.
const MAX_PUSHED: usize = 24;
const MAX_LOADED_LINES: usize = 30;
const MAX_LOADED_WORDS: usize = 40;

#[derive(Default)]
pub(super) struct Console {
    /// By the entry's index.
    printed: BTreeMap<usize, Arc<LogLine>>,
    /// It never goes back, since the page knows lines by their serial numbers.
    last_serial: u32,
}

impl Console {
    pub fn forget_printed(&mut self) {
        self.printed.clear();
    }

    pub fn log(&mut self, work: &Work, current: Range<usize>, language: Language) -> Log {
        let entry_count = work.timeline.journal.entries().len();
        let start = (current.start / PAGE).saturating_sub(1) * PAGE;
        let window = start..entry_count.min(start + 3 * PAGE);
        self.printed.retain(|index, _| window.contains(index));

        let printer = Printer { work, language };
        let mut lines = Vec::new();
        for index in window.clone() {
            let line = self.printed.entry(index).or_insert_with(|| {
                self.last_serial += 1;
                Arc::new(LogLine { serial: self.last_serial, ..printer.line(index) })
            });
            if !line.input.is_empty() {
                lines.push(Arc::clone(line));
            }
        }
        Log { lines, current, hidden_before: window.start, hidden_after: entry_count - window.end }
    }
}

struct Printer<'a> {
    work: &'a Work,
    language: Language,
}

impl Printer<'_> {
    fn line(&self, index: usize) -> LogLine {
        let entry = &self.work.timeline.journal.entries()[index];
        let mut line = LogLine { entry: index, ..self.input(index) };
        let is_own = self.work.first_own_entry().is_some_and(|first| index >= first);
        line.is_editable = is_own && line.is_command && line.input.len() <= MAX_INPUT_CHARS;
        line.input = self.clip(line.input, MAX_INPUT_CHARS);

        if let Some(remarks) = self.work.remarks.get(&index) {
            self.add_remarks(&mut line, remarks);
        }
        match entry.resp3_reply.as_ref().or(entry.reply.as_ref()) {
            Some(reply) if self.is_long_in_lab(&entry.input) && reply.items().len() > MAX_LAB_WORDS => {
                line.output =
                    self.say(phrase!("log.many_replies", count = grouped(reply.items().len() as u64)));
            }
            Some(reply) => self.add_reply(&mut line, reply),
            None if line.client.is_some() => line.notes.push(self.say(phrase!("log.waiting"))),
            None => {}
        }
        for (client, reply) in entry.woken.iter().chain(entry.pushed.iter().take(MAX_PUSHED)) {
            line.woken.push((*client, self.reply(reply, Script::Readable)));
        }
        if entry.pushed.len() > MAX_PUSHED {
            let count = grouped((entry.pushed.len() - MAX_PUSHED) as u64);
            line.notes.push(self.say(phrase!("log.more_pushed", count)));
        }
        line
    }

    /// A line with only the entry's input.
    fn input(&self, index: usize) -> LogLine {
        let entries = self.work.timeline.journal.entries();
        let entry = &entries[index];
        let remark = |phrase| LogLine { input: self.say(phrase), ..LogLine::default() };
        match &entry.input {
            Input::Command(argv) => LogLine {
                input: if self.is_long_in_lab(&entry.input) {
                    self.first_words(argv)
                } else {
                    self.command(argv)
                },
                is_command: true,
                client: Some(entry.client),
                ..LogLine::default()
            },
            Input::Unreadable(text) => LogLine {
                input: text.clone(),
                is_command: true,
                output: UNREADABLE.into(),
                is_error: true,
                ..LogLine::default()
            },
            Input::HangUp => remark(phrase!("log.hang_up", client = entry.client.0)),
            Input::Cluster(true) => remark(phrase!("log.cluster_on")),
            Input::Cluster(false) => remark(phrase!("log.cluster_off")),
            Input::Wait => {
                let waited = entry.at - entries[index.saturating_sub(1)].at;
                remark(phrase!("log.wait", duration = scene::duration(waited)))
            }
            Input::Load(inputs) => {
                let commands = commands_among(inputs);
                let line = remark(phrase!("log.load", count = commands.len()));
                LogLine { raw_output: Some(first_commands(&commands)), ..line }
            }
            Input::Fill { key, count } => {
                remark(phrase!("log.fill", key = print::readable(key), count = grouped(*count)))
            }
            Input::Dump(file) => {
                let writer = file.writer.as_ref().map_or("?".into(), |version| print::readable(version));
                let mut line = remark(phrase!("log.dump", bytes = grouped(file.bytes.len() as u64), writer));
                for note in dump_notes(file, entry.at, self.language) {
                    line.notes.push(self.say(note));
                }
                line
            }
            Input::Towers { .. } => LogLine::default(),
        }
    }

    /// Such commands would flood the console. They are whole when opened.
    fn is_long_in_lab(&self, input: &Input) -> bool {
        let Input::Command(argv) = input else { return false };
        self.work.lab.is_some() && argv.len() > MAX_LAB_WORDS && argv[0] != b"EVAL"
    }

    fn first_words(&self, argv: &Argv) -> String {
        let start = print::command(&argv[..FIRST_LAB_WORDS]);
        self.say(phrase!("log.more_words", start, count = grouped((argv.len() - FIRST_LAB_WORDS) as u64)))
    }

    fn command(&self, argv: &Argv) -> String {
        let mut words: Argv = Vec::new();
        for word in argv.iter().take(MAX_INPUT_CHARS) {
            words.push(word[..word.len().min(MAX_BYTES_IN_CHAR * MAX_INPUT_CHARS)].to_vec());
        }
        // A lab's scripts would fill the console. They are whole when opened.
        if let [name, source, ..] = &mut words[..]
            && self.work.lab.is_some()
            && name == b"EVAL"
            && source.len() > SCRIPT_BYTES
        {
            source.truncate(SCRIPT_BYTES);
            source.extend("…".as_bytes());
        }
        print::command(&words)
    }

    fn add_remarks(&self, line: &mut LogLine, remarks: &Remarks) {
        for note in &remarks.notes {
            line.notes.push(note.text(self.language).into());
        }
        for advice in &remarks.advice {
            line.notes.push(NOTES.text(self.language, &advice.why));
        }
        let repair = remarks.advice.iter().find_map(|advice| advice.repair.as_ref());
        line.repair = repair.map(|argv| print::command(argv));
    }

    fn add_reply(&self, line: &mut LogLine, reply: &Reply) {
        line.output = self.reply(reply, Script::Readable);
        line.values = print::values(reply);
        line.is_error = matches!(reply, Reply::Error(_));
        let raw = self.reply(reply, Script::Bytes);
        if raw != line.output {
            line.raw_output = Some(raw);
        }
    }

    fn reply(&self, reply: &Reply, script: Script) -> String {
        let start = print::start_of_reply(reply, script, MAX_BYTES_IN_CHAR * MAX_OUTPUT_CHARS);
        self.clip(start, MAX_OUTPUT_CHARS)
    }

    fn clip(&self, text: String, most_chars: usize) -> String {
        let lines = text.split_inclusive('\n').take(MAX_LINES);
        let kept: String = lines.flat_map(str::chars).take(most_chars).collect();
        if kept.len() == text.len() {
            return text;
        }
        kept.trim_end().to_owned() + &self.say(phrase!("log.clipped"))
    }

    fn say(&self, phrase: Phrase) -> String {
        WORDS.text(self.language, &phrase)
    }
}

fn commands_among(inputs: &[Input]) -> Vec<&Argv> {
    let mut commands = Vec::new();
    for input in inputs {
        if let Input::Command(argv) = input {
            commands.push(argv);
        }
    }
    commands
}

fn first_commands(commands: &[&Argv]) -> String {
    let mut lines = Vec::new();
    for argv in commands.iter().take(MAX_LOADED_LINES) {
        lines.push(print::command(&argv[..argv.len().min(MAX_LOADED_WORDS)]));
    }
    if commands.len() > MAX_LOADED_LINES {
        lines.push("…".into());
    }
    lines.join("\n")
}
