//! A row of members, with their towers and links, and the path of a search.

use super::tone;
use crate::reports::slide::Mark;
use crate::reports::towers::{Flag, Node, Stand, Towers};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const SCORE: Font = Font::sized(11.0);
const FLAG_HEIGHT: f32 = 32.0;
const BASE_HEIGHT: f32 = 36.0;
const LEVEL_HEIGHT: f32 = 22.0;
const MOST_LEVEL_HEIGHT: f32 = 52.0;
const MOST_PITCH: f32 = 120.0;
/// With less room for each member, a tower is a bare stroke.
const LEAST_PITCH: f32 = 12.0;

/// Where there is room to scroll.
pub fn height(row: &Towers) -> f32 {
    FLAG_HEIGHT + LEVEL_HEIGHT * row.levels as f32 + BASE_HEIGHT
}

struct Layout {
    /// The head's column.
    head: Rect,
    pitch: f32,
    level_height: f32,
    is_packed: bool,
}

impl Layout {
    fn new(area: Rect, row: &Towers) -> Self {
        let level_names = if is_narrow(area) { 0.0 } else { 56.0 };
        let room = area.width - level_names;
        let head_width = (room / (row.columns + 1) as f32).clamp(36.0, MOST_PITCH);
        let pitch = ((room - head_width) / row.columns as f32).min(MOST_PITCH);
        let left = area.x + level_names + (room - head_width - pitch * row.columns as f32) / 2.0;
        let free = area.height - FLAG_HEIGHT - BASE_HEIGHT;
        let level_height = (free / row.levels.max(1) as f32).min(MOST_LEVEL_HEIGHT);
        let towers = level_height * row.levels as f32;
        let floor = area.y + FLAG_HEIGHT + towers + (free - towers) / 2.0;
        let head = Rect::new(left, floor, head_width, BASE_HEIGHT);
        Self { head, pitch, level_height, is_packed: row.levels == 0 }
    }

    fn column(&self, rank: usize) -> Rect {
        let Some(before) = rank.checked_sub(1) else { return self.head };
        Rect { x: self.head.right() + self.pitch * before as f32, width: self.pitch, ..self.head }
    }

    /// A listpack's entries touch each other.
    fn base(&self, rank: usize) -> Rect {
        let column = self.column(rank);
        if self.is_packed || column.width < 40.0 { column } else { column.narrowed(column.width * 0.8) }
    }

