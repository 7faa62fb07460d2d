//! From recordings and labs' beats to positioned shapes, and the sentence for each step.

mod canvas;
mod command;
mod elide;
mod labs;
mod narration;
mod picture;
mod story;
mod text;
mod views;

use std::sync::LazyLock;

use crate::labs::{Beat, Cue};
use crate::timeline::{Entry, Moment};
use crate::trace::{Kind, Phase};
use crate::words::{Catalog, Language, Phrase, catalog};
use canvas::Canvas;
pub use picture::{Anchor, Figure, Font, Picture, Shape, Tone};

/// Everything that the pictures and the page say.
pub static WORDS: LazyLock<Catalog> =
    LazyLock::new(|| catalog!("steps.txt", "code.txt", "views.txt", "labs.txt", "page.txt"));

/// One step of a run, and how to look at it.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub entries: &'a [Entry],
    /// The entry that is being stepped through. For a beat, the one that led up to it.
    pub moment: Option<&'a Moment>,
    pub phase: Phase,
    /// The cues so far. Empty for an entry that was opened by itself.
    pub cues: &'a [Cue],
    /// What the next cue will tell.
    pub next_beat: Option<&'a Beat>,
    /// A key to show at rest instead.
    pub picked_key: Option<&'a [u8]>,
    pub size: (f32, f32),
    pub language: Language,
}

pub struct Scene {
    pub heading: Heading,
    pub picture: Picture,
    pub narration: Narration,
}

#[derive(Default)]
pub struct Heading {
    /// The key in the picture, if there is one.
    pub key: Option<Vec<u8>>,
    /// Its type, encoding and length at this step, if it exists.
    pub state: Option<(Kind, &'static str, u32)>,
    pub title: String,
    pub badges: Vec<Phrase>,
}

pub struct Narration {
    pub sentence: Phrase,
    /// The translation key of a block of pseudocode, and the line that is running.
    pub code: (&'static str, usize),
    /// One of many steps alike, which Play may hurry through.
    pub brisk: bool,
}

impl Narration {
    fn new(sentence: Phrase, block: &'static str, line: usize) -> Self {
        Self { sentence, code: (block, line), brisk: false }
    }
}

pub fn compose(shot: &Shot) -> Scene {
    let mut canvas = Canvas::new(shot.size.0, shot.size.1, shot.language);
    let (heading, narration) = labs::draw(&mut canvas, shot).unwrap_or_else(|| {
        let area = canvas.structure_area();
        command::draw(&mut canvas, area, shot)
    });
    Scene { heading, picture: canvas.finish(), narration }
}
