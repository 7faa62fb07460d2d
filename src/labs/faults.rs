//! The faults that the user sets off with buttons. A press simulates the lab again, with one more fault.
//!
//! A press is kept even if its fault cannot strike, since saved work holds such presses and must
//! replay as it was. The timeline's notice says why nothing happened.

use super::{Press, Timeline};
use crate::words::{Phrase, phrase};

/// Hands a simulation each pressed fault when its step has come.
#[derive(Clone, Default)]
pub struct PressedFaults {
    /// In the order of their steps, so the newest is last.
    presses: Vec<Press>,
    handed_out: usize,
}

/// The faults that have just fallen due.
pub struct Due {
    actions: Vec<&'static str>,
    has_newest: bool,
}

impl PressedFaults {
    /// The faults up to the step on show, and the pressed one. From the last step, the lab starts afresh.
    pub fn after(press: Press, timeline: &Timeline) -> Self {
        let mut presses = Vec::new();
        if press.step + 1 < timeline.step_count() {
            presses.extend(timeline.faults.presses.iter().filter(|earlier| earlier.step <= press.step));
            presses.push(press);
        } else {
            presses.push(Press { step: 0, ..press });
        }
        Self { presses, handed_out: 0 }
    }

    /// The step at which the newest was pressed, from which the lab plays on.
    pub fn newest_step(&self) -> Option<u32> {
        self.presses.last().map(|press| press.step)
    }

    fn take_due(&mut self, steps_so_far: u32) -> Due {
        let waiting = &self.presses[self.handed_out..];
        let actions: Vec<_> =
            waiting.iter().take_while(|press| press.step < steps_so_far).map(|press| press.action).collect();
        self.handed_out += actions.len();
        Due { has_newest: !actions.is_empty() && self.handed_out == self.presses.len(), actions }
    }
}

impl Due {
    pub fn contains(&self, action: &str) -> bool {
        self.actions.contains(&action)
    }

    /// Whether this is the button that has just been pressed.
    pub fn is_newest(&self, action: &str) -> bool {
        self.has_newest && self.actions.last() == Some(&action)
    }

    /// A fault strikes once at a time, however often it is pressed and whether or not the set-up has it too.
    pub fn repeat_notice(&self, action: &str, is_scheduled: bool) -> Option<Phrase> {
        let presses = self.actions.iter().filter(|other| **other == action).count();
        let is_repeat = is_scheduled || presses > 1;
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
