//! The prompt that stands before a command in a transcript.

use super::guess;
use super::lexer::Lexer;

/// `(venv) me@host ~ %` has four.
const MAX_PROMPT_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    /// `127.0.0.1:6379[1]>`, `redis 10.0.0.1:6379>`, `redis>` or `>`.
    Redis,
    /// `$`, `%`, `me@host:~$` or `[me@host ~]#`.
    Unix,
    /// `C:\Redis>` or `PS C:\Redis>`.
    Windows,
}

/// Moves past a prompt, if the line has one.
pub fn take(lexer: &mut Lexer) -> Option<Prompt> {
    let line = lexer.line();
    if guess::is_comment(line) || guess::starts_like_command(line) {
        return None;
    }
    let prompt = if take_unix(lexer) { Prompt::Unix } else { take_up_to_angle(lexer)? };
    lexer.skip_blanks();
    Some(prompt)
}

fn take_unix(lexer: &mut Lexer) -> bool {
    match lexer.peek() {
        sign @ ("$" | "%" | "❯") => lexer.eat(sign),
        "➜" => {
            take_zsh_arrow(lexer);
            true
        }
        _ => take_named(lexer),
    }
}

/// `➜ folder git:(main) ✗`, of which only the arrow is always there.
fn take_zsh_arrow(lexer: &mut Lexer) {
    lexer.eat("➜");
    lexer.skip_blanks();
    if !guess::starts_like_command(lexer.peek()) && !guess::is_shell(lexer.peek()) {
        lexer.eat(lexer.peek());
        lexer.skip_blanks();
    }
    if lexer.rest.starts_with("git:(") {
        lexer.eat(lexer.peek());
        lexer.skip_blanks();
        lexer.eat("✗");
    }
}

/// A few words that end in `$`, `#` or `%`. They name a user at a host, or redis-cli follows them.
fn take_named(lexer: &mut Lexer) -> bool {
    let mut ahead = *lexer;
    for _ in 0..MAX_PROMPT_WORDS {
        let word = ahead.take(ahead.peek().len());
        ahead.skip_blanks();
        if word.contains(['=', '"', '\'', '>']) || guess::is_shell(word) {
            return false;
        }
        let names_host = ahead.since(*lexer).contains('@');
        if word.ends_with(['$', '#', '%']) && (names_host || guess::is_cli(ahead.peek())) {
            *lexer = ahead;
            return true;
        }
    }
    false
}

fn take_up_to_angle(lexer: &mut Lexer) -> Option<Prompt> {
    let (before, _) = lexer.line().split_once('>')?;
    let address = before.strip_prefix("redis ").unwrap_or(before);
    let address = address.trim_end_matches("(subscribed mode)");
    let is_address = address.chars().all(|c| guess::is_in_name(c) || "[]()/".contains(c));
    let is_drive = before.get(1..3) == Some(":\\") && !guess::mentions_cli(before);
    let prompt = if is_drive || before == "PS" || before.starts_with("PS ") {
        Prompt::Windows
    } else if is_address || before == "not connected" {
        Prompt::Redis
    } else {
        return None;
    };
    lexer.take(before.len() + 1);
    Some(prompt)
}
