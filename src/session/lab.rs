//! A lab's fields and buttons, and what has been done with them.

use std::task::Poll;

use super::backlog::Backlog;
use super::{Controls, Session, VerdictLine};
use crate::engine::Millis;
use crate::labs::{self, Field, Form, Press, Refusal, Timeline};
use crate::saved::Line;
use crate::scene::WORDS;
use crate::words::{Arg, phrase};

/// The pause that a press from the picture counts as.
const GESTURE_PAUSE: Millis = 200;

pub(super) struct LabState {
    /// Its settings are those of the run on show, or of the job that will replace that run.
    pub form: Form,
    /// The settings, and each press since.
    history: Vec<Line>,
    /// While a job works on new settings: the state to go back to, should the job refuse them.
    before_job: Option<Box<LabState>>,
    /// Only a setting has changed, so the run that comes of it opens where the reader was.
    keeps_place: bool,
}

impl LabState {
    pub fn new(form: Form) -> Self {
        Self { form, history: Vec::new(), before_job: None, keeps_place: false }
    }

    /// The lines that bring a fresh lab to this state.
    pub fn lines(&self) -> Vec<Line> {
        self.history.iter().cloned().chain(self.inputs_line()).collect()
    }

    /// The fields that the buttons read, if there are any.
    fn inputs_line(&self) -> Option<Line> {
        let inputs = self.form.scenario.inputs;
        if inputs.is_empty() {
            return None;
        }
        Some(Line::Fields(
            inputs.iter().map(|field| (field.id.into(), self.form.raw(field).into())).collect(),
        ))
    }

    /// Whether any of these fields starts the lab again, rather than waits for a button to read it.
    fn has_setting_among(&self, fields: &[(String, String)]) -> bool {
        let is_input = |id: &str| self.form.scenario.inputs.iter().any(|input| input.id == id);
        fields.iter().any(|(id, _)| !is_input(id))
    }
}

impl Session {
    pub(super) fn press(&mut self, action: &str, after: i64) -> Result<(), Refusal> {
        self.check_room()?;
        let Some(lab) = &mut self.work.lab else { return Ok(()) };
        let form = &lab.form;
        let action = form.action(action)?;
        let step = self.work.cursor.step;

        // A press takes over from a job, but one that is refused leaves the job to finish.
        let timeline = &mut self.work.timeline;
        let job = timeline.job.take();
        if let Err(refusal) = (form.scenario.act)(timeline, form, Press { action, after, step }) {
            timeline.job = job;
            return Err(refusal);
        }

        lab.history.extend(lab.inputs_line());
        lab.history.push(Line::Press { action: action.into(), after, step });
        lab.before_job = None;
        lab.keeps_place = false;
        self.work.set_aside = None;
        Ok(())
    }

    pub(super) fn press_with(&mut self, action: &str, inputs: &[(String, String)]) -> Result<(), Refusal> {
        let Some(lab) = &mut self.work.lab else { return Ok(()) };
        let mut form = lab.form.clone();
        form.set_all(inputs)?;
        let typed = std::mem::replace(&mut lab.form, form);
        let outcome = self.press(action, GESTURE_PAUSE);
        if let Some(lab) = &mut self.work.lab {
            lab.form = typed;
        }
        outcome
    }

    pub(super) fn show_time(&mut self, time: Millis) {
        let groups = &self.work.timeline.step_groups;
        let last = groups.iter().rfind(|group| group.at <= time).or(groups.first());
        self.work.cursor.go_to(last.map_or(0, |group| group.first_step + group.steps - 1));
    }

    pub(super) fn verdict_lines(&self) -> Vec<VerdictLine> {
        let lines = self.work.timeline.verdict.iter().map(|finding| VerdictLine {
            outcome: finding.outcome,
            sentence: WORDS.spans(self.preferences.language, &finding.sentence),
            showing: finding.showing.iter().map(|(id, text)| (id.to_string(), text.to_string())).collect(),
        });
        lines.collect()
    }

    /// The user's change to the form. New settings also take the place of work that is still being opened.
    pub(super) fn change_fields(&mut self, fields: &[(String, String)]) -> Result<(), Refusal> {
        let Some(lab) = &self.work.lab else { return Ok(()) };
        let starts_again = lab.has_setting_among(fields);
        if !starts_again && self.backlog.replay.is_some() {
            return Err(phrase!("refusal.busy"));
        }
        self.set_fields(fields)?;
        if starts_again {
            self.backlog = Backlog::default();
        }
        Ok(())
    }

