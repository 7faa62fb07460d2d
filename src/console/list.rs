//! Commands as the items of a list: `1. SADD s a`, or a bullet with the command in backticks.

use super::lexer::{Lexer, is_blank};

const BULLETS: [&str; 5] = ["- ", "* ", "+ ", "•", "·"];
/// Chinese marks take no space after them.
const AFTER_NUMBER: [&str; 7] = [". ", ") ", ".\t", ")\t", "、", "）", "．"];

/// Moves past a bullet or an item's number, and returns it.
pub fn take_mark<'a>(lexer: &mut Lexer<'a>) -> Option<&'a str> {
    let mut ahead = *lexer;
    if ahead.eat_any(&BULLETS).is_none() && !take_number(&mut ahead) {
        return None;
    }
    let mark = ahead.since(*lexer).trim_end();
    ahead.skip_blanks();
    *lexer = ahead;
    Some(mark)
}

fn take_number(lexer: &mut Lexer) -> bool {
    lexer.eat_any(&["(", "（"]);
    if lexer.take_while(|c| c.is_ascii_digit()).is_empty() {
        return false;
    }
    if lexer.eat_any(&AFTER_NUMBER).is_some() {
        return true;
    }
    // `1.SADD`, but not `1.5`.
    lexer.eat_any(&[".", ")"]).is_some() && lexer.rest.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// What stands between the backticks that a line starts with.
pub fn inline_code(line: &str) -> Option<&str> {
    let (code, _) = line.strip_prefix('`')?.split_once('`')?;
    Some(code.trim_matches(is_blank)).filter(|code| !code.is_empty())
}
