//! What the table says of a command.

use smallvec::SmallVec;

use super::args::is;
use super::{Answer, Args, Cost, Flag, Notifies, Numbers, Outcome, Role, Seeks};
use crate::engine::context::Context;
use crate::engine::{Error, Reply};
use crate::structures::decimal;

pub struct Command {
    pub group: Group,
    /// Upper case; a subcommand's is two words.
    pub name: &'static str,
    pub(super) words: u8,
    /// As COMMAND INFO gives it: the number of words with the name, or if negative the least number.
    pub arity: i8,
    /// In the order in which COMMAND INFO gives them.
    pub flags: &'static [Flag],
    /// The same, as one bit for each.
    pub(super) flag_bits: u32,
    pub keys: Keys,
    /// Keywords are upper case, `[...]` is optional, `|` separates choices and `...` repeats.
    /// ` / ` separates whole alternatives, in `[...]`, or in `(...)` if one is required.
    /// The places of keys are named `key`, `source` and `destination`.
    pub syntax: &'static str,
    pub(in crate::engine) handler: fn(&mut Context, Args) -> Outcome,
    /// Gives the handler's reply the types that it has in RESP3.
    pub(super) resp3: fn(Args, &mut Reply),
    pub cost: Cost,
    pub answer: Answer,
    pub role: Role,
    pub numbers: Numbers,
    pub notifies: Notifies,
    pub(super) seeks: Seeks,
    /// A client may send it while it is subscribed.
    pub suits_subscriber: bool,
    /// Inside a transaction it waits for EXEC.
    pub is_queued: bool,
    /// It counts as a use of its keys, for OBJECT IDLETIME.
    pub resets_idle_time: bool,
    /// It first removes those of its keys that are past their deadline.
    pub checks_deadlines: bool,
    /// It is flagged as read-only, yet may store a result in its key.
    pub writes_cache: bool,
    /// What it changes here, it would change on someone else's server, and no more. Not so if it goes
    /// by luck or by the date, or wipes whatever is there.
    pub is_portable: bool,
    /// If it is deprecated, the command to use instead. `$n` is its nth argument, and `$*` all the rest.
    pub successor: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    SortedSet,
    Set,
    List,
    Hash,
    String,
    Bitmap,
    HyperLogLog,
    Geo,
    Stream,
    Generic,
    PubSub,
    Transactions,
    Scripting,
    Connection,
    Server,
}

/// Where a command's keys stand. The name is word 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    None,
    /// The first, the last, which counts from the end if negative, and the step.
    Range(i8, i8, i8),
    /// The place of `numkeys`, and the step. The keys follow it.
    Counted(u8, u8),
    /// Word 1, and those that word 2 counts.
    StoreCounted,
    /// Word 1, and the one after a STORE or STOREDIST option, which may start at this place.
    StoreOption(u8),
    /// The first half of the words after STREAMS, which may stand at this place or later.
    Streams(u8),
}

impl Command {
    /// What holds for a command unless its row says otherwise. Every row sets the first nine fields.
    pub(super) const USUAL: Self = Self {
        group: Group::Generic,
        name: "",
        words: 1,
        arity: 1,
        flags: &[],
        flag_bits: 0,
        keys: Keys::None,
        syntax: "",
        handler: |_, _| Err(Error::Syntax),
        resp3: |_, _| {},
        cost: Cost::Search,
        answer: Answer::Exact,
        role: Role::Plain,
        numbers: Numbers::Other,
        notifies: Notifies::OwnName,
        seeks: Seeks::Other,
        suits_subscriber: false,
        is_queued: true,
        resets_idle_time: true,
        checks_deadlines: true,
        writes_cache: false,
        is_portable: true,
        successor: None,
    };

    pub fn has(&self, flag: Flag) -> bool {
        self.flag_bits & flag.bit() != 0
    }

