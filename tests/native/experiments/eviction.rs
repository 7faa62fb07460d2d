use zscope::engine::Reply;
use zscope::reports::verdict::Outcome;

use super::calls::{Call, calls, given, parts, with_setting};
use super::{check_shape, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("eviction");
}

fn held(viewer: &Viewer) -> Vec<String> {
    viewer
        .session
        .journal()
        .head()
        .keyspace()
        .keys()
        .map(|key| String::from_utf8(key.name).unwrap())
        .collect()
}

fn sent(viewer: &Viewer, command: &str) -> Vec<Call> {
    calls(viewer).into_iter().filter(|call| call.is(command)).collect()
}

/// The writes that were refused, and the keys that were evicted.
fn losses(viewer: &Viewer) -> [Option<i64>; 2] {
    let writes = sent(viewer, "SET");
    let refused = writes
        .iter()
        .filter(|call| matches!(&call.reply, Reply::Error(why) if why.starts_with("OOM")))
        .count();
    [refused, writes.len() - refused - held(viewer).len()].map(|count| Some(count as i64))
}

/// Of the last so many reads.
fn hits(viewer: &Viewer, count: usize) -> i64 {
    sent(viewer, "GET").iter().rev().take(count).filter(|call| call.reply != Reply::Nil).count() as i64
}

fn rate(viewer: &Viewer, count: usize) -> Option<i64> {
    Some((100.0 * hits(viewer, count) as f64 / count as f64).round() as i64)
}

fn both(viewer: &Viewer) -> [Viewer; 2] {
    ["off", "on"].map(|repair| with_setting(viewer, "repair", repair))
}

fn told(viewer: &Viewer, name: &str) -> [Option<i64>; 2] {
    [0, 1].map(|nth| given(&verdict(viewer)[nth].sentence, name))
}

#[test]
fn writes_are_refused_when_nothing_may_be_evicted() {
    for scenario in ["full", "volatile"] {
        sweep("eviction", scenario, 8, |viewer| {
            let [[refused, evicted], [none, all]] = both(viewer).each_ref().map(losses);
            assert_eq!((told(viewer, "refused"), told(viewer, "evicted")), ([refused, none], [evicted, all]));
            assert_eq!((verdict(viewer)[0].outcome == Outcome::Broken, none), (refused > Some(0), Some(0)));
        });
    }
}

#[test]
fn a_larger_sample_comes_closer_to_true_lru() {
    let mistakes =
        |viewer: &Viewer| Some(held(viewer).iter().filter(|key| key.as_str() <= "k018").count() as i64);
    let [blind, usual] = told(&Viewer::lab("eviction", &[("scenario", "sampled")]), "wrong");
    assert!(usual < blind);
    sweep("eviction", "sampled", 6, |viewer| {
        assert_eq!(
            told(viewer, "wrong"),
            [mistakes(&with_setting(viewer, "samples", "1")), mistakes(viewer)]
        );
        let mut left: Vec<String> = (1..=54).map(|number| format!("k{number:03}")).collect();
        for sentence in slides(viewer).filter(|sentence| sentence.key.ends_with("true_lru")) {
            let victim = said(parts(sentence)[1], "victim");
            assert_eq!(said(sentence, "oldest"), left[0]);
            assert_eq!(sentence.key == "evict.as_true_lru", victim == left[0]);
            left.retain(|key| key != victim);
        }
        assert!(left.len() == 36 && held(viewer).iter().all(|key| left.contains(key)));
    });
}

#[test]
fn a_scan_flushes_lru_and_not_lfu() {
    let [lru, lfu] = told(&Viewer::lab("eviction", &[("scenario", "scan")]), "misses");
    assert!(lru == Some(18) && lfu <= Some(2), "{lru:?} {lfu:?}");
    sweep("eviction", "scan", 6, |viewer| {
        let misses = both(viewer).map(|run| Some(18 - hits(&run, 18)));
        assert_eq!(told(viewer, "misses"), misses);
        assert_eq!(verdict(viewer)[0].outcome == Outcome::Broken, misses[0] > Some(0));
    });
}

#[test]
fn only_a_logarithmic_counter_tells_busy_keys_apart() {
    sweep("eviction", "counter", 4, |viewer| {
        let counters: Vec<_> = sent(viewer, "OBJECT").iter().rev().map(|call| call.reply.int()).collect();
        assert_eq!(
            (told(viewer, "more"), told(viewer, "fewer")),
            ([Some(255), counters[0]], [Some(255), counters[1]])
        );
        assert_eq!(verdict(viewer)[1].outcome == Outcome::Sound, setting(viewer, "factor") > 0.0);
    });
}

#[test]
fn decay_makes_way_for_new_favourites() {
    sweep("eviction", "decay", 5, |viewer| {
        let runs = both(viewer);
        let [kept, decayed] =
            runs.each_ref().map(|run| held(run).iter().filter(|key| key.starts_with('o')).count());
        assert!(kept >= 14 && decayed <= 8, "{kept} {decayed}");
        let rates = runs.map(|run| rate(&run, 8 * 18));
        assert!(told(viewer, "rate") == rates && rates[0] < rates[1]);
    });
}

#[test]
fn free_play_gives_the_hit_rate_of_its_run() {
    sweep("eviction", "free", 8, |viewer| {
        let own = &verdict(viewer)[0].sentence;
        assert_eq!(given(own, "rate"), rate(viewer, 400));
        assert_eq!([given(own, "refused"), given(own, "evicted")], losses(viewer));

        // True LRU hits if fewer keys than it holds were asked for since the same key last was.
        let keys: Vec<String> = sent(viewer, "GET").into_iter().map(|call| call.words[1].clone()).collect();
        let is_hit = |nth: &usize| {
            keys[..*nth].iter().rposition(|key| *key == keys[*nth]).is_some_and(|last| {
                let since: std::collections::BTreeSet<_> = keys[last..*nth].iter().collect();
                (since.len() as f64) < setting(viewer, "room")
            })
        };
        let exact = (0..keys.len()).filter(is_hit).count() as f64 / 4.0;
        assert_eq!(told(viewer, "rate")[1], Some(exact.round() as i64));
    });
}
