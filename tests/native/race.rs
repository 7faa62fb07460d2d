//! The race lab's search, and picking turns by hand.

use zscope::labs::{self, LabReport};
use zscope::session::{Move, Outcome, Request};

use crate::support::viewer::Viewer;

/// What a search counted, and the last sentence.
fn search(fields: &[(&str, &str)]) -> (String, String) {
    let mut viewer = Viewer::lab("race", fields);
    viewer.press("find_race");
    assert_eq!(viewer.problem(), "");
    viewer.go(Move::ToStep(u32::MAX));
    let last = viewer.session.timeline().step_groups.last().unwrap();
    let Some(LabReport::Race(frame)) = &last.report else { panic!() };
    let pre_emptions = frame.turns.iter().filter(|turn| turn.pre_empts.is_some()).count();
    let report = frame.report.unwrap();
    (
        format!("{pre_emptions} pre-empted, {} of {} schedules fail", report.failing, report.schedules),
        viewer.sentence(),
    )
}

#[test]
fn increments_by_get_and_set_give_the_reference_counts() {
    for scenario in ["counter", "own"] {
        assert_eq!(search(&[("scenario", scenario)]).0, "1 pre-empted, 4 of 6 schedules fail");
        assert_eq!(
            search(&[("scenario", scenario), ("clients", "3")]).0,
            "1 pre-empted, 84 of 90 schedules fail"
        );
    }
    let five_calls = "for _ = 1, 2 do redis.call('SET', 'n', (redis.call('GET', 'n') or 0) + 1) end redis.call('GET', 'n')";
    let (counts, _) = search(&[
        ("scenario", "own"),
        ("clients", "3"),
        ("program", five_calls),
        ("invariant", "redis.call('GET', 'n') ~= '2'"),
    ]);
    assert!(counts.ends_with(" of 756756 schedules fail"), "{counts}");
}

#[test]
fn each_preset_fails_and_passes_repaired_or_as_eval() {
    for scenario in labs::find("race").unwrap().scenarios.iter().filter(|scenario| scenario.id != "own") {
        for clients in ["2", "3", "4"] {
            let with =
                |more: &[_]| search(&[&[("scenario", scenario.id), ("clients", clients)], more].concat()).1;
            assert!(with(&[]).starts_with("The rule is broken."), "{}", scenario.id);
            for cure in [("version", "repaired"), ("mode", "eval")] {
                let said = with(&[cure, ("crashes", "1")]);
                assert!(
                    said.contains("none among") && said.ends_with("orders, for this seed."),
                    "{}: {said}",
                    scenario.id
                );
            }
        }
    }
}

#[test]
fn a_task_is_lost_only_if_a_client_may_crash() {
    assert_eq!(search(&[("scenario", "lost-task")]).0, "0 pre-empted, 6 of 12 schedules fail");
    assert_eq!(
        search(&[("scenario", "lost-task"), ("crashes", "0")]).0,
        "0 pre-empted, 0 of 6 schedules fail"
    );
}

#[test]
fn watch_with_a_retry_is_safe_and_a_spin_is_left_out() {
    let watching = "repeat redis.call('WATCH', 'n') local n = redis.call('GET', 'n') redis.call('MULTI') redis.call('SET', 'n', n + 1) until redis.call('EXEC')";
    assert!(search(&[("scenario", "counter"), ("program", watching)]).1.ends_with("for this seed."));
    let spinning = "repeat until redis.call('SET', 'lock', 1, 'NX') redis.call('SET', 'n', redis.call('GET', 'n') + 1) redis.call('DEL', 'lock')";
    assert!(
        search(&[("scenario", "counter"), ("program", spinning)]).1.ends_with("keeps calling are left out.")
    );
}

#[test]
fn a_cancelled_search_says_that_it_was_cut_short() {
    let mut viewer = Viewer::lab(
        "race",
        &[("scenario", "own"), ("clients", "4"), ("program", "for i = 1, 9 do redis.call('INCR', 'n') end")],
    );
    assert!(viewer.begin(Request::Press { action: "action.find_race".into(), after: 0 }).is_busy);
    (0..20).for_each(|_| _ = viewer.begin(Request::Work));
    viewer.send(Request::Cancel);
    assert!(
        viewer.sentence().starts_with("The search was cut short, with no race among"),
        "{}",
        viewer.sentence()
    );
}

