//! Makes steps of the Data level out of what commands report, and out of the keys that they touch.

use super::Touched;
use crate::engine::Engine;
use crate::trace::data::{DataRecording, DataStep, Effect, KeyState, Window};
use crate::trace::{Log, Reported};

/// A script may run thousands of commands. Past so many steps only the end is shown.
const MAX_STEPS: usize = 120;

#[derive(Default)]
pub(super) struct DataSteps {
    steps: Vec<DataStep>,
    has_skipped: bool,
}

impl DataSteps {
    /// Called when a command is done. One that reports no effects gets one step for all its keys.
    pub fn settle(&mut self, command: &'static str, log: &Log, touched: &mut [Touched], engine: &Engine) {
        let (mut reported, left_out) = log.take_effects();
        if self.steps.len() >= MAX_STEPS {
            self.has_skipped = true;
            log.refuse_effects();
            return;
        }
        let first_step = self.steps.len();
        let publications = log.publications(self.events_so_far());
        reported.retain(|effect| effect.key.is_none_or(|index| usize::from(index) < touched.len()));
        let last_key = reported.last().and_then(|last| last.key);
        let is_told = |effect: &&Reported| left_out > 0 || !effect.effect.only_reads();
        let told_changes: Vec<u16> =
            reported.iter().filter(is_told).filter_map(|effect| effect.key).collect();

        for Reported { key, effect, contents, events } in reported {
            let keys = key.map(|index| KeyState { contents, ..touched[usize::from(index)].outline(engine) });
            self.push(command, effect, keys.into_iter().collect(), events);
        }
        let events = log.event_count();
        if let Some(index) = last_key.filter(|_| left_out > 0) {
            let keys = vec![touched[usize::from(index)].state(engine, &Window::default())];
            self.push(command, Effect::Rest { count: left_out }, keys, events);
        }

        // After effects of its own, only a key that has changed besides is worth a step.
        let has_steps = self.steps.len() > first_step;
        let window = Window { positions: log.touched_bits(self.events_so_far()), names: Vec::new() };
        let mut others: Vec<KeyState> = Vec::new();
        for (index, key) in (0..).zip(touched) {
            let is_used = std::mem::take(&mut key.is_used);
            let is_changed = std::mem::take(&mut key.is_changed);
            if !told_changes.contains(&index) && (is_changed || (is_used && !has_steps)) {
                let state = key.state(engine, &window);
                others.retain(|other| !other.is_same_key(&state));
                others.push(state);
            }
        }
        if !others.is_empty() {
            self.push(command, Effect::Whole, others, events);
        } else if has_steps && let Some(last) = self.steps.last_mut() {
            // Such as dropping the key that it has emptied.
            last.events.end = events;
        }
        // A notification is shown after the change that it tells of.
        for effect in publications {
            self.push("", effect, Vec::new(), events);
        }
    }

    fn events_so_far(&self) -> usize {
        self.steps.last().map_or(0, |step| step.events.end)
    }

    fn push(&mut self, command: &'static str, effect: Effect, keys: Vec<KeyState>, events_end: usize) {
        self.steps.push(DataStep { command, effect, keys, events: self.events_so_far()..events_end });
    }

    /// Without the keys' states at the start and the end, which is enough to count the steps.
    pub fn into_bare(self) -> DataRecording {
        DataRecording {
            before: Vec::new(),
            steps: self.steps,
            after_skipped: self.has_skipped.then(Vec::new),
        }
    }

    pub fn complete(data: &mut DataRecording, touched: &[Touched], engine: &Engine) {
        for key in touched {
            let outline = key.outline(engine);
            if data.before.iter().any(|known| known.is_same_key(&outline)) {
                continue;
            }
            let is_about_key = |step: &&DataStep| step.keys.iter().any(|state| state.is_same_key(&outline));
            let window = data.steps.iter().find(is_about_key).map(|step| step.effect.window());
            data.before.push(key.state_before(&window.unwrap_or_default()));
            if let Some(after) = &mut data.after_skipped {
                after.push(key.state(engine, &Window::default()));
            }
        }
    }
}