    /// A setting starts the lab again. If anything is refused, the form and the run stay as they were.
    pub(super) fn set_fields(&mut self, fields: &[(String, String)]) -> Result<(), Refusal> {
        let Some(lab) = &mut self.work.lab else { return Ok(()) };
        let mut form = lab.form.clone();
        form.set_all(fields)?;
        if lab.has_setting_among(fields) {
            return self.start_lab(form);
        }
        lab.form = form;
        Ok(())
    }

    pub(super) fn start_lab(&mut self, form: Form) -> Result<(), Refusal> {
        let mut timeline = (form.scenario.start)(&form)?;
        let keeps_place = self.work.lab.as_ref().is_some_and(|old| old.form.scenario.id == form.scenario.id);
        let mut lab =
            LabState { history: vec![Line::Fields(form.texts())], form, before_job: None, keeps_place };
        if let Some(job) = timeline.job.take() {
            // What is on show stays until the job is done.
            self.work.timeline.job = Some(job);
            if let Some(mut old) = self.work.lab.take() {
                lab.before_job = Some(old.before_job.take().unwrap_or(Box::new(old)));
            }
        } else {
            self.replace_timeline(timeline, keeps_place);
        }
        self.work.lab = Some(lab);
        self.work.set_aside = None;
        Ok(())
    }

    /// Does one slice of the lab's job, and returns the share that is done.
    pub(super) fn work_on_job(&mut self) -> Result<f32, Refusal> {
        let Some(job) = &mut self.work.timeline.job else { return Ok(1.0) };
        let Poll::Ready(outcome) = job.work() else { return Ok(job.done()) };
        self.work.timeline.job = None;
        let before_job = self.work.lab.as_mut().and_then(|lab| lab.before_job.take());
        match outcome {
            Ok(timeline) => {
                let keeps_place = self.work.lab.as_ref().is_some_and(|lab| lab.keeps_place);
                self.replace_timeline(timeline, keeps_place);
            }
            Err(refusal) => {
                if let Some(before) = before_job {
                    self.work.lab = Some(*before);
                    return Err(refusal);
                }
                // Saved work goes on past a press that came to nothing, as it did when it was made.
                if self.backlog.replay.is_none() {
                    return Err(refusal);
                }
            }
        }
        Ok(1.0)
    }

    fn replace_timeline(&mut self, timeline: Timeline, keeps_place: bool) {
        let last = timeline.step_count() - 1;
        let step = match self.work.cursor.step {
            _ if timeline.opens_at_end => last,
            shown @ 1.. if keeps_place && shown + 1 == self.work.timeline.step_count() => last,
            shown if keeps_place => shown.min(last),
            _ => 0,
        };
        self.work.timeline = timeline;
        self.rewind(step);
    }

    pub(super) fn controls(&self) -> Controls {
        let Some(LabState { form, .. }) = &self.work.lab else { return Controls::default() };
        let scenario = form.scenario;
        let ids = form.fields().map(|field| field.id).chain(scenario.actions.iter().copied());
        let chosen = self.chosen_controls.as_deref();
        let is_left_out =
            |id: &&str| scenario.actions.contains(id) && chosen.is_some_and(|chosen| !chosen.contains(id));
        Controls {
            main: chosen.unwrap_or(scenario.controls).iter().map(|id| id.to_string()).collect(),
            scenario: form.lab.scenarios.iter().position(|other| other.id == scenario.id).unwrap_or(0),
            texts: form.fields().map(|field| (field.id.into(), form.raw(field).into())).collect(),
            hidden: ids
                .filter(|id| (scenario.hides)(form, id) || is_left_out(id))
                .map(String::from)
                .collect(),
        }
    }

    /// The id of the field that a refusal names.
    pub(super) fn blamed_field(&self, refusal: &Refusal) -> Option<String> {
        let is_named = |field: &&Field| {
            refusal.args.iter().any(|(_, arg)| matches!(arg, Arg::Phrase(label) if label.key == field.label))
        };
        let lab_fields = self.work.lab.iter().flat_map(|lab| lab.form.fields());
        let field = lab_fields.chain(&labs::editor::FIELDS).find(is_named)?;
        Some(field.id.into())
    }
}
