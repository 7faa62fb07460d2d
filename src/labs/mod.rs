//! Scenarios. A lab sends commands as a client would, reads the replies, and says what they meant.

pub mod conversion;
mod form;
pub mod leaderboard;
pub mod playground;
pub mod red_packet;
mod run;
pub mod skiplist;
pub mod window;

use crate::engine::Millis;
use crate::words::Phrase;
pub use form::{Field, FieldKind, Form};
pub use run::{Cue, Run};

/// Why a lab cannot do what was asked.
pub type Refusal = Phrase;

pub struct Lab {
    pub id: &'static str,
    /// The translation keys of its name and of a line about it.
    pub name: &'static str,
    pub about: &'static str,
    /// Changing one starts the lab again.
    pub settings: &'static [Field],
    /// What the actions read.
    pub inputs: &'static [Field],
    /// Each is also the translation key of its button.
    pub actions: &'static [&'static str],
    /// Whether its chapters are events of its own, such as a request, rather than single commands.
    pub goes_by_event: bool,
    /// Whether Play goes a chapter at a time unless the user says otherwise.
    pub plays_by_chapter: bool,
    pub start: fn(&Form) -> Result<Run, Refusal>,
    pub act: fn(&mut Run, &Form, Press) -> Result<(), Refusal>,
}

#[derive(Clone, Copy)]
pub struct Press<'a> {
    pub action: &'a str,
    /// Real time since the previous press.
    pub after: Millis,
}

/// What a lab has to tell at one cue.
#[derive(Clone, Debug)]
pub enum Beat {
    Skiplist(skiplist::Statistics),
    Conversion(Vec<conversion::Sample>),
    Leaderboard(leaderboard::Standings),
    Window(window::Beat),
    RedPacket(red_packet::Beat),
}

pub static LABS: [Lab; 5] = [skiplist::LAB, conversion::LAB, leaderboard::LAB, window::LAB, red_packet::LAB];

pub fn find(id: &str) -> Option<&'static Lab> {
    LABS.iter().find(|lab| lab.id == id)
}

/// A seed whose first few towers reach three levels, so that a lab opens with express lanes to see.
const SHAPELY_SEED: &str = "142";

const NAMES: [&str; 24] = [
    "chen", "bo", "ana", "wei", "lin", "yu", "mei", "zoe", "kai", "ivy", "tao", "sam", "jun", "eva", "hao",
    "max", "qi", "ada", "lei", "uma", "fan", "ian", "xin", "joy",
];

/// A different name for each number: short ones first, then `user:N`.
fn name(number: u32) -> String {
    NAMES.get(number as usize).map_or_else(|| format!("user:{}", number + 1), |name| (*name).into())
}
