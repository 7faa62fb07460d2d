//! One member of a skiplist, with its tower of links.

use smallvec::{SmallVec, smallvec};

use crate::structures::Bytes;
use crate::trace::{Link, NodeId};

/// Only one node in 256 is taller than this.
const USUAL_HEIGHT: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub score: f64,
    pub member: Bytes,
    /// The node of the next lower rank. The first node has none: nothing points back to the head.
    pub(super) backward: Option<NodeId>,
    /// One for each level, lowest first. A `SmallVec` keeps the usual few in the node itself, so that
    /// a hop of a search waits for memory once and not twice.
    pub(super) links: SmallVec<[Link; USUAL_HEIGHT]>,
}

impl Node {
    /// A node that is not linked to any other yet.
    pub(super) fn new(score: f64, member: &[u8], height: usize) -> Self {
        let unlinked = Link { next: None, span: 0 };
        Self { score, member: member.into(), backward: None, links: smallvec![unlinked; height] }
    }

    pub fn height(&self) -> usize {
        self.links.len()
    }

    /// The order of the list: by score, and equal scores by member.
    #[inline]
    pub(super) fn comes_before(&self, score: f64, member: &[u8]) -> bool {
        if self.score == score { &self.member[..] < member } else { self.score < score }
    }
}
