//! Adding to the playground's journal: typed commands, scripts, fills and the clock.

use super::backlog::Task;
use super::work::spelt_out;
use super::{Response, Session};
use crate::console::{self, Shell, Statement};
use crate::engine::{Argv, Millis};
use crate::journal::Input;
use crate::labs::{self, Refusal};
use crate::saved::{Line, MAX_TIME, Place};
use crate::scene::MapViews;
use crate::trace::Level;
use crate::words::{grouped, phrase};

pub const MAX_PASTED_COMMANDS: usize = 10_000;
pub const MAX_ENTRIES: usize = 100_000;
pub const MAX_MEMORY_BYTES: usize = 1 << 30;

/// The text as Lua, if that is what it is.
pub(super) fn as_script(text: &str) -> Option<String> {
    if text.len() > console::MAX_PASTE_BYTES {
        return None;
    }
    console::find_script(text)
}

pub(super) fn read_paste(shell: &mut Shell, text: &str, now: Millis) -> Result<Vec<Statement>, Refusal> {
    match shell.read(text, now) {
        Ok(statements) if statements.len() <= MAX_PASTED_COMMANDS => Ok(statements),
        _ => Err(phrase!(
            "refusal.paste",
            megabytes = console::MAX_PASTE_BYTES >> 20,
            commands = MAX_PASTED_COMMANDS
        )),
    }
}

impl Session {
    pub(super) fn check_room(&self) -> Result<(), Refusal> {
        if self.journal().entries().len() >= MAX_ENTRIES {
            Err(phrase!("refusal.journal", most = grouped(MAX_ENTRIES as u64)))
        } else if (self.memory_in_use)() > MAX_MEMORY_BYTES {
            Err(phrase!("refusal.memory", megabytes = MAX_MEMORY_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    pub(super) fn run_text(&mut self, text: &str) -> Result<(), Refusal> {
        let statements = read_paste(&mut self.work.shell, text, self.work.timeline.now)?;
        self.preferences.map_views = MapViews::default();
        self.accept(Task::for_statements(statements, self.work.timeline.now))
    }

    /// At the Data level the picture goes straight to the outcome, so that the gesture can go on from there.
    pub(super) fn run_gesture(&mut self, command: Argv) -> Result<(), Refusal> {
        self.run_statement(Statement::new(1, command))?;
        if self.preferences.level == Level::Data {
            self.work.cursor.go_to(self.work.timeline.step_count() - 1);
            self.work.cursor.has_jumped = true;
        }
        Ok(())
    }

    /// The script stays as the draft, whether or not it compiles.
    pub(super) fn run_script(&mut self, texts: [String; 3]) -> Result<(), Refusal> {
        self.preferences.keep_draft(texts.clone())?;
        let argv = labs::editor::command(&texts)?;
        self.accept([Task::Statement(Statement::new(1, argv))])
    }

    pub(super) fn run_input(&mut self, input: Input) -> Result<(), Refusal> {
        self.check_room()?;
        self.work.add(input);
        Ok(())
    }

    /// Sends one line, and keeps what the console has to say about it.
    pub(super) fn run_statement(&mut self, statement: Statement) -> Result<(), Refusal> {
        self.check_room()?;
        let work = &mut self.work;
        let switch = work.switch_to_free_client(&statement)?;
        let mut notes = statement.notes;
        notes.extend(switch);

        let before = work.timeline.journal.head().clone();
        work.add(statement.argv.map_or_else(Input::Unreadable, Input::Command));

        let journal = &work.timeline.journal;
        let mut advice = Vec::new();
        if let Some(entry) = journal.entries().last()
            && let Input::Command(argv) = &entry.input
        {
            advice = work.advisor.advise([&before, journal.head()], entry.client, argv, entry.reply.as_ref());
        }
        if !notes.is_empty() || !advice.is_empty() {
            let remarks = work.remarks_on_last_entry();
            remarks.notes = notes.iter().map(spelt_out).collect();
            remarks.advice = advice;
        }
        Ok(())
    }

    /// Makes a new sorted set, called `big` or the like, with as many members as the text says.
    pub(super) fn fill(&mut self, text: &str) -> Result<(), Refusal> {
        let count = labs::FILL.read_whole(text)?;
        let engine = self.journal().head();
        let sender = self.work.timeline.client;
        if let Some(client) = engine.clients().get(sender)
            && (client.wait.is_some()
                || client.transaction.is_some()
                || client.only_listens()
                || client.is_monitor)
        {
            return Err(phrase!("refusal.fill"));
        }

        let keyspace = engine.database(engine.selected(sender));
        let mut key = String::from("big");
        let mut number = 1;
        while keyspace.key_info(key.as_bytes()).is_some() {
            number += 1;
            key = format!("big:{number}");
        }
        self.accept([
            Task::Line(Line::Input(Input::Fill { key: key.into(), count })),
            Task::Show { place: Place { command: Place::LAST, step: 0 }, picked_key: None },
        ])
    }

    pub(super) fn jump(&mut self, millis: Millis) -> Result<(), Refusal> {
        self.check_room()?;
        self.move_clock(millis);
        self.work.add(Input::Wait);
        Ok(())
    }

    /// An expiry or a timeout gets an entry of its own. It is shown only if the user is not looking at
    /// something else.
    pub(super) fn tick(&mut self, millis: Millis) -> Response {
        if !self.preferences.clock_runs || self.is_busy() || self.check_room().is_err() {
            return Response::Clock(self.sidebar());
        }
        let second_before = self.work.timeline.now / 1000;
        self.move_clock(millis);
        let next_change = self.journal().head().next_change();
        if next_change.is_none_or(|due| due > self.work.timeline.now) {
            let is_new_second = self.work.timeline.now / 1000 > second_before;
            let must_redraw = is_new_second && self.drawn.heading.follows_clock && self.shows_present();
            return if must_redraw { self.respond(Ok(()), false) } else { Response::Clock(self.sidebar()) };
        }

        let steps_before = self.work.timeline.step_count();
        let cursor = &self.work.cursor;
        let is_idle = cursor.step + 1 == steps_before && cursor.lone_entry.is_none();
        self.work.timeline.show(Input::Wait);
        let should_play = is_idle && self.go_to_new_steps(steps_before);
        self.respond(Ok(()), should_play)
    }

    pub(super) fn move_clock(&mut self, millis: Millis) {
        let timeline = &mut self.work.timeline;
        timeline.now = timeline.now.saturating_add(millis.max(0)).min(MAX_TIME);
    }
}
