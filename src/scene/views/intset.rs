//! An intset's slots, with the range that a binary search has left.

use super::blocks::{Block, Caption, KEY_HEIGHT, Part, Role, draw_key};
use super::sequence::{self, Sequence};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::Tone;
use crate::scene::playback::Playback;
use crate::trace::{Event, IntsetEvent as Did, IntsetImage, Label, Logged};
use crate::words::phrase;

fn intset_event<'a>(logged: &&'a Logged) -> Option<&'a Did> {
    if let Event::Intset(event) = &logged.event { Some(event) } else { None }
}

/// Marks go by value, since indices shift.
fn tone(playback: &Playback, index: u32, value: i64) -> Tone {
    match playback.current() {
        Some(&Event::Intset(Did::Probe { middle, .. })) if index == middle => return Tone::Visited,
        Some(&Event::Intset(Did::Probe { low, high, .. })) if !(low..=high).contains(&index) => {
            return Tone::Muted;
        }
        Some(&Event::Intset(Did::Insert { index: at, .. })) if index > at => return Tone::Visited,
        Some(&Event::Intset(Did::Remove { index: at, .. })) if index >= at => return Tone::Visited,
        Some(Event::Intset(Did::Widen { .. })) => return Tone::New,
        _ => {}
    }
    let mark = |event: &Did| match *event {
        Did::Insert { value: inserted, .. } if inserted == value => Some(Tone::New),
        Did::Read { value: read, .. } if read == value => Some(Tone::Result),
        Did::Probe { value: probed, wanted, .. } if probed == value && wanted == value => Some(Tone::Result),
        _ => None,
    };
    playback.played().iter().rev().filter_map(intset_event).find_map(mark).unwrap_or(Tone::Plain)
}

pub fn draw(canvas: &mut Canvas, area: Rect, set: &IntsetImage, playback: &Playback, shows_bytes: bool) {
    let len = set.values.len;
    let element = |index: u32| {
        let value = set.values.get(index).copied().unwrap_or_default();
        let bytes = &value.to_le_bytes()[..set.width as usize];
        vec![Block {
            id: format!("value{value}"),
            role: Role::Entry,
            caption: Caption::Member(Label::new(value.to_string().as_bytes())),
            parts: vec![Part::new(bytes, Tone::Plain, phrase!("hint.slot", index, value))],
            foot: format!("#{index}"),
            tone: tone(playback, index, value),
        }]
    };
    let field = |id, caption, offset: u32, value: u32, hint| {
        let foot = if shows_bytes { offset.to_string() } else { String::new() };
        let part = Part::new(&value.to_le_bytes(), Tone::Meta, phrase!(hint));
        Block::field(id, canvas.say(&caption), foot, part, Tone::Plain)
    };
    let centre = playback.by_relevance().iter().filter_map(intset_event).find_map(Did::index).unwrap_or(0);
    let sequence = Sequence {
        header: vec![
            field("width", phrase!("view.width", bits = set.width * 8), 0, set.width, "hint.width"),
            field("count", phrase!("view.values", count = len), 4, len, "hint.values"),
        ],
        len,
        known: set.values.positions().collect(),
        page: playback.page(sequence::PAGE + 4, |logged| intset_event(&logged).and_then(Did::index)),
        element,
        trailer: Vec::new(),
        centre: centre.min(len.saturating_sub(1)),
    };
    let bottom = sequence.draw(canvas, Rect { height: area.height - KEY_HEIGHT, ..area }, shows_bytes);
    let roles = if shows_bytes {
        vec![
            (Some(Tone::Meta), phrase!("view.header")),
            (Some(Tone::Plain), phrase!("view.little_endian")),
            (None, phrase!("view.slots")),
        ]
    } else {
        vec![(None, phrase!("view.intset_note"))]
    };
    draw_key(canvas, area.below(bottom), &roles);
}
