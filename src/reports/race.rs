//! Racing clients, a turn at a time, and what a search of their schedules found.

use std::rc::Rc;

use crate::engine::{Argv, KeyData, Reply};
use crate::trace::Label;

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
    pub has_predicate: bool,
    pub turns: Vec<Rc<Turn>>,
    pub clients: Vec<Standing>,
    pub data: Rc<[KeyData]>,
    pub data_before: Rc<[KeyData]>,
    /// Whether the invariant holds. Only a last frame of its own has it.
    pub verdict: Option<bool>,
    pub report: Option<Report>,
}

impl Report {
    /// Whether the program fails in every client, whatever the order. Such a search says nothing about races.
    pub fn has_only_errors(&self) -> bool {
        self.schedules > 0.0 && self.with_only_errors == self.schedules
    }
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
