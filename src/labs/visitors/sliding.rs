//! The different visitors of the last few minutes.

use super::containers::{Reading, latest_visits, with_errors};
use super::{BATCH, notes};
use crate::engine::Argv;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

const MINUTES: u32 = 14;
const RATE: Field = Field::whole("visits", "field.visits", "1500", 10, 5000);
const USERS: Field = Field::whole("users", "field.users", "20000", 10, 1_000_000);
const WINDOW: Field = Field::whole("window", "field.minutes", "5", 1, 10);
const SEED: Field = Field::seed("1");

pub const SCENARIO: Scenario = Scenario {
    question: "visitors.ask_sliding",
    controls: &["window"],
    ..Scenario::new(["sliding", "case.sliding", "about.visitors"], &[RATE, USERS, WINDOW, SEED], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let rate = form.whole(&RATE)?;
    let user_count = form.whole(&USERS)?;
    let window = form.whole(&WINDOW)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    Timeline::later(async move |pace| {
        let mut errors = Vec::new();
        let mut reading = Reading::default();
        for minute in 1..=MINUTES {
            timeline.now += 60_000;
            let bits = format!("bits:{minute}");
            let sketch = format!("sketch:{minute}");
            let users: Vec<u32> = (0..rate).map(|_| timeline.random.below(user_count)).collect();
            for batch in users.chunks(BATCH) {
                for command in notes(["seen", &bits, &sketch], timeline.now, batch) {
                    timeline.send(command);
                }
                if !pace.pause(minute as f32 / MINUTES as f32).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            timeline.send(argv!["EXPIRE", bits, 60 * window - 1]);
            timeline.send(argv!["EXPIRE", sketch, 60 * window - 1]);
            reading = count(&mut timeline, minute, window);
            errors.push((minute.into(), reading.error()));

            let sentence = phrase!(
                if minute > window { "visitors.slides" } else { "visitors.fills" },
                minute,
                visits = grouped(rate),
                exact = reading.exact(),
                estimate = reading.estimate(),
                old = minute.saturating_sub(window)
            );
            let caption = phrase!("visitors.minute", minute, visits = grouped(rate));
            let stream = latest_visits(&users, minute * rate);
            let picture = reading.picture(
                &mut timeline.journal.head().clone(),
                ["seen", "all", &sketch],
                caption,
                stream,
            );
            let panels = with_errors(picture, &errors, (phrase!("axis.minutes"), MINUTES.into()));
            timeline.present(sentence, ("code.visitors", usize::MAX), panels);
        }
        timeline.verdict = verdict(&timeline, &reading, window);
        Ok(timeline)
    })
}

/// The keys of this kind for the minutes in the window.
fn recent(kind: &str, minute: u32, window: u32) -> Argv {
    (minute.saturating_sub(window) + 1..=minute)
        .map(|minute| format!("{kind}:{minute}").into_bytes())
        .collect()
}

/// Asks the same of each key, and adds the replies up.
fn sum_over(timeline: &Timeline, question: Argv, keys: Argv) -> f64 {
    let mut copy = timeline.journal.head().clone();
    keys.into_iter().map(|key| copy.call(&[question.clone(), vec![key]].concat()).number()).sum()
}

fn count(timeline: &mut Timeline, minute: u32, window: u32) -> Reading {
    let bitmaps = recent("bits", minute, window);
    let sketches = recent("sketch", minute, window);
    timeline.send(argv!["ZREMRANGEBYSCORE", "seen", "-inf", timeline.now - 60_000 * i64::from(window)]);
    timeline.send([argv!["BITOP", "OR", "all"], bitmaps.clone()].concat());
    let questions =
        [argv!["ZCARD", "seen"], argv!["BITCOUNT", "all"], [argv!["PFCOUNT"], sketches.clone()].concat()];
    Reading {
        counts: questions.map(|question| timeline.send(question).number()),
        bytes: [argv!["seen"], bitmaps, sketches]
            .map(|keys| sum_over(timeline, argv!["MEMORY", "USAGE"], keys)),
    }
}

fn verdict(timeline: &Timeline, reading: &Reading, window: u32) -> Vec<Finding> {
    let sum = sum_over(timeline, argv!["BITCOUNT"], recent("bits", MINUTES, window));
    let first = if sum > reading.counts[0] {
        Finding::broken(phrase!("visitors.added_up", window, sum = grouped(sum as u64)))
    } else {
        let showing = &[("window", "5"), ("visits", "100"), ("users", "200")];
        Finding::not_shown(phrase!("visitors.no_overlap"), showing)
    };
    let error = format!("{:.1}", reading.error());
    let merged = phrase!("visitors.merged", exact = reading.exact(), estimate = reading.estimate(), error);
    vec![first, Finding::sound(merged)]
}
