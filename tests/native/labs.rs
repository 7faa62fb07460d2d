//! What all labs share. Each one's claims are in experiments/.

use zscope::session::{Move, Request};

use crate::support::viewer::Viewer;

#[test]
fn bad_settings_are_refused_with_the_reason_and_the_lab_stays() {
    let mut viewer = Viewer::lab("red-packet", &[]);
    let picture = viewer.go(Move::ToStep(5)).picture.clone();
    for (text, reason) in [
        ("5", "5 fen cannot be split among 6 people: everyone must get at least 1 fen."),
        ("12.5", "Money in fen (100 = ¥1) must be a whole number from 1 to 100000000, not “12.5”."),
        ("1,5", "Money in fen (100 = ¥1) must be a whole number from 1 to 100000000, not “1,5”."),
    ] {
        let screen = viewer.set("total", text);
        assert!(
            screen.problem.as_ref().map(|problem| &problem.text[..]) == Some(reason)
                && screen.picture == picture,
            "{:?}",
            screen.problem
        );
    }
    for typed in ["20,000", " ２００００ ", "20 000"] {
        viewer.set("total", typed);
        assert!(viewer.labels().contains(&"A packet of ¥200.00"));
    }
    let mut viewer = Viewer::lab("leaderboard", &[("points", "many")]);
    assert_eq!(
        viewer.press("score").problem.as_ref().map(|problem| &problem.text[..]),
        Some("Redis refuses that: ERR value is not a valid float")
    );
}

#[test]
fn a_labs_command_opens_down_to_its_structure() {
    let mut viewer = Viewer::lab("window", &[]);
    let screen = viewer.go(Move::ToCommand(3)).clone();
    let zadd = screen
        .log
        .lines
        .iter()
        .rfind(|line| screen.log.current.contains(&line.entry) && line.input.starts_with("ZADD"))
        .unwrap();
    assert_eq!(viewer.send(Request::OpenEntry(zadd.entry)).title, "limit:sliding");
    assert!(viewer.sentences().iter().any(|sentence| sentence.starts_with("Write req:2 as a string")));
    assert!(viewer.send(Request::CloseEntry).picture == screen.picture);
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
