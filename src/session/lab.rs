//! A lab's fields and buttons, and what has been done with them.

use super::{Controls, Session};
use crate::labs::{Field, Press, Refusal, SCENARIO, Timeline};
use crate::saved::Line;
use crate::words::Arg;

impl Session {
    pub(super) fn press(&mut self, action: &str, after: i64) -> Result<(), Refusal> {
        let Some(form) = &self.form else { return Ok(()) };
        let Some(action) = form.scenario.actions.iter().find(|own| **own == action) else { return Ok(()) };
        self.timeline.job = None;
        self.check_room()?;
        (form.scenario.act)(&mut self.timeline, form, Press { action, after, step: self.step })?;
        let inputs: Vec<_> =
            form.scenario.inputs.iter().map(|field| (field.id.into(), form.raw(field).into())).collect();
        self.lab_history.extend((!inputs.is_empty()).then_some(Line::Fields(inputs)));
        self.lab_history.push(Line::Press { action: (*action).into(), after, step: self.step });
        Ok(())
    }

    /// A setting starts the lab again. If it is refused, the lab stays as it was.
    pub(super) fn set_fields(&mut self, fields: &[(String, String)]) -> Result<(), Refusal> {
        let Some(form) = &mut self.form else { return Ok(()) };
        let (scenario, others): (Vec<_>, Vec<_>) = fields.iter().partition(|(id, _)| id == SCENARIO);
        scenario.iter().chain(&others).for_each(|(id, text)| form.set(id, text));
        if fields.iter().any(|(id, _)| form.scenario.inputs.iter().all(|input| input.id != id)) {
            self.timeline.job = None;
            let timeline = (form.scenario.start)(form)?;
            self.lab_history = vec![Line::Fields(form.texts())];
            match timeline {
                // What is on show stays until the job is done.
                Timeline { job: job @ Some(_), .. } => self.timeline.job = job,
                timeline => self.replace_timeline(timeline),
            }
        }
        Ok(())
    }

    pub(super) fn replace_timeline(&mut self, timeline: Timeline) {
        self.timeline = timeline;
        self.rewind(if self.timeline.opens_at_end { self.timeline.step_count() - 1 } else { 0 });
    }

    pub(super) fn rewind(&mut self, step: u32) {
        (self.step, self.opened, self.drawn_entry) = (step, None, None);
        self.picked_key = None;
        self.console.forget_printed();
    }

    pub(super) fn controls(&self) -> Controls {
        let Some(form) = &self.form else { return Controls::default() };
        let ids = form.fields().map(|field| field.id).chain(form.scenario.actions.iter().copied());
        Controls {
            scenario: form
                .lab
                .scenarios
                .iter()
                .position(|scenario| scenario.id == form.scenario.id)
                .unwrap_or(0),
            texts: form.fields().map(|field| (field.id.into(), form.raw(field).into())).collect(),
            hidden: ids.filter(|id| (form.scenario.hides)(form, id)).map(String::from).collect(),
        }
    }

    /// The id of the field that a refusal names.
    pub(super) fn blamed_field(&self, refusal: &Refusal) -> Option<String> {
        let is_named = |field: &&Field| {
            refusal.args.iter().any(|(_, arg)| matches!(arg, Arg::Phrase(label) if label.key == field.label))
        };
        let mut fields = self.form.iter().flat_map(|form| form.fields()).chain(&crate::labs::editor::FIELDS);
        fields.find(is_named).map(|field| field.id.into())
    }
}
