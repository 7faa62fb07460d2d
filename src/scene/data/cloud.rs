//! A set, as members that lie about in no order. Those that are drawn or popped are lifted out above it.

use super::choice::flow;
use super::key_view::{KeyView, Row};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::Label;
use crate::trace::data::Intent;
use crate::words::phrase;

const TRAY_HEIGHT: f32 = 46.0;
const CHIP_HEIGHT: f32 = 30.0;
const PITCH: f32 = 44.0;
const SPACING: f32 = 16.0;
const LEAST_SPACING: f32 = 4.0;
const PADDING: f32 = 24.0;
/// How far a member may lie off its line.
const JITTER: f32 = 5.0;
/// Of a set that cannot be shown whole anyway, more would only hide the member that matters.
const SAMPLE_COLUMNS: usize = 8;
const SAMPLE_LINES: usize = 4;

fn chip_width(name: &Label) -> f32 {
    (Font::CHIP.width(&text::show(name)) + 26.0).clamp(46.0, 170.0)
}

/// Decides where a member lies. It goes by the name alone, so the cloud is the same in every encoding.
fn scatter(name: &Label) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&name.head)
}

/// Members in lines, each line centred.
struct Cloud<'a> {
    width: f32,
    lines: Vec<Vec<Cell<'a>>>,
}

/// Room for one member.
struct Cell<'a> {
    width: f32,
    row: Option<Row<'a>>,
}

fn outer_width(row: &Row) -> f32 {
    chip_width(&row.item.name) + SPACING
}

impl<'a> Cloud<'a> {
    /// Side by side, as many as fit.
    fn flowing(key: &KeyView<'a>, widest: f32, most_lines: usize) -> Self {
        let all_width: f32 = key.rows.iter().map(outer_width).sum();
        // About three times as wide as it is high.
        let width = (3.0 * all_width * PITCH).sqrt().max(200.0);
        let width = width.max(1.15 * all_width / most_lines as f32).min(widest);
        let mut most = key.rows.len();
        loop {
            let (mut rows, left_out) = key.sample(most);
            rows.retain(|row| !row.is_popped());
            // In a sample, what the step touches comes last, so that the other members stay where they are.
            rows.sort_by_key(|row| (left_out > 0 && row.tone != Tone::Plain, scatter(&row.item.name)));
            let widths: Vec<f32> = rows.iter().map(outer_width).collect();
            let lines = flow(&widths, width);
            if lines.len() <= most_lines {
                let cell = |index: usize| Cell { width: widths[index], row: Some(rows[index]) };
                return Self {
                    width,
                    lines: lines.into_iter().map(|line| line.map(cell).collect()).collect(),
                };
            }
            most -= 1;
        }
    }

