//! Numbers as figures, as bars, as parts of a whole, and as bits.

use super::tone;
use crate::reports::slide::{Amount, Mark};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::{Arg, phrase};

const FIGURE_HEIGHT: f32 = 52.0;
/// In less width, figures and a stack's legend take two rows.
const ONE_ROW_WIDTH: f32 = 400.0;
const SIGNIFICANT_BITS: u32 = f64::MANTISSA_DIGITS;

/// A fill that stands out from the page.
pub fn fill(mark: Mark) -> Tone {
    if mark == Mark::Plain { Tone::Meta } else { tone(mark) }
}

fn figures_in_row(count: usize, width: f32) -> usize {
    if count > 3 && width < ONE_ROW_WIDTH { count.div_ceil(2) } else { count }
}

pub fn figures_height(count: usize, width: f32) -> f32 {
    FIGURE_HEIGHT * count.div_ceil(figures_in_row(count, width)) as f32
}

pub fn figures(canvas: &mut Canvas, area: Rect, figures: &[Amount]) {
    let in_row = figures_in_row(figures.len(), area.width);
    let pitch = (area.width + 5.0) / in_row as f32;
    for (nth, figure) in figures.iter().enumerate() {
        let at = Rect::new(
            area.x + (nth % in_row) as f32 * pitch,
            area.y + (nth / in_row) as f32 * FIGURE_HEIGHT,
            pitch - 5.0,
            FIGURE_HEIGHT - 4.0,
        );
        let (x, y) = at.centre();
        canvas.rect(format!("figure{nth}"), at, 6.0, tone(figure.mark));
        canvas.fitted(
            format!("figure{nth}:value"),
            (x, y - 8.0),
            &canvas.spell(&figure.text),
            at.width - 4.0,
            Font::sized(17.0).bold(),
            Tone::Plain,
        );
        canvas.fitted(
            format!("figure{nth}:name"),
            (x, y + 12.0),
            &canvas.spell(&figure.name),
            at.width - 2.0,
            Font::SMALL,
            Tone::Muted,
        );
    }
}

pub fn bars(canvas: &mut Canvas, area: Rect, bars: &[Amount]) {
    let pitch = (area.height / bars.len().max(1) as f32).clamp(17.0, 34.0);
    let font = Font::sized(if pitch > 24.0 && area.width > 300.0 { 13.0 } else { 12.0 });
    let fitting = (area.height / pitch + 0.01) as usize;
    let count = if bars.len() > fitting { fitting.saturating_sub(1) } else { bars.len() };
    let first = bars
        .iter()
        .position(|bar| bar.mark == Mark::Active)
        .map_or(0, |marked| (marked + 1).saturating_sub(count));
    let widest = |text: fn(&Amount) -> &Arg| {
        bars.iter().map(|bar| font.width(&canvas.spell(text(bar)))).fold(0.0, f32::max).min(area.width * 0.42)
    };
    let names = widest(|bar| &bar.name);
    let values = widest(|bar| &bar.text);
    let most = bars.iter().map(|bar| bar.value).fold(1e-9, f64::max);
    let start = area.x + names + 7.0;
    let longest = area.width - names - values - 14.0;
    canvas.line("axis", &[(start, area.y), (start, area.y + pitch * count as f32)], Tone::Muted);
    for (nth, bar) in bars.iter().enumerate().skip(first).take(count) {
        let y = area.y + ((nth - first) as f32 + 0.5) * pitch;
        // A bar is known by its name, so that it slides to its new place.
        let id = format!("bar:{}", canvas.spell(&bar.name));
        let length = longest * (bar.value / most) as f32;
        canvas.fitted(
            format!("{id}:name"),
            (start - 6.0, y),
            &canvas.spell(&bar.name),
            names,
            font.end(),
            Tone::Plain,
        );
        canvas
            .rect(&id, Rect::new(start, y - pitch * 0.32, length, pitch * 0.64), 2.0, fill(bar.mark))
            .dashed(bar.mark == Mark::Faint);
        canvas.fitted(
            format!("{id}:value"),
            (start + length + 6.0, y),
            &canvas.spell(&bar.text),
            values,
            font.start(),
            Tone::Plain,
        );
    }
    if bars.len() > count {
        canvas.elision(
            "more",
            Rect::new(start, area.y + pitch * count as f32, 60.0, pitch),
            (bars.len() - count) as u32,
        );
    }
}

