//! One cell of the grid, in its three guises: a column and a row, interleaved bits, and degrees.

use std::ops::Range;

use super::{FULL_DEPTH, WORLD};
use crate::trace::{Bounds, Cell, Place};

impl Cell {
    pub fn at(place: Place, depth: u8) -> Self {
        Self::on_grid(WORLD, place, depth)
    }

    /// One multiplication gives the same bits as `depth` halvings.
    /// A place on the east or north edge falls one cell outside the grid, as it does in Redis.
    pub(super) fn on_grid(world: Bounds, place: Place, depth: u8) -> Self {
        let share_east = (place.longitude - world.west) / (world.east - world.west);
        let share_north = (place.latitude - world.south) / (world.north - world.south);
        let cells = f64::from(cells_per_axis(depth));
        Self { column: (share_east * cells) as u32, row: (share_north * cells) as u32, depth }
    }

    /// The column's and the row's bits in turn, the column's first.
    pub fn bits(self) -> u64 {
        (spread(self.column) << 1) | spread(self.row)
    }

    /// Undoes [`Self::bits`] for one of the smallest cells.
    pub(super) fn of_score(score: u64) -> Self {
        Self { column: gather(score >> 1), row: gather(score), depth: FULL_DEPTH }
    }

    /// The scores of all places in the cell: its own bits, followed by any.
    pub fn scores(self) -> Range<u64> {
        let free_bits = 2 * (FULL_DEPTH - self.depth);
        let start = self.bits() << free_bits;
        let end = (self.bits() + 1) << free_bits;
        start..end
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        // A power of two, so multiplying by it is as exact as dividing.
        let share = 1.0 / f64::from(cells_per_axis(self.depth));
        let longitude_of = |column: f64| WORLD.west + column * share * (WORLD.east - WORLD.west);
        let latitude_of = |row: f64| WORLD.south + row * share * (WORLD.north - WORLD.south);
        let column = f64::from(self.column);
        let row = f64::from(self.row);
        Bounds {
            west: longitude_of(column),
            east: longitude_of(column + 1.0),
            south: latitude_of(row),
            north: latitude_of(row + 1.0),
        }
    }

    /// The grid wraps round, over the date line and also from pole to pole.
    pub(super) fn beside(self, east: i8, north: i8) -> Self {
        let moved = |index: u32, steps: i8| {
            if steps == 0 {
                // Even an index just outside the grid stays as it is.
                return index;
            }
            index.wrapping_add_signed(steps.into()) % cells_per_axis(self.depth)
        };
        Self { column: moved(self.column, east), row: moved(self.row, north), ..self }
    }
}

fn cells_per_axis(depth: u8) -> u32 {
    1 << depth
}

/// Moves bit `n` to bit `2n`, so `abcd` becomes `0a0b0c0d`. Each line cuts every group of bits in
/// two and moves the upper half away: five steps, where a loop over the bits would take 32.
fn spread(bits: u32) -> u64 {
    let mut bits = u64::from(bits);
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// Moves bit `2n` to bit `n` and drops the odd bits: [`spread`] in reverse.
fn gather(mut bits: u64) -> u32 {
    bits &= 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) as u32
}
