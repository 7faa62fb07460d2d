//! A key of places, the reader's search in it, and between degrees and metres from the middle of town.

use super::{EAST, NORTH, RADIUS, SEED, SHOPS};
use crate::engine::{Argv, Reply};
use crate::labs::timeline::argv;
use crate::labs::{Field, FieldKind, Form, Refusal, Timeline};
use crate::reports::plan::{self, Metres, Plan, Setting};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::structures::geohash::sphere::metres_per_degree;
use crate::trace::Place;
use crate::words::{Say, phrase};

/// Near the corner of a cell, for the usual radii.
const MIDDLE: Place = Place { longitude: 121.4673, latitude: 31.2323 };
const REACH: u32 = 1600;

pub struct Town {
    pub timeline: Timeline,
    pub key: &'static str,
    east: Setting,
    north: Setting,
    radius: Setting,
}

/// A place that a search has found.
#[derive(Clone)]
pub struct Found {
    pub name: String,
    pub metres: f64,
}

pub fn has(found: &[Found], name: &str) -> bool {
    found.iter().any(|place| place.name == name)
}

pub fn offset(longitude: f64, latitude: f64) -> Metres {
    Metres {
        east: (longitude - MIDDLE.longitude) * metres_per_degree(MIDDLE.latitude),
        north: (latitude - MIDDLE.latitude) * metres_per_degree(0.0),
    }
}

/// To five decimals, as a command gives it.
pub fn degrees(at: Metres) -> Place {
    let rounded = |degrees: f64| format!("{degrees:.5}").parse().unwrap_or(degrees);
    Place {
        longitude: rounded(MIDDLE.longitude + at.east / metres_per_degree(MIDDLE.latitude)),
        latitude: rounded(MIDDLE.latitude + at.north / metres_per_degree(0.0)),
    }
}

/// The longitude and latitude, as words of a command.
pub fn words(at: Metres) -> Argv {
    let Place { longitude, latitude } = degrees(at);
    argv![format!("{longitude:.5}"), format!("{latitude:.5}")]
}

fn setting(form: &Form, field: &Field) -> Result<Setting, Refusal> {
    let range = match field.kind {
        FieldKind::Whole { least, most } => least as f64..=most as f64,
        _ => 0.0..=0.0,
    };
    Ok(Setting { id: field.id, value: form.whole(field)?.into(), range })
}

/// Reads the reply to a search WITHDIST.
pub fn found(reply: &Reply) -> Vec<Found> {
    let pairs = reply.items().iter().flat_map(Reply::pairs);
    pairs.map(|(name, metres)| Found { name, metres }).collect()
}

impl Town {
    pub fn empty(form: &Form, key: &'static str) -> Result<Self, Refusal> {
        Ok(Self {
            timeline: Timeline::for_lab(form.whole(&SEED)?),
            key,
            east: setting(form, &EAST)?,
            north: setting(form, &NORTH)?,
            radius: setting(form, &RADIUS)?,
        })
    }

    pub fn with_shops(form: &Form) -> Result<Self, Refusal> {
        let mut town = Self::empty(form, "shops")?;
        let mut load = Vec::new();
        for number in 1..=form.whole(&SHOPS)? {
            load.push(
                [argv!["GEOADD", town.key], words(town.anywhere()), argv![format!("s{number}")]].concat(),
            );
        }
        town.timeline.load(load);
        Ok(town)
    }

    pub fn anywhere(&mut self) -> Metres {
        let mut draw = || f64::from(self.timeline.random.below(2 * REACH)) - f64::from(REACH);
        Metres { east: draw(), north: draw() }
    }

    /// Where the reader stands.
    pub fn centre(&self) -> Metres {
        Metres { east: self.east.value - f64::from(REACH), north: self.north.value - f64::from(REACH) }
    }

    pub fn radius(&self) -> f64 {
        self.radius.value
    }

    pub fn circle(&self) -> Argv {
        argv!["BYRADIUS", self.radius(), "m", "ASC"]
    }

    pub fn square(&self) -> Argv {
        argv!["BYBOX", 2.0 * self.radius(), 2.0 * self.radius(), "m", "ASC"]
    }

    pub fn query(&self, how: Argv) -> Argv {
        [argv!["GEOSEARCH", self.key, "FROMLONLAT"], words(self.centre()), how, argv!["WITHDIST"]].concat()
    }

    pub fn search(&mut self, how: Argv) -> Vec<Found> {
        found(&self.timeline.send(self.query(how)))
    }

    /// Where Redis has the places.
    pub fn plan(&self, legend: &'static [(Mark, &'static str)], mark: &dyn Fn(&str) -> Mark) -> Plan {
        let names = self.timeline.peek(argv!["ZRANGE", self.key, 0, -1]).texts();
        let mut ask = argv!["GEOPOS", self.key];
        ask.extend(names.iter().map(|name| name.clone().into_bytes()));
        let mut places = Vec::new();
        for (name, position) in names.into_iter().zip(self.timeline.peek(ask).items()) {
            if let [longitude, latitude] = position.items() {
                places.push(plan::Place {
                    at: offset(longitude.number(), latitude.number()),
                    mark: mark(&name),
                    name,
                });
            }
        }
        Plan {
            middle: Metres::default(),
            reach: f64::from(REACH) * 1.06,
            centre: self.centre(),
            east: self.east.clone(),
            north: self.north.clone(),
            radius: self.radius.clone(),
            has_box: false,
            places,
            cells: Vec::new(),
            legend,
        }
    }

    /// The sorted set behind a map, with the same places marked.
    pub fn key_panel(&self, plan: &Plan) -> Panel {
        // In a key, a bad mark would strike a member out as if it had been removed.
        let marked =
            plan.places.iter().filter(|place| !matches!(place.mark, Mark::Plain | Mark::Faint | Mark::Bad));
        let marks = marked.map(|place| (place.name.clone(), place.mark)).collect();
        Panel {
            title: phrase!("nearby.key", key = self.key).arg(),
            ..self.timeline.key_panel(self.key, marks)
        }
    }

    /// A map, and beside it the sorted set.
    pub fn panels(&self, plan: Plan) -> Vec<Panel> {
        let key = self.key_panel(&plan);
        vec![Panel::new(&"", Body::Plan(plan)).at(Spot::Column(3)), key]
    }
}
