//! The whole-number arithmetic of `$((...))`.

use super::{Shell, is_in_variable_name};
use crate::console::lexer::Lexer;
use crate::words::{Phrase, phrase};

const MAX_DEPTH: u32 = 32;

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loosest,
    Sum,
    Product,
    Power,
}

struct Operator {
    symbol: &'static str,
    binding: Binding,
    apply: fn(i64, i64) -> Option<i64>,
}

const OPERATORS: [Operator; 6] = [
    Operator { symbol: "**", binding: Binding::Power, apply: |a, b| a.checked_pow(b.try_into().ok()?) },
    Operator { symbol: "*", binding: Binding::Product, apply: i64::checked_mul },
    Operator { symbol: "/", binding: Binding::Product, apply: i64::checked_div },
    Operator { symbol: "%", binding: Binding::Product, apply: i64::checked_rem },
    Operator { symbol: "+", binding: Binding::Sum, apply: i64::checked_add },
    Operator { symbol: "-", binding: Binding::Sum, apply: i64::checked_sub },
];

/// The value of `text`, in which every `$` has been expanded. A refusal quotes `written`.
pub fn evaluate(shell: &mut Shell, text: &str, written: &str) -> Result<i64, Phrase> {
    let mut calculator = Calculator { shell, lexer: Lexer::new(text), written };
    let value = calculator.expression(Binding::Loosest, 0)?;
    if !calculator.lexer.rest.is_empty() {
        return Err(calculator.no_value());
    }
    Ok(value)
}

struct Calculator<'a> {
    shell: &'a mut Shell,
    lexer: Lexer<'a>,
    written: &'a str,
}

impl Calculator<'_> {
    fn no_value(&self) -> Phrase {
        phrase!("note.arithmetic", word = self.written)
    }

    /// Reads on for as long as the operators bind more tightly than `limit`.
    fn expression(&mut self, limit: Binding, depth: u32) -> Result<i64, Phrase> {
        let mut value = self.operand(depth)?;
        loop {
            self.lexer.skip_blanks();
            let next = OPERATORS.iter().find(|operator| self.lexer.rest.starts_with(operator.symbol));
            let Some(operator) = next.filter(|operator| operator.binding > limit) else { return Ok(value) };
            self.lexer.eat(operator.symbol);
            // 2**3**2 is 2**(3**2), so the right side of a power takes in further powers.
            let right_limit =
                if operator.binding == Binding::Power { Binding::Product } else { operator.binding };
            let right = self.expression(right_limit, depth + 1)?;
            value = (operator.apply)(value, right).ok_or_else(|| self.no_value())?;
        }
    }

    fn operand(&mut self, depth: u32) -> Result<i64, Phrase> {
        self.lexer.skip_blanks();
        let value = if depth > MAX_DEPTH {
            None
        } else if self.lexer.rest.starts_with("--") {
            // `--i` would change the variable.
            None
        } else if self.lexer.eat("-") {
            self.operand(depth + 1)?.checked_neg()
        } else if self.lexer.eat("(") {
            let inside = self.expression(Binding::Loosest, depth + 1)?;
            self.lexer.eat(")").then_some(inside)
        } else {
            let word = self.lexer.take_while(is_in_variable_name);
            let is_variable = word.starts_with(|c: char| !c.is_ascii_digit());
            if is_variable { number(&self.shell.variable(word)?) } else { number(word) }
        };
        value.ok_or_else(|| self.no_value())
    }
}

/// As in C, `0x10` is sixteen and `010` is eight.
fn number(text: &str) -> Option<i64> {
    if let Some(digits) = text.strip_prefix("0x") {
        i64::from_str_radix(digits, 16).ok()
    } else if text.starts_with('0') {
        i64::from_str_radix(text, 8).ok()
    } else {
        text.parse().ok()
    }
}
