//! Two limiters on one time axis.

use super::reports;
use crate::engine::Millis;
use crate::reports::LabReport;
use crate::reports::window::{Report, Rule, peak};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput};
use crate::words::{Phrase, phrase};

const WINDOWS_IN_VIEW: Millis = 3;
const AXIS_HEIGHT: f32 = 44.0;
/// In a narrower picture a lane's summary takes two lines.
const ONE_LINE_WIDTH: f32 = 620.0;
const NAMES: [&str; 2] = ["window.fixed", "window.sliding"];

#[derive(Default)]
struct Lane {
    /// Each with the request's number.
    admitted: Vec<(usize, Millis)>,
    refused: Vec<(usize, Millis)>,
    /// How many of the latest admitted requests the sorted set holds, and how many left it in this step.
    held: u32,
    just_left: u32,
}

struct State {
    rule: Rule,
    now: Millis,
    requests: usize,
    lanes: [Lane; 2],
    last: Report,
}

/// Where times fall in a lane.
struct Axis {
    start: Millis,
    span: Millis,
    x: f32,
    width: f32,
}

impl Axis {
    fn x(&self, time: Millis) -> f32 {
        self.x + self.width * (time - self.start).clamp(0, self.span) as f32 / self.span as f32
    }
}

impl State {
    fn fold(mut reports: impl Iterator<Item = Report>) -> Option<Self> {
        let Some(last @ Report::Start(rule)) = reports.next() else { return None };
        let mut state = Self { rule, now: 0, requests: 0, lanes: Default::default(), last };
        for report in reports {
            if let Report::Arrive { at } = report {
                state.now = at;
                state.requests += 1;
            }
            for (nth, lane) in state.lanes.iter_mut().enumerate() {
                lane.just_left = 0;
                match report {
                    Report::Trim { left } => (lane.just_left, lane.held) = (lane.held - left[nth], left[nth]),
                    Report::Decide { admitted } if admitted[nth] => {
                        lane.admitted.push((state.requests, state.now));
                        lane.held += 1;
                    }
                    Report::Decide { .. } => lane.refused.push((state.requests, state.now)),
                    Report::Start(_) | Report::Arrive { .. } => {}
                }
            }
            state.last = report;
        }
        Some(state)
    }

    fn narrate(&self) -> Narration {
        let [fixed, sliding] = &self.lanes;
        let limit = self.rule.limit;
        let number = self.requests;
        let (sentence, line) = match self.last {
            Report::Start(rule) => (phrase!("window.start", limit, length = rule.length), 0),
            Report::Arrive { at } => (phrase!("window.arrive", number, at), 1),
            Report::Trim { .. } if fixed.just_left + sliding.just_left == 0 => {
                (phrase!("window.no_trim", fixed = fixed.held, sliding = sliding.held), 2)
            }
            Report::Trim { .. } => {
                (phrase!("window.trim", fixed = fixed.just_left, sliding = sliding.just_left), 2)
            }
            Report::Decide { admitted } => {
                let verdict = |nth: usize| -> Phrase {
                    let sentence = if admitted[nth] { "window.admits" } else { "window.refuses" };
                    phrase!(sentence, held = self.lanes[nth].held - u32::from(admitted[nth]), limit)
                };
                (
                    phrase!("window.decide", number, fixed = verdict(0), sliding = verdict(1)),
                    if admitted[1] { 4 } else { 5 },
                )
            }
        };
        Narration::new(sentence, "code.window", line)
    }
}

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> Option<(Heading, Narration)> {
    let state =
        State::fold(
            reports(input).filter_map(|report| {
                if let LabReport::Window(report) = report { Some(*report) } else { None }
            }),
        )?;
    let area = canvas.area();
    let length = state.rule.length;
    let (lanes, foot) = area.split_top(area.height - AXIS_HEIGHT);
    // The axis scrolls by whole windows once the latest request would run off it.
    let start = (state.now / length - (WINDOWS_IN_VIEW - 1)).max(0) * length;
    let axis = Axis { start, span: WINDOWS_IN_VIEW * length, x: area.x + 4.0, width: area.width - 26.0 };

    let (upper, lower) = lanes.split_top(lanes.height / 2.0);
    for (nth, area) in [upper, lower].into_iter().enumerate() {
        let (summary, lane) = area.split_top(if area.width < ONE_LINE_WIDTH { 42.0 } else { 26.0 });
        draw_summary(canvas, summary, &state, nth);
        draw_lane(
            canvas,
            Rect { x: axis.x, width: axis.width, height: lane.height - 6.0, ..lane },
            &axis,
            &state,
            nth,
        );
    }
    draw_axis(canvas, foot, &axis, length);

    let badges = vec![
        phrase!("window.rule", limit = state.rule.limit, length),
        phrase!("window.requests", count = state.requests),
    ];
    Some((
        Heading { title: canvas.say(&phrase!("lab.window")), badges, ..Heading::default() },
        state.narrate(),
    ))
}

