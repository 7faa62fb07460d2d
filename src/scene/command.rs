//! One step of one journal entry: its picture, its heading, and what to say.

use super::badges::badges;
use super::canvas::{Canvas, Rect, is_narrow};
use super::picture::{Font, Tone};
use super::playback::Playback;
use super::subject::{self, Key, Subject};
use super::views::payload::Strip;
use super::views::script::Progress;
use super::views::{self, ViewOptions};
use super::{Heading, Narration, StepInput, ViewSwitch, data, map, narration, text};
use crate::console::print;
use crate::engine::Usage;
use crate::journal::OpenedEntry;
use crate::trace::{Event, Folded, Image, Level, SketchEvent};
use crate::words::{Phrase, phrase};

/// Draws the step in `area`, which a lab gives if it has a panel beside it. Else it takes the whole canvas.
pub fn draw(canvas: &mut Canvas, area: Option<Rect>, input: &StepInput) -> (Heading, Narration) {
    let (heading, narration) = match input.opened {
        Some(opened) if input.level == Level::Data || input.shows_all_keys => {
            data::draw(canvas, area, input, opened)
        }
        Some(opened) => draw_structure(canvas, area, input, opened),
        None => draw_no_keys(canvas, area, input),
    };
    (Heading { has_levels: true, ..heading }, narration)
}

fn draw_structure(
    canvas: &mut Canvas,
    area: Option<Rect>,
    input: &StepInput,
    opened: &OpenedEntry,
) -> (Heading, Narration) {
    let Some(subject) = subject::find(input, opened) else { return draw_no_keys(canvas, area, input) };

    let is_map = matches!(&subject, Subject::Key(key) if key.usage == Usage::Places);
    let has_room_for_source = area.is_none() && !is_map;
    if has_room_for_source
        && input.picked_key.is_none()
        && let Some(script) = Progress::at(&opened.recording, input.phase)
    {
        return draw_script(canvas, input, opened, &subject, &script);
    }
    draw_subject(canvas, area, input, opened, &subject)
}

fn draw_no_keys(canvas: &mut Canvas, area: Option<Rect>, input: &StepInput) -> (Heading, Narration) {
    let centre = area.unwrap_or(canvas.area()).centre();
    canvas.words(centre, &phrase!("view.no_keys"), Font::NOTE, Tone::Muted);
    (Heading::default(), narrate_entry(input))
}

/// A script's source, and beside it either its variables or what its command is working on.
fn draw_script(
    canvas: &mut Canvas,
    input: &StepInput,
    opened: &OpenedEntry,
    subject: &Subject,
    script: &Progress,
) -> (Heading, Narration) {
    let whole = canvas.area();
    let (main, panel) = if is_narrow(whole) {
        const SOURCE_HEIGHT: f32 = 170.0;
        (Rect { y: whole.y + SOURCE_HEIGHT + 10.0, ..whole }, Rect { height: SOURCE_HEIGHT, ..whole })
    } else {
        let (source, rest) = whole.split_left((whole.width * 0.42).min(560.0));
        (rest.split_left(20.0).1, source)
    };
    canvas.reach(main.bottom());
    script.draw_source(canvas, panel);
    let (mut heading, narration) = match subject {
        Subject::Keyless(Event::Script(_), playback) => {
            script.draw_variables(canvas, main);
            let heading = keyless_heading(canvas, &phrase!("script.title"), Vec::new());
            (heading, narrate_keyless(input, playback))
        }
        _ => draw_subject(canvas, Some(main), input, opened, subject),
    };
    heading.view_switch = Some(ViewSwitch::Calls);
    (heading, narration)
}

fn draw_subject(
    canvas: &mut Canvas,
    area: Option<Rect>,
    input: &StepInput,
    opened: &OpenedEntry,
    subject: &Subject,
) -> (Heading, Narration) {
    match subject {
        Subject::Key(key) => draw_key(canvas, area, input, opened, key),
        Subject::Keyless(event, playback) => {
            let area = area.unwrap_or(canvas.area());
            let (title, badges) = draw_keyless(canvas, area, opened, event, playback);
            (keyless_heading(canvas, &title, badges), narrate_keyless(input, playback))
        }
    }
}

