//! One timeline at three levels.

use zscope::session::{Move, Request, Response, Session};
use zscope::trace::Level;

use crate::support::viewer::{Viewer, sentence};

fn has_hex(viewer: &Viewer) -> bool {
    viewer.labels().contains(&"6c 6f 77")
}

#[test]
fn changing_level_keeps_the_place_and_the_members_ids() {
    let mut viewer = Viewer::at(Level::Structure);
    viewer.run("ZADD demo:small 2 first 3 second");
    while !viewer.sentence().contains("second") || viewer.sentence().starts_with("Next") {
        viewer.go(Move::Forward);
    }
    let place = viewer.screen.position;
    for level in [Level::Data, Level::Bytes, Level::Structure] {
        let shapes = &viewer.send(Request::SetLevel(level)).picture.shapes;
        assert!(shapes.iter().any(|shape| shape.id == "demo:small/member:low"));
        assert_eq!(has_hex(&viewer), level == Level::Bytes);
        if level == Level::Data {
            assert_eq!(viewer.sentence(), "ZADD adds second with the score 3, at rank 3.");
        } else {
            assert_eq!(viewer.screen.position, place);
        }
    }
}

#[test]
fn a_step_says_what_it_cost_and_opens_those_steps() {
    let mut viewer = Viewer::at(Level::Data);
    assert_eq!(viewer.finish("ZSCORE demo:small high").cost.as_deref(), Some("Inside: walked 3 entries"));
    assert_eq!(viewer.finish("SISMEMBER demo:tags rust").cost.as_deref(), Some("Inside: 1 hash lookup"));
    let long = "x".repeat(70);
    let cost = viewer.finish(&format!("ZADD demo:small 9 {long}")).cost.clone().unwrap();
    assert!(cost.starts_with("Inside: converted to a skiplist"), "{cost}");

    viewer.run("ZADD demo:board 1 first 2 second");
    viewer.go(Move::Forward);
    viewer.go(Move::Forward);
    let levels = viewer.send(Request::LookInside).levels.unwrap();
    assert_eq!((levels.shown, levels.has_bytes), (Level::Structure, false));
    let ahead = viewer.sentences().join(" ");
    assert!(ahead.contains("second hashes to bucket") && !ahead.contains("first hashes"), "{ahead}");
}

#[test]
fn saved_work_keeps_its_level_and_older_work_opens_at_bytes() {
    for level in Level::ALL {
        let mut viewer = Viewer::at(level);
        viewer.run("ZADD demo:small 2 a 3 b");
        viewer.go(Move::Forward);
        let mut other = Viewer::at(Level::Data);
        other.send(Request::Open(viewer.session.save().write()));
        assert_eq!((other.screen.levels, other.sentence()), (viewer.screen.levels, viewer.sentence()));
    }
    let mut viewer = Viewer::at(Level::Data);
    viewer.send(Request::Open("zscope 1\njournal 1 0 demo\n> ZSCORE demo:small low\nend 1 2\n".into()));
    assert!(has_hex(&viewer));
    assert_eq!(viewer.screen.position.step_in_command, 2);
}

#[test]
fn a_block_starts_at_data_unless_it_counts_steps_or_names_a_level() {
    let cases = [
        (&[][..], Ok(Level::Data)),
        (&[("step", "3")], Ok(Level::Bytes)),
        (&[("loop", "")], Ok(Level::Bytes)),
        (&[("step", "3"), ("level", "data")], Ok(Level::Data)),
        (&[("level", " Structure")], Ok(Level::Structure)),
        (&[("level", "hex")], Err("refusal.no_level")),
    ];
    for (attributes, expected) in cases {
        let options = attributes.iter().chain(&[("commands", "ZADD z 1 a")]);
        let options: Vec<(String, String)> =
            options.map(|(name, text)| (name.to_string(), text.to_string())).collect();
        let (mut session, outcome) = Session::embedded(&options);
        let Response::Screen(screen) = session.handle(Request::Move(Move::Forward)) else { panic!() };
        let level = outcome.map(|()| screen.levels.unwrap().shown).map_err(|refusal| refusal.key);
        assert_eq!(level, expected, "{}", sentence(&screen));
    }
}

#[test]
fn the_structure_shows_what_is_sought_and_the_limit_that_was_crossed() {
    let mut viewer = Viewer::at(Level::Structure);
    let mut labels = Vec::new();
    viewer.run("ZADD demo:board 750 new\nCONFIG SET zset-max-listpack-entries 3\nZADD demo:small 2 x");
    while !viewer.screen.position.is_at_end() {
        viewer.go(Move::Forward);
        labels.extend(viewer.labels().into_iter().map(String::from));
    }
    for expected in [
        "new 750",
        "700 < 750, so go right",
        "820 > 750, so stop",
        "4 > 3, the limit zset-max-listpack-entries",
    ] {
        assert!(labels.iter().any(|label| label == expected), "{expected}");
    }
}
