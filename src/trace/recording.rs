//! One command as it is kept for drawing, and its division into steps.

use serde::Serialize;

use super::data::{DataPhase, DataRecording};
use super::{Event, Folded, NodeId, View};

/// All that is needed to draw one command, forwards and backwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub keys: Vec<KeyRecord>,
    pub events: Vec<Logged>,
    /// Steps past the cap. While it is 0, the events lead all the way to the after-views.
    pub skipped: u32,
    pub data: DataRecording,
}

/// A key that the command used. It has no view while it does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyRecord {
    pub database: u8,
    pub name: Vec<u8>,
    pub before: Option<View>,
    pub after: Option<View>,
}

/// An event, and where it happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Logged {
    /// An index into [`Recording::keys`], unless the event is about several keys or none.
    pub key: Option<u16>,
    /// The node of a quicklist or a stream that the event happened in.
    pub node: Option<NodeId>,
    /// Otherwise it happens together with the next step.
    pub is_step: bool,
    pub event: Event,
}

/// What one step of a recording shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Start,
    /// An index into [`Recording::events`].
    Event(usize),
    Skipped,
    End,
}

impl Recording {
    /// The start, each event that is a step, the skipped ones as one, and the end.
    /// With nothing in between, the end is the only step.
    pub fn step_count(&self) -> u32 {
        const START_AND_END: u32 = 2;
        let between = self.steps().count() as u32 + u32::from(self.skipped > 0);
        if between == 0 { 1 } else { between + START_AND_END }
    }

    pub fn phase(&self, step: u32) -> Phase {
        if step + 1 >= self.step_count() {
            return Phase::End;
        }
        if step == 0 {
            return Phase::Start;
        }
        match self.steps().nth(step as usize - 1) {
            Some(index) => Phase::Event(index),
            None => Phase::Skipped,
        }
    }

    /// The step at which the work of a step of the Data level is done.
    pub fn step_for_data(&self, data_step: u32) -> u32 {
        let last = self.step_count() - 1;
        match self.data.phase(data_step) {
            DataPhase::Start => 0,
            DataPhase::Step(index) if data_step + 1 < self.data.step_count() => {
                self.steps_before(self.data.steps[index].events.end).min(last)
            }
            DataPhase::Step(_) | DataPhase::End => last,
        }
    }

    /// The step of the Data level whose work a step is part of.
    pub fn data_step_for(&self, step: u32) -> u32 {
        let last = self.data.step_count() - 1;
        match self.phase(step) {
            Phase::Start => 0,
            Phase::Event(index) => {
                let done = self.data.steps.partition_point(|step| step.events.end <= index);
                last.min(done as u32 + 1)
            }
            Phase::Skipped | Phase::End => last,
        }
    }

    /// How many of the events before this one are steps.
    pub fn steps_before(&self, event: usize) -> u32 {
        self.steps().take_while(|index| *index < event).count() as u32
    }

    /// The indices of the events that are steps.
    fn steps(&self) -> impl Iterator<Item = usize> {
        (0..self.events.len()).filter(|&index| self.events[index].is_step)
    }

    /// The events up to and with a step's.
    pub fn played(&self, phase: Phase) -> &[Logged] {
        match phase {
            Phase::Start => &[],
            Phase::Event(index) => &self.events[..=index],
            Phase::Skipped | Phase::End => &self.events,
        }
    }

    /// A key as it stood after the first `events` events.
    pub fn fold(&self, key: u16, events: usize) -> Folded {
        let own = self.events[..events].iter().filter(|logged| logged.key == Some(key));
        Folded::new(self.keys[usize::from(key)].before.clone(), own)
    }
}
