//! What redis-cli sends, given its flags, its arguments and what is piped into it.

use super::Shell;
use super::arguments::Argument;
use super::stream::{self, Line, Stream};
use crate::console::lexer::Lexer;
use crate::console::statement::{Statement, add_note};
use crate::console::syntax::Expectation;
use crate::console::{command, guess};
use crate::engine::Argv;
use crate::words::{Phrase, phrase};

/// Flags about the connection or the look of the output, neither of which there is a choice of here.
const IGNORED_WITH_VALUE: [&str; 12] =
    ["-h", "-p", "-a", "-u", "-s", "-t", "-i", "--user", "--pass", "--cacert", "--cert", "--key"];
const IGNORED_ALONE: [&str; 9] =
    ["-c", "-2", "-e", "--raw", "--no-raw", "--tls", "--no-auth-warning", "--insecure", "--pipe"];
/// Programs that run redis-cli for the user: `docker exec db redis-cli`.
const LAUNCHERS: [&str; 7] = ["docker", "docker-compose", "podman", "kubectl", "sudo", "time", "env"];
/// In double quotes these are one byte at redis-cli's prompt, but plain text to a shell.
const CLI_ESCAPES: [&str; 4] = ["\\n", "\\r", "\\t", "\\x"];
/// Commands whose whole effect is on the connection.
const LASTING: [&str; 3] = ["MULTI", "WATCH", "SELECT"];

/// What follows `redis-cli`, if that is the program that these arguments run.
pub fn arguments_of_cli<'s, 'a>(arguments: &'s [Argument<'a>]) -> Option<&'s [Argument<'a>]> {
    // A Windows path has lost its backslashes in the value.
    let is_cli = |argument: &Argument| guess::is_cli(argument.text()) || guess::is_cli(argument.written);
    let place = arguments.iter().position(is_cli)?;
    if place > 0 && !LAUNCHERS.contains(&arguments[0].text()) {
        return None;
    }
    Some(&arguments[place + 1..])
}

/// The command that these arguments spell.
pub fn statement(line: usize, arguments: &[Argument]) -> Result<Statement, Phrase> {
    let mut argv = Argv::new();
    let mut notes = Vec::new();
    let mut expected = Expectation::default();
    for (place, argument) in arguments.iter().enumerate() {
        let is_last = place + 1 == arguments.len();
        if argument.written == "--" && !is_last && expected.is_complete() {
            notes.push(phrase!("note.comment", mark = "--"));
            break;
        }
        let value = argument.value.clone()?;
        for note in &argument.notes {
            add_note(&mut notes, note.clone());
        }
        if argument.written.starts_with('"')
            && let Some(escape) = CLI_ESCAPES.into_iter().find(|escape| value.contains(escape))
        {
            add_note(&mut notes, phrase!("note.backslash", escape));
        }
        expected.accept(value.as_bytes());
        argv.push(value.into());
    }
    Ok(command::statement(line, argv, notes))
}

/// One run of redis-cli.
pub struct Call {
    /// `-n`, or the end of a `-u` address.
    pub database: Option<String>,
    /// `-e`: it tells the shell if Redis replied with an error.
    pub fails_on_error: bool,
    pub commands: Vec<Statement>,
}

#[derive(Default)]
struct Flags<'s> {
    database: Option<String>,
    /// `-r`.
    repeats: Option<u32>,
    /// `-x`.
    takes_last_word_from_input: bool,
    ignored: Vec<&'s str>,
}

impl Shell {
    pub(super) fn call_cli(
        &mut self,
        line: usize,
        mut arguments: &[Argument],
        input: Option<Stream>,
    ) -> Result<Call, Phrase> {
        let flags = take_flags(&mut arguments)?;
        let input = match input {
            Some(Stream::Replies) => return Err(phrase!("note.from_reply")),
            Some(Stream::Text(lines)) => Some(lines),
            None => None,
        };
        let mut commands = if arguments.is_empty() {
            piped_commands(input.unwrap_or_default())?
        } else {
            let command = given_command(line, arguments, &flags, input)?;
            self.repeat(command, flags.repeats)?
        };
        if let Some(first) = commands.first_mut() {
            if !flags.ignored.is_empty() {
                first.notes.push(phrase!("note.flags", flags = flags.ignored.join(" ")));
            }
            if let Some(database) = &flags.database {
                first.notes.push(phrase!("note.database", database));
            }
        }
        Ok(Call { fails_on_error: flags.ignored.contains(&"-e"), database: flags.database, commands })
    }

