//! Several limiters on one stream of requests, with their true rate and their memory over time.

use super::limiters::{Limiter, SOUND_LOG};
use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Mark, Panel, Series, Spot, row};
use crate::reports::window::peak;
use crate::words::{Phrase, grouped, phrase};

const LIMIT: Field = Field::whole("limit", "field.requests", "100", 1, 200);
const LENGTH: Field = Field::whole("window", "field.window", "1000", 100, 60_000);
const TRAFFIC: Field = Field::choice(
    "traffic",
    "field.traffic",
    &[("flood", "choice.flood"), ("steady", "choice.over"), ("burst", "choice.burst")],
);
const MEMBER: Field =
    Field::choice("member", "field.member", &[("time", "choice.millisecond"), ("unique", "choice.unique")]);
const COUNTS: Field = Field::choice(
    "counts",
    "field.counts",
    &[("admitted", "choice.admitted"), ("all", "choice.rejected_too")],
);
const EXPIRY: Field =
    Field::choice("expiry", "field.expiry", &[("set", "choice.present"), ("missing", "choice.missing")]);

pub const FAULTS: Scenario = Scenario::new(
    ["faults", "case.limiter_faults", "about.limiter_faults"],
    &[MEMBER, COUNTS, EXPIRY, TRAFFIC, LIMIT, LENGTH],
    faults,
);
pub const KINDS: Scenario = Scenario::new(
    ["kinds", "case.limiters", "about.limiters"],
    &[Field { default: "burst", ..TRAFFIC }, LIMIT, LENGTH],
    kinds,
);

const FAULTS_CODE: &str = "code.limiter_faults";
const KINDS_CODE: &str = "code.limiter_kinds";

/// Samples to a slide, and slides to a timeline.
const SAMPLES: usize = 10;
const SLIDES: usize = 16;

struct Lane {
    limiter: Limiter,
    key: &'static str,
    name: &'static str,
    mark: Mark,
    admitted: Vec<Millis>,
    rate: Vec<(f64, f64)>,
    memory: Vec<(f64, f64)>,
}

impl Lane {
    fn new(limiter: Limiter, key: &'static str, name: &'static str, mark: Mark) -> Self {
        Self { limiter, key, name, mark, admitted: Vec::new(), rate: Vec::new(), memory: Vec::new() }
    }

    fn bytes(&self) -> u64 {
        self.memory.last().map_or(0, |(_, bytes)| *bytes as u64)
    }
}

fn faults(form: &Form) -> Result<Timeline, Refusal> {
    let limiter = Limiter::Log {
        members_collide: form.choice(&MEMBER) == "time",
        counts_rejected: form.choice(&COUNTS) == "all",
        never_expires: form.choice(&EXPIRY) == "missing",
    };
    let lanes = vec![
        Lane::new(limiter, "limit:chosen", "limiter.chosen", Mark::Bad),
        Lane::new(SOUND_LOG, "limit:repaired", "limiter.repaired", Mark::Good),
    ];
    compare(form, lanes, (FAULTS_CODE, 3))
}

fn kinds(form: &Form) -> Result<Timeline, Refusal> {
    let lanes = vec![
        Lane::new(Limiter::Fixed, "limit:fixed", "limiter.fixed", Mark::Bad),
        Lane::new(SOUND_LOG, "limit:log", "limiter.log", Mark::Good),
        Lane::new(Limiter::SubWindows, "limit:slots", "limiter.slots", Mark::Active),
        Lane::new(Limiter::TokenBucket, "limit:bucket", "limiter.bucket", Mark::Answer),
    ];
    compare(form, lanes, (KINDS_CODE, usize::MAX))
}

