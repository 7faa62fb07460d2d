//! Turns what a command reports into a recording.

use std::cell::RefCell;
use std::rc::Rc;

use super::Engine;
use super::keyspace::Keyspace;
use super::value::Value;
use crate::trace::{Focus, Folded, KeyRecord, Log, Recording, Tracer};

/// A recording is cut short at the first key past this many.
const MAX_KEYS: usize = 32;

struct Touched {
    name: Vec<u8>,
    /// Holding it makes the command copy the pages that it writes, and nothing more.
    before: Option<Rc<Value>>,
}

pub struct Recorder {
    log: Option<Log>,
    touched: RefCell<Vec<Touched>>,
}

impl Recorder {
    pub fn on() -> Self {
        Self { log: Some(Log::default()), ..Self::off() }
    }

    pub fn off() -> Self {
        Self { log: None, touched: RefCell::default() }
    }

    /// Must be called before the key changes.
    pub(super) fn tracer(&self, key: &[u8], keyspace: &Keyspace) -> Tracer<'_> {
        let Some(log) = &self.log else { return Tracer::OFF };
        let mut touched = self.touched.borrow_mut();
        let index = touched.iter().position(|known| known.name == key).unwrap_or(touched.len());
        if index == MAX_KEYS {
            log.cut_short();
        } else if index == touched.len() {
            let before = keyspace.get(key).map(|slot| Rc::clone(&slot.value));
            touched.push(Touched { name: key.to_vec(), before });
        }
        log.tracer(index as u16)
    }

    /// The events alone, for callers that draw nothing.
    pub fn into_events(self) -> Recording {
        let (events, skipped) = self.log.map(Log::finish).unwrap_or_default();
        Recording { keys: Vec::new(), events, skipped }
    }

    /// `engine` is the one that ran the command, as the command left it.
    pub fn finish(self, engine: &Engine) -> Recording {
        let touched = self.touched.take();
        let mut recording = self.into_events();
        for (index, Touched { name, before }) in (0..).zip(touched) {
            let events = || recording.events.iter().filter(|logged| logged.key == index);
            let before = before.map(|value| value.view(&Focus::touched_by(events())));
            // The after-view is read from the real value, at the places that the events lead to.
            let focus = match Folded::new(before.clone(), events()).view {
                Some(folded) if recording.skipped == 0 => Focus::shown_in(&folded.image),
                _ => Focus::default(),
            };
            let after = engine.keyspace.get(&name).map(|slot| slot.value.view(&focus));
            recording.keys.push(KeyRecord { name, before, after });
        }
        recording
    }
}
