//! Large sizes work, and past a limit comes a refusal with nothing lost.

use std::rc::Rc;

use zscope::engine::{Engine, Reply};
use zscope::journal::{Input, Journal};
use zscope::session::{MAX_ENTRIES, MAX_MEMORY_BYTES, Move, Request};
use zscope::trace::ClientId;

use crate::support::NOW;
use crate::support::viewer::Viewer;

#[test]
fn a_fill_is_one_entry_that_can_be_cancelled_and_stepped_beyond() {
    let mut viewer = Viewer::playground();
    assert!(viewer.begin(Request::Fill("2,000,000".into())).is_busy);
    (0..24).for_each(|_| _ = viewer.begin(Request::Work));
    viewer.send(Request::Cancel);
    assert_eq!(
        (viewer.screen.position.commands, viewer.sentence()),
        (2, "big is filled with 50,000 members. Try ZRANK big user:25000.".into())
    );
    viewer.run("ZRANK big user:25000");
    let told = viewer.sentences();
    assert!(told.len() < 120 && told.last().unwrap().ends_with("(integer) 25000."), "{told:?}");
    viewer.send(Request::Fill("2000001".into()));
    assert!(viewer.problem().contains("from 1 to 2000000"));
}

#[test]
fn a_long_paste_goes_in_slices() {
    let mut viewer = Viewer::playground();
    let sets: String = (0..10_000).map(|n| format!("SET key:{n} {n}\n")).collect();
    assert!(viewer.begin(Request::Run(sets)).is_busy);
    viewer.run("DBSIZE");
    assert_eq!(viewer.go(Move::ToStep(u32::MAX)).log.lines.last().unwrap().output, "(integer) 10010");
    assert_eq!(viewer.screen.sidebar.hidden_keys as usize + viewer.screen.sidebar.keys.len(), 10_010);
}

#[test]
fn a_full_journal_or_memory_refuses_more_and_keeps_all() {
    let mut viewer = Viewer::playground();
    (0..MAX_ENTRIES / 10_000).for_each(|_| _ = viewer.run(&"PING\n".repeat(10_000)));
    assert!(
        viewer.problem().starts_with("The journal is full")
            && viewer.session.save().lines.len() > MAX_ENTRIES - 3
    );
    let mut viewer = Viewer::playground();
    viewer.session.memory_in_use = || MAX_MEMORY_BYTES + 1;
    assert!(viewer.run("PING").position.commands == 1 && viewer.problem().contains("over 1024 MB"));
}

#[test]
fn extreme_commands_end_in_a_reply() {
    let (member, pattern) = ("m".repeat(1 << 20), "*a".repeat(500) + "b");
    for (text, output) in [
        ("SETRANGE s 500000000 x".into(), "(error) "),
        ("SETBIT s 4294967295 1".into(), "(error) "),
        (format!("SET {} 1\nKEYS {pattern}", "a".repeat(5000)), "(empty array)"),
        (format!("ZADD z 1 {member}\nZRANGE z 0 0"), "1) \"mmm"),
    ] {
        let mut viewer = Viewer::playground();
        let line = viewer.finish(&text).log.lines.last().unwrap();
        assert!(line.output.starts_with(output) && line.output.len() < 60_000, "{:.80}", line.output);
    }
}

#[test]
fn markup_stays_text_in_an_exported_picture() {
    let (mut set, mut script) = (Viewer::playground(), Viewer::playground());
    set.finish("SADD '<i>' '<a>&\"'");
    script.finish("EVAL \"error('<a>&<i>')\" 0");
    let mut lab = Viewer::lab("leaderboard", &[("me", "<a>&")]);
    lab.go(Move::ToStep(u32::MAX));
    for Viewer { screen, .. } in [set, script, lab] {
        let svg =
            zscope::scene::Still { sentence: "</desc><script>".into(), ..screen.still() }.to_svg(false, "");
        assert!(svg.contains("&lt;a&gt;&amp;") && svg.contains("fill=\"#fff\""), "{}", screen.title);
        assert!(!["<i>", "<a>", "<script"].iter().any(|tag| svg.contains(tag)));
    }
}

