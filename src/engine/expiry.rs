//! A key past its deadline stays in memory until one of two things finds it.
//!
//! - A command that names it removes it first, so no client ever reads one. This is *lazy* expiry.
//! - `hz` times a second, a *cycle* samples the keys that have a deadline, in rounds of 20. It goes on
//!   for as long as more than a tenth of a round had expired. This is *active* expiry.
//!
//! A timer for each key would be exact, but would cost memory for each, and time at every write.

use std::rc::Rc;

use super::commands::{Args, Command};
use super::context::Context;
use super::effort::ELEMENT_FUEL;
use super::keyspace::{Due, Keyspace};
use super::{DATABASES, Engine, Limit, Millis, Recorder};
use crate::structures::Bytes;
use crate::trace::{ClientId, Edition, Removal};

/// A round gives up after so many buckets for each key that it wants.
const BUCKETS_PER_KEY: usize = 20;
/// Redis ends a cycle when it has had its share of the time. No time passes here, so it is counted in keys.
const KEYS_PER_SECOND: usize = 1_000_000;
/// [`Engine::next_find`] looks so many cycles ahead.
const LOOKAHEAD: Millis = 100;
/// So many rounds of a cycle are kept for a picture.
const KEPT_ROUNDS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Model {
    /// Not Redis's: the clock removes each key as it passes the deadline.
    OnTheDot,
    /// Redis's.
    LazyAndActive,
    /// After `DEBUG SET-ACTIVE-EXPIRE 0`.
    LazyOnly,
}

#[derive(Clone)]
pub(super) struct Expiry {
    pub model: Model,
    /// No cycle is left to run up to this time.
    pub done_until: Millis,
    last_cycle: Rc<Cycle>,
}

/// What a cycle has looked at. Redis has no command that tells.
#[derive(Default)]
pub struct Cycle {
    pub at: Millis,
    /// The keys of each round.
    pub rounds: Vec<Vec<Bytes>>,
}

impl Expiry {
    pub fn new(edition: Edition, now: Millis) -> Self {
        let model = if edition == Edition::First { Model::OnTheDot } else { Model::LazyAndActive };
        Self { model, done_until: now, last_cycle: Rc::default() }
    }
}

/// What `hz` and `active-expire-effort` come to.
struct Pace {
    period: Millis,
    keys_per_round: usize,
    /// A round in which a larger share had expired is followed by another.
    tolerated_percent: usize,
    keys_per_cycle: usize,
}

impl Engine {
    pub fn last_cycle(&self) -> &Cycle {
        &self.expiry.last_cycle
    }

    pub fn expires_on_the_dot(&self) -> bool {
        self.expiry.model == Model::OnTheDot
    }

    fn pace(&self) -> Pace {
        let hz = self.limits.get(Limit::Hz);
        let extra_effort = self.limits.get(Limit::ExpiryEffort) as usize - 1;
        let percent_of_time = 25 + 2 * extra_effort;
        Pace {
            period: 1000 / hz,
            keys_per_round: 20 + 5 * extra_effort,
            tolerated_percent: 10 - extra_effort,
            keys_per_cycle: KEYS_PER_SECOND / hz as usize * percent_of_time / 100,
        }
    }

    /// The time of the next cycle that could find something. Those before it are left out.
    pub(super) fn next_cycle(&self) -> Option<Millis> {
        if self.expiry.model != Model::LazyAndActive {
            return None;
        }
        let deadlines = self.databases.iter().filter_map(|keyspace| keyspace.first_deadline(Due::Key));
        let after = deadlines.map(|(deadline, _)| *deadline).min()?.max(self.expiry.done_until);
        let period = self.pace().period;
        (after - after.rem_euclid(period)).checked_add(period)
    }

