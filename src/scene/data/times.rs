//! Times and lengths of time, in words.

use time::UtcDateTime;

use crate::engine::Millis;
use crate::words::{Phrase, phrase};

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const DAY: Millis = 24 * HOUR;
pub const YEAR: Millis = 365 * DAY;

/// In the largest unit that leaves it two or more, with a decimal only below ten.
pub fn duration(millis: Millis) -> Phrase {
    let units = [(YEAR, "time.years"), (DAY, "time.days"), (HOUR, "time.hours"), (MINUTE, "time.minutes")];
    let millis = millis.saturating_abs();
    let is_apt = |(unit, _): &(Millis, &str)| millis >= 2 * unit || millis == *unit;
    let (unit, key) = match units.into_iter().find(is_apt) {
        Some(unit) => unit,
        None if millis < SECOND => (1, "time.millis"),
        None => (SECOND, "time.seconds"),
    };
    let count = millis as f64 / unit as f64;
    phrase!(key, count = if count < 10.0 { (count * 10.0).round() / 10.0 } else { count.round() })
}

pub fn from_now(moment: Millis, now: Millis) -> Phrase {
    match moment.saturating_sub(now) {
        0 => phrase!("time.now"),
        ahead @ 1.. => phrase!("time.ahead", duration = duration(ahead)),
        behind => phrase!("time.behind", duration = duration(behind)),
    }
}

/// The time to a deadline, in whole seconds as TTL counts them.
pub fn left(deadline: Millis, now: Millis) -> Phrase {
    let millis = deadline.saturating_sub(now).max(0);
    duration(if millis < SECOND { millis } else { millis.saturating_add(SECOND / 2) / SECOND * SECOND })
}

/// The day and the time of day, in UTC.
pub fn calendar(moment: Millis) -> (String, String) {
    let Ok(at) = UtcDateTime::from_unix_timestamp(moment.div_euclid(SECOND)) else {
        return Default::default();
    };
    let day = format!("{}-{:02}-{:02}", at.year(), u8::from(at.month()), at.day());
    (day, format!("{:02}:{:02}:{:02}", at.hour(), at.minute(), at.second()))
}
