//! A HyperLogLog: all of its registers, the few round the one in use, and the estimate that they give.

use std::fmt::Write;

use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::structures::hyperloglog::{INDEX_BITS, REGISTERS, estimate};
use crate::trace::{Event, Label, SketchEvent as Did};
use crate::words::phrase;

const SIDE: usize = REGISTERS.isqrt();
const GRID: f32 = 2.0 * SIDE as f32;
const SHADES: [Tone; 3] = [Tone::Meta, Tone::Muted, Tone::Plain];
/// Up to this many registers in use are drawn larger than life, to be seen at all.
const FEW: usize = 500;

pub fn draw(canvas: &mut Canvas, area: Rect, registers: &[u8], playback: &Playback) {
    let events =
        || {
            playback.played().iter().rev().filter_map(|logged| {
                if let Event::Sketch(event) = &logged.event { Some(event) } else { None }
            })
        };
    let in_use = events().find_map(|event| match *event {
        Did::Hash { register, .. } | Did::Keep { register, .. } => Some((register as usize, Tone::Visited)),
        Did::Raise { register, .. } => Some((register as usize, Tone::New)),
        _ => None,
    });
    let (grid, rest) = if is_narrow(area) {
        (area.narrowed(GRID + 20.0), Rect { y: area.y + GRID + 64.0, height: 290.0, ..area })
    } else {
        area.split_left(GRID + 28.0)
    };
    canvas.reach(rest.bottom());
    draw_grid(canvas, grid, registers, in_use);

    let (upper, lower) = rest.split_top(78.0);
    let (middle, lower) = lower.split_top(84.0);
    let is_counted = matches!(events().next(), Some(Did::Estimate { .. } | Did::Union { .. }));
    match events().find(|event| matches!(event, Did::Hash { .. })) {
        Some(Did::Hash { element, hash, register, rank })
            if Some(*register as usize) == in_use.map(|(register, _)| register) =>
        {
            draw_hash(canvas, upper, element, *hash, *rank);
        }
        _ => draw_estimate(canvas, upper, registers, is_counted),
    }
    let highest = (0..REGISTERS)
        .max_by_key(|index| registers[*index])
        .filter(|index| registers[*index] > 0)
        .unwrap_or(0);
    draw_neighbours(canvas, middle, registers, in_use.unwrap_or((highest, Tone::Meta)));
    draw_histogram(canvas, lower, registers);
}

fn draw_grid(canvas: &mut Canvas, area: Rect, registers: &[u8], in_use: Option<(usize, Tone)>) {
    let used = registers.iter().filter(|value| **value > 0).count();
    let left = area.x.round() + 2.0;
    let top = area.y.round() + 26.0;
    canvas.caption(
        (area.x, area.y + 10.0),
        &phrase!("sketch.registers", used = text::grouped(used as u64)),
        GRID + 20.0,
        Font::TITLE,
        Tone::Muted,
    );
    canvas
        .rect("grid", Rect::new(left - 2.0, top - 2.0, GRID + 6.0, GRID + 6.0), 3.0, Tone::Muted)
        .dashed(true);
    let step = registers.iter().max().map_or(1, |most| most.div_ceil(3).max(1));
    let size = if used <= FEW { 4 } else { 2 };
    let mut paths = [const { String::new() }; 3];
    for (index, value) in registers.iter().enumerate().filter(|(_, value)| **value > 0) {
        let (x, y) = (left as usize + index % SIDE * 2, top as usize + index / SIDE * 2);
        _ = write!(paths[usize::from((value - 1) / step)], "M{x} {y}h{size}v{size}h-{size}z");
    }
    for (nth, (path, tone)) in (0..).zip(paths.into_iter().zip(SHADES)) {
        let (x, y) = (left + f32::from(nth) * 84.0, top + GRID + 20.0);
        canvas.fill(format!("shade{nth}"), format!("{path}M{x} {}h10v10h-10z", y - 5.0), tone);
        let values = if step == 1 {
            (nth + 1).to_string()
        } else {
            format!("{}–{}", nth * step + 1, (nth + 1) * step)
        };
        canvas.text(format!("shade{nth}:values"), (x + 15.0, y), values, Font::SMALL.start(), Tone::Muted);
    }
    canvas.reach(top + GRID + 28.0);
    if let Some((index, tone)) = in_use {
        let centre = (left + (index % SIDE * 2) as f32 + 1.5, top + (index / SIDE * 2) as f32 + 1.5);
        canvas.rect("ring", Rect::around(centre, 14.0, 14.0), 7.0, tone).dashed(true);
    }
}

