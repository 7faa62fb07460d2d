//! A red packet is split by the double-mean rule: in advance into a list, or by a script at each grab.

mod batch;
mod leftovers;
mod luck;
mod packet;
mod rule;
pub mod tally;
mod verdict;
mod zeros;

use super::slips::{self, Slip, slip};
use super::{Lab, Scenario, Topic};

pub const LAB: Lab = Lab {
    id: "red-packet",
    name: "lab.red-packet",
    topic: Topic::Concurrency,
    original: "split",
    scenarios: &[
        packet::BY_HAND,
        packet::SPLIT,
        luck::LUCK,
        zeros::ZEROS,
        leftovers::STALE,
        leftovers::REFUND,
        Scenario {
            question: "packet.ask_slips",
            ..Scenario::new(["slips", "case.packet_slips", "about.slips"], &[], |_| slips::show(&SLIPS))
        },
        packet::FREE,
    ],
};

const SLIPS: [Slip; 3] = [
    slip(
        "slip.below_zero",
        "SET stock 1",
        "DECR stock\nDECR stock",
        "EVAL \"for _ = 1, 2 do if tonumber(redis.call('GET', KEYS[1])) > 0 then redis.call('DECR', KEYS[1]) end end\" 1 stock\nGET stock",
    ),
    slip(
        "slip.no_stock",
        "",
        "EVAL \"return tonumber(redis.call('GET', KEYS[1])) <= 0\" 1 stock",
        "EVAL \"return tonumber(redis.call('GET', KEYS[1]) or 0) <= 0\" 1 stock",
    ),
    slip(
        "slip.zero_code",
        "RPUSH pool 0",
        "EVAL \"return {tonumber(redis.call('LPOP', KEYS[1]) or 0), tonumber(redis.call('LPOP', KEYS[1]) or 0)}\" 1 pool",
        "EVAL \"return {tonumber(redis.call('LPOP', KEYS[1]) or -2), tonumber(redis.call('LPOP', KEYS[1]) or -2)}\" 1 pool",
    ),
];
