//! Where a skiplist's towers stand, and which are left out.

use crate::engine::score;
use crate::scene::canvas::{Point, Rect, is_narrow};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::Font;
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::structures::skiplist::MAX_LEVELS;
use crate::trace::{Event, Label, Link, NodeId, SkiplistEvent, SkiplistImage, Tower};

const LEVEL_NAMES_WIDTH: f32 = 26.0;
const NIL_WIDTH: f32 = 32.0;
const HEAD_WIDTH: f32 = 50.0;
/// Above the towers: the running sum, and what is sought.
const NOTES_HEIGHT: f32 = 54.0;
/// The part of a node that holds its member and its score.
pub const BASE_HEIGHT: f32 = 38.0;

/// For a member and its score.
#[derive(Clone, Copy, PartialEq)]
pub struct Fonts {
    pub member: Font,
    pub score: Font,
    /// Between one node's base and the next, for the backward pointer.
    pub spacing: f32,
}

const ROOMY: Fonts = Fonts { member: Font::MEMBER, score: Font::sized(13.0), spacing: 22.0 };
const CROWDED: Fonts = Fonts { member: Font::SMALL, score: Font::SMALL, spacing: 12.0 };

pub struct Column<'a> {
    pub slot: Slot,
    pub tower: Option<&'a Tower>,
    /// Its middle.
    pub x: f32,
    pub width: f32,
}

pub struct Layout<'a> {
    pub columns: Vec<Column<'a>>,
    pub left: f32,
    pub nil_x: f32,
    pub fonts: Fonts,
    /// Where the towers meet their bases.
    floor: f32,
    /// Where the tallest tower of the command ends.
    pub top: f32,
    level_height: f32,
    cell_width: f32,
}

impl<'a> Layout<'a> {
    pub fn new(area: Rect, list: &'a SkiplistImage, playback: &Playback) -> Self {
        let room = area.width - LEVEL_NAMES_WIDTH - NIL_WIDTH;
        let share = room / list.towers.len as f32 - 0.01;
        let widest = if is_narrow(area) { 72.0 } else { 124.0 };
        let fonts = if column_width(list, ROOMY).min(widest) <= share { ROOMY } else { CROWDED };
        let width = column_width(list, fonts).min(widest).max(share.min(112.0));
        let gap_width = (Font::SMALL.width(&text::grouped(list.towers.len)) + 12.0).max(34.0);
        let item_width = |position| if position == 0 && fonts == CROWDED { HEAD_WIDTH } else { width };
        let row = Row { len: list.towers.len, item_width, gap_width, room };
        let fitting = ((room - HEAD_WIDTH) / (width + gap_width / 2.0)) as usize;
        let slots = choose(&row, list, playback, fitting.saturating_sub(1).max(2));

        let left = area.x + (room - row.width(&slots)).max(0.0) / 2.0;
        let nil_x = left + LEVEL_NAMES_WIDTH + row.width(&slots) + 8.0;
        let mut columns = Vec::new();
        for (slot, x, width) in row.place(slots, left + LEVEL_NAMES_WIDTH) {
            let tower = if let Slot::Item(position) = slot { list.towers.get(position) } else { None };
            columns.push(Column { slot, tower, x: x + width / 2.0, width });
        }

        let levels = most_levels(list, playback) as f32;
        let free = area.height - NOTES_HEIGHT - BASE_HEIGHT;
        let level_height = (free / levels).clamp(19.0, 46.0);
        let floor = area.y + NOTES_HEIGHT + free.max(levels * level_height);
        let cell_width = (width * 0.55).min(if fonts == ROOMY { 58.0 } else { 34.0 });
        Self {
            columns,
            left,
            nil_x,
            fonts,
            floor,
            top: floor - levels * level_height,
            level_height,
            cell_width,
        }
    }

    pub fn bottom(&self) -> f32 {
        self.floor + BASE_HEIGHT
    }

    /// The middle of a level.
    pub fn y(&self, level: usize) -> f32 {
        self.floor - (level as f32 + 0.5) * self.level_height
    }

