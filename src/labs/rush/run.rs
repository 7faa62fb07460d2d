//! One rush, a tenth of a second at a time.

use super::front::{Front, PACKETS};
use super::ledger::{Audit, HIT, Hits, Ledger, MAX_DELIVERIES};
use super::{BREAK_GATEWAY, DUPLICATE, FAIL_SEND, KILL_CONSUMER, STOP_SHARD, Setup, Stage, picture};
use crate::labs::faults::PressedFaults;
use crate::labs::job::Pace;
use crate::labs::{Refusal, Timeline};
use crate::reports::red_packet::Fen;
use crate::words::{Phrase, phrase, yuan};

const TICK_MILLIS: i64 = 100;
const RUSH_TICKS: u32 = 12;
const MAX_TICKS: u32 = 60;
/// How long a broken part stays broken.
const DOWN_TICKS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    FailSends,
    DeliverTwice,
    KillConsumer,
    BreakGateway,
    StopShard,
}

/// Each fault, its action, and the tick at which it strikes if the set-up has it.
const SCHEDULE: [(Fault, &str, u32); 5] = [
    (Fault::FailSends, FAIL_SEND, 2),
    (Fault::DeliverTwice, DUPLICATE, 4),
    (Fault::KillConsumer, KILL_CONSUMER, 5),
    (Fault::BreakGateway, BREAK_GATEWAY, 0),
    (Fault::StopShard, STOP_SHARD, 0),
];

pub struct Rush {
    pub setup: Setup,
    pub timeline: Timeline,
    pub front: Front,
    pub ledger: Ledger,
    pub refunded: Fen,
    /// Taken when the queue has run dry, and again at the end.
    pub first_audit: Audit,
    pub last_audit: Audit,
    /// For each tick, the calls to the busiest shard and the messages that wait.
    pub busiest: Vec<(f64, f64)>,
    pub backlog: Vec<(f64, f64)>,
    /// A run that is only there for the verdict draws nothing.
    is_shown: bool,
    /// The fault that has just been pressed, and the hits that were ordered before it.
    pressed: Option<(Fault, usize)>,
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / 10.0
}

impl Rush {
    pub fn new(setup: Setup, faults: PressedFaults, is_shown: bool) -> Self {
        let mut timeline = Timeline::with_faults(setup.seed, faults);
        Self {
            front: Front::new(&mut timeline, setup),
            ledger: Ledger::new(setup),
            setup,
            timeline,
            refunded: 0,
            first_audit: Audit::default(),
            last_audit: Audit::default(),
            busiest: Vec::new(),
            backlog: Vec::new(),
            is_shown,
            pressed: None,
        }
    }

    /// The crowd thins out: what has yet to come falls with the square of the time that is left.
    pub fn to_come(&self, tick: u32) -> u32 {
        self.setup.crowd * RUSH_TICKS.saturating_sub(tick).pow(2) / RUSH_TICKS.pow(2)
    }

    pub fn has_ledger(&self) -> bool {
        self.setup.stage >= Stage::Outbox
    }

    pub async fn run(&mut self, pace: &Pace) -> Result<(), Refusal> {
        let Setup { crowd, shares, shards, .. } = self.setup;
        self.present(phrase!("rush.start", crowd, packets = PACKETS, shares, shards), 1);
        for tick in 0..MAX_TICKS {
            self.timeline.now += TICK_MILLIS;
            self.strike(tick);
            let arrivals = self.to_come(tick) - self.to_come(tick + 1);
            self.front.begin_tick(tick, arrivals);
            self.ledger.begin_tick(tick);
            for nth in 0..arrivals {
                if let Some(win) = self.front.request(&mut self.timeline)
                    && self.has_ledger()
                {
                    self.ledger.send(win);
                }
                if nth % 50 == 0 && !pace.pause(self.share_done()).await {
                    return Err(phrase!("refusal.cancelled"));
                }
            }
            self.ledger.consume();
            self.end_tick(seconds(tick + 1));
            if tick >= RUSH_TICKS && self.ledger.backlog() == 0 {
                break;
            }
        }
        if self.has_pressed_in_vain() {
            self.timeline.notice = Some(phrase!("notice.no_message"));
        }
        self.close();
        Ok(())
    }

    /// Where there are two runs, the one on show comes first.
    fn share_done(&self) -> f32 {
        let own = self.front.in_all.requests as f32 / self.setup.crowd as f32;
        match self.setup.stage {
            Stage::Whole => own,
            _ if self.is_shown => own / 2.0,
            _ => 0.5 + own / 2.0,
        }
    }

    fn end_tick(&mut self, now: f64) {
        let busiest = self.front.shards.iter().map(|shard| shard.load).max().unwrap_or(0);
        self.busiest.push((now, busiest.into()));
        self.backlog.push((now, self.ledger.backlog() as f64));
        let (what, line) = self.news();
        self.present(phrase!("rush.at", now, what), line);
    }

