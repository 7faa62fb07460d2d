//! A journal, and the steps in which it is shown. A lab is written against this.
//!
//! | To | Call |
//! |---|---|
//! | run a command that the reader steps through | [`Timeline::show`] |
//! | run a command that only appears in the console | `send` |
//! | read something for the picture, leaving no trace | [`Timeline::peek`] |
//! | add one step that says what the commands meant | `tell`, or `present` for a slide |

use super::faults::PressedFaults;
use super::job::Pace;
use super::{Job, LabReport, Refusal, StepGroup};
use crate::engine::{Argv, Engine, Millis, Recorder, Reply};
use crate::journal::{Input, Journal};
use crate::reports::slide::{Body, Code, Mark, Panel, ShownKey, Slide, Spot};
use crate::reports::verdict::Finding;
use crate::structures::random::{Random, Stream};
use crate::trace::data::Window;
use crate::trace::{ClientId, Edition, Label};
use crate::words::{Phrase, phrase};

/// Every lab starts at this time, so that a seed alone fixes all that happens.
pub(super) const LAB_START: Millis = crate::console::EPOCH;

pub struct Timeline {
    pub journal: Journal,
    pub step_groups: Vec<StepGroup>,
    /// The time for the next input.
    pub now: Millis,
    /// Who sends it.
    pub client: ClientId,
    /// For the lab's own choices. The engine has other streams, so these do not change its towers.
    pub(super) random: Random,
    /// Long work that will replace this timeline.
    pub job: Option<Job>,
    /// Set if it replaces another timeline: the step from which to play it.
    pub resume_at: Option<u32>,
    /// Whether it opens at its last step, because that says the most.
    pub opens_at_end: bool,
    /// Why the button that made it has had no effect, or none yet. It is told once.
    pub notice: Option<Phrase>,
    /// What came out of the run so far. A lab sets it at its start, and again after each press.
    pub verdict: Vec<Finding>,
    pub(super) faults: PressedFaults,
}

/// `argv!["ZADD", key, score, member]`, from anything that prints.
macro_rules! argv {
    ($($word:expr),* $(,)?) => { $crate::labs::timeline::words(&[$(&$word),*]) };
}
pub(super) use argv;

pub(super) fn words(words: &[&dyn std::fmt::Display]) -> Argv {
    words.iter().map(|word| word.to_string().into_bytes()).collect()
}

impl Timeline {
    pub fn new(seed: u32, now: Millis) -> Self {
        Self::of_edition(Edition::First, seed, now)
    }

    pub fn of_edition(edition: Edition, seed: u32, now: Millis) -> Self {
        let seed = seed.into();
        Self {
            journal: Journal::starting_with(Engine::of_edition(edition, seed, now)),
            step_groups: Vec::new(),
            now,
            client: ClientId::FIRST,
            random: Random::new(seed, Stream::Lab),
            job: None,
            resume_at: None,
            opens_at_end: false,
            notice: None,
            verdict: Vec::new(),
            faults: PressedFaults::default(),
        }
    }

    pub(super) fn for_lab(seed: u32) -> Self {
        Self::new(seed, LAB_START)
    }

    /// A timeline that only stands in for the one that `work` makes.
    pub(super) fn later(
        work: impl AsyncFnOnce(Pace) -> Result<Self, Refusal> + 'static,
    ) -> Result<Self, Refusal> {
        let mut timeline = Self { job: Some(Job::new(work)), ..Self::for_lab(1) };
        timeline.present_slide(Slide {
            sentence: phrase!("slide.working"),
            code: Code::Commands(""),
            line: usize::MAX,
            panels: Vec::new(),
        });
        Ok(timeline)
    }

    pub fn step_count(&self) -> u32 {
        self.step_groups.last().map_or(0, |group| group.first_step + group.steps)
    }

    /// Runs an input that is stepped through, as a command of its own.
    pub fn show(&mut self, input: Input) -> &Reply {
        let steps = self.journal.push_stepped(self.now, self.client, input);
        self.step_groups.push(StepGroup {
            is_stepped: true,
            steps: steps.structure,
            data_steps: steps.data,
            ..self.next_group()
        });
        self.end_command();
        self.journal.last_reply()
    }

