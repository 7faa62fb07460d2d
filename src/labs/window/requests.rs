//! A fixed and a sliding limiter, each a sorted set of request times, followed request by request.

use std::ops::Range;

use crate::engine::Millis;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::LabReport;
use crate::reports::verdict::Finding;
use crate::reports::window::{CLICKED_TIME, Kind, Report, Rule, peak};
use crate::words::phrase;

const TRAFFIC: Field = Field::choice(
    "traffic",
    "field.traffic",
    &[("burst", "choice.burst"), ("steady", "choice.steady"), ("clicks", "window.only_clicks")],
);
const LIMIT: Field = Field::whole("limit", "field.requests", "5", 1, 100);
const LENGTH: Field = Field::whole("window", "field.window", "1000", 100, 60_000);
const SEED: Field = Field::seed("1");
const CLICKED: Field = Field::whole(CLICKED_TIME, "window.clicked_time", "", 0, 1_000_000_000);

const BOTH: &[Kind] = &[Kind::Fixed, Kind::Sliding];
const STEPS_OF_REQUEST: u32 = 3;

pub const BOUNDARY: Scenario = Scenario {
    question: "window.ask_boundary",
    controls: &["traffic", "limit"],
    inputs: &[CLICKED],
    actions: &["action.request"],
    hides: |_, id| id == CLICKED_TIME,
    act,
    ..Scenario::new(["boundary", "case.boundary", "about.window"], &[TRAFFIC, LIMIT, LENGTH, SEED], start)
};
pub const ONE: Scenario = Scenario {
    id: "one",
    name: "window.case_one",
    question: "window.ask_one",
    about: "window.about_one",
    controls: &["limit"],
    settings: &[Field::whole("limit", LIMIT.label, "5", 1, 12), LENGTH, SEED],
    ..BOUNDARY
};
pub const FREE: Scenario = Scenario {
    id: "free",
    name: "case.free",
    question: "window.ask_free",
    about: "window.about_free",
    controls: &["limit", "window"],
    settings: &[LIMIT, LENGTH, SEED],
    ..BOUNDARY
};

/// So many requests, spread over a time that is given in hundredths of a window.
struct Stretch {
    time: Range<Millis>,
    count: u32,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let limit = form.whole(form.field(LIMIT.id).unwrap_or(&LIMIT))?;
    let length = Millis::from(form.whole(&LENGTH)?);
    let stretch = |time, count| Stretch { time, count };
    let view = |from: Millis, to: Millis| from * length / 100..to * length / 100;
    let (stretches, views) = match (form.scenario.id, form.choice(&TRAFFIC)) {
        ("one", _) => (vec![stretch(20..190, 3 * limit)], vec![view(0, 220)]),
        ("free", _) => (vec![stretch(55..95, limit)], vec![view(0, 200)]),
        (_, "burst") => (
            vec![stretch(90..100, limit), stretch(100..110, limit), stretch(150..280, limit)],
            vec![view(88, 112), view(80, 290)],
        ),
        (_, "steady") => (vec![stretch(0..290, limit * 4)], vec![view(0, 300)]),
        _ => (Vec::new(), vec![view(0, 300)]),
    };
    let kinds = if form.scenario.id == ONE.id { &[Kind::Sliding] } else { BOTH };
    let mut planned = Vec::new();
    for Stretch { time, count } in stretches {
        let span = (time.end - time.start) * length / 100;
        for nth in 0..Millis::from(count) {
            let jitter = Millis::from(timeline.random.below((span / 2) as u32));
            planned.push(time.start * length / 100 + (nth * span + jitter) / Millis::from(count));
        }
    }
    let origin = timeline.now + length - timeline.now % length;
    let rule = Rule { limit, length, origin, kinds, views, planned };
    run(&mut timeline, &rule);
    timeline.verdict = verdict(&timeline, &rule, form);
    timeline.opens_at_end = form.scenario.id == FREE.id;
    Ok(timeline)
}

fn run(timeline: &mut Timeline, rule: &Rule) {
    timeline.now = rule.origin;
    timeline.tell(LabReport::Window(Report::Start(rule.clone())));
    timeline.end_command();
    for at in &rule.planned {
        request(timeline, rule, *at);
    }
}

