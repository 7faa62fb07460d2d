//! What has an axis: charts, and lanes of time.

use super::amounts::fill;
use super::tone;
use crate::reports::slide::{Chart, Lanes, Mark};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::{Phrase, grouped};

const FOOT: f32 = 34.0;

/// A step of 1, 2 or 5 in some place, of which at most `count` reach `most`.
fn step(most: f64, count: f32) -> f64 {
    let steps = (-3..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::pow(10.0, power.into())));
    steps.into_iter().find(|step| most / step <= f64::from(count.floor().max(1.0)) + 1e-9).unwrap_or(most)
}

fn tick_text(value: f64) -> String {
    if value >= 1000.0 { grouped(value as u64) } else { ((value * 1000.0).round() / 1000.0).to_string() }
}

fn x_axis(canvas: &mut Canvas, plot: Rect, area: Rect, (name, most): &(Phrase, f64)) {
    let step = step(*most, plot.width / (Font::SMALL.width(&tick_text(most.round())) + 26.0));
    canvas.line("x-axis", &[(plot.x, plot.bottom()), (plot.right(), plot.bottom())], Tone::Plain);
    for nth in 0..=(most / step + 1e-9) as u32 {
        let x = plot.x + plot.width * (f64::from(nth) * step / most) as f32;
        let text = tick_text(f64::from(nth) * step);
        canvas.line(format!("x{nth}:mark"), &[(x, plot.bottom()), (x, plot.bottom() + 3.0)], Tone::Plain);
        canvas.text(
            format!("x{nth}"),
            (x.min(area.right() - Font::SMALL.width(&text) / 2.0), plot.bottom() + 12.0),
            text,
            Font::SMALL,
            Tone::Muted,
        );
    }
    canvas.caption((plot.centre().0, plot.bottom() + 27.0), name, plot.width, Font::SMALL, Tone::Muted);
}

/// Returns the y of its last row.
fn legend(canvas: &mut Canvas, area: Rect, chart: &Chart) -> f32 {
    let mut x = area.x;
    let mut y = area.y + 4.0;
    for (nth, series) in chart.series.iter().enumerate() {
        let name = canvas.spell(&series.name);
        let width = Font::SMALL.width(&name) + 28.0;
        if x + width > area.right() + 6.0 {
            (x, y) = (area.x, y + 16.0);
        }
        match series.is_columns {
            true => {
                _ = canvas.rect(
                    format!("key{nth}"),
                    Rect::around((x + 8.0, y), 12.0, 12.0),
                    2.0,
                    fill(series.mark),
                )
            }
            false => {
                _ = canvas
                    .line(format!("key{nth}"), &[(x, y), (x + 16.0, y)], tone(series.mark))
                    .dashed(is_dashed(series.mark))
            }
        }
        canvas.text(format!("key{nth}:name"), (x + 20.0, y), name, Font::SMALL.start(), Tone::Muted);
        x += width;
    }
    y
}

fn is_dashed(mark: Mark) -> bool {
    matches!(mark, Mark::Bad | Mark::Faint)
}

