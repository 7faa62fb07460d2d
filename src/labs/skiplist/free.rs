//! One skiplist to poke at, with its heights and search costs set against theory.

use super::large::mean_hops;
use super::{KEY, P};
use crate::engine::{Argv, Engine, Reply};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, LabReport, Press, Refusal, SHAPELY_SEED, Scenario, Timeline, name};
use crate::reports::skiplist::{Census, Statistics};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const SIZE: Field = Field::whole("members", "field.members", "7", 1, 2000);
const SEED: Field = Field::seed(SHAPELY_SEED);
const MEMBER: Field = Field::text("member", "skip.field_member");
const SCORE: Field = Field::text("score", "field.score");
const HEIGHT: Field = Field::choice(
    "height",
    "field.height",
    &[("", "choice.drawn"), ("1", ""), ("2", ""), ("3", ""), ("4", ""), ("5", ""), ("6", "")],
);
const UP_TO: Field = Field::text("up-to", "field.up_to");

pub const MAIN: Scenario = Scenario {
    question: "skip.ask_free",
    controls: &["members"],
    inputs: &[MEMBER, SCORE, HEIGHT, UP_TO],
    actions: &["action.insert", "action.delete", "action.rescore", "action.rank", "action.range"],
    goes_by_event: false,
    act,
    ..Scenario::new(["main", "case.free", "about.skiplist"], &[SIZE, P, SEED], start)
};

fn census(engine: &Engine) -> Census {
    Census { mean_hops: mean_hops(engine), ..Census::of(engine.keyspace().tower_heights(KEY.as_bytes())) }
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
        _ => census(timeline.journal.head()),
    };
    timeline.show(Input::Command(argv));
    let after = census(timeline.journal.head());
    let count = after.members();
    let hops = format!("{:.1}", after.mean_hops);
    let plain = format!("{:.1}", after.plain_hops());
    timeline.verdict = vec![
        Finding::fact(phrase!("skip.verdict_shape", count, levels = after.heights.len())),
        Finding::fact(phrase!("skip.verdict_hops", hops, plain)),
    ];
    timeline.annotate(LabReport::Skiplist(Statistics { p, before, after }));
}

fn chance(form: &Form) -> f64 {
    form.choice(&P).parse().unwrap_or_default()
}

/// Asked of a copy, to keep the lab's own bookkeeping out of the console.
fn members(engine: &Engine) -> Vec<String> {
    engine.clone().call(&["ZRANGE", KEY, "0", "-1"]).items().iter().filter_map(Reply::text).collect()
}
