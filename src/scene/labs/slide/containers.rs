//! A stream of visits that runs into three containers, each with a look at what it holds.

use super::tone;
use crate::reports::slide::Mark;
use crate::reports::visitors::{Cell, Container, Containers};
use crate::scene::canvas::{Canvas, Point, Rect};
use crate::scene::picture::{Font, Tone};

/// In less width the containers stand one under the other.
const ROW_FROM: f32 = 700.0;
const STREAM_HEIGHT: f32 = 52.0;
const ARROW_HEIGHT: f32 = 34.0;
const STACKED_HEIGHT: f32 = 164.0;
const LEAST_HEIGHT: f32 = 190.0;
const GAP: f32 = 14.0;
const PADDING: f32 = 10.0;

/// Returns where it ends.
pub fn draw(canvas: &mut Canvas, area: Rect, all: &Containers) -> f32 {
    let is_stacked = area.width < ROW_FROM;
    let spout = draw_stream(canvas, area, all, is_stacked);
    let rest = area.below(area.y + STREAM_HEIGHT + if is_stacked { 8.0 } else { ARROW_HEIGHT });
    let pitch = (rest.width + GAP) / all.containers.len() as f32;
    let most_bytes = all.containers.iter().map(|container| container.bytes).fold(1.0, f64::max);
    let mut bottom = rest.y;
    for (nth, container) in all.containers.iter().enumerate() {
        let ink = if container.is_active { Tone::Visited } else { Tone::Muted };
        let at = if is_stacked {
            let at = Rect::new(
                rest.x + 22.0,
                rest.y + nth as f32 * STACKED_HEIGHT,
                rest.width - 22.0,
                STACKED_HEIGHT - 6.0,
            );
            let turn = (spout.0, at.y + 16.0);
            canvas.line(format!("pipe{nth}"), &[spout, turn], ink);
            canvas.arrow(format!("arrow{nth}"), turn, (at.x - 2.0, turn.1), 0.0, ink);
            at
        } else {
            let at =
                Rect::new(rest.x + nth as f32 * pitch, rest.y, pitch - GAP, rest.height.max(LEAST_HEIGHT));
            let turn = (at.centre().0, spout.1 + 12.0);
            canvas.line(format!("pipe{nth}"), &[spout, (spout.0, turn.1), turn], ink);
            canvas.arrow(format!("arrow{nth}"), turn, (turn.0, at.y - 2.0), 0.0, ink);
            at
        };
        canvas.scope = container.name.key.into();
        draw_container(canvas, at, container, most_bytes);
        bottom = at.bottom();
    }
    canvas.reach(bottom);
    bottom
}

/// The latest visit stands at the spout, and earlier ones move away to its right. Returns the spout.
fn draw_stream(canvas: &mut Canvas, area: Rect, all: &Containers, is_stacked: bool) -> Point {
    canvas.caption((area.x, area.y + 9.0), &all.caption, area.width, Font::TITLE, Tone::Plain);
    let name = |user: u32| format!("user:{user}");
    let pitch = all.stream.iter().map(|visit| Font::NOTE.width(&name(visit.user))).fold(0.0, f32::max) + 24.0;
    let fitting = (area.width / pitch) as usize;
    for (age, visit) in all.stream.iter().rev().take(fitting).enumerate() {
        let at = Rect::new(area.x + age as f32 * pitch, area.y + 22.0, pitch - 6.0, 28.0);
        let (fill, ink) = if age == 0 { (Tone::Visited, Tone::Plain) } else { (Tone::Muted, Tone::Muted) };
        canvas.rect(format!("visit{}", visit.number), at, 14.0, fill);
        canvas.text(format!("visit{}:name", visit.number), at.centre(), name(visit.user), Font::NOTE, ink);
    }
    (area.x + if is_stacked { 10.0 } else { 34.0 }, area.y + STREAM_HEIGHT)
}

fn draw_container(canvas: &mut Canvas, area: Rect, container: &Container, most_bytes: f64) {
    canvas.band("box", area, Tone::Muted);
    let inner = Rect::new(area.x + PADDING, area.y, area.width - 2.0 * PADDING, area.height);
    let ink = if container.is_active { Tone::Visited } else { Tone::Plain };
    canvas.words((inner.x, inner.y + 15.0), &container.name, Font::CHIP.start(), ink);
    canvas.words((inner.right(), inner.y + 15.0), &container.count, Font::CHIP.end(), Tone::Result);
    canvas.caption(
        (inner.x, inner.y + 33.0),
        &container.keeps,
        inner.width,
        Font::SMALL.start(),
        Tone::Muted,
    );
    draw_cells(canvas, Rect { y: inner.y + 46.0, height: inner.height - 70.0, ..inner }, container);

    let size = canvas.spell(&container.size);
    let y = inner.bottom() - 13.0;
    let (_, gauge) = inner.split_left(136.0);
    let width = (gauge.width * (container.bytes / most_bytes) as f32).max(1.0);
    canvas.fitted("size", (inner.x, y), &size, gauge.x - inner.x, Font::SMALL.bold().start(), Tone::Plain);
    canvas.rect("gauge", Rect::new(gauge.x, y - 4.0, width, 8.0), 2.0, Tone::Dot);
}

/// As many as fit. The marked cell is always among them.
fn draw_cells(canvas: &mut Canvas, area: Rect, container: &Container) {
    let cells = &container.cells;
    let has_places = cells.iter().any(|cell| cell.place.is_some());
    let label = |cell: &Cell| cell.place.map_or_else(|| cell.text.clone(), |place| place.to_string());
    let widest = cells.iter().map(|cell| Font::SMALL.width(&label(cell))).fold(0.0, f32::max);
    let least_width = widest + if has_places { 8.0 } else { 22.0 };
    let columns = ((area.width / least_width) as usize).clamp(1, 8);
    let width = area.width / columns as f32;
    let pitch = if has_places { (area.height / 2.0).min(56.0) } else { 29.0 };
    let fitting = columns * (area.height / pitch + 0.01) as usize;
    let marked = cells.iter().position(|cell| matches!(cell.mark, Mark::Good | Mark::Active));
    let first = marked.map_or(0, |marked| (marked + 1).saturating_sub(fitting));
    let shown = fitting.min(cells.len());
    for (nth, cell) in cells.iter().skip(first).take(fitting).enumerate() {
        let x = area.x + (nth % columns) as f32 * width;
        let y = area.y + (nth / columns) as f32 * pitch;
        let at = Rect::new(x, y, width - 4.0, pitch - if has_places { 19.0 } else { 4.0 });
        if nth + 1 == shown && container.members as usize > shown {
            return canvas.elision("more", at, container.members - nth as u32);
        }
        let id = label(cell);
        canvas.rect(format!("cell:{id}"), at, if has_places { 4.0 } else { 12.0 }, tone(cell.mark));
        let (font, ink) = if cell.mark == Mark::Faint {
            (Font::SMALL, Tone::Muted)
        } else {
            (Font::SMALL.bold(), Tone::Plain)
        };
        canvas.text(format!("text:{id}"), at.centre(), &cell.text, font, ink);
        if has_places {
            canvas.text(
                format!("place:{id}"),
                (at.centre().0, at.bottom() + 9.0),
                &id,
                Font::SMALL,
                Tone::Muted,
            );
        }
        if let Some(gesture) = &cell.gesture {
            canvas.button(at, gesture);
        }
    }
}
