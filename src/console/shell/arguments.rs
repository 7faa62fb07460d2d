//! From the words as written to the arguments that a program gets. One word may make none, or many.

use super::word::{Piece, Word};
use super::{MAX_ROUNDS, Shell, too_many_rounds};
use crate::words::{Phrase, phrase};

pub struct Argument<'a> {
    pub written: &'a str,
    /// A refusal counts only if the value is needed, which that of `-a "$PASSWORD"` is not.
    pub value: Result<String, Phrase>,
    pub notes: Vec<Phrase>,
}

impl Argument<'_> {
    /// The value, or else the word as written.
    pub fn text(&self) -> &str {
        self.value.as_deref().unwrap_or(self.written)
    }
}

/// A word's pieces with their values, for one choice from each `{a,b}`.
#[derive(Clone, Default)]
struct Fields {
    done: Vec<String>,
    /// The one that is being built. `""` starts one, and an empty variable does not.
    open: Option<String>,
}

impl Fields {
    fn push(&mut self, text: &str) {
        self.open.get_or_insert_default().push_str(text);
    }

    fn push_split(&mut self, value: &str) {
        for (nth, part) in value.split([' ', '\t', '\n']).enumerate() {
            if nth > 0 {
                self.done.extend(self.open.take());
            }
            if !part.is_empty() {
                self.push(part);
            }
        }
    }

    fn size(&self) -> usize {
        self.done.iter().chain(&self.open).map(|field| field.len() + 1).sum()
    }
}

impl Shell {
    pub(super) fn arguments<'a>(&mut self, words: &[Word<'a>]) -> Vec<Argument<'a>> {
        let mut arguments = Vec::new();
        for word in words {
            let written = word.written;
            let values = match self.fields(word) {
                Ok(values) => values,
                Err(why) => {
                    arguments.push(Argument { written, value: Err(why), notes: Vec::new() });
                    continue;
                }
            };
            let mut notes = notes_on(word, &values);
            for value in values {
                arguments.push(Argument { written, value: Ok(value), notes: std::mem::take(&mut notes) });
            }
            // A word that came to nothing leaves its note with the word before it.
            if let Some(previous) = arguments.last_mut() {
                previous.notes.append(&mut notes);
            }
        }
        arguments
    }

    /// A word as one text, as on the right of `NAME=`.
    pub(super) fn joined(&mut self, word: &Word) -> Result<String, Phrase> {
        let mut text = String::new();
        for piece in &word.pieces {
            text += &self.text_of(piece)?;
        }
        Ok(text)
    }

    fn text_of(&mut self, piece: &Piece) -> Result<String, Phrase> {
        match piece {
            Piece::Bare(text) => Ok((*text).into()),
            Piece::Quoted(text) => Ok(text.clone()),
            Piece::Expansion { written, .. } => self.value_of(written, 0),
            Piece::Placeholder(placeholder) => Err(phrase!("note.placeholder", placeholder)),
        }
    }

    fn fields(&mut self, word: &Word) -> Result<Vec<String>, Phrase> {
        let mut variants = vec![Fields::default()];
        for piece in &word.pieces {
            let text = self.text_of(piece)?;
            let mut rest = &text[..];
            while let Piece::Bare(_) = piece
                && let Some(braces) = find_braces(rest)?
            {
                variants = self.multiply(&variants, &braces)?;
                rest = braces.after;
            }
            self.spend((variants.len() - 1).saturating_mul(rest.len() + 1))?;
            for fields in &mut variants {
                match piece {
                    Piece::Expansion { is_quoted: false, .. } => fields.push_split(rest),
                    _ => fields.push(rest),
                }
            }
        }
        Ok(variants.into_iter().flat_map(|fields| fields.done.into_iter().chain(fields.open)).collect())
    }

    fn multiply(&mut self, variants: &[Fields], braces: &Braces) -> Result<Vec<Fields>, Phrase> {
        if variants.len() * braces.choices.len() > MAX_ROUNDS as usize {
            return Err(too_many_rounds());
        }
        let mut product = Vec::new();
        for variant in variants {
            for choice in &braces.choices {
                let mut fields = variant.clone();
                fields.push(braces.before);
                fields.push(choice);
                self.spend(fields.size())?;
                product.push(fields);
            }
        }
        Ok(product)
    }
}

