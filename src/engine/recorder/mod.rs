//! Turns what a command reports into a recording.

mod data;

use std::cell::RefCell;
use std::rc::Rc;

use super::Engine;
use super::keyspace::{Keyspace, Slot};
use super::value::Value;
use crate::trace::data::{KeyState, Window};
use crate::trace::{Edition, Focus, Folded, KeyRecord, Log, Recording, Tracer};
use data::DataSteps;

/// A recording is cut short at the first key past this many.
const MAX_KEYS: usize = 32;

struct Touched {
    database: u8,
    name: Vec<u8>,
    /// Holding it makes the command copy the pages that it writes, and nothing more.
    before: Option<Slot>,
    /// Set if the record was closed before the command's end.
    after: Option<Rc<Value>>,
    /// By the command under way, which in a transaction or a script is one of several.
    is_used: bool,
    is_changed: bool,
}

impl Touched {
    fn is_open_for(&self, database: u8, key: &[u8]) -> bool {
        self.database == database && self.name == key && self.after.is_none()
    }

    fn state(&self, engine: &Engine, window: &Window) -> KeyState {
        engine.key_state(self.database, &self.name, window)
    }

    /// Its state now, without the contents.
    fn outline(&self, engine: &Engine) -> KeyState {
        Slot::outline(engine.database(self.database).get(&self.name), self.database, &self.name)
    }

    fn state_before(&self, window: &Window) -> KeyState {
        Slot::state(self.before.as_ref(), self.database, &self.name, window)
    }
}

pub struct Recorder {
    log: Option<Log>,
    touched: RefCell<Vec<Touched>>,
    data: RefCell<DataSteps>,
}

impl Recorder {
    pub fn on() -> Self {
        Self { log: Some(Log::default()), ..Self::off() }
    }

    pub fn off() -> Self {
        Self { log: None, touched: RefCell::default(), data: RefCell::default() }
    }

    pub(super) fn set_edition(&self, edition: Edition) {
        if let Some(log) = &self.log {
            log.edition.set(edition);
        }
    }

    /// Must be called before the key changes.
    pub(super) fn tracer(&self, database: u8, key: &[u8], keyspace: &Keyspace) -> Tracer<'_> {
        let Some(log) = &self.log else { return Tracer::OFF };
        let mut touched = self.touched.borrow_mut();
        let index =
            touched.iter().position(|known| known.is_open_for(database, key)).unwrap_or(touched.len());
        if index == MAX_KEYS {
            log.cut_short();
        } else if index == touched.len() {
            let before = keyspace.get(key).cloned();
            touched.push(Touched {
                database,
                name: key.to_vec(),
                before,
                after: None,
                is_used: true,
                is_changed: false,
            });
        } else {
            touched[index].is_used = true;
        }
        log.tracer(Some(index as u16))
    }

    pub(super) fn keyless_tracer(&self) -> Tracer<'_> {
        self.log.as_ref().map_or(Tracer::OFF, |log| log.tracer(None))
    }

    #[inline]
    pub(super) fn note_change(&self, database: u8, key: &[u8]) {
        if self.log.is_some()
            && let Some(touched) = self
                .touched
                .borrow_mut()
                .iter_mut()
                .rfind(|known| known.database == database && known.name == key)
        {
            touched.is_changed = true;
        }
    }

    /// Called after each command and each expiry, to make its steps for the Data level.
    #[inline]
    pub(super) fn settle(&self, command: &'static str, engine: &Engine) {
        if let Some(log) = &self.log {
            self.data.borrow_mut().settle(command, log, &mut self.touched.borrow_mut(), engine);
        }
    }

    /// For a key that has just got a large value from elsewhere. Further work on it starts a new
    /// record, whose before-image can show the parts that this work touches.
    pub(super) fn close(&self, database: u8, key: &[u8], value: &Rc<Value>) {
        if let Some(touched) =
            self.touched.borrow_mut().iter_mut().find(|known| known.is_open_for(database, key))
        {
            touched.after = Some(Rc::clone(value));
        }
    }

    /// The events alone, for callers that draw nothing.
    pub fn into_events(self) -> Recording {
        let (events, skipped) = self.log.map(Log::finish).unwrap_or_default();
        Recording { keys: Vec::new(), events, skipped, data: self.data.into_inner().into_bare() }
    }

    /// `engine` is the one that ran the command, as the command left it.
    pub fn finish(self, engine: &Engine) -> Recording {
        let touched = self.touched.take();
        let mut recording = self.into_events();
        DataSteps::complete(&mut recording.data, &touched, engine);
        for (index, Touched { database, name, before, after, .. }) in (0..).zip(touched) {
            let events = || recording.events.iter().filter(|logged| logged.key == Some(index));
            let before = before.map(|slot| slot.value.view(&Focus::touched_by(events())));
            // The after-view is read from the real value, at the places that the events lead to.
            let focus = match Folded::new(before.clone(), events()).view {
                Some(folded) if recording.skipped == 0 => Focus::shown_in(&folded.image),
                _ => Focus::default(),
            };
            let after = after.as_ref().or(engine.database(database).get(&name).map(|slot| &slot.value));
            recording.keys.push(KeyRecord {
                database,
                before,
                after: after.map(|value| value.view(&focus)),
                name,
            });
        }
        recording
    }
}
