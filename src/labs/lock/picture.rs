//! The clients over their tracks and the lock's, beside the two keys.

use super::CRASH;
use super::client::{Client, Phase};
use super::run::{LOCK, Run, TICKETS};
use crate::labs::faults::PART;
use crate::labs::timeline::LAB_START;
use crate::reports::diagram::Part;
use crate::reports::gesture::Gesture;
use crate::reports::schedule::{Kind, Schedule};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::words::{Say, phrase};

const LEGEND: [(Kind, &str); 3] =
    [(Kind::Wait, "priority.key_wait"), (Kind::Work, "lock.key_work"), (Kind::Lease, "delay.key_lease")];

pub fn panels(run: &Run) -> Vec<Panel> {
    let mut lock_track = run.lock_track.clone();
    if run.holder.is_some() && run.seconds_left().is_none() {
        lock_track.note = Some(phrase!("lock.note_no_lease"));
    }
    let mut tracks = vec![lock_track];
    tracks.extend(run.clients.iter().map(|client| client.track_with_plan(run.now)));
    let schedule = Schedule {
        actors: run.clients.iter().enumerate().map(|(nth, client)| actor(run, nth, client)).collect(),
        tracks,
        legend: &LEGEND,
        now: run.now.into(),
        end: (run.now / 4 * 4 + 4).max(12).into(),
        origin: Some(LAB_START),
    };
    let key = |name, title| Panel { title: phrase!(title).arg(), ..run.timeline.key_panel(name, Vec::new()) };
    vec![
        Panel::new(&"", Body::Schedule(schedule)).at(Spot::Column(5)),
        key(LOCK, "lock.lock_key"),
        key(TICKETS, "lock.tickets_key").at(Spot::Below),
    ]
}

fn actor(run: &Run, nth: usize, client: &Client) -> Part {
    let holds = run.holder.as_deref() == Some(client.name);
    let (state, mark) = match client.phase {
        Phase::Dead => ("lock.crashed", Mark::Bad),
        Phase::Done => ("lock.done", Mark::Plain),
        _ if run.now < client.frozen_until => ("lock.frozen", Mark::Faint),
        Phase::Waiting if client.tried_at.is_none() => ("lock.away", Mark::Plain),
        Phase::Waiting => ("lock.waits", Mark::Plain),
        _ if holds => ("lock.holds", Mark::Active),
        _ => ("lock.unguarded", Mark::Bad),
    };
    let mut part = Part::new(client.name, &client.name, mark);
    part.detail(&phrase!(state));
    if holds {
        part.gauge = run.seconds_left().map(|left| left as f32 / run.setup.lease as f32);
    }
    if run.setup.takes_clicks && !matches!(client.phase, Phase::Done | Phase::Dead) {
        part.gesture =
            Some(Gesture::press(phrase!("lock.crash", name = client.name), CRASH).with(PART.id, &nth));
    }
    part
}
