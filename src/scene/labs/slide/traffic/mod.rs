//! Rate limiters on one time axis: a "now" to drag, a lane for each, and its sorted set under it.

mod lane;

use std::ops::Range;

use crate::engine::Millis;
use crate::reports::gesture::Gesture;
use crate::reports::window::{CLICKED_TIME, Fate, Traffic};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::handle::{Slider, Target};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const HANDLE_HEIGHT: f32 = 26.0;
const FOOT_HEIGHT: f32 = 42.0;
/// Leaves room for the handle at either end.
const MARGIN: f32 = 10.0;
const COMING_SIZE: f32 = 5.0;
const CLICK_WIDTH: f32 = 36.0;

/// Where times fall in the picture.
struct Axis {
    view: Range<Millis>,
    left: f32,
    width: f32,
}

impl Axis {
    fn span(&self) -> Millis {
        self.view.end - self.view.start
    }

    fn x(&self, time: Millis) -> f32 {
        self.left + self.width * (time - self.view.start).clamp(0, self.span()) as f32 / self.span() as f32
    }
}

/// On a narrow screen, which scrolls.
pub fn stacked_height(traffic: &Traffic) -> f32 {
    let lanes = traffic.lanes.iter().map(|lane| if lane.members.is_some() { 144.0 } else { 96.0 });
    HANDLE_HEIGHT + lanes.sum::<f32>() + FOOT_HEIGHT
}

pub fn draw(canvas: &mut Canvas, area: Rect, traffic: &Traffic) {
    let axis = Axis { view: traffic.view.clone(), left: area.x + MARGIN, width: area.width - 2.0 * MARGIN };
    let (handle, rest) = area.split_top(HANDLE_HEIGHT);
    let (mut lanes, foot) = rest.split_top(rest.height - FOOT_HEIGHT);
    let now = axis.x(traffic.now);
    let pitch = lanes.height / traffic.lanes.len() as f32;
    let scope = canvas.scope.clone();
    let mut tracks = Vec::new();
    for lane in &traffic.lanes {
        let (own, below) = lanes.split_top(pitch);
        canvas.scope = lane.name.key.into();
        let track = lane::draw(canvas, own, &axis, lane);
        draw_coming(canvas, track, &axis, &traffic.coming);
        canvas.rect("now", Rect::new(now - 0.5, track.y, 1.0, track.height), 0.0, Tone::Visited);
        tracks.push(track);
        lanes = below;
    }
    canvas.scope = scope;
    draw_handle(canvas, handle, &axis, traffic);
    draw_ticks(canvas, foot, &axis);
    draw_legend(canvas, foot, traffic);
    if let (Some(action), [first, ..], [.., last]) = (traffic.click, &tracks[..], &tracks[..]) {
        offer_clicks(canvas, Rect { height: last.bottom() - first.y, ..*first }, &axis, action);
    }
}

/// Small dots, of which those that would touch are left out.
fn draw_coming(canvas: &mut Canvas, track: Rect, axis: &Axis, times: &[Millis]) {
    let mut last = f32::MIN;
    for time in times.iter().filter(|time| axis.view.contains(time)) {
        let x = axis.x(*time);
        if x - last > 2.0 * COMING_SIZE {
            let at = Rect::around((x, track.centre().1), COMING_SIZE, COMING_SIZE);
            canvas.rect(format!("coming{time}"), at, COMING_SIZE / 2.0, Tone::Dot);
            last = x;
        }
    }
}

fn draw_handle(canvas: &mut Canvas, area: Rect, axis: &Axis, traffic: &Traffic) {
    let x = axis.x(traffic.now);
    let y = area.y + 10.0;
    canvas.rect("handle", Rect::around((x, y), 16.0, 16.0), 8.0, Tone::Visited);
    let words = canvas.say(&phrase!("window.now", at = traffic.now));
    let font = Font::sized(13.0).bold();
    let left = if x < area.centre().0 { x + 14.0 } else { x - 14.0 - font.width(&words) };
    canvas.text("handle:time", (left, y), words, font.start(), Tone::Visited);
    canvas.slider(Slider {
        area: Rect::new(axis.left, y - 12.0, axis.width, 24.0),
        label: canvas.say(&phrase!("window.drag_now")),
        min: axis.view.start as f64,
        max: axis.view.end as f64,
        step: 1.0,
        value: traffic.now.clamp(axis.view.start, axis.view.end) as f64,
        target: Target::Time { origin: traffic.origin },
    });
}

fn draw_ticks(canvas: &mut Canvas, area: Rect, axis: &Axis) {
    let most_ticks = if is_narrow(area) { 4 } else { 10 };
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let step = steps.find(|step| axis.span() / step < most_ticks).unwrap_or(axis.span());
    canvas.line("axis", &[(axis.left, area.y), (axis.left + axis.width, area.y)], Tone::Plain);
    for nth in (axis.view.start + step - 1) / step..=axis.view.end / step {
        let time = nth * step;
        let x = axis.x(time);
        let words = canvas.say(&phrase!("window.millis", time));
        let half = Font::SMALL.width(&words) / 2.0;
        let at = (x.clamp(area.x + half, area.right() - half), area.y + 13.0);
        canvas.line(format!("tick{time}"), &[(x, area.y), (x, area.y + 4.0)], Tone::Plain);
        canvas.text(format!("time{time}"), at, words, Font::SMALL, Tone::Muted);
    }
}

fn draw_legend(canvas: &mut Canvas, area: Rect, traffic: &Traffic) {
    let mut entries = vec![("window.key_admitted", Fate::Admitted), ("window.key_refused", Fate::Refused)];
    if traffic.click.is_some() {
        entries.push(("window.key_forgotten", Fate::Forgotten));
    }
    let mut x = area.x + MARGIN;
    let y = area.y + 33.0;
    for (name, fate) in entries {
        lane::draw_request(canvas, &format!("{name}:mark"), Rect::around((x + 6.0, y), 11.0, 11.0), fate);
        canvas.words((x + 17.0, y), &phrase!(name), Font::SMALL.start(), Tone::Muted);
        x += Font::SMALL.width(&canvas.say(&phrase!(name))) + 27.0;
    }
    if !traffic.coming.is_empty() {
        let dot = Rect::around((x + 6.0, y), COMING_SIZE, COMING_SIZE);
        canvas.rect("coming", dot, COMING_SIZE / 2.0, Tone::Dot);
        canvas.words((x + 14.0, y), &phrase!("window.key_coming"), Font::SMALL.start(), Tone::Muted);
    }
}

/// Cuts the lanes into upright strips, each of which sends a request at its own time.
fn offer_clicks(canvas: &mut Canvas, area: Rect, axis: &Axis, action: &'static str) {
    let strips = ((area.width / CLICK_WIDTH) as Millis).min(axis.span());
    let width = area.width / strips as f32;
    for nth in 0..strips {
        let at = axis.view.start + axis.span() * (2 * nth + 1) / (2 * strips);
        let gesture = Gesture::press(phrase!("window.send_at", at), action).with(CLICKED_TIME, &at);
        canvas.button(Rect { x: area.x + nth as f32 * width, width, ..area }, &gesture);
    }
}
