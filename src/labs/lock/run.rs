//! The clients and the lock, a second at a time.

use super::client::{Client, Phase};
use super::{CRASH, FREEZE, picture};
use crate::engine::Millis;
use crate::labs::Timeline;
use crate::labs::faults::PressedFaults;
use crate::labs::timeline::{LAB_START, argv};
use crate::reports::schedule::{Kind, Track};
use crate::reports::slide::{Code, Mark, Slide};
use crate::words::{Phrase, phrase};

pub const LOCK: &str = "lock";
pub const TICKETS: &str = "tickets";
pub const NAMES: [&str; 3] = ["Ana", "Bo", "Cai"];
/// A key expires only once its deadline is past, so the clients come a millisecond late each second.
const SECOND: Millis = 1001;
/// A run ends when the lock has been stuck for so many seconds.
const PATIENCE: u32 = 6;

/// Each has the repairs of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Design {
    Bare,
    ThenExpire,
    Atomic,
    CheckThenDelete,
    Script,
    Renewed,
    Fenced,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mishap {
    Crash,
    Freeze,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    JustLocked,
    MidJob,
    AboutToDelete,
}

/// Its times are in seconds.
#[derive(Clone, Copy)]
pub struct Setup {
    pub design: Design,
    pub clients: usize,
    pub lease: u32,
    /// How long the first client's job takes.
    pub work: u32,
    /// How long a freeze lasts.
    pub pause: u32,
    /// What happens to the first client without a press.
    pub mishap: Option<(Moment, Mishap)>,
    pub takes_clicks: bool,
}

/// What happened, and its line in the design's code.
pub type Event = (Phrase, usize);

pub struct Run {
    pub setup: Setup,
    pub timeline: Timeline,
    pub now: u32,
    pub clients: Vec<Client>,
    /// Whose name the lock held after the last event.
    pub holder: Option<String>,
    /// Who has held it, and until when each lease was to last.
    pub lock_track: Track,
    stuck_for: u32,
}

impl Run {
    pub fn play(setup: Setup, faults: PressedFaults) -> Self {
        let mut run = Self {
            setup,
            timeline: Timeline::with_faults(1, faults),
            now: 0,
            clients: (0..setup.clients).map(|nth| Client::new(nth, setup)).collect(),
            holder: None,
            lock_track: Track::new(&phrase!("lock.the_lock")),
            stuck_for: 0,
        };
        run.timeline.send(argv!["HSET", TICKETS, "sold", 0]);
        run.present((phrase!("lock.start", count = setup.clients), usize::MAX));
        loop {
            run.pass_second();
            let is_over = run.clients.iter().all(|client| matches!(client.phase, Phase::Done | Phase::Dead));
            if is_over || run.stuck_for >= PATIENCE {
                break;
            }
            run.now += 1;
            run.timeline.now = LAB_START + Millis::from(run.now) * SECOND;
        }
        run.tell((phrase!("lock.end", sales = run.sales(), counter = run.counter()), usize::MAX));
        run
    }

    pub fn sales(&self) -> i64 {
        self.clients.iter().filter(|client| client.has_sold).count() as i64
    }

    pub fn counter(&self) -> i64 {
        self.timeline.peek(argv!["HGET", TICKETS, "sold"]).whole()
    }

    /// The lock's lease, rounded up to seconds. `None` if it has none.
    pub fn seconds_left(&self) -> Option<u32> {
        let millis = u32::try_from(self.timeline.peek(argv!["PTTL", LOCK]).whole()).ok()?;
        Some(millis.div_ceil(1000))
    }

    fn pass_second(&mut self) {
        let steps_before = self.timeline.step_count();
        for client in &mut self.clients {
            client.begin_second(self.now);
        }
        if let Some(name) = self.holder.clone().filter(|_| self.read_holder().is_none()) {
            self.tell((phrase!("lock.expires", name), usize::MAX));
        }
        self.strike();
        // Whoever frees the lock comes before those who wait for it.
        for waits in [false, true] {
            for nth in 0..self.clients.len() {
                if (self.clients[nth].phase == Phase::Waiting) != waits {
                    continue;
                }
                while let Some(event) = self.clients[nth].next_event(&mut self.timeline, self.now) {
                    self.tell(event);
                }
            }
        }

        let left = self.seconds_left();
        let holder = self.clients.iter().find(|client| self.holder.as_deref() == Some(client.name));
        let is_stuck = left.is_none() && holder.is_some_and(|holder| holder.phase == Phase::Dead);
        self.stuck_for += u32::from(is_stuck);
        if self.timeline.step_count() == steps_before {
            let what = match (&self.holder, left) {
                (None, _) => phrase!("lock.nobody_holds"),
                (Some(name), Some(left)) => phrase!("lock.still_held", name, left),
                (Some(name), None) => phrase!("lock.held_for_ever", name),
            };
            self.tell((what, usize::MAX));
        }
    }