    fn cell(&self, Stand { rank, level }: Stand) -> Rect {
        let column = self.column(rank);
        let y = column.y - self.level_height * (level + 1) as f32;
        Rect { y, height: self.level_height, ..column.narrowed(column.width * 0.45) }
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, row: &Towers) {
    let layout = Layout::new(area, row);
    draw_head(canvas, area, &layout, row);
    if layout.pitch < LEAST_PITCH {
        draw_crowd(canvas, &layout, row);
    } else {
        for rank in 1..=row.capacity {
            canvas.rect(format!("slot{rank}"), layout.base(rank), 0.0, Tone::Muted).dashed(true);
        }
        for (nth, node) in row.nodes.iter().enumerate().skip(row.moved_out) {
            draw_tower(canvas, &layout, row, nth + 1, node.height);
            draw_base(canvas, &layout, row, nth + 1, node);
        }
    }
    if let Some(flag) = &row.flag {
        draw_flag(canvas, area, &layout, row, flag);
    }
}

fn draw_head(canvas: &mut Canvas, area: Rect, layout: &Layout, row: &Towers) {
    let base = layout.base(0);
    canvas.rect("head", base, 4.0, Tone::Meta);
    canvas.words(base.centre(), &phrase!("skip.start"), Font::SMALL, Tone::Plain);
    if layout.is_packed {
        return;
    }
    draw_tower(canvas, layout, row, 0, row.tallest());
    if is_narrow(area) || layout.level_height < 12.0 {
        return;
    }
    for level in 0..row.tallest() {
        let at = (layout.head.x - 4.0, layout.cell(Stand { rank: 0, level }).centre().1);
        canvas.words(at, &phrase!("skip.level", level = level + 1), Font::SMALL.end(), Tone::Muted);
    }
}

fn draw_tower(canvas: &mut Canvas, layout: &Layout, row: &Towers, rank: usize, height: usize) {
    let is_new = rank > 0 && row.nodes[rank - 1].mark == Mark::Good;
    for level in 0..height {
        let here = Stand { rank, level };
        let mark = if is_new { Mark::Good } else { Mark::Active.when(row.path.contains(&here)) };
        canvas.rect(format!("cell{rank}:{level}"), layout.cell(here), 0.0, tone(mark));
        draw_link(canvas, layout, row, here);
    }
}

fn draw_link(canvas: &mut Canvas, layout: &Layout, row: &Towers, from: Stand) {
    let Some(rank) = row.next(from) else { return };
    let to = Stand { rank, ..from };
    let is_taken = row.path.windows(2).any(|pair| pair == [from, to]);
    if layout.pitch < LEAST_PITCH && !is_taken {
        return;
    }
    let id = format!("{}:{}", from.rank, from.level);
    let start = layout.cell(from).right();
    let end = layout.cell(to).x - 1.0;
    let y = layout.cell(from).centre().1;
    let tone = tone(Mark::Active.when(is_taken));
    canvas.arrow(format!("link{id}"), (start, y), (end, y), 0.0, tone);
    if row.shows_spans {
        let font = if is_taken { Font::MEMBER } else { Font::SMALL };
        let span = (to.rank - from.rank).to_string();
        canvas.text(format!("span{id}"), (start.midpoint(end), y - 10.0), span, font, tone.or_muted());
    }
}

fn draw_base(canvas: &mut Canvas, layout: &Layout, row: &Towers, rank: usize, node: &Node) {
    let is_visited = row.path.iter().any(|stand| stand.rank == rank);
    let mark = if node.mark == Mark::Plain { Mark::Active.when(is_visited) } else { node.mark };
    let base = layout.base(rank);
    let (x, y) = base.centre();
    // Its ids leave out the panel, so that a member flies from one row to another.
    let scope = std::mem::take(&mut canvas.scope);
    let id = &node.member;
    canvas.rect(format!("base:{id}"), base, if layout.is_packed { 0.0 } else { 4.0 }, tone(mark));
    let score = node.score.to_string();
    if base.width >= 32.0 {
        let font = if base.width >= 44.0 { Font::CHIP } else { Font::SMALL };
        canvas.fitted(format!("name:{id}"), (x, y - 7.0), id, base.width, font, Tone::Plain);
        canvas.text(format!("score:{id}"), (x, y + 9.0), score, Font::SMALL, Tone::Muted);
    } else if SCORE.width(&score) <= 2.0 * base.width {
        // Where scores would touch, they take turns on two lines.
        let stagger = if SCORE.width(&score) + 2.0 <= base.width { 0.0 } else { [8.0, -8.0][rank % 2] };
        canvas.text(format!("score:{id}"), (x, y + stagger), score, SCORE, Tone::Plain);
    }
    canvas.scope = scope;
    if let Some(gesture) = &node.gesture {
        let tower = layout.level_height * node.height as f32;
        canvas.button(Rect { y: base.y - tower, height: base.height + tower, ..base }, gesture);
    }
}

/// Too many members to name: one strip for them all, and only the links that the search has taken.
fn draw_crowd(canvas: &mut Canvas, layout: &Layout, row: &Towers) {
    let strip = |count: usize| Rect { width: layout.pitch * count as f32, ..layout.column(1) };
    canvas.rect("crowd", strip(row.nodes.len()), 0.0, Tone::Plain);
    for (nth, node) in row.nodes.iter().enumerate().filter(|(_, node)| node.height > 0) {
        let (x, _) = layout.column(nth + 1).centre();
        let top = layout.head.y - layout.level_height * node.height as f32;
        canvas.line(format!("tower{nth}"), &[(x, layout.head.y), (x, top)], Tone::Muted);
    }
    if layout.is_packed {
        canvas.rect("read", strip(row.path.len().saturating_sub(1)), 0.0, Tone::Visited);
    }
    for stand in row.path.iter().filter(|stand| stand.rank > 0 && !layout.is_packed) {
        canvas.rect(format!("cell{}:{}", stand.rank, stand.level), layout.cell(*stand), 0.0, Tone::Visited);
        canvas.rect(format!("read{}", stand.rank), layout.column(stand.rank), 0.0, Tone::Visited);
        draw_link(canvas, layout, row, *stand);
    }
    if let Some(nth) = row.nodes.iter().position(|node| node.mark == Mark::Answer) {
        canvas.rect("goal", layout.column(nth + 1), 0.0, Tone::Result);
    }
}

fn draw_flag(canvas: &mut Canvas, area: Rect, layout: &Layout, row: &Towers, flag: &Flag) {
    let (x, _) = layout.column(flag.rank).centre();
    let words = Font::CHIP.fit(&canvas.say(&flag.words), area.width * 0.6);
    let width = Font::CHIP.width(&words) + 16.0;
    let left = (x - width / 2.0).min(area.right() - width).max(area.x);
    let top = layout.head.y - layout.level_height * row.levels as f32 - FLAG_HEIGHT;
    let pill = Rect::new(left, top, width, 24.0);
    canvas.rect("flag", pill, 12.0, tone(flag.mark));
    canvas.text("flag:words", pill.centre(), words, Font::CHIP, Tone::Plain);
    canvas.line("flag:pointer", &[(x, pill.bottom()), (x, layout.head.y)], tone(flag.mark)).dashed(true);

    let Some(note) = &flag.note else { return };
    let note = canvas.say(note);
    let font = if is_narrow(area) { Font::SMALL } else { Font::CHIP };
    let (_, y) = pill.centre();
    if pill.right() + 8.0 + font.width(&note) <= area.right() {
        canvas.text("flag:note", (pill.right() + 8.0, y), note, font.start(), tone(flag.mark));
    } else if pill.x - 8.0 - font.width(&note) >= area.x {
        canvas.text("flag:note", (pill.x - 8.0, y), note, font.end(), tone(flag.mark));
    }
}
