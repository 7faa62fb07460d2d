//! One sentence and one line of pseudocode for each step.

mod algebra;
mod client;
mod compact;
mod dict;
mod geo;
mod key;
mod script;
mod skiplist;
mod string;

use super::Narration;
use super::playback::Playback;
use super::text::{self, clip};
use crate::console::print::{self, Script};
use crate::engine::{Reply, Usage};

use crate::journal::{Entry, Input};
use crate::trace::{Event, Folded, Image, Phase, View};
use crate::words::phrase;

/// Play speeds up after this many routine steps in a row.
const STEPS_BEFORE_BRISK: usize = 5;

/// `None` unless the step on show is an event.
pub fn event(key: &str, folded: &Folded, playback: &Playback) -> Option<Narration> {
    let view = folded.view.as_ref();
    let mut narration = match (playback.current()?, view.map(|view| &view.image)) {
        (Event::Key(event), _) => key::narrate(event, key, folded),
        (Event::Listpack(event), _) => compact::listpack(event, view?.image.stride(view?.kind), playback),
        (Event::Intset(event), _) => compact::intset(event),
        (Event::Quicklist(event), _) => compact::quicklist(event),
        (Event::Dict(event), image) => dict::narrate(event, matches!(image, Some(Image::Skiplist { .. }))),
        (Event::Skiplist(event), Some(Image::Skiplist { list, .. })) => {
            skiplist::narrate(event, list, playback)
        }
        (Event::Skiplist(_), _) => return None,
        (Event::Text(event), _) => string::text(event, view?.kind),
        (Event::Sketch(event), _) => string::sketch(event),
        (Event::Geo(event), _) => geo::narrate(event, playback)?,
        (Event::Algebra(event), _) => algebra::narrate(event, playback)?,
        (Event::Client(event), _) => client::narrate(event),
        (Event::Script(event), _) => script::narrate(event, playback),
    };
    let recent = playback.played().iter().rev().filter(|logged| logged.is_step).take(STEPS_BEFORE_BRISK + 1);
    narration.brisk = recent.filter(|logged| is_routine(&logged.event)).count() > STEPS_BEFORE_BRISK;
    Some(narration)
}

fn is_routine(event: &Event) -> bool {
    use crate::trace::{AlgebraEvent, DictEvent, GeoEvent, IntsetEvent, KeyEvent, PackEvent, SkiplistEvent};
    matches!(
        event,
        Event::Key(KeyEvent::Carry { .. } | KeyEvent::Store { .. } | KeyEvent::Again { .. })
            | Event::Listpack(PackEvent::Read { .. })
            | Event::Geo(GeoEvent::Test { .. })
            | Event::Algebra(
                AlgebraEvent::Keep { .. } | AlgebraEvent::Probe { .. } | AlgebraEvent::Strike { .. }
            )
            | Event::Intset(IntsetEvent::Read { .. })
            | Event::Dict(DictEvent::Read { .. })
            | Event::Skiplist(SkiplistEvent::Read { .. })
    )
}

/// The steps of an entry that are not events.
pub fn entry(entry: &Entry, phase: Phase, skipped: u32) -> Narration {
    let (sentence, line) = match (&entry.input, phase) {
        (_, Phase::Skipped) => (phrase!("step.skipped", count = text::grouped(skipped)), 3),
        (Input::Command(argv), _) => {
            let command = text::command(argv, 30.0);
            match (&entry.reply, phase) {
                (Some(Reply::Error(error)), Phase::End) => {
                    (phrase!("step.error", error = text::error(error)), 0)
                }
                (Some(Reply::Array(items)), Phase::End) if !items.is_empty() => {
                    (phrase!("step.reply_array", command, count = text::grouped(items.len() as u64)), 5)
                }
                (Some(reply), Phase::End) => (
                    phrase!(
                        "step.reply",
                        command,
                        reply = clip(&print::start_of_reply(reply, Script::Readable, 400), 24.0)
                    ),
                    5,
                ),
                (None, Phase::End) => (phrase!("step.no_reply", command), 5),
                _ => (phrase!("step.start", command), 0),
            }
        }
        (Input::HangUp, _) => (phrase!("step.hang_up", client = entry.client.0), 5),
        (Input::Cluster(is_on), _) => {
            (phrase!(if *is_on { "step.cluster_on" } else { "step.cluster_off" }), 0)
        }
        (Input::Unreadable(_), _) => (phrase!("step.unreadable"), 0),
        (Input::Wait, Phase::Start) => (phrase!("step.wait"), 4),
        (Input::Wait, _) => (phrase!("step.waited"), 4),
        (Input::Fill { key, count }, _) => (
            phrase!(
                "step.filled",
                key = print::readable(key),
                count = text::grouped(*count),
                middle = count / 2
            ),
            3,
        ),
        (Input::Load(_) | Input::Towers { .. }, _) => (phrase!("step.prepared"), 3),
    };
    Narration::new(sentence, "code.command", line)
}

pub fn at_rest(key: &str, view: &View, usage: Usage) -> Narration {
    let (sentence, code) = match view.image {
        _ if usage == Usage::Places => ("rest.places", "code.geoadd"),
        _ if usage == Usage::Bits => ("rest.bits", "code.bits"),
        Image::Text(_) => ("rest.string", "code.string"),
        Image::Sketch(_) => ("rest.sketch", "code.sketch"),
        Image::TimedListpack(_) => ("rest.timed", "code.listpack"),
        Image::Listpack(_) => ("rest.listpack", "code.listpack"),
        Image::Intset(_) => ("rest.intset", "code.intset"),
        Image::Hashtable(_) => ("rest.hashtable", "code.dict"),
        Image::Skiplist { .. } => ("rest.skiplist", "code.search"),
        Image::Quicklist(_) => ("rest.quicklist", "code.quicklist"),
    };
    Narration::new(phrase!(sentence, key), code, 0)
}
