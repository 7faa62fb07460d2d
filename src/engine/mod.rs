//! The keyspace, its commands and its clock. It reads no wall clock and no OS randomness.

pub mod commands;
mod context;
mod glob;
mod keyspace;
mod limits;
pub mod quoting;
mod recorder;
mod reply;
pub mod resp;
pub mod score;
mod value;

use smallvec::SmallVec;

use crate::structures::random::{Random, Stream};
use crate::structures::skiplist::Heights;
use crate::trace::{Focus, Kind, Removal, View};
use context::Context;
use keyspace::Keyspace;
use limits::Limits;
pub use limits::setting_names;
pub use recorder::Recorder;
pub use reply::{Error, Reply};

/// Milliseconds on the virtual clock: since the Unix epoch, or between two moments.
pub type Millis = i64;
/// A command and its arguments.
pub type Argv = Vec<Vec<u8>>;

/// Cloning is cheap: values and their pages are shared until written to.
#[derive(Clone)]
pub struct Engine {
    keyspace: Keyspace,
    limits: Limits,
    heights: Heights,
    sampling: Random,
    now: Millis,
}

/// What is known of a key without walking its value.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyInfo {
    pub name: Vec<u8>,
    pub kind: Kind,
    pub encoding: &'static str,
    pub len: u32,
    pub expires_at: Option<Millis>,
}

impl Engine {
    pub fn new(seed: u64, now: Millis) -> Self {
        Self {
            keyspace: Keyspace::default(),
            limits: Limits::default(),
            heights: Heights::new(seed),
            sampling: Random::new(seed, Stream::Sampling),
            now,
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn call(&mut self, argv: &[impl AsRef<[u8]>]) -> Reply {
        self.call_recorded(argv, &Recorder::off())
    }

    pub fn call_recorded(&mut self, argv: &[impl AsRef<[u8]>], recorder: &Recorder) -> Reply {
        let argv: SmallVec<[&[u8]; 8]> = argv.iter().map(AsRef::as_ref).collect();
        commands::dispatch(&mut Context::new(self, recorder), &argv).unwrap_or_else(Reply::from)
    }

    /// Moves the clock forward. Keys expire here, so no command ever meets a stale one.
    pub fn advance_to(&mut self, now: Millis, recorder: &Recorder) {
        self.now = self.now.max(now);
        while let Some((_, key)) = self.keyspace.next_to_expire().filter(|(at, _)| *at < self.now) {
            Context::new(self, recorder).delete(&key, Removal::Expired);
        }
    }

    /// The first moment at which some key will be gone.
    pub fn next_expiry(&self) -> Option<Millis> {
        self.keyspace.next_to_expire().map(|(at, _)| at.saturating_add(1))
    }

    pub fn heights_mut(&mut self) -> &mut Heights {
        &mut self.heights
    }

    pub fn key_count(&self) -> u32 {
        self.keyspace.len()
    }

    /// In the keyspace's own order.
    pub fn keys(&self) -> impl Iterator<Item = KeyInfo> {
        self.keyspace.iter().map(keyspace::Slot::info)
    }

    pub fn key_info(&self, key: &[u8]) -> Option<KeyInfo> {
        self.keyspace.get(key).map(keyspace::Slot::info)
    }

    /// A bounded picture of a key at rest.
    pub fn view(&self, key: &[u8]) -> Option<View> {
        Some(self.keyspace.get(key)?.value.view(&Focus::default()))
    }

    /// The listpack or intset that a key is, or the listpacks of its quicklist.
    pub fn compact_blocks(&self, key: &[u8]) -> Vec<&[u8]> {
        self.keyspace.get(key).map_or_else(Vec::new, |slot| slot.value.compact_blocks())
    }

    /// What the value would take on a 64-bit server, roughly. It walks the whole value.
    pub fn estimate_memory(&self, key: &[u8]) -> Option<u32> {
        Some(self.keyspace.get(key)?.value.estimate_memory())
    }

    /// Each node's height, in rank order, if the key is a skiplist.
    pub fn tower_heights(&self, key: &[u8]) -> Vec<u8> {
        self.keyspace.get(key).map_or_else(Vec::new, |slot| slot.value.tower_heights())
    }
}
