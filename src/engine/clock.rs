//! What happens when time passes: keys and fields expire, and waiting clients give up.

use super::context::Context;
use super::keyspace::Due;
use super::value::Hash;
use super::{Engine, Millis, Recorder};
use crate::structures::Bytes;
use crate::trace::data::Intent;
use crate::trace::{ClientDid, ClientId, Removal};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    Expiry(u8, Due, Bytes),
    Timeout(ClientId),
}

impl Engine {
    /// Moves the clock forward. Things expire here, so no command ever meets a stale one.
    pub fn advance_to(&mut self, now: Millis, recorder: &Recorder) {
        self.now = self.now.max(now);
        while let Some((_, alarm)) = self.next_alarm().filter(|(at, _)| *at <= self.now) {
            match alarm {
                Alarm::Expiry(database, due, key) => {
                    let mut cx = Context::new(self, ClientId::FIRST, recorder);
                    cx.in_database(database, |cx| expire(cx, due, &key));
                    cx.settle("");
                }
                Alarm::Timeout(client) => {
                    Context::new(self, client, recorder).tell(|| ClientDid::TimeOut);
                    let wait = self.clients.unblock(client);
                    self.clients.woken.extend(wait.map(|wait| (client, wait.on_timeout)));
                }
            }
        }
    }

    /// The first moment at which the clock will have changed something.
    pub fn next_change(&self) -> Option<Millis> {
        self.next_alarm().map(|(at, _)| at)
    }

    fn next_alarm(&self) -> Option<(Millis, Alarm)> {
        let expiries = (0..).zip(self.databases.iter()).filter_map(|(database, keyspace)| {
            // A key is still there in the very millisecond of its deadline.
            let (deadline, due, key) = keyspace.next_deadline()?;
            Some((deadline.checked_add(1)?, Alarm::Expiry(database, due, key.clone())))
        });
        expiries.chain(self.clients.next_timeout().map(|(at, client)| (at, Alarm::Timeout(client)))).min()
    }
}

fn expire(cx: &mut Context, due: Due, key: &[u8]) {
    if due == Due::Key {
        cx.delete(key, Removal::Expired);
        return;
    }
    cx.engine.statistics.expired_fields += 1;
    // Only a hash has such a deadline, so the type is right.
    _ = cx.edit(key, |hash: &mut Hash, env| {
        if let Some((_, field)) = hash.next_to_expire() {
            env.trace.watch(hash, Intent::Remove, &field, |hash| hash.expire(&field, env.trace));
        }
    });
}
