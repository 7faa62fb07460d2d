//! The three ways to look at one recording.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// What a key means: a ranking, a queue, a counter.
    Data,
    /// How Redis holds it: entries, towers, buckets.
    Structure,
    /// The same steps as Structure, with the bytes of any compact block.
    Bytes,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Data, Self::Structure, Self::Bytes];

    /// As authors and saved work spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::Structure => "structure",
            Self::Bytes => "bytes",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()))
    }
}
