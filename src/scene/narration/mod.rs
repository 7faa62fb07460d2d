//! One sentence and one line of pseudocode for each step.

mod algebra;
pub mod channel;
mod client;
mod compact;
mod dict;
mod dump;
mod geo;
mod key;
mod script;
mod skiplist;
mod stream;
mod string;

use super::Narration;
use super::playback::Playback;
use super::text::{self, clip};
use crate::console::print::{self, Script};
use crate::engine::{Reply, Usage};
use crate::journal::{Entry, Input};
use crate::trace::{
    AlgebraEvent, DictEvent, Event, Folded, GeoEvent, Image, IntsetEvent, KeyEvent, PackEvent, Phase,
    SkiplistEvent, StreamEvent, View,
};
use crate::words::{Phrase, phrase};
pub use client::narrate as client;
pub use dump::notes as dump_notes;
pub use key::encoding_name;

/// Play speeds up after this many routine steps in a row.
const STEPS_BEFORE_BRISK: usize = 5;

/// `None` unless the step on show is an event.
pub fn event(key: &str, folded: &Folded, playback: &Playback) -> Option<Narration> {
    let view = folded.view.as_ref();
    let image = view.map(|view| &view.image);
    let mut narration = match playback.current()? {
        Event::Key(event) => key::narrate(event, key, folded),
        Event::Listpack(event) => compact::listpack(event, image?.stride(view?.kind), playback),
        Event::Intset(event) => compact::intset(event),
        Event::Quicklist(event) => compact::quicklist(event),
        Event::Dict(event) => dict::narrate(event, matches!(image, Some(Image::Skiplist { .. }))),
        Event::Skiplist(event) => {
            let Image::Skiplist { list, .. } = image? else { return None };
            skiplist::narrate(event, list, playback)
        }
        Event::Stream(event) => stream::narrate(event),
        Event::Text(event) => string::text(event, view?.kind),
        Event::Sketch(event) => string::sketch(event),
        Event::Geo(event) => geo::narrate(event, playback)?,
        Event::Algebra(event) => algebra::narrate(event, playback)?,
        Event::Client(event) => client::narrate(event),
        Event::Script(event) => script::narrate(event, playback),
    };
    narration.brisk = routine_steps_in_a_row(playback) > STEPS_BEFORE_BRISK;
    Some(narration)
}

fn routine_steps_in_a_row(playback: &Playback) -> usize {
    let steps_backwards = playback.played().iter().rev().filter(|logged| logged.is_step);
    steps_backwards.take_while(|logged| is_routine(&logged.event)).count()
}

/// Whether it is a step that a command repeats for one element after another.
fn is_routine(event: &Event) -> bool {
    matches!(
        event,
        Event::Key(KeyEvent::Carry { .. } | KeyEvent::Store { .. } | KeyEvent::Again { .. })
            | Event::Listpack(PackEvent::Read { .. })
            | Event::Stream(StreamEvent::Read { .. } | StreamEvent::Mark { .. } | StreamEvent::Detach { .. })
            | Event::Geo(GeoEvent::Test { .. })
            | Event::Algebra(
                AlgebraEvent::Keep { .. } | AlgebraEvent::Probe { .. } | AlgebraEvent::Strike { .. }
            )
            | Event::Intset(IntsetEvent::Read { .. })
            | Event::Dict(DictEvent::Read { .. })
            | Event::Skiplist(SkiplistEvent::Read { .. })
    )
}

/// The lines of the pseudocode that is common to all commands.
#[derive(Clone, Copy)]
enum CommandLine {
    CheckArguments = 0,
    WorkOnStructure = 3,
    DeleteKey = 4,
    Reply = 5,
}

/// The steps of an entry that are not events. `skipped` counts the steps that its recording had no room for.
pub fn entry(entry: &Entry, phase: Phase, skipped: u32) -> Narration {
    use CommandLine::{CheckArguments, DeleteKey, WorkOnStructure};
    let (sentence, line) = match &entry.input {
        _ if phase == Phase::Skipped => {
            (phrase!("step.skipped", count = text::grouped(skipped)), WorkOnStructure)
        }
        Input::Command(argv) => {
            let command = text::command(argv, 30.0);
            if phase == Phase::End {
                ending(&command, entry.reply.as_ref())
            } else {
                (phrase!("step.start", command), CheckArguments)
            }
        }
        Input::HangUp => (phrase!("step.hang_up", client = entry.client.0), CommandLine::Reply),
        Input::Cluster(true) => (phrase!("step.cluster_on"), CheckArguments),
        Input::Cluster(false) => (phrase!("step.cluster_off"), CheckArguments),
        Input::Unreadable(_) => (phrase!("step.unreadable"), CheckArguments),
        Input::Wait if phase == Phase::Start => (phrase!("step.wait"), DeleteKey),
        Input::Wait => (phrase!("step.waited"), DeleteKey),
        Input::Fill { key, count } => {
            let key = print::readable(key);
            let middle = count / 2;
            (phrase!("step.filled", key, count = text::grouped(*count), middle), WorkOnStructure)
        }
        Input::Dump(file) => (dump::opened(file, entry.at), WorkOnStructure),
        Input::Load(_) | Input::Towers { .. } => (phrase!("step.prepared"), WorkOnStructure),
    };
    Narration::new(sentence, "code.command", line as usize)
}

/// A command's last step. It has no reply while it blocks.
fn ending(command: &str, reply: Option<&Reply>) -> (Phrase, CommandLine) {
    let sentence = match reply {
        Some(Reply::Error(error)) => {
            return (phrase!("step.error", error = text::error(error)), CommandLine::CheckArguments);
        }
        Some(Reply::Array(items)) if !items.is_empty() => {
            phrase!("step.reply_array", command, count = text::grouped(items.len() as u64))
        }
        Some(reply) => {
            let start = print::start_of_reply(reply, Script::Readable, 400);
            phrase!("step.reply", command, reply = clip(&start, 24.0))
        }
        None => phrase!("step.no_reply", command),
    };
    (sentence, CommandLine::Reply)
}

/// For a key that the user has picked, with no command at work on it.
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
        Image::Stream(_) => ("rest.stream", "code.stream"),
        Image::Quicklist(_) => ("rest.quicklist", "code.quicklist"),
    };
    Narration::new(phrase!(sentence, key), code, 0)
}