    /// Some members of a large set. Each has one cell that its name picks, so none moves when another comes or goes.
    fn sampled(key: &KeyView<'a>, widest: f32, most_lines: usize) -> Self {
        // A member that the step touches may reach into the spacing, rather than widen all the cells.
        let needed = |row: &Row| {
            chip_width(&row.item.name) + if row.tone == Tone::Plain { SPACING } else { LEAST_SPACING }
        };
        let cell_width = key.rows.iter().map(needed).fold(0.0, f32::max).min(widest);
        let columns = ((widest / cell_width) as usize).clamp(1, SAMPLE_COLUMNS);
        // Every other line is a cell shorter, or they would look like a table, which has an order.
        let line_lengths = (0..most_lines.min(SAMPLE_LINES)).map(|nth| (columns - nth % 2).max(1));
        let count: usize = line_lengths.clone().sum();
        let own_cell = |row: &Row| (scatter(&row.item.name) % count as u64) as usize;
        let mut cells: Vec<Option<Row>> = vec![None; count];

        let mut touched = Vec::new();
        for row in key.rows.iter().filter(|row| !row.is_popped()) {
            match &mut cells[own_cell(row)] {
                cell @ None if row.tone != Tone::New => *cell = Some(*row),
                _ if row.tone != Tone::Plain => touched.push(*row),
                _ => {}
            }
        }
        // What the step touches must be seen. It takes the next empty cell, or else that of a bystander.
        for row in touched {
            let onward = || (own_cell(&row)..count).chain(0..count);
            let empty = onward().find(|&nth| cells[nth].is_none());
            let bystander =
                || onward().find(|&nth| cells[nth].is_some_and(|other| other.tone == Tone::Plain));
            if let Some(nth) = empty.or_else(bystander) {
                cells[nth] = Some(row);
            }
        }
        let mut cells = cells.into_iter().map(|row| Cell { width: cell_width, row });
        let lines = line_lengths.map(|length| cells.by_ref().take(length).collect()).collect();
        Self { width: (cell_width * columns as f32).max(200.0).min(widest), lines }
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let (tray, below) = area.split_top(TRAY_HEIGHT);
    let widest = area.width - 2.0 * PADDING;
    let most_lines = (((below.height - 2.0 * PADDING) / PITCH) as usize).max(2);
    let cloud = if key.is_large() {
        Cloud::sampled(key, widest, most_lines)
    } else {
        Cloud::flowing(key, widest, most_lines)
    };

    let height = PITCH * cloud.lines.len().max(1) as f32 + 2.0 * PADDING;
    let lift = ((below.height - height) * 0.3).max(0.0);
    let bag = Rect { y: below.y + lift, height, ..below.narrowed(cloud.width + 2.0 * PADDING) };
    canvas.reach(bag.bottom());
    canvas.path("bag", rounded(bag, 46.0), Tone::Plain).dashed(key.len() == 0);
    let mut left_out = key.len();
    for (nth, line) in cloud.lines.iter().enumerate() {
        let mut x = bag.centre().0 - line.iter().map(|cell| cell.width).sum::<f32>() / 2.0;
        let y = bag.y + PADDING - 4.0 + (nth as f32 + 0.5) * PITCH;
        for cell in line {
            if let Some(row) = cell.row {
                let name = &row.item.name;
                let jitter = ((scatter(name) % 3) as f32 - 1.0) * JITTER;
                let at = Rect::around((x + cell.width / 2.0, y + jitter), chip_width(name), CHIP_HEIGHT);
                canvas.chip(at, name, CHIP_HEIGHT / 2.0, row.tone);
                left_out = left_out.saturating_sub(u32::from(!row.has_gone));
            }
            x += cell.width;
        }
    }
    let note = match left_out {
        0 => phrase!("data.no_order"),
        _ => phrase!("data.more", count = text::grouped(left_out)),
    };
    canvas.caption((bag.centre().0, bag.bottom() - 13.0), &note, bag.width - 50.0, Font::SMALL, Tone::Muted);
    canvas.outside_key(true, |canvas| draw_tray(canvas, Rect { y: tray.y + lift, ..tray }, key));
    bag.bottom()
}

/// What the step has drawn, popped, or failed to find.
fn draw_tray(canvas: &mut Canvas, area: Rect, key: &KeyView) {
    let (title, names): (&str, Vec<&Label>) = match (key.intent(), key.missing()) {
        (_, Some(name)) => ("data.not_a_member", vec![name]),
        (Some(Intent::Draw), _) => (
            "data.drawn",
            key.several().into_iter().flat_map(|drawn| &drawn.items).map(|item| &item.name).collect(),
        ),
        _ => {
            let popped = key.rows.iter().filter(|row| row.is_popped());
            ("data.taken_out", popped.map(|row| &row.item.name).collect())
        }
    };
    if names.is_empty() {
        return;
    }
    let title = phrase!(title);
    let title_width = Font::sized(13.0).width(&canvas.say(&title)) + 10.0;
    let room = area.width - title_width - 20.0;
    let widths: Vec<f32> = names.iter().map(|name| (chip_width(name) + 8.0).min(room)).collect();
    let shown = flow(&widths, room).swap_remove(0);
    let y = area.y + CHIP_HEIGHT / 2.0 + 3.0;
    let mut x = area.centre().0 - (title_width + widths[shown.clone()].iter().sum::<f32>() + 20.0) / 2.0;
    canvas.words((x, y), &title, Font::sized(13.0).start(), Tone::Muted);
    x += title_width;
    let tone = if key.missing().is_some() { Tone::Muted } else { Tone::Result };
    for index in shown.clone() {
        let at = Rect::new(x, y - CHIP_HEIGHT / 2.0, widths[index] - 8.0, CHIP_HEIGHT);
        canvas.chip(at, names[index], CHIP_HEIGHT / 2.0, tone);
        x += widths[index];
    }
    if shown.end < names.len() {
        canvas.text("tray:more", (x, y), "…", Font::NOTE.start(), Tone::Muted);
    }
}

fn rounded(at: Rect, radius: f32) -> String {
    let [left, top, right, bottom] = [at.x, at.y, at.right(), at.bottom()].map(f32::round);
    let r = radius.min(at.height / 2.0).round();
    format!(
        "M{} {top}H{}Q{right} {top} {right} {}V{}Q{right} {bottom} {} {bottom}H{}Q{left} {bottom} {left} {}V{}Q{left} {top} {} {top}",
        left + r,
        right - r,
        top + r,
        bottom - r,
        right - r,
        left + r,
        bottom - r,
        top + r,
        left + r
    )
}
