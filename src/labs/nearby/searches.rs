//! GEOSEARCH by radius and by box, and for the nearest few.

use super::town::{Found, Town, found, has};
use super::{EAST, NORTH, RADIUS, SEED, SHOPS, TELLING, cells};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::plan::Plan;
use crate::reports::slide::{Body, Mark, Panel, Spot, row};
use crate::reports::verdict::Finding;
use crate::words::{Say, phrase};

const COUNT: Field = Field::whole("count", "nearby.wanted", "4", 1, 10);
const SHAPE: Field =
    Field::choice("shape", "nearby.shape", &[("circle", "nearby.by_radius"), ("box", "nearby.by_box")]);
const GRID: Field =
    Field::choice("grid", "nearby.grid", &[("hidden", "nearby.grid_hidden"), ("shown", "nearby.grid_shown")]);

pub const SHAPES: Scenario = Scenario {
    question: "nearby.ask_shops",
    controls: &["radius", "shops"],
    ..Scenario::new(["shops", "case.shops", "about.shops"], &[SHOPS, RADIUS, EAST, NORTH, SEED], shapes)
};
pub const NEAREST: Scenario = Scenario {
    question: "nearby.ask_count",
    controls: &["count", "shops"],
    ..Scenario::new(
        ["count", "case.count", "about.count"],
        &[COUNT, SHOPS, Field { default: "1400", ..RADIUS }, EAST, NORTH, SEED],
        nearest,
    )
};
pub const FREE: Scenario = Scenario {
    question: "nearby.ask_free",
    controls: &["shape", "grid"],
    ..Scenario::new(
        ["free", "case.free", "nearby.about_free"],
        &[SHAPE, GRID, SHOPS, RADIUS, EAST, NORTH, SEED],
        free,
    )
};

const SHAPES_CODE: &str = "code.shops";
const NEAREST_CODE: &str = "code.count_any";

const CIRCLE_LEGEND: &[(Mark, &str)] = &[(Mark::Plain, "nearby.shop"), (Mark::Answer, "nearby.in_reach")];
const BOX_LEGEND: &[(Mark, &str)] =
    &[(Mark::Plain, "nearby.shop"), (Mark::Answer, "nearby.in_reach"), (Mark::Bad, "nearby.too_far")];
const ANY_LEGEND: &[(Mark, &str)] = &[(Mark::Answer, "nearby.nearest"), (Mark::Bad, "nearby.not_nearest")];

/// A place that was found is right if it is also among `wanted`.
fn judge(name: &str, found: &[Found], wanted: &[Found]) -> Mark {
    match (has(found, name), has(wanted, name)) {
        (true, true) => Mark::Answer,
        (true, false) => Mark::Bad,
        (false, _) => Mark::Plain,
    }
}

fn count_missing(from: &[Found], among: &[Found]) -> usize {
    from.iter().filter(|place| !has(among, &place.name)).count()
}

/// In whole metres.
fn furthest(found: &[Found]) -> f64 {
    found.last().map_or(0.0, |place| place.metres.round())
}

fn reply_table(title: &dyn Say, found: &[Found], wanted: &[Found]) -> Panel {
    let rows = found
        .iter()
        .map(|place| row![Mark::Bad.when(!has(wanted, &place.name)); place.name, place.metres.round()]);
    Panel::table(title, &["nearby.shop", "column.metres"], rows.collect()).at(Spot::Evidence)
}

fn search_panels(town: &Town, plan: Plan, found: &[Found], circled: &[Found]) -> Vec<Panel> {
    let mut panels = town.panels(plan);
    panels.push(reply_table(&phrase!("nearby.found"), found, circled));
    panels
}

fn box_plan(town: &Town, boxed: &[Found], circled: &[Found]) -> Plan {
    Plan { has_box: true, ..town.plan(BOX_LEGEND, &|shop| judge(shop, boxed, circled)) }
}

fn circle_finding(town: &Town, circled: &[Found]) -> Finding {
    let radius = town.radius();
    let Some(first) = circled.first() else { return Finding::sound(phrase!("nearby.circle_empty", radius)) };
    Finding::sound(phrase!(
        "nearby.circle_finds",
        radius,
        count = circled.len(),
        shop = first.name,
        metres = first.metres.round()
    ))
}

