//! The format of links, autosaves and files. docs/format.md describes it.
//!
//! What a release has written must open in every later one. To keep something more, give [`Extras`] a
//! field whose default means "as before", and a line in `read` and in `write`. To change what a line means,
//! raise [`VERSION`] and bring the old lines up to date in `migration`.

mod dump;
mod export;
mod migration;
mod read;
mod summary;
mod write;

use crate::engine::Millis;
use crate::journal::Input;
use crate::trace::{ClientId, Edition, Level};
use crate::words::Language;
pub use export::{KeyToWrite, commands_for_keys, for_redis_cli};
pub use read::lab_of;

pub const VERSION: u32 = 2;
pub const MAX_BYTES: usize = 8 << 20;
/// Year 9999, so that no sum of times overflows.
pub const MAX_TIME: Millis = 253_402_300_800_000;

/// Work as its inputs. Replaying them gives the same replies and pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub start: Start,
    pub lines: Vec<Line>,
    pub extras: Extras,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Journal { seed: u32, time: Millis, has_demo: bool, edition: Edition },
    Lab(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// The time of the inputs that follow.
    Time(Millis),
    /// Who sends the inputs that follow.
    Client(ClientId),
    Input(Input),
    /// About the input before it.
    Note(Note),
    /// A lab's fields, each as its id and its text.
    Fields(Vec<(String, String)>),
    /// A lab's button, with the time since the last press and the step on show.
    Press {
        action: String,
        after: Millis,
        step: u32,
    },
}

/// How a typed line was read: why it was not sent, or what was rewritten.
///
/// A replay sees only the command and cannot work this out again. It is kept as finished text, so that it
/// does not depend on the translation files of the release that opens it.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub english: String,
    pub chinese: String,
}

impl Note {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Chinese => &self.chinese,
        }
    }
}

/// What the reader has set up round the inputs. Each is an optional line, written only if it is not the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub is_clock_stopped: bool,
    /// Work from before there were levels has none, and is shown at Bytes.
    pub level: Option<Level>,
    pub picked_key: Option<Vec<u8>>,
    pub views: Vec<View>,
    /// The script editor's code, KEYS and ARGV.
    pub script_draft: Option<[String; 3]>,
}

/// A view that the reader has chosen over the usual one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Rather than a map.
    SortedSet,
    /// Rather than bits.
    Bytes,
    /// Rather than stepping into a script's commands.
    OverCalls,
    /// Rather than times.
    Numbers,
}

impl View {
    const ALL: [Self; 4] = [Self::SortedSet, Self::Bytes, Self::OverCalls, Self::Numbers];

    fn name(self) -> &'static str {
        match self {
            Self::SortedSet => "sorted-set",
            Self::Bytes => "bytes",
            Self::OverCalls => "over-calls",
            Self::Numbers => "numbers",
        }
    }
}

/// A command and a step of the Structure level in it, both from 0. A number that is too large means the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub command: u32,
    pub step: u32,
}

impl Place {
    pub const LAST: u32 = u32::MAX;
}
