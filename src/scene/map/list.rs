//! Beside the map: the sorted set in rank order, or what a search found.

use super::Sheet;
use crate::engine::score;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::structures::geohash;
use crate::trace::{Label, Place};
use crate::words::{Phrase, phrase};

const PITCH: f32 = 29.0;

pub struct Line<'a> {
    pub number: u32,
    pub member: &'a Label,
    pub value: String,
    pub tone: Tone,
}

pub fn height_for(lines: u32) -> f32 {
    25.0 + PITCH * lines as f32
}

pub fn draw_members(canvas: &mut Canvas, sheet: &Sheet, marked: &[(&Label, Place, Tone)]) {
    let tone = |member: &Label| {
        marked.iter().rfind(|(other, ..)| *other == member).map_or(Tone::Plain, |(.., tone)| *tone)
    };
    let lines = sheet.members.iter().map(|ranked| Line {
        number: ranked.rank,
        member: &ranked.member,
        value: if sheet.is_plain { coordinates(ranked.score) } else { score::format(ranked.score) },
        tone: tone(&ranked.member),
    });
    let latest = marked
        .last()
        .and_then(|(member, ..)| sheet.members.iter().position(|ranked| ranked.member == **member));
    let title = match sheet.members.len() {
        shown if shown < sheet.len as usize => phrase!("map.sample", shown, len = text::grouped(sheet.len)),
        _ if sheet.is_plain => phrase!("data.coordinates"),
        _ => phrase!("map.members"),
    };
    draw(canvas, sheet.panel, &title, &lines.collect::<Vec<_>>(), latest.unwrap_or(0), sheet.len);
}

fn coordinates(score: f64) -> String {
    let place = geohash::decode(score);
    format!("{:.3}, {:.3}", place.longitude, place.latitude)
}

/// As many as fit round the line at `centre`; the rest of `len` are counted.
pub fn draw(canvas: &mut Canvas, area: Rect, title: &Phrase, lines: &[Line], centre: usize, len: u32) {
    canvas.caption((area.x, area.y + 10.0), title, area.width, Font::TITLE, Tone::Muted);
    let fitting = ((area.height - 24.0) / PITCH) as usize;
    let count = if len as usize > fitting { fitting - 1 } else { fitting }.min(lines.len());
    let row = |nth: usize| Rect::new(area.x, area.y + 24.0 + nth as f32 * PITCH, area.width, PITCH - 3.0);
    let number_width = Font::SMALL.width(&len.to_string()) + 16.0;
    for (nth, line) in
        lines.iter().skip(centre.saturating_sub(count / 2).min(lines.len() - count)).take(count).enumerate()
    {
        let id = format!("row:{}", text::show(line.member));
        let at = row(nth);
        let y = at.centre().1;
        let font = Font::SMALL.mono().end();
        canvas.rect(&id, at, 5.0, line.tone);
        canvas.text(
            format!("{id}:number"),
            (at.x + number_width / 2.0, y),
            line.number.to_string(),
            Font::SMALL,
            Tone::Muted,
        );
        canvas.fitted(format!("{id}:value"), (at.right() - 6.0, y), &line.value, 130.0, font, Tone::Plain);
        let room = at.width - number_width - font.width(&line.value).min(130.0) - 14.0;
        let ink = if line.tone == Tone::Result { Tone::Result } else { Tone::Plain };
        canvas.member((at.x + number_width, y), line.member, room, Font::NOTE.start(), ink);
    }
    if len as usize > count {
        canvas.elision("rows", row(count), len - count as u32);
    }
}
