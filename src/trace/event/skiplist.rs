//! What a skiplist does.

use serde::Serialize;

use crate::trace::{Goal, Label, Link, NodeId};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum SkiplistEvent {
    Search {
        goal: Goal,
        level: u8,
    },
    /// `rank` is the sum of the spans so far.
    Advance {
        from: NodeId,
        to: NodeId,
        level: u8,
        span: u32,
        rank: u32,
    },
    /// `blocker` would overshoot, so the search goes down, or ends on the lowest level.
    Drop {
        at: NodeId,
        level: u8,
        blocker: Option<NodeId>,
    },
    /// One draw for a new tower, which is `height` tall after it.
    Draw {
        height: u8,
        rises: bool,
        p: f64,
    },
    Chosen {
        height: u8,
    },
    /// The head grows to `levels`; its new links go to nil.
    Raise {
        levels: u8,
        span: u32,
    },
    Place {
        node: NodeId,
        member: Label,
        score: f64,
        height: u8,
        after: NodeId,
    },
    Link {
        level: u8,
        previous: NodeId,
        span: u32,
        node: NodeId,
        onward: Link,
    },
    /// A link that passes over the node gains or loses one rank.
    Respan {
        level: u8,
        at: NodeId,
        span: u32,
        grew: bool,
    },
    /// `node` points back to `to`. No node means the list's tail pointer.
    Backward {
        node: Option<NodeId>,
        to: Option<NodeId>,
    },
    Unlink {
        level: u8,
        previous: NodeId,
        node: NodeId,
        onward: Link,
    },
    Lower {
        levels: u8,
    },
    Free {
        node: NodeId,
        member: Label,
    },
    Lift {
        node: NodeId,
        score: f64,
    },
    Rescore {
        node: NodeId,
        score: f64,
    },
    /// A rank is about to be counted from this node towards the tail.
    CountBehind {
        node: NodeId,
    },
    Climb {
        from: NodeId,
        level: u8,
        link: Link,
        behind: u32,
    },
    Ranked {
        node: NodeId,
        rank: u32,
        by_descent: bool,
    },
    /// `from` is the neighbour whose lowest link or backward pointer led here.
    Read {
        node: NodeId,
        from: Option<NodeId>,
    },
    /// A walk along the lowest level met the first node outside its range.
    Beyond {
        node: NodeId,
    },
}
