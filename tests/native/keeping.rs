//! No cancel, limit or reload loses work.

use zscope::journal::Input;
use zscope::saved::{Line, Saved};
use zscope::session::{MAX_MEMORY_BYTES, Move, Request};
use zscope::structures::random::{Random, Stream};
use zscope::words::Language;

use crate::support::viewer::Viewer;

/// A playground with enough commands that a replay takes several slices.
fn counting_to(count: usize) -> Viewer {
    let mut viewer = Viewer::playground();
    viewer.finish(&"INCR n\n".repeat(count));
    viewer
}

fn text(viewer: &Viewer) -> String {
    viewer.session.save().write()
}

fn opened(text: &str) -> Viewer {
    let mut viewer = Viewer::playground();
    viewer.send(Request::Open(text.into()));
    assert_eq!(viewer.problem(), "");
    viewer
}

fn inputs(saved: &Saved) -> Vec<&Input> {
    saved
        .lines
        .iter()
        .filter_map(|line| if let Line::Input(input) = line { Some(input) } else { None })
        .collect()
}

fn last_output(viewer: &mut Viewer) -> String {
    viewer.go(Move::ToStep(u32::MAX)).log.lines.last().unwrap().output.clone()
}

#[test]
fn a_save_at_any_point_of_an_opening_holds_all_the_work() {
    let mut playground = counting_to(70);
    playground.run("BLPOP q 0\nRPUSH q job\nGET \"open");
    playground.send(Request::Fill("5000".into()));
    playground.send(Request::Jump(700));
    playground.run(&"INCR n\n".repeat(60));
    playground.go(Move::ToCommand(100));

    let mut lab = Viewer::lab("leaderboard", &[("players", "9")]);
    for points in 0..60 {
        lab.set("points", &points.to_string());
        lab.press("score");
    }

    for original in [playground, lab] {
        let whole = text(&original);
        let mut viewer = Viewer::playground();
        assert!(viewer.begin(Request::Open(whole.clone())).is_busy);
        while viewer.screen.is_busy {
            assert_eq!(text(&opened(&text(&viewer))), whole);
            viewer.begin(Request::Work);
        }
    }
}

#[test]
fn a_save_holds_a_paste_and_a_fill_that_are_under_way() {
    let mut viewer = Viewer::playground();
    assert!(viewer.begin(Request::Run("INCR n\n".repeat(200))).is_busy);
    assert_eq!(last_output(&mut opened(&text(&viewer))), "(integer) 200");

    viewer.send(Request::Work);
    viewer.begin(Request::Fill("9000".into()));
    viewer.begin(Request::Work);
    assert!(viewer.screen.is_busy && text(&viewer).contains("\nfill big 9000\n"));
}

#[test]
fn a_cancelled_opening_hands_the_whole_work_over_once() {
    let whole = text(&counting_to(200));
    let mut viewer = Viewer::playground();
    viewer.begin(Request::Open(whole.clone()));
    assert_eq!(viewer.begin(Request::Cancel).set_aside.as_ref(), Some(&whole));
    assert_eq!(viewer.send(Request::Work).set_aside, None);
    assert_eq!(last_output(&mut viewer), "(integer) 49");

    // Only the reader's next command makes the part on show the work.
    assert_eq!(inputs(&viewer.session.save()).len(), 200);
    viewer.run("INCR n");
    assert_eq!(inputs(&viewer.session.save()).len(), 50);
}

#[test]
fn a_cancelled_opening_keeps_a_fill_at_its_full_size() {
    let whole = "zscope 2\njournal 1 0 empty\nat 0\nfill big 50000\nend 0 0\n";
    let mut viewer = Viewer::playground();
    viewer.begin(Request::Open(whole.into()));
    assert_eq!(viewer.begin(Request::Cancel).set_aside.as_deref(), Some(whole));
}

#[test]
fn a_cancelled_opening_of_a_lab_sets_aside_only_presses_that_are_left() {
    let settings = "zscope 2\nlab red-packet\nset scenario statistics packets 100000\n";
    let mut viewer = Viewer::playground();
    assert!(viewer.begin(Request::Open(format!("{settings}end 0 0"))).is_busy);
    assert_eq!(viewer.begin(Request::Cancel).set_aside, None);

    viewer.begin(Request::Open(format!("{settings}press find_zero 0 0\nend 0 0")));
    let set_aside = viewer.begin(Request::Cancel).set_aside.clone().unwrap();
    assert!(set_aside.contains("packets 100000") && set_aside.contains("press find_zero"), "{set_aside}");
}

#[test]
fn an_opening_that_meets_a_limit_hands_the_whole_work_over() {
    let whole = text(&counting_to(200));
    let mut viewer = Viewer::playground();
    viewer.begin(Request::Open(whole.clone()));
    viewer.session.memory_in_use = || MAX_MEMORY_BYTES + 1;
    assert_eq!(viewer.send(Request::Work).set_aside.as_ref(), Some(&whole));
    assert!(viewer.problem().contains("over 1024 MB"));
}

#[test]
fn an_edit_that_is_cancelled_or_meets_a_limit_leaves_the_work_as_it_was() {
    for meets_limit in [false, true] {
        let mut viewer = counting_to(200);
        let before = viewer.go(Move::ToCommand(150)).clone();
        let whole = text(&viewer);

        assert!(viewer.begin(Request::Edit { entry: 2, text: "SET n 1000".into() }).is_busy);
        assert_eq!(last_output(&mut opened(&text(&viewer))), "(integer) 1199");
        if meets_limit {
            viewer.session.memory_in_use = || MAX_MEMORY_BYTES + 1;
        }
        let after = viewer.begin(if meets_limit { Request::Work } else { Request::Cancel });

        assert!(!after.is_busy && !after.should_play && after.set_aside.is_none());
        assert_eq!((after.position, &after.sentence), (before.position, &before.sentence));
        assert_eq!(text(&viewer), whole);
        assert_eq!(last_output(&mut viewer), "(integer) 200");
    }
}