fn compare(form: &Form, mut lanes: Vec<Lane>, code: (&'static str, usize)) -> Result<Timeline, Refusal> {
    let limit = i64::from(form.whole(&LIMIT)?);
    let length = Millis::from(form.whole(&LENGTH)?);
    // In hundredths of a window: where the requests start and end. Then how many they are.
    let (from, to, count) = match form.choice(&TRAFFIC) {
        "flood" => (40, 45, 10 * limit),
        "steady" => (0, 1000, 11 * limit),
        _ => (90, 110, 2 * limit),
    };
    let times: Vec<Millis> =
        (0..count).map(|nth| (from * count + nth * (to - from)) * length / (100 * count)).collect();
    let span = (to / 100 + 2) * length;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(1);
        let origin = timeline.now + length - timeline.now % length;
        let mut sent = 0;
        let mut told = None;
        for sample in 0..=SAMPLES * SLIDES {
            let until = span * sample as i64 / (SAMPLES * SLIDES) as i64;
            while let Some(&at) = times.get(sent).filter(|at| **at < until) {
                timeline.now = origin + at;
                sent += 1;
                for lane in &mut lanes {
                    lane.admitted.extend(
                        lane.limiter.admits(&mut timeline, lane.key, sent, (limit, length)).then_some(at),
                    );
                }
                if sent % 20 == 0 && !pace.pause(sent as f32 / count as f32).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            timeline.now = origin + until;
            if timeline.journal.head().next_change().is_some_and(|due| due <= timeline.now) {
                timeline.prepare(Input::Wait);
            }
            for lane in &mut lanes {
                let recent = lane.admitted.iter().filter(|at| **at >= until - length).count();
                lane.rate.push((until as f64 / 1000.0, recent as f64));
                lane.memory.push((
                    until as f64 / 1000.0,
                    timeline.peek(argv!["MEMORY", "USAGE", lane.key]).number(),
                ));
            }
            let is_last = sample == SAMPLES * SLIDES;
            let state = Some((sent, lanes.iter().map(Lane::bytes).sum::<u64>()));
            if is_last || (sample % SAMPLES == 0 && told != state) {
                let sentence = match sample {
                    0 => phrase!(
                        "limiter.start",
                        limit,
                        length,
                        count = grouped(count as u64),
                        span = (to - from) * length / 100
                    ),
                    _ if is_last => conclusion(&lanes, (limit, length)),
                    _ => phrase!(
                        if told.map(|(before, _)| before) == Some(sent) {
                            "limiter.quiet"
                        } else {
                            "limiter.so_far"
                        },
                        until,
                        sent = grouped(sent as u64)
                    ),
                };
                timeline.present(sentence, code, panels(&lanes, sent, (limit, length), span));
                told = state;
            }
        }
        Ok(timeline)
    })
}

fn conclusion(lanes: &[Lane], (limit, length): (i64, Millis)) -> Phrase {
    let first = &lanes[0];
    let sound = &lanes[1];
    let most = peak(&lanes[0].admitted, length);
    let sentence = match () {
        () if lanes.len() > 2 => "limiter.trade",
        () if most as i64 > limit => "limiter.collides",
        () if first.admitted.len() < sound.admitted.len() => "limiter.starves",
        () if first.bytes() > 0 => "limiter.lingers",
        () => "limiter.alike",
    };
    let log_bytes = sound.memory.iter().map(|(_, bytes)| *bytes as u64).max().unwrap_or(0);
    phrase!(
        sentence,
        most,
        limit,
        admitted = first.admitted.len(),
        sound = sound.admitted.len(),
        bytes = grouped(first.bytes()),
        log_bytes = grouped(log_bytes)
    )
}

fn panels(lanes: &[Lane], sent: usize, (limit, length): (i64, Millis), span: Millis) -> Vec<Panel> {
    let x = (phrase!("axis.seconds"), span as f64 / 1000.0);
    let series = |points: fn(&Lane) -> &[(f64, f64)]| {
        lanes
            .iter()
            .map(|lane| Series::line(&phrase!(lane.name), lane.mark, points(lane)))
            .collect::<Vec<_>>()
    };
    let mut rates = series(|lane| &lane.rate);
    rates.push(Series::line(
        &phrase!("limiter.limit"),
        Mark::Faint,
        &[(0.0, limit as f64), (x.1, limit as f64)],
    ));
    let rows = lanes.iter().map(|lane| {
let most = peak(&lane.admitted, length);
row![Mark::Bad.when(most as i64 > limit); phrase!(lane.name), lane.admitted.len(), sent - lane.admitted.len(), most]
});
    vec![
        Panel::table(
            &phrase!("limiter.requests"),
            &["column.limiter", "column.admitted", "column.refused", "column.peak"],
            rows.collect(),
        ),
        Panel::chart(phrase!("limiter.rate"), x.clone(), rates).at(Spot::Column(2)),
        Panel::chart(phrase!("chart.memory"), x, series(|lane| &lane.memory)),
    ]
}
