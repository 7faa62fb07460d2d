//! A worker takes the most urgent task. Without ageing, routine ones may wait for ever.

mod carriers;
mod picture;
mod queue;
mod verdict;

use super::faults::PressedFaults;
use super::{Field, Form, Lab, Press, Refusal, SEED, Scenario, Timeline, Topic};
use crate::words::{Phrase, phrase};
use queue::{Design, Queue, ROUTINE, Task, URGENT};

const KILL: &str = "action.kill";
/// The last second of a steady stream of tasks.
const STREAM_SECONDS: u32 = 30;
/// A batch of tasks is given up on after this long.
const MOST_SECONDS: u32 = 60;

const REPORTS: Field = Field::whole("reports", "priority.reports", "4", 1, 4);
const LOAD: Field = Field::whole("load", "field.load", "100", 0, 100);
const AGEING: Field = Field::whole("ageing", "field.ageing", "1", 1, 10);
const LEASE: Field = Field::whole("lease", "field.lease", "4", 2, 8);
const ORDER: Field = Field::choice(
    "order",
    "priority.order",
    &[("arrival", "priority.arrival"), ("priority", "priority.urgency")],
);
const TAKING: Field =
    Field::choice("taking", "priority.taking", &[("pop", "priority.pop"), ("lend", "priority.lend")]);

pub const LAB: Lab = Lab {
    id: "priority-queue",
    name: "lab.priority-queue",
    topic: Topic::Time,
    original: "main",
    scenarios: &[
        Scenario {
            question: "priority.ask_order",
            controls: &["order", "reports"],
            ..Scenario::new(["order", "priority.tab_order", "priority.about_order"], &[ORDER, REPORTS], start)
        },
        Scenario {
            question: "priority.ask_ageing",
            controls: &["load", "ageing"],
            ..Scenario::new(
                ["main", "priority.tab_ageing", "priority.about_ageing"],
                &[LOAD, AGEING, SEED],
                start,
            )
        },
        Scenario {
            question: "priority.ask_crash",
            controls: &["taking", "lease"],
            actions: &[KILL],
            act,
            ..Scenario::new(["crash", "priority.tab_crash", "priority.about_crash"], &[TAKING, LEASE], start)
        },
        carriers::SCENARIO,
        Scenario {
            question: "priority.ask_free",
            controls: &["load", "ageing"],
            actions: &[KILL],
            act,
            ..Scenario::new(
                ["free", "case.free", "priority.about_free"],
                &[Field { default: "70", ..LOAD }, AGEING, Field { default: "lend", ..TAKING }, LEASE, SEED],
                start,
            )
        },
    ],
};

#[derive(Clone, Copy)]
enum Traffic {
    /// So many reports at the start, and one alert a second later.
    Batch { reports: u32 },
    /// A report every eighth second, and an alert in so many seconds of a hundred.
    Stream { load: u32 },
}

impl Traffic {
    fn arrivals(self, timeline: &mut Timeline, now: u32) -> Vec<Task> {
        let report = |number| Task::new(format!("report:{number}"), ROUTINE, now);
        let alert = Task::new(format!("alert:{now}"), URGENT, now);
        match self {
            Self::Batch { reports } if now == 0 => {
                (1..=reports).map(|turn| Task { turn, ..report(turn) }).collect()
            }
            Self::Batch { reports } if now == 1 => vec![Task { turn: reports + 1, ..alert }],
            Self::Batch { .. } => Vec::new(),
            Self::Stream { load } => {
                let mut tasks = Vec::new();
                if now.is_multiple_of(8) {
                    tasks.push(report(now));
                }
                if timeline.random.below(100) < load {
                    tasks.push(alert);
                }
                tasks
            }
        }
    }
}

