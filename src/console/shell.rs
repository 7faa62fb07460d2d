//! The shell that articles take for granted: variables, arithmetic and `date`, on the virtual clock.

use super::lexer::{Lexer, is_blank};
use crate::engine::Millis;
use crate::structures::random::{Random, Stream};
use crate::words::{Phrase, phrase};

/// The time wherever a run must be the same for everyone.
pub const EPOCH: Millis = 1_782_000_000_000;
const PROCESS_ID: &str = "4242";
const MAX_DEPTH: u32 = 32;

#[derive(Clone)]
pub struct Shell {
    variables: Vec<(String, String)>,
    random: Random,
    now: Millis,
    /// The bytes that expansion may still make, so that a variable cannot double without end.
    room: usize,
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(is_in_name).len())
}

fn starts_expansion(text: &str) -> bool {
    text.starts_with("`date ")
        || text
            .strip_prefix('$')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "_({$".contains(c)))
}

fn has_expansion(text: &str) -> bool {
    text.match_indices(['$', '`']).any(|(at, _)| starts_expansion(&text[at..]))
}

/// As in `user:<id>`. Markup with a closing tag is data.
pub fn placeholder(word: &str) -> Option<&str> {
    let rest = &word[word.find('<')?..];
    let found = &rest[..=rest.find('>')?];
    let is_name = found.len() > 2
        && found[1..found.len() - 1].chars().all(|c| super::is_in_word(c) || "_-.:".contains(c));
    (is_name && !word.contains("</")).then_some(found)
}

pub fn would_rewrite(word: &str) -> bool {
    has_expansion(word) || placeholder(word).is_some()
}

impl Shell {
    pub fn new(seed: u32) -> Self {
        Self { variables: Vec::new(), random: Random::new(seed.into(), Stream::Shell), now: EPOCH, room: 0 }
    }

    pub(super) fn begin(&mut self, now: Millis, room: usize) {
        (self.now, self.room) = (now, room);
    }

    /// Whether the line is `NAME=value`, which it then carries out.
    pub(super) fn assign(&mut self, lexer: &mut Lexer) -> Result<bool, Phrase> {
        let line = lexer.line().trim_start_matches(is_blank);
        let (name, rest) = split_name(line.strip_prefix("export ").unwrap_or(line));
        let Some(rest) = rest.strip_prefix('=').filter(|_| name.starts_with(|c: char| !c.is_ascii_digit()))
        else {
            return Ok(false);
        };
        let mut value = Lexer { rest };
        let text = match self.bare_word(&mut value)? {
            Some(text) => text,
            None => {
                let mut bytes = value.word(false).map_err(|_| phrase!("note.quotes"))?.bytes;
                rest.starts_with('"').then(|| self.expand_quoted(&mut bytes));
                String::from_utf8_lossy(&bytes).into()
            }
        };
        if value.has_word() && !value.rest.starts_with(['#', ';']) {
            return Err(phrase!("note.assignment", name));
        }
        self.variables.retain(|(other, _)| other != name);
        self.variables.push((name.into(), text));
        Ok(true)
    }

    /// The next word, if it is not in quotes and has something to expand. That may hold spaces.
    pub(super) fn bare_word(&mut self, lexer: &mut Lexer) -> Result<Option<String>, Phrase> {
        let first = lexer.peek();
        if !(has_expansion(first) || first.ends_with("`date"))
            || first.starts_with(['“', '‘'])
            || first.split('$').next().is_some_and(|lead| lead.contains(['"', '\'']))
        {
            return Ok(None);
        }
        self.expand(&mut lexer.rest, |c| is_blank(c) || c == '\n', 0).map(Some)
    }

    /// redis-cli would take all in double quotes as data, so what cannot be expanded is left, with a note.
    pub(super) fn expand_quoted(&mut self, bytes: &mut Vec<u8>) -> Option<Phrase> {
        let word = str::from_utf8(bytes).ok().filter(|text| has_expansion(text))?.to_owned();
        let Ok(value) = self.expand(&mut &word[..], |_| false, 0) else {
            return Some(phrase!("note.kept", word));
        };
        *bytes = value.clone().into_bytes();
        Some(phrase!("note.expanded", word, value))
    }

    fn expand(&mut self, rest: &mut &str, ends: fn(char) -> bool, depth: u32) -> Result<String, Phrase> {
        let mut text = String::new();
        while let Some(c) = rest.chars().next().filter(|c| !ends(*c)) {
            if starts_expansion(rest) {
                let value = self.expansion(rest, depth + 1)?;
                self.room = self.room.checked_sub(value.len()).ok_or(phrase!("note.too_much"))?;
                text += &value;
            } else {
                text.push(c);
                *rest = &rest[c.len_utf8()..];
            }
        }
        Ok(text)
    }

