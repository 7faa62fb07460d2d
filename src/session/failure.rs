//! What the Data level shows of a command that has failed, or of a line that was not sent.

use super::Session;
use crate::console::{self, NOTES, print};
use crate::engine::Reply;
use crate::journal::Input;
use crate::scene::Failure;
use crate::trace::Level;

/// No more of a command than this could be drawn.
const MOST_WORDS: usize = 100;
const MOST_BYTES: usize = 200;

impl Session {
    pub(super) fn failure(&self) -> Option<Failure> {
        let opened = self.drawn.entry.as_ref().filter(|_| self.preferences.level == Level::Data)?;
        let entry = &self.journal().entries()[opened.index];
        let remarks = self.work.remarks.get(&opened.index);
        let language = self.preferences.language;
        match (&entry.input, &entry.reply) {
            (Input::Command(argv), Some(Reply::Error(error))) => {
                let keyspace = opened.before.database(opened.before.selected(entry.client));
                // The console's advice is plainer than Redis's error.
                let advice = remarks.and_then(|remarks| remarks.advice.first());
                Some(Failure {
                    words: printed(argv.iter().map(Vec::as_slice), print::word),
                    bad_word: console::bad_word(argv, error, keyspace),
                    reason: advice.map_or(error.clone(), |advice| NOTES.text(language, &advice.why)),
                })
            }
            (Input::Unreadable(line), _) => Some(Failure {
                words: printed(line.split_whitespace().map(str::as_bytes), print::readable),
                bad_word: None,
                reason: remarks?.notes.first()?.text(language).into(),
            }),
            _ => None,
        }
    }
}

fn printed<'a>(words: impl Iterator<Item = &'a [u8]>, print: fn(&[u8]) -> String) -> Vec<String> {
    words.take(MOST_WORDS).map(|word| print(&word[..word.len().min(MOST_BYTES)])).collect()
}
