//! Where a skiplist's nodes lie in memory. To the other files, a node is simply this:
//!
//! ```text
//! struct Node { score: f64, member: Bytes, backward: Option<NodeId>, links: Vec<Link> }
//! ```
//!
//! Stored that way, each node would need a second allocation for its links, and each hop of a search
//! would wait for memory twice. In a large list that waiting is most of the time. So, as in Redis, a
//! node is one block whose size follows its height. Safe Rust has no struct of varying size, so the
//! block is a run of 64-bit words in one long array:
//!
//! ```text
//! word     0             1                2              3
//!      | score | backward, height | next, span (L1) | next, span (L2) | ...
//! ```
//!
//! A node's id is the index of its first word. The members lie in an array of their own, since a
//! search reads one only when two scores are equal.

use super::MAX_LEVELS;
use crate::structures::Bytes;
use crate::structures::arena::Paged;
use crate::trace::{Link, NodeId};

// The words of a block.
const SCORE: u32 = 0;
const HEADER: u32 = 1;
const FIRST_LINK: u32 = 2;

const PAGE_WORDS: u32 = 2048;
const PAGE_MEMBERS: u32 = 1024;
/// In a large list, blocks of one height are set aside so many words at a time. The tall nodes,
/// which every search passes, then stand together and stay in the processor's cache.
const BATCH_WORDS: u32 = 256;
/// No node is this low, so it marks a block that is not in use.
const FREE_HEIGHT: u32 = 0;

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    words: Paged<u64, PAGE_WORDS>,
    members: Paged<Bytes, PAGE_MEMBERS>,
    /// For each height, the first free block of that size. Its backward pointer leads to the next.
    free: [Option<NodeId>; MAX_LEVELS],
}

/// One node, for reading. Its page is looked up once, however many of its words are then read.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    id: NodeId,
    nodes: &'a Nodes,
    page: &'a [u64],
    /// Where its block starts in `page`.
    start: usize,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn score(self) -> f64 {
        f64::from_bits(self.word(SCORE))
    }

    #[inline]
    pub fn member(self) -> &'a Bytes {
        &self.nodes.members[member_slot(self.id)]
    }

    #[inline]
    pub fn height(self) -> usize {
        self.header().height as usize
    }

    pub(super) fn backward(self) -> Option<NodeId> {
        self.header().backward
    }

    #[inline(always)]
    pub(super) fn link(self, level: usize) -> Link {
        debug_assert!(level < self.height());
        let word = self.word(FIRST_LINK + level as u32);
        Link { next: id_in(word), span: number_in(word) }
    }

    #[inline]
    fn header(self) -> Header {
        let word = self.word(HEADER);
        Header { backward: id_in(word), height: number_in(word) }
    }

    #[inline(always)]
    fn word(self, nth: u32) -> u64 {
        self.page[self.start + nth as usize]
    }
}

/// The second word of a block.
struct Header {
    backward: Option<NodeId>,
    height: u32,
}

impl Nodes {
    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Node<'_> {
        let (page, start) = self.words.page_of(id.index());
        Node { id, nodes: self, page, start }
    }

    /// For an id that may have been freed, or be from a later state of the list.
    pub fn holds(&self, id: NodeId) -> bool {
        id.index() < self.words.len() && self.get(id).header().height != FREE_HEIGHT
    }

    /// A new node, whose links are yet to be set.
    pub fn allocate(&mut self, score: f64, member: &[u8], height: usize) -> NodeId {
        let id = self.take_free_block(height);
        self.set_score(id, score);
        self.set_header(id, Header { backward: None, height: height as u32 });
        self.members[member_slot(id)] = member.into();
        id
    }

    /// Frees a node, and returns its member.
    pub fn release(&mut self, id: NodeId) -> Bytes {
        let height = self.get(id).height();
        self.list_as_free(id, height);
        std::mem::take(&mut self.members[member_slot(id)])
    }

    pub fn set_score(&mut self, id: NodeId, score: f64) {
        self.words[id.index() + SCORE] = score.to_bits();
    }

    pub fn set_backward(&mut self, id: NodeId, backward: Option<NodeId>) {
        let header = self.get(id).header();
        self.set_header(id, Header { backward, ..header });
    }

    #[inline]
    pub fn set_link(&mut self, id: NodeId, level: usize, link: Link) {
        self.words[id.index() + FIRST_LINK + level as u32] = word_of(link.next, link.span);
    }

    fn set_header(&mut self, id: NodeId, header: Header) {
        self.words[id.index() + HEADER] = word_of(header.backward, header.height);
    }

    fn take_free_block(&mut self, height: usize) -> NodeId {
        let id = match self.free[height - 1] {
            Some(id) => id,
            None => self.add_free_blocks(height),
        };
        self.free[height - 1] = self.get(id).backward();
        id
    }

    fn list_as_free(&mut self, id: NodeId, height: usize) {
        let next_free = self.free[height - 1];
        self.set_header(id, Header { backward: next_free, height: FREE_HEIGHT });
        self.free[height - 1] = Some(id);
    }

    /// Lengthens the arrays by a batch of blocks for nodes of this height, and returns the first.
    fn add_free_blocks(&mut self, height: usize) -> NodeId {
        let size = block_words(height as u32);

        // A block must not cross the end of a page, since a `Node` holds only one.
        let mut start = self.words.len();
        if words_left_in_page(start) < size {
            start = start.next_multiple_of(PAGE_WORDS);
        }

        // A list that fits in one page fits in the cache, and batches would only waste room.
        let is_small = start < PAGE_WORDS;
        let count = if is_small { 1 } else { BATCH_WORDS.min(words_left_in_page(start)) / size };

        let block = |nth: u32| NodeId::from_index(start + nth * size);
        self.words.lengthen(start + count * size);
        self.members.lengthen(member_slot(block(count - 1)) + 1);
        // Last to first, so that they are handed out in order.
        for nth in (0..count).rev() {
            self.list_as_free(block(nth), height);
        }
        block(0)
    }
}

const fn block_words(height: u32) -> u32 {
    FIRST_LINK + height
}

fn words_left_in_page(index: u32) -> u32 {
    PAGE_WORDS - index % PAGE_WORDS
}

/// Ids are at least one shortest block apart, so dividing by that gives each node a slot of its own.
#[inline]
fn member_slot(id: NodeId) -> u32 {
    const SHORTEST_BLOCK: u32 = block_words(1);
    id.index() / SHORTEST_BLOCK
}

/// A header and a link are each an id and a number. The id takes the low half of the word.
#[inline]
fn word_of(id: Option<NodeId>, number: u32) -> u64 {
    (u64::from(number) << u32::BITS) | u64::from(NodeId::to_bits(id))
}

#[inline]
fn id_in(word: u64) -> Option<NodeId> {
    NodeId::from_bits(word as u32)
}

#[inline]
fn number_in(word: u64) -> u32 {
    (word >> u32::BITS) as u32
}
