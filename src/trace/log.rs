//! Where the events of one command are collected, up to a cap.

use std::cell::{Cell, RefCell};

use super::{Logged, Tracer};

/// Past either cap a recording ends with "n steps skipped".
const MAX_STEPS: u32 = 1200;
const MAX_EVENTS: usize = 20_000;

/// It is written through shared references, so that several keys can report to it at once.
#[derive(Default)]
pub struct Log {
    events: RefCell<Vec<Logged>>,
    steps: Cell<u32>,
    is_cut_short: Cell<bool>,
    /// The steps since it was cut short.
    skipped: Cell<u32>,
}

impl Log {
    /// A tracer for the events of one key, or for those of none.
    pub fn tracer(&self, key: Option<u16>) -> Tracer<'_> {
        Tracer::new(self, key)
    }

    /// Stops recording; what follows is only counted.
    pub fn cut_short(&self) {
        self.is_cut_short.set(true);
    }

    /// The events, and the number of steps that did not fit.
    pub fn finish(self) -> (Vec<Logged>, u32) {
        // 0 would say that the events are complete, even if those that were lost were no steps.
        let skipped = if self.is_cut_short.get() { self.skipped.get().max(1) } else { 0 };
        (self.events.into_inner(), skipped)
    }

    /// Whether one more event is to be kept. A step that is not is counted.
    pub(super) fn admit(&self, is_step: bool) -> bool {
        if self.steps.get() >= MAX_STEPS || self.events.borrow().len() >= MAX_EVENTS {
            self.cut_short();
        }
        if self.is_cut_short.get() && is_step {
            self.skipped.update(|skipped| skipped + 1);
        }
        !self.is_cut_short.get()
    }

    /// Cold, so that the compiler lays the structures' loops out for running untraced.
    #[cold]
    pub(super) fn push(&self, logged: Logged) {
        if logged.is_step {
            self.steps.update(|steps| steps + 1);
        }
        self.events.borrow_mut().push(logged);
    }
}
