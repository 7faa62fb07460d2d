//! Towers, the links between them with their spans, and counted runs for the nodes left out.

use super::skiplist_marks::Marks;
use crate::engine::score;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::structures::skiplist::MAX_LEVELS;
use crate::trace::{Event, Link, NodeId, SkiplistEvent, SkiplistImage, Tower};
use crate::words::phrase;

const LEVEL_NAMES_WIDTH: f32 = 30.0;
const NIL_WIDTH: f32 = 36.0;
const NOTES_HEIGHT: f32 = 28.0;
/// Backward pointers, members and scores.
const FOOT_HEIGHT: f32 = 54.0;
/// The fonts of a member and its score: with room to spare, and when nodes have to be left out.
const ROOMY: (Font, Font) = (Font::MEMBER, Font::sized(13.0));
const CROWDED: (Font, Font) = (Font::SMALL, Font::SMALL);
const HEAD_WIDTH: f32 = 46.0;

struct Column<'a> {
    slot: Slot,
    tower: Option<&'a Tower>,
    x: f32,
    /// The whole column's; a cell is narrower.
    width: f32,
}

struct Layout<'a> {
    columns: Vec<Column<'a>>,
    left: f32,
    nil_x: f32,
    /// The middle of the lowest level.
    base_y: f32,
    row_height: f32,
    cell_width: f32,
    fonts: (Font, Font),
}

/// Returns where the drawing ends, which is below `area` if the levels did not fit.
pub fn draw(canvas: &mut Canvas, area: Rect, list: &SkiplistImage, playback: &Playback) -> f32 {
    let (layout, marks) = (Layout::new(area, list, playback), Marks::new(playback, list));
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
        match (column.slot, column.tower) {
            (Slot::Gap { count, nth, .. }, _) => draw_gap(canvas, &layout, index, count, nth),
            (_, Some(tower)) => {
                draw_tower(canvas, &layout, column, tower, &marks);
                draw_links(canvas, &layout, index, tower, &marks);
            }
            _ => {}
        }
    }
    draw_notes(canvas, area, list, &marks);
    layout.base_y + layout.row_height / 2.0 + FOOT_HEIGHT
}

impl<'a> Layout<'a> {
    fn new(area: Rect, list: &'a SkiplistImage, playback: &Playback) -> Self {
        let room = area.width - LEVEL_NAMES_WIDTH - NIL_WIDTH;
        let column_width = |(member, score): (Font, Font)| {
            let label = |tower: &Tower| {
                member.width(&text::show(&tower.member)).max(score.width(&score::format(tower.score)))
            };
            (list.towers.items().chain(&list.lifted).map(label).fold(0.0, f32::max) + 8.0).clamp(48.0, 116.0)
        };
        let share = room / list.towers.len as f32 - 0.01;
        let fonts = if column_width(ROOMY) <= share { ROOMY } else { CROWDED };
        let width = column_width(fonts).max(share.min(104.0));
        let item_width = |position| if position == 0 && fonts == CROWDED { HEAD_WIDTH } else { width };
        let gap_width = (Font::SMALL.width(&text::grouped(list.towers.len)) + 16.0).max(42.0);
        let row = Row { len: list.towers.len, item_width, gap_width, room };

        let position = |id| list.towers.find(|tower| tower.id == id).map(|(position, _)| position);
        // The nodes of the steps round this one, then those where the search dropped a level, which show its shape.
        let page = playback.page(((room - HEAD_WIDTH) / (width + gap_width / 2.0)) as usize - 1, |logged| {
            logged.event.nodes()
        });
        let drops = playback.page(MAX_LEVELS, |logged| match logged.event {
            Event::Skiplist(SkiplistEvent::Drop { at, .. }) => Some(at),
            _ => None,
        });
        let now = playback.current().into_iter().flat_map(Event::nodes);
        let touched = now.chain(page.iter().copied()).chain(drops).filter_map(position);
        let centre = page.iter().rev().copied().find_map(position);
        // With nothing going on, the tallest towers show the shape of the list.
        let mut tallest: Vec<&(u32, Tower)> =
            list.towers.known.iter().filter(|_| playback.all().is_empty()).collect();
        tallest.sort_by_key(|(_, tower)| std::cmp::Reverse(tower.links.len()));
        let outline =
            [1, list.towers.len - 1].into_iter().chain(tallest.iter().take(4).map(|(position, _)| *position));
        let wanted = [0].into_iter().chain(touched).chain(outline);
        let slots = row.choose(wanted, centre.unwrap_or(0), &list.towers.positions().collect());

        let left = area.x + (room - row.width(&slots)).max(0.0) / 2.0;
        let nil_x = left + LEVEL_NAMES_WIDTH + row.width(&slots) + 8.0;
        let column = |(slot, x, width): (Slot, f32, f32)| {
            let tower = if let Slot::Item(position) = slot { list.towers.get(position) } else { None };
            Column { slot, tower, x: x + width / 2.0, width }
        };
        let columns = row.place(slots, left + LEVEL_NAMES_WIDTH).into_iter().map(column).collect();

        // Room is kept for every level that the command will use, so that the rows do not jump.
        let raised = playback.all().iter().filter_map(|logged| match logged.event {
            Event::Skiplist(SkiplistEvent::Raise { levels, .. }) => Some(levels.into()),
            Event::Skiplist(SkiplistEvent::Search { level, .. }) => Some(usize::from(level) + 1),
            _ => None,
        });
        let levels =
            raised.chain(list.towers.items().map(|tower| tower.links.len())).max().unwrap_or(1) as f32;
        let free = area.height - NOTES_HEIGHT - FOOT_HEIGHT;
        let row_height = (free / levels).clamp(19.0, 56.0);
        let base_y = area.y + NOTES_HEIGHT + free.max(levels * row_height) - row_height / 2.0;
        Self {
            columns,
            left,
            nil_x,
            base_y,
            row_height,
            cell_width: (width * 0.5).min(if fonts == ROOMY { 54.0 } else { 34.0 }),
            fonts,
        }
    }

