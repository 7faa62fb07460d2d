//! Opening saved work and editing the past. Both start afresh and replay lines, which can take a while.
//!
//! A replay that stops early loses nothing. An edit goes back to the work as it was, and opened work is set
//! aside whole.

use super::Session;
use super::backlog::{Backlog, Task};
use super::running::read_paste;
use super::work::Work;
use crate::console::{NOTES, Statement};
use crate::journal::Input;
use crate::labs::Refusal;
use crate::saved::{Line, Place, Saved};
use crate::words::phrase;

/// Why lines are being replayed.
pub(super) enum Replay {
    Opening,
    Edit { before: Box<Work> },
}

/// All of some opened work, of which only the beginning was replayed.
pub(super) struct SetAside {
    pub lines: Vec<Line>,
    /// As saved text, until the page has been given it.
    text: Option<String>,
}

impl Session {
    pub(super) fn open(&mut self, saved: Saved) -> Result<(), Refusal> {
        self.work = Work::start(&saved.start)?;
        self.preferences.adopt(&saved.extras);
        let show = Task::Show { place: saved.place, picked_key: saved.extras.picked_key };
        self.begin_replay(Replay::Opening, saved.lines, show)
    }

    /// Replays from the start, with the text in place of an entry. No text drops it.
    pub(super) fn edit(&mut self, index: usize, text: &str) -> Result<(), Refusal> {
        let is_own = self.work.first_own_entry().is_some_and(|first| index >= first);
        let Some(entry) = self.journal().entries().get(index).filter(|_| is_own) else { return Ok(()) };

        let mut shell = self.work.shell.clone();
        let statements = read_paste(&mut shell, text, entry.at)?;
        for statement in &statements {
            if let (Err(_), Some(note)) = (&statement.argv, statement.notes.first()) {
                return Err(phrase!("refusal.edit", why = NOTES.text(self.preferences.language, note)));
            }
        }

        let lines = self.work.lines_replacing(index, &statements);
        let groups = &self.work.timeline.step_groups;
        let command = groups.partition_point(|group| group.entries.end <= index) as u32;
        let show = Task::Show { place: Place { command, step: Place::LAST }, picked_key: None };

        let fresh = Work { shell, ..Work::start(&self.work.start)? };
        let before = Box::new(std::mem::replace(&mut self.work, fresh));
        self.begin_replay(Replay::Edit { before }, lines, show)
    }

    fn begin_replay(&mut self, replay: Replay, lines: Vec<Line>, show: Task) -> Result<(), Refusal> {
        self.drawn.forget();
        self.backlog = Backlog::default();
        self.backlog.replay = Some(replay);
        self.accept(lines.into_iter().map(Task::Line).chain([show, Task::EndReplay]))
    }

    pub(super) fn replay_line(&mut self, line: Line) -> Result<(), Refusal> {
        match line {
            Line::Time(time) => self.work.timeline.now = self.work.timeline.now.max(time),
            Line::Client(client) => self.work.adopt_client(client)?,
            Line::Input(input) => self.replay_input(input)?,
            Line::Note(note) => {
                self.work.remarks_on_last_entry().notes.push(note);
                // The entry may have been printed between two slices, without its note.
                self.drawn.console.forget_printed();
            }
            Line::Fields(fields) => self.set_fields(&fields)?,
            Line::Press { action, after, step } => {
                self.check_room()?;
                self.work.cursor.step = step.min(self.work.timeline.step_count().saturating_sub(1));
                // Older work can hold a press that did nothing. Refused, it does nothing again.
                _ = self.press(&action, after);
                self.work.timeline.notice = None;
            }
        }
        Ok(())
    }

    fn replay_input(&mut self, input: Input) -> Result<(), Refusal> {
        match input {
            Input::Command(argv) => self.run_statement(Statement::new(1, argv))?,
            Input::HangUp => self.work.close_client(self.work.timeline.client)?,
            Input::Load(inputs) => self.work.set_up(inputs),
            Input::Fill { key, count } => {
                self.run_input(Input::Fill { key, count: 0 })?;
                self.backlog.tasks.push_front(Task::Fill(count));
            }
            input => self.run_input(input)?,
        }
        Ok(())
    }

    /// For a replay that is cancelled or refused. The caller then drops the tasks that are left.
    pub(super) fn stop_replay(&mut self) {
        match self.backlog.replay.take() {
            Some(Replay::Edit { before }) => {
                self.work = *before;
                self.work.cursor.has_jumped = true;
                self.backlog.tasks.clear();
                self.drawn.forget();
            }
            Some(Replay::Opening) if self.backlog.has_work_left() => {
                let whole = self.save();
                self.work.set_aside = Some(SetAside { text: Some(whole.write()), lines: whole.lines });
            }
            Some(Replay::Opening) | None => {}
        }
    }

    /// The text of work that has been set aside, the first time that it is asked for.
    pub(super) fn hand_over_set_aside(&mut self) -> Option<String> {
        self.work.set_aside.as_mut()?.text.take()
    }
}
