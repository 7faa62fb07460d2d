//! What the Data level says and draws.

use zscope::scene::{Handle, Tone};
use zscope::session::{Move, Request};
use zscope::trace::Level;

use crate::support::viewer::Viewer;

const BOARD: &str = "ZADD board 3500 mei 4200 bo 3800 ana 2100 kai";

fn after(text: &str) -> Viewer {
    let mut viewer = Viewer::at(Level::Data);
    viewer.finish(text);
    viewer
}

/// The members that have this tone, in the order in which they are drawn.
fn members(viewer: &Viewer, tone: Tone) -> Vec<&str> {
    let shapes = viewer.screen.picture.shapes.iter().filter(|shape| shape.tone == tone);
    shapes.filter_map(|shape| Some(shape.id.split_once("/member:")?.1)).collect()
}

#[test]
fn the_last_step_of_a_command_says_what_it_did() {
    let cases = [
        ("ZADD board 3600 lu", "ZADD adds lu with the score 3600, at rank 2. Redis replies 1."),
        (
            "ZINCRBY board 1000 mei",
            "ZINCRBY changes the score of mei from 3500 to 4500. It moves from rank 1 to rank 3.",
        ),
        ("ZADD board NX 1 mei", "mei is there already, and ZADD leaves it as it is. Redis replies 0."),
        (
            "ZRANGE board 3000 (4200 BYSCORE",
            "ZRANGE returns 2 members whose score is at least 3000 and below 4200: mei, ana.",
        ),
        (
            "ZREVRANGE board 0 1",
            "ZREVRANGE returns 2 members at the ranks 0 to 1: bo, ana. It counts from the highest score.",
        ),
        (
            "ZRANGEBYSCORE board -inf +inf LIMIT 1 2",
            "ZRANGEBYSCORE finds 4 members with any score. LIMIT skips 1 and takes 2: mei, ana.",
        ),
        ("ZREVRANK board bo", "ZREVRANK finds bo at rank 0, counting from 0 at the highest score."),
        ("ZSCORE board nobody", "ZSCORE finds no nobody in board. Redis replies nil, which means “nothing”."),
        ("ZREM board kai bo", "ZREM has taken 2 members out of board: kai, bo. Redis replies 2."),
        ("SADD s a\nSADD s a", "a is there already, and a set holds each member only once. Redis replies 0."),
        (
            "SADD s a\nSPOP s",
            "SPOP draws a at random, and takes it out. Nothing is left, so the key s is gone.",
        ),
        ("SADD a 1 2\nSADD b 2 3\nSDIFF a b", "SDIFF finds 1 member in a but not in b: 1."),
        ("SADD a 1 2\nSMOVE a b 1", "SMOVE has moved 1 from a to b. Redis replies 1."),
        ("HINCRBY demo:cart tea 1", "HINCRBY changes tea from 2 to 3. Redis replies 3."),
        ("RPUSH q a b c\nRPOP q", "RPOP takes c off the right end."),
        ("RPUSH q a b c\nLPOP q 2", "LPOP takes a, b off the left end."),
        ("SET n 41 EX 60\nINCR n", "INCR changes n from 41 to 42. The deadline stays. Redis replies 42."),
        ("SET n 1 EX 60\nSET n 2", "SET changes n from 1 to 2. Its deadline is gone."),
        ("EXPIRE board 90", "EXPIRE makes board expire in 90 s. Redis replies 1."),
        ("SETBIT b 9 1", "SETBIT sets bit 9 to 1. It was 0. Redis replies 0."),
        (
            "GEOSEARCH demo:cities FROMMEMBER Wuhan BYRADIUS 700 km ASC",
            "GEOSEARCH finds 3 places within 700 km: Wuhan, Xi'an, Shanghai.",
        ),
        (
            "MULTI\nINCR a\nSADD s x\nEXEC",
            "EXEC has run INCR, SADD, with no other client in between. Redis replies [1, 1].",
        ),
        (
            "BLPOP q 0\nRPUSH q job",
            "RPUSH starts the list with job. Client 1 was waiting, and gets [\"q\", \"job\"].",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(after(&format!("{BOARD}\n{text}")).sentence(), expected);
    }
}

#[test]
fn there_is_one_step_for_each_thing_that_happens() {
    let mut viewer = Viewer::at(Level::Data);
    viewer.run("ZADD z 2 b 1 a");
    let expected = [
        "Next: ZADD z 2 b 1 a",
        "ZADD adds b with the score 2, at rank 0.",
        "ZADD adds a with the score 1, at rank 0.",
        "ZADD has added 2 members to z: b, a. Redis replies 2.",
    ];
    assert_eq!(viewer.sentences(), expected);

    let many: String = (0..300).map(|n| format!(" m{n}")).collect();
    viewer.run(&format!("SADD s{many}"));
    assert_eq!(viewer.sentences()[13], "SADD does the same for 288 more.");
}

#[test]
fn the_reply_is_marked_and_rev_turns_the_order() {
    let viewer = after(&format!("{BOARD}\nZRANGE board +inf 3000 BYSCORE REV LIMIT 1 5"));
    assert_eq!(members(&viewer, Tone::Result), ["ana", "mei"]);
    assert_eq!(members(&viewer, Tone::Visited), ["bo"]);
    assert_eq!(members(&viewer, Tone::Plain), ["kai"]);
    assert!(viewer.labels().contains(&"LIMIT 1 5"));
}

#[test]
fn scores_pick_their_picture() {
    let cases = [
        ("ZADD q 1782000030 mail 1781999940 sms", &["now", "in 30 s", "1 min ago"][..]),
        (
            "ZADD q 1782000030000 mail 1782000010 sms",
            &["The scores, read as Unix times in seconds", "in 10 s", "in 30 s"],
        ),
        ("ZADD w 0 pear 0 apple\nZRANGE w [b + BYLEX", &["Members with a name from “b” on"]),
        ("ZADD t 5 a 5 b 7 c", &["tie"]),
        ("ZADD a 10 x\nZADD b 5 x\nZUNION 2 a b WEIGHTS 2 1", &["10 × 2 + 5 = 25"]),
        (r#"SET j '{"a":[1,2],"b":"x, {y}"}'"#, &[r#"  "a": ["#, "    2", r#"  "b": "x, {y}""#]),
        ("BLPOP q 0", &["Waiting (1):", "Client 1"]),
        ("SET user:1 a\nSET user:2 b\nDBSIZE", &["user:*", "demo:*"]),
    ];
    for (text, expected) in cases {
        let viewer = after(text);
        let labels = viewer.labels();
        assert!(expected.iter().all(|label| labels.contains(label)), "{text}: {labels:?}");
    }
}

#[test]
fn a_large_key_is_its_top_its_bottom_and_the_touched_rows() {
    let mut viewer = Viewer::at(Level::Data);
    viewer.send(Request::Fill("20000".into()));
    viewer.finish("ZRANK big user:9000");
    assert_eq!(members(&viewer, Tone::Result), ["user:9000"]);
    let plain = members(&viewer, Tone::Plain);
    assert!(
        ["user:0", "user:8999", "user:9001", "user:19999"].iter().all(|name| plain.contains(name)),
        "{plain:?}"
    );
}

#[test]
fn a_failure_shows_the_data_and_underlines_the_bad_word() {
    let cases = [
        ("ZADD board mei 10", Some("mei")),
        ("ZADD board 1 a two b", Some("two")),
        ("ZADD board 100 Alice Smith", Some("Smith")),
        ("ZRANGE board 0 -1 WITHSCORE", Some("WITHSCORE")),
        ("ZRANGE board a z BYLEX", Some("a")),
        ("ZRANGE board 1 9 BYSCORE LIMIT 0 all", Some("all")),
        ("ZRANGEE board 0 -1", Some("ZRANGEE")),
        ("SADD board x", Some("board")),
        ("EXPIRE board 1.5", Some("1.5")),
        ("ZADD board 5", None),
    ];
    for (command, expected) in cases {
        let viewer = after(&format!("{BOARD}\n{command}"));
        assert_eq!(members(&viewer, Tone::Plain), ["kai", "mei", "ana", "bo"], "{command}");
        let shapes = &viewer.screen.picture.shapes;
        let underline = shapes.iter().position(|shape| shape.id == "/underline");
        let word = underline.map(|place| match &shapes[place - 1].figure {
            zscope::scene::Figure::Text { text, .. } => text.as_str(),
            other => panic!("{other:?}"),
        });
        assert_eq!(word, expected, "{command}");
    }
}

#[test]
fn a_deadline_runs_down_with_the_clock() {
    let mut viewer = after("SET k v EX 60");
    assert!(viewer.labels().contains(&"expires in 1 min"));
    viewer.send(Request::Tick(18_000));
    assert!(viewer.labels().contains(&"expires in 42 s"));
}

#[test]
fn gestures_send_real_commands_and_only_at_the_present() {
    let mut viewer = after(&format!("{BOARD}\nZRANGE board (4000 3000 BYSCORE REV"));
    let slider = |viewer: &Viewer, label: &str| {
        let handles = viewer.screen.picture.handles.iter();
        handles
            .filter_map(
                |handle| if let Handle::Slider(slider) = handle { Some(slider.clone()) } else { None },
            )
            .find(|slider| slider.label == label)
    };
    let upper = slider(&viewer, "Upper end of the range").unwrap();
    viewer.send(Request::for_slider(upper.target.clone(), "3600".into()));
    assert_eq!(viewer.screen.log.lines.last().unwrap().input, "ZRANGE board (3600 3000 BYSCORE REV");
    assert_eq!(members(&viewer, Tone::Result), ["mei"]);

    let score = slider(&viewer, "Score of kai").unwrap();
    viewer.send(Request::for_slider(score.target.clone(), "4300".into()));
    assert!(viewer.sentence().contains("from rank 0 to rank 3"));
    viewer.go(Move::Back);
    assert_eq!(slider(&viewer, "Score of kai"), None);
}

#[test]
fn predict_asks_about_the_data() {
    let mut viewer = after(BOARD);
    viewer.send(Request::Predict(true));
    let quiz = viewer.run("ZADD board 3600 lu").quiz.clone().unwrap();
    assert_eq!(quiz.prompt, "Which rank will lu have?");
    let right = quiz.options.iter().position(|option| option == "2").unwrap();
    assert!(viewer.send(Request::Answer(right)).quiz.as_ref().unwrap().verdict.as_ref().unwrap().0);
}

#[test]
fn an_axis_never_repeats_a_number() {
    let viewer = after("ZADD close 0.3 a 0.30000000000000004 b");
    let numbers = viewer.screen.picture.shapes.iter().filter(|shape| shape.id.contains("number:"));
    assert_eq!(numbers.count(), 1);
}

#[test]
fn in_a_large_set_no_member_moves_when_another_comes_or_goes() {
    let evens: String = (0..500).map(|n| format!(" {}", 2 * n)).collect();
    let mut viewer = after(&format!("SADD many{evens}"));
    for (command, member, tone) in [
        ("SADD many 7", "7", Tone::New),
        ("SADD many 301", "301", Tone::New),
        ("SREM many 2", "2", Tone::Removed),
        ("SISMEMBER many 600", "600", Tone::Result),
    ] {
        let before = viewer.screen.picture.shapes.clone();
        viewer.finish(command);
        assert_eq!(members(&viewer, tone), [member]);
        let mut stayed = 0;
        for shape in viewer.screen.picture.shapes.iter().filter(|shape| shape.is_member()) {
            // The last step's own member may have been lent a cell.
            if let Some(old) = before.iter().find(|old| old.id == shape.id && old.tone == Tone::Plain) {
                assert_eq!((old.x, old.y), (shape.x, shape.y), "{} after {command}", shape.id);
                stayed += 1;
            }
        }
        assert!(stayed >= 15, "only {stayed} after {command}");
    }
}

#[test]
fn a_union_of_estimates_shows_each_of_its_keys() {
    let mut viewer = after("PFADD monday ana bo\nPFADD tuesday bo kai\nPFCOUNT monday tuesday");
    assert!(viewer.sentence().starts_with("PFCOUNT estimates 3 different items in the 2 keys together."));
    assert!(["monday", "tuesday"].iter().all(|key| viewer.labels().contains(key)));
    viewer.finish("PFMERGE week monday tuesday");
    assert!(["week", "monday", "tuesday"].iter().all(|key| viewer.labels().contains(key)));
}

#[test]
fn an_increment_that_is_lost_to_rounding_says_so() {
    let sentence_for = |line| after(&format!("ZADD board 1e17 mei\n{line}")).sentence();
    for line in ["ZINCRBY board 1 mei", "ZADD board INCR 1 mei", "ZADD board XX INCR 1 mei"] {
        assert!(
            sentence_for(line).starts_with("The score of mei stays as it is. A score keeps about 16 digits")
        );
    }
    for line in ["ZADD board NX INCR 1e17 mei", "ZADD board GT INCR -1e17 mei"] {
        assert!(sentence_for(line).starts_with("mei is there already, and ZADD leaves it as it is."));
    }
}

#[test]
fn a_long_list_is_its_two_ends_and_the_touched_part() {
    let elements: String = (0..500).map(|n| format!(" e{n}")).collect();
    let viewer = after(&format!("RPUSH jobs{elements}\nLSET jobs 250 new"));
    let plain = members(&viewer, Tone::Plain);
    assert_eq!(plain, ["e0", "e1", "e2", "e248", "e249", "e251", "e252", "e497", "e498", "e499"]);
}
