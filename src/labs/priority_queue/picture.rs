//! Each queue as its worker over its tasks, and its sorted set.

use super::queue::{Queue, State, Task, URGENT};
use super::{KILL, Run, STREAM_SECONDS, Traffic};
use crate::reports::diagram::Part;
use crate::reports::gesture::Gesture;
use crate::reports::schedule::{Kind, Schedule, Track};
use crate::reports::slide::{Body, Mark, Panel, Series, Spot};
use crate::words::{Say, phrase};

const LEGEND: [(Kind, &str); 3] =
    [(Kind::Wait, "priority.key_wait"), (Kind::Work, "delay.key_work"), (Kind::Lease, "delay.key_lease")];
/// For two queues side by side.
const TITLES: [&str; 2] = ["priority.strict", "priority.aged"];

pub fn panels(run: &Run) -> Vec<Panel> {
    let is_pair = run.queues.len() > 1;
    let mut panels = Vec::new();
    for (queue, title) in run.queues.iter().zip(TITLES) {
        let origin = run.timeline.now - i64::from(run.now) * 1000;
        let schedule = Schedule { origin: panels.is_empty().then_some(origin), ..schedule(run, queue) };
        let title = if is_pair { phrase!(title).arg() } else { "".arg() };
        panels.push(Panel::new(&title, Body::Schedule(schedule)).at(Spot::Column(3)));
    }
    for queue in &run.queues {
        let title = phrase!("priority.key", key = queue.design.key).arg();
        let spot = if is_pair { Spot::Evidence } else { Spot::Column(2) };
        panels.extend(queue.key_panel.clone().map(|panel| Panel { title, spot, ..panel }));
    }
    if let [strict, aged] = &run.queues[..] {
        let series = vec![
            Series::line(&phrase!(TITLES[0]), Mark::Bad, &strict.oldest),
            Series::line(&phrase!(TITLES[1]), Mark::Good, &aged.oldest),
        ];
        let x = (phrase!("axis.seconds"), STREAM_SECONDS.into());
        panels.push(Panel::chart(phrase!("priority.longest"), x, series).at(Spot::Evidence));
    }
    panels
}

fn schedule(run: &Run, queue: &Queue) -> Schedule {
    // The alerts share a track, since there may be thirty of them.
    let mut tracks = vec![Track::new(&phrase!("priority.alerts"))];
    let is_stream = matches!(run.traffic, Traffic::Stream { .. });
    for task in &queue.tasks {
        match task.priority {
            URGENT if is_stream => {
                // Only the leases that still run, as the others would hide each other.
                let spans = task.track.spans.iter().filter(|span| span.mark != Mark::Faint);
                tracks[0].spans.extend(spans.cloned());
            }
            URGENT => tracks[0] = Track { name: tracks[0].name.clone(), ..track(task, run.now) },
            _ => tracks.push(track(task, run.now)),
        }
    }
    // Reports that are still to come have their tracks already, so that nothing jumps.
    while is_stream && tracks.len() < 5 {
        tracks.push(Track::new(&format!("report:{}", (tracks.len() - 1) * 8)));
    }
    let end = match run.traffic {
        Traffic::Stream { .. } => STREAM_SECONDS + 2,
        Traffic::Batch { .. } => (run.now / 4 * 4 + 4).max(if run.can_kill { 12 } else { 8 }),
    };
    Schedule {
        actors: vec![worker(run, queue)],
        tracks,
        legend: &LEGEND[..if queue.design.lease.is_some() { 3 } else { 2 }],
        now: run.now.into(),
        end: end.into(),
        origin: None,
    }
}

fn track(task: &Task, now: u32) -> Track {
    let mut track = task.track.clone();
    let wait = task.wait(now);
    track.add(Kind::Due, task.arrival.into(), task.arrival.into());
    track.add(Kind::Wait, task.arrival.into(), (task.arrival + wait).into());
    track.note = match task.state {
        State::Lost => Some(phrase!("delay.note_lost")),
        _ if wait > 0 => Some(phrase!("priority.waited", wait)),
        _ => None,
    };
    track
}

fn worker(run: &Run, queue: &Queue) -> Part {
    let mut part = Part::new("worker", &phrase!("priority.worker"), Mark::Plain);
    if queue.back_at > run.now {
        part.detail(&phrase!("delay.dead_until", until = queue.back_at)).mark = Mark::Bad;
        return part;
    }
    match queue.tasks.iter().find(|task| task.state == State::Running) {
        Some(task) => part.detail(&phrase!("delay.holds", task = task.name)).mark = Mark::Active,
        None => _ = part.detail(&phrase!("delay.idle")),
    }
    part.gesture = run.can_kill.then(|| Gesture::press(phrase!("priority.kill"), KILL));
    part
}
