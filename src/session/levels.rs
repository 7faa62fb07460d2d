//! The Data level's steps, and keeping the reader's place from one level to another.
//!
//! The cursor always holds a step of the Structure level, which is what saved work and labs go by. At the
//! Data level it also holds a step within the entry, since two of those can share one step of the structure.

use super::cursor::CommandEnds;
use super::{Move, Session};
use crate::trace::Level;
use crate::trace::data::DataPhase;

impl Session {
    pub fn set_level(&mut self, level: Level) {
        self.preferences.level = level;
        self.work.cursor.shows_all_keys = false;
    }

    pub(super) fn go_at_data_level(&mut self, motion: Move) {
        let target = self.data_command_ends().moved(self.data_step_in_timeline(), motion);
        let (first_step, data_step) = if self.work.cursor.lone_entry.is_some() {
            (0, target)
        } else {
            let groups = &self.work.timeline.step_groups;
            let begun = groups.partition_point(|group| group.first_data_step <= target);
            let Some(group) = groups[..begun].last() else { return };
            (group.first_step, target - group.first_data_step)
        };
        *self.work.cursor.shown_step() = first_step;
        self.work.cursor.data_step = Some(data_step);

        let shown = self.shown_step();
        self.load_entry(shown.entry_to_draw);
        if let (Some(opened), Some(_)) = (&self.drawn.entry, shown.step_in_entry) {
            *self.work.cursor.shown_step() += opened.recording.step_for_data(data_step);
        }
    }

    /// Goes to the Structure level, at the first step of the work that the step on show has cost.
    pub(super) fn look_inside(&mut self) {
        let data_step = self.data_step();
        self.set_level(Level::Structure);
        let shown = self.shown_step();
        let Some(opened) = self.drawn.entry.clone() else { return };
        let recording = &opened.recording;
        let first_event = match recording.data.phase(data_step) {
            DataPhase::Step(index) => recording.data.steps[index].events.start,
            DataPhase::Start | DataPhase::End => 0,
        };
        let target = (recording.steps_before(first_event) + 1).min(recording.step_count() - 1);
        if shown.step_in_entry.is_none() {
            self.open_entry(opened.index);
        }
        let step_in_entry = self.shown_step().step_in_entry.unwrap_or(0);
        let step = self.work.cursor.shown_step();
        *step = *step - step_in_entry + target;
        self.work.cursor.data_step = None;
    }

    /// Within the entry in hand. A lab's report shows the entry's end.
    pub(super) fn data_step(&self) -> u32 {
        let Some(opened) = &self.drawn.entry else { return 0 };
        let last = opened.recording.data.step_count() - 1;
        match (self.shown_step().step_in_entry, self.work.cursor.data_step) {
            (None, _) => last,
            (Some(_), Some(data_step)) => data_step.min(last),
            (Some(step), None) => opened.recording.data_step_for(step),
        }
    }

    pub(super) fn data_step_in_timeline(&mut self) -> u32 {
        let shown = self.shown_step();
        self.load_entry(shown.entry_to_draw);
        let first = self.work.timeline.step_groups[..shown.group_count]
            .last()
            .map_or(0, |group| group.first_data_step);
        first + if shown.step_in_entry.is_some() { self.data_step() } else { 0 }
    }

    pub(super) fn data_command_ends(&mut self) -> CommandEnds {
        let Some(entry) = self.work.cursor.lone_entry else {
            return CommandEnds::at_data_level(&self.work.timeline.step_groups);
        };
        self.load_entry(Some(entry.index));
        CommandEnds(self.drawn.entry.iter().map(|opened| opened.recording.data.step_count()).collect())
    }
}
