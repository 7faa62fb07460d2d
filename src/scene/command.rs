//! One step of one journal entry: its picture, its heading, and what to say.

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::playback::Playback;
use super::subject::{self, Key, Subject};
use super::views::script::Progress;
use super::views::{self, ViewOptions};
use super::{Heading, Narration, StepInput, ViewSwitch, map, narration, text};
use crate::console::print;
use crate::engine::{Usage, cluster};
use crate::journal::OpenedEntry;
use crate::trace::{Event, Folded, Image, Kind, SketchEvent, View};
use crate::words::{Phrase, phrase};

/// With no `area` it takes the whole canvas.
pub fn draw(canvas: &mut Canvas, area: Option<Rect>, input: &StepInput) -> (Heading, Narration) {
    let script = input
        .opened
        .filter(|_| area.is_none() && input.picked_key.is_none())
        .and_then(|opened| Progress::at(&opened.recording, input.phase));
    let Some((opened, subject)) =
        input.opened.and_then(|opened| Some((opened, subject::find(input, opened)?)))
    else {
        canvas.words(
            area.unwrap_or(canvas.area()).centre(),
            &phrase!("view.no_keys"),
            Font::sized(14.0),
            Tone::Muted,
        );
        return (Heading::default(), narrate(input, None));
    };
    // A map takes the whole canvas.
    let script = script.filter(|_| !matches!(&subject, Subject::Key(key) if key.usage == Usage::Places));
    let area = script.as_ref().map_or(area, |script| {
        let (main, panel) = canvas.beside_panel((canvas.area().width - 590.0).clamp(330.0, 560.0), true);
        script.draw_source(canvas, panel);
        Some(main)
    });
    let (heading, narration) = match subject {
        Subject::Key(key) => draw_key(canvas, area, input, opened, &key),
        Subject::Keyless(event, playback) => {
            let area = area.unwrap_or_else(|| canvas.structure_area());
            let (title, badges) = match (&script, event) {
                (Some(script), Event::Script(_)) => {
                    script.draw_variables(canvas, area);
                    (phrase!("script.title"), Vec::new())
                }
                _ => draw_keyless(canvas, area, opened, event, &playback),
            };
            let heading =
                Heading { title: canvas.say(&title), badges, has_legend: true, ..Heading::default() };
            (heading, narrate(input, narration::event("", &Folded::default(), &playback)))
        }
    };
    (Heading { view_switch: script.map(|_| ViewSwitch::Calls).or(heading.view_switch), ..heading }, narration)
}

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
        _ => {
            views::clients::draw(canvas, area, opened, playback);
            (phrase!("clients.title"), Vec::new())
        }
    }
}

fn draw_key(
    canvas: &mut Canvas,
    area: Option<Rect>,
    input: &StepInput,
    opened: &OpenedEntry,
    key: &Key,
) -> (Heading, Narration) {
    let Key { name, database, folded, playback, .. } = key;
    let title = text::shorten(&print::readable(name));
    // A step is drawn in the way that shows it; between steps the user chooses.
    let (usage, view_switch) = match (key.usage, playback.current()) {
        (Usage::Places, Some(Event::Geo(_))) => (Usage::Places, None),
        (Usage::Places, None) => (Usage::Places, Some(ViewSwitch::Map)),
        (Usage::Bits, _) => (Usage::Bits, Some(ViewSwitch::Bits)),
        _ => (Usage::Plain, None),
    };
    let usage = if view_switch.is_some_and(|view_switch| input.plain_views.contains(&view_switch)) {
        Usage::Plain
    } else {
        usage
    };

    canvas.scope = print::readable(&name[..name.len().min(200)]);
    if usage == Usage::Places {
        map::draw(canvas, key, input.map_views);
    } else {
        let area = area.unwrap_or_else(|| canvas.structure_area());
        views::draw(
            canvas,
            area,
            folded,
            playback,
            ViewOptions { now: opened.after.now(), as_bits: usage == Usage::Bits },
        );
    }
    canvas.scope.clear();

    let narration = match (&folded.view, input.picked_key) {
        (Some(view), Some(_)) => narration::at_rest(&title, view, usage),
        _ => narrate(input, narration::event(&title, folded, playback)),
    };
    let waiting = key.engine.clients().waiting_for(*database, name).len();
    let circumstances = [
        (*database > 0).then(|| phrase!("badge.database", database)),
        key.engine.is_cluster().then(|| phrase!("badge.slot", slot = cluster::slot(name))),
        (waiting > 0).then(|| phrase!("badge.waiting", count = waiting)),
    ];
    let heading = Heading {
        key: Some(name.clone()),
        database: *database,
        view_switch,
        has_legend: true,
        state: folded
            .view
            .as_ref()
            .map(|view| (view.kind, view.image.encoding(), view.image.elements(view.kind))),
        title,
        badges: folded.view.iter().flat_map(badges).chain(circumstances.into_iter().flatten()).collect(),
    };
    (heading, narration)
}

fn narrate(input: &StepInput, event: Option<Narration>) -> Narration {
    let Some(opened) = input.opened else {
        return Narration::new(phrase!("view.no_keys"), "code.command", 0);
    };
    event.unwrap_or_else(|| {
        narration::entry(&input.entries[opened.index], input.phase, opened.recording.skipped)
    })
}

fn badges(View { kind, image }: &View) -> Vec<Phrase> {
    let encoding = if matches!(image, Image::Skiplist { .. }) { "skiplist + dict" } else { image.encoding() };
    let unit = match kind {
        Kind::List => "badge.elements",
        Kind::Hash => "badge.fields",
        Kind::Text => "badge.bytes",
        Kind::Set | Kind::ZSet => "badge.members",
    };
    let shape = match image {
        Image::Listpack(pack) | Image::TimedListpack(pack) => {
            Some(phrase!("badge.bytes", count = text::grouped(pack.header_bytes)))
        }
        Image::Intset(set) => {
            Some(phrase!("badge.bytes", count = text::grouped(8 + set.width * set.values.len)))
        }
        Image::Hashtable(dict) => Some(phrase!(
            "badge.buckets",
            count = text::grouped(dict.tables.last().map_or(0, |table| table.size))
        )),
        Image::Skiplist { list, .. } => Some(phrase!("badge.levels", count = list.levels())),
        Image::Quicklist(list) => Some(phrase!("badge.nodes", count = text::grouped(list.nodes.len))),
        Image::Sketch(sketch) => Some(phrase!(if sketch.is_dense { "badge.dense" } else { "badge.sparse" })),
        Image::Text(_) => None,
    };
    let size = phrase!(unit, count = text::grouped(image.elements(*kind)));
    [phrase!("badge.encoding", kind = kind.name(), encoding), size].into_iter().chain(shape).collect()
}
