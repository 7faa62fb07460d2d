//! One run of a block, from one start. It writes down the lines that would run it again in a widget.

use std::collections::{BTreeMap, BTreeSet};

use super::keys::{self, Use};
use super::printed::Printed;
use super::shelf::{Inheritance, Shelf};
use super::sorting::{Call, Sorted};
use super::verdict::{Answered, Verdict};
use super::{Finding, Kind, SEED, WORDS};
use crate::console::{Advice, Advisor, MAX_CLIENTS};
use crate::engine::commands::{self, Answer, Flag, Group, Role};
use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::journal::Input;
use crate::saved::{Line, MAX_TIME, Note};
use crate::trace::ClientId;
use crate::words::{Language, Phrase, phrase};

/// The console's notes that are only about how it read the line. Here they would be noise.
const ROUTINE_NOTES: [&str; 6] =
    ["note.comment", "note.output", "note.no_prompt", "note.flags", "note.list", "note.inline_code"];

pub struct Trial {
    pub engine: Engine,
    pub lines: Vec<Line>,
    pub findings: Vec<Finding>,
    pub first_fault: Option<Fault>,
    /// The commands that Redis took.
    pub sent: Vec<Argv>,
    /// The last of the block's commands with its reply, which it lacks while it waits.
    pub last: Option<(Argv, Option<Reply>)>,
    pub command_count: usize,
    /// Keys of which the note's copy holds something that zscope's does not.
    pub unknown: BTreeSet<Vec<u8>>,
    /// Keys that the block has put data in or cleared.
    pub written: BTreeSet<Vec<u8>>,
    unchecked: usize,
    entry_count: u32,
}

pub struct Fault {
    pub line: usize,
    /// Its place in the widget's timeline.
    pub command: u32,
    pub why: Phrase,
    /// Redis refuses it, rather than gives another reply than the note.
    pub is_refusal: bool,
    pub has_repair: bool,
}

struct Runner<'a> {
    trial: Trial,
    inheritance: &'a Inheritance,
    shelf: &'a Shelf,
    advisor: Advisor,
    client: ClientId,
    /// The calls whose clients wait for a reply.
    waiting: BTreeMap<ClientId, &'a Call>,
    /// For the first command that runs, about lines before it.
    unplaced: Vec<Phrase>,
}

impl Trial {
    pub fn run(sorted: &Sorted, inheritance: &Inheritance, shelf: &Shelf) -> Self {
        let mut engine = Engine::new(SEED.into(), inheritance.now);
        let is_scripting =
            |call: &Call| commands::find(&call.words).is_some_and(|found| found.group == Group::Scripting);
        for argv in inheritance.setup(sorted.calls.iter().any(is_scripting)) {
            engine.call(&argv);
        }
        let trial = Self {
            engine,
            lines: Vec::new(),
            findings: Vec::new(),
            first_fault: None,
            sent: Vec::new(),
            last: None,
            command_count: 0,
            unknown: inheritance.unknown_keys(),
            written: BTreeSet::new(),
            unchecked: 0,
            entry_count: 0,
        };
        let mut runner = Runner {
            trial,
            inheritance,
            shelf,
            advisor: Advisor::default(),
            client: ClientId::FIRST,
            waiting: BTreeMap::new(),
            unplaced: Vec::new(),
        };
        for call in &sorted.calls {
            runner.wait(call.statement.wait_before);
            runner.take(call);
            runner.wait(call.statement.wait_after);
        }
        runner.finish()
    }

    /// How badly this start fits the note: its faults, and its replies that cannot be checked.
    pub fn misfit(&self) -> (usize, usize) {
        (self.findings.iter().filter(|finding| finding.kind == Kind::Fault).count(), self.unchecked)
    }
}

impl<'a> Runner<'a> {
    fn take(&mut self, call: &'a Call) {
        let line = call.statement.line;
        if let Some(why) = &call.left_out {
            self.trial.unknown.extend(call.words.get(1).cloned());
            self.report(line, Kind::Remark, vec![why.clone()]);
            return self.annotate(phrase!("notes.left_out", line, why = *why));
        }
        match &call.statement.argv {
            Ok(argv) => self.send(call, argv),
            Err(text) => {
                self.add_entry(Input::Unreadable(text.clone()));
                self.trial.command_count += 1;
                let notes = &call.statement.notes;
                self.annotate(notes[0].clone());
                self.trial.unknown.extend(call.words.get(1).cloned());
                self.blame(line, notes[0].clone(), true, Vec::new());
            }
        }
    }