    /// What matters most in this tick, and its line of the code.
    fn news(&self) -> (Phrase, usize) {
        let funnel = self.front.in_tick;
        let traffic = &self.ledger.in_tick;
        if traffic.failed > 0 {
            let sentence = if self.setup.has_outbox { "rush.kept" } else { "rush.dropped" };
            (phrase!(sentence, count = traffic.failed), 3)
        } else if traffic.given_up > 0 {
            (phrase!("rush.gave_up", count = traffic.given_up, tries = MAX_DELIVERIES), 4)
        } else if traffic.doubled > 0 {
            let sentence = if self.setup.has_unique_key { "rush.paid_once" } else { "rush.paid_twice" };
            (phrase!(sentence, count = traffic.doubled), 4)
        } else if traffic.resent > 0 {
            (phrase!("rush.resent", count = traffic.resent), 3)
        } else if funnel.requests == 0 && self.has_ledger() {
            (phrase!("rush.drains", written = traffic.written, backlog = self.ledger.backlog()), 4)
        } else if funnel.requests == 0 {
            (phrase!("rush.quiet"), 0)
        } else {
            let is_shedding = self.front.is_shedding && self.setup.stage == Stage::Whole;
            let sentence = match self.front.limit() {
                None => "rush.tick_open",
                Some(_) if is_shedding => "rush.sheds",
                Some(_) => "rush.tick",
            };
            let refused = funnel.refused();
            let late = funnel.timed_out();
            (phrase!(sentence, arrivals = funnel.requests, refused, late, won = funnel.won), 1)
        }
    }

    /// Starts the faults of this tick: those that were pressed, and those of the set-up.
    fn strike(&mut self, tick: u32) {
        let due = self.timeline.due_faults();
        for (fault, action, scheduled_tick) in SCHEDULE {
            let is_scheduled = self.setup.faults.contains(&fault) && tick == scheduled_tick;
            if due.is_newest(action) {
                self.timeline.notice = due.repeat_notice(is_scheduled);
                self.pressed = self.hits(fault).map(|hits| (fault, hits.ordered));
            }
            for part in due.parts(action, is_scheduled) {
                self.start_fault(fault, part.unwrap_or(0), tick + DOWN_TICKS);
            }
        }
    }

    fn start_fault(&mut self, fault: Fault, part: usize, back_at: u32) {
        let shard = part % self.front.shards.len();
        let (sentence, line) = match fault {
            Fault::FailSends => {
                self.ledger.failing_sends.ordered += HIT;
                ("rush.sender_breaks", 3)
            }
            Fault::DeliverTwice => {
                self.ledger.doubled_deliveries.ordered += HIT;
                ("rush.queue_breaks", 4)
            }
            Fault::KillConsumer => {
                self.ledger.back_at = back_at;
                ("rush.consumer_dies", 4)
            }
            Fault::BreakGateway => {
                self.front.gate_back_at = back_at;
                (if self.setup.gate.is_some() { "rush.gateway_breaks" } else { "rush.nothing_to_break" }, 0)
            }
            Fault::StopShard => {
                self.front.shards[shard].back_at = back_at;
                ("rush.shard_stops", 1)
            }
        };
        self.present(phrase!(sentence, count = HIT, seconds = seconds(DOWN_TICKS), shard), line);
    }

    /// `None` for a fault that needs no message to hit.
    fn hits(&self, fault: Fault) -> Option<Hits> {
        match fault {
            Fault::FailSends => Some(self.ledger.failing_sends),
            Fault::DeliverTwice => Some(self.ledger.doubled_deliveries),
            _ => None,
        }
    }

    fn has_pressed_in_vain(&self) -> bool {
        let Some((fault, ordered_before)) = self.pressed else { return false };
        self.hits(fault).is_some_and(|hits| hits.done <= ordered_before)
    }

    fn close(&mut self) {
        if !self.has_ledger() {
            let funnel = self.front.in_all;
            let late = funnel.timed_out();
            return self.present(phrase!("rush.over", crowd = funnel.requests, won = funnel.won, late), 1);
        }
        let wins = self.front.wins(&mut self.timeline);
        self.first_audit = self.ledger.audit(&wins);
        if self.setup.reconciles {
            self.ledger.reconcile(wins.clone());
        }
        self.last_audit = self.ledger.audit(&wins);
        self.ledger.in_tick = Default::default();
        let Audit { winners, unpaid, paid_twice } = self.first_audit;
        let sentence = if self.setup.reconciles { "rush.reconciled" } else { "rush.audited" };
        self.present(phrase!(sentence, winners, unpaid, paid_twice), 5);
        if self.setup.stage == Stage::Whole {
            self.timeline.now += 86_400_000;
            let (refunded, keys) = self.front.archive(&mut self.timeline);
            self.refunded = refunded;
            self.present(phrase!("rush.archived", refunded = yuan(refunded), keys), 6);
        }
    }

    fn present(&mut self, sentence: Phrase, line: usize) {
        let panels = if self.is_shown { picture::panels(self) } else { Vec::new() };
        self.timeline.present(sentence, ("code.rush", line), panels);
    }
}
