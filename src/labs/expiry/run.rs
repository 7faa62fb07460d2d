//! Writes the keys, lets time pass, and tells what falls due and what each cycle finds.

use super::picture::{self, Scene};
use crate::engine::{Millis, Reply};
use crate::journal::Input;
use crate::labs::Timeline;
use crate::labs::timeline::{LAB_START, argv};
use crate::structures::Bytes;
use crate::words::{Phrase, phrase};

pub const SECOND: Millis = 1000;
const MINUTE: Millis = 60 * SECOND;
/// The lifetime of the keys that do not expire during a run.
const LONG_SECONDS: u32 = 3600;

/// Lines of the pseudocode.
const ON_TOUCH: usize = 1;
const DELETES: usize = 4;
const AGAIN: usize = 5;
const NO_LINE: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Setup {
    pub keys: u32,
    /// So many of them live for a second, and up to `spread` seconds more.
    pub expiring: u32,
    pub spread: u32,
    /// So many are read once all have expired.
    pub reads: u32,
    pub is_sampling: bool,
    pub hz: Millis,
    pub effort: u32,
    /// Each round of a cycle is a step, rather than the whole cycle.
    pub shows_rounds: bool,
    pub takes_clicks: bool,
}

impl Setup {
    pub const USUAL: Self = Self {
        keys: 0,
        expiring: 0,
        spread: 0,
        reads: 0,
        is_sampling: true,
        hz: 10,
        effort: 1,
        shows_rounds: true,
        takes_clicks: false,
    };
}

/// The numbers of a run, all from DBSIZE and the deadlines that the lab has set.
#[derive(Default)]
pub struct Tally {
    /// How many keys each cycle has removed.
    pub removed: Vec<i64>,
    /// When the last of them ran.
    pub last_cycle_at: Millis,
    /// The seconds at each step, and the keys that were overdue.
    pub overdue: Vec<(f64, f64)>,
}

/// A run that has come to its end.
pub struct Played {
    pub timeline: Timeline,
    pub setup: Setup,
    pub tally: Tally,
    /// The expired keys that are in memory a minute later.
    pub left: i64,
}

impl Played {
    pub fn of(setup: Setup) -> Self {
        let mut timeline = Timeline::for_lab(1);
        let mut run = Run::new(&mut timeline, setup);
        run.begin();
        run.pass_until(LAB_START + MINUTE);
        for key in 0..setup.reads as usize {
            run.timeline.now += SECOND / 4;
            run.read(key);
        }
        let tally = std::mem::take(&mut run.tally);
        run.timeline.now = LAB_START + MINUTE;
        let left = run.count_keys() - i64::from(setup.keys - setup.expiring);
        run.tell(phrase!("expiry.end", left), NO_LINE, Scene::default());
        Self { timeline, setup, tally, left }
    }
}

pub struct Run<'a> {
    pub timeline: &'a mut Timeline,
    pub setup: Setup,
    /// The deadline of each key that is in memory at the step being told.
    pub held: Vec<Option<Millis>>,
    tally: Tally,
}

pub fn name(key: usize) -> String {
    format!("k{}", key + 1)
}

fn number_of(name: &Bytes) -> Option<usize> {
    str::from_utf8(&name[1..]).ok()?.parse::<usize>().ok()?.checked_sub(1)
}

impl<'a> Run<'a> {
    pub fn new(timeline: &'a mut Timeline, setup: Setup) -> Self {
        let mut run = Self { timeline, setup, held: Vec::new(), tally: Tally::default() };
        run.held = run.in_memory();
        run
    }

    /// It asks the engine, since a command that named an overdue key would remove it.
    fn in_memory(&self) -> Vec<Option<Millis>> {
        let keyspace = self.timeline.journal.head().keyspace();
        (0..self.setup.keys as usize).map(|key| keyspace.key_info(name(key).as_bytes())?.expires_at).collect()
    }

    pub fn is_overdue(&self, key: usize) -> bool {
        self.held[key].is_some_and(|deadline| deadline < self.timeline.now)
    }

    pub fn first_overdue(&self) -> Option<usize> {
        (0..self.held.len()).find(|key| self.is_overdue(*key))
    }

    pub fn overdue_count(&self) -> usize {
        (0..self.held.len()).filter(|key| self.is_overdue(*key)).count()
    }

    pub fn held_count(&self) -> usize {
        self.held.iter().flatten().count()
    }

    fn count_keys(&mut self) -> i64 {
        self.timeline.send(argv!["DBSIZE"]).whole()
    }

