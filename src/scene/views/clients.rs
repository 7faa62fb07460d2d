//! A row for each client: the keys that it watches, the commands that it has queued, or what it waits for.

use super::{channels, slow_log};
use crate::console::print;
use crate::engine::{Client, Engine, Millis};
use crate::journal::OpenedEntry;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::structures::Bytes;
use crate::trace::{ClientDid as Did, ClientEvent, ClientId, Event, Label};
use crate::words::{Phrase, phrase};

const NAME_WIDTH: f32 = 112.0;
const NARROW_NAME_WIDTH: f32 = 82.0;
const GAP_WIDTH: f32 = 48.0;
const CARD_FONT: Font = Font::sized(13.0).mono();

/// One thing in a client's row.
struct Card {
    id: String,
    text: String,
    remark: Phrase,
    tone: Tone,
}

/// For any event of a client. Returns the picture's title.
pub fn draw(canvas: &mut Canvas, area: Rect, opened: &OpenedEntry, playback: &Playback) -> Phrase {
    let nearest = playback.nearest(|event| if let Event::Client(event) = event { Some(event) } else { None });
    if let Some(event) = nearest {
        if let Did::SeeSlowLog { count, .. } = event.did {
            // SLOWLOG itself may have joined the log since.
            let is_as_before = opened.before.slow_log().entries.len() == count as usize;
            let engine = if is_as_before { &opened.before } else { &opened.after };
            return slow_log::draw(canvas, area, engine.slow_log(), count as usize);
        }
        if let Some(title) = channels::draw(canvas, area, opened, event, playback) {
            return title;
        }
        draw_rows(canvas, area, opened, event, playback);
    }
    phrase!("clients.title")
}

fn draw_rows(
    canvas: &mut Canvas,
    area: Rect,
    opened: &OpenedEntry,
    event: &ClientEvent,
    playback: &Playback,
) {
    // What a step does away with is drawn as it was before, and what it brings as it is after.
    let is_undoing =
        matches!(event.did, Did::Run { .. } | Did::Abandon { .. } | Did::Wake { .. } | Did::TimeOut);
    let is_start = playback.played().is_empty();
    let engine =
        if is_start || (is_undoing && playback.current().is_some()) { &opened.before } else { &opened.after };
    let did = Some(&event.did).filter(|_| !is_start && (!is_undoing || playback.current().is_some()));
    let has_left = |id: ClientId| {
        playback.played().iter().rev().skip(1).any(|logged| matches!(logged.event, Event::Client(ClientEvent { client, did: Did::Wake { .. } | Did::TimeOut }) if client == id))
    };

    let idle = Client::default();
    let mut ids: Vec<ClientId> =
        opened.after.clients().iter().map(|(id, _)| id).chain([event.client]).collect();
    ids.sort();
    ids.dedup();
    let pitch = (area.height / ids.len() as f32).clamp(50.0, 84.0);
    let top = area.y + ((area.height - pitch * ids.len() as f32) * 0.3).max(0.0);
    for (nth, id) in ids.into_iter().enumerate() {
        let at = Rect { y: top + nth as f32 * pitch + 2.0, height: (pitch - 6.0).min(60.0), ..area };
        let client = engine.clients().get(id).filter(|_| !has_left(id)).unwrap_or(&idle);
        let did = did.filter(|_| id == event.client);
        let (name, body) = at.split_left(if is_narrow(area) { NARROW_NAME_WIDTH } else { NAME_WIDTH });
        let is_killed = matches!(did, Some(Did::Killed { .. }));
        let tone = if is_killed {
            Tone::Removed
        } else if did.is_some() {
            Tone::Visited
        } else {
            Tone::Meta
        };
        let state = match client {
            _ if is_killed => "clients.killed",
            Client { wait: Some(_), .. } => "clients.waiting",
            Client { transaction: Some(_), .. } => "clients.in_multi",
            Client { is_monitor: true, .. } => "clients.monitoring",
            _ if client.is_subscribed() => "clients.subscribed",
            _ => "clients.idle",
        };
        let (x, y) = name.centre();
        canvas.rect(format!("client{}", id.0), name, 8.0, tone);
        canvas.text(
            format!("client{}:name", id.0),
            (x, y - 9.0),
            canvas.say(&phrase!("clients.name", client = id.0)),
            Font::MEMBER,
            Tone::Plain,
        );
        canvas.text(
            format!("client{}:state", id.0),
            (x, y + 10.0),
            canvas.say(&phrase!(state)),
            Font::SMALL,
            Tone::Plain,
        );
        canvas
            .line(format!("client{}:lane", id.0), &[(body.x, y), (body.right(), y)], Tone::Muted)
            .dashed(true);
        let cards = [
            monitored(client),
            watched(client, did),
            queued(client, did),
            awaited(engine, id, client, did, opened.after.now()),
        ];
        draw_cards(canvas, body.split_left(14.0).1, id, &cards.into_iter().flatten().collect::<Vec<_>>());
        canvas.reach(at.bottom());
    }
}

