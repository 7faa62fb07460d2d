//! What a worker sends: to take a task, to finish it, and to take back one whose lease has run out.

use super::queue::{Event, Flaw, Job, Queue, TASKS, WORK_SECONDS};
use crate::engine::{Argv, Millis};
use crate::labs::Timeline;
use crate::labs::editor::eval;
use crate::labs::timeline::argv;
use crate::reports::schedule::Kind;
use crate::reports::slide::Mark;
use crate::words::phrase;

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

/// A task that a worker has got, and the translation key of how it got it.
struct Taken {
    worker: usize,
    name: String,
    sentence: &'static str,
}

/// What came of giving a task back.
#[derive(PartialEq)]
enum Release {
    Accepted,
    /// The token was no longer the task's.
    Refused,
    TookAnothersLease,
}

impl Queue {
    fn script(&self, source: &str, target: Option<&str>, arguments: Argv) -> Argv {
        let names = ["ready", "processing", "owner"].into_iter().chain(target);
        eval(source, names.map(|name| self.key(name).into_bytes()).collect(), arguments)
    }

    pub fn reclaim(&mut self, timeline: &mut Timeline) -> Option<Event> {
        timeline
            .peek(argv!["ZRANGE", self.key("processing"), "-inf", timeline.now, "BYSCORE"])
            .texts()
            .pop()?;
        let task = timeline.send(self.script(RECLAIM, None, argv![timeline.now])).text()?;
        Some((phrase!("delay.reclaimed", task), 6))
    }

    pub fn claim(&mut self, timeline: &mut Timeline, now: i64) -> Option<Event> {
        let token = format!("t{}", self.claims + 1);
        let Taken { worker, name, sentence } = self.take(timeline, now, &token)?;
        self.claims += 1;
        let task = TASKS.iter().position(|task| task.name == name)?;
        let early = TASKS[task].due - now;
        let ends = now + WORK_SECONDS;
        let until = now + self.setup.lease;
        let has_lease = self.has_leases();

        let history = &mut self.histories[task];
        history.was_early |= early > 0;
        if has_lease {
            history.track.add(Kind::Lease, now as f64, until as f64).mark = Mark::Faint;
        }
        let span = history.track.spans.len();
        history
            .track
            .add(Kind::Work, now as f64, ends as f64)
            .show_as(Mark::Active, &format!("W{}", worker + 1));
        self.workers[worker].job = Some(Job { task, token, ends, is_stalled: false, span });
        let sentence = if early > 0 { "delay.too_early" } else { sentence };
        Some((phrase!(sentence, worker = worker + 1, task = name, until, early), 1))
    }

    /// Polls that would find nothing are left out of the journal.
    fn take(&mut self, timeline: &mut Timeline, now: i64, token: &str) -> Option<Taken> {
        let is_idle = |nth: &usize| self.workers[*nth].job.is_none() && self.workers[*nth].back_at <= now;
        let idle: Vec<usize> = (0..2).filter(is_idle).collect();
        let worker = *idle.first()?;
        let ready = self.key("ready");
        let read = argv!["ZRANGE", ready, "-inf", timeline.now, "BYSCORE", "LIMIT", 0, 1];
        match self.flaw {
            Some(Flaw::Pop) => {
                timeline.peek(argv!["ZRANGE", ready, 0, 0]).texts().pop()?;
                let name = timeline.send(argv!["BZPOPMIN", ready, 1]).texts().get(1)?.clone();
                Some(Taken { worker, name, sentence: "delay.popped" })
            }
            Some(Flaw::ReadThenRemove | Flaw::NoLease) => {
                if self.workers.iter().all(|worker| worker.seen.is_none()) {
                    timeline.peek(read.clone()).texts().pop()?;
                    let readers = if self.flaw == Some(Flaw::NoLease) { &idle[..1] } else { &idle };
                    for nth in readers {
                        self.workers[*nth].seen = timeline.send(read.clone()).texts().pop();
                    }
                }
                let worker = self.workers.iter().position(|worker| worker.seen.is_some())?;
                let name = self.workers[worker].seen.take()?;
                let was_there = timeline.send(argv!["ZREM", ready, name]).whole() == 1;
                Some(Taken {
                    worker,
                    name,
                    sentence: if was_there { "delay.read" } else { "delay.read_too" },
                })
            }
            _ => {
                timeline.peek(read).texts().pop()?;
                let until = timeline.now + self.setup.lease * 1000;
                let name =
                    timeline.send(self.script(CLAIM, None, argv![timeline.now, until, token])).text()?;
                Some(Taken { worker, name, sentence: "delay.claimed" })
            }
        }
    }

