use zscope::engine::{Engine, Reply};
use zscope::labs::LabReport;
use zscope::labs::red_packet::tally::Tally;
use zscope::reports::red_packet::{Bound, Grab, Report, Rule};
use zscope::reports::verdict::Outcome;
use zscope::words::Phrase;

use super::journal::{ask, sent, start};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("red-packet");
}

#[track_caller]
fn assert_near(value: f64, expected: f64, slack: f64) {
    assert!((value - expected).abs() <= slack, "{value} is not {expected}");
}

fn fen(phrase: &Phrase, name: &str) -> i64 {
    (number(phrase, name) * 100.0).round() as i64
}

fn wholes(reply: &Reply) -> Vec<i64> {
    reply.items().iter().map(|item| item.text().unwrap().parse().unwrap()).collect()
}

fn check_packet(viewer: &Viewer) {
    let [first, second] = verdict(viewer) else { panic!() };
    let winners = sent(viewer, &["ZADD"]);
    let won: Vec<i64> = winners.iter().map(|add| add.words[2].parse().unwrap()).collect();
    let paid: i64 = won.iter().sum();
    let total = setting(viewer, "total") as i64;
    assert_eq!(ask(viewer, "ZCARD packet:amounts").int(), Some(won.len() as i64));
    assert_eq!(first.sentence.key == "packet.zeros", won.contains(&0));
    match first.sentence.key {
        "packet.zeros" => {
            assert_eq!(
                number(&first.sentence, "zeros") as usize,
                won.iter().filter(|share| **share == 0).count()
            );
            assert!(viewer.screen.controls.text("bound") != "safe" && fen(&second.sentence, "least") > 0);
        }
        "packet.paid_twice" => {
            let mut tries: Vec<String> =
                sent(viewer, &["SISMEMBER"]).iter().map(|own| own.words[2].clone()).collect();
            tries.extend(sent(viewer, &["EVAL"]).iter().map(|own| own.words[5].clone()));
            let in_time = tries.iter().take(setting(viewer, "people") as usize);
            assert!(in_time.filter(|who| *who == said(&first.sentence, "who")).count() > 1);
            assert_eq!(fen(&second.sentence, "paid"), paid);
            assert_eq!(number(&second.sentence, "refused") as usize, tries.len() - won.len());
        }
        "packet.so_far" => {
            assert_eq!([fen(&first.sentence, "paid"), fen(&second.sentence, "left")], [paid, total - paid])
        }
        _ => {
            assert_eq!([fen(&second.sentence, "paid"), paid], [total, total]);
            assert_eq!(Some(&fen(&first.sentence, "least")), won.iter().min());
            assert_eq!(Some(&fen(&first.sentence, "most")), won.iter().max());
        }
    }
}

#[test]
fn the_verdict_on_one_packet_holds() {
    for scenario in ["hand", "split", "free"] {
        sweep("red-packet", scenario, 20, check_packet);
        let mut viewer = Viewer::lab("red-packet", &[("scenario", scenario)]);
        for _ in 0..7 {
            viewer.press("grab");
            check_packet(&viewer);
        }
    }
}

/// The packets of a statistics run, drawn again.
fn packets(viewer: &Viewer, bound: Bound, is_live: bool) -> Vec<Vec<u32>> {
    let whole = |id| setting(viewer, id) as u32;
    let rule = Rule { total: whole("total"), people: whole("people"), bound, is_live };
    let first_seed = whole("seed").wrapping_mul(1_000_003);
    (1..=whole("packets")).map(|number| rule.shares(first_seed.wrapping_add(number))).collect()
}

