//! Lays the blocks of a listpack or an intset out over a few rows.

use std::collections::{BTreeMap, BTreeSet};

use super::blocks::{Block, Style};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};

/// How many elements the steps may touch before the picture of a long sequence moves on.
pub const PAGE: usize = 8;
/// No more than this can fit.
const MOST_SHOWN_WHOLE: u32 = 80;
const GAP_WIDTH: f32 = 62.0;

/// Everything to lay out. An element is one or more blocks that stay on one row.
pub struct Sequence<F> {
    pub header: Vec<Block>,
    pub len: u32,
    pub known: BTreeSet<u32>,
    /// Gives the blocks of the element at a position.
    pub element: F,
    pub trailer: Vec<Block>,
    /// The element that the step is about.
    pub centre: u32,
    /// Those that the steps round it are about.
    pub page: Vec<u32>,
}

enum Group {
    Blocks(Vec<Block>),
    Gap { count: u32, nth: usize },
}

struct Layout {
    style: Style,
    rows: Vec<Vec<Group>>,
}

type Elements = BTreeMap<u32, Vec<Block>>;

impl<F: Fn(u32) -> Vec<Block>> Sequence<F> {
    /// Returns where a note under it may start, which is below `area` if the rows did not fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shows_bytes: bool) -> f32 {
        let styles = Style::sizes(shows_bytes);
        let Layout { style, rows } =
            self.whole(area, styles).unwrap_or_else(|| self.in_part(area, styles[2]));
        let height = rows.len() as f32 * style.row_height();
        // Placed as if it had two rows at least, so that wrapping to a second does not move the first.
        let top = area.settled(height.max(2.0 * style.row_height())).y;
        for (nth, row) in rows.iter().enumerate() {
            let y = top + nth as f32 * style.row_height() + style.room_above();
            let mut rest = Rect { y, height: style.box_height(), ..area };
            for group in row {
                group.draw(canvas, rest, style);
                (_, rest) = rest.split_left(group.width(style));
            }
        }
        if shows_bytes { area.bottom().max(top + height) } else { top + height }
    }

    /// All of it, as large as it fits.
    fn whole(&self, area: Rect, styles: [Style; 3]) -> Option<Layout> {
        if self.len > MOST_SHOWN_WHOLE || self.known.len() < self.len as usize {
            return None;
        }
        let all = self.elements(0..self.len);
        let mut layouts = styles.into_iter().map(|style| self.lay_out(area, style, f32::INFINITY, &all));
        layouts.find(|layout| layout.fits(area) && (layout.style != styles[0] || layout.rows.len() <= 2))
    }

    /// The ends, and the places that are being worked on.
    fn in_part(&self, area: Rect, style: Style) -> Layout {
        let last = self.page.last().copied().unwrap_or(0);
        let ahead = if self.page.is_empty() { PAGE as u32 } else { 3 };
        let mut positions = self.page.clone();
        positions.extend(last.saturating_sub(1)..last + ahead);
        positions.extend([0, self.centre, self.len.saturating_sub(1)]);
        let some = self.elements(positions);

        // A row is seldom full, so less and less of the rows' length is counted on.
        let mut layouts = [1.0, 0.85, 0.7].into_iter().map(|fill| self.lay_out(area, style, fill, &some));
        layouts.find(|layout| layout.fits(area)).unwrap_or_else(|| self.lay_out(area, style, 0.5, &some))
    }

    fn lay_out(&self, area: Rect, style: Style, fill: f32, elements: &Elements) -> Layout {
        let ends = width_of(&self.header, style) + width_of(&self.trailer, style);
        let row = Row {
            len: self.len,
            item_width: |position| width_of(&elements[&position], style),
            gap_width: GAP_WIDTH,
            room: area.width * most_rows(area, style) as f32 * fill - ends,
        };
        let wanted = [self.centre].into_iter().chain(self.page.iter().copied());
        let mut groups = vec![Group::Blocks(self.header.clone())];
        for slot in row.choose(wanted, self.centre, &elements.keys().copied().collect()) {
            match slot {
                Slot::Gap { count, nth, .. } => groups.push(Group::Gap { count, nth }),
                Slot::Item(position) => groups.push(Group::Blocks(elements[&position].clone())),
            }
        }
        groups.push(Group::Blocks(self.trailer.clone()));
        Layout { style, rows: wrap(groups, style, area.width) }
    }

    fn elements(&self, positions: impl IntoIterator<Item = u32>) -> Elements {
        let known = positions.into_iter().filter(|position| self.known.contains(position));
        known.map(|position| (position, (self.element)(position))).collect()
    }
}

impl Layout {
    fn fits(&self, area: Rect) -> bool {
        self.rows.len() <= most_rows(area, self.style)
    }
}

impl Group {
    fn width(&self, style: Style) -> f32 {
        match self {
            Self::Blocks(blocks) => width_of(blocks, style),
            Self::Gap { .. } => GAP_WIDTH,
        }
    }

    /// At the left of `area`.
    fn draw(&self, canvas: &mut Canvas, mut area: Rect, style: Style) {
        match self {
            Self::Gap { count, nth } => {
                canvas.elision(&format!("entries{nth}"), Rect { width: GAP_WIDTH - 3.0, ..area }, *count);
            }
            Self::Blocks(blocks) => {
                for block in blocks {
                    let (own, rest) = area.split_left(block.width(style).min(area.width));
                    block.draw(canvas, own, style);
                    area = rest;
                }
            }
        }
    }
}

fn most_rows(area: Rect, style: Style) -> usize {
    ((area.height / style.row_height()) as usize).max(1)
}

fn width_of(blocks: &[Block], style: Style) -> f32 {
    blocks.iter().map(|block| block.width(style)).sum()
}

fn wrap(groups: Vec<Group>, style: Style, width: f32) -> Vec<Vec<Group>> {
    let mut rows: Vec<Vec<Group>> = Vec::new();
    let mut used = 0.0;
    // A group that is wider than a row breaks between its blocks.
    let groups = groups.into_iter().flat_map(|group| match group {
        Group::Blocks(blocks) if width_of(&blocks, style) > width => {
            blocks.into_iter().map(|block| Group::Blocks(vec![block])).collect()
        }
        group => vec![group],
    });
    for group in groups {
        used += group.width(style);
        match rows.last_mut() {
            Some(row) if used <= width => row.push(group),
            _ => {
                used = group.width(style);
                rows.push(vec![group]);
            }
        }
    }
    rows
}
