//! What a line is, judged by that line alone: a command for Redis, shell, Lua or a comment.
//!
//! The three languages share words. `set`, `echo` and `time` are both Redis's and the shell's, `for` and
//! `while` are both the shell's and Lua's, and `ttl` or `keys` may be a Lua variable.

use super::lexer::{Lexer, ends_word, is_blank};
use super::{list, monitor, prompt, shell};
use crate::engine::commands::{self, is_redis_command};

/// Programs that notes run between their Redis commands.
const PROGRAMS: &str = "apt apt-get brew cat cd curl docker grep kubectl ls make printf redis-benchmark \
                        redis-server seq sleep sudo systemctl tar wget yum";
const LUA_OPENERS: [&str; 8] = ["local", "return", "if", "for", "while", "repeat", "function", "do"];
/// In a program, what may follow a variable at the start of a line.
const OPERATORS: [&str; 13] = ["=", ":=", "==", "~=", "<", "<=", ">", ">=", "+", "-", "..", "and", "or"];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(ends_word).filter(|word| !word.is_empty())
}

fn first_word(line: &str) -> &str {
    words(line).next().unwrap_or_default()
}

pub fn is_one_word(line: &str) -> bool {
    words(line).count() == 1
}

/// A letter or a digit, in any script, or one of a name's marks.
pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-.:".contains(c)
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start_matches(is_blank);
    line.starts_with("```") || line.starts_with("~~~")
}

pub fn is_comment(line: &str) -> bool {
    ["#", "＃", "//", "--"].iter().any(|mark| line.starts_with(mark)) && !opens_lua(line)
}

pub fn is_command_name(word: &str) -> bool {
    // The first test is a look-up, and the second a search.
    commands::find(&[word]).is_some() || is_redis_command(word.as_bytes())
}

/// `redis-cli`, with any path before it.
pub fn is_cli(word: &str) -> bool {
    let file = word.rsplit(['/', '\\']).next().unwrap_or_default();
    matches!(file.trim_end_matches(".exe"), "redis-cli" | "valkey-cli")
}

pub fn mentions_cli(line: &str) -> bool {
    line.split(|c| is_blank(c) || "|;&(\"".contains(c)).any(is_cli)
}

pub fn starts_like_command(line: &str) -> bool {
    let first = first_word(line);
    is_command_name(first) || is_cli(first)
}

/// Whether a line is beyond doubt a command, even among replies or lines of a program.
pub fn is_surely_command(line: &str) -> bool {
    let mut lexer = Lexer::new(line);
    lexer.skip_blanks();
    if monitor::parse(lexer.rest).is_some() {
        return true;
    }
    list::take_mark(&mut lexer);
    prompt::take(&mut lexer);
    let line = lexer.rest.trim_matches(is_blank);
    let line = list::inline_code(line).unwrap_or(line);
    if is_comment(line) || words(line).nth(1).is_some_and(|second| OPERATORS.contains(&second)) {
        return false;
    }
    is_whole_command(line) || opens_shell_block(line) || runs_program(line)
}

/// In capitals a command's name is enough. In lower case it may be any word, so the rest must fit too.
fn is_whole_command(line: &str) -> bool {
    let argv: Vec<&str> = words(line.trim_end_matches(';')).collect();
    let Some(name) = argv.first() else { return false };
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        return is_command_name(name);
    }
    match commands::find(&argv) {
        Some(command) if command.takes_source() => argv.len() > 1,
        Some(command) => command.takes(argv.len()) && !line.ends_with(['{', '(', ',']),
        None => false,
    }
}

fn runs_program(line: &str) -> bool {
    let first = first_word(line);
    PROGRAMS.split(' ').any(|program| program == first) || mentions_cli(line)
}

/// Whether a line is for a shell, although no shell's prompt says so.
pub fn is_shell(line: &str) -> bool {
    match first_word(line) {
        "echo" => line.contains(['|', ';', '&']) && mentions_cli(line),
        "time" | "watch" => mentions_cli(line),
        "set" => sets_shell_options(line),
        "export" | "unset" => true,
        "function" => opens_shell_block(line),
        first if is_command_name(first) => false,
        first => {
            shell::assigned_name(first).is_some()
                || shell::starts_expansion(first)
                || opens_shell_block(line)
                || runs_program(line)
        }
    }
}

/// `set -e` or `set -euo pipefail`.
pub fn sets_shell_options(line: &str) -> bool {
    let is_options = |word: &str| word.starts_with('-') && word.chars().all(|c| "-euxo".contains(c));
    match words(line).collect::<Vec<_>>()[..] {
        ["set", options] | ["set", options, "pipefail"] => is_options(options),
        _ => false,
    }
}

/// A loop, an `if` or a function as a shell has them, and not as Lua or Python does.
fn opens_shell_block(line: &str) -> bool {
    let has_shell_joint = line.split(';').skip(1).any(|part| matches!(first_word(part), "do" | "then"));
    match words(line).take(4).collect::<Vec<_>>()[..] {
        ["for" | "while" | "until" | "if", ..] if has_shell_joint => true,
        ["for", header, ..] if header.starts_with("((") => true,
        ["for", _, "in", ..] => {
            let calls_function = line.replace("$(", "").contains('(');
            !calls_function && !line.trim_end().ends_with(':') && !words(line).any(|word| word == "do")
        }
        ["while", "true" | ":"] | ["case", _, "in"] => true,
        ["while" | "until" | "if", "[" | "[[" | "!" | "read" | "test", ..] => true,
        ["function", name, "{"] => !name.contains('(') || name.ends_with("()"),
        [name, "{"] => name.ends_with("()"),
        [first, ..] => first.starts_with("for((") || first.ends_with("(){"),
        [] => false,
    }
}

/// Ask [`is_shell`] first: a shell's loop starts with the same word.
pub fn opens_lua(line: &str) -> bool {
    let keyword = line.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    match keyword {
        // `function flush` is a command.
        "function" => line.contains('(') && !line.contains(['"', '\'']),
        "redis" => line.starts_with("redis.") && line.contains('('),
        "" => line.starts_with("#!lua") || line.starts_with("--[["),
        _ => LUA_OPENERS.contains(&keyword),
    }
}

/// The `<id>` at the start of `<id>:cart`.
pub fn leading_placeholder(text: &str) -> Option<&str> {
    let mut lexer = Lexer::new(text);
    let is_placeholder = lexer.eat("<") && !lexer.take_while(is_in_name).is_empty() && lexer.eat(">");
    is_placeholder.then_some(lexer.since(Lexer::new(text)))
}

/// The `<id>` in `user:<id>`. Markup with a closing tag is data.
pub fn placeholder(word: &str) -> Option<&str> {
    if word.contains("</") {
        return None;
    }
    leading_placeholder(&word[word.find('<')?..])
}
