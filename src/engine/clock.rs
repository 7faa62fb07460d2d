//! What happens when time passes: keys and fields expire, and waiting clients give up.

use super::context::Context;
use super::keyspace::Due;
use super::notifications::Class;
use super::value::Hash;
use super::{Engine, Millis, Recorder};
use crate::structures::Bytes;
use crate::trace::data::Intent;
use crate::trace::{ClientDid, ClientId, Removal};

/// After sampling so many keys in one move of the clock, those that are left go on the dot.
const MOST_SAMPLED: usize = 500_000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expiry(u8, Due, Bytes),
    Cycle,
    Timeout(ClientId),
}

impl Engine {
    /// Moves the clock forward, and does in order what falls due on the way.
    pub fn advance_to(&mut self, now: Millis, recorder: &Recorder) {
        self.now = self.now.max(now);
        let mut is_on_the_dot = self.expires_on_the_dot();
        let mut sampled = 0;
        while let Some((at, alarm)) = self.next_alarm(is_on_the_dot)
            && at <= self.now
        {
            match alarm {
                Alarm::Expiry(database, due, key) => {
                    let mut cx = Context::new(self, ClientId::FIRST, recorder);
                    cx.database = database;
                    match due {
                        Due::Key => cx.expire(&key, Removal::Expired),
                        Due::Fields => expire_field(&mut cx, &key),
                    }
                    self.serve_waiting(recorder);
                }
                Alarm::Cycle => {
                    sampled += self.run_cycle(at, recorder);
                    is_on_the_dot = sampled > MOST_SAMPLED;
                    self.serve_waiting(recorder);
                }
                Alarm::Timeout(client) => {
                    Context::new(self, client, recorder).tell(|| ClientDid::TimeOut);
                    let wait = self.clients.unblock(client);
                    self.clients.woken.extend(wait.map(|wait| (client, wait.on_timeout)));
                }
            }
        }
        self.expiry.done_until = self.now;
    }

    /// The first moment at which the clock will have changed something.
    pub fn next_change(&self) -> Option<Millis> {
        let exact = self.next_exact_alarm(self.expires_on_the_dot());
        exact.map(|(at, _)| at).into_iter().chain(self.next_find()).min()
    }

    fn next_alarm(&self, is_on_the_dot: bool) -> Option<(Millis, Alarm)> {
        let cycle = self.next_cycle().filter(|_| !is_on_the_dot).map(|at| (at, Alarm::Cycle));
        self.next_exact_alarm(is_on_the_dot).into_iter().chain(cycle).min()
    }

    /// Fields and waits always end on the dot.
    fn next_exact_alarm(&self, keys_too: bool) -> Option<(Millis, Alarm)> {
        let kinds: &[Due] = if keys_too { &[Due::Key, Due::Fields] } else { &[Due::Fields] };
        let mut first = self.clients.next_timeout().map(|(at, client)| (at, Alarm::Timeout(client)));
        for (database, keyspace) in (0..).zip(self.databases.iter()) {
            for &due in kinds {
                // A key is still there in the very millisecond of its deadline.
                if let Some((deadline, key)) = keyspace.first_deadline(due)
                    && let Some(at) = deadline.checked_add(1)
                {
                    first = first.into_iter().chain([(at, Alarm::Expiry(database, due, key.clone()))]).min();
                }
            }
        }
        first
    }
}

fn expire_field(cx: &mut Context, key: &[u8]) {
    cx.engine.statistics.expired_fields += 1;
    // Only a hash has such a deadline, so the type is right.
    let next = cx.hushed(|cx| {
        cx.edit(key, |hash: &mut Hash, env| {
            if let Some((_, field)) = hash.next_to_expire() {
                env.trace.watch(hash, Intent::Remove, &field, |hash| hash.expire(&field, env.trace));
            }
            hash.next_to_expire()
        })
    });
    // Fields that go together have one event.
    if !matches!(next, Ok(Some(Some((deadline, _)))) if deadline < cx.engine.now) {
        cx.notify_removal(Class::Hash, "hexpired", key);
    }
    cx.settle("");
}
