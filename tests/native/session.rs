//! The playground's behaviour, without a browser.

use zscope::session::{MAX_PASTED_COMMANDS, Move, Request, Response};
use zscope::words::Language;

use crate::support::viewer::Viewer;

#[test]
fn an_insert_is_told_one_pointer_at_a_time() {
    let told = Viewer::playground().sentences();
    let search = [
        "Look for the place for kai (950), starting at the head on level 4.",
        "Level 4: wei (700) is less than 950, so go right, over a span of 4.",
        "Level 4: the link leads to nil, so drop to level 3.",
        "Level 3: zoe (1200) is greater than 950, so drop to level 2.",
        "Level 2: yu (900) is less than 950, so go right, over a span of 2.",
        "Level 2: zoe (1200) is greater than 950, so drop to level 1.",
        "Level 1: mei (990) is greater than 950, so the search ends at yu.",
    ];
    assert!(told.windows(search.len()).any(|window| window == search), "{told:#?}");
    assert!(told.contains(&"Level 1: yu now points to kai, and kai to mei.".into()));
    assert_eq!(told.last().unwrap(), "ZADD demo:board 950 kai replies (integer) 1.");
}

#[test]
fn zrank_shows_both_ways_to_a_rank() {
    let mut viewer = Viewer::playground();
    viewer.run("ZRANK demo:board yu");
    let told = viewer.sentences();
    assert!(
        told.contains(&"Redis 8.8's way: of 9, 3 are behind yu, so its rank is 9 − 3 − 1 = 5.".into()),
        "{told:#?}"
    );
    assert!(told.contains(
        &"The textbook's way: the spans to yu add up to 6. Ranks start at 0, so it is 5 again.".into()
    ));
}

#[test]
fn looking_ahead_changes_no_step_even_when_the_next_command_is_edited() {
    let mut viewers = [Viewer::playground(), Viewer::playground()];
    let first = viewers[0].session.journal().entries().len();
    let mut requests = vec![Request::Run("SADD s a\nSADD s b\nSCARD s".into())];
    for text in ["SREM s a", "SADD s c d"] {
        requests.extend([Move::NextCommand, Move::Back, Move::Forward].map(Request::Move));
        requests.push(Request::Edit { entry: first + 1, text: text.into() });
        requests.extend([Move::PreviousCommand; 2].map(Request::Move));
    }
    for request in requests {
        viewers[0].session.look_ahead();
        let [eager, plain] = viewers.each_mut().map(|viewer| {
            let picture = viewer.send(request.clone()).picture.shapes.clone();
            (picture, viewer.sentence())
        });
        assert_eq!(eager, plain);
    }
}

#[test]
fn a_step_looks_the_same_however_it_is_reached() {
    let mut viewer = Viewer::playground();
    let script: String = (0..60)
        .map(|n| format!("ZINCRBY demo:board {} m{}\nSPOP demo:tags\nSADD demo:tags t{n}\n", n * 37, n % 9))
        .collect();
    viewer.run(&script);
    viewer.go(Move::ToStep(0));
    let mut forward = Vec::new();
    viewer.play(|screen| {
        forward.push((screen.picture.clone(), screen.sentence.clone(), screen.sidebar.clone()))
    });
    for step in (0..forward.len()).rev().step_by(7) {
        let screen = viewer.go(Move::ToStep(step as u32));
        assert!(
            (screen.picture.clone(), screen.sentence.clone(), screen.sidebar.clone()) == forward[step],
            "step {step}"
        );
    }
}

#[test]
fn going_by_command_lands_on_replies() {
    let mut viewer = Viewer::playground();
    viewer.run("SADD s a\nPING\nSCARD s");
    let mut go = |motion| {
        viewer.go(motion);
        viewer.sentence()
    };
    assert_eq!(go(Move::NextCommand), "SADD s a replies (integer) 1.");
    assert_eq!(go(Move::NextCommand), "PING replies PONG.");
    assert_eq!(go(Move::ToCommand(4)), "SCARD s replies (integer) 1.");
    assert_eq!(go(Move::PreviousCommand), "PING replies PONG.");
    assert_eq!(go(Move::ToCommand(0)), "Next: ZADD demo:board 950 kai");
}

