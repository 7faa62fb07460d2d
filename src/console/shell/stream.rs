//! What goes through a pipe.

use crate::words::Phrase;

pub enum Stream {
    Text(Vec<Line>),
    /// What redis-cli prints, which is not known until the commands are sent.
    Replies,
}

pub struct Line {
    /// The line of the paste that it comes from.
    pub number: usize,
    /// With its `\n`, if it has one.
    pub text: String,
    pub notes: Vec<Phrase>,
}

impl Stream {
    pub const EMPTY: Self = Self::Text(Vec::new());

    /// What one command printed. The notes go with its first line.
    pub fn printed(number: usize, text: &str, mut notes: Vec<Phrase>) -> Self {
        let line = |text: &str| Line { number, text: text.into(), notes: std::mem::take(&mut notes) };
        Self::Text(text.split_inclusive('\n').map(line).collect())
    }

    pub fn append(&mut self, more: Self) {
        let (Self::Text(lines), Self::Text(more)) = (&mut *self, more) else {
            *self = Self::Replies;
            return;
        };
        for line in more {
            match lines.last_mut() {
                Some(open) if !open.text.ends_with('\n') => open.text += &line.text,
                _ => lines.push(line),
            }
        }
    }
}

pub fn text_of(lines: &[Line]) -> String {
    lines.iter().map(|line| &line.text[..]).collect()
}
