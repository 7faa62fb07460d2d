//! The keys in memory, over their counts.

use super::READ;
use super::run::{Played, Run, SECOND, name};
use crate::labs::faults::PART;
use crate::reports::gesture::Gesture;
use crate::reports::memory::{Look, Memory, Tile};
use crate::reports::slide::{Amount, Body, Mark, Panel, Series};
use crate::words::{Phrase, phrase};

/// With more keys, the tiles are too small for a note or a click.
const MOST_DETAILED: usize = 64;
const LEGEND: [(Look, &str); 4] = [
    (Look::of(Mark::Plain), "expiry.key_alive"),
    (Look::of(Mark::Bad), "expiry.key_overdue"),
    (Look::SAMPLED, "expiry.key_sampled"),
    (Look::GONE, "expiry.key_gone"),
];

/// The keys that a step looks at, and those that it removes.
#[derive(Default)]
pub struct Scene {
    pub sampled: Vec<usize>,
    pub gone: Vec<usize>,
}

pub fn panels(run: &Run, scene: &Scene) -> Vec<Panel> {
    let is_detailed = run.held.len() <= MOST_DETAILED;
    let mut memory = Memory { tiles: Vec::new(), legend: &LEGEND, gestures: Vec::new() };
    for key in 0..run.held.len() {
        memory.tiles.push(tile(run, key, scene.gone.contains(&key)).map(|(look, note)| Tile {
            name: name(key),
            note: Some(note).filter(|_| is_detailed),
            look: Look { is_sampled: scene.sampled.contains(&key), ..look },
        }));
        if run.setup.takes_clicks && is_detailed {
            let label = phrase!("expiry.read", key = name(key));
            memory.gestures.push(Gesture::press(label, READ).with(PART.id, &key));
        }
    }
    let overdue = run.overdue_count();
    let figures = vec![
        Amount::count("expiry.count_held", run.held_count(), Mark::Plain),
        Amount::count("expiry.count_alive", run.held_count() - overdue, Mark::Plain),
        Amount::count("expiry.count_overdue", overdue, Mark::harm(overdue)),
    ];
    vec![Panel::new(&phrase!("expiry.memory"), Body::Memory(memory)), Panel::figures(figures)]
}

fn tile(run: &Run, key: usize, is_gone: bool) -> Option<(Look, Phrase)> {
    if is_gone {
        return Some((Look::GONE, phrase!("expiry.note_gone")));
    } else if run.is_overdue(key) {
        return Some((Look::of(Mark::Bad), phrase!("expiry.note_overdue")));
    }
    let seconds = (run.held[key]? - run.timeline.now + SECOND - 1) / SECOND;
    let note = match seconds {
        ..60 => phrase!("expiry.note_seconds", seconds),
        _ => phrase!("expiry.note_minutes", minutes = (seconds + 30) / 60),
    };
    Some((Look::of(Mark::Plain), note))
}

/// `names` are translation keys.
pub fn chart(runs: &[Played; 2], names: [&'static str; 2]) -> Panel {
    let times = runs.iter().flat_map(|run| &run.tally.overdue).map(|(seconds, _)| *seconds);
    let end = times.fold(0.0, f64::max).floor() + 1.0;
    let mut series = Vec::new();
    for ((run, name), mark) in runs.iter().zip(names).zip([Mark::Bad, Mark::Good]) {
        // A count holds until the next step.
        let mut points = Vec::new();
        let mut level = 0.0;
        for &(seconds, count) in &run.tally.overdue {
            points.extend([(seconds, level), (seconds, count)]);
            level = count;
        }
        points.push((end, level));
        series.push(Series::line(&phrase!(name), mark, &points));
    }
    Panel::chart(phrase!("expiry.chart"), (phrase!("axis.seconds"), end), series)
}
