//! One limiter: its window, the requests that it let in and refused, and its sorted set.

use super::Axis;
use crate::engine::Millis;
use crate::reports::window::{Fate, Lane, Members, Request};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::labs::slide::tone;
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

const MEMBERS_HEIGHT: f32 = 34.0;
const MOST_TRACK_HEIGHT: f32 = 170.0;
/// With more requests in view, columns stand for them.
const MOST_DOTS: usize = 80;
const COLUMN_PITCH: f32 = 12.0;

/// Returns the area of its track.
pub fn draw(canvas: &mut Canvas, area: Rect, axis: &Axis, lane: &Lane) -> Rect {
    let area = Rect { x: axis.left, width: axis.width, ..area };
    let (head, rest) = area.split_top(if is_narrow(area) { 38.0 } else { 21.0 });
    let under = if lane.members.is_some() { MEMBERS_HEIGHT + 6.0 } else { 4.0 };
    let (track, rest) = rest.split_top((rest.height - under).min(MOST_TRACK_HEIGHT));
    draw_head(canvas, head, lane);
    draw_window(canvas, track, axis, lane);

    let in_view: Vec<Request> =
        lane.requests.iter().copied().filter(|request| request.at >= axis.view.start).collect();
    if in_view.len() > MOST_DOTS || track.height < 50.0 && in_view.len() > MOST_DOTS / 4 {
        draw_columns(canvas, track, axis, &in_view);
    } else {
        draw_dots(canvas, track, axis, &in_view);
    }
    if let Some(members) = &lane.members {
        draw_members(canvas, rest, members);
    }
    track
}

fn draw_head(canvas: &mut Canvas, area: Rect, lane: &Lane) {
    let y = area.y + 9.0;
    canvas.words((area.x, y), &lane.name, Font::CHIP.start(), Tone::Plain);
    // In the window's colour, but outside it, where no request can cover it.
    if let Some(fill) = lane.fill.as_ref().filter(|_| lane.window.is_some()) {
        let x = area.x + Font::CHIP.width(&canvas.say(&lane.name)) + 14.0;
        canvas.words((x, y), fill, Font::SMALL.bold().start(), Tone::Visited);
    }
    let font = Font::sized(13.0);
    let (at, font) =
        if is_narrow(area) { ((area.x, y + 18.0), font.start()) } else { ((area.right(), y), font.end()) };
    let (font, ink) = if lane.is_over { (font.bold(), Tone::Result) } else { (font, Tone::Muted) };
    canvas.fitted("summary", at, &canvas.say(&lane.summary), area.width, font, ink);
}

fn draw_window(canvas: &mut Canvas, track: Rect, axis: &Axis, lane: &Lane) {
    canvas.band("track", track, Tone::Muted);
    if let Some(window) = &lane.window {
        let left = axis.x(window.start);
        canvas.band("window", Rect { x: left, width: axis.x(window.end) - left, ..track }, Tone::Visited);
    }
    let Some(length) = lane.restarts_every else { return };
    let restarts = axis.view.start / length + 1..=(axis.view.end - 1) / length;
    for nth in restarts.clone() {
        let x = axis.x(nth * length);
        canvas.line(format!("restart{nth}"), &[(x, track.y), (x, track.bottom())], Tone::Plain).dashed(true);
        let label = phrase!("window.restarts");
        if nth == *restarts.start() {
            let fits_before = x - 5.0 - track.x >= Font::SMALL.width(&canvas.say(&label));
            let (x, font) =
                if fits_before { (x - 5.0, Font::SMALL.end()) } else { (x + 5.0, Font::SMALL.start()) };
            canvas.words((x, track.bottom() - 9.0), &label, font, Tone::Muted);
        }
    }
}

/// Admitted requests pile up above the middle of the track, and refused ones below it.
fn draw_dots(canvas: &mut Canvas, track: Rect, axis: &Axis, requests: &[Request]) {
    let size = (track.width / (requests.len() as f32).max(18.0)).clamp(6.0, 24.0).min(track.height / 5.0);
    let rows = ((track.height / 2.0) / (size + 1.0)).max(1.0) as usize;
    // The x of the last mark in each row, above and below.
    let mut piles = [vec![f32::MIN; rows], vec![f32::MIN; rows]];
    for request in requests {
        let x = axis.x(request.at);
        let is_refused = request.fate == Fate::Refused;
        let pile = &mut piles[usize::from(is_refused)];
        let row = pile.iter().position(|last| x - last > size).unwrap_or(request.number as usize % rows);
        pile[row] = x;
        let rise = (row as f32 + 0.5) * (size + 1.0);
        let y = match request.fate {
            Fate::Waiting => track.centre().1,
            Fate::Refused => track.centre().1 + rise,
            Fate::Admitted | Fate::Forgotten => track.centre().1 - rise,
        };
        draw_request(
            canvas,
            &format!("request{}", request.number),
            Rect::around((x, y), size, size),
            request.fate,
        );
    }
}

