//! The value of `$NAME`, `${NAME}`, `$((...))` and the few `$(...)` that need no real program.

use super::{Shell, arithmetic, is_in_variable_name, programs};
use crate::console::lexer::{Lexer, ends_word, is_blank};
use crate::words::{Phrase, phrase};

const PROCESS_ID: &str = "4242";
const MAX_DEPTH: u32 = 32;
/// How much of an expansion a note quotes.
const QUOTED_BYTES: usize = 60;

/// In a command for Redis, where `$5` and most backticks are data.
pub fn starts_expansion(text: &str) -> bool {
    match text.strip_prefix('$') {
        Some(rest) => rest.starts_with(|c: char| c.is_ascii_alphabetic() || "_({$".contains(c)),
        None => text.starts_with("`date "),
    }
}

pub fn has_expansion(text: &str) -> bool {
    text.match_indices(['$', '`']).any(|(at, _)| starts_expansion(&text[at..]))
}

/// Moves past the expansion that starts here. One that is not closed takes the rest of the line.
pub fn take_expansion<'a>(lexer: &mut Lexer<'a>) -> &'a str {
    let start = *lexer;
    if lexer.eat("`") {
        lexer.take_while(|c| c != '`' && c != '\n');
        lexer.eat("`");
    } else if lexer.eat("$(") {
        skip_brackets(lexer, '(', ')');
    } else if lexer.eat("${") {
        skip_brackets(lexer, '{', '}');
    } else if lexer.eat("$") && lexer.take_while(is_in_variable_name).is_empty() {
        // `$$`, `$?` and the like.
        lexer.take_char();
    }
    lexer.since(start)
}

/// From just after an opening bracket to just after its partner.
fn skip_brackets(lexer: &mut Lexer, open: char, close: char) {
    let mut level = 1;
    while level > 0 && !lexer.rest.starts_with('\n') {
        match lexer.take_char() {
            Some(c) if c == open => level += 1,
            Some(c) if c == close => level -= 1,
            Some(_) => {}
            None => return,
        }
    }
}

pub fn cannot_run(written: &str) -> Phrase {
    phrase!("note.shell", word = &written[..written.floor_char_boundary(QUOTED_BYTES)])
}

fn inside<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

impl Shell {
    /// Reads one word that is not in quotes. It stays one word, whatever its value.
    pub(in crate::console) fn expand_word(&mut self, lexer: &mut Lexer) -> Result<String, Phrase> {
        self.expand_until(lexer, ends_word, 0)
    }

    pub(in crate::console) fn expand_text(&mut self, text: &str) -> Result<String, Phrase> {
        self.expand_until(&mut Lexer::new(text), |_| false, 0)
    }

    /// The value of what [`take_expansion`] took.
    pub(super) fn value_of(&mut self, written: &str, depth: u32) -> Result<String, Phrase> {
        let value = if depth > MAX_DEPTH {
            return Err(cannot_run(written));
        } else if let Some(sum) = inside(written, "$((", "))") {
            let sum = self.expand_until(&mut Lexer::new(sum), |_| false, depth + 1)?;
            arithmetic::evaluate(self, &sum, written)?.to_string()
        } else if let Some(command) = inside(written, "$(", ")").or(inside(written, "`", "`")) {
            self.output_of(command, written, depth)?
        } else if written == "$$" {
            PROCESS_ID.into()
        } else {
            let name = inside(written, "${", "}").unwrap_or(&written[1..]);
            let is_name =
                name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_variable_name);
            if !is_name || written.starts_with('`') {
                return Err(cannot_run(written));
            }
            self.variable(name)?
        };
        self.spend(value.len())?;
        Ok(value)
    }

    fn expand_until(
        &mut self,
        lexer: &mut Lexer,
        ends: fn(char) -> bool,
        depth: u32,
    ) -> Result<String, Phrase> {
        let mut text = String::new();
        while !lexer.rest.is_empty() && !lexer.rest.starts_with(ends) {
            if starts_expansion(lexer.rest) {
                text += &self.value_of(take_expansion(lexer), depth)?;
            } else {
                text.extend(lexer.take_char());
            }
        }
        Ok(text)
    }

    /// What `date` or `seq` prints.
    fn output_of(&mut self, command: &str, written: &str, depth: u32) -> Result<String, Phrase> {
        let command = command.trim_matches(is_blank);
        if let Some(numbers) = command.strip_prefix("seq ") {
            let numbers = self.expand_until(&mut Lexer::new(numbers), |_| false, depth + 1)?;
            let numbers = numbers.replace('"', "");
            let numbers: Vec<&str> = numbers.split_whitespace().collect();
            return Ok(programs::seq(&numbers, written)?.trim_end().into());
        }
        let command = command.replace(|c| c == '\'' || c == '"' || is_blank(c), "");
        let format = command.strip_prefix("date").unwrap_or_default();
        match format.trim_start_matches("-u") {
            "+%s" => Ok((self.now / 1000).to_string()),
            "+%s%3N" => Ok(self.now.to_string()),
            "+%s%6N" => Ok(format!("{}000", self.now)),
            "+%s%N" => Ok(format!("{}000000", self.now)),
            _ => Err(cannot_run(written)),
        }
    }
}
