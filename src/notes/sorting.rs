//! Whether a block holds Redis commands, and which of its lines are commands, replies or neither.

use super::Block;
use super::asides::{self, Bare};
use super::printed::Printed;
use super::template::{self, Template};
use crate::console::{self, MAX_CLIENTS, Shell, Statement, guess};
use crate::engine::commands::{self, COMMANDS, Command, is_redis_command};
use crate::engine::{Argv, Millis};
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

const MAX_STATEMENTS: usize = 10_000;
/// Commands whose names also start lines of prose, SQL, HTTP, shell, a Dockerfile or redis.conf.
const COMMON_WORDS: &str = "append auth client cluster command config copy debug del discard dump echo eval \
    exec exists expire failover function get hello info keys latency memory migrate module monitor move multi \
    object persist ping publish quit readonly rename replicaof reset restore role save scan script select set \
    shutdown slaveof sort subscribe sync time touch type unlink wait watch";
/// Of those, the ones that a shell or redis.conf has, in lower case.
const SHELL_WORDS: &str = "command del echo eval exec info ping quit rename replicaof reset save script \
    shutdown slaveof sort sync time touch type unlink wait watch";
const PROGRAM_WORDS: &str = "def elif else elseif end endif for function if import local return while";
/// The console's reasons for not sending a line, where the line is a slip in a command.
const SLIPS: [&str; 4] = ["note.quotes", "note.quote_semicolon", "note.bad_wait", "note.too_much"];

pub struct Sorted {
    pub calls: Vec<Call>,
}

/// A line that is meant for Redis.
pub struct Call {
    pub statement: Statement,
    pub client: ClientId,
    pub printed: Option<Printed>,
    /// Why it is not run, if that is no fault of the note's.
    pub left_out: Option<Phrase>,
    /// The words of a line that is left out, of which some name keys that it would change.
    pub words: Argv,
}

/// What a statement turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Command,
    /// A command if it stands among commands: `GET name`, `set -x`.
    Doubtful,
    /// A command with a variable that the note does not set.
    Incomplete,
    Template(Template),
    /// A line of pseudocode or of another language.
    Program,
    /// Something for a shell to run, such as `docker run redis` or a pipeline.
    Shell,
    /// A reply without a prompt before it, or prose.
    Text,
}

struct SortedLine<'a> {
    statement: Statement,
    source: &'a str,
    sort: Sort,
    /// The lines between it and the next command.
    under: Vec<String>,
}

/// `None` if the block is not Redis's. The shell's variables last only if it is, or if it does no more than set them.
pub fn sort(block: &Block, shell: &mut Shell, now: Millis) -> Option<Sorted> {
    let bare = asides::take_off(block.text);
    let mut own_shell = shell.clone();
    let statements = own_shell.read(&bare.text, now).ok().filter(|all| all.len() <= MAX_STATEMENTS)?;
    let lines = sort_lines(statements, &bare, block.is_marked);
    let is_redis = holds_commands(&lines, block.is_marked);
    if is_redis || lines.is_empty() {
        *shell = own_shell;
    }
    is_redis.then(|| Sorted { calls: into_calls(lines, &bare) })
}

/// For text that is known to be commands, each with any reply that is printed for it.
pub fn calls_in(text: &str, shell: &mut Shell, now: Millis) -> Vec<Call> {
    let bare = asides::take_off(text);
    let statements = shell.read(&bare.text, now).unwrap_or_default();
    into_calls(sort_lines(statements, &bare, true), &bare)
}

fn sort_lines(statements: Vec<Statement>, bare: &Bare, is_marked: bool) -> Vec<SortedLine<'_>> {
    let sources: Vec<&str> = bare.text.lines().collect();
    let mut lines = Vec::new();
    for statement in statements {
        let source = sources.get(statement.line - 1).map_or("", |source| source.trim());
        let sort = sort_line(&statement, source, is_marked, bare);
        lines.push(SortedLine { under: statement.printed.clone(), statement, source, sort });
    }
    lines
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

