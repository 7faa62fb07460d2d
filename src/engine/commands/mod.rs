//! The commands, a module per group. Each handler parses all of its arguments, then applies them.

mod algebra;
mod args;
mod bitfield;
mod bitmap;
mod blocking;
mod config;
mod connection;
mod counter;
mod database;
mod description;
mod expiry;
mod geo;
mod geo_query;
mod geo_search;
mod hash;
mod hash_expiry;
mod hyperloglog;
mod info;
mod introspection;
mod keys;
mod lcs;
mod list;
mod sampling;
mod scan;
mod scripting;
mod server;
mod set;
mod set_algebra;
mod sort;
mod string;
mod syntax;
mod table;
mod traits;
mod transaction;
mod zset;
mod zset_algebra;
mod zset_range;

use std::sync::LazyLock;

use super::{Error, Reply};
pub use description::{Command, Group, Keys};
pub use syntax::{Clause, is_keyword};
pub use table::COMMANDS;
pub use traits::{Answer, Cost, Flag, Numbers, Role};

/// The arguments after the command's name.
pub(super) type Args<'a> = &'a [&'a [u8]];
pub(super) type Outcome = Result<Reply, Error>;

/// Redis 8.8's other commands and subcommands, so that they are not reported as unknown.
const NOT_IMPLEMENTED: &str = include_str!("not_implemented.txt");
/// How much of a request an error may quote.
const QUOTED_BYTES: usize = 128;
const PLACES: usize = 1024;

/// A hash table of the names. One whose place is taken stands in the next that is free.
static BY_NAME: LazyLock<Vec<Option<&Command>>> = LazyLock::new(|| {
    let mut places = vec![None; PLACES];
    for command in COMMANDS {
        let mut place = place_of(command.name.as_bytes());
        while places[place].is_some() {
            place = (place + 1) % PLACES;
        }
        places[place] = Some(command);
    }
    places
});

/// The same in either case.
fn place_of(name: &[u8]) -> usize {
    name.iter().fold(0, |hash, letter| (hash * 37 + usize::from(letter | 0x20)) % PLACES)
}

fn by_name(name: &[u8]) -> Option<&'static Command> {
    let (places, mut place) = (BY_NAME.as_slice(), place_of(name));
    while !args::is(name, places[place]?.name) {
        place = (place + 1) % PLACES;
    }
    places[place]
}

/// The command that `argv` starts with. Its name takes two words if it is a subcommand.
pub fn find(argv: &[impl AsRef<[u8]>]) -> Option<&'static Command> {
    let first = argv.first()?.as_ref();
    // COMMAND is both a command and the first word of others.
    let simple = by_name(first)
        .filter(|command| command.words() == 1 && (argv.len() == 1 || command.name != "COMMAND"));
    simple.or_else(|| by_name(&[first, b" ", argv.get(1)?.as_ref()].concat()))
}

/// Whether Redis has a command of this name, be it implemented here or not.
pub fn is_redis_command(word: &[u8]) -> bool {
    let implemented = COMMANDS.iter().map(Command::first_word);
    implemented.chain(NOT_IMPLEMENTED.split_ascii_whitespace()).any(|name| args::is(word, name))
}

/// `CONFIG GET` as `config|get`.
pub(super) fn wire_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "|")
}

pub(super) fn unknown(argv: Args) -> Error {
    let (name, rest) = argv.split_first().map_or((&b""[..], argv), |(name, rest)| (name, rest));
    let not_implemented = |name: &[u8]| {
        let known = NOT_IMPLEMENTED.split_ascii_whitespace().find(|known| args::is(name, known))?;
        let known = known.to_ascii_uppercase().replace('|', " ");
        Some(Error::Other(format!("'{known}' is a real Redis command, but not part of zscope")))
    };
    let mut containers = COMMANDS.iter().filter_map(|command| Some(command.name.split_once(' ')?.0));
    match (containers.find(|container| args::is(name, container)), rest) {
        (Some(container), []) => Error::Arity(container),
        (Some(container), [sub, ..]) => not_implemented(&[name, b"|", sub].concat()).unwrap_or_else(|| {
            Error::Other(format!(
                "unknown subcommand '{}'. Try {container} HELP.",
                args::quote(sub, QUOTED_BYTES)
            ))
        }),
        (None, _) => not_implemented(name).unwrap_or_else(|| {
            let mut quoted = String::new();
            for arg in rest {
                if quoted.len() < QUOTED_BYTES {
                    quoted += &format!("'{}' ", args::quote(arg, QUOTED_BYTES - quoted.len()));
                }
            }
            let lead = if rest.is_empty() { "" } else { ", with args beginning with: " };
            Error::Other(format!("unknown command '{}'{lead}{quoted}", args::quote(name, QUOTED_BYTES)))
        }),
    }
}
