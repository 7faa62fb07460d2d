//! Lanes in which messages slide from Redis to a consumer, and end up done or lost.

use super::tone;
use crate::reports::relay::{Lane, Message};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

pub const LEAST_PITCH: f32 = 88.0;
const TITLE_HEIGHT: f32 = 20.0;
const ARROW: f32 = 16.0;
/// No station ever holds more messages than this.
const PLACES: f32 = 6.0;

/// A box with messages in it.
struct Station<'a> {
    name: &'static str,
    messages: &'a [Message],
    tone: Tone,
    /// Its share of the lane's width.
    share: f32,
    leads_on: bool,
}

pub fn draw(canvas: &mut Canvas, area: Rect, lanes: &[Lane]) {
    let pitch = (area.height / lanes.len() as f32).min(112.0);
    for (nth, lane) in lanes.iter().enumerate() {
        let (title, row) =
            Rect { y: area.y + nth as f32 * pitch, height: pitch - 4.0, ..area }.split_top(TITLE_HEIGHT);
        canvas.caption((title.x, title.y + 9.0), &lane.name, title.width, Font::TITLE, Tone::Plain);
        let consumer = match &lane.in_hand {
            Some(messages) => {
                Station { name: "relay.consumer", messages, tone: Tone::Plain, share: 0.28, leads_on: true }
            }
            None => Station {
                name: "relay.down",
                messages: &[],
                tone: Tone::Removed,
                share: 0.28,
                leads_on: true,
            },
        };
        let stations = [
            Station {
                name: "relay.redis",
                messages: &lane.in_redis,
                tone: Tone::Meta,
                share: 0.28,
                leads_on: true,
            },
            consumer,
            Station {
                name: "relay.done",
                messages: &lane.done,
                tone: Tone::Plain,
                share: 0.23,
                leads_on: false,
            },
            Station {
                name: "relay.lost",
                messages: &lane.lost,
                tone: Tone::Muted,
                share: 0.21,
                leads_on: false,
            },
        ];
        let mut rest = row;
        let mut placed = Vec::new();
        for station in stations {
            let (own, after) = rest.split_left(row.width * station.share);
            placed.push((station, own));
            rest = after;
        }
        // A stream keeps a copy of what it delivers. The chip that is drawn first is the one that slides on.
        for (station, own) in placed.iter().rev() {
            station.draw(canvas, *own, nth);
        }
    }
}

impl Station<'_> {
    fn draw(&self, canvas: &mut Canvas, area: Rect, lane: usize) {
        let at = Rect { width: area.width - if self.leads_on { ARROW } else { 4.0 }, ..area };
        let id = format!("{}{lane}", self.name);
        canvas.rect(&id, at, 8.0, self.tone).dashed(matches!(self.tone, Tone::Muted | Tone::Removed));
        let name = canvas.say(&phrase!(self.name));
        canvas.fitted(
            format!("{id}:name"),
            (at.centre().0, at.y + 10.0),
            &name,
            at.width - 4.0,
            Font::SMALL,
            Tone::Plain,
        );
        if self.leads_on {
            let y = at.centre().1;
            canvas.arrow(
                format!("{id}:on"),
                (at.right() + 2.0, y),
                (area.right() - 2.0, y),
                0.0,
                Tone::Plain,
            );
        }

        let shelf = at.split_top(19.0).1;
        let columns = PLACES / 2.0;
        let width = ((shelf.width - 4.0) / columns).min(44.0);
        let height = (shelf.height - 3.0) / 2.0;
        let left = shelf.centre().0 - width * columns / 2.0;
        for (nth, message) in self.messages.iter().enumerate() {
            let column = nth as f32 % columns;
            let row = (nth as f32 / columns).floor();
            let chip = Rect::new(
                left + column * width + 1.0,
                shelf.y + row * height + 1.0,
                width - 2.0,
                height - 2.0,
            );
            let id = format!("message{lane}:{}", message.number);
            let is_faint = message.mark == Mark::Faint;
            canvas
                .rect(&id, chip, 5.0, if is_faint { self.tone } else { tone(message.mark) })
                .dashed(is_faint);
            canvas.text(
                format!("{id}:number"),
                chip.centre(),
                &message.number,
                if is_faint { Font::NOTE } else { Font::CHIP },
                Tone::Plain,
            );
        }
    }
}
