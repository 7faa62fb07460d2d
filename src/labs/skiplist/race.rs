//! Two searches for one member, a step of each at a time.

use super::search;
use crate::labs::Timeline;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::towers::{Flag, Node, Stand, Towers};
use crate::words::{Phrase, phrase};

pub const CODE: &str = "code.express";
/// Once the quick search is done, a longer walk is not shown step by step.
const MOST_WALKED: usize = 24;

/// One search through one row of members.
pub struct Lane {
    /// The translation key of its title.
    title: &'static str,
    pub row: Towers,
    pub path: Vec<Stand>,
}

impl Lane {
    pub fn new(title: &'static str, mut row: Towers, path: Vec<Stand>) -> Self {
        row.nodes[path[path.len() - 1].rank - 1].mark = Mark::Answer;
        Self { title, row, path }
    }

    /// Searches a skiplist for the score of the member whose rank is `goal`.
    pub fn by_score(timeline: &mut Timeline, title: &'static str, key: &str, goal: usize) -> Self {
        let row = search::towers(timeline, key);
        let argv = search::by_score(key, row.nodes[goal - 1].score);
        let path = search::path(timeline.journal.head(), &argv, goal);
        timeline.send(argv);
        Self::new(title, row, path)
    }

    /// A step goes right or down.
    pub fn steps(&self) -> usize {
        self.path.len() - 1
    }

    pub fn goal(&self) -> &Node {
        self.node(self.path[self.steps()].rank)
    }

    pub fn node(&self, rank: usize) -> &Node {
        &self.row.nodes[rank - 1]
    }

    /// After so many steps, with a flag over the place where it stands.
    pub fn panel(&self, steps: usize, words: Phrase, note: Option<Phrase>) -> Panel {
        let steps = steps.min(self.steps());
        let is_done = steps == self.steps();
        let flag = Flag {
            rank: self.path[steps].rank,
            words,
            note: if is_done { Some(phrase!("skip.found", steps)) } else { note },
            mark: if is_done { Mark::Answer } else { Mark::Active },
        };
        let row = Towers { path: self.path[..=steps].to_vec(), flag: Some(flag), ..self.row.clone() };
        Panel::new(&phrase!(self.title, steps), Body::Towers(row)).at(Spot::Below)
    }

    fn racing_panel(&self, steps: usize) -> Panel {
        let words = phrase!("skip.seek", member = self.goal().member, score = self.goal().score);
        let note = if (1..self.steps()).contains(&steps) { Some(self.comparison(steps)) } else { None };
        self.panel(steps, words, note)
    }

    /// What made the search take this step.
    fn comparison(&self, step: usize) -> Phrase {
        let from = self.path[step - 1];
        let to = self.path[step];
        let sought = self.goal().score;
        if to.level == from.level {
            return phrase!("skip.less", score = self.node(to.rank).score, sought);
        }
        match self.row.next(from) {
            Some(next) => phrase!("skip.more", score = self.node(next).score, sought),
            None => phrase!("skip.no_more"),
        }
    }

    /// The sentence for this step, and its line of the code.
    fn narrate(&self, step: usize) -> (Phrase, usize) {
        let from = self.path[step - 1];
        let to = self.path[step];
        let level = from.level + 1;
        if to.level < from.level {
            let sentence = match self.row.next(from) {
                Some(next) => phrase!("skip.overshoots", level, member = self.node(next).member),
                None => phrase!("skip.level_ends", level),
            };
            return (sentence, 3);
        }
        let skipped = to.rank - from.rank - 1;
        let key = match skipped {
            _ if step == self.steps() => "skip.arrives",
            0 => "skip.steps",
            _ => "skip.jumps",
        };
        (phrase!(key, level, member = self.node(to.rank).member, skipped, steps = step), 2)
    }
}

/// The slow lane is drawn above the quick one, and the evidence under both.
pub fn run(timeline: &mut Timeline, opening: &Phrase, slow: &Lane, quick: &Lane, evidence: &[Panel]) {
    for step in 0..=slow.steps().max(quick.steps()) {
        let (sentence, line) = match step {
            0 => (opening.clone(), 0),
            _ if step <= quick.steps() => quick.narrate(step),
            _ if step == slow.steps() => (
                phrase!("skip.catches_up", member = slow.goal().member, steps = step, quick = quick.steps()),
                2,
            ),
            _ if slow.steps() > MOST_WALKED => continue,
            _ => (phrase!("skip.walks", member = slow.node(step).member, left = slow.steps() - step), 2),
        };
        let mut panels = vec![slow.racing_panel(step), quick.racing_panel(step)];
        panels.extend_from_slice(evidence);
        timeline.present(sentence, (CODE, line), panels);
    }
}
