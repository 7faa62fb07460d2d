//! No button of a lab does nothing without a word.

use zscope::labs::LABS;
use zscope::session::{Move, Request};

use crate::support::viewer::Viewer;

fn press_at(viewer: &mut Viewer, step: u32, action: &str) -> String {
    viewer.go(Move::ToStep(step));
    viewer.press(action);
    viewer.problem().into()
}

fn all_sentences(viewer: &mut Viewer) -> Vec<String> {
    viewer.go(Move::ToStep(0));
    viewer.sentences()
}

#[test]
fn every_button_changes_the_lab_or_says_why_not() {
    for lab in &LABS {
        for scenario in lab.scenarios.iter().filter(|scenario| !scenario.actions.is_empty()) {
            let open = || Viewer::lab(lab.id, &[("scenario", scenario.id)]);
            let before = all_sentences(&mut open());
            let last = before.len() as u32 - 1;
            for action in scenario.actions {
                for step in [0, last.saturating_sub(1)] {
                    let mut viewer = open();
                    let problem = press_at(&mut viewer, step, action.trim_start_matches("action."));
                    // Picking the client that would have gone next anyway tells the same turns again.
                    // So does a search for the member that the lab opened with.
                    let may_repeat = action.starts_with("action.client_") || *action == "action.find_member";
                    let is_pick = may_repeat && viewer.screen.should_play;
                    assert!(
                        !problem.is_empty() || is_pick || all_sentences(&mut viewer) != before,
                        "{action} at step {step} of {} {}",
                        lab.id,
                        scenario.id
                    );
                }
            }
        }
    }
}

#[test]
fn a_fault_that_cannot_strike_says_why() {
    let quiet_queue = || Viewer::lab("delay-queue", &[("fault", "none")]);
    let quiet_rush = || Viewer::lab("red-packet-rush", &[("faults", "none")]);
    let last = quiet_queue().screen.position.steps - 1;
    assert!(press_at(&mut quiet_queue(), 0, "kill").starts_with("No worker is busy yet"));
    assert_eq!(press_at(&mut quiet_queue(), 1, "kill"), "");
    assert!(press_at(&mut quiet_queue(), last - 1, "failover").starts_with("It is too late"));

    let mut twice = quiet_rush();
    assert_eq!(press_at(&mut twice, 1, "duplicate"), "");
    assert_eq!(press_at(&mut twice, 1, "duplicate"), "That fault already strikes at this point.");
    let last = quiet_rush().screen.position.steps - 1;
    assert!(press_at(&mut quiet_rush(), last - 3, "fail_send").starts_with("No message is left"));
    assert!(press_at(&mut quiet_rush(), last - 1, "kill_consumer").starts_with("It is too late"));
}

#[test]
fn saved_work_with_a_fault_that_could_not_strike_opens_as_it_was_left() {
    let mut viewer = Viewer::lab("delay-queue", &[("fault", "none")]);
    let last = viewer.screen.position.steps - 1;
    assert_ne!(press_at(&mut viewer, last - 1, "kill"), "");

    let mut opened = Viewer::playground();
    opened.send(Request::Open(viewer.session.save().write()));
    assert_eq!(opened.problem(), "");
    assert_eq!(opened.screen.position.step, last - 1);
    assert_eq!(opened.session.for_redis_cli(), viewer.session.for_redis_cli());
}
