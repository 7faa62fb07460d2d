//! A server's memory as a grid of keys. Few keys have their names; many are small squares.

use super::tone;
use crate::reports::memory::{Look, Memory, Tile};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const MOST_NAMED: usize = 64;
/// The least and the most room for a tile with a name and a note.
const SMALLEST: (f32, f32) = (54.0, 40.0);
const LARGEST: (f32, f32) = (150.0, 84.0);
const SQUARE: f32 = 15.0;
const LEGEND_ROW: f32 = 20.0;
/// How far the ring of a sampled key stands out. Tiles are twice as far apart.
const RING: f32 = 3.0;

fn least_size(memory: &Memory) -> (f32, f32) {
    if memory.tiles.len() <= MOST_NAMED { SMALLEST } else { (SQUARE, SQUARE) }
}

/// Across the whole picture.
pub fn height(canvas: &Canvas, memory: &Memory) -> f32 {
    let (width, height) = least_size(memory);
    let columns = (canvas.area().width / width) as usize;
    let rows = memory.tiles.len().div_ceil(columns.max(1));
    (rows as f32 * height).max(3.0 * height) + LEGEND_ROW * memory.legend.len().div_ceil(2) as f32 + RING
}

pub fn draw(canvas: &mut Canvas, area: Rect, memory: &Memory) {
    let grid = area.below(draw_legend(canvas, area, memory.legend));
    let count = memory.tiles.len();
    let (least_width, least_height) = least_size(memory);
    let size_with = |columns: usize| {
        let rows = count.div_ceil(columns).max(1);
        ((grid.width / columns as f32).min(LARGEST.0), (grid.height / rows as f32).min(LARGEST.1))
    };
    // The number of columns that gives the largest tiles of about the right shape.
    let scale_with = |columns| {
        let (width, height) = size_with(columns);
        (width / least_width).min(height / least_height)
    };
    let mut columns = 1;
    for more in 2..=count {
        if scale_with(more) > scale_with(columns) {
            columns = more;
        }
    }
    let (width, height) = size_with(columns);
    let grid = grid.narrowed(width * columns as f32);

    for (place, tile) in memory.tiles.iter().enumerate() {
        let x = grid.x + (place % columns) as f32 * width;
        let y = grid.y + (place / columns) as f32 * height;
        let at = Rect::new(x + RING, y + RING, width - 2.0 * RING, height - 2.0 * RING);
        let id = format!("place{place}");
        let Some(tile) = tile else {
            canvas.rect(id, at, 3.0, Tone::Muted).dashed(true);
            continue;
        };
        draw_box(canvas, &id, at, tile.look);
        if count <= MOST_NAMED {
            draw_words(canvas, &id, at, tile);
        }
        if let Some(gesture) = memory.gestures.get(place) {
            canvas.button(at, gesture);
        }
    }
}

/// A key that should not be there is round, so that colour is not its only sign.
fn draw_box(canvas: &mut Canvas, id: &str, at: Rect, look: Look) {
    if look.is_sampled {
        let ring = Rect::around(at.centre(), at.width + 2.0 * RING, at.height + 2.0 * RING);
        canvas.rect(format!("{id}:ring"), ring, 5.0, Tone::Visited);
    }
    let radius = if look.mark == Mark::Bad && !look.is_gone { at.height.min(at.width) / 2.0 } else { 3.0 };
    canvas.rect(id, at, radius, super::amounts::fill(look.mark)).dashed(look.is_gone);
}

fn draw_words(canvas: &mut Canvas, id: &str, at: Rect, tile: &Tile) {
    let (x, y) = at.centre();
    let note = tile.note.as_ref().filter(|_| at.height >= 30.0);
    let font = if at.height > 44.0 && at.width > 60.0 { Font::CHIP } else { Font::SMALL.bold() };
    let lift = if note.is_some() { font.size * 0.6 } else { 0.0 };
    let ink = if tile.look.is_gone { tone(Mark::Bad) } else { Tone::Plain };
    canvas.fitted(format!("{id}:name"), (x, y - lift), &tile.name, at.width, font, ink);
    if let Some(note) = note {
        canvas.fitted(
            format!("{id}:note"),
            (x, y + lift + 1.0),
            &canvas.say(note),
            at.width,
            Font::SMALL,
            ink,
        );
    }
}

/// Returns where it ends.
fn draw_legend(canvas: &mut Canvas, area: Rect, legend: &[(Look, &'static str)]) -> f32 {
    let mut x = area.x;
    let mut bottom = area.y;
    for (nth, (look, meaning)) in legend.iter().enumerate() {
        let meaning = phrase!(*meaning);
        let width = Font::SMALL.width(&canvas.say(&meaning)) + 24.0;
        if nth == 0 || x + width > area.right() {
            x = area.x;
            bottom += LEGEND_ROW;
        }
        let y = bottom - LEGEND_ROW / 2.0 - 2.0;
        draw_box(canvas, &format!("legend{nth}"), Rect::around((x + 9.0, y), 11.0, 11.0), *look);
        canvas.words((x + 22.0, y), &meaning, Font::SMALL.start(), Tone::Muted);
        x += width + 12.0;
    }
    bottom
}
