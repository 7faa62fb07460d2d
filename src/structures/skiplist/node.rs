//! What a skiplist keeps for one member, and what a search sees of it.

use super::links::Tower;
use crate::structures::Bytes;
use crate::structures::arena::Paged;
use crate::trace::NodeId;

/// The member itself is kept apart, since a search needs it only in a tie. The smaller the nodes are, the more
/// of them stay in the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
pub struct Node {
    pub(super) score: f64,
    /// The link on the lowest level. It needs no span, since it skips nothing.
    pub(super) next: Option<NodeId>,
    /// The node of the next lower rank. The first node has none: nothing points back to the head.
    pub(super) backward: Option<NodeId>,
    /// Its links on the other levels.
    pub(super) tower: Tower,
}

impl Node {
    #[inline]
    pub fn score(self) -> f64 {
        self.score
    }

    /// How many levels it has a link on.
    pub fn height(self) -> usize {
        self.tower.height()
    }
}

/// The next node, as a search sees it.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub score: f64,
    pub rank: u32,
    pub(super) id: NodeId,
    pub(super) members: &'a Paged<Bytes>,
}

impl<'a> Seen<'a> {
    #[inline(always)]
    pub fn member(self) -> &'a Bytes {
        &self.members[self.id.index()]
    }

    /// The order of the list: by score, and equal scores by member.
    #[inline(always)]
    pub(super) fn comes_before(self, score: f64, member: &[u8]) -> bool {
        if self.score == score { &self.member()[..] < member } else { self.score < score }
    }
}
