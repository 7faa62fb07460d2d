//! Redis runs one command at a time, so a big intersection holds up all others. The work is counted
//! as it is done; the time that it takes is a model.

use crate::engine::{Argv, Recorder};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Body, Lanes, Mark, Panel, Stretch};
use crate::trace::{AlgebraEvent, Event};
use crate::words::{Say, grouped, phrase};

const MILLIS_PER_TOUCH: f64 = 0.0001;
const BATCHES: u32 = 16;
const WAITERS: usize = 4;
const FANS: Field = Field::whole("fans", "field.fans", "20000", 1000, 100_000);

pub const SCENARIO: Scenario =
    Scenario::new(["big-sinter", "case.big_sinter", "about.big_sinter"], &[FANS], start);

const CODE: &str = "code.big_intersection";

/// The members that the command walks and looks up.
fn touches(timeline: &Timeline, argv: &Argv) -> u32 {
    let recorder = Recorder::on();
    timeline.journal.head().clone().call_recorded(argv, &recorder);
    let work = |logged: &crate::trace::Logged| {
        if let Event::Algebra(AlgebraEvent::Finish { walked, probes, .. }) = logged.event {
            Some(walked + probes)
        } else {
            None
        }
    };
    recorder.into_events().events.iter().find_map(work).unwrap_or(0)
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let fans = form.whole(&FANS)?;
    Timeline::later(async move |pace| {
        let mut timeline = Timeline::for_lab(1);
        timeline.send(argv!["SET", "motto", "hello"]);
        for from in (0..fans).step_by(1000) {
            let add = |key, step| {
                argv!["SADD", key]
                    .into_iter()
                    .chain(
                        (from..fans.min(from + 1000))
                            .map(|number| format!("u{}", number * step).into_bytes()),
                    )
                    .collect()
            };
            timeline.load(vec![add("a:fans", 1), add("b:fans", 10)]);
            if !pace.pause(from as f32 / fans as f32).await {
                return Err(phrase!("refusal.cancelled"));
            }
        }
        let touched = touches(&timeline, &argv!["SINTER", "a:fans", "b:fans"]);
        let common = timeline.send(argv!["SINTERSTORE", "both", "a:fans", "b:fans"]).whole();
        let whole = side(&[touched], touched, false);
        let sentence =
            phrase!("social.holds_up", touched = grouped(touched), common = grouped(common as u64));
        timeline.send(argv!["GET", "motto"]);
        timeline.present(sentence, (CODE, 0), [whole.clone(), side(&[], touched, true)].concat());
        let mut cursor = "0".to_owned();
        let mut batches = Vec::new();
        let mut common = 0;
        while batches.is_empty() || cursor != "0" {
            let page = timeline.send(argv!["SSCAN", "a:fans", cursor, "COUNT", fans / BATCHES]);
            let [next, members] = page.items() else { break };
            let asked = argv!["SMISMEMBER", "b:fans"]
                .into_iter()
                .chain(members.texts().into_iter().map(String::into_bytes));
            common += timeline
                .send(asked.collect())
                .items()
                .iter()
                .map(|answer| answer.whole() as u64)
                .sum::<u64>();
            cursor = next.text().unwrap_or_default();
            batches.push(2 * members.items().len() as u32);
            if batches.len() % 4 == 0 || cursor == "0" {
                let sentence = phrase!(
                    if cursor == "0" { "social.batched" } else { "social.batch" },
                    count = batches.len(),
                    common = grouped(common)
                );
                timeline.send(argv!["GET", "motto"]);
                timeline.present(
                    sentence,
                    (CODE, 2),
                    [whole.clone(), side(&batches, touched, true)].concat(),
                );
            }
            pace.pause(1.0).await;
        }
        Ok(timeline)
    })
}

/// The long commands, and the GETs that arrive while they run. Each GET waits for the command that is under way.
fn side(commands: &[u32], in_all: u32, is_sound: bool) -> Vec<Panel> {
    let span = f64::from(in_all) * MILLIS_PER_TOUCH;
    let mut now = 0.0;
    let work = commands.iter().map(|touches| {
        let from = now;
        now += f64::from(*touches) * MILLIS_PER_TOUCH;
        Stretch {
            from,
            to: now,
            mark: Mark::Active,
            label: if is_sound { String::new() } else { "SINTERSTORE".into() },
        }
    });
    let work: Vec<_> = work.collect();
    let mut longest: f64 = 0.0;
    let mut lanes = vec![("Redis".arg(), work.clone())];
    for nth in 0..WAITERS {
        let from = span * (nth as f64 + 0.3) / WAITERS as f64;
        let wait = work.iter().find(|command| command.to > from).map(|command| Stretch {
            from,
            to: command.to,
            mark: Mark::verdict(is_sound),
            label: String::new(),
        });
        longest = longest.max(wait.as_ref().map_or(0.0, |wait| wait.to - from));
        lanes.push((format!("GET {}", nth + 1).arg(), wait.into_iter().collect()));
    }
    let lanes = Lanes { x: (phrase!("axis.modelled_millis"), span * 1.05), now, lanes };
    let figures = vec![
        Amount::count("social.most_touched", commands.iter().copied().max().unwrap_or(0), Mark::Plain),
        Amount::new(
            &phrase!("social.longest_wait"),
            longest,
            &format!("{longest:.2} ms"),
            Mark::verdict(is_sound),
        ),
    ];
    vec![
        Panel::new(
            &phrase!(if is_sound { "social.in_batches" } else { "social.at_once" }),
            Body::Lanes(lanes),
        )
        .sound(is_sound),
        Panel::figures(figures),
    ]
}
