//! Streams as they are recorded, drawn and told.

use zscope::console::print;
use zscope::engine::{Engine, Recorder, Reply};
use zscope::trace::data::DataPhase;
use zscope::trace::{ClientId, Image, Level};

use crate::data_truth::check_state;
use crate::pictures::check_on_every_screen;
use crate::recordings::{assert_folds, record};
use crate::support::generator::Generator;
use crate::support::viewer::Viewer;
use crate::support::{NOW, commands, run};

const SMALL_NODES: &str = "CONFIG SET stream-node-max-entries 3";

#[test]
fn recordings_of_streams_are_true_at_every_level() {
    for (seed, setup) in [(1, SMALL_NODES), (2, "PING")] {
        let mut engine = Engine::new(seed, NOW);
        let mut silent = engine.clone();
        for argv in Generator::on_streams(seed, setup, 1000) {
            let recording = record(&mut engine, &argv);
            assert_folds(&recording, &argv);
            for state in recording.data.states(DataPhase::End) {
                check_state(&engine, state, &print::command(&argv));
            }
            silent.call(&argv);
        }
        assert_eq!(engine.fingerprint(), silent.fingerprint());
    }
}

#[test]
fn a_large_stream_is_recorded_as_the_touched_parts_only() {
    let mut engine = Engine::new(1, NOW);
    for n in 1..=20_000 {
        engine.call(&["XADD", "s", &n.to_string(), "n", "1"]);
    }
    let script = "XADD s * n 2\nXDEL s 9050\nXRANGE s 12098 12103\nXTRIM s MAXLEN 19750\nXGROUP CREATE s g 7000\nXREADGROUP GROUP g a COUNT 3 STREAMS s >";
    for argv in commands(script) {
        let recording = record(&mut engine, &argv);
        assert_eq!(recording.skipped, 0);
        assert_folds(&recording, &argv);
        let Image::Stream(before) = &recording.keys[0].before.as_ref().unwrap().image else { panic!() };
        assert!(before.nodes.items().map(|node| node.records.known.len()).sum::<usize>() < 300);
        assert!(recording.data.states(DataPhase::End)[0].contents.as_ref().unwrap().items().len() < 80);
    }
}

#[test]
fn ids_and_idle_times_go_by_the_clock() {
    let mut engine = Engine::new(1, NOW);
    assert_eq!(run(&mut engine, "XADD s * a 1\nXADD s * a 2"), Reply::bulk(format!("{NOW}-1")));
    run(&mut engine, "XGROUP CREATE s g 0\nXREADGROUP GROUP g ann STREAMS s >");
    let claim = "XAUTOCLAIM s g bo 5000 0 JUSTID";
    engine.advance_to(NOW + 4999, &Recorder::off());
    assert_eq!(run(&mut engine, claim).items()[1].items().len(), 0);
    engine.advance_to(NOW + 5000, &Recorder::off());
    assert_eq!(run(&mut engine, claim).items()[1].items().len(), 2);
    assert_eq!(run(&mut engine, "XADD s * a 3"), Reply::bulk(format!("{}-0", NOW + 5000)));
}

#[test]
fn a_reader_that_loses_an_entry_to_another_keeps_its_deadline() {
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "XGROUP CREATE s g $ MKSTREAM");
    for client in [2, 3] {
        let read = &commands(&format!("XREADGROUP GROUP g c{client} BLOCK 1000 STREAMS s >"))[0];
        assert_eq!(engine.send(ClientId(client), read, &Recorder::off()), None);
    }
    engine.advance_to(NOW + 600, &Recorder::off());
    run(&mut engine, "XADD s * a 1");
    assert!(matches!(engine.take_woken()[..], [(ClientId(2), Reply::Array(_))]));
    engine.advance_to(NOW + 1000, &Recorder::off());
    assert_eq!(engine.take_woken(), [(ClientId(3), Reply::NilArray)]);
}

#[test]
fn a_reply_that_would_repeat_a_large_entry_without_end_is_refused() {
    let mut engine = Engine::new(1, NOW);
    engine.call(&["XADD", "s", "1", "a", &"x".repeat(1 << 20)]);
    run(&mut engine, "XGROUP CREATE s g 0");
    let before = engine.fingerprint();
    let claim = format!("XCLAIM s g ann 0{} FORCE", " 1".repeat(500));
    let read = format!("XREADGROUP GROUP g ann STREAMS{}{}", " s".repeat(500), " 0".repeat(500));
    for command in [claim, read] {
        assert!(
            matches!(run(&mut engine, &command), Reply::Error(error) if error.contains("zscope refuses"))
        );
    }
    assert_eq!(engine.fingerprint(), before);
}

#[test]
fn the_fingerprint_tells_groups_apart() {
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "XADD s 1 a 1\nXGROUP CREATE s g 0\nXREADGROUP GROUP g ann STREAMS s >");
    let pending = engine.fingerprint();
    run(&mut engine, "XACK s g 1");
    assert_ne!(engine.fingerprint(), pending);
}

#[test]
fn the_life_of_an_entry_is_told_and_drawn() {
    let mut viewer = Viewer::at(Level::Data);
    viewer.finish("XADD jobs 1-0 send mail\nXADD jobs 2-0 send sms\nXGROUP CREATE jobs crew 0");
    viewer.assert_tells(
        "XREADGROUP GROUP crew ann COUNT 1 STREAMS jobs >",
        &["XREADGROUP gives ann 1-0, and moves the cursor on. The entry is pending until acknowledged."],
    );
    for label in ["send: mail", "Group crew: 1 pending", "ann has it", "cursor · 1 to deliver"] {
        assert!(viewer.labels().contains(&label), "{label} in {:?}", viewer.labels());
    }
    viewer.finish("XDEL jobs 1-0");
    assert!(viewer.labels().contains(&"1-0 has left the log, but is still pending in crew."));
    viewer.assert_tells("XTRIM jobs MAXLEN ~ 1", &["XTRIM trims nothing. Redis replies 0."]);
    viewer.finish("XADD jobs MAXLEN ~ 1 3-0 send fax");
    assert!(viewer.sentence().contains("only whole blocks"), "{}", viewer.sentence());
}

#[test]
fn random_commands_on_streams_are_drawn_clearly() {
    let mut viewer = Viewer::playground();
    let lines: Vec<String> =
        Generator::on_streams(3, SMALL_NODES, 150).iter().map(|argv| print::command(argv)).collect();
    assert_eq!(viewer.run(&lines.join("\nCLIENT UNBLOCK 1\nCLIENT UNBLOCK 2\n")).problem, None);
    check_on_every_screen(&mut viewer);
}

#[test]
fn awkward_streams_are_drawn_clearly() {
    let mut viewer = Viewer::playground();
    let long = "W".repeat(200);
    let many: String = (0..30).map(|n| format!(" field{n} 上海市浦东新区{n}")).collect();
    let groups: String = (0..6).map(|n| format!("XGROUP CREATE s {long}{n} 0\n")).collect();
    viewer.run(&format!(
        "XADD s *{many}\nXADD s * {long} {long}\nXADD s 18446744073709551615-18446744073709551615 \"\" 🎉\n{groups}\
         XGROUP CREATE s 组 0\nXREADGROUP GROUP 组 {long} STREAMS s >\nXNACK s 组 FATAL IDS 1 {NOW}-0\nXGROUP SETID s 组 0\nDEL s"
    ));
    check_on_every_screen(&mut viewer);
}