    pub fn cell(&self, column: &Column, level: usize) -> Rect {
        let centre = (column.x, self.y(level));
        match column.tower {
            Some(_) => Rect::around(centre, self.cell_width, self.level_height),
            None => Rect::around(centre, 18.0, self.level_height * 0.6),
        }
    }

    pub fn base(&self, column: &Column) -> Rect {
        Rect::around(
            (column.x, self.floor + BASE_HEIGHT / 2.0),
            column.width - self.fonts.spacing,
            BASE_HEIGHT,
        )
    }

    /// The bottom of a member's node, if that is drawn.
    pub fn foot_of(&self, member: &Label) -> Option<Point> {
        let holds = |tower: &Tower| tower.id != NodeId::HEAD && tower.member == *member;
        let column = self.columns.iter().find(|column| column.tower.is_some_and(holds))?;
        Some((column.x, self.bottom() + 1.0))
    }

    pub fn index_of(&self, id: NodeId) -> Option<usize> {
        self.columns.iter().position(|column| column.tower.is_some_and(|tower| tower.id == id))
    }

    /// The column that a link from column `from` ends in: its node's, or the run that hides it.
    pub fn target(&self, from: usize, link: Link) -> Option<usize> {
        let Slot::Item(position) = self.columns[from].slot else { return None };
        if let Some(index) = self.index_of(link.next?) {
            return Some(index);
        }
        let mut last_run = None;
        for (index, column) in self.columns.iter().enumerate().skip(from) {
            let Slot::Gap { start, count, .. } = column.slot else { continue };
            last_run = Some(index);
            if start + count > position + link.span {
                break;
            }
        }
        last_run
    }
}

fn column_width(list: &SkiplistImage, fonts: Fonts) -> f32 {
    let label = |tower: &Tower| {
        fonts.member.width(&text::show(&tower.member)).max(fonts.score.width(&score::format(tower.score)))
    };
    let widest = list.towers.items().chain(&list.lifted).map(label).fold(30.0, f32::max);
    widest + 6.0 + fonts.spacing
}

/// The head, the nodes of the steps round this one, and those where the search dropped, which show its shape.
fn choose(
    row: &Row<impl Fn(u32) -> f32>,
    list: &SkiplistImage,
    playback: &Playback,
    page_size: usize,
) -> Vec<Slot> {
    let position = |id| list.towers.find(|tower| tower.id == id).map(|(position, _)| position);
    let page = playback.page(page_size, |logged| logged.event.nodes());
    let drops = playback.page(MAX_LEVELS, |logged| match logged.event {
        Event::Skiplist(SkiplistEvent::Drop { at, .. }) => Some(at),
        _ => None,
    });
    let now = playback.current().into_iter().flat_map(Event::nodes);
    let mut wanted = vec![0];
    wanted.extend(now.chain(page.iter().copied()).chain(drops).filter_map(position));
    wanted.extend([1, list.towers.len - 1]);
    // With nothing going on, the tallest towers show the shape of the list.
    if playback.all().is_empty() {
        let mut tallest: Vec<&(u32, Tower)> = list.towers.known.iter().collect();
        tallest.sort_by_key(|(_, tower)| std::cmp::Reverse(tower.links.len()));
        wanted.extend(tallest.iter().take(4).map(|(position, _)| *position));
    }
    let centre = page.iter().rev().copied().find_map(position);
    row.choose(wanted, centre.unwrap_or(0), &list.towers.positions().collect())
}

/// Room is kept for every level that the command will use, so that the rows do not jump.
fn most_levels(list: &SkiplistImage, playback: &Playback) -> usize {
    let used = playback.all().iter().filter_map(|logged| match logged.event {
        Event::Skiplist(SkiplistEvent::Raise { levels, .. }) => Some(levels.into()),
        Event::Skiplist(SkiplistEvent::Search { level, .. }) => Some(usize::from(level) + 1),
        _ => None,
    });
    used.chain(list.towers.items().map(|tower| tower.links.len())).max().unwrap_or(1)
}
