//! Splits text into words as redis-cli does, and also as people type and paste them.

use super::guess;
use crate::engine::Argv;
use crate::engine::quoting::unquote;

/// A pair of curly quotes, and the straight quote that it stands for.
struct Curly {
    pair: [&'static str; 2],
    straight: &'static str,
}

const CURLY_QUOTES: [Curly; 2] =
    [Curly { pair: ["“", "”"], straight: "\"" }, Curly { pair: ["‘", "’"], straight: "'" }];

pub struct Word {
    pub bytes: Vec<u8>,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Bare,
    Straight,
    Curly,
}

pub struct Unbalanced;

/// A place in a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    /// What has not been read. Lines end in `\n` alone.
    pub rest: &'a str,
}

/// Besides Unicode's spaces, the invisible marks that copying from a page leaves behind.
pub fn is_blank(c: char) -> bool {
    (c.is_whitespace() && c != '\n') || matches!(c, '\u{feff}' | '\u{200b}')
}

pub fn ends_word(c: char) -> bool {
    is_blank(c) || c == '\n'
}

fn is_at_end_of_word(text: &str) -> bool {
    text.chars().next().is_none_or(ends_word)
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The rest of the current line.
    pub fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    /// The next word as it is written, up to the first blank.
    pub fn peek(&self) -> &'a str {
        self.rest.split(ends_word).next().unwrap_or_default()
    }

    /// What has been read since the lexer stood at `start`.
    pub fn since(&self, start: Self) -> &'a str {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    /// Moves past so many bytes, and returns them.
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_wanted).len())
    }

    pub fn take_char(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.take(next.len_utf8());
        Some(next)
    }

    /// Moves past `text` if that comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest.starts_with(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }

    /// Moves past the first of `choices` that comes next.
    pub fn eat_any(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|choice| self.eat(choice))
    }

    pub fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    pub fn skip_to_end_of_line(&mut self) {
        self.take(self.line().len());
    }

    pub fn skip_line(&mut self) {
        self.skip_to_end_of_line();
        self.eat("\n");
    }

    /// Moves past a `\` at the end of a line, if that comes next.
    pub fn eat_continuation(&mut self) -> bool {
        let mut ahead = *self;
        if !ahead.eat("\\") {
            return false;
        }
        ahead.skip_blanks();
        if !ahead.eat("\n") {
            return false;
        }
        *self = ahead;
        true
    }

    /// Moves to the command's next word, across a `\` at the end of a line. Whether there is one.
    pub fn has_word(&mut self) -> bool {
        self.skip_blanks();
        while self.eat_continuation() {
            self.skip_blanks();
        }
        !is_at_end_of_word(self.rest)
    }

    /// A quote that opens a word may run over several lines, in a script even over lines that start
    /// like commands.
    pub fn word(&mut self, is_script: bool) -> Result<Word, Unbalanced> {
        if let Some(bytes) = self.curly_word() {
            return Ok(Word { bytes, quoting: Quoting::Curly });
        }
        let bare = self.bare_part();
        if !self.rest.starts_with(['"', '\'']) {
            return Ok(Word { bytes: bare.into(), quoting: Quoting::Bare });
        }

        let (quote, inside) = self.rest.split_at(1);
        let (text, after) = unquote(inside.as_bytes(), &[quote], quote == "\"").ok_or(Unbalanced)?;
        let (quoted, after) = self.rest.split_at(self.rest.len() - after.len());
        // The quote in `it's` must close on its own line.
        let runs_on = !bare.is_empty() && quoted.contains('\n');
        let swallows_command = !is_script && quoted.lines().skip(1).any(guess::starts_like_command);
        if runs_on || swallows_command || !is_at_end_of_word(after) {
            return Err(Unbalanced);
        }
        self.rest = after;
        Ok(Word { bytes: [bare.as_bytes(), &text].concat(), quoting: Quoting::Straight })
    }

    /// The rest of the line's words, with nothing expanded. `None` if a quote is not closed.
    pub fn words(mut self) -> Option<Argv> {
        let mut words = Vec::new();
        while self.has_word() {
            words.push(self.word(false).ok()?.bytes);
        }
        Some(words)
    }

    /// Up to a quote or the word's end. The `\` of `word\` is left, to continue the line.
    fn bare_part(&mut self) -> &'a str {
        let bare = self.peek().split(['"', '\'']).next().unwrap_or_default();
        if let Some(stem) = bare.strip_suffix('\\')
            && !stem.is_empty()
            && Self::new(&self.rest[stem.len()..]).eat_continuation()
        {
            return self.take(stem.len());
        }
        self.take(bare.len())
    }

    /// Curly quotes count only as a pair round a whole word; anywhere else they are data.
    pub fn curly_word(&mut self) -> Option<Vec<u8>> {
        let mut ahead = *self;
        let curly = CURLY_QUOTES.iter().find(|curly| ahead.eat_any(&curly.pair).is_some())?;
        // A straight quote closes it only if no curly one does, since JSON may stand inside.
        let bytes = match ahead.up_to_closing(&curly.pair) {
            Some(bytes) => bytes,
            None => ahead.up_to_closing(&[curly.straight])?,
        };
        if !is_at_end_of_word(ahead.rest) {
            return None;
        }
        *self = ahead;
        Some(bytes)
    }

    /// Moves past the first of `quotes` on this line, and returns what stands before it.
    fn up_to_closing(&mut self, quotes: &[&str]) -> Option<Vec<u8>> {
        let stops = [quotes, &["\n"]].concat();
        let (bytes, after) = unquote(self.rest.as_bytes(), &stops, false)?;
        let length = self.rest.len() - after.len();
        if self.rest[..length].ends_with('\n') {
            return None;
        }
        self.take(length);
        Some(bytes)
    }
}
