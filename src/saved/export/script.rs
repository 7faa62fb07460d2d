//! The file as it grows, and the shadow that runs each of its lines.

use std::collections::BTreeSet;

use super::portable::is_portable;
use crate::console::print;
use crate::engine::{Argv, EncodingLimit, Engine, Millis, Reply, commands};

/// redis-cli has no comments, so this goes in an ECHO. It is in English whatever the page's language,
/// because in a terminal redis-cli prints all else as escapes.
const NOTICE: &str = "This file changes the settings below, so that its keys get the encodings that they had \
                      in zscope. It leaves them at their defaults. Until now they were:";

pub struct Script {
    commands: Vec<Argv>,
    shadow: Engine,
    /// The one that the lines so far leave selected.
    database: u8,
    changed_limits: BTreeSet<&'static str>,
}

/// A command on a key.
pub fn command(name: &str, key: &[u8], arguments: &[&[u8]]) -> Argv {
    [name.as_bytes(), key].iter().chain(arguments).map(|word| word.to_vec()).collect()
}

fn argv<'a>(words: impl IntoIterator<Item = &'a str>) -> Argv {
    words.into_iter().map(Vec::from).collect()
}

fn line(argv: &Argv) -> String {
    print::command(argv) + "\n"
}

impl Script {
    pub fn new(now: Millis) -> Self {
        Self {
            commands: Vec::new(),
            shadow: Engine::new(0, now),
            database: 0,
            changed_limits: BTreeSet::new(),
        }
    }

    pub fn shadow(&self) -> &Engine {
        &self.shadow
    }

    /// Keeps what it can of one of the journal's commands.
    pub fn offer(&mut self, database: u8, argv: &Argv) {
        let Some(command) = commands::find(argv) else { return };
        if command.name == "CONFIG SET" {
            // Only the limits of encodings are passed on. A setting such as `save ""` could harm a real server.
            let mut trial = self.trial(database);
            trial.call(argv);
            self.set_limits(trial.encoding_limits());
        } else if is_portable(command, argv) && !matches!(self.trial(database).call(argv), Reply::Error(_)) {
            self.write(database, argv);
        }
    }

    /// A copy of the shadow, on which to try commands before they are written.
    pub fn trial(&self, database: u8) -> Engine {
        let mut trial = self.shadow.clone();
        if database != self.database {
            trial.call(&select(database));
        }
        trial
    }

    pub fn write(&mut self, database: u8, argv: &Argv) {
        if database != self.database {
            self.database = database;
            self.append(&select(database));
        }
        self.append(argv);
    }

    fn append(&mut self, argv: &Argv) {
        self.shadow.call(argv);
        self.commands.push(argv.clone());
    }

    /// Writes a CONFIG SET for those that the shadow does not have yet.
    pub fn set_limits(&mut self, limits: Vec<EncodingLimit>) {
        let current = self.shadow.encoding_limits();
        let mut pairs = Argv::new();
        for limit in limits.iter().filter(|limit| !current.contains(limit)) {
            self.changed_limits.insert(limit.name);
            pairs.extend(argv([limit.name, &limit.value.to_string()]));
        }
        if !pairs.is_empty() {
            self.append(&[argv(["CONFIG", "SET"]), pairs].concat());
        }
    }

    pub fn restore_limits(&mut self) {
        self.set_limits(Engine::new(0, 0).encoding_limits());
    }

    /// A file cannot put back what a server had before it. So one that changes settings starts by
    /// saying so, and by printing their values.
    pub fn finish(self) -> String {
        let text: String = self.commands.iter().map(line).collect();
        if self.changed_limits.is_empty() {
            return text;
        }
        let notice = argv(["ECHO", NOTICE]);
        let old_values = argv(["CONFIG", "GET"].into_iter().chain(self.changed_limits));
        line(&notice) + &line(&old_values) + &text
    }

    /// For a client that is to end up in the first database.
    pub fn into_commands(mut self) -> Vec<Argv> {
        if self.database != 0 {
            self.commands.push(select(0));
        }
        self.commands
    }
}

fn select(database: u8) -> Argv {
    argv(["SELECT", &database.to_string()])
}
