//! The keys in a server's memory, each in a place of its own.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::Phrase;

#[derive(Clone, Debug)]
pub struct Memory {
    /// `None` for a place that is free.
    pub tiles: Vec<Option<Tile>>,
    /// Each with the translation key of what it means.
    pub legend: &'static [(Look, &'static str)],
    /// For the tiles in their order, if they can be clicked.
    pub gestures: Vec<Gesture>,
}

/// One key.
#[derive(Clone, Debug)]
pub struct Tile {
    pub name: String,
    /// Under the name, where there is room.
    pub note: Option<Phrase>,
    pub look: Look,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub mark: Mark,
    /// Redis looks at it in this step.
    pub is_sampled: bool,
    /// It leaves the memory in this step.
    pub is_gone: bool,
}

impl Look {
    pub(crate) const SAMPLED: Self = Self { is_sampled: true, ..Self::of(Mark::Plain) };
    pub(crate) const GONE: Self = Self { is_gone: true, ..Self::of(Mark::Bad) };

    pub(crate) const fn of(mark: Mark) -> Self {
        Self { mark, is_sampled: false, is_gone: false }
    }
}
