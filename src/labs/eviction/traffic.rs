//! An application's requests, some at a time, and how many of them the cache answers.

use super::cache::{Cache, RUNS, Setup, name};
use super::{SAMPLES, SEED, is_repaired};
use crate::engine::Millis;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Timeline};
use crate::reports::memory::Look;
use crate::reports::slide::{Amount, Body, Mark, Panel};
use crate::reports::verdict::Finding;
use crate::words::{Say, phrase};

pub const ROWS: Field = Field::whole("rows", "evict.rows", "96", 0, 200);
pub const BREAK: Field = Field::whole("break", "evict.break", "20", 10, 60);
pub const ROOM: Field = Field::whole("room", "evict.room", "36", 8, 60);
pub const TIMED_SHARE: Field = Field::whole("timed", "evict.timed_share", "100", 0, 100);
pub const POLICY: Field = Field::choice("policy", "evict.policy", &POLICIES);
const POLICIES: [(&str, &str); 10] = [
    ("allkeys-lru", ""),
    ("allkeys-lfu", ""),
    ("allkeys-lrm", ""),
    ("allkeys-random", ""),
    ("volatile-lru", ""),
    ("volatile-lfu", ""),
    ("volatile-lrm", ""),
    ("volatile-random", ""),
    ("volatile-ttl", ""),
    ("noeviction", ""),
];

const BETWEEN_REQUESTS: Millis = 100;
/// The popular keys, which are the first of those that start with this letter.
const POPULAR: char = 'p';
const FAVOURITES: u32 = 18;

const BLUE: (Look, &str) = (Look::of(Mark::Answer), "evict.key_popular");
const SCAN_LEGEND: [(Look, &str); 2] = [BLUE, (Look::of(Mark::Plain), "evict.key_row")];
const DECAY_LEGEND: [(Look, &str); 2] =
    [(Look::of(Mark::Answer), "evict.key_popular_now"), (Look::of(Mark::Plain), "evict.key_popular_once")];
const FREE_LEGEND: [(Look, &str); 2] = [BLUE, (Look::of(Mark::Plain), "evict.key_other")];

struct Run {
    cache: Cache,
    legend: &'static [(Look, &'static str)],
    /// Of a hundred keys, so many get a deadline.
    timed_share: u32,
}

impl Run {
    fn new(setup: Setup, legend: &'static [(Look, &'static str)]) -> Self {
        Self { cache: Cache::new(setup), legend, timed_share: 0 }
    }

    /// Sends the requests, with a step for each `batch` of them. Returns the hits.
    fn serve(&mut self, sentence: &'static str, letter: char, numbers: &[u32], batch: usize) -> u32 {
        let mut all_hits = 0;
        let mut sent = 0;
        for numbers in numbers.chunks(batch) {
            let evicted_before = self.cache.evicted.len();
            let mut hits = 0;
            for &number in numbers {
                self.cache.timeline.now += BETWEEN_REQUESTS;
                // The factor scatters the keys with a deadline among the popular and the rare.
                let is_timed = number * 37 % 100 < self.timed_share;
                hits += u32::from(self.cache.request(&name(letter, number), is_timed));
            }
            all_hits += hits;
            sent += numbers.len() as u32;
            let evicted = self.cache.evicted.len() - evicted_before;
            let panels = self.panels(all_hits, sent);
            self.cache.tell(phrase!(sentence, count = numbers.len(), hits, evicted), RUNS, panels);
        }
        all_hits
    }

    fn panels(&self, hits: u32, sent: u32) -> Vec<Panel> {
        let is_popular = |key: &str| key.starts_with(POPULAR) && *key < *name(POPULAR, FAVOURITES);
        let popular = self.cache.keys().filter(|key| is_popular(key)).count();
        let figures = vec![
            Amount::count("evict.count_popular", popular, Mark::Answer),
            Amount::count("evict.count_hits", hits, Mark::Plain),
            Amount::count("evict.count_misses", sent - hits, Mark::Plain),
        ];
        let tiles = self.cache.tiles(&|key| Mark::Answer.when(is_popular(key)));
        vec![self.cache.panel(tiles, self.legend), Panel::figures(figures)]
    }

    /// Each favourite so many times, in random order.
    fn favourites(&mut self, times: u32) -> Vec<u32> {
        let mut numbers: Vec<u32> = (0..FAVOURITES * times).map(|nth| nth % FAVOURITES).collect();
        self.cache.timeline.random.shuffle_front(&mut numbers, usize::MAX);
        numbers
    }
}

fn percent(hits: u32, requests: u32) -> u32 {
    (100 * hits + requests / 2) / requests
}

fn read(form: &Form, policy: &'static str, room: u32) -> Result<Setup, Refusal> {
    Ok(Setup { policy, room, samples: form.whole(&SAMPLES)?, seed: form.whole(&SEED)? })
}