    fn repeat(&mut self, mut command: Statement, repeats: Option<u32>) -> Result<Vec<Statement>, Phrase> {
        let (Some(count), Ok(argv)) = (repeats, command.argv.clone()) else { return Ok(vec![command]) };
        let line = command.line;
        command.notes.push(phrase!("note.repeated", count));
        let mut commands = vec![command];
        for _ in 1..count {
            self.spend_round(argv.iter().map(Vec::len).sum())?;
            commands.push(Statement::new(line, argv.clone()));
        }
        Ok(commands)
    }
}

fn take_flags<'s>(arguments: &mut &'s [Argument]) -> Result<Flags<'s>, Phrase> {
    let mut flags = Flags::default();
    while let Some((first, rest)) = arguments.split_first()
        && first.text().starts_with('-')
    {
        *arguments = rest;
        let flag = first.text();
        let unusable = || phrase!("note.flag", flag);
        let mut take_value = || arguments.split_off_first().ok_or_else(unusable);
        match flag {
            "-n" => flags.database = Some(take_value()?.value.clone()?),
            "-r" => {
                let count = take_value()?.value.clone()?.parse().ok().filter(|count| *count > 0);
                flags.repeats = Some(count.ok_or_else(unusable)?);
            }
            "-x" => flags.takes_last_word_from_input = true,
            "-u" if let Some(database) = database_in(rest.first()) => {
                take_value()?;
                flags.database = Some(database);
            }
            _ if IGNORED_WITH_VALUE.contains(&flag) => {
                take_value()?;
                flags.ignored.push(flag);
            }
            _ if IGNORED_ALONE.contains(&flag) => flags.ignored.push(flag),
            _ => return Err(unusable()),
        }
    }
    Ok(flags)
}

/// The 2 of `redis://host:6379/2`.
fn database_in(address: Option<&Argument>) -> Option<String> {
    let (_, host_and_path) = address?.text().split_once("://")?;
    let (_, path) = host_and_path.rsplit_once('/')?;
    let database: u32 = path.parse().ok()?;
    (database > 0).then(|| database.to_string())
}

fn given_command(
    line: usize,
    arguments: &[Argument],
    flags: &Flags,
    input: Option<Vec<Line>>,
) -> Result<Statement, Phrase> {
    let mut command = statement(line, arguments)?;
    if flags.takes_last_word_from_input {
        let lines = input.ok_or_else(|| phrase!("note.flag", flag = "-x"))?;
        if let Ok(argv) = &mut command.argv {
            argv.push(stream::text_of(&lines).into());
        }
        command.notes.push(phrase!("note.last_word"));
    } else if input.is_some() {
        command.notes.push(phrase!("note.input_unused"));
    }
    if let Some(name) = LASTING.into_iter().find(|name| command.is(name)) {
        command.notes.push(phrase!("note.own_connection", name));
    }
    Ok(command)
}

fn piped_commands(lines: Vec<Line>) -> Result<Vec<Statement>, Phrase> {
    if lines.first().is_some_and(|first| first.text.starts_with('*')) {
        return Err(phrase!("note.protocol"));
    }
    let mut commands = Vec::new();
    for line in lines {
        let Some(mut command) = command::read(&mut Lexer::new(&line.text), line.number, None) else {
            continue;
        };
        command.notes.extend(line.notes);
        if commands.is_empty() {
            command.notes.push(phrase!("note.piped"));
        }
        commands.push(command);
    }
    Ok(commands)
}
