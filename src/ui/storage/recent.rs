//! The list of recent work under File, which all tabs share. Each piece of work has a slot of its own.

use super::{NoRoom, Store};

pub const MAX_SLOTS: usize = 24;
const PREFIX: &str = "zscope.work.";

#[derive(Clone)]
pub struct Slot {
    key: String,
    /// In milliseconds since 1970.
    pub saved_at: f64,
    pub text: String,
}

pub struct Filed {
    pub slot: Slot,
    /// How many of the oldest slots had to go for it.
    pub evicted: usize,
}

impl Slot {
    fn read(key: String) -> Option<Self> {
        let value = Store::Shared.get(&key)?;
        let (time, text) = value.split_once('\n')?;
        Some(Self { key, saved_at: time.parse().ok()?, text: text.into() })
    }

    fn write(&self) -> Result<(), NoRoom> {
        Store::Shared.set(&self.key, &format!("{}\n{}", self.saved_at, self.text))
    }

    /// Whether no other tab has written to it since.
    fn is_unchanged(&self) -> bool {
        Self::read(self.key.clone()).is_some_and(|stored| stored.text == self.text)
    }
}

/// The newest first.
pub fn list() -> Vec<Slot> {
    let mut slots: Vec<Slot> =
        Store::Shared.keys_with_prefix(PREFIX).into_iter().filter_map(Slot::read).collect();
    slots.sort_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    slots
}

pub fn find(text: &str) -> Option<Slot> {
    list().into_iter().find(|slot| slot.text == text)
}

/// Writes the text over its earlier version. If another tab has changed that, both are kept.
pub fn file(text: &str, earlier: Option<&Slot>) -> Result<Filed, NoRoom> {
    let key = match earlier {
        Some(earlier) if earlier.is_unchanged() => earlier.key.clone(),
        _ => format!("{PREFIX}{:x}", getrandom::u64().unwrap_or_default()),
    };
    let slot = Slot { key, saved_at: js_sys::Date::now(), text: text.into() };
    let evicted = if slot.write().is_ok() { 0 } else { make_room_for(&slot)? };
    if Store::Shared.keys_with_prefix(PREFIX).len() > MAX_SLOTS {
        for oldest in list().iter().skip(MAX_SLOTS) {
            Store::Shared.remove(&oldest.key);
        }
    }
    Ok(Filed { slot, evicted })
}

/// Removes the oldest slots until this one fits, and counts them. If it never does, they are put back.
fn make_room_for(slot: &Slot) -> Result<usize, NoRoom> {
    let mut evicted = Vec::new();
    for oldest in list().into_iter().rev().filter(|other| other.key != slot.key) {
        Store::Shared.remove(&oldest.key);
        evicted.push(oldest);
        if slot.write().is_ok() {
            return Ok(evicted.len());
        }
    }
    for other in evicted {
        _ = other.write();
    }
    Err(NoRoom)
}
