use zscope::reports::verdict::{Finding, Outcome};
use zscope::session::Move;

use super::calls::{calls, given, parts, with_setting};
use super::{check_shape, said, slides, sweep, verdict};
use crate::support::viewer::Viewer;

const LAB: &str = "priority-queue";

#[test]
fn has_the_shape_of_a_lab() {
    check_shape(LAB);
}

/// A task, as the journal has it.
struct Task {
    name: String,
    arrival: i64,
    takes: Vec<i64>,
}

fn tasks(viewer: &Viewer, key: &str) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for call in calls(viewer).iter().filter(|call| call.words.iter().any(|word| word == key)) {
        if call.is("ZADD") && tasks.iter().all(|task| task.name != call.words[3]) {
            tasks.push(Task { name: call.words[3].clone(), arrival: call.second, takes: Vec::new() });
        } else if let Some(name) = call.reply.items().first().and_then(|item| item.text()) {
            tasks.iter_mut().find(|task| task.name == name).unwrap().takes.push(call.second);
        }
    }
    tasks
}

fn longest_wait(tasks: &[Task], kind: &str) -> i64 {
    let of_kind = tasks.iter().filter(|task| task.name.starts_with(kind));
    of_kind.map(|task| task.takes.first().unwrap_or(&30) - task.arrival).max().unwrap_or(0)
}

fn check_waits(finding: &Finding, tasks: &[Task]) {
    let started = tasks.iter().filter(|task| task.name.starts_with("report") && !task.takes.is_empty());
    let wait = longest_wait(tasks, "report");
    assert_eq!(given(&finding.sentence, "started"), Some(started.count() as i64));
    assert_eq!(given(&finding.sentence, "wait"), Some(wait));
    assert_eq!(given(&finding.sentence, "alert_wait"), Some(longest_wait(tasks, "alert")));
    assert_eq!(finding.outcome == Outcome::Broken, wait >= 15);
}

/// Each task that a sentence says is taken was taken then, and had waited as long as it says.
fn check_takes(viewer: &Viewer, tasks: &[Task]) {
    for (now, sentence) in (0..).zip(slides(viewer)) {
        for part in parts(sentence).into_iter().filter(|part| part.key.starts_with("priority.takes")) {
            let is_it = |task: &Task| task.name == said(part, "task") && task.takes.contains(&now);
            let task = tasks.iter().find(|task| is_it(task)).unwrap();
            assert_eq!(given(part, "wait"), Some(now - task.arrival));
        }
    }
}

#[test]
fn an_alert_waits_only_in_the_order_of_arrival() {
    sweep(LAB, "order", 8, |viewer| {
        for (finding, (order, key)) in
            verdict(viewer).iter().zip([("arrival", "fifo"), ("priority", "strict")])
        {
            let viewer = with_setting(viewer, "order", order);
            let tasks = tasks(&viewer, key);
            let wait = longest_wait(&tasks, "alert");
            assert_eq!(given(&finding.sentence, "wait").unwrap_or(0), wait);
            assert_eq!(finding.outcome == Outcome::Broken, wait > 0);
            check_takes(&viewer, &tasks);
        }
    });
}

#[test]
fn reports_starve_until_waiting_counts() {
    let opened = Viewer::lab(LAB, &[]);
    assert_eq!(given(&verdict(&opened)[0].sentence, "started"), Some(0));
    assert_eq!(verdict(&opened)[1].outcome, Outcome::Sound);
    sweep(LAB, "main", 12, |viewer| {
        let mut both = Vec::new();
        for (finding, key) in verdict(viewer).iter().zip(["strict", "aged"]) {
            check_waits(finding, &tasks(viewer, key));
            both.extend(tasks(viewer, key));
        }
        check_takes(viewer, &both);
    });
}

#[test]
fn a_lent_task_outlives_its_worker() {
    sweep(LAB, "crash", 8, |viewer| {
        let [popping, lending] = verdict(viewer) else { panic!() };
        for (finding, taking, alert_takes) in [(popping, "pop", 1), (lending, "lend", 2)] {
            let viewer = with_setting(viewer, "taking", taking);
            let tasks = tasks(&viewer, "strict");
            assert_eq!(tasks.iter().find(|task| task.name == "alert:1").unwrap().takes.len(), alert_takes);
            let takes: usize = tasks.iter().map(|task| task.takes.len()).sum();
            assert_eq!(given(&finding.sentence, "done"), Some(takes as i64 - 1));
            check_takes(&viewer, &tasks);
        }
        assert_eq!(given(&popping.sentence, "lost"), Some(1));
        assert_eq!(lending.outcome, Outcome::Sound);
    });
}

#[test]
fn in_free_play() {
    sweep(LAB, "free", 12, |viewer| {
        check_waits(&verdict(viewer)[0], &tasks(viewer, "aged"));
        check_takes(viewer, &tasks(viewer, "aged"));
        assert_eq!(verdict(viewer)[1].outcome, Outcome::Sound);
    });
    for (taking, outcome) in [("pop", Outcome::Broken), ("lend", Outcome::Sound)] {
        let mut viewer = Viewer::lab(LAB, &[("scenario", "free"), ("taking", taking)]);
        viewer.go(Move::ToStep(0));
        viewer.press("kill");
        assert_eq!(verdict(&viewer)[1].outcome, outcome);
    }
}
