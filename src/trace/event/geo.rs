//! What the GEO commands work out before and while they use a sorted set.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::trace::Label;

/// In degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub longitude: f64,
    pub latitude: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub west: f64,
    pub east: f64,
    pub south: f64,
    pub north: f64,
}

/// In metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Region {
    Circle { radius: f64 },
    Box { width: f64, height: f64 },
}

/// A square of the grid that `depth` halvings of each axis make. It counts from the south-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    pub column: u32,
    pub row: u32,
    pub depth: u8,
}

/// One of the nine cells round a search's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Neighbour {
    pub cell: Cell,
    /// Steps east and north of the middle cell.
    pub heading: (i8, i8),
    pub coverage: Coverage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Coverage {
    Needed,
    /// The region does not reach it.
    Clear,
    /// The grid is so coarse that it wraps round to the cell before.
    Repeat,
}

/// A member of a sorted set whose scores are places.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub rank: u32,
    pub member: Label,
    pub score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    pub member: Label,
    pub place: Place,
    pub metres: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum GeoEvent {
    Locate {
        member: Label,
        place: Place,
    },
    /// Both axes are halved until the place is in `cell`. The last step makes all remaining halvings.
    Halve {
        cell: Cell,
    },
    Interleave {
        cell: Cell,
        score: u64,
    },
    Decode {
        member: Label,
        score: u64,
        place: Place,
    },
    Measure {
        from: Place,
        to: Place,
        metres: f64,
    },
    Search {
        centre: Place,
        region: Region,
    },
    /// The cell that the region's size asks for; or, `is_enlarged`, the one twice as wide.
    Size {
        cell: Cell,
        is_enlarged: bool,
    },
    Surround {
        cells: Vec<Neighbour>,
    },
    /// The `nth` of the nine cells is read as a range of scores, which holds these ranks.
    Scan {
        nth: u8,
        scores: Range<u64>,
        ranks: Range<u32>,
    },
    Test {
        candidate: Candidate,
        is_inside: bool,
    },
    /// COUNT ANY has its number.
    Enough {
        count: u32,
    },
    Sort {
        descending: bool,
        count: u32,
        first: Vec<Candidate>,
        /// For the map: all `count` of them, or an even sample if they are very many.
        #[serde(skip)]
        sample: Vec<Candidate>,
    },
    /// `first` is the start of the `kept` ones.
    Finish {
        tested: u32,
        inside: u32,
        kept: u32,
        first: Vec<Candidate>,
        /// For the map: all the `kept` ones, or an even sample if they are very many.
        #[serde(skip)]
        sample: Vec<Candidate>,
    },
}
