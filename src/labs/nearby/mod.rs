//! Shops and drivers round one spot in Shanghai.

mod cells;
mod drivers;
mod searches;
mod town;

use super::slips::{self, Slip, slip};
use super::{Field, Lab, Scenario, Topic};

const SHOPS: Field = Field::whole("shops", "field.shops", "40", 5, 300);
const RADIUS: Field = Field::whole("radius", "field.radius", "1000", 200, 1500);
/// Where the reader stands, in metres from the town's west and south edges.
const EAST: Field = Field::whole("east", "nearby.east", "1600", 100, 3100);
const NORTH: Field = Field::whole("north", "nearby.north", "1600", 100, 3100);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "nearby",
    name: "lab.nearby",
    topic: Topic::Features,
    original: "shops",
    scenarios: &[
        searches::SHAPES,
        cells::SCENARIO,
        searches::NEAREST,
        drivers::SCENARIO,
        Scenario {
            question: "nearby.ask_slips",
            ..Scenario::new(["slips", "case.geo_slips", "about.slips"], &[], |_| slips::show(&SLIPS))
        },
        searches::FREE,
    ],
};

/// Settings with which each experiment on shops shows its fault.
const TELLING: &[(&str, &str)] =
    &[("shops", "40"), ("radius", "1000"), ("east", "1600"), ("north", "1600"), ("seed", "1")];

const CITIES: &str = "GEOADD g 120.16 30.27 Hangzhou 120.59 31.30 Suzhou
GEOADD g 118.80 32.06 Nanjing 121.47 31.23 Shanghai";
const SLIPS: [Slip; 5] = [
    slip("slip.latitude_first", "", "GEOADD g 31.23 121.47 Shanghai", "GEOADD g 121.47 31.23 Shanghai"),
    slip(
        "slip.swapped",
        "GEOADD g 2.35 48.86 Paris",
        "GEOADD g 52.52 13.40 Berlin\nGEODIST g Paris Berlin km",
        "GEOADD g 13.40 52.52 Berlin\nGEODIST g Paris Berlin km",
    ),
    slip(
        "slip.no_latitude",
        "",
        "GEOADD g 121.47 Shanghai 116.41 Beijing",
        "GEOADD g 121.47 31.23 Shanghai 116.41 39.90 Beijing",
    ),
    slip(
        "slip.unsorted",
        CITIES,
        "GEOSEARCH g FROMMEMBER Shanghai BYRADIUS 400 km",
        "GEOSEARCH g FROMMEMBER Shanghai BYRADIUS 400 km ASC",
    ),
    slip(
        "slip.no_paging",
        CITIES,
        "GEOSEARCH g FROMMEMBER Shanghai BYRADIUS 400 km COUNT 2 2",
        "GEOSEARCHSTORE near g FROMMEMBER Shanghai BYRADIUS 400 km STOREDIST\nZRANGE near 2 3",
    ),
];
