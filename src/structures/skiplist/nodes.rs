//! Where a skiplist's nodes are stored. As in Redis, a node is one block whose size follows its height:
//!
//! ```text
//! | score | backward, height | link on L1 | link on L2 | ...
//! ```
//!
//! Each cell is a 64-bit word, and a node's id is the place of its first. A hop then reads one block
//! and follows no further pointer.

use super::MAX_LEVELS;
use crate::structures::Bytes;
use crate::structures::arena::Paged;
use crate::trace::{Link, NodeId};

const PAGE_WORDS: u32 = 2048;
const SCORE: u32 = 0;
const BACKWARD_AND_HEIGHT: u32 = 1;
const LINKS: u32 = 2;
/// In a large list, blocks of one height are set aside so many words at a time. The tall nodes,
/// which every search passes, then stand together and stay in the processor's cache.
const RUN_WORDS: u32 = 256;

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    words: Paged<u64, PAGE_WORDS>,
    /// Apart from the blocks, since a search seldom reads them.
    members: Paged<Bytes, 1024>,
    /// For each height, the first free block. Free blocks have height 0, and point backward to the next.
    free: [Option<NodeId>; MAX_LEVELS],
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    id: NodeId,
    nodes: &'a Nodes,
    page: &'a [u64],
    start: usize,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn score(self) -> f64 {
        f64::from_bits(self.word(SCORE))
    }

    #[inline(always)]
    pub fn member(self) -> &'a Bytes {
        &self.nodes.members[member_slot(self.id)]
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        unpack(self.word(BACKWARD_AND_HEIGHT)).1 as usize
    }

    pub(super) fn backward(self) -> Option<NodeId> {
        unpack(self.word(BACKWARD_AND_HEIGHT)).0
    }

    #[inline(always)]
    pub(super) fn link(self, level: usize) -> Link {
        debug_assert!(level < self.height());
        let (next, span) = unpack(self.word(LINKS + level as u32));
        Link { next, span }
    }

    #[inline(always)]
    fn word(self, nth: u32) -> u64 {
        self.page[self.start + nth as usize]
    }
}

impl Nodes {
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Node<'_> {
        let (page, start) = self.words.page_of(id.index());
        Node { id, nodes: self, page, start }
    }

    /// For an id that may have been freed, or be from a later state of the list.
    pub fn holds(&self, id: NodeId) -> bool {
        id.index() < self.words.len() && self.get(id).height() > 0
    }

    /// Its links are yet to be set.
    pub fn allocate(&mut self, score: f64, member: &[u8], height: usize) -> NodeId {
        let id = self.free[height - 1].unwrap_or_else(|| self.grow(height));
        self.free[height - 1] = self.get(id).backward();
        self.set_score(id, score);
        self.words[id.index() + BACKWARD_AND_HEIGHT] = pack(None, height as u32);
        self.members[member_slot(id)] = member.into();
        id
    }

    /// Returns its member.
    pub fn release(&mut self, id: NodeId) -> Bytes {
        self.list_as_free(id, self.get(id).height());
        std::mem::take(&mut self.members[member_slot(id)])
    }

    pub fn set_score(&mut self, id: NodeId, score: f64) {
        self.words[id.index() + SCORE] = score.to_bits();
    }

    pub fn set_backward(&mut self, id: NodeId, to: Option<NodeId>) {
        let word = &mut self.words[id.index() + BACKWARD_AND_HEIGHT];
        *word = pack(to, unpack(*word).1);
    }

    #[inline(always)]
    pub fn set_link(&mut self, id: NodeId, level: usize, link: Link) {
        self.words[id.index() + LINKS + level as u32] = pack(link.next, link.span);
    }

    fn list_as_free(&mut self, id: NodeId, height: usize) {
        self.words[id.index() + BACKWARD_AND_HEIGHT] = pack(self.free[height - 1].replace(id), 0);
    }

    /// Adds free blocks, and returns the first in line. No block crosses the end of a page.
    fn grow(&mut self, height: usize) -> NodeId {
        let (size, used) = (LINKS + height as u32, self.words.len());
        let start =
            if used % PAGE_WORDS + size > PAGE_WORDS { used.next_multiple_of(PAGE_WORDS) } else { used };
        let count =
            if start < PAGE_WORDS { 1 } else { RUN_WORDS.min(PAGE_WORDS - start % PAGE_WORDS) / size };
        let block = |nth: u32| NodeId::from_index(start + nth * size);
        self.words.lengthen(start + count * size);
        self.members.lengthen(member_slot(block(count - 1)) + 1);
        (0..count).rev().for_each(|nth| self.list_as_free(block(nth), height));
        block(0)
    }
}

/// No block is shorter than three words, so no two share a slot.
#[inline(always)]
fn member_slot(id: NodeId) -> u32 {
    id.index() / (LINKS + 1)
}

#[inline(always)]
fn pack(node: Option<NodeId>, number: u32) -> u64 {
    u64::from(number) << 32 | u64::from(NodeId::to_bits(node))
}

#[inline(always)]
fn unpack(word: u64) -> (Option<NodeId>, u32) {
    (NodeId::from_bits(word as u32), (word >> 32) as u32)
}
