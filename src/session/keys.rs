//! The sidebar's list of keys: a hundred at first, with more on request and a filter.

use super::{KeyLine, Session};
use crate::console::print;
use crate::engine::{Engine, KeyInfo, Keyspace, Millis, cluster};
use crate::scene::describe_key;
use crate::trace::Level;

const KEYS_AT_A_TIME: usize = 100;
const MAX_NAME_BYTES: usize = 200;
const MAX_FILTER_BYTES: usize = 200;

/// Which keys the reader wants listed.
pub(super) struct KeyList {
    /// A key is listed if its name has this in it, in either case.
    filter: Vec<u8>,
    most: usize,
}

impl Default for KeyList {
    fn default() -> Self {
        Self { filter: Vec::new(), most: KEYS_AT_A_TIME }
    }
}

impl KeyList {
    /// Stars at the ends are dropped, so that `user:*` finds what a reader who knows KEYS expects.
    pub fn find(&mut self, text: &str) {
        let filter = text.trim().trim_matches('*').bytes().take(MAX_FILTER_BYTES).collect();
        *self = Self { filter, ..Self::default() };
    }

    pub fn show_more(&mut self) {
        self.most = self.most.saturating_add(KEYS_AT_A_TIME);
    }

    fn admits(&self, name: &[u8]) -> bool {
        self.filter.is_empty()
            || name.windows(self.filter.len()).any(|part| part.eq_ignore_ascii_case(&self.filter))
    }
}

pub(super) struct ListedKeys {
    pub lines: Vec<KeyLine>,
    /// How many more pass the filter.
    pub left_out: u32,
}

impl Session {
    pub(super) fn list_keys(&self, engine: &Engine, database: u8, now: Millis) -> ListedKeys {
        let list = &self.preferences.key_list;
        let keyspace = engine.database(database);
        let heading = &self.drawn.heading;
        let pictured = heading.key.as_ref().filter(|name| heading.database == database && list.admits(name));

        // Taking them in the keyspace's own order, and sorting only those, costs what is on screen.
        let mut others = keyspace.keys().filter(|key| Some(&key.name) != pictured && list.admits(&key.name));
        let mut keys: Vec<KeyInfo> = others.by_ref().take(list.most).collect();
        let left_out = if list.filter.is_empty() {
            let is_pictured_stored = pictured.is_some_and(|name| keyspace.key_info(name).is_some());
            keyspace.key_count() - keys.len() as u32 - u32::from(is_pictured_stored)
        } else {
            others.count() as u32
        };
        if let Some(name) = pictured {
            keys.extend(self.pictured_key(name, keyspace));
        }
        keys.sort_by(|a, b| a.name.cmp(&b.name));

        let is_cluster = self.journal().head().is_cluster();
        let line = |key: KeyInfo| KeyLine {
            name: print::readable(&key.name[..key.name.len().min(MAX_NAME_BYTES)]),
            detail: self.detail(&key),
            seconds_left: key
                .expires_at
                .map(|deadline| if deadline < now { -1 } else { seconds_until(deadline, now) }),
            slot: is_cluster.then(|| cluster::slot(&key.name)),
            is_shown: pictured == Some(&key.name),
            key: key.name,
        };
        ListedKeys { lines: keys.into_iter().map(line).collect(), left_out }
    }

    fn detail(&self, key: &KeyInfo) -> String {
        match self.preferences.level {
            Level::Data => self.say(&describe_key(key)),
            Level::Structure | Level::Bytes => {
                format!("{} · {} · {}", key.kind.name(), key.encoding, key.len)
            }
        }
    }

    /// The key in the picture is listed as it stands there, even in the middle of a command.
    fn pictured_key(&self, name: &[u8], keyspace: &Keyspace) -> Option<KeyInfo> {
        let (kind, encoding, len) = self.drawn.heading.state?;
        let expires_at = keyspace.key_info(name).and_then(|stored| stored.expires_at);
        Some(KeyInfo { name: name.to_vec(), kind, encoding, len, expires_at, usage: Default::default() })
    }
}

/// Rounded up, so that a key that is still there never shows less than it has.
pub(super) fn seconds_until(deadline: Millis, now: Millis) -> i64 {
    (deadline - now).max(0).saturating_add(999) / 1000
}
