//! A place as one number, so that a sorted set can keep it as a score.
//!
//! # How it works
//!
//! Each axis is halved 26 times, and each halving gives a bit: 1 for the east or the north half.
//! The bits are interleaved, longitude first. After two halvings the cells are numbered so:
//!
//! ```text
//! north   0101 0111 | 1101 1111
//!         0100 0110 | 1100 1110
//!         ----------+----------
//!         0001 0011 | 1001 1011
//! south   0000 0010 | 1000 1010
//!         west             east
//! ```
//!
//! Places in one cell share their leading bits, which makes a cell one range of scores. Two places
//! can be close and still lie in different cells, so a search reads up to nine cells (`cover`) and
//! then measures the distance to each place in them (`sphere`).
//!
//! # Where it departs from the standard geohash, as Redis does
//!
//! - The grid ends at about 85 degrees north and south, and not at the poles.
//! - The result is 52 bits, which a double holds exactly, and not letters. GEOHASH encodes the place
//!   again on the standard grid.

mod block;
mod cell;
mod cover;
pub mod sphere;

use crate::trace::{Bounds, Cell, GeoEvent as Did, Label, Place, Tracer};
pub use block::Block;
pub use cover::cover;

/// The halvings of each axis that make a score.
pub const FULL_DEPTH: u8 = 26;
const SCORE_BITS: u32 = 2 * FULL_DEPTH as u32;
/// The latitudes are those at which the Web Mercator map ends.
pub const WORLD: Bounds = Bounds { west: -180.0, east: 180.0, south: -85.051_128_78, north: 85.051_128_78 };
/// Geohash strings run from pole to pole.
const WHOLE_GLOBE: Bounds = Bounds { south: -90.0, north: 90.0, ..WORLD };
const BITS_PER_LETTER: u32 = 5;
const ALPHABET: &[u8; 1 << BITS_PER_LETTER] = b"0123456789bcdefghjkmnpqrstuvwxyz";
/// The halvings that get a step each.
const TOLD_DEPTHS: u8 = 6;

pub fn is_valid(place: Place) -> bool {
    WORLD.holds(place)
}

pub fn encode(place: Place) -> u64 {
    Cell::at(place, FULL_DEPTH).bits()
}

/// The middle of the score's cell, which is within about 0.3 m of the place that was added.
pub fn decode(score: f64) -> Place {
    let Bounds { west, east, south, north } = Cell::of_score(score as u64).bounds();
    Place {
        longitude: ((west + east) / 2.0).clamp(WORLD.west, WORLD.east),
        latitude: ((south + north) / 2.0).clamp(WORLD.south, WORLD.north),
    }
}

/// Reports the cells that lead to a place's score. The first halvings are steps only if `in_full`.
pub fn explain(member: &[u8], place: Place, in_full: bool, trace: Tracer) {
    if !trace.is_on() {
        return;
    }
    trace.look(|| Did::Locate { member: Label::new(member), place });
    if in_full {
        for depth in 1..=TOLD_DEPTHS {
            trace.look(|| Did::Halve { cell: Cell::at(place, depth) });
        }
    }
    let cell = Cell::at(place, FULL_DEPTH);
    trace.look(|| Did::Halve { cell });
    trace.look(|| Did::Interleave { cell, score: cell.bits() });
}

/// The standard 11 letters. 52 bits fill only ten of them, so the last is always `0`.
pub fn letters(place: Place) -> Vec<u8> {
    let bits = Cell::on_grid(WHOLE_GLOBE, place, FULL_DEPTH).bits();
    let mut letters = Vec::new();
    let mut unread_bits = SCORE_BITS;
    while unread_bits >= BITS_PER_LETTER {
        unread_bits -= BITS_PER_LETTER;
        let digit = (bits >> unread_bits) % ALPHABET.len() as u64;
        letters.push(ALPHABET[digit as usize]);
    }
    letters.push(b'0');
    letters
}
