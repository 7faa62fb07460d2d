//! Pub/sub: the publisher, the channels and patterns, and their subscribers. This file decides what is in the
//! picture, and `layout` draws it.

mod layout;

use crate::engine::Engine;
use crate::journal::OpenedEntry;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::Tone;
use crate::scene::playback::Playback;
use crate::trace::{ClientDid as Did, ClientEvent, ClientId, Event, Label, Names, Publication, Topic};
use crate::words::Phrase;

/// How far a message has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage<'a> {
    Before,
    LookUp,
    Trying(&'a Label),
    Done,
}

/// A channel or a pattern.
struct Row<'a> {
    topic: Topic,
    name: Label,
    subscribers: &'a [ClientId],
    /// The step is about it, so it stays in view however many there are.
    is_involved: bool,
    tone: Tone,
    /// The translation key of the words under its name.
    detail: &'static str,
}

/// All that one picture shows.
struct Switchboard<'a> {
    rows: Vec<Row<'a>>,
    message: Option<(&'a Publication, Stage<'a>)>,
    /// The client that subscribes to the involved rows or leaves them, and the tone for that.
    change: Option<(ClientId, Tone)>,
}

/// Returns the picture's title, or `None` if the event is not about pub/sub.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    opened: &OpenedEntry,
    event: &ClientEvent,
    playback: &Playback,
) -> Option<Phrase> {
    let is_start = playback.played().is_empty();
    let stage = match &event.did {
        Did::Subscribe(names) | Did::Unsubscribe(names) | Did::Survey(names) => {
            // What a step does away with is drawn as it was before.
            let (engine, tone) = match event.did {
                _ if is_start => (&opened.before, Tone::Plain),
                Did::Subscribe(_) => (&opened.after, Tone::New),
                Did::Unsubscribe(_) => (&opened.before, Tone::Removed),
                _ => (&opened.after, Tone::Result),
            };
            return Some(draw_names(canvas, area, engine, names, event.client, tone));
        }
        Did::Publish(_) if is_start => Stage::Before,
        Did::Publish(_) => Stage::LookUp,
        Did::TryPattern { pattern, .. } => Stage::Trying(pattern),
        Did::Deliver => Stage::Done,
        _ => return None,
    };
    let message = playback.nearest(|event| match event {
        Event::Client(ClientEvent { did: Did::Publish(message), .. }) => Some(message),
        _ => None,
    })?;
    Some(draw_message(canvas, area, &opened.after, message, stage))
}

fn rows_of(engine: &Engine) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for topic in [Topic::Channel, Topic::Shard, Topic::Pattern] {
        for (name, subscribers) in engine.clients().topics(topic) {
            rows.push(Row::new(topic, Label::new(name), subscribers));
        }
    }
    rows
}

impl<'a> Row<'a> {
    fn new(topic: Topic, name: Label, subscribers: &'a [ClientId]) -> Self {
        let detail = match topic {
            Topic::Channel => "channel.channel",
            Topic::Shard => "channel.shard",
            Topic::Pattern => "channel.pattern",
        };
        Self { topic, name, subscribers, is_involved: false, tone: Tone::Plain, detail }
    }
}

fn draw_names(
    canvas: &mut Canvas,
    area: Rect,
    engine: &Engine,
    names: &Names,
    client: ClientId,
    tone: Tone,
) -> Phrase {
    let is_change = matches!(tone, Tone::New | Tone::Removed);
    let mut rows = rows_of(engine);
    for row in &mut rows {
        row.is_involved = row.topic == names.topic && names.first.contains(&row.name);
        // A channel comes with its first subscriber, and goes with its last.
        if row.is_involved && (!is_change || row.subscribers.len() == 1) {
            row.tone = tone;
        }
    }
    layout::draw(
        canvas,
        area,
        Switchboard { rows, message: None, change: is_change.then_some((client, tone)) },
    )
}

/// Returns the picture's title.
pub fn draw_message(
    canvas: &mut Canvas,
    area: Rect,
    engine: &Engine,
    message: &Publication,
    stage: Stage,
) -> Phrase {
    let is_its_channel = |row: &Row| row.topic == message.topic && row.name == message.channel;
    let mut rows = rows_of(engine);
    // Where patterns are heard, a channel without subscribers would only be in the way.
    if !rows.iter().any(is_its_channel) && (message.copies == 0 || stage == Stage::LookUp) {
        let row = Row::new(message.topic, message.channel.clone(), &[]);
        rows.insert(0, Row { detail: "channel.no_subscriber", ..row });
    }
    for row in &mut rows {
        let is_pattern = row.topic == Topic::Pattern;
        let is_routed = message.routes.iter().any(|route| route.pattern.as_ref() == Some(&row.name));
        let carries_it = if is_pattern { is_routed } else { is_its_channel(row) };
        let is_reached = match stage {
            Stage::Before => false,
            Stage::LookUp => !is_pattern,
            // Patterns are tried in the order of their names.
            Stage::Trying(pattern) => !is_pattern || row.name <= *pattern,
            Stage::Done => true,
        };
        row.is_involved = carries_it || (is_pattern && stage == Stage::Trying(&row.name));
        if is_reached && carries_it {
            row.tone = Tone::Visited;
        }
        // Of a message with very many copies, not all the routes are known.
        let knows_all_routes = message.routes.len() as u32 == message.copies;
        if is_reached && is_pattern && message.topic == Topic::Channel && (is_routed || knows_all_routes) {
            row.detail = if is_routed { "channel.matches" } else { "channel.differs" };
        }
    }
    layout::draw(canvas, area, Switchboard { rows, message: Some((message, stage)), change: None })
}
