//! What a step is about: which key, in what state, and which of its events.

use super::StepInput;
use super::playback::Playback;
use crate::engine::{Engine, Usage, commands};
use crate::journal::{Entry, Input, OpenedEntry};
use crate::trace::{Event, Folded, Kind, Logged, Phase, Recording, TextEvent};

/// How many entries back a command without a key looks for one to keep in the picture.
const LOOK_BACK: usize = 50;

pub enum Subject<'a> {
    Key(Box<Key<'a>>),
    /// Work on several keys or on none, with the event that says what kind.
    Keyless(&'a Event, Playback<'a>),
}

pub struct Key<'a> {
    pub name: Vec<u8>,
    pub database: u8,
    /// The value as it stands at the step.
    pub folded: Folded,
    pub playback: Playback<'a>,
    /// What the command, or else the key's past, takes the value for.
    pub usage: Usage,
    /// The engine whose state is nearest to the step.
    pub engine: &'a Engine,
}

/// `None` if there is no key to draw at all.
pub fn find<'a>(input: &StepInput, opened: &'a OpenedEntry) -> Option<Subject<'a>> {
    let recording = &opened.recording;
    let phase = input.phase;
    let key = if let Some(name) = input.picked_key {
        Key::at_rest(name, input.database, nearest_engine(opened, phase))
    } else if let Some(logged) = deciding_event(recording, phase) {
        match logged.key {
            Some(index) => Key::recorded(opened, index, phase),
            None => return Some(Subject::Keyless(&logged.event, playback(recording, None, phase))),
        }
    } else if recording.keys.is_empty() {
        Key::at_rest(&recent_key(input, opened)?, input.database, &opened.after)
    } else {
        Key::recorded(opened, 0, phase)
    };
    Some(Subject::Key(Box::new(key)))
}

impl<'a> Key<'a> {
    /// A key that the command has no events for.
    fn at_rest(name: &[u8], database: u8, engine: &'a Engine) -> Self {
        Self {
            name: name.to_vec(),
            database,
            folded: Folded { view: engine.database(database).view(name), ..Folded::default() },
            playback: Playback::default(),
            usage: noted_usage(engine, database, name),
            engine,
        }
    }

    /// The recording's key at `index`, with the events up to the step folded onto it.
    fn recorded(opened: &'a OpenedEntry, index: u16, phase: Phase) -> Self {
        let recording = &opened.recording;
        let record = &recording.keys[usize::from(index)];
        let folded = match phase {
            Phase::Start => recording.fold(index, 0),
            Phase::Event(event) => recording.fold(index, event + 1),
            Phase::Skipped | Phase::End => Folded { view: record.after.clone(), ..Folded::default() },
        };
        // The marks of a recording that was cut short would not match the after-view.
        let playback = if recording.skipped > 0 && is_over(phase) {
            Playback::default()
        } else {
            playback(recording, Some(index), phase)
        };
        let noted = noted_usage(&opened.after, record.database, &record.name);
        let kind = folded.view.as_ref().map(|view| view.kind);
        Self {
            name: record.name.clone(),
            database: record.database,
            usage: usage(&playback, kind, noted),
            folded,
            playback,
            engine: nearest_engine(opened, phase),
        }
    }
}

fn is_over(phase: Phase) -> bool {
    matches!(phase, Phase::Skipped | Phase::End)
}

fn nearest_engine(opened: &OpenedEntry, phase: Phase) -> &Engine {
    if is_over(phase) { &opened.after } else { &opened.before }
}

/// The event that decides what to draw. A command ends on the last key that it worked on, if it has one.
fn deciding_event(recording: &Recording, phase: Phase) -> Option<&Logged> {
    let events = &recording.events;
    match phase {
        Phase::Start => events.first(),
        Phase::Event(index) => events.get(index),
        Phase::Skipped | Phase::End => events.iter().rfind(|logged| logged.key.is_some()).or(events.last()),
    }
}

/// The events of one key or, for `None`, those that belong to no key.
fn playback(recording: &Recording, key: Option<u16>, phase: Phase) -> Playback<'_> {
    let is_own = |logged: &&Logged| logged.key == key;
    let events = recording.events.iter().filter(is_own).collect();
    let played = recording.played(phase).iter().filter(is_own).count();
    Playback::new(events, played, matches!(phase, Phase::Event(_)))
}

/// What earlier commands have taken the key for.
fn noted_usage(engine: &Engine, database: u8, name: &[u8]) -> Usage {
    engine.database(database).key_info(name).map_or(Usage::Plain, |key| key.usage)
}

/// To Redis, places are only a sorted set and bits only a string. The command tells which is meant.
fn usage(playback: &Playback, kind: Option<Kind>, noted: Usage) -> Usage {
    let walks_structure = playback.all().iter().any(|logged| !matches!(logged.event, Event::Key(_)));
    let meant = match playback.nearest(implied_usage) {
        Some(implied) => implied,
        None if walks_structure => Usage::Plain,
        None => noted,
    };
    match (meant, kind) {
        (Usage::Places, Some(Kind::ZSet) | None) => Usage::Places,
        (Usage::Bits, Some(Kind::Text)) => Usage::Bits,
        _ => Usage::Plain,
    }
}

fn implied_usage(event: &Event) -> Option<Usage> {
    match event {
        Event::Geo(_) => Some(Usage::Places),
        Event::Text(TextEvent::Combine { .. }) => Some(Usage::Bits),
        Event::Text(event) if event.bits().is_some() => Some(Usage::Bits),
        _ => None,
    }
}

/// The key that was named last and still exists, or else any key.
fn recent_key(input: &StepInput, opened: &OpenedEntry) -> Option<Vec<u8>> {
    let keyspace = opened.after.database(input.database);
    let recent = input.entries[..=opened.index].iter().rev().take(LOOK_BACK);
    for name in recent.filter_map(first_key) {
        if keyspace.key_info(name).is_some() {
            return Some(name.to_vec());
        }
    }
    Some(keyspace.keys().next()?.name)
}

pub fn first_key(entry: &Entry) -> Option<&[u8]> {
    match &entry.input {
        Input::Command(argv) => {
            let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
            commands::find(argv)?.keys.of(&words)?.first().copied()
        }
        Input::Fill { key, .. } => Some(key),
        _ => None,
    }
}
