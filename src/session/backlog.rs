//! Tasks that have been accepted and are done a slice at a time, so that the page can paint in between: a
//! long paste, a fill, or saved work that is being replayed.

use std::collections::VecDeque;

use super::Session;
use super::replaying::Replay;
use crate::console::Statement;
use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::Refusal;
use crate::saved::{Line, MAX_TIME, Place};

const TASKS_IN_SLICE: usize = 50;

#[derive(Default)]
pub(super) struct Backlog {
    pub tasks: VecDeque<Task>,
    /// How many tasks there were when the last was added.
    size: usize,
    /// Set until [`Task::EndReplay`] is reached.
    pub replay: Option<Replay>,
}

pub(super) enum Task {
    /// A line that the user typed or pasted.
    Statement(Statement),
    /// A line of saved work.
    Line(Line),
    /// The last entry is a fill, which is to reach this many members.
    Fill(u32),
    Show {
        place: Place,
        picked_key: Option<Vec<u8>>,
    },
    EndReplay,
}

impl Task {
    /// The statements, with the moves of the clock and the changes of client that they ask for.
    pub fn for_statements(statements: Vec<Statement>, mut now: Millis) -> Vec<Self> {
        let mut tasks = Vec::new();
        let mut wait = |tasks: &mut Vec<Self>, millis: Millis| {
            if millis > 0 {
                now = (now + millis).min(MAX_TIME);
                tasks.extend([Line::Time(now), Line::Input(Input::Wait)].map(Self::Line));
            }
        };
        for statement in statements {
            let wait_after = statement.wait_after;
            wait(&mut tasks, statement.wait_before);
            tasks.extend(statement.client.map(Line::Client).map(Self::Line));
            tasks.push(Self::Statement(statement));
            wait(&mut tasks, wait_after);
        }
        tasks
    }
}

impl Backlog {
    /// Whether any task does more than set the time, the client or the step on show.
    pub fn has_work_left(&self) -> bool {
        self.tasks.iter().any(|task| {
            !matches!(task, Task::Line(Line::Time(_) | Line::Client(_)) | Task::Show { .. } | Task::EndReplay)
        })
    }

    /// From 0 to 1.
    fn share_done(&self) -> f32 {
        let left = self.tasks.len();
        1.0 - left as f32 / self.size.max(left).max(1) as f32
    }
}

impl Session {
    pub(super) fn is_busy(&self) -> bool {
        self.work.timeline.job.is_some() || !self.backlog.tasks.is_empty()
    }

    /// The first slice is done at once.
    pub(super) fn accept(&mut self, tasks: impl IntoIterator<Item = Task>) -> Result<(), Refusal> {
        self.backlog.tasks.extend(tasks);
        self.backlog.size = self.backlog.tasks.len();
        self.do_slice()?;
        Ok(())
    }

    /// A paste or a fill keeps what it has done, and a lab's job wraps up with what it has.
    pub(super) fn cancel(&mut self) {
        if let Some(job) = &self.work.timeline.job {
            job.cancel();
        }
        if matches!(self.backlog.replay, Some(Replay::Opening)) && !self.backlog.has_work_left() {
            return;
        }
        self.stop_replay();
        self.backlog.tasks.retain(|task| matches!(task, Task::Show { .. }));
    }

    /// Returns the share that is done, unless all is.
    pub(super) fn do_slice(&mut self) -> Result<Option<f32>, Refusal> {
        let outcome = if self.work.timeline.job.is_some() { self.work_on_job() } else { self.do_tasks() };
        match outcome {
            Ok(share_done) if self.is_busy() => Ok(Some(share_done)),
            Ok(_) => Ok(None),
            Err(refusal) => {
                self.stop_replay();
                self.backlog.tasks.clear();
                Err(refusal)
            }
        }
    }

    fn do_tasks(&mut self) -> Result<f32, Refusal> {
        let effort_before = self.journal().head().work();
        for _ in 0..TASKS_IN_SLICE {
            let Some(task) = self.backlog.tasks.pop_front() else { break };
            match task {
                Task::Statement(statement) => self.run_statement(statement)?,
                Task::Line(line) => {
                    if let Err(refusal) = self.replay_line(line.clone()) {
                        // It is still part of the work that will be set aside.
                        self.backlog.tasks.push_front(Task::Line(line));
                        return Err(refusal);
                    }
                }
                Task::Fill(target) => return self.fill_more(target),
                Task::Show { place, picked_key } => self.show_place(place, picked_key),
                Task::EndReplay => self.backlog.replay = None,
            }
            // A lab's setting starts another engine, whose effort cannot be compared with this one's.
            let was_slow = self.work.lab.is_none() && self.journal().head().has_toiled_since(effort_before);
            if was_slow || self.work.timeline.job.is_some() {
                break;
            }
        }
        Ok(self.backlog.share_done())
    }

    fn fill_more(&mut self, target: u32) -> Result<f32, Refusal> {
        let members = self.work.timeline.journal.fill_more(target);
        if members < target {
            self.backlog.tasks.push_front(Task::Fill(target));
        }
        self.drawn.forget();
        self.check_room()?;
        Ok(members as f32 / target.max(1) as f32)
    }
}