    pub fn begin(&mut self) {
        let Setup { keys, expiring, spread, .. } = self.setup;
        self.timeline.send(argv!["DEBUG", "SET-ACTIVE-EXPIRE", u8::from(self.setup.is_sampling)]);
        self.timeline.send(argv![
            "CONFIG",
            "SET",
            "hz",
            self.setup.hz,
            "active-expire-effort",
            self.setup.effort
        ]);
        let mut writes = Vec::new();
        for key in 0..keys {
            // Those that expire are spread evenly among the others.
            let earlier = key * expiring / keys;
            let expires = (key + 1) * expiring / keys > earlier;
            let seconds = if expires { 1 + earlier % (spread + 1) } else { LONG_SECONDS };
            writes.push(argv!["SET", name(key as usize), "data", "EX", seconds]);
        }
        self.timeline.load(writes);
        self.held = self.in_memory();

        let last = 1 + spread.min(expiring - 1);
        let lifetime = phrase!(if last == 1 { "expiry.one_second" } else { "expiry.some_seconds" }, last);
        let sentence = if expiring == keys { "expiry.start_all" } else { "expiry.start_some" };
        self.tell(phrase!(sentence, keys, expiring, lifetime), NO_LINE, Scene::default());
    }

    pub fn wait(&mut self, millis: Millis) {
        let end = self.timeline.now + millis;
        self.pass_until(end);
        if self.timeline.now < end {
            self.timeline.now = end;
            let held = self.count_keys();
            self.tell(phrase!("expiry.nothing", held), NO_LINE, Scene::default());
        }
    }

    /// Leaves the clock at the last thing that happens by then.
    fn pass_until(&mut self, end: Millis) {
        loop {
            let now = self.timeline.now;
            let due = self.held.iter().flatten().map(|deadline| deadline + 1).filter(|at| *at > now).min();
            let period = SECOND / self.setup.hz;
            let cycle = now - now % period + period;
            let has_work = self.setup.is_sampling && self.first_overdue().is_some();
            if has_work && cycle <= end && due.is_none_or(|due| cycle < due) {
                self.run_cycle(cycle);
            } else if let Some(due) = due.filter(|due| *due <= end) {
                let overdue_before = self.overdue_count();
                self.timeline.now = due;
                let count = self.overdue_count() - overdue_before;
                let held = self.count_keys();
                self.tell(phrase!("expiry.falls_due", count, held), NO_LINE, Scene::default());
            } else {
                return;
            }
        }
    }

    fn run_cycle(&mut self, at: Millis) {
        self.timeline.now = at;
        self.timeline.prepare(Input::Wait);
        let removed = self.held_count() as i64 - self.count_keys();
        self.tally.removed.push(removed);
        self.tally.last_cycle_at = at;

        let mut rounds: Vec<Vec<usize>> = Vec::new();
        for round in self.timeline.journal.head().last_cycle().rounds.iter().filter(|keys| !keys.is_empty()) {
            rounds.push(round.iter().filter_map(number_of).collect());
        }
        if self.setup.shows_rounds {
            let count = rounds.len();
            for (nth, sampled) in rounds.into_iter().enumerate() {
                self.tell_round(sampled, nth + 1 == count);
            }
        } else {
            let scene = self.take_overdue(rounds.concat());
            self.tell(phrase!("expiry.cycle", rounds = rounds.len(), removed), DELETES, scene);
        }
        self.held = self.in_memory();
    }

    fn tell_round(&mut self, sampled: Vec<usize>, is_last: bool) {
        let scene = self.take_overdue(sampled);
        let count = scene.sampled.len();
        let expired = scene.gone.len();
        let sentence = match (is_last, expired) {
            (false, _) => "expiry.round_again",
            (true, 0) => "expiry.round_none",
            _ if self.held_count() == 0 => "expiry.round_all",
            _ => "expiry.round_enough",
        };
        let line = if is_last { DELETES } else { AGAIN };
        self.tell(phrase!(sentence, count, expired, percent = 100 * expired / count), line, scene);
    }

    fn take_overdue(&mut self, sampled: Vec<usize>) -> Scene {
        let mut gone = Vec::new();
        for &key in &sampled {
            if self.is_overdue(key) {
                self.held[key] = None;
                gone.push(key);
            }
        }
        Scene { sampled, gone }
    }

    pub fn read(&mut self, key: usize) {
        let reply = self.timeline.send(argv!["GET", name(key)]);
        let scene = self.take_overdue(vec![key]);
        let sentence = match reply {
            Reply::Nil if scene.gone.is_empty() => "expiry.read_missing",
            Reply::Nil => "expiry.read_overdue",
            _ => "expiry.read_alive",
        };
        self.tell(phrase!(sentence, key = name(key)), ON_TOUCH, scene);
    }

    fn tell(&mut self, what: Phrase, line: usize, scene: Scene) {
        let seconds = (self.timeline.now - LAB_START) as f64 / SECOND as f64;
        self.tally.overdue.push((seconds, self.overdue_count() as f64));
        let panels = picture::panels(self, &scene);
        self.timeline.present(phrase!("expiry.at", seconds, what), ("expiry.code", line), panels);
    }
}
