//! Each queue as its workers over its tasks, and its sorted sets.

use super::queue::{Place, Queue, TASKS};
use super::{KILL, design};
use crate::labs::Timeline;
use crate::labs::faults::PART;
use crate::labs::timeline::argv;
use crate::reports::diagram::Part;
use crate::reports::gesture::Gesture;
use crate::reports::schedule::{Kind, Schedule, Track};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::words::{Say, phrase};

const LEGEND: [(Kind, &str); 3] =
    [(Kind::Due, "delay.key_due"), (Kind::Work, "delay.key_work"), (Kind::Lease, "delay.key_lease")];

/// A faulty queue comes first, and has its repair beside it.
pub fn panels(timeline: &Timeline, queues: &[Queue], now: i64) -> Vec<Panel> {
    let first = &queues[0];
    let key = |set, title| {
        let name = first.key(set);
        Panel { title: phrase!(title, key = name).arg(), ..timeline.key_panel(&name, Vec::new()) }
    };
    let mut panels = Vec::new();
    for queue in queues {
        let mut schedule = schedule(timeline, queue, now);
        schedule.origin = panels.is_empty().then_some(queue.origin);
        let title = if queues.len() > 1 { design(queue.flaw, first.flaw).arg() } else { "".arg() };
        panels.push(Panel::new(&title, Body::Schedule(schedule)).at(Spot::Column(3)));
    }
    let ready_spot = if queues.len() > 1 { Spot::Evidence } else { Spot::Column(2) };
    panels.push(key("ready", "delay.ready_key").at(ready_spot));
    if first.has_leases() {
        panels.push(key("processing", "delay.processing_key").at(Spot::Evidence));
    }
    panels.push(key("dead", "delay.dead_key").at(Spot::Evidence));
    panels
}

fn schedule(timeline: &Timeline, queue: &Queue, now: i64) -> Schedule {
    let places = queue.places(timeline);
    Schedule {
        actors: (0..2).map(|nth| worker(timeline, queue, nth, &places, now)).collect(),
        tracks: (0..TASKS.len()).map(|task| track(queue, task, places[task].as_ref(), now as f64)).collect(),
        legend: &LEGEND[..if queue.has_leases() { 3 } else { 2 }],
        now: now as f64,
        end: (now.max(29) / 10 * 10 + 10) as f64,
        origin: None,
    }
}

fn worker(timeline: &Timeline, queue: &Queue, nth: usize, places: &[Option<Place>], now: i64) -> Part {
    let worker = &queue.workers[nth];
    let mut part = Part::new(&nth.to_string(), &phrase!("delay.worker", worker = nth + 1), Mark::Plain);
    if worker.back_at > now {
        part.detail(&phrase!("delay.dead_until", until = worker.back_at)).mark = Mark::Bad;
        return part;
    }
    let label = if queue.flaw.is_some() { "delay.kill_faulty" } else { "delay.kill" };
    part.gesture = Some(Gesture::press(phrase!(label, worker = nth + 1), KILL).with(PART.id, &nth));
    let Some(job) = &worker.job else {
        part.detail(&phrase!("delay.idle"));
        return part;
    };
    let task = TASKS[job.task].name;
    part.detail(&phrase!(if job.is_stalled { "delay.stuck_on" } else { "delay.holds" }, task)).mark =
        Mark::Active;
    if let Some(Place { set: "processing", second }) = places[job.task]
        && timeline.peek(argv!["HGET", queue.key("owner"), task]).text().as_ref() == Some(&job.token)
    {
        part.gauge = Some((second as f32 - now as f32) / queue.setup.lease as f32);
    }
    part
}

/// Its history, and then what Redis holds for it now.
fn track(queue: &Queue, task: usize, place: Option<&Place>, now: f64) -> Track {
    let history = &queue.histories[task];
    let mut track = history.track.clone();
    match place {
        Some(&Place { set: "ready", second }) => {
            track.add(Kind::Wait, now.min(second), now.max(second));
            track.add(Kind::Due, second, second);
        }
        Some(&Place { set: "processing", second }) => {
            track.add(Kind::Lease, second - queue.setup.lease as f64, second);
        }
        _ => {}
    }
    let notes = [
        (queue.is_lost(task, place), "delay.note_lost"),
        (history.effects > 1, "delay.note_twice"),
        (history.wrong_acks > 0, "delay.note_wrong"),
        (history.was_early, "delay.note_early"),
        (place.is_some_and(|place| place.set == "dead"), "delay.note_dead"),
    ];
    track.note = notes.iter().find(|(applies, _)| *applies).map(|(_, note)| phrase!(note));
    track
}
