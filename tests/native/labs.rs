//! What the labs claim, checked on their runs.

use zscope::labs::{self, Form, Timeline};
use zscope::reports::red_packet::{Grab, Report as Packet};
use zscope::reports::window::Report as Window;
use zscope::reports::{LabReport, skiplist, window};
use zscope::session::{Move, Request};

use crate::support::viewer::Viewer;

fn run(id: &str, fields: &[(&str, &str)]) -> Timeline {
    let lab = labs::find(id).unwrap();
    let mut form = Form::new(lab);
    fields.iter().for_each(|(id, text)| form.set(id, text).unwrap());
    (form.scenario.start)(&form).unwrap()
}

fn reports(timeline: Timeline) -> impl Iterator<Item = LabReport> {
    timeline.step_groups.into_iter().filter_map(|group| group.report)
}

#[test]
fn measured_hops_and_heights_agree_with_theory() {
    for p in ["0.25", "0.5"] {
        let censuses: Vec<_> = (0..60)
            .filter_map(|seed| {
                match reports(run("skiplist", &[("members", "99"), ("p", p), ("seed", &seed.to_string())]))
                    .last()
                {
                    Some(LabReport::Skiplist(statistics)) => Some(statistics.after),
                    _ => None,
                }
            })
            .collect();
        let p = p.parse().unwrap();
        let hops = censuses.iter().map(|census| census.mean_hops).sum::<f64>() / 60.0;
        let lowest = censuses.iter().map(|census| f64::from(census.heights[0])).sum::<f64>() / 6000.0;
        assert!((hops / skiplist::expected_hops(p, 100) - 1.0).abs() < 0.06, "{hops}");
        assert!((lowest - skiplist::expected_share(p, 1)).abs() < 0.02, "{lowest}");
    }
}

#[test]
fn a_chosen_height_is_used_once() {
    let mut viewer = Viewer::lab("skiplist", &[("member", "new"), ("score", "２５０"), ("height", "6")]);
    viewer.press("insert");
    let told = viewer.sentences();
    assert!(
        told.contains(&"No draw this time: you chose height 6.".into())
            && told[0].ends_with("ZADD board NX 250 new")
    );
    viewer.press("insert");
    viewer.set("member", "");
    viewer.set("height", "");
    viewer.press("insert");
    assert!(viewer.sentences().iter().any(|sentence| sentence.starts_with("A draw with chance 0.25 fails")));
}

#[test]
fn each_conversion_names_its_cause_and_deleting_does_not_undo_it() {
    for (limit, cause, named, carried) in [
        ("4", "count", "Count: 5 is over the limit of 4", 4),
        ("128", "count", "Count: 129 is over the limit of 128", 128),
        ("4", "length", "Length: a member of 65 bytes is over the limit of 64", 3),
        (
            "128",
            "hint",
            "Size hint: the command brings 129 members, counting repeats, and the limit is 128",
            127,
        ),
    ] {
        let told = Viewer::lab("conversion", &[("limit", limit), ("cause", cause)]).sentences();
        assert!(told.contains(&format!("{named}, so the set converts to a skiplist.")), "{told:#?}");
        assert_eq!(told.iter().filter(|sentence| sentence.contains("gets a tower")).count(), carried);
        assert!(told.last().unwrap().contains("skiplist"));
    }
}

