//! The id of an entry in a stream.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Label;

/// Written as `1700000000000-0`: a time in milliseconds, and a number among the entries of that time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    pub millis: u64,
    pub sequence: u64,
}

impl EntryId {
    /// No entry has this id.
    pub const MIN: Self = Self { millis: 0, sequence: 0 };
    pub const MAX: Self = Self { millis: u64::MAX, sequence: u64::MAX };

    /// Both parts as one number, which sorts as the id does.
    pub fn number(self) -> u128 {
        u128::from(self.millis) << u64::BITS | u128::from(self.sequence)
    }

    pub fn from_number(number: u128) -> Self {
        Self { millis: (number >> u64::BITS) as u64, sequence: number as u64 }
    }

    pub fn next(self) -> Option<Self> {
        self.number().checked_add(1).map(Self::from_number)
    }

    pub fn previous(self) -> Option<Self> {
        self.number().checked_sub(1).map(Self::from_number)
    }

    pub fn label(self) -> Label {
        Label::new(self.to_string().as_bytes())
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{}", self.millis, self.sequence)
    }
}

/// As text, since a JavaScript number cannot hold either part.
impl Serialize for EntryId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
