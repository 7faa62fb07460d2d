//! One stream of visits, and the three containers that it runs into.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::{Arg, Phrase};

#[derive(Clone, Debug)]
pub struct Containers {
    pub caption: Phrase,
    /// The latest visits, oldest first.
    pub stream: Vec<Visit>,
    pub containers: Vec<Container>,
}

#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// Its place in the whole stream.
    pub number: u32,
    pub user: u32,
}

#[derive(Clone, Debug)]
pub struct Container {
    pub name: Phrase,
    /// What it keeps of a visitor.
    pub keeps: Phrase,
    /// The step is about it.
    pub is_active: bool,
    /// A few of its members, bits or registers.
    pub cells: Vec<Cell>,
    /// How many members it has, shown or not. Only a sorted set has any.
    pub members: u32,
    pub count: Phrase,
    pub size: Arg,
    pub bytes: f64,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    /// A bit's offset or a register's number. A member has none.
    pub place: Option<u32>,
    pub mark: Mark,
    pub gesture: Option<Gesture>,
}