fn sort_line(statement: &Statement, source: &str, is_marked: bool, bare: &Bare) -> Sort {
    let is_piped = guess::mentions_cli(source) && source.split_whitespace().any(|word| word == "|");
    if is_piped || statement.has_note("note.echo") {
        return Sort::Shell;
    }
    let is_prompted = statement.prompt.is_some() || guess::mentions_cli(source);
    let argv = match &statement.argv {
        Ok(argv) => argv,
        Err(_) => return sort_unsent(statement, source, is_prompted),
    };
    if !is_prompted && looks_like_program(source) {
        return Sort::Program;
    }
    let name = String::from_utf8_lossy(&argv[0]);
    let is_capitals = !name.contains(char::is_lowercase);
    let is_surely_meant = is_prompted || (is_capitals && argv.len() > 1) || is_marked;
    if !is_redis_command(&argv[0]) && !is_from_module(&name) {
        let is_misspelt = name.len() > 3
            && name.chars().all(|c| c.is_ascii_alphabetic())
            && COMMANDS.iter().any(|command| console::is_near(&name.to_uppercase(), command.first_word()));
        return match (is_misspelt && is_surely_meant && argv.len() > 1, is_prompted || is_marked) {
            (true, true) => Sort::Command,
            (true, false) => Sort::Doubtful,
            (false, _) => Sort::Text,
        };
    }

    let has_reply = !statement.printed.is_empty() || bare.asides.contains_key(&statement.line);
    match template::recognise(argv, source) {
        // `set` and `role` are replies too.
        Some(_) if argv.len() == 1 && !is_capitals && !is_prompted => Sort::Text,
        Some(Template::Surely) if !has_reply || !is_prompted => Sort::Template(Template::Surely),
        Some(Template::ByItself) if !has_reply => Sort::Template(Template::ByItself),
        _ if argv.len() == 1 && !is_prompted && commands::find(argv).is_none() => Sort::Doubtful,
        _ if !is_among(COMMON_WORDS, &name.to_lowercase()) => Sort::Command,
        // A bare `>` is also how Markdown quotes, and how other programs prompt.
        _ if is_marked
            || statement.prompt.as_ref().is_some_and(|name| name.contains("6379") || name == "redis") =>
        {
            Sort::Command
        }
        _ if guess::mentions_cli(source) => Sort::Command,
        _ if !is_capitals && name.contains(char::is_uppercase) && !is_prompted => Sort::Text,
        _ => Sort::Doubtful,
    }
}

fn sort_unsent(statement: &Statement, source: &str, is_prompted: bool) -> Sort {
    let is_command = guess::is_surely_command(source) && !guess::is_shell(source);
    if statement.has_note("note.bad_wait") {
        Sort::Doubtful
    } else if statement.has_note("note.lua") || statement.has_note("note.block") || looks_like_program(source)
    {
        Sort::Program
    } else if !is_command && !is_prompted {
        if guess::is_shell(source) { Sort::Shell } else { Sort::Text }
    } else if statement.has_note("note.placeholder") {
        Sort::Template(Template::Surely)
    } else if statement.has_note("note.variable") {
        Sort::Incomplete
    } else if SLIPS.iter().any(|key| statement.has_note(key)) {
        let is_common =
            source.split(' ').next().is_some_and(|name| is_among(COMMON_WORDS, &name.to_lowercase()));
        if is_common { Sort::Doubtful } else { Sort::Command }
    } else {
        Sort::Shell
    }
}

/// `JSON.SET` or `BF.ADD`.
fn is_from_module(name: &str) -> bool {
    let modules = "BF CF CMS FT GRAPH JSON TDIGEST TOPK TS";
    name.split_once('.').is_some_and(|(module, _)| is_among(modules, &module.to_uppercase()))
        && !name.contains('(')
}

fn looks_like_program(source: &str) -> bool {
    let mut words = source.split_whitespace();
    let first = words.next().unwrap_or_default();
    let assigns = words.take(2).any(|word| ["=", ":=", "+="].contains(&word));
    let calls = first.split_once('(').is_some_and(|(name, _)| !name.is_empty() && name.is_ascii());
    assigns || calls || source.ends_with('{') || is_among(PROGRAM_WORDS, &first.to_lowercase())
}

fn holds_commands(lines: &[SortedLine], is_marked: bool) -> bool {
    let count = |sort: Sort| lines.iter().filter(|line| line.sort == sort).count();
    let is_prose = |line: &&SortedLine| {
        line.sort == Sort::Text && line.source.contains(' ') && !console::output::is_reply(line.source)
    };
    let prose = lines.iter().filter(is_prose).count();
    let is_transcript =
        lines.iter().any(|line| line.sort == Sort::Command && line.statement.prompt.is_some());
    if count(Sort::Program) > 0 && !is_transcript && !is_marked {
        return false;
    }

    let sure = count(Sort::Command);
    let doubtful: Vec<&SortedLine> = lines.iter().filter(|line| line.sort == Sort::Doubtful).collect();
    let commands = sure + doubtful.len();
    if commands <= count(Sort::Template(Template::Surely)).max(count(Sort::Program)) {
        return false;
    }
    if sure > 0 {
        return is_transcript || 2 * commands >= prose;
    }
    // Common words alone are Redis only if most lines are in good form, and one is no other language's.
    let in_form: Vec<&&SortedLine> = doubtful.iter().filter(|line| is_in_form(line)).collect();
    let is_own =
        |line: &&&SortedLine| !line.source.split(' ').next().is_some_and(|name| is_among(SHELL_WORDS, name));
    let has_replies = lines.iter().any(|line| {
        console::output::is_typed_reply(line.source.trim_start_matches('+')) || !line.under.is_empty()
    });
    let others = doubtful.len() - in_form.len() + if has_replies { 0 } else { prose + count(Sort::Shell) };
    in_form.iter().any(is_own) && in_form.len() >= others + usize::from(!has_replies && others > 0)
}

