use zscope::labs::LabReport;
use zscope::reports::skiplist::{Census, expected_hops, expected_share};
use zscope::reports::verdict::Outcome;
use zscope::scene::Handle;
use zscope::session::Request;

use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("skiplist");
}

fn heights(viewer: &Viewer) -> Vec<u8> {
    viewer.session.journal().head().keyspace().tower_heights(b"board")
}

/// The textbook's search for the member at this place, from the heights alone: its hops and its drops.
fn search(heights: &[u8], place: usize) -> (usize, usize) {
    let mut level = *heights.iter().max().unwrap();
    let mut here = 0;
    let mut hops = 0;
    let mut drops = 0;
    while here < place {
        if let Some(next) = (here + 1..=place).find(|next| heights[next - 1] >= level) {
            here = next;
            hops += 1;
        } else {
            level -= 1;
            drops += 1;
        }
    }
    (hops, drops)
}

fn steps(heights: &[u8], place: usize) -> f64 {
    let (hops, drops) = search(heights, place);
    (hops + drops) as f64
}

/// Presses the part of the picture that has this label.
pub fn click(viewer: &mut Viewer, label: &str) {
    let button = viewer.screen.picture.handles.iter().find_map(|handle| match handle {
        Handle::Button(button) if button.label == label => Some(button.clone()),
        _ => None,
    });
    let button = button.unwrap_or_else(|| panic!("nothing is called {label}"));
    viewer.send(Request::for_lab(button.action, button.fields));
    assert_eq!(viewer.problem(), "");
}

fn check_race(viewer: &Viewer, place: usize) {
    let heights = heights(viewer);
    let [plain, express] = verdict(viewer) else { panic!() };
    let quick = steps(&heights, place);
    assert_eq!(number(&plain.sentence, "steps"), place as f64);
    assert_eq!(number(&express.sentence, "steps"), quick);
    assert_eq!(plain.outcome == Outcome::Broken, quick < place as f64);
    if express.outcome == Outcome::Sound {
        assert_eq!(number(&express.sentence, "skipped"), (place - search(&heights, place).0) as f64);
    }
    assert_eq!(slides(viewer).count() as f64, quick.max(place as f64) + 1.0);
    let drops = slides(viewer).filter(|slide| ["skip.overshoots", "skip.level_ends"].contains(&slide.key));
    assert_eq!(drops.count(), search(&heights, place).1);
}

#[test]
fn the_race_is_the_textbooks_search() {
    sweep("skiplist", "express", 30, |viewer| check_race(viewer, setting(viewer, "members") as usize - 1));
    let mut viewer = Viewer::lab("skiplist", &[("scenario", "express")]);
    assert_eq!(verdict(&viewer)[0].outcome, Outcome::Broken);
    for (label, place) in [("Race to chen", 1), ("Race to ivy, in the plain list", 10), ("Race to max", 16)] {
        click(&mut viewer, label);
        assert!(viewer.screen.should_play && viewer.screen.position.step == 0);
        check_race(&viewer, place);
    }
}

#[test]
fn the_flips_are_the_towers_heights() {
    sweep("skiplist", "coins", 20, |viewer| {
        let heights = heights(viewer);
        let ends = slides(viewer).filter(|slide| slide.key == "skip.flip_loses");
        assert!(ends.map(|slide| number(slide, "height") as u8).eq(heights.iter().copied()));
        let count = heights.len() as f64;
        let mean = (1..=heights.len()).map(|place| steps(&heights, place)).sum::<f64>() / count;
        let [plain, coins] = verdict(viewer) else { panic!() };
        assert_eq!(number(&plain.sentence, "steps"), (count + 1.0) / 2.0);
        assert!((number(&coins.sentence, "steps") - mean).abs() < 0.051);
        if coins.outcome == Outcome::Sound {
            assert!(number(&coins.sentence, "steps") < number(&plain.sentence, "steps"));
            assert_eq!(
                number(&coins.sentence, "tall") as usize,
                heights.iter().filter(|height| **height > 1).count()
            );
        }
    });
}

#[test]
fn the_spans_add_up_to_the_place() {
    sweep("skiplist", "spans", 30, |viewer| {
        let place = setting(viewer, "members") - 1.0;
        let last = slides(viewer).last().unwrap();
        assert_eq!(
            said(last, "sum").split(" + ").map(|span| span.parse::<f64>().unwrap()).sum::<f64>(),
            place
        );
        let rank = viewer.session.journal().head().clone().call(&["ZRANK", "board", said(last, "member")]);
        assert_eq!(rank.int(), Some(place as i64 - 1));
        assert_eq!(number(&verdict(viewer)[1].sentence, "steps"), steps(&heights(viewer), place as usize));
        for slide in slides(viewer).filter(|slide| slide.key == "skip.span_too_long") {
            assert!(number(slide, "total") > place);
        }
    });
    let mut viewer = Viewer::lab("skiplist", &[("scenario", "spans")]);
    click(&mut viewer, "Count to place 1");
    assert_eq!(said(slides(&viewer).last().unwrap(), "member"), "chen");
}

