//! A fixed and a sliding rate limiter, each a sorted set of request times, on the same traffic.

mod comparison;
mod limiters;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline};
use crate::engine::Millis;
use crate::reports::LabReport;
use crate::reports::window::{Report, Rule};

/// The fixed limiter, then the sliding one. Pairs in this module are in this order.
const KEYS: [&str; 2] = ["limit:fixed", "limit:sliding"];

const TRAFFIC: Field = Field::choice(
    "traffic",
    "field.traffic",
    &[("burst", "choice.burst"), ("steady", "choice.steady"), ("clicks", "choice.clicks")],
);
const LIMIT: Field = Field::whole("limit", "field.requests", "5", 1, 100);
const LENGTH: Field = Field::whole("window", "field.window", "1000", 100, 60_000);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "window",
    name: "lab.window",
    about: "about.window",
    scenarios: &[
        MAIN,
        comparison::FAULTS,
        comparison::KINDS,
        Scenario::new(["slips", "case.window_slips", "about.slips"], &[], |_| slips::show(&SLIPS)),
    ],
};

const SLIPS: [Slip; 2] = [
    slip(
        "slip.one_score",
        "",
        "ZADD seen 1782000000000 ana bo wei",
        "ZADD seen 1782000000000 ana 1782000000000 bo 1782000000000 wei",
    ),
    slip(
        "slip.same_member",
        "",
        "ZADD hits 1782000000000 1782000000000\nZADD hits 1782000000000 1782000000000\nZCARD hits",
        "ZADD hits 1782000000000 req:1\nZADD hits 1782000000000 req:2\nZCARD hits",
    ),
];

const MAIN: Scenario = Scenario {
    actions: &["action.request"],
    act,
    ..Scenario::new(["boundary", "case.boundary", "about.window"], &[TRAFFIC, LIMIT, LENGTH, SEED], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let limit = form.whole(&LIMIT)?;
    let length = Millis::from(form.whole(&LENGTH)?);
    let rule = Rule { limit, length, origin: timeline.now + length - timeline.now % length };
    timeline.now = rule.origin;
    timeline.tell(LabReport::Window(Report::Start(rule)));
    timeline.end_command();

    // Each stretch: where it starts and ends in hundredths of a window, and how many requests it has.
    let stretches: &[(Millis, Millis, u32)] = match form.choice(&TRAFFIC) {
        "burst" => &[(90, 100, limit), (100, 110, limit), (150, 280, limit)],
        "steady" => &[(0, 290, limit * 4)],
        _ => &[],
    };
    for &(from, to, count) in stretches {
        let span = (to - from) * length / 100;
        let from = from * length / 100;
        for nth in 0..Millis::from(count) {
            let jitter = Millis::from(timeline.random.below((span / 2) as u32));
            request(&mut timeline, rule, from + (nth * span + jitter) / Millis::from(count));
        }
    }
    Ok(timeline)
}

/// The pause between two clicks is the pause between their requests, but a long one is cut short.
fn act(timeline: &mut Timeline, _: &Form, press: Press) -> Result<(), Refusal> {
    let first = timeline.reports().next().cloned();
    if let Some(LabReport::Window(Report::Start(rule))) = first {
        request(timeline, rule, timeline.now - rule.origin + press.after.clamp(1, rule.length * 5 / 4));
    }
    Ok(())
}

fn request(timeline: &mut Timeline, rule: Rule, at: Millis) {
    let tell = |timeline: &mut Timeline, report| timeline.tell(LabReport::Window(report));
    // The member must be unique, or two requests in one millisecond would count as one.
    let member = format!("req:{}", timeline.step_groups.iter().filter(|group| group.ends_command).count());
    timeline.now = rule.origin + at;
    tell(timeline, Report::Arrive { at });

    let starts = rule.window_starts(at);
    let left = [0, 1].map(|lane| {
        timeline.send(argv![
            "ZREMRANGEBYSCORE",
            KEYS[lane],
            "-inf",
            format!("({}", rule.origin + starts[lane])
        ]);
        timeline.send(argv!["ZCARD", KEYS[lane]]).int().unwrap_or(0) as u32
    });
    tell(timeline, Report::Trim { left });

    let admitted = left.map(|count| count < rule.limit);
    for (key, _) in KEYS.into_iter().zip(admitted).filter(|(_, admitted)| *admitted) {
        timeline.send(argv!["ZADD", key, timeline.now, member]);
        timeline.send(argv!["PEXPIRE", key, rule.length]);
    }
    tell(timeline, Report::Decide { admitted });
    timeline.end_command();
}
