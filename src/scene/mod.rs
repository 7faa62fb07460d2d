//! Turns one step into a picture and a sentence. It reads plain data: recordings and labs' reports.
//!
//! [`compose`] is the way in. A lab's report is drawn by `labs`. A command goes through these:
//!
//! 1. `subject` finds the key that the step is about, and folds the events so far onto its image.
//! 2. `command` hands that to a view in `views`, or to `map`.
//! 3. The view asks `playback` what has just happened and `elide` what fits, and puts shapes on a `canvas`.
//! 4. `narration` gives the sentence and the line of pseudocode.
//!
//! Those are for the Structure and Bytes levels. At the Data level `command` hands over to `data`.

pub mod animation;
mod badges;
mod canvas;
mod command;
mod data;
mod elide;
mod handle;
mod labs;
mod map;
mod narration;
mod picture;
mod playback;
mod pointing;
mod question;
mod rect;
mod subject;
mod svg;
mod text;
mod views;

use std::sync::LazyLock;

use crate::engine::Millis;
use crate::journal::{Entry, OpenedEntry};
use crate::reports::{LabReport, StepGroup};
use crate::trace::{Kind, Level, Phase};
use crate::words::{Catalog, Language, Phrase};
use canvas::Canvas;
pub use data::{Failure, describe_key, duration};
pub use handle::{Button, Grip, Handle, MemberHandle, Offer, Slider, Target};
pub use map::{MapFrame, MapViews, round_down};
pub use narration::dump_notes;
pub use picture::{Anchor, Figure, Font, Picture, Shape, Tone};
pub use pointing::Pointing;
pub use question::Question;
pub use rect::Rect;
pub use svg::{Sheet, Still};

/// Everything that the pictures and the page say. A browser fetches only its reader's language.
#[cfg(feature = "ui")]
pub static WORDS: LazyLock<Catalog> = LazyLock::new(Catalog::default);

#[cfg(not(feature = "ui"))]
pub static WORDS: LazyLock<Catalog> = LazyLock::new(|| {
    crate::words::catalog!(
        "data.txt",
        "steps.txt",
        "types.txt",
        "geo.txt",
        "streams.txt",
        "clients.txt",
        "channels.txt",
        "scripts.txt",
        "code.txt",
        "views.txt",
        "page.txt",
        "files.txt",
        "dump.txt",
        "course.txt",
        "keeping.txt",
        "widget.txt",
        "homework.txt",
        "memory.txt",
        "labs/shared.txt",
        "labs/skiplist.txt",
        "labs/conversion.txt",
        "labs/ziplist.txt",
        "labs/leaderboard.txt",
        "labs/window.txt",
        "labs/red-packet.txt",
        "labs/red-packet-rush.txt",
        "labs/race.txt",
        "labs/delay-queue.txt",
        "labs/priority-queue.txt",
        "labs/carriers.txt",
        "labs/visitors.txt",
        "labs/nearby.txt",
        "labs/social.txt",
        "labs/cart.txt",
        "labs/lock.txt",
        "labs/expiry.txt",
        "labs/eviction.txt",
        "labs/feed.txt",
        "labs/autocomplete.txt"
    )
});

/// One step of a timeline, and how the user wants it drawn.
#[derive(Clone, Copy)]
pub struct StepInput<'a> {
    /// The whole journal.
    pub entries: &'a [Entry],
    /// The entry that is being stepped through. For a report, the one that led up to it.
    pub opened: Option<&'a OpenedEntry>,
    /// How far into that entry the step is.
    pub phase: Phase,
    /// The same place, in the steps of the Data level.
    pub data_step: u32,
    pub level: Level,
    /// The entry's time or, for the newest entry, the running clock's.
    pub now: Millis,
    /// Set if the entry's reply is an error.
    pub failure: Option<&'a Failure>,
    /// The picture shows the data as it is now, so clicks and drags in it can send commands.
    pub takes_gestures: bool,
    /// The user has asked for the overview.
    pub shows_all_keys: bool,
    /// The step groups so far. Empty for an entry that was opened by itself.
    pub step_groups: &'a [StepGroup],
    /// What the next step group will tell.
    pub next_report: Option<&'a LabReport>,
    /// A key to show at rest instead.
    pub picked_key: Option<&'a [u8]>,
    /// The database of that key, and of one that is shown for want of another.
    pub database: u8,
    /// The switches that the user has set to the plain view.
    pub plain_views: &'a [ViewSwitch],
    pub map_views: &'a MapViews,
    /// The width and height that the page has for the picture. A height of 0 asks for no more than it needs.
    pub size: (f32, f32),
    pub language: Language,
}

/// All that is shown of one step.
pub struct Scene {
    pub heading: Heading,
    pub picture: Picture,
    pub narration: Narration,
}

/// What stands over the picture.
#[derive(Default)]
pub struct Heading {
    /// The key in the picture, if there is one.
    pub key: Option<Vec<u8>>,
    pub database: u8,
    pub view_switch: Option<ViewSwitch>,
    /// The picture uses the four tones by their usual names.
    pub has_legend: bool,
    /// The picture is of a command or a key, rather than a lab's own.
    pub has_levels: bool,
    /// The key has a compact block, or is a string.
    pub has_bytes: bool,
    /// The picture changes as time passes.
    pub follows_clock: bool,
    /// At the Data level, what the step took inside.
    pub cost: Vec<Phrase>,
    /// Its type, encoding and length at this step, if it exists.
    pub state: Option<(Kind, &'static str, u32)>,
    pub title: String,
    pub badges: Vec<Phrase>,
}

/// A choice between two views of the same thing.
#[derive(Clone, Copy, PartialEq)]
pub enum ViewSwitch {
    /// Places on a map, or the sorted set that holds them.
    Map,
    /// A string as bits, or as bytes.
    Bits,
    /// Whether stepping goes into a script's commands.
    Calls,
    /// Scores as times, or as numbers.
    Times,
}

impl ViewSwitch {
    /// The translation keys of the two views. The plain one is last.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Map => ["switch.map", "switch.zset"],
            Self::Bits => ["switch.bits", "switch.bytes"],
            Self::Times => ["switch.times", "switch.numbers"],
            Self::Calls => ["switch.into_calls", "switch.over_calls"],
        }
    }
}

/// What is said about the step.
pub struct Narration {
    pub sentence: Phrase,
    /// The translation key of a block of pseudocode, and the line that is running.
    pub code: (&'static str, usize),
    /// The user's own program, in place of the block.
    pub listing: Option<String>,
    /// One of many steps alike, which Play may hurry through.
    pub brisk: bool,
}

impl Narration {
    fn new(sentence: Phrase, block: &'static str, line: usize) -> Self {
        Self { sentence, code: (block, line), listing: None, brisk: false }
    }

    /// With no code beside it.
    fn plain(sentence: Phrase) -> Self {
        Self::with_listing(sentence, String::new(), usize::MAX)
    }

    /// With a program of its own in place of a block of pseudocode.
    fn with_listing(sentence: Phrase, listing: String, line: usize) -> Self {
        Self { listing: Some(listing), ..Self::new(sentence, "code.script", line) }
    }
}

pub fn compose(input: &StepInput) -> Scene {
    let (width, height) = input.size;
    let mut canvas = Canvas::new(width, height, input.language);
    let (heading, narration) = match labs::draw(&mut canvas, input) {
        Some(drawn) => drawn,
        None => command::draw(&mut canvas, None, input),
    };
    Scene { heading, picture: canvas.finish(), narration }
}
