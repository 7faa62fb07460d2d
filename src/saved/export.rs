//! A journal as commands for real redis-cli, which has one client, its own clock and its own luck.
//!
//! 1. The commands that do the same anywhere are kept, and run on a second engine, the *shadow*. It
//!    stands for the server that will read the file.
//! 2. The limits that decide encodings are put back to their defaults, if those commands changed any.
//! 3. Each key that the shadow now has differently from the journal is written anew.

mod history;
mod portable;
mod rebuild;
mod script;
mod stream;

use crate::engine::{Argv, DATABASES, KeyData, Keyspace, Millis, Usage};
use crate::journal::Journal;
use script::{Script, command};

pub fn for_redis_cli(journal: &Journal, now: Millis) -> String {
    let mut script = Script::new(now);
    history::for_each_command(journal, |database, argv| script.offer(database, argv));
    script.restore_limits();
    for database in 0..DATABASES {
        mend(&mut script, database, journal.head().database(database));
    }
    script.finish()
}

/// A key, and a database that holds it.
pub struct KeyToWrite<'a> {
    pub database: u8,
    pub keyspace: &'a Keyspace,
    pub name: &'a [u8],
}

/// The commands that make these keys on an empty engine, each with the picture that it has now.
pub fn commands_for_keys<'a>(keys: impl Iterator<Item = KeyToWrite<'a>>, now: Millis) -> Vec<Argv> {
    let mut script = Script::new(now);
    for KeyToWrite { database, keyspace, name } in keys {
        let Some(info) = keyspace.key_info(name) else { continue };
        rebuild::write_key(&mut script, database, keyspace, name);
        // These change nothing, but a key is drawn as a map or as bits once such a command has written to it.
        match (info.usage, &keyspace.elements(name, 1)[..]) {
            (Usage::Places, [member]) => {
                script.write(database, &command("GEOADD", name, &[b"NX", b"0", b"0", &member.name]));
            }
            (Usage::Bits, [string]) if let Some(first) = string.name.first() => {
                script.write(database, &command("SETBIT", name, &[b"0", &[b'0' + (first >> 7)]]));
            }
            _ => {}
        }
    }
    script.into_commands()
}

/// Makes one of the shadow's databases the same as `wanted`.
fn mend(script: &mut Script, database: u8, wanted: &Keyspace) {
    let held = script.shadow().database(database).clone();
    let wanted_keys = wanted.snapshot();
    for key in held.snapshot() {
        let has_same_data = wanted_keys
            .binary_search_by(|other| other.name.cmp(&key.name))
            .is_ok_and(|place| wanted_keys[place] == key);
        let has_same_encoding = encoding(&held, &key.name) == encoding(wanted, &key.name);
        // A deadline is counted from when its command arrives, so it is always set again at the end.
        if !has_same_data || !has_same_encoding || has_deadlines(&key) {
            script.write(database, &command("DEL", &key.name, &[]));
        }
    }
    for key in &wanted_keys {
        if script.shadow().database(database).key_info(&key.name).is_none() {
            rebuild::write_key(script, database, wanted, &key.name);
        }
    }
}

fn encoding(keyspace: &Keyspace, key: &[u8]) -> Option<&'static str> {
    Some(keyspace.key_info(key)?.encoding)
}

fn has_deadlines(key: &KeyData) -> bool {
    key.expires_at.is_some() || key.elements.iter().any(|element| element.deadline.is_some())
}