#[test]
fn nothing_cuts_into_a_replay() {
    let whole = text(&counting_to(200));
    for request in [Request::AddClient, Request::Jump(5), Request::Edit { entry: 2, text: "PING".into() }] {
        let mut viewer = Viewer::playground();
        viewer.begin(Request::Open(whole.clone()));
        viewer.begin(request);
        assert!(viewer.problem().starts_with("Wait for the work"));
        viewer.send(Request::Work);
        assert_eq!(text(&viewer), whole);
    }
}

#[test]
fn new_settings_take_the_place_of_a_lab_that_is_being_opened() {
    let presses = "press score 100 0\n".repeat(80);
    let mut viewer = Viewer::playground();
    assert!(
        viewer
            .begin(Request::Open(format!("zscope 2\nlab leaderboard\n{presses}level structure\nend 0 0")))
            .is_busy
    );
    viewer.set("players", "9");
    assert_eq!(text(&viewer), text(&Viewer::lab("leaderboard", &[("players", "9")])));
}

#[test]
fn random_typing_edits_reloads_and_cancels_never_lose_a_command() {
    for seed in 0..8 {
        let mut random = Random::new(seed, Stream::Lab);
        let mut viewer = counting_to(120);
        let mut expected = vec![String::from("INCR n"); 120];
        for turn in 0..12 {
            let command = format!("SET k {turn}");
            let index = random.below(expected.len() as u32) as usize;
            let is_edit = match random.below(3) {
                0 => {
                    viewer.run(&command);
                    expected.push(command);
                    continue;
                }
                1 => viewer.begin(Request::Edit { entry: index + 2, text: command.clone() }).is_busy,
                _ => !viewer.begin(Request::Open(text(&viewer))).is_busy,
            };
            for _ in 0..random.below(4) {
                viewer.begin(Request::Work);
            }
            if is_edit && !viewer.screen.is_busy {
                expected[index] = command;
            }
            let set_aside = viewer.begin(Request::Cancel).set_aside.clone();
            viewer = opened(&set_aside.unwrap_or_else(|| text(&viewer)));

            let saved = text(&viewer);
            let commands: Vec<&str> = saved.lines().filter_map(|line| line.strip_prefix("> ")).collect();
            assert_eq!(commands, expected, "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn a_stopped_clock_stays_stopped() {
    let mut viewer = Viewer::playground();
    assert!(viewer.screen.sidebar.clock_runs);
    let now = viewer.send(Request::RunClock(false)).sidebar.now;

    let mut again = opened(&text(&viewer));
    let sidebar = &again.send(Request::Tick(5000)).sidebar;
    assert_eq!((sidebar.clock_runs, sidebar.now), (false, now));
    again.send(Request::RunClock(true));
    assert_eq!(again.send(Request::Tick(5000)).sidebar.now, now + 5000);
}

#[test]
fn the_picked_key_and_its_view_come_back() {
    for key in ["demo:cities", "demo:sign-ins"] {
        let mut viewer = Viewer::playground();
        viewer.send(Request::PickKey(key.into()));
        viewer.send(Request::PreferPlain(true));
        let again = opened(&text(&viewer)).screen;
        assert_eq!((&again.title[..], again.views[1].1), (key, true));
        assert!(again.picture == viewer.screen.picture);
    }
}

#[test]
fn a_draft_outlasts_an_edit_and_a_reload() {
    let mut viewer = counting_to(2);
    assert_eq!(viewer.session.script_draft(), None);
    let draft = ["-- 草稿\r\nif \"open $x \\ \0", "a 'b c'", ""].map(String::from);
    viewer.send(Request::DraftScript(draft.clone()));
    viewer.send(Request::Edit { entry: 2, text: "PING".into() });
    assert_eq!(opened(&text(&viewer)).session.script_draft(), Some(draft.clone()));

    viewer.send(Request::DraftScript(["x".repeat(5 << 20), String::new(), String::new()]));
    assert!(viewer.problem().contains("longer than 4 MB"));
    assert_eq!(viewer.session.script_draft(), Some(draft));
}

#[test]
fn why_a_line_was_not_sent_outlasts_an_edit_and_a_reload_in_both_languages() {
    let notes = |viewer: &mut Viewer| {
        [Language::Chinese, Language::English]
            .map(|language| viewer.send(Request::Language(language)).log.lines.last().unwrap().notes.clone())
    };
    let mut viewer = Viewer::playground();
    viewer.run("PING\nSET n $what");
    let expected = notes(&mut viewer);
    assert!(expected[1][0].contains("what") && expected[0] != expected[1]);

    viewer.send(Request::Edit { entry: 2, text: "DBSIZE".into() });
    assert_eq!(notes(&mut viewer), expected);
    assert_eq!(notes(&mut opened(&text(&viewer))), expected);
}

#[test]
fn notes_never_make_work_too_large_to_open() {
    let mut viewer = Viewer::playground();
    viewer.run("SET n $what");
    let mut saved = viewer.session.save();
    let note = saved.lines.iter().find(|line| matches!(line, Line::Note(_))).unwrap().clone();
    saved.lines.extend(vec![note; 200_000]);
    assert_eq!(inputs(&Saved::read(&saved.write()).unwrap()), inputs(&saved));
}
