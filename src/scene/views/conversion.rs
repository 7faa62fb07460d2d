//! The old encoding as a row of its members, emptying as they move into the new one below.

use std::collections::BTreeMap;

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Cause, Event, Image, KeyEvent, Kind, Label};
use crate::words::{Phrase, phrase};

pub const HEIGHT: f32 = LIMIT_HEIGHT + 38.0;
const LIMIT_HEIGHT: f32 = 20.0;
const GAP_WIDTH: f32 = 52.0;
const CAPTION_WIDTH: f32 = 104.0;

pub fn draw(canvas: &mut Canvas, area: Rect, source: &Image, kind: Kind, carried: u32, playback: &Playback) {
    let cause = playback.nearest(|event| match event {
        Event::Key(KeyEvent::Convert { cause, .. }) => Some(cause),
        _ => None,
    });
    if let Some(limit) = cause.and_then(|cause| crossed_limit(cause, source, kind)) {
        canvas.caption((area.x, area.y + 9.0), &limit, area.width, Font::SMALL.bold().start(), Tone::Visited);
    }
    let area = area.below(area.y + LIMIT_HEIGHT);
    let stride = source.stride(kind);
    let members: BTreeMap<u32, Label> = match source {
        Image::Listpack(pack) | Image::TimedListpack(pack) => {
            let members = pack.entries.known.iter().filter(|(index, _)| index % stride == 0);
            members.map(|(index, entry)| (index / stride, entry.value.clone())).collect()
        }
        Image::Intset(set) => set
            .values
            .known
            .iter()
            .map(|(index, value)| (*index, Label::new(value.to_string().as_bytes())))
            .collect(),
        _ => BTreeMap::new(),
    };
    let (len, (caption, body)) = (source.elements(kind), area.split_left(CAPTION_WIDTH));
    canvas.words(
        (caption.x, area.y + 10.0),
        &phrase!("view.source", encoding = source.encoding()),
        Font::SMALL.bold().start(),
        Tone::Muted,
    );
    canvas.words(
        (caption.x, area.y + 27.0),
        &phrase!("view.carried", carried, len),
        Font::SMALL.start(),
        Tone::Muted,
    );

    let widest = members.values().map(|member| Font::MEMBER.width(&text::show(member))).fold(0.0, f32::max);
    let width = (widest + 16.0).clamp(56.0, 122.0).min(body.width - 2.0 * GAP_WIDTH);
    let row = Row { len, item_width: |_| width, gap_width: GAP_WIDTH, room: body.width };
    // It turns a page at a time, so that the only thing that moves is the member.
    let page = (((body.width - 2.0 * GAP_WIDTH) / width) as u32).max(1);
    let first = carried.saturating_sub(1) / page * page;
    let slots = row.choose(first..first + page, first, &members.keys().copied().collect());
    for (slot, x, width) in row.place(slots, body.x) {
        let at = Rect::new(x, area.y + 3.0, width - 3.0, 28.0);
        match slot {
            Slot::Gap { count, nth, .. } => canvas.elision(&format!("source-run{nth}"), at, count),
            Slot::Item(position) if position < carried => {
                canvas.rect(format!("source{position}"), at, 4.0, Tone::Muted).dashed(true);
                canvas.label(
                    "gone",
                    at.centre(),
                    &members[&position],
                    at.width - 6.0,
                    Font::SMALL,
                    Tone::Muted,
                );
            }
            Slot::Item(position) => {
                canvas.rect(format!("source{position}"), at, 4.0, Tone::Plain);
                canvas.member(at.centre(), &members[&position], at.width - 6.0, Font::MEMBER, Tone::Plain);
            }
        }
    }
}

/// Such as "129 > zset-max-listpack-entries 128".
fn crossed_limit(cause: &Cause, source: &Image, kind: Kind) -> Option<Phrase> {
    let block = if let Image::Intset(_) = source { "intset" } else { "listpack" };
    let setting = |what: &str| format!("{}-max-{block}-{what}", kind.name());
    match cause {
        Cause::Count { count, limit } | Cause::Hint { count, limit } => {
            Some(phrase!("view.over_count", count, limit, setting = setting("entries")))
        }
        Cause::Length { length, limit } => {
            Some(phrase!("view.over_length", length, limit, setting = setting("value")))
        }
        Cause::NotInteger { member } => Some(phrase!("cause.not_integer", member = text::quote(member))),
        _ => None,
    }
}
