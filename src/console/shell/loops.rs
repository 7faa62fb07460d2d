//! The values that a `for` loop goes through.

use super::arguments::count;
use super::expand::cannot_run;
use super::tree::Header;
use super::{Shell, arithmetic, assigned_name};
use crate::console::lexer::{Lexer, is_blank};
use crate::words::Phrase;

pub struct Rounds {
    pub variable: String,
    pub values: Vec<String>,
}

impl Shell {
    pub(super) fn rounds(&mut self, header: &Header) -> Result<Rounds, Phrase> {
        match header {
            Header::Each { name, words } => {
                let values: Result<_, _> = self.arguments(words).into_iter().map(|word| word.value).collect();
                Ok(Rounds { variable: (*name).into(), values: values? })
            }
            Header::Counted(header) => self.counted_rounds(header),
        }
    }

    /// For `i = 0; i < N; i++` and its like, where one variable moves by even steps towards a bound.
    fn counted_rounds(&mut self, header: &str) -> Result<Rounds, Phrase> {
        let unknown = || cannot_run(header);
        let text = self.expand_text(header)?.replace(is_blank, "");
        let [start, test, change] = text.split(';').collect::<Vec<_>>()[..] else { return Err(unknown()) };
        let variable = assigned_name(start).ok_or_else(unknown)?;
        let first = arithmetic::evaluate(self, &start[variable.len() + 1..], header)?;

        let change = change.replacen(variable, "", 1);
        let step = match change.split_at_checked(2) {
            Some(("++", "")) => 1,
            Some(("--", "")) => -1,
            Some(("+=", amount)) => arithmetic::evaluate(self, amount, header)?,
            Some(("-=", amount)) => arithmetic::evaluate(self, amount, header)?.saturating_neg(),
            _ => return Err(unknown()),
        };

        let mut test = Lexer::new(test.strip_prefix(variable).ok_or_else(unknown)?);
        let comparison = test.eat_any(&["<=", "<", ">=", ">"]).ok_or_else(unknown)?;
        let bound = arithmetic::evaluate(self, test.rest, header)?;
        let last = match comparison {
            "<=" if step > 0 => bound,
            ">=" if step < 0 => bound,
            "<" if step > 0 => bound.saturating_sub(1),
            ">" if step < 0 => bound.saturating_add(1),
            _ => return Err(unknown()),
        };
        let values = count(first, last, step)?.iter().map(i64::to_string).collect();
        Ok(Rounds { variable: variable.into(), values })
    }
}
