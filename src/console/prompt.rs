//! What stands before a command in a transcript: a prompt, and redis-cli with its flags.

use super::lexer::Lexer;
use crate::engine::commands::is_redis_command;
use crate::words::{Phrase, phrase};

const FLAGS_WITH_VALUE: [&str; 11] =
    ["-h", "-p", "-a", "-u", "-s", "-t", "--user", "--pass", "--cacert", "--cert", "--key"];
const FLAGS_ALONE: [&str; 8] =
    ["-c", "-2", "-e", "--raw", "--no-raw", "--tls", "--no-auth-warning", "--insecure"];

/// `127.0.0.1:6379[1]>`, `redis 10.0.0.1:6379>`, `redis>` or `>`; or a shell's `$`, `%`, `me@host:~$` or `[me@host ~]#`.
pub fn length(line: &str) -> Option<usize> {
    let first = line.split(' ').next()?;
    if ["$", "%", "❯", "➜"].contains(&first) || (first.contains('@') && first.ends_with(['$', '#', '%']))
    {
        return Some(first.len());
    } else if line.starts_with('[') && first.contains('@') {
        return line.find("]$").or(line.find("]#")).map(|at| at + 2);
    }
    let (prompt, _) = line.split_once('>').filter(|_| !is_redis_command(first.as_bytes()))?;
    let address = prompt.strip_prefix("redis ").unwrap_or(prompt);
    let is_address = address.chars().all(|c| super::is_in_word(c) || ".:-_[]()/".contains(c));
    (is_address || prompt.starts_with("PS ")).then_some(prompt.len() + 1)
}

/// Whether a line can only be what redis-cli printed.
pub fn is_reply(line: &str) -> bool {
    let is_numbered = line.split_once(") ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let starts = ["(integer) ", "(nil)", "(error) ", "(empty ", "(double) "];
    is_numbered
        || starts.iter().any(|start| line.starts_with(start))
        || ["OK", "PONG", "QUEUED"].contains(&line.trim_end())
        || (line.starts_with('"') && line.trim_end().ends_with('"') && !line.contains("\" "))
}

fn take<'a>(lexer: &mut Lexer<'a>) -> &'a str {
    let word = if lexer.has_word() { lexer.peek() } else { "" };
    lexer.rest = &lexer.rest[word.len()..];
    word
}

/// Returns the database that `-n` names.
pub fn skip_redis_cli<'a>(lexer: &mut Lexer<'a>, notes: &mut Vec<Phrase>) -> Result<Option<&'a str>, Phrase> {
    let mut ahead = Lexer { rest: lexer.rest };
    let mut word = take(&mut ahead);
    let is_cli = |word: &str| {
        word.rsplit(['/', '\\']).next().is_some_and(|name| name.trim_end_matches(".exe") == "redis-cli")
    };
    if ["docker", "sudo", "kubectl"].contains(&word) {
        while !word.is_empty() && !is_cli(word) {
            word = take(&mut ahead);
        }
    }
    if !is_cli(word) {
        return Ok(None);
    }
    let (mut database, mut ignored) = (None, Vec::new());
    while ahead.has_word() && ahead.peek().starts_with('-') {
        match take(&mut ahead) {
            "-n" => database = Some(take(&mut ahead)),
            flag if FLAGS_ALONE.contains(&flag) => ignored.push(flag),
            flag if FLAGS_WITH_VALUE.contains(&flag) && ahead.has_word() && ahead.word(false).is_ok() => {
                ignored.push(flag)
            }
            flag => return Err(phrase!("note.flag", flag)),
        }
    }
    notes.extend((!ignored.is_empty()).then(|| phrase!("note.flags", flags = ignored.join(" "))));
    notes.extend(database.map(|database| phrase!("note.database", database)));
    lexer.rest = ahead.rest;
    Ok(database)
}
