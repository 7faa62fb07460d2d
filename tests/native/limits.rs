//! Large sizes work, and past a limit comes a refusal with nothing lost.

use zscope::session::{MAX_ENTRIES, MAX_MEMORY_BYTES, Move, Request};

use crate::support::viewer::Viewer;

#[test]
fn a_fill_is_one_entry_that_can_be_cancelled_and_stepped_beyond() {
    let mut viewer = Viewer::playground();
    assert!(viewer.begin(Request::Fill("2,000,000".into())).is_busy);
    (0..24).for_each(|_| _ = viewer.begin(Request::Work));
    viewer.send(Request::Cancel);
    assert_eq!(
        (viewer.screen.position.chapters, viewer.sentence()),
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
    assert!(viewer.run("PING").position.chapters == 1 && viewer.problem().contains("over 1024 MB"));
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
    let mut viewer = Viewer::playground();
    let screen = viewer.finish("SADD '<i>' '<a>&\"'");
    let svg = screen.picture.to_svg(&screen.title, "</desc><script>", false, "");
    assert!(
        svg.contains("&lt;a&gt;&amp;")
            && svg.contains("fill=\"#fff\"")
            && !["<i>", "<a>", "<script"].iter().any(|tag| svg.contains(tag))
    );
}
