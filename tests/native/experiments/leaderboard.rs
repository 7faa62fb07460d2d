use zscope::labs::LabReport;
use zscope::reports::slide::{Body, Slide};
use zscope::reports::verdict::Outcome;
use zscope::session::Move;

use super::skiplist::click;
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("leaderboard");
}

fn pairs(viewer: &Viewer, command: &[&str]) -> Vec<(String, f64)> {
    let reply = viewer.session.journal().head().clone().call(command);
    let pairs = reply.items().chunks(2);
    pairs.map(|pair| (pair[0].text().unwrap(), pair[1].text().unwrap().parse().unwrap())).collect()
}

fn standings(viewer: &Viewer, key: &str) -> Vec<(String, f64)> {
    pairs(viewer, &["ZRANGE", key, "0", "-1", "REV", "WITHSCORES"])
}

fn score(viewer: &Viewer, key: &str, player: &str) -> f64 {
    standings(viewer, key).into_iter().find(|(own, _)| own == player).unwrap().1
}

fn last_slide(viewer: &Viewer) -> &Slide {
    let report = &viewer.session.timeline().step_groups.last().unwrap().report;
    let Some(LabReport::Slide(slide)) = report else { panic!() };
    slide
}

fn is_broken(viewer: &Viewer) -> bool {
    verdict(viewer)[0].outcome == Outcome::Broken
}

#[test]
fn only_the_sorted_set_stays_in_order() {
    sweep("leaderboard", "overtake", 30, |viewer| {
        let table = pairs(viewer, &["HGETALL", "table"]);
        let is_misplaced = |nth: &usize| table[..*nth].iter().any(|above| above.1 < table[*nth].1);
        let misplaced = (0..table.len()).filter(is_misplaced).count();
        assert_eq!(is_broken(viewer), misplaced > 0);
        assert!(misplaced == 0 || number(&verdict(viewer)[0].sentence, "misplaced") == misplaced as f64);
        let best = table.iter().map(|(_, score)| *score).fold(0.0, f64::max);
        assert_eq!(number(&verdict(viewer)[1].sentence, "score"), best);
        assert_eq!(score(viewer, "board", said(&verdict(viewer)[1].sentence, "leader")), best);
        for slide in slides(viewer).skip(1) {
            assert_eq!(slide.key == "board.overtakes", number(slide, "to") < number(slide, "from"));
        }
    });
}

#[test]
fn a_click_gives_points_on_the_board_that_is_on_show() {
    let mut viewer = Viewer::lab("leaderboard", &[("scenario", "overtake")]);
    viewer.go(Move::ToStep(0));
    click(&mut viewer, "Give yu 100 points");
    assert!(viewer.sentence().contains("from place 6 to 4"), "{}", viewer.sentence());
    click(&mut viewer, "Give yu 100 points");
    assert_eq!(score(&viewer, "board", "yu"), 290.0);
    assert_eq!(viewer.screen.position.steps, 3);
}

#[test]
fn only_the_arrival_in_the_score_is_fair() {
    sweep("leaderboard", "ties", 30, |viewer| {
        let arrivals = slides(viewer).filter(|slide| slide.key == "ties.arrives");
        let arrivals: Vec<&str> = arrivals.map(|slide| said(slide, "player")).collect();
        assert!(standings(viewer, "timed").iter().map(|(player, _)| player).eq(&arrivals));
        assert!(standings(viewer, "prefixed")[0].0.ends_with(arrivals[arrivals.len() - 1]));
        assert_eq!(is_broken(viewer), standings(viewer, "plain")[0].0 != arrivals[0]);
        assert_eq!(said(&verdict(viewer)[1].sentence, "leader"), arrivals[0]);
        let is_fair = standings(viewer, "plain").iter().map(|(player, _)| player).eq(&arrivals);
        assert_eq!(last_slide(viewer).panels[0].is_sound.is_none(), is_fair);
    });
}

#[test]
fn a_rank_from_the_top_finds_strangers_from_the_bottom() {
    let mut viewer = Viewer::lab("leaderboard", &[("scenario", "neighbours")]);
    let mut nobody = 0.0;
    for (rank, (player, _)) in standings(&viewer, "board").into_iter().enumerate() {
        click(&mut viewer, &format!("Show the players around {player}"));
        let places = |panel: usize| {
            let Body::Board(board) = &last_slide(&viewer).panels[panel].body else { panic!() };
            let mut places: Vec<usize> = board.lines.iter().map(|line| line.place.unwrap() - 1).collect();
            places.sort_unstable();
            places
        };
        assert!(places(2).into_iter().eq((0..8).filter(|other| rank.abs_diff(*other) <= 2)));
        assert_ne!(places(1), places(2));
        nobody += f64::from(places(1).is_empty());
    }
    assert_eq!(number(&verdict(&viewer)[0].sentence, "wrong"), 8.0);
    assert_eq!(number(&verdict(&viewer)[0].sentence, "nobody"), nobody);
}

