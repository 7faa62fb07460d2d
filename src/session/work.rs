//! All that a reader's inputs have built. Opening saved work or editing the past replaces it as a whole.

use std::collections::BTreeMap;

use super::clients::Tabs;
use super::cursor::Cursor;
use super::lab::LabState;
use super::replaying::SetAside;
use crate::console::{Advice, Advisor, NOTES, Shell};
use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::{self, Form, Refusal, Timeline};
use crate::saved::{Note, Start};
use crate::trace::Edition;
use crate::words::{Language, Phrase, phrase};

/// The entries that the playground's demo takes.
const DEMO_ENTRIES: usize = 2;

pub(super) struct Work {
    pub start: Start,
    pub timeline: Timeline,
    pub cursor: Cursor,
    /// `None` in the playground.
    pub lab: Option<LabState>,
    pub tabs: Tabs,
    pub shell: Shell,
    pub advisor: Advisor,
    /// By the entry's index. Most entries have none.
    pub remarks: BTreeMap<usize, Remarks>,
    /// Set if this is only the beginning of opened work, until the user goes on from it.
    pub set_aside: Option<SetAside>,
}

/// What the console says under an entry.
#[derive(Default)]
pub(super) struct Remarks {
    /// On how the line was read. These are saved.
    pub notes: Vec<Note>,
    /// On what the command did. A replay works it out again.
    pub advice: Vec<Advice>,
}

impl Work {
    pub fn start(start: &Start) -> Result<Self, Refusal> {
        match start {
            Start::Journal { seed, time, has_demo, edition } => {
                Ok(Self::journal(*edition, *seed, *time, *has_demo))
            }
            Start::Lab(id) => {
                let form = Form::new(labs::find(id).ok_or(phrase!("refusal.no_lab", id))?);
                let timeline = (form.scenario.start)(&form)?;
                let mut work =
                    Self { lab: Some(LabState::new(form)), ..Self::new(start.clone(), timeline, 1) };
                if work.timeline.opens_at_end {
                    work.cursor.go_to(work.timeline.step_count() - 1);
                }
                Ok(work)
            }
        }
    }

    pub fn journal(edition: Edition, seed: u32, time: Millis, has_demo: bool) -> Self {
        let empty = Timeline::of_edition(edition, seed, time);
        let timeline = if has_demo { labs::playground::start(empty) } else { empty };
        Self::new(Start::Journal { seed, time, has_demo, edition }, timeline, seed)
    }

    fn new(start: Start, timeline: Timeline, seed: u32) -> Self {
        Self {
            start,
            timeline,
            cursor: Cursor::default(),
            lab: None,
            tabs: Tabs::default(),
            shell: Shell::new(seed),
            advisor: Advisor::default(),
            remarks: BTreeMap::new(),
            set_aside: None,
        }
    }

    /// The first entry that the user made, and so can edit. A lab makes all of its own.
    pub fn first_own_entry(&self) -> Option<usize> {
        match self.start {
            Start::Journal { has_demo: true, .. } => Some(DEMO_ENTRIES),
            Start::Journal { has_demo: false, .. } => Some(0),
            Start::Lab(_) => None,
        }
    }

    /// Runs one of the user's inputs, as a command that can be stepped through.
    pub fn add(&mut self, input: Input) {
        self.set_aside = None;
        self.timeline.show(input);
    }

    /// Runs commands unseen, as one entry.
    pub fn set_up(&mut self, inputs: Vec<Input>) {
        self.timeline.prepare(Input::Load(inputs.clone()));
        for input in inputs {
            if let Input::Command(argv) = input {
                self.advisor.note_keys(self.timeline.journal.head(), self.timeline.client, &argv);
            }
        }
    }

    pub fn remarks_on_last_entry(&mut self) -> &mut Remarks {
        let last = self.timeline.journal.entries().len().saturating_sub(1);
        self.remarks.entry(last).or_default()
    }
}

/// One of the console's notes, in both languages.
pub(super) fn spelt_out(note: &Phrase) -> Note {
    Note { english: NOTES.text(Language::English, note), chinese: NOTES.text(Language::Chinese, note) }
}
