use zscope::engine::Reply;
use zscope::journal::Input;
use zscope::reports::verdict::Outcome;
use zscope::session::Request;

use super::calls::{ask, given, parts, with_setting};
use super::{check_shape, number, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("expiry");
}

/// What the journal says of a run.
struct Facts {
    /// The keys that were written to expire within seconds.
    expiring: i64,
    /// Of those, how many the last DBSIZE counted.
    left: i64,
    /// How far DBSIZE fell at each cycle.
    removed: Vec<i64>,
    /// The seconds from the last deadline to the last fall.
    late: f64,
}

fn facts(viewer: &Viewer) -> Facts {
    let entries = viewer.session.journal().entries();
    let Input::Load(writes) = &entries[2].input else { panic!() };
    let lifetime = |input: &Input| {
        let Input::Command(argv) = input else { panic!() };
        String::from_utf8_lossy(&argv[4]).parse::<i64>().unwrap()
    };
    let short: Vec<i64> = writes.iter().map(lifetime).filter(|seconds| *seconds < 60).collect();
    let mut facts = Facts { expiring: short.len() as i64, left: 0, removed: Vec::new(), late: 0.0 };
    let mut held = writes.len() as i64;
    for pair in entries.windows(2) {
        let Some(Reply::Int(count)) = pair[1].reply else { continue };
        if pair[0].input == Input::Wait {
            facts.removed.push(held - count);
            if count < held {
                facts.late =
                    (pair[1].at - entries[0].at - 1000 * short.iter().max().unwrap()) as f64 / 1000.0;
            }
        }
        held = count;
    }
    facts.left = held - (writes.len() as i64 - facts.expiring);

    // The sentences account for each key that has gone, and give the true reason to go on or to stop.
    let mut told = 0;
    for part in slides(viewer).flat_map(parts) {
        match part.key {
            "expiry.round_again" => assert!(number(part, "percent") > 1.0),
            "expiry.round_enough" => assert!(number(part, "percent") <= 10.0),
            _ => {}
        }
        told += match part.key {
            "expiry.cycle" => given(part, "removed").unwrap(),
            "expiry.read_overdue" => 1,
            key if key.starts_with("expiry.round") => given(part, "expired").unwrap(),
            _ => 0,
        };
    }
    assert_eq!(Reply::Int(writes.len() as i64 - told), ask(viewer, "DBSIZE"));
    facts
}

fn both(viewer: &Viewer) -> [Facts; 2] {
    ["off", "on"].map(|repair| facts(&with_setting(viewer, "repair", repair)))
}

fn check_sampling(viewer: &Viewer, sampling: &Facts) {
    let sentence = &verdict(viewer)[1].sentence;
    assert_eq!((sampling.left, given(sentence, "left")), (0, Some(0)));
    assert_eq!(given(sentence, "cycles"), Some(sampling.removed.len() as i64));
    assert_eq!(number(sentence, "late"), sampling.late);
}

#[test]
fn unread_keys_stay_unless_redis_samples() {
    sweep("expiry", "lazy", 8, |viewer| {
        let [lazy, sampling] = both(viewer);
        let first = &verdict(viewer)[0];
        assert_eq!(lazy.left, 12 - setting(viewer, "reads") as i64);
        assert_eq!(given(&first.sentence, "left").unwrap_or(0), lazy.left);
        assert_eq!(first.outcome == Outcome::Broken, lazy.left > 0);
        check_sampling(viewer, &sampling);
    });
    sweep("expiry", "cycle", 8, |viewer| {
        let sampling = facts(viewer);
        assert_eq!(given(&verdict(viewer)[0].sentence, "left"), Some(sampling.expiring));
        check_sampling(viewer, &sampling);
    });
}

#[test]
fn more_cycles_find_a_few_keys_sooner() {
    sweep("expiry", "few", 5, |viewer| {
        let [usual, high] = both(viewer);
        assert!(usual.expiring == 8 && high.late < usual.late);
        assert_eq!(number(&verdict(viewer)[0].sentence, "late"), usual.late);
        assert_eq!(number(&verdict(viewer)[1].sentence, "late"), high.late);
    });
}

#[test]
fn varied_lifetimes_spread_the_work() {
    sweep("expiry", "together", 5, |viewer| {
        let most = both(viewer).map(|facts| facts.removed.into_iter().max());
        assert!(most[0] == Some(setting(viewer, "keys") as i64) && most[1] < most[0]);
        assert_eq!([0, 1].map(|nth| given(&verdict(viewer)[nth].sentence, "most")), most);
    });
}

#[test]
fn free_play_counts_what_is_held_after_any_press() {
    sweep("expiry", "free", 6, |viewer| {
        let mut viewer = with_setting(viewer, "repair", viewer.screen.controls.text("repair"));
        for key in 0..3 {
            let inputs = vec![("part".into(), key.to_string())];
            viewer.send(Request::PressWith { action: "action.read_key".into(), inputs });
            viewer.press("wait_second");
            let held = ask(&viewer, "DBSIZE").int().unwrap();
            let alive = ask(&viewer, "KEYS *").items().len() as i64;
            let sentence = &verdict(&viewer)[0].sentence;
            assert_eq!(
                (given(sentence, "held"), given(sentence, "overdue")),
                (Some(held), Some(held - alive))
            );
        }
        facts(&viewer);
    });
}
