use zscope::labs::{self, LabReport};
use zscope::reports::race::{Frame, Report};
use zscope::reports::verdict::Outcome;
use zscope::scene::Handle;
use zscope::session::{Move, Request};
use zscope::words::{Arg, Phrase};

use super::{check_shape, number, sweep, verdict};
use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("race");
}

fn last_frame(viewer: &Viewer) -> &Frame {
    let Some(LabReport::Race(frame)) = &viewer.session.timeline().step_groups.last().unwrap().report else {
        panic!()
    };
    frame
}

/// The whole search, with the viewer's settings but for the version and the mode.
fn search(viewer: &Viewer, scenario: &str, version: &str, mode: &str) -> Report {
    let mut fields = vec![("scenario", scenario), ("version", version), ("mode", mode)];
    fields.extend(["clients", "crashes", "seed"].map(|id| (id, viewer.screen.controls.text(id))));
    let mut other = Viewer::lab("race", &[]);
    other.send(Request::SetFields(
        fields.iter().map(|(id, text)| (id.to_string(), text.to_string())).collect(),
    ));
    other.press("find_race");
    last_frame(&other).report.unwrap()
}

fn tally(phrase: &Phrase) -> &Phrase {
    match phrase.args.iter().find(|(name, _)| ["first", "tally"].contains(name)) {
        Some((_, Arg::Phrase(inner))) => tally(inner),
        _ => phrase,
    }
}

#[test]
fn a_presets_verdict_agrees_with_the_whole_search() {
    for scenario in labs::find("race").unwrap().scenarios.iter().filter(|scenario| scenario.id != "own") {
        sweep("race", scenario.id, 4, |viewer| {
            let setting = |id| viewer.screen.controls.text(id);
            let [fault, repair] = verdict(viewer) else { panic!() };
            let can_fail = scenario.id != "lost-task" || setting("crashes") == "1";
            assert_eq!((fault.outcome == Outcome::Broken, repair.outcome), (can_fail, Outcome::Sound));
            // With four clients the whole search is slow. `tests/native/race.rs` makes it.
            if setting("clients") == "4" {
                return;
            }
            let version = if setting("mode") == "eval" { setting("version") } else { "repaired" };
            let faulty = search(viewer, scenario.id, "faulty", "application");
            let repaired = search(viewer, scenario.id, version, setting("mode"));
            for (finding, report) in [(fault, faulty), (repair, repaired)] {
                let tally = tally(&finding.sentence);
                let said = [number(tally, "failing"), number(tally, "schedules")];
                if tally.key == "race.tally" {
                    assert_eq!(said, [report.failing, report.schedules]);
                } else {
                    assert!(said[0] <= report.failing && said[1] < report.schedules);
                }
            }
        });
    }
}

#[test]
fn free_play_is_judged_by_its_order_and_then_by_its_search() {
    sweep("race", "own", 5, |viewer| {
        let outcomes: Vec<_> = verdict(viewer).iter().map(|finding| finding.outcome).collect();
        assert_eq!(outcomes, [Outcome::Sound, Outcome::Neutral]);
    });
    let mut viewer = Viewer::lab("race", &[("scenario", "own")]);
    viewer.press("find_race");
    assert!(verdict(&viewer).iter().all(|finding| finding.outcome == Outcome::Broken));
    assert_eq!(number(&verdict(&viewer)[1].sentence, "failing"), 4.0);
}

#[test]
fn an_edited_preset_loses_the_presets_words() {
    let viewer = Viewer::lab("race", &[("setup", "SET stock 0")]);
    assert_eq!(verdict(&viewer)[0].sentence.key, "race.order_holds");
}

#[test]
fn a_read_is_stale_once_another_client_has_changed_its_answer() {
    let mut viewer = Viewer::lab("race", &[("scenario", "oversold")]);
    assert!(last_frame(&viewer).stale_reads.is_empty());
    for client in [1, 2, 2] {
        let label = format!("Client {client} goes next");
        let button = viewer.screen.picture.handles.iter().find_map(|handle| match handle {
            Handle::Button(button) if button.label == label => Some(button.clone()),
            _ => None,
        });
        let button = button.unwrap();
        viewer.send(Request::for_lab(button.action, button.fields));
        viewer.go(Move::ToStep(u32::MAX));
    }
    assert!(
        viewer
            .sentence()
            .ends_with("Client 1's read is now stale: it saw \"1\", but Redis would now say \"0\".")
    );
    assert!(viewer.labels().contains(&"→ \"1\" stale!"));
}

#[test]
fn four_lanes_fit_a_phone() {
    for mode in ["application", "eval"] {
        let mut viewer = Viewer::lab("race", &[("scenario", "lost-task"), ("clients", "4"), ("mode", mode)]);
        viewer.press("find_race");
        viewer.go(Move::ToStep(0));
        check_on_every_screen(&mut viewer);
    }
}

#[test]
fn the_quick_search_finds_each_fault_among_four_clients() {
    for scenario in labs::find("race").unwrap().scenarios.iter().filter(|scenario| scenario.id != "own") {
        for crashes in ["0", "1"] {
            let viewer =
                Viewer::lab("race", &[("scenario", scenario.id), ("crashes", crashes), ("clients", "4")]);
            let can_fail = scenario.id != "lost-task" || crashes == "1";
            assert_eq!(verdict(&viewer)[0].outcome == Outcome::Broken, can_fail, "{} {crashes}", scenario.id);
        }
    }
}