    /// Runs a command silently. It is traced if someone opens it.
    pub(super) fn send(&mut self, argv: Argv) -> Reply {
        self.prepare(Input::Command(argv))
    }

    /// Runs any input silently.
    pub fn prepare(&mut self, input: Input) -> Reply {
        self.journal.push(self.now, self.client, input);
        self.journal.last_reply().clone()
    }

    /// Runs many commands silently, as one entry of the journal.
    pub fn load(&mut self, commands: Vec<Argv>) {
        self.prepare(Input::Load(commands.into_iter().map(Input::Command).collect()));
    }

    /// Asks a copy, to keep what is read only for the picture out of the console.
    pub fn peek(&self, argv: Argv) -> Reply {
        let mut copy = self.journal.head().clone();
        copy.advance_to(self.now, &Recorder::off());
        copy.call(&argv)
    }

    /// A key as it is now, for the picture. The marked members stay in view however large it is.
    pub(super) fn shown_key(&self, name: &str, marks: Vec<(String, Mark)>) -> ShownKey {
        let mut copy = self.journal.head().clone();
        copy.advance_to(self.now, &Recorder::off());
        let names = marks.iter().map(|(name, _)| Label::new(name.as_bytes())).collect();
        let state = copy.key_state(0, name.as_bytes(), &Window { names, ..Window::default() });
        ShownKey { state, now: self.now, marks }
    }

    /// The same as a panel, under the key's name.
    pub(super) fn key_panel(&self, name: &str, marks: Vec<(String, Mark)>) -> Panel {
        Panel::new(&name, Body::Key(self.shown_key(name, marks)))
    }

    /// Adds a slide, as a command of its own. `block` is the translation key of its pseudocode.
    pub(super) fn present(
        &mut self,
        sentence: Phrase,
        (block, line): (&'static str, usize),
        panels: Vec<Panel>,
    ) {
        self.present_slide(Slide { sentence, code: Code::Pseudocode(block), line, panels });
    }

    pub(super) fn present_slide(&mut self, slide: Slide) {
        self.tell(LabReport::Slide(slide));
        self.end_command();
    }

    /// Puts the same evidence under each slide so far.
    pub(super) fn add_evidence(&mut self, panel: Panel) {
        for group in &mut self.step_groups {
            if let Some(LabReport::Slide(slide)) = &mut group.report {
                slide.panels.push(panel.clone().at(Spot::Evidence));
            }
        }
    }

    /// Passes on Redis's objection to a command without running it, so that the lab stays as it is.
    pub(super) fn check(&self, argv: Argv) -> Result<Argv, Refusal> {
        match self.peek(argv.clone()) {
            Reply::Error(error) => Err(phrase!("refusal.redis", error)),
            _ => Ok(argv),
        }
    }

    /// Adds one step for the entries since the last step group.
    pub(super) fn tell(&mut self, report: LabReport) {
        self.step_groups.push(StepGroup { report: Some(report), ..self.next_group() });
    }

    /// Gives the last step group something to tell beside its steps.
    pub(super) fn annotate(&mut self, report: LabReport) {
        if let Some(group) = self.step_groups.last_mut() {
            group.report = Some(report);
        }
    }

    /// Makes "by command" stop after the last step so far.
    pub(super) fn end_command(&mut self) {
        self.set_command_end(true);
    }

    /// Undoes that, so that the steps to come belong to the same command.
    pub(super) fn continue_command(&mut self) {
        self.set_command_end(false);
    }

    pub(super) fn reports(&self) -> impl DoubleEndedIterator<Item = &LabReport> {
        self.step_groups.iter().filter_map(|group| group.report.as_ref())
    }

    fn set_command_end(&mut self, ends: bool) {
        if let Some(group) = self.step_groups.last_mut() {
            group.ends_command = ends;
        }
    }

    /// One step for the entries since the last step group.
    fn next_group(&self) -> StepGroup {
        let first_entry = self.step_groups.last().map_or(0, |group| group.entries.end);
        StepGroup {
            entries: first_entry..self.journal.entries().len(),
            is_stepped: false,
            at: self.now,
            first_step: self.step_count(),
            steps: 1,
            first_data_step: self
                .step_groups
                .last()
                .map_or(0, |group| group.first_data_step + group.data_steps),
            data_steps: 1,
            ends_command: false,
            report: None,
        }
    }
}