/// A click in the picture names its time. For the button, the pause between two presses is the pause
/// between their requests, but a long one is cut short.
fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let Some(LabReport::Window(Report::Start(mut rule))) = timeline.reports().next().cloned() else {
        return Ok(());
    };
    let latest = timeline.now - rule.origin;
    let at = match form.text(&CLICKED)? {
        Some(text) => CLICKED.read_whole(text)?.into(),
        None => latest + press.after.clamp(1, rule.length * 5 / 4),
    };
    if at >= latest {
        request(timeline, &rule, at);
    } else {
        // It changes what becomes of the later requests, so they are all sent again.
        rule.planned = outcome(timeline).arrived;
        let place = rule.planned.partition_point(|time| *time <= at);
        rule.planned.insert(place, at);
        *timeline = Timeline::for_lab(form.whole(&SEED)?);
        run(timeline, &rule);
        timeline.resume_at = Some(1 + place as u32 * STEPS_OF_REQUEST);
    }
    timeline.verdict = verdict(timeline, &rule, form);
    Ok(())
}

fn request(timeline: &mut Timeline, rule: &Rule, at: Millis) {
    // The member must be unique, or two requests in one millisecond would count as one.
    let member = format!("req:{}", timeline.step_count().div_ceil(STEPS_OF_REQUEST));
    timeline.now = rule.origin + at;
    timeline.tell(LabReport::Window(Report::Arrive { at }));

    let mut left = Vec::new();
    for kind in rule.kinds {
        let start = rule.origin + kind.window_start(at, rule.length);
        timeline.send(argv!["ZREMRANGEBYSCORE", kind.key(), "-inf", format!("({start}")]);
        left.push(timeline.send(argv!["ZCARD", kind.key()]).whole() as u32);
    }
    timeline.tell(LabReport::Window(Report::Trim { left: left.clone() }));

    let mut admitted = Vec::new();
    for (kind, count) in rule.kinds.iter().zip(left) {
        if count < rule.limit {
            timeline.send(argv!["ZADD", kind.key(), timeline.now, member]);
            timeline.send(argv!["PEXPIRE", kind.key(), rule.length]);
        }
        admitted.push(count < rule.limit);
    }
    timeline.tell(LabReport::Window(Report::Decide { admitted }));
    timeline.end_command();
}

/// The times of all requests, and of those that each limiter let in.
#[derive(Default)]
struct Outcome {
    arrived: Vec<Millis>,
    admitted: [Vec<Millis>; 2],
}

fn outcome(timeline: &Timeline) -> Outcome {
    let mut outcome = Outcome::default();
    for report in timeline.reports() {
        match report {
            LabReport::Window(Report::Arrive { at }) => outcome.arrived.push(*at),
            LabReport::Window(Report::Decide { admitted }) => {
                for (times, is_admitted) in outcome.admitted.iter_mut().zip(admitted) {
                    times.extend(outcome.arrived.last().filter(|_| *is_admitted));
                }
            }
            _ => {}
        }
    }
    outcome
}

fn verdict(timeline: &Timeline, rule: &Rule, form: &Form) -> Vec<Finding> {
    let Rule { limit, length, .. } = *rule;
    let Outcome { arrived, admitted } = outcome(timeline);
    let sliding = &admitted[rule.kinds.len() - 1];
    let unlimited = peak(&arrived, length);
    let fixed = peak(&admitted[0], length);
    let first = if rule.kinds != BOTH {
        Finding::broken(phrase!("window.unlimited", peak = unlimited, length))
    } else if fixed > limit as usize {
        let runs = admitted[0].windows(fixed);
        let span = runs.map(|run| run[fixed - 1] - run[0]).fold(length, Millis::min);
        Finding::broken(phrase!("window.fixed_leaks", peak = fixed, span, limit))
    } else if form.scenario.id == FREE.id {
        Finding::fact(phrase!("window.fixed_untried", peak = fixed, limit))
    } else {
        Finding::not_shown(phrase!("window.fixed_holds", limit), &[("traffic", "burst")])
    };
    let refused = arrived.len() - sliding.len();
    vec![
        first,
        Finding::sound(phrase!("window.sliding_holds", peak = peak(sliding, length), length, refused)),
    ]
}
