//! Source text to tokens, for the compiler and for highlighting.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::number;

const KEYWORDS: [&str; 21] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];
/// The longer come first.
const SYMBOLS: [&str; 26] = [
    "...", "..", "==", "~=", "<=", ">=", "+", "-", "*", "/", "%", "^", "#", "<", ">", "=", "(", ")", "{",
    "}", "[", "]", ";", ":", ",", ".",
];

#[derive(Clone, Default, PartialEq)]
pub enum Kind {
    Name,
    Number(f64),
    Text(Vec<u8>),
    /// A keyword or a symbol.
    Fixed(&'static str),
    /// A byte that Lua has no use for.
    Stray,
    #[default]
    End,
}

#[derive(Clone, Default)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Where it ends.
    pub line: u32,
}

pub struct SyntaxError {
    pub line: u32,
    pub message: String,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub source: &'a [u8],
    at: usize,
    /// Where the token that is being read begins.
    start: usize,
    line: u32,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self { source, at: 0, start: 0, line: 1 }
    }

    pub fn next_token(&mut self) -> Result<Token, SyntaxError> {
        self.skip_blanks()?;
        let kind = match self.source[self.at..] {
            [] => Kind::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                self.skip_while(is_in_name);
                KEYWORDS
                    .into_iter()
                    .find(|word| *word.as_bytes() == self.source[self.start..self.at])
                    .map_or(Kind::Name, Kind::Fixed)
            }
            [quote @ (b'"' | b'\''), ..] => Kind::Text(self.quoted(quote)?),
            [b'[', b'[' | b'=', ..] => {
                let level = self.long_bracket(b'[').ok_or_else(|| {
                    self.at += 1;
                    self.skip_while(|byte| byte == b'=');
                    self.error("invalid long string delimiter")
                })?;
                Kind::Text(self.long(level, "string")?)
            }
            _ => {
                let symbol =
                    SYMBOLS.into_iter().find(|symbol| self.source[self.at..].starts_with(symbol.as_bytes()));
                self.at += symbol.map_or(1, str::len);
                symbol.map_or(Kind::Stray, Kind::Fixed)
            }
        };
        Ok(Token { kind, span: self.start..self.at, line: self.line })
    }

    fn error(&self, message: &str) -> SyntaxError {
        SyntaxError {
            line: self.line,
            message: format!(
                "{message} near '{}'",
                String::from_utf8_lossy(&self.source[self.start..self.at])
            ),
        }
    }

    fn error_in_string(&self, message: &str, so_far: &[u8]) -> SyntaxError {
        let near = quoted_in_error(&[&self.source[self.start..=self.start], so_far].concat());
        SyntaxError { line: self.line, message: format!("{message} near '{near}'") }
    }

    fn unfinished(&self, what: &str) -> SyntaxError {
        SyntaxError { line: self.line, message: format!("unfinished {what} near '<eof>'") }
    }

    fn peek(&self) -> Option<u8> {
        self.source.get(self.at).copied()
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.source[self.at..].iter().take_while(|byte| wanted(**byte)).count();
    }

    /// Whether there was one. CR LF and LF CR each count once.
    fn skip_newline(&mut self) -> bool {
        self.at += match self.source[self.at..] {
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return false,
        };
        self.line += 1;
        true
    }

    fn skip_blanks(&mut self) -> Result<(), SyntaxError> {
        loop {
            self.skip_while(|byte| b" \t\x0b\x0c".contains(&byte));
            self.start = self.at;
            if self.source[self.at..].starts_with(b"--") {
                self.at += 2;
                match self.long_bracket(b'[') {
                    Some(level) => _ = self.long(level, "comment")?,
                    None => self.skip_while(|byte| !b"\r\n".contains(&byte)),
                }
            } else if !self.skip_newline() {
                return Ok(());
            }
        }
    }

    fn number(&mut self) -> Result<Kind, SyntaxError> {
        self.skip_while(|byte| byte.is_ascii_digit() || byte == b'.');
        if let [b'e' | b'E', b'+' | b'-', ..] = self.source[self.at..] {
            self.at += 2;
        }
        self.skip_while(is_in_name);
        number::parse(&self.source[self.start..self.at])
            .map(Kind::Number)
            .ok_or_else(|| self.error("malformed number"))
    }

    fn quoted(&mut self, quote: u8) -> Result<Vec<u8>, SyntaxError> {
        let mut text = Vec::new();
        self.at += 1;
        loop {
            let byte = self.peek().ok_or_else(|| self.unfinished("string"))?;
            if b"\r\n".contains(&byte) {
                return Err(self.error_in_string("unfinished string", &text));
            }
            self.at += 1;
            match byte {
                b'\\' => text.push(self.escape(&text)?),
                _ if byte == quote => return Ok(text),
                _ => text.push(byte),
            }
        }
    }

    fn escape(&mut self, so_far: &[u8]) -> Result<u8, SyntaxError> {
        let letter = self.peek().ok_or_else(|| self.unfinished("string"))?;
        if self.skip_newline() {
            return Ok(b'\n');
        }
        let digits = self.source[self.at..].iter().take(3).take_while(|byte| byte.is_ascii_digit());
        let (count, code) =
            digits.fold((0, 0_u32), |(count, code), digit| (count + 1, code * 10 + u32::from(digit - b'0')));
        if code > 255 {
            return Err(self.error_in_string("escape sequence too large", so_far));
        }
        self.at += count.max(1);
        Ok(if count > 0 {
            code as u8
        } else {
            b"abtnvfr".iter().position(|known| *known == letter).map_or(letter, |nth| 7 + nth as u8)
        })
    }

    /// The number of `=` in a long bracket that stands here.
    fn long_bracket(&self, bracket: u8) -> Option<usize> {
        let inside = self.source[self.at..].strip_prefix(&[bracket])?;
        let level = inside.iter().take_while(|byte| **byte == b'=').count();
        (inside.get(level) == Some(&bracket)).then_some(level)
    }

    fn long(&mut self, level: usize, what: &str) -> Result<Vec<u8>, SyntaxError> {
        let mut text = Vec::new();
        self.at += level + 2;
        self.skip_newline();
        while self.long_bracket(b']') != Some(level) {
            let byte = self.peek().ok_or_else(|| self.unfinished(&format!("long {what}")))?;
            if self.skip_newline() {
                text.push(b'\n');
            } else {
                text.push(byte);
                self.at += 1;
            }
        }
        self.at += level + 2;
        Ok(text)
    }
}