fn draw_summary(canvas: &mut Canvas, area: Rect, state: &State, nth: usize) {
    let lane = &state.lanes[nth];
    let limit = state.rule.limit;
    let peak = peak(&lane.admitted.iter().map(|(_, at)| *at).collect::<Vec<_>>(), state.rule.length);
    let is_over = peak > limit as usize;
    let (x, y) = (area.x + 4.0, area.y + 12.0);
    let counts = phrase!("window.counts", admitted = lane.admitted.len(), refused = lane.refused.len());
    let verdict = phrase!(if is_over { "window.peak_over" } else { "window.peak" }, peak, limit);
    let font = if is_over { Font::sized(13.0).bold() } else { Font::sized(13.0) };
    let (at, font) = if area.width < ONE_LINE_WIDTH {
        ((x, y + 19.0), font.start())
    } else {
        ((area.right() - 22.0, y), font.end())
    };
    canvas.words((x, y), &phrase!(NAMES[nth]), Font::MEMBER.start(), Tone::Plain);
    canvas.text(
        format!("counts{nth}"),
        (x + 142.0, y),
        canvas.say(&counts),
        Font::sized(13.0).start(),
        Tone::Muted,
    );
    canvas.text(format!("peak{nth}"), at, canvas.say(&verdict), font, Tone::Plain);
}

