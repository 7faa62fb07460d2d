//! What a student hands in. docs/format.md describes it.

use serde::{Deserialize, Serialize};

use crate::words::{Phrase, phrase};

const VERSION: u32 = 1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    /// The version of the format.
    #[serde(rename = "zscope-hand-in")]
    version: u32,
    pub name: String,
    /// The note's title.
    pub lesson: String,
    /// For each task in order, the commands or the script.
    pub tasks: Vec<String>,
    /// For each question in order, the answers that were picked, from 0.
    pub questions: Vec<Vec<usize>>,
}

impl HandIn {
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn new(name: &str, lesson: &str, tasks: Vec<String>, questions: Vec<Vec<usize>>) -> Self {
        Self { version: VERSION, name: name.trim().into(), lesson: lesson.into(), tasks, questions }
    }

    pub fn write(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub fn read(text: &str) -> Result<Self, Phrase> {
        if text.len() > Self::MAX_BYTES {
            return Err(phrase!("hand_in.too_large", megabytes = Self::MAX_BYTES >> 20));
        }
        match serde_json::from_str::<Self>(text.trim_start_matches('\u{feff}')) {
            Ok(hand_in) if hand_in.version > VERSION => Err(phrase!("hand_in.newer")),
            Ok(hand_in) => Ok(hand_in),
            Err(_) => Err(phrase!("hand_in.damaged")),
        }
    }
}
