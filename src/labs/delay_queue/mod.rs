//! Tasks that are due later, workers that may fail, and what it takes to run each task once.

mod events;
mod mishaps;
mod picture;
mod queue;
mod verdict;
mod workers;

use super::faults::{PART, PressedFaults};
use super::{Field, Form, Lab, Press, Refusal, SEED, Scenario, Timeline, Topic};
use crate::words::{Phrase, phrase};
use mishaps::{Fault, Mishap};
use queue::{Counts, Flaw, Queue, Setup, TASKS};

const MAX_SECONDS: i64 = 90;
const KILL: &str = "action.kill";
const STALL: &str = "action.stall";
const FAILOVER: &str = "action.failover";
/// Each fault, its choice in the settings, and its action.
const FAULTS: [(Fault, &str, &str); 3] =
    [(Fault::Kill, "kill", KILL), (Fault::Stall, "stall", STALL), (Fault::Failover, "failover", FAILOVER)];

const LEASE: Field = Field::whole("lease", "field.lease", "4", 3, 10);
const ATTEMPTS: Field = Field::whole("attempts", "field.attempts", "3", 1, 4);
const FAULT: Field = Field::choice(
    "fault",
    "field.fault",
    &[
        ("none", "choice.no_fault"),
        ("kill", "choice.kill"),
        ("stall", "choice.stall"),
        ("failover", "choice.failover"),
    ],
);

const fn settings(default: &'static str) -> [Field; 4] {
    [Field { default, ..FAULT }, LEASE, ATTEMPTS, SEED]
}

const fn experiment(
    [id, name, question, about]: [&'static str; 4],
    settings: &'static [Field],
    controls: &'static [&'static str],
) -> Scenario {
    Scenario {
        question,
        controls,
        inputs: &[PART],
        actions: &[KILL, STALL, FAILOVER],
        hides,
        act,
        ..Scenario::new([id, name, about], settings, start)
    }
}

pub const LAB: Lab = Lab {
    id: "delay-queue",
    name: "lab.delay-queue",
    topic: Topic::Time,
    original: "reliable",
    scenarios: &[
        experiment(
            ["due", "delay.tab_due", "delay.ask_due", "delay.about_due"],
            &[ATTEMPTS, SEED],
            &["attempts"],
        ),
        experiment(
            ["units", "delay.tab_units", "delay.ask_units", "delay.about_units"],
            &settings("none"),
            &["fault"],
        ),
        events::SCENARIO,
        experiment(
            ["pop", "delay.tab_pop", "delay.ask_pop", "delay.about_pop"],
            &settings("kill"),
            &["fault"],
        ),
        experiment(
            ["read-then-zrem", "delay.tab_read", "delay.ask_read", "delay.about_read"],
            &settings("none"),
            &["fault"],
        ),
        experiment(
            ["reliable", "delay.tab_lease", "delay.ask_lease", "delay.about_lease"],
            &settings("kill"),
            &["fault", "lease"],
        ),
        experiment(
            ["token", "delay.tab_token", "delay.ask_token", "delay.about_token"],
            &settings("stall"),
            &["fault", "lease"],
        ),
        experiment(
            ["idempotent", "delay.tab_repeat", "delay.ask_repeat", "delay.about_repeat"],
            &settings("failover"),
            &["fault"],
        ),
        experiment(
            ["free", "case.free", "delay.ask_free", "delay.about_free"],
            &settings("none"),
            &["lease", "attempts"],
        ),
    ],
};

/// An experiment has a button only for the fault that it is about.
fn hides(form: &Form, id: &str) -> bool {
    let wanted: &[&str] = match form.scenario.id {
        "free" => &[KILL, STALL, FAILOVER],
        "pop" | "reliable" => &[KILL],
        "token" => &[STALL],
        "idempotent" => &[FAILOVER],
        _ => &[],
    };
    id == PART.id || (form.scenario.actions.contains(&id) && !wanted.contains(&id))
}

/// The name of a queue with a flaw, or of the sound one that is set against `rival`.
fn design(flaw: Option<Flaw>, rival: Option<Flaw>) -> Phrase {
    let [without, with] = match rival {
        Some(Flaw::Pop) => ["delay.with_pop", "delay.with_due_and_lease"],
        Some(Flaw::ReadThenRemove) => ["delay.with_two_commands", "delay.with_script"],
        Some(Flaw::Seconds) => ["delay.with_seconds", "delay.with_millis"],
        Some(Flaw::NoToken) => ["delay.without_token", "delay.with_token"],
        Some(Flaw::NotIdempotent) => ["delay.without_check", "delay.with_check"],
        Some(Flaw::NoLease) | None => ["delay.without_lease", "delay.with_lease"],
    };
    phrase!(if flaw.is_some() { without } else { with })
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    simulate(form, PressedFaults::default())
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    *timeline = simulate(form, PressedFaults::after(press, form, timeline))?;
    Ok(())
}

