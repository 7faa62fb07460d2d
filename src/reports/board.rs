//! A ranking as a game would show it: a row and a bar for each player.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::Arg;

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub lines: Vec<Line>,
    /// The score of a full bar, unless someone has more.
    pub scale: f64,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// From 1. `None` where the rows have no order.
    pub place: Option<usize>,
    /// A line slides to its new place while it keeps its player.
    pub player: String,
    pub score: f64,
    /// A few words at its end, such as "▲2".
    pub note: Option<Arg>,
    pub mark: Mark,
    pub gesture: Option<Gesture>,
    /// What a click adds, such as "+100".
    pub button: Option<String>,
}

impl Board {
    /// The first of the rows is in first place.
    pub(crate) fn ranked(rows: &[(String, f64)]) -> Self {
        let mut lines = Vec::new();
        for (nth, (player, score)) in rows.iter().enumerate() {
            lines.push(Line::new(nth + 1, player, *score));
        }
        Self { lines, scale: 0.0 }
    }

    pub(crate) fn mark(mut self, player: &str, mark: Mark) -> Self {
        if let Some(line) = self.lines.iter_mut().find(|line| line.player == player) {
            line.mark = mark;
        }
        self
    }
}

impl Line {
    pub(crate) fn new(place: usize, player: &str, score: f64) -> Self {
        let player = player.into();
        Self { place: Some(place), player, score, note: None, mark: Mark::Plain, gesture: None, button: None }
    }
}
