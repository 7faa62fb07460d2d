//! One sentence and one line of pseudocode for each step.

mod compact;
mod dict;
mod key;
mod skiplist;

use super::story::Story;
use super::{Narration, text};
use crate::console::print::{self, Script};
use crate::engine::Reply;
use crate::scene::picture::Font;
use crate::timeline::{Entry, Input};
use crate::trace::{Event, Folded, Image, Phase, View};
use crate::words::phrase;

/// Play speeds up after this many routine steps in a row.
const STEPS_BEFORE_BRISK: usize = 5;

/// `None` unless the step on show is an event.
pub fn event(key: &str, folded: &Folded, story: &Story) -> Option<Narration> {
    let view = folded.view.as_ref();
    let mut narration = match (story.current()?, view.map(|view| &view.image)) {
        (Event::Key(event), _) => key::narrate(event, key, folded),
        (Event::Listpack(event), _) => compact::listpack(event, view?.kind, story),
        (Event::Intset(event), _) => compact::intset(event),
        (Event::Quicklist(event), _) => compact::quicklist(event),
        (Event::Dict(event), image) => dict::narrate(event, matches!(image, Some(Image::Skiplist { .. }))),
        (Event::Skiplist(event), Some(Image::Skiplist { list, .. })) => skiplist::narrate(event, list, story),
        (Event::Skiplist(_), _) => return None,
    };
    let recent = story.played().iter().rev().filter(|logged| logged.is_step).take(STEPS_BEFORE_BRISK + 1);
    narration.brisk = recent.filter(|logged| is_routine(&logged.event)).count() > STEPS_BEFORE_BRISK;
    Some(narration)
}

fn is_routine(event: &Event) -> bool {
    use crate::trace::{DictEvent, IntsetEvent, KeyEvent, PackEvent, SkiplistEvent};
    matches!(
        event,
        Event::Key(KeyEvent::Carry { .. } | KeyEvent::Store { .. } | KeyEvent::Again { .. })
            | Event::Listpack(PackEvent::Read { .. })
            | Event::Intset(IntsetEvent::Read { .. })
            | Event::Dict(DictEvent::Read { .. })
            | Event::Skiplist(SkiplistEvent::Read { .. })
    )
}

/// The steps of an entry that are not events.
pub fn entry(entry: &Entry, phase: Phase, skipped: u32) -> Narration {
    let clip = |text: &str, ems| Font::sized(1.0).fit(&text.chars().take(300).collect::<String>(), ems);
    let (sentence, line) = match (&entry.input, phase) {
        (_, Phase::Skipped) => (phrase!("step.skipped", count = text::grouped(skipped)), 3),
        (Input::Command(argv), _) => {
            let command = clip(&print::command(&argv[..argv.len().min(40)]), 30.0);
            match (&entry.reply, phase) {
                (Some(Reply::Error(error)), Phase::End) => {
                    (phrase!("step.error", error = clip(error, 70.0)), 0)
                }
                (Some(Reply::Array(items)), Phase::End) if !items.is_empty() => {
                    (phrase!("step.reply_array", command, count = text::grouped(items.len() as u64)), 5)
                }
                (Some(reply), Phase::End) => (
                    phrase!(
                        "step.reply",
                        command,
                        reply = clip(&print::reply(reply, Script::Readable), 24.0)
                    ),
                    5,
                ),
                _ => (phrase!("step.start", command), 0),
            }
        }
        (Input::Unreadable(_), _) => (phrase!("step.unreadable"), 0),
        (Input::Wait, Phase::Start) => (phrase!("step.wait"), 4),
        (Input::Wait, _) => (phrase!("step.waited"), 4),
        (Input::Load(_) | Input::Towers { .. }, _) => (phrase!("step.prepared"), 3),
    };
    Narration::new(sentence, "code.command", line)
}

pub fn at_rest(key: &str, view: &View) -> Narration {
    let (sentence, code) = match view.image {
        Image::Listpack(_) => ("rest.listpack", "code.listpack"),
        Image::Intset(_) => ("rest.intset", "code.intset"),
        Image::Hashtable(_) => ("rest.hashtable", "code.dict"),
        Image::Skiplist { .. } => ("rest.skiplist", "code.search"),
        Image::Quicklist(_) => ("rest.quicklist", "code.quicklist"),
    };
    Narration::new(phrase!(sentence, key), code, 0)
}
