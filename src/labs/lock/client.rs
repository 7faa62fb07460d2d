//! One client: it takes the lock, reads the counter, works, writes the counter plus one, and frees the lock.

use super::run::{Design, Event, LOCK, Mishap, Moment, NAMES, Setup, TICKETS};
use crate::engine::Reply;
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::schedule::{Kind, Track};
use crate::reports::slide::Mark;
use crate::words::{Phrase, phrase};

/// For every client but the first.
const WORK_SECONDS: u32 = 3;
const RENEW_SECONDS: u32 = 2;

const RELEASE: &str = "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])";
const RENEW: &str = "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])";
/// Each new holder gets a higher token.
const TAKE_WITH_TOKEN: &str =
    "if not redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2]) then return 0 end
return redis.call('INCR', KEYS[2])";
/// The counter keeps the highest token that it has seen, and takes no write with a lower one.
const FENCED_READ: &str = "local newest = tonumber(redis.call('HGET', KEYS[1], 'token')) or 0
if tonumber(ARGV[1]) > newest then redis.call('HSET', KEYS[1], 'token', ARGV[1]) end
return redis.call('HGET', KEYS[1], 'sold')";
const FENCED_WRITE: &str =
    "if tonumber(ARGV[1]) < tonumber(redis.call('HGET', KEYS[1], 'token')) then return 0 end
redis.call('HSET', KEYS[1], 'sold', ARGV[2])
return 1";

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Waiting,
    /// It has the lock, and has yet to give it a lease.
    Locked,
    AboutToRead,
    Working,
    AboutToCheck,
    AboutToDelete,
    Done,
    Dead,
}

pub struct Client {
    pub name: &'static str,
    pub phase: Phase,
    pub track: Track,
    pub arrival: u32,
    pub frozen_until: u32,
    pub locked_at: Option<u32>,
    /// What the counter said when it read it.
    pub read: i64,
    pub token: i64,
    pub has_sold: bool,
    pub was_refused: bool,
    /// Whose lock it has deleted, if not its own.
    pub victim: Option<String>,
    setup: Setup,
    pub tried_at: Option<u32>,
    /// The seconds that it has worked, and those at its last renewal.
    worked: u32,
    renewed: u32,
}

impl Client {
    /// The clients arrive a second apart, and only the first has the set-up's job and mishap.
    pub fn new(nth: usize, setup: Setup) -> Self {
        Self {
            name: NAMES[nth],
            phase: Phase::Waiting,
            track: Track::new(&NAMES[nth]),
            arrival: nth as u32,
            frozen_until: 0,
            locked_at: None,
            read: 0,
            token: 0,
            has_sold: false,
            was_refused: false,
            victim: None,
            setup: if nth == 0 { setup } else { Setup { work: WORK_SECONDS, mishap: None, ..setup } },
            tried_at: None,
            worked: 0,
            renewed: 0,
        }
    }

    /// Accounts for the second that has just gone by.
    pub fn begin_second(&mut self, now: u32) {
        let kind = match self.phase {
            _ if now <= self.frozen_until || now <= self.arrival => return,
            Phase::Waiting => Kind::Wait,
            Phase::Working => Kind::Work,
            _ => return,
        };
        self.worked += u32::from(kind == Kind::Work);
        let from = f64::from(now - 1);
        match self.track.last(kind).filter(|span| span.to == from && span.mark != Mark::Faint) {
            Some(span) => span.to = now.into(),
            None => _ = self.track.add(kind, from, now.into()),
        }
    }

    pub fn suffer(&mut self, mishap: Mishap, now: u32) -> Phrase {
        if mishap == Mishap::Crash {
            self.phase = Phase::Dead;
            self.track.note = Some(phrase!("lock.note_crashed"));
            self.track.add(Kind::Work, now.into(), now.into()).mark = Mark::Bad;
            return phrase!("lock.crashes", name = self.name);
        }
        let from = self.frozen_until.max(now);
        self.frozen_until = from + self.setup.pause;
        self.track
            .add(Kind::Work, from.into(), self.frozen_until.into())
            .show_as(Mark::Faint, &phrase!("lock.frozen"));
        phrase!("lock.freezes", name = self.name, until = self.frozen_until)
    }

    /// Its track, with an outline of the work that it has before it.
    pub fn track_with_plan(&self, now: u32) -> Track {
        let mut track = self.track.clone();
        let from = now.max(self.arrival).max(self.frozen_until);
        let to = from + self.setup.work - self.worked;
        if from < to && !matches!(self.phase, Phase::Done | Phase::Dead) {
            track.add(Kind::Work, from.into(), to.into()).show_as(Mark::Faint, &phrase!("lock.to_do"));
        }
        track
    }

    fn mark_work(&mut self, mark: Mark) {
        for span in
            self.track.spans.iter_mut().filter(|span| span.kind == Kind::Work && span.mark != Mark::Faint)
        {
            span.mark = mark;
        }
    }

    fn has_reached(&self, moment: Moment) -> bool {
        match moment {
            Moment::JustLocked => self.phase != Phase::Waiting,
            Moment::MidJob => self.worked > 0,
            Moment::AboutToDelete => self.phase == Phase::AboutToDelete,
        }
    }

