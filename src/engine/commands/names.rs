//! From the first words of a request to its command, or to the error that says there is none.

use std::cell::Cell;
use std::sync::LazyLock;

use super::{Args, COMMANDS, Command, args};
use crate::engine::{Error, OrderedMap};

/// Redis 8.8's other commands and subcommands, so that they are not reported as unknown.
const NOT_IMPLEMENTED: &str = include_str!("not_implemented.txt");
/// How much of a request an error may quote.
const QUOTED_BYTES: usize = 128;
/// No command's name is longer.
const NAME_BYTES: usize = 32;

static BY_NAME: LazyLock<OrderedMap<&[u8], &Command>> =
    LazyLock::new(|| COMMANDS.iter().map(|command| (command.name.as_bytes(), command)).collect());

thread_local! {
    /// A pipeline tends to repeat one command.
    static RECENT: Cell<Option<&'static Command>> = const { Cell::new(None) };
}

/// The command that `argv` starts with. Its name takes two words if it is a subcommand.
pub fn find(argv: &[impl AsRef<[u8]>]) -> Option<&'static Command> {
    let first = argv.first()?.as_ref();
    let recent = RECENT.get().filter(|command| args::is(first, command.name));
    if let Some(command) = recent.or_else(|| by_name(&[first]))
        && command.words() == 1
        // COMMAND is both a command and the first word of others.
        && (argv.len() == 1 || command.name != "COMMAND")
    {
        RECENT.set(Some(command));
        return Some(command);
    }
    let second = argv.get(1)?.as_ref();
    by_name(&[first, b" ", second])
}

/// Many requests come this way, so the parts are joined and put in capitals on the stack.
fn by_name(parts: &[&[u8]]) -> Option<&'static Command> {
    let mut buffer = [0; NAME_BYTES];
    let mut len = 0;
    for part in parts {
        for byte in *part {
            *buffer.get_mut(len)? = byte.to_ascii_uppercase();
            len += 1;
        }
    }
    BY_NAME.get(&buffer[..len]).copied()
}

/// Whether Redis has a command of this name, be it implemented here or not.
pub fn is_redis_command(word: &[u8]) -> bool {
    let implemented = COMMANDS.iter().map(Command::first_word);
    implemented.chain(NOT_IMPLEMENTED.split_ascii_whitespace()).any(|name| args::is(word, name))
}

/// `CONFIG GET` as `config|get`.
pub fn wire_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "|")
}

/// The error for a request in which [`find`] finds no command.
pub fn unknown(argv: Args) -> Error {
    let [name, rest @ ..] = argv else { return unknown_command(b"", &[]) };
    let Some(container) = container_named(name) else {
        return not_implemented(name).unwrap_or_else(|| unknown_command(name, rest));
    };
    let [subcommand, ..] = rest else { return Error::Arity(container) };
    if let Some(error) = not_implemented(&[name, &b"|"[..], subcommand].concat()) {
        return error;
    }
    let subcommand = args::quote(subcommand, QUOTED_BYTES);
    Error::Other(format!("unknown subcommand '{subcommand}'. Try {container} HELP."))
}

/// A container is a first word that has subcommands, such as CONFIG.
fn container_named(word: &[u8]) -> Option<&'static str> {
    let subcommands = COMMANDS.iter().filter(|command| command.words() == 2);
    subcommands.map(Command::first_word).find(|container| args::is(word, container))
}

fn not_implemented(wire_name: &[u8]) -> Option<Error> {
    let name = listed_as_lacking(wire_name)?;
    Some(Error::Other(format!("'{name}' is a real Redis command, but not part of zscope")))
}

/// The name of the command that `argv` starts with, if Redis has it and zscope does not.
pub fn lacking_name(argv: &[Vec<u8>]) -> Option<String> {
    let with_subcommand = argv.get(..2).map(|words| words.join(&b'|'));
    listed_as_lacking(argv.first()?).or_else(|| listed_as_lacking(&with_subcommand?))
}

fn listed_as_lacking(wire_name: &[u8]) -> Option<String> {
    let known = NOT_IMPLEMENTED.split_ascii_whitespace().find(|known| args::is(wire_name, known))?;
    Some(known.to_ascii_uppercase().replace('|', " "))
}

fn unknown_command(name: &[u8], rest: Args) -> Error {
    let mut quoted = String::new();
    for arg in rest {
        if quoted.len() < QUOTED_BYTES {
            quoted += &format!("'{}' ", args::quote(arg, QUOTED_BYTES - quoted.len()));
        }
    }
    let lead = if rest.is_empty() { "" } else { ", with args beginning with: " };
    Error::Other(format!("unknown command '{}'{lead}{quoted}", args::quote(name, QUOTED_BYTES)))
}
