//! What authors write beside a command: `INCR n => 11`, `SADD s a # returns 1`, `LPUSH l a (now it has one)`.
//!
//! The console would send these as arguments, so they are taken off before it reads the block.

use std::collections::BTreeMap;

use crate::console::guess;
use crate::words::narrow;

const ARROWS: [&str; 6] = ["==>", "-->", "=>", "->", "→", "⇒"];
const COMMENT_MARKS: [&str; 4] = ["#", "＃", "//", "--"];
/// In lower case, and each before any that it starts with.
const REPLY_WORDS: [&str; 17] = [
    "returns",
    "returned",
    "return",
    "replies",
    "reply",
    "result",
    "outputs",
    "output",
    "prints",
    "返回结果",
    "返回值",
    "返回",
    "输出结果",
    "输出",
    "结果为",
    "结果是",
    "结果",
];
const CLIENT_WORDS: [&str; 6] = ["client", "session", "terminal", "客户端", "终端", "会话"];

/// What may be the reply to the command on its line, or to the one above it.
pub struct Aside {
    pub text: String,
    /// It follows an arrow outside any comment, where even a bare word is a reply.
    pub follows_arrow: bool,
}

/// A block without its asides. Its lines keep their numbers.
pub struct Bare {
    pub text: String,
    /// By line, from 1.
    pub asides: BTreeMap<usize, Aside>,
}

pub fn take_off(text: &str) -> Bare {
    let mut bare = Bare { text: String::new(), asides: BTreeMap::new() };
    let lines: Vec<&str> = text.lines().collect();
    // In such a block, a comment between two commands is about the one below it.
    let comments_lead = lines
        .iter()
        .find(|line| !line.trim().is_empty())
        .is_some_and(|line| guess::is_comment(line.trim()) && !line.contains("zscope"));
    for (index, line) in lines.iter().enumerate() {
        let (kept, aside) = split(line.trim_end());
        let follows_line = index > 0 && !lines[index - 1].trim().is_empty();
        let precedes_line = lines.get(index + 1).is_some_and(|next| guess::is_surely_command(next));
        let is_about_next =
            comments_lead && precedes_line && !ARROWS.iter().any(|arrow| line.contains(arrow));
        if let Some(aside) = aside
            && (!kept.trim().is_empty() || (follows_line && !is_about_next))
        {
            bare.asides.insert(index + 1, aside);
        }
        bare.text += &respelt(kept);
        bare.text.push('\n');
    }
    bare
}

fn split(line: &str) -> (&str, Option<Aside>) {
    let text = line.trim_start();
    if let Some(reply) = after_arrow(text) {
        return ("", Some(Aside { text: reply.into(), follows_arrow: true }));
    }
    if guess::is_comment(text) {
        return match reply_in_comment(text) {
            Some(aside) => ("", Some(aside)),
            None => (line, None),
        };
    }
    if !guess::is_surely_command(line) {
        return (line, None);
    }
    for start in starts_of_unquoted_words(line).into_iter().skip(1) {
        let (before, rest) = line.split_at(start);
        if let Some(reply) = after_arrow(rest) {
            return (before, Some(Aside { text: reply.into(), follows_arrow: true }));
        }
        if guess::is_comment(rest)
            && let Some(aside) = reply_in_comment(rest)
        {
            return (before, Some(aside));
        }
        if rest.starts_with("# ") || rest.starts_with("// ") || is_parenthesis(rest) {
            return (before, None);
        }
    }
    (line, None)
}

fn after_arrow(text: &str) -> Option<&str> {
    let reply = ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow))?.trim();
    (!reply.is_empty()).then_some(reply)
}

fn reply_in_comment(comment: &str) -> Option<Aside> {
    let text = COMMENT_MARKS.iter().find_map(|mark| comment.strip_prefix(mark))?.trim();
    let after_word = |word: &&str| {
        let start = text.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word))?;
        Some(text[start.len()..].trim_start_matches(|c| matches!(narrow(c), ' ' | ':')))
    };
    let is_typed = ["(integer) ", "(nil)", "(error) ", "(empty "].iter().any(|start| text.starts_with(start));
    let reply = if is_typed {
        text
    } else {
        after_arrow(text).or_else(|| REPLY_WORDS.iter().find_map(after_word))?
    };
    Some(Aside { text: reply.trim_end_matches(['。', ';']).into(), follows_arrow: false })
}

/// `(now it has one)`, but not the open end of a range, as in `(a (b`.
fn is_parenthesis(rest: &str) -> bool {
    let is_enclosed = rest.starts_with(['(', '（']) && rest.ends_with([')', '）']);
    is_enclosed
        && rest.contains(|c: char| c == ' ' || !c.is_ascii())
        && rest.matches(['(', '（']).count() == 1
}

fn starts_of_unquoted_words(line: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut quote = None;
    let mut previous = ' ';
    for (place, c) in line.char_indices() {
        match quote {
            Some(closer) if c == closer && previous != '\\' => quote = None,
            Some(_) => {}
            None if previous.is_whitespace() && !c.is_whitespace() => {
                starts.push(place);
                quote = Some(c).filter(|c| ['"', '\''].contains(c));
            }
            None => {}
        }
        previous = c;
    }
    starts
}

/// Lines that mean something here, in words that the console knows.
fn respelt(line: &str) -> String {
    let text = line.trim_start().trim_start_matches("$ ");
    if let Some(seconds) = text.strip_prefix("sleep ").and_then(|rest| rest.split_whitespace().next())
        && seconds.parse::<f64>().is_ok()
    {
        return format!("# zscope: wait {seconds}s");
    }
    // The console takes no prompt with a space in it, such as `Client A>`.
    if let Some((name, command)) = text.split_once('>')
        && let Some((word, letter)) = name.split_once(' ')
        && CLIENT_WORDS.contains(&word.to_lowercase().as_str())
        && letter.len() <= 2
    {
        return format!("{word}{}>{command}", letter.trim());
    }
    line.into()
}