#[test]
fn the_boards_rank_changes_are_those_between_its_standings() {
    let standings: Vec<_> = reports(run("leaderboard", &[("top", "8")]))
        .filter_map(
            |report| if let LabReport::Leaderboard(standings) = report { Some(standings) } else { None },
        )
        .collect();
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

/// The times that the fixed and the sliding limiter admitted.
fn admitted(fields: &[(&str, &str)]) -> [Vec<i64>; 2] {
    let (mut now, mut times) = (0, [Vec::new(), Vec::new()]);
    for report in reports(run("window", fields)) {
        match report {
            LabReport::Window(Window::Arrive { at }) => now = at,
            LabReport::Window(Window::Decide { admitted }) => {
                (0..2).filter(|lane| admitted[*lane]).for_each(|lane| times[lane].push(now))
            }
            _ => {}
        }
    }
    times
}

#[test]
fn a_fixed_window_lets_twice_the_limit_through_at_its_boundary_and_a_sliding_one_never_does() {
    let [fixed, sliding] = admitted(&[("limit", "100")]);
    assert_eq!((window::peak(&fixed, 200), window::peak(&sliding, 1000)), (200, 100));
    for seed in 0..20 {
        let [_, sliding] = admitted(&[
            ("traffic", "steady"),
            ("limit", "7"),
            ("window", "333"),
            ("seed", &seed.to_string()),
        ]);
        assert_eq!(window::peak(&sliding, 333), 7);
    }
}

#[test]
fn shares_sum_to_the_total_and_none_is_zero() {
    for (total, people) in [(10_000, 10), (100, 10), (20, 10), (11, 10), (10, 10), (1, 1), (100_000_000, 2)] {
        for seed in 0..200 {
            let fields = [total, people, seed].map(|number: u32| number.to_string());
            let told: Vec<Packet> = reports(run(
                "red-packet",
                &[("cap", "none"), ("total", &fields[0]), ("people", &fields[1]), ("seed", &fields[2])],
            ))
            .filter_map(|report| if let LabReport::RedPacket(report) = report { Some(report) } else { None })
            .collect();
            let grabs: Vec<Grab> = told
                .iter()
                .filter_map(
                    |report| if let Packet::Grab { outcome, .. } = report { Some(*outcome) } else { None },
                )
                .collect();
            let won: Vec<u32> = grabs
                .iter()
                .filter_map(|grab| if let Grab::Won(amount) = grab { Some(*amount) } else { None })
                .collect();
            assert_eq!((won.iter().sum::<u32>(), won.len() as u32, won.contains(&0)), (total, people, false));
            assert!(grabs.contains(&Grab::Again) && grabs.last() == Some(&Grab::SoldOut));
            assert!(
                matches!(told.last(), Some(Packet::Crown { amount, .. }) if Some(amount) == won.iter().max())
            );
        }
    }
}

#[test]
fn a_packet_can_be_grabbed_by_hand() {
    let mut viewer = Viewer::lab("red-packet", &[("crowd", "clicks"), ("people", "2"), ("who", " 小明 ")]);
    let mut grab = |who| {
        viewer.set("who", who);
        viewer.press("grab");
        viewer.sentences().join(" ")
    };
    assert!(grab("小明").starts_with("小明 pops the first share"));
    assert!(grab("\u{3000}小明").ends_with("refused."));
    assert!(grab("").contains("is the luckiest"));
    assert!(grab("").ends_with("sold out."));
}

#[test]
fn bad_settings_are_refused_with_the_reason_and_the_lab_stays() {
    let mut viewer = Viewer::lab("red-packet", &[]);
    let picture = viewer.go(Move::ToStep(5)).picture.clone();
    for (text, reason) in [
        ("5", "5 fen cannot be split among 6 people: everyone must get at least 1 fen."),
        ("12.5", "Total (fen) must be a whole number from 1 to 100000000, not “12.5”."),
        ("1,5", "Total (fen) must be a whole number from 1 to 100000000, not “1,5”."),
    ] {
        let screen = viewer.set("total", text);
        assert!(
            screen.problem.as_ref().map(|problem| &problem.text[..]) == Some(reason)
                && screen.picture == picture,
            "{:?}",
            screen.problem
        );
    }
    for typed in ["20,000", " ２００００ ", "20 000"] {
        assert_eq!(viewer.set("total", typed).badges[0], "¥200.00 = 20000 fen");
    }
    let mut viewer = Viewer::lab("leaderboard", &[("points", "many")]);
    assert_eq!(
        viewer.press("score").problem.as_ref().map(|problem| &problem.text[..]),
        Some("Redis refuses that: ERR value is not a valid float")
    );
}

#[test]
fn a_labs_command_opens_down_to_its_structure() {
    let mut viewer = Viewer::lab("window", &[]);
    let screen = viewer.go(Move::ToCommand(3)).clone();
    let zadd = screen
        .log
        .lines
        .iter()
        .rfind(|line| screen.log.current.contains(&line.entry) && line.input.starts_with("ZADD"))
        .unwrap();
    assert_eq!(viewer.send(Request::OpenEntry(zadd.entry)).title, "limit:sliding");
    assert!(viewer.sentences().iter().any(|sentence| sentence.starts_with("Write req:2 as a string")));
    assert!(viewer.send(Request::CloseEntry).picture == screen.picture);
}