/// Errors quote a string with its escapes undone, and only up to a zero byte.
pub fn quoted_in_error(text: &[u8]) -> String {
    String::from_utf8_lossy(text.split(|byte| *byte == 0).next().unwrap_or_default()).into()
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Plain,
    Keyword,
    Literal,
    Comment,
}

/// All of the text, in pieces. It need not be valid.
pub fn highlight(source: &str) -> Vec<(Style, &str)> {
    let mut lexer = Lexer::new(source.as_bytes());
    let mut done = 0;
    let mut pieces = Vec::<(Style, Range<usize>)>::new();
    let mut add = |style, span: Range<usize>| match pieces.last_mut() {
        _ if span.is_empty() => {}
        Some((last, earlier)) if *last == style => earlier.end = span.end,
        _ => pieces.push((style, span)),
    };
    while done < source.len() {
        let style = match lexer.next_token().map(|token| token.kind) {
            Ok(Kind::Fixed(word)) if KEYWORDS.contains(&word) => Style::Keyword,
            Ok(Kind::Name | Kind::Fixed(_) | Kind::Stray | Kind::End) => Style::Plain,
            Err(_) if source.as_bytes()[lexer.start] == b'-' => Style::Comment,
            Ok(Kind::Number(_) | Kind::Text(_)) | Err(_) => Style::Literal,
        };
        lexer.at = source.ceil_char_boundary(lexer.at.max(done + 1));
        add(
            if source.as_bytes()[done..lexer.start].contains(&b'-') { Style::Comment } else { Style::Plain },
            done..lexer.start,
        );
        add(style, lexer.start..lexer.at);
        done = lexer.at;
    }
    pieces.into_iter().map(|(style, span)| (style, &source[span])).collect()
}
