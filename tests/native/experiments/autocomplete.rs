use zscope::reports::verdict::Outcome;
use zscope::session::Move;

use super::skiplist::click;
use super::{check_shape, number, said, slides, sweep, verdict};
use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;

const TYPED: [&str; 12] = ["", "a", "p", "pe", "pea", "pi", "piz", "r", "s", "北", "北京", "南宁"];

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("autocomplete");
}

/// With each text in the box. `check` also gets the words that start with it, in the order of the key.
fn type_each(scenario: &str, fields: &[(&str, &str)], check: impl Fn(&Viewer, &str, &[String])) {
    let mut viewer = Viewer::lab("autocomplete", &[&[("scenario", scenario)], fields].concat());
    for typed in TYPED {
        viewer.set("typed", typed);
        let mut words = ask(&viewer, &["ZRANGE", "words", "0", "-1"]);
        words.retain(|word| word.starts_with(typed));
        check(&viewer, typed, &words);
        if let Some(line) = viewer.screen.verdict.iter().find(|line| !line.showing.is_empty()) {
            let mut shown = Viewer::lab("autocomplete", &[&[("scenario", scenario)], fields].concat());
            shown.send(zscope::session::Request::SetFields(line.showing.clone()));
            assert!(is_broken(&shown), "{scenario} {fields:?} {typed}");
        }
    }
    sweep("autocomplete", scenario, 1, |viewer| assert!(is_broken(viewer) || scenario == "free"));
}

fn ask(viewer: &Viewer, command: &[&str]) -> Vec<String> {
    viewer
        .session
        .journal()
        .head()
        .clone()
        .call(command)
        .items()
        .iter()
        .filter_map(|item| item.text())
        .collect()
}

fn is_broken(viewer: &Viewer) -> bool {
    verdict(viewer)[0].outcome == Outcome::Broken
}

fn repaired_count(viewer: &Viewer) -> usize {
    number(&verdict(viewer).last().unwrap().sentence, "count") as usize
}

#[test]
fn a_range_gives_the_words_with_the_prefix() {
    type_each("prefix", &[], |viewer, _, words| {
        assert_eq!(repaired_count(viewer), words.len());
        assert_eq!(slides(viewer).last().unwrap().key == "complete.no_match", words.is_empty());
    });
    let mut viewer = Viewer::lab("autocomplete", &[]);
    assert!(viewer.set("typed", &"p".repeat(25)).problem.is_some());
    click(&mut viewer, "Type “pi”, the start of pita");
    assert_eq!(repaired_count(&viewer), 3);
}

#[test]
fn different_scores_spoil_the_range() {
    type_each("scores", &[], |viewer, typed, words| {
        let end = format!("[{typed}\u{10ffff}");
        let found = ask(viewer, &["ZRANGE", "scored", &format!("[{typed}"), &end, "BYLEX"]);
        let missed = words.iter().filter(|word| !found.contains(word)).count();
        let strays = found.iter().filter(|word| !words.contains(word)).count();
        assert_eq!(is_broken(viewer), missed + strays > 0);
        if is_broken(viewer) {
            assert_eq!(number(&verdict(viewer)[0].sentence, "missed") as usize, missed);
            assert_eq!(number(&verdict(viewer)[0].sentence, "strays") as usize, strays);
        }
        assert_eq!(repaired_count(viewer), words.len());
    });
}

#[test]
fn a_weak_ending_misses_the_words_that_sort_after_it() {
    let cases = [
        ("bound", "z", "z"),
        ("bound", "nothing", ""),
        ("bound", "brace", "{"),
        ("chinese", "brace", "{"),
        ("chinese", "z", "z"),
        ("chinese", "text", "ÿ"),
        ("free", "text", "ÿ"),
        ("free", "byte", "\u{10ffff}"),
    ];
    for (scenario, end, ending) in cases {
        type_each(scenario, &[("end", end)], |viewer, typed, words| {
            let missed = words.iter().filter(|word| **word > format!("{typed}{ending}")).count();
            assert_eq!(is_broken(viewer), missed > 0);
            assert!(missed == 0 || number(&verdict(viewer)[0].sentence, "missed") as usize == missed);
            assert_eq!(repaired_count(viewer), words.len());
        });
    }
}

#[test]
fn the_most_picked_word_comes_first() {
    type_each("popular", &[], |viewer, _, words| {
        let picks =
            |word: &String| slides(viewer).skip(1).filter(|slide| said(slide, "word") == word).count();
        let favourite = words.iter().rev().max_by_key(|word| picks(word));
        assert_eq!(is_broken(viewer), favourite != words.first());
        if is_broken(viewer) {
            let buried = &verdict(viewer)[0].sentence;
            assert_eq!(Some(&words[number(buried, "place") as usize - 1]), favourite);
            assert_eq!(repaired_count(viewer), picks(favourite.unwrap()));
        }
    });
    let mut viewer = Viewer::lab("autocomplete", &[("scenario", "popular")]);
    (0..4).for_each(|_| click(&mut viewer, "Pick pie"));
    assert_eq!(said(&verdict(&viewer)[1].sentence, "word"), "pie");
}

#[test]
fn long_words_and_many_stay_clear() {
    let long = "北京烤鸭北京烤鸭";
    let mut viewer = Viewer::lab("autocomplete", &[("scenario", "free"), ("end", "z"), ("typed", long)]);
    while viewer.press("add_word").problem.is_none() {}
    viewer.go(Move::ToStep(viewer.screen.position.steps - 1));
    check_on_every_screen(&mut viewer);
}