fn keyless_heading(canvas: &Canvas, title: &Phrase, badges: Vec<Phrase>) -> Heading {
    Heading { title: canvas.say(title), badges, has_legend: true, ..Heading::default() }
}

/// Returns the title and the badges.
fn draw_keyless(
    canvas: &mut Canvas,
    area: Rect,
    opened: &OpenedEntry,
    event: &Event,
    playback: &Playback,
) -> (Phrase, Vec<Phrase>) {
    match event {
        Event::Algebra(_) => views::algebra::draw(canvas, area, playback),
        Event::Sketch(SketchEvent::Union { keys, registers, .. }) => {
            views::sketch::draw(canvas, area, registers, playback);
            (phrase!("sketch.union_title", keys), Vec::new())
        }
        _ => (views::clients::draw(canvas, area, opened, playback), Vec::new()),
    }
}

fn draw_key(
    canvas: &mut Canvas,
    area: Option<Rect>,
    input: &StepInput,
    opened: &OpenedEntry,
    key: &Key,
) -> (Heading, Narration) {
    let (mut usage, view_switch) = offered_view(key);
    if view_switch.is_some_and(|switch| input.plain_views.contains(&switch)) {
        usage = Usage::Plain;
    }

    let view = key.folded.view.as_ref();
    let is_live = input.takes_gestures && key.database == input.database;
    canvas.within_key(&key.name, view.map(|view| view.kind).filter(|_| is_live), |canvas| {
        if usage == Usage::Places {
            return map::draw(canvas, key, input.map_views);
        }
        let shows_bytes = input.level == Level::Bytes;
        let options = ViewOptions { now: opened.after.now(), as_bits: usage == Usage::Bits, shows_bytes };
        let mut area = area.unwrap_or(canvas.area());
        if let Some(strip) = key.playback.current().and_then(Strip::at) {
            area = strip.draw(canvas, area, true);
        } else if let Some(strip) = key.playback.nearest(Strip::of) {
            area = strip.draw(canvas, area, !key.playback.played().is_empty());
        }
        views::draw(canvas, area, &key.folded, &key.playback, options);
    });

    let title = text::shorten(&print::readable(&key.name));
    let narration = match view {
        Some(view) if input.picked_key.is_some() => narration::at_rest(&title, view, usage),
        _ => narration::event(&title, &key.folded, &key.playback).unwrap_or_else(|| narrate_entry(input)),
    };
    let heading = Heading {
        key: Some(key.name.clone()),
        database: key.database,
        view_switch,
        has_legend: true,
        has_bytes: has_bytes(opened, key),
        state: view.map(|view| (view.kind, view.image.encoding(), view.image.elements(view.kind))),
        title,
        badges: badges(key),
        ..Heading::default()
    };
    (heading, narration)
}

/// It holds for all of a command's steps, so that the choice of level does not come and go.
fn has_bytes(opened: &OpenedEntry, key: &Key) -> bool {
    let records = opened.recording.keys.iter().filter(|record| record.name == key.name);
    let mut views =
        records.flat_map(|record| [&record.before, &record.after]).chain([&key.folded.view]).flatten();
    views.any(|view| !matches!(view.image, Image::Skiplist { .. } | Image::Hashtable(_) | Image::Sketch(_)))
}

/// How the key is drawn, and the switch with which the user may ask for its plain view instead.
fn offered_view(key: &Key) -> (Usage, Option<ViewSwitch>) {
    match (key.usage, key.playback.current()) {
        // Some steps of a GEO command happen on the map and others in the sorted set, so they leave no choice.
        (Usage::Places, Some(Event::Geo(_))) => (Usage::Places, None),
        (Usage::Places, None) => (Usage::Places, Some(ViewSwitch::Map)),
        (Usage::Bits, _) => (Usage::Bits, Some(ViewSwitch::Bits)),
        _ => (Usage::Plain, None),
    }
}

fn narrate_keyless(input: &StepInput, playback: &Playback) -> Narration {
    narration::event("", &Folded::default(), playback).unwrap_or_else(|| narrate_entry(input))
}

/// For a step that is not an event, such as a command's start or its reply.
fn narrate_entry(input: &StepInput) -> Narration {
    match input.opened {
        Some(opened) => narration::entry(&input.entries[opened.index], input.phase, opened.recording.skipped),
        None => Narration::new(phrase!("view.no_keys"), "code.command", 0),
    }
}
