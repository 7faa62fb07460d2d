//! The measured faults of popular recipes, each beside its repair, as the labs show them.

use zscope::engine::{Engine, Reply};
use zscope::labs::red_packet::statistics::Tally;
use zscope::labs::{self, Form, LabReport};
use zscope::reports::red_packet::{Bound, Rule};
use zscope::reports::slide::{Amount, Body, Slide};
use zscope::scene::WORDS;
use zscope::session::{Move, Request};
use zscope::words::{Arg, Language};

use crate::support::viewer::Viewer;

type Fields<'a> = &'a [(&'a str, &'a str)];

fn slides(id: &str, scenario: &str, fields: Fields) -> Vec<Slide> {
    let mut form = Form::new(labs::find(id).unwrap());
    [("scenario", scenario)].iter().chain(fields).for_each(|(id, text)| form.set(id, text).unwrap());
    let mut timeline = (form.scenario.start)(&form).unwrap();
    while let Some(job) = &mut timeline.job {
        if let std::task::Poll::Ready(done) = job.work() {
            timeline = done.unwrap();
        }
    }
    timeline
        .step_groups
        .into_iter()
        .filter_map(|group| if let Some(LabReport::Slide(slide)) = group.report { Some(slide) } else { None })
        .collect()
}

fn spell(arg: &Arg) -> String {
    match arg {
        Arg::Text(text) => text.clone(),
        Arg::Phrase(phrase) => WORDS.text(Language::English, phrase),
    }
}

fn said(slide: &Slide) -> String {
    WORDS.text(Language::English, &slide.sentence)
}

fn rows(slide: &Slide, panel: usize) -> Vec<String> {
    let Body::Table(_, rows) = &slide.panels[panel].body else { panic!() };
    rows.iter().map(|row| row.cells.iter().map(spell).collect::<Vec<_>>().join(" ")).collect()
}

fn values(slide: &Slide, panel: usize) -> Vec<f64> {
    let (Body::Figures(amounts) | Body::Bars(amounts) | Body::Stack(amounts)) = &slide.panels[panel].body
    else {
        panic!()
    };
    amounts.iter().map(|amount: &Amount| amount.value).collect()
}

fn last(id: &str, scenario: &str, fields: Fields) -> Slide {
    slides(id, scenario, fields).pop().unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, slack: f64) {
    assert!((value - expected).abs() <= slack, "{value} is not {expected}");
}

#[test]
fn on_a_leaderboard() {
    let neighbours = slides("leaderboard", "neighbours", &[]);
    assert_eq!((rows(&neighbours[0], 1).len(), rows(&neighbours[0], 2).len()), (0, 3));
    assert!(rows(&neighbours[2], 1).last().unwrap().starts_with("1 "));

    let ties = slides("leaderboard", "ties", &[]);
    let first = said(&ties[0]).split(' ').next().unwrap().to_owned();
    assert_eq!(
        (&rows(&ties[6], 1)[3], &rows(&ties[6], 2)[0]),
        (&format!("4 001:{first} 100"), &format!("1 {first} 100998"))
    );

    let composite = slides("leaderboard", "composite", &[]);
    assert_eq!(rows(&composite[0], 0), ["mei 5, 10000 60000 6, 0", "bo 6, 0 60000 6, 0"]);
    let outcomes: Vec<_> = composite[1..].iter().map(|slide| slide.sentence.key).collect();
    assert_eq!(outcomes, ["composite.collapses", "composite.collapses", "composite.exact"]);

    let retries = last("leaderboard", "retries", &[("lost", "100")]);
    for (panel, times) in [(1, 2), (2, 1)] {
        for row in rows(&retries, panel) {
            let numbers: Vec<u32> = row.split(' ').filter_map(|word| word.parse().ok()).collect();
            assert_eq!(numbers[0], times * numbers[1]);
        }
    }
    for (change, by_offset) in [("enters", 9), ("leaves", 7)] {
        let paging = last("leaderboard", "paging", &[("change", change)]);
        assert_eq!((rows(&paging, 1).len(), rows(&paging, 2).len()), (by_offset, 8));
    }
}

#[test]
fn in_a_window() {
    assert_eq!(rows(&last("window", "faults", &[]), 0), ["as set up 1000 0 1000", "repaired 100 900 100"]);
    let counting = [("member", "unique"), ("counts", "all"), ("traffic", "steady")];
    assert_eq!(
        rows(&last("window", "faults", &counting), 0),
        ["as set up 100 1000 100", "repaired 1000 100 100"]
    );
    assert_eq!(
        last("window", "faults", &[("member", "unique"), ("expiry", "missing")]).sentence.key,
        "limiter.lingers"
    );
    assert_eq!(
        rows(&last("window", "kinds", &[]), 0),
        ["fixed 200 0 200", "sliding log 100 100 100", "sub-windows 100 100 100", "token bucket 119 81 119"]
    );
}

