//! A skiplist of up to two million members: its levels, and how slowly its searches grow.

use super::KEY;
use crate::engine::{Engine, Recorder};
use crate::journal::{Input, MAX_FILL};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, SHAPELY_SEED, Scenario, Timeline};
use crate::reports::skiplist::{Census, expected_hops};
use crate::reports::slide::{Amount, Body, Mark, Panel, Series, Spot};
use crate::reports::verdict::Finding;
use crate::structures::skiplist::DEFAULT_P;
use crate::trace::{Event, SkiplistEvent};
use crate::words::{grouped, phrase};

/// The mean is measured over this many members, evenly spaced.
const MEASURED_SEARCHES: usize = 250;

const MEMBERS: Field = Field::whole("members", "field.members", "100000", 1000, MAX_FILL as i64);
const SEED: Field = Field::seed(SHAPELY_SEED);

pub const LARGE: Scenario = Scenario {
    question: "skip.ask_large",
    controls: &["members"],
    ..Scenario::new(["large", "case.large", "about.large"], &[MEMBERS, SEED], start)
};

pub fn mean_hops(engine: &Engine) -> f64 {
    let mut engine = engine.clone();
    let len = engine.call(&["ZCARD", KEY]).whole() as usize;
    let hops_to = |rank: usize| {
        let member = engine.call(&argv!["ZRANGE", KEY, rank, rank]).texts().concat();
        let recorder = Recorder::on();
        engine.call_recorded(&["ZRANK", KEY, &member], &recorder);
        recorder
            .into_events()
            .events
            .iter()
            .filter(|logged| matches!(logged.event, Event::Skiplist(SkiplistEvent::Advance { .. })))
            .count()
    };
    let hops: Vec<usize> = (0..len).step_by(len.div_ceil(MEASURED_SEARCHES).max(1)).map(hops_to).collect();
    hops.iter().sum::<usize>() as f64 / hops.len().max(1) as f64
}

/// Fills a set, measuring each time that it has doubled, and then steps through commands on it.
fn start(form: &Form) -> Result<Timeline, Refusal> {
    let target = form.whole(&MEMBERS)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    Timeline::later(async move |pace| {
        timeline.prepare(Input::Fill { key: KEY.into(), count: 0 });
        let mut len = 0;
        let mut measured = Vec::new();
        let mut theory = Vec::new();
        let mut goes_on = true;
        while len < target && goes_on {
            let stop = (2 * len).max(250).min(target);
            while len < stop && goes_on {
                len = timeline.journal.fill_more(stop);
                goes_on = pace.pause(len as f32 / target as f32).await;
            }
            measured.push((libm::log10(len.into()), mean_hops(timeline.journal.head())));
            theory.push((libm::log10(len.into()), expected_hops(DEFAULT_P, len)));
        }
        sum_up(&mut timeline, &measured, &theory);
        let middle = len / 8 * 5;
        for argv in [
            argv!["ZADD", KEY, 10 * middle + 5, "new"],
            argv!["ZRANK", KEY, format!("user:{}", len / 3)],
            argv!["ZRANGE", KEY, middle, middle + 4],
        ] {
            timeline.show(Input::Command(argv));
        }
        Ok(timeline)
    })
}

fn sum_up(timeline: &mut Timeline, measured: &[(f64, f64)], theory: &[(f64, f64)]) {
    let census = Census::of(timeline.journal.head().keyspace().tower_heights(KEY.as_bytes()));
    let mean = measured.last().map_or(0.0, |(_, hops)| *hops);
    let hops = format!("{mean:.1}");
    let count = grouped(census.members());
    let plain = census.members().div_ceil(2);

    let mut levels = Vec::new();
    let mut stops = 0;
    for (below, towers) in census.heights.iter().enumerate().rev() {
        stops += towers;
        levels.push(Amount::new(
            &phrase!("skip.level", level = below + 1),
            stops.into(),
            &grouped(stops),
            Mark::Plain,
        ));
    }
    let costs = vec![
        Amount::count("chart.mean_plain", plain, Mark::Bad),
        Amount::new(&phrase!("chart.mean"), mean, &hops, Mark::Good),
    ];
    let series = vec![
        Series::line(&phrase!("chart.mean"), Mark::Active, measured),
        Series::line(&phrase!("chart.mean_theory"), Mark::Faint, theory),
    ];
    let panels = vec![
        Panel::new(&phrase!("skip.stops"), Body::Bars(levels)),
        Panel::new(&phrase!("chart.hops"), Body::Bars(costs)),
        Panel::chart(phrase!("skip.growth"), (phrase!("axis.powers"), 7.0), series).at(Spot::Evidence),
    ];
    let sentence = phrase!("chart.logarithmic", count, levels = census.heights.len());
    timeline.present(sentence, ("code.large", 1), panels);
    timeline.verdict = vec![
        Finding::broken(phrase!("skip.verdict_long_walk", count, plain = grouped(plain))),
        Finding::sound(phrase!("skip.verdict_large", hops)),
    ];
}
