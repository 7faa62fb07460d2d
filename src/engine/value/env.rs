//! What an operation on a value may use besides the value.

use super::Collection;
use crate::engine::Millis;
use crate::engine::limits::Limits;
use crate::structures::random::Random;
use crate::structures::skiplist::Heights;
use crate::trace::data::Intent;
use crate::trace::{Edition, Holder, KeyEvent, Label, Tracer};

pub struct Env<'a> {
    pub edition: Edition,
    pub limits: &'a Limits,
    pub heights: &'a mut Heights,
    pub sampling: &'a mut Random,
    pub now: Millis,
    pub trace: Tracer<'a>,
    /// For WATCH. It is set by a change that leaves the length as it was; others need not set it.
    pub is_modified: bool,
}

impl<'a> Env<'a> {
    /// Runs the work for a command's `nth` member; see [`Tracer::nth_member`].
    pub fn nth_member<R>(&mut self, nth: usize, member: &[u8], work: impl FnOnce(&mut Self) -> R) -> R {
        self.trace.nth_member(nth, member, |trace| self.traced_by(trace, work))
    }

    /// The same, and it reports what became of the member; see [`Tracer::watch`].
    #[inline]
    pub fn watch_nth<T: Holder, R>(
        &mut self,
        value: &mut T,
        intent: Intent,
        nth: usize,
        member: &[u8],
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        self.trace.watch(value, intent, member, |value| self.nth_member(nth, member, |env| work(value, env)))
    }

    /// Runs several removals. A dict shrinks once, at their end, to the size that is then right.
    pub fn shrinking_once<T: Collection, R>(
        &mut self,
        value: &mut T,
        work: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> R {
        let len_before = value.len();
        value.hold_size(self.edition != Edition::First);
        let result = work(value, self);
        value.hold_size(false);
        if self.edition != Edition::First && (1..len_before).contains(&value.len()) {
            value.shrink_if_sparse(self.trace);
        }
        result
    }

    /// Adds one member of a computed result, as one step.
    pub fn store(&mut self, member: &[u8], add: impl FnOnce(&mut Self)) {
        self.traced_by(self.trace.quiet(), add);
        self.trace.look(|| KeyEvent::Store { member: Label::new(member) });
    }

    fn traced_by<R>(&mut self, trace: Tracer<'a>, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.trace, trace);
        let result = work(self);
        self.trace = outer;
        result
    }
}
