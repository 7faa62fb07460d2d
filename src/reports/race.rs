//! Racing clients, a turn at a time, and what a search of their schedules found.

use std::rc::Rc;

use super::slide::Panel;
use crate::engine::{Argv, KeyData, Reply};
use crate::trace::Label;
use crate::words::{Phrase, grouped, phrase};

/// The action that gives each client the next turn.
pub(crate) const PICKS: [&str; 4] =
    ["action.client_one", "action.client_two", "action.client_three", "action.client_four"];

/// Who takes a turn, counted from 0, and whether it dies before its next one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub client: usize,
    pub crashes: bool,
}

/// What a search found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    /// Those that were judged. Their number soon outgrows any integer.
    pub schedules: f64,
    pub failing: f64,
    /// Those in which some client's program ends with an error, and those in which every client's does.
    pub with_error: f64,
    pub with_only_errors: f64,
    /// The search was cancelled or reached its bound.
    pub is_cut_short: bool,
    /// Some schedules were left because a client made too many calls.
    pub has_stuck: bool,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub choice: Choice,
    pub argv: Argv,
    pub line: u32,
    pub reply: Reply,
    /// In an EVAL, its commands and what each gave.
    pub inner: Vec<(Vec<Label>, Option<Label>)>,
    /// The client before it, if that had more to do.
    pub pre_empts: Option<usize>,
    /// The first key that the call names.
    pub touched: Option<Touched>,
}

#[derive(Clone, Debug)]
pub struct Touched {
    pub name: Vec<u8>,
    /// After the call. `None` if there is no such key.
    pub data: Option<KeyData>,
    pub has_changed: bool,
}

/// A reply that another client's call has made untrue, while the reader still had calls to make.
#[derive(Clone, Debug)]
pub struct StaleRead {
    /// The places, among the turns, of the read and of the call that outdated it.
    pub read: usize,
    pub outdated_by: usize,
    /// What the read would have given after that call.
    pub fresh: Reply,
}

#[derive(Clone, Debug)]
pub enum Standing {
    Waiting(Argv),
    Returned(Reply),
    Crashed,
    Stuck,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub source: Rc<str>,
    pub is_atomic: bool,
    /// The translation key of the invariant in plain words.
    pub rule: &'static str,
    pub turns: Vec<Rc<Turn>>,
    pub clients: Vec<Standing>,
    pub stale_reads: Vec<StaleRead>,
    /// The data before the first turn.
    pub start: Rc<[KeyData]>,
    /// The first few keys as they are now.
    pub keys: Vec<Panel>,
    /// Whether the invariant holds. Only a last frame of its own has it.
    pub verdict: Option<bool>,
    pub report: Option<Report>,
}

impl Report {
    /// Whether the program fails in every client, whatever the order. Such a search says nothing about races.
    pub fn has_only_errors(&self) -> bool {
        self.schedules > 0.0 && self.with_only_errors == self.schedules
    }

    pub fn conclusion(&self) -> Phrase {
        if self.has_only_errors() {
            return phrase!("race.only_errors");
        }
        if self.schedules == 0.0 {
            return phrase!("race.nothing_judged");
        }
        let sentence = match (self.failing > 0.0, self.is_cut_short) {
            (true, false) => "race.found",
            (true, true) => "race.found_so_far",
            (false, false) => "race.none",
            (false, true) => "race.none_so_far",
        };
        let mut found = phrase!(sentence, failing = count(self.failing), schedules = count(self.schedules));
        if self.with_error > 0.0 {
            found = both(found, phrase!("race.some_errors", count = count(self.with_error)));
        }
        if self.has_stuck {
            found = both(found, phrase!("race.left_out"));
        }
        found
    }
}

pub(crate) fn count(schedules: f64) -> String {
    if schedules < 1e15 { grouped(schedules as u64) } else { format!("{schedules:.2e}") }
}

pub(crate) fn both(first: Phrase, second: Phrase) -> Phrase {
    phrase!("race.both", first, second)
}

impl Frame {
    /// The first client's error, if every client that has not crashed has ended with one.
    pub fn common_error(&self) -> Option<&str> {
        let mut first = None;
        for standing in &self.clients {
            match standing {
                Standing::Returned(Reply::Error(error)) => first = first.or(Some(&error[..])),
                Standing::Crashed => {}
                _ => return None,
            }
        }
        first
    }
}

impl Standing {
    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting(_))
    }
}
