//! Shops and drivers round one spot in Shanghai.

mod town;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Form, Lab, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Mark, Panel, Spot, row};
use crate::structures::geohash::cover;
use crate::trace::{Coverage, Region, Tracer};
use crate::words::{Phrase, phrase};
use town::{CENTRE, Town, disc, offset, place};

const SHOPS: Field = Field::whole("shops", "field.shops", "40", 5, 300);
const RADIUS: Field = Field::whole("radius", "field.radius", "1000", 200, 1500);
const COUNT: Field = Field::whole("count", "field.count", "4", 1, 10);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "nearby",
    name: "lab.nearby",
    about: "about.nearby",
    scenarios: &[
        Scenario::new(["shops", "case.shops", "about.shops"], &[SHOPS, RADIUS, SEED], shops),
        Scenario::new(["drivers", "case.drivers", "about.drivers"], &[RADIUS, SEED], drivers),
        Scenario::new(
            ["count", "case.count", "about.count"],
            &[COUNT, SHOPS, Field { default: "1400", ..RADIUS }, SEED],
            count,
        ),
        Scenario::new(["cells", "case.cells", "about.cells"], &[SHOPS, RADIUS, SEED], cells),
        Scenario::new(["slips", "case.geo_slips", "about.slips"], &[], |_| slips::show(&SLIPS)),
    ],
};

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

const SHOPS_CODE: &str = "code.shops";

fn town(form: &Form) -> Result<(Timeline, Town, f64), Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let town = Town::new(&mut timeline, "shops", form.whole(&SHOPS)?);
    Ok((timeline, town, form.whole(&RADIUS)?.into()))
}

fn has(found: &[(String, f64)], shop: &str) -> bool {
    found.iter().any(|(name, _)| name == shop)
}

fn distances(title: Phrase, found: &[(String, f64)], mark: &dyn Fn(&str) -> Mark) -> Panel {
    let rows = found.iter().map(
        |(name, metres)| row![mark(name).when(mark(name) != Mark::Answer); name, format!("{metres:.0}")],
    );
    Panel::table(&title, &["column.member", "column.metres"], rows.collect()).at(Spot::Column(1))
}

fn shops(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, town, radius) = town(form)?;
    let mut present = |region, sentence, line, circled: &[(String, f64)]| {
        let found = if line == 0 { Vec::new() } else { town.search(&mut timeline, region) };
        let mark = |shop: &str| if line == 2 && !has(circled, shop) { Mark::Good } else { Mark::Answer };
        let mut plan = town.plan(&timeline, &|shop| mark(shop).when(has(&found, shop)));
        plan.areas.extend([disc(radius), (disc(radius).0, false, Mark::Active)].into_iter().take(line));
        let panels =
            vec![Panel::new(&town.key, Body::Plan(plan)), distances(phrase!("nearby.found"), &found, &mark)];
        timeline.present(
            phrase!(
                sentence,
                radius,
                count = found.len(),
                more = found.len() - circled.len(),
                shops = town.len
            ),
            (SHOPS_CODE, line),
            panels,
        );
        found
    };
    present(Vec::new(), "nearby.start", 0, &[]);
    let circled = present(argv!["BYRADIUS", radius, "m", "ASC"], "nearby.circle", 1, &[]);
    present(argv!["BYBOX", 2.0 * radius, 2.0 * radius, "m", "ASC"], "nearby.box", 2, &circled);
    Ok(timeline)
}

const COUNT_CODE: &str = "code.count_any";

fn count(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, town, radius) = town(form)?;
    let most = form.whole(&COUNT)?;
    for count in 1..=most {
        let [any, nearest] = [argv!["ANY"], Vec::new()].map(|any| {
            town.search(&mut timeline, [argv!["BYRADIUS", radius, "m", "ASC", "COUNT", count], any].concat())
        });
        let mut panels = Vec::new();
        for (found, title, is_sound) in
            [(&any, format!("COUNT {count} ANY"), false), (&nearest, format!("COUNT {count}"), true)]
        {
            let mark = |shop: &str| if has(&nearest, shop) { Mark::Answer } else { Mark::Bad };
            let mut plan = town.plan(&timeline, &|shop| mark(shop).when(has(found, shop)));
            plan.areas.push(disc(radius));
            panels.extend([
                Panel::new(&title, Body::Plan(plan)).sound(is_sound),
                distances(phrase!("nearby.found"), found, &mark),
            ]);
        }
        let missed = nearest.iter().filter(|(shop, _)| !has(&any, shop)).count();
        timeline.present(
            phrase!(if missed > 0 { "nearby.any" } else { "nearby.any_lucky" }, count, missed),
            (COUNT_CODE, 0),
            panels,
        );
    }
    Ok(timeline)
}

const CELLS_CODE: &str = "code.cells";

