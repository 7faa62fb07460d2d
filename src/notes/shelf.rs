//! What the blocks so far have left behind, and the ways in which the next one may build on it.
//!
//! Each block runs on an engine of its own, which gets only the keys that it can touch. So a block's cost does
//! not grow with the note, and nothing but data passes from one to the next unless the next asks for it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rpds::RedBlackTreeMap;

use super::keys::{self, Use};
use super::printed;
use super::sorting::Sorted;
use super::trial::Trial;
use crate::console::print;
use crate::engine::commands::{self, Flag, Keys};
use crate::engine::{Argv, DATABASES, Keyspace, Millis};
use crate::saved::{KeyToWrite, commands_for_keys};
use crate::trace::ClientId;

type Name = Vec<u8>;
/// A copy is cheap, so that each block can remember what it saw.
type KeptKeys = RedBlackTreeMap<Name, Kept>;

#[derive(Clone)]
struct Kept {
    /// Those that hold a key of this name, by number.
    databases: Vec<(u8, Rc<Keyspace>)>,
    /// The note's own copy holds something that zscope's does not.
    is_unknown: bool,
}

pub struct Shelf {
    pub now: Millis,
    in_note: KeptKeys,
    in_section: KeptKeys,
    /// The SCRIPT LOADs of the whole note.
    scripts: Rc<Vec<Argv>>,
    /// The CONFIG SETs of this section.
    settings: Rc<Vec<Argv>>,
    /// What puts the first client back as the last block left it: in a database, or in a transaction.
    connection: Vec<Argv>,
    /// All that the commands so far have named, in the pieces that a printed reply is cut into.
    words: BTreeSet<String>,
}

/// One way for a block to start.
#[derive(Clone, Default)]
pub struct Inheritance {
    pub now: Millis,
    /// The keys that it can touch.
    taken: BTreeMap<Name, Kept>,
    /// The section's other keys, which only a reader at its prompt can reach.
    others: KeptKeys,
    /// The keys that the block names, whether or not it is given them.
    named: BTreeSet<Name>,
    scripts: Rc<Vec<Argv>>,
    settings: Rc<Vec<Argv>>,
    connection: Vec<Argv>,
}

impl Shelf {
    pub fn new(now: Millis) -> Self {
        Self {
            now,
            in_note: KeptKeys::new(),
            in_section: KeptKeys::new(),
            scripts: Rc::default(),
            settings: Rc::default(),
            connection: Vec::new(),
            words: BTreeSet::new(),
        }
    }

    pub fn start_section(&mut self) {
        self.in_section = KeptKeys::new();
        self.settings = Rc::default();
    }

    pub fn has_made(&self, key: &[u8]) -> bool {
        self.in_note.get(key).is_some_and(|kept| !kept.databases.is_empty())
    }

