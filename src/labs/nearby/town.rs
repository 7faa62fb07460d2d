//! A key of places, and between their degrees and metres from the centre.

use crate::engine::Argv;
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::slide::{Area, Mark, Plan};
use crate::structures::geohash::sphere::metres_per_degree;
use crate::trace::Place;

/// Near the corner of a cell, for the usual radii.
pub const CENTRE: Place = Place { longitude: 121.4673, latitude: 31.2323 };
const REACH: u32 = 1600;

pub struct Town {
    pub key: &'static str,
    pub len: u32,
}

pub fn offset(longitude: f64, latitude: f64) -> (f64, f64) {
    (
        (longitude - CENTRE.longitude) * metres_per_degree(CENTRE.latitude),
        (latitude - CENTRE.latitude) * metres_per_degree(0.0),
    )
}

/// The longitude and latitude, as words of a command.
pub fn place((east, north): (f64, f64)) -> Argv {
    let degrees = [
        CENTRE.longitude + east / metres_per_degree(CENTRE.latitude),
        CENTRE.latitude + north / metres_per_degree(0.0),
    ];
    degrees.map(|degrees| format!("{degrees:.5}").into_bytes()).into()
}

pub fn anywhere(timeline: &mut Timeline) -> (f64, f64) {
    [0; 2].map(|_| f64::from(timeline.random.below(2 * REACH)) - f64::from(REACH)).into()
}

pub fn disc(radius: f64) -> Area {
    ([(-radius, -radius), (radius, radius)], true, Mark::Active)
}

impl Town {
    pub fn new(timeline: &mut Timeline, key: &'static str, len: u32) -> Self {
        let load = (1..=len)
            .map(|number| {
                [argv!["GEOADD", key], place(anywhere(timeline)), argv![format!("s{number}")]].concat()
            })
            .collect();
        timeline.load(load);
        Self { key, len }
    }

    /// Each place that is found, with its distance.
    pub fn search(&self, timeline: &mut Timeline, how: Argv) -> Vec<(String, f64)> {
        let found = timeline.send(
            [argv!["GEOSEARCH", self.key, "FROMLONLAT"], place((0.0, 0.0)), how, argv!["WITHDIST"]].concat(),
        );
        found.items().iter().flat_map(|pair| pair.pairs()).collect()
    }

    /// Where Redis has the places.
    pub fn plan(&self, timeline: &Timeline, mark: &dyn Fn(&str) -> Mark) -> Plan {
        let all = timeline.peek(
            [
                argv!["GEOSEARCH", self.key, "FROMLONLAT"],
                place((0.0, 0.0)),
                argv!["BYRADIUS", 9, "km", "WITHCOORD"],
            ]
            .concat(),
        );
        let places = all.items().iter().filter_map(|item| {
            let name = item.items().first()?.text()?;
            let degrees = item.items().get(1)?.items();
            let mark = mark(&name);
            Some((name, offset(degrees.first()?.number(), degrees.get(1)?.number()), mark))
        });
        Plan { reach: f64::from(REACH) * 1.06, places: places.collect(), areas: Vec::new() }
    }
}
