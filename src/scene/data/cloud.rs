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
const PADDING: f32 = 24.0;
/// How far a member may lie off its line.
const JITTER: f32 = 5.0;
/// Of a set that cannot be shown whole anyway, more would only hide the member that matters.
const SAMPLE_OF_LARGE: usize = 24;

fn chip_width(name: &Label) -> f32 {
    (Font::CHIP.width(&text::show(name)) + 26.0).clamp(46.0, 170.0)
}

/// Decides where a member lies. It goes by the name alone, so the cloud is the same in every encoding.
fn scatter(name: &Label) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&name.head)
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let (tray, below) = area.split_top(TRAY_HEIGHT);
    let is_lifted = |row: &Row| row.has_gone && row.tone == Tone::Result;
    let all_width: f32 = key.rows.iter().map(|row| chip_width(&row.item.name) + SPACING).sum();
    // About three times as wide as it is high.
    let room = (3.0 * all_width * PITCH).sqrt().max(200.0).min(area.width - 2.0 * PADDING);
    let most_lines = (((below.height - 2.0 * PADDING) / PITCH) as usize).max(2);
    let room = room.max(1.15 * all_width / most_lines as f32).min(area.width - 2.0 * PADDING);

    let is_large = key.len() as usize > key.rows.len();
    let mut most = if is_large { SAMPLE_OF_LARGE } else { key.rows.len() };
    let (rows, left_out, widths, lines) = loop {
        let (mut rows, left_out) = key.sample(most);
        rows.retain(|row| !is_lifted(row));
        // In a sample, what the step touches comes last, so that the other members stay where they are.
        rows.sort_by_key(|row| (left_out > 0 && row.tone != Tone::Plain, scatter(&row.item.name)));
        let widths: Vec<f32> = rows.iter().map(|row| chip_width(&row.item.name) + SPACING).collect();
        let lines = flow(&widths, room);
        if lines.len() <= most_lines {
            break (rows, left_out, widths, lines);
        }
        most -= 1;
    };

    let height = PITCH * lines.len().max(1) as f32 + 2.0 * PADDING;
    let lift = ((below.height - height) * 0.3).max(0.0);
    let bag = Rect { y: below.y + lift, height, ..below.narrowed(room + 2.0 * PADDING) };
    canvas.reach(bag.bottom());
    canvas.path("bag", rounded(bag, 46.0), Tone::Plain).dashed(key.len() == 0);
    for (nth, line) in lines.into_iter().enumerate() {
        let mut x = bag.centre().0 - widths[line.clone()].iter().sum::<f32>() / 2.0;
        for index in line {
            let name = &rows[index].item.name;
            let jitter = ((scatter(name) % 3) as f32 - 1.0) * JITTER;
            let centre =
                (x + widths[index] / 2.0, bag.y + PADDING - 4.0 + (nth as f32 + 0.5) * PITCH + jitter);
            canvas.chip(
                Rect::around(centre, chip_width(name), CHIP_HEIGHT),
                name,
                CHIP_HEIGHT / 2.0,
                rows[index].tone,
            );
            x += widths[index];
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
            let popped = key.rows.iter().filter(|row| row.has_gone && row.tone == Tone::Result);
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