pub fn stack_height(width: f32) -> f32 {
    if width < 2.0 * ONE_ROW_WIDTH { 64.0 } else { 44.0 }
}

pub fn stack(canvas: &mut Canvas, area: Rect, parts: &[Amount]) {
    let whole = parts.iter().map(|part| part.value).sum::<f64>().max(1.0);
    let in_row = if area.width < 2.0 * ONE_ROW_WIDTH { 2 } else { parts.len() };
    let mut x = area.x;
    let pitch = area.width / in_row as f32;
    for (nth, part) in parts.iter().enumerate() {
        let width = area.width * (part.value / whole) as f32;
        let words = format!("{} {}", canvas.spell(&part.name), canvas.spell(&part.text));
        canvas
            .rect(format!("part{nth}"), Rect::new(x, area.y, width, 20.0), 2.0, fill(part.mark))
            .hint(&words);
        let left = area.x + (nth % in_row) as f32 * pitch;
        let y = area.y + 34.0 + (nth / in_row) as f32 * 20.0;
        canvas.rect(
            format!("part{nth}:key"),
            Rect::around((left + 7.0, y), 12.0, 12.0),
            2.0,
            fill(part.mark),
        );
        canvas.fitted(
            format!("part{nth}:words"),
            (left + 19.0, y),
            &words,
            pitch - 22.0,
            Font::sized(13.0).start(),
            Tone::Plain,
        );
        x += width;
    }
}

pub fn bits(canvas: &mut Canvas, area: Rect, numbers: &[(Arg, u64)]) {
    const NAME_WIDTH: f32 = 36.0;
    let digits = numbers.iter().map(|(_, number)| number.ilog2() + 1).max().unwrap_or(0);
    let left = area.x + NAME_WIDTH;
    let pitch = (area.width - NAME_WIDTH) / u64::BITS as f32;
    let edge = left + pitch * SIGNIFICANT_BITS as f32;
    let y = area.y + 18.0;
    canvas.line("kept", &[(left, y + 4.0), (left, y), (edge - 2.0, y), (edge - 2.0, y + 4.0)], Tone::Result);
    canvas.words(
        (left.midpoint(edge), y - 11.0),
        &phrase!("slide.kept_bits", count = SIGNIFICANT_BITS),
        Font::SMALL,
        Tone::Result,
    );
    if digits > SIGNIFICANT_BITS {
        canvas.caption(
            (edge + 2.0, y - 11.0),
            &phrase!("slide.lost_bits"),
            area.right() - edge - 2.0,
            Font::SMALL.start(),
            Tone::Plain,
        );
    }
    for (row, (name, number)) in numbers.iter().enumerate() {
        let top = y + 9.0 + 34.0 * row as f32;
        canvas.text(
            format!("name{row}"),
            (area.x, top + 14.0),
            canvas.spell(name),
            Font::NOTE.start(),
            Tone::Plain,
        );
        for nth in 0..digits {
            let digit = |number: u64| number >> (digits - 1 - nth) & 1;
            let tone = match digit(*number) {
                _ if nth >= SIGNIFICANT_BITS => Tone::Removed,
                own if numbers.iter().any(|(_, other)| digit(*other) != own) => Tone::Visited,
                1 => Tone::Meta,
                _ => Tone::Muted,
            };
            let at = Rect::new(left + pitch * nth as f32, top, pitch - 2.0, 28.0);
            canvas.rect(format!("bit{row}:{nth}"), at, 2.0, tone);
            if pitch > 10.0 {
                canvas.text(
                    format!("digit{row}:{nth}"),
                    at.centre(),
                    digit(*number).to_string(),
                    Font::SMALL.mono(),
                    Tone::Plain,
                );
            }
        }
    }
}
