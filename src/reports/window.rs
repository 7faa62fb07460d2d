//! What rate limiters make of each request, and their traffic on a time axis.

use std::ops::Range;

use super::slide::Mark;
use crate::engine::Millis;
use crate::words::Phrase;

/// Where a limiter starts to count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Fixed,
    Sliding,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub limit: u32,
    pub length: Millis,
    /// A multiple of `length`. The reports' times count from here.
    pub origin: Millis,
    /// A report has one value for each of these, in this order.
    pub kinds: &'static [Kind],
    /// The stretches of time that the axis shows. It takes the first that reaches "now".
    pub views: Vec<Range<Millis>>,
    /// When the requests of this run come, but for those that the reader adds at its end.
    pub planned: Vec<Millis>,
}

#[derive(Clone, Debug)]
pub enum Report {
    Start(Rule),
    Arrive {
        at: Millis,
    },
    /// How many entries each set still holds.
    Trim {
        left: Vec<u32>,
    },
    Decide {
        admitted: Vec<bool>,
    },
}

/// Limiters one above the other, on one time axis.
#[derive(Clone, Debug)]
pub struct Traffic {
    /// The lab's clock at time 0.
    pub origin: Millis,
    pub view: Range<Millis>,
    pub now: Millis,
    /// When the requests that are still to come will arrive.
    pub coming: Vec<Millis>,
    /// The action that a click in a lane presses, with the time in [`CLICKED_TIME`].
    pub click: Option<&'static str>,
    pub lanes: Vec<Lane>,
}

pub const CLICKED_TIME: &str = "at";

#[derive(Clone, Debug)]
pub struct Lane {
    pub name: Phrase,
    pub summary: Phrase,
    /// It has let in more than the limit.
    pub is_over: bool,
    /// The time that it counts now.
    pub window: Option<Range<Millis>>,
    /// How full that window is: "3 of 5".
    pub fill: Option<Phrase>,
    /// For a fixed window: how often it starts again.
    pub restarts_every: Option<Millis>,
    pub requests: Vec<Request>,
    pub members: Option<Members>,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub number: u32,
    pub at: Millis,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Waiting,
    Admitted,
    /// It was admitted, and has since left the sorted set.
    Forgotten,
    Refused,
}

/// A limiter's sorted set.
#[derive(Clone, Debug)]
pub struct Members {
    pub key: &'static str,
    /// Oldest first.
    pub newest: Vec<(String, Mark)>,
    /// How many more it holds.
    pub older: u32,
}

impl Members {
    /// No picture has room for more.
    pub const MOST: usize = 14;
}

impl Kind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Fixed => "limit:fixed",
            Self::Sliding => "limit:sliding",
        }
    }

    /// The earliest time that it still counts at time `at`.
    pub fn window_start(self, at: Millis, length: Millis) -> Millis {
        match self {
            Self::Fixed => at - at % length,
            Self::Sliding => at - length + 1,
        }
    }
}

/// The most of these ascending times that fall within any one window.
pub fn peak(times: &[Millis], length: Millis) -> usize {
    let ending_at = |(index, time): (usize, &Millis)| {
        index + 1 - times.partition_point(|earlier| *earlier <= time - length)
    };
    times.iter().enumerate().map(ending_at).max().unwrap_or(0)
}
