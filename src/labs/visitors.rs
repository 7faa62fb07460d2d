//! Counting different visitors with a sorted set, bitmaps and HyperLogLogs.

use super::timeline::{LAB_START, argv};
use super::{Field, Form, Lab, Refusal, Scenario, Timeline};
use crate::engine::{Argv, Engine};
use crate::reports::slide::{Amount, Body, Mark, Panel, Series, Spot, row};
use crate::words::{grouped, phrase};

const MINUTES: u32 = 14;
const STANDARD_ERROR: f64 = 0.81;
const BATCH: u32 = 500;
const KINDS: [(&str, Mark); 3] =
    [("zset", Mark::Answer), ("bitmap", Mark::Good), ("HyperLogLog", Mark::Active)];

const RATE: Field = Field::whole("visits", "field.visits", "1500", 10, 5000);
const USERS: Field = Field::whole("users", "field.users", "20000", 10, 1_000_000);
const WINDOW: Field = Field::whole("window", "field.minutes", "5", 1, 10);
const CROWD: Field = Field::whole("visitors", "field.visitors", "100000", 1000, 1_000_000);
const STRAY: Field = Field::whole("stray", "field.stray", "100000000", 0, 1_000_000_000);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "visitors",
    name: "lab.visitors",
    about: "about.visitors",
    scenarios: &[
        Scenario::new(["sliding", "case.sliding", "about.visitors"], &[RATE, USERS, WINDOW, SEED], sliding),
        Scenario::new(["crowd", "case.crowd", "about.crowd"], &[CROWD, STRAY], crowd),
    ],
};

const CODE: &str = "code.visitors";

/// The three commands that note these visitors.
fn notes(keys: [&str; 3], now: i64, ids: &[u32]) -> [Argv; 3] {
    let mut commands = [argv!["ZADD", keys[0]], argv!["BITFIELD", keys[1]], argv!["PFADD", keys[2]]];
    for id in ids {
        let user = format!("user:{id}");
        commands
            .iter_mut()
            .zip([argv![now, user], argv!["SET", "u1", id, 1], argv![user]])
            .for_each(|(command, more)| command.extend(more));
    }
    commands
}

fn size(bytes: f64) -> String {
    match bytes {
        ..1e3 => format!("{bytes} B"),
        ..1e6 => format!("{:.1} KB", bytes / 1e3),
        _ => format!("{:.1} MB", bytes / 1e6),
    }
}

fn error(count: f64, truth: f64) -> f64 {
    100.0 * (count - truth).abs() / truth.max(1.0)
}

