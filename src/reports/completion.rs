//! A search box with its suggestions, and the sorted words behind it.

use super::gesture::Gesture;
use super::slide::Mark;
use crate::words::Arg;

#[derive(Clone, Debug)]
pub enum Shelved {
    Word(Word),
    /// An end of the range, standing where it would sort.
    Bound(Word),
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// Under it or beside it: its score, its bytes, or what is wrong with it.
    pub note: Option<Arg>,
    pub mark: Mark,
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Debug)]
pub struct SearchBox {
    pub typed: String,
    pub suggestions: Vec<Word>,
}

impl Word {
    pub(crate) fn new(text: &str, mark: Mark) -> Self {
        Self { text: text.into(), note: None, mark, gesture: None }
    }
}
