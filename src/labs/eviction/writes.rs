//! New keys for a cache that is full, one write at a time.

use super::cache::{Cache, EVICTS, REFUSES, RUNS, Setup, name, text};
use super::{SAMPLES, SEED, is_repaired};
use crate::labs::{Field, Form, Refusal, Timeline};
use crate::reports::memory::{Look, Memory, Tile};
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::phrase;

pub const WRITES: Field = Field::whole("writes", "evict.writes", "6", 1, 12);
pub const TIMED: Field = Field::whole("timed", "evict.timed", "3", 0, SMALL_ROOM as i64);

const SMALL_ROOM: u32 = 12;
const LARGE_ROOM: u32 = 36;
const POOL_PLACES: usize = 16;

const SAMPLED: (Look, &str) = (Look::SAMPLED, "evict.key_sampled");
const GONE: (Look, &str) = (Look::GONE, "evict.key_gone");
const NEW: (Look, &str) = (Look::of(Mark::Good), "evict.key_new");

/// What an experiment marks in blue.
#[derive(Clone, Copy, PartialEq)]
enum Highlight {
    Nothing,
    /// So many of the first keys have a deadline.
    Timed(u32),
    /// The key that true LRU would evict next. The pool is shown too.
    Oldest,
}

struct Run {
    cache: Cache,
    highlight: Highlight,
    /// What stays in the pool after the last eviction.
    pool: Vec<String>,
}

impl Run {
    /// Fills the cache with a key a second, and goes on writing.
    fn play(setup: Setup, highlight: Highlight, writes: u32) -> Cache {
        let mut run = Self { cache: Cache::new(setup), highlight, pool: Vec::new() };
        for number in 0..setup.room {
            run.cache.set(&name('k', number), matches!(highlight, Highlight::Timed(timed) if number < timed));
            run.cache.timeline.now += 1000;
        }
        let panels = run.panels(run.tiles());
        run.cache.tell(phrase!("evict.is_full", room = setup.room, policy = setup.policy), 0, panels);
        for number in setup.room..setup.room + writes {
            run.write(&name('k', number));
            run.cache.timeline.now += 1000;
        }
        run.cache
    }

    fn write(&mut self, key: &str) {
        let mut before = self.tiles();
        let oldest = self.oldest();
        if !self.cache.set(key, false) {
            let why = if self.highlight == Highlight::Nothing { "evict.refused" } else { "evict.none_timed" };
            let panels = self.panels(before);
            return self.cache.tell(phrase!(why, key), REFUSES, panels);
        }

        if let Some(eviction) = self.cache.timeline.journal.head().last_eviction() {
            let victim = text(&eviction.victim);
            let sample: Vec<String> = eviction.sample.iter().map(text).collect();
            self.pool = eviction.pool.iter().map(text).collect();
            for tile in before.iter_mut().flatten() {
                if tile.name == victim {
                    tile.look = Look::GONE;
                }
                tile.look.is_sampled = sample.contains(&tile.name);
            }
            let how = if sample.contains(&victim) { "evict.from_sample" } else { "evict.from_pool" };
            let mut sentence = phrase!(how, key, count = sample.len(), victim);
            if self.highlight == Highlight::Oldest {
                let truth = if victim == oldest { "evict.as_true_lru" } else { "evict.unlike_true_lru" };
                sentence = phrase!(truth, sentence, oldest);
            }
            let panels = self.panels(before);
            self.cache.tell(sentence, EVICTS, panels);
        }

        let panels =
            self.panels(self.cache.tiles(&|held| if held == key { Mark::Good } else { self.mark(held) }));
        self.cache.tell(phrase!("evict.written", key), RUNS, panels);
    }

    /// No key is read, so it is the one that was written first.
    fn oldest(&self) -> String {
        self.cache.keys().min().cloned().unwrap_or_default()
    }

    fn mark(&self, key: &str) -> Mark {
        Mark::Answer.when(match self.highlight {
            Highlight::Nothing => false,
            Highlight::Timed(timed) => *key < *name('k', timed),
            Highlight::Oldest => key == self.oldest(),
        })
    }

    fn tiles(&self) -> Vec<Option<Tile>> {
        self.cache.tiles(&|key| self.mark(key))
    }