    fn send(&mut self, call: &'a Call, argv: &Argv) {
        let client = self.free_client(call, argv);
        if let Some(printed) = &call.printed {
            self.wait(self.time_that_note_lets_pass(client, argv, printed));
        }
        if client != self.client {
            self.client = client;
            self.trial.lines.push(Line::Client(client));
        }
        self.add_entry(Input::Command(argv.clone()));
        self.trial.command_count += 1;
        for note in call.statement.notes.iter().filter(|note| !ROUTINE_NOTES.contains(&note.key)) {
            self.annotate(note.clone());
        }

        let before = self.trial.engine.clone();
        let reply = self.trial.engine.send(client, argv, &Recorder::off());
        let advice = self.advisor.advise([&before, &self.trial.engine], client, argv, reply.as_ref());
        self.trial.last = Some((argv.clone(), reply.clone()));
        match reply {
            Some(reply) => self.judge(call, &before, client, &reply, advice),
            None => self.block(call, client),
        }
        self.judge_woken();
    }

    /// A client that waits can send nothing and a subscriber little, so the note must mean another terminal.
    fn free_client(&self, call: &Call, argv: &Argv) -> ClientId {
        let means_refusal =
            call.statement.client.is_some() || call.printed.as_ref().is_some_and(Printed::is_error);
        let is_free = |client: &ClientId| {
            !self.waiting.contains_key(client)
                && (means_refusal || !self.trial.engine.is_too_busy_listening(*client, argv))
        };
        let others = (1..=MAX_CLIENTS as u32).map(ClientId);
        std::iter::once(call.client).chain(others).find(is_free).unwrap_or(call.client)
    }

    fn block(&mut self, call: &'a Call, client: ClientId) {
        self.waiting.insert(client, call);
        let deadline =
            self.trial.engine.clients().get(client).and_then(|client| client.wait.as_ref()?.deadline);
        if let Some(deadline) = deadline
            && call.printed.as_ref().is_some_and(Printed::is_nil)
        {
            self.wait(deadline - self.trial.engine.now());
        }
    }

    fn judge_woken(&mut self) {
        // The widget shows the messages. A note prints them in too many ways for them to be checked.
        self.trial.engine.take_pushed();
        for (client, reply) in self.trial.engine.take_woken() {
            if let Some(call) = self.waiting.remove(&client) {
                self.judge(call, &self.trial.engine.clone(), client, &reply, Vec::new());
            }
        }
    }

    /// An author types slowly, and waits to see a key expire. The printed reply tells for how long.
    fn time_that_note_lets_pass(&self, client: ClientId, argv: &Argv, printed: &Printed) -> Millis {
        let engine = &self.trial.engine;
        let keyspace = engine.database(engine.selected(client));
        let deadlines =
            keys::uses(argv).into_iter().filter_map(|(key, _)| keyspace.key_info(key)?.expires_at);
        let Some(left) = deadlines.max().map(|deadline| deadline - engine.now()) else { return 0 };
        let fits_after = |millis: Millis| {
            let mut later = engine.clone();
            later.advance_to(engine.now() + millis, &Recorder::off());
            printed.agrees(&later.call_as(client, argv), true)
        };
        let tells_time_left = commands::find(argv)
            .is_some_and(|found| found.role == Role::Probe && found.answer == Answer::Varying);
        let mut spans = vec![0];
        if let Some(number) = printed.number().filter(|_| tells_time_left) {
            spans.extend([left.saturating_sub(number.saturating_mul(1000)), left.saturating_sub(number)]);
        }
        // Any other reply may differ through a slip, unless it is what a missing key gives.
        let shows_no_key = printed.is_nil()
            || matches!(printed.values.first().map(String::as_str), None | Some("0" | "-2" | "OK"));
        if shows_no_key {
            spans.push(left + 1);
        }
        spans.into_iter().find(|span| (0..=left + 1).contains(span) && fits_after(*span)).unwrap_or(0)
    }

    fn wait(&mut self, millis: Millis) {
        if millis > 0 {
            let now = (self.trial.engine.now() + millis).min(MAX_TIME);
            self.trial.lines.push(Line::Time(now));
            self.add_entry(Input::Wait);
            self.trial.engine.advance_to(now, &Recorder::off());
            self.judge_woken();
        }
    }

