//! Saving a session, opening one, and editing its past.

use super::backlog::Task;
use super::{Move, Session, cursor};
use crate::console::Statement;
use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::{self, Form, Refusal, Timeline};
use crate::saved::{self, Line, Saved, Start};
use crate::trace::ClientId;
use crate::words::phrase;

/// The entries that the playground's demo takes.
const DEMO_ENTRIES: usize = 2;

impl Session {
    pub fn start(start: Start) -> Option<Self> {
        let (timeline, form) = match &start {
            Start::Journal { seed, time, has_demo: true } => (labs::playground::start(*seed, *time), None),
            Start::Journal { seed, time, .. } => (Timeline::new(*seed, *time), None),
            Start::Lab(id) => {
                let form = Form::new(labs::find(id)?);
                ((form.scenario.start)(&form).ok()?, Some(form))
            }
        };
        Some(Self::new(start, timeline, form))
    }

    pub(super) fn first_own_entry(&self) -> usize {
        if matches!(self.start, Start::Journal { has_demo: true, .. }) { DEMO_ENTRIES } else { 0 }
    }

    /// With `replacement` in place of the entry that it names.
    fn saved_lines(&self, replacement: Option<(usize, &[Statement])>) -> Vec<Line> {
        let (mut lines, mut last): (_, (Option<Millis>, _)) = (Vec::new(), (None, ClientId::FIRST));
        let mut stamp = |lines: &mut Vec<Line>, at, client| {
            lines.extend((last.0.replace(at) != Some(at)).then_some(Line::Time(at)));
            lines.extend((std::mem::replace(&mut last.1, client) != client).then_some(Line::Client(client)));
        };
        for (index, entry) in self.timeline.journal.entries().iter().enumerate().skip(self.first_own_entry())
        {
            stamp(&mut lines, entry.at, entry.client);
            match replacement.filter(|(replaced, _)| *replaced == index) {
                Some((_, statements)) => lines.extend(
                    statements
                        .iter()
                        .filter_map(|new| new.argv.clone().ok())
                        .map(|argv| Line::Input(Input::Command(argv))),
                ),
                None => lines.push(Line::Input(entry.input.clone())),
            }
        }
        stamp(&mut lines, self.timeline.now, self.timeline.client);
        lines
    }

    pub fn save(&self) -> Saved {
        let at = cursor::position(self.step, &cursor::command_ends(&self.timeline.step_groups));
        let lines = if self.form.is_some() { self.lab_history.clone() } else { self.saved_lines(None) };
        Saved { start: self.start.clone(), lines, place: (at.command, at.step_in_command) }
    }

    pub fn for_redis_cli(&self) -> String {
        saved::for_redis_cli(&self.timeline.journal, self.timeline.now)
    }

    pub(super) fn restore(&mut self, saved: Saved) -> Result<(), Refusal> {
        let fresh = Self::start(saved.start).ok_or(phrase!("saved.foreign"))?;
        let console = std::mem::take(&mut self.console).emptied();
        *self = Self {
            language: self.language,
            size: self.size,
            memory_in_use: self.memory_in_use,
            task: self.task.take(),
            predicts: self.predicts,
            console,
            ..fresh
        };
        self.accept(saved.lines.into_iter().map(Task::Line).chain([Task::Show(saved.place)]))
    }

    /// Replays from the start, with the text in place of an entry. No text drops it.
    pub(super) fn edit(&mut self, entry: usize, text: &str) -> Result<(), Refusal> {
        let Some(at) = self
            .timeline
            .journal
            .entries()
            .get(entry)
            .filter(|_| self.form.is_none() && entry >= self.first_own_entry() && !self.is_busy())
            .map(|entry| entry.at)
        else {
            return Ok(());
        };
        let statements = self.read(text, at)?;
        if let Some(note) = statements
            .iter()
            .filter(|statement| statement.argv.is_err())
            .find_map(|statement| statement.notes.first())
        {
            return Err(phrase!("refusal.edit", why = crate::console::NOTES.text(self.language, note)));
        }
        let (command, shell) = (
            self.timeline.step_groups.iter().take_while(|group| group.entries.end <= entry).count() as u32,
            self.shell.clone(),
        );
        let saved = Saved {
            start: self.start.clone(),
            lines: self.saved_lines(Some((entry, &statements))),
            place: (command, u32::MAX),
        };
        self.restore(saved).map(|()| self.shell = shell)
    }

    pub(super) fn replay(&mut self, line: Line) -> Result<(), Refusal> {
        match (line, self.form.is_some()) {
            // As when they were first tried, a refusal leaves the lab as it is.
            (Line::Fields(fields), true) => _ = self.set_fields(&fields),
            (Line::Press { action, after, step }, true) => {
                self.step = step.min(self.timeline.step_count().saturating_sub(1));
                _ = self.press(&action, after);
            }
            (Line::Time(time), false) => self.timeline.now = self.timeline.now.max(time),
            (Line::Client(client), false) => self.adopt_client(client)?,
            (Line::Input(Input::Command(argv)), false) => self.run_statement(Statement::new(1, argv))?,
            (Line::Input(Input::HangUp), false) => self.close_client(self.timeline.client)?,
            (Line::Input(Input::Load(inputs)), false) => self.set_up(inputs),
            (Line::Input(Input::Fill { key, count }), false) => {
                self.show(Input::Fill { key, count: 0 })?;
                self.backlog.push_front(Task::Fill(count));
            }
            (Line::Input(input), false) => self.show(input)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn set_up(&mut self, inputs: Vec<Input>) {
        self.timeline.prepare(Input::Load(inputs.clone()));
        for input in inputs {
            if let Input::Command(argv) = input {
                self.advisor.note_keys(self.timeline.journal.head(), self.timeline.client, &argv);
            }
        }
    }

    pub(super) fn show_place(&mut self, (command, step): (u32, u32)) {
        let ends = cursor::command_ends(&self.timeline.step_groups);
        let command = (command as usize).min(ends.len().saturating_sub(1));
        let first = command.checked_sub(1).map_or(0, |previous| ends[previous]);
        self.timeline.resume_at = None;
        self.timeline.notice = None;
        self.rewind(cursor::moved(
            0,
            &ends,
            Move::ToStep(first.saturating_add(step).min(ends.get(command).map_or(0, |end| end - 1))),
        ));
        self.has_jumped = true;
    }
}
