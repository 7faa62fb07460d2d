//! One queue and its two workers, a second at a time. The handler's database is a model.

use std::collections::VecDeque;

use crate::engine::{Argv, Engine, Millis};
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::slide::{Mark, Stretch};
use crate::structures::random::{Random, Stream};
use crate::words::{Phrase, phrase};

/// Each task's name, the second at which it is due, and how many times its handler fails.
pub const TASKS: [(&str, i64, i64); 5] =
    [("mail", 2, 0), ("sms", 3, 0), ("bill", 9, 1), ("spam", 11, 99), ("push", 20, 0)];
const WORK_SECONDS: i64 = 2;
const RESTART_SECONDS: i64 = 5;
/// A failover loses the writes of the last second.
const SNAPSHOTS: usize = 2;
const SORTED_SETS: [&str; 3] = ["ready", "processing", "dead"];

pub const CODE: &str = "code.delay_queue";

/// Each takes ready, processing and the owners as its keys.
const CLAIM: &str = "local task = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 1)[1]
if not task then return false end
redis.call('ZREM', KEYS[1], task)
redis.call('ZADD', KEYS[2], ARGV[2], task)
redis.call('HSET', KEYS[3], task, ARGV[3])
return task";
/// With a fourth key, the task moves there.
const RELEASE: &str = "if redis.call('HGET', KEYS[3], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[3], ARGV[1])
if KEYS[4] then redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1]) end
return 1";
const RECLAIM: &str =
    "local task = redis.call('ZRANGE', KEYS[2], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 1)[1]
if not task then return false end
redis.call('ZREM', KEYS[2], task)
redis.call('HDEL', KEYS[3], task)
redis.call('ZADD', KEYS[1], ARGV[1], task)
return task";

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    Pop,
    ReadThenRemove,
    Seconds,
    NoToken,
    NotIdempotent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Kill,
    Stall,
    Failover,
}

#[derive(Default)]
pub struct Task {
    pub stretches: Vec<Stretch>,
    /// How often the handler's work has taken effect.
    effects: i64,
    was_early: bool,
}

#[derive(Clone)]
struct Job {
    task: usize,
    token: String,
    ends: i64,
    stretch: usize,
}

#[derive(Default)]
struct Worker {
    job: Option<Job>,
    back_at: i64,
    /// What it has read and not yet removed.
    seen: Option<String>,
}

pub struct Queue {
    pub flaw: Option<Flaw>,
    pub tasks: [Task; TASKS.len()],
    /// Those that have yet to strike.
    pub faults: Vec<Fault>,

    workers: [Worker; 2],
    origin: Millis,
    lease: i64,
    attempts: i64,
    jitter: Random,
    claims: u32,
    wrong_acks: i64,
    /// The engine at the end of each of the last seconds, as a replica would have it.
    replica: VecDeque<Engine>,
}

/// What happened, and its line in [`CODE`].
type Event = (Phrase, usize);

impl Queue {
    pub fn new(timeline: &mut Timeline, flaw: Option<Flaw>, lease: i64, attempts: i64, seed: u32) -> Self {
        let (tasks, faults, workers, replica) = Default::default();
        let jitter = Random::new(seed.into(), Stream::Lab);
        let mut queue = Self {
            flaw,
            tasks,
            faults,
            workers,
            replica,
            lease,
            attempts,
            jitter,
            origin: timeline.now,
            claims: 0,
            wrong_acks: 0,
        };
        for (task, (name, due, _)) in TASKS.into_iter().enumerate() {
            timeline.send(argv!["ZADD", queue.key("ready"), queue.score(timeline.now + due * 1000), name]);
            queue.draw(task, 0.0, due as f64, Mark::Faint, String::new());
        }
        queue
    }

    fn key(&self, name: &str) -> String {
        format!("{{{}}}:{name}", if self.flaw.is_some() { "faulty" } else { "jobs" })
    }

    fn score(&self, at: Millis) -> i64 {
        if self.flaw == Some(Flaw::Seconds) { at / 1000 } else { at }
    }

    fn has_leases(&self) -> bool {
        !matches!(self.flaw, Some(Flaw::Pop | Flaw::ReadThenRemove))
    }

    fn script(&self, source: &str, target: Option<&str>, arguments: Argv) -> Argv {
        let keys = ["ready", "processing", "owner"]
            .into_iter()
            .chain(target)
            .map(|name| self.key(name).into_bytes());
        crate::labs::editor::eval(source, keys.collect(), arguments)
    }

    fn draw(&mut self, task: usize, from: f64, to: f64, mark: Mark, label: String) -> usize {
        self.tasks[task].stretches.push(Stretch { from, to, mark, label });
        self.tasks[task].stretches.len() - 1
    }

    fn end_stretch(&mut self, job: &Job, now: i64, mark: Mark, sign: &str) {
        let stretch = &mut self.tasks[job.task].stretches[job.stretch];
        stretch.to = now as f64;
        stretch.mark = mark;
        stretch.label = sign.into();
    }

