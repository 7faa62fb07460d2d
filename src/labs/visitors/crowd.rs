//! What each container costs as the visitors grow to a million.

use super::containers::{Reading, latest_visits, with_errors};
use super::{BATCH, KEYS, notes};
use crate::engine::Engine;
use crate::labs::timeline::LAB_START;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

const VISITORS: Field = Field::whole("visitors", "field.visitors", "100000", 1000, 1_000_000);
const STRAY: Field = Field::whole("stray", "field.stray", "100000000", 0, 1_000_000_000);

pub const SCENARIO: Scenario = Scenario {
    question: "visitors.ask_crowd",
    controls: &["visitors", "stray"],
    ..Scenario::new(["crowd", "case.crowd", "about.crowd"], &[VISITORS, STRAY], start)
};

/// A million visits would swamp the journal, so they go to an engine of their own.
struct Crowd {
    engine: Engine,
    /// How many are to come, not counting the stray one.
    size: u32,
    visits: u32,
    latest: Vec<u32>,
    errors: Vec<(f64, f64)>,
}

impl Crowd {
    fn visit(&mut self, users: &[u32]) {
        for command in notes(KEYS, LAB_START, users) {
            self.engine.call(&command);
        }
        self.visits += users.len() as u32;
        self.latest.drain(..self.latest.len().saturating_sub(BATCH));
        self.latest.extend(users);
    }

    fn present(&mut self, timeline: &mut Timeline, sentence: &'static str, line: usize) -> Reading {
        let reading = Reading::of(&mut self.engine, KEYS);
        self.errors.push((reading.counts[0].min(self.size.into()), reading.error()));
        let caption = phrase!("visitors.stream", count = grouped(self.visits));
        let picture =
            reading.picture(&mut self.engine, KEYS, caption, latest_visits(&self.latest, self.visits));
        let [zset, bitmap, sketch] = reading.sizes();
        let user = grouped(self.latest.last().copied().unwrap_or(0));
        timeline.present(
            phrase!(sentence, count = reading.exact(), zset, bitmap, sketch, user),
            ("code.crowd", line),
            with_errors(picture, &self.errors, (phrase!("axis.visitors"), self.size.into())),
        );
        reading
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let size = form.whole(&VISITORS)?;
    let stray = form.whole(&STRAY)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(1);
        let engine = Engine::new(1, LAB_START);
        let mut crowd = Crowd { engine, size, visits: 0, latest: Vec::new(), errors: Vec::new() };
        // Only these first few can be opened.
        for command in notes(KEYS, timeline.now, &[0, 1, 2]) {
            timeline.send(command);
        }
        let mut dense = Reading::default();
        for tenth in 0..10 {
            let users: Vec<u32> = (size * tenth / 10..size * (tenth + 1) / 10).collect();
            for batch in users.chunks(BATCH) {
                crowd.visit(batch);
                if !pace.pause(batch[0] as f32 / size as f32).await {
                    let reading = crowd.present(&mut timeline, "visitors.cancelled", 3);
                    return Ok(Timeline {
                        opens_at_end: true,
                        verdict: verdict(&reading, &reading),
                        ..timeline
                    });
                }
            }
            dense = crowd.present(&mut timeline, "visitors.grows", 3);
        }
        let mut last = dense;
        if stray > size {
            crowd.visit(&[stray]);
            last = crowd.present(&mut timeline, "visitors.stray", 1);
        }
        timeline.verdict = verdict(&dense, &last);
        Ok(timeline)
    })
}

/// `dense` is from before the stray id.
fn verdict(dense: &Reading, last: &Reading) -> Vec<Finding> {
    let [_, before, _] = dense.sizes();
    let [zset, bitmap, sketch] = last.sizes();
    let first = if last.bytes[1] > 2.0 * dense.bytes[1].max(last.bytes[2]) {
        Finding::broken(phrase!("visitors.costly", zset, before, bitmap))
    } else {
        Finding::not_shown(phrase!("visitors.dense", zset, bitmap), &[("stray", "100000000")])
    };
    let error = format!("{:.2}", last.error());
    vec![first, Finding::sound(phrase!("visitors.small", sketch, error))]
}
