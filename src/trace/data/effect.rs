//! What a command does to the data, in the terms of its documentation.

use std::ops::Range;

use super::{Item, StreamDid, StreamEffect, Window};
use crate::trace::{Aggregate, Label, Operation, Publication};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// One item before and after. It is new if there was none, and missing if there is neither.
    One {
        intent: Intent,
        name: Label,
        was: Option<Item>,
        now: Option<Item>,
    },
    Several(Several),
    Combined(Combination),
    /// A message goes out: that of PUBLISH, or a notification of the step before.
    Published(Box<Publication>),
    Stream(StreamEffect),
    /// The items of a long command that have no steps of their own.
    Rest {
        count: u32,
    },
    /// Work on a key as a whole, such as SET, EXPIRE or SCARD. The states before and after tell what.
    Whole,
}

/// What a command is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Write,
    /// A write that adds to a score, under no condition that could leave the score alone.
    Increment,
    Read,
    Rank,
    /// The rank from the highest score down.
    ReverseRank,
    Count,
    /// A read at random.
    Draw,
    Remove,
    /// A removal whose items are the reply.
    Pop,
}

/// Items that are read, counted or removed together.
#[derive(Clone, Debug, PartialEq)]
pub struct Several {
    pub intent: Intent,
    pub count: u32,
    /// The first of them in the order of the reply, each at the position that it had.
    pub items: Vec<Item>,
    /// The positions of them all, if they are neighbours.
    pub span: Option<Range<u32>>,
    pub query: Option<Query>,
}

/// The range that a command asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub limits: Limits,
    /// It goes from the highest score down.
    pub is_reversed: bool,
    /// The positions within the limits, of which LIMIT may take only a part.
    pub inside: Range<u32>,
    /// LIMIT's offset and count.
    pub page: Option<[i64; 2]>,
}

/// The two ends of a range, the lower first.
#[derive(Clone, Debug, PartialEq)]
pub enum Limits {
    /// As the command gave them. A negative one counts from the far end.
    Positions([i64; 2]),
    Scores([End<f64>; 2]),
    /// `None` stands for `-` or `+`.
    Names([End<Option<Label>>; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct End<T> {
    pub at: T,
    /// What lies exactly there is left out.
    pub is_open: bool,
}

/// A union, an intersection or a difference.
#[derive(Clone, Debug, PartialEq)]
pub struct Combination {
    pub operation: Operation,
    /// `None` for plain sets.
    pub aggregate: Option<Aggregate>,
    /// In the command's order.
    pub sources: Vec<CombinedKey>,
    /// The first members of the result, and then the first of each source.
    pub members: Vec<CombinedMember>,
    /// The size of the result.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CombinedKey {
    pub name: Label,
    pub len: u32,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CombinedMember {
    pub name: Label,
    /// Its score in each source that has it.
    pub scores: Vec<Option<f64>>,
    /// Its score in the result, if it is there.
    pub total: Option<f64>,
}

impl Intent {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Increment)
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::Remove | Self::Pop)
    }
}

impl Several {
    /// So many of its items are kept.
    pub const MOST_ITEMS: usize = 48;

    /// Neighbours in a sorted set or a list. `read` gives the items at some of the positions.
    pub fn in_span(
        intent: Intent,
        span: Range<u32>,
        is_backward: bool,
        read: impl FnOnce(Range<u32>) -> Vec<Item>,
    ) -> Self {
        let count = span.len() as u32;
        let kept = count.min(Self::MOST_ITEMS as u32);
        let mut items =
            read(if is_backward { span.end - kept..span.end } else { span.start..span.start + kept });
        if is_backward {
            items.reverse();
        }
        Self { intent, count, items, span: Some(span), query: None }
    }

    /// Items from anywhere. Only the first are looked at.
    pub fn scattered(intent: Intent, count: usize, items: impl IntoIterator<Item = Item>) -> Self {
        let items = items.into_iter().take(Self::MOST_ITEMS).collect();
        Self { intent, count: count as u32, items, span: None, query: None }
    }
}

impl Effect {
    /// The items that it touches.
    pub fn items(&self) -> Vec<&Item> {
        match self {
            Self::One { was, now, .. } => now.iter().chain(was).collect(),
            Self::Several(several) | Self::Stream(StreamEffect { entries: several, .. }) => {
                several.items.iter().collect()
            }
            Self::Combined(_) | Self::Published(_) | Self::Rest { .. } | Self::Whole => Vec::new(),
        }
    }

    pub fn only_reads(&self) -> bool {
        match self {
            Self::One { intent, was, now, .. } => !intent.writes() && was == now,
            Self::Several(several) => !several.intent.removes(),
            Self::Combined(_) | Self::Published(_) => true,
            Self::Stream(effect) => matches!(effect.did, StreamDid::Read | StreamDid::ListPending),
            Self::Rest { .. } | Self::Whole => false,
        }
    }

    /// What a picture of a large key must show for it.
    pub fn window(&self) -> Window {
        const MOST_PLACES: usize = 8;
        let mut window = Window::default();
        for item in self.items().into_iter().take(MOST_PLACES) {
            window.positions.push(item.position);
            window.names.push(item.name.clone());
        }
        if let Self::Stream(effect) = self {
            window.names = vec![effect.group.clone()];
        }
        if let Self::Several(several) = self {
            let inside = several.query.as_ref().map(|query| &query.inside);
            for range in several.span.iter().chain(inside) {
                window.positions.extend([range.start, range.end]);
            }
        }
        window
    }
}
