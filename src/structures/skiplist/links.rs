//! The links above the lowest level, of all nodes.
//!
//! A search spends nearly all of its time waiting for memory, since it cannot ask for the next link
//! before it has this one. So such a link also tells the score of the node that it leads to, and where
//! that node's links are. A hop then reads one place, and not the node.

use std::ops::{Index, IndexMut};

use super::MAX_LEVELS;
use crate::structures::arena::Paged;
use crate::trace::{Link, NodeId};

/// Fewer links fit the processor's cache however they lie.
const MANY: u32 = 2048;
/// Among more, room is made for so many towers of one height at a time. Then the tall ones, which every
/// search passes, lie side by side and stay in the cache.
const RUN: u32 = 64;
/// Taller towers are too rare to fill a run.
const TALLEST_IN_RUNS: usize = 6;

/// Indexed by a tower and one of its levels.
#[derive(Clone, Debug, Default)]
pub struct UpperLinks {
    /// Those of one node stand side by side, lowest first.
    arrows: Paged<Arrow>,
    /// By height: the towers that no node has.
    free: Vec<Paged<Tower>>,
}

/// Where a node's upper links start, and its height, in one number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tower(u32);

/// A link, with a copy of what a search needs of the next node.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
pub struct Arrow {
    pub next: Option<NodeId>,
    pub span: u32,
    pub next_tower: Tower,
    pub next_score: f64,
}

impl Tower {
    const HEIGHTS: u32 = 2 * MAX_LEVELS as u32;

    fn new(start: u32, height: usize) -> Self {
        Self(start * Self::HEIGHTS + height as u32)
    }

    fn place(self, level: usize) -> u32 {
        self.0 / Self::HEIGHTS + level as u32 - 1
    }

    pub fn height(self) -> usize {
        (self.0 % Self::HEIGHTS) as usize
    }
}

impl Arrow {
    pub fn link(self) -> Link {
        Link { next: self.next, span: self.span }
    }
}

impl UpperLinks {
    /// Makes room for a new node's links. Each must be set before it is read.
    pub fn allocate(&mut self, height: usize) -> Tower {
        if height == 1 {
            return Tower::new(0, height);
        }
        if let Some(tower) = self.free.get_mut(height).and_then(Paged::pop) {
            return tower;
        }
        if self.arrows.len() >= MANY && height <= TALLEST_IN_RUNS {
            for _ in 1..RUN {
                let spare = self.append(height);
                self.release(spare);
            }
        }
        self.append(height)
    }

    pub fn release(&mut self, tower: Tower) {
        let height = tower.height();
        if height > 1 {
            self.free.resize(self.free.len().max(height + 1), Paged::default());
            self.free[height].push(tower);
        }
    }

    fn append(&mut self, height: usize) -> Tower {
        let tower = Tower::new(self.arrows.len(), height);
        for _ in 1..height {
            self.arrows.push(Arrow::default());
        }
        tower
    }
}

impl Index<(Tower, usize)> for UpperLinks {
    type Output = Arrow;

    #[inline(always)]
    fn index(&self, (tower, level): (Tower, usize)) -> &Arrow {
        &self.arrows[tower.place(level)]
    }
}

impl IndexMut<(Tower, usize)> for UpperLinks {
    #[inline(always)]
    fn index_mut(&mut self, (tower, level): (Tower, usize)) -> &mut Arrow {
        &mut self.arrows[tower.place(level)]
    }
}
