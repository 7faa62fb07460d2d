//! Moving the cursor, and finding what the step on show is about.

use std::ops::Range;

use super::cursor::{CommandEnds, LoneEntry};
use super::{Move, Position, Session};
use crate::labs::LabReport;
use crate::saved::Place;
use crate::scene::{MapViews, ViewSwitch};
use crate::trace::{Event, Level, Phase, ScriptEvent};

/// What the step on show is about.
#[derive(Default)]
pub(super) struct ShownStep {
    /// How many step groups lead up to it, with its own.
    pub group_count: usize,
    /// The entries that the console marks as current.
    pub entries: Range<usize>,
    pub entry_to_draw: Option<usize>,
    /// `None` if a lab's report sums the entry up.
    pub step_in_entry: Option<u32>,
}

impl ShownStep {
    fn in_entry(group_count: usize, index: usize, step: u32) -> Self {
        Self { group_count, entries: index..index + 1, entry_to_draw: Some(index), step_in_entry: Some(step) }
    }
}

impl Session {
    pub(super) fn go(&mut self, motion: Move) {
        if let Some(score) = &mut self.score {
            score.last_answer = None;
        }
        self.work.cursor.drop_pick();
        if self.preferences.level == Level::Data {
            return self.go_at_data_level(motion);
        }
        self.work.cursor.data_step = None;
        let ends = self.command_ends();
        let skips_calls = matches!(motion, Move::Forward | Move::Back)
            && self.preferences.plain_views.contains(&ViewSwitch::Calls);
        loop {
            let step = self.work.cursor.shown_step();
            let from = *step;
            *step = ends.moved(from, motion);
            if *step == from || !skips_calls || !self.is_inside_call() {
                break;
            }
        }
    }

    /// Goes to the first step that has been added, and returns whether there is one.
    pub(super) fn go_to_new_steps(&mut self, steps_before: u32) -> bool {
        let has_new = self.work.timeline.step_count() > steps_before;
        if has_new {
            self.work.cursor.go_to_start(steps_before);
        }
        has_new
    }

    /// Goes to a step of a timeline that has changed under the cursor.
    pub(super) fn rewind(&mut self, step: u32) {
        self.work.cursor.go_to(step);
        self.drawn.forget();
    }

    pub(super) fn show_place(&mut self, place: Place, picked_key: Option<Vec<u8>>) {
        let ends = CommandEnds::of(&self.work.timeline.step_groups);
        self.rewind(ends.step_at(place.command, place.step));
        self.work.timeline.resume_at = None;
        self.work.cursor.picked_key = picked_key;
        self.work.cursor.has_jumped = true;
    }

    pub(super) fn open_entry(&mut self, index: usize) {
        if index >= self.journal().entries().len() {
            return;
        }
        let cursor = &mut self.work.cursor;
        let mut groups = self.work.timeline.step_groups.iter();
        match groups.find(|group| group.is_stepped && group.entries.end == index + 1) {
            Some(group) => cursor.go_to_start(group.first_step),
            None => {
                cursor.lone_entry = Some(LoneEntry { index, step: 0 });
                cursor.data_step = Some(0);
                cursor.drop_pick();
            }
        }
    }

    pub(super) fn close_entry(&mut self) {
        self.work.cursor.lone_entry = None;
        self.work.cursor.data_step = None;
    }

    pub(super) fn pick_key(&mut self, key: Vec<u8>) {
        self.work.cursor.drop_pick();
        self.work.cursor.picked_key = Some(key);
        self.preferences.map_views = MapViews::default();
    }

    /// In the steps of the chosen level, and in the lone entry if one is open.
    pub(super) fn position(&mut self) -> Position {
        let position = match self.preferences.level {
            Level::Data => self.data_command_ends().position(self.data_step_in_timeline()),
            Level::Structure | Level::Bytes => self.command_ends().position(*self.work.cursor.shown_step()),
        };
        Position { in_opened_entry: self.work.cursor.lone_entry.is_some(), ..position }
    }

    pub(super) fn position_in_timeline(&self) -> Position {
        CommandEnds::of(&self.work.timeline.step_groups).position(self.work.cursor.step)
    }

    fn command_ends(&mut self) -> CommandEnds {
        let Some(entry) = self.work.cursor.lone_entry else {
            return CommandEnds::of(&self.work.timeline.step_groups);
        };
        self.load_entry(Some(entry.index));
        CommandEnds(self.drawn.entry.iter().map(|opened| opened.recording.step_count()).collect())
    }

    pub(super) fn shown_step(&self) -> ShownStep {
        let cursor = &self.work.cursor;
        if let Some(entry) = cursor.lone_entry {
            return ShownStep::in_entry(0, entry.index, entry.step);
        }
        let groups = &self.work.timeline.step_groups;
        let group_count = groups.partition_point(|group| group.first_step <= cursor.step);
        let [earlier @ .., group] = &groups[..group_count] else { return ShownStep::default() };
        if group.is_stepped {
            return ShownStep::in_entry(group_count, group.entries.end - 1, cursor.step - group.first_step);
        }

        let entry_to_draw = match (earlier.last(), &group.report) {
            // These need no entry opened, which for a large load would be slow.
            (_, Some(LabReport::Slide(_) | LabReport::Race(_))) => None,
            // A report that closes a stepped command keeps that command's picture.
            (Some(previous), _) if previous.is_stepped => Some(previous.entries.end - 1),
            _ => group.entries.end.checked_sub(1),
        };
        ShownStep { group_count, entries: group.entries.clone(), entry_to_draw, step_in_entry: None }
    }

    /// Whether the step is between a script's command and its answer.
    fn is_inside_call(&mut self) -> bool {
        let shown = self.shown_step();
        self.load_entry(shown.entry_to_draw);
        let Some(opened) = &self.drawn.entry else { return false };
        let Phase::Event(index) = self.phase(&shown) else { return false };
        let events = &opened.recording.events;
        if matches!(events[index].event, Event::Script(_)) {
            return false;
        }
        for logged in events[..index].iter().rev() {
            if let Event::Script(event) = &logged.event {
                return matches!(event, ScriptEvent::Call { .. });
            }
        }
        false
    }
}
