//! Scenarios. A lab sends commands as a client would, reads the replies, and says what they meant.
//!
//! A [`Lab`] has one or more [`Scenario`]s. A scenario's `start` reads its settings from a [`Form`] and
//! returns a [`Timeline`], and its `act` answers a button. What a lab tells is plain data, from `reports`.
//! `leaderboard/overtaking.rs` is a short one to read first.

mod autocomplete;
mod cart;
pub mod catalogue;
mod conversion;
mod delay_queue;
pub mod editor;
mod eviction;
mod expiry;
mod faults;
mod feed;
mod form;
mod job;
mod leaderboard;
mod lock;
mod nearby;
pub mod playground;
mod priority_queue;
mod race;
pub mod red_packet;
mod replies;
mod rush;
mod skiplist;
mod slips;
mod social;
mod timeline;
mod visitors;
mod window;
mod ziplist;

use crate::engine::Millis;
pub use crate::reports::{LabReport, StepGroup};
use crate::words::Phrase;
pub use catalogue::{LABS, LISTINGS, Listing, find, listing};
pub use form::{Field, FieldKind, Form, SCENARIO};
pub use job::Job;
pub use timeline::Timeline;

/// Why a lab cannot do what was asked.
pub type Refusal = Phrase;

#[derive(Clone, Copy)]
pub struct Lab {
    pub id: &'static str,
    /// The translation key of its name.
    pub name: &'static str,
    pub topic: Topic,
    /// Simplest first, each adding one idea. The last is free play.
    pub scenarios: &'static [Scenario],
    /// The id of the scenario that saved work, an address's settings and a `<z-scope>` mean if they name none.
    pub original: &'static str,
}

/// What a reader comes to learn. The gallery groups the labs by it.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Features,
    Structures,
    Time,
    Concurrency,
}

impl Lab {
    pub fn original_scenario(&self) -> &'static Scenario {
        self.scenarios.iter().find(|scenario| scenario.id == self.original).unwrap_or(&self.scenarios[0])
    }
}

/// One of a lab's experiments, with controls of its own.
pub struct Scenario {
    pub id: &'static str,
    /// The translation keys of its tab's few words, of its question, and of a line that says what to press.
    pub name: &'static str,
    pub question: &'static str,
    pub about: &'static str,
    /// The ids of the one or two fields that stand by the picture. The others are under "More settings".
    pub controls: &'static [&'static str],
    /// The fields of its set-up. Changing one starts it again.
    pub settings: &'static [Field],
    /// The fields that its buttons read.
    pub inputs: &'static [Field],
    /// Its buttons, by the translation keys of their labels.
    pub actions: &'static [&'static str],
    /// Whether a field or an action has no use with these settings.
    pub hides: fn(&Form, &str) -> bool,
    /// Whether "by command" goes by the lab's own events, such as a request, and not by single Redis commands.
    pub goes_by_event: bool,
    /// Whether Play goes a command at a time unless the user says otherwise.
    pub plays_by_command: bool,
    pub start: Start,
    pub act: Act,
}

/// Makes the timeline that a scenario opens with.
pub type Start = fn(&Form) -> Result<Timeline, Refusal>;
/// Answers a button, by adding to the timeline or by replacing it.
pub type Act = fn(&mut Timeline, &Form, Press) -> Result<(), Refusal>;

impl Scenario {
    /// One with no buttons.
    const fn new([id, name, about]: [&'static str; 3], settings: &'static [Field], start: Start) -> Self {
        Self {
            id,
            name,
            question: name,
            about,
            controls: &[],
            settings,
            inputs: &[],
            actions: &[],
            hides: |_, _| false,
            goes_by_event: true,
            plays_by_command: false,
            start,
            act: |_, _, _| Ok(()),
        }
    }
}

/// A press of one of a scenario's buttons.
#[derive(Clone, Copy)]
pub struct Press {
    pub action: &'static str,
    /// Real time since the previous press.
    pub after: Millis,
    /// The step on show.
    pub step: u32,
}

/// The playground's fields.
pub const FILL: Field = Field::whole("fill", "field.members", "1000000", 1, crate::journal::MAX_FILL as i64);
pub const SEED: Field = Field::seed("1");

/// A seed whose first few towers reach three levels, so that a lab opens with express lanes to see.
const SHAPELY_SEED: &str = "142";

const NAMES: [&str; 24] = [
    "chen", "bo", "ana", "wei", "lin", "yu", "mei", "zoe", "kai", "ivy", "tao", "sam", "jun", "eva", "hao",
    "max", "qi", "ada", "lei", "uma", "fan", "ian", "xin", "joy",
];

/// A different name for each number: short ones first, then `user:N`.
fn name(number: u32) -> String {
    match NAMES.get(number as usize) {
        Some(name) => name.to_string(),
        None => format!("user:{}", number + 1),
    }
}
