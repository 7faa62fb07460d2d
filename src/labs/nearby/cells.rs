//! What GEOSEARCH does inside, done by hand: each geohash cell is one range of scores.

use super::town::{Town, degrees, has, offset};
use super::{EAST, NORTH, RADIUS, SEED, SHOPS, TELLING};
use crate::labs::timeline::argv;
use crate::labs::{Form, Refusal, Scenario, Timeline};
use crate::reports::plan::{Cell, Plan};
use crate::reports::slide::Mark;
use crate::reports::verdict::Finding;
use crate::structures::geohash::cover;
use crate::trace::{Coverage, Neighbour, Region, Tracer};
use crate::words::phrase;

pub const SCENARIO: Scenario = Scenario {
    question: "nearby.ask_cells",
    controls: &["radius", "shops"],
    ..Scenario::new(["cells", "case.cells", "about.cells"], &[SHOPS, RADIUS, EAST, NORTH, SEED], start)
};

const CODE: &str = "code.cells";
const LEGEND: &[(Mark, &str)] =
    &[(Mark::Answer, "nearby.kept"), (Mark::Bad, "nearby.missed"), (Mark::Active, "nearby.dropped")];
/// The map is wider than the town, and further north, to hold the nine cells of the usual search.
const REACH: f64 = 2050.0;
const NORTHWARD: f64 = 330.0;

/// The reader's cell and its neighbours, in the order in which Redis reads them.
pub fn round(town: &Town, is_box: bool) -> [Neighbour; 9] {
    let radius = town.radius();
    let region = if is_box {
        Region::Box { width: 2.0 * radius, height: 2.0 * radius }
    } else {
        Region::Circle { radius }
    };
    cover(degrees(town.centre()), region, Tracer::OFF)
}

/// Puts the cells on a map. Of those that are needed, the first `read` have been read.
pub fn overlay(plan: &mut Plan, cells: &[Neighbour], read: usize) {
    plan.reach = REACH;
    plan.middle.north = NORTHWARD;
    let mut number = 0;
    for neighbour in cells {
        let (label, mark) = if neighbour.coverage == Coverage::Needed {
            number += 1;
            let label = phrase!(if number == 1 { "nearby.own_cell" } else { "nearby.cell" }, number);
            (label, Mark::Good.when(number <= read))
        } else {
            (phrase!("nearby.skipped"), Mark::Faint)
        };
        let bounds = neighbour.cell.bounds();
        let south_west = offset(bounds.west, bounds.south);
        let north_east = offset(bounds.east, bounds.north);
        plan.cells.push(Cell { south_west, north_east, label, mark });
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut town = Town::with_shops(form)?;
    let truth = town.search(town.circle());
    let count = truth.len();
    let cells = round(&town, false);
    let mut read = Vec::new();
    let mut misses = Vec::new();
    for neighbour in cells.iter().filter(|cell| cell.coverage == Coverage::Needed) {
        let scores = neighbour.cell.scores();
        let range = argv!["ZRANGE", town.key, scores.start, format!("({}", scores.end), "BYSCORE"];
        read.extend(town.timeline.send(range).texts());
        let missed = truth.iter().filter(|shop| !read.contains(&shop.name)).count();
        misses.push(missed);

        let mark = |shop: &str| match (has(&truth, shop), read.iter().any(|other| other == shop)) {
            (true, true) => Mark::Answer,
            (true, false) => Mark::Bad,
            (false, is_read) => Mark::Active.when(is_read),
        };
        let mut plan = town.plan(LEGEND, &mark);
        overlay(&mut plan, &cells, misses.len());
        let (words, line) = if misses.len() == 1 { ("nearby.one_cell", 1) } else { ("nearby.more_cells", 2) };
        let sentence = phrase!(words, cells = misses.len(), missed, count, read = read.len());
        town.timeline.present(sentence, (CODE, line), town.panels(plan));
    }

    let alone = match misses[0] {
        0 => Finding::not_shown(phrase!("nearby.cell_suffices"), TELLING),
        missed => Finding::broken(phrase!("nearby.cell_misses", missed, count)),
    };
    let missed = misses[misses.len() - 1];
    let all = phrase!(
        "nearby.cells_find",
        cells = misses.len(),
        missed,
        read = read.len(),
        shops = form.whole(&SHOPS)?
    );
    town.timeline.verdict = vec![alone, Finding::sound(all)];
    Ok(town.timeline)
}
