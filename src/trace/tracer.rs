//! How a structure reports what it does.
//!
//! | Method | For | Normally | When quiet |
//! |---|---|---|---|
//! | [`Tracer::change`] | what changes the structure | a step | kept, but no step |
//! | [`Tracer::look`] | what only reads it | a step | dropped |
//! | [`Tracer::mention`] | what later steps refer to | kept, but no step | dropped |

use super::{Event, KeyEvent, Label, Log, Logged, NodeId};

/// How many members of one command are stepped through in full.
const DETAILED_MEMBERS: usize = 6;

/// What a structure reports to. Events are closures, so when it is off each costs one branch.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    log: Option<&'a Log>,
    key: Option<u16>,
    node: Option<NodeId>,
    quiet: bool,
}

impl<'a> Tracer<'a> {
    pub const OFF: Tracer<'static> = Tracer { log: None, key: None, node: None, quiet: false };

    pub(super) fn new(log: &'a Log, key: Option<u16>) -> Self {
        Self { log: Some(log), key, node: None, quiet: false }
    }

    pub fn is_on(self) -> bool {
        self.log.is_some()
    }

    /// Keeps changes, so that folding stays true, but makes no steps of them.
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// Makes steps again, for work that is worth seeing even inside something quiet.
    pub fn loud(self) -> Self {
        Self { quiet: false, ..self }
    }

    /// For the listpack inside a quicklist node.
    pub fn within(self, node: impl Into<Option<NodeId>>) -> Self {
        Self { node: node.into(), ..self }
    }

    /// Reports something that left the structure as it was.
    #[inline]
    pub fn look<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        if !self.quiet {
            self.change(event);
        }
    }

    /// Reports something that later steps refer to, without making a step of it.
    #[inline]
    pub fn mention<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        if !self.quiet {
            self.quiet().change(event);
        }
    }

    /// Reports a change. Every one must be reported, or folding would not lead to the after-image.
    #[inline]
    pub fn change<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        let Some(log) = self.log else { return };
        let is_step = !self.quiet;
        if log.admit(is_step) {
            log.push(Logged { key: self.key, node: self.node, is_step, event: event().into() });
        }
    }

    /// Runs the work for a command's `nth` member: in full for the first few, then as one step.
    #[inline]
    pub fn nth_member<R>(self, nth: usize, member: &[u8], work: impl FnOnce(Self) -> R) -> R {
        let is_brief = nth >= DETAILED_MEMBERS;
        let result = work(if is_brief { self.quiet() } else { self });
        if is_brief {
            self.look(|| KeyEvent::Again { member: Label::new(member) });
        }
        result
    }
}