fn shapes(form: &Form) -> Result<Timeline, Refusal> {
    let mut town = Town::with_shops(form)?;
    let radius = town.radius();
    // They are marked from the first step on, so that a drag shows what it does.
    let in_reach = found(&town.timeline.peek(town.query(town.circle())));
    let plan = town.plan(CIRCLE_LEGEND, &|shop| Mark::Answer.when(has(&in_reach, shop)));
    let sentence = phrase!("nearby.start", shops = plan.places.len());
    town.timeline.present(sentence, (SHAPES_CODE, 0), town.panels(plan.clone()));

    let circled = town.search(town.circle());
    let panels = search_panels(&town, plan, &circled, &circled);
    town.timeline.present(phrase!("nearby.circle", radius, count = circled.len()), (SHAPES_CODE, 1), panels);

    let boxed = town.search(town.square());
    let more = count_missing(&boxed, &circled);
    let panels = search_panels(&town, box_plan(&town, &boxed, &circled), &boxed, &circled);
    town.timeline.present(phrase!("nearby.box", more), (SHAPES_CODE, 2), panels);

    let by_box = if more > 0 {
        Finding::broken(phrase!("nearby.box_adds", more, radius, metres = furthest(&boxed)))
    } else {
        Finding::not_shown(phrase!("nearby.box_same"), TELLING)
    };
    town.timeline.verdict = vec![by_box, circle_finding(&town, &circled)];
    Ok(town.timeline)
}

fn nearest(form: &Form) -> Result<Timeline, Refusal> {
    let mut town = Town::with_shops(form)?;
    for count in 1..=form.whole(&COUNT)? {
        let any = town.search([town.circle(), argv!["COUNT", count, "ANY"]].concat());
        let nearest = town.search([town.circle(), argv!["COUNT", count]].concat());
        let missed = count_missing(&nearest, &any);
        let map = |title, found: &[Found]| {
            Panel::new(
                &phrase!(title, count),
                Body::Plan(town.plan(ANY_LEGEND, &|shop| judge(shop, found, &nearest))),
            )
        };
        let panels = vec![
            Panel { is_sound: (missed > 0).then_some(false), ..map("nearby.any_title", &any) },
            map("nearby.count_title", &nearest).sound(true),
            reply_table(&format!("COUNT {count} ANY"), &any, &nearest),
            reply_table(&format!("COUNT {count}"), &nearest, &nearest),
        ];
        let sentence = phrase!(if missed > 0 { "nearby.any" } else { "nearby.any_lucky" }, count, missed);
        town.timeline.present(sentence, (NEAREST_CODE, 0), panels);
        town.timeline.verdict = nearest_verdict(count, &any, &nearest);
    }
    Ok(town.timeline)
}

fn nearest_verdict(count: u32, any: &[Found], nearest: &[Found]) -> Vec<Finding> {
    const SHOWING: &[(&str, &str)] = &[
        ("count", "4"),
        ("shops", "40"),
        ("radius", "1400"),
        ("east", "1600"),
        ("north", "1600"),
        ("seed", "1"),
    ];
    let missed = count_missing(nearest, any);
    let with_any = if missed > 0 {
        Finding::broken(phrase!("nearby.any_misses", count, missed, metres = furthest(any)))
    } else {
        Finding::not_shown(phrase!("nearby.any_same", count), SHOWING)
    };
    let without = if nearest.is_empty() { "nearby.count_empty" } else { "nearby.count_finds" };
    vec![with_any, Finding::sound(phrase!(without, count, found = nearest.len(), metres = furthest(nearest)))]
}

fn free(form: &Form) -> Result<Timeline, Refusal> {
    let mut town = Town::with_shops(form)?;
    let is_box = form.choice(&SHAPE) == "box";
    let circled = found(&town.timeline.peek(town.query(town.circle())));
    let shops = town.search(if is_box { town.square() } else { town.circle() });
    let mut plan = if is_box {
        box_plan(&town, &shops, &circled)
    } else {
        town.plan(CIRCLE_LEGEND, &|shop| Mark::Answer.when(has(&shops, shop)))
    };
    if form.choice(&GRID) == "shown" {
        cells::overlay(&mut plan, &cells::round(&town, is_box), usize::MAX);
    }
    let finding = phrase!("nearby.free_finds", count = shops.len(), shops = plan.places.len());
    let panels = search_panels(&town, plan, &shops, &circled);
    let (sentence, line) = if is_box {
        (phrase!("nearby.box", more = count_missing(&shops, &circled)), 2)
    } else {
        (phrase!("nearby.circle", radius = town.radius(), count = shops.len()), 1)
    };
    town.timeline.present(sentence, (SHAPES_CODE, line), panels);
    town.timeline.verdict = vec![Finding::fact(finding)];
    Ok(town.timeline)
}
