//! Work that has been accepted and is done a slice at a time: a long paste, a fill, or saved work that is being replayed.

use std::task::Poll;

use super::{Response, Session};
use crate::console::Statement;
use crate::journal::Input;
use crate::labs::Refusal;
use crate::saved::Line;
use crate::words::{grouped, phrase};

pub const MAX_ENTRIES: usize = 100_000;
pub const MAX_MEMORY_BYTES: usize = 1 << 30;
const TASKS_IN_SLICE: usize = 50;

pub(super) enum Task {
    Statement(Statement),
    Line(Line),
    /// The last entry is a fill, which is to reach this size.
    Fill(u32),
    /// Goes to a command, and a step in it.
    Show((u32, u32)),
}

impl Session {
    pub(super) fn is_busy(&self) -> bool {
        self.timeline.job.is_some() || !self.backlog.is_empty()
    }

    /// The first slice is done at once.
    pub(super) fn accept(&mut self, tasks: impl Iterator<Item = Task>) -> Result<(), Refusal> {
        self.backlog.extend(tasks);
        self.backlog_size = self.backlog.len();
        self.work().map(drop)
    }

    pub(super) fn check_room(&self) -> Result<(), Refusal> {
        if self.timeline.journal.entries().len() >= MAX_ENTRIES {
            Err(phrase!("refusal.journal", most = grouped(MAX_ENTRIES as u64)))
        } else if (self.memory_in_use)() > MAX_MEMORY_BYTES {
            Err(phrase!("refusal.memory", megabytes = MAX_MEMORY_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    pub(super) fn fill(&mut self, text: &str) -> Result<(), Refusal> {
        let count = crate::labs::FILL.read_whole(text)?;
        let (head, client) = (self.timeline.journal.head(), self.timeline.client);
        if head
            .clients()
            .get(client)
            .is_some_and(|client| client.wait.is_some() || client.transaction.is_some())
        {
            return Err(phrase!("refusal.fill"));
        }
        let mut names = (1..).map(|number| if number == 1 { "big".into() } else { format!("big:{number}") });
        let key = names
            .find(|name: &String| head.database(head.selected(client)).key_info(name.as_bytes()).is_none())
            .unwrap_or_default();
        self.accept(
            [Task::Line(Line::Input(Input::Fill { key: key.into(), count })), Task::Show((u32::MAX, 0))]
                .into_iter(),
        )
    }

    /// A fill keeps what it has, and saved work opens as far as it has got.
    pub(super) fn cancel(&mut self) {
        self.timeline.job.iter().for_each(crate::labs::Job::cancel);
        self.backlog.retain(|task| matches!(task, Task::Show(_)));
    }

    /// The progress, unless all is done.
    pub(super) fn work(&mut self) -> Result<Option<Response>, Refusal> {
        let done = self.slice().inspect_err(|_| self.backlog.clear())?;
        Ok(self.is_busy().then_some(Response::Progress(done)))
    }

    fn slice(&mut self) -> Result<f32, Refusal> {
        if let Some(mut job) = self.timeline.job.take() {
            let Poll::Ready(timeline) = job.work() else { return Ok(self.timeline.job.insert(job).done()) };
            // Saved work goes on past a job that ended in a refusal, as it did when it was made.
            return timeline
                .map(|timeline| self.replace_timeline(timeline))
                .or_else(|why| if self.backlog.is_empty() { Err(why) } else { Ok(()) })
                .map(|()| 1.0);
        }
        let work = self.timeline.journal.head().work();
        for _ in 0..TASKS_IN_SLICE {
            match self.backlog.pop_front() {
                None => break,
                Some(Task::Statement(statement)) => self.run_statement(statement)?,
                Some(Task::Line(line)) => self.replay(line)?,
                Some(Task::Show(place)) => self.show_place(place),
                Some(Task::Fill(target)) => {
                    let done = self.timeline.journal.fill_more(target);
                    if done < target {
                        self.backlog.push_front(Task::Fill(target));
                    }
                    self.drawn_entry = None;
                    self.console.forget_printed();
                    return self.check_room().map(|()| done as f32 / target as f32);
                }
            }
            if self.timeline.job.is_some()
                || (self.form.is_none() && self.timeline.journal.head().has_toiled_since(work))
            {
                break;
            }
        }
        Ok(1.0 - self.backlog.len() as f32 / self.backlog_size.max(self.backlog.len()).max(1) as f32)
    }
}