#[test]
fn with_a_million_visitors() {
    let slides = slides("visitors", "crowd", &[("visitors", "1000000"), ("stray", "1000000000")]);
    let [zset, bitmap, sketch] = values(&slides[9], 1)[..] else { panic!() };
    // What MEMORY USAGE says on Redis 8.8.0, whose used_memory grows by 67 MB.
    assert_near(zset, 85_726_296.0, 1e5);
    assert_eq!((bitmap, sketch, values(&slides[10], 1)[1]), (125_000.0, 12_304.0, 125_000_001.0));
}

#[test]
fn the_sliding_counts_of_visitors_agree() {
    for slide in slides("visitors", "sliding", &[]) {
        let rows = rows(&slide, 0);
        assert_eq!(rows[0].replace("zset", "bitmap"), rows[1]);
        assert!(
            rows[2].rsplit(' ').next().unwrap().trim_end_matches('%').parse::<f64>().unwrap() < 3.0 * 0.81
        );
    }
}

fn tally(total: u32, bound: Bound, is_live: bool, packets: u32) -> Tally {
    let rule = Rule { total, people: 10, bound, is_live };
    let mut tally = Tally::new(rule);
    for shares in (0..packets).map(|seed| rule.shares(seed)) {
        assert_eq!(shares.iter().sum::<u32>(), total);
        tally.add(&shares);
    }
    tally
}

#[test]
fn the_live_packets_of_the_statistics_are_those_that_the_script_draws() {
    let bounds = [Bound::Safe, Bound::Inclusive, Bound::Rounded];
    for (seed, total) in (0..600).zip([10, 23, 100, 10_000, 100_000_000].into_iter().cycle()) {
        let rule = Rule { total, people: 10, bound: bounds[seed as usize % 3], is_live: true };
        let mut engine = Engine::new(seed.into(), 0);
        rule.opening("packet").iter().for_each(|argv| _ = engine.call(argv));
        let grab = |who: u32| {
            let argv = ["EVAL", &rule.script(), "2", "packet", "won", &who.to_string()].map(Vec::from);
            engine.call(&argv)
        };
        let shares = rule.shares(seed).into_iter().map(|share| Reply::Int(share.into()));
        assert_eq!(Vec::from_iter(shares), Vec::from_iter((0..10).map(grab)));
    }
}

#[test]
fn in_a_red_packet() {
    let zeros = |total, bound| f64::from(tally(total, bound, false, 200_000).with_zero) / 2000.0;
    for (total, inclusive, rounded, slack) in
        [(10_000, 0.061, 0.030, 0.015), (100, 6.5, 3.08, 0.2), (20, 45.0, 16.0, 1.5), (10, 99.8, 99.6, 0.4)]
    {
        assert_near(zeros(total, Bound::Inclusive), inclusive, slack);
        assert_near(zeros(total, Bound::Rounded), rounded, slack);
        assert_eq!(zeros(total, Bound::Safe), 0.0);
    }
    assert_near(f64::from(tally(100, Bound::Inclusive, true, 3000).with_zero) / 30.0, 6.5, 1.2);

    let positions = tally(10_000, Bound::Inclusive, false, 500_000).by_position();
    positions.iter().for_each(|[mean, ..]| assert_near(*mean, 1000.0, 3.0));
    [(0, 577.0), (9, 768.0)]
        .into_iter()
        .for_each(|(nth, spread)| assert_near(positions[nth][1], spread, 3.0));
    [(0, 10.1), (4, 8.8), (8, 12.1), (9, 12.1)]
        .into_iter()
        .for_each(|(nth, luck)| assert_near(positions[nth][2], luck, 0.2));

    let left = |seed: u32| {
        let end = last("red-packet", "stale", &[("seed", &seed.to_string())]);
        assert_eq!(values(&end, 3), [0.0]);
        values(&end, 1)[0]
    };
    assert_near((0..300).map(left).sum::<f64>() / 30_000.0, 34.7, 1.0);

    let refund = last("red-packet", "refund", &[]);
    assert!(
        values(&refund, 0)[3] > 0.0
            && values(&refund, 0)[3] == values(&refund, 2)[2]
            && values(&refund, 2)[3] == 0.0
    );
}

#[test]
fn a_packet_with_a_zero_is_found_and_replayed() {
    for method in ["advance", "live"] {
        let mut viewer = Viewer::lab(
            "red-packet",
            &[("scenario", "statistics"), ("packets", "10"), ("total", "100"), ("method", method)],
        );
        viewer.press("find_zero");
        assert!(viewer.sentences().iter().any(|said| said.contains("gets 0 fen")), "{method}");
    }
    let mut viewer = Viewer::lab("red-packet", &[("scenario", "statistics"), ("bound", "safe")]);
    viewer.press("find_zero");
    assert_eq!(viewer.problem(), "No one gets 0 in any of 100,000 packets.");
    assert_eq!(viewer.set("total", "20001").problem.as_ref().unwrap().field.as_deref(), Some("total"));
}

