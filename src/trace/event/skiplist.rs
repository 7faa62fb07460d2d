//! What a skiplist does.

use serde::Serialize;

use crate::trace::{Goal, Label, Link, NodeId};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum SkiplistEvent {
    /// A descent starts at the head, on the top `level`.
    Search {
        goal: Goal,
        level: u8,
    },
    /// The search goes right. `rank` is the sum of the spans so far.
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
    /// The learner chose the height, so nothing is drawn.
    Chosen {
        height: u8,
    },
    /// The head grows to `levels`; its new links go to nil.
    Raise {
        levels: u8,
        span: u32,
    },
    /// A node stands in its place, and is not linked in yet.
    Place {
        node: NodeId,
        member: Label,
        score: f64,
        height: u8,
        after: NodeId,
    },
    /// On one level, `previous` now leads to `node` over `span` ranks, and `node` leads `onward`.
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
    /// On one level, `previous` now leads `onward`, past `node`.
    Unlink {
        level: u8,
        previous: NodeId,
        node: NodeId,
        onward: Link,
    },
    /// The top levels have become empty, and the head shrinks to `levels`.
    Lower {
        levels: u8,
    },
    Free {
        node: NodeId,
        member: Label,
    },
    /// An unlinked node has a new score, and is about to be put back where that belongs.
    Lift {
        node: NodeId,
        score: f64,
    },
    /// A node has a new score, and keeps its rank.
    Rescore {
        node: NodeId,
        score: f64,
    },
    /// A rank is about to be counted from this node towards the tail.
    CountBehind {
        node: NodeId,
    },
    /// The highest link of `from` is followed. `behind` is the sum of the spans so far.
    Climb {
        from: NodeId,
        level: u8,
        link: Link,
        behind: u32,
    },
    /// `rank` counts from 0, as ZRANK does.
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
    /// A walk along the lowest level passes a node, for the offset of LIMIT.
    Skip {
        node: NodeId,
    },
    /// A walk along the lowest level met the first node outside its range.
    Beyond {
        node: NodeId,
    },
}

impl SkiplistEvent {
    /// The nodes that the event is about, the main one first.
    pub(super) fn nodes(&self) -> Vec<Option<NodeId>> {
        match *self {
            Self::Advance { from, to, .. } => vec![Some(to), Some(from)],
            Self::Drop { at, blocker, .. } => vec![Some(at), blocker],
            Self::Place { node, after, .. } => vec![Some(node), Some(after)],
            Self::Link { previous, node, onward, .. } | Self::Unlink { previous, node, onward, .. } => {
                vec![Some(node), Some(previous), onward.next]
            }
            Self::Backward { node, to } => vec![node, to],
            Self::Climb { from, link, .. } => vec![link.next, Some(from)],
            Self::Read { node, from } => vec![Some(node), from],
            Self::Respan { at: node, .. }
            | Self::Free { node, .. }
            | Self::Lift { node, .. }
            | Self::Rescore { node, .. }
            | Self::CountBehind { node }
            | Self::Ranked { node, .. }
            | Self::Skip { node }
            | Self::Beyond { node } => vec![Some(node)],
            Self::Search { .. }
            | Self::Draw { .. }
            | Self::Chosen { .. }
            | Self::Raise { .. }
            | Self::Lower { .. } => Vec::new(),
        }
    }
}
