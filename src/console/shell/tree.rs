//! A shell line, taken apart.

use super::word::Word;
use crate::words::Phrase;

/// All up to the end of a line, or of the loop or heredoc that starts on it.
pub struct Tree<'a> {
    pub pipelines: Vec<Pipeline<'a>>,
    /// Apart from their commands, because a heredoc's text comes after the rest of its line.
    pub heredocs: Vec<Heredoc<'a>>,
}

/// `a | b | c`, or just `a`.
pub struct Pipeline<'a> {
    pub line: usize,
    pub written: &'a str,
    pub stages: Vec<Stage<'a>>,
    /// The `;`, `&`, `&&` or `||` after it.
    pub separator: Option<&'static str>,
}

pub struct Stage<'a> {
    pub line: usize,
    pub written: &'a str,
    pub body: Body<'a>,
    pub redirections: Redirections<'a>,
    /// On a comment that may not have been meant as one.
    pub note: Option<Phrase>,
}

pub enum Body<'a> {
    /// Any assignments, then a program and its arguments.
    Simple(Vec<Word<'a>>),
    /// `{ ...; }`.
    Group(Vec<Pipeline<'a>>),
    /// `( ... )`.
    Subshell(Vec<Pipeline<'a>>),
    Loop(Header<'a>, Vec<Pipeline<'a>>),
    Refused(Phrase),
}

pub enum Header<'a> {
    /// `for name in words`.
    Each { name: &'a str, words: Vec<Word<'a>> },
    /// What stands inside `for ((...))`.
    Counted(&'a str),
}

#[derive(Default)]
pub struct Redirections<'a> {
    pub input: Option<Input<'a>>,
    /// Each as written, such as `> /dev/null` and `2>&1`.
    pub outputs: Vec<&'a str>,
    /// Where the standard output goes.
    pub output_file: Option<&'a str>,
}

pub enum Input<'a> {
    /// `< file`.
    File(&'a str),
    /// `<<< word`.
    Text(Word<'a>),
    /// `<<EOF`, by its place in [`Tree::heredocs`].
    Heredoc(usize),
}

pub struct Heredoc<'a> {
    pub delimiter: String,
    /// Quotes round the delimiter turn expansion off.
    pub expands: bool,
    pub first_line: usize,
    pub lines: Vec<&'a str>,
}
