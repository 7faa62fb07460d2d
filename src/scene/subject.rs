//! What a step is about: which key, in what state, and which of its events.

use super::StepInput;
use super::playback::Playback;
use crate::engine::commands;
use crate::engine::{Engine, Usage};
use crate::journal::{Input, OpenedEntry};
use crate::trace::{Event, Folded, Kind, Logged, Phase, Recording, TextEvent};

/// How far back a command without a key looks for one to keep in the picture.
const LOOK_BACK: usize = 50;

pub enum Subject<'a> {
    Key(Box<Key<'a>>),
    /// Work on several keys or on none, with the event that says what kind.
    Keyless(&'a Event, Playback<'a>),
}

pub struct Key<'a> {
    pub name: Vec<u8>,
    pub database: u8,
    pub folded: Folded,
    pub playback: Playback<'a>,
    /// What the command, or else the key's past, takes the value for.
    pub usage: Usage,
    /// The engine whose state is nearest to the step.
    pub engine: &'a Engine,
}

pub fn find<'a>(input: &StepInput, opened: &'a OpenedEntry) -> Option<Subject<'a>> {
    let recording = &opened.recording;
    let is_over = matches!(input.phase, Phase::Skipped | Phase::End);
    let engine = if is_over { &opened.after } else { &opened.before };
    if let Some(key) = input.picked_key {
        return Some(at_rest(key, input.database, engine));
    }
    let index = match anchor(recording, input.phase) {
        Some(Logged { key: None, event, .. }) => {
            return Some(Subject::Keyless(event, playback(recording, None, input.phase)));
        }
        Some(Logged { key: Some(index), .. }) => *index,
        None if recording.keys.is_empty() => {
            return Some(at_rest(&recent_key(input, opened)?, input.database, &opened.after));
        }
        None => 0,
    };
    let record = &recording.keys[usize::from(index)];
    let folded = match input.phase {
        Phase::Start => recording.fold(index, 0),
        Phase::Event(event) => recording.fold(index, event + 1),
        Phase::Skipped | Phase::End => Folded { view: record.after.clone(), ..Folded::default() },
    };
    // The marks of a recording that was cut short would not match the after-view.
    let playback = if recording.skipped > 0 && is_over {
        Playback::default()
    } else {
        playback(recording, Some(index), input.phase)
    };
    let noted =
        opened.after.database(record.database).key_info(&record.name).map_or(Usage::Plain, |key| key.usage);
    let usage = usage(&playback, folded.view.as_ref().map(|view| view.kind), noted);
    Some(Subject::Key(Box::new(Key {
        name: record.name.clone(),
        database: record.database,
        folded,
        playback,
        usage,
        engine,
    })))
}

fn at_rest<'a>(name: &[u8], database: u8, engine: &'a Engine) -> Subject<'a> {
    let keyspace = engine.database(database);
    let folded = Folded { view: keyspace.view(name), ..Folded::default() };
    let usage = keyspace.key_info(name).map_or(Usage::Plain, |key| key.usage);
    Subject::Key(Box::new(Key {
        name: name.to_vec(),
        database,
        folded,
        playback: Playback::default(),
        usage,
        engine,
    }))
}

/// The event that decides what to draw. A command ends on the last key that it worked on, if it has one.
fn anchor(recording: &Recording, phase: Phase) -> Option<&Logged> {
    let events = &recording.events;
    match phase {
        Phase::Start => events.first(),
        Phase::Event(index) => events.get(index),
        Phase::Skipped | Phase::End => events.iter().rfind(|logged| logged.key.is_some()).or(events.last()),
    }
}

fn playback(recording: &Recording, key: Option<u16>, phase: Phase) -> Playback<'_> {
    let played = recording.played(phase).len();
    let own = |count: usize| recording.events[..count].iter().filter(|logged| logged.key == key);
    Playback::new(
        own(recording.events.len()).collect(),
        own(played).count(),
        matches!(phase, Phase::Event(_)),
    )
}

fn usage(playback: &Playback, kind: Option<Kind>, noted: Usage) -> Usage {
    let implied = |event: &Event| match event {
        Event::Geo(_) => Some(Usage::Places),
        Event::Text(event) if event.bits().is_some() || matches!(event, TextEvent::Combine { .. }) => {
            Some(Usage::Bits)
        }
        _ => None,
    };
    let walks_structure = playback.all().iter().any(|logged| !matches!(logged.event, Event::Key(_)));
    match (playback.nearest(implied).unwrap_or(if walks_structure { Usage::Plain } else { noted }), kind) {
        (Usage::Places, Some(Kind::ZSet) | None) => Usage::Places,
        (Usage::Bits, Some(Kind::Text)) => Usage::Bits,
        _ => Usage::Plain,
    }
}

fn recent_key(input: &StepInput, opened: &OpenedEntry) -> Option<Vec<u8>> {
    let keyspace = opened.after.database(input.database);
    let recent = input.entries[..=opened.index].iter().rev().take(LOOK_BACK);
    let mut named = recent.filter_map(|entry| {
        let argv = match &entry.input {
            Input::Command(argv) => argv,
            Input::Fill { key, .. } => return Some(&key[..]),
            _ => return None,
        };
        let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
        commands::find(argv)?.keys.of(&words)?.first().copied()
    });
    named
        .find(|key| keyspace.key_info(key).is_some())
        .map(Vec::from)
        .or_else(|| keyspace.keys().next().map(|key| key.name))
}
