//! Leaving a compact encoding: why it happens, and how it is reported.

use super::Collection;
use crate::engine::limits::{Limit, Limits};
use crate::trace::{Cause, Focus, KeyEvent, Label, Tracer};

/// The cause, if a value with `count` elements is over the limit.
pub fn too_many(limits: &Limits, limit: Limit, count: u32) -> Option<Cause> {
    let limit = limits.exceeded(limit, count)?;
    Some(Cause::Count { count, limit })
}

/// The cause, if a command brings more elements than the limit, however many of them are new.
pub fn too_many_expected(limits: &Limits, limit: Limit, count: u32) -> Option<Cause> {
    let limit = limits.exceeded(limit, count)?;
    Some(Cause::Hint { count, limit })
}

/// The cause, if an element of `length` bytes is over the limit.
pub fn too_long(limits: &Limits, limit: Limit, length: u32) -> Option<Cause> {
    let limit = limits.exceeded(limit, length)?;
    Some(Cause::Length { length, limit })
}

/// A conversion under way. The caller takes each element of `old` across with [`Self::carry`].
pub struct Conversion<'a, T> {
    pub old: T,
    trace: Tracer<'a>,
}

impl<'a, T: Collection> Conversion<'a, T> {
    /// Swaps `value` for the `empty` one of another encoding.
    pub fn begin(value: &mut T, empty: T, cause: Cause, trace: Tracer<'a>) -> Self {
        // A conversion is always stepped through, even in the middle of a long command.
        let trace = trace.loud();
        trace.change(|| KeyEvent::Convert { to: empty.image(&Focus::default()), cause });
        Self { old: std::mem::replace(value, empty), trace }
    }

    /// Has `insert` put the old encoding's element at `position` into the new one, as one step.
    pub fn carry(&self, position: usize, member: &[u8], insert: impl FnOnce(Tracer)) {
        insert(self.trace.quiet());
        self.trace.change(|| KeyEvent::Carry { position: position as u32, member: Label::new(member) });
    }

    pub fn finish(self, new: &T) {
        self.trace.change(|| KeyEvent::Converted {
            memory_before: self.old.estimate_memory(),
            memory_after: new.estimate_memory(),
        });
    }
}