#[test]
fn the_dict_compares_few_names() {
    sweep("skiplist", "dict", 20, |viewer| {
        let [walk, dict] = verdict(viewer) else { panic!() };
        let walked = setting(viewer, "members") - 1.0;
        assert_eq!(number(&walk.sentence, "compared"), walked);
        assert!((1.0..=4.0).contains(&number(&dict.sentence, "compared")));
        assert_eq!(dict.outcome == Outcome::Sound, number(&dict.sentence, "compared") < walked);
    });
}

#[test]
fn a_large_list_takes_few_hops() {
    for members in ["1000", "4000"] {
        let mut viewer = Viewer::lab("skiplist", &[]);
        viewer.send(Request::SetFields(vec![
            ("scenario".into(), "large".into()),
            ("members".into(), members.into()),
        ]));
        let count = setting(&viewer, "members");
        let [plain, quick] = verdict(&viewer) else { panic!() };
        assert_eq!(number(&plain.sentence, "plain"), count / 2.0);
        assert!((number(&quick.sentence, "hops") / expected_hops(0.25, count as u32) - 1.0).abs() < 0.4);
        assert!(
            (expected_hops(0.25, 4 * count as u32) - expected_hops(0.25, count as u32) - 3.0).abs() < 0.1
        );
    }
}

#[test]
fn free_play_tells_the_lists_shape() {
    sweep("skiplist", "main", 5, |viewer| {
        let heights = heights(viewer);
        let shape = &verdict(viewer)[0].sentence;
        assert_eq!(number(shape, "count") as usize, heights.len());
        assert_eq!(number(shape, "levels") as u8, *heights.iter().max().unwrap());
    });
}

#[test]
fn each_offer_on_a_node_sends_the_command_that_it_shows() {
    for nth in 0..3 {
        let mut viewer = Viewer::lab("skiplist", &[]);
        let offer = viewer.screen.picture.handles.iter().find_map(|handle| match handle {
            Handle::Member(member) if member.name == "bo" => member.offers.get(nth).cloned(),
            _ => None,
        });
        let offer = offer.unwrap();
        let (action, inputs) = offer.press.unwrap();
        viewer.send(Request::PressWith { action, inputs });
        let sent = &viewer.session.journal().entries().last().unwrap().input;
        assert_eq!(*sent, zscope::journal::Input::Command(offer.command));
    }
}

fn census(p: &str, seed: u32) -> Census {
    let mut form = zscope::labs::Form::new(zscope::labs::find("skiplist").unwrap());
    for (id, text) in [("members", "99"), ("p", p), ("seed", &seed.to_string())] {
        form.set(id, text).unwrap();
    }
    let report = (form.scenario.start)(&form).unwrap().step_groups.pop().unwrap().report;
    let Some(LabReport::Skiplist(statistics)) = report else { panic!() };
    statistics.after
}

#[test]
fn measured_hops_and_heights_agree_with_theory() {
    for p in ["0.25", "0.5"] {
        let censuses: Vec<Census> = (0..60).map(|seed| census(p, seed)).collect();
        let p = p.parse().unwrap();
        let hops = censuses.iter().map(|census| census.mean_hops).sum::<f64>() / 60.0;
        let lowest = censuses.iter().map(|census| f64::from(census.heights[0])).sum::<f64>() / 6000.0;
        assert!((hops / expected_hops(p, 100) - 1.0).abs() < 0.06, "{hops}");
        assert!((lowest - expected_share(p, 1)).abs() < 0.02, "{lowest}");
    }
}

#[test]
fn a_chosen_height_is_used_once() {
    let mut viewer = Viewer::lab("skiplist", &[("member", "new"), ("score", "２５０"), ("height", "6")]);
    viewer.press("insert");
    let told = viewer.sentences();
    assert!(
        told.contains(&"No draw this time: you chose height 6.".into())
            && told[0].ends_with("ZADD board NX 250 new")
    );
    viewer.press("insert");
    viewer.set("member", "");
    viewer.set("height", "");
    viewer.press("insert");
    assert!(viewer.sentences().iter().any(|sentence| sentence.starts_with("A draw with chance 0.25 fails")));
}

#[test]
fn the_fewest_and_the_most_members_stay_clear() {
    let cases = [
        ("express", "members", "4"),
        ("express", "members", "24"),
        ("coins", "members", "24"),
        ("coins", "p", "0.5"),
        ("spans", "members", "24"),
        ("dict", "members", "12"),
    ];
    super::check_ends("skiplist", &cases);
}
