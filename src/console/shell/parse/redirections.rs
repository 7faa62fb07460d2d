//! Reading where a program's input comes from and its output goes: `> file`, `2>&1`, `<<EOF`.

use super::Parser;
use crate::console::guess;
use crate::console::lexer::is_blank;
use crate::console::shell::tree::{Heredoc, Input, Redirections};
use crate::console::shell::word::Word;
use crate::words::Phrase;

impl<'a> Parser<'a> {
    pub(super) fn take_redirection(&mut self, redirections: &mut Redirections<'a>) -> Result<bool, Phrase> {
        if guess::leading_placeholder(self.lexer.rest).is_some() {
            return Ok(false);
        }
        let mut ahead = self.lexer;
        let stream = ahead.eat_any(&["1", "2", "&"]);
        let Some(arrow) = ahead.eat_any(&["<<<", "<<-", "<<", "<", ">>", ">&", ">"]) else {
            return Ok(false);
        };
        if stream.is_some() && arrow.starts_with('<') {
            return Ok(false);
        }
        ahead.skip_blanks();
        let target = Word::read(&mut ahead, self.open_parentheses > 0)?;
        if target.written.is_empty() {
            return Ok(false);
        }
        match arrow {
            "<<<" => redirections.input = Some(Input::Text(target)),
            "<<" | "<<-" => redirections.input = Some(self.open_heredoc(target.written)),
            "<" => redirections.input = Some(Input::File(target.written)),
            _ => {
                redirections.outputs.push(ahead.since(self.lexer));
                if stream != Some("2") && arrow != ">&" {
                    redirections.output_file = Some(target.written);
                }
            }
        }
        self.lexer = ahead;
        Ok(true)
    }

    fn open_heredoc(&mut self, written: &str) -> Input<'a> {
        let delimiter = written.replace(['\'', '"', '\\'], "");
        let expands = delimiter == written;
        self.heredocs.push(Heredoc { delimiter, expands, first_line: 0, lines: Vec::new() });
        Input::Heredoc(self.heredocs.len() - 1)
    }

    /// At the end of a line, reads the texts of its heredocs. Notes indent their blocks, so the closing
    /// word may be indented after `<<` as after `<<-`. As in bash, the end of the text closes one too.
    pub(super) fn read_heredocs(&mut self) {
        for index in self.heredocs_read..self.heredocs.len() {
            self.heredocs[index].first_line = self.line() + 1;
            while self.next_line() {
                let line = self.lexer.take(self.lexer.line().len());
                if line.trim_matches(is_blank) == self.heredocs[index].delimiter {
                    break;
                }
                self.heredocs[index].lines.push(line);
            }
        }
        self.heredocs_read = self.heredocs.len();
    }
}