    /// Whether its reply to these words depends on luck, the clock or the server.
    pub fn varies(&self, argv: &[Vec<u8>]) -> bool {
        self.answer == Answer::Varying
            || (self.answer == Answer::Dated && argv.iter().any(|word| word == b"*"))
    }

    /// EVAL and its kin.
    pub fn runs_script(&self) -> bool {
        self.group == Group::Scripting && self.keys != Keys::None
    }

    /// PUBLISH and SPUBLISH, which change no key but are more than a read.
    pub fn publishes(&self) -> bool {
        self.group == Group::PubSub && self.has(Flag::Fast)
    }

    /// Whether its first argument is Lua source.
    pub fn takes_source(&self) -> bool {
        self.syntax.starts_with("script")
    }

    /// CONFIG for CONFIG GET, and GET for GET.
    pub fn first_word(&self) -> &'static str {
        self.name.split_once(' ').map_or(self.name, |(first, _)| first)
    }

    /// How many words the name takes.
    pub fn words(&self) -> usize {
        self.words.into()
    }

    pub(super) const fn count_words(name: &[u8]) -> u8 {
        match name {
            [] => 1,
            [b' ', ..] => 2,
            [_, rest @ ..] => Self::count_words(rest),
        }
    }

    /// Whether a request of so many words fits the arity.
    pub fn takes(&self, words: usize) -> bool {
        let needed = self.arity.unsigned_abs().into();
        words == needed || (self.arity < 0 && words > needed)
    }
}

impl Group {
    /// Its ACL category, as COMMAND INFO gives it.
    pub(super) fn category(self) -> Option<&'static str> {
        Some(match self {
            Self::SortedSet => "sortedset",
            Self::Set => "set",
            Self::List => "list",
            Self::Hash => "hash",
            Self::String => "string",
            Self::Bitmap => "bitmap",
            Self::HyperLogLog => "hyperloglog",
            Self::Geo => "geo",
            Self::Stream => "stream",
            Self::Generic => "keyspace",
            Self::Transactions => "transaction",
            Self::Scripting => "scripting",
            Self::Connection => "connection",
            Self::PubSub | Self::Server => return None,
        })
    }
}

impl Keys {
    /// The keys that can be found without reading any argument.
    pub fn fixed_range(self) -> (i8, i8, i8) {
        match self {
            Self::Range(first, last, step) => (first, last, step),
            Self::StoreCounted | Self::StoreOption(_) => (1, 1, 1),
            Self::None | Self::Counted(..) | Self::Streams(_) => (0, 0, 0),
        }
    }

    /// `None` if the words do not make sense.
    pub fn of<'a>(self, argv: &[&'a [u8]]) -> Option<SmallVec<[&'a [u8]; 4]>> {
        let counted = |at: usize, step: usize| {
            let count: usize = decimal::parse_canonical(argv.get(at)?)?.try_into().ok()?;
            let words = argv[at + 1..].get(..count.checked_mul(step)?)?;
            Some(words.iter().step_by(step).copied())
        };
        Some(match self {
            Self::None => SmallVec::new(),
            Self::Range(first, last, step) => {
                let last = if last < 0 { argv.len().checked_add_signed(last.into())? } else { last as usize };
                argv.get(first as usize..=last)?.iter().step_by(step as usize).copied().collect()
            }
            Self::Counted(at, step) => counted(at.into(), step.into())?.collect(),
            Self::StoreCounted => [*argv.get(1)?].into_iter().chain(counted(2, 1)?).collect(),
            Self::Streams(from) => {
                let options = argv.get(from.into()..)?;
                let rest = &options[options.iter().position(|word| is(word, "STREAMS"))? + 1..];
                rest[..rest.len() / 2].into()
            }
            Self::StoreOption(from) => {
                let store = argv
                    .get(from.into()..)?
                    .windows(2)
                    .rfind(|pair| is(pair[0], "STORE") || is(pair[0], "STOREDIST"));
                [argv[1]].into_iter().chain(store.map(|pair| pair[1])).collect()
            }
        })
    }
}