    fn expansion(&mut self, rest: &mut &str, depth: u32) -> Result<String, Phrase> {
        let (start, line) = (*rest, rest.split('\n').next().unwrap_or_default());
        let unknown =
            |length: usize| phrase!("note.shell", word = &line[..line.floor_char_boundary(length.min(60))]);
        let closing = |open: char, close: char| {
            let mut level = 0;
            line.char_indices()
                .skip(1)
                .find(|(_, c)| {
                    level += i32::from(*c == open) - i32::from(*c == close);
                    level <= 0 && *c == close
                })
                .map(|(at, _)| at + 1)
                .filter(|_| depth < MAX_DEPTH)
                .ok_or_else(|| unknown(line.len()))
        };
        let length = match line.as_bytes() {
            [b'`', ..] => closing('\0', '`')?,
            [_, b'(', ..] => closing('(', ')')?,
            [_, b'{', ..] => closing('{', '}')?,
            [_, b'$', ..] => 2,
            _ => 1 + split_name(&line[1..]).0.len(),
        };
        let written = &line[..length];
        *rest = &start[length..];
        if let Some(mut sum) = written.strip_prefix("$((").and_then(|inside| inside.strip_suffix("))")) {
            let sum = self.expand(&mut sum, |_| false, depth)?.replace(is_blank, "");
            let mut unread = &sum[..];
            let value = self.sum(&mut unread, 0, depth)?.filter(|_| unread.is_empty());
            return value
                .map(|value| value.to_string())
                .ok_or_else(|| phrase!("note.arithmetic", word = written));
        } else if written.starts_with("$(") || written.starts_with('`') {
            let command = written.replace(|c| "$()`'\"".contains(c) || is_blank(c), "");
            return match command.strip_prefix("date").map(|rest| rest.trim_start_matches("-u")) {
                Some("+%s") => Ok((self.now / 1000).to_string()),
                Some("+%s%3N") => Ok(self.now.to_string()),
                Some("+%s%6N") => Ok(format!("{}000", self.now)),
                Some("+%s%N") => Ok(format!("{}000000", self.now)),
                _ => Err(unknown(length)),
            };
        }
        let name = written[1..].trim_matches(['{', '}']);
        if name == "$" {
            Ok(PROCESS_ID.into())
        } else if name.chars().all(is_in_name) {
            self.variable(name)
        } else {
            Err(unknown(length))
        }
    }

    fn variable(&mut self, name: &str) -> Result<String, Phrase> {
        Ok(match (self.variables.iter().find(|(own, _)| own == name), name) {
            (Some((_, value)), _) => value.clone(),
            (None, "RANDOM") => self.random.below(32_768).to_string(),
            (None, "now_ms") => self.now.to_string(),
            (None, "now_ts" | "EPOCHSECONDS") => (self.now / 1000).to_string(),
            (None, _) => return Err(phrase!("note.variable", name)),
        })
    }

    /// As far as its operators bind more tightly than `limit`. `None` for one that a shell would refuse, or that overflows.
    fn sum(&mut self, rest: &mut &str, limit: u8, depth: u32) -> Result<Option<i64>, Phrase> {
        let eat =
            |rest: &mut &str, symbol: &str| rest.strip_prefix(symbol).map(|after| *rest = after).is_some();
        let mut value = if depth > MAX_DEPTH {
            None
        } else if eat(rest, "-") {
            self.sum(rest, 3, depth + 1)?.and_then(i64::checked_neg)
        } else if eat(rest, "(") {
            self.sum(rest, 0, depth + 1)?.filter(|_| eat(rest, ")"))
        } else {
            let name;
            (name, *rest) = split_name(rest);
            if name.starts_with(|c: char| !c.is_ascii_digit()) {
                self.variable(name)?.parse().ok()
            } else {
                name.parse().ok()
            }
        };
        type Operator = (&'static str, u8, fn(i64, i64) -> Option<i64>);
        let operators: [Operator; 6] = [
            ("**", 3, |a, b| a.checked_pow(b.try_into().ok()?)),
            ("*", 2, i64::checked_mul),
            ("/", 2, i64::checked_div),
            ("%", 2, i64::checked_rem),
            ("+", 1, i64::checked_add),
            ("-", 1, i64::checked_sub),
        ];
        while let Some(left) = value
            && let Some((symbol, priority, apply)) = operators
                .into_iter()
                .find(|(symbol, ..)| rest.starts_with(symbol))
                .filter(|(_, priority, _)| *priority > limit)
        {
            eat(rest, symbol);
            value = self.sum(rest, priority.min(2), depth + 1)?.and_then(|right| apply(left, right));
        }
        Ok(value)
    }
}
