//! One skiplist to poke at, with its heights and search costs set against theory.

use super::timeline::argv;
use super::{Field, Form, Lab, LabReport, Press, Refusal, SHAPELY_SEED, Scenario, Timeline, name};
use crate::engine::{Argv, Engine, Recorder, Reply};
use crate::journal::{Input, MAX_FILL};
use crate::reports::skiplist::{Census, Statistics, expected_hops};
use crate::reports::slide::{Amount, Mark, Panel, Series, Spot};
use crate::structures::skiplist::DEFAULT_P;
use crate::trace::{Event, SkiplistEvent};
use crate::words::{grouped, phrase};

const KEY: &str = "board";
/// The mean is measured over this many members, evenly spaced.
const MEASURED_SEARCHES: usize = 250;

const SIZE: Field = Field::whole("members", "field.members", "7", 1, 2000);
const P: Field = Field::choice("p", "field.p", &[("0.25", "choice.p_redis"), ("0.5", ""), ("0.125", "")]);
const SEED: Field = Field::seed(SHAPELY_SEED);
const LARGE: Field = Field::whole("members", "field.members", "100000", 1000, MAX_FILL as i64);
const MEMBER: Field = Field::text("member", "field.member");
const SCORE: Field = Field::text("score", "field.score");
const HEIGHT: Field = Field::choice(
    "height",
    "field.height",
    &[("", "choice.drawn"), ("1", ""), ("2", ""), ("3", ""), ("4", ""), ("5", ""), ("6", "")],
);
const UP_TO: Field = Field::text("up-to", "field.up_to");

pub const LAB: Lab = Lab {
    id: "skiplist",
    name: "lab.skiplist",
    about: "about.skiplist",
    scenarios: &[MAIN, Scenario::new(["large", "case.large", "about.large"], &[LARGE, SEED], large)],
};

const MAIN: Scenario = Scenario {
    inputs: &[MEMBER, SCORE, HEIGHT, UP_TO],
    actions: &["action.insert", "action.delete", "action.rescore", "action.rank", "action.range"],
    goes_by_event: false,
    act,
    ..Scenario::new(["main", "case.small", "about.skiplist"], &[SIZE, P, SEED], start)
};

impl Census {
    fn take(engine: &Engine) -> Self {
        let mut heights = Vec::new();
        for height in engine.keyspace().tower_heights(KEY.as_bytes()).into_iter().map(usize::from) {
            heights.resize(heights.len().max(height), 0);
            heights[height - 1] += 1;
        }
        Self { heights, mean_hops: mean_hops(engine) }
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let size = form.whole(&SIZE)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut load = vec![
        Input::Command(argv!["CONFIG", "SET", "zset-max-listpack-entries", 0]),
        Input::Towers { p: chance(form), next_height: None },
    ];
    load.extend(
        (0..size).map(|n| {
            Input::Command(argv!["ZADD", KEY, 100 * n + 10 * (1 + timeline.random.below(9)), name(n)])
        }),
    );
    timeline.prepare(Input::Load(load));
    show(&mut timeline, chance(form), argv!["ZADD", KEY, "NX", 100 * (size * 3 / 4) + 5, name(size)]);
    Ok(timeline)
}

/// A blank field gets a value with which the action has something to do.
fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let members = members(timeline.journal.head());
    let count = members.len() as u32;
    let any_member = members.get(timeline.random.below(count) as usize).cloned().unwrap_or_else(|| name(0));
    let new_member = || (count..).map(name).find(|name| !members.contains(name)).unwrap_or_default();
    let member = form.text(&MEMBER)?.map(String::from);
    let score =
        form.number(&SCORE)?.unwrap_or_else(|| (5 * timeline.random.below(20 * count.max(1))).to_string());

    let argv = timeline.check(match press.action {
        "action.insert" => argv!["ZADD", KEY, "NX", score, member.unwrap_or_else(new_member)],
        "action.delete" => argv!["ZREM", KEY, member.unwrap_or(any_member)],
        "action.rescore" => argv!["ZADD", KEY, "XX", "CH", score, member.unwrap_or(any_member)],
        "action.rank" => argv!["ZRANK", KEY, member.unwrap_or(any_member)],
        _ => {
            let three_further =
                || score.parse().map_or("+inf".into(), |from: f64| (from + 300.0).to_string());
            argv!["ZRANGE", KEY, score, form.number(&UP_TO)?.unwrap_or_else(three_further), "BYSCORE"]
        }
    })?;
    // Set before every insert, or a height chosen for a member that already existed would linger.
    if press.action == "action.insert" {
        timeline.prepare(Input::Towers { p: chance(form), next_height: form.choice(&HEIGHT).parse().ok() });
    }
    show(timeline, chance(form), argv);
    Ok(())
}