    fn judge(&mut self, call: &Call, before: &Engine, client: ClientId, reply: &Reply, advice: Vec<Advice>) {
        let line = call.statement.line;
        let answered = Answered::new(call, before, client, reply);
        let verdict = answered.verdict(&self.trial, self.inheritance, self.shelf);
        self.follow_keys(&answered, &verdict);
        if !matches!(reply, Reply::Error(_)) {
            self.trial.sent.push(call.words.clone());
        }
        match verdict {
            Verdict::Fine if call.printed.is_none() && !advice.is_empty() => {
                self.report(line, Kind::Hint, advice.into_iter().flat_map(Advice::phrases).collect());
            }
            Verdict::Fine => {}
            Verdict::Refused(error) => self.blame(line, error, true, advice),
            Verdict::Differs(why) => {
                self.annotate(why.clone());
                self.blame(line, why, matches!(reply, Reply::Error(_)), advice);
            }
            Verdict::Unchecked(why) | Verdict::OlderVersion(why) => {
                self.trial.unchecked += 1;
                self.annotate(why.clone());
                self.report(line, Kind::Remark, vec![why]);
            }
        }
    }

    /// Keeps track of which keys the block has built, and of which zscope no longer knows the contents.
    fn follow_keys(&mut self, answered: &Answered, verdict: &Verdict) {
        let Trial { unknown, written, engine, .. } = &mut self.trial;
        for argv in &answered.commands {
            let Some(command) = commands::find(argv) else { continue };
            let uses = keys::uses(argv);
            let writes = command.has(Flag::Write) || command.runs_script();
            let has_unknown_source =
                uses.iter().any(|(key, usage)| *usage == Use::Reads && unknown.contains(*key));
            let has_strayed =
                matches!(verdict, Verdict::Refused(_)) || command.varies(argv) || has_unknown_source;
            for (key, usage) in uses {
                // The note's key has gone another way since an earlier block. One fault says so.
                let has_parted = matches!(verdict, Verdict::Differs(_))
                    && usage == Use::Reads
                    && self.inheritance.has_taken(key);
                let replaces =
                    usage == Use::Clears || (usage == Use::Builds && command.group == Group::String);
                if (writes && (has_strayed || has_parted))
                    || (matches!(verdict, Verdict::Unchecked(_)) && usage != Use::Clears)
                {
                    unknown.insert(key.to_vec());
                } else if replaces {
                    unknown.remove(key);
                }
                let has_data = engine.databases().any(|keyspace| keyspace.key_info(key).is_some());
                if usage == Use::Clears || (writes && has_data) {
                    written.insert(key.to_vec());
                }
            }
        }
    }

    fn blame(&mut self, line: usize, what: Phrase, is_refusal: bool, advice: Vec<Advice>) {
        let explanation = advice.first().filter(|_| is_refusal);
        self.trial.first_fault.get_or_insert(Fault {
            line,
            command: self.trial.entry_count - 1,
            why: explanation.map_or(what.clone(), |advice| advice.why.clone()),
            is_refusal,
            has_repair: explanation.is_some_and(|advice| advice.repair.is_some()),
        });
        let explanations = advice.into_iter().filter(|_| is_refusal).flat_map(Advice::phrases);
        self.report(line, Kind::Fault, std::iter::once(what).chain(explanations).collect());
    }

    fn report(&mut self, line: usize, kind: Kind, sentences: Vec<Phrase>) {
        self.trial.findings.push(Finding { line, kind, sentences });
    }

    fn add_entry(&mut self, input: Input) {
        self.trial.lines.push(Line::Input(input));
        self.trial.entry_count += 1;
        for note in std::mem::take(&mut self.unplaced) {
            self.annotate(note);
        }
    }

    /// Puts a note under the widget's last line.
    fn annotate(&mut self, note: Phrase) {
        if self.trial.entry_count == 0 {
            return self.unplaced.push(note);
        }
        let english = WORDS.text(Language::English, &note);
        let chinese = WORDS.text(Language::Chinese, &note);
        self.trial.lines.push(Line::Note(Note { english, chinese }));
    }

    /// A reply that never came was caused by a client that the note does not show.
    fn finish(mut self) -> Trial {
        for call in std::mem::take(&mut self.waiting).into_values() {
            if call.printed.as_ref().is_some_and(|printed| printed.is_surely_reply) {
                self.trial.unchecked += 1;
                self.report(call.statement.line, Kind::Remark, vec![phrase!("notes.unseen_client")]);
            }
        }
        self.trial.findings.sort_by_key(|finding| finding.line);
        self.trial
    }
}