#[test]
fn a_pick_branches_off_at_the_step_on_show() {
    let mut viewer = Viewer::lab("race", &[("scenario", "counter"), ("crashes", "1")]);
    viewer.go(Move::ToStep(1));
    viewer.press("client_two");
    assert_eq!(viewer.sentence(), "Client 2 cuts in before client 1 is done: GET n gives \"0\".");
    viewer.press("crash");
    assert!(viewer.sentence().ends_with("Then it crashes."));
    viewer.press("client_two");
    assert_eq!(viewer.problem(), "Client 2 has no call left to make.");
    viewer.press("client_one");
    assert!(viewer.sentences()[1].starts_with("The rule holds."));
}

#[test]
fn a_faulty_field_is_named() {
    for (id, text, start) in [
        ("program", "if stock", "Lua program: Redis refuses that: ERR Error compiling script"),
        ("program", "return “a”", "Lua program: Line 1 has ““” outside a string"),
        (
            "setup",
            "SET a 1\nZADD z a 1",
            "Set-up commands: Redis refuses line 2: ERR value is not a valid float",
        ),
        ("invariant", "local x = 1", "Rule (invariant): It must return true or false."),
        (
            "invariant",
            "while true do end",
            "Rule (invariant): Redis refuses that: ERR zscope stopped the script",
        ),
        ("keys", "'a", "KEYS: A quote is not closed"),
    ] {
        let viewer = Viewer::lab("race", &[(id, text)]);
        assert!(viewer.problem().starts_with(start), "{}", viewer.problem());
        assert_eq!(viewer.screen.problem.unwrap().field.as_deref(), Some(id));
    }
    assert!(
        Viewer::lab("race", &[("program", "redis.call('BLPOP', 'q', 0)")])
            .problem()
            .starts_with("Line 1 would wait")
    );
}

#[test]
fn a_program_that_fails_in_every_client_is_not_called_free_of_races() {
    let fails_late = "redis.call('INCR', 'n') return redis.call('GET', 'none') + 1";
    let fails_at_once = "return false + 1";
    for program in [fails_late, fails_at_once] {
        for setting in [("mode", "application"), ("mode", "eval"), ("crashes", "1"), ("invariant", "false")] {
            let fields = [("scenario", "own"), ("program", program), setting];
            let mut unsearched = Viewer::lab("race", &fields);
            unsearched.go(Move::ToStep(u32::MAX));
            let (_, searched) = search(&fields);
            for said in [unsearched.sentence(), searched] {
                assert!(said.starts_with("The program fails in every client"), "{said}");
                assert!(said.contains("arithmetic on a boolean value") && !said.contains("Races:"), "{said}");
            }
            assert!(unsearched.screen.verdict.iter().all(|line| line.outcome != Outcome::Sound));
            assert!(unsearched.labels().contains(&"✗ The program fails"));
        }
    }
}

#[test]
fn a_search_tells_of_errors_in_some_clients_and_of_having_judged_nothing() {
    let second_fails = "if redis.call('INCR', 'count') == 2 then error('late') end";
    let (_, said) = search(&[("scenario", "own"), ("program", second_fails)]);
    assert!(said.ends_with("for this seed. In 2 of them a client ends with an error."), "{said}");

    let spins = "while true do redis.call('GET', 'n') end";
    let mut viewer = Viewer::lab("race", &[("scenario", "own"), ("program", spins)]);
    viewer.press("find_race");
    assert!(viewer.sentence().starts_with("No order ran to its end"), "{}", viewer.sentence());
}

#[test]
fn a_client_that_does_not_exist_cannot_be_picked() {
    let mut viewer = Viewer::lab("race", &[]);
    viewer.press("client_four");
    assert_eq!(viewer.problem(), "Client 4 has no call left to make.");
}
