//! Keyspace notifications: the messages that Redis itself publishes when a key changes.
//!
//! A change through [`Context::edit`] or [`Context::assign`] is announced under the command's name, unless
//! its row has another in `notifies`. Deleting a key and setting its deadline announce themselves.

use super::Engine;
use super::channels::Message;
use super::commands::{Args, Command, Flag, Notifies, Role};
use super::context::Context;
use super::limits::Limit;
use crate::trace::{Kind, Topic};

/// The letters of `notify-keyspace-events`, in the order in which CONFIG GET gives them. Each is a bit.
const LETTERS: &[u8] = b"g$lshzxetdanocKEmSTIV";
/// The bits that `A` stands for: from `g` to `a`.
const ALL: i64 = (1 << 11) - 1;
/// CONFIG GET leaves `n`, `o` and `c` out after an `A`, though they are not part of it.
const HIDDEN_BY_ALL: i64 = (1 << 14) - 1;

/// What an event is about, as its letter in the setting.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Class {
    Generic = b'g',
    String = b'$',
    List = b'l',
    Set = b's',
    Hash = b'h',
    SortedSet = b'z',
    Stream = b't',
    Expired = b'x',
    Evicted = b'e',
    New = b'n',
    Overwritten = b'o',
    TypeChanged = b'c',
    Miss = b'm',
}

impl From<Kind> for Class {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Text => Self::String,
            Kind::List => Self::List,
            Kind::Set => Self::Set,
            Kind::Hash => Self::Hash,
            Kind::ZSet => Self::SortedSet,
            Kind::Stream => Self::Stream,
        }
    }
}

fn bit(letter: u8) -> Option<i64> {
    LETTERS.iter().position(|own| *own == letter).map(|place| 1 << place)
}

pub fn parse_setting(letters: &[u8]) -> Option<i64> {
    let mut bits = 0;
    for &letter in letters {
        bits |= if letter == b'A' { ALL } else { bit(letter)? };
    }
    Some(bits)
}

pub fn print_setting(mut bits: i64) -> String {
    let mut letters = String::new();
    if bits & ALL == ALL {
        letters.push('A');
        bits &= !HIDDEN_BY_ALL;
    }
    for (place, letter) in LETTERS.iter().enumerate() {
        if bits & (1 << place) != 0 {
            letters.push(char::from(*letter));
        }
    }
    letters
}

impl Engine {
    /// Whether the setting names any event, and a family of channels for it.
    pub fn notifies(&self) -> bool {
        let bits = self.limits.get(Limit::KeyspaceEvents);
        let families = parse_setting(b"KE").unwrap_or_default();
        bits & families != 0 && bits & !families != 0
    }
}

impl Context<'_> {
    #[inline]
    pub(super) fn may_notify(&self) -> bool {
        self.engine.limits.get(Limit::KeyspaceEvents) != 0 && !self.is_hushed
    }

    fn is_set_to_notify(&self, letter: u8) -> bool {
        bit(letter).is_some_and(|bit| self.engine.limits.get(Limit::KeyspaceEvents) & bit != 0)
    }

    /// Publishes the event on the key's channel, and the key on the event's.
    pub fn notify(&mut self, class: Class, event: &str, key: &[u8]) {
        if !self.may_notify() || !self.is_set_to_notify(class as u8) {
            return;
        }
        let event = event.as_bytes();
        for (letter, family, name, text) in [(b'K', "keyspace", key, event), (b'E', "keyevent", event, key)] {
            if self.is_set_to_notify(letter) {
                let channel = [format!("__{family}@{}__:", self.database).as_bytes(), name].concat();
                // The key has changed by now, so past the bound on a request only the message is dropped.
                _ = self.publish(&Message {
                    topic: Topic::Channel,
                    channel: &channel,
                    text,
                    is_notification: true,
                });
            }
        }
    }

    /// Announces the running command's own change to a key.
    #[inline]
    pub(super) fn notify_change(&mut self, kind: Kind, key: &[u8]) {
        if !self.may_notify() {
            return;
        }
        match self.notifies {
            Notifies::OwnName => {
                self.notify(kind.into(), &self.command.to_ascii_lowercase().replace(' ', "-"), key)
            }
            Notifies::As(events) => events.iter().for_each(|event| self.notify(kind.into(), event, key)),
        }
    }

    /// For a removal that was [hushed](Self::hushed), and may have emptied the key.
    pub fn notify_removal(&mut self, class: Class, event: &str, key: &[u8]) {
        self.notify(class, event, key);
        if self.may_notify() && self.keyspace().get(key).is_none() {
            self.notify(Class::Generic, "del", key);
        }
    }

    /// What a key holds, for [`Self::notify_overwrite`]. It is not looked up unless someone may be told.
    pub fn kind_to_overwrite(&self, key: &[u8]) -> Option<Kind> {
        if self.may_notify() { self.keyspace().get(key).map(|slot| slot.value.kind()) } else { None }
    }

    pub fn notify_overwrite(&mut self, key: &[u8], old: Option<Kind>, new: Kind) {
        let Some(old) = old else { return };
        self.notify(Class::Overwritten, "overwritten", key);
        if old != new {
            self.notify(Class::TypeChanged, "type_changed", key);
        }
    }

    /// For keys that a command reads though it is flagged as a write, as GETDEL does.
    pub fn notify_misses(&mut self, keys: Args) {
        if !self.is_read_only {
            self.notify_each_missing(keys);
        }
    }

    /// For the keys that its row says a command reads.
    pub(super) fn notify_misses_of(&mut self, command: &Command, argv: Args) {
        let keys = command.keys.of(argv).unwrap_or_default();
        // OBJECT and MEMORY look without being noticed.
        let is_unnoticed = command.words() == 2 && !command.resets_idle_time;
        if command.role == Role::Store {
            self.notify_each_missing(keys.get(1..).unwrap_or_default());
        } else if command.has(Flag::ReadOnly) && !is_unnoticed {
            self.notify_each_missing(&keys);
        }
    }

    fn notify_each_missing(&mut self, keys: Args) {
        for key in keys {
            if self.may_notify() && self.keyspace().get(key).is_none() {
                self.notify(Class::Miss, "keymiss", key);
            }
        }
    }

    /// For work that Redis announces otherwise, or in another order, than it is done here.
    pub fn hushed<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let was_hushed = std::mem::replace(&mut self.is_hushed, true);
        let result = work(self);
        self.is_hushed = was_hushed;
        result
    }
}
