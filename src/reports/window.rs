//! What two rate limiters make of each request. In a pair, the fixed one comes before the sliding one.

use crate::engine::Millis;

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub limit: u32,
    pub length: Millis,
    /// A multiple of `length`. The reports' times count from here.
    pub origin: Millis,
}

#[derive(Clone, Copy, Debug)]
pub enum Report {
    Start(Rule),
    Arrive {
        at: Millis,
    },
    /// How many entries each set still holds.
    Trim {
        left: [u32; 2],
    },
    Decide {
        admitted: [bool; 2],
    },
}

impl Rule {
    /// The earliest time that each limiter still counts at time `at`.
    pub fn window_starts(self, at: Millis) -> [Millis; 2] {
        [at - at % self.length, at - self.length + 1]
    }
}

/// The most of these ascending times that fall within any one window.
pub fn peak(times: &[Millis], length: Millis) -> usize {
    let ending_at = |(index, time): (usize, &Millis)| {
        index + 1 - times.partition_point(|earlier| *earlier <= time - length)
    };
    times.iter().enumerate().map(ending_at).max().unwrap_or(0)
}
