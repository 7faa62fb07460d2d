use std::ops::Range;

use super::job::Pace;
use super::slide::{Panel, Slide};
use super::{Beat, Job, Press, Refusal};
use crate::engine::{Argv, Millis, Recorder, Reply};
use crate::structures::random::{Random, Stream};
use crate::timeline::{Input, Timeline};
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};

/// Every lab starts at this time, so that a seed alone fixes a run.
pub(super) const LAB_START: Millis = crate::console::EPOCH;

/// A stretch of the show: one journal entry step by step, or one step that sums up several.
pub struct Cue {
    /// The entries since the previous cue. If `is_stepped`, the last is the one that is shown.
    pub entries: Range<usize>,
    pub is_stepped: bool,
    /// The number of its first step in the whole show, and how many it has.
    pub first_step: u32,
    pub steps: u32,
    /// A chapter is what "by command" goes by: a command, a request, a grab.
    pub ends_chapter: bool,
    pub beat: Option<Beat>,
}

/// A journal, and the cues in which it is shown.
pub struct Run {
    pub timeline: Timeline,
    pub cues: Vec<Cue>,
    /// The time for the next input.
    pub now: Millis,
    /// Who sends it.
    pub client: ClientId,
    pub(super) random: Random,
    /// Long work that will replace this run.
    pub job: Option<Job>,
    /// Set if it replaces a run: the step from which to play it.
    pub resume_at: Option<u32>,
    /// Its last step says the most.
    pub opens_at_end: bool,
    /// The faults that the user has set off, in order.
    pub(super) injected: Vec<Press>,
}

/// `argv!["ZADD", key, score, member]`, from anything that prints.
macro_rules! argv {
    ($($word:expr),* $(,)?) => { $crate::labs::run::words(&[$(&$word),*]) };
}
pub(super) use argv;

pub(super) fn words(words: &[&dyn std::fmt::Display]) -> Argv {
    words.iter().map(|word| word.to_string().into_bytes()).collect()
}

impl Run {
    pub fn new(seed: u32, now: Millis) -> Self {
        let seed = seed.into();
        Self {
            timeline: Timeline::new(seed, now),
            cues: Vec::new(),
            now,
            client: ClientId::FIRST,
            random: Random::new(seed, Stream::Lab),
            job: None,
            resume_at: None,
            opens_at_end: false,
            injected: Vec::new(),
        }
    }

    pub(super) fn for_lab(seed: u32) -> Self {
        Self::new(seed, LAB_START)
    }

    /// A run that only stands in for the one that `work` makes.
    pub(super) fn later(
        work: impl AsyncFnOnce(Pace) -> Result<Self, Refusal> + 'static,
    ) -> Result<Self, Refusal> {
        let mut run = Self { job: Some(Job::new(work)), ..Self::for_lab(1) };
        run.present(phrase!("slide.working"), ("", usize::MAX), Vec::new());
        Ok(run)
    }

    pub fn step_count(&self) -> u32 {
        self.cues.last().map_or(0, |cue| cue.first_step + cue.steps)
    }

    /// Runs an input that is stepped through, as a chapter of its own.
    pub fn show(&mut self, input: Input) -> &Reply {
        let steps = self.timeline.push_stepped(self.now, self.client, input);
        self.cue(true, steps, None);
        self.end_chapter();
        self.timeline.last_reply()
    }

    /// Runs a command silently. It is traced if someone opens it.
    pub(super) fn send(&mut self, argv: Argv) -> Reply {
        self.prepare(Input::Command(argv))
    }

    pub fn prepare(&mut self, input: Input) -> Reply {
        self.timeline.push(self.now, self.client, input);
        self.timeline.last_reply().clone()
    }

    pub fn load(&mut self, commands: Vec<Argv>) {
        self.prepare(Input::Load(commands.into_iter().map(Input::Command).collect()));
    }

    /// Asks a copy, to keep what is read only for the picture out of the console.
    pub fn peek(&self, argv: Argv) -> Reply {
        let mut copy = self.timeline.head().clone();
        copy.advance_to(self.now, &Recorder::off());
        copy.call(&argv)
    }

    /// Adds a slide, as a chapter of its own.
    pub(super) fn present(&mut self, sentence: Phrase, code: (&'static str, usize), panels: Vec<Panel>) {
        self.tell(Beat::Slide(Slide { sentence, code, panels }));
        self.end_chapter();
    }

    /// The faults for a run that goes as this one up to the step on show and then meets one more, and
    /// that step. From the last step, it starts afresh.
    pub(super) fn with_injection(&self, press: Press) -> (Vec<Press>, u32) {
        let step = if press.step + 1 < self.step_count() { press.step } else { 0 };
        let earlier = self.injected.iter().filter(|earlier| earlier.step <= step && step == press.step);
        (earlier.copied().chain([Press { step, ..press }]).collect(), step)
    }

    /// The actions whose step has been passed, but for the `struck` that have been returned before.
    pub(super) fn due_injections(&self, struck: &mut usize) -> Vec<&'static str> {
        let due = self.injected[*struck..].iter().take_while(|press| press.step < self.step_count());
        due.inspect(|_| *struck += 1).map(|press| press.action).collect()
    }

    /// Passes on Redis's objection to a command without running it, so that the lab stays as it is.
    pub(super) fn check(&self, argv: Argv) -> Result<Argv, Refusal> {
        match self.peek(argv.clone()) {
            Reply::Error(error) => Err(phrase!("refusal.redis", error)),
            _ => Ok(argv),
        }
    }

    /// Adds one step for the entries since the last cue.
    pub(super) fn tell(&mut self, beat: Beat) {
        self.cue(false, 1, Some(beat));
    }

    /// Gives the last cue something to tell beside its steps.
    pub(super) fn annotate(&mut self, beat: Beat) {
        if let Some(cue) = self.cues.last_mut() {
            cue.beat = Some(beat);
        }
    }

    pub(super) fn end_chapter(&mut self) {
        self.set_chapter_end(true);
    }

    pub(super) fn continue_chapter(&mut self) {
        self.set_chapter_end(false);
    }

    pub(super) fn beats(&self) -> impl DoubleEndedIterator<Item = &Beat> {
        self.cues.iter().filter_map(|cue| cue.beat.as_ref())
    }

    fn set_chapter_end(&mut self, ends: bool) {
        if let Some(cue) = self.cues.last_mut() {
            cue.ends_chapter = ends;
        }
    }

    fn cue(&mut self, is_stepped: bool, steps: u32, beat: Option<Beat>) {
        let entries = self.cues.last().map_or(0, |cue| cue.entries.end)..self.timeline.entries().len();
        self.cues.push(Cue {
            entries,
            is_stepped,
            first_step: self.step_count(),
            steps,
            ends_chapter: false,
            beat,
        });
    }
}
