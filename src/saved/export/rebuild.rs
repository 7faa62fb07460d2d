//! Writing one key from nothing, with its values, its deadlines and its encoding.
//!
//! An encoding depends on a key's past: a sorted set that was once large stays a skiplist. So the
//! values alone may give another. They are then written under limits that leave the server no choice.

use super::script::{Script, command};
use crate::engine::{Argv, Element, EncodingLimit, KeyInfo, Keyspace, Limit, Millis};
use crate::structures::decimal;
use crate::trace::Kind;

/// Elements to a command.
const BATCH: usize = 100;
/// As `list-max-listpack-size`, this allows the largest listpack that a list can be: 64 KB.
const LARGEST_LISTPACK: i64 = -5;

pub fn write_key(script: &mut Script, database: u8, keyspace: &Keyspace, name: &[u8]) {
    let Some(info) = keyspace.key_info(name) else { return };
    let key = Key { info, elements: keyspace.elements(name, usize::MAX) };
    let now = script.shadow().now();
    let commands = match keyspace.stream(name) {
        Some(stream) => [super::stream::commands(name, stream, now), key.deadlines(now)].concat(),
        None => [key.values(), key.nudge(), key.deadlines(now)].concat(),
    };

    let mut trial = script.trial(database);
    for argv in &commands {
        trial.call(argv);
    }
    if super::encoding(trial.keyspace(), name) != Some(key.info.encoding) {
        script.set_limits(key.forcing_limits());
    }
    for argv in &commands {
        script.write(database, argv);
    }
    script.restore_limits();
}

struct Key {
    info: KeyInfo,
    /// Only a stream may have none. A string is its own only element.
    elements: Vec<Element>,
}

impl Key {
    fn command(&self, name: &str, arguments: &[&[u8]]) -> Argv {
        command(name, &self.info.name, arguments)
    }

    fn values(&self) -> Vec<Argv> {
        let name = match self.info.kind {
            Kind::Text => "SET",
            Kind::List => "RPUSH",
            Kind::Set => "SADD",
            Kind::ZSet => "ZADD",
            Kind::Hash => "HSET",
            Kind::Stream => "XADD",
        };
        let mut commands = Vec::new();
        for batch in self.elements.chunks(BATCH) {
            let mut arguments: Vec<&[u8]> = Vec::new();
            for element in batch {
                match &element.value {
                    Some(score) if self.info.kind == Kind::ZSet => {
                        arguments.extend([&score[..], &element.name])
                    }
                    Some(value) => arguments.extend([&element.name[..], value]),
                    None => arguments.push(&element.name),
                }
            }
            commands.push(self.command(name, &arguments));
        }
        commands
    }

    /// For the encodings that no limit brings about: commands that change the encoding, and no value.
    fn nudge(&self) -> Vec<Argv> {
        let first = &self.elements[0];
        match self.info.encoding {
            "raw" => vec![self.command("APPEND", &[b""])],
            "embstr" if decimal::parse_canonical(&first.name).is_some() => {
                vec![self.command("INCRBYFLOAT", &[b"0"])]
            }
            "quicklist" if self.elements.len() == 1 => {
                vec![self.command("RPUSH", &[b""]), self.command("RPOP", &[])]
            }
            "listpackex" if self.elements.iter().all(|field| field.deadline.is_none()) => vec![
                self.command("HEXPIRE", &[b"3600", b"FIELDS", b"1", &first.name]),
                self.command("HPERSIST", &[b"FIELDS", b"1", &first.name]),
            ],
            _ => Vec::new(),
        }
    }

    /// Each as the time that is left, since the server has a clock of its own.
    fn deadlines(&self, now: Millis) -> Vec<Argv> {
        let left = |deadline: Millis| (deadline - now).max(1).to_string().into_bytes();
        let mut commands = Vec::new();
        for field in &self.elements {
            if let Some(deadline) = field.deadline {
                commands.push(self.command("HPEXPIRE", &[&left(deadline), b"FIELDS", b"1", &field.name]));
            }
        }
        if let Some(deadline) = self.info.expires_at {
            commands.push(self.command("PEXPIRE", &[&left(deadline)]));
        }
        commands
    }

    /// Limits that just hold the key if it is compact, and that hold nothing if it is not.
    fn forcing_limits(&self) -> Vec<EncodingLimit> {
        let len = self.elements.len() as i64;
        let longest = self.longest_part();
        match (self.info.kind, self.info.encoding) {
            (Kind::Text | Kind::Stream, _) => Vec::new(),
            (Kind::List, "listpack") => vec![Limit::ListSize.at(LARGEST_LISTPACK)],
            (Kind::List, _) => vec![Limit::ListSize.at(1)],
            (Kind::Set, "intset") => vec![Limit::IntsetEntries.at(len)],
            (Kind::Set, "listpack") => {
                vec![Limit::IntsetEntries.at(0), Limit::SetEntries.at(len), Limit::SetValue.at(longest)]
            }
            (Kind::Set, _) => vec![Limit::IntsetEntries.at(0), Limit::SetEntries.at(0)],
            (Kind::ZSet, "listpack") => vec![Limit::ZSetEntries.at(len), Limit::ZSetValue.at(longest)],
            (Kind::ZSet, _) => vec![Limit::ZSetEntries.at(0)],
            (Kind::Hash, "hashtable") => vec![Limit::HashEntries.at(0)],
            (Kind::Hash, _) => vec![Limit::HashEntries.at(len), Limit::HashValue.at(longest)],
        }
    }

    fn longest_part(&self) -> i64 {
        let names = self.elements.iter().map(|element| &element.name);
        let values = self.elements.iter().filter_map(|element| element.value.as_ref());
        names.chain(values).map(|part| part.len() as i64).max().unwrap_or(0)
    }
}
