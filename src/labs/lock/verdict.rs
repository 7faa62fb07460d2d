//! Whether everyone got a turn, whether anyone's lock was deleted, and whether the counter is right.

use super::client::Phase;
use super::run::{Design, Run};
use crate::labs::Form;
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

/// What an experiment looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Harm {
    ShutOut,
    WrongDelete,
    LostSale,
}

pub fn compare(form: &Form, harm: Harm, bare: &Run, repaired: &Run) -> Vec<Finding> {
    let is_about_leases = form.scenario.id == "pause";
    let name = |run: &Run| match is_about_leases {
        true => phrase!("lock.with_lease", lease = run.setup.lease),
        false => phrase!(name_of(run.setup.design, harm)),
    };
    let first = match outcome(harm, bare) {
        Err(what) => Finding::broken(phrase!("delay.finding", design = name(bare), what)),
        Ok(what) => {
            let (sentence, showing): (_, &[_]) = match form.scenario.id {
                "script" => ("lock.try_pause", &[("pause", "2"), ("lease", "4")]),
                "pause" | "fence" => ("lock.try_pause", &[("pause", "5"), ("lease", "4")]),
                _ => ("lock.try_work", &[("work", "6"), ("lease", "4")]),
            };
            Finding::not_shown(phrase!(sentence, design = name(bare), what, seconds = showing[0].1), showing)
        }
    };
    let sentence = if is_about_leases { "lock.until_longer" } else { "delay.finding" };
    let second = match outcome(harm, repaired) {
        Ok(what) => Finding::sound(phrase!(sentence, design = name(repaired), what)),
        Err(what) => Finding::broken(phrase!("delay.finding", design = name(repaired), what)),
    };
    vec![first, second]
}

pub fn of_one(run: &Run) -> Vec<Finding> {
    let finding = |design, outcome| match outcome {
        Ok(what) => Finding::sound(phrase!("delay.finding", design, what)),
        Err(what) => Finding::broken(phrase!("delay.finding", design, what)),
    };
    let turns = outcome(Harm::ShutOut, run).and_then(|_| outcome(Harm::WrongDelete, run));
    vec![
        finding(phrase!("lock.the_lock"), turns),
        finding(phrase!("lock.the_sales"), outcome(Harm::LostSale, run)),
    ]
}

/// A design is named by the part of it that the experiment is about.
fn name_of(design: Design, harm: Harm) -> &'static str {
    match (design, harm) {
        (Design::Bare, _) => "lock.with_setnx",
        (Design::ThenExpire, _) => "lock.with_expire",
        (Design::Atomic, Harm::ShutOut) => "lock.with_px",
        (Design::Atomic, _) => "lock.with_del",
        (Design::CheckThenDelete, _) => "lock.with_get",
        (Design::Script, Harm::WrongDelete) => "lock.with_script",
        (Design::Script, _) => "lock.without_renewal",
        (Design::Renewed, _) => "lock.with_renewal",
        (Design::Fenced, _) => "lock.with_token",
    }
}

/// What came out: an error if the harm was done.
fn outcome(harm: Harm, run: &Run) -> Result<Phrase, Phrase> {
    let clients = &run.clients;
    match harm {
        Harm::ShutOut => {
            let second = &clients[1];
            match clients.iter().filter(|client| client.phase == Phase::Waiting).count() {
                0 => Ok(phrase!("lock.gets_in", name = second.name, second = second.locked_at.unwrap_or(0))),
                count => Err(phrase!("lock.shut_out", count, now = run.now)),
            }
        }
        Harm::WrongDelete => {
            let count = clients.iter().filter(|client| client.victim.is_some()).count();
            let turns = clients.iter().filter(|client| client.locked_at.is_some()).count();
            match clients.iter().find_map(|client| Some((client.name, client.victim.as_ref()?))) {
                None => Ok(phrase!("lock.none_deleted", turns)),
                Some((name, victim)) => Err(phrase!("lock.some_deleted", name, victim, count, turns)),
            }
        }
        Harm::LostSale => {
            let sales = run.sales();
            let counter = run.counter();
            match clients.iter().filter(|client| client.was_refused).count() {
                _ if sales != counter => Err(phrase!("lock.miscounted", sales, counter)),
                0 => Ok(phrase!("lock.counted", sales, counter)),
                refused => Ok(phrase!("lock.fenced_off", sales, counter, refused)),
            }
        }
    }
}
