//! A model of all that follows a win: the outbox, the message queue, its two consumers and their databases.

use std::collections::VecDeque;

use super::Setup;
use crate::reports::red_packet::Fen;

/// How many messages a fault in sending or delivering hits.
pub const HIT: usize = 5;
const RELAY_TICKS: u32 = 3;
pub const MAX_DELIVERIES: u32 = 3;

#[derive(Clone, PartialEq)]
pub struct Win {
    pub packet: u32,
    pub user: String,
    pub amount: Fen,
}

impl Win {
    /// The ledger is split by packet, so that one packet's rows stay together.
    pub fn part(&self) -> usize {
        self.packet as usize % 2
    }
}

/// How many messages a kind of fault is to hit in all, and how many it has hit so far.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub ordered: usize,
    pub done: usize,
}

impl Hits {
    pub fn is_pending(self) -> bool {
        self.done < self.ordered
    }

    /// Whether the next message is hit.
    fn take(&mut self) -> bool {
        let is_hit = self.is_pending();
        self.done += usize::from(is_hit);
        is_hit
    }
}

/// What the messages have done in one tick.
#[derive(Default)]
pub struct Traffic {
    pub sent: u32,
    pub failed: u32,
    pub resent: u32,
    pub delivered: u32,
    pub doubled: u32,
    pub given_up: u32,
    pub written: u32,
}

/// The ledger, held against the winners in Redis.
#[derive(Clone, Copy, Default)]
pub struct Audit {
    pub winners: usize,
    pub unpaid: usize,
    pub paid_twice: usize,
}

#[derive(Default)]
pub struct Ledger {
    has_outbox: bool,
    /// On packet and user.
    has_unique_key: bool,
    pub in_tick: Traffic,
    /// Messages that one consumer handles in a tick.
    rate: u32,
    tick: u32,
    /// Each with the tick at which it is sent again.
    pub outbox: Vec<(u32, Win)>,
    /// For each part: the messages, with how often each has been delivered in vain.
    queues: [VecDeque<(u32, Win)>; 2],
    pub dead_letters: Vec<Win>,
    pub rows: Vec<Win>,
    pub retries: usize,
    pub repeats: usize,
    pub failing_sends: Hits,
    pub doubled_deliveries: Hits,
    /// The first part's consumer is dead until then.
    pub back_at: u32,
}

impl Ledger {
    pub fn new(setup: Setup) -> Self {
        let Setup { has_outbox, has_unique_key, .. } = setup;
        Self { has_outbox, has_unique_key, rate: (setup.shares / 8).max(2), ..Self::default() }
    }

    pub fn begin_tick(&mut self, tick: u32) {
        self.tick = tick;
        self.in_tick = Traffic::default();
    }

    pub fn is_down(&self, part: usize) -> bool {
        part == 0 && self.tick < self.back_at
    }

    pub fn send(&mut self, win: Win) {
        if !self.failing_sends.take() {
            self.in_tick.sent += 1;
            return self.queues[win.part()].push_back((0, win));
        }
        self.in_tick.failed += 1;
        if self.has_outbox {
            self.outbox.push((self.tick + RELAY_TICKS, win));
        }
    }

    pub fn consume(&mut self) {
        for (_, win) in self.outbox.extract_if(.., |(due, _)| *due <= self.tick) {
            self.in_tick.resent += 1;
            self.queues[win.part()].push_back((0, win));
        }
        for part in [0, 1] {
            let batch: Vec<_> =
                self.queues[part].drain(..self.queues[part].len().min(self.rate as usize)).collect();
            for (deliveries, win) in batch.into_iter().rev() {
                if !self.is_down(part) {
                    self.insert(&win);
                    if self.doubled_deliveries.take() {
                        self.in_tick.doubled += 1;
                        self.insert(&win);
                    }
                } else if deliveries + 1 == MAX_DELIVERIES {
                    self.in_tick.given_up += 1;
                    self.dead_letters.push(win);
                } else {
                    self.retries += 1;
                    self.queues[part].push_front((deliveries + 1, win));
                }
            }
        }
    }

    fn insert(&mut self, win: &Win) {
        let is_repeat = self.rows.contains(win);
        self.repeats += usize::from(is_repeat);
        self.in_tick.delivered += 1;
        if !is_repeat || !self.has_unique_key {
            self.in_tick.written += 1;
            self.rows.push(win.clone());
        }
    }

    pub fn backlog(&self) -> usize {
        self.outbox.len() + self.queues[0].len() + self.queues[1].len()
    }

    pub fn paid(&self) -> Fen {
        self.rows.iter().map(|win| win.amount).sum()
    }

    pub fn in_flight(&self) -> Fen {
        self.outbox
            .iter()
            .chain(self.queues.iter().flatten())
            .map(|(_, win)| win)
            .chain(&self.dead_letters)
            .map(|win| win.amount)
            .sum()
    }

    pub fn audit(&self, wins: &[Win]) -> Audit {
        let unpaid = wins.iter().filter(|win| !self.rows.contains(win)).count();
        Audit { winners: wins.len(), unpaid, paid_twice: self.rows.len() + unpaid - wins.len() }
    }

    /// Makes the rows those of Redis.
    pub fn reconcile(&mut self, wins: Vec<Win>) {
        self.rows = wins;
        self.outbox = Vec::new();
        self.queues = Default::default();
        self.dead_letters = Vec::new();
    }
}
