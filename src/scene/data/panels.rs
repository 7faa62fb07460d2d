//! One key with its deadline and those who wait for it, and several keys side by side.

use super::key_view::KeyView;
use super::{bitmap, cloud, dictionary, fields, log, queue, ranking, string, time_axis, times};
use crate::console::print;
use crate::engine::Millis;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{StepInput, ViewSwitch, text};
use crate::trace::Kind;
use crate::trace::data::{Body, KeyState};
use crate::words::{Phrase, phrase};

const LEAST_WIDTH: f32 = 290.0;
const GUTTER: f32 = 28.0;
const TITLE_HEIGHT: f32 = 28.0;
/// The height that each key gets where they stand one under another.
const STACKED_HEIGHT: f32 = 190.0;
const MOST_STACKED: usize = 3;
const WAITING_HEIGHT: f32 = 40.0;

/// `subject` is the one that must be among those that fit.
pub fn draw(canvas: &mut Canvas, area: Rect, keys: &[KeyView], subject: usize, input: &StepInput) {
    if let [key] = keys {
        draw_key(canvas, area, key, input);
        return;
    }
    let columns = (((area.width + GUTTER) / (LEAST_WIDTH + GUTTER)) as usize).min(keys.len());
    let count = if columns > 1 { columns } else { MOST_STACKED.min(keys.len()) };
    // It turns a page at a time, so that the keys hold still.
    let first = (subject / count * count).min(keys.len() - count);
    let footer = if count < keys.len() { 20.0 } else { 0.0 };

    let mut bottom = area.y;
    for (nth, key) in keys[first..first + count].iter().enumerate() {
        let width = (area.width + GUTTER) / columns.max(1) as f32 - GUTTER;
        let at = if columns > 1 {
            Rect { x: area.x + nth as f32 * (width + GUTTER), width, height: area.height - footer, ..area }
        } else {
            Rect { y: bottom, height: STACKED_HEIGHT, ..area }
        };
        let (title, body) = at.split_top(TITLE_HEIGHT);
        draw_title(canvas, title, key, first + nth == subject);
        let end = draw_key(canvas, body, key, input);
        bottom = bottom.max(if columns > 1 { end.max(at.bottom()) } else { end + 14.0 });
    }
    if footer > 0.0 {
        let others = keys[..first].iter().chain(&keys[first + count..]);
        let names: Vec<String> = others.map(|key| text::shorten(&print::readable(&key.state.name))).collect();
        let note = phrase!("data.other_keys", keys = names.join(", "));
        canvas.caption((area.x, bottom + 10.0), &note, area.width, Font::SMALL.start(), Tone::Muted);
        canvas.reach(bottom + footer - 2.0);
    }
}

fn draw_title(canvas: &mut Canvas, area: Rect, key: &KeyView, is_subject: bool) {
    let name = text::clip(&print::readable(&key.state.name), 40.0);
    let y = area.y + 10.0;
    let width = Font::MEMBER.width(&name).min(area.width * 0.6);
    canvas.within_key(&key.state.name, None, |canvas| {
        canvas.fitted("title", (area.x, y), &name, width, Font::MEMBER.start(), Tone::Plain);
        let facts: Vec<String> = describe(key.state).iter().map(|fact| canvas.say(fact)).collect();
        let room = area.width - width - 10.0;
        canvas.fitted(
            "facts",
            (area.x + width + 10.0, y),
            &facts.join(" · "),
            room,
            Font::SMALL.start(),
            Tone::Muted,
        );
        let tone = if is_subject && key.effect.is_some() { Tone::Visited } else { Tone::Muted };
        canvas.line("rule", &[(area.x, y + 12.0), (area.right(), y + 12.0)], tone);
    });
}

/// What a key is, and how much it holds.
pub fn describe(state: &KeyState) -> Vec<Phrase> {
    let Some(contents) = state.contents.as_ref().filter(|_| exists(state)) else { return Vec::new() };
    let count = text::grouped(contents.len);
    match (contents.kind, &contents.body) {
        (Kind::ZSet, _) if state.holds_places => {
            vec![phrase!("kind.places"), phrase!("badge.members", count)]
        }
        (Kind::ZSet, _) => vec![phrase!("kind.zset"), phrase!("badge.members", count)],
        (Kind::Set, _) => vec![phrase!("kind.set"), phrase!("badge.members", count)],
        (Kind::Hash, _) => vec![phrase!("kind.hash"), phrase!("badge.fields", count)],
        (Kind::List, _) => vec![phrase!("kind.list"), phrase!("badge.elements", count)],
        (Kind::Stream, _) => vec![phrase!("kind.stream"), phrase!("badge.entries", count)],
        (Kind::Text, Body::Bits(_)) => vec![phrase!("kind.bitmap")],
        (Kind::Text, Body::Estimate(_)) => vec![phrase!("kind.sketch")],
        (Kind::Text, _) => vec![phrase!("kind.string")],
    }
}

/// A step that empties a key still gives its contents, to show what went.
pub fn exists(state: &KeyState) -> bool {
    state.contents.as_ref().is_some_and(|contents| contents.len > 0 || contents.kind.may_be_empty())
}

