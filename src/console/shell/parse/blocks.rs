//! Reading what has other commands inside it: a loop, a group, an `if` or a function.

use super::Parser;
use crate::console::shell::expand::cannot_run;
use crate::console::shell::tree::{Body, Header, Pipeline};
use crate::words::{Phrase, phrase};

const MAX_DEPTH: u32 = 16;

impl<'a> Parser<'a> {
    /// A loop, a group or the like, if one starts here.
    pub(super) fn block(&mut self) -> Result<Option<Body<'a>>, Phrase> {
        let keyword = self.keyword();
        let defines_function = keyword == "function" || self.lexer.rest[keyword.len()..].starts_with("()");
        let body = match keyword {
            "for" => {
                let header = self.loop_header()?;
                Body::Loop(header, self.up_to("done")?)
            }
            "while" | "until" => self.refuse_block(keyword, "done")?,
            "if" => self.refuse_block(keyword, "fi")?,
            "case" => self.refuse_block(keyword, "esac")?,
            "{" => {
                self.lexer.eat("{");
                Body::Group(self.up_to("}")?)
            }
            "" if self.lexer.rest.starts_with("((") => Body::Refused(cannot_run(self.double_parentheses()?)),
            "" if self.lexer.eat("(") => {
                self.open_parentheses += 1;
                let inside = self.up_to(")");
                self.open_parentheses -= 1;
                Body::Subshell(inside?)
            }
            _ if defines_function => {
                self.lexer.take_while(|c| c != '{' && c != '\n');
                self.lexer.eat("{");
                self.refuse_block("function", "}")?
            }
            _ => return Ok(None),
        };
        Ok(Some(body))
    }

    /// The inside of a block, and its closing word.
    fn up_to(&mut self, closer: &str) -> Result<Vec<Pipeline<'a>>, Phrase> {
        if self.depth == MAX_DEPTH {
            return Err(cannot_run(self.lexer.line()));
        }
        self.depth += 1;
        let pipelines = self.pipelines();
        self.depth -= 1;
        if !self.lexer.eat(closer) {
            return Err(phrase!("note.unclosed", closer, last = self.line()));
        }
        Ok(pipelines)
    }

    /// Reads a block only to find its end, so that none of it is run.
    fn refuse_block(&mut self, keyword: &str, closer: &str) -> Result<Body<'a>, Phrase> {
        self.lexer.eat(keyword);
        self.up_to(closer)?;
        Ok(Body::Refused(phrase!("note.block", keyword, last = self.line())))
    }

    fn loop_header(&mut self) -> Result<Header<'a>, Phrase> {
        self.lexer.eat("for");
        self.lexer.skip_blanks();
        if self.lexer.rest.starts_with("((") {
            let written = self.double_parentheses()?;
            return Ok(Header::Counted(&written[2..written.len() - 2]));
        }
        let name = self.lexer.take(self.keyword().len());
        self.lexer.skip_blanks();
        if !self.lexer.eat("in") {
            return Err(cannot_run("for"));
        }
        let mut words = Vec::new();
        while self.has_more() && !self.lexer.rest.starts_with([';', '&', '|', ')']) {
            words.push(self.word()?);
        }
        Ok(Header::Each { name, words })
    }

    /// `((...))`, with its brackets.
    fn double_parentheses(&mut self) -> Result<&'a str, Phrase> {
        let start = self.lexer;
        let mut level = 0;
        while !self.lexer.rest.starts_with('\n') {
            match self.lexer.take_char() {
                Some('(') => level += 1,
                Some(')') => level -= 1,
                Some(_) => {}
                None => break,
            }
            if level == 0 {
                break;
            }
        }
        let written = self.lexer.since(start);
        if written.ends_with("))") { Ok(written) } else { Err(cannot_run(written)) }
    }
}