#[test]
fn the_verdict_on_luck_holds() {
    sweep("red-packet", "luck", 12, |viewer| {
        let packets = packets(viewer, Bound::Safe, false);
        let mean = |of: &dyn Fn(&Vec<u32>) -> f64| packets.iter().map(of).sum::<f64>() / packets.len() as f64;
        let [luck, means] = verdict(viewer) else { panic!() };
        for (name, place) in [("first", 0), ("last", packets[0].len() - 1)] {
            let crowns = |shares: &Vec<u32>| {
                let best = shares.iter().max().unwrap();
                f64::from(shares[place] == *best)
                    / shares.iter().filter(|share| *share == best).count() as f64
            };
            assert_near(number(&luck.sentence, name), 100.0 * mean(&crowns), 0.051);
            assert_near(fen(&means.sentence, name) as f64, mean(&|shares| shares[place].into()), 0.51);
        }
        let lead = number(&luck.sentence, "last") - number(&luck.sentence, "first");
        assert!(
            luck.sentence.key == "packets.too_close"
                || (luck.sentence.key == "packets.last_wins") == (lead > 0.0)
        );
        for (sentence, shares) in slides(viewer).zip(&packets).filter(|(own, _)| own.key == "packets.single")
        {
            assert_eq!(shares.get(number(sentence, "place") as usize - 1), shares.iter().max());
        }
    });
    let winner =
        |people| start("red-packet", &[("scenario", "luck"), ("people", people)]).verdict[0].sentence.key;
    assert_eq!([winner("4"), winner("10")], ["packets.first_wins", "packets.last_wins"]);
}

#[test]
fn the_verdict_on_zeros_holds() {
    sweep("red-packet", "statistics", 12, |viewer| {
        let bound = match viewer.screen.controls.text("bound") {
            "safe" => Bound::Safe,
            "inclusive" => Bound::Inclusive,
            _ => Bound::Rounded,
        };
        let packets = packets(viewer, bound, viewer.screen.controls.text("method") == "live");
        let zeros = packets.iter().filter(|shares| shares.contains(&0)).count() as f64;
        let [first, second] = verdict(viewer) else { panic!() };
        assert_eq!(first.outcome == Outcome::Broken, zeros > 0.0);
        assert!(zeros == 0.0 || zeros == number(&first.sentence, "zeros"));
        assert_eq!(
            [number(slides(viewer).last().unwrap(), "zeros"), number(&second.sentence, "zeros")],
            [zeros, 0.0]
        );
    });
}

#[test]
fn the_verdict_on_a_stale_count_holds() {
    sweep("red-packet", "stale", 12, |viewer| {
        let total = setting(viewer, "total") as i64;
        let paid = |key| wholes(&ask(viewer, &format!("HVALS {key}:won"))).iter().sum::<i64>();
        let [first, second] = verdict(viewer) else { panic!() };
        assert_eq!([paid("fresh"), fen(&second.sentence, "paid")], [total, total]);
        match first.outcome {
            Outcome::Broken => assert_eq!(fen(&first.sentence, "left"), total - paid("stale")),
            _ => assert!(paid("stale") == total && setting(viewer, "people") == 1.0),
        }
    });
}

#[test]
fn the_verdict_on_the_refund_holds() {
    sweep("red-packet", "refund", 15, |viewer| {
        let grabs =
            Reply::Array(sent(viewer, &["LPOP", "packet:pool"]).into_iter().map(|pop| pop.reply).collect());
        let rest = setting(viewer, "total") as i64 - wholes(&grabs).iter().sum::<i64>();
        let refunded: i64 = sent(viewer, &["EVAL"]).iter().flat_map(|call| wholes(&call.reply)).sum();
        let [first, second] = verdict(viewer) else { panic!() };
        assert_eq!([refunded, fen(&second.sentence, "refunded")], [rest, rest]);
        assert_eq!(first.outcome == Outcome::Broken, rest > 0);
        assert!(rest == 0 || rest == fen(&first.sentence, "lost"));
        assert_eq!(ask(viewer, "DBSIZE").int(), Some(0));
    });
}

