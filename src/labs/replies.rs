//! Replies as the labs read them. Anything unexpected reads as nothing.

use crate::engine::{Reply, score};

impl Reply {
    pub(super) fn number(&self) -> f64 {
        match self {
            Self::Int(value) => *value as f64,
            Self::Bulk(bytes) => score::parse(bytes).unwrap_or(0.0),
            _ => 0.0,
        }
    }

    pub(super) fn whole(&self) -> i64 {
        self.number() as i64
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.items().iter().filter_map(Self::text).collect()
    }

    /// For a set, whose order means nothing.
    pub(super) fn sorted(&self) -> Vec<String> {
        let mut texts = self.texts();
        texts.sort();
        texts
    }

    /// Members with their scores, or fields with their values.
    pub(super) fn pairs(&self) -> Vec<(String, f64)> {
        self.items()
            .chunks_exact(2)
            .map(|pair| (pair[0].text().unwrap_or_default(), pair[1].number()))
            .collect()
    }
}