#[test]
fn a_request_past_the_bounds_is_refused_and_changes_nothing() {
    let mut engine = Engine::new(1, NOW);
    let mut call = |line: &str| engine.call(&line.split(' ').collect::<Vec<_>>());
    call(&format!("ZADD z{}", (0..5000).map(|n| format!(" {n} m{n}")).collect::<String>()));
    call("SETRANGE s 999999 x");
    call(&format!("HSET h f {}", "v".repeat(1 << 20)));
    call(&format!("SET {} 1", "a".repeat(200_000)));
    call("RPUSH l 1 2 3");
    call("SET w1 1");
    let (work, reply) = ("more work than going through 5 million elements", "reply is over 256 MB");
    for (line, why) in [
        (format!("ZUNIONSTORE z 1001{}", " z".repeat(1001)), work),
        (format!("BITOP OR s{}", " s".repeat(500)), work),
        (format!("KEYS *{}b", "a".repeat(100_000)), work),
        (format!("SCAN 0 COUNT 100 MATCH *[{}]b", "a".repeat(100_000)), work),
        (format!("SORT l{} STORE l", format!(" GET h*{}", "-".repeat(1 << 20)).repeat(70)), work),
        (format!("MGET{}", " s".repeat(100_000)), reply),
        (format!("HMGET h{}", " f".repeat(100_000)), reply),
    ] {
        assert!(matches!(call(&line), Reply::Error(error) if error.ends_with(why)), "{line:.40}");
    }
    assert_eq!(
        ["ZCARD z", "STRLEN s", "LLEN l"].map(|line| call(line).int()),
        [5000, 1_000_000, 3].map(Some)
    );

    // A transaction is one request.
    call("MULTI");
    (0..300).for_each(|_| _ = call("HGET h f"));
    let replies = call("EXEC");
    assert_eq!(replies.items().iter().take_while(|part| matches!(part, Reply::Bulk(_))).count(), 255);
    assert_eq!(call("HSTRLEN h f").int(), Some(1 << 20));
}

#[test]
fn a_slow_command_is_not_run_again_to_be_opened() {
    let mut journal = Journal::new(1, NOW);
    let command = |line: &str| Input::Command(line.split(' ').map(Vec::from).collect());
    journal.push(NOW, ClientId::FIRST, Input::Fill { key: "z".into(), count: 20_000 });
    let steps = journal.push_stepped(NOW, ClientId::FIRST, command("ZUNIONSTORE u 1 z"));
    journal.push_stepped(NOW, ClientId::FIRST, command("ZCARD u"));
    let is_kept = |index| Rc::ptr_eq(&journal.open(index), &journal.open(index));
    assert_eq!((is_kept(1), is_kept(2)), (true, false));
    let opened = journal.open(1);
    let len = |engine: &Engine| engine.keyspace().key_info(b"u").map(|key| key.len);
    assert_eq!(
        (len(&opened.before), len(&opened.after), opened.recording.step_count()),
        (None, Some(20_000), steps.structure)
    );
}

#[test]
fn a_large_fill_is_not_run_again_however_much_follows_it() {
    let mut journal = Journal::new(1, NOW);
    journal.push(NOW, ClientId::FIRST, Input::Fill { key: "large".into(), count: 20_000 });
    for nth in 0..100 {
        journal.push(NOW, ClientId::FIRST, Input::Fill { key: format!("small:{nth}").into(), count: 10 });
    }
    assert_eq!(journal.entries_to_replay(1), 0);
}

#[test]
fn an_hour_on_the_clock_adds_only_what_happens_in_it() {
    let mut viewer = Viewer::playground();
    viewer.finish("FLUSHALL\nSET brief 1 EX 1800");
    let commands = viewer.screen.position.commands;
    (0..36_000).for_each(|_| _ = viewer.begin(Request::Tick(100)));
    let screen = viewer.go(Move::ToStep(u32::MAX));
    assert_eq!(
        (screen.position.commands, screen.sidebar.keys.len(), screen.sidebar.now),
        (commands + 1, 0, NOW + 3_600_000)
    );
}

#[test]
fn a_lab_draws_no_more_after_an_hour_than_after_minutes() {
    let mut viewer = Viewer::lab("window", &[("traffic", "clicks"), ("window", "10000")]);
    let mut shapes_after = |presses: u32| {
        (0..presses)
            .for_each(|_| _ = viewer.send(Request::Press { action: "action.request".into(), after: 2500 }));
        viewer.go(Move::ToStep(u32::MAX)).picture.shapes.len()
    };
    assert_eq!(shapes_after(120), shapes_after(1320));
}