pub fn scan(form: &Form) -> Result<Timeline, Refusal> {
    let rows: Vec<u32> = (0..form.whole(&ROWS)?).collect();
    let play = |policy| -> Result<(Timeline, u32), Refusal> {
        let mut run = Run::new(read(form, policy, 2 * FAVOURITES)?, &SCAN_LEGEND);
        let usual = run.favourites(8);
        run.serve("evict.usual", POPULAR, &usual, usual.len() / 2);
        run.serve("evict.scanning", 'r', &rows, 12);
        let again = run.favourites(1);
        let hits = run.serve("evict.usual_again", POPULAR, &again, again.len());
        Ok((run.cache.timeline, FAVOURITES - hits))
    };
    let (lru, lru_misses) = play("allkeys-lru")?;
    let (lfu, lfu_misses) = play("allkeys-lfu")?;
    let sentence = |key, misses| phrase!(key, misses, count = FAVOURITES);
    let first = match lru_misses {
        0 => Finding::not_shown(sentence("evict.scan_fits", 0), &[("rows", "96")]),
        _ => Finding::broken(sentence("evict.lru_flushed", lru_misses)),
    };
    let second = sentence("evict.lfu_after_scan", lfu_misses);
    let is_better = lfu_misses < lru_misses || lfu_misses == 0;
    let verdict = vec![first, if is_better { Finding::sound(second) } else { Finding::broken(second) }];
    Ok(Timeline { verdict, ..if is_repaired(form) { lfu } else { lru } })
}

pub fn decay(form: &Form) -> Result<Timeline, Refusal> {
    let minutes = form.whole(&BREAK)?;
    let play = |decay_minutes: u32| -> Result<(Timeline, u32), Refusal> {
        let mut run = Run::new(read(form, "allkeys-lfu", FAVOURITES + 6)?, &DECAY_LEGEND);
        // A low factor lets a short run take the counters high.
        run.cache.timeline.send(argv!["CONFIG", "SET", "lfu-decay-time", decay_minutes, "lfu-log-factor", 1]);
        let old = run.favourites(20);
        run.serve("evict.old_favourites", 'o', &old, old.len() / 2);

        run.cache.timeline.now += Millis::from(minutes) * 60_000;
        let sentence = if decay_minutes == 0 { "evict.break_kept" } else { "evict.break_decayed" };
        let panels = run.panels(0, 0);
        run.cache.tell(phrase!(sentence, minutes), usize::MAX, panels);

        let new = run.favourites(8);
        let hits = run.serve("evict.new_favourites", POPULAR, &new, FAVOURITES as usize);
        Ok((run.cache.timeline, percent(hits, new.len() as u32)))
    };
    let (kept, kept_rate) = play(0)?;
    let (decayed, decayed_rate) = play(1)?;
    let verdict = vec![
        Finding::broken(phrase!("evict.without_decay", rate = kept_rate)),
        Finding::sound(phrase!("evict.with_decay", rate = decayed_rate)),
    ];
    Ok(Timeline { verdict, ..if is_repaired(form) { decayed } else { kept } })
}

pub fn play_freely(form: &Form) -> Result<Timeline, Refusal> {
    const REQUESTS: u32 = 400;
    const KEYS: u32 = 200;
    let chosen = read(form, form.choice(&POLICY), form.whole(&ROOM)?)?;
    let mut shown = Timeline::for_lab(chosen.seed);
    // Each bound is drawn by the one before, which favours low numbers.
    let numbers: Vec<u32> =
        (0..REQUESTS).map(|_| (0..3).fold(KEYS - 1, |most, _| shown.random.below(most + 1))).collect();

    let bar = |name: &dyn Say, rate: u32, mark| Amount::new(name, rate.into(), &format!("{rate}%"), mark);
    let exact = percent(true_lru_hits(&numbers, chosen.room), REQUESTS);
    let mut bars = vec![bar(&phrase!("evict.true_lru"), exact, Mark::Faint)];
    let mut verdict = vec![Finding::fact(phrase!("evict.exact_rate", rate = exact))];
    for (policy, _) in POLICIES {
        if policy != chosen.policy && !policy.starts_with("allkeys") {
            continue;
        }
        let timed_share = form.whole(&TIMED_SHARE)?;
        let mut run = Run { timed_share, ..Run::new(Setup { policy, ..chosen }, &FREE_LEGEND) };
        let rate = percent(run.serve("evict.mixed", POPULAR, &numbers, 25), REQUESTS);
        bars.push(bar(&policy, rate, Mark::Active.when(policy == chosen.policy)));
        if policy == chosen.policy {
            let Cache { timeline, evicted, refused, .. } = run.cache;
            let sentence = phrase!("evict.own_rate", policy, rate, evicted = evicted.len(), refused);
            verdict.insert(0, if refused > 0 { Finding::broken(sentence) } else { Finding::fact(sentence) });
            shown = timeline;
        }
    }
    shown.add_evidence(Panel::new(&phrase!("evict.rates"), Body::Bars(bars)));
    Ok(Timeline { verdict, ..shown })
}

/// A model, since Redis has no such policy: all keys in a list, in the order of their last use.
fn true_lru_hits(numbers: &[u32], room: u32) -> u32 {
    let mut list: Vec<u32> = Vec::new();
    let mut hits = 0;
    for &number in numbers {
        if list.len() == room as usize {
            list.remove(0);
        }
        hits += u32::from(list.contains(&number));
        list.retain(|held| *held != number);
        list.push(number);
    }
    hits
}
