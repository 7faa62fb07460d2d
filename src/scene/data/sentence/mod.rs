//! What is said of a step at the Data level. The command is the subject: "ZADD adds mei…".

mod items;
mod stream;
mod summary;
mod whole;

use super::panels::exists;
use crate::console::print;
use crate::engine::{Millis, Reply};
use crate::scene::narration::channel;
use crate::scene::text::{self, grouped, quote};
use crate::trace::data::{DataStep, Effect, Intent, KeyState};
use crate::trace::{Kind, Label, Recording};
use crate::words::{Language, Phrase, phrase};
pub use items::name_range;
pub use summary::summary;

/// A sentence names so many members, and counts the others.
const MOST_NAMED: usize = 5;

/// One step, with what its sentence needs.
#[derive(Clone, Copy)]
pub struct Telling<'a> {
    pub recording: &'a Recording,
    pub index: usize,
    pub now: Millis,
    pub language: Language,
}

impl<'a> Telling<'a> {
    fn step(self) -> &'a DataStep {
        &self.recording.data.steps[self.index]
    }

    fn before(self, key: &'a KeyState) -> &'a KeyState {
        self.recording.data.state_after(key, self.index)
    }

    pub fn sentence(self) -> Phrase {
        let step = self.step();
        let command = step.command;
        let sentence = match (&step.effect, step.keys.first()) {
            (Effect::Combined(combination), _) => return self.combination(combination),
            (Effect::Published(message), _) => return channel::publication(message),
            (Effect::One { intent, name, was, now }, Some(key)) => {
                self.one(key, *intent, name, was.as_ref(), now.as_ref())
            }
            (Effect::Several(several), Some(key)) => self.several(key, several),
            (Effect::Stream(effect), Some(key)) => self.stream(key, effect),
            (Effect::Rest { count }, _) => phrase!("data.rest", command, count = grouped(*count)),
            _ => return self.whole(),
        };
        match &step.keys[..] {
            [key] if !exists(key) && exists(self.before(key)) => {
                then(sentence, phrase!("data.emptied", key = name_of(key)))
            }
            _ => sentence,
        }
    }

    /// With the command's reply, unless the sentence has already given it.
    pub fn with_reply(self, sentence: Phrase, reply: &Reply) -> Phrase {
        let is_told = match (&self.step().effect, reply) {
            (_, Reply::Status(status)) => status == "OK",
            (Effect::Whole, Reply::Bulk(_)) => self.reads_whole_string() || self.has_payload(),
            (Effect::Whole, Reply::Array(_)) => self.is_search(),
            (Effect::Whole, _) => false,
            (Effect::One { intent: Intent::Rank | Intent::ReverseRank, .. }, Reply::Int(_)) => true,
            (_, Reply::Bulk(_) | Reply::Array(_)) => true,
            _ => false,
        };
        if is_told { sentence } else { then(sentence, replies(reply)) }
    }

    fn names<'n>(self, names: impl IntoIterator<Item = &'n Label>, count: u32) -> Phrase {
        let named: Vec<String> = names.into_iter().take(MOST_NAMED).map(quote).collect();
        let others = count.saturating_sub(named.len() as u32);
        let names = named.join(self.language.comma());
        if others == 0 {
            phrase!("data.names", names)
        } else {
            phrase!("data.names_and_more", names, count = grouped(others))
        }
    }
}

pub fn then(first: Phrase, second: Phrase) -> Phrase {
    phrase!("data.then", first, second)
}

pub fn replies(reply: &Reply) -> Phrase {
    match reply {
        Reply::Nil | Reply::NilArray => phrase!("data.replies_nil"),
        Reply::Array(items) if items.is_empty() => phrase!("data.replies_empty"),
        _ => phrase!("data.replies", reply = text::clip(&print::brief(reply), 31.0)),
    }
}

pub fn name_of(key: &KeyState) -> String {
    quote(&Label::new(&key.name))
}

fn kind_of(key: &KeyState) -> Option<Kind> {
    key.contents.as_ref().map(|contents| contents.kind)
}

fn len_of(key: &KeyState) -> u32 {
    key.contents.as_ref().map_or(0, |contents| contents.len)
}

/// Such as "3 members".
fn counted(kind: Option<Kind>, count: u32) -> Phrase {
    let unit = match kind {
        Some(Kind::List) => "badge.elements",
        Some(Kind::Hash) => "badge.fields",
        Some(Kind::Stream) => "badge.entries",
        Some(Kind::Text) => "badge.bytes",
        _ => "badge.members",
    };
    phrase!(unit, count = grouped(count))
}
