//! Distances on the sphere that Redis takes the Earth for.
//!
//! The trigonometry is libm's, so that it gives the same last digit natively and in wasm. The order
//! of the operations decides that digit too: rearranging a formula here can change a reply.

use std::f64::consts::PI;

use libm::{asin, cos, sin};

use super::WORLD;
use crate::trace::{Bounds, Place, Region};

/// In metres.
pub const EARTH_RADIUS: f64 = 6_372_797.560_856;
const RADIANS_PER_DEGREE: f64 = PI / 180.0;

/// A region's vicinity reaches this much further than the region, and then a metre more.
const MARGIN_FACTOR: f64 = 1.01;
const MARGIN_METRES: f64 = 1.0;
/// Below this latitude and over so few degrees, the sphere is flat to well within that margin.
const FLAT_BELOW_LATITUDE: f64 = 85.0;
const FLAT_OVER_DEGREES: f64 = 10.0;

/// In metres along the surface, by the haversine formula.
pub fn distance(from: Place, to: Place) -> f64 {
    let half_sine = |from: f64, to: f64| sin((radians(to) - radians(from)) / 2.0);
    let across = half_sine(from.longitude, to.longitude);
    if across == 0.0 {
        return along_meridian(from, to);
    }
    let along = half_sine(from.latitude, to.latitude);
    // Meridians draw together towards the poles.
    let narrowing = cos(radians(from.latitude)) * cos(radians(to.latitude));
    let haversine = along * along + narrowing * across * across;
    2.0 * EARTH_RADIUS * asin(haversine.sqrt())
}

/// Along a parallel. At latitude 0, that is also what a degree along a meridian measures.
pub fn metres_per_degree(latitude: f64) -> f64 {
    EARTH_RADIUS * RADIANS_PER_DEGREE * cos(radians(latitude))
}

/// The distance north or south only.
fn along_meridian(from: Place, to: Place) -> f64 {
    EARTH_RADIUS * (radians(to.latitude) - radians(from.latitude)).abs()
}

fn radians(degrees: f64) -> f64 {
    degrees * RADIANS_PER_DEGREE
}

fn degrees(radians: f64) -> f64 {
    radians / RADIANS_PER_DEGREE
}

impl Region {
    /// The place's distance from the centre, and whether it is in the region.
    /// A box's width is measured at the place's own latitude, so the box widens towards the pole.
    pub fn test(self, centre: Place, place: Place) -> (f64, bool) {
        let metres = distance(centre, place);
        let is_outside = match self {
            Self::Circle { radius } => metres > radius,
            Self::Box { width, height } => {
                let level_with_place = Place { longitude: centre.longitude, ..place };
                along_meridian(place, centre) > height / 2.0
                    || distance(place, level_with_place) > width / 2.0
            }
        };
        (metres, !is_outside)
    }

    /// How far it reaches to the east and to the north, in metres.
    pub fn reach(self) -> (f64, f64) {
        match self {
            Self::Circle { radius } => (radius, radius),
            Self::Box { width, height } => (width / 2.0, height / 2.0),
        }
    }

    /// The degrees that it spans, taking the width at the edge nearer the pole.
    pub fn bounds(self, Place { longitude, latitude }: Place) -> Bounds {
        let (east, north) = self.reach();
        let up = degrees(north / EARTH_RADIUS);
        let poleward_edge = if latitude < 0.0 { latitude - up } else { latitude + up };
        let across = degrees(east / EARTH_RADIUS / cos(radians(poleward_edge)));
        Bounds {
            west: longitude - across,
            east: longitude + across,
            south: latitude - up,
            north: latitude + up,
        }
    }

    /// Bounds outside which no place is in the region, so its distance need not be measured.
    /// Near a pole or the date line they take in all longitudes.
    pub fn vicinity(self, centre: Place) -> Bounds {
        let (east, north) = self.reach();
        let side_for = |reach: f64| 2.0 * (reach * MARGIN_FACTOR + MARGIN_METRES);
        let bounds = Self::Box { width: side_for(east), height: side_for(north) }.bounds(centre);

        let highest_latitude = bounds.north.max(-bounds.south);
        let is_flat = highest_latitude < FLAT_BELOW_LATITUDE && bounds.east - bounds.west < FLAT_OVER_DEGREES;
        let is_clear_of_date_line = bounds.west > WORLD.west && bounds.east < WORLD.east;
        if is_flat && is_clear_of_date_line {
            bounds
        } else {
            Bounds { west: WORLD.west, east: WORLD.east, ..bounds }
        }
    }

    /// The degrees of longitude that it reaches to each side of its centre at a latitude, up to 180.
    /// This is [`distance`] solved for the longitude.
    pub fn half_width(self, centre: Place, latitude: f64) -> f64 {
        let half_sine = |metres: f64| sin((metres / EARTH_RADIUS).min(PI) / 2.0);
        let across = match self {
            Self::Circle { radius } => {
                let whole = half_sine(radius);
                let along = sin(radians(latitude - centre.latitude) / 2.0);
                let narrowing = cos(radians(latitude)) * cos(radians(centre.latitude));
                let left_for_across = (whole * whole - along * along).max(0.0);
                (left_for_across / narrowing).sqrt()
            }
            Self::Box { width, .. } => half_sine(width / 2.0) / cos(radians(latitude)),
        };
        degrees(2.0 * asin(across.min(1.0)))
    }
}

impl Bounds {
    pub fn holds(&self, place: Place) -> bool {
        (self.south..=self.north).contains(&place.latitude)
            && (self.west..=self.east).contains(&place.longitude)
    }
}