/// One or two queues that get the same tasks.
struct Run {
    timeline: Timeline,
    traffic: Traffic,
    queues: Vec<Queue>,
    /// The second at which the worker dies without a press.
    crash_at: Option<u32>,
    can_kill: bool,
    now: u32,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    simulate(form, PressedFaults::default())
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    *timeline = simulate(form, PressedFaults::after(press, form, timeline))?;
    Ok(())
}

fn simulate(form: &Form, faults: PressedFaults) -> Result<Timeline, Refusal> {
    let seed = form.whole(&SEED)?;
    let lease = form.whole(&LEASE)?;
    let lends = form.choice(&TAKING) == "lend";
    let batch = Traffic::Batch { reports: form.whole(&REPORTS)? };
    let stream = Traffic::Stream { load: form.whole(&LOAD)? };
    let strict = Design { key: "strict", weight: 1000, lease: None };
    let aged = Design { key: "aged", weight: form.whole(&AGEING)?, lease: None };
    let run = |traffic, designs: &[Design]| {
        let mut run = Run {
            timeline: Timeline::with_faults(seed, faults.clone()),
            traffic,
            queues: designs.iter().map(|design| Queue::new(*design)).collect(),
            crash_at: (form.scenario.id == "crash").then_some(2),
            can_kill: !form.scenario.actions.is_empty(),
            now: 0,
        };
        run.play();
        run
    };
    let (verdict, shown) = match form.scenario.id {
        "order" => {
            let by_arrival = run(batch, &[Design { key: "fifo", weight: 0, lease: None }]);
            let by_priority = run(batch, &[strict]);
            let verdict = verdict::of_order(&by_arrival, &by_priority);
            (verdict, if form.choice(&ORDER) == "priority" { by_priority } else { by_arrival })
        }
        "crash" => {
            let popping = run(batch, &[strict]);
            let lending = run(batch, &[Design { lease: Some(lease), ..strict }]);
            (
                vec![verdict::of_losses(&popping), verdict::of_losses(&lending)],
                if lends { lending } else { popping },
            )
        }
        "main" => {
            let both = run(stream, &[strict, aged]);
            (vec![verdict::of_strict(&both), verdict::of_aged(&both, &both.queues[1])], both)
        }
        _ => {
            let one = run(stream, &[Design { lease: lends.then_some(lease), ..aged }]);
            (vec![verdict::of_aged(&one, &one.queues[0]), verdict::of_losses(&one)], one)
        }
    };
    Ok(Timeline { verdict, ..shown.timeline })
}

impl Run {
    /// Each second is one step.
    fn play(&mut self) {
        for now in 0..MOST_SECONDS {
            self.now = now;
            self.timeline.now += 1000;
            for task in self.traffic.arrivals(&mut self.timeline, now) {
                self.queues.iter_mut().for_each(|queue| queue.add(&mut self.timeline, task.clone()));
            }
            let due = self.timeline.due_faults();
            let is_scheduled = self.crash_at == Some(now);
            if due.is_newest(KILL) {
                self.timeline.notice = due.repeat_notice(is_scheduled);
            }
            let is_killed = !due.parts(KILL, is_scheduled).is_empty();
            let mut events = Vec::new();
            for queue in &mut self.queues {
                events.push(queue.pass_second(&mut self.timeline, now, is_killed));
            }
            let is_over = match self.traffic {
                Traffic::Batch { .. } => now > 1 && self.queues[0].is_drained(),
                Traffic::Stream { .. } => now == STREAM_SECONDS,
            };
            let panels = picture::panels(self);
            self.timeline.present(self.sentence(&events), ("code.priority_queue", 2), panels);
            if is_over {
                break;
            }
        }
    }

    fn sentence(&self, events: &[Phrase]) -> Phrase {
        let now = self.now;
        match events {
            [strict, aged] if strict != aged => {
                phrase!("priority.differs", now, strict = *strict, aged = *aged)
            }
            [what, _] => phrase!("priority.same", now, what = *what),
            _ => phrase!("priority.at", now, what = events[0]),
        }
    }
}