fn show(timeline: &mut Timeline, p: f64, argv: Argv) {
    let before = match timeline.reports().next_back() {
        Some(LabReport::Skiplist(statistics)) => statistics.after.clone(),
        _ => Census::take(timeline.journal.head()),
    };
    timeline.show(Input::Command(argv));
    timeline.annotate(LabReport::Skiplist(Statistics {
        p,
        before,
        after: Census::take(timeline.journal.head()),
    }));
}

fn chance(form: &Form) -> f64 {
    form.choice(&P).parse().unwrap_or_default()
}

/// Asked of a copy, to keep the lab's own bookkeeping out of the console.
fn members(engine: &Engine) -> Vec<String> {
    engine.clone().call(&["ZRANGE", KEY, "0", "-1"]).items().iter().filter_map(Reply::text).collect()
}

fn mean_hops(engine: &Engine) -> f64 {
    let mut engine = engine.clone();
    let len = engine.call(&["ZCARD", KEY]).whole() as usize;
    let hops_to = |rank: usize| {
        let member = engine.call(&argv!["ZRANGE", KEY, rank, rank]).texts().concat();
        let recorder = Recorder::on();
        engine.call_recorded(&["ZRANK", KEY, &member], &recorder);
        recorder
            .into_events()
            .events
            .iter()
            .filter(|logged| matches!(logged.event, Event::Skiplist(SkiplistEvent::Advance { .. })))
            .count()
    };
    let hops: Vec<usize> = (0..len).step_by(len.div_ceil(MEASURED_SEARCHES).max(1)).map(hops_to).collect();
    hops.iter().sum::<usize>() as f64 / hops.len().max(1) as f64
}

/// Fills a set, measuring each time that it has doubled, and then steps through commands on it.
fn large(form: &Form) -> Result<Timeline, Refusal> {
    let target = form.whole(&LARGE)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    Timeline::later(async move |pace| {
        timeline.prepare(Input::Fill { key: KEY.into(), count: 0 });
        let mut len = 0;
        let mut measured = Vec::new();
        let mut theory = Vec::new();
        let mut goes_on = true;
        while len < target && goes_on {
            let stop = (2 * len).max(250).min(target);
            while len < stop && goes_on {
                len = timeline.journal.fill_more(stop);
                goes_on = pace.pause(len as f32 / target as f32).await;
            }
            measured.push((libm::log10(len.into()), mean_hops(timeline.journal.head())));
            theory.push((libm::log10(len.into()), expected_hops(DEFAULT_P, len)));
        }
        let hops = format!("{:.1}", measured.last().map_or(0.0, |(_, hops)| *hops));
        let plain = len.div_ceil(2);
        let series = vec![
            Series::line(&phrase!("chart.mean"), Mark::Active, &measured),
            Series::line(&phrase!("chart.mean_theory"), Mark::Faint, &theory),
        ];
        let figures = vec![
            Amount::count("chart.members", len, Mark::Plain),
            Amount::new(&phrase!("chart.mean"), 0.0, &hops, Mark::Active),
            Amount::count("chart.mean_plain", plain, Mark::Plain),
        ];
        let panels = vec![
            Panel::figures(figures).at(Spot::Across),
            Panel::chart(phrase!("chart.hops"), (phrase!("axis.powers"), 7.0), series),
        ];
        timeline.present(
            phrase!("chart.logarithmic", count = grouped(len), hops, plain = grouped(plain)),
            ("code.large", 1),
            panels,
        );
        let middle = len / 8 * 5;
        for argv in [
            argv!["ZADD", KEY, 10 * middle + 5, "new"],
            argv!["ZRANK", KEY, format!("user:{}", len / 3)],
            argv!["ZRANGE", KEY, middle, middle + 4],
        ] {
            timeline.show(Input::Command(argv));
        }
        Ok(timeline)
    })
}