#[test]
fn an_offset_repeats_or_misses_one_player() {
    sweep("leaderboard", "paging", 25, |viewer| {
        let enters = viewer.screen.controls.text("change") == "enters";
        let mut by_offset = Vec::new();
        for entry in viewer.session.journal().entries() {
            if matches!(&entry.input, zscope::journal::Input::Command(argv) if argv.len() == 6) {
                by_offset.extend(
                    entry.reply.as_ref().unwrap().items().iter().step_by(2).filter_map(|item| item.text()),
                );
            }
        }
        let player = said(&verdict(viewer)[0].sentence, "player");
        assert!(standings(viewer, "board").iter().any(|(own, _)| own == player));
        assert_eq!(by_offset.iter().filter(|own| *own == player).count(), if enters { 2 } else { 0 });
        assert_eq!(by_offset.len(), if enters { 9 } else { 7 });
        assert_eq!(number(&verdict(viewer)[1].sentence, "count"), 8.0);
        assert_eq!(last_slide(viewer).panels[2].is_sound, Some(true));
    });
}

#[test]
fn a_retry_counts_twice_without_an_id() {
    sweep("leaderboard", "retries", 20, |viewer| {
        let total = |key| standings(viewer, key).iter().map(|(_, score)| score).sum::<f64>();
        let firsts = slides(viewer).filter(|slide| slide.key != "retries.twice");
        let earned: f64 = firsts.map(|slide| number(slide, "points")).sum();
        assert_eq!(total("guarded"), earned);
        assert_eq!(number(&verdict(viewer)[1].sentence, "total"), earned);
        assert_eq!(is_broken(viewer), total("bare") > earned);
        assert!(
            !is_broken(viewer) || number(&verdict(viewer)[0].sentence, "unearned") == total("bare") - earned
        );
        assert!(setting(viewer, "lost") < 100.0 || total("bare") == 2.0 * earned);
    });
}

#[test]
fn a_merged_board_goes_stale() {
    sweep("leaderboard", "regions", 30, |viewer| {
        let west = score(viewer, "west", "ana") * setting(viewer, "weight");
        let merge = |east: f64| match viewer.screen.controls.text("aggregate") {
            "SUM" => east + west,
            "MAX" => east.max(west),
            _ => east.min(west),
        };
        let new = merge(score(viewer, "east", "ana"));
        let old = merge(score(viewer, "east", "ana") - 3000.0);
        assert_eq!(number(&verdict(viewer)[0].sentence, "old"), old);
        assert_eq!(is_broken(viewer), old != new);
        assert!(old == new || number(&verdict(viewer)[1].sentence, "new") == new);
    });
}

#[test]
fn kills_spill_into_wins_and_times_outgrow_a_double() {
    sweep("leaderboard", "composite", 30, |viewer| {
        let carried = (setting(viewer, "kills") / setting(viewer, "factor")).floor();
        assert_eq!(is_broken(viewer), carried > 0.0);
        assert!(
            carried == 0.0
                || number(&verdict(viewer)[0].sentence, "read") == setting(viewer, "wins") + carried
        );
        assert_eq!(standings(viewer, "roomy")[0].0, "bo");
        for slide in slides(viewer).skip(1) {
            assert_eq!(slide.key == "composite.exact", number(slide, "bits") <= 53.0);
        }
    });
    let viewer = Viewer::lab("leaderboard", &[("scenario", "composite")]);
    let outcomes: Vec<_> = slides(&viewer).map(|slide| slide.key).collect();
    assert_eq!(
        outcomes,
        ["composite.carries", "composite.collapses", "composite.collapses", "composite.exact"]
    );
}

#[test]
fn free_play_tells_the_leader_and_my_place() {
    sweep("leaderboard", "live", 5, |viewer| {
        let all = standings(viewer, "board");
        let [leader, me] = verdict(viewer) else { panic!() };
        assert_eq!(said(&leader.sentence, "leader"), all[0].0);
        assert_eq!(said(&me.sentence, "me"), all[number(&me.sentence, "place") as usize - 1].0);
    });
}

#[test]
fn the_boards_rank_changes_are_those_between_its_standings() {
    let viewer = Viewer::lab("leaderboard", &[("top", "8")]);
    let mut standings = Vec::new();
    for group in &viewer.session.timeline().step_groups {
        if let Some(LabReport::Leaderboard(own)) = &group.report {
            standings.push(own);
        }
    }
    assert_eq!(standings.len(), 13);
    for pair in standings.windows(2) {
        for row in &pair[1].top {
            let before = pair[0].top.iter().find(|old| old.player == row.player).unwrap();
            assert_eq!(
                pair[1].moved.as_ref().unwrap().gain_at(row.rank),
                i64::from(before.rank) - i64::from(row.rank)
            );
        }
        let mine = pair[1].top.iter().position(|row| row.player == pair[1].me).unwrap();
        assert_eq!(pair[1].around_me, pair[1].top[mine.saturating_sub(1)..(mine + 2).min(8)]);
    }
}
