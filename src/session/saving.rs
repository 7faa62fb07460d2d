//! Turning a session into saved work. That holds all of the work: what has run, and what still waits its turn.

use std::ops::Range;

use super::Session;
use super::backlog::Task;
use super::work::{Work, spelt_out};
use crate::console::Statement;
use crate::engine::Millis;
use crate::journal::Input;
use crate::saved::{self, Line, Place, Saved};
use crate::trace::ClientId;

impl Session {
    pub fn save(&self) -> Saved {
        let mut place = self.current_place();
        let mut picked_key = self.work.cursor.picked_key.clone();
        let mut lines = match &self.work.set_aside {
            Some(set_aside) => set_aside.lines.clone(),
            None => self.work.lines(),
        };
        for task in &self.backlog.tasks {
            match task {
                Task::Statement(statement) => lines.extend(statement_lines(statement)),
                Task::Line(line) => lines.push(line.clone()),
                Task::Fill(target) => complete_last_fill(&mut lines, *target),
                Task::Show { place: wanted, picked_key: wanted_key } => {
                    place = *wanted;
                    picked_key.clone_from(wanted_key);
                }
                Task::EndReplay => {}
            }
        }
        Saved { start: self.work.start.clone(), lines, extras: self.preferences.to_extras(picked_key), place }
    }

    pub fn for_redis_cli(&self) -> String {
        saved::for_redis_cli(self.journal(), self.work.timeline.now)
    }

    fn current_place(&self) -> Place {
        let position = self.position_in_timeline();
        Place { command: position.command, step: position.step_in_command }
    }
}

impl Work {
    /// The lines that build this work again.
    fn lines(&self) -> Vec<Line> {
        if let Some(lab) = &self.lab {
            return lab.lines();
        }
        let mut writer = JournalWriter::new(self);
        writer.copy(self.first_own_entry().unwrap_or(0)..self.timeline.journal.entries().len());
        writer.finish()
    }

    /// The lines that build it with these statements in place of one entry.
    pub(super) fn lines_replacing(&self, index: usize, statements: &[Statement]) -> Vec<Line> {
        let entries = self.timeline.journal.entries();
        let mut writer = JournalWriter::new(self);
        writer.copy(self.first_own_entry().unwrap_or(0)..index);
        writer.stamp(entries[index].at, entries[index].client);
        writer.lines.extend(statements.iter().flat_map(statement_lines));
        writer.copy(index + 1..entries.len());
        writer.finish()
    }
}

/// Writes a journal's entries as lines, naming the time and the client only where they change.
struct JournalWriter<'a> {
    work: &'a Work,
    lines: Vec<Line>,
    time: Option<Millis>,
    client: ClientId,
}

impl<'a> JournalWriter<'a> {
    fn new(work: &'a Work) -> Self {
        Self { work, lines: Vec::new(), time: None, client: ClientId::FIRST }
    }

    fn copy(&mut self, indices: Range<usize>) {
        for index in indices {
            let entry = &self.work.timeline.journal.entries()[index];
            self.stamp(entry.at, entry.client);
            self.lines.push(Line::Input(entry.input.clone()));
            if let Some(remarks) = self.work.remarks.get(&index) {
                self.lines.extend(remarks.notes.iter().cloned().map(Line::Note));
            }
        }
    }

    fn stamp(&mut self, time: Millis, client: ClientId) {
        if self.time != Some(time) {
            self.time = Some(time);
            self.lines.push(Line::Time(time));
        }
        if self.client != client {
            self.client = client;
            self.lines.push(Line::Client(client));
        }
    }

    /// Ends with the time and the client that the next command would have.
    fn finish(mut self) -> Vec<Line> {
        self.stamp(self.work.timeline.now, self.work.timeline.client);
        self.lines
    }
}

fn statement_lines(statement: &Statement) -> Vec<Line> {
    let input = statement.argv.clone().map_or_else(Input::Unreadable, Input::Command);
    let mut lines = vec![Line::Input(input)];
    lines.extend(statement.notes.iter().map(spelt_out).map(Line::Note));
    lines
}

/// The journal has a fill that is under way at its size so far.
fn complete_last_fill(lines: &mut [Line], target: u32) {
    for line in lines.iter_mut().rev() {
        if let Line::Input(Input::Fill { count, .. }) = line {
            *count = target;
            return;
        }
    }
}
