use zscope::labs::LabReport;
use zscope::reports::slide::Body;
use zscope::reports::window::Fate;
use zscope::scene::{Handle, Target};
use zscope::session::{Move, Request};

use super::journal::{ask, click, sent, start};
use super::{check_shape, number, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("window");
}

/// The most of these times in any one window.
fn most_in_window(times: &[i64], viewer: &Viewer) -> f64 {
    let length = setting(viewer, "window") as i64;
    let from = |first: &i64| {
        times.partition_point(|time| *time < first + length) - times.partition_point(|time| time < first)
    };
    times.iter().map(from).max().unwrap_or(0) as f64
}

fn times(viewer: &Viewer, start: &[&str]) -> Vec<i64> {
    sent(viewer, start).iter().map(|command| command.at).collect()
}

/// The requests for which a count was at most `most`.
fn admitted(viewer: &Viewer, count: &[&str], most: f64) -> Vec<i64> {
    let counts = sent(viewer, count);
    counts.iter().filter(|own| own.reply.int().unwrap() as f64 <= most).map(|own| own.at).collect()
}

fn check_requests(viewer: &Viewer) {
    let [first, second] = verdict(viewer) else { panic!() };
    let limit = setting(viewer, "limit");
    let arrived = times(viewer, &["ZCARD", "limit:sliding"]);
    let sliding = times(viewer, &["ZADD", "limit:sliding"]);
    let fixed = times(viewer, &["ZADD", "limit:fixed"]);
    assert!(arrived.is_sorted() && most_in_window(&sliding, viewer) <= limit);
    assert_eq!(number(&second.sentence, "peak"), most_in_window(&sliding, viewer));
    assert_eq!(number(&second.sentence, "refused") as usize, arrived.len() - sliding.len());
    match first.sentence.key {
        "window.unlimited" => {
            let peak = number(&first.sentence, "peak");
            assert!(peak > limit && peak == most_in_window(&arrived, viewer));
        }
        "window.fixed_leaks" => {
            let peak = number(&first.sentence, "peak");
            assert!(peak > limit && peak == most_in_window(&fixed, viewer));
            let span = number(&first.sentence, "span") as i64;
            assert!(fixed.windows(peak as usize).any(|run| run[run.len() - 1] - run[0] == span));
        }
        _ => assert!(most_in_window(&fixed, viewer) <= limit),
    }
}

#[test]
fn the_verdicts_on_single_requests_hold() {
    for scenario in ["one", "boundary", "free"] {
        sweep("window", scenario, 12, check_requests);
    }
}

#[test]
fn a_click_sends_a_request_at_its_time_even_between_others() {
    let mut viewer = Viewer::lab("window", &[("scenario", "free")]);
    for at in ["1010", "100", "1020"] {
        click(&mut viewer, "request", "at", at);
        assert!(viewer.sentences().iter().any(|said| said.contains(&format!("arrives at {at} ms"))));
        check_requests(&viewer);
    }
    assert_eq!(verdict(&viewer)[0].sentence.key, "window.fixed_leaks");
}

#[test]
fn the_members_under_the_axis_are_the_keys_own_and_now_can_be_dragged() {
    let mut viewer = Viewer::lab("window", &[("scenario", "one")]);
    viewer.go(Move::ToStep(u32::MAX));
    let members = ask(&viewer, "ZRANGE limit:sliding 0 -1");
    let members: Vec<String> = members.items().iter().filter_map(|member| member.text()).collect();
    assert_eq!(
        Vec::from_iter(viewer.labels().into_iter().filter(|label| label.starts_with("req:"))),
        members
    );

    let target = viewer.screen.picture.handles.iter().find_map(|handle| match handle {
        Handle::Slider(slider) => Some(slider.target.clone()),
        _ => None,
    });
    let Some(target @ Target::Time { origin }) = target else { panic!() };
    let third = times(&viewer, &["ZCARD"])[2] - origin;
    viewer.send(Request::for_slider(target, third.to_string()));
    assert!(viewer.sentence().starts_with("Request 3:"));
}

