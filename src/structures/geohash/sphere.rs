//! Distances on the sphere that Redis takes the Earth for.

use libm::{asin, cos, sin};

use crate::trace::{Bounds, Place, Region};

pub const EARTH_RADIUS: f64 = 6_372_797.560_856;
const RADIANS_PER_DEGREE: f64 = std::f64::consts::PI / 180.0;

/// In metres, by the haversine formula.
pub fn distance(from: Place, to: Place) -> f64 {
    let half_sine = |from: f64, to: f64| sin((radians(to) - radians(from)) / 2.0);
    let across = half_sine(from.longitude, to.longitude);
    if across == 0.0 {
        return along_meridian(from, to);
    }
    let along = half_sine(from.latitude, to.latitude);
    let narrowing = cos(radians(from.latitude)) * cos(radians(to.latitude));
    2.0 * EARTH_RADIUS * asin(f64::sqrt(along * along + narrowing * across * across))
}

fn along_meridian(from: Place, to: Place) -> f64 {
    EARTH_RADIUS * (radians(to.latitude) - radians(from.latitude)).abs()
}

fn radians(degrees: f64) -> f64 {
    degrees * RADIANS_PER_DEGREE
}

impl Region {
    /// The place's distance from the centre, and whether it is in the region.
    /// A box's width is measured at the place's own latitude, so the box widens towards the pole.
    pub fn test(self, centre: Place, place: Place) -> (f64, bool) {
        let metres = distance(centre, place);
        let is_outside = match self {
            Self::Circle { radius } => metres > radius,
            Self::Box { width, height } => {
                along_meridian(place, centre) > height / 2.0
                    || distance(place, Place { longitude: centre.longitude, ..place }) > width / 2.0
            }
        };
        (metres, !is_outside)
    }

    /// Bounds outside which no place is in the region. Near a pole or the date line they take in all longitudes.
    pub fn vicinity(self, centre: Place) -> Bounds {
        let (east, north) = self.reach();
        let wider = |metres: f64| 2.0 * (metres * 1.01 + 1.0);
        let bounds = Self::Box { width: wider(east), height: wider(north) }.bounds(centre);
        // Over a few degrees the sphere is flat to well within the margin.
        let is_flat = bounds.north.max(-bounds.south) < 85.0 && bounds.east - bounds.west < 10.0;
        if is_flat && bounds.west > -180.0 && bounds.east < 180.0 {
            bounds
        } else {
            Bounds { west: -180.0, east: 180.0, ..bounds }
        }
    }

    /// How far it reaches to the east and to the north.
    pub fn reach(self) -> (f64, f64) {
        match self {
            Self::Circle { radius } => (radius, radius),
            Self::Box { width, height } => (width / 2.0, height / 2.0),
        }
    }

    /// The degrees that it spans, taking the width at the edge nearer the pole.
    pub fn bounds(self, Place { longitude, latitude }: Place) -> Bounds {
        let (east, north) = self.reach();
        let up = north / EARTH_RADIUS / RADIANS_PER_DEGREE;
        let poleward_edge = if latitude < 0.0 { latitude - up } else { latitude + up };
        let across = east / EARTH_RADIUS / cos(radians(poleward_edge)) / RADIANS_PER_DEGREE;
        Bounds {
            west: longitude - across,
            east: longitude + across,
            south: latitude - up,
            north: latitude + up,
        }
    }
}

/// Along a parallel. At latitude 0, that is also what a degree along a meridian measures.
pub fn metres_per_degree(latitude: f64) -> f64 {
    EARTH_RADIUS * RADIANS_PER_DEGREE * cos(radians(latitude))
}

impl Region {
    /// The degrees of longitude that it reaches to each side of its centre at a latitude, up to 180.
    pub fn half_width(self, centre: Place, latitude: f64) -> f64 {
        let half_sine = |metres: f64| sin((metres / EARTH_RADIUS).min(std::f64::consts::PI) / 2.0);
        let across = match self {
            Self::Circle { radius } => {
                let (whole, along) = (half_sine(radius), sin(radians(latitude - centre.latitude) / 2.0));
                f64::sqrt(
                    (whole * whole - along * along).max(0.0)
                        / (cos(radians(latitude)) * cos(radians(centre.latitude))),
                )
            }
            Self::Box { width, .. } => half_sine(width / 2.0) / cos(radians(latitude)),
        };
        2.0 * asin(across.min(1.0)) / RADIANS_PER_DEGREE
    }
}

impl Bounds {
    pub fn holds(&self, place: Place) -> bool {
        self.south <= place.latitude
            && place.latitude <= self.north
            && self.west <= place.longitude
            && place.longitude <= self.east
    }
}
