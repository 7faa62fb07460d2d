//! Saved work: each format's fixtures, refusals, and editing the past.

use zscope::console::print;
use zscope::labs::LABS;
use zscope::saved::Saved;
use zscope::session::{Move, Request};

use crate::support::generator::{COMPACT, Generator};
use crate::support::viewer::Viewer;

const JOURNAL: &str = include_str!("../cases/saved/1-journal.zscope");

fn opened(text: &str) -> Viewer {
    let mut viewer = Viewer::playground();
    viewer.send(Request::Open(text.into()));
    assert_eq!(viewer.problem(), "");
    viewer
}

fn outputs(viewer: &Viewer) -> Vec<String> {
    viewer.screen.log.lines.iter().filter(|line| line.is_command).map(|line| line.output.clone()).collect()
}

#[test]
fn version_1_opens_whole() {
    for (text, sentence) in [
        (JOURNAL, "new hashes to bucket 484 of 512. It is not among the 2 in that chain."),
        (include_str!("../cases/saved/1-block.zscope"), "SCARD s replies (integer) 2."),
        (
            include_str!("../cases/saved/1-lab.zscope"),
            "Client 3 cuts in before client 1 is done: GET n gives \"0\".",
        ),
    ] {
        for text in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let viewer = opened(&text);
            assert_eq!(
                (viewer.sentence(), Saved::read(&viewer.session.save().write())),
                (sentence.into(), Saved::read(&text))
            );
        }
    }
    assert_eq!(outputs(&opened(JOURNAL))[1..4], ["\"955\"", "(integer) 3", "\"span\""]);
}

#[test]
fn version_1_is_saved_again_as_version_2_with_the_same_lines() {
    assert_eq!(opened(JOURNAL).session.save().write(), JOURNAL.replace("zscope 1", "zscope 2"));
}

#[test]
fn version_2_opens_whole() {
    let text = include_str!("../cases/saved/2-journal.zscope");
    let viewer = opened(text);
    let screen = &viewer.screen;
    assert_eq!((&screen.title[..], screen.views[1].1), ("demo:cities", true));
    assert!(!screen.sidebar.clock_runs);
    assert_eq!(screen.log.lines[3].notes, ["A quote is not closed."]);
    assert_eq!(viewer.session.script_draft().unwrap(), ["-- 草稿\nreturn KEYS[1]", "demo:board", ""]);
    assert_eq!(viewer.session.save().write(), text);
}

#[test]
fn any_journal_and_any_lab_comes_back_at_its_step() {
    let mut playground = Viewer::playground();
    let lines: Vec<String> =
        Generator::stream(3, COMPACT, 400).iter().map(|argv| print::command(argv)).collect();
    for chunk in lines.chunks(40) {
        playground.run(&chunk.join("\nCLIENT UNBLOCK 1\n"));
        playground.send(Request::Tick(700));
    }
    let labs = LABS.iter().map(|lab| {
        let mut viewer = Viewer::lab(lab.id, &[("seed", "5")]);
        lab.original_scenario()
            .actions
            .iter()
            .take(2)
            .for_each(|action| _ = viewer.press(action.trim_start_matches("action.")));
        viewer
    });
    for mut viewer in labs.chain([playground]) {
        viewer.go(Move::ToStep(viewer.screen.position.steps * 9 / 10));
        let again = opened(&viewer.session.save().write());
        assert!(
            (&again.screen.picture, &again.screen.position, &again.screen.controls)
                == (&viewer.screen.picture, &viewer.screen.position, &viewer.screen.controls),
            "{}",
            viewer.sentence()
        );
        assert_eq!(outputs(&again), outputs(&viewer));
    }
}

#[test]
fn what_cannot_be_opened_says_why_and_leaves_the_work() {
    let mut viewer = Viewer::playground();
    let before = viewer.finish("SET mine 1").picture.clone();
    for (text, why) in [
        (JOURNAL[..JOURNAL.find("wait").unwrap()].into(), "cut off"),
        (JOURNAL.replace("zscope 1", "zscope 3"), "saved in format 3"),
        (JOURNAL.replace("big 300", "big 9000000"), "Line 17 "),
        ("SET a 1".into(), "not work saved by zscope"),
        (JOURNAL.repeat(30_000), "more than 8 MB"),
    ] {
        assert!(
            viewer.send(Request::Open(text)).picture == before && viewer.problem().contains(why),
            "{}",
            viewer.problem()
        );
    }
}

#[test]
fn an_edit_replays_all_that_follows() {
    let mut viewer = Viewer::playground();
    viewer.run("SET n 1\nINCR n\nGET n");
    viewer.send(Request::Edit { entry: 2, text: "SET n 10\nINCR n".into() });
    assert_eq!(outputs(&viewer)[1..], ["OK", "(integer) 11", "(integer) 12", "\"12\""]);
    viewer.send(Request::Edit { entry: 2, text: "SET n $what".into() });
    assert!(
        viewer.problem().starts_with("Nothing was changed. The variable what") && outputs(&viewer).len() == 5
    );
    viewer.send(Request::Edit { entry: 2, text: String::new() });
    assert_eq!(outputs(&viewer).last().unwrap(), "\"2\"");
}