fn simulate(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let setup = Setup {
        lease: form.whole(&LEASE)?.into(),
        attempts: form.whole(&ATTEMPTS)?.into(),
        seed: form.whole(&SEED)?,
    };
    let flaw = match form.scenario.id {
        "pop" => Some(Flaw::Pop),
        "read-then-zrem" => Some(Flaw::ReadThenRemove),
        "units" => Some(Flaw::Seconds),
        "token" => Some(Flaw::NoToken),
        "idempotent" => Some(Flaw::NotIdempotent),
        _ => None,
    };
    let mut timeline = Timeline::with_faults(setup.seed, faults);
    let mut queues = Vec::new();
    if flaw.is_some() {
        queues.push(Queue::new(&mut timeline, flaw, setup));
    }
    queues.push(Queue::new(&mut timeline, None, setup));
    let mishaps = show(&mut timeline, &mut queues, form.choice(&FAULT));

    let first = queues[0].counts(&timeline);
    timeline.verdict = match flaw {
        Some(flaw) => verdict::compare(flaw, &first, &queues[1].counts(&timeline)),
        None if form.scenario.id == "reliable" => {
            verdict::compare(Flaw::NoLease, &without_lease(setup, &mishaps), &first)
        }
        None => verdict::of_one(&first, setup.attempts),
    };
    Ok(timeline)
}

/// Runs the queues side by side, with a step for each event. Returns the mishaps that fell due.
fn show(timeline: &mut Timeline, queues: &mut [Queue], chosen: &str) -> Vec<Mishap> {
    let mut mishaps = Vec::new();
    // The fault that has just been pressed, from when it falls due until it strikes.
    let mut awaited = None;
    present(timeline, queues, 0, phrase!("delay.start", count = TASKS.len()), 0);
    for now in 0..MAX_SECONDS {
        timeline.now = queues[0].origin + now * 1000;
        let due = timeline.due_faults();
        for (fault, choice, action) in FAULTS {
            let is_scheduled = choice == chosen && now == scheduled_second(fault);
            if due.is_newest(action) {
                timeline.notice = due.repeat_notice(is_scheduled);
                awaited = Some(fault);
            }
            for part in due.parts(action, is_scheduled) {
                let worker = part.filter(|worker| *worker < 2 && fault == Fault::Kill);
                let mishap = Mishap { fault, second: now, worker };
                mishaps.push(mishap);
                queues.iter_mut().for_each(|queue| queue.mishaps.push(mishap));
            }
        }
        for nth in 0..queues.len() {
            while let Some((what, line)) = queues[nth].next_event(timeline, now) {
                let sentence = if queues.len() > 1 { "delay.at_in" } else { "delay.at" };
                let design = design(queues[nth].flaw, queues[0].flaw);
                present(timeline, queues, now, phrase!(sentence, now, design, what), line);
            }
        }
        let waits = |queue: &Queue| queue.mishaps.iter().any(|mishap| Some(mishap.fault) == awaited);
        if !queues.iter().all(waits) {
            awaited = None;
        }
        if matches!(awaited, Some(Fault::Kill | Fault::Stall)) {
            timeline.notice = Some(phrase!("notice.waits_for_worker"));
        }
        if queues.iter().all(|queue| queue.is_drained(timeline)) || now + 1 == MAX_SECONDS {
            let Counts { done, dead, early, twice, lost, .. } = queues[0].counts(timeline);
            let what = phrase!("delay.end", done, dead, early, twice, lost);
            let sentence = if queues.len() > 1 { "delay.at_in" } else { "delay.at" };
            let design = design(queues[0].flaw, queues[0].flaw);
            present(timeline, queues, now, phrase!(sentence, now, design, what), usize::MAX);
            break;
        }
    }
    match awaited {
        Some(Fault::Kill | Fault::Stall) => timeline.notice = Some(phrase!("notice.no_worker")),
        Some(Fault::Failover) => timeline.notice = Some(phrase!("notice.too_late")),
        None => {}
    }
    mishaps
}

fn present(timeline: &mut Timeline, queues: &[Queue], now: i64, sentence: Phrase, line: usize) {
    let panels = picture::panels(timeline, queues, now);
    timeline.present(sentence, ("code.delay_queue", line), panels);
}

/// Runs a queue that is not on show through the same mishaps.
fn without_lease(setup: Setup, mishaps: &[Mishap]) -> Counts {
    let mut timeline = Timeline::for_lab(setup.seed);
    let mut queue = Queue::new(&mut timeline, Some(Flaw::NoLease), setup);
    for now in 0..MAX_SECONDS {
        timeline.now = queue.origin + now * 1000;
        queue.mishaps.extend(mishaps.iter().filter(|mishap| mishap.second == now));
        while queue.next_event(&mut timeline, now).is_some() {}
        if queue.is_drained(&timeline) {
            break;
        }
    }
    queue.counts(&timeline)
}

/// When the set-up's fault strikes: while the first task runs, or for a failover just after it is done.
fn scheduled_second(fault: Fault) -> i64 {
    if fault == Fault::Failover { 5 } else { 3 }
}
