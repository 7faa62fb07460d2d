//! A sorted set whose scores are Unix times, as members standing on a time axis.
//!
//! Scores in seconds and in milliseconds get an axis each, since Redis does not know that they are alike.

use super::axis::{Axis, extent, round_step, score_ends, spell_score};
use super::key_view::{KeyView, Row};
use super::times::{self, DAY, HOUR, MINUTE, SECOND, YEAR};
use crate::engine::Millis;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::words::phrase;

/// From 2001 to 2039. Outside it a number is more likely to be something else.
const LIKELY_SECONDS: std::ops::Range<f64> = 1e9..2.2e9;
const MOST_MEMBERS: usize = 16;
const PILL_HEIGHT: f32 = 38.0;
const LANE: f32 = PILL_HEIGHT + 6.0;
const STEM: f32 = 12.0;
const HEADER: f32 = 38.0 + STEM;
const FOOTER: f32 = 54.0;
const TICKS: [Millis; 19] = [
    1,
    10,
    100,
    SECOND,
    2 * SECOND,
    5 * SECOND,
    10 * SECOND,
    30 * SECOND,
    MINUTE,
    5 * MINUTE,
    10 * MINUTE,
    30 * MINUTE,
    HOUR,
    3 * HOUR,
    12 * HOUR,
    DAY,
    7 * DAY,
    30 * DAY,
    90 * DAY,
];

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Seconds,
    Millis,
}

impl Unit {
    pub fn of(score: f64) -> Option<Self> {
        [Self::Seconds, Self::Millis]
            .into_iter()
            .find(|unit| LIKELY_SECONDS.contains(&(unit.millis(score) / 1000.0)))
    }

    pub fn millis(self, score: f64) -> f64 {
        if self == Self::Seconds { score * 1000.0 } else { score }
    }
}

fn unit_of(row: &Row) -> Option<Unit> {
    Unit::of(row.item.score?)
}

pub fn suits(key: &KeyView) -> bool {
    !key.rows.is_empty() && key.rows.iter().all(|row| unit_of(row).is_some())
}

pub fn draw(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let has = |unit: &Unit| key.rows.iter().any(|row| unit_of(row) == Some(*unit));
    let units: Vec<Unit> = [Unit::Seconds, Unit::Millis].into_iter().filter(has).collect();
    let ends = score_ends(key).into_iter().flatten();
    let has_other_unit = ends.filter_map(|end| Unit::of(end.at)).any(|unit| !units.contains(&unit));

    let mut top = area.y;
    if units.len() > 1 || has_other_unit {
        let warning = canvas.say(&phrase!(if units.len() > 1 {
            "data.mixed_units"
        } else {
            "data.range_in_other_unit"
        }));
        top = canvas.paragraph(
            "warning",
            (area.x, top),
            &warning,
            area.width,
            Font::sized(13.0).bold().start(),
            Tone::Visited,
        ) + 4.0;
    }
    let height = ((area.bottom() - top) / units.len() as f32).max(HEADER + LANE + FOOTER);
    let (shown, _) = key.sample(MOST_MEMBERS);
    let mut drawn = 0;
    for unit in units {
        let rows: Vec<Row> = shown.iter().filter(|row| unit_of(row) == Some(unit)).copied().collect();
        drawn +=
            Strip::new(canvas, Rect { y: top, height, ..area }, key, unit, &rows).draw(canvas, key, &rows);
        top += height;
    }
    if let left_out @ 1.. = key.len().saturating_sub(drawn) {
        canvas.words(
            (area.right(), top - 8.0),
            &phrase!("view.left_out", count = text::grouped(left_out)),
            Font::SMALL.end(),
            Tone::Muted,
        );
    }
    top
}

/// One axis, in milliseconds.
struct Strip {
    area: Rect,
    unit: Unit,
    axis: Axis,
    /// `None` if it is so far off that it would squeeze the members together.
    now: Option<Millis>,
    line_y: f32,
}

impl Strip {
    fn new(canvas: &Canvas, area: Rect, key: &KeyView, unit: Unit, rows: &[Row]) -> Self {
        let now = key.now as f64;
        let moments = || rows.iter().filter_map(|row| row.item.score).map(|score| unit.millis(score));
        let (first, last) = extent(moments()).unwrap_or((now, now));
        let reach =
            (6.0 * (last - first)).max(2.0 * DAY as f64 * f64::from(first == last)).max(10.0 * MINUTE as f64);
        let is_near = |moment: &f64| (first - reach..=last + reach).contains(moment);
        let ends = score_ends(key).into_iter().flatten().map(|end| unit.millis(end.at));
        let (low, high) = extent(moments().chain(ends.chain([now]).filter(is_near))).unwrap_or((now, now));
        let margin = if high > low { (high - low) * 0.14 } else { 40.0 * SECOND as f64 };
        let axis =
            Axis { left: area.x + 4.0, width: area.width - 14.0, low: low - margin, high: high + margin };
        let lanes = if canvas.is_snug { rows.len().div_ceil(2).clamp(1, 4) as f32 } else { 4.0 };
        let height = area.height.min(HEADER + FOOTER + lanes * LANE);
        let area = Rect { height, ..canvas.settle(area, height) };
        Self { area, unit, axis, now: is_near(&now).then_some(key.now), line_y: area.bottom() - FOOTER }
    }

