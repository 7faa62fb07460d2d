//! One step of one journal entry: which key to show, in what state, and what to say.

use super::canvas::{Canvas, Rect};
use super::picture::{Font, Tone};
use super::story::Story;
use super::{Heading, Narration, Shot, narration, text, views};
use crate::console::print;
use crate::engine::Engine;
use crate::timeline::{Input, Moment};
use crate::trace::{Folded, Image, Kind, Phase, Recording, View};
use crate::words::{Phrase, phrase};

/// How far back a command without a key looks for one to keep in the picture.
const LOOK_BACK: usize = 50;

pub fn draw(canvas: &mut Canvas, area: Rect, shot: &Shot) -> (Heading, Narration) {
    let subject = shot.moment.and_then(|moment| subject(shot, moment));
    let Some((key, folded, story)) = subject else {
        canvas.words(area.centre(), &phrase!("view.no_keys"), Font::sized(16.0), Tone::Muted);
        return (Heading::default(), narrate(shot, None));
    };
    let title = text::shorten(&print::readable(&key));
    canvas.scope = print::readable(&key[..key.len().min(200)]);
    views::draw(canvas, area, &folded, &story);
    canvas.scope.clear();

    let narration = match (&folded.view, shot.picked_key) {
        (Some(view), Some(_)) => narration::at_rest(&title, view),
        _ => narrate(shot, Some((&title, &folded, &story))),
    };
    let state =
        folded.view.as_ref().map(|view| (view.kind, view.image.encoding(), view.image.elements(view.kind)));
    (
        Heading {
            key: Some(key),
            state,
            title,
            badges: folded.view.as_ref().map(badges).unwrap_or_default(),
        },
        narration,
    )
}

/// The key to draw, as it stands at this step, with its events.
fn subject<'a>(shot: &Shot, moment: &'a Moment) -> Option<(Vec<u8>, Folded, Story<'a>)> {
    let recording = &moment.recording;
    let at_rest = |key: &[u8], engine: &Engine| {
        (key.to_vec(), Folded { view: engine.view(key), ..Folded::default() }, Story::default())
    };
    if let Some(key) = shot.picked_key {
        return Some(at_rest(key, if shot.phase == Phase::End { &moment.after } else { &moment.before }));
    }
    let Some(index) = recorded_key(recording, shot.phase) else {
        return Some(at_rest(&recent_key(shot, moment)?, &moment.after));
    };

    let record = &recording.keys[usize::from(index)];
    let played = match shot.phase {
        Phase::Start => 0,
        Phase::Event(event) => event + 1,
        Phase::Skipped | Phase::End => recording.events.len(),
    };
    let folded = match shot.phase {
        Phase::Start | Phase::Event(_) => recording.fold(index, played),
        Phase::Skipped | Phase::End => Folded { view: record.after.clone(), ..Folded::default() },
    };
    // The marks of a recording that was cut short would not match the after-view.
    if recording.skipped > 0 && matches!(shot.phase, Phase::Skipped | Phase::End) {
        return Some((record.name.clone(), folded, Story::default()));
    }
    let own = |count: usize| recording.events[..count].iter().filter(|logged| logged.key == index);
    let story = Story::new(
        own(recording.events.len()).collect(),
        own(played).count(),
        matches!(shot.phase, Phase::Event(_)),
    );
    Some((record.name.clone(), folded, story))
}

fn recorded_key(recording: &Recording, phase: Phase) -> Option<u16> {
    let event = match phase {
        Phase::Start => recording.events.first(),
        Phase::Event(index) => recording.events.get(index),
        Phase::Skipped | Phase::End => recording.events.last(),
    };
    event.map(|logged| logged.key).or((!recording.keys.is_empty()).then_some(0))
}

fn recent_key(shot: &Shot, moment: &Moment) -> Option<Vec<u8>> {
    let recent = shot.entries[..=moment.index].iter().rev().take(LOOK_BACK);
    let mut named =
        recent.filter_map(|entry| if let Input::Command(argv) = &entry.input { argv.get(1) } else { None });
    named
        .find(|key| moment.after.key_info(key).is_some())
        .cloned()
        .or_else(|| moment.after.keys().next().map(|key| key.name))
}

fn narrate(shot: &Shot, subject: Option<(&str, &Folded, &Story)>) -> Narration {
    let event = subject.and_then(|(key, folded, story)| narration::event(key, folded, story));
    let Some(moment) = shot.moment else { return Narration::new(phrase!("view.no_keys"), "code.command", 0) };
    event.unwrap_or_else(|| {
        narration::entry(&shot.entries[moment.index], shot.phase, moment.recording.skipped)
    })
}

fn badges(View { kind, image }: &View) -> Vec<Phrase> {
    let encoding = if matches!(image, Image::Skiplist { .. }) { "skiplist + dict" } else { image.encoding() };
    let count = text::grouped(image.elements(*kind));
    let size = phrase!(if *kind == Kind::List { "badge.elements" } else { "badge.members" }, count);
    let shape = match image {
        Image::Listpack(pack) => phrase!("badge.bytes", count = text::grouped(pack.header_bytes)),
        Image::Intset(set) => phrase!("badge.bytes", count = text::grouped(8 + set.width * set.values.len)),
        Image::Hashtable(dict) => {
            phrase!("badge.buckets", count = text::grouped(dict.tables.last().map_or(0, |table| table.size)))
        }
        Image::Skiplist { list, .. } => phrase!("badge.levels", count = list.levels()),
        Image::Quicklist(list) => phrase!("badge.nodes", count = text::grouped(list.nodes.len)),
    };
    vec![phrase!("badge.encoding", kind = kind.name(), encoding), size, shape]
}
