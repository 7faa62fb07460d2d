//! Rows of names, with arrows between them.

use super::tone;
use crate::reports::network::{Network, Node};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};

const HEIGHT: f32 = 26.0;
const MARGIN: f32 = 4.0;
const WIDEST_SLOT: f32 = 150.0;
/// Keeps an arrow apart from one that runs the other way.
const SIDESTEP: f32 = 4.0;
const FONT: Font = Font::SMALL.bold();

struct Placed<'a> {
    node: &'a Node,
    at: Rect,
}

pub fn draw(canvas: &mut Canvas, area: Rect, network: &Network) {
    let (left, right) = (area.x, area.right());
    let frame =
        [(left, area.y), (right, area.y), (right, area.bottom()), (left, area.bottom()), (left, area.y)];
    canvas.line("frame", &frame, Tone::Meta);
    let area = Rect::around(area.centre(), area.width - 2.0 * MARGIN, area.height - MARGIN);
    let mut placed = Vec::new();
    for (nth, row) in network.rows.iter().enumerate() {
        let share = nth as f32 / (network.rows.len() - 1).max(1) as f32;
        place_row(area, row, share, &mut placed);
    }
    let find = |name: &str| placed.iter().find(|own| own.node.name == name).map(|own| own.at);
    for arrow in &network.arrows {
        let Some((from, to)) = find(&arrow.from).zip(find(&arrow.to)) else { continue };
        let (start, end) = if from.y < to.y {
            ((from.centre().0 - SIDESTEP, from.bottom()), (to.centre().0 - SIDESTEP, to.y - 3.0))
        } else {
            ((from.centre().0 + SIDESTEP, from.y), (to.centre().0 + SIDESTEP, to.bottom() + 3.0))
        };
        let id = format!("arrow:{}:{}", arrow.from, arrow.to);
        canvas.arrow(id, start, end, 0.0, tone(arrow.mark)).dashed(arrow.mark == Mark::Bad);
    }
    for Placed { node, at } in placed {
        let id = format!("node:{}", node.name);
        let ink = if node.mark == Mark::Faint { Tone::Muted } else { Tone::Plain };
        canvas.rect(&id, at, HEIGHT / 2.0, tone(node.mark));
        canvas.text(format!("{id}:name"), at.centre(), &node.name, FONT, ink);
        if let Some(gesture) = &node.gesture {
            canvas.button(at, gesture);
        }
    }
}

/// `share` is how far down the row stands. One that is too long for a line is staggered over several.
fn place_row<'a>(area: Rect, row: &'a [Node], share: f32, placed: &mut Vec<Placed<'a>>) {
    let width = row.iter().map(|node| FONT.width(&node.name) + 8.0).fold(36.0, f32::max);
    let gaps = row.len().saturating_sub(1) as f32;
    let slot = ((area.width - width - MARGIN) / gaps.max(1.0)).min(WIDEST_SLOT);
    let lines = ((width + MARGIN) / slot).ceil().max(1.0);
    let pitch = HEIGHT + MARGIN;
    let top = area.y + MARGIN + share * (area.height - MARGIN - lines * pitch);
    for (nth, node) in row.iter().enumerate() {
        let x = area.centre().0 + (nth as f32 - gaps / 2.0) * slot;
        let y = top + (nth as f32 % lines) * pitch;
        placed.push(Placed { node, at: Rect::new(x - width / 2.0, y, width, HEIGHT) });
    }
}
