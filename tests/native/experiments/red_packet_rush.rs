use zscope::engine::Reply;
use zscope::labs::LabReport;
use zscope::reports::slide::Body;
use zscope::reports::verdict::{Finding, Outcome};

use super::calls::{ask, calls, click, given, parts, with_setting};
use super::{check_shape, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

const LAB: &str = "red-packet-rush";

#[test]
fn has_the_shape_of_a_lab() {
    check_shape(LAB);
}

/// The sum of one number over all the sentences with these keys.
fn told(viewer: &Viewer, keys: &[&str], name: &str) -> i64 {
    let sentences = slides(viewer).flat_map(parts).filter(|part| keys.contains(&part.key));
    sentences.map(|part| given(part, name).unwrap()).sum()
}

/// Holds a finding's numbers against the journal, and returns how many requests timed out.
fn check_front(viewer: &Viewer, finding: &Finding, limit: i64) -> i64 {
    let calls = calls(viewer);
    let won = calls.iter().filter(|call| call.is("EVAL") && call.reply != Reply::Nil).count() as i64;
    let late = calls.iter().filter(|call| call.is("SREM")).count() as i64;
    let refused =
        calls.iter().filter(|call| call.is("INCR") && call.reply.int() > Some(limit)).count() as i64;
    for (name, count) in [("won", won), ("winners", won), ("late", late), ("refused", refused)] {
        assert!(given(&finding.sentence, name).is_none_or(|claimed| claimed == count), "{name}");
    }
    late
}

/// The money that each step accounts for.
fn sums(viewer: &Viewer) -> Vec<f64> {
    let mut sums = Vec::new();
    for group in &viewer.session.timeline().step_groups {
        let Some(LabReport::Slide(slide)) = &group.report else { continue };
        let Body::Bars(parts) = &slide.panels[3].body else { panic!() };
        sums.push(parts.iter().map(|part| part.value).sum());
    }
    sums
}

#[test]
fn a_second_tap_wins_only_if_nobody_checks() {
    sweep(LAB, "one", 8, |viewer| {
        for (finding, repair) in verdict(viewer).iter().zip(["off", "on"]) {
            let shares = 5 - ask(&with_setting(viewer, "repair", repair), "LLEN {rp}:pool").int().unwrap();
            assert_eq!(shares, if repair == "on" { 1 } else { setting(viewer, "taps") as i64 });
            assert_eq!(given(&finding.sentence, "shares"), Some(shares));
            assert_eq!(finding.outcome == Outcome::Broken, shares > 1);
        }
    });
}

#[test]
fn a_gateway_and_shards_spare_redis() {
    for (scenario, id, limit) in [("crowd", "repair", 25), ("shards", "shards", 70)] {
        sweep(LAB, scenario, 4, |viewer| {
            let is_repaired = !["off", "1"].contains(&viewer.screen.controls.text(id));
            let finding = &verdict(viewer)[usize::from(is_repaired)];
            let late = check_front(viewer, finding, limit);
            assert_eq!(finding.outcome == Outcome::Broken, late > 0);
            let ticks = ["rush.tick", "rush.tick_open"];
            assert_eq!(told(viewer, &ticks, "late"), late);
            assert_eq!(told(viewer, &ticks, "arrivals"), setting(viewer, "crowd") as i64);
        });
    }
}

#[test]
fn each_repair_gets_every_winner_paid_once() {
    for (scenario, event, harm) in [
        ("send", "rush.dropped", "unpaid"),
        ("twice", "rush.paid_twice", "paid_twice"),
        ("reconcile", "rush.gave_up", "unpaid"),
    ] {
        sweep(LAB, scenario, 3, |viewer| {
            let [bare, repaired] = verdict(viewer) else { panic!() };
            check_front(viewer, bare, 70);
            check_front(viewer, repaired, 70);
            assert_eq!(repaired.outcome, Outcome::Sound);
            if viewer.screen.controls.text("repair") == "on" {
                return assert_eq!(sums(viewer).last(), Some(&80_000.0));
            }
            let count = told(viewer, &[event], "count");
            assert_eq!(given(&bare.sentence, harm).unwrap_or(0), count);
            assert_eq!(bare.outcome == Outcome::Broken, count > 0);
        });
    }
}

#[test]
fn the_guarded_rush_accounts_for_every_fen_at_every_step() {
    sweep(LAB, "main", 5, |viewer| {
        for finding in verdict(viewer) {
            check_front(viewer, finding, setting(viewer, "gate") as i64);
        }
        let unpaid = given(&verdict(viewer)[1].sentence, "unpaid").unwrap_or(0);
        assert_eq!(told(viewer, &["rush.reconciled"], "unpaid"), unpaid);
        let sums = sums(viewer);
        let is_guarded = viewer.screen.controls.text("guards") == "on";
        assert!(sums.iter().all(|sum| *sum == 80_000.0 || !is_guarded));
        assert_eq!(sums.last(), Some(&80_000.0));
    });
    assert!(sums(&Viewer::lab(LAB, &[("guards", "off")])).iter().any(|sum| *sum != 80_000.0));
}

#[test]
fn a_click_stops_the_shard_that_was_clicked() {
    let mut viewer = Viewer::lab(LAB, &[("scenario", "shards")]);
    assert_eq!(verdict(&viewer)[1].outcome, Outcome::Sound);
    click(&mut viewer, 1, "stop_shard", 2);
    assert_eq!(told(&viewer, &["rush.shard_stops"], "shard"), 2);
    assert!(check_front(&viewer, &verdict(&viewer)[1], 70) > 0);
}
