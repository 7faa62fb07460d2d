//! A sorted set as a row of members with a tower of links on each, and how far a search has come.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::Phrase;

#[derive(Clone, Debug, Default)]
pub struct Towers {
    /// In order of score.
    pub nodes: Vec<Node>,
    /// Room is kept for so many members and levels, so that nothing jumps as the row grows. A listpack has
    /// no levels.
    pub columns: usize,
    pub levels: usize,
    /// In a listpack: the members that it may hold, and how many of the first ones have moved out.
    pub capacity: usize,
    pub moved_out: usize,
    /// Where the search has stood, in order.
    pub path: Vec<Stand>,
    pub flag: Option<Flag>,
    pub shows_spans: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub member: String,
    pub score: f64,
    pub height: usize,
    pub mark: Mark,
    pub gesture: Option<Gesture>,
}

/// One cell of one tower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    /// The head is 0, and the first member 1.
    pub rank: usize,
    /// The lowest is 0.
    pub level: usize,
}

/// A few words that travel above the towers, such as what is sought.
#[derive(Clone, Debug)]
pub struct Flag {
    pub rank: usize,
    pub words: Phrase,
    pub note: Option<Phrase>,
    pub mark: Mark,
}

impl Towers {
    /// The rank to which a cell's link leads. `None` at the end of its level.
    pub fn next(&self, from: Stand) -> Option<usize> {
        let passed = self.nodes[from.rank..].iter().position(|node| node.height > from.level)?;
        Some(from.rank + passed + 1)
    }

    pub fn tallest(&self) -> usize {
        self.nodes.iter().map(|node| node.height).max().unwrap_or(1)
    }
}
