//! A view for each encoding.

mod bytes;
mod conversion;
mod dict;
mod intset;
mod listpack;
mod quicklist;
mod skiplist;
mod skiplist_marks;

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::story::Story;
use crate::trace::{Folded, Image, View};
use crate::words::phrase;

pub fn draw(canvas: &mut Canvas, mut area: Rect, folded: &Folded, story: &Story) {
    let Some(View { kind, image }) = &folded.view else {
        canvas.rect("absent", Rect::around(area.centre(), 280.0, 90.0), 10.0, Tone::Muted).dashed(true);
        canvas.words(area.centre(), &phrase!("view.absent"), Font::sized(16.0), Tone::Muted);
        return;
    };
    if let Some(source) = &folded.source {
        let (strip, rest) = area.split_top(conversion::HEIGHT);
        conversion::draw(canvas, strip, source, *kind, folded.carried);
        area = rest;
    }
    match image {
        Image::Listpack(pack) => listpack::draw(canvas, area, pack, *kind, story, None),
        Image::Intset(set) => intset::draw(canvas, area, set, story),
        Image::Hashtable(table) => dict::draw_alone(canvas, area, table, story),
        Image::Quicklist(list) => quicklist::draw(canvas, area, list, story),
        Image::Skiplist { list, dict: table } => {
            let height = dict::strip_height(area, list.levels());
            let bottom = skiplist::draw(canvas, Rect { height: area.height - height, ..area }, list, story);
            dict::draw_strip(canvas, Rect { y: bottom, height, ..area }, table, story);
        }
    }
}