/// What is to be said of a word that came to these values.
pub fn notes_on(word: &Word, values: &[String]) -> Vec<Phrase> {
    let mut notes: Vec<Phrase> = word.note.iter().cloned().collect();
    let has_expansion = word.pieces.iter().any(|piece| matches!(piece, Piece::Expansion { .. }));
    let written = word.written;
    match values {
        [value] if has_expansion => notes.push(phrase!("note.expanded", word = written, value)),
        [_] => {}
        _ => notes.push(phrase!("note.split", word = written, count = values.len())),
    }
    notes
}

/// `user:{1..3}:cart`.
struct Braces<'a> {
    before: &'a str,
    choices: Vec<String>,
    after: &'a str,
}

/// The first braces that stand for several words. A hash tag such as `{user}` does not.
fn find_braces(text: &str) -> Result<Option<Braces<'_>>, Phrase> {
    for (open, _) in text.match_indices('{') {
        let rest = &text[open + 1..];
        let Some(length) = rest.find(['{', '}']) else { break };
        let Some(after) = rest[length..].strip_prefix('}') else { continue };
        let choices = choices(&rest[..length])?;
        if !choices.is_empty() {
            return Ok(Some(Braces { before: &text[..open], choices, after }));
        }
    }
    Ok(None)
}

/// For `a,b`, `1..9`, `01..10`, `0..100..10` or `a..z`.
fn choices(inside: &str) -> Result<Vec<String>, Phrase> {
    if inside.contains(',') {
        return Ok(inside.split(',').map(String::from).collect());
    }
    let (first, last, step) = match inside.split("..").collect::<Vec<_>>()[..] {
        [first, last] => (first, last, "1"),
        [first, last, step] => (first, last, step),
        _ => return Ok(Vec::new()),
    };
    let Ok(step) = step.parse::<i64>() else { return Ok(Vec::new()) };
    let towards = |from: i64, to: i64| {
        let stride = step.saturating_abs().max(1);
        count(from, to, if from <= to { stride } else { -stride })
    };
    if let (Ok(from), Ok(to)) = (first.parse(), last.parse()) {
        let is_padded = [first, last].iter().any(|end| end.len() > 1 && end.starts_with('0'));
        let width = if is_padded { first.len().max(last.len()).min(MAX_WIDTH) } else { 0 };
        return Ok(towards(from, to)?.iter().map(|number| format!("{number:0width$}")).collect());
    }
    match (first.as_bytes(), last.as_bytes()) {
        ([from], [to]) if from.is_ascii_alphabetic() && to.is_ascii_alphabetic() => {
            let letters = towards((*from).into(), (*to).into())?;
            Ok(letters.into_iter().map(|letter| char::from(letter as u8).into()).collect())
        }
        _ => Ok(Vec::new()),
    }
}

/// The widest that a number is padded.
pub const MAX_WIDTH: usize = 100;

/// The numbers from `first` up or down to `last`.
pub fn count(first: i64, last: i64, step: i64) -> Result<Vec<i64>, Phrase> {
    let is_within = |number: &i64| if step < 0 { *number >= last } else { *number <= last };
    let numbers: Vec<i64> = std::iter::successors(Some(first), |number| number.checked_add(step))
        .take_while(is_within)
        .take(MAX_ROUNDS as usize + 1)
        .collect();
    if numbers.len() > MAX_ROUNDS as usize {
        return Err(too_many_rounds());
    }
    Ok(numbers)
}
