//! Splits text into words as redis-cli does, and also as people type and paste them.

use crate::engine::commands::is_redis_command;
use crate::engine::quoting::unquote;

const CURLY_DOUBLE: [&str; 3] = ["”", "“", "\""];
const CURLY_SINGLE: [&str; 3] = ["’", "‘", "'"];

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

pub struct Lexer<'a> {
    /// What has not been read. Lines end in `\n` alone.
    pub rest: &'a str,
}

/// Besides Unicode's spaces, the invisible marks that copying from a page leaves behind.
pub fn is_blank(c: char) -> bool {
    (c.is_whitespace() && c != '\n') || matches!(c, '\u{feff}' | '\u{200b}')
}

fn ends_word(text: &str) -> bool {
    text.chars().next().is_none_or(|c| is_blank(c) || c == '\n')
}

impl<'a> Lexer<'a> {
    pub fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    pub fn skip_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, next)| next);
    }

    /// Moves to the command's next word, across a `\` at the end of a line. Whether there is one.
    pub fn has_word(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            match self.after_continuation() {
                Some(next_line) => self.rest = next_line,
                None => return !ends_word(self.rest),
            }
        }
    }

    /// The next word as it is written, up to the first blank.
    pub fn peek(&self) -> &'a str {
        self.rest.split(|c| is_blank(c) || c == '\n').next().unwrap_or_default()
    }

    /// A quote that opens a word may run over several lines; in a `script` even lines that look like commands.
    pub fn word(&mut self, script: bool) -> Result<Word, Unbalanced> {
        if let Some(word) = self.curly_word() {
            return Ok(word);
        }
        let bare = self.peek().split(['"', '\'']).next().unwrap_or_default();
        let start = self.rest;
        self.rest = &start[bare.len()..];
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.rest.starts_with(quote)) else {
            // `word\` continues the line too.
            if let Some(stem) = bare.strip_suffix('\\').filter(|stem| !stem.is_empty())
                && (Self { rest: &start[stem.len()..] }).after_continuation().is_some()
            {
                self.rest = &start[stem.len()..];
                return Ok(Word { bytes: stem.into(), quoting: Quoting::Bare });
            }
            return Ok(Word { bytes: bare.into(), quoting: Quoting::Bare });
        };

        let (text, after) = unquote(&self.rest.as_bytes()[1..], &[quote], quote == "\"").ok_or(Unbalanced)?;
        let (quoted, after) = self.rest.split_at(self.rest.len() - after.len());
        let starts_command = |line| is_redis_command(Self { rest: str::trim_start(line) }.peek().as_bytes());
        let may_not_run_on = |line| !bare.is_empty() || (!script && starts_command(line));
        if !ends_word(after) || quoted.lines().skip(1).any(may_not_run_on) {
            return Err(Unbalanced);
        }
        self.rest = after;
        Ok(Word { bytes: [bare.as_bytes(), &text].concat(), quoting: Quoting::Straight })
    }

    /// Curly quotes count only as a pair round a whole word; anywhere else they are data.
    fn curly_word(&mut self) -> Option<Word> {
        let opens = |quotes: &[&str; 3]| quotes[..2].iter().find_map(|quote| self.rest.strip_prefix(quote));
        let (inside, closing) =
            [CURLY_DOUBLE, CURLY_SINGLE].iter().find_map(|quotes| Some((opens(quotes)?, *quotes)))?;
        // Straight quotes close it only if no curly one does, since JSON may stand inside.
        let (bytes, after) = [&closing[..2], &closing[2..]].into_iter().find_map(|quotes| {
            // The end of the line stops the search too, but closes nothing.
            let (bytes, after) = unquote(inside.as_bytes(), &[quotes, &["\n"]].concat(), false)?;
            let (quoted, after) = inside.split_at(inside.len() - after.len());
            (!quoted.ends_with('\n')).then_some((bytes, after))
        })?;
        ends_word(after).then(|| {
            self.rest = after;
            Word { bytes, quoting: Quoting::Curly }
        })
    }

    fn after_continuation(&self) -> Option<&'a str> {
        self.rest.strip_prefix('\\')?.trim_start_matches(is_blank).strip_prefix('\n')
    }
}