pub fn draw_request(canvas: &mut Canvas, id: &str, at: Rect, fate: Fate) {
    let tone = match fate {
        Fate::Waiting => Tone::Visited,
        Fate::Admitted => Tone::New,
        Fate::Forgotten => Tone::Muted,
        Fate::Refused => {
            let (x, y) = at.centre();
            let arm = at.width * 0.36;
            let [left, right, top, bottom] =
                [x - arm, x + arm, y - arm, y + arm].map(|edge| edge.round() as i32);
            let cross = format!("M{left} {top}L{right} {bottom}M{left} {bottom}L{right} {top}");
            canvas.path(format!("{id}:cross"), cross, Tone::Removed);
            return;
        }
    };
    canvas.rect(id, at, at.width / 2.0, tone);
}

/// Each column has the requests of a short time: the admitted ones stand, and the refused ones hang.
fn draw_columns(canvas: &mut Canvas, track: Rect, axis: &Axis, requests: &[Request]) {
    // A whole number of milliseconds, or some columns would get more than their share.
    let duration = axis.span() / (track.width / COLUMN_PITCH) as Millis + 1;
    let pitch = track.width * duration as f32 / axis.span() as f32;
    let mut columns = vec![[0_u32; 2]; (axis.span() / duration) as usize + 1];
    for request in requests.iter().filter(|request| request.fate != Fate::Waiting) {
        let nth = ((request.at.min(axis.view.end) - axis.view.start) / duration) as usize;
        columns[nth][usize::from(request.fate == Fate::Refused)] += 1;
    }
    let most = columns.iter().map(|[admitted, refused]| admitted + refused).fold(1, u32::max);
    let unit = (track.height / 2.0 - 4.0).min(26.0) / most as f32;
    let middle = track.centre().1;
    for (nth, [admitted, refused]) in columns.into_iter().enumerate() {
        let x = track.x + nth as f32 * pitch;
        let width = (pitch - 3.0).min(track.right() - x);
        if admitted > 0 {
            let height = admitted as f32 * unit;
            let at = Rect::new(x, middle - height - 1.0, width, height);
            canvas.rect(format!("admitted{nth}"), at, 1.0, Tone::New).hint(admitted.to_string());
        }
        if refused > 0 {
            let at = Rect::new(x, middle + 1.0, width, refused as f32 * unit);
            canvas.rect(format!("refused{nth}"), at, 1.0, Tone::Removed).hint(refused.to_string());
        }
    }
}

/// As many of the newest as fit.
fn draw_members(canvas: &mut Canvas, area: Rect, members: &Members) {
    const GAP_WIDTH: f32 = 44.0;
    let font = Font::sized(if is_narrow(area) { 12.0 } else { 13.0 });
    let row = Rect { y: area.y + 6.0, height: MEMBERS_HEIGHT - 10.0, ..area };
    let y = row.centre().1;
    let name = if is_narrow(area) {
        members.key.into()
    } else {
        canvas.say(&phrase!("window.zset", key = members.key))
    };
    let mut x = row.x + font.width(&name) + 10.0;
    canvas.text("key", (row.x, y), name, font.start(), Tone::Muted);
    if members.newest.is_empty() {
        canvas.words((x, y), &phrase!("window.no_members"), font.start(), Tone::Muted);
        return;
    }
    let pitch = members.newest.iter().map(|(name, _)| font.width(name)).fold(0.0, f32::max) + 20.0;
    let fitting = ((row.right() - x - GAP_WIDTH) / pitch) as usize;
    let skipped = members.newest.len().saturating_sub(fitting);
    let left_out = members.older + skipped as u32;
    if left_out > 0 {
        canvas.elision("older", Rect { x, width: GAP_WIDTH - 4.0, ..row }, left_out);
        x += GAP_WIDTH;
    }
    for (name, mark) in &members.newest[skipped..] {
        let at = Rect { x, width: pitch - 5.0, ..row };
        canvas.rect(format!("member:{name}"), at, at.height / 2.0, tone(*mark));
        canvas.text(format!("member:{name}:name"), at.centre(), name, font, Tone::Plain);
        x += pitch;
    }
}
