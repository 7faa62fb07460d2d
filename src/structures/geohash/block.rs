//! A rectangle of the smallest cells, against which a score is tested without being decoded.

use std::ops::Range;

use super::{WORLD, encode};
use crate::trace::{Bounds, Place};

/// The bits of a score that make its column, and those that make its row. Either set, left in place,
/// compares as the number that it stands for.
const AXES: [u64; 2] = [0xaaaa_aaaa_aaaa_aaaa, 0x5555_5555_5555_5555];

pub struct Block {
    /// The scores of its corners.
    south_west: u64,
    north_east: u64,
}

impl Block {
    pub fn over(bounds: Bounds) -> Self {
        let south_west = encode(Place { longitude: bounds.west, latitude: bounds.south });
        let mut north_east = encode(Place { longitude: bounds.east, latitude: bounds.north });
        // A score past the grid's edge is read as a place on that edge.
        for (axis, is_at_edge) in
            AXES.into_iter().zip([bounds.east >= WORLD.east, bounds.north >= WORLD.north])
        {
            if is_at_edge {
                north_east |= axis;
            }
        }
        Self { south_west, north_east }
    }

    #[inline]
    pub fn holds(&self, score: u64) -> bool {
        let is_within =
            |axis: u64| (self.south_west & axis..=self.north_east & axis).contains(&(score & axis));
        is_within(AXES[0]) && is_within(AXES[1])
    }

    /// Of a cell's scores, those from the first to the last that may be in the block.
    pub fn narrow(&self, cell: Range<u64>) -> Range<u64> {
        let first: u64 = AXES.iter().map(|axis| (cell.start & axis).max(self.south_west & axis)).sum();
        let last: u64 = AXES.iter().map(|axis| ((cell.end - 1) & axis).min(self.north_east & axis)).sum();
        first..last + 1
    }
}
