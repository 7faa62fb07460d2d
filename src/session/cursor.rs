//! A position among a run's steps.

use super::{Move, Position};
use crate::labs::StepGroup;

/// The step after each command.
pub fn command_ends(step_groups: &[StepGroup]) -> Vec<u32> {
    step_groups
        .iter()
        .filter(|group| group.ends_command)
        .map(|group| group.first_step + group.steps)
        .collect()
}

pub fn moved(step: u32, ends: &[u32], motion: Move) -> u32 {
    let last_steps = || ends.iter().map(|end| end - 1);
    let last = last_steps().next_back().unwrap_or(0);
    let target = match motion {
        Move::Forward => step + 1,
        Move::Back => step.saturating_sub(1),
        Move::NextCommand => last_steps().find(|end| *end > step).unwrap_or(last),
        Move::PreviousCommand => last_steps().rfind(|end| *end < step).unwrap_or(0),
        Move::ToStep(step) => step,
        Move::ToCommand(command) => last_steps().take(command as usize).next_back().unwrap_or(0),
    };
    target.min(last)
}

pub fn position(step: u32, ends: &[u32]) -> Position {
    let command = ends.partition_point(|end| *end <= step);
    let start = command.checked_sub(1).map_or(0, |previous| ends[previous]);
    Position {
        step,
        steps: ends.last().copied().unwrap_or(0),
        command: command as u32,
        commands: ends.len() as u32,
        step_in_command: step - start,
        steps_in_command: ends.get(command).map_or(0, |end| end - start),
        ..Position::default()
    }
}