#[test]
fn shares_sum_to_the_total_and_none_is_zero() {
    for (total, people) in [(10_000, 10), (100, 10), (20, 10), (11, 10), (10, 10), (1, 1), (100_000_000, 2)] {
        for seed in 0..200 {
            let texts = [total, people, seed].map(|number: u32| number.to_string());
            let fields = [("cap", "none"), ("total", &texts[0]), ("people", &texts[1]), ("seed", &texts[2])];
            let mut won = Vec::new();
            let mut refused = Vec::new();
            let mut crowned = None;
            for group in start("red-packet", &fields).step_groups {
                match group.report {
                    Some(LabReport::RedPacket(Report::Grab { outcome: Grab::Won(amount), .. })) => {
                        won.push(amount)
                    }
                    Some(LabReport::RedPacket(Report::Grab { outcome, .. })) => refused.push(outcome),
                    Some(LabReport::RedPacket(Report::Crown { amount, .. })) => crowned = Some(amount),
                    _ => {}
                }
            }
            assert_eq!((won.iter().sum::<u32>(), won.len() as u32, won.contains(&0)), (total, people, false));
            assert!(refused.len() == 2 && refused.contains(&Grab::Again) && refused.contains(&Grab::SoldOut));
            assert_eq!(crowned.as_ref(), won.iter().max());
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
    assert!(grab("小明").starts_with("小明 takes the first share"));
    assert!(grab("\u{3000}小明").ends_with("refused."));
    assert!(grab("").contains("is the luckiest"));
    assert!(grab("").ends_with("sold out."));
}

fn tally(total: u32, bound: Bound, is_live: bool, packets: u32) -> Tally {
    let rule = Rule { total, people: 10, bound, is_live };
    let mut tally = Tally::new(rule);
    for shares in (0..packets).map(|seed| rule.shares(seed)) {
        assert_eq!(shares.iter().sum::<u32>(), total);
        tally.add(&shares);
    }
    tally
}

#[test]
fn the_live_packets_of_the_statistics_are_those_that_the_script_draws() {
    let bounds = [Bound::Safe, Bound::Inclusive, Bound::Rounded];
    for (seed, total) in (0..600).zip([10, 23, 100, 10_000, 100_000_000].into_iter().cycle()) {
        let rule = Rule { total, people: 10, bound: bounds[seed as usize % 3], is_live: true };
        let mut engine = Engine::new(seed.into(), 0);
        rule.opening("packet").iter().for_each(|argv| _ = engine.call(argv));
        let grab = |who: u32| {
            let argv = ["EVAL", &rule.script(), "2", "packet", "won", &who.to_string()].map(Vec::from);
            engine.call(&argv)
        };
        let shares = rule.shares(seed).into_iter().map(|share| Reply::Int(share.into()));
        assert_eq!(Vec::from_iter(shares), Vec::from_iter((0..10).map(grab)));
    }
}

#[test]
fn the_measured_figures_of_the_rule_hold() {
    let zeros = |total, bound| f64::from(tally(total, bound, false, 200_000).with_zero) / 2000.0;
    for (total, inclusive, rounded, slack) in
        [(10_000, 0.061, 0.030, 0.015), (100, 6.5, 3.08, 0.2), (20, 45.0, 16.0, 1.5), (10, 99.8, 99.6, 0.4)]
    {
        assert_near(zeros(total, Bound::Inclusive), inclusive, slack);
        assert_near(zeros(total, Bound::Rounded), rounded, slack);
        assert_eq!(zeros(total, Bound::Safe), 0.0);
    }
    assert_near(f64::from(tally(100, Bound::Inclusive, true, 3000).with_zero) / 30.0, 6.5, 1.2);

    let positions = tally(10_000, Bound::Inclusive, false, 500_000).by_position();
    positions.iter().for_each(|own| assert_near(own.mean, 1000.0, 3.0));
    [(0, 577.0), (9, 768.0)]
        .into_iter()
        .for_each(|(nth, spread)| assert_near(positions[nth].deviation, spread, 3.0));
    [(0, 10.1), (4, 8.8), (8, 12.1), (9, 12.1)]
        .into_iter()
        .for_each(|(nth, luck)| assert_near(positions[nth].luck, luck, 0.2));

    let left = |seed: u32| {
        let timeline = start("red-packet", &[("scenario", "stale"), ("seed", &seed.to_string())]);
        number(&timeline.verdict[0].sentence, "left")
    };
    assert_near((0..300).map(left).sum::<f64>() / 300.0, 34.7, 1.0);
}

#[test]
fn a_packet_with_a_zero_is_found_and_replayed() {
    for method in ["advance", "live"] {
        let mut viewer = Viewer::lab(
            "red-packet",
            &[("scenario", "statistics"), ("packets", "10"), ("total", "100"), ("method", method)],
        );
        viewer.press("find_zero");
        assert!(viewer.sentences().iter().any(|said| said.contains("gets ¥0")), "{method}");
    }
    let mut viewer = Viewer::lab("red-packet", &[("scenario", "statistics"), ("bound", "safe")]);
    viewer.press("find_zero");
    assert_eq!(viewer.problem(), "No one gets 0 in any of 100,000 packets.");
    assert_eq!(viewer.set("total", "20001").problem.as_ref().unwrap().field.as_deref(), Some("total"));
}
