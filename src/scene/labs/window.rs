//! Folds the limiters' reports into lanes of traffic, and says what the latest step did.

use std::ops::Range;

use super::reports;
use super::slide::traffic;
use crate::engine::Millis;
use crate::reports::LabReport;
use crate::reports::slide::Mark;
use crate::reports::window::{Fate, Kind, Lane, Members, Report, Request, Rule, Traffic, peak};
use crate::scene::canvas::{Canvas, is_narrow};
use crate::scene::{Heading, Narration, StepInput};
use crate::words::{Phrase, phrase};

/// Past the rule's last view, the axis scrolls and shows so many windows.
const WINDOWS_IN_VIEW: Millis = 3;

#[derive(Clone, Default)]
struct Limiter {
    admitted: Vec<Request>,
    refused: Vec<Request>,
    /// How many of the latest admitted requests the sorted set holds, and how many left it in this step.
    held: u32,
    just_left: u32,
}

struct State<'a> {
    rule: &'a Rule,
    latest: Request,
    limiters: Vec<Limiter>,
    last: &'a Report,
}

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> Option<(Heading, Narration)> {
    let state = State::fold(input)?;
    let traffic = Traffic {
        origin: state.rule.origin,
        view: state.view(),
        now: state.latest.at,
        coming: state.rule.planned.iter().copied().skip(state.latest.number as usize).collect(),
        click: Some("action.request"),
        lanes: (0..state.limiters.len()).map(|nth| state.lane(nth)).collect(),
    };
    if is_narrow(canvas.area()) {
        canvas.reach(traffic::stacked_height(&traffic));
    }
    traffic::draw(canvas, canvas.area(), &traffic);
    Some((Heading::default(), state.narrate()))
}

impl<'a> State<'a> {
    fn fold(input: &StepInput<'a>) -> Option<Self> {
        let mut reports = reports(input);
        let Some(LabReport::Window(last @ Report::Start(rule))) = reports.next() else { return None };
        let latest = Request { number: 0, at: rule.views[0].start, fate: Fate::Waiting };
        let mut state = Self { rule, latest, limiters: vec![Limiter::default(); rule.kinds.len()], last };
        for report in reports {
            if let LabReport::Window(report) = report {
                state.follow(report);
            }
        }
        Some(state)
    }

    fn follow(&mut self, report: &'a Report) {
        if let Report::Arrive { at } = report {
            self.latest.at = *at;
            self.latest.number += 1;
        }
        for (nth, limiter) in self.limiters.iter_mut().enumerate() {
            limiter.just_left = 0;
            match report {
                Report::Trim { left } => {
                    limiter.just_left = limiter.held - left[nth];
                    limiter.held = left[nth];
                }
                Report::Decide { admitted } if admitted[nth] => {
                    limiter.admitted.push(Request { fate: Fate::Admitted, ..self.latest });
                    limiter.held += 1;
                }
                Report::Decide { .. } => limiter.refused.push(Request { fate: Fate::Refused, ..self.latest }),
                Report::Start(_) | Report::Arrive { .. } => {}
            }
        }
        self.last = report;
    }

    fn view(&self) -> Range<Millis> {
        let now = self.latest.at;
        if let Some(view) = self.rule.views.iter().find(|view| view.contains(&now)) {
            return view.clone();
        }
        let length = self.rule.length;
        let start = (now / length - (WINDOWS_IN_VIEW - 1)).max(0) * length;
        start..start + WINDOWS_IN_VIEW * length
    }

    fn lane(&self, nth: usize) -> Lane {
        let Rule { limit, length, .. } = *self.rule;
        let limiter = &self.limiters[nth];
        let kind = self.rule.kinds[nth];
        let mut requests = limiter.admitted.clone();
        let forgotten = requests.len() - limiter.held as usize;
        for request in &mut requests[..forgotten] {
            request.fate = Fate::Forgotten;
        }
        requests.extend(&limiter.refused);
        if matches!(self.last, Report::Arrive { .. } | Report::Trim { .. }) {
            requests.push(self.latest);
        }

        let times: Vec<Millis> = limiter.admitted.iter().map(|request| request.at).collect();
        let peak = peak(&times, length);
        let start = kind.window_start(self.latest.at, length);
        Lane {
            name: phrase!(if kind == Kind::Fixed { "window.fixed" } else { "window.sliding" }),
            summary: phrase!("window.summary", admitted = times.len(), refused = limiter.refused.len(), peak),
            is_over: peak > limit as usize,
            window: Some(start..if kind == Kind::Fixed { start + length } else { self.latest.at }),
            fill: Some(phrase!("window.held", held = limiter.held, limit)),
            restarts_every: (kind == Kind::Fixed).then_some(length),
            requests,
            members: Some(self.members(limiter, kind)),
        }
    }

    /// Those that have just been trimmed are shown once more.
    fn members(&self, limiter: &Limiter, kind: Kind) -> Members {
        let first_held = limiter.admitted.len() - limiter.held as usize;
        let first = first_held - limiter.just_left as usize;
        let first_shown = first.max(limiter.admitted.len().saturating_sub(Members::MOST));
        let mut newest = Vec::new();
        for (index, request) in limiter.admitted.iter().enumerate().skip(first_shown) {
            let mark = if index < first_held { Mark::Bad } else { Mark::Good };
            newest.push((format!("req:{}", request.number), mark));
        }
        Members { key: kind.key(), newest, older: (first_shown - first) as u32 }
    }

    fn narrate(&self) -> Narration {
        let Rule { limit, length, .. } = *self.rule;
        let Request { number, at, .. } = self.latest;
        let (sentence, line) = match (self.last, &self.limiters[..]) {
            (Report::Start(_), [_]) => (phrase!("window.start_one", limit, length), 1),
            (Report::Start(_), _) => (phrase!("window.start", limit, length), 0),
            (Report::Arrive { .. }, _) => (phrase!("window.arrive", number, at), 1),
            (Report::Trim { .. }, _) => (self.about_trim(), 2),
            (Report::Decide { admitted }, _) => {
                (self.about_decision(admitted), if admitted.last() == Some(&true) { 4 } else { 5 })
            }
        };
        Narration::new(sentence, "code.window", line)
    }

    fn about_trim(&self) -> Phrase {
        match &self.limiters[..] {
            [fixed, sliding] if fixed.just_left + sliding.just_left == 0 => {
                phrase!("window.no_trim", fixed = fixed.held, sliding = sliding.held)
            }
            [fixed, sliding] => phrase!("window.trim", fixed = fixed.just_left, sliding = sliding.just_left),
            _ => {
                let Limiter { held, just_left, .. } = self.limiters[0];
                phrase!(
                    if just_left == 0 { "window.no_trim_one" } else { "window.trim_one" },
                    held,
                    just_left
                )
            }
        }
    }

    fn about_decision(&self, admitted: &[bool]) -> Phrase {
        let number = self.latest.number;
        let decision = |nth: usize| {
            let held = self.limiters[nth].held - u32::from(admitted[nth]);
            phrase!(
                if admitted[nth] { "window.admits" } else { "window.refuses" },
                held,
                limit = self.rule.limit
            )
        };
        match admitted {
            [_] => phrase!("window.decide_one", number, sliding = decision(0)),
            _ => phrase!("window.decide", number, fixed = decision(0), sliding = decision(1)),
        }
    }
}
