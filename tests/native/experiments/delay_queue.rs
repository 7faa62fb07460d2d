use zscope::reports::verdict::{Finding, Outcome};
use zscope::session::Move;
use zscope::words::Phrase;

use super::calls::{ask, calls, click, given, parts};
use super::{check_shape, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

const LAB: &str = "delay-queue";
const DUE: [(&str, i64); 5] = [("mail", 2), ("sms", 3), ("bill", 9), ("spam", 11), ("push", 20)];
const HARMS: [&str; 4] = ["delay.early", "delay.twice", "delay.lost", "delay.wrong"];

#[test]
fn has_the_shape_of_a_lab() {
    check_shape(LAB);
}

fn claimed(finding: &Finding, harm: &str) -> i64 {
    let part = parts(&finding.sentence).into_iter().find(|part| part.key == harm);
    part.map_or(0, |part| given(part, "count").unwrap())
}

/// Holds a finding against the journal and the keys of the queue with this tag, and against its sentences.
fn check(viewer: &Viewer, finding: &Finding, tag: &str) {
    let design = said(&finding.sentence, "design");
    let is_own = |sentence: &&Phrase| {
        sentence.key == "delay.at" || parts(sentence).iter().any(|part| part.key == design)
    };
    let events: Vec<&Phrase> = slides(viewer).filter(is_own).flat_map(parts).collect();
    let count = |keys: &[&str], task: &str| {
        events.iter().filter(|event| keys.contains(&event.key) && said(event, "task") == task).count() as i64
    };
    let calls = calls(viewer);
    let dead = ask(viewer, &format!("ZRANGE {tag}:dead 0 -1"));
    let mut harms = [0; 4];
    let mut done = 0;
    for (task, due) in DUE {
        let names_it = |reply: &zscope::engine::Reply| reply.text().as_deref() == Some(task);
        let mut given_out = calls.iter().filter(|call| {
            call.has(tag) && (names_it(&call.reply) || call.reply.items().iter().any(names_it))
        });
        let is_early = given_out.next().unwrap().second < due;
        assert_eq!(count(&["delay.too_early"], task) > 0, is_early);
        let is_done = count(&["delay.acked", "delay.ack_refused", "delay.acked_another"], task) > 0;
        done += i64::from(is_done);
        harms[0] += i64::from(is_early);
        harms[1] += i64::from(count(&["delay.done_twice"], task) > 0);
        harms[2] += i64::from(!is_done && !dead.items().iter().any(names_it));
        harms[3] += count(&["delay.acked_another"], task);
    }
    assert_eq!(HARMS.map(|harm| claimed(finding, harm)), harms);
    assert_eq!(finding.outcome == Outcome::Broken, harms != [0; 4]);
    if finding.outcome == Outcome::Sound {
        assert_eq!(given(&finding.sentence, "done"), Some(done));
        assert_eq!(given(&finding.sentence, "dead"), Some(dead.items().len() as i64));
    }
}

#[test]
fn each_flaw_does_its_own_harm_and_its_repair_none() {
    for (scenario, harms) in [
        ("pop", [true, false, true, false]),
        ("read-then-zrem", [false, true, false, false]),
        ("units", [true, false, false, false]),
        ("token", [false, false, false, true]),
        ("idempotent", [false, true, false, false]),
    ] {
        let opened = Viewer::lab(LAB, &[("scenario", scenario)]);
        assert_eq!(HARMS.map(|harm| claimed(&verdict(&opened)[0], harm) > 0), harms, "{scenario}");
        sweep(LAB, scenario, 8, |viewer| {
            check(viewer, &verdict(viewer)[0], "{faulty}");
            check(viewer, &verdict(viewer)[1], "{jobs}");
            assert_eq!(verdict(viewer)[1].outcome, Outcome::Sound);
        });
    }
}

#[test]
fn only_without_a_lease_does_a_crash_lose_a_task() {
    sweep(LAB, "reliable", 12, |viewer| {
        let has_crash = viewer.screen.controls.text("fault") == "kill";
        assert_eq!(claimed(&verdict(viewer)[0], "delay.lost"), i64::from(has_crash));
        check(viewer, &verdict(viewer)[1], "{jobs}");
    });
}

#[test]
fn the_sound_queue_alone() {
    for scenario in ["due", "free"] {
        sweep(LAB, scenario, 8, |viewer| {
            check(viewer, &verdict(viewer)[0], "{jobs}");
            assert_eq!(given(&verdict(viewer)[1].sentence, "dead"), ask(viewer, "ZCARD {jobs}:dead").int());
        });
    }
}

#[test]
fn the_reliable_queue_survives_a_fault_at_any_step() {
    for step in 0..24 {
        for action in ["kill", "stall", "failover"] {
            let mut viewer = Viewer::lab(LAB, &[]);
            let before = viewer.go(Move::ToStep(step)).sentence.clone();
            let is_last = viewer.screen.position.is_at_end();
            assert!(viewer.press(action).sentence == before || is_last);
            viewer.go(Move::ToStep(u32::MAX));
            let end = "Done: 4. Given up: 1. Early: 0. Done twice: 0. Lost: 0.";
            assert!(viewer.sentence().ends_with(end), "{action} at {step}");
        }
    }
}

#[test]
fn a_click_kills_the_worker_that_was_clicked() {
    for worker in [0, 1] {
        let mut viewer = Viewer::lab(LAB, &[("scenario", "free")]);
        click(&mut viewer, 2, "kill", worker);
        let death = slides(&viewer).flat_map(parts).find(|part| part.key == "delay.killed").unwrap();
        assert_eq!(given(death, "worker"), Some(i64::from(worker) + 1));
        check(&viewer, &verdict(&viewer)[0], "{jobs}");
    }
}

#[test]
fn an_expiry_event_is_lost_exactly_when_it_falls_in_the_restart() {
    assert_eq!(verdict(&Viewer::lab(LAB, &[("scenario", "events")]))[0].outcome, Outcome::Broken);
    sweep(LAB, "events", 24, |viewer| {
        let restart = setting(viewer, "restart") as i64;
        let away = restart..restart + setting(viewer, "away") as i64;
        let missed: Vec<i64> = [2, 5, 9, 14].into_iter().filter(|due| away.contains(due)).collect();
        let lost = missed.len() as i64;
        let messages: usize = viewer.session.journal().entries().iter().map(|entry| entry.pushed.len()).sum();
        assert_eq!(messages as i64, 4 - lost);
        assert_eq!(ask(viewer, "DBSIZE").int(), Some(0));

        let [events, polling] = verdict(viewer) else { panic!("two findings") };
        assert_eq!(events.outcome == Outcome::Broken, lost > 0);
        assert_eq!(given(&events.sentence, "lost").unwrap_or(0), lost);
        let told_lost = slides(viewer).flat_map(parts).filter(|part| part.key == "delay.events_missed");
        assert_eq!(told_lost.count() as i64, lost);
        assert_eq!(given(slides(viewer).last().unwrap(), "heard"), Some(4 - lost));

        let taken =
            calls(viewer).iter().filter(|call| call.is("ZREM") && call.reply.int() == Some(1)).count();
        assert_eq!((taken, given(&polling.sentence, "done")), (4, Some(4)));
        assert_eq!(given(&polling.sentence, "late"), Some(missed.first().map_or(0, |due| away.end - due)));
    });
}
