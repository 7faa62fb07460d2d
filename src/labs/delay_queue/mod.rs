//! Tasks that are due later, workers that may fail, and what it takes to run each task once.

mod queue;

use super::faults::PressedFaults;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Body, Lanes, Mark, Panel, Spot, row};
use crate::words::{Say, phrase};
use queue::{CODE, Fault, Flaw, Queue, TASKS};

const MAX_SECONDS: i64 = 90;
const ACTIONS: [&str; 3] = ["action.kill", "action.stall", "action.failover"];
const FAULTS: [(&str, Fault); 3] =
    [("kill", Fault::Kill), ("stall", Fault::Stall), ("failover", Fault::Failover)];

const LEASE: Field = Field::whole("lease", "field.lease", "4", 3, 10);
const ATTEMPTS: Field = Field::whole("attempts", "field.attempts", "3", 1, 4);
const SEED: Field = Field::seed("1");

const fn fault(default: &'static str) -> Field {
    Field {
        default,
        ..Field::choice(
            "fault",
            "field.fault",
            &[
                ("none", "choice.no_fault"),
                ("kill", "choice.kill"),
                ("stall", "choice.stall"),
                ("failover", "choice.failover"),
            ],
        )
    }
}

const fn scenario(names: [&'static str; 3], settings: &'static [Field]) -> Scenario {
    Scenario { actions: &ACTIONS, act, ..Scenario::new(names, settings, start) }
}

pub const LAB: Lab = Lab {
    id: "delay-queue",
    name: "lab.delay-queue",
    about: "about.delay-queue",
    scenarios: &[
        scenario(["reliable", "case.reliable", "about.reliable"], &[fault("kill"), LEASE, ATTEMPTS, SEED]),
        scenario(["pop", "case.pop", "about.pop"], &[fault("kill"), LEASE, ATTEMPTS, SEED]),
        scenario(
            ["read-then-zrem", "case.read_then_zrem", "about.read_then_zrem"],
            &[fault("none"), LEASE, ATTEMPTS, SEED],
        ),
        scenario(["units", "case.units", "about.units"], &[fault("none"), LEASE, ATTEMPTS, SEED]),
        scenario(["token", "case.token", "about.token"], &[fault("stall"), LEASE, ATTEMPTS, SEED]),
        scenario(
            ["idempotent", "case.idempotent", "about.idempotent"],
            &[fault("failover"), LEASE, ATTEMPTS, SEED],
        ),
    ],
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    simulate(form, PressedFaults::default())
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    *timeline = simulate(form, PressedFaults::after(press, timeline))?;
    Ok(())
}

fn simulate(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let lease = form.whole(&LEASE)?.into();
    let attempts = form.whole(&ATTEMPTS)?.into();
    let seed = form.whole(&SEED)?;
    let flaw = match form.scenario.id {
        "pop" => Some(Flaw::Pop),
        "read-then-zrem" => Some(Flaw::ReadThenRemove),
        "units" => Some(Flaw::Seconds),
        "token" => Some(Flaw::NoToken),
        "idempotent" => Some(Flaw::NotIdempotent),
        _ => None,
    };
    let mut timeline = Timeline::with_faults(seed, faults);
    let flaws = flaw.map(Some).into_iter().chain([None]);
    let mut queues: Vec<Queue> =
        flaws.map(|flaw| Queue::new(&mut timeline, flaw, lease, attempts, seed)).collect();
    let origin = timeline.now;
    let chosen = form.choice(&fault(""));
    // The fault that has just been pressed, from when it falls due until it strikes.
    let mut awaited = None;
    timeline.present(
        phrase!("delay.start", count = TASKS.len(), lease),
        (CODE, 0),
        panels(&timeline, &queues, 0, form),
    );
    for now in 0..MAX_SECONDS {
        timeline.now = origin + now * 1000;
        let due = timeline.due_faults();
        for ((id, fault), action) in FAULTS.into_iter().zip(ACTIONS) {
            let is_scheduled = id == chosen && now == scheduled_second(fault);
            if due.is_newest(action) {
                timeline.notice = due.repeat_notice(action, is_scheduled);
                awaited = Some(fault);
            }
            if due.contains(action) || is_scheduled {
                queues.iter_mut().for_each(|queue| queue.faults.push(fault));
            }
        }
        for nth in 0..queues.len() {
            while let Some((what, line)) = queues[nth].next_event(&mut timeline, now) {
                let sentence = match queues[nth].flaw {
                    _ if flaw.is_none() => "delay.at",
                    Some(_) => "delay.at_faulty",
                    None => "delay.at_sound",
                };
                timeline.present(
                    phrase!(sentence, now, what),
                    (CODE, line),
                    panels(&timeline, &queues, now, form),
                );
            }
        }
        awaited = awaited.filter(|fault| queues.iter().all(|queue| queue.faults.contains(fault)));
        if matches!(awaited, Some(Fault::Kill | Fault::Stall)) {
            timeline.notice = Some(phrase!("notice.waits_for_worker"));
        }
        if queues.iter().all(|queue| queue.is_drained(&timeline)) || now + 1 == MAX_SECONDS {
            let [done, dead, early, twice, lost, wrong] = queues[0].counts(&timeline);
            let sentence = phrase!(
                if flaw.is_some() { "delay.end_faulty" } else { "delay.end" },
                done,
                dead,
                early,
                twice,
                lost,
                wrong
            );
            timeline.present(sentence, (CODE, usize::MAX), panels(&timeline, &queues, now, form));
            break;
        }
    }
    match awaited {
        Some(Fault::Kill | Fault::Stall) => timeline.notice = Some(phrase!("notice.no_worker")),
        Some(Fault::Failover) => timeline.notice = Some(phrase!("notice.too_late")),
        None => {}
    }
    Ok(timeline)
}

/// When the set-up's fault strikes: while the first task runs, or for a failover just after it is done.
fn scheduled_second(fault: Fault) -> i64 {
    if fault == Fault::Failover { 5 } else { 3 }
}

fn panels(timeline: &Timeline, queues: &[Queue], now: i64, form: &Form) -> Vec<Panel> {
    let mut panels = Vec::new();
    for queue in queues {
        let lanes =
            TASKS.iter().zip(&queue.tasks).map(|((name, ..), task)| (name.arg(), task.stretches.clone()));
        let lanes = Lanes {
            x: (phrase!("axis.seconds"), (now.max(29) / 10 * 10 + 10) as f64),
            now: now as f64,
            lanes: lanes.collect(),
        };
        let title = phrase!(if queue.flaw.is_some() { form.scenario.name } else { "delay.sound" });
        panels.push(Panel {
            is_sound: (queues.len() > 1).then_some(queue.flaw.is_none()),
            ..Panel::new(&title, Body::Lanes(lanes)).at(Spot::Column(5))
        });
        let names = ["delay.done", "delay.dead", "delay.early", "delay.twice", "delay.lost", "delay.wrong"];
        let figure = |(nth, (name, count))| {
            Amount::count(name, count, if nth < 2 { Mark::Plain } else { Mark::harm(count) })
        };
        panels.push(Panel::figures(
            names.into_iter().zip(queue.counts(timeline)).enumerate().map(figure).collect(),
        ));
    }
    if let [queue] = queues {
        let rows = queue.contents(timeline).into_iter().map(|(task, key, second)| row![Mark::Active.when(key == "processing"); task, key, format!("{second:.1}")]);
        panels.push(Panel::table(
            &phrase!("delay.contents"),
            &["column.task", "column.key", "column.second"],
            rows.collect(),
        ));
    }
    panels
}
