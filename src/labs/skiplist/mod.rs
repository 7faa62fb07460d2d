//! Why a skiplist is fast, one idea at a time: express levels, coin flips, spans, the dict, and scale.

mod coins;
mod finding;
mod free;
mod large;
pub(super) mod race;
pub(super) mod search;

use super::timeline::argv;
use super::{Field, Lab, Timeline, Topic, name};
use crate::journal::Input;

const KEY: &str = "board";
const P: Field = Field::choice("p", "field.p", &[("0.25", "choice.p_redis"), ("0.5", ""), ("0.125", "")]);

pub const LAB: Lab = Lab {
    id: "skiplist",
    name: "lab.skiplist",
    topic: Topic::Structures,
    original: "main",
    scenarios: &[finding::EXPRESS, coins::COINS, finding::SPANS, finding::DICT, large::LARGE, free::MAIN],
};

/// Up to 24 members have scores of two digits, which fit under their towers on a phone.
fn score(number: u32) -> u32 {
    4 * number + 3 + number * number % 3
}

/// A skiplist of `count` members, whose towers rise with chance `p`. With 0 it is a plain list.
pub(super) fn build(timeline: &mut Timeline, key: &str, count: u32, p: f64) {
    let mut load = vec![
        Input::Command(argv!["CONFIG", "SET", "zset-max-listpack-entries", 0]),
        Input::Towers { p, next_height: None },
    ];
    load.extend(members(key, count).into_iter().map(Input::Command));
    timeline.prepare(Input::Load(load));
}

pub(super) fn members(key: &str, count: u32) -> Vec<crate::engine::Argv> {
    (0..count).map(|number| argv!["ZADD", key, score(number), name(number)]).collect()
}
