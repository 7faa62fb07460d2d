//! A row of workers or clients, and under them their tracks on a time axis.

use super::diagram::draw_part;
use super::tone;
use crate::reports::schedule::{Kind, Schedule, Span, Track};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::handle::{Slider, Target};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const ACTOR_HEIGHT: f32 = 48.0;
const ACTOR_WIDTH: f32 = 220.0;
const HEAD: f32 = ACTOR_HEIGHT + 8.0;
/// For the axis and the legend.
const FOOT: f32 = 44.0;
const LEAST_PITCH: f32 = 27.0;
const LEASE_HEIGHT: f32 = 6.0;
const TICK_SPACING: f32 = 44.0;
const NAME: Font = Font::sized(13.0).start();

pub fn least_height(schedule: &Schedule) -> f32 {
    HEAD + LEAST_PITCH * schedule.tracks.len() as f32 + FOOT
}

/// Where the tracks lie, and the seconds that they show.
#[derive(Clone, Copy)]
struct Plot {
    area: Rect,
    now: f64,
    end: f64,
}

impl Plot {
    fn x(self, second: f64) -> f32 {
        self.area.x + self.area.width * (second / self.end).clamp(0.0, 1.0) as f32
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, schedule: &Schedule) {
    let count = schedule.actors.len() as f32;
    let row = area.narrowed(ACTOR_WIDTH * count);
    let pitch = row.width / count;
    for (nth, actor) in schedule.actors.iter().enumerate() {
        draw_part(
            canvas,
            Rect::new(row.x + nth as f32 * pitch + 3.0, row.y, pitch - 6.0, ACTOR_HEIGHT),
            actor,
        );
    }

    let names: Vec<String> = schedule.tracks.iter().map(|track| canvas.spell(&track.name)).collect();
    let margin = names.iter().map(|name| NAME.width(name)).fold(0.0, f32::max) + 10.0;
    let tracks =
        Rect::new(area.x + margin, area.y + HEAD, area.width - margin - 16.0, area.height - HEAD - FOOT);
    let plot = Plot { area: tracks, now: schedule.now, end: schedule.end };
    let pitch = tracks.height / names.len() as f32;
    for (nth, (track, name)) in schedule.tracks.iter().zip(names).enumerate() {
        let lane = Rect { y: tracks.y + nth as f32 * pitch, height: pitch - 3.0, ..tracks };
        let id = format!("track{nth}");
        canvas.band(&id, lane, Tone::Muted);
        canvas.text(format!("{id}:name"), (area.x, lane.centre().1), name, NAME, Tone::Plain);
        draw_track(canvas, &id, Plot { area: lane, ..plot }, track);
    }
    draw_axis(canvas, plot, schedule);
    draw_legend(canvas, area, schedule);
}

fn draw_track(canvas: &mut Canvas, id: &str, plot: Plot, track: &Track) {
    let lane = plot.area;
    let body = Rect::around(lane.centre(), lane.width, (lane.height - LEASE_HEIGHT - 2.0).min(34.0));
    let body = Rect { y: body.y - LEASE_HEIGHT / 2.0, ..body };
    let middle = body.centre().1;
    let mut first = lane.right();
    let mut last = lane.x;
    let mut dots = Vec::new();
    for (nth, span) in track.spans.iter().enumerate() {
        let earlier = track.spans[..nth].iter().filter(|other| other.kind == span.kind).count();
        let id = format!("{id}:{}:{earlier}", span.kind as u8);
        let left = plot.x(span.from);
        let right = plot.x(span.to);
        let at = Rect { x: left, width: right - left, ..body };
        match span.kind {
            Kind::Due => dots.push((id, left)),
            Kind::Wait => _ = canvas.rect(id, Rect { y: middle - 1.5, height: 3.0, ..at }, 0.0, Tone::Dot),
            Kind::Work => draw_work(canvas, &id, own_half(at, track, nth), span),
            Kind::Lease => {
                let whole = Rect { y: body.bottom() + 1.0, height: LEASE_HEIGHT, ..at };
                canvas.rect(&id, whole, 2.0, Tone::Muted);
                let start = plot.x(plot.now).max(left);
                if span.mark != Mark::Faint && start < right {
                    let rest = Rect { x: start, width: right - start, ..whole };
                    canvas.rect(format!("{id}:rest"), rest, 2.0, Tone::Result);
                }
            }
        }
        first = first.min(left);
        last = last.max(right);
    }

    // They come last, so that no box hides them.
    for (id, x) in dots {
        canvas.rect(id, Rect::around((x, middle), 10.0, 10.0), 5.0, Tone::Dot);
    }

    // The note stands after the spans or, without room there, before them.
    let Some(note) = &track.note else { return };
    let note = canvas.say(note);
    let font = Font::SMALL.bold();
    let width = font.width(&note) + 10.0;
    if last + width <= lane.right() + 12.0 {
        canvas.text(format!("{id}:note"), (last + 9.0, middle), note, font.start(), Tone::Plain);
    } else if first - width >= lane.x {
        canvas.text(format!("{id}:note"), (first - 9.0, middle), note, font.end(), Tone::Plain);
    } else if track.spans.iter().all(|span| span.kind != Kind::Work) {
        canvas.text(format!("{id}:note"), (last - 6.0, middle - 9.0), note, font.end(), Tone::Plain);
    }
}

/// Two pieces of work that overlap share the track's height.
fn own_half(at: Rect, track: &Track, nth: usize) -> Rect {
    let span = &track.spans[nth];
    let overlaps = |other: &Span| other.kind == Kind::Work && other.from < span.to && span.from < other.to;
    let (upper, lower) = at.split_top(at.height / 2.0);
    if track.spans[..nth].iter().any(overlaps) {
        lower
    } else if track.spans[nth + 1..].iter().any(overlaps) {
        upper
    } else {
        at
    }
}

fn draw_work(canvas: &mut Canvas, id: &str, at: Rect, span: &Span) {
    let label = canvas.spell(&span.label);
    let at = Rect { width: at.width.max(4.0), ..at };
    let shape = canvas.rect(id, at, 3.0, tone(span.mark)).dashed(span.mark == Mark::Faint);
    if label.is_empty() {
        return;
    }
    shape.hint(&label);
    if Font::SMALL.width(&label) <= at.width && at.height >= 12.0 {
        canvas.text(format!("{id}:label"), at.centre(), label, Font::SMALL, Tone::Plain);
    }
}

fn draw_axis(canvas: &mut Canvas, plot: Plot, schedule: &Schedule) {
    let area = plot.area;
    let y = area.bottom();
    canvas.line("axis", &[(area.x, y), (area.right(), y)], Tone::Plain);
    let is_wide_enough = |step: &usize| plot.x(*step as f64) - area.x >= TICK_SPACING;
    let step = [1, 2, 5, 10].into_iter().find(is_wide_enough).unwrap_or(20);
    for second in (0..=plot.end as u32).step_by(step) {
        let x = plot.x(second.into());
        let name = canvas.say(&phrase!("delay.second", second));
        canvas.line(format!("tick{second}"), &[(x, y), (x, y + 4.0)], Tone::Plain);
        canvas.text(format!("tick{second}:name"), (x, y + 16.0), name, Font::SMALL, Tone::Muted);
    }
    canvas.rect(
        "now",
        Rect::new(plot.x(plot.now) - 0.5, area.y - 3.0, 1.0, area.height + 3.0),
        0.0,
        Tone::Visited,
    );
    let Some(origin) = schedule.origin else { return };
    canvas.rect("now:knob", Rect::around((plot.x(plot.now), y), 13.0, 13.0), 6.5, Tone::Visited);
    canvas.slider(Slider {
        area: Rect { y: y - 10.0, height: 20.0, ..area },
        label: canvas.say(&phrase!("delay.now")),
        min: 0.0,
        max: plot.end * 1000.0,
        step: 1000.0,
        value: plot.now * 1000.0,
        // From the middle of a second, all that has happened in it is past.
        target: Target::Time { origin: origin + 500 },
    });
}

fn draw_legend(canvas: &mut Canvas, area: Rect, schedule: &Schedule) {
    let mut x = area.x;
    let y = area.bottom() - 8.0;
    for (kind, name) in schedule.legend {
        let (width, height, tone) = match kind {
            Kind::Due => (10.0, 10.0, Tone::Dot),
            Kind::Wait => (16.0, 3.0, Tone::Dot),
            Kind::Work => (16.0, 12.0, Tone::Visited),
            Kind::Lease => (16.0, LEASE_HEIGHT, Tone::Result),
        };
        let radius = if *kind == Kind::Due { 5.0 } else { 2.0 };
        canvas.rect(format!("key:{name}"), Rect::new(x, y - height / 2.0, width, height), radius, tone);
        let text = canvas.say(&phrase!(name));
        let text_x = x + width + 5.0;
        x = text_x + Font::SMALL.width(&text) + 8.0;
        canvas.text(name, (text_x, y), text, Font::SMALL.start(), Tone::Muted);
    }
}