    pub fn is_from_further_up(&self, key: &[u8]) -> bool {
        self.in_note.contains_key(key) && !self.in_section.contains_key(key)
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn note_words(&mut self, sorted: &Sorted) {
        for call in &sorted.calls {
            let words: Vec<String> = call.words.iter().map(|word| print::readable(word)).collect();
            self.words.extend(printed::pieces(&words));
        }
    }

    /// The likeliest first.
    pub fn offers(&self, sorted: &Sorted) -> Vec<Inheritance> {
        let commands: Vec<&Argv> = sorted.calls.iter().map(|call| &call.words).collect();
        let mut first_uses: BTreeMap<&[u8], Use> = BTreeMap::new();
        for (key, usage) in commands.iter().flat_map(|argv| keys::uses(argv)) {
            first_uses.entry(key).or_insert(usage);
        }
        let reaches_any = commands.iter().any(|argv| keys::reaches_any_key(argv));
        let is_read = |key: &[u8]| first_uses.get(key) == Some(&Use::Reads);

        let offer = |takes: &dyn Fn(&[u8]) -> bool| {
            let mut names: Vec<&[u8]> = first_uses.keys().copied().collect();
            if reaches_any {
                names.extend(self.in_section.keys().map(Vec::as_slice));
            }
            let found = names.into_iter().filter(|name| takes(name));
            Inheritance {
                now: self.now,
                taken: found
                    .filter_map(|name| Some((name.to_vec(), self.in_note.get(name)?.clone())))
                    .collect(),
                others: if reaches_any { KeptKeys::new() } else { self.in_section.clone() },
                named: first_uses.keys().map(|name| name.to_vec()).collect(),
                scripts: self.scripts.clone(),
                settings: self.settings.clone(),
                connection: Vec::new(),
            }
        };
        let usual = offer(&|key| self.in_section.contains_key(key) || is_read(key));
        let going_on = Inheritance { connection: self.connection.clone(), ..usual.clone() };
        let clean = Inheritance { settings: Rc::default(), others: KeptKeys::new(), ..offer(&|_| false) };
        let mut offers = vec![usual, going_on, offer(&|_| true), offer(&is_read), clean];
        offers.dedup_by(|a, b| {
            a.taken.keys().eq(b.taken.keys()) && a.connection == b.connection && a.settings == b.settings
        });
        offers
    }

    pub fn keep(&mut self, inheritance: &Inheritance, trial: &Trial) {
        let engine = &trial.engine;
        self.now = engine.now();
        for argv in &trial.sent {
            self.keep_command(argv);
        }

        let mut left: BTreeMap<Name, Kept> = BTreeMap::new();
        let empty = |name: &Name| Kept { databases: Vec::new(), is_unknown: trial.unknown.contains(name) };
        for name in inheritance.taken.keys().chain(&trial.unknown).chain(&trial.written) {
            left.insert(name.clone(), empty(name));
        }
        for number in (0..DATABASES).filter(|number| engine.database(*number).key_count() > 0) {
            let keyspace = Rc::new(engine.database(number).clone());
            for key in keyspace.keys() {
                left.entry(key.name).or_insert_with_key(empty).databases.push((number, keyspace.clone()));
            }
        }
        for (name, kept) in left {
            self.in_section.insert_mut(name.clone(), kept.clone());
            self.in_note.insert_mut(name, kept);
        }

        self.connection.clear();
        let Some(client) = engine.clients().get(ClientId::FIRST) else { return };
        if client.database > 0 {
            self.connection.push(vec![b"SELECT".into(), client.database.to_string().into()]);
        }
        if let Some(transaction) = &client.transaction {
            self.connection.push(vec![b"MULTI".into()]);
            self.connection.extend(transaction.queue.iter().cloned());
        }
    }

    /// For what a command leaves beside keys.
    fn keep_command(&mut self, argv: &Argv) {
        let Some(command) = commands::find(argv) else { return };
        if command.takes_source() {
            let load = vec![b"SCRIPT".into(), b"LOAD".into(), argv[command.words()].clone()];
            if !self.scripts.contains(&load) {
                Rc::make_mut(&mut self.scripts).push(load);
            }
        } else if command.name == "SCRIPT FLUSH" {
            self.scripts = Rc::default();
        } else if command.name == "CONFIG SET" {
            Rc::make_mut(&mut self.settings).push(argv.clone());
        } else if command.has(Flag::Write) && matches!(command.keys, Keys::None) {
            // FLUSHDB also empties the keys from further up, which the block was not given.
            self.in_note = self.in_section.clone();
        }
    }
}

impl Inheritance {
    pub fn unknown_keys(&self) -> BTreeSet<Name> {
        self.taken.iter().filter(|(_, kept)| kept.is_unknown).map(|(name, _)| name.clone()).collect()
    }

    pub fn has_taken(&self, key: &[u8]) -> bool {
        self.taken.get(key).is_some_and(|kept| !kept.databases.is_empty())
    }

    /// Enough for the block's own commands. Only one that may name a script gets the scripts.
    pub fn setup(&self, has_scripts: bool) -> Vec<Argv> {
        self.setup_with(self.taken.iter(), has_scripts)
    }

    pub fn whole_setup(&self) -> Vec<Argv> {
        let others = self.others.iter().filter(|(name, _)| !self.named.contains(*name));
        self.setup_with(self.taken.iter().chain(others), true)
    }

    fn setup_with<'a>(
        &self,
        keys: impl Iterator<Item = (&'a Name, &'a Kept)>,
        has_scripts: bool,
    ) -> Vec<Argv> {
        let mut alive = Vec::new();
        for (name, kept) in keys {
            for (database, keyspace) in &kept.databases {
                let deadline = keyspace.key_info(name).and_then(|info| info.expires_at);
                if deadline.is_none_or(|deadline| deadline >= self.now) {
                    alive.push(KeyToWrite { database: *database, keyspace, name });
                }
            }
        }
        let mut setup = commands_for_keys(alive.into_iter(), self.now);
        if has_scripts {
            setup.extend(self.scripts.iter().cloned());
        }
        setup.extend(self.settings.iter().chain(&self.connection).cloned());
        setup
    }
}
