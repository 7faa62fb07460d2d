//! Ways to allow so many requests in so much time.

use crate::engine::Millis;
use crate::labs::Timeline;
use crate::labs::timeline::argv;

const SUB_WINDOWS: Millis = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Limiter {
    Fixed,
    /// A sorted set of request times.
    Log {
        members_collide: bool,
        counts_rejected: bool,
        never_expires: bool,
    },
    SubWindows,
    TokenBucket,
}

pub const SOUND_LOG: Limiter =
    Limiter::Log { members_collide: false, counts_rejected: false, never_expires: false };

impl Limiter {
    pub fn admits(
        self,
        timeline: &mut Timeline,
        key: &str,
        number: usize,
        (limit, length): (i64, Millis),
    ) -> bool {
        let now = timeline.now;
        let (is_admitted, expires_at) = match self {
            Self::Fixed => {
                (timeline.send(argv!["INCR", key]).whole() <= limit, Some(now - now % length + length - 1))
            }
            Self::Log { members_collide, counts_rejected, never_expires } => {
                let add = argv![
                    "ZADD",
                    key,
                    now,
                    if members_collide { now.to_string() } else { format!("req:{number}") }
                ];
                timeline.send(argv!["ZREMRANGEBYSCORE", key, "-inf", now - length]);
                if counts_rejected {
                    timeline.send(add.clone());
                }
                let is_admitted =
                    timeline.send(argv!["ZCARD", key]).whole() < limit + i64::from(counts_rejected);
                if is_admitted && !counts_rejected {
                    timeline.send(add);
                }
                (is_admitted, (!never_expires && (is_admitted || counts_rejected)).then_some(now + length))
            }
            Self::SubWindows => {
                let current = now * SUB_WINDOWS / length;
                let mut count = 0;
                for (slot, requests) in timeline.send(argv!["HGETALL", key]).pairs() {
                    match slot.parse::<i64>().is_ok_and(|slot| slot > current - SUB_WINDOWS) {
                        true => count += requests as i64,
                        false => _ = timeline.send(argv!["HDEL", key, slot]),
                    }
                }
                if count < limit {
                    timeline.send(argv!["HINCRBY", key, current, 1]);
                }
                (count < limit, (count < limit).then_some(now + length))
            }
            Self::TokenBucket => {
                // A token is `length` units, so that a millisecond's refill is a whole number.
                let state = timeline.send(argv!["HMGET", key, "units", "at"]);
                let [units, at] = [0, 1].map(|nth| state.items().get(nth).map_or(0, |field| field.whole()));
                let units = (units + (now - at).min(length) * limit).min(limit * length);
                if units >= length {
                    timeline.send(argv!["HSET", key, "units", units - length, "at", now]);
                }
                (units >= length, (units >= length).then_some(now + length))
            }
        };
        if let Some(at) = expires_at {
            timeline.send(argv!["PEXPIREAT", key, at]);
        }
        is_admitted
    }
}
