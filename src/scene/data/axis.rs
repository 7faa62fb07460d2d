//! A number line, and a range of scores as a band across it.

use super::key_view::KeyView;
use crate::engine::score;
use crate::scene::Target;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::handle::Slider;
use crate::scene::picture::{Font, Tone};
use crate::trace::data::{End, Limits};
use crate::words::phrase;

/// A larger number would overflow in the arithmetic, so it stands at the end of the axis as infinity does.
const FARTHEST: f64 = 1e150;

#[derive(Clone, Copy)]
pub struct Axis {
    pub left: f32,
    pub width: f32,
    pub low: f64,
    pub high: f64,
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below `least`.
pub fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|step| *step >= least)
        .unwrap_or(10.0 * power)
}

impl Axis {
    /// With round ends, and from zero unless that would squeeze the scores together.
    pub fn for_scores(left: f32, width: f32, scores: impl Iterator<Item = f64>) -> Self {
        let (mut low, mut high) = extent(scores).unwrap_or((0.0, 1.0));
        if low > 0.0 && (low < high * 0.8 || low == high) {
            low = 0.0;
        } else if high < 0.0 && (high > low * 0.8 || low == high) {
            high = 0.0;
        }
        let step = round_step(((high - low) / 10.0).max(high.abs() * 1e-15).max(1.0 / FARTHEST));
        let step = if low == high { 1.0 } else { step };
        let low = if low == 0.0 { 0.0 } else { ((low / step).ceil() - 1.0) * step };
        Self { left, width, low, high: ((high / step).floor() + 1.0) * step }
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn x(self, value: f64) -> f32 {
        let share = (value.clamp(self.low, self.high) - self.low) / (self.high - self.low);
        self.left + self.width * if share.is_finite() { share as f32 } else { 0.5 }
    }

    /// The multiples of `step` on it.
    pub fn multiples(self, step: f64) -> impl Iterator<Item = f64> {
        const MOST: u32 = 40;
        let first = (self.low / step).ceil();
        (0..MOST).map(move |nth| (first + f64::from(nth)) * step).take_while(move |value| *value <= self.high)
    }

    /// Numbers under the axis, unless they are too long to stand apart.
    pub fn draw_numbers(self, canvas: &mut Canvas, y: f32) {
        const SPACING: f32 = 90.0;
        canvas.line("axis", &[(self.left, y), (self.right(), y)], Tone::Muted);
        let step = round_step((self.high - self.low) * f64::from(SPACING / self.width).min(1.0));
        let mut free_from = self.left - 14.0;
        // Scores may differ in only their last digit, where several ticks would tidy to one number.
        for value in self.multiples(step).filter(|value| (tidy(*value) - value).abs() < step / 4.0) {
            let text = score::format(tidy(value));
            let half = Font::SMALL.width(&text) / 2.0;
            let x = self.x(value);
            if x - half >= free_from && x + half <= self.right() + 14.0 {
                canvas.line(format!("tick:{text}"), &[(x, y), (x, y + 4.0)], Tone::Muted);
                canvas.text(format!("number:{text}"), (x, y + 13.0), text, Font::SMALL, Tone::Muted);
                free_from = x + half + 8.0;
            }
        }
    }

    /// A slider along the axis, in round steps. `command` lacks the number at `place`.
    pub fn slider(self, y: f32, label: String, value: f64, command: Vec<Vec<u8>>, place: usize) -> Slider {
        let fine = round_step((self.high - self.low) / 200.0);
        let step = if self.high - self.low >= 5.0 { fine.max(1.0) } else { fine };
        let min = (self.low / step).ceil() * step;
        let max = (self.high / step).floor() * step;
        let area = Rect::new(self.x(min), y - 11.0, self.x(max) - self.x(min), 22.0);
        Slider {
            area,
            label,
            min,
            max,
            step,
            value: value.clamp(self.low, self.high),
            target: Target::Command { words: command, place },
        }
    }

    /// The band of a range of scores, with its ends named above it. An open end is dashed.
    pub fn draw_range(self, canvas: &mut Canvas, key: &KeyView, area: Rect, spell: impl Fn(f64) -> f64) {
        let Some(ends) = score_ends(key) else { return };
        let tone =
            if key.intent().is_some_and(|intent| intent.removes()) { Tone::Removed } else { Tone::Result };
        let xs = ends.each_ref().map(|end| self.x(spell(end.at)));
        let top = area.y + 18.0;
        canvas.band("range", Rect::new(xs[0], top, xs[1] - xs[0], area.bottom() - top), tone);
        for (nth, (end, x)) in ends.iter().zip(xs).enumerate() {
            if (self.low..=self.high).contains(&spell(end.at)) {
                canvas.line(format!("end{nth}"), &[(x, top), (x, area.bottom())], tone).dashed(end.is_open);
            }
        }

        let font = Font::sized(13.0).bold();
        let finite = ends.iter().zip([[">", "≥"], ["<", "≤"]]).filter(|(end, _)| end.at.is_finite());
        let name = finite.map(|(end, signs)| spell_end(end, signs)).collect::<Vec<_>>().join("   ");
        if name.is_empty() {
            return;
        }
        let half = font.width(&name).min(area.width) / 2.0;
        let x = xs[0].midpoint(xs[1]).min(area.right() - half).max(area.x + half);
        canvas.fitted("range:name", (x, area.y + 8.0), &name, area.width, font, Tone::Result);
    }

    /// Dragging an end sends the command again with another number.
    pub fn offer_range(self, canvas: &mut Canvas, key: &KeyView, y: f32) {
        const FIRST_END: usize = 2;
        let (Some(ends), Some(command)) = (score_ends(key), key.repeatable.filter(|_| canvas.is_live()))
        else {
            return;
        };
        for (nth, (end, label)) in ends.iter().zip(["gesture.lower_end", "gesture.upper_end"]).enumerate() {
            let place = FIRST_END + if key.is_reversed() { 1 - nth } else { nth };
            let mut command = command.clone();
            command[place] = if end.is_open { b"(".to_vec() } else { Vec::new() };
            canvas.rect(
                format!("grip{nth}"),
                Rect::around((self.x(end.at), y), 9.0, 15.0),
                3.0,
                Tone::Result,
            );
            canvas.slider(self.slider(y, canvas.say(&phrase!(label)), end.at, command, place));
        }
    }
}

pub fn score_ends<'a>(key: &KeyView<'a>) -> Option<&'a [End<f64>; 2]> {
    if let Limits::Scores(ends) = &key.query()?.limits { Some(ends) } else { None }
}

/// The least and the greatest of those that are not infinite.
pub fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.filter(|value| value.abs() < FARTHEST);
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn spell_end(end: &End<f64>, [open, closed]: [&str; 2]) -> String {
    format!("{} {}", if end.is_open { open } else { closed }, spell_score(end.at))
}

pub fn spell_score(value: f64) -> String {
    match value {
        f64::INFINITY => "+∞".into(),
        f64::NEG_INFINITY => "−∞".into(),
        _ => score::format(value),
    }
}

/// Without the noise that multiplying a step leaves, as in 0.30000000000000004.
fn tidy(value: f64) -> f64 {
    format!("{value:.13e}").parse().unwrap_or(value) + 0.0
}