    /// Sets off the faults that were pressed: at the client that was clicked, or else at the lock's holder.
    fn strike(&mut self) {
        let due = self.timeline.due_faults();
        for (action, mishap) in [(CRASH, Mishap::Crash), (FREEZE, Mishap::Freeze)] {
            let mut has_struck = false;
            for part in due.parts(action, false) {
                let is_active = |client: &Client| !matches!(client.phase, Phase::Done | Phase::Dead);
                let holder =
                    self.clients.iter().position(|client| self.holder.as_deref() == Some(client.name));
                let nth = part.or(holder).or(self.clients.iter().position(is_active));
                let client = nth.and_then(|nth| self.clients.get_mut(nth)).filter(|client| is_active(client));
                if let Some(client) = client {
                    let what = client.suffer(mishap, self.now);
                    self.tell((what, usize::MAX));
                    has_struck = true;
                }
            }
            if due.is_newest(action) {
                self.timeline.notice =
                    if has_struck { due.repeat_notice(false) } else { Some(phrase!("lock.gone")) };
            }
        }
    }

    fn read_holder(&self) -> Option<String> {
        self.timeline.peek(argv!["GET", LOCK]).text()
    }

    /// Brings the lock's track up to date with what Redis holds.
    fn follow_lock(&mut self) {
        let now = f64::from(self.now);
        let holder = self.read_holder();
        let left = self.seconds_left();
        if self.holder.is_some()
            && let Some(span) = self.lock_track.last(Kind::Work)
        {
            span.to = now;
        }
        if holder != self.holder {
            if let Some(lease) = self.lock_track.last(Kind::Lease).filter(|lease| lease.mark != Mark::Faint) {
                lease.to = now;
                lease.mark = Mark::Faint;
            }
            if let Some(name) = &holder {
                self.lock_track.add(Kind::Work, now, now).show_as(Mark::Plain, name);
            }
        }
        if let Some(left) = left {
            let end = now + f64::from(left);
            match self.lock_track.last(Kind::Lease).filter(|lease| lease.mark != Mark::Faint) {
                Some(lease) => lease.to = end,
                None => _ = self.lock_track.add(Kind::Lease, now, end),
            }
        }
        self.holder = holder;
    }

    fn tell(&mut self, (what, line): Event) {
        self.present((phrase!("delay.at", now = self.now, what), line));
    }

    fn present(&mut self, (sentence, line): Event) {
        self.follow_lock();
        let code = Code::Commands(self.setup.design.code());
        let panels = picture::panels(self);
        self.timeline.present_slide(Slide { sentence, code, line, panels });
    }
}

impl Design {
    /// Its lines take the lock, read, write, and free the lock. Any other comes last.
    fn code(self) -> &'static str {
        match self {
            Self::Bare => "SETNX lock me\nHGET tickets sold\nHSET tickets sold n+1\nDEL lock",
            Self::ThenExpire => {
                "SETNX lock me; EXPIRE lock lease\nHGET tickets sold\nHSET tickets sold n+1\nDEL lock"
            }
            Self::Atomic => "SET lock me NX PX lease\nHGET tickets sold\nHSET tickets sold n+1\nDEL lock",
            Self::CheckThenDelete => {
                "SET lock me NX PX lease\nHGET tickets sold\nHSET tickets sold n+1\nif GET lock == me: DEL lock"
            }
            Self::Script => {
                "SET lock me NX PX lease\nHGET tickets sold\nHSET tickets sold n+1\nEVAL: if GET lock == me: DEL lock"
            }
            Self::Renewed => {
                "SET lock me NX PX lease\nHGET tickets sold\nHSET tickets sold n+1\n\
                 EVAL: if GET lock == me: DEL lock\nEVAL: if GET lock == me: PEXPIRE lock lease"
            }
            Self::Fenced => {
                "EVAL: SET lock me NX PX lease; INCR tokens\nEVAL: HSET tickets token; HGET tickets sold\n\
                 EVAL: if newest token: HSET tickets sold n+1\n\
                 EVAL: if GET lock == me: DEL lock\nEVAL: if GET lock == me: PEXPIRE lock lease"
            }
        }
    }
}
