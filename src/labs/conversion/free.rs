//! Each way to outgrow a listpack, pointer by pointer, and buttons with which to try one's own.

use super::{KEY, SEED};
use crate::engine::{Argv, Engine};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, LabReport, Press, Refusal, Scenario, Timeline, name};
use crate::reports::conversion::Sample;
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

/// One byte over `zset-max-listpack-value`.
const LONG_MEMBER_BYTES: usize = 65;

const LIMIT: Field =
    Field::choice("limit", "field.limit", &[("4", ""), ("16", ""), ("128", "choice.limit_redis")]);
const CAUSE: Field = Field::choice(
    "cause",
    "field.cause",
    &[
        ("count", "choice.count"),
        ("length", "choice.length"),
        ("hint", "choice.hint"),
        ("none", "choice.by_hand"),
    ],
);

pub const MAIN: Scenario = Scenario {
    question: "convert.ask_free",
    controls: &["cause"],
    actions: &["action.add", "action.add_long", "action.delete"],
    goes_by_event: false,
    act,
    ..Scenario::new(["main", "case.free", "about.conversion"], &[LIMIT, CAUSE, SEED], start)
};

fn sample(engine: &Engine) -> Option<Sample> {
    let key = engine.keyspace().key_info(KEY.as_bytes())?;
    let bytes = engine.keyspace().estimate_memory(KEY.as_bytes())?;
    Some(Sample { members: key.len, bytes, is_skiplist: key.encoding == "skiplist" })
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let limit: u32 = form.choice(&LIMIT).parse().unwrap_or_default();
    let cause = form.choice(&CAUSE);

    // One more member fills the listpack, unless something other than the count is to convert it.
    let loaded = if cause == "count" { limit - 1 } else { limit - 2 };
    let mut load = vec![argv!["CONFIG", "SET", "zset-max-listpack-entries", limit]];
    load.extend((0..loaded).map(|n| argv!["ZADD", KEY, 10 * (n + 1), name(n)]));
    let mut rehearsal = timeline.journal.head().clone();
    let growth = load.iter().filter_map(|argv| {
        rehearsal.call(argv);
        sample(&rehearsal)
    });
    let growth = growth.collect();
    timeline.load(load);
    show(&mut timeline, argv!["ZADD", KEY, 15, name(loaded)], growth);

    let trigger = match cause {
        "count" => argv!["ZADD", KEY, 10 * (limit / 2) + 5, name(limit)],
        "length" => argv!["ZADD", KEY, 18, long_name(limit)],
        // The same member each time: it is the number of arguments that converts.
        "hint" => [argv!["ZADD", KEY]]
            .into_iter()
            .chain((0..=limit).map(|_| argv![10, name(0)]))
            .flatten()
            .collect(),
        _ => return Ok(timeline),
    };
    for argv in [trigger, argv!["ZREMRANGEBYRANK", KEY, 2, -1], argv!["OBJECT", "ENCODING", KEY]] {
        show(&mut timeline, argv, Vec::new());
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, _: &Form, press: Press) -> Result<(), Refusal> {
    let mut copy = timeline.journal.head().clone();
    let count = sample(&copy).map_or(0, |sample| sample.members);
    let score = 1 + timeline.random.below(10 * (count + 1));
    let mut unused = |name: fn(u32) -> String| {
        (count..).map(name).find(|name| copy.call(&["ZSCORE", KEY, name]).text().is_none())
    };
    let argv = match press.action {
        "action.add" => argv!["ZADD", KEY, score, unused(name).unwrap_or_default()],
        "action.add_long" => argv!["ZADD", KEY, score, unused(long_name).unwrap_or_default()],
        _ => {
            let rank = timeline.random.below(count);
            argv!["ZREMRANGEBYRANK", KEY, rank, rank]
        }
    };
    show(timeline, argv, Vec::new());
    Ok(())
}

/// The report's last sample is the one after the command, if the key is still there.
fn show(timeline: &mut Timeline, argv: Argv, mut samples: Vec<Sample>) {
    timeline.show(Input::Command(argv));
    let now = sample(timeline.journal.head());
    timeline.verdict = vec![Finding::fact(match now {
        Some(Sample { members, bytes, is_skiplist }) => {
            let key = if is_skiplist { "convert.ends_as_list" } else { "convert.ends_as_pack" };
            phrase!(key, members, bytes = grouped(bytes), each = bytes / members)
        }
        None => phrase!("convert.ends_empty"),
    })];
    samples.extend(now);
    timeline.annotate(LabReport::Conversion(samples));
}

fn long_name(number: u32) -> String {
    format!("{:x<LONG_MEMBER_BYTES$}", name(number) + "-")
}
