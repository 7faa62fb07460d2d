//! What happens when the keys take more than `maxmemory`.
//!
//! Before each command, Redis evicts keys until it is within the limit again. If the policy leaves it
//! none to evict, a command that may add data is refused.
//!
//! An exact LRU would link all keys in a list, at two pointers a key. Redis samples a few keys instead,
//! and keeps the best 16 that it has seen in a *pool*, so that each sample helps later evictions too.
//!
//! `policy` says which key is best to evict, `frequency` is LFU's counter, and `weight` adds up the memory.

mod frequency;
mod policy;
mod weight;

use std::rc::Rc;

use super::clients::Address;
use super::commands::{self, Command, Flag};
use super::context::Context;
use super::effort::ELEMENT_FUEL;
use super::{DATABASES, Engine, Error, Limit};
use crate::structures::Bytes;
use crate::structures::random::{Random, Stream};
use crate::trace::Removal;
pub(super) use frequency::Frequency;
pub use policy::POLICY_NAMES;
pub(super) use policy::{Measure, Policy};
pub(super) use weight::Weight;

pub(super) const OUT_OF_MEMORY: Error =
    Error::Coded("OOM command not allowed when used memory > 'maxmemory'.");
const POOL_SIZE: usize = 16;
/// After sampling so many keys the command runs, and the next goes on evicting. Redis counts time instead.
const MOST_SAMPLED: usize = 200_000;

#[derive(Clone)]
pub(super) struct Evictor {
    /// Also for LFU's counter. A stream of its own, so that a limit does not change SPOP's draws.
    random: Random,
    /// The best candidate is the last.
    pool: Vec<Candidate>,
    /// The random policies take the databases in turn.
    next_database: u8,
    last: Option<Rc<Eviction>>,
}

#[derive(Clone)]
struct Candidate {
    address: Address,
    /// As it was when the key was sampled. A use since then does not take the key out of the pool.
    staleness: i64,
}

/// How a key came to be evicted. Redis has no command that tells.
pub struct Eviction {
    pub victim: Bytes,
    pub sample: Vec<Bytes>,
    /// What stays in the pool, the best candidate first.
    pub pool: Vec<Bytes>,
}

impl Evictor {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed, Stream::Eviction), pool: Vec::new(), next_database: 0, last: None }
    }

    fn offer(&mut self, candidate: Candidate) {
        let place = self.pool.partition_point(|other| other.staleness < candidate.staleness);
        self.pool.insert(place, candidate);
        if self.pool.len() > POOL_SIZE {
            self.pool.remove(0);
        }
    }
}

impl Engine {
    pub fn last_eviction(&self) -> Option<&Eviction> {
        self.evictor.last.as_deref()
    }

    /// Up to `count` different keys that the policy may evict.
    fn sample(&mut self, database: u8, count: u32, policy: Policy) -> Vec<Bytes> {
        let keyspace = &self.databases[usize::from(database)];
        let random = &mut self.evictor.random;
        let available = if policy.is_volatile { keyspace.volatile.len() } else { keyspace.key_count() };
        let mut sample: Vec<Bytes> = Vec::new();
        while sample.len() < count.min(available) as usize {
            let key = match policy.is_volatile {
                true => keyspace.volatile.sample(random).map(|(_, key)| key),
                false => keyspace.slots.sample(random).map(|(_, slot)| &slot.key),
            };
            sample.extend(key.filter(|key| !sample.contains(key)).cloned());
        }
        sample
    }

    fn pick_at_random(&mut self, policy: Policy) -> Option<Address> {
        for _ in 0..DATABASES {
            let database = self.evictor.next_database;
            self.evictor.next_database = (database + 1) % DATABASES;
            if let Some(key) = self.sample(database, 1, policy).pop() {
                return Some((database, key));
            }
        }
        None
    }

    /// Adds a sample of each database to the pool and to `sampled`, and takes the best out of the pool.
    fn pick_from_pool(&mut self, policy: Policy, sampled: &mut Vec<Bytes>) -> Option<Address> {
        loop {
            let sampled_before = sampled.len();
            for database in 0..DATABASES {
                for key in self.sample(database, self.limits.get(Limit::Samples) as u32, policy) {
                    let staleness = self.staleness(self.database(database).get(&key)?);
                    self.evictor.offer(Candidate { address: (database, key.clone()), staleness });
                    sampled.push(key);
                }
            }
            if sampled.len() == sampled_before {
                return None;
            }
            // A candidate may have been deleted since it was sampled, or have lost its deadline.
            while let Some(Candidate { address: (database, key), .. }) = self.evictor.pool.pop() {
                let slot = self.database(database).get(&key);
                if slot.is_some_and(|slot| slot.expires_at.is_some() || !policy.is_volatile) {
                    return Some((database, key));
                }
            }
        }
    }
}

impl Context<'_> {
    /// Makes room before a request, and refuses one that needs room if there is none.
    pub(super) fn check_memory(&mut self, command: &Command) -> Result<(), Error> {
        if !self.engine.has_memory_limit() {
            return Ok(());
        }
        self.is_out_of_memory = !self.make_room();
        if self.is_out_of_memory && self.may_add_data(command) { Err(OUT_OF_MEMORY) } else { Ok(()) }
    }

    fn may_add_data(&mut self, command: &Command) -> bool {
        match &self.client_mut().transaction {
            Some(transaction) if command.name == "EXEC" => {
                let mut queued = transaction.queue.iter().filter_map(|argv| commands::find(argv));
                queued.any(|command| command.has(Flag::DenyOom))
            }
            _ => command.has(Flag::DenyOom),
        }
    }

    /// False if memory is over the limit and no key may be evicted.
    fn make_room(&mut self) -> bool {
        let policy = self.engine.policy();
        let mut looked_at = 0;
        while self.engine.is_over_limit() && looked_at < MOST_SAMPLED {
            let mut sample = Vec::new();
            let victim = match policy.measure {
                Measure::Nothing => None,
                Measure::Luck => self.engine.pick_at_random(policy),
                _ => self.engine.pick_from_pool(policy, &mut sample),
            };
            let Some((database, victim)) = victim else { return false };
            self.in_database(database, |cx| cx.delete(&victim, Removal::Evicted));
            self.settle("");

            looked_at += sample.len() + 1;
            self.engine.work += (sample.len() as u64 + 1) * ELEMENT_FUEL;
            let evictor = &mut self.engine.evictor;
            let pool = evictor.pool.iter().rev().map(|candidate| candidate.address.1.clone()).collect();
            evictor.last = Some(Rc::new(Eviction { victim, sample, pool }));
        }
        true
    }
}
