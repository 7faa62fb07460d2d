//! Several limiters on one stream of requests, with their true rate and their memory over time.

use std::ops::Range;

use super::limiters::Limiter;
use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Timeline};
use crate::reports::slide::{Body, Mark, Panel, Series, Spot};
use crate::reports::verdict::Finding;
use crate::reports::window::{Fate, Lane, Members, Request, Traffic, peak};
use crate::words::{grouped, phrase};

pub const LIMIT: Field = Field::whole("limit", "field.requests", "100", 1, 200);
pub const LENGTH: Field = Field::whole("window", "field.window", "1000", 100, 60_000);
pub const TRAFFIC: Field = Field::choice(
    "traffic",
    "field.traffic",
    &[("flood", "choice.flood"), ("steady", "choice.over"), ("burst", "choice.burst")],
);

const SAMPLES_IN_SLIDE: i64 = 10;
const SAMPLES: i64 = 16 * SAMPLES_IN_SLIDE;

/// One of the limiters that are compared, and what it has done so far.
pub struct Contender {
    limiter: Limiter,
    key: &'static str,
    name: &'static str,
    mark: Mark,
    pub requests: Vec<Request>,
    rate: Vec<(f64, f64)>,
    memory: Vec<(f64, f64)>,
}

impl Contender {
    pub fn new(limiter: Limiter, key: &'static str, name: &'static str, mark: Mark) -> Self {
        Self { limiter, key, name, mark, requests: Vec::new(), rate: Vec::new(), memory: Vec::new() }
    }

    pub fn admitted(&self) -> Vec<Millis> {
        self.requests
            .iter()
            .filter(|request| request.fate == Fate::Admitted)
            .map(|request| request.at)
            .collect()
    }

    pub fn bytes(&self) -> u64 {
        self.memory.last().map_or(0, |(_, bytes)| *bytes as u64)
    }

    pub fn most_bytes(&self) -> u64 {
        self.memory.iter().map(|(_, bytes)| *bytes as u64).fold(0, u64::max)
    }
}

pub struct Comparison {
    pub scenario: &'static str,
    pub limit: i64,
    pub contenders: Vec<Contender>,
    length: Millis,
    /// The lab's clock at time 0.
    origin: Millis,
    /// When the requests come, and when the run ends.
    busy: Range<Millis>,
    end: Millis,
    times: Vec<Millis>,
}

