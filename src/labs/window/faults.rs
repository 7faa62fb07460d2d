//! Three ways to get a sliding window wrong, and four kinds of limiter. Each is a comparison with a verdict.

use super::comparison::{self, Comparison, Contender, LENGTH, LIMIT, TRAFFIC};
use super::limiters::{Limiter, SOUND_LOG};
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::Mark;
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

const MEMBER: Field =
    Field::choice("member", "limiter.member", &[("time", "choice.millisecond"), ("unique", "choice.unique")]);
const COUNTS: Field = Field::choice(
    "counts",
    "field.counts",
    &[("admitted", "choice.admitted"), ("all", "choice.rejected_too")],
);
const EXPIRY: Field =
    Field::choice("expiry", "field.expiry", &[("set", "limiter.expires"), ("missing", "limiter.stays")]);
const UNIQUE: Field = Field { default: "unique", ..MEMBER };
const STEADY: Field = Field { default: "steady", ..TRAFFIC };
const SMALL_LIMIT: Field = Field { default: "5", ..LIMIT };

pub const SAME_MEMBER: Scenario = Scenario {
    question: "limiter.ask_member",
    controls: &["member", "traffic"],
    ..Scenario::new(
        ["faults", "case.limiter_faults", "about.limiter_faults"],
        &[MEMBER, COUNTS, EXPIRY, TRAFFIC, LIMIT, LENGTH],
        faults,
    )
};
pub const STARVED: Scenario = Scenario {
    question: "limiter.ask_starved",
    controls: &["counts", "limit"],
    ..Scenario::new(
        ["starved", "limiter.case_starved", "limiter.about_starved"],
        &[UNIQUE, Field { default: "all", ..COUNTS }, EXPIRY, STEADY, SMALL_LIMIT, LENGTH],
        faults,
    )
};
pub const LINGERING: Scenario = Scenario {
    question: "limiter.ask_lingering",
    controls: &["expiry", "limit"],
    ..Scenario::new(
        ["lingering", "limiter.case_lingering", "limiter.about_lingering"],
        &[
            UNIQUE,
            COUNTS,
            Field { default: "missing", ..EXPIRY },
            Field { default: "burst", ..TRAFFIC },
            SMALL_LIMIT,
            LENGTH,
        ],
        faults,
    )
};
pub const KINDS: Scenario = Scenario {
    question: "limiter.ask_kinds",
    controls: &["traffic", "limit"],
    ..Scenario::new(
        ["kinds", "case.limiters", "about.limiters"],
        &[Field { default: "burst", ..TRAFFIC }, LIMIT, LENGTH],
        kinds,
    )
};

fn faults(form: &Form) -> Result<Timeline, Refusal> {
    let limiter = Limiter::Log {
        members_collide: form.choice(&MEMBER) == "time",
        counts_rejected: form.choice(&COUNTS) == "all",
        never_expires: form.choice(&EXPIRY) == "missing",
    };
    let contenders = vec![
        Contender::new(limiter, "limit:chosen", "limiter.chosen", Mark::Bad),
        Contender::new(SOUND_LOG, "limit:repaired", "limiter.repaired", Mark::Good),
    ];
    comparison::run(form, contenders, ("code.limiter_faults", 3), judge_faults)
}

fn judge_faults(comparison: &Comparison) -> Vec<Finding> {
    let limit = comparison.limit;
    let chosen = &comparison.contenders[0];
    let repaired = &comparison.contenders[1];
    let peak = comparison.peak(chosen);
    if peak as i64 > limit {
        vec![
            Finding::broken(phrase!("limiter.collides", peak, limit)),
            Finding::sound(phrase!("limiter.unique_holds", peak = comparison.peak(repaired))),
        ]
    } else if chosen.admitted().len() < repaired.admitted().len() {
        let sent = chosen.requests.len();
        vec![
            Finding::broken(phrase!("limiter.starves", admitted = chosen.admitted().len(), sent)),
            Finding::sound(phrase!("limiter.fed", admitted = repaired.admitted().len(), sent)),
        ]
    } else if chosen.bytes() > 0 {
        vec![
            Finding::broken(phrase!("limiter.lingers", bytes = grouped(chosen.bytes()))),
            Finding::sound(phrase!("limiter.goes", bytes = repaired.bytes())),
        ]
    } else {
        let agreement =
            phrase!("limiter.alike", admitted = repaired.admitted().len(), peak = comparison.peak(repaired));
        vec![fault_to_try(comparison.scenario), Finding::sound(agreement)]
    }
}

fn fault_to_try(scenario: &str) -> Finding {
    match scenario {
        "starved" => Finding::not_shown(
            phrase!("limiter.try_starving"),
            &[("counts", "all"), ("traffic", "steady"), ("limit", "5"), ("window", "1000")],
        ),
        "lingering" => Finding::not_shown(phrase!("limiter.try_lingering"), &[("expiry", "missing")]),
        _ => Finding::not_shown(
            phrase!("limiter.try_colliding"),
            &[("member", "time"), ("traffic", "flood"), ("limit", "100"), ("window", "1000")],
        ),
    }
}

fn kinds(form: &Form) -> Result<Timeline, Refusal> {
    let contenders = vec![
        Contender::new(Limiter::Fixed, "limit:fixed", "limiter.fixed", Mark::Bad),
        Contender::new(SOUND_LOG, "limit:log", "limiter.log", Mark::Good),
        Contender::new(Limiter::SubWindows, "limit:slots", "limiter.slots", Mark::Active),
        Contender::new(Limiter::TokenBucket, "limit:bucket", "limiter.bucket", Mark::Answer),
    ];
    comparison::run(form, contenders, ("code.limiter_kinds", usize::MAX), judge_kinds)
}

fn judge_kinds(comparison: &Comparison) -> Vec<Finding> {
    let limit = comparison.limit;
    let [fixed, log, slots, _] = &comparison.contenders[..] else { return Vec::new() };
    let peak = comparison.peak(fixed);
    let first = if peak as i64 > limit {
        Finding::broken(phrase!("limiter.fixed_leaks", peak, limit, bytes = fixed.most_bytes()))
    } else {
        Finding::not_shown(phrase!("window.fixed_holds", limit), &[("traffic", "burst")])
    };
    let trade = phrase!(
        "limiter.trade",
        peak = comparison.peak(log),
        bytes = grouped(log.most_bytes()),
        slots_peak = comparison.peak(slots),
        slots_bytes = slots.most_bytes()
    );
    vec![first, Finding::sound(trade)]
}
