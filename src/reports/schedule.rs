//! Who does what, second by second: workers or clients, over tracks that share a time axis.

use super::diagram::Part;
use super::slide::Mark;
use crate::engine::Millis;
use crate::words::{Arg, Phrase, Say};

#[derive(Clone, Debug)]
pub struct Schedule {
    /// They stand in a row, so their cells mean nothing.
    pub actors: Vec<Part>,
    pub tracks: Vec<Track>,
    /// What the shapes mean, by translation keys.
    pub legend: &'static [(Kind, &'static str)],
    /// These two are seconds from the start.
    pub now: f64,
    pub end: f64,
    /// The lab's clock at the start, if "now" can be dragged.
    pub origin: Option<Millis>,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub name: Arg,
    pub spans: Vec<Span>,
    /// What has become of it, such as "lost".
    pub note: Option<Phrase>,
}

#[derive(Clone, Debug)]
pub struct Span {
    pub kind: Kind,
    pub from: f64,
    pub to: f64,
    pub mark: Mark,
    pub label: Arg,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A moment, at which a task is due or arrives.
    Due,
    Wait,
    Work,
    /// The part of it that lies after "now" is drawn full, unless it is `Faint`.
    Lease,
}

impl Track {
    pub(crate) fn new(name: &dyn Say) -> Self {
        Self { name: name.arg(), spans: Vec::new(), note: None }
    }

    pub(crate) fn add(&mut self, kind: Kind, from: f64, to: f64) -> &mut Span {
        let mark = Mark::Active.when(kind == Kind::Work);
        self.spans.push_mut(Span { kind, from, to, mark, label: "".arg() })
    }

    pub(crate) fn last(&mut self, kind: Kind) -> Option<&mut Span> {
        self.spans.iter_mut().rfind(|span| span.kind == kind)
    }
}

impl Span {
    pub(crate) fn show_as(&mut self, mark: Mark, label: &dyn Say) {
        self.mark = mark;
        self.label = label.arg();
    }
}
