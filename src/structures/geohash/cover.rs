//! Choosing the cells that a search must read: the one round its centre, and up to eight neighbours.

use super::FULL_DEPTH;
use crate::trace::{Bounds, Cell, Coverage, GeoEvent as Did, Neighbour, Place, Region, Tracer};

/// Half of the equator on the Web Mercator map, in metres.
const HALF_WORLD: f64 = 20_037_726.37;
/// Cells narrow towards the poles, so beyond each of these latitudes they are taken twice as large.
const NARROWING_LATITUDES: [f64; 2] = [66.0, 80.0];
/// No region is so small that more doublings would change its depth.
const MOST_DOUBLINGS: u8 = 2 * FULL_DEPTH;
/// The depth at which the world is two cells wide.
const COARSEST: u8 = 1;
/// Steps east and north, in the order in which Redis reads the cells. Unsorted replies show it.
const HEADINGS: [(i8, i8); 9] = [
    (0, 0),   // the middle
    (0, 1),   // north
    (0, -1),  // south
    (1, 0),   // east
    (-1, 0),  // west
    (1, 1),   // north-east
    (-1, 1),  // north-west
    (1, -1),  // south-east
    (-1, -1), // south-west
];

/// Nine cells that hold all of the region, and for each whether it has to be read.
pub fn cover(centre: Place, region: Region, trace: Tracer) -> [Neighbour; 9] {
    let wanted = region.bounds(centre);
    let mut middle = Cell::at(centre, depth_for(centre, region));
    trace.look(|| Did::Size { cell: middle, is_enlarged: false });
    if middle.depth > COARSEST && neighbours_fall_short(middle, wanted) {
        middle = Cell::at(centre, middle.depth - 1);
        trace.look(|| Did::Size { cell: middle, is_enlarged: true });
    }

    let mut last_needed = None;
    let cells = HEADINGS.map(|(east, north)| {
        let cell = middle.beside(east, north);
        let coverage = if middle.depth > COARSEST && is_clear(middle.bounds(), east, north, wanted) {
            Coverage::Clear
        } else if last_needed == Some(cell) {
            Coverage::Repeat
        } else {
            last_needed = Some(cell);
            Coverage::Needed
        };
        Neighbour { cell, heading: (east, north), coverage }
    });
    trace.look(|| Did::Surround { cells: cells.to_vec() });
    cells
}

/// The finest grid whose cells are still about as wide as the region reaches.
fn depth_for(centre: Place, region: Region) -> u8 {
    let mut radius = match region {
        Region::Circle { radius } => radius,
        Region::Box { .. } => {
            let (east, north) = region.reach();
            libm::sqrt(east * east + north * north)
        }
    };

    // The radius can be doubled as often as the world can be halved.
    let mut doublings = 0_u8;
    while radius < HALF_WORLD && doublings < MOST_DOUBLINGS {
        radius *= 2.0;
        doublings += 1;
    }

    // The last doubling went too far.
    let mut depth = doublings.saturating_sub(1);
    for latitude in NARROWING_LATITUDES {
        if centre.latitude.abs() > latitude {
            depth = depth.saturating_sub(1);
        }
    }
    depth.clamp(COARSEST, FULL_DEPTH)
}

/// Whether the region reaches past the nine cells on any side.
fn neighbours_fall_short(middle: Cell, wanted: Bounds) -> bool {
    let north = middle.beside(0, 1).bounds().north;
    let south = middle.beside(0, -1).bounds().south;
    let east = middle.beside(1, 0).bounds().east;
    let west = middle.beside(-1, 0).bounds().west;
    north < wanted.north || south > wanted.south || east < wanted.east || west > wanted.west
}

/// Whether the middle cell already reaches past the region on the side of this neighbour.
fn is_clear(middle: Bounds, east: i8, north: i8, wanted: Bounds) -> bool {
    (north < 0 && middle.south < wanted.south)
        || (north > 0 && middle.north > wanted.north)
        || (east < 0 && middle.west < wanted.west)
        || (east > 0 && middle.east > wanted.east)
}
