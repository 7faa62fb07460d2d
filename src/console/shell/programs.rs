//! What `echo`, `printf` and `seq` print.

use super::arguments::{MAX_WIDTH, count};
use super::expand::cannot_run;
use crate::console::MAX_PASTE_BYTES;
use crate::console::lexer::Lexer;
use crate::words::{Phrase, phrase};

/// As in bash, `\n` is a new line only after `-e`.
pub fn echo(arguments: &[&str], written: &str) -> Result<String, Phrase> {
    let is_flags = |word: &&&str| word.len() > 1 && word.strip_prefix('-').is_some_and(is_echo_letters);
    let (flags, words) = arguments.split_at(arguments.iter().take_while(is_flags).count());
    let flags = flags.concat();
    let mut text = words.join(" ");
    if flags.contains('e') {
        text = unescape(&text).ok_or_else(|| cannot_run(written))?;
    }
    if !flags.contains('n') {
        text.push('\n');
    }
    Ok(text)
}

fn is_echo_letters(letters: &str) -> bool {
    letters.chars().all(|letter| "neE".contains(letter))
}

/// Knows `%s`, `%d` and `%03d`. The format is used again until the values run out.
pub fn printf(arguments: &[&str], written: &str) -> Result<String, Phrase> {
    let Some((format, mut values)) = arguments.split_first() else { return Err(cannot_run(written)) };
    let format = unescape(format).ok_or_else(|| cannot_run(written))?;
    let mut text = String::new();
    loop {
        let values_before = values.len();
        text += &fill(&format, &mut values).ok_or_else(|| cannot_run(written))?;
        if text.len() > MAX_PASTE_BYTES {
            return Err(phrase!("note.too_much"));
        }
        if values.is_empty() || values.len() == values_before {
            return Ok(text);
        }
    }
}

/// One pass through a format, which takes its values off the front of `values`.
fn fill(format: &str, values: &mut &[&str]) -> Option<String> {
    let mut lexer = Lexer::new(format);
    let mut text = String::new();
    loop {
        text += lexer.take_while(|c| c != '%');
        if lexer.eat("%%") {
            text.push('%');
        } else if lexer.eat("%s") {
            text += values.split_off_first().unwrap_or(&"");
        } else if lexer.eat("%") {
            let width =
                if lexer.eat("0") { lexer.take_while(|c| c.is_ascii_digit()).parse().ok()? } else { 0 };
            if width > MAX_WIDTH || !lexer.eat("d") {
                return None;
            }
            let number: i64 = values.split_off_first().unwrap_or(&"0").parse().ok()?;
            text += &format!("{number:0width$}");
        } else {
            return Some(text);
        }
    }
}

/// `None` for an escape such as `\x00`, whose result may not be text.
fn unescape(text: &str) -> Option<String> {
    let mut lexer = Lexer::new(text);
    let mut plain = String::new();
    loop {
        plain += lexer.take_while(|c| c != '\\');
        if !lexer.eat("\\") {
            return Some(plain);
        }
        match lexer.take_char() {
            Some('n') => plain.push('\n'),
            Some('r') => plain.push('\r'),
            Some('t') => plain.push('\t'),
            Some('\\') | None => plain.push('\\'),
            Some(other) if other.is_ascii_alphanumeric() => return None,
            Some(other) => plain.extend(['\\', other]),
        }
    }
}

/// `seq last`, `seq first last` or `seq first step last`.
pub fn seq(arguments: &[&str], written: &str) -> Result<String, Phrase> {
    let numbers: Result<Vec<i64>, _> = arguments.iter().map(|word| word.parse()).collect();
    let sequence = match numbers.as_deref() {
        Ok(&[last]) => count(1, last, 1)?,
        Ok(&[first, last]) => count(first, last, 1)?,
        Ok(&[first, step, last]) if step != 0 => count(first, last, step)?,
        _ => return Err(cannot_run(written)),
    };
    Ok(sequence.iter().map(|number| format!("{number}\n")).collect())
}
