//! A model of all that follows a win: the outbox, the message queue, its two consumers and their databases.

use std::collections::VecDeque;

use crate::reports::red_packet::Fen;
use crate::words::{Phrase, phrase};

/// How many messages a fault in sending or delivering hits.
const HIT: usize = 5;
const RELAY_TICKS: u32 = 3;
const DOWN_TICKS: u32 = 4;
const MAX_DELIVERIES: u32 = 3;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    FailSends,
    DeliverTwice,
    KillConsumer,
}

/// How many messages a kind of fault is to hit in all, and how many it has hit so far.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub ordered: usize,
    pub done: usize,
}

impl Hits {
    /// Whether the next message is hit.
    fn take(&mut self) -> bool {
        let is_hit = self.done < self.ordered;
        self.done += usize::from(is_hit);
        is_hit
    }
}

#[derive(Default)]
pub struct Ledger {
    /// There is an outbox, and the ledger has a unique key on packet and user.
    is_guarded: bool,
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
    failing_sends: Hits,
    doubled_deliveries: Hits,
    /// The first part's consumer is dead until then.
    back_at: u32,
}

impl Ledger {
    pub fn new(is_guarded: bool, rate: u32) -> Self {
        Self { is_guarded, rate, ..Self::default() }
    }

    /// Starts the fault, and says so.
    pub fn strike(&mut self, fault: Fault, tick: u32) -> Phrase {
        match fault {
            Fault::FailSends => {
                self.failing_sends.ordered += HIT;
                phrase!(if self.is_guarded { "rush.send_fails" } else { "rush.send_fails_bare" }, count = HIT)
            }
            Fault::DeliverTwice => {
                self.doubled_deliveries.ordered += HIT;
                phrase!(if self.is_guarded { "rush.doubled" } else { "rush.doubled_bare" }, count = HIT)
            }
            Fault::KillConsumer => {
                self.back_at = tick + DOWN_TICKS;
                phrase!("rush.consumer_dies", tries = MAX_DELIVERIES, millis = 100 * DOWN_TICKS)
            }
        }
    }

    /// `None` for a fault that needs no message to hit.
    pub fn hits(&self, fault: Fault) -> Option<Hits> {
        match fault {
            Fault::FailSends => Some(self.failing_sends),
            Fault::DeliverTwice => Some(self.doubled_deliveries),
            Fault::KillConsumer => None,
        }
    }

    pub fn is_down(&self, part: usize) -> bool {
        part == 0 && self.tick < self.back_at
    }

    pub fn send(&mut self, win: Win, tick: u32) {
        if !self.failing_sends.take() {
            self.queues[win.part()].push_back((0, win));
        } else if self.is_guarded {
            self.outbox.push((tick + RELAY_TICKS, win));
        }
    }

    pub fn consume(&mut self, tick: u32) {
        self.tick = tick;
        for (_, win) in self.outbox.extract_if(.., |(due, _)| *due <= tick) {
            self.queues[win.part()].push_back((0, win));
        }
        for part in [0, 1] {
            let batch: Vec<_> =
                self.queues[part].drain(..self.queues[part].len().min(self.rate as usize)).collect();
            for (deliveries, win) in batch.into_iter().rev() {
                if !self.is_down(part) {
                    self.insert(&win);
                    if self.doubled_deliveries.take() {
                        self.insert(&win);
                    }
                } else if deliveries + 1 == MAX_DELIVERIES {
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
        self.rows.extend((!is_repeat || !self.is_guarded).then(|| win.clone()));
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

    /// Makes the rows those of Redis. Returns how many it had to add and to remove.
    pub fn reconcile(&mut self, wins: Vec<Win>) -> (usize, usize) {
        let added = wins.iter().filter(|win| !self.rows.contains(win)).count();
        let removed = self.rows.len() + added - wins.len();
        self.rows = wins;
        self.outbox = Vec::new();
        self.queues = Default::default();
        self.dead_letters = Vec::new();
        (added, removed)
    }
}
