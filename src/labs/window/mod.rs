//! Rate limits: so many requests in so much time.

mod comparison;
mod faults;
mod limiters;
mod requests;

use super::slips::{self, Slip, slip};
use super::{Lab, Scenario, Topic};

pub const LAB: Lab = Lab {
    id: "window",
    name: "lab.window",
    topic: Topic::Time,
    original: "boundary",
    scenarios: &[
        requests::ONE,
        requests::BOUNDARY,
        faults::SAME_MEMBER,
        faults::STARVED,
        faults::LINGERING,
        faults::KINDS,
        Scenario {
            question: "window.ask_slips",
            ..Scenario::new(["slips", "case.window_slips", "about.slips"], &[], |_| slips::show(&SLIPS))
        },
        requests::FREE,
    ],
};

const SLIPS: [Slip; 2] = [
    slip(
        "slip.one_score",
        "",
        "ZADD seen 1782000000000 ana bo wei",
        "ZADD seen 1782000000000 ana 1782000000000 bo 1782000000000 wei",
    ),
    slip(
        "slip.same_member",
        "",
        "ZADD hits 1782000000000 1782000000000\nZADD hits 1782000000000 1782000000000\nZCARD hits",
        "ZADD hits 1782000000000 req:1\nZADD hits 1782000000000 req:2\nZCARD hits",
    ),
];
