//! What is kept in the browser. docs/format.md lists the keys.

pub mod autosave;
pub mod progress;
pub mod recent;

use leptos::prelude::window;
use web_sys::Storage;

/// Either may be blocked. It then reads as empty, and takes nothing.
#[derive(Clone, Copy)]
pub enum Store {
    /// sessionStorage, which outlasts a reload.
    Tab,
    /// localStorage, which all tabs share.
    Shared,
}

/// The store is full or blocked.
pub struct NoRoom;

impl Store {
    fn storage(self) -> Option<Storage> {
        let storage = match self {
            Self::Tab => window().session_storage(),
            Self::Shared => window().local_storage(),
        };
        storage.ok().flatten()
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok().flatten()
    }

    pub fn set(self, key: &str, value: &str) -> Result<(), NoRoom> {
        self.storage().ok_or(NoRoom)?.set_item(key, value).map_err(|_| NoRoom)
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.storage() {
            _ = storage.remove_item(key);
        }
    }

    pub fn keys_with_prefix(self, prefix: &str) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|nth| storage.key(nth).ok().flatten());
        keys.filter(|key| key.starts_with(prefix)).collect()
    }
}