#[test]
fn a_bad_line_gets_its_error_and_the_rest_still_runs() {
    let mut viewer = Viewer::playground();
    let screen = viewer.run("ZADD z mei 10\nSADD s \"open\nBGSAVE\nSADD s 张三\nSMEMBERS s");
    let outputs: Vec<&str> = screen.log.lines.iter().skip(2).map(|line| &line.output[..]).collect();
    let set = "(error) ERR 'BGSAVE' is a real Redis command, but not part of zscope";
    assert_eq!(
        outputs,
        ["(error) ERR value is not a valid float", "Invalid argument(s)", set, "(integer) 1", "1) \"张三\""]
    );
    assert_eq!(
        screen.log.lines.last().unwrap().raw_output.as_deref(),
        Some(r#"1) "\xe5\xbc\xa0\xe4\xb8\x89""#)
    );
}

#[test]
fn keys_expire_on_the_virtual_clock_and_come_back_when_rewound() {
    let mut viewer = Viewer::playground();
    let ttl = |viewer: &Viewer| {
        viewer.screen.sidebar.keys.iter().find(|key| key.name == "s").map(|key| key.seconds_left)
    };
    viewer.run("SADD s a\nEXPIRE s 10");
    let before = viewer.go(Move::ToStep(u32::MAX)).position.step;
    viewer.send(Request::Tick(10_000));
    assert_eq!(ttl(&viewer), Some(Some(0)));
    // The next sampling cycle finds it.
    assert!(viewer.send(Request::Tick(200)).should_play);
    assert!(viewer.sentences().iter().any(|sentence| sentence.contains("sample of keys, and deletes it")));
    assert_eq!(ttl(&viewer), None);
    viewer.go(Move::ToStep(before));
    assert_eq!(ttl(&viewer), Some(Some(10)));
}

#[test]
fn too_large_a_paste_is_refused_whole() {
    let mut viewer = Viewer::playground();
    let screen = viewer.run(&"PING\n".repeat(MAX_PASTED_COMMANDS + 1));
    assert_eq!(
        screen.problem.as_ref().map(|problem| &problem.text[..]),
        Some("Nothing was run: one paste may have at most 10000 commands and 4 MB.")
    );
    assert_eq!(screen.position.commands, 1);
}

#[test]
fn a_reply_that_would_fill_memory_is_refused() {
    let mut viewer = Viewer::playground();
    let screen = viewer.run(&format!(
        "SRANDMEMBER demo:tags -9000000000\nSADD s {}\nSRANDMEMBER s -900000",
        "x".repeat(100_000)
    ));
    let refusals = screen
        .log
        .lines
        .iter()
        .filter(|line| line.output.contains("at most 1000000 random members or 64 MB"));
    assert_eq!(refusals.count(), 2);
}

#[test]
fn requests_and_responses_survive_serialising() {
    let (mut direct, mut remote) = (Viewer::lab("leaderboard", &[]), Viewer::lab("leaderboard", &[]));
    for request in [
        Request::Language(Language::Chinese),
        Request::Move(Move::NextCommand),
        Request::OpenEntry(2),
        Request::Typing("ZA".into()),
    ] {
        let sent = serde_json::from_str(&serde_json::to_string(&request).unwrap()).unwrap();
        let received: Response =
            serde_json::from_str(&serde_json::to_string(&remote.session.handle(sent)).unwrap()).unwrap();
        assert!(received == direct.session.handle(request));
    }
}

#[test]
fn set_algebra_starts_from_the_smallest_and_counts_its_work() {
    let mut viewer = Viewer::playground();
    let many: String = (0..5000).map(|n| format!(" {n}")).collect();
    viewer.finish(&format!("SADD big{many}\nSADD few 7 x 9\nZADD a 1 p 2 q\nZADD b 5 q 6 r 7 s"));
    viewer.assert_tells(
        "SINTER big few",
        &[
            "The smallest source is few, with 3 members. Only it is walked; the others are just asked.",
            "Is x in big? No, so it is left out, and no other source is asked.",
            "6 touched for 2 returned: 3 members walked, and 3 lookups in other sources.",
        ],
    );
    viewer.assert_tells(
        "SUNION big few",
        &["5,003 touched for 5,001 returned: 5,003 members walked, and 0 lookups in other sources."],
    );
    viewer.assert_tells(
        "SDIFF few big",
        &["Is 7 in big? Yes, so it is left out.", "x, from few, goes into the result."],
    );
    viewer.assert_tells(
        "ZINTER 2 b a WEIGHTS 3 10 AGGREGATE MAX",
        &["q is in every source, so it joins the result. Its score is max(2 × 10, 5 × 3) = 20."],
    );
}

#[test]
fn a_field_expires_by_itself_and_the_last_takes_its_key_along() {
    let mut viewer = Viewer::playground();
    viewer.finish("HSET h a 1 b 2\nHEXPIRE h 5 FIELDS 1 b\nHEXPIRE h 9 FIELDS 1 a");
    viewer.send(Request::Tick(5001));
    assert!(viewer.sentences().contains(&"The deadline of the field b has passed, so it is deleted.".into()));
    assert_eq!(viewer.screen.badges[..2], ["hash · listpackex", "1 field"]);
    viewer.send(Request::Tick(4000));
    assert!(viewer.sentences().contains(&"h is empty now, and an empty key stops existing.".into()));
}

#[test]
fn memory_usage_is_called_an_estimate() {
    let mut viewer = Viewer::playground();
    assert!(viewer.run("MEMORY USAGE demo:cart").log.lines.last().unwrap().notes[0].contains("an estimate"));
    assert!(viewer.sentences()[1].starts_with("An estimate: "));
}

#[test]
fn the_cluster_switch_shows_slots_and_keeps_them_apart() {
    let mut viewer = Viewer::playground();
    viewer.send(Request::SetCluster(true));
    let screen = viewer.finish("SET 123456789 v\nSUNION a b\nSADD delay:{email}:ready x");
    assert!(screen.log.lines.iter().any(|line| line.output.starts_with("(error) CROSSSLOT")));
    assert_eq!(
        (screen.sidebar.keys[0].slot, &screen.badges.last().unwrap()[..]),
        (Some(12739), "slot 10780")
    );
}
