use zscope::engine::Reply;
use zscope::reports::verdict::{Finding, Outcome};

use super::calls::{ask, calls, click, given, parts, with_setting};
use super::{check_shape, said, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("lock");
}

/// What the journal says of a run.
#[derive(Default)]
struct Facts {
    /// Each holder, and the second at which it got the lock.
    turns: Vec<(String, i64)>,
    sales: i64,
    refused: i64,
    counter: i64,
    wrong_deletes: i64,
}

fn facts(viewer: &Viewer) -> Facts {
    let counter = ask(viewer, "HGET tickets sold").text().unwrap().parse().unwrap();
    let mut facts = Facts { counter, ..Facts::default() };
    for call in calls(viewer).iter().skip(1) {
        let has_failed = matches!(call.reply, Reply::Nil | Reply::Int(0));
        let name = call.words.iter().find(|word| ["Ana", "Bo", "Cai"].contains(&word.as_str()));
        if (call.is("SETNX") || call.has("NX")) && !has_failed {
            facts.turns.push((name.unwrap().clone(), call.second));
        } else if call.is("HSET") || call.has("'sold', ARGV") {
            facts.sales += i64::from(call.is("HSET") || !has_failed);
            facts.refused += i64::from(call.is("EVAL") && has_failed);
        }
    }
    // Follow the holder through the sentences, which must agree with the journal's turns.
    let mut turns = facts.turns.iter();
    let mut holder = None;
    for part in slides(viewer).flat_map(parts) {
        match part.key {
            "lock.takes" | "lock.takes_bare" | "lock.takes_token" => {
                assert_eq!(holder, None);
                holder = Some(turns.next().unwrap().0.as_str());
                assert_eq!(holder, Some(said(part, "name")));
            }
            "lock.expires" | "lock.frees" => assert_eq!(holder.take(), Some(said(part, "name"))),
            "lock.still_held" | "lock.held_for_ever" | "lock.renews" | "lock.is_own" => {
                assert_eq!(holder, Some(said(part, "name")))
            }
            "lock.leaves_alone" | "lock.script_refuses" | "lock.renews_late" => {
                assert_ne!(holder, Some(said(part, "name")))
            }
            "lock.nobody_holds" | "lock.already_gone" => assert_eq!(holder, None),
            "lock.deletes_another" => {
                assert_eq!(holder.take(), Some(said(part, "victim")));
                assert_ne!(said(part, "name"), said(part, "victim"));
                facts.wrong_deletes += 1;
            }
            "lock.end" => {
                assert_eq!(given(part, "sales"), Some(facts.sales));
                assert_eq!(given(part, "counter"), Some(facts.counter));
            }
            _ => {}
        }
    }
    facts
}

fn check(finding: &Finding, viewer: &Viewer) {
    let facts = facts(viewer);
    let what = *parts(&finding.sentence).last().unwrap();
    let is_broken = match what.key {
        "lock.shut_out" => {
            assert_eq!(ask(viewer, "PTTL lock"), Reply::Int(-1));
            true
        }
        "lock.gets_in" => {
            assert_eq!(facts.turns[1], ("Bo".into(), given(what, "second").unwrap()));
            false
        }
        "lock.some_deleted" | "lock.none_deleted" => {
            assert_eq!(given(what, "count").unwrap_or(0), facts.wrong_deletes);
            assert_eq!(given(what, "turns"), Some(facts.turns.len() as i64));
            facts.wrong_deletes > 0
        }
        _ => {
            assert_eq!(given(what, "sales"), Some(facts.sales));
            assert_eq!(given(what, "counter"), Some(facts.counter));
            assert_eq!(given(what, "refused").unwrap_or(0), facts.refused);
            facts.sales != facts.counter
        }
    };
    assert_eq!(finding.outcome == Outcome::Broken, is_broken);
}

#[test]
fn each_repair_mends_what_its_experiment_breaks() {
    for scenario in ["crash", "atomic", "delete", "script", "pause", "renew", "fence"] {
        assert_eq!(verdict(&Viewer::lab("lock", &[("scenario", scenario)]))[0].outcome, Outcome::Broken);
        sweep("lock", scenario, 8, |viewer| {
            assert_eq!(verdict(viewer)[1].outcome, Outcome::Sound);
            for (finding, repair) in verdict(viewer).iter().zip(["off", "on"]) {
                check(finding, &with_setting(viewer, "repair", repair));
            }
        });
    }
}

#[test]
fn free_play_tells_the_truth_after_any_click() {
    let check_both = |viewer: &Viewer| verdict(viewer).iter().for_each(|finding| check(finding, viewer));
    sweep("lock", "free", 12, check_both);
    for design in ["setnx", "px", "renewed", "fenced"] {
        for step in 0..8 {
            let mut viewer = Viewer::lab("lock", &[("scenario", "free"), ("design", design)]);
            click(&mut viewer, step, "freeze_holder", step % 2);
            click(&mut viewer, step + 4, "crash_holder", step % 3);
            check_both(&viewer);
            assert!(design != "fenced" || verdict(&viewer).iter().all(|one| one.outcome == Outcome::Sound));
        }
    }
}