    /// Each task in Redis, with its key and its score in seconds from the start.
    pub fn contents(&self, timeline: &Timeline) -> Vec<(String, &'static str, f64)> {
        let members = |key| {
            timeline
                .peek(argv!["ZRANGE", self.key(key), 0, -1, "WITHSCORES"])
                .pairs()
                .into_iter()
                .map(move |(task, at)| (task, key, (at - self.origin as f64) / 1000.0))
        };
        SORTED_SETS.into_iter().flat_map(members).collect()
    }

    pub fn is_drained(&self, timeline: &Timeline) -> bool {
        self.workers.iter().all(|worker| worker.job.is_none())
            && self.contents(timeline).iter().all(|(_, key, _)| *key == "dead")
    }

    /// The tasks that are done, dead, run early, run twice and lost, and the acknowledgements of someone else's claim.
    pub fn counts(&self, timeline: &Timeline) -> [i64; 6] {
        let contents = self.contents(timeline);
        let mut counts = [0, 0, 0, 0, 0, self.wrong_acks];
        for (nth, (task, (name, ..))) in self.tasks.iter().zip(TASKS).enumerate() {
            let key = contents.iter().find(|(member, ..)| member == name).map(|(_, key, _)| *key);
            let is_held =
                self.workers.iter().any(|worker| worker.job.as_ref().is_some_and(|job| job.task == nth));
            let facts = [
                task.effects > 0,
                key == Some("dead"),
                task.was_early,
                task.effects > 1,
                task.effects == 0 && key.is_none() && !is_held,
            ];
            counts.iter_mut().zip(facts).for_each(|(count, applies)| *count += i64::from(applies));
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

    /// A fault that needs a busy worker waits for one.
    fn strike(&mut self, timeline: &mut Timeline, now: i64) -> Option<Event> {
        let fault = *self.faults.first()?;
        if fault == Fault::Failover {
            let mut replica = self.replica.front()?.clone();
            let mut commands = Vec::new();
            for (key, read, write) in SORTED_SETS
                .map(|key| (key, "ZRANGE", "ZADD"))
                .into_iter()
                .chain([("owner", "HGETALL", "HSET"), ("tries", "HGETALL", "HSET")])
            {
                let key = self.key(key);
                let is_sorted = read == "ZRANGE";
                commands.push(argv!["DEL", key]);
                let pairs = replica
                    .call(
                        &[argv![read, key], if is_sorted { argv![0, -1, "WITHSCORES"] } else { Vec::new() }]
                            .concat(),
                    )
                    .texts();
                commands.extend(pairs.chunks_exact(2).map(|pair| {
                    argv![write, key, pair[usize::from(is_sorted)], pair[usize::from(!is_sorted)]]
                }));
            }
            timeline.load(commands);
            self.faults.remove(0);
            return Some((phrase!("delay.failover"), usize::MAX));
        }
        let (number, worker) = (1_u32..).zip(&mut self.workers).find(|(_, worker)| worker.job.is_some())?;
        let mut job = worker.job.take()?;
        self.faults.remove(0);
        if fault == Fault::Kill {
            worker.back_at = now + RESTART_SECONDS;
            self.end_stretch(&job, now, Mark::Bad, "†");
        } else {
            job.ends += self.lease + 1 - WORK_SECONDS;
            self.tasks[job.task].stretches[job.stretch].to = job.ends as f64;
            worker.job = Some(job.clone());
        }
        let sentence = match fault {
            Fault::Kill if self.has_leases() => "delay.killed",
            Fault::Kill => "delay.killed_for_good",
            _ => "delay.stalled",
        };
        Some((phrase!(sentence, worker = number, task = TASKS[job.task].0), usize::MAX))
    }

    fn reclaim(&mut self, timeline: &mut Timeline) -> Option<Event> {
        let reclaim = self.script(RECLAIM, None, argv![timeline.now]);
        timeline.peek(reclaim.clone()).text()?;
        Some((phrase!("delay.reclaimed", task = timeline.send(reclaim).text()?), 6))
    }

    /// Polls that would find nothing are left out of the journal.
    fn claim(&mut self, timeline: &mut Timeline, now: i64) -> Option<Event> {
        let idle: Vec<usize> = (0..2)
            .filter(|nth| self.workers[*nth].job.is_none() && self.workers[*nth].back_at <= now)
            .collect();
        let ready = self.key("ready");
        let token = format!("t{}", self.claims + 1);
        let read = argv!["ZRANGE", ready, "-inf", timeline.now, "BYSCORE", "LIMIT", 0, 1];
        let mut worker = *idle.first()?;
        let (name, sentence) = match self.flaw {
            Some(Flaw::Pop) => {
                timeline.peek(argv!["ZRANGE", ready, 0, 0]).texts().pop()?;
                (timeline.send(argv!["BZPOPMIN", ready, 1]).texts().get(1)?.clone(), "delay.popped")
            }
            Some(Flaw::ReadThenRemove) => {
                if self.workers.iter().all(|worker| worker.seen.is_none()) {
                    timeline.peek(read.clone()).texts().pop()?;
                    idle.iter()
                        .for_each(|nth| self.workers[*nth].seen = timeline.send(read.clone()).texts().pop());
                }
                worker = self.workers.iter().position(|worker| worker.seen.is_some())?;
                let name = self.workers[worker].seen.take()?;
                let was_there = timeline.send(argv!["ZREM", ready, name]).whole() == 1;
                (name, if was_there { "delay.read" } else { "delay.read_too" })
            }
            _ => {
                timeline.peek(read).texts().pop()?;
                (
                    timeline
                        .send(self.script(
                            CLAIM,
                            None,
                            argv![timeline.now, timeline.now + self.lease * 1000, token],
                        ))
                        .text()?,
                    "delay.claimed",
                )
            }
        };
        let task = TASKS.iter().position(|(own, ..)| *own == name)?;
        let early = TASKS[task].1 - now;
        self.tasks[task].was_early |= early > 0;
        let stretch = self.draw(
            task,
            now as f64,
            (now + WORK_SECONDS) as f64,
            Mark::Active,
            format!("W{}", worker + 1),
        );
        let what = phrase!(
            if early > 0 { "delay.too_early" } else { sentence },
            worker = worker + 1,
            task = name,
            token,
            until = now + self.lease,
            early
        );
        self.workers[worker].job = Some(Job { task, token, ends: now + WORK_SECONDS, stretch });
        self.claims += 1;
        Some((what, 1))
    }

    /// Whether the task was still this job's. With a target, it moves to that key.
    fn release(&mut self, timeline: &mut Timeline, job: &Job, target: Option<(&str, i64)>) -> bool {
        let name = TASKS[job.task].0;
        if self.has_leases() && self.flaw != Some(Flaw::NoToken) {
            return timeline
                .send(self.script(
                    RELEASE,
                    target.map(|(key, _)| key),
                    argv![name, job.token, target.map_or(0, |(_, score)| score)],
                ))
                .whole()
                == 1;
        }
        let is_another_s = timeline
            .peek(argv!["HGET", self.key("owner"), name])
            .text()
            .is_some_and(|owner| owner != job.token);
        let was_removed =
            self.has_leases() && timeline.send(argv!["ZREM", self.key("processing"), name]).whole() == 1;
        self.wrong_acks += i64::from(is_another_s && was_removed);
        target.inspect(|(key, score)| _ = timeline.send(argv!["ZADD", self.key(key), score, name]));
        !is_another_s
    }

    fn finish(&mut self, timeline: &mut Timeline, worker: usize, now: i64) -> Option<Event> {
        let job = self.workers[worker].job.take_if(|job| job.ends <= now)?;
        let (task, _, failures) = TASKS[job.task];
        let tries = self.key("tries");
        if timeline.peek(argv!["HGET", tries, task]).whole() < failures {
            let tries = timeline.send(argv!["HINCRBY", tries, task, 1]).whole();
            let pause = (1000 << tries.min(5)) + Millis::from(self.jitter.below(1000));
            self.end_stretch(&job, now, Mark::Bad, "✗");
            if tries >= self.attempts {
                self.release(timeline, &job, Some(("dead", timeline.now)));
                return Some((phrase!("delay.buried", task, tries), 5));
            }
            self.release(timeline, &job, Some(("ready", self.score(timeline.now + pause))));
            self.draw(job.task, now as f64, now as f64 + pause as f64 / 1000.0, Mark::Faint, String::new());
            return Some((phrase!("delay.retried", task, tries, seconds = pause as f64 / 1000.0), 4));
        }
        let is_repeat = self.tasks[job.task].effects > 0;
        let takes_effect =
            !is_repeat || matches!(self.flaw, Some(Flaw::NotIdempotent | Flaw::ReadThenRemove));
        self.tasks[job.task].effects += i64::from(takes_effect);
        let was_own = self.release(timeline, &job, None);
        let wrong_acks = self.wrong_acks;
        let (sentence, mark, sign) = match (is_repeat, takes_effect) {
            (true, true) => ("delay.done_twice", Mark::Bad, "×2"),
            (true, false) => ("delay.skipped", Mark::Answer, "="),
            _ if was_own => ("delay.acked", Mark::Good, "✓"),
            _ if wrong_acks > 0 => ("delay.acked_another", Mark::Bad, "✓!"),
            _ => ("delay.ack_refused", Mark::Good, "✓"),
        };
        self.end_stretch(&job, now, mark, sign);
        Some((phrase!(sentence, worker = worker + 1, task, token = job.token), 3))
    }
}