/// The sorted set is exact, so it is the truth.
fn panels(counts: [f64; 3], bytes: [f64; 3], errors: &[(f64, f64)], x: (&'static str, f64)) -> Vec<Panel> {
    let rows = KINDS.iter().zip(counts).map(|((kind, _), count)| row![Mark::Plain; kind, grouped(count as u64), format!("{:.2}%", error(count, counts[0]))]);
    let bars =
        KINDS.iter().zip(bytes).map(|((kind, mark), bytes)| Amount::new(kind, bytes, &size(bytes), *mark));
    let series = vec![
        Series::line(&KINDS[2].0, KINDS[2].1, errors),
        Series::line(
            &phrase!("visitors.standard_error"),
            Mark::Faint,
            &[(0.0, STANDARD_ERROR), (x.1, STANDARD_ERROR)],
        ),
    ];
    vec![
        Panel::table(
            &phrase!("visitors.counts"),
            &["column.structure", "column.count", "column.error"],
            rows.collect(),
        ),
        Panel::new(&phrase!("visitors.memory"), Body::Bars(bars.collect())).at(Spot::Below),
        Panel::chart(phrase!("visitors.error"), (phrase!(x.0), x.1), series),
    ]
}

fn sliding(form: &Form) -> Result<Timeline, Refusal> {
    let rate = form.whole(&RATE)?;
    let users = form.whole(&USERS)?;
    let window = form.whole(&WINDOW)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    Timeline::later(async move |pace| {
        let mut errors = Vec::new();
        for minute in 1..=MINUTES {
            timeline.now += 60_000;
            let (keys, ids): (_, Vec<u32>) = (
                ["bits", "sketch"].map(|kind| format!("{kind}:{minute}")),
                (0..rate).map(|_| timeline.random.below(users)).collect(),
            );
            for batch in ids.chunks(BATCH as usize) {
                notes(["seen", &keys[0], &keys[1]], timeline.now, batch)
                    .into_iter()
                    .for_each(|argv| _ = timeline.send(argv));
                if !pace.pause(minute as f32 / MINUTES as f32).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            keys.iter().for_each(|key| _ = timeline.send(argv!["EXPIRE", key, 60 * window - 1]));
            timeline.send(argv![
                "ZREMRANGEBYSCORE",
                "seen",
                "-inf",
                timeline.now - 60_000 * i64::from(window)
            ]);
            let recent = |kind: &str| {
                (minute.saturating_sub(window) + 1..=minute)
                    .flat_map(|minute| argv![format!("{kind}:{minute}")])
                    .collect::<Argv>()
            };
            timeline.send([argv!["BITOP", "OR", "all"], recent("bits")].concat());
            let counts = [
                argv!["ZCARD", "seen"],
                argv!["BITCOUNT", "all"],
                [argv!["PFCOUNT"], recent("sketch")].concat(),
            ]
            .map(|argv| timeline.send(argv).number());
            let bytes = [argv!["seen"], recent("bits"), recent("sketch")].map(|keys| {
                keys.into_iter()
                    .map(|key| timeline.peek([argv!["MEMORY", "USAGE"], vec![key]].concat()).number())
                    .sum()
            });
            errors.push((minute.into(), error(counts[2], counts[0])));
            let sentence = if minute > window { "visitors.slides" } else { "visitors.fills" };
            let exact = grouped(counts[0] as u64);
            let estimate = grouped(counts[2] as u64);
            let sentence = phrase!(
                sentence,
                minute,
                visits = grouped(rate),
                exact,
                estimate,
                old = minute.saturating_sub(window)
            );
            timeline.present(
                sentence,
                (CODE, usize::MAX),
                panels(counts, bytes, &errors, ("axis.minutes", MINUTES.into())),
            );
        }
        Ok(timeline)
    })
}

const CROWD_CODE: &str = "code.crowd";

/// A million visits would swamp the journal, so they go to an engine of their own. Only the first few can be opened.
fn crowd(form: &Form) -> Result<Timeline, Refusal> {
    const KEYS: [&str; 3] = ["seen", "bits", "sketch"];
    let count = form.whole(&CROWD)?;
    let stray = form.whole(&STRAY)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(1);
        let mut engine = Engine::new(1, LAB_START);
        let mut errors = Vec::new();
        notes(KEYS, timeline.now, &[0, 1, 2]).into_iter().for_each(|argv| _ = timeline.send(argv));
        let mut present = |timeline: &mut Timeline, engine: &mut Engine, sentence, line| {
            let counts = [argv!["ZCARD", KEYS[0]], argv!["BITCOUNT", KEYS[1]], argv!["PFCOUNT", KEYS[2]]]
                .map(|argv| engine.call(&argv).number());
            // A string's length, rather than what was reserved for it to grow into.
            let bytes =
                [argv!["MEMORY", "USAGE", KEYS[0]], argv!["STRLEN", KEYS[1]], argv!["STRLEN", KEYS[2]]]
                    .map(|argv| engine.call(&argv).number());
            errors.push((counts[0].min(count.into()), error(counts[2], counts[0])));
            let [zset, bitmap, sketch] = bytes.map(size);
            let sentence = phrase!(
                sentence,
                count = grouped(counts[0] as u64),
                zset,
                bitmap,
                sketch,
                stray = grouped(stray)
            );
            timeline.present(
                sentence,
                (CROWD_CODE, line),
                panels(counts, bytes, &errors, ("axis.visitors", count.into())),
            );
        };
        for tenth in 0..10 {
            let ids: Vec<u32> = (count * tenth / 10..count * (tenth + 1) / 10).collect();
            for batch in ids.chunks(BATCH as usize) {
                notes(KEYS, LAB_START, batch).iter().for_each(|argv| _ = engine.call(argv));
                if !pace.pause(batch[0] as f32 / count as f32).await {
                    present(&mut timeline, &mut engine, "visitors.cancelled", 3);
                    return Ok(Timeline { opens_at_end: true, ..timeline });
                }
            }
            present(&mut timeline, &mut engine, "visitors.grows", 3);
        }
        if stray > count {
            notes(KEYS, LAB_START, &[stray]).iter().for_each(|argv| _ = engine.call(argv));
            present(&mut timeline, &mut engine, "visitors.stray", 1);
        }
        Ok(timeline)
    })
}