/// Not `SET NAMES utf8;`, `GET /index.html`, `COPY . /app` or `set -o vi`.
fn is_in_form(line: &SortedLine) -> bool {
    let Ok(argv) = &line.statement.argv else { return false };
    let is_foreign = line.source.ends_with(';')
        || argv.get(1).is_some_and(|key| {
            matches!(key.first(), Some(b'/' | b'-' | b'.' | b'@')) || key.starts_with(b"http")
        });
    let fits = |command: &Command| command.takes(argv.len()) && !template::has_bad_options(argv);
    !is_foreign && commands::find(argv).map_or(line.statement.prompt.is_some(), fits)
}

fn into_calls(lines: Vec<SortedLine>, bare: &Bare) -> Vec<Call> {
    let mut kept: Vec<SortedLine> = Vec::new();
    let mut is_under_command = false;
    let mut wait = 0;
    for mut line in lines {
        wait += line.statement.wait_before;
        match line.sort {
            Sort::Text | Sort::Program | Sort::Shell | Sort::Template(Template::Surely) => {
                is_under_command &= line.sort == Sort::Text && line.statement.prompt.is_none();
                if let Some(command) = kept.last_mut() {
                    command.statement.wait_after += line.statement.wait_after;
                    if is_under_command {
                        command.under.push(line.source.into());
                        command.under.extend(line.under);
                    }
                }
            }
            _ => {
                line.statement.wait_before = std::mem::take(&mut wait);
                is_under_command = true;
                kept.push(line);
            }
        }
    }

    let starts: Vec<usize> = kept.iter().map(|line| line.statement.line).collect();
    let mut prompts = Vec::new();
    let mut calls = Vec::new();
    for (nth, line) in kept.into_iter().enumerate() {
        let statement = line.statement;
        let own_lines =
            statement.line..starts.get(nth + 1).map_or(usize::MAX, |next| *next.max(&statement.line));
        // A loop's rounds share a line, and its aside is about none of them.
        let is_alone = nth == 0 || starts[nth - 1] != statement.line;
        let aside = bare.asides.range(own_lines).next().filter(|_| is_alone);
        let printed = Printed::under(&line.under, statement.prompt.is_some())
            .or(aside.map(|(_, aside)| Printed::beside(aside)));
        let left_out = match (&statement.argv, line.sort) {
            (_, Sort::Incomplete) => Some(phrase!("notes.variable")),
            (Ok(argv), _) => lacking_name(argv).map(|name| phrase!("notes.lacking", name)),
            (Err(_), _) => None,
        };
        calls.push(Call {
            client: statement.client.unwrap_or_else(|| client_at(statement.prompt.as_deref(), &mut prompts)),
            words: statement.argv.clone().unwrap_or_else(|_| line.source.split(' ').map(Vec::from).collect()),
            statement,
            printed,
            left_out,
        });
    }
    calls
}

/// The name of a real command that zscope does not have.
fn lacking_name(argv: &Argv) -> Option<String> {
    let name = String::from_utf8_lossy(&argv[0]).to_uppercase();
    commands::lacking_name(argv).or(is_from_module(&name).then_some(name))
}

/// Each different prompt is a client. `known` holds those so far.
fn client_at(prompt: Option<&str>, known: &mut Vec<String>) -> ClientId {
    // redis-cli adds `[1]` and `(TX)` to its prompt, and authors shorten it as they please.
    let name =
        prompt.unwrap_or_default().split(['[', '(']).next().unwrap_or_default().trim_start_matches("redis ");
    let name = if ["redis", "127.0.0.1:6379", "localhost:6379"].contains(&name) { "" } else { name };
    if prompt.is_none() {
        return ClientId::FIRST;
    }
    let place = known.iter().position(|own| own == name).unwrap_or_else(|| {
        known.push(name.into());
        known.len() - 1
    });
    ClientId(1 + place.min(MAX_CLIENTS - 1) as u32)
}
