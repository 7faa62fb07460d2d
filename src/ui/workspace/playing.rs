//! Play: going from step to step in time.

use std::ops::RangeInclusive;
use std::time::Duration;

use leptos::prelude::*;

use super::player::{Home, Player};
use crate::session::{Move, Request};

/// How long Play rests on a step at normal speed.
const STEP_REST: Duration = Duration::from_millis(1200);
const BRISK_STEP_REST: Duration = Duration::from_millis(240);
const COMMAND_REST: Duration = Duration::from_millis(1600);
/// A command's first step only announces it.
const OPENING_REST: Duration = Duration::from_millis(500);
const LONGEST_MOVE: Duration = Duration::from_millis(450);

#[derive(Clone, Copy)]
pub struct Playing {
    pub is_on: RwSignal<bool>,
    /// Play and the timeline go a whole command at a time.
    pub by_command: RwSignal<bool>,
    pub speed: RwSignal<f64>,
    /// The steps that Play goes round and round, if it does.
    looped: StoredValue<Option<RangeInclusive<u32>>>,
}

impl Playing {
    pub fn new(by_command: bool) -> Self {
        Self {
            is_on: RwSignal::new(false),
            by_command: RwSignal::new(by_command),
            speed: RwSignal::new(1.0),
            looped: StoredValue::new(None),
        }
    }
}

impl Player {
    /// Lets Play go on for as long as the calling component is on the page.
    pub fn keep_time(self) {
        Effect::new(move || {
            if !self.playing.is_on.get() {
                return;
            }
            let Some(motion) = self.next_move() else { return self.playing.is_on.set(false) };
            if let Ok(timer) = set_timeout_with_handle(move || self.send(Request::Move(motion)), self.rest())
            {
                on_cleanup(move || timer.clear());
            }
        });
    }

    /// Nothing where Play stops: at the end, and at a question.
    fn next_move(self) -> Option<Move> {
        let position = self.position.get();
        let looped = self.playing.looped.get_value();
        if let Some(steps) = &looped
            && (position.step >= *steps.end() || position.is_at_end())
        {
            return Some(Move::ToStep(*steps.start()));
        }
        if position.is_at_end() || self.is_asking() {
            return None;
        }
        let is_predicting = self.screen.read_untracked().quiz.is_some();
        let skips_steps = self.playing.by_command.get() && looped.is_none() && !is_predicting;
        Some(if skips_steps { Move::NextCommand } else { Move::Forward })
    }

    fn is_asking(self) -> bool {
        self.screen.read_untracked().quiz.as_ref().is_some_and(|quiz| !quiz.options.is_empty())
    }

    pub fn play_from(self, step: u32) {
        self.send(Request::Move(Move::ToStep(step)));
        self.playing.is_on.set(true);
    }

    pub fn play_loop(self, steps: RangeInclusive<u32>) {
        self.play_from(*steps.start());
        self.playing.looped.set_value(Some(steps));
    }

    /// At the end, Play starts over: the playground from its last command, anything else from its beginning.
    pub fn toggle_play(self) {
        if self.playing.is_on.get_untracked() || self.is_asking() {
            return self.playing.is_on.set(false);
        }
        let position = self.position.get_untracked();
        let is_playground = self.home == Home::Page && self.lab.is_none();
        let motion = if position.is_at_end() {
            Move::ToStep(if is_playground { position.step - position.step_in_command } else { 0 })
        } else if self.playing.by_command.get_untracked() {
            Move::NextCommand
        } else {
            Move::Forward
        };
        self.send(Request::Move(motion));
        self.playing.is_on.set(true);
    }

    fn rest(self) -> Duration {
        let position = self.position.get();
        let rest = if position.step_in_command == 0 && position.steps_in_command > 3 {
            OPENING_REST
        } else if self.playing.by_command.get() {
            COMMAND_REST
        } else if position.brisk {
            BRISK_STEP_REST
        } else {
            STEP_REST
        };
        rest.div_f64(self.playing.speed.get())
    }

    /// How long shapes take to reach their new places. In Play they arrive before the next step.
    pub fn move_duration(self) -> Duration {
        if self.playing.is_on.get() { self.rest().mul_f64(0.8).min(LONGEST_MOVE) } else { LONGEST_MOVE }
    }
}
