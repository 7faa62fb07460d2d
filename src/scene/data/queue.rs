//! A list, as boxes in a line: counted from the left above, and from the right below.

use super::choice::{Line, flow};
use super::key_view::{KeyView, Row};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::words::phrase;

const BOX_HEIGHT: f32 = 46.0;
const PITCH: f32 = BOX_HEIGHT + 44.0;
const SPACING: f32 = 6.0;
/// Between the list and what has been popped off it.
const ARROW_WIDTH: f32 = 34.0;
const END_WIDTH: f32 = 44.0;
/// Of a list that cannot be shown whole anyway, more boxes would only hide those that matter.
const MOST_OF_LONG: usize = 13;
/// In this width, one line holds enough of them.
const ONE_LINE_FROM: f32 = 1000.0;

/// A line, and the room that it takes before and after its box.
struct Cell<'a> {
    line: Line<'a>,
    width: f32,
    margins: [f32; 2],
}

impl Cell<'_> {
    fn outer_width(&self) -> f32 {
        self.margins[0] + self.width + self.margins[1] + SPACING
    }
}

fn is_popped(line: &Line) -> bool {
    matches!(line, Line::Row(row) if row.is_popped())
}

fn cells<'a>(lines: &[Line<'a>], index_width: f32, widest: f32) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for (nth, line) in lines.iter().enumerate() {
        let width = match line {
            Line::Row(row) => {
                (Font::MEMBER.width(&text::show(&row.item.name)) + 24.0).min(widest).max(index_width)
            }
            Line::Gap(count) => Font::SMALL.width(&text::grouped(*count)) + 30.0,
        };
        let stays = |other: Option<&Line>| is_popped(line) && other.is_some_and(|other| !is_popped(other));
        let neighbours = [nth.checked_sub(1).map(|before| &lines[before]), lines.get(nth + 1)];
        let margins = neighbours.map(|other| if stays(other) { ARROW_WIDTH } else { 0.0 });
        cells.push(Cell { line: *line, width, margins });
    }
    cells
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let room = area.width - 2.0 * END_WIDTH;
    let index_width = (Font::SMALL.width(&text::grouped(key.len())) + 16.0).max(52.0);
    let cells_of = |lines: &[Line<'_>]| {
        let cells = cells(lines, index_width, (room - ARROW_WIDTH - SPACING).min(180.0));
        cells.iter().map(Cell::outer_width).collect::<Vec<f32>>()
    };
    let most_cells = if key.is_large() { MOST_OF_LONG } else { usize::MAX };
    let most_lines = match area.width {
        ONE_LINE_FROM.. if key.is_large() => 1,
        _ if is_narrow(area) => 3,
        _ => 2,
    };
    let most_lines = ((area.height / PITCH) as usize).clamp(1, most_lines);
    let lines =
        key.lines(|lines| lines.len() <= most_cells && flow(&cells_of(lines), room).len() <= most_lines);
    let widths = cells_of(&lines);
    let cells = cells(&lines, index_width, (room - ARROW_WIDTH - SPACING).min(180.0));
    let runs = flow(&widths, room);

    let mut top = canvas.settle(area, PITCH * runs.len() as f32 + 20.0).y;
    let indent = if let [_] = runs[..] { (room - widths.iter().sum::<f32>()) / 2.0 } else { 0.0 };
    for run in runs {
        let mut x = area.x + END_WIDTH + indent;
        let y = top + PITCH / 2.0;
        if run.start == 0 && !is_popped(&cells[0].line) {
            canvas.words((x - 8.0, y), &phrase!("data.left"), Font::sized(13.0).end(), Tone::Muted);
        }
        for cell in &cells[run.clone()] {
            let at = Rect::new(x + cell.margins[0], y - BOX_HEIGHT / 2.0, cell.width, BOX_HEIGHT);
            match &cell.line {
                Line::Row(row) => {
                    canvas.outside_key(row.has_gone, |canvas| draw_element(canvas, at, row, key.len()))
                }
                Line::Gap(count) => canvas.elision("gap", at, *count),
            }
            if cell.margins[0] > 0.0 {
                canvas.arrow("out:right", (x, y), (at.x - 4.0, y), 0.0, Tone::Result);
            }
            if cell.margins[1] > 0.0 {
                canvas.arrow(
                    "out:left",
                    (at.right() + ARROW_WIDTH, y),
                    (at.right() + 4.0, y),
                    0.0,
                    Tone::Result,
                );
            }
            x += cell.outer_width();
        }
        if run.end == cells.len() && !is_popped(&cells[run.end - 1].line) {
            canvas.words((x + 2.0, y), &phrase!("data.right"), Font::sized(13.0).start(), Tone::Muted);
        }
        top += PITCH;
    }
    let note = canvas.say(&phrase!("data.two_counts"));
    canvas.paragraph("counts", (area.centre().0, top + 6.0), &note, area.width, Font::SMALL, Tone::Muted)
}

fn draw_element(canvas: &mut Canvas, at: Rect, row: &Row, len: u32) {
    let name = text::show(&row.item.name);
    let x = at.centre().0;
    canvas.rect(format!("chip:{name}"), at, 7.0, row.tone);
    canvas.member(at.centre(), &row.item.name, at.width - 10.0, Font::MEMBER, row.tone);
    if !row.has_gone {
        let tone = row.tone.or_muted();
        canvas.text(
            format!("index:{name}"),
            (x, at.y - 11.0),
            text::grouped(row.position),
            Font::SMALL,
            tone,
        );
        let from_right = format!("−{}", text::grouped(len - row.position));
        canvas.text(format!("back:{name}"), (x, at.bottom() + 11.0), from_right, Font::SMALL, tone);
    }
}
