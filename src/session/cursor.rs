//! A position among a timeline's steps, and the arithmetic of moving it.

use super::{Move, Position};
use crate::labs::StepGroup;

#[derive(Clone, Default)]
pub(super) struct Cursor {
    /// Counted through the whole timeline, at the Structure level.
    pub step: u32,
    /// Within the entry, at the Data level. Unless it is set, it follows from `step`.
    pub data_step: Option<u32>,
    /// While this is set, it is what is shown and what moves.
    pub lone_entry: Option<LoneEntry>,
    /// A key to show at rest, in place of the step's own picture.
    pub picked_key: Option<Vec<u8>>,
    /// The overview is shown in place of the step's own picture.
    pub shows_all_keys: bool,
    /// The request in hand has set the position itself, so its new steps are not to be played.
    pub has_jumped: bool,
}

/// An entry that has no steps in the timeline, such as one of a lab's commands, opened by itself.
#[derive(Clone, Copy)]
pub(super) struct LoneEntry {
    pub index: usize,
    pub step: u32,
}

impl Cursor {
    pub fn go_to(&mut self, step: u32) {
        self.step = step;
        self.data_step = None;
        self.lone_entry = None;
        self.drop_pick();
    }

    /// To a command's first step, at every level.
    pub fn go_to_start(&mut self, step: u32) {
        self.go_to(step);
        self.data_step = Some(0);
    }

    pub fn drop_pick(&mut self) {
        self.picked_key = None;
        self.shows_all_keys = false;
    }

    /// The step on show: in the lone entry if there is one, or else in the timeline.
    pub fn shown_step(&mut self) -> &mut u32 {
        match &mut self.lone_entry {
            Some(entry) => &mut entry.step,
            None => &mut self.step,
        }
    }
}

/// For each command, the number of steps up to its end. Commands of 3 and 2 steps give `[3, 5]`.
pub(super) struct CommandEnds(pub Vec<u32>);

impl CommandEnds {
    pub fn of(step_groups: &[StepGroup]) -> Self {
        let last_groups = step_groups.iter().filter(|group| group.ends_command);
        Self(last_groups.map(|group| group.first_step + group.steps).collect())
    }

    pub fn at_data_level(step_groups: &[StepGroup]) -> Self {
        let last_groups = step_groups.iter().filter(|group| group.ends_command);
        Self(last_groups.map(|group| group.first_data_step + group.data_steps).collect())
    }

    pub fn moved(&self, step: u32, motion: Move) -> u32 {
        let mut last_steps = self.0.iter().map(|end| end - 1);
        let last = self.step_count().saturating_sub(1);
        let target = match motion {
            Move::Forward => step + 1,
            Move::Back => step.saturating_sub(1),
            Move::NextCommand => last_steps.find(|end| *end > step).unwrap_or(last),
            Move::PreviousCommand => last_steps.rfind(|end| *end < step).unwrap_or(0),
            Move::ToStep(step) => step,
            Move::ToCommand(command) => last_steps.take(command as usize).next_back().unwrap_or(0),
        };
        target.min(last)
    }

    /// The number in the timeline of a step in a command. Either is cut down to the last that there is.
    pub fn step_at(&self, command: u32, step_in_command: u32) -> u32 {
        let command = (command as usize).min(self.0.len().saturating_sub(1));
        let Some(end) = self.0.get(command) else { return 0 };
        self.first_step_of(command).saturating_add(step_in_command).min(end - 1)
    }

    pub fn position(&self, step: u32) -> Position {
        let command = self.0.partition_point(|end| *end <= step);
        let first_step = self.first_step_of(command);
        Position {
            step,
            steps: self.step_count(),
            command: command as u32,
            commands: self.0.len() as u32,
            step_in_command: step - first_step,
            steps_in_command: self.0.get(command).map_or(0, |end| end - first_step),
            ..Position::default()
        }
    }

    fn first_step_of(&self, command: usize) -> u32 {
        if command == 0 { 0 } else { self.0[command - 1] }
    }

    fn step_count(&self) -> u32 {
        self.0.last().copied().unwrap_or(0)
    }
}
