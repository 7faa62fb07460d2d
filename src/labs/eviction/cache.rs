//! A Redis with room for so many keys, and its picture.

use crate::engine::{Argv, Engine, Recorder, Reply};
use crate::labs::Timeline;
use crate::labs::timeline::{LAB_START, argv};
use crate::reports::memory::{Look, Memory, Tile};
use crate::reports::slide::{Body, Mark, Panel};
use crate::structures::Bytes;
use crate::words::{Phrase, phrase};

/// A deadline takes 8 bytes, so with these values all keys weigh the same.
const TIMED_VALUE: &str = "for-some-time";
const LASTING_VALUE: &str = "kept-without-deadline";
const LIFETIME_SECONDS: u32 = 3600;

/// Lines of the pseudocode.
pub const EVICTS: usize = 3;
pub const REFUSES: usize = 4;
pub const RUNS: usize = 5;

/// Names are of one length too.
pub fn name(letter: char, number: u32) -> String {
    format!("{letter}{:03}", number + 1)
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub policy: &'static str,
    /// Memory is over its limit with so many keys.
    pub room: u32,
    pub samples: u32,
    pub seed: u32,
}

pub struct Cache {
    pub timeline: Timeline,
    pub setup: Setup,
    /// The key in each place of the picture. A new key takes the place of the one that has made room.
    places: Vec<Option<String>>,
    pub evicted: Vec<String>,
    pub refused: u32,
}

fn write(key: &str, is_timed: bool) -> Argv {
    match is_timed {
        true => argv!["SET", key, TIMED_VALUE, "EX", LIFETIME_SECONDS],
        false => argv!["SET", key, LASTING_VALUE],
    }
}

pub fn text(key: &Bytes) -> String {
    String::from_utf8_lossy(key).into()
}

impl Cache {
    pub fn new(setup: Setup) -> Self {
        let mut scales = Engine::new(1, LAB_START);
        scales.call(&write(&name('k', 0), false));
        let key_bytes = scales.call(&argv!["MEMORY", "USAGE", name('k', 0)]).whole();
        let limit = key_bytes * i64::from(setup.room) - 1;

        let mut timeline = Timeline::for_lab(setup.seed);
        timeline.send(argv!["CONFIG", "SET", "maxmemory", limit, "maxmemory-policy", setup.policy]);
        timeline.send(argv!["CONFIG", "SET", "maxmemory-samples", setup.samples]);
        Self { timeline, setup, places: vec![None; setup.room as usize], evicted: Vec::new(), refused: 0 }
    }

    /// Any command may evict a key.
    fn send(&mut self, argv: Argv) -> Reply {
        let reply = self.timeline.send(argv);
        let engine = self.timeline.journal.head();
        if let Some(eviction) = engine.last_eviction()
            && engine.keyspace().key_info(&eviction.victim).is_none()
            && let Some(place) = self.place_of(&text(&eviction.victim))
        {
            self.evicted.extend(self.places[place].take());
        }
        reply
    }

    fn place_of(&self, key: &str) -> Option<usize> {
        self.places.iter().position(|held| held.as_deref() == Some(key))
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.places.iter().flatten()
    }

    /// Writes a key that is not there. False if Redis refuses.
    pub fn set(&mut self, key: &str, is_timed: bool) -> bool {
        if matches!(self.send(write(key, is_timed)), Reply::Error(_)) {
            self.refused += 1;
            return false;
        }
        if let Some(free) = self.places.iter_mut().find(|place| place.is_none()) {
            *free = Some(key.into());
        }
        true
    }

    /// What an application does: it asks the cache, and after a miss puts in what its database gave.
    /// True for a hit.
    pub fn request(&mut self, key: &str, is_timed: bool) -> bool {
        let is_hit = self.send(argv!["GET", key]) != Reply::Nil;
        if !is_hit {
            self.set(key, is_timed);
        }
        is_hit
    }

    /// Each key with the figure that the policy goes by.
    pub fn tiles(&self, mark: &dyn Fn(&str) -> Mark) -> Vec<Option<Tile>> {
        let mut engine = self.timeline.journal.head().clone();
        engine.advance_to(self.timeline.now, &Recorder::off());
        let unit = self.figure_words().map(|(_, unit)| unit);
        let tile = |key: &String| {
            let figure = engine.eviction_figure(key.as_bytes());
            let note = unit.zip(figure).map(|(unit, figure)| phrase!(unit, figure));
            Tile { name: key.clone(), note, look: Look::of(mark(key)) }
        };
        self.places.iter().map(|place| place.as_ref().map(tile)).collect()
    }

    /// The translation keys of the picture's title and of a key's figure, if the policy goes by one.
    fn figure_words(&self) -> Option<(&'static str, &'static str)> {
        Some(match self.setup.policy.split_once('-')?.1 {
            "lru" => ("evict.title_idle", "evict.seconds"),
            "lrm" => ("evict.title_unchanged", "evict.seconds"),
            "lfu" => ("evict.title_counter", "evict.count"),
            "ttl" => ("evict.title_left", "evict.seconds"),
            _ => return None,
        })
    }

    pub fn panel(&self, tiles: Vec<Option<Tile>>, legend: &'static [(Look, &'static str)]) -> Panel {
        let title = self.figure_words().map_or("evict.title", |(title, _)| title);
        Panel::new(&phrase!(title), Body::Memory(Memory { tiles, legend, gestures: Vec::new() }))
    }

    pub fn tell(&mut self, sentence: Phrase, line: usize, panels: Vec<Panel>) {
        self.timeline.present(sentence, ("evict.code", line), panels);
    }
}
