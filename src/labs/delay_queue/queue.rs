//! One queue and its two workers, and what has become of each task. The handler's database is a model.

use std::collections::VecDeque;

use super::mishaps::Mishap;
use crate::engine::{Engine, Millis};
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::schedule::{Kind, Track};
use crate::reports::slide::Mark;
use crate::structures::random::{Random, Stream};
use crate::words::Phrase;

pub struct Task {
    pub name: &'static str,
    /// In seconds from the start.
    pub due: i64,
    /// How many times its handler fails.
    pub failures: i64,
}

pub const TASKS: [Task; 5] = [
    Task { name: "mail", due: 2, failures: 0 },
    Task { name: "sms", due: 3, failures: 0 },
    Task { name: "bill", due: 9, failures: 1 },
    Task { name: "spam", due: 11, failures: 99 },
    Task { name: "push", due: 20, failures: 0 },
];
pub const WORK_SECONDS: i64 = 2;
pub const SORTED_SETS: [&str; 3] = ["ready", "processing", "dead"];
/// A failover loses the writes of the last second.
const SNAPSHOTS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Pop,
    ReadThenRemove,
    NoLease,
    Seconds,
    NoToken,
    NotIdempotent,
}

#[derive(Clone, Copy)]
pub struct Setup {
    /// In seconds.
    pub lease: i64,
    pub attempts: i64,
    pub seed: u32,
}

/// What has happened to one task.
pub struct History {
    pub track: Track,
    /// How often the handler's work has taken effect.
    pub effects: usize,
    pub was_early: bool,
    /// How often a worker has removed another's lease on it.
    pub wrong_acks: usize,
}

#[derive(Clone)]
pub struct Job {
    pub task: usize,
    pub token: String,
    pub ends: i64,
    pub is_stalled: bool,
    /// Its place in the task's track.
    pub span: usize,
}

#[derive(Default)]
pub struct Worker {
    pub job: Option<Job>,
    pub back_at: i64,
    /// What it has read and not yet removed.
    pub seen: Option<String>,
}

/// Where a task is in Redis.
pub struct Place {
    pub set: &'static str,
    /// Its score, as seconds from the start.
    pub second: f64,
}

/// Numbers of tasks.
#[derive(Default)]
pub struct Counts {
    pub done: usize,
    pub dead: usize,
    pub early: usize,
    pub twice: usize,
    pub lost: usize,
    pub wrong_acks: usize,
}

pub struct Queue {
    pub flaw: Option<Flaw>,
    pub setup: Setup,
    pub histories: Vec<History>,
    pub workers: [Worker; 2],
    /// Those that have yet to strike.
    pub mishaps: Vec<Mishap>,
    pub origin: Millis,
    pub jitter: Random,
    pub claims: u32,
    /// The engine at the end of each of the last seconds, as a replica would have it.
    pub replica: VecDeque<Engine>,
}

/// What happened, and its line in the lab's code.
pub type Event = (Phrase, usize);

impl Queue {
    pub fn new(timeline: &mut Timeline, flaw: Option<Flaw>, setup: Setup) -> Self {
        let mut queue = Self {
            flaw,
            setup,
            histories: Vec::new(),
            workers: Default::default(),
            mishaps: Vec::new(),
            origin: timeline.now,
            jitter: Random::new(setup.seed.into(), Stream::Lab),
            claims: 0,
            replica: VecDeque::new(),
        };
        for Task { name, due, .. } in TASKS {
            timeline.send(argv!["ZADD", queue.key("ready"), queue.score(timeline.now + due * 1000), name]);
            let mut track = Track::new(&name);
            track.add(Kind::Due, due as f64, due as f64);
            queue.histories.push(History { track, effects: 0, was_early: false, wrong_acks: 0 });
        }
        queue
    }

    pub fn key(&self, name: &str) -> String {
        format!("{{{}}}:{name}", if self.flaw.is_some() { "faulty" } else { "jobs" })
    }

    pub fn score(&self, at: Millis) -> i64 {
        if self.flaw == Some(Flaw::Seconds) { at / 1000 } else { at }
    }

    pub fn has_leases(&self) -> bool {
        !matches!(self.flaw, Some(Flaw::Pop | Flaw::ReadThenRemove | Flaw::NoLease))
    }

    pub fn end_span(&mut self, job: &Job, now: i64, mark: Mark, sign: &str) {
        let span = &mut self.histories[job.task].track.spans[job.span];
        span.to = now as f64;
        span.show_as(mark, &sign);
    }

    /// For each task. `None` for one that Redis does not have.
    pub fn places(&self, timeline: &Timeline) -> [Option<Place>; TASKS.len()] {
        let mut places = [const { None }; _];
        for set in SORTED_SETS {
            let is_in_seconds = set == "ready" && self.flaw == Some(Flaw::Seconds);
            for (name, score) in timeline.peek(argv!["ZRANGE", self.key(set), 0, -1, "WITHSCORES"]).pairs() {
                // A reclaimed task is scored in milliseconds even there.
                let millis = if is_in_seconds && score < self.origin as f64 { score * 1000.0 } else { score };
                if let Some(task) = TASKS.iter().position(|task| task.name == name) {
                    places[task].get_or_insert(Place { set, second: (millis - self.origin as f64) / 1000.0 });
                }
            }
        }
        places
    }

    pub fn is_drained(&self, timeline: &Timeline) -> bool {
        self.workers.iter().all(|worker| worker.job.is_none())
            && self.places(timeline).iter().flatten().all(|place| place.set == "dead")
    }

    /// Nobody has done the task, and nobody ever will.
    pub fn is_lost(&self, task: usize, place: Option<&Place>) -> bool {
        let is_held = self.workers.iter().flat_map(|worker| &worker.job).any(|job| job.task == task);
        self.histories[task].effects == 0 && place.is_none() && !is_held
    }

    pub fn counts(&self, timeline: &Timeline) -> Counts {
        let mut counts = Counts::default();
        for (task, place) in self.places(timeline).iter().enumerate() {
            let history = &self.histories[task];
            counts.done += usize::from(history.effects > 0);
            counts.dead += usize::from(place.as_ref().is_some_and(|place| place.set == "dead"));
            counts.early += usize::from(history.was_early);
            counts.twice += usize::from(history.effects > 1);
            counts.lost += usize::from(self.is_lost(task, place.as_ref()));
            counts.wrong_acks += history.wrong_acks;
        }
        counts
    }

    /// Does the next thing that happens in this second. `None` ends the second.
    pub fn next_event(&mut self, timeline: &mut Timeline, now: i64) -> Option<Event> {
        let event = self
            .strike(timeline, now)
            .or_else(|| (0..2).find_map(|worker| self.finish(timeline, worker, now)))
            .or_else(|| self.reclaim(timeline))
            .or_else(|| self.claim(timeline, now));
        if event.is_none() {
            self.replica.push_back(timeline.journal.head().clone());
            self.replica.drain(..self.replica.len().saturating_sub(SNAPSHOTS));
        }
        event
    }
}
