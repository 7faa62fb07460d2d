//! One command that is being looked at, with the engine as it stood before it.

use super::Advice;
use crate::engine::commands::{self, Command, Numbers};
use crate::engine::{Argv, Engine, Keyspace, Reply, score};
use crate::trace::ClientId;
use crate::words::Phrase;

/// ZADD's and GEOADD's.
const FLAGS: [&str; 6] = ["NX", "XX", "GT", "LT", "CH", "INCR"];

pub struct Case<'a> {
    pub engine: &'a Engine,
    client: ClientId,
    /// Never empty.
    pub argv: &'a Argv,
    /// The same as text.
    pub words: Vec<String>,
    /// The first word, in capitals.
    pub name: String,
    pub command: Option<&'static Command>,
}

/// A score, or a bound such as `(5`.
pub fn number(word: &str) -> Option<f64> {
    score::parse(word.trim_start_matches('(').as_bytes())
}

/// The keys that a command names.
pub fn keys(argv: &Argv) -> Vec<&[u8]> {
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    match commands::find(argv) {
        Some(command) if command.takes(argv.len()) => command.keys.of(&words).unwrap_or_default().into_vec(),
        _ => Vec::new(),
    }
}

impl<'a> Case<'a> {
    pub fn new(engine: &'a Engine, client: ClientId, argv: &'a Argv) -> Self {
        let words: Vec<String> = argv.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
        let name = words[0].to_ascii_uppercase();
        Self { engine, client, argv, words, name, command: commands::find(argv) }
    }

    pub fn keyspace(&self) -> &Keyspace {
        self.engine.database(self.engine.selected(self.client))
    }

    pub fn numbers(&self) -> Numbers {
        match self.command {
            Some(command) => command.numbers,
            None => Numbers::Other,
        }
    }

    /// Where the scores and members, or the places, begin: after the name, the key and any flags.
    pub fn after_flags(&self) -> usize {
        let is_flag = |word: &&String| FLAGS.iter().any(|flag| word.eq_ignore_ascii_case(flag));
        let flags = self.words.iter().skip(2).take_while(is_flag).count();
        (2 + flags).min(self.words.len())
    }

    /// The command with one word changed.
    pub fn with(&self, place: usize, word: &str) -> Argv {
        let mut argv = self.argv.clone();
        argv[place] = word.into();
        argv
    }

    /// With the repair only if Redis takes it.
    pub fn advice(&self, why: Phrase, repair: Argv) -> Advice {
        if self.works(&repair) { Advice { why, repair: Some(repair) } } else { Advice::without_repair(why) }
    }

    /// Tries a command on a copy of the engine. A script could take long, so it is trusted.
    pub fn works(&self, argv: &Argv) -> bool {
        if commands::find(argv).is_some_and(Command::runs_script) {
            return true;
        }
        let reply = self.engine.clone().call_as(self.client, argv);
        !matches!(reply, Reply::Error(_))
    }
}
