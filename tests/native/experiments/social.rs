use zscope::engine::Reply;
use zscope::reports::verdict::Outcome;
use zscope::session::{Move, Request};

use super::sent::{ask, check_slips, replies, sorted};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("social");
    check_slips("social");
    check_on_every_screen(&mut Viewer::lab(
        "social",
        &[("scenario", "lottery"), ("people", "24"), ("prizes", "8")],
    ));
}

/// Common, suggested, mutual and either, worked out from the sets. The verdict must agree.
fn check_follows(viewer: &Viewer) -> [f64; 4] {
    let [mei, bo, fans] =
        ["mei:follows", "bo:follows", "mei:fans"].map(|key| sorted(&ask(viewer, &format!("SMEMBERS {key}"))));
    let shared = |other: &[String]| mei.iter().filter(|person| other.contains(person)).count();
    let counts = [shared(&bo), bo.len() - shared(&bo), shared(&fans), mei.len() + bo.len() - shared(&bo)]
        .map(|count| count as f64);
    let places = [(0, "common"), (1, "suggested"), (1, "mutual"), (0, "either")];
    assert_eq!(places.map(|(nth, name)| number(&verdict(viewer)[nth].sentence, name)), counts);
    counts
}

#[test]
fn follows_are_counted_from_the_sets() {
    sweep("social", "follows", 10, |viewer| {
        let told: Vec<f64> = slides(viewer).map(|sentence| number(sentence, "count")).collect();
        assert_eq!(told, check_follows(viewer));
    });
    sweep("social", "free", 5, |viewer| _ = check_follows(viewer));
}

#[test]
fn a_click_follows_and_another_unfollows() {
    let mut viewer = Viewer::lab("social", &[("scenario", "free"), ("follower", "bo")]);
    viewer.press("only_bo");
    let before = sorted(&ask(&viewer, "SMEMBERS bo:follows"));
    for is_undone in [false, true] {
        viewer.send(Request::for_lab(
            Some("action.follow_person".into()),
            vec![("person".into(), "zoe".into())],
        ));
        check_follows(&viewer);
        assert_eq!(sorted(&ask(&viewer, "SMEMBERS bo:follows")) == before, is_undone);
    }
    viewer.go(Move::ToStep(u32::MAX));
    assert!(viewer.sentence().ends_with("the difference."));
}

#[test]
fn only_srandmember_repeats_a_winner() {
    sweep("social", "lottery", 30, |viewer| {
        let [kept, popped] = ["SRANDMEMBER", "SPOP"].map(|command| {
            let mut winners: Vec<_> = replies(viewer, command).into_iter().filter_map(Reply::text).collect();
            winners.sort();
            winners.dedup();
            winners.len() as f64
        });
        let prizes = setting(viewer, "prizes").min(setting(viewer, "people"));
        let [keeping, popping] = verdict(viewer) else { panic!() };
        assert_eq!([popped, number(&popping.sentence, "winners")], [prizes; 2]);
        assert_eq!(
            slides(viewer).filter(|sentence| sentence.key == "social.wins_again").count() as f64,
            prizes - kept
        );
        assert_eq!(keeping.outcome == Outcome::Broken, kept < prizes);
        if kept < prizes {
            assert_eq!(number(&keeping.sentence, "repeats"), prizes - kept);
        }
    });
}

#[test]
fn a_half_removed_tag_is_still_found() {
    sweep("social", "tags", 6, |viewer| {
        let found: Vec<_> =
            replies(viewer, "SINTER").into_iter().map(|reply| sorted(reply).join(", ")).collect();
        assert_eq!(found, ["p1, p3", "p1, p3", "p3"]);
        assert_eq!([0, 1].map(|nth| said(&verdict(viewer)[nth].sentence, "found")), [&found[1], &found[2]]);
    });
}

#[test]
fn a_stored_union_keeps_a_lost_roles_rights() {
    sweep("social", "roles", 6, |viewer| {
        let answers: Vec<_> = replies(viewer, "SISMEMBER").into_iter().filter_map(Reply::int).collect();
        assert_eq!(answers, [0, 1, 1, 0]);
        let lost = viewer.screen.controls.text("role");
        let kept = &sorted(&ask(viewer, "SMEMBERS mei:roles"))[0];
        let rights = [format!("SDIFF role:{lost} role:{kept}"), format!("SMEMBERS role:{kept}")];
        for (finding, query) in verdict(viewer).iter().zip(rights) {
            assert_eq!(said(&finding.sentence, "rights"), sorted(&ask(viewer, &query)).join(", "));
        }
    });
}

#[test]
fn the_union_picks_someone_who_shares_less() {
    sweep("social", "interests", 12, |viewer| {
        let mut shared = Vec::new();
        for (finding, command) in verdict(viewer).iter().zip(["ZUNION", "ZINTER"]) {
            let score = |who: &str| {
                let reply = ask(viewer, &format!("{command} 2 likes:mei likes:{who} WITHSCORES"));
                sorted(&reply).iter().filter_map(|word| word.parse::<f64>().ok()).sum::<f64>()
            };
            let who = said(&finding.sentence, "who");
            assert_eq!(number(&finding.sentence, "score"), score(who));
            assert!(["bo", "ana", "wei"].iter().all(|other| score(other) <= score(who)));
            shared.push(ask(viewer, &format!("ZINTER 2 likes:mei likes:{who}")).items().len());
            assert_eq!(number(&finding.sentence, "shared"), *shared.last().unwrap() as f64);
        }
        assert!(shared[0] < shared[1]);
    });
}

#[test]
fn batches_find_the_same_fans_with_shorter_waits() {
    sweep("social", "big-sinter", 4, |viewer| {
        let common = ask(viewer, "SCARD both").int().unwrap() as f64;
        assert_eq!(number(slides(viewer).last().unwrap(), "common"), common);
        let batches: Vec<_> = replies(viewer, "SMISMEMBER").iter().map(|reply| reply.items().len()).collect();
        let [whole, batched] = verdict(viewer) else { panic!() };
        assert_eq!(number(&whole.sentence, "touched"), 2.0 * setting(viewer, "fans"));
        assert_eq!(number(&batched.sentence, "touched"), 2.0 * *batches.iter().max().unwrap() as f64);
        assert_eq!(number(&batched.sentence, "count"), batches.len() as f64);
        assert!(number(&batched.sentence, "millis") < number(&whole.sentence, "millis"));
    });
}
