//! An intset's bytes, with the range that a binary search has left.

use super::bytes::{self, Block, Caption, Part, Sequence};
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

pub fn draw(canvas: &mut Canvas, area: Rect, set: &IntsetImage, playback: &Playback) {
    let element = |index: u32| {
        let value = set.values.get(index).copied().unwrap_or_default();
        let part = Part::new(
            &value.to_le_bytes()[..set.width as usize],
            Tone::Plain,
            phrase!("hint.slot", index, value),
        );
        let caption = Caption::Member(Label::new(value.to_string().as_bytes()));
        let foot = format!("#{index}");
        vec![Block {
            id: format!("value{value}"),
            caption,
            parts: vec![part],
            foot,
            tone: tone(playback, index, value),
            is_gap: false,
        }]
    };
    let field = |id, caption, offset, value: u32, hint| {
        Block::field(
            id,
            canvas.say(&caption),
            offset,
            Part::new(&value.to_le_bytes(), Tone::Meta, phrase!(hint)),
            Tone::Plain,
        )
    };
    let header = vec![
        field("width", phrase!("view.width", bits = set.width * 8), 0, set.width, "hint.width"),
        field("count", phrase!("view.values", count = set.values.len), 4, set.values.len, "hint.values"),
    ];
    let centre = playback.by_relevance().iter().filter_map(intset_event).find_map(Did::index).unwrap_or(0);
    let (len, known) = (set.values.len, set.values.positions().collect());

    let (body, _) = area.split_top(area.height - bytes::KEY_HEIGHT);
    let page = playback.page(bytes::PAGE + 4, |logged| intset_event(&logged).and_then(Did::index));
    let bottom = Sequence {
        header,
        len,
        known,
        page,
        element,
        trailer: Vec::new(),
        centre: centre.min(len.saturating_sub(1)),
    }
    .draw(canvas, body);
    bytes::draw_key(
        canvas,
        (area.x, bottom),
        &[(Tone::Meta, phrase!("view.header")), (Tone::Plain, phrase!("view.little_endian"))],
        &phrase!("view.slots"),
    );
}
