//! One sorted set and its worker, which needs a second for a task.

use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::schedule::{Kind, Track};
use crate::reports::slide::{Mark, Panel};
use crate::words::{Phrase, phrase};

pub const URGENT: u32 = 9;
pub const ROUTINE: u32 = 1;
const RESTART_SECONDS: u32 = 2;

/// Pops the most urgent task, and notes in a second sorted set when its lease ends.
const LEND: &str = "local top = redis.call('ZPOPMAX', KEYS[1])
if top[1] then redis.call('ZADD', KEYS[2], ARGV[1], top[1]) end
return top";

#[derive(Clone, Copy)]
pub struct Design {
    pub key: &'static str,
    /// The seconds of waiting that one level of priority is worth.
    pub weight: u32,
    /// In seconds. Without one, Redis forgets a task when it is taken.
    pub lease: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Waiting,
    Running,
    /// Its worker has died, and its lease has yet to run out.
    Orphaned,
    Done,
    Lost,
}

#[derive(Clone)]
pub struct Task {
    pub name: String,
    pub priority: u32,
    pub arrival: u32,
    /// What its score takes for its arrival: that second, or its place in a batch.
    pub turn: u32,
    /// When a worker first took it.
    pub start: Option<u32>,
    pub state: State,
    pub track: Track,
}

impl Task {
    pub fn new(name: String, priority: u32, arrival: u32) -> Self {
        Self {
            track: Track::new(&name),
            name,
            priority,
            arrival,
            turn: arrival,
            start: None,
            state: State::Waiting,
        }
    }

    pub fn wait(&self, now: u32) -> u32 {
        self.start.unwrap_or(now) - self.arrival
    }
}

pub struct Queue {
    pub design: Design,
    pub tasks: Vec<Task>,
    pub back_at: u32,
    /// The sorted set as it was just before the worker's last take.
    pub key_panel: Option<Panel>,
    /// For each second, how long the oldest task in the set has waited.
    pub oldest: Vec<(f64, f64)>,
}

impl Queue {
    pub fn new(design: Design) -> Self {
        Self { design, tasks: Vec::new(), back_at: 0, key_panel: None, oldest: Vec::new() }
    }

    /// An earlier arrival scores higher, so a task gains on newer ones without being rewritten.
    fn score(&self, task: &Task) -> i64 {
        i64::from(task.priority * self.design.weight) - i64::from(task.turn)
    }

    pub fn add(&mut self, timeline: &mut Timeline, task: Task) {
        timeline.send(argv!["ZADD", self.design.key, self.score(&task), task.name]);
        self.tasks.push(task);
    }

    pub fn is_drained(&self) -> bool {
        self.tasks.iter().all(|task| matches!(task.state, State::Done | State::Lost))
    }

    pub fn longest_wait(&self, priority: u32, now: u32) -> u32 {
        let waits = self.tasks.iter().filter(|task| task.priority == priority).map(|task| task.wait(now));
        waits.max().unwrap_or(0)
    }

    /// Returns what the worker does in it.
    pub fn pass_second(&mut self, timeline: &mut Timeline, now: u32, is_killed: bool) -> Phrase {
        let death = if is_killed { Some(self.kill(now)) } else { None };
        self.finish(timeline);
        let returned = self.reclaim(timeline);
        let waits =
            self.tasks.iter().filter(|task| task.state == State::Waiting).map(|task| now - task.arrival);
        self.oldest.push((now.into(), waits.max().unwrap_or(0).into()));

        let key = self.design.key;
        let is_alive = self.back_at <= now;
        let top = timeline.peek(argv!["ZRANGE", key, -1, -1]).texts().pop().filter(|_| is_alive);
        self.key_panel =
            Some(timeline.key_panel(key, top.into_iter().map(|name| (name, Mark::Active)).collect()));
        let what = match death {
            Some(death) => death,
            None if is_alive => self.take(timeline, now),
            None => phrase!("priority.still_dead"),
        };
        match returned {
            Some(task) => phrase!("priority.returned", task, what),
            None => what,
        }
    }

    fn kill(&mut self, now: u32) -> Phrase {
        self.back_at = now + RESTART_SECONDS;
        let Some(task) = self.tasks.iter_mut().find(|task| task.state == State::Running) else {
            return phrase!("priority.dies_idle");
        };
        if let Some(work) = task.track.last(Kind::Work) {
            work.show_as(Mark::Bad, &"☠");
        }
        let has_lease = self.design.lease.is_some();
        task.state = if has_lease { State::Orphaned } else { State::Lost };
        phrase!(if has_lease { "priority.dies_lent" } else { "priority.dies_popped" }, task = task.name)
    }

    fn finish(&mut self, timeline: &mut Timeline) {
        let Some(task) = self.tasks.iter_mut().find(|task| task.state == State::Running) else { return };
        task.state = State::Done;
        if let Some(work) = task.track.last(Kind::Work) {
            work.show_as(Mark::Good, &"✓");
        }
        if let Some(lease) = task.track.last(Kind::Lease) {
            lease.mark = Mark::Faint;
            lease.to = lease.from + 1.0;
            timeline.send(argv!["ZREM", "leases", task.name]);
        }
    }

    /// Puts back the task whose lease has run out. One worker takes at most one a second, so one ends at most.
    fn reclaim(&mut self, timeline: &mut Timeline) -> Option<String> {
        self.design.lease?;
        let name = timeline.send(argv!["ZRANGE", "leases", "-inf", timeline.now, "BYSCORE"]).texts().pop()?;
        let nth = self.tasks.iter().position(|task| task.name == name)?;
        timeline.send(argv!["ZADD", self.design.key, self.score(&self.tasks[nth]), name]);
        timeline.send(argv!["ZREM", "leases", name]);
        self.tasks[nth].state = State::Waiting;
        Some(name)
    }

    fn take(&mut self, timeline: &mut Timeline, now: u32) -> Phrase {
        let Design { key, lease, .. } = self.design;
        let command = match lease {
            Some(lease) => argv!["EVAL", LEND, 2, key, "leases", timeline.now + i64::from(lease) * 1000],
            None => argv!["ZPOPMAX", key],
        };
        let reply = timeline.send(command).texts();
        let Some(task) = self.tasks.iter_mut().find(|task| reply.first() == Some(&task.name)) else {
            return phrase!("priority.nothing");
        };
        task.state = State::Running;
        task.start.get_or_insert(now);
        task.track.add(Kind::Work, now.into(), (now + 1).into());
        if let Some(lease) = lease {
            task.track.add(Kind::Lease, now.into(), (now + lease).into());
        }
        let wait = now - task.arrival;
        phrase!(if wait > 0 { "priority.takes" } else { "priority.takes_new" }, task = task.name, wait)
    }
}
