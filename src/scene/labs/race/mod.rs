//! A lane for each client, with Redis's lane between them and time running down.

mod cards;
mod sentence;

use super::slide;
use crate::reports::race::Frame;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration};
use crate::words::phrase;
use cards::{Arrow, Card};

const HEAD: f32 = 26.0;
const FOOT: f32 = 30.0;
const WIDEST_LANE: f32 = 360.0;
/// In a narrower lane a card takes two lines.
const ONE_LINE_WIDTH: f32 = 230.0;
/// A narrow screen scrolls, so the picture can be as tall as an ordinary race needs.
const NARROW_HEIGHT: f32 = 400.0;

pub fn draw(canvas: &mut Canvas, frame: &Frame) -> (Heading, Narration) {
    if is_narrow(canvas.area()) {
        canvas.reach(NARROW_HEIGHT);
    }
    let area = canvas.area().narrowed(WIDEST_LANE * (frame.clients.len() + 1) as f32);
    let (body, foot) = area.split_top(area.height - FOOT);
    let cards = cards::deal(canvas, frame);
    let lanes = Lanes::new(body, frame.clients.len(), &cards);
    lanes.draw_heads(canvas);
    for card in &cards {
        lanes.draw_card(canvas, card);
    }
    draw_rule(canvas, foot.split_top(4.0).1, frame);
    if !frame.keys.is_empty() {
        canvas.evidence(|canvas| slide::lay_out(canvas, &frame.keys));
    }
    let line = match frame.turns.last() {
        Some(turn) if !frame.is_atomic && frame.verdict.is_none() => turn.line as usize - 1,
        _ => usize::MAX,
    };
    (Heading::default(), Narration::with_listing(sentence::describe(frame), frame.source.to_string(), line))
}

struct Lanes {
    area: Rect,
    clients: usize,
    width: f32,
    /// Between two lanes, for the arrows.
    gutter: f32,
    pitch: f32,
    /// The rows before it have scrolled away.
    first_row: usize,
}

impl Lanes {
    fn new(area: Rect, clients: usize, cards: &[Card]) -> Self {
        let gutter = if is_narrow(area) { 6.0 } else { 30.0 };
        let width = (area.width + gutter) / (clients + 1) as f32 - gutter;
        let pitch = if width < ONE_LINE_WIDTH { 38.0 } else { 28.0 };
        let rows = cards.iter().map(|card| card.row + 1).max().unwrap_or(0);
        let first_row = rows.saturating_sub(((area.height - HEAD) / pitch) as usize);
        Self { area, clients, width, gutter, pitch, first_row }
    }

    /// `None` is Redis, which has half of the clients on each side.
    fn lane(&self, client: Option<usize>) -> Rect {
        let middle = self.clients.div_ceil(2);
        let nth = match client {
            None => middle,
            Some(client) if client < middle => client,
            Some(client) => client + 1,
        };
        Rect { x: self.area.x + nth as f32 * (self.width + self.gutter), width: self.width, ..self.area }
    }

    fn draw_heads(&self, canvas: &mut Canvas) {
        let font = if is_narrow(self.area) { Font::SMALL.bold() } else { Font::CHIP };
        let y = self.area.y + HEAD / 2.0;
        let redis = self.lane(None);
        canvas.band("redis", redis, Tone::Meta);
        canvas.text("redis:name", (redis.centre().0, y), "Redis", font, Tone::Plain);
        for client in 0..self.clients {
            let lane = self.lane(Some(client));
            let name = canvas.say(&phrase!("clients.name", client = client + 1));
            canvas.band(format!("lane{client}"), lane, Tone::Muted);
            canvas.fitted(
                format!("name{client}"),
                (lane.centre().0, y),
                &name,
                lane.width,
                font,
                Tone::Plain,
            );
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, card: &Card) {
        let Some(row) = card.row.checked_sub(self.first_row) else { return };
        let lane = self.lane(card.client);
        let id = format!("card{}:{}", card.client.map_or(0, |client| client + 1), card.row);
        let at = Rect::new(
            lane.x + 2.0,
            lane.y + HEAD + row as f32 * self.pitch,
            lane.width - 4.0,
            self.pitch - 4.0,
        );
        canvas.rect(&id, at, 5.0, card.tone).dashed(card.gesture.is_some());
        self.draw_words(canvas, &id, at, card);
        if let Some(gesture) = &card.gesture {
            canvas.button(at, gesture);
        }
        let Some(arrow) = card.arrow else { return };
        let redis = self.lane(None);
        let y = at.centre().1;
        let (own, shared) =
            if at.x < redis.x { (at.right(), redis.x + 1.0) } else { (at.x, redis.right() - 1.0) };
        let (from, to) = if arrow == Arrow::Write { (own, shared) } else { (shared, own) };
        let tone = if card.tone == Tone::Muted { Tone::Plain } else { card.tone };
        canvas.arrow(format!("{id}:arrow"), (from, y), (to, y), 0.0, tone);
    }

    fn draw_words(&self, canvas: &mut Canvas, id: &str, at: Rect, card: &Card) {
        let (ink, value_ink) =
            if card.gesture.is_some() { (Tone::Muted, Tone::Visited) } else { (Tone::Plain, Tone::Plain) };
        let [text_id, value_id] = ["text", "value"].map(|part| format!("{id}:{part}"));
        let (x, y) = at.centre();
        if self.width < ONE_LINE_WIDTH {
            let font = Font::sized(if is_narrow(self.area) { 11.0 } else { 12.0 });
            let room = at.width - 4.0;
            canvas.fitted(text_id, (x, y - 7.0), &card.text, room, font, ink);
            canvas.fitted(value_id, (x, y + 8.0), &card.value, room, font.bold(), value_ink);
            return;
        }
        let font = Font::sized(13.0).mono();
        let room = at.width - 22.0;
        let value_room = font.width(&card.value).min((room - font.width(&card.text)).max(room * 0.45));
        canvas.fitted(text_id, (at.x + 7.0, y), &card.text, room - value_room, font.start(), ink);
        canvas.fitted(value_id, (at.right() - 7.0, y), &card.value, value_room, font.bold().end(), value_ink);
    }
}

fn draw_rule(canvas: &mut Canvas, area: Rect, frame: &Frame) {
    let (words, tone) = match frame.verdict {
        Some(_) if frame.common_error().is_some() => ("race.error_mark", Tone::Removed),
        Some(true) => ("race.holds_mark", Tone::New),
        Some(false) => ("race.broken_mark", Tone::Removed),
        None => ("race.pending_mark", Tone::Muted),
    };
    let font = if is_narrow(area) { Font::SMALL } else { Font::CHIP };
    canvas.rect("rule", area, 6.0, tone);
    canvas.caption(
        area.centre(),
        &phrase!(words, rule = phrase!(frame.rule)),
        area.width - 8.0,
        font,
        Tone::Plain,
    );
}