fn draw_estimate(canvas: &mut Canvas, area: Rect, registers: &[u8], is_counted: bool) {
    canvas.caption(
        (area.x, area.y + 10.0),
        &phrase!("sketch.estimate_title"),
        area.width,
        Font::TITLE,
        Tone::Muted,
    );
    let count = format!("≈ {}", text::grouped(estimate(registers)));
    let tone = if is_counted { Tone::Result } else { Tone::Plain };
    canvas.fitted(
        "estimate",
        (area.x, area.y + 44.0),
        &count,
        area.width,
        Font::sized(30.0).bold().start(),
        tone,
    );
}

/// The low bits of the hash: the register's number at the right, and the run of zeros before it.
fn draw_hash(canvas: &mut Canvas, area: Rect, element: &Label, hash: u64, rank: u8) {
    let title = phrase!("sketch.hash_title", element = text::quote(element));
    canvas.caption((area.x, area.y + 10.0), &title, area.width, Font::TITLE, Tone::Muted);
    let shown = ((area.width / 17.0) as u32).clamp(INDEX_BITS + 10, 64);
    let width = area.width / shown as f32;
    for place in 0..shown {
        let at = Rect::new(area.right() - (place + 1) as f32 * width, area.y + 24.0, width - 1.0, 26.0);
        let tone = match place.checked_sub(INDEX_BITS) {
            None => Tone::Meta,
            Some(run) if run < rank.into() => Tone::Visited,
            Some(_) => Tone::Muted,
        };
        canvas.rect(format!("hash{place}"), at, 2.0, tone);
        canvas.text(
            format!("hash{place}:bit"),
            at.centre(),
            (hash >> place & 1).to_string(),
            Font::SMALL.mono(),
            Tone::Plain,
        );
    }
    let split = area.right() - INDEX_BITS as f32 * width;
    let y = area.y + 62.0;
    let register = phrase!("sketch.register", register = hash % REGISTERS as u64);
    canvas.caption(
        (split.midpoint(area.right()), y),
        &register,
        area.right() - split,
        Font::SMALL,
        Tone::Muted,
    );
    canvas.caption(
        (split - 2.0, y),
        &phrase!("sketch.run", rank),
        split - area.x - 2.0,
        Font::SMALL.bold().end(),
        Tone::Visited,
    );
}

fn draw_neighbours(canvas: &mut Canvas, area: Rect, registers: &[u8], (centre, tone): (usize, Tone)) {
    let count = (area.width / 46.0) as usize;
    let first = centre.saturating_sub(count / 2).min(REGISTERS - count);
    let width = area.width / count as f32;
    for (nth, index) in (first..first + count).enumerate() {
        let at = Rect::new(area.x + nth as f32 * width, area.y + 10.0, width - 3.0, 38.0);
        let (font, ink) = if registers[index] == 0 {
            (Font::NOTE, Tone::Muted)
        } else {
            (Font::sized(17.0).bold(), Tone::Plain)
        };
        canvas.rect(format!("register{nth}"), at, 4.0, if index == centre { tone } else { ink });
        canvas.text(format!("register{nth}:value"), at.centre(), registers[index].to_string(), font, ink);
        canvas.text(
            format!("register{nth}:index"),
            (at.centre().0, at.bottom() + 11.0),
            index.to_string(),
            Font::SMALL,
            Tone::Muted,
        );
    }
}

fn draw_histogram(canvas: &mut Canvas, area: Rect, registers: &[u8]) {
    let mut counts = [0_u32; 64];
    registers.iter().for_each(|value| counts[usize::from(*value)] += 1);
    let highest = counts.iter().rposition(|count| *count > 0).unwrap_or(0).max(8);
    let most = counts[1..].iter().copied().max().unwrap_or(0).max(1);
    let title = phrase!("sketch.histogram", zeros = text::grouped(counts[0]));
    canvas.caption((area.x, area.y + 10.0), &title, area.width, Font::TITLE, Tone::Muted);
    let floor = area.bottom() - 20.0;
    let pitch = area.width / highest as f32;
    canvas.line("floor", &[(area.x, floor), (area.right(), floor)], Tone::Muted);
    for (value, count) in counts.into_iter().enumerate().take(highest + 1).skip(1) {
        let x = area.x + (value as f32 - 0.5) * pitch;
        let height = (floor - area.y - 40.0) * count as f32 / most as f32;
        if count > 0 {
            canvas
                .rect(
                    format!("bar{value}"),
                    Rect::new(x - pitch * 0.35, floor - height, pitch * 0.7, height),
                    1.0,
                    Tone::Meta,
                )
                .hint(text::grouped(count));
        }
        if count > 0 && Font::SMALL.width(&count.to_string()) < pitch {
            canvas.text(
                format!("bar{value}:count"),
                (x, floor - height - 9.0),
                count.to_string(),
                Font::SMALL,
                Tone::Plain,
            );
        }
        if value % (18.0 / pitch).ceil() as usize == 0 && x + 8.0 < area.right() {
            canvas.text(
                format!("bar{value}:value"),
                (x, floor + 11.0),
                value.to_string(),
                Font::SMALL,
                Tone::Muted,
            );
        }
    }
}
