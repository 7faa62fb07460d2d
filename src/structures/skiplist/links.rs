//! The links of every node, kept apart from the nodes' members and scores.
//!
//! A search spends nearly all of its time waiting for memory, since it cannot ask for the next link
//! before it has this one. All the links together are a quarter of the list's size, so far more of
//! them stay in the processor's cache than if each lay in its node.

use super::{LOWEST, MAX_LEVELS};
use crate::structures::arena::Paged;
use crate::trace::{Link, NodeId};

#[derive(Clone, Debug, Default)]
pub struct Links {
    /// By the node's id.
    towers: Paged<Tower>,
    /// The links above the lowest level. Those of one node stand side by side, lowest first.
    upper: Paged<Link>,
    /// By height: where the upper links of removed nodes stood, for new nodes of that height.
    free: Vec<Paged<u32>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tower {
    /// The lowest link. It needs no span, since it skips nothing.
    next: Option<NodeId>,
    /// Two numbers in one, which keeps a tower to eight bytes.
    start_and_top: u32,
}

impl Tower {
    const LEVELS: u32 = MAX_LEVELS as u32;

    fn new(start: u32, top: usize) -> Self {
        Self { next: None, start_and_top: start * Self::LEVELS + top as u32 }
    }

    /// Where its link on a level above the lowest is in `upper`.
    fn place(self, level: usize) -> u32 {
        self.start_and_top / Self::LEVELS + level as u32 - 1
    }

    fn top(self) -> usize {
        (self.start_and_top % Self::LEVELS) as usize
    }
}

impl Links {
    #[inline(always)]
    pub fn get(&self, id: NodeId, level: usize) -> Link {
        let tower = self.towers[id.index()];
        match level {
            LOWEST => Link { next: tower.next, span: tower.next.is_some().into() },
            _ => self.upper[tower.place(level)],
        }
    }

    #[inline]
    pub fn set(&mut self, id: NodeId, level: usize, link: Link) {
        match level {
            LOWEST => self.towers[id.index()].next = link.next,
            _ => self.upper[self.towers[id.index()].place(level)] = link,
        }
    }

    /// The node's highest level.
    #[inline(always)]
    pub fn top(&self, id: NodeId) -> usize {
        self.towers[id.index()].top()
    }

    /// Makes room for a new node's links. Each must be set before it is read.
    pub fn allocate(&mut self, id: NodeId, height: usize) {
        let top = height - 1;
        let start = self.free.get_mut(top).and_then(Paged::pop).unwrap_or_else(|| {
            let end = self.upper.len();
            for _ in 0..top {
                self.upper.push(Link::default());
            }
            end
        });
        while self.towers.len() <= id.index() {
            self.towers.push(Tower::default());
        }
        self.towers[id.index()] = Tower::new(start, top);
    }

    pub fn release(&mut self, id: NodeId) {
        let tower = self.towers[id.index()];
        let top = tower.top();
        if top > LOWEST {
            self.free.resize(self.free.len().max(top + 1), Paged::default());
            self.free[top].push(tower.place(LOWEST + 1));
        }
    }
}
