//! A geofence: who is inside now, less who was inside before.

use super::town::{Town, words};
use super::{EAST, NORTH, RADIUS, SEED};
use crate::labs::timeline::argv;
use crate::labs::{Form, Refusal, Scenario, Timeline, name};
use crate::reports::plan::Metres;
use crate::reports::slide::{Mark, Panel, Row, Spot, row};
use crate::reports::verdict::Finding;
use crate::words::phrase;

pub const SCENARIO: Scenario = Scenario {
    question: "nearby.ask_drivers",
    controls: &["radius"],
    ..Scenario::new(["drivers", "case.drivers", "about.drivers"], &[RADIUS, EAST, NORTH, SEED], start)
};

const CODE: &str = "code.drivers";
const DRIVERS: u32 = 5;
const ROUNDS: u32 = 16;
const ROUND_SECONDS: u32 = 30;
const LEGEND: &[(Mark, &str)] = &[
    (Mark::Good, "nearby.entered"),
    (Mark::Answer, "nearby.inside"),
    (Mark::Bad, "nearby.left"),
    (Mark::Faint, "nearby.outside"),
];
const SHOWING: &[(&str, &str)] = &[("radius", "1000"), ("east", "1600"), ("north", "1600"), ("seed", "1")];

/// Straight from somewhere in town to about the opposite side.
struct Trip {
    from: Metres,
    drift: Metres,
}

impl Trip {
    fn at(&self, done: f64) -> Metres {
        let along = |from: f64, drift: f64| from + (drift / 2.0 - 1.5 * from) * done;
        Metres {
            east: along(self.from.east, self.drift.east),
            north: along(self.from.north, self.drift.north),
        }
    }
}

/// What one look at the fence found.
struct Round {
    inside: Vec<String>,
    entered: Vec<String>,
    left: Vec<String>,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut town = Town::empty(form, "drivers")?;
    let trips: Vec<_> =
        (0..DRIVERS).map(|_| Trip { from: town.anywhere(), drift: town.anywhere() }).collect();
    let mut alarms = Vec::new();
    let mut sightings = 0;
    let mut entries = 0;
    for nth in 0..=ROUNDS {
        town.timeline.now += i64::from(ROUND_SECONDS) * 1000;
        let mut moves = argv!["GEOADD", town.key];
        for (number, trip) in (0..).zip(&trips) {
            moves.extend(words(trip.at(f64::from(nth) / f64::from(ROUNDS))));
            moves.push(name(number).into_bytes());
        }
        town.timeline.send(moves);
        let round = look(&mut town);
        sightings += round.inside.len();
        entries += round.entered.len();
        let time = format!("{} s", ROUND_SECONDS * nth);
        for driver in &round.entered {
            alarms.insert(0, row![Mark::Good; time, driver, phrase!("nearby.entered")]);
        }
        for driver in &round.left {
            alarms.insert(0, row![Mark::Bad; time, driver, phrase!("nearby.left")]);
        }
        present(&mut town, &round, &alarms);
    }
    let naive = if sightings > entries {
        Finding::broken(phrase!("nearby.alarm_repeats", sightings, entries))
    } else {
        Finding::not_shown(phrase!("nearby.no_one_stays"), SHOWING)
    };
    let compared = phrase!("nearby.alarm_once", entries, exits = alarms.len() - entries);
    town.timeline.verdict = vec![naive, Finding::sound(compared)];
    Ok(town.timeline)
}

fn look(town: &mut Town) -> Round {
    let search = [
        argv!["GEOSEARCHSTORE", "now", town.key, "FROMLONLAT"],
        words(town.centre()),
        argv!["BYRADIUS", town.radius(), "m"],
    ];
    let timeline = &mut town.timeline;
    timeline.send(search.concat());
    let entered = timeline.send(argv!["ZDIFF", 2, "now", "before"]).texts();
    let left = timeline.send(argv!["ZDIFF", 2, "before", "now"]).texts();
    timeline.send(argv!["ZRANGESTORE", "before", "now", 0, -1]);
    Round { inside: timeline.peek(argv!["ZRANGE", "now", 0, -1]).texts(), entered, left }
}

fn present(town: &mut Town, Round { inside, entered, left }: &Round, alarms: &[Row]) {
    let mark = |driver: &str| {
        for (drivers, mark) in [(entered, Mark::Good), (inside, Mark::Answer), (left, Mark::Bad)] {
            if drivers.iter().any(|other| other == driver) {
                return mark;
            }
        }
        Mark::Faint
    };
    let mut panels = town.panels(town.plan(LEGEND, &mark));
    let head = &["column.time", "nearby.driver", "column.event"];
    panels.push(Panel::table(&phrase!("nearby.alarms"), head, alarms.to_vec()).at(Spot::Evidence));
    let (words, line) = match (entered.is_empty(), left.is_empty()) {
        (true, true) => ("nearby.moved", 0),
        (false, true) => ("nearby.enters", 2),
        (true, false) => ("nearby.leaves", 3),
        (false, false) => ("nearby.crosses", 2),
    };
    let sentence = phrase!(words, entered = entered.join(", "), left = left.join(", "), count = inside.len());
    town.timeline.present(sentence, (CODE, line), panels);
}
