//! The faults that the user sets off with buttons. A press simulates the lab again, with one more fault.
//!
//! A press is kept even if its fault cannot strike, since saved work holds such presses and must
//! replay as it was. The timeline's notice says why nothing happened.

use super::{Field, Form, Press, Timeline};
use crate::words::{Phrase, phrase};

/// A click in the picture gives this input the number of the worker, shard or client that it is for, from 0.
pub const PART: Field = Field::text("part", "delay.part");

#[derive(Clone, Copy)]
struct Pressed {
    action: &'static str,
    step: u32,
    /// `None` leaves the choice to the lab.
    part: Option<usize>,
}

/// Hands a simulation each pressed fault when its step has come.
#[derive(Clone, Default)]
pub struct PressedFaults {
    /// In the order of their steps, so the newest is last.
    presses: Vec<Pressed>,
    handed_out: usize,
}

/// The faults that have just fallen due.
pub struct Due {
    presses: Vec<Pressed>,
    has_newest: bool,
}

impl PressedFaults {
    /// The faults up to the step on show, and the pressed one. From the last step, the lab starts afresh.
    pub fn after(press: Press, form: &Form, timeline: &Timeline) -> Self {
        let mut presses = Vec::new();
        let mut step = 0;
        if press.step + 1 < timeline.step_count() {
            step = press.step;
            presses.extend(timeline.faults.presses.iter().filter(|earlier| earlier.step <= step));
        }
        presses.push(Pressed { action: press.action, step, part: form.raw(&PART).parse().ok() });
        Self { presses, handed_out: 0 }
    }

    /// The step at which the newest was pressed, from which the lab plays on.
    pub fn newest_step(&self) -> Option<u32> {
        self.presses.last().map(|press| press.step)
    }

    fn take_due(&mut self, steps_so_far: u32) -> Due {
        let waiting = self.presses[self.handed_out..].iter().copied();
        let presses: Vec<_> = waiting.take_while(|press| press.step < steps_so_far).collect();
        self.handed_out += presses.len();
        Due { has_newest: !presses.is_empty() && self.handed_out == self.presses.len(), presses }
    }
}

impl Due {
    /// Each part that this fault is to strike, once. A fault of the set-up leaves the choice to the lab.
    pub fn parts(&self, action: &str, is_scheduled: bool) -> Vec<Option<usize>> {
        let mut parts = if is_scheduled { vec![None] } else { Vec::new() };
        for press in &self.presses {
            if press.action == action && !parts.contains(&press.part) {
                parts.push(press.part);
            }
        }
        parts
    }

    /// Whether this is the button that has just been pressed.
    pub fn is_newest(&self, action: &str) -> bool {
        self.has_newest && self.presses.last().is_some_and(|press| press.action == action)
    }

    /// A fault strikes once at a time, however often it is pressed and whether or not the set-up has it too.
    pub fn repeat_notice(&self, is_scheduled: bool) -> Option<Phrase> {
        let (newest, earlier) = self.presses.split_last()?;
        let is_same = |other: &Pressed| other.action == newest.action && other.part == newest.part;
        let is_repeat = (is_scheduled && newest.part.is_none()) || earlier.iter().any(is_same);
        is_repeat.then(|| phrase!("notice.already"))
    }
}

impl Timeline {
    /// For a simulation with these faults. Until the newest has fallen due, it counts as too late.
    pub(super) fn with_faults(seed: u32, faults: PressedFaults) -> Self {
        let resume_at = faults.newest_step();
        let notice = resume_at.map(|_| phrase!("notice.too_late"));
        Self { faults, resume_at, notice, ..Self::for_lab(seed) }
    }

    pub(super) fn due_faults(&mut self) -> Due {
        let steps_so_far = self.step_count();
        self.faults.take_due(steps_so_far)
    }
}
