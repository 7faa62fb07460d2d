//! Why a command probably did not do what was meant.

mod doubts;
mod mistakes;

use super::print;
use crate::engine::commands::{self, Command, Flag, Numbers, Role};
use crate::engine::{Argv, Engine, Keyspace, Reply, score};
use crate::structures::Bytes;
use crate::structures::dict::Dict;
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

const MAX_BYTES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub why: Phrase,
    /// What was certainly meant. It has been tried on a copy of the engine.
    pub repair: Option<Argv>,
}

impl Advice {
    /// For where the repair cannot be a button.
    pub fn phrases(self) -> impl Iterator<Item = Phrase> {
        let repair = self.repair.map(|repair| phrase!("note.try", command = print::command(&repair)));
        std::iter::once(self.why).chain(repair)
    }
}

/// It remembers which keys have ever held something.
#[derive(Clone, Default)]
pub struct Advisor(Dict<Bytes>);

struct Case<'a> {
    /// Before the command.
    engine: &'a Engine,
    client: ClientId,
    argv: &'a Argv,
    words: Vec<String>,
    /// In capitals.
    name: String,
    command: Option<&'static Command>,
}

fn number(word: &str) -> Option<f64> {
    score::parse(word.trim_start_matches('(').as_bytes())
}

fn is_near(a: &str, b: &str) -> bool {
    a != b
        && a.len().abs_diff(b.len()) <= 2
        && a.len() < 40
        && strsim::osa_distance(a, b) <= 1 + usize::from(a.len() > 8)
}

impl Advisor {
    pub fn note_keys(&mut self, engine: &Engine, client: ClientId, argv: &Argv) {
        let keyspace = engine.database(engine.selected(client));
        for key in keys(argv).into_iter().filter(|key| keyspace.key_info(key).is_some()) {
            self.0.note(key);
        }
    }

    pub fn advise(
        &mut self,
        [before, after]: [&Engine; 2],
        client: ClientId,
        argv: &Argv,
        reply: Option<&Reply>,
    ) -> Vec<Advice> {
        [before, after].into_iter().for_each(|engine| self.note_keys(engine, client, argv));
        if argv.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_BYTES || argv.is_empty() {
            return Vec::new();
        }
        let words: Vec<String> = argv.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
        let case = Case {
            engine: before,
            client,
            argv,
            name: words[0].to_ascii_uppercase(),
            words,
            command: commands::find(argv),
        };
        match reply {
            Some(Reply::Error(error)) => case.explain(error).into_iter().collect(),
            Some(Reply::Status(status)) if status == "QUEUED" => Vec::new(),
            _ => [
                case.imprecise(),
                case.mixed_units(),
                self.never_filled(&case).filter(|_| reply.is_some()),
                case.deprecated(),
            ]
            .into_iter()
            .flatten()
            .collect(),
        }
    }

    fn never_filled(&self, case: &Case) -> Option<Advice> {
        let command = case.command?;
        let stores = match command.role {
            Role::Plain if command.has(Flag::ReadOnly) => 0,
            Role::Plain | Role::Probe => return None,
            Role::Pop => 0,
            Role::Store => 1,
        };
        let key = print::readable(keys(case.argv).into_iter().skip(stores).find(|key| !self.0.has(key))?);
        let is_alike = |other: &String| {
            let without_digits = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
            is_near(&key, other) && without_digits(&key) != without_digits(other)
        };
        let why = case
            .keyspace()
            .keys()
            .take(1000)
            .map(|other| print::readable(&other.name))
            .find(is_alike)
            .map_or(phrase!("advice.never_filled", key), |other| phrase!("advice.other_key", key, other));
        Some(Advice { why, repair: None })
    }
}

fn keys(argv: &Argv) -> Vec<&[u8]> {
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    commands::find(argv)
        .filter(|command| command.takes(argv.len()))
        .and_then(|command| command.keys.of(&words))
        .unwrap_or_default()
        .into_vec()
}

impl Case<'_> {
    fn keyspace(&self) -> &Keyspace {
        self.engine.database(self.engine.selected(self.client))
    }

    fn numbers(&self) -> Numbers {
        self.command.map_or(Numbers::Other, |command| command.numbers)
    }

    /// With the repair only if Redis takes it.
    fn advice(&self, why: Phrase, repair: Argv) -> Advice {
        let is_costly = commands::find(&repair).is_some_and(Command::runs_script);
        let works =
            is_costly || !matches!(self.engine.clone().call_as(self.client, &repair), Reply::Error(_));
        Advice { why, repair: works.then_some(repair) }
    }

    fn with(&self, place: usize, word: &str) -> Argv {
        let mut argv = self.argv.clone();
        argv[place] = word.into();
        argv
    }

    /// Where the scores and members, or the places, begin.
    fn after_flags(&self) -> usize {
        let is_flag =
            |word: &&String| ["NX", "XX", "GT", "LT", "CH", "INCR"].contains(&&word.to_ascii_uppercase()[..]);
        (2 + self.words.iter().skip(2).take_while(is_flag).count()).min(self.words.len())
    }
}