/// Returns where the drawing ends.
fn draw_key(canvas: &mut Canvas, area: Rect, key: &KeyView, input: &StepInput) -> f32 {
    let is_live = input.takes_gestures && key.state.database == input.database;
    canvas.within_key(&key.state.name, key.kind().filter(|_| is_live), |canvas| {
        let mut area = area.below(draw_deadline(canvas, area, key));
        if !key.waiting.is_empty() {
            area.height -= WAITING_HEIGHT;
        }
        let mut bottom = draw_value(canvas, area, key, input.plain_views.contains(&ViewSwitch::Times));
        if !key.waiting.is_empty() {
            bottom = draw_waiting(canvas, area.below(bottom + 10.0), key);
        }
        canvas.reach(bottom);
        bottom
    })
}

/// For a lab: a key at rest, with some members in tones of their own. Returns where the drawing ends.
pub fn draw_marked(
    canvas: &mut Canvas,
    area: Rect,
    state: &KeyState,
    now: Millis,
    tones: &[(&str, Tone)],
) -> f32 {
    let mut key = KeyView::at_rest(state, now);
    for row in &mut key.rows {
        let own = tones.iter().find(|(name, _)| name.as_bytes() == &row.item.name.head[..]);
        row.tone = own.map_or(Tone::Plain, |(_, tone)| *tone);
    }
    let scope = canvas.scope.clone();
    let bottom = canvas.within_key(&state.name, None, |canvas| {
        let area = area.below(draw_deadline(canvas, area, &key));
        draw_value(canvas, area, &key, false)
    });
    canvas.scope = scope;
    canvas.reach(bottom);
    bottom
}

fn draw_value(canvas: &mut Canvas, area: Rect, key: &KeyView, shows_numbers: bool) -> f32 {
    let Some(contents) =
        key.contents().filter(|contents| contents.kind.may_be_empty() || !key.rows.is_empty())
    else {
        return draw_absent(canvas, area, key);
    };
    match (contents.kind, &contents.body) {
        (Kind::ZSet, _) if time_axis::suits(key) && !shows_numbers => time_axis::draw(canvas, area, key),
        (Kind::ZSet, _) if dictionary::suits(key) => dictionary::draw(canvas, area, key),
        (Kind::ZSet, _) => ranking::draw(canvas, area, key),
        (Kind::Set, _) => cloud::draw(canvas, area, key),
        (Kind::Hash, _) => fields::draw(canvas, area, key),
        (Kind::List, _) => queue::draw(canvas, area, key),
        (Kind::Stream, _) => log::draw(canvas, area, key),
        (Kind::Text, Body::Bits(bits)) => bitmap::draw(canvas, area, key, bits),
        (Kind::Text, _) => string::draw(canvas, area, key),
    }
}

fn draw_absent(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let at = Rect { height: 64.0, ..canvas.settle(area.narrowed(300.0), 90.0) };
    let at = Rect { y: at.y + 8.0, ..at };
    canvas.rect("absent", at, 10.0, Tone::Muted).dashed(true);
    let name = text::shorten(&print::readable(&key.state.name));
    canvas.caption(
        at.centre(),
        &phrase!("data.absent", key = name),
        at.width - 16.0,
        Font::NOTE,
        Tone::Muted,
    );
    at.bottom()
}

/// A bar that runs down. Returns where it ends.
fn draw_deadline(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    let Some(lifetime) = &key.state.lifetime else { return area.y };
    let area = area.narrowed(520.0);
    let tone = if key.earlier.lifetime == key.state.lifetime { Tone::Visited } else { Tone::New };
    let words = match lifetime.end < key.now {
        true => canvas.say(&phrase!("keys.overdue")),
        false => canvas.say(&phrase!("data.expires_in", time = times::left(lifetime.end, key.now))),
    };
    let font = Font::sized(13.0).bold().end();
    let y = area.y + 10.0;
    // Rounded up, so that the bar keeps its length as the digits change.
    let width = (font.width(&words) / 24.0).ceil().min(7.0) * 24.0;
    canvas.fitted("deadline", (area.right(), y), &words, width, font, tone);

    let track = Rect::new(area.x + 1.0, y - 4.0, area.width - width - 8.0, 8.0);
    let share = lifetime.end.saturating_sub(key.now) as f32
        / lifetime.end.saturating_sub(lifetime.start).max(1) as f32;
    canvas.rect("deadline:track", track, 4.0, Tone::Muted);
    canvas.rect("deadline:left", Rect { width: track.width * share.clamp(0.0, 1.0), ..track }, 4.0, tone);
    area.y + 28.0
}

/// The clients that are blocked on the key, the first in line on the left.
fn draw_waiting(canvas: &mut Canvas, area: Rect, key: &KeyView) -> f32 {
    const CLIENT_WIDTH: f32 = 92.0;
    let title = phrase!("data.waiting", count = key.waiting.len());
    let title_width = Font::sized(13.0).width(&canvas.say(&title)) + 10.0;
    let shown = key.waiting.len().min(((area.width - title_width) / CLIENT_WIDTH) as usize);
    let left = area.centre().0 - (title_width + shown as f32 * CLIENT_WIDTH) / 2.0;
    let y = area.y + 15.0;
    canvas.words((left, y), &title, Font::sized(13.0).start(), Tone::Muted);
    for (nth, client) in key.waiting[..shown].iter().enumerate() {
        let at =
            Rect::new(left + title_width + nth as f32 * CLIENT_WIDTH, y - 14.0, CLIENT_WIDTH - 6.0, 28.0);
        let name = canvas.say(&phrase!("clients.name", client = client.0));
        canvas.rect(format!("client{}", client.0), at, 14.0, Tone::Visited);
        canvas.fitted(
            format!("client{}:name", client.0),
            at.centre(),
            &name,
            at.width - 8.0,
            Font::sized(13.0),
            Tone::Plain,
        );
    }
    y + 15.0
}