    /// With a target, the task moves to that key with that score.
    fn release(&mut self, timeline: &mut Timeline, job: &Job, target: Option<(&str, i64)>) -> Release {
        let name = TASKS[job.task].name;
        if self.has_leases() && self.flaw != Some(Flaw::NoToken) {
            let arguments = argv![name, job.token, target.map_or(0, |(_, score)| score)];
            let reply = timeline.send(self.script(RELEASE, target.map(|(key, _)| key), arguments));
            return if reply.whole() == 1 { Release::Accepted } else { Release::Refused };
        }
        let owner = timeline.peek(argv!["HGET", self.key("owner"), name]).text();
        let was_removed =
            self.has_leases() && timeline.send(argv!["ZREM", self.key("processing"), name]).whole() == 1;
        if let Some((key, score)) = target {
            timeline.send(argv!["ZADD", self.key(key), score, name]);
        }
        if was_removed && owner.is_some_and(|owner| owner != job.token) {
            self.histories[job.task].wrong_acks += 1;
            return Release::TookAnothersLease;
        }
        Release::Accepted
    }

    pub fn finish(&mut self, timeline: &mut Timeline, worker: usize, now: i64) -> Option<Event> {
        let job = self.workers[worker].job.take_if(|job| job.ends <= now)?;
        if self.has_leases() {
            // A job's lease was drawn just before the job.
            let lease = &mut self.histories[job.task].track.spans[job.span - 1];
            lease.to = lease.to.min(now as f64);
        }
        let task = TASKS[job.task].name;
        if timeline.peek(argv!["HGET", self.key("tries"), task]).whole() < TASKS[job.task].failures {
            return Some(self.fail(timeline, &job, now));
        }
        let is_repeat = self.histories[job.task].effects > 0;
        let takes_effect =
            !is_repeat || matches!(self.flaw, Some(Flaw::NotIdempotent | Flaw::ReadThenRemove));
        self.histories[job.task].effects += usize::from(takes_effect);
        let (sentence, mark, sign) = match self.release(timeline, &job, None) {
            Release::TookAnothersLease => ("delay.acked_another", Mark::Bad, "!"),
            _ if is_repeat && takes_effect => ("delay.done_twice", Mark::Bad, "×2"),
            _ if is_repeat => ("delay.skipped", Mark::Answer, "="),
            Release::Accepted => ("delay.acked", Mark::Good, "✓"),
            Release::Refused => ("delay.ack_refused", Mark::Good, "✓"),
        };
        self.end_span(&job, now, mark, sign);
        Some((phrase!(sentence, worker = worker + 1, task), 3))
    }

    fn fail(&mut self, timeline: &mut Timeline, job: &Job, now: i64) -> Event {
        let task = TASKS[job.task].name;
        let tries = timeline.send(argv!["HINCRBY", self.key("tries"), task, 1]).whole();
        let pause = (1000 << tries.min(5)) + Millis::from(self.jitter.below(1000));
        self.end_span(job, now, Mark::Plain, "✗");
        let (target, sentence, line) = if tries >= self.setup.attempts {
            (("dead", timeline.now), "delay.buried", 5)
        } else {
            (("ready", self.score(timeline.now + pause)), "delay.retried", 4)
        };
        let is_refused = self.release(timeline, job, Some(target)) == Release::Refused;
        let sentence = if is_refused { "delay.failed_late" } else { sentence };
        (phrase!(sentence, task, tries, seconds = pause as f64 / 1000.0), line)
    }
}
