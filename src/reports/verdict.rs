//! What came out of an experiment, in plain words and with the run's own numbers.

use crate::words::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    /// Something went wrong in this run.
    Broken,
    Sound,
    /// A fact that is neither, or a fault that these settings do not show.
    Neutral,
}

/// One box of a verdict. The broken design stands first, and its repair beside it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub outcome: Outcome,
    pub sentence: Phrase,
    /// Where the fault has not shown: settings with which it does, whatever the others are.
    pub showing: &'static [(&'static str, &'static str)],
}

impl Finding {
    pub(crate) fn broken(sentence: Phrase) -> Self {
        Self { outcome: Outcome::Broken, sentence, showing: &[] }
    }

    pub(crate) fn sound(sentence: Phrase) -> Self {
        Self { outcome: Outcome::Sound, sentence, showing: &[] }
    }

    pub(crate) fn fact(sentence: Phrase) -> Self {
        Self { outcome: Outcome::Neutral, sentence, showing: &[] }
    }

    /// The sentence says why the fault has not shown, and which settings show it. A button sets them.
    pub(crate) fn not_shown(sentence: Phrase, showing: &'static [(&'static str, &'static str)]) -> Self {
        Self { outcome: Outcome::Neutral, sentence, showing }
    }
}