    /// Returns how many of the key's members it has found room for.
    fn draw(&self, canvas: &mut Canvas, key: &KeyView, rows: &[Row]) -> u32 {
        let Self { area, axis, line_y, unit, .. } = *self;
        let name = phrase!(if unit == Unit::Seconds { "data.in_seconds" } else { "data.in_millis" });
        canvas.caption((area.x, area.y + 8.0), &name, area.width, Font::SMALL.start(), Tone::Muted);
        let above = Rect { y: area.y + 18.0, height: line_y - area.y - 18.0, ..area };
        axis.draw_range(canvas, key, above, |score| unit.millis(score));
        canvas.arrow("time", (axis.left, line_y), (area.right(), line_y), 0.0, Tone::Plain);
        self.draw_ticks(canvas, key.now);

        // Marked members get the first choice of lane.
        let mut by_need: Vec<&Row> = rows.iter().collect();
        by_need.sort_by_key(|row| row.tone == Tone::Plain);
        let mut taken: Vec<Rect> = Vec::new();
        let mut drawn = 0;
        for row in by_need {
            if let Some(pill) =
                canvas.outside_key(row.has_gone, |canvas| self.draw_member(canvas, row, &taken, key.now))
            {
                taken.push(Rect { x: pill.x - 4.0, width: pill.width + 8.0, ..pill });
                drawn += u32::from(!row.has_gone);
            }
        }
        drawn
    }

    fn draw_member(&self, canvas: &mut Canvas, row: &Row, taken: &[Rect], now: Millis) -> Option<Rect> {
        let score = row.item.score?;
        let moment = self.unit.millis(score) as Millis;
        let (day, time) = times::calendar(moment);
        let when = match self.now {
            Some(now) => canvas.say(&times::from_now(moment, now)),
            None if self.axis.high - self.axis.low > 2.0 * DAY as f64 => day.clone(),
            None => time.clone(),
        };
        let name = text::show(&row.item.name);
        let width = (Font::CHIP
            .width(&name)
            .min((self.area.width * 0.3).clamp(130.0, 220.0))
            .max(Font::SMALL.width(&when))
            + 18.0)
            .min(self.area.width);
        let x = self.axis.x(moment as f64);
        let left = (x - width / 2.0).min(self.area.right() - width).max(self.area.x);
        let lanes = ((self.line_y - self.area.y - HEADER) / LANE + 0.01) as u32;
        let mut places = (1..=lanes)
            .map(|lane| Rect::new(left, self.line_y - STEM - lane as f32 * LANE, width, PILL_HEIGHT));
        let pill = places.find(|pill| !taken.iter().any(|other| other.overlaps(*pill)))?;

        let hint = format!(
            "{}\n{day} {time} UTC\n{}",
            spell_score(score),
            canvas.say(&times::from_now(moment, now))
        );
        let (middle, y) = pill.centre();
        canvas
            .line(format!("stem:{name}"), &[(x, pill.bottom()), (x, self.line_y)], row.tone)
            .dashed(row.has_gone);
        canvas.rect(format!("dot:{name}"), Rect::around((x, self.line_y), 8.0, 8.0), 4.0, row.tone);
        canvas.rect(format!("chip:{name}"), pill, 10.0, row.tone).hint(hint);
        canvas.member((middle, y - 8.0), &row.item.name, width - 12.0, Font::CHIP, row.tone);
        canvas.fitted(
            format!("when:{name}"),
            (middle, y + 9.0),
            &when,
            width - 8.0,
            Font::SMALL,
            Tone::Muted,
        );
        Some(pill)
    }

    fn draw_ticks(&self, canvas: &mut Canvas, now: Millis) {
        const SPACING: f32 = 110.0;
        let Self { area, axis, line_y, .. } = *self;
        let least = (axis.high - axis.low) * f64::from(SPACING / axis.width);
        let listed = TICKS.into_iter().map(|tick| tick as f64).find(|tick| *tick >= least);
        let step = listed.unwrap_or_else(|| round_step((least / YEAR as f64).max(1.0)) * YEAR as f64);
        let origin = self.now.unwrap_or(0) as f64;
        let from_origin = Axis { low: axis.low - origin, high: axis.high - origin, ..axis };

        for offset in from_origin.multiples(step) {
            let moment = (origin + offset) as Millis;
            let (day, time) = times::calendar(moment);
            let label = match self.now {
                Some(now) => canvas.say(&times::from_now(moment, now)),
                None if step >= DAY as f64 => day,
                None if step >= SECOND as f64 => time,
                None => format!("{time}.{:03}", moment % SECOND),
            };
            let x = axis.x(moment as f64);
            let is_now = self.now == Some(moment);
            let (font, tone) =
                if is_now { (Font::sized(13.0).bold(), Tone::Visited) } else { (Font::SMALL, Tone::Muted) };
            let top = if is_now { area.y + HEADER - STEM } else { line_y };
            canvas.line(format!("tick{offset}"), &[(x, top), (x, line_y + 6.0)], tone);
            let half = font.width(&label) / 2.0;
            if is_now || (x - half >= area.x && x + half <= area.right()) {
                canvas.text(format!("tick{offset}:name"), (x, line_y + 16.0), label, font, tone);
            }
        }
        if self.now.is_none() {
            let middle = axis.low.midpoint(axis.high) as Millis;
            let note = phrase!(
                "data.far_from_now",
                day = times::calendar(middle).0,
                when = times::from_now(middle, now)
            );
            canvas.caption((area.x, line_y + 32.0), &note, area.width, Font::SMALL.start(), Tone::Muted);
        }
    }
}
