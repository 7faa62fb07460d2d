//! The old encoding as a row of its members, emptying as they move into the new one below.

use std::collections::BTreeMap;

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::{Image, Kind, Label};
use crate::words::phrase;

pub const HEIGHT: f32 = 38.0;
const GAP_WIDTH: f32 = 52.0;
const CAPTION_WIDTH: f32 = 104.0;

pub fn draw(canvas: &mut Canvas, area: Rect, source: &Image, kind: Kind, carried: u32) {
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
    let width = (widest + 16.0).clamp(56.0, 122.0);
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
