//! One member of a skiplist. Its tower of links is in `links`.

use crate::structures::Bytes;
use crate::trace::NodeId;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub score: f64,
    pub member: Bytes,
    /// The node of the next lower rank. The first node has none: nothing points back to the head.
    pub(super) backward: Option<NodeId>,
    height: u8,
}

impl Node {
    /// A node that is not linked to any other yet.
    pub(super) fn new(score: f64, member: &[u8], height: usize) -> Self {
        Self { score, member: member.into(), backward: None, height: height as u8 }
    }

    /// How many levels it has a link on.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The order of the list: by score, and equal scores by member.
    #[inline(always)]
    pub(super) fn comes_before(&self, score: f64, member: &[u8]) -> bool {
        if self.score == score { &self.member[..] < member } else { self.score < score }
    }
}