fn key_name(key: &[u8]) -> String {
    text::quote(&Label::new(key))
}

fn monitored(client: &Client) -> Vec<Card> {
    let remark = phrase!("clients.sees_all");
    let card = Card { id: "monitor".into(), text: "MONITOR".into(), remark, tone: Tone::Plain };
    if client.is_monitor { vec![card] } else { Vec::new() }
}

fn watched(client: &Client, did: Option<&Did>) -> Vec<Card> {
    let card = |address @ (_, key): &(u8, Bytes)| {
        let is_spoiled = client.spoiled_by.as_ref() == Some(address);
        let tone = match did {
            _ if is_spoiled => Tone::Removed,
            Some(Did::Watch { key: new }) if *new == Label::new(key) => Tone::New,
            _ => Tone::Muted,
        };
        let remark = phrase!(if is_spoiled { "clients.changed" } else { "clients.watched" });
        Card { id: format!("watch:{}", print::readable(key)), text: key_name(key), remark, tone }
    };
    client.watched.iter().map(card).collect()
}

fn queued(client: &Client, did: Option<&Did>) -> Vec<Card> {
    let card = |(argv, number): (&Vec<Vec<u8>>, u32)| {
        let (tone, remark) = match did {
            Some(Did::Queue { count }) if *count == number => (Tone::New, "clients.queued"),
            Some(Did::Run { index, .. }) if index + 1 == number => (Tone::Visited, "clients.running"),
            Some(Did::Run { index, .. }) if *index >= number => (Tone::Muted, "clients.done"),
            Some(Did::Abandon { .. }) => (Tone::Removed, "clients.dropped"),
            _ => (Tone::Plain, "clients.queued"),
        };
        Card {
            id: format!("queue{number}"),
            text: text::command(argv, 20.0),
            remark: phrase!(remark, number),
            tone,
        }
    };
    client.transaction.iter().flat_map(|transaction| &transaction.queue).zip(1..).map(card).collect()
}

fn awaited(engine: &Engine, id: ClientId, client: &Client, did: Option<&Did>, now: Millis) -> Vec<Card> {
    let Some(wait) = &client.wait else { return Vec::new() };
    let tone = match did {
        Some(Did::Block { .. }) => Tone::New,
        Some(Did::Wake { .. }) => Tone::Result,
        Some(Did::TimeOut) => Tone::Removed,
        _ => Tone::Plain,
    };
    let remark = wait.deadline.map_or(phrase!("clients.no_timeout"), |at| {
        phrase!("clients.timeout", seconds = text::seconds((at - now).max(0)))
    });
    let in_line = wait.keys.iter().map(|key| {
        let place = 1 + engine
            .clients()
            .waiting_for(client.database, key)
            .iter()
            .take_while(|other| **other != id)
            .count();
        Card {
            id: format!("key:{}", print::readable(key)),
            text: key_name(key),
            remark: phrase!("clients.place", place),
            tone: Tone::Muted,
        }
    });
    [Card { id: "wait".into(), text: text::command(&wait.argv, 20.0), remark, tone }]
        .into_iter()
        .chain(in_line)
        .collect()
}

fn draw_cards(canvas: &mut Canvas, area: Rect, client: ClientId, cards: &[Card]) {
    let say = canvas.speaker();
    let item_width = |position: u32| {
        let card = &cards[position as usize];
        let natural = CARD_FONT.width(&card.text).max(Font::SMALL.width(&say(&card.remark))) + 30.0;
        natural.min(area.width - GAP_WIDTH * cards.len().saturating_sub(1).min(2) as f32)
    };
    let row = Row { len: cards.len() as u32, item_width, gap_width: GAP_WIDTH, room: area.width };
    let marked =
        cards.iter().position(|card| !matches!(card.tone, Tone::Plain | Tone::Muted)).unwrap_or(0) as u32;
    let nearby = (marked.saturating_sub(12)..row.len.min(marked + 12)).collect();
    for (slot, x, width) in row.place(row.choose([marked], marked, &nearby), area.x) {
        let at = Rect { x, width: width - 10.0, ..area };
        match slot {
            Slot::Gap { count, nth, .. } => canvas.elision(&format!("cards{}:{nth}", client.0), at, count),
            Slot::Item(position) => {
                let card = &cards[position as usize];
                let (x, y) = at.centre();
                let id = format!("client{}:{}", client.0, card.id);
                canvas.rect(&id, at, 6.0, card.tone);
                canvas.fitted(
                    format!("{id}:text"),
                    (x, y - 9.0),
                    &card.text,
                    at.width - 8.0,
                    CARD_FONT,
                    Tone::Plain,
                );
                canvas.fitted(
                    format!("{id}:remark"),
                    (x, y + 10.0),
                    &say(&card.remark),
                    at.width - 8.0,
                    Font::SMALL,
                    Tone::Muted,
                );
            }
        }
    }
}
