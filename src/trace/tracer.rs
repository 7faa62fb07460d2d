use std::cell::{Cell, RefCell};

use super::{Event, KeyEvent, Label, Logged, NodeId};

/// Past either cap a recording ends with "n steps skipped".
const MAX_STEPS: u32 = 1200;
const MAX_EVENTS: usize = 20_000;
/// How many members of one command are stepped through in full.
const DETAILED_MEMBERS: usize = 6;

/// The events of one command. Shared, so that several keys can report to it at once.
#[derive(Default)]
pub struct Log {
    events: RefCell<Vec<Logged>>,
    steps: Cell<u32>,
    skipped: Cell<Option<u32>>,
}

impl Log {
    pub fn tracer(&self, key: Option<u16>) -> Tracer<'_> {
        Tracer { log: Some(self), key, ..Tracer::OFF }
    }

    /// Stops recording; what follows is only counted.
    pub fn cut_short(&self) {
        self.skipped.set(Some(self.skipped.get().unwrap_or(0)));
    }

    /// The events, and the number of steps that did not fit.
    pub fn finish(self) -> (Vec<Logged>, u32) {
        (self.events.take(), self.skipped.get().map_or(0, |steps| steps.max(1)))
    }

    fn has_room_for(&self, is_step: bool) -> bool {
        if self.steps.get() >= MAX_STEPS || self.events.borrow().len() >= MAX_EVENTS {
            self.cut_short();
        }
        let counter = self.skipped.get().map(|skipped| skipped + u32::from(is_step));
        self.skipped.set(counter);
        counter.is_none()
    }

    #[cold]
    fn push(&self, logged: Logged) {
        self.steps.set(self.steps.get() + u32::from(logged.is_step));
        self.events.borrow_mut().push(logged);
    }
}

/// What a structure reports to. Events are closures, so when it is off each costs one branch.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    log: Option<&'a Log>,
    key: Option<u16>,
    node: Option<NodeId>,
    quiet: bool,
}

impl Tracer<'_> {
    pub const OFF: Tracer<'static> = Tracer { log: None, key: None, node: None, quiet: false };

    pub fn is_on(self) -> bool {
        self.log.is_some()
    }

    /// Keeps changes, so that folding stays true, but makes no steps of them.
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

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

    #[inline]
    pub fn change<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        if let Some(log) = self.log
            && log.has_room_for(!self.quiet)
        {
            let (key, node, is_step) = (self.key, self.node, !self.quiet);
            log.push(Logged { key, node, is_step, event: event().into() });
        }
    }

    /// Runs the work for a command's `nth` member: in full for the first few, then as one step.
    #[inline]
    pub fn nth_member<R>(self, nth: usize, member: &[u8], work: impl FnOnce(Self) -> R) -> R {
        let brief = nth >= DETAILED_MEMBERS;
        let result = work(if brief { self.quiet() } else { self });
        if brief {
            self.look(|| KeyEvent::Again { member: Label::new(member) });
        }
        result
    }
}
