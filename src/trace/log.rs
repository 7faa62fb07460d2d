//! Where the events of one command are collected, up to a cap.

use std::cell::{Cell, RefCell};

use super::data::{Contents, Effect};
use super::{ClientDid, ClientEvent, Edition, Event, Logged, Tracer};

/// Past either cap a recording ends with "n steps skipped".
const MAX_STEPS: u32 = 1200;
const MAX_EVENTS: usize = 20_000;
/// So many effects of one command get steps of their own at the Data level.
const MAX_EFFECTS: usize = 12;

/// An effect as a command reports it. The recorder makes a step of it when the command is done.
pub struct Reported {
    pub key: Option<u16>,
    pub effect: Effect,
    /// Of that key, just after.
    pub contents: Option<Contents>,
    /// How many events had been logged by then.
    pub events: usize,
}

/// It is written through shared references, so that several keys can report to it at once.
#[derive(Default)]
pub struct Log {
    /// That of the engine that writes to it.
    pub edition: Cell<Edition>,
    events: RefCell<Vec<Logged>>,
    steps: Cell<u32>,
    is_cut_short: Cell<bool>,
    /// The steps since it was cut short.
    skipped: Cell<u32>,
    /// Those of the command under way.
    effects: RefCell<Vec<Reported>>,
    effects_left_out: Cell<u32>,
    is_deaf_to_effects: Cell<bool>,
}

impl Log {
    /// A tracer for the events of one key, or for those of none.
    pub fn tracer(&self, key: Option<u16>) -> Tracer<'_> {
        Tracer::new(self, key)
    }

    /// Stops recording; what follows is only counted.
    pub fn cut_short(&self) {
        self.is_cut_short.set(true);
    }

    /// The events, and the number of steps that did not fit.
    pub fn finish(self) -> (Vec<Logged>, u32) {
        // 0 would say that the events are complete, even if those that were lost were no steps.
        let skipped = if self.is_cut_short.get() { self.skipped.get().max(1) } else { 0 };
        (self.events.into_inner(), skipped)
    }

    pub fn event_count(&self) -> usize {
        self.events.borrow().len()
    }

    /// The offsets of the bits that the events from this one on are about.
    pub fn touched_bits(&self, first_event: usize) -> Vec<u32> {
        const MOST: usize = 8;
        let events = self.events.borrow();
        let touched = events[first_event..].iter().filter_map(|logged| match &logged.event {
            Event::Text(event) => event.bits(),
            _ => None,
        });
        touched.take(MOST).flat_map(|(first, last)| [first, last]).collect()
    }

    /// An effect for each of the first messages that the events from this one on tell of.
    pub fn publications(&self, first_event: usize) -> Vec<Effect> {
        let mut effects = Vec::new();
        for logged in &self.events.borrow()[first_event..] {
            if let Event::Client(ClientEvent { did: ClientDid::Publish(message), .. }) = &logged.event
                && effects.len() < MAX_EFFECTS
            {
                effects.push(Effect::Published(message.clone()));
            }
        }
        effects
    }

    /// The effects since the last call, and how many more there were.
    pub fn take_effects(&self) -> (Vec<Reported>, u32) {
        (self.effects.take(), self.effects_left_out.take())
    }

    pub fn refuse_effects(&self) {
        self.is_deaf_to_effects.set(true);
    }

    /// Whether one more effect is to be kept. One that is not is counted.
    pub(super) fn admit_effect(&self) -> bool {
        let has_room = !self.is_deaf_to_effects.get() && self.effects.borrow().len() < MAX_EFFECTS;
        if !has_room {
            self.effects_left_out.update(|count| count + 1);
        }
        has_room
    }

    pub(super) fn push_effect(&self, key: Option<u16>, effect: Effect, contents: Option<Contents>) {
        self.effects.borrow_mut().push(Reported { key, effect, contents, events: self.event_count() });
    }

    /// Whether one more event is to be kept. A step that is not is counted.
    pub(super) fn admit(&self, is_step: bool) -> bool {
        if self.steps.get() >= MAX_STEPS || self.events.borrow().len() >= MAX_EVENTS {
            self.cut_short();
        }
        if self.is_cut_short.get() && is_step {
            self.skipped.update(|skipped| skipped + 1);
        }
        !self.is_cut_short.get()
    }

    /// Cold, so that the compiler lays the structures' loops out for running untraced.
    #[cold]
    pub(super) fn push(&self, logged: Logged) {
        if logged.is_step {
            self.steps.update(|steps| steps + 1);
        }
        self.events.borrow_mut().push(logged);
    }
}
