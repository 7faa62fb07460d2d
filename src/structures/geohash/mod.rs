//! A place as one number, so that a sorted set can keep it as a score.
//!
//! Each axis is halved 26 times, and each halving gives a bit. The bits are interleaved, longitude
//! first. Places in the same cell then share their leading bits, which makes a cell one range of scores.

mod cover;
pub mod sphere;

use std::ops::Range;

use crate::trace::{Bounds, Cell, GeoEvent as Did, Label, Place, Tracer};
pub use cover::cover;

pub const FULL_DEPTH: u8 = 26;
/// The latitudes are those at which the Web Mercator map ends.
pub const WORLD: Bounds = Bounds { west: -180.0, east: 180.0, south: -85.051_128_78, north: 85.051_128_78 };
/// Geohash strings run from pole to pole.
const WHOLE_GLOBE: Bounds = Bounds { south: -90.0, north: 90.0, ..WORLD };
const ALPHABET: &[u8; 32] = b"0123456789bcdefghjkmnpqrstuvwxyz";
/// The halvings that get a step each.
const TOLD_DEPTHS: u8 = 6;

pub fn is_valid(place: Place) -> bool {
    WORLD.holds(place)
}

pub fn encode(place: Place) -> u64 {
    Cell::at(place, FULL_DEPTH).bits()
}

/// Reports the cells that lead to a place's score. The first halvings are steps only if `in_full`.
pub fn explain(member: &[u8], place: Place, in_full: bool, trace: Tracer) {
    if !trace.is_on() {
        return;
    }
    trace.look(|| Did::Locate { member: Label::new(member), place });
    for depth in (1..=TOLD_DEPTHS).filter(|_| in_full).chain([FULL_DEPTH]) {
        trace.look(|| Did::Halve { cell: Cell::at(place, depth) });
    }
    trace.look(|| Did::Interleave { cell: Cell::at(place, FULL_DEPTH), score: encode(place) });
}

/// The middle of the score's cell, which is within about 0.3 m of the place that was added.
pub fn decode(score: f64) -> Place {
    let bits = score as u64;
    let Bounds { west, east, south, north } =
        Cell { column: gather(bits >> 1), row: gather(bits), depth: FULL_DEPTH }.bounds();
    Place {
        longitude: ((west + east) / 2.0).clamp(WORLD.west, WORLD.east),
        latitude: ((south + north) / 2.0).clamp(WORLD.south, WORLD.north),
    }
}

/// The standard 11 letters. 52 bits fill only ten of them, so the last is always `0`.
pub fn letters(place: Place) -> Vec<u8> {
    let bits = cell_in(WHOLE_GLOBE, place, FULL_DEPTH).bits();
    (1..=10).map(|nth| ALPHABET[(bits >> (52 - 5 * nth)) as usize % 32]).chain(*b"0").collect()
}

/// A place on the east or north edge falls one cell outside the grid, as it does in Redis.
fn cell_in(world: Bounds, place: Place, depth: u8) -> Cell {
    let index =
        |value: f64, low: f64, high: f64| ((value - low) / (high - low) * f64::from(1_u32 << depth)) as u32;
    Cell {
        column: index(place.longitude, world.west, world.east),
        row: index(place.latitude, world.south, world.north),
        depth,
    }
}

impl Cell {
    pub fn at(place: Place, depth: u8) -> Self {
        cell_in(WORLD, place, depth)
    }

    pub fn bits(self) -> u64 {
        spread(self.column) << 1 | spread(self.row)
    }

    pub fn scores(self) -> Range<u64> {
        let free_bits = 2 * (FULL_DEPTH - self.depth);
        self.bits() << free_bits..(self.bits() + 1) << free_bits
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        // A power of two, so multiplying by it is as exact as dividing.
        let share = 1.0 / f64::from(1_u32 << self.depth);
        let edge = |index: f64, low: f64, high: f64| low + index * share * (high - low);
        let (column, row) = (f64::from(self.column), f64::from(self.row));
        Bounds {
            west: edge(column, WORLD.west, WORLD.east),
            east: edge(column + 1.0, WORLD.west, WORLD.east),
            south: edge(row, WORLD.south, WORLD.north),
            north: edge(row + 1.0, WORLD.south, WORLD.north),
        }
    }

    /// The grid wraps round, over the date line and also from pole to pole.
    fn beside(self, (east, north): (i8, i8)) -> Self {
        let moved = |index: u32, by: i8| {
            if by == 0 { index } else { index.wrapping_add_signed(by.into()) % (1 << self.depth) }
        };
        Self { column: moved(self.column, east), row: moved(self.row, north), ..self }
    }
}

/// Moves bit `n` to bit `2n`, by parting ever smaller groups.
fn spread(bits: u32) -> u64 {
    let mut bits = u64::from(bits);
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// Moves bit `2n` to bit `n`.
fn gather(mut bits: u64) -> u32 {
    bits &= 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) as u32
}
