//! What the table says of a command.

use smallvec::SmallVec;

use super::args::is;
use super::{Args, Outcome};
use crate::engine::context::Context;
use crate::structures::decimal;

pub struct Command {
    pub group: Group,
    /// Upper case; a subcommand's is two words.
    pub name: &'static str,
    pub(super) words: u8,
    /// Its work may grow with its keys though its reply stays small.
    pub(in crate::engine) walks: bool,
    /// As COMMAND INFO gives it: the number of words with the name, or if negative the least number.
    pub arity: i8,
    /// As COMMAND INFO gives them, with spaces between.
    pub flags: &'static str,
    pub keys: Keys,
    /// Keywords are upper case, `[...]` is optional, `|` separates choices and `...` repeats.
    /// ` / ` separates whole alternatives, in `[...]`, or in `(...)` if one is required.
    /// The places of keys are named `key`, `source` and `destination`.
    pub syntax: &'static str,
    pub(in crate::engine) handler: fn(&mut Context, Args) -> Outcome,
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
    Generic,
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
}

impl Command {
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
            Self::Generic => "keyspace",
            Self::Transactions => "transaction",
            Self::Scripting => "scripting",
            Self::Connection => "connection",
            Self::Server => return None,
        })
    }
}

impl Keys {
    /// The keys that can be found without reading any argument.
    pub fn fixed_range(self) -> (i8, i8, i8) {
        match self {
            Self::Range(first, last, step) => (first, last, step),
            Self::StoreCounted | Self::StoreOption(_) => (1, 1, 1),
            Self::None | Self::Counted(..) => (0, 0, 0),
        }
    }

    /// `None` if the words do not make sense.
    pub fn of<'a>(self, argv: &[&'a [u8]]) -> Option<SmallVec<[&'a [u8]; 4]>> {
        let counted = |at: usize, step: usize| {
            let count: usize = decimal::parse_canonical(argv.get(at)?)?.try_into().ok()?;
            Some(argv[at + 1..].get(..count.checked_mul(step)?)?.iter().step_by(step).copied())
        };
        Some(match self {
            Self::None => SmallVec::new(),
            Self::Range(first, last, step) => {
                let last = if last < 0 { argv.len().checked_add_signed(last.into())? } else { last as usize };
                argv.get(first as usize..=last)?.iter().step_by(step as usize).copied().collect()
            }
            Self::Counted(at, step) => counted(at.into(), step.into())?.collect(),
            Self::StoreCounted => [*argv.get(1)?].into_iter().chain(counted(2, 1)?).collect(),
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
