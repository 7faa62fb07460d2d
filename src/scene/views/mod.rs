//! A view for each encoding.

pub mod algebra;
mod bits;
mod blocks;
pub mod channels;
pub mod clients;
mod conversion;
mod dict;
mod intset;
mod listing;
mod listpack;
pub mod payload;
mod quicklist;
pub mod script;
mod sequence;
pub mod sketch;
mod skiplist;
mod skiplist_layout;
mod skiplist_marks;
mod skiplist_notes;
mod slow_log;
mod stream;
mod string;
mod string_lines;

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::playback::Playback;
use crate::engine::Millis;
use crate::trace::{Folded, Image, View};
use crate::words::{Phrase, phrase};
use listpack::Reading;

/// What a view needs besides the value.
#[derive(Clone, Copy)]
pub struct ViewOptions {
    /// For the time that is left to a field.
    pub now: Millis,
    pub as_bits: bool,
    /// At the Bytes level.
    pub shows_bytes: bool,
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, folded: &Folded, playback: &Playback, options: ViewOptions) {
    let Some(View { kind, image }) = &folded.view else {
        canvas.rect("absent", Rect::around(area.centre(), 280.0, 90.0), 10.0, Tone::Muted).dashed(true);
        canvas.words(area.centre(), &phrase!("view.absent"), Font::sized(16.0), Tone::Muted);
        return;
    };
    if let Some(source) = &folded.source {
        let (strip, rest) = area.split_top(conversion::HEIGHT);
        conversion::draw(canvas, strip, source, *kind, folded.carried, playback);
        area = rest;
    }
    match image {
        Image::Listpack(pack) | Image::TimedListpack(pack) => listpack::draw(
            canvas,
            area,
            pack,
            Reading { stride: image.stride(*kind), node: None, options },
            playback,
        ),
        Image::Text(text) if options.as_bits => bits::draw(canvas, area, text, playback),
        Image::Text(text) => string::draw(canvas, area, text, playback, options.shows_bytes),
        Image::Sketch(image) => sketch::draw(canvas, area, &image.registers, playback),
        Image::Intset(set) => intset::draw(canvas, area, set, playback, options.shows_bytes),
        Image::Hashtable(table) => dict::draw_alone(canvas, area, table, playback, options.now),
        Image::Quicklist(list) => quicklist::draw(canvas, area, list, playback, options),
        Image::Stream(image) => stream::draw(canvas, area, image, playback, options.shows_bytes),
        Image::Skiplist { list, dict: table } => {
            let height = dict::strip_height(area, list.levels());
            let towers =
                skiplist::draw(canvas, Rect { height: area.height - height, ..area }, list, playback);
            let used = dict::draw_strip(canvas, Rect { y: towers.bottom(), height, ..area }, table, playback);
            if let Some(entry) = used
                && let Some(node) = towers.foot_of(entry.member)
            {
                canvas.arrow("entry-to-node", entry.top, node, 8.0, entry.tone).dashed(true);
            }
        }
    }
}

fn time_left(deadline: Millis, now: Millis) -> Phrase {
    phrase!("keys.ttl", seconds = (deadline - now).max(0).unsigned_abs().div_ceil(1000))
}
