//! The console's lines, printed once and kept while they are near the current entry.

use std::ops::Range;
use std::sync::Arc;
use vecmap::VecMap;

use super::{Log, LogLine};
use crate::console::print::{self, Script};
use crate::console::{Advice, NOTES, UNREADABLE};
use crate::engine::Reply;
use crate::journal::{Entry, Input};
use crate::scene::WORDS;
use crate::words::{Language, Phrase, phrase};

/// The window moves in jumps of this many entries, and spans three of them.
const PAGE: usize = 100;
const MAX_LINES: usize = 1000;
const MAX_CHARS: usize = 50_000;
const MAX_INPUT_CHARS: usize = 2000;
const SCRIPT_BYTES: usize = 36;
const MAX_LOADED_LINES: usize = 30;

#[derive(Default)]
pub struct Console {
    notes: Vec<Vec<Advice>>,
    printed: VecMap<usize, Arc<LogLine>>,
    serial: u32,
}

impl Console {
    pub fn annotate(&mut self, entry: usize, notes: Vec<Advice>) {
        self.notes.resize(entry, Vec::new());
        self.notes.push(notes);
    }

    /// Its lines' numbers go on, since the page knows lines by them.
    pub fn emptied(self) -> Self {
        Self { serial: self.serial, ..Self::default() }
    }

    pub fn forget_printed(&mut self) {
        self.printed.clear();
    }

    pub fn log(
        &mut self,
        entries: &[Entry],
        current: Range<usize>,
        first_editable: Option<usize>,
        language: Language,
    ) -> Log {
        let start = (current.start / PAGE).saturating_sub(1) * PAGE;
        let window = start..entries.len().min(start + 3 * PAGE);
        self.printed.retain(|index, _| window.contains(index));
        for index in window.clone() {
            let advice = self.notes.get(index).into_iter().flatten();
            self.printed.entry(index).or_insert_with(|| {
                self.serial += 1;
                let line = line(entries, index, first_editable, language);
                let notes = advice.clone().map(|advice| NOTES.text(language, &advice.why));
                let repair = advice
                    .filter_map(|advice| advice.repair.as_ref())
                    .map(|argv| print::command(argv))
                    .next();
                Arc::new(LogLine {
                    serial: self.serial,
                    notes: notes.chain(line.notes).collect(),
                    repair,
                    ..line
                })
            });
        }
        let lines = window
            .clone()
            .filter_map(|index| self.printed.get(&index))
            .filter(|line| !line.input.is_empty())
            .cloned()
            .collect();
        Log { lines, current, hidden_before: window.start, hidden_after: entries.len() - window.end }
    }
}

/// `first_editable` is `None` in a lab.
fn line(entries: &[Entry], index: usize, first_editable: Option<usize>, language: Language) -> LogLine {
    let (entry, say) = (&entries[index], |phrase: Phrase| WORDS.text(language, &phrase));
    let clip = |text: String, most: usize| {
        let kept: String =
            text.split_inclusive('\n').take(MAX_LINES).flat_map(str::chars).take(most).collect();
        if kept.len() < text.len() { kept.trim_end().to_owned() + &say(phrase!("log.clipped")) } else { text }
    };
    let mut line = LogLine { entry: index, is_command: true, ..LogLine::default() };
    match &entry.input {
        Input::Command(argv) => {
            // A lab's scripts would fill the console. They are whole when opened.
            let is_abridged = |nth: usize| first_editable.is_none() && nth == 1 && argv[0] == b"EVAL";
            let words = argv.iter().enumerate().take(MAX_INPUT_CHARS).map(|(nth, word)| {
                match is_abridged(nth) && word.len() > SCRIPT_BYTES {
                    true => [&word[..SCRIPT_BYTES], "…".as_bytes()].concat(),
                    false => word[..word.len().min(4 * MAX_INPUT_CHARS)].to_vec(),
                }
            });
            (line.input, line.client) = (print::command(&words.collect::<Vec<_>>()), Some(entry.client));
            line.notes.extend(entry.reply.is_none().then(|| say(phrase!("log.waiting"))));
        }
        Input::HangUp => {
            (line.input, line.is_command) = (say(phrase!("log.hang_up", client = entry.client.0)), false)
        }
        Input::Cluster(is_on) => {
            (line.input, line.is_command) =
                (say(phrase!(if *is_on { "log.cluster_on" } else { "log.cluster_off" })), false)
        }
        Input::Unreadable(text) => {
            (line.input, line.output, line.is_error) = (text.clone(), UNREADABLE.into(), true)
        }
        Input::Wait => {
            let waited = entry.at - index.checked_sub(1).map_or(entry.at, |previous| entries[previous].at);
            (line.input, line.is_command) =
                (say(phrase!("log.wait", seconds = waited as f64 / 1000.0)), false);
        }
        Input::Load(inputs) => {
            let commands: Vec<_> = inputs
                .iter()
                .filter_map(|input| if let Input::Command(argv) = input { Some(argv) } else { None })
                .collect();
            let listed: Vec<String> = commands
                .iter()
                .take(MAX_LOADED_LINES)
                .map(|argv| print::command(&argv[..argv.len().min(40)]))
                .collect();
            (line.input, line.is_command) = (say(phrase!("log.load", count = commands.len())), false);
            line.raw_output =
                Some(listed.join("\n") + if commands.len() > listed.len() { "\n…" } else { "" });
        }
        Input::Fill { key, count } => {
            (line.input, line.is_command) = (
                say(phrase!("log.fill", key = print::readable(key), count = crate::words::grouped(*count))),
                false,
            )
        }
        Input::Towers { .. } => {}
    }
    if let Some(reply) = &entry.reply {
        let [readable, raw] = [Script::Readable, Script::Bytes]
            .map(|script| clip(print::start_of_reply(reply, script, 4 * MAX_CHARS), MAX_CHARS));
        line.raw_output = (raw != readable).then_some(raw);
        (line.output, line.is_error) = (readable, matches!(reply, Reply::Error(_)));
    }
    line.woken = entry
        .woken
        .iter()
        .map(|(client, reply)| (*client, clip(print::reply(reply, Script::Readable), MAX_CHARS)))
        .collect();
    line.is_editable = line.is_command
        && line.input.len() <= MAX_INPUT_CHARS
        && first_editable.is_some_and(|first| index >= first);
    line.input = clip(line.input, MAX_INPUT_CHARS);
    line
}
