//! Choosing the cells that a search must read: the one round its centre, and up to eight neighbours.

use super::FULL_DEPTH;
use crate::trace::{Bounds, Cell, Coverage, GeoEvent as Did, Neighbour, Place, Region, Tracer};

/// Half of the equator on the Web Mercator map, in metres.
const HALF_WORLD: f64 = 20_037_726.37;
/// Cells narrow towards the poles, so beyond each of these latitudes they are taken twice as large.
const NARROWING_LATITUDES: [f64; 2] = [66.0, 80.0];
/// Steps east and north, in the order in which Redis reads the cells. Unsorted replies show it.
const HEADINGS: [(i8, i8); 9] =
    [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

pub fn cover(centre: Place, region: Region, trace: Tracer) -> [Neighbour; 9] {
    let wanted = region.bounds(centre);
    let mut middle = Cell::at(centre, depth_for(centre, region));
    trace.look(|| Did::Size { cell: middle, is_enlarged: false });
    if middle.depth > 1 && falls_short(middle, wanted) {
        middle = Cell::at(centre, middle.depth - 1);
        trace.look(|| Did::Size { cell: middle, is_enlarged: true });
    }

    let mut previous = None;
    let cells = HEADINGS.map(|heading| {
        let cell = middle.beside(heading);
        let coverage = if middle.depth > 1 && is_clear(middle.bounds(), heading, wanted) {
            Coverage::Clear
        } else if previous.replace(cell) == Some(cell) {
            Coverage::Repeat
        } else {
            Coverage::Needed
        };
        Neighbour { cell, heading, coverage }
    });
    trace.look(|| Did::Surround { cells: cells.to_vec() });
    cells
}

/// The finest grid whose cells are still about as wide as the region reaches.
fn depth_for(centre: Place, region: Region) -> u8 {
    let radius = match (region, region.reach()) {
        (Region::Circle { radius }, _) => radius,
        (Region::Box { .. }, (east, north)) => libm::sqrt(east * east + north * north),
    };
    let doubled = std::iter::successors(Some(radius), |reach| Some(reach * 2.0));
    let doublings = doubled.take(2 * usize::from(FULL_DEPTH)).take_while(|reach| *reach < HALF_WORLD).count();
    let narrowings = NARROWING_LATITUDES.iter().filter(|limit| centre.latitude.abs() > **limit).count();
    doublings.saturating_sub(1 + narrowings).clamp(1, FULL_DEPTH.into()) as u8
}

fn falls_short(middle: Cell, wanted: Bounds) -> bool {
    let beside = |heading| middle.beside(heading).bounds();
    beside((0, 1)).north < wanted.north
        || beside((0, -1)).south > wanted.south
        || beside((1, 0)).east < wanted.east
        || beside((-1, 0)).west > wanted.west
}

/// Whether the middle cell already reaches past the region on that side.
fn is_clear(middle: Bounds, (east, north): (i8, i8), wanted: Bounds) -> bool {
    (north < 0 && middle.south < wanted.south)
        || (north > 0 && middle.north > wanted.north)
        || (east < 0 && middle.west < wanted.west)
        || (east > 0 && middle.east > wanted.east)
}
