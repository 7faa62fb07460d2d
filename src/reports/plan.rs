//! A few streets' worth of map, with a search round the reader.

use std::ops::RangeInclusive;

use super::slide::Mark;
use crate::words::Phrase;

/// A point, from the middle of town.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Metres {
    pub east: f64,
    pub north: f64,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The map shows at least `reach` metres each way from `middle`.
    pub middle: Metres,
    pub reach: f64,
    /// Where the search is made from.
    pub centre: Metres,
    /// The settings that a drag of the centre changes.
    pub east: Setting,
    pub north: Setting,
    pub radius: Setting,
    /// Whether the square round the circle is drawn too.
    pub has_box: bool,
    pub places: Vec<Place>,
    pub cells: Vec<Cell>,
    /// What each mark of a place means, by translation key.
    pub legend: &'static [(Mark, &'static str)],
}

/// A lab's field that holds metres.
#[derive(Clone, Debug)]
pub struct Setting {
    pub id: &'static str,
    pub value: f64,
    pub range: RangeInclusive<f64>,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub name: String,
    pub at: Metres,
    pub mark: Mark,
}

/// A geohash cell.
#[derive(Clone, Debug)]
pub struct Cell {
    pub south_west: Metres,
    pub north_east: Metres,
    pub label: Phrase,
    pub mark: Mark,
}
