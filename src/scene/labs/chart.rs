//! Axes and legends for the labs' small charts.

use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::words::Phrase;

/// A round number of at least `value` whose half is round too.
pub fn round_up(value: f64) -> u32 {
    let steps = (0..9).flat_map(|power| [2, 4, 6, 8, 10, 12, 16].map(|step| step * 10_u32.pow(power)));
    steps.filter(|step| f64::from(*step) >= value).min().unwrap_or(u32::MAX)
}

/// Draws a title, the y axis up to `most` and the x axis with its name. Returns the area inside the axes.
pub fn frame(canvas: &mut Canvas, area: Rect, title: &Phrase, x_name: &Phrase, most: u32) -> Rect {
    let margin = Font::SMALL.width(&text::grouped(most)) + 8.0;
    let plot =
        Rect::new(area.x + margin, area.y + 44.0, area.width - margin - 14.0, area.height - 44.0 - 36.0);
    canvas.words((area.x, area.y + 9.0), title, Font::sized(13.0).bold().start(), Tone::Plain);
    canvas.words((plot.centre().0, area.bottom() - 9.0), x_name, Font::SMALL, Tone::Muted);
    for (nth, value) in [0, most / 2, most].into_iter().enumerate() {
        let y = plot.bottom() - plot.height * nth as f32 / 2.0;
        canvas
            .line(format!("{}:grid{nth}", title.key), &[(plot.x, y), (plot.right(), y)], Tone::Muted)
            .dashed(nth > 0);
        canvas.text(
            format!("{}:tick{nth}", title.key),
            (plot.x - 5.0, y),
            text::grouped(value),
            Font::SMALL.end(),
            Tone::Muted,
        );
    }
    plot
}

/// Under the title. Each entry is a mark's size and corner radius, its tone and its name.
pub fn legend(canvas: &mut Canvas, area: Rect, entries: &[((f32, f32, f32), Tone, Phrase)]) {
    let mut x = area.x;
    let y = area.y + 27.0;
    for ((width, height, radius), tone, name) in entries {
        canvas.rect(
            format!("{}:mark", name.key),
            Rect::around((x + 7.0, y), *width, *height),
            *radius,
            *tone,
        );
        canvas.words((x + 19.0, y), name, Font::SMALL.start(), Tone::Muted);
        x += Font::SMALL.width(&canvas.say(name)) + 32.0;
    }
}
