//! Reads a shell line into a [`Tree`]. It never fails: what it cannot read becomes [`Body::Refused`].

mod blocks;
mod redirections;

use super::expand::cannot_run;
use super::tree::{Body, Heredoc, Pipeline, Redirections, Stage, Tree};
use super::word::Word;
use crate::console::guess;
use crate::console::lexer::{Lexer, ends_word};
use crate::words::{Phrase, phrase};

const CLOSERS: [&str; 4] = ["done", "fi", "esac", "}"];
/// Inside a block, these may stand before a command.
const JOINTS: [&str; 4] = ["do", "then", "elif", "else"];

/// Leaves the lexer at the end of the last line that it has read.
pub fn parse<'a>(lexer: &mut Lexer<'a>, line: usize, is_prompted: bool) -> Tree<'a> {
    let mut parser = Parser {
        lexer: *lexer,
        counted: *lexer,
        line,
        is_prompted,
        depth: 0,
        open_parentheses: 0,
        heredocs: Vec::new(),
        heredocs_read: 0,
    };
    let pipelines = parser.pipelines();
    *lexer = parser.lexer;
    Tree { pipelines, heredocs: parser.heredocs }
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    /// The place up to which `line` has been counted.
    counted: Lexer<'a>,
    line: usize,
    /// After a prompt, a shell shows `> ` before each further line.
    is_prompted: bool,
    /// How many blocks are open.
    depth: u32,
    open_parentheses: u32,
    heredocs: Vec<Heredoc<'a>>,
    /// The heredocs after these are still waiting for the end of the line.
    heredocs_read: usize,
}

impl<'a> Parser<'a> {
    fn line(&mut self) -> usize {
        self.line += self.lexer.since(self.counted).matches('\n').count();
        self.counted = self.lexer;
        self.line
    }

    /// The next word, if it could be one of the shell's own.
    fn keyword(&self) -> &'a str {
        self.lexer.rest.split(|c| ends_word(c) || ";&|()<>".contains(c)).next().unwrap_or_default()
    }

    fn is_at_closing_parenthesis(&self) -> bool {
        self.open_parentheses > 0 && self.lexer.rest.starts_with(')')
    }

    /// Moves past blanks and a comment. Whether anything is left on the line.
    fn has_more(&mut self) -> bool {
        if self.lexer.has_word() && self.lexer.rest.starts_with('#') {
            self.lexer.skip_to_end_of_line();
        }
        self.lexer.has_word()
    }

    /// From the end of a line to the start of the next. Whether there is one in this block of text.
    fn next_line(&mut self) -> bool {
        let mut ahead = self.lexer;
        if !ahead.eat("\n") || ahead.rest.is_empty() || guess::is_fence(ahead.line()) {
            return false;
        }
        if self.is_prompted {
            ahead.eat("> ");
        }
        self.lexer = ahead;
        true
    }

    /// Moves on to more text, over any ends of lines. Whether there is some.
    fn find_more(&mut self) -> bool {
        while !self.has_more() {
            self.read_heredocs();
            if !self.next_line() {
                return false;
            }
        }
        true
    }

    /// Up to the end of the line, or inside a block up to the word that closes it.
    fn pipelines(&mut self) -> Vec<Pipeline<'a>> {
        let mut pipelines: Vec<Pipeline> = Vec::new();
        loop {
            let in_block = self.depth > 0;
            let is_unfinished =
                pipelines.last().is_some_and(|last| matches!(last.separator, Some("&&" | "||")));
            let has_more = if in_block || is_unfinished { self.find_more() } else { self.has_more() };
            if !has_more {
                self.read_heredocs();
                return pipelines;
            }
            if in_block && (CLOSERS.contains(&self.keyword()) || self.is_at_closing_parenthesis()) {
                return pipelines;
            }
            if in_block && JOINTS.contains(&self.keyword()) {
                self.lexer.eat(self.keyword());
            } else {
                pipelines.push(self.pipeline());
            }
        }
    }

    fn pipeline(&mut self) -> Pipeline<'a> {
        let start = self.lexer;
        let line = self.line();
        let mut stages = vec![self.stage()];
        while !self.lexer.rest.starts_with("||") && self.lexer.eat_any(&["|&", "|"]).is_some() {
            self.find_more();
            stages.push(self.stage());
        }
        let written = self.lexer.since(start).trim_end();
        let separator = self.lexer.eat_any(&["&&", "||", ";", "&"]);
        Pipeline { line, written, stages, separator }
    }

    fn stage(&mut self) -> Stage<'a> {
        let start = self.lexer;
        let line = self.line();
        let mut stage = Stage {
            line,
            written: "",
            body: Body::Simple(Vec::new()),
            redirections: Redirections::default(),
            note: None,
        };
        if let Err(why) = self.fill_stage(&mut stage) {
            stage.body = Body::Refused(why);
            self.lexer.skip_to_end_of_line();
        }
        stage.written = self.lexer.since(start).trim_end();
        stage
    }

    fn fill_stage(&mut self, stage: &mut Stage<'a>) -> Result<(), Phrase> {
        if let Some(block) = self.block()? {
            stage.body = block;
        }
        while self.lexer.has_word() && !self.is_at_closing_parenthesis() {
            if self.take_comment(&mut stage.note) || self.take_redirection(&mut stage.redirections)? {
                continue;
            }
            if self.lexer.rest.starts_with([';', '&', '|']) {
                break;
            }
            let word = self.word()?;
            match &mut stage.body {
                Body::Simple(words) => words.push(word),
                _ => return Err(cannot_run(word.written)),
            }
        }
        Ok(())
    }

    fn word(&mut self) -> Result<Word<'a>, Phrase> {
        // With no file after it, this is XREADGROUP's `>` or a bound, which lacks its quotes.
        if guess::leading_placeholder(self.lexer.rest).is_none() && self.lexer.rest.starts_with(['<', '>']) {
            let word = self.lexer.take_while(|c| c == '<' || c == '>');
            return Ok(Word::literal(word, Some(phrase!("note.needs_quotes", word))));
        }
        Word::read(&mut self.lexer, self.open_parentheses > 0)
    }

    fn take_comment(&mut self, note: &mut Option<Phrase>) -> bool {
        if !self.lexer.rest.starts_with(['#', '＃']) && !self.lexer.rest.starts_with("//") {
            return false;
        }
        match self.lexer.peek() {
            "#" => {}
            word if word.starts_with('#') => *note = Some(phrase!("note.shell_comment", word)),
            mark @ ("//" | "＃") => *note = Some(phrase!("note.comment", mark)),
            _ => return false,
        }
        self.lexer.skip_to_end_of_line();
        true
    }
}