pub fn run(
    form: &Form,
    contenders: Vec<Contender>,
    code: (&'static str, usize),
    judge: fn(&Comparison) -> Vec<Finding>,
) -> Result<Timeline, Refusal> {
    let limit = i64::from(form.whole(&LIMIT)?);
    let length = Millis::from(form.whole(&LENGTH)?);
    // In hundredths of a window: where the requests start and end. Then how many they are.
    let (from, to, count) = match form.choice(&TRAFFIC) {
        "flood" => (40, 45, 10 * limit),
        "steady" => (0, 1000, 11 * limit),
        _ => (90, 110, 2 * limit),
    };
    let time_of = move |nth: i64| (from * count + nth * (to - from)) * length / (100 * count);
    let mut timeline = Timeline::for_lab(1);
    let mut comparison = Comparison {
        scenario: form.scenario.id,
        limit,
        contenders,
        length,
        origin: timeline.now + length - timeline.now % length,
        busy: from * length / 100..to * length / 100,
        end: (to / 100 + 2) * length,
        times: (0..count).map(time_of).collect(),
    };
    Timeline::later(async move |pace| {
        let mut sent = 0;
        let mut told_sent = 0;
        let mut told_bytes = 0;
        for sample in 0..=SAMPLES {
            let until = comparison.end * sample / SAMPLES;
            while sent < count && time_of(sent) < until {
                comparison.request(&mut timeline, sent as u32 + 1, time_of(sent));
                sent += 1;
                if sent % 20 == 0 && !pace.pause(sent as f32 / count as f32).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            comparison.measure(&mut timeline, until);
            let bytes = comparison.contenders.iter().map(Contender::bytes).sum();
            let span = comparison.busy.end - comparison.busy.start;
            let sentence = match sample {
                0 => phrase!("limiter.start", limit, length, count = grouped(count as u64), span),
                SAMPLES if bytes > 0 => phrase!("limiter.end_kept", until),
                SAMPLES => phrase!("limiter.end", until),
                _ if sample % SAMPLES_IN_SLIDE != 0 => continue,
                _ if sent != told_sent => phrase!("limiter.so_far", until, sent = grouped(sent as u64)),
                _ if bytes != told_bytes => phrase!("limiter.quiet", until),
                _ => continue,
            };
            timeline.present(sentence, code, comparison.panels(&timeline));
            told_sent = sent;
            told_bytes = bytes;
        }
        timeline.verdict = judge(&comparison);
        Ok(timeline)
    })
}

impl Comparison {
    pub fn peak(&self, contender: &Contender) -> usize {
        peak(&contender.admitted(), self.length)
    }

    fn request(&mut self, timeline: &mut Timeline, number: u32, at: Millis) {
        timeline.now = self.origin + at;
        for contender in &mut self.contenders {
            let is_admitted =
                contender.limiter.admits(timeline, contender.key, number as usize, (self.limit, self.length));
            let fate = if is_admitted { Fate::Admitted } else { Fate::Refused };
            contender.requests.push(Request { number, at, fate });
        }
    }

    fn measure(&mut self, timeline: &mut Timeline, at: Millis) {
        timeline.now = self.origin + at;
        if timeline.journal.head().next_change().is_some_and(|due| due <= timeline.now) {
            timeline.prepare(Input::Wait);
        }
        let seconds = at as f64 / 1000.0;
        for contender in &mut self.contenders {
            let recent = contender.admitted().iter().filter(|time| **time >= at - self.length).count();
            contender.rate.push((seconds, recent as f64));
            contender.memory.push((seconds, timeline.peek(argv!["MEMORY", "USAGE", contender.key]).number()));
        }
    }

    fn panels(&self, timeline: &Timeline) -> Vec<Panel> {
        let margin = (self.busy.end - self.busy.start) / 20 + 1;
        let traffic = Traffic {
            origin: self.origin,
            view: (self.busy.start - margin).max(0)..self.busy.end + margin,
            now: timeline.now - self.origin,
            coming: self.times[self.contenders[0].requests.len()..].into(),
            click: None,
            lanes: self.contenders.iter().map(|contender| self.lane(timeline, contender)).collect(),
        };
        let x = (phrase!("axis.seconds"), self.end as f64 / 1000.0);
        let mut rates = Vec::new();
        let mut memory = Vec::new();
        for contender in &self.contenders {
            rates.push(Series::line(&phrase!(contender.name), contender.mark, &contender.rate));
            memory.push(Series::line(&phrase!(contender.name), contender.mark, &contender.memory));
        }
        let limit = self.limit as f64;
        rates.push(Series::line(&phrase!("limiter.limit"), Mark::Faint, &[(0.0, limit), (x.1, limit)]));
        vec![
            Panel::new(&"", Body::Traffic(traffic)),
            Panel::chart(phrase!("limiter.rate"), x.clone(), rates).at(Spot::Evidence),
            Panel::chart(phrase!("chart.memory"), x, memory).at(Spot::Evidence),
        ]
    }

    fn lane(&self, timeline: &Timeline, contender: &Contender) -> Lane {
        let admitted = contender.admitted().len();
        let refused = contender.requests.len() - admitted;
        let peak = self.peak(contender);
        Lane {
            name: phrase!(contender.name),
            summary: phrase!("window.summary", admitted, refused, peak),
            is_over: peak as i64 > self.limit,
            window: None,
            fill: None,
            restarts_every: (contender.limiter == Limiter::Fixed).then_some(self.length),
            requests: contender.requests.clone(),
            // More than two lanes leave no room for them.
            members: (self.contenders.len() == 2).then(|| members(timeline, contender.key)),
        }
    }
}

fn members(timeline: &Timeline, key: &'static str) -> Members {
    let names = timeline.peek(argv!["ZRANGE", key, 0, -1]).texts();
    let older = names.len().saturating_sub(Members::MOST);
    let newest = names.into_iter().skip(older).map(|name| (name, Mark::Plain)).collect();
    Members { key, newest, older: older as u32 }
}