    /// The time of the next cycle that does find something, or of one far ahead if none does until then.
    pub(super) fn next_find(&self) -> Option<Millis> {
        let pace = self.pace();
        let mut at = self.next_cycle()?;
        let mut cursors: Vec<u64> = self.databases.iter().map(|keyspace| keyspace.expiry_cursor).collect();
        for _ in 0..LOOKAHEAD {
            for (keyspace, cursor) in self.databases.iter().zip(&mut cursors) {
                if keyspace.has_overdue(at)
                    && keyspace.round(cursor, &pace).iter().any(|key| keyspace.is_overdue(key, at))
                {
                    return Some(at);
                }
            }
            at = at.saturating_add(pace.period);
        }
        Some(at)
    }

    /// Returns how many keys it has looked at.
    pub(super) fn run_cycle(&mut self, at: Millis, recorder: &Recorder) -> usize {
        let pace = self.pace();
        let mut cycle = Cycle { at, rounds: Vec::new() };
        let mut looked_at = 0;
        let mut cx = Context::new(self, ClientId::FIRST, recorder);
        for database in 0..DATABASES {
            cx.database = database;
            let mut goes_on = cx.keyspace().has_overdue(at);
            while goes_on && looked_at < pace.keys_per_cycle {
                let mut cursor = cx.keyspace().expiry_cursor;
                let sample = cx.keyspace().round(&mut cursor, &pace);
                cx.keyspace_mut().expiry_cursor = cursor;

                let mut expired = 0;
                for key in &sample {
                    if cx.keyspace().is_overdue(key, at) {
                        cx.expire(key, Removal::Sampled);
                        expired += 1;
                    }
                }
                let is_worth_more =
                    sample.is_empty() || expired * 100 / sample.len() > pace.tolerated_percent;
                goes_on = is_worth_more && !cx.keyspace().volatile.is_empty();
                looked_at += sample.len().max(1);
                if cycle.rounds.len() < KEPT_ROUNDS {
                    cycle.rounds.push(sample);
                }
            }
        }
        self.work += looked_at as u64 * ELEMENT_FUEL;
        self.expiry.done_until = at;
        self.expiry.last_cycle = Rc::new(cycle);
        looked_at
    }
}

impl Keyspace {
    fn has_overdue(&self, now: Millis) -> bool {
        self.first_deadline(Due::Key).is_some_and(|(deadline, _)| *deadline < now)
    }

    pub(super) fn is_overdue(&self, key: &[u8], now: Millis) -> bool {
        self.get(key).is_some_and(|slot| slot.is_overdue(now))
    }

    /// The keys of the next few buckets. The hash has scattered them, so they are as good as drawn
    /// at random, and no key comes twice before all have come once.
    fn round(&self, cursor: &mut u64, pace: &Pace) -> Vec<Bytes> {
        let wanted = pace.keys_per_round.min(self.volatile.len() as usize);
        let mut sample = Vec::new();
        for _ in 0..wanted * BUCKETS_PER_KEY {
            *cursor = self.volatile.scan(*cursor, |_, key| sample.push(key.clone()));
            if sample.len() >= wanted {
                break;
            }
        }
        sample
    }
}

impl Context<'_> {
    /// Every key that is found past its deadline leaves by this way, as a step of its own.
    pub(super) fn expire(&mut self, key: &[u8], how: Removal) {
        self.delete(key, how);
        self.settle("");
    }

    /// Whether it was overdue.
    pub(super) fn expire_if_overdue(&mut self, key: &[u8]) -> bool {
        let is_overdue = self.keyspace().is_overdue(key, self.engine.now);
        if is_overdue {
            self.expire(key, Removal::Touched);
        }
        is_overdue
    }

    /// Before a command runs, so that no handler has to know of keys that are overdue.
    pub(super) fn expire_keys_of(&mut self, command: &Command, argv: Args) {
        if self.keyspace().has_overdue(self.engine.now) && command.checks_deadlines && !command.runs_script()
        {
            for key in command.keys.of(argv).unwrap_or_default() {
                self.expire_if_overdue(key);
            }
        }
    }
}
