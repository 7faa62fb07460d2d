//! What became of the tasks, without a repair and with it.

use super::design;
use super::queue::{Counts, Flaw, TASKS};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

pub fn compare(flaw: Flaw, faulty: &Counts, repaired: &Counts) -> Vec<Finding> {
    let without = design(Some(flaw), Some(flaw));
    let first = match harm(faulty) {
        Some(what) => Finding::broken(phrase!("delay.finding", design = without, what)),
        None => {
            let (needed, showing): (_, &[_]) = match flaw {
                Flaw::NoToken => ("delay.needs_stall", &[("fault", "stall"), ("lease", "4")]),
                Flaw::NotIdempotent => ("delay.needs_failover", &[("fault", "failover"), ("lease", "4")]),
                _ => ("delay.needs_kill", &[("fault", "kill")]),
            };
            Finding::not_shown(phrase!("delay.unharmed", design = without, needed = phrase!(needed)), showing)
        }
    };
    vec![first, finding(design(None, Some(flaw)), repaired)]
}

/// For a sound queue that stands alone.
pub fn of_one(counts: &Counts, attempts: i64) -> Vec<Finding> {
    let given_up = phrase!("delay.given_up", dead = counts.dead, attempts);
    vec![finding(phrase!("delay.this_queue"), counts), Finding::fact(given_up)]
}

fn finding(design: Phrase, counts: &Counts) -> Finding {
    match harm(counts) {
        Some(what) => Finding::broken(phrase!("delay.finding", design, what)),
        None => Finding::sound(phrase!("delay.sound", design, done = counts.done, dead = counts.dead)),
    }
}

/// All that went wrong, as one list.
fn harm(counts: &Counts) -> Option<Phrase> {
    let harms = [
        ("delay.early", counts.early),
        ("delay.twice", counts.twice),
        ("delay.lost", counts.lost),
        ("delay.wrong", counts.wrong_acks),
    ];
    let harms = harms.into_iter().filter(|(_, count)| *count > 0);
    let phrases = harms.map(|(harm, count)| phrase!(harm, count, tasks = TASKS.len()));
    phrases.reduce(|first, second| phrase!("delay.and", first, second))
}
