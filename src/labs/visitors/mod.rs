//! Counting different visitors with a sorted set, bitmaps and HyperLogLogs.

mod containers;
mod crowd;
mod sliding;
mod stream;

use super::timeline::argv;
use super::{Lab, Topic};
use crate::engine::{Argv, Millis};

pub const LAB: Lab = Lab {
    id: "visitors",
    name: "lab.visitors",
    topic: Topic::Structures,
    original: "sliding",
    scenarios: &[stream::SCENARIO, sliding::SCENARIO, crowd::SCENARIO, stream::FREE],
};

/// The sorted set, the bitmap and the HyperLogLog. Arrays of three in this lab are in this order.
const KEYS: [&str; 3] = ["seen", "bits", "sketch"];
/// How many visits go into one command.
const BATCH: usize = 500;

/// The three commands that note these visitors.
fn notes(keys: [&str; 3], now: Millis, users: &[u32]) -> [Argv; 3] {
    let mut zset = argv!["ZADD", keys[0]];
    let mut bitmap = argv!["BITFIELD", keys[1]];
    let mut sketch = argv!["PFADD", keys[2]];
    for user in users {
        let member = format!("user:{user}");
        zset.extend(argv![now, member]);
        bitmap.extend(argv!["SET", "u1", user, 1]);
        sketch.extend(argv![member]);
    }
    [zset, bitmap, sketch]
}
