//! A skiplist's nodes, the links between them with their spans, and counted runs for the nodes left out.
//!
//! A node is one joined shape: a base with its member and its score, and on that a tower of its links.

use super::skiplist_layout::{Column, Layout};
use super::skiplist_marks::Marks;
use super::skiplist_notes;
use crate::engine::score;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::Slot;
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{Link, NodeId, SkiplistImage, Tower};
use crate::words::phrase;

/// The layout's bottom is below `area` if the levels did not fit.
pub fn draw<'a>(canvas: &mut Canvas, area: Rect, list: &'a SkiplistImage, playback: &Playback) -> Layout<'a> {
    let layout = Layout::new(area, list, playback);
    let marks = Marks::new(playback, list);
    for level in 0..list.levels() {
        let y = layout.y(level);
        canvas.text(
            format!("level{level}"),
            (layout.left, y),
            format!("L{}", level + 1),
            Font::SMALL.start(),
            Tone::Muted,
        );
        canvas.text(format!("nil{level}"), (layout.nil_x + 5.0, y), "nil", Font::SMALL.start(), Tone::Muted);
    }
    for (index, column) in layout.columns.iter().enumerate() {
        if let Some(tower) = column.tower {
            draw_node(canvas, &layout, column, tower, &marks);
            for (level, link) in tower.links.iter().enumerate() {
                if let Some(link) = *link {
                    draw_link(canvas, &layout, (index, level), link, marks.link(tower.id, level));
                }
            }
            draw_backward(canvas, &layout, index, tower, marks.backward(tower.id));
        } else if let Slot::Gap { count, nth, .. } = column.slot {
            draw_run(canvas, &layout, column, count, nth);
        }
    }
    skiplist_notes::draw(canvas, area, &layout, list, &marks, playback);
    layout
}

fn draw_run(canvas: &mut Canvas, layout: &Layout, column: &Column, count: u32, nth: usize) {
    let count = text::grouped(count);
    let hint = canvas.say(&phrase!("view.left_out", count));
    canvas.rect(format!("run{nth}"), layout.cell(column, 0), 4.0, Tone::Muted).dashed(true);
    let (x, y) = layout.base(column).centre();
    canvas
        .text(format!("run{nth}:count"), (x, y - 9.0), format!("+{count}"), Font::SMALL, Tone::Muted)
        .hint(hint);
}

fn draw_node(canvas: &mut Canvas, layout: &Layout, column: &Column, tower: &Tower, marks: &Marks) {
    let id = tower.id.index();
    for (level, link) in tower.links.iter().enumerate() {
        let cell = layout.cell(column, level);
        let is_blocker = marks.blocker == Some((tower.id, level));
        let tone = if is_blocker { Tone::Visited } else { marks.cell(tower.id, level) };
        canvas.rect(format!("cell{id}:{level}"), cell, 0.0, tone).dashed(link.is_none() || is_blocker);
        if is_blocker {
            canvas.text("blocker", cell.centre(), "✕", Font::SMALL.bold(), Tone::Visited);
        } else if marks.cursor == Some((tower.id, level)) {
            canvas.text("cursor", cell.centre(), "●", Font::SMALL, Tone::Visited);
            canvas.focus(column.x);
        }
    }

    let base = layout.base(column);
    let (x, y) = base.centre();
    let width = base.width - 4.0;
    if tower.id == NodeId::HEAD {
        canvas.rect("base:head", base, 4.0, Tone::Meta);
        canvas.caption((x, y), &phrase!("view.head"), width, layout.fonts.score, Tone::Plain);
        return;
    }
    let tone = marks.node(tower.id);
    if matches!(tone, Tone::New | Tone::Removed) {
        canvas.focus(x);
    }
    canvas.rect(format!("base{id}"), base, 4.0, tone);
    canvas.member((x, y - 8.0), &tower.member, width, layout.fonts.member, tone);
    canvas.fitted(
        format!("score{id}"),
        (x, y + 9.0),
        &score::format(tower.score),
        width,
        layout.fonts.score,
        Tone::Muted,
    );
}

/// The link that leaves the column at `index` on `level`.
fn draw_link(canvas: &mut Canvas, layout: &Layout, (index, level): (usize, usize), link: Link, tone: Tone) {
    let column = &layout.columns[index];
    let id = format!("{}:{level}", column.tower.map_or(0, |tower| tower.id.index()));
    let y = layout.y(level);
    let left_of = |column: &Column| layout.cell(column, level).x - 1.0;
    let target = layout.target(index, link);
    let start = layout.cell(column, level).right();
    let end = target.map_or(layout.nil_x, |target| left_of(&layout.columns[target]));
    canvas.arrow(format!("link{id}"), (start, y), (end, y), 0.0, tone);

    // Spans of 1 on the lowest level and spans to nil are shown only while they matter.
    if tone != Tone::Plain || (level > 0 && link.next.is_some()) {
        let font = if tone == Tone::Plain { Font::SMALL } else { Font::sized(13.0).bold() };
        // In the middle, unless a tower that is not linked in yet stands there.
        let passed = &layout.columns[index + 1..target.unwrap_or(layout.columns.len()).max(index + 1)];
        let obstacle = passed.iter().find(|passed| passed.tower.map_or(1, |tower| tower.links.len()) > level);
        let x = start.midpoint(obstacle.map_or(end, left_of));
        canvas.text(format!("span{id}"), (x, y - 9.0), link.span.to_string(), font, tone.or_muted());
    }

    // Beyond a hidden node the level goes on, unseen, to the next tower that is tall enough.
    if let Some(run) = target.filter(|target| layout.columns[*target].tower.is_none()) {
        let is_linked = |column: &&Column| {
            column.tower.is_some_and(|tower| matches!(tower.links.get(level), Some(Some(_))))
        };
        let onward = layout.columns[run..].iter().find(is_linked).map_or(layout.nil_x, left_of);
        let start = if level == 0 { layout.cell(&layout.columns[run], 0).right() } else { end + 4.0 };
        canvas.arrow(format!("onward{id}"), (start, y), (onward, y), 0.0, Tone::Muted).dashed(true);
    }
}

fn draw_backward(canvas: &mut Canvas, layout: &Layout, index: usize, tower: &Tower, tone: Tone) {
    let is_linked = matches!(tower.links.first(), Some(Some(_)));
    let Some(before) = tower.backward.filter(|_| is_linked && index > 0) else { return };
    let from = layout.base(&layout.columns[index]);
    let to = layout.base(&layout.columns[layout.index_of(before).unwrap_or(index - 1)]);
    let y = from.centre().1 + 8.0;
    canvas.arrow(format!("back{}", tower.id.index()), (from.x, y), (to.right() + 1.0, y), 0.0, tone);
}