    fn panels(&self, tiles: Vec<Option<Tile>>) -> Vec<Panel> {
        const BLUE: Look = Look::of(Mark::Answer);
        const WITH_TIMED: [(Look, &str); 4] = [(BLUE, "evict.key_timed"), SAMPLED, GONE, NEW];
        const WITH_OLDEST: [(Look, &str); 4] = [(BLUE, "evict.key_oldest"), SAMPLED, GONE, NEW];
        let figures = Panel::figures(vec![
            Amount::count("evict.count_evicted", self.cache.evicted.len(), Mark::Plain),
            Amount::count("evict.count_refused", self.cache.refused, Mark::harm(self.cache.refused)),
        ]);
        match self.highlight {
            Highlight::Nothing => vec![self.cache.panel(tiles, &[SAMPLED, GONE, NEW]), figures],
            Highlight::Timed(_) => vec![self.cache.panel(tiles, &WITH_TIMED), figures],
            Highlight::Oldest => {
                let pool = self.pool_panel(&tiles);
                vec![self.cache.panel(tiles, &WITH_OLDEST).at(Spot::Column(5)), pool]
            }
        }
    }

    /// A key that was sampled twice is in the pool twice, and is drawn once.
    fn pool_panel(&self, held: &[Option<Tile>]) -> Panel {
        let mut tiles: Vec<Option<Tile>> = Vec::new();
        for key in &self.pool {
            let is_it = |tile: &&Tile| tile.name == *key && !tile.look.is_gone;
            if let Some(tile) = held.iter().flatten().find(is_it)
                && !tiles.iter().flatten().any(|tile| is_it(&tile))
            {
                tiles.push(Some(tile.clone()));
            }
        }
        tiles.resize(POOL_PLACES, None);
        Panel::new(&phrase!("evict.pool"), Body::Memory(Memory { tiles, legend: &[], gestures: Vec::new() }))
    }
}

pub fn full(form: &Form) -> Result<Timeline, Refusal> {
    compare(form, "noeviction", Highlight::Nothing, form.whole(&WRITES)?)
}

pub fn volatile(form: &Form) -> Result<Timeline, Refusal> {
    compare(form, "volatile-lru", Highlight::Timed(form.whole(&TIMED)?), 6)
}

/// A policy that may refuse writes, against one that may evict any key.
fn compare(
    form: &Form,
    policy: &'static str,
    highlight: Highlight,
    writes: u32,
) -> Result<Timeline, Refusal> {
    let setup = Setup { policy, room: SMALL_ROOM, samples: form.whole(&SAMPLES)?, seed: form.whole(&SEED)? };
    let strict = Run::play(setup, highlight, writes);
    let lenient = Run::play(Setup { policy: "allkeys-lru", ..setup }, highlight, writes);
    let sentence = |key, cache: &Cache| {
        phrase!(
            key,
            policy = cache.setup.policy,
            writes,
            refused = cache.refused,
            evicted = cache.evicted.len()
        )
    };
    let first = match strict.refused {
        0 => Finding::not_shown(sentence("evict.enough_timed", &strict), &[("timed", "3")]),
        _ => Finding::broken(sentence("evict.some_refused", &strict)),
    };
    let verdict = vec![first, Finding::sound(sentence("evict.none_refused", &lenient))];
    Ok(Timeline { verdict, ..if is_repaired(form) { lenient.timeline } else { strict.timeline } })
}

pub fn sampled(form: &Form) -> Result<Timeline, Refusal> {
    const COUNT: u32 = LARGE_ROOM / 2;
    let samples = form.whole(&SAMPLES)?;
    let setup = Setup { policy: "allkeys-lru", room: LARGE_ROOM, samples, seed: form.whole(&SEED)? };
    let [blind, chosen] =
        [1, samples].map(|samples| Run::play(Setup { samples, ..setup }, Highlight::Oldest, COUNT));
    // True LRU evicts the first keys, in their order.
    let mistakes = |cache: &Cache| cache.evicted.iter().filter(|key| **key >= name('k', COUNT)).count();
    let sentence = |key, cache| phrase!(key, samples, wrong = mistakes(cache), count = COUNT);
    let second = sentence("evict.with_samples", &chosen);
    let verdict = vec![
        Finding::broken(sentence("evict.with_one_sample", &blind)),
        if mistakes(&chosen) < mistakes(&blind) { Finding::sound(second) } else { Finding::broken(second) },
    ];
    Ok(Timeline { verdict, ..chosen.timeline })
}
