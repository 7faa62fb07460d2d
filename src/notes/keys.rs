//! What a command wants of the keys that it names.

use crate::engine::Argv;
use crate::engine::commands::{self, Command, Cost, Flag, Group, Keys, Role};

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It puts data in, and needs none to be there: ZADD.
    Builds,
    /// DEL, with which examples often start.
    Clears,
    Reads,
}

/// Each key of the command, in order.
pub fn uses(argv: &Argv) -> Vec<(&[u8], Use)> {
    let Some(command) = commands::find(argv).filter(|command| command.takes(argv.len())) else {
        return argv.get(1).map(|key| (&key[..], Use::Reads)).into_iter().collect();
    };
    // A shard channel is placed like a key, but is none.
    if command.group == Group::PubSub {
        return Vec::new();
    }
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    let keys = command.keys.of(&words).unwrap_or_default();
    keys.into_iter().enumerate().map(|(nth, key)| (key, use_of(command, nth))).collect()
}

fn use_of(command: &Command, nth: usize) -> Use {
    let adds_data = command.has(Flag::Write) && command.has(Flag::DenyOom);
    let takes_all_keys = matches!(command.keys, Keys::Range(1, -1, _));
    match command.role {
        Role::Plain if command.group == Group::Generic && command.has(Flag::Write) && takes_all_keys => {
            Use::Clears
        }
        // MSET has a value after each key. The later keys of BITOP and PFMERGE are sources.
        Role::Plain if adds_data && (nth == 0 || command.group == Group::String) => Use::Builds,
        Role::Store if nth == 0 => Use::Builds,
        _ => Use::Reads,
    }
}

/// Whether it may touch keys that it does not name, as KEYS, FLUSHDB and a script do.
pub fn reaches_any_key(argv: &Argv) -> bool {
    commands::find(argv).is_some_and(|command| {
        let names_none = matches!(command.keys, Keys::None);
        let is_about_data =
            command.has(Flag::ReadOnly) || command.has(Flag::Write) || command.cost == Cost::Survey;
        let has_pattern = command.group == Group::Generic && argv.iter().any(|word| word.contains(&b'*'));
        command.runs_script() || (names_none && is_about_data) || has_pattern
    })
}