    fn y(&self, level: usize) -> f32 {
        self.base_y - level as f32 * self.row_height
    }

    fn cell(&self, column: &Column, level: usize) -> Rect {
        let width = if column.tower.is_some() { self.cell_width } else { 20.0 };
        Rect::around((column.x, self.y(level)), width, (self.row_height * 0.66).min(30.0))
    }

    fn index_of(&self, id: NodeId) -> Option<usize> {
        self.columns.iter().position(|column| column.tower.is_some_and(|tower| tower.id == id))
    }

    /// The column that a link from column `from` ends in: its node's, or the run that hides it.
    fn target(&self, from: usize, link: Link) -> Option<usize> {
        let Slot::Item(position) = self.columns[from].slot else { return None };
        let runs = || (from..self.columns.len()).filter(|index| self.columns[*index].tower.is_none());
        let reaches = |index: &usize| matches!(self.columns[*index].slot, Slot::Gap { start, count, .. } if start + count > position + link.span);
        self.index_of(link.next?).or_else(|| runs().find(reaches)).or_else(|| runs().next_back())
    }
}

fn draw_gap(canvas: &mut Canvas, layout: &Layout, index: usize, count: u32, nth: usize) {
    let column = &layout.columns[index];
    let cell = layout.cell(column, 0);
    canvas.rect(format!("run{nth}"), cell, 4.0, Tone::Muted).dashed(true);
    let (count, hint) =
        (text::grouped(count), canvas.say(&phrase!("view.left_out", count = text::grouped(count))));
    canvas
        .text(
            format!("run{nth}:count"),
            (column.x, cell.bottom() + 22.0),
            format!("+{count}"),
            Font::SMALL,
            Tone::Muted,
        )
        .hint(hint);
}

fn draw_tower(canvas: &mut Canvas, layout: &Layout, column: &Column, tower: &Tower, marks: &Marks) {
    let id = tower.id.index();
    for (level, link) in tower.links.iter().enumerate() {
        let (cell, here) = (layout.cell(column, level), Some((tower.id, level)));
        let is_blocker = marks.blocker == here;
        let tone = if is_blocker { Tone::Visited } else { marks.cell(tower.id, level) };
        canvas.rect(format!("cell{id}:{level}"), cell, 5.0, tone).dashed(link.is_none() || is_blocker);
        if is_blocker {
            canvas.text("blocker", cell.centre(), "✕", Font::SMALL.bold(), Tone::Visited);
        } else if marks.cursor == here {
            canvas.text("cursor", cell.centre(), "●", Font::SMALL, Tone::Visited);
            canvas.focus(column.x);
        }
    }
    let (foot, tone, width) = (layout.cell(column, 0).bottom(), marks.node(tower.id), column.width - 6.0);
    if tower.id == NodeId::HEAD {
        canvas.words((column.x, foot + 22.0), &phrase!("view.head"), layout.fonts.1, Tone::Muted);
        return;
    }
    if matches!(tone, Tone::New | Tone::Removed) {
        canvas.focus(column.x);
    }
    let score = score::format(tower.score);
    let (member_font, score_font) = layout.fonts;
    canvas.member((column.x, foot + 22.0), &tower.member, width, member_font, tone);
    canvas.fitted(format!("score{id}"), (column.x, foot + 40.0), &score, width, score_font, Tone::Muted);
}