#[test]
fn the_rush_accounts_for_every_fen_at_every_step() {
    for (seed, shards) in [("1", "4"), ("2", "1"), ("3", "8")] {
        let slides = slides("red-packet-rush", "main", &[("seed", seed), ("shards", shards)]);
        assert!(slides.iter().all(|slide| values(slide, 0).iter().sum::<f64>() == 80_000.0));
        assert!(
            matches!(values(slides.last().unwrap(), 0)[..], [paid, 0.0, 0.0, refunded] if paid > 0.0 && refunded > 0.0)
        );
    }
    let guarded = slides("red-packet-rush", "main", &[]);
    for counter in 0..6 {
        assert!(
            guarded.iter().any(|slide| !rows(slide, 4)[counter].ends_with(" 0")),
            "{}",
            rows(&guarded[0], 4)[counter]
        );
    }
    let sums: Vec<f64> = slides("red-packet-rush", "main", &[("guards", "off")])
        .iter()
        .map(|slide| values(slide, 0).iter().sum())
        .collect();
    assert!(sums.iter().any(|sum| *sum != 80_000.0) && sums.last() == Some(&80_000.0));
}

#[test]
fn in_a_queue() {
    // Early, twice, lost, and wrongly acknowledged.
    for (scenario, harms) in [
        ("pop", [true, false, true, false]),
        ("read-then-zrem", [false, true, false, false]),
        ("units", [true, false, false, false]),
        ("token", [false, false, false, true]),
        ("idempotent", [false, true, false, false]),
    ] {
        let end = last("delay-queue", scenario, &[]);
        assert_eq!(
            values(&end, 1)[2..].iter().map(|count| *count > 0.0).collect::<Vec<_>>(),
            harms,
            "{scenario}"
        );
        assert_eq!(values(&end, 3), [4.0, 1.0, 0.0, 0.0, 0.0, 0.0], "{scenario}");
    }
    let end = last("priority-queue", "main", &[]);
    assert!(values(&end, 1)[0] == 0.0 && values(&end, 3)[0] > 1.0);
}

#[test]
fn the_reliable_queue_survives_a_fault_at_any_step() {
    for (step, action) in (0..24).flat_map(|step| ["kill", "stall", "failover"].map(|action| (step, action)))
    {
        let mut viewer = Viewer::lab("delay-queue", &[]);
        let before = viewer.go(Move::ToStep(step)).sentence.clone();
        let is_last = viewer.screen.position.is_at_end();
        assert!(viewer.press(action).sentence == before || is_last);
        viewer.go(Move::ToStep(u32::MAX));
        assert_eq!(
            viewer.sentence(),
            "The queue is empty: 4 done, 1 dead, 0 run twice and 0 lost.",
            "{action} at {step}"
        );
    }
}

#[test]
fn with_places_sets_and_carts() {
    assert_eq!(last("nearby", "count", &[]).sentence.key, "nearby.any");
    let cells = slides("nearby", "cells", &[]);
    assert!(
        !said(&cells[0]).contains("misses 0") && said(cells.last().unwrap()).contains(" 0 are still missing")
    );
    assert!(
        ["nearby.enters", "nearby.leaves"]
            .iter()
            .all(|key| slides("nearby", "drivers", &[]).iter().any(|slide| slide.sentence.key == *key))
    );
    assert!(
        said(&last("social", "interests", &[])).starts_with("The union picks ana")
            && said(&last("social", "interests", &[])).ends_with("picks bo.")
    );
    assert!(slides("social", "lottery", &[]).iter().any(|slide| slide.sentence.key == "social.wins_again"));
    assert!(said(&last("social", "big-sinter", &[])).contains("the same 2,000,"));
    assert_eq!(rows(&last("cart", "snapshot", &[]), 2)[0], "tea ¥45.00 ¥45.00 2");
    assert!(
        slides("cart", "shop", &[])
            .iter()
            .any(|slide| said(slide).contains("order:1 fixes today's prices: ¥215.00"))
    );
    assert!(
        slides("cart", "expiry", &[])
            .iter()
            .any(|slide| said(slide).starts_with("On day 30 the first cart expires with 3 items"))
    );

    let replies = |id| {
        slides(id, "slips", &[])
            .iter()
            .map(|slide| [0, 1].map(|side| rows(slide, side).pop().unwrap()))
            .collect::<Vec<_>>()
    };
    for [faulty, repaired] in
        ["window", "red-packet", "nearby", "social", "cart"].into_iter().flat_map(replies)
    {
        assert!(faulty != repaired && !repaired.contains("ERR"), "{faulty} {repaired}");
    }
    assert!(replies("social")[1][0].starts_with("→ CROSSSLOT") && replies("social")[3][0] == "→ (nil)");
}

#[test]
fn a_long_run_can_be_cancelled() {
    let mut viewer = Viewer::lab("red-packet", &[]);
    let fields =
        [("scenario", "statistics"), ("packets", "100000")].map(|(id, text)| (id.into(), text.into()));
    assert!(viewer.begin(Request::SetFields(fields.into())).is_busy);
    viewer.begin(Request::Work);
    viewer.send(Request::Cancel);
    assert_eq!(viewer.sentence(), "Cancelled after 1,000 packets; the charts are of those.");
}
