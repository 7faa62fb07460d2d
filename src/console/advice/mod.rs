//! Why a command probably did not do what was meant.
//!
//! `mistakes` explains an error, and `doubts` looks at a command that Redis took. Both run after every
//! line of a paste, so neither may walk the keyspace.

mod case;
mod doubts;
mod mistakes;
mod names;
mod server;

use super::print;
use crate::engine::commands::{Flag, Role};
use crate::engine::{Argv, Engine, Reply};
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};
use case::{Case, keys};
use names::KeyNames;
pub use names::is_near;

/// A longer command was made by a program, and has no slips of the hand.
const MAX_BYTES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub why: Phrase,
    /// What was certainly meant. It has been tried on a copy of the engine.
    pub repair: Option<Argv>,
}

impl Advice {
    fn without_repair(why: Phrase) -> Self {
        Self { why, repair: None }
    }

    /// For where the repair cannot be a button.
    pub fn phrases(self) -> impl Iterator<Item = Phrase> {
        let repair = self.repair.map(|repair| phrase!("note.try", command = print::command(&repair)));
        std::iter::once(self.why).chain(repair)
    }
}

#[derive(Clone, Default)]
pub struct Advisor {
    /// The keys that have ever held something.
    filled: KeyNames,
}

impl Advisor {
    /// Remembers those of a command's keys that exist.
    pub fn note_keys(&mut self, engine: &Engine, client: ClientId, argv: &Argv) {
        let keyspace = engine.database(engine.selected(client));
        for key in keys(argv) {
            if !self.filled.contains(key) && keyspace.key_info(key).is_some() {
                self.filled.insert(key);
            }
        }
    }

    /// There is no `reply` while the command blocks.
    pub fn advise(
        &mut self,
        [before, after]: [&Engine; 2],
        client: ClientId,
        argv: &Argv,
        reply: Option<&Reply>,
    ) -> Vec<Advice> {
        self.note_keys(before, client, argv);
        self.note_keys(after, client, argv);
        let size: usize = argv.iter().map(|word| word.len() + 1).sum();
        if argv.is_empty() || size > MAX_BYTES {
            return Vec::new();
        }

        let case = Case::new(before, client, argv);
        let mut advice = Vec::new();
        match reply {
            Some(Reply::Error(error)) => advice.extend(case.explain(error)),
            Some(Reply::Status(status)) if status == "QUEUED" => {}
            _ => {
                advice.extend(case.imprecise_score());
                advice.extend(case.deadline_in_other_unit());
                advice.extend(case.score_in_other_unit());
                if reply.is_some() {
                    advice.extend(self.never_filled(&case));
                }
                advice.extend(case.deprecated());
                advice.extend(case.about_server().map(Advice::without_repair));
            }
        }
        advice
    }

    /// A command that reads a key in which nothing has ever been put.
    fn never_filled(&self, case: &Case) -> Option<Advice> {
        let command = case.command?;
        let destinations = match command.role {
            Role::Plain if command.has(Flag::ReadOnly) => 0,
            Role::Plain | Role::Probe | Role::Update => return None,
            Role::Pop => 0,
            Role::Store => 1,
        };
        let mut sources = keys(case.argv).into_iter().skip(destinations);
        let missing = sources.find(|key| !self.filled.contains(key))?;
        let key = print::readable(missing);
        let why = match self.filled.find_alike(missing, case.keyspace()) {
            Some(other) => phrase!("advice.other_key", key, other),
            None => phrase!("advice.never_filled", key),
        };
        Some(Advice::without_repair(why))
    }
}
