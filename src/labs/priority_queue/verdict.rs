//! How long the tasks waited, and whether any was lost.

use super::Run;
use super::queue::{Queue, ROUTINE, State, URGENT};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

/// A report that waits this long counts as starved.
const TOO_LONG: u32 = 15;

pub fn of_order(by_arrival: &Run, by_priority: &Run) -> Vec<Finding> {
    let alerts_wait = |run: &Run| run.queues[0].longest_wait(URGENT, run.now);
    let first = match alerts_wait(by_arrival) {
        0 => Finding::not_shown(phrase!("priority.no_line"), &[("reports", "4")]),
        wait => Finding::broken(phrase!("priority.alert_waits", wait)),
    };
    vec![first, Finding::sound(phrase!("priority.alert_first", wait = alerts_wait(by_priority)))]
}

pub fn of_strict(run: &Run) -> Finding {
    let queue = &run.queues[0];
    if queue.longest_wait(ROUTINE, run.now) >= TOO_LONG {
        Finding::broken(waits("priority.starved", queue, run.now))
    } else {
        Finding::not_shown(waits("priority.gaps", queue, run.now), &[("load", "100")])
    }
}

pub fn of_aged(run: &Run, queue: &Queue) -> Finding {
    if queue.longest_wait(ROUTINE, run.now) >= TOO_LONG {
        Finding::broken(waits("priority.starved_still", queue, run.now))
    } else {
        Finding::sound(waits("priority.fed", queue, run.now))
    }
}

fn waits(sentence: &'static str, queue: &Queue, now: u32) -> Phrase {
    let reports = queue.tasks.iter().filter(|task| task.priority == ROUTINE);
    let started = reports.clone().filter(|task| task.start.is_some()).count();
    let wait = queue.longest_wait(ROUTINE, now);
    phrase!(sentence, started, reports = reports.count(), wait, alert_wait = queue.longest_wait(URGENT, now))
}

pub fn of_losses(run: &Run) -> Finding {
    let queue = &run.queues[0];
    let count = |state| queue.tasks.iter().filter(|task| task.state == state).count();
    let design =
        phrase!(if queue.design.lease.is_some() { "delay.with_lease" } else { "delay.without_lease" });
    let tasks = queue.tasks.len();
    let done = count(State::Done);
    match count(State::Lost) {
        0 => Finding::sound(phrase!("priority.none_lost", design, done, tasks)),
        lost => Finding::broken(phrase!("priority.some_lost", design, lost, done, tasks)),
    }
}
