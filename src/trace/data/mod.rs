//! A command at the Data level: what happened to the data, with no word of encodings.
//!
//! Commands report these beside their structures' events. Each step names the events that did its
//! work, so the levels can keep the reader's place, and a step can say what it cost.
//!
//! ```text
//! Data        start |  kai is added                    |  mei moves              | end
//! Structure   start |  probe  search  hop  link  link  |  probe  unlink  link    | end
//! ```

mod contents;
mod effect;
mod stream;

use std::ops::Range;

pub use contents::*;
pub use effect::*;
pub use stream::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataRecording {
    /// Each key that the steps are about, as it was at the start.
    pub before: Vec<KeyState>,
    pub steps: Vec<DataStep>,
    /// Set if there were too many steps to keep: the keys as they are at the end.
    pub after_skipped: Option<Vec<KeyState>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DataStep {
    /// The command that did it, which may be one of a script's. It is empty for the clock and for a message.
    pub command: &'static str,
    pub effect: Effect,
    /// The keys that it is about, as they are after it.
    pub keys: Vec<KeyState>,
    /// Indices into [`Recording::events`](super::Recording::events).
    pub events: Range<usize>,
}

/// What one step of the Data level shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DataPhase {
    Start,
    /// An index into [`DataRecording::steps`].
    Step(usize),
    /// It sums the steps up. A command of one step ends with that step instead.
    End,
}

impl DataRecording {
    pub fn step_count(&self) -> u32 {
        match self.steps.len() as u32 {
            0 => 1,
            1 if self.after_skipped.is_none() => 2,
            between => between + 2,
        }
    }

    pub fn phase(&self, step: u32) -> DataPhase {
        let step = step.min(self.step_count() - 1) as usize;
        if self.steps.is_empty() || step > self.steps.len() {
            DataPhase::End
        } else if step == 0 {
            DataPhase::Start
        } else {
            DataPhase::Step(step - 1)
        }
    }

    /// The steps up to and with a phase's.
    pub fn played(&self, phase: DataPhase) -> &[DataStep] {
        match phase {
            DataPhase::Start => &[],
            DataPhase::Step(index) => &self.steps[..=index],
            DataPhase::End => &self.steps,
        }
    }

    /// Each key as it stands in a phase.
    pub fn states(&self, phase: DataPhase) -> Vec<&KeyState> {
        if let (DataPhase::End, Some(after)) = (phase, &self.after_skipped) {
            return after.iter().collect();
        }
        self.before.iter().map(|key| self.state_after(key, self.played(phase).len())).collect()
    }

    /// A key as it stands after so many steps.
    pub fn state_after<'a>(&'a self, key: &'a KeyState, steps: usize) -> &'a KeyState {
        let latest_first = self.steps[..steps].iter().rev().flat_map(|step| &step.keys);
        latest_first.chain(&self.before).find(|state| state.is_same_key(key)).unwrap_or(key)
    }
}
