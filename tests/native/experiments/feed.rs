use std::collections::{BTreeMap, BTreeSet};

use zscope::reports::verdict::Outcome;
use zscope::session::Move;

use super::journal::{click, sent};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("feed");
}

fn check_likes(viewer: &Viewer) {
    let taps = sent(viewer, &["SADD"]);
    let mut people = BTreeSet::new();
    for (tap, sentence) in taps.iter().zip(slides(viewer).skip(1)) {
        assert_eq!(sentence.key == "feed.first_tap", people.insert(&tap.words[2]));
        assert_eq!(number(sentence, "people") as usize, people.len());
    }
    let [counter, set] = verdict(viewer) else { panic!() };
    assert_eq!(counter.outcome == Outcome::Broken, taps.len() > people.len());
    assert!(taps.len() == people.len() || number(&counter.sentence, "counted") as usize == taps.len());
    assert_eq!(number(&set.sentence, "people") as usize, people.len());
}

#[test]
fn a_set_counts_each_person_once() {
    sweep("feed", "likes", 20, check_likes);
    let mut viewer = Viewer::lab("feed", &[("taps", "1")]);
    for person in ["3", "3", "0"] {
        click(&mut viewer, "like", "person", person);
        check_likes(&viewer);
    }
}

fn check_hot_list(viewer: &Viewer) {
    let now = viewer.session.timeline().now;
    // Each post's likes, of which this share is kept per hour.
    let scores = |kept: f64| {
        let mut scores = BTreeMap::<String, f64>::new();
        for like in sent(viewer, &["ZINCRBY", "likes:total"]) {
            let weight = kept.powi(((now - like.at) / 3_600_000) as i32);
            *scores.entry(like.words[3].clone()).or_default() +=
                weight * like.words[2].parse::<f64>().unwrap();
        }
        scores
    };
    let leads = |post: &str, kept| scores(kept).values().all(|score| *score <= scores(kept)[post] + 1e-9);
    let [total, hot] = verdict(viewer) else { panic!() };
    let post = said(&total.sentence, "post");
    assert!(leads(post, 1.0) && leads(said(&hot.sentence, "post"), setting(viewer, "kept") / 100.0));
    assert_eq!(
        [number(&total.sentence, "total"), number(&total.sentence, "count")],
        [scores(1.0)[post], scores(0.0)[post]]
    );
    assert_eq!(total.outcome == Outcome::Broken, !leads(post, 0.0));
    assert!(hot.outcome != Outcome::Sound || said(&hot.sentence, "post") != post);
}

#[test]
fn the_hot_list_is_led_by_the_post_that_the_verdict_names() {
    sweep("feed", "hot", 15, check_hot_list);
    let mut viewer = Viewer::lab("feed", &[("scenario", "hot")]);
    for action in ["give_likes", "next_hour", "give_likes", "give_likes", "next_hour"] {
        click(&mut viewer, action, "post", "0");
        check_hot_list(&viewer);
    }
}

/// The writes for the star's post and the reads for the feed, counted in the journal.
fn cost(viewer: &Viewer) -> [f64; 2] {
    let writes = sent(viewer, &["ZADD"]).iter().filter(|add| add.words[3].starts_with("star#")).count();
    [writes as f64, sent(viewer, &["ZRANGE"]).len() as f64]
}

#[test]
fn the_verdicts_give_each_designs_writes_and_reads() {
    for scenario in ["push", "pull", "mixed", "free"] {
        sweep("feed", scenario, 6, |viewer| {
            let fans = setting(viewer, "fans");
            let push = [fans + 1.0, 1.0];
            let pull = [1.0, setting(viewer, "friends") + 1.0];
            let mixed = if fans < 100.0 { push } else { [1.0, 2.0] };
            let own = match viewer.screen.controls.text("design") {
                "push" => push,
                "pull" => pull,
                _ => mixed,
            };
            assert_eq!(cost(viewer), own);
            assert_eq!(number(slides(viewer).last().unwrap(), "reads"), own[1]);
            for finding in verdict(viewer) {
                let expected = match finding.sentence.key {
                    "feed.push_writes" | "feed.push_reads" | "feed.few_fans" => push,
                    "feed.pull_writes" | "feed.pull_reads" | "feed.few_friends" => pull,
                    "feed.each_alone" => [push[0], pull[1]],
                    "feed.mixed_cost" => mixed,
                    _ => own,
                };
                assert_eq!(["writes", "reads"].map(|name| number(&finding.sentence, name)), expected);
            }
        });
    }
}

#[test]
fn every_design_shows_the_same_feed() {
    for design in ["push", "pull", "mixed"] {
        let mut viewer = Viewer::lab("feed", &[("scenario", "free"), ("fans", "150"), ("design", design)]);
        for author in ["star", "bo", "star"] {
            click(&mut viewer, "publish_post", "author", author);
        }
        viewer.press("open_feed");
        viewer.go(Move::ToStep(u32::MAX));
        let posts: Vec<&str> = viewer.labels().into_iter().filter(|label| label.contains('#')).collect();
        assert_eq!(posts, ["star#6", "bo#5", "star#4", "wei#3", "star#2"], "{design}");
    }
}
