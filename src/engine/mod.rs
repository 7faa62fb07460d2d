//! The databases, their commands, their clients and their clock. It reads no wall clock and no OS randomness.

mod channels;
mod clients;
mod clock;
pub mod cluster;
pub mod commands;
mod context;
mod dispatch;
mod effort;
mod eviction;
mod expiry;
mod fingerprint;
mod glob;
mod keyspace;
mod limits;
mod long_double;
mod notifications;
mod oversight;
pub mod quoting;
pub mod rdb;
mod recorder;
mod reply;
pub mod resp;
pub mod score;
pub mod script;
mod server;
mod snapshot;
mod statistics;
mod text_settings;
mod value;

use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use crate::lua;
use crate::structures::random::{Random, Stream};
use crate::structures::skiplist::Heights;
use crate::trace::data::{KeyState, Window};
use crate::trace::{ClientId, Edition};
pub use clients::{Client, Clients};
use eviction::Evictor;
pub use eviction::{Eviction, POLICY_NAMES};
pub use expiry::Cycle;
use expiry::Expiry;
use keyspace::Databases;
pub use keyspace::{KeyInfo, Keyspace, Usage};
use limits::Limits;
pub use limits::{EncodingLimit, Limit, is_inert_setting, setting_names};
pub use oversight::{SlowCommand, SlowLog};
pub use recorder::Recorder;
pub use reply::{Error, Protocol, Reply, Type};
pub use server::Server;
pub use snapshot::KeyData;
use statistics::Statistics;
use text_settings::Texts;
pub use value::Element;

/// Milliseconds on the virtual clock: since the Unix epoch, or between two moments.
pub type Millis = i64;
/// A command and its arguments.
pub type Argv = Vec<Vec<u8>>;

/// A hash map that iterates in the order of insertion, so that a run does not depend on its hasher.
type OrderedMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;
type OrderedSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

pub const DATABASES: u8 = 16;

/// Cloning is cheap: values and their pages are shared until written to.
///
/// The console clones the engine before every line, so the first write to a clone must be cheap too.
/// Whatever grows with use is therefore kept in pages, or in a persistent collection from `rpds`.
#[derive(Clone)]
pub struct Engine {
    edition: Edition,
    databases: Databases,
    clients: Clients,
    limits: Limits,
    text_settings: Texts,
    slow_log: Rc<SlowLog>,
    heights: Heights,
    sampling: Random,
    expiry: Expiry,
    evictor: Evictor,
    scripts: Rc<script::Cache>,
    script_random: lua::Random,
    /// All the work so far, in fuel. It only tells the timeline what is slow to replay.
    work: u64,
    statistics: Statistics,
    /// It acts as the one node of a cluster, which holds all slots.
    is_cluster: bool,
    started_at: Millis,
    now: Millis,
}

impl Engine {
    pub fn new(seed: u64, now: Millis) -> Self {
        Self::of_edition(Edition::First, seed, now)
    }

    pub fn of_edition(edition: Edition, seed: u64, now: Millis) -> Self {
        Self {
            edition,
            expiry: Expiry::new(edition, now),
            evictor: Evictor::new(seed),
            databases: Databases::default(),
            clients: Clients::default(),
            limits: Limits::default(),
            text_settings: Texts::default(),
            slow_log: Rc::default(),
            heights: Heights::new(seed),
            sampling: Random::new(seed, Stream::Sampling),
            scripts: Rc::default(),
            script_random: script_random(seed),
            work: 0,
            statistics: Statistics::default(),
            is_cluster: false,
            started_at: now,
            now,
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// Whether it has done so much since `earlier` that running it all again would be felt.
    pub fn has_toiled_since(&self, earlier: u64) -> bool {
        self.work - earlier > 500_000
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn heights_mut(&mut self) -> &mut Heights {
        &mut self.heights
    }

    pub fn encoding_limits(&self) -> Vec<EncodingLimit> {
        self.limits.of_encodings()
    }

    pub fn is_cluster(&self) -> bool {
        self.is_cluster
    }

    pub fn set_cluster(&mut self, is_cluster: bool) {
        self.is_cluster = is_cluster;
    }

    pub fn databases(&self) -> impl Iterator<Item = &Keyspace> {
        self.databases.iter()
    }

    pub fn database(&self, number: u8) -> &Keyspace {
        &self.databases[usize::from(number)]
    }

    /// The number of the database that a client works in.
    pub fn selected(&self, client: ClientId) -> u8 {
        self.clients.get(client).map_or(0, |client| client.database)
    }

    /// The first client's database.
    pub fn keyspace(&self) -> &Keyspace {
        self.database(self.selected(ClientId::FIRST))
    }

    /// What a key holds, within the bounds of a picture.
    pub fn key_state(&self, database: u8, key: &[u8], window: &Window) -> KeyState {
        keyspace::Slot::state(self.database(database).get(key), database, key, window)
    }

    pub fn clients(&self) -> &Clients {
        &self.clients
    }

    pub fn connect(&mut self, client: ClientId) {
        self.clients.enter(client, self.now);
    }

    /// Drops a client with its transaction, its subscriptions and its place in any queue.
    pub fn hang_up(&mut self, client: ClientId) {
        self.clients.remove(client);
    }
}

/// The generator that the scripts of a new engine draw from.
pub fn script_random(seed: u64) -> lua::Random {
    lua::Random::new(Random::new(seed, Stream::Scripts).below(u32::MAX))
}
