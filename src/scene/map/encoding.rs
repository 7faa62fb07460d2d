//! A place on its way to a score: the cell that closes in on it, and the bits that each halving gives.

use super::Sheet;
use super::ground::Ground;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::structures::geohash::FULL_DEPTH;
use crate::trace::{Cell, GeoEvent as Did, Place};
use crate::words::phrase;

const BIT_HEIGHT: f32 = 24.0;

pub fn draw(canvas: &mut Canvas, sheet: &Sheet, played: &[&Did]) {
    let Some(start) = played.iter().rposition(|event| matches!(event, Did::Locate { .. })) else { return };
    let Did::Locate { member, place } = played[start] else { return };
    let mut depths = played[start..]
        .iter()
        .rev()
        .filter_map(|event| if let Did::Halve { cell } = event { Some(cell.depth) } else { None });
    let depth = depths.next().unwrap_or(0);
    let earlier = depths.next().unwrap_or(0);
    let [cell, parent] = [depth, depth.saturating_sub(1)].map(|depth| Cell::at(*place, depth));

    // Three halvings share a view, so that the cell is seen to shrink.
    let shown = Cell::at(*place, if depth == FULL_DEPTH { depth - 2 } else { parent.depth / 3 * 3 });
    let mut ground = Ground::draw(canvas, sheet.views.frame(sheet.map, shown.bounds(), false));
    for level in shown.depth + 1..=depth {
        let Cell { column, row, .. } = Cell::at(*place, level - 1);
        let quarter = |(east, north)| {
            ground.cell_path(Cell { column: 2 * column + east, row: 2 * row + north, depth: level }.bounds())
        };
        let path = [(0, 0), (0, 1), (1, 0), (1, 1)].map(quarter).concat();
        canvas.path(format!("quarters{level}"), path, Tone::Plain);
    }
    if depth > 0 {
        canvas.fill("cell", ground.cell_path(cell.bounds()), Tone::Visited);
    }
    sheet.draw_places(canvas, &mut ground, &[(member, *place, Tone::New)], |_| false);

    let score = played
        .last()
        .and_then(|event| if let Did::Interleave { score, .. } = event { Some(*score) } else { None });
    draw_bits(canvas, sheet.panel, *place, cell, if score.is_some() { depth } else { earlier }, score);
}

/// The bits after the first `settled` of each axis are new.
fn draw_bits(canvas: &mut Canvas, area: Rect, place: Place, cell: Cell, settled: u8, score: Option<u64>) {
    let width = area.width / f32::from(FULL_DEPTH);
    let draw_bit = |canvas: &mut Canvas, id: String, (column, y): (u8, f32), bit: Option<u32>, tone: Tone| {
        let at = Rect::new(area.x + f32::from(column) * width, y, width - 1.0, BIT_HEIGHT);
        canvas.rect(&id, at, 2.0, if bit.is_some() { tone } else { Tone::Muted }).dashed(bit.is_none());
        if let Some(bit) = bit {
            canvas.text(format!("{id}:digit"), at.centre(), bit.to_string(), Font::SMALL.mono(), Tone::Plain);
        }
    };
    let bounds = cell.bounds();
    let axes = [
        ("map.longitude", place.longitude, (bounds.west, bounds.east), cell.column, Tone::Meta),
        ("map.latitude", place.latitude, (bounds.south, bounds.north), cell.row, Tone::Plain),
    ];
    for (axis, (name, value, (low, high), bits, shade)) in (0_u8..).zip(axes) {
        let top = area.y + f32::from(axis) * 76.0;
        canvas.caption(
            (area.x, top + 10.0),
            &phrase!(name, value = text::degrees(value)),
            area.width,
            Font::TITLE,
            Tone::Plain,
        );
        let range = canvas.say(&phrase!("map.between", low = text::degrees(low), high = text::degrees(high)));
        canvas.fitted(
            format!("{name}:range"),
            (area.x, top + 58.0),
            &range,
            area.width,
            Font::SMALL.start(),
            Tone::Muted,
        );
        for nth in 0..FULL_DEPTH {
            let bit = cell.depth.checked_sub(nth + 1).map(|shift| bits >> shift & 1);
            let place = 2 * nth + axis;
            // A bit keeps its id, so it flies to its place in the score.
            match score {
                None => draw_bit(
                    canvas,
                    format!("bit{place}"),
                    (nth, top + 22.0),
                    bit,
                    if nth < settled { shade } else { Tone::New },
                ),
                Some(_) => {
                    let line = f32::from(place / FULL_DEPTH) * (BIT_HEIGHT + 3.0);
                    draw_bit(canvas, format!("source{place}"), (nth, top + 22.0), bit, shade);
                    draw_bit(
                        canvas,
                        format!("bit{place}"),
                        (place % FULL_DEPTH, area.y + 176.0 + line),
                        bit,
                        shade,
                    );
                }
            }
        }
    }
    if let Some(score) = score {
        canvas.caption(
            (area.x, area.y + 164.0),
            &phrase!("map.interleaved"),
            area.width,
            Font::TITLE,
            Tone::Plain,
        );
        canvas.text(
            "score",
            (area.x, area.y + 250.0),
            format!("= {score}"),
            Font::sized(20.0).bold().mono().start(),
            Tone::New,
        );
    }
}
