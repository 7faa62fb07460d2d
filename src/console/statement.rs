//! What the reader makes of a line.

use crate::engine::{Argv, Millis};
use crate::trace::ClientId;
use crate::words::Phrase;

/// What redis-cli prints for a line that it cannot split into words.
pub const UNREADABLE: &str = "Invalid argument(s)";
/// A command of a thousand variables does not get a thousand notes.
const MAX_NOTES_OF_A_KIND: usize = 6;

/// One command to send, or one piece of text that is not sent.
#[derive(Debug, PartialEq)]
pub struct Statement {
    /// Where it starts, counted from 1. Several statements may come from one line.
    pub line: usize,
    /// The words, or the line itself if it cannot be run. The first note then says why.
    pub argv: Result<Argv, String>,
    /// What was rewritten or looks wrong.
    pub notes: Vec<Phrase>,
    /// The reply that the text shows for it, line by line.
    pub printed: Vec<String>,
    /// What stands before the `>` of its Redis prompt, if it has one.
    pub prompt: Option<String>,
    /// Who sends it, if the text numbers its clients as in `2> GET k`.
    pub client: Option<ClientId>,
    /// From `# zscope: wait 5s`. Only the last statement has a wait after it.
    pub wait_before: Millis,
    pub wait_after: Millis,
}

impl Statement {
    pub fn new(line: usize, argv: Argv) -> Self {
        Self {
            line,
            argv: Ok(argv),
            notes: Vec::new(),
            printed: Vec::new(),
            prompt: None,
            client: None,
            wait_before: 0,
            wait_after: 0,
        }
    }

    /// Of a `source` of several lines, only the first is kept for show.
    pub fn refused(line: usize, source: &str, why: Phrase) -> Self {
        let shown = source.lines().next().unwrap_or_default().trim();
        Self { argv: Err(shown.into()), notes: vec![why], ..Self::new(line, Argv::new()) }
    }

    pub fn has_note(&self, key: &str) -> bool {
        self.notes.iter().any(|note| note.key == key)
    }

    pub(super) fn select(line: usize, database: &str) -> Self {
        Self::new(line, vec![b"SELECT".to_vec(), database.into()])
    }

    /// Whether it sends the command of this name.
    pub(super) fn is(&self, name: &str) -> bool {
        self.has_word_at(0, name)
    }

    pub(super) fn has_word_at(&self, place: usize, word: &str) -> bool {
        let Ok(argv) = &self.argv else { return false };
        argv.get(place).is_some_and(|own| own.eq_ignore_ascii_case(word.as_bytes()))
    }
}

/// For notes of which a line may have any number: drops repeats, and all but the first few of a kind.
pub fn add_note(notes: &mut Vec<Phrase>, note: Phrase) {
    let of_its_kind = notes.iter().filter(|other| other.key == note.key).count();
    if of_its_kind < MAX_NOTES_OF_A_KIND && !notes.contains(&note) {
        notes.push(note);
    }
}