fn check_faults(viewer: &Viewer) {
    let [first, second] = verdict(viewer) else { panic!() };
    let limit = setting(viewer, "limit");
    let is = |id: &str, value: &str| viewer.screen.controls.text(id) == value;
    let chosen =
        admitted(viewer, &["ZCARD", "limit:chosen"], if is("counts", "all") { limit } else { limit - 1.0 });
    let repaired = times(viewer, &["ZADD", "limit:repaired"]);
    let is_kept = ask(viewer, "EXISTS limit:chosen").int() == Some(1);
    assert!(
        most_in_window(&repaired, viewer) <= limit && ask(viewer, "EXISTS limit:repaired").int() == Some(0)
    );
    assert_eq!(slides(viewer).last().unwrap().key == "limiter.end_kept", is_kept);
    match first.sentence.key {
        "limiter.collides" => {
            assert!(is("member", "time") && most_in_window(&chosen, viewer) > limit);
            assert_eq!(number(&first.sentence, "peak"), most_in_window(&chosen, viewer));
            assert_eq!(number(&second.sentence, "peak"), most_in_window(&repaired, viewer));
        }
        "limiter.starves" => {
            assert!(is("counts", "all") && chosen.len() < repaired.len());
            assert_eq!(number(&first.sentence, "admitted") as usize, chosen.len());
            assert_eq!(number(&second.sentence, "admitted") as usize, repaired.len());
        }
        "limiter.lingers" => {
            assert_eq!(ask(viewer, "TTL limit:chosen").int(), Some(-1));
            assert_eq!(
                ask(viewer, "MEMORY USAGE limit:chosen").int(),
                Some(number(&first.sentence, "bytes") as i64)
            );
        }
        _ => assert!(chosen.len() == repaired.len() && !is_kept),
    }
}

#[test]
fn the_verdicts_on_faults_hold() {
    for scenario in ["faults", "starved", "lingering"] {
        sweep("window", scenario, 5, check_faults);
    }
}

#[test]
fn the_verdict_on_four_limiters_holds() {
    sweep("window", "kinds", 5, |viewer| {
        let [first, second] = verdict(viewer) else { panic!() };
        let limit = setting(viewer, "limit");
        let fixed = most_in_window(&admitted(viewer, &["INCR"], limit), viewer);
        assert_eq!(first.sentence.key == "limiter.fixed_leaks", fixed > limit);
        assert!(fixed <= limit || fixed == number(&first.sentence, "peak"));
        assert_eq!(number(&second.sentence, "peak"), most_in_window(&times(viewer, &["ZADD"]), viewer));
        assert_eq!(
            number(&second.sentence, "slots_peak"),
            most_in_window(&times(viewer, &["HINCRBY"]), viewer)
        );
        assert!(number(&second.sentence, "bytes") > 0.0 && number(&second.sentence, "slots_bytes") > 0.0);
        assert_eq!(ask(viewer, "DBSIZE").int(), Some(0));
    });
}

/// How many requests each limiter has let in by the end.
fn let_in(fields: &[(&str, &str)]) -> Vec<usize> {
    let report = start("window", fields).step_groups.pop().unwrap().report;
    let Some(LabReport::Slide(slide)) = report else { panic!() };
    let Body::Traffic(traffic) = &slide.panels[0].body else { panic!() };
    let lanes = traffic.lanes.iter();
    lanes.map(|lane| lane.requests.iter().filter(|request| request.fate == Fate::Admitted).count()).collect()
}

#[test]
fn the_measured_figures_hold() {
    let boundary = start("window", &[("limit", "100")]).verdict;
    assert!(number(&boundary[0].sentence, "peak") == 200.0 && number(&boundary[0].sentence, "span") < 200.0);
    assert_eq!(let_in(&[("scenario", "faults")]), [1000, 100]);
    assert_eq!(let_in(&[("scenario", "starved"), ("limit", "100")]), [100, 1000]);
    assert_eq!(let_in(&[("scenario", "kinds")]), [200, 100, 100, 119]);
}
