//! Judging a program under every interleaving of its clients, by the race lab's search.

use std::task::Poll;

use super::{Outcome, Task};
use crate::labs::{self, Form, LabReport, Press, Refusal, Timeline};
use crate::reports::race::Report;
use crate::saved::{Extras, Line, Place, Saved, Start};
use crate::words::phrase;

pub const LAB: &str = "race";
const SEARCH: &str = "action.find_race";
/// A search that is not done by then counts as failed, so that no answer holds the page or the marking up.
const MOST_SLICES: usize = 400;

pub fn judge(task: &Task, clients: &str, answer: &str) -> Outcome {
    let fields = [
        (labs::SCENARIO, "own"),
        ("clients", clients),
        ("keys", &task.keys),
        ("arguments", &task.arguments),
        ("setup", &task.setup),
        ("invariant", &task.check),
        ("program", answer),
    ];
    let fields = fields.map(|(id, text)| (id.to_owned(), text.to_owned())).to_vec();
    let Some(mut form) = labs::find(LAB).map(Form::new) else {
        unreachable!("the race lab is fetched before a task that needs it")
    };
    if form.set_all(&fields).is_err() {
        return Outcome::Broken(phrase!("task.bad_clients", clients));
    }
    let report = match search(&form) {
        Ok(report) => report,
        Err(why) => return Outcome::Failed(why, None),
    };

    let work = Box::new(Saved {
        start: Start::Lab(LAB.into()),
        lines: vec![Line::Fields(fields), Line::Press { action: SEARCH.into(), after: 0, step: 0 }],
        extras: Extras::default(),
        place: Place { command: Place::LAST, step: Place::LAST },
    });
    let Report { schedules, failing, .. } = report;
    if failing > 0.0 {
        Outcome::Failed(phrase!("task.races", failing, schedules), Some(work))
    } else if report.with_error > 0.0 {
        Outcome::Failed(phrase!("task.ends_in_error"), Some(work))
    } else if report.is_cut_short || report.has_stuck {
        Outcome::Failed(phrase!("task.too_many_orders"), None)
    } else {
        Outcome::Passed(phrase!("task.passed_orders", schedules))
    }
}

fn search(form: &Form) -> Result<Report, Refusal> {
    let mut timeline = Timeline::new(1, 0);
    (form.scenario.act)(&mut timeline, form, Press { action: SEARCH, after: 0, step: 0 })?;
    let too_many = phrase!("task.too_many_orders");
    let mut job = timeline.job.ok_or(too_many.clone())?;
    for _ in 0..MOST_SLICES {
        let Poll::Ready(outcome) = job.work() else { continue };
        let report = outcome?.step_groups.iter().find_map(|group| match &group.report {
            Some(LabReport::Race(frame)) => frame.report,
            _ => None,
        });
        return report.ok_or(too_many);
    }
    Err(too_many)
}
