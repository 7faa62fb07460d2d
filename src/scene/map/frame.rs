//! Between degrees and the picture. The projection is equirectangular, true to scale at the
//! middle latitude, so that geohash cells are rectangles.

use serde::{Deserialize, Serialize};

use crate::scene::canvas::{Point, Rect};
use crate::structures::geohash::{WORLD, sphere};
use crate::trace::{Bounds, Place};

/// In degrees of latitude per unit of the picture. The finest shows one cell of the full grid.
const FINEST: f64 = 4e-8;
const NARROWEST: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    centre: Place,
    /// Degrees of latitude per unit of the picture.
    scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapFrame {
    pub area: Rect,
    pub(super) view: Viewport,
    /// The view that the step asks for, unless the key is at rest.
    pub(super) asked: Option<Viewport>,
}

/// Where the user has moved the map. A key at rest keeps its view; a step's lasts while steps ask for the same.
#[derive(Default)]
pub struct MapViews {
    rest: Option<Viewport>,
    step: Option<(Viewport, Viewport)>,
}

impl MapViews {
    pub fn keep(&mut self, frame: MapFrame) {
        match frame.asked {
            Some(asked) => self.step = Some((asked, frame.view)),
            None => self.rest = Some(frame.view),
        }
    }

    pub(super) fn frame(&self, area: Rect, bounds: Bounds, is_at_rest: bool) -> MapFrame {
        let fitted = Viewport::fitting(bounds, area);
        let chosen = if is_at_rest {
            self.rest
        } else {
            self.step.filter(|(asked, _)| *asked == fitted).map(|(_, chosen)| chosen)
        };
        MapFrame { area, view: chosen.unwrap_or(fitted), asked: (!is_at_rest).then_some(fitted) }
    }
}

/// Into -180 to 180.
pub fn wrapped(longitude: f64) -> f64 {
    (longitude + 180.0).rem_euclid(360.0) - 180.0
}

impl Viewport {
    fn fitting(bounds: Bounds, area: Rect) -> Self {
        let centre = Place {
            longitude: bounds.west.midpoint(bounds.east),
            latitude: bounds.south.midpoint(bounds.north),
        };
        let refit = |view: Self, _| {
            let wide = (bounds.east - bounds.west) * squeeze(view.centre.latitude) / f64::from(area.width);
            Self { centre, scale: wide.max((bounds.north - bounds.south) / f64::from(area.height)) * 1.08 }
                .within_world(area)
        };
        // Near a pole the view is pushed towards the equator, where the same longitudes need more room.
        (0..12).fold(Self { centre, scale: 0.0 }, refit)
    }

    fn within_world(self, area: Rect) -> Self {
        let scale =
            self.scale.clamp(FINEST, (360.0 / f64::from(area.width)).max(180.0 / f64::from(area.height)));
        let slack = (90.0 - scale * f64::from(area.height) / 2.0).max(0.0);
        Self {
            centre: Place {
                longitude: wrapped(self.centre.longitude),
                latitude: self.centre.latitude.clamp(-slack, slack),
            },
            scale,
        }
    }
}

/// How much shorter a degree of longitude is drawn than one of latitude.
fn squeeze(latitude: f64) -> f64 {
    libm::cos(latitude.to_radians()).max(NARROWEST)
}

impl MapFrame {
    fn degrees_per_unit(&self) -> (f64, f64) {
        (self.view.scale / squeeze(self.view.centre.latitude), self.view.scale)
    }

    /// The longitudes run on past 180 rather than wrap.
    pub fn visible(&self) -> Bounds {
        let (across, along) = self.degrees_per_unit();
        let Place { longitude, latitude } = self.view.centre;
        let across = across * f64::from(self.area.width) / 2.0;
        let along = along * f64::from(self.area.height) / 2.0;
        Bounds {
            west: longitude - across,
            east: longitude + across,
            south: latitude - along,
            north: latitude + along,
        }
    }

    /// The part of the coastline's path that shows, as an SVG viewBox.
    pub fn land_view(&self) -> String {
        let seen = self.visible();
        [seen.west, -seen.north, seen.east - seen.west, seen.north - seen.south]
            .map(|degrees| (degrees * 10.0).to_string())
            .join(" ")
    }

    /// From west to east in the middle of the map.
    pub fn metres_per_unit(&self) -> f64 {
        self.degrees_per_unit().0 * sphere::metres_per_degree(self.view.centre.latitude)
    }

    /// The longitude is taken as it is, so 190 is to the right of 170.
    pub(super) fn project(&self, longitude: f64, latitude: f64) -> Point {
        let (across, along) = self.degrees_per_unit();
        let (x, y) = self.area.centre();
        (
            x + ((longitude - self.view.centre.longitude) / across) as f32,
            y - ((latitude - self.view.centre.latitude) / along) as f32,
        )
    }

    /// What to add to a longitude to bring it nearest to the middle of the map.
    pub(super) fn turn(&self, longitude: f64) -> f64 {
        ((self.view.centre.longitude - longitude) / 360.0).round() * 360.0
    }

    pub(super) fn point(&self, place: Place) -> Point {
        self.project(place.longitude + self.turn(place.longitude), place.latitude)
    }

    /// The nearest place that Redis can store.
    pub fn place_at(&self, (x, y): Point) -> Place {
        let (across, along) = self.degrees_per_unit();
        let (middle_x, middle_y) = self.area.centre();
        Place {
            longitude: wrapped(self.view.centre.longitude + f64::from(x - middle_x) * across),
            latitude: (self.view.centre.latitude - f64::from(y - middle_y) * along)
                .clamp(WORLD.south.ceil(), WORLD.north.floor()),
        }
    }

    pub fn dragged(self, (right, down): Point) -> Self {
        let (across, along) = self.degrees_per_unit();
        let Place { longitude, latitude } = self.view.centre;
        let centre = Place {
            longitude: longitude - f64::from(right) * across,
            latitude: latitude + f64::from(down) * along,
        };
        Self { view: Viewport { centre, ..self.view }.within_world(self.area), ..self }
    }

    /// What is at `fixed` stays there.
    pub fn zoomed(self, factor: f32, fixed: Point) -> Self {
        let (x, y) = (fixed.0 - self.area.centre().0, fixed.1 - self.area.centre().1);
        let centred = self.dragged((-x, -y)).view;
        let pushed_back = Self { view: centred, ..self }.point(self.place_at(fixed));
        let view = Viewport { scale: centred.scale / f64::from(factor), ..centred }.within_world(self.area);
        let rest = |pushed: f32, middle: f32| (pushed - middle) * (centred.scale / view.scale) as f32;
        Self { view, ..self }.dragged((
            x - rest(pushed_back.0, self.area.centre().0),
            y - rest(pushed_back.1, self.area.centre().1),
        ))
    }
}