fn cells(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, town, radius) = town(form)?;
    let truth = town.search(&mut timeline, argv!["BYRADIUS", radius, "m", "ASC"]);
    let cells: Vec<_> = cover(CENTRE, Region::Circle { radius }, Tracer::OFF)
        .into_iter()
        .filter(|cell| cell.coverage == Coverage::Needed)
        .collect();
    let mut read = Vec::new();
    let mut own = None;
    for (nth, neighbour) in cells.iter().enumerate() {
        let scores = neighbour.cell.scores();
        read.extend(
            timeline
                .send(argv!["ZRANGE", town.key, scores.start, format!("({}", scores.end), "BYSCORE"])
                .texts(),
        );
        let mut plan =
            town.plan(&timeline, &|shop| match (has(&truth, shop), read.iter().any(|other| other == shop)) {
                (true, true) => Mark::Answer,
                (true, false) => Mark::Bad,
                (false, is_read) => Mark::Active.when(is_read),
            });
        plan.areas.extend(cells.iter().enumerate().map(|(other, cell)| {
            let bounds = cell.cell.bounds();
            (
                [offset(bounds.west, bounds.south), offset(bounds.east, bounds.north)],
                false,
                if other <= nth { Mark::Good } else { Mark::Faint },
            )
        }));
        plan.areas.push(disc(radius));
        let missed = truth.iter().filter(|(shop, _)| !read.contains(shop)).count();
        let first = own
            .get_or_insert_with(|| {
                Panel::new(&phrase!("nearby.own_cell"), Body::Plan(plan.clone())).sound(false)
            })
            .clone();
        let panels =
            vec![first, Panel::new(&phrase!("nearby.cells", count = nth + 1), Body::Plan(plan)).sound(true)];
        let sentence = phrase!(
            if nth == 0 { "nearby.one_cell" } else { "nearby.more_cells" },
            cells = nth + 1,
            missed,
            count = truth.len(),
            read = read.len()
        );
        timeline.present(sentence, (CELLS_CODE, 1 + nth.min(1)), panels);
    }
    Ok(timeline)
}

const DRIVERS_CODE: &str = "code.drivers";

fn drivers(form: &Form) -> Result<Timeline, Refusal> {
    const TICKS: u32 = 16;
    let radius = f64::from(form.whole(&RADIUS)?);
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let town = Town { key: "drivers", len: 5 };
    // Each drives straight from somewhere in town to about the opposite side.
    let trips: Vec<_> =
        (0..town.len).map(|_| [town::anywhere(&mut timeline), town::anywhere(&mut timeline)]).collect();
    let mut alarms = Vec::new();
    for tick in 0..=TICKS {
        timeline.now += 30_000;
        let done = f64::from(tick) / f64::from(TICKS);
        let mut moves = argv!["GEOADD", town.key];
        for (number, [from, drift]) in (0..).zip(&trips) {
            let along = |from: f64, drift: f64| from + (drift / 2.0 - 1.5 * from) * done;
            moves.extend(
                [place((along(from.0, drift.0), along(from.1, drift.1))), argv![super::name(number)]]
                    .concat(),
            );
        }
        timeline.send(moves);
        timeline.send(
            [
                argv!["GEOSEARCHSTORE", "now", town.key, "FROMLONLAT"],
                place((0.0, 0.0)),
                argv!["BYRADIUS", radius, "m"],
            ]
            .concat(),
        );
        let [entered, left] = [["now", "before"], ["before", "now"]]
            .map(|[one, other]| timeline.send(argv!["ZDIFF", 2, one, other]).texts());
        timeline.send(argv!["ZRANGESTORE", "before", "now", 0, -1]);
        let inside = timeline.peek(argv!["ZRANGE", "now", 0, -1]).texts();
        for (drivers, what, mark) in
            [(&entered, "nearby.entered", Mark::Good), (&left, "nearby.left", Mark::Bad)]
        {
            drivers.iter().for_each(|driver| {
                alarms.insert(0, row![mark; format!("{} s", 30 * tick), driver, phrase!(what)])
            });
        }
        let is_among = |drivers: &[String], driver: &str| drivers.iter().any(|other| other == driver);
        let mut plan = town.plan(&timeline, &|driver| {
            if is_among(&inside, driver) {
                Mark::Answer
            } else if is_among(&left, driver) {
                Mark::Bad
            } else {
                Mark::Active
            }
        });
        plan.areas.push(disc(radius));
        let sentence = match (&entered[..], &left[..]) {
            ([], []) => "nearby.moved",
            (_, []) => "nearby.enters",
            ([], _) => "nearby.leaves",
            _ => "nearby.crosses",
        };
        let panels = vec![
            Panel::new(&town.key, Body::Plan(plan)),
            Panel::table(
                &phrase!("nearby.alarms"),
                &["column.time", "column.member", "column.event"],
                alarms.clone(),
            )
            .at(Spot::Column(1)),
        ];
        timeline.present(
            phrase!(sentence, entered = entered.join(", "), left = left.join(", "), count = inside.len()),
            (DRIVERS_CODE, if !entered.is_empty() { 2 } else { 3 * left.len().min(1) }),
            panels,
        );
    }
    Ok(timeline)
}
