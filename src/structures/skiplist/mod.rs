//! The skiplist behind a large sorted set.
//!
//! ```text
//! L3  head -------------4-------------> wei --------2--------> nil
//! L2  head -----2-----> bo -----2-----> wei -----2-----> yu -> nil
//! L1  head --> ana ---> bo --> chen --> wei --> lin ---> yu -> nil
//! rank  0       1       2       3        4       5       6
//! ```
//!
//! # How it works
//!
//! The lowest level is a sorted linked list of every node. A random quarter of each level is also
//! on the level above, so a high link skips many nodes. A search starts at the top of the head,
//! goes right as far as it may, drops a level and repeats. It passes O(log n) nodes.
//!
//! The number on a link is its *span*: how many ranks it crosses. To reach `lin`, a search follows
//! the span of 4 to `wei`, drops twice, and follows a span of 1. So `lin` has rank 5.
//!
//! A search also notes the node at which it left each level. That is its [`Path`], and the links
//! out of those nodes are the only ones that an insert or a removal has to change. Nothing is ever
//! rebalanced: chance alone keeps the levels even.
//!
//! # Where it departs from Pugh's paper, as Redis does
//!
//! - Scores may repeat. Nodes are ordered by score, then by the bytes of the member.
//! - Links have spans, so ranks take O(log n) too.
//! - The lowest level also points backward, for ranges in reverse.
//!
//! # Where it departs from Redis
//!
//! - Nodes refer to each other by [`NodeId`] and not by address, so a list is cheap to copy.
//! - Nodes, their higher links and their members lie in three arrays, and a higher link has a copy of
//!   the next node's score. That makes a search faster. In Redis, all of a node is one block.
//! - Heights come from a seeded generator, so a journal builds the same towers each time.
//!
//! # Reading order
//!
//! | File | Job |
//! |---|---|
//! | this one | The list, and walking along its lowest level |
//! | `node` | What a node holds |
//! | `search` | The descent, and the ranks that it finds |
//! | `edit` | Insert, remove, and a change of score |
//! | `height` | How tall a new node is |
//! | `image` | What a picture of the list shows |
//! | `links` | Where the higher links lie in memory. Only the speed depends on it. |
//! | `abreast` | Several descents at once, to the starts of several ranges |
//! | `prefetch` | Fetching what a pipeline's searches will read. Only the speed depends on it. |
//!
//! Lines that start with `trace.` only report to the picture, and can be skipped. The code counts
//! levels from 0, so level 0 is the picture's L1.

mod abreast;
mod edit;
mod height;
mod image;
mod links;
mod node;
mod prefetch;
mod search;

use super::Bytes;
use super::arena::{Arena, Paged};
use crate::trace::NodeId;
pub use height::{DEFAULT_P, Heights};
use links::{Arrow, UpperLinks};
pub use node::{Node, Seen};
pub use search::{Path, Stop};

pub const MAX_LEVELS: usize = 32;
/// The level that holds every node.
const LOWEST: usize = 0;
/// Where every search starts. It holds no member, and has room for a link on every level.
const HEAD: NodeId = NodeId::HEAD;

#[derive(Clone, Debug)]
pub struct Skiplist {
    nodes: Arena<Node>,
    /// By the node's id.
    members: Paged<Bytes>,
    upper: UpperLinks,
    /// The last node, where a walk in reverse starts.
    tail: Option<NodeId>,
    /// The number of members. The head is not one.
    len: u32,
    /// The height of the tallest member's node, and at least 1. The head's links above it are unused.
    levels: usize,
}

impl Default for Skiplist {
    fn default() -> Self {
        let (nodes, members, upper) = Default::default();
        let mut list = Self { nodes, members, upper, tail: None, len: 0, levels: 1 };
        let head = list.allocate(0.0, b"", MAX_LEVELS);
        debug_assert_eq!(head, HEAD);
        list
    }
}

impl Skiplist {
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id]
    }

    #[inline(always)]
    pub fn member(&self, id: NodeId) -> &Bytes {
        &self.members[id.index()]
    }

    pub fn first(&self) -> Option<NodeId> {
        self.next(HEAD)
    }

    pub fn last(&self) -> Option<NodeId> {
        self.tail
    }

    /// The node of the next higher rank.
    #[inline]
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].next
    }

    /// The node of the next lower rank.
    fn previous(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].backward
    }

    /// The nodes from `start` on, along the lowest level or against it.
    pub fn walk(&self, start: Option<NodeId>, backward: bool) -> impl Iterator<Item = NodeId> {
        let step = move |&id: &NodeId| if backward { self.previous(id) } else { self.next(id) };
        std::iter::successors(start, step)
    }

    /// A node that is not linked to any other yet.
    fn allocate(&mut self, score: f64, member: &[u8], height: usize) -> NodeId {
        let id = self.nodes.allocate(Node { score, tower: self.upper.allocate(height), ..Node::default() });
        if id.index() < self.members.len() {
            self.members[id.index()] = member.into();
        } else {
            self.members.push(member.into());
        }
        id
    }

    /// Returns its member.
    fn release(&mut self, id: NodeId) -> Bytes {
        self.upper.release(self.nodes.release(id).tower);
        std::mem::take(&mut self.members[id.index()])
    }

    fn link_of(&self, id: NodeId, level: usize) -> Arrow {
        self.link_at(self.stop_at(id, 0), level)
    }

    #[inline(always)]
    fn link_at(&self, stop: Stop, level: usize) -> Arrow {
        if level == LOWEST { self.lowest_link(stop.node) } else { self.upper[(stop.tower, level)] }
    }

    /// It has no copy of the next node.
    #[inline(always)]
    fn lowest_link(&self, id: NodeId) -> Arrow {
        let next = self.next(id);
        Arrow { next, span: next.is_some().into(), ..Arrow::default() }
    }

    #[inline(always)]
    fn set_link(&mut self, stop: Stop, level: usize, arrow: Arrow) {
        match level {
            LOWEST => self.nodes[stop.node].next = arrow.next,
            _ => self.upper[(stop.tower, level)] = arrow,
        }
    }
}
