//! What can go wrong around a queue: a worker dies or stalls, or Redis fails over.

use super::queue::{Event, Queue, SORTED_SETS, TASKS, WORK_SECONDS};
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::slide::Mark;
use crate::words::{Phrase, phrase};

const RESTART_SECONDS: i64 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Kill,
    Stall,
    Failover,
}

#[derive(Clone, Copy)]
pub struct Mishap {
    pub fault: Fault,
    /// When it falls due.
    pub second: i64,
    /// `None` waits for a worker that is busy.
    pub worker: Option<usize>,
}

impl Queue {
    pub fn strike(&mut self, timeline: &mut Timeline, now: i64) -> Option<Event> {
        // A click on a worker does not wait behind a fault that needs a busy one.
        let next = self.mishaps.iter().position(|mishap| mishap.worker.is_some()).unwrap_or(0);
        let mishap = *self.mishaps.get(next)?;
        let busy = self.workers.iter().position(|worker| worker.job.is_some());
        let what = match mishap.fault {
            Fault::Kill => self.kill(timeline, mishap.worker.or(busy)?, now),
            Fault::Stall => self.stall(busy?)?,
            Fault::Failover => self.fail_over(timeline)?,
        };
        self.mishaps.remove(next);
        Some((what, usize::MAX))
    }

    fn kill(&mut self, timeline: &Timeline, worker: usize, now: i64) -> Phrase {
        self.workers[worker].back_at = now + RESTART_SECONDS;
        let Some(job) = self.workers[worker].job.take() else {
            return phrase!("delay.killed_idle", worker = worker + 1);
        };
        self.end_span(&job, now, Mark::Bad, "☠");
        let is_kept = self.places(timeline)[job.task].is_some();
        let sentence = if is_kept { "delay.killed" } else { "delay.killed_for_good" };
        phrase!(sentence, worker = worker + 1, task = TASKS[job.task].name)
    }

    /// The job now takes a second longer than a lease lasts.
    fn stall(&mut self, worker: usize) -> Option<Phrase> {
        let job = self.workers[worker].job.as_mut()?;
        job.ends += self.setup.lease + 1 - WORK_SECONDS;
        job.is_stalled = true;
        self.histories[job.task].track.spans[job.span].to = job.ends as f64;
        Some(phrase!("delay.stalled", worker = worker + 1, task = TASKS[job.task].name, until = job.ends))
    }

    /// Puts the keys back as the replica has them.
    fn fail_over(&mut self, timeline: &mut Timeline) -> Option<Phrase> {
        let mut replica = self.replica.front()?.clone();
        let mut commands = Vec::new();
        for key in SORTED_SETS.map(|name| self.key(name)) {
            commands.push(argv!["DEL", key]);
            for pair in replica.call(&argv!["ZRANGE", key, 0, -1, "WITHSCORES"]).texts().chunks_exact(2) {
                commands.push(argv!["ZADD", key, pair[1], pair[0]]);
            }
        }
        for key in [self.key("owner"), self.key("tries")] {
            commands.push(argv!["DEL", key]);
            for pair in replica.call(&argv!["HGETALL", key]).texts().chunks_exact(2) {
                commands.push(argv!["HSET", key, pair[0], pair[1]]);
            }
        }
        timeline.load(commands);
        Some(phrase!("delay.failover"))
    }
}
