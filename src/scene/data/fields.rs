//! A hash, as a card of fields and values.

use super::key_view::{KeyView, Row};
use super::times;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::data::Item;
use crate::words::phrase;

const CARD_WIDTH: f32 = 520.0;
const GUTTER: f32 = 24.0;
const HEADER: f32 = 22.0;
const LEAST_PITCH: f32 = 30.0;
const MOST_PITCH: f32 = 44.0;
const PADDING: f32 = 12.0;
const VALUE: Font = Font::sized(15.0).end();

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let fitting = (((area.height - HEADER) / LEAST_PITCH) as usize).max(4);
    let wanted = key.rows.len().max(key.len() as usize);
    let columns = if wanted > fitting && area.width >= 720.0 { 2 } else { 1 };
    let room = fitting * columns;
    let (rows, left_out) = key.sample(if wanted > room { room - 1 } else { room });
    let per_column = (rows.len() + usize::from(left_out > 0)).div_ceil(columns).max(1);
    let pitch = ((area.height - HEADER) / per_column as f32)
        .clamp(LEAST_PITCH, if canvas.is_snug { LEAST_PITCH + 4.0 } else { MOST_PITCH });

    let area = canvas
        .settle(area.narrowed((CARD_WIDTH + GUTTER) * columns as f32), HEADER + pitch * per_column as f32);
    let width = (area.width + GUTTER) / columns as f32 - GUTTER;
    let place = |nth: usize| {
        let x = area.x + (nth / per_column) as f32 * (width + GUTTER);
        Rect::new(x + 2.0, area.y + HEADER + (nth % per_column) as f32 * pitch, width - 4.0, pitch - 5.0)
    };
    for column in 0..columns {
        let at = place(column * per_column);
        canvas.words(
            (at.x + PADDING, area.y + 9.0),
            &phrase!("data.field"),
            Font::SMALL.start(),
            Tone::Muted,
        );
        canvas.words(
            (at.right() - PADDING, area.y + 9.0),
            &phrase!("data.value"),
            Font::SMALL.end(),
            Tone::Muted,
        );
    }
    for (nth, row) in rows.iter().enumerate() {
        canvas.outside_key(row.has_gone, |canvas| draw_field(canvas, place(nth), row, key));
    }
    if left_out > 0 {
        canvas.elision("gap", place(rows.len()), left_out);
    }
    area.y + HEADER + pitch * per_column as f32
}

fn draw_field(canvas: &mut Canvas, at: Rect, row: &Row, key: &KeyView) {
    let name = text::show(&row.item.name);
    let y = at.centre().1;
    let inner = at.width - 2.0 * PADDING;
    canvas.rect(format!("chip:{name}"), at, 6.0, row.tone).dashed(row.has_gone);
    let name_width = Font::MEMBER.width(&name).min(inner * 0.4);
    canvas.member((at.x + PADDING, y), &row.item.name, name_width, Font::MEMBER.start(), row.tone);

    let mut used = name_width + 10.0;
    if let Some(deadline) = row.item.deadline.filter(|_| !row.has_gone) {
        let left = canvas.say(&phrase!("data.expires_in", time = times::left(deadline, key.now)));
        let width = Font::SMALL.width(&left).min(inner * 0.36);
        canvas.fitted(
            format!("deadline:{name}"),
            (at.x + PADDING + used, y),
            &left,
            width,
            Font::SMALL.start(),
            Tone::Visited,
        );
        used += width + 10.0;
    }

    let show = |item: &Item| item.value.as_ref().map(text::show).unwrap_or_default();
    let room = inner - used;
    let font = if row.tone == Tone::Plain { VALUE } else { VALUE.bold() };
    let value = match row.was.filter(|was| was.value != row.item.value) {
        Some(was) => format!("{} → {}", font.fit(&show(was), room * 0.35), show(row.item)),
        None => show(row.item),
    };
    canvas.fitted(format!("value:{name}"), (at.right() - PADDING, y), &value, room, font, row.tone);
}
