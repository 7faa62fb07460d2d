//! A lab's settings are used or refused, never ignored: from the form, from an embed, and from saved work.

use zscope::scene::WORDS;
use zscope::session::{Move, Request, Response, Screen, Session};
use zscope::words::Language;

use crate::support::viewer::Viewer;

fn pairs(texts: &[(&str, &str)]) -> Vec<(String, String)> {
    texts.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect()
}

/// The first screen, and what the author is told.
fn embed(attributes: &[(&str, &str)]) -> (Screen, String) {
    let (mut session, outcome) = Session::embedded(&pairs(attributes));
    while matches!(session.handle(Request::Work), Response::Progress(_)) {}
    let Response::Screen(screen) = session.handle(Request::Move(Move::ToStep(0))) else { panic!() };
    (*screen, outcome.err().map(|why| WORDS.text(Language::English, &why)).unwrap_or_default())
}

/// A setting of the window lab, and two things that its refusal says: the name, and one that is known.
const UNKNOWN: [((&str, &str), [&str; 2]); 3] = [
    (("scenario", "fault"), ["no scenario called “fault”", "faults"]),
    (("limt", "7"), ["no setting called “limt”", "limit"]),
    (("traffic", "heavy"), ["(traffic) cannot be “heavy”", "Its choices are: "]),
];

#[test]
fn a_refused_setting_goes_back_to_the_value_in_use() {
    let mut viewer = Viewer::lab("red-packet", &[("total", "900")]);
    let before = viewer.screen.controls.clone();
    for text in ["12.5", "5"] {
        assert_eq!(viewer.set("total", text).controls, before);
        assert_ne!(viewer.problem(), "");
    }
    // The refused text does not stand in the way of the next change.
    assert_eq!(viewer.set("seed", "3").problem, None);
    assert!(viewer.labels().contains(&"A packet of ¥9.00"));
}

#[test]
fn the_form_refuses_what_it_does_not_know_and_changes_nothing() {
    let mut viewer = Viewer::lab("window", &[]);
    let before = viewer.screen.controls.clone();
    for (setting, parts) in UNKNOWN {
        let request = Request::SetFields(pairs(&[("seed", "9"), setting]));
        assert_eq!(viewer.send(request).controls, before);
        assert!(parts.iter().all(|part| viewer.problem().contains(part)), "{}", viewer.problem());
    }
    assert_eq!(viewer.screen.problem.as_ref().unwrap().field.as_deref(), Some("traffic"));

    viewer.send(Request::Language(Language::Chinese));
    viewer.set("limt", "7");
    assert!(viewer.problem().contains("没有名为“limt”的设置"));
}

#[test]
fn an_embed_names_what_it_does_not_know() {
    for (setting, parts) in UNKNOWN {
        let (_, told) = embed(&[("lab", "window"), setting]);
        assert!(parts.iter().all(|part| told.contains(part)), "{told}");
    }
    let (screen, _) = embed(&[("lab", "window"), ("limt", "7"), ("seed", "9")]);
    assert_eq!(screen.controls.text("seed"), "9");

    let (screen, told) = embed(&[("scenario", "faults"), ("commands", "PING")]);
    assert!(told.contains("“faults” needs a lab") && screen.log.lines[0].output == "PONG");
}

#[test]
fn an_embed_passes_over_its_own_attributes_and_the_sites() {
    let others =
        ["step", "autoplay", "commands", "class", "data-v-1a", "aria-label", "_ngcontent-c1", "onclick"];
    let mut attributes = vec![("lab", "window"), ("limit", "50"), ("scenario", "faults")];
    attributes.extend(others.map(|name| (name, "")));
    let (screen, told) = embed(&attributes);
    assert_eq!((screen.controls.text("limit"), &told[..]), ("50", ""));
}

#[test]
fn saved_work_that_names_something_unknown_is_not_opened() {
    let mut viewer = Viewer::playground();
    let before = viewer.finish("SET mine 1").picture.clone();
    for (version, lines, why) in [
        (1, "lab window\nset scenario fault", "no scenario called “fault”"),
        (1, "lab window\nset limt 7", "no setting called “limt”"),
        (1, "lab race\n\npress dance 0 0", "line 4. The scenario"),
        (2, "lab race\npress dance 0 0", "no button called “dance”"),
        (2, "lab window\nset traffic heavy", "cannot be “heavy”"),
        (2, "lab nothing", "no lab called “nothing”"),
        (2, "lab window\n> SET a 1", "Line 3 of the saved work is damaged"),
        (2, "journal 1 0 empty\npress score 0 0", "Line 3 of the saved work is damaged"),
        (2, "journal 1 0 empty\nview sideways", "Line 3 of the saved work is damaged"),
        (2, "journal 1 0 empty\ncolour red", "starts with “colour”"),
    ] {
        let text = format!("zscope {version}\n{lines}\nend 0 0\n");
        assert!(viewer.send(Request::Open(text)).picture == before);
        assert!(viewer.problem().contains(why), "{lines}: {}", viewer.problem());
    }
}

#[test]
fn a_saved_setting_that_is_out_of_range_is_reported() {
    let mut viewer = Viewer::playground();
    viewer.send(Request::Open("zscope 2\nlab red-packet\nset total 0\nend 0 0".into()));
    assert!(viewer.problem().contains("must be a whole number"), "{}", viewer.problem());
}

#[test]
fn an_unknown_choice_in_format_1_opens_as_the_default_that_it_ran_with() {
    let mut viewer = Viewer::playground();
    viewer.send(Request::Open("zscope 1\nlab window\nset traffic heavy seed 9\nend 0 0".into()));
    assert_eq!(viewer.problem(), "");
    assert_eq!(viewer.session.save().lines, Viewer::lab("window", &[("seed", "9")]).session.save().lines);
}