    /// Does the next thing that it can do in this second.
    pub fn next_event(&mut self, timeline: &mut Timeline, now: u32) -> Option<Event> {
        if now < self.arrival || now < self.frozen_until {
            return None;
        }
        if let Some((_, mishap)) = self.setup.mishap.filter(|(moment, _)| self.has_reached(*moment)) {
            self.setup.mishap = None;
            return Some((self.suffer(mishap, now), usize::MAX));
        }
        match self.phase {
            Phase::Waiting => Some((self.try_lock(timeline, now)?, 0)),
            Phase::Locked => {
                timeline.send(argv!["EXPIRE", LOCK, self.setup.lease]);
                self.phase = Phase::AboutToRead;
                Some((phrase!("lock.sets_expiry", name = self.name, lease = self.setup.lease), 0))
            }
            Phase::AboutToRead => Some((self.read_counter(timeline), 1)),
            Phase::Working if self.worked >= self.setup.work => Some((self.write_counter(timeline), 2)),
            Phase::Working => Some((self.renew(timeline)?, 4)),
            Phase::AboutToCheck => {
                let is_own = timeline.send(argv!["GET", LOCK]).text().as_deref() == Some(self.name);
                self.phase = if is_own { Phase::AboutToDelete } else { Phase::Done };
                Some((phrase!(if is_own { "lock.is_own" } else { "lock.leaves_alone" }, name = self.name), 3))
            }
            Phase::AboutToDelete => Some((self.delete(timeline), 3)),
            Phase::Done | Phase::Dead => None,
        }
    }

    /// It tries once a second. Only the first refusal is worth a step.
    fn try_lock(&mut self, timeline: &mut Timeline, now: u32) -> Option<Phrase> {
        if self.tried_at.replace(now) == Some(now) {
            return None;
        }
        let name = self.name;
        let Setup { design, lease, .. } = self.setup;
        let (has_it, sentence) = match design {
            Design::Bare | Design::ThenExpire => {
                (timeline.send(argv!["SETNX", LOCK, name]).whole() == 1, "lock.takes_bare")
            }
            Design::Fenced => {
                self.token = timeline
                    .send(argv!["EVAL", TAKE_WITH_TOKEN, 2, LOCK, "tokens", name, lease * 1000])
                    .whole();
                (self.token > 0, "lock.takes_token")
            }
            _ => (
                timeline.send(argv!["SET", LOCK, name, "NX", "PX", lease * 1000]) != Reply::Nil,
                "lock.takes",
            ),
        };
        if !has_it {
            return (now == self.arrival).then(|| phrase!("lock.must_wait", name));
        }
        self.locked_at = Some(now);
        self.phase = if design == Design::ThenExpire { Phase::Locked } else { Phase::AboutToRead };
        Some(phrase!(sentence, name, lease, token = self.token))
    }

    fn read_counter(&mut self, timeline: &mut Timeline) -> Phrase {
        let read = match self.setup.design {
            Design::Fenced => argv!["EVAL", FENCED_READ, 1, TICKETS, self.token],
            _ => argv!["HGET", TICKETS, "sold"],
        };
        self.read = timeline.send(read).whole();
        self.phase = Phase::Working;
        phrase!("lock.reads", name = self.name, read = self.read, work = self.setup.work)
    }

    fn renew(&mut self, timeline: &mut Timeline) -> Option<Phrase> {
        if self.setup.design < Design::Renewed || self.worked < self.renewed + RENEW_SECONDS {
            return None;
        }
        self.renewed = self.worked;
        let lease = self.setup.lease;
        let is_own = timeline.send(argv!["EVAL", RENEW, 1, LOCK, self.name, lease * 1000]).whole() == 1;
        Some(phrase!(if is_own { "lock.renews" } else { "lock.renews_late" }, name = self.name, lease))
    }

    fn write_counter(&mut self, timeline: &mut Timeline) -> Phrase {
        let before = timeline.peek(argv!["HGET", TICKETS, "sold"]).whole();
        let after = self.read + 1;
        if self.setup.design == Design::Fenced {
            self.was_refused =
                timeline.send(argv!["EVAL", FENCED_WRITE, 1, TICKETS, self.token, after]).whole() == 0;
        } else {
            timeline.send(argv!["HSET", TICKETS, "sold", after]);
        }
        self.has_sold = !self.was_refused;
        let (sentence, mark, note) = if self.was_refused {
            ("lock.write_refused", Mark::Answer, "lock.note_refused")
        } else if before != self.read {
            ("lock.writes_stale", Mark::Bad, "lock.note_stale")
        } else {
            ("lock.writes", Mark::Good, "lock.note_wrote")
        };
        self.mark_work(mark);
        self.track.note = Some(phrase!(note, after));
        let checks = self.setup.design == Design::CheckThenDelete;
        self.phase = if checks { Phase::AboutToCheck } else { Phase::AboutToDelete };
        phrase!(sentence, name = self.name, read = self.read, before, after, token = self.token)
    }

    fn delete(&mut self, timeline: &mut Timeline) -> Phrase {
        let name = self.name;
        let holder = timeline.peek(argv!["GET", LOCK]).text();
        let is_script = self.setup.design >= Design::Script;
        let command = if is_script { argv!["EVAL", RELEASE, 1, LOCK, name] } else { argv!["DEL", LOCK] };
        let was_deleted = timeline.send(command).whole() == 1;
        self.phase = Phase::Done;
        match holder {
            None => phrase!("lock.already_gone", name),
            Some(_) if !was_deleted => phrase!("lock.script_refuses", name),
            Some(holder) if holder == name => phrase!("lock.frees", name),
            Some(victim) => {
                self.track.note = Some(phrase!("lock.note_deleted", victim));
                self.mark_work(Mark::Bad);
                self.victim = Some(victim.clone());
                phrase!("lock.deletes_another", name, victim)
            }
        }
    }
}
