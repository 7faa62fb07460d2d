//! COMMAND and the HELP subcommands, which all read the table.

use super::args::is;
use super::{Args, COMMANDS, Command, Flag, Keys, Outcome, find, wire_name};
use crate::engine::context::Context;
use crate::engine::{Error, OrderedSet, Reply, glob};

fn first_words() -> OrderedSet<&'static str> {
    COMMANDS.iter().map(Command::first_word).collect()
}

fn subcommands(container: &str) -> impl Iterator<Item = &'static Command> {
    COMMANDS
        .iter()
        .filter(move |command| command.name.split_once(' ').is_some_and(|(first, _)| first == container))
}

fn categories(command: &Command) -> impl Iterator<Item = &'static str> {
    let speed = if command.has(Flag::Fast) { "fast" } else { "slow" };
    let by_flag = command.flags.iter().filter_map(|flag| flag.category());
    by_flag.chain(command.group.category()).chain([speed])
}

/// `name` is one of [`first_words`], or a subcommand's.
fn describe(name: &str) -> Reply {
    let command = COMMANDS.iter().find(|command| command.name == name);
    let statuses = |words: Vec<String>| Reply::Array(words.into_iter().map(Reply::Status).collect());
    let (first, last, step) = command.map_or(Keys::None, |command| command.keys).fixed_range();
    Reply::Array(vec![
        Reply::bulk(wire_name(name)),
        Reply::Int(command.map_or(-2, |command| command.arity.into())),
        statuses(command.iter().flat_map(|command| command.flags).map(|flag| flag.name().into()).collect()),
        Reply::Int(first.into()),
        Reply::Int(last.into()),
        Reply::Int(step.into()),
        statuses(command.into_iter().flat_map(categories).map(|category| format!("@{category}")).collect()),
        Reply::Array(Vec::new()),
        Reply::Array(Vec::new()),
        Reply::Array(subcommands(name).map(|command| describe(command.name)).collect()),
    ])
}

fn all_names() -> OrderedSet<&'static str> {
    first_words().into_iter().chain(COMMANDS.iter().map(|command| command.name)).collect()
}

pub fn info(_: &mut Context, args: Args) -> Outcome {
    let names = all_names();
    let named = |arg: &&[u8]| {
        names.iter().find(|name| is(arg, &wire_name(name))).map_or(Reply::Nil, |name| describe(name))
    };
    Ok(Reply::Array(if args.is_empty() {
        first_words().into_iter().map(describe).collect()
    } else {
        args.iter().map(named).collect()
    }))
}

pub fn count(_: &mut Context, _: Args) -> Outcome {
    Ok(Reply::count(first_words().len()))
}

pub fn list(cx: &mut Context, args: Args) -> Outcome {
    let mut names = all_names();
    match args {
        [] => {}
        [option, by, wanted] if is(option, "FILTERBY") => match by {
            _ if is(by, "MODULE") => names.clear(),
            _ if is(by, "PATTERN") => names.retain(|name| {
                glob::matches(&wanted.to_ascii_lowercase(), wire_name(name).as_bytes(), &cx.effort)
            }),
            _ if is(by, "ACLCAT") => {
                let in_category = COMMANDS
                    .iter()
                    .filter(|command| categories(command).any(|category| is(wanted, category)));
                names = in_category.map(|command| command.name).collect();
            }
            _ => return Err(Error::Syntax),
        },
        _ => return Err(Error::Syntax),
    }
    Ok(Reply::Array(names.into_iter().map(|name| Reply::bulk(wire_name(name))).collect()))
}

pub fn getkeys(_: &mut Context, argv: Args) -> Outcome {
    let command = find(argv).ok_or(Error::Fixed("Invalid command specified"))?;
    // A shard channel has a slot, but is no key.
    if command.keys == Keys::None || command.has(Flag::PubSub) {
        return Err(Error::Fixed("The command has no key arguments"));
    } else if !command.takes(argv.len()) {
        return Err(Error::Fixed("Invalid number of arguments specified for command"));
    }
    match command.keys.of(argv) {
        Some(keys) if !keys.is_empty() || command.has(Flag::NoMandatoryKeys) => {
            Ok(Reply::Array(keys.into_iter().map(Reply::bulk).collect()))
        }
        _ => Err(Error::Fixed("Invalid arguments specified for command")),
    }
}

pub fn help(cx: &mut Context, _: Args) -> Outcome {
    let container = cx.command.trim_end_matches(" HELP");
    let lines = subcommands(container)
        .map(|command| format!("{} {}", &command.name[container.len() + 1..], command.syntax));
    let heading = format!("{container} <subcommand> [<arg> ...]. zscope has these:");
    Ok(Reply::Array(
        [heading].into_iter().chain(lines).map(|line| Reply::Status(line.trim_end().into())).collect(),
    ))
}
