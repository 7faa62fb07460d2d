//! Reads the code blocks of a note as a person would. This is auto mode.
//!
//! [`NoteReader::read`] takes one block at a time, in reading order:
//!
//! 1. `sorting` decides whether it holds commands, and parts them from replies, prose and templates.
//! 2. `shelf` offers the ways in which it might build on earlier blocks, the likeliest first.
//! 3. `trial` runs it each way and compares the replies with those that are `printed`, until one way fits.
//! 4. The keys that it leaves go on the shelf, and `headline` sums it up.

mod asides;
mod headline;
mod keys;
mod printed;
mod shelf;
mod sorting;
mod template;
mod trial;
mod verdict;

use std::sync::LazyLock;

use crate::console::{EPOCH, Shell};
use crate::engine::Argv;
use crate::journal::Input;
use crate::saved::{Extras, Line, Place, Saved, Start};
use crate::trace::{Edition, Level};
use crate::words::{Catalog, Phrase, catalog};
pub use headline::Headline;
pub(crate) use printed::Printed;
use shelf::{Inheritance, Shelf};
use sorting::Sorted;
pub(crate) use sorting::calls_in;
use trial::Trial;

/// That of every widget, so that all readers see the same towers and draws.
const SEED: u32 = 1;

pub static WORDS: LazyLock<Catalog> = LazyLock::new(|| catalog!("notes.txt", "console.txt", "data.txt"));

#[derive(Default)]
pub struct Block<'a> {
    pub text: &'a str,
    /// Its language is given as Redis, so a line that starts with GET is not about HTTP.
    pub is_marked: bool,
    /// A heading stands between it and the block before.
    pub starts_section: bool,
    pub is_isolated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It is wrong however the note is read.
    Fault,
    /// It runs, but may not be what was meant.
    Hint,
    /// zscope cannot tell, and says why.
    Remark,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// In the block, from 1.
    pub line: usize,
    pub kind: Kind,
    pub sentences: Vec<Phrase>,
}

#[derive(Default)]
pub struct Reading {
    pub findings: Vec<Finding>,
    /// `None` if the block has no command that can run.
    pub run: Option<Run>,
}

pub struct Run {
    pub headline: Headline,
    inheritance: Inheritance,
    lines: Vec<Line>,
    /// The command to open at: the first that has a fault, or else the last.
    command: u32,
}

pub struct NoteReader {
    shell: Shell,
    shelf: Shelf,
}

impl Default for NoteReader {
    fn default() -> Self {
        Self { shell: Shell::new(SEED), shelf: Shelf::new(EPOCH) }
    }
}

impl NoteReader {
    pub fn read(&mut self, block: &Block) -> Reading {
        if block.starts_section {
            self.shelf.start_section();
        }
        if block.is_isolated {
            return Self::default().read(&Block { is_isolated: false, ..*block });
        }
        let Some(sorted) = sorting::sort(block, &mut self.shell, self.shelf.now) else {
            return Reading::default();
        };
        self.shelf.note_words(&sorted);
        let (inheritance, trial) = self.best_trial(&sorted);
        self.shelf.keep(&inheritance, &trial);

        let run = Headline::of(&trial).map(|headline| Run {
            headline,
            inheritance,
            command: trial.first_fault.as_ref().map_or(Place::LAST, |fault| fault.command),
            lines: trial.lines,
        });
        Reading { findings: trial.findings, run }
    }

    /// The first of those with the fewest faults, and then the fewest replies that cannot be checked.
    fn best_trial(&self, sorted: &Sorted) -> (Inheritance, Trial) {
        let mut best: Option<(Inheritance, Trial)> = None;
        for inheritance in self.shelf.offers(sorted) {
            let trial = Trial::run(sorted, &inheritance, &self.shelf);
            if trial.misfit() == (0, 0) {
                return (inheritance, trial);
            }
            if best.as_ref().is_none_or(|(_, best)| trial.misfit() < best.misfit()) {
                best = Some((inheritance, trial));
            }
        }
        best.expect("the shelf always makes an offer")
    }
}

impl Run {
    /// The block with all the data that it sees, as work that a widget can open.
    pub fn work(&self) -> Saved {
        let setup: Vec<Argv> = self.inheritance.whole_setup();
        let mut lines = Vec::new();
        if !setup.is_empty() {
            lines.push(Line::Input(Input::Load(setup.into_iter().map(Input::Command).collect())));
        }
        lines.extend(self.lines.iter().cloned());
        Saved {
            start: Start::Journal {
                seed: SEED,
                time: self.inheritance.now,
                has_demo: false,
                edition: Edition::First,
            },
            lines,
            extras: Extras { is_clock_stopped: true, level: Some(Level::Data), ..Extras::default() },
            place: Place { command: self.command, step: Place::LAST },
        }
    }
}