fn draw_links(canvas: &mut Canvas, layout: &Layout, index: usize, tower: &Tower, marks: &Marks) {
    let (column, id) = (&layout.columns[index], tower.id.index());
    for (level, link) in tower.links.iter().enumerate().filter_map(|(level, link)| Some((level, (*link)?))) {
        let (y, tone, target) = (layout.y(level), marks.link(tower.id, level), layout.target(index, link));
        let end = target.map_or(layout.nil_x, |target| layout.cell(&layout.columns[target], level).x - 1.0);
        canvas.arrow(
            format!("link{id}:{level}"),
            (layout.cell(column, level).right(), y),
            (end, y),
            0.0,
            tone,
        );

        // Spans of 1 on the lowest level and spans to nil are shown only while they matter.
        if tone != Tone::Plain || (level > 0 && link.next.is_some()) {
            let font = if tone == Tone::Plain { Font::SMALL } else { Font::sized(13.0).bold() };
            // In the middle, unless a tower that is not linked in yet stands there.
            let passed =
                layout.columns[index + 1..target.unwrap_or(layout.columns.len()).max(index + 1)].iter();
            let obstacle = passed
                .filter(|passed| passed.tower.map_or(1, |tower| tower.links.len()) > level)
                .map(|passed| layout.cell(passed, level).x)
                .next();
            let x = layout.cell(column, level).right().midpoint(obstacle.unwrap_or(end));
            canvas.text(
                format!("span{id}:{level}"),
                (x, y - 9.0),
                link.span.to_string(),
                font,
                tone.or_muted(),
            );
        }

        // Beyond a hidden node the level goes on, unseen, to the next tower that is tall enough.
        if let Some(run) = target.filter(|target| layout.columns[*target].tower.is_none()) {
            let is_linked = |column: &&Column| {
                column.tower.is_some_and(|tower| tower.links.get(level).is_some_and(Option::is_some))
            };
            let onward = layout.columns[run..]
                .iter()
                .find(is_linked)
                .map_or(layout.nil_x, |next| layout.cell(next, level).x - 1.0);
            let start = if level == 0 { layout.cell(&layout.columns[run], 0).right() } else { end + 4.0 };
            canvas
                .arrow(format!("onward{id}:{level}"), (start, y), (onward, y), 0.0, Tone::Muted)
                .dashed(true);
        }
    }

    let is_linked = tower.links.first().is_some_and(Option::is_some);
    if let Some(before) = tower.backward.filter(|_| is_linked && index > 0) {
        let (from, to) = (
            layout.cell(column, 0),
            layout.cell(&layout.columns[layout.index_of(before).unwrap_or(index - 1)], 0),
        );
        let (from, to) = ((from.x + 6.0, from.bottom() + 1.0), (to.right() - 5.0, to.bottom() + 2.0));
        canvas.arrow(format!("back{id}"), from, to, 14.0, marks.backward(tower.id));
    }
}

fn draw_notes(canvas: &mut Canvas, area: Rect, list: &SkiplistImage, marks: &Marks) {
    let (y, mut right) = (area.y + 10.0, area.right());
    if let Some(tower) = &list.lifted {
        // It lies on its side up here until its new place is found.
        let score = score::format(tower.score);
        canvas.text(
            format!("score{}", tower.id.index()),
            (right - 30.0, y),
            Font::SMALL.fit(&score, 60.0),
            Font::SMALL,
            Tone::New,
        );
        canvas.member((right - 104.0, y), &tower.member, 80.0, Font::MEMBER, Tone::New);
        right -= 148.0;
        for level in 0..tower.links.len() {
            right -= 16.0;
            canvas
                .rect(
                    format!("cell{}:{level}", tower.id.index()),
                    Rect::around((right + 7.0, y), 13.0, 16.0),
                    3.0,
                    Tone::New,
                )
                .dashed(true);
        }
    } else if let Some(draws) = &marks.draws {
        let words = Font::NOTE.fit(&canvas.say(draws), area.width * 0.7);
        let width = Font::NOTE.width(&words);
        canvas.text("draws", (right, y), words, Font::NOTE.end(), Tone::New);
        right -= width;
    }
    if let Some(sum) = &marks.sum {
        canvas.text(
            "sum",
            (area.x, y),
            Font::NOTE.fit(&canvas.say(sum), right - area.x - 12.0),
            Font::NOTE.start(),
            Tone::Visited,
        );
    }
}
