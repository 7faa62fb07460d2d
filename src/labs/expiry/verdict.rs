//! How many expired keys stayed, for how long, and how many went at once.

use super::run::{Played, Run, SECOND};
use crate::labs::timeline::LAB_START;
use crate::reports::verdict::Finding;
use crate::words::phrase;

/// The seconds from the last deadline to the cycle that has removed the last key.
fn lateness(run: &Played) -> f64 {
    let last_deadline = LAB_START + SECOND * i64::from(1 + run.setup.spread);
    (run.tally.last_cycle_at - last_deadline) as f64 / SECOND as f64
}

pub fn what_stays([lazy, sampling]: &[Played; 2]) -> Vec<Finding> {
    let expiring = lazy.setup.expiring;
    let first = match lazy.left {
        0 => Finding::not_shown(phrase!("expiry.all_were_read", expiring), &[("reads", "3")]),
        left => Finding::broken(phrase!("expiry.some_stay", left, expiring)),
    };
    let cycles = sampling.tally.removed.len();
    let second = phrase!("expiry.none_stay", left = sampling.left, cycles, late = lateness(sampling));
    vec![first, Finding::sound(second)]
}

pub fn how_late([usual, high]: &[Played; 2]) -> Vec<Finding> {
    let sentence = |key, run: &Played| {
        phrase!(key, hz = run.setup.hz, late = lateness(run), cycles = run.tally.removed.len())
    };
    let first = match usual.tally.removed.len() {
        1 => Finding::not_shown(sentence("expiry.found_at_once", usual), &[("keys", "400")]),
        _ => Finding::broken(sentence("expiry.found_late", usual)),
    };
    vec![first, Finding::sound(sentence("expiry.found_sooner", high))]
}

pub fn how_many_at_once([same, spread]: &[Played; 2]) -> Vec<Finding> {
    let most = |run: &Played| run.tally.removed.iter().copied().max().unwrap_or(0);
    vec![
        Finding::broken(phrase!("expiry.all_at_once", most = most(same))),
        Finding::sound(phrase!("expiry.few_at_once", most = most(spread), spread = spread.setup.spread)),
    ]
}

pub fn of_now(run: &Run) -> Vec<Finding> {
    let held = run.held_count();
    let overdue = run.overdue_count();
    vec![
        Finding::fact(phrase!("expiry.now_held", held, overdue)),
        Finding::fact(phrase!("expiry.now_removed", removed = run.setup.keys as usize - held)),
    ]
}