fn draw_lane(canvas: &mut Canvas, track: Rect, axis: &Axis, state: &State, nth: usize) {
    let lane = &state.lanes[nth];
    let rule = state.rule;
    let from = rule.window_starts(state.now)[nth];
    let left = axis.x(from);
    let right = axis.x(from + rule.length);
    let now = axis.x(state.now);
    canvas.band(format!("track{nth}"), track, Tone::Muted);
    canvas.band(format!("window{nth}"), Rect { x: left, width: right - left, ..track }, Tone::Visited);
    canvas.line(format!("now{nth}"), &[(now, track.y), (now, track.bottom())], Tone::Visited);
    let held = canvas.say(&phrase!("window.held", held = lane.held, limit = rule.limit));
    let held_width = Font::SMALL.bold().width(&held);
    let held_x = if now - left > held_width + 10.0 { left } else { now } + 5.0;
    canvas.text(
        format!("held{nth}"),
        (held_x.min(track.right() - held_width), track.bottom() - 10.0),
        held,
        Font::SMALL.bold().start(),
        Tone::Visited,
    );
    if nth == 0 {
        for window in 1..WINDOWS_IN_VIEW {
            let x = axis.x(axis.start + window * rule.length);
            canvas
                .line(format!("boundary{window}"), &[(x, track.y), (x, track.bottom())], Tone::Muted)
                .dashed(true);
        }
    }

    // Admitted requests pile up above the middle line, refused ones below it.
    let middle = track.centre().1;
    let size = (track.width / 12.0 / (rule.limit as f32).sqrt()).clamp(4.0, 16.0).min(track.height / 7.0);
    canvas.line(format!("middle{nth}"), &[(track.x, middle), (track.right(), middle)], Tone::Muted);
    let pile = |requests: &[(usize, Millis)], direction: f32| {
        // The x of each row's last mark. A mark takes the nearest row with room, or else the least crowded.
        let mut rows = vec![f32::MIN; ((track.height / 2.0 - 2.0) / (size + 1.0)).max(1.0) as usize];
        let place = |(index, &(number, at)): (usize, &(usize, Millis))| {
            let x = axis.x(at);
            let least_crowded = (0..rows.len()).min_by(|a, b| rows[*a].total_cmp(&rows[*b])).unwrap_or(0);
            let row = rows.iter().position(|last| x - last > size).unwrap_or(least_crowded);
            rows[row] = x;
            (index, number, at, (x, middle + direction * (2.0 + size / 2.0 + row as f32 * (size + 1.0))))
        };
        requests.iter().enumerate().filter(|(_, (_, at))| *at >= axis.start).map(place).collect::<Vec<_>>()
    };
    for (index, number, at, point) in pile(&lane.admitted, -1.0) {
        let age = (lane.admitted.len() - index) as u32;
        let tone = if age <= lane.held {
            Tone::New
        } else if age <= lane.held + lane.just_left {
            Tone::Removed
        } else {
            Tone::Muted
        };
        let hint = canvas.say(&phrase!("window.request", number, at));
        canvas
            .rect(format!("request{nth}:{number}"), Rect::around(point, size, size), size / 2.0, tone)
            .hint(hint);
    }
    for (_, number, _, (x, y)) in pile(&lane.refused, 1.0) {
        cross(canvas, format!("refused{nth}:{number}"), (x, y), size * 0.36);
    }
    if matches!(state.last, Report::Arrive { .. } | Report::Trim { .. }) {
        canvas.rect(
            format!("request{nth}:{}", state.requests),
            Rect::around((now, middle), 16.0, 16.0),
            8.0,
            Tone::Visited,
        );
    }
}

fn cross(canvas: &mut Canvas, id: String, (x, y): (f32, f32), arm: f32) {
    let [left, right, top, bottom] = [x - arm, x + arm, y - arm, y + arm].map(|edge| edge.round() as i32);
    canvas.path(id, format!("M{left} {top}L{right} {bottom}M{left} {bottom}L{right} {top}"), Tone::Removed);
}

fn draw_axis(canvas: &mut Canvas, area: Rect, axis: &Axis, length: Millis) {
    canvas.line("axis", &[(axis.x, area.y), (axis.x + axis.width, area.y)], Tone::Plain);
    let ticks_per_window = if area.width < ONE_LINE_WIDTH { 1 } else { 2 };
    for time in
        (0..=WINDOWS_IN_VIEW * ticks_per_window).map(|tick| axis.start + tick * length / ticks_per_window)
    {
        canvas.line(
            format!("tick{time}"),
            &[(axis.x(time), area.y), (axis.x(time), area.y + 4.0)],
            Tone::Plain,
        );
        let half = Font::SMALL.width(&time.to_string()) / 2.0;
        canvas.text(
            format!("time{time}"),
            (axis.x(time).clamp(area.x + half, area.right() - half), area.y + 13.0),
            time.to_string(),
            Font::SMALL,
            Tone::Muted,
        );
    }
    canvas.words((area.right(), area.y + 34.0), &phrase!("window.time"), Font::SMALL.end(), Tone::Muted);

    let mut x = axis.x;
    let y = area.y + 34.0;
    for (name, tone) in [
        ("window.key_held", Tone::New),
        ("window.key_trimmed", Tone::Muted),
        ("window.key_refused", Tone::Removed),
    ] {
        if tone == Tone::Removed {
            cross(canvas, format!("{name}:mark"), (x + 6.0, y), 4.0);
        } else {
            canvas.rect(format!("{name}:mark"), Rect::around((x + 6.0, y), 11.0, 11.0), 5.5, tone);
        }
        canvas.words((x + 17.0, y), &phrase!(name), Font::SMALL.start(), Tone::Muted);
        x += Font::SMALL.width(&canvas.say(&phrase!(name))) + 26.0;
    }
}
