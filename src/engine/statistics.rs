//! The counters that INFO reports and CONFIG RESETSTAT clears.

use std::collections::BTreeMap;

use super::Reply;
use super::commands::{COMMANDS, Command};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Calls {
    pub run: u32,
    /// Refused before they ran.
    pub rejected: u32,
    pub failed: u32,
}

#[derive(Clone)]
pub struct Statistics {
    /// In the order of [`COMMANDS`].
    pub calls: Vec<Calls>,
    /// By the error's first word.
    pub errors: BTreeMap<String, u32>,
    pub hits: u64,
    pub misses: u64,
    pub expired_keys: u64,
    pub expired_fields: u64,
    pub evicted_keys: u64,
}

impl Default for Statistics {
    fn default() -> Self {
        let calls = vec![Calls::default(); COMMANDS.len()];
        Self {
            calls,
            errors: BTreeMap::new(),
            hits: 0,
            misses: 0,
            expired_keys: 0,
            expired_fields: 0,
            evicted_keys: 0,
        }
    }
}

impl Statistics {
    pub fn of(&mut self, command: &'static Command) -> &mut Calls {
        &mut self.calls[COMMANDS.element_offset(command).unwrap_or_default()]
    }

    pub fn note(&mut self, reply: &Reply) {
        if let Reply::Error(error) = reply {
            *self.errors.entry(error.split(' ').next().unwrap_or_default().into()).or_default() += 1;
        }
    }
}