pub fn chart(canvas: &mut Canvas, area: Rect, chart: &Chart) {
    let top = legend(canvas, area, chart) + 18.0;
    let highest = chart.series.iter().flat_map(|series| &series.points).map(|(_, y)| *y).fold(1.0, f64::max);
    let step = step(highest, ((area.bottom() - FOOT - top) / 36.0).max(2.0));
    let lines = (highest / step - 1e-9).ceil() as u32;
    let margin =
        (0..=lines).map(|nth| Font::SMALL.width(&tick_text(f64::from(nth) * step))).fold(0.0, f32::max) + 7.0;
    let plot = Rect::new(area.x + margin, top, area.width - margin - 4.0, area.bottom() - FOOT - top);
    let point = |(x, y): (f64, f64)| {
        (
            plot.x + plot.width * (x / chart.x.1) as f32,
            plot.bottom() - plot.height * (y / step / f64::from(lines)) as f32,
        )
    };
    for nth in 0..=lines {
        let (_, y) = point((0.0, f64::from(nth) * step));
        canvas.line(format!("grid{nth}"), &[(plot.x, y), (plot.right(), y)], Tone::Meta);
        canvas.text(
            format!("y{nth}"),
            (plot.x - 5.0, y),
            tick_text(f64::from(nth) * step),
            Font::SMALL.end(),
            Tone::Muted,
        );
    }
    x_axis(canvas, plot, area, &chart.x);
    // The first series is drawn last, so that its dashes show where lines coincide.
    for (nth, series) in chart.series.iter().enumerate().rev() {
        let points: Vec<_> = series.points.iter().copied().map(point).collect();
        if series.is_columns {
            let width = (points.get(1).map_or(40.0, |second| second.0 - points[0].0) * 0.7).min(40.0);
            for (column, ((x, y), (_, value))) in points.into_iter().zip(&series.points).enumerate() {
                canvas
                    .band(
                        format!("column{nth}:{column}"),
                        Rect::new(x - width / 2.0, y, width, plot.bottom() - y),
                        fill(series.mark),
                    )
                    .hint(format!("{value:.1}"));
            }
        } else if let Some(last) = points.last() {
            canvas
                .line(format!("series{nth}:{}", points.len()), &points, tone(series.mark))
                .dashed(is_dashed(series.mark));
            if series.mark != Mark::Faint {
                canvas.rect(format!("head{nth}"), Rect::around(*last, 8.0, 8.0), 4.0, tone(series.mark));
            }
        }
    }
}

pub fn lanes(canvas: &mut Canvas, area: Rect, lanes: &Lanes) {
    let names =
        lanes.lanes.iter().map(|(name, _)| Font::NOTE.width(&canvas.spell(name))).fold(0.0, f32::max) + 8.0;
    let plot = Rect::new(area.x + names, area.y, area.width - names - 4.0, area.height - FOOT);
    let pitch = plot.height / lanes.lanes.len() as f32;
    let x = |time: f64| plot.x + plot.width * (time / lanes.x.1).min(1.0) as f32;
    x_axis(canvas, plot, area, &lanes.x);
    for (nth, (name, stretches)) in lanes.lanes.iter().enumerate() {
        let lane = Rect { y: plot.y + nth as f32 * pitch, height: pitch - 3.0, ..plot };
        let middle = lane.centre().1;
        canvas.band(format!("lane{nth}"), lane, Tone::Muted);
        canvas.text(
            format!("name{nth}"),
            (area.x, middle),
            canvas.spell(name),
            Font::NOTE.start(),
            Tone::Plain,
        );
        for (index, stretch) in stretches.iter().enumerate() {
            let id = format!("stretch{nth}:{index}");
            let left = x(stretch.from);
            let right = x(stretch.to);
            if stretch.mark == Mark::Faint {
                canvas.line(
                    id,
                    &[(left, middle), (right, middle), (right, middle - 6.0), (right, middle + 6.0)],
                    Tone::Plain,
                );
                continue;
            }
            // Two that overlap share the lane's height.
            let overlaps = |others: &[crate::reports::slide::Stretch]| {
                others.iter().any(|other| {
                    other.mark != Mark::Faint && other.from < stretch.to && stretch.from < other.to
                })
            };
            let at = Rect::new(left, lane.y + 2.0, (right - left).max(2.0), lane.height - 4.0);
            let (upper, lower) = at.split_top(at.height / 2.0);
            let at = if overlaps(&stretches[..index]) {
                lower
            } else if overlaps(&stretches[index + 1..]) {
                upper
            } else {
                at
            };
            canvas.rect(&id, at, 3.0, tone(stretch.mark)).hint(&stretch.label);
            let font = Font::sized(12.0_f32.min(at.height));
            if font.width(&stretch.label) <= at.width + 1.0 {
                canvas.text(format!("{id}:label"), at.centre(), &stretch.label, font, Tone::Plain);
            }
        }
    }
    canvas.rect(
        "now",
        Rect::new(x(lanes.now) - 0.5, plot.y - 2.0, 1.0, plot.height + 2.0),
        0.0,
        Tone::Visited,
    );
}
