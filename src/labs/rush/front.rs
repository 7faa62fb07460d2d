//! All that a request meets before it is answered. It speaks only to Redis.

use super::Setup;
use super::ledger::Win;
use crate::engine::cluster;
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::red_packet::{Bound, Fen, Rule};

pub const PACKETS: u32 = 4;
pub const TOTAL: Fen = 20_000;
const BOTS: u32 = 3;

pub const GRAB: &str = "local share = redis.call('LPOP', KEYS[1])
if share then redis.call('HSET', KEYS[2], ARGV[1], share) end
return share";

/// How many requests have got how far.
#[derive(Clone, Copy, Default)]
pub struct Funnel {
    pub requests: u32,
    pub past_gate: u32,
    pub not_listed: u32,
    pub first_try: u32,
    pub served: u32,
    pub won: u32,
}

impl Funnel {
    pub fn refused(self) -> u32 {
        self.requests - self.past_gate
    }

    pub fn timed_out(self) -> u32 {
        self.first_try - self.served
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shard {
    /// Its calls in this tick, and what came of them.
    pub load: u32,
    pub won: u32,
    pub timed_out: u32,
    /// It answers nothing before this tick.
    pub back_at: u32,
}

/// The shares that a shard still holds.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    pub shares: usize,
    pub money: Fen,
}

pub struct Front {
    setup: Setup,
    tick: u32,
    pub shards: Vec<Shard>,
    /// The gateway lets everything through before this tick.
    pub gate_back_at: u32,
    pub in_all: Funnel,
    pub in_tick: Funnel,
    pub fallbacks: u32,
    pub is_shedding: bool,
    pub shed: u32,
    /// Each packet's shards that have been found empty, as bits. The application remembers them.
    dry: [u32; PACKETS as usize],
    /// Each honest user so far, by the packet that they came for.
    users: Vec<u32>,
}

/// A shard's keys share a slot, and differ from other shards'.
pub fn key(packet: u32, shard: usize, name: &str) -> String {
    format!("{{rp{packet}:{shard}}}:{name}")
}

impl Front {
    pub fn new(timeline: &mut Timeline, setup: Setup) -> Self {
        let Setup { shares, shards, .. } = setup;
        let mut load = vec![
            [argv!["SADD", "blacklist"], (0..BOTS).flat_map(|bot| argv![format!("bot:{bot}")]).collect()]
                .concat(),
        ];
        for packet in 0..PACKETS {
            let split = Rule { total: TOTAL, people: shares, bound: Bound::Safe, is_live: false }
                .split(&mut timeline.random);
            for shard in 0..shards.min(shares) as usize {
                let own = split.iter().skip(shard).step_by(shards as usize).flat_map(|share| argv![share]);
                load.push(argv!["RPUSH", key(packet, shard, "pool")].into_iter().chain(own).collect());
            }
        }
        timeline.load(load);
        Self {
            setup,
            tick: 0,
            shards: vec![Shard::default(); shards as usize],
            gate_back_at: 0,
            in_all: Funnel::default(),
            in_tick: Funnel::default(),
            fallbacks: 0,
            is_shedding: false,
            shed: 0,
            dry: [0; _],
            users: Vec::new(),
        }
    }

    /// Side features are switched off while the requests could take more than half of the nodes' capacity.
    pub fn begin_tick(&mut self, tick: u32, arrivals: u32) {
        self.tick = tick;
        self.in_tick = Funnel::default();
        for shard in &mut self.shards {
            *shard = Shard { back_at: shard.back_at, ..Shard::default() };
        }
        let admitted = arrivals.min(self.limit().unwrap_or(arrivals));
        self.is_shedding = 2 * admitted > self.setup.capacity * self.setup.shards;
    }

    /// The most requests that the gateway lets through in this tick.
    pub fn limit(&self) -> Option<u32> {
        self.setup.gate.filter(|_| self.tick >= self.gate_back_at)
    }

    pub fn is_down(&self, shard: usize) -> bool {
        self.tick < self.shards[shard].back_at
    }

    /// One in ten is a bot, and one in ten a second tap. The last packet draws few people.
    fn next_visitor(&mut self, timeline: &mut Timeline) -> (String, u32) {
        let kind = timeline.random.below(10);
        let packet = timeline.random.below(16) / 5;
        let user = match kind {
            0 => return (format!("bot:{}", timeline.random.below(BOTS)), packet),
            1 if !self.users.is_empty() => timeline.random.below(self.users.len() as u32) as usize,
            _ => {
                self.users.push(packet);
                self.users.len() - 1
            }
        };
        (format!("user:{user}"), self.users[user])
    }

    /// Counts a request that reaches a stage. `None` if it does not.
    fn reaches(&mut self, stage: fn(&mut Funnel) -> &mut u32, does: bool) -> Option<()> {
        *stage(&mut self.in_all) += u32::from(does);
        *stage(&mut self.in_tick) += u32::from(does);
        does.then_some(())
    }

    fn is_admitted(&self, timeline: &mut Timeline) -> bool {
        let Some(limit) = self.limit() else { return true };
        let gate = format!("gate:{}", self.tick);
        let count = timeline.send(argv!["INCR", gate]).whole();
        if count == 1 {
            timeline.send(argv!["PEXPIRE", gate, 1000]);
        }
        count <= limit.into()
    }

    pub fn request(&mut self, timeline: &mut Timeline) -> Option<Win> {
        let (user, packet) = self.next_visitor(timeline);
        self.reaches(|funnel| &mut funnel.requests, true)?;
        self.reaches(|funnel| &mut funnel.past_gate, self.is_admitted(timeline))?;
        let is_bot = timeline.send(argv!["SISMEMBER", "blacklist", user]).whole() == 1;
        self.reaches(|funnel| &mut funnel.not_listed, !is_bot)?;
        let users = format!("rp{packet}:users");
        let is_new = timeline.send(argv!["SADD", users, user]).whole() == 1;
        self.reaches(|funnel| &mut funnel.first_try, is_new)?;
        let shards = self.shards.len();
        let home = usize::from(cluster::slot(user.as_bytes())) % shards;
        let mut amount: Option<Fen> = None;
        for shard in (home..home + shards).map(|shard| shard % shards) {
            if self.dry[packet as usize] >> shard & 1 == 1 {
                continue;
            }
            self.shards[shard].load += 1;
            if self.shards[shard].load > self.setup.capacity || self.is_down(shard) {
                self.shards[shard].timed_out += 1;
                // They are told to try again, so the dedup must forget them.
                timeline.send(argv!["SREM", users, user]);
                return None;
            }
            amount = timeline
                .send(argv!["EVAL", GRAB, 2, key(packet, shard, "pool"), key(packet, shard, "won"), user])
                .text()
                .and_then(|share| share.parse().ok());
            if amount.is_some() {
                self.shards[shard].won += 1;
                self.fallbacks += u32::from(shard != home);
                break;
            }
            self.dry[packet as usize] |= 1 << shard;
        }
        self.reaches(|funnel| &mut funnel.served, true)?;
        self.reaches(|funnel| &mut funnel.won, amount.is_some())?;
        match self.is_shedding {
            true => self.shed += 1,
            false => _ = timeline.send(argv!["ZADD", format!("rp{packet}:luck"), amount?, user]),
        }
        Some(Win { packet, user, amount: amount? })
    }

    fn pools(&self) -> impl Iterator<Item = (u32, usize)> + use<> {
        let shards = self.shards.len();
        (0..PACKETS).flat_map(move |packet| (0..shards).map(move |shard| (packet, shard)))
    }

    pub fn stock(&self, timeline: &Timeline) -> Vec<Stock> {
        let mut stock = vec![Stock::default(); self.shards.len()];
        // One copy serves all the reads, where `peek` would make one for each.
        let mut copy = timeline.journal.head().clone();
        for (packet, shard) in self.pools() {
            for share in copy.call(&argv!["LRANGE", key(packet, shard, "pool"), 0, -1]).items() {
                stock[shard].shares += 1;
                stock[shard].money += share.whole() as Fen;
            }
        }
        stock
    }

    pub fn wins(&self, timeline: &mut Timeline) -> Vec<Win> {
        let mut wins = Vec::new();
        for (packet, shard) in self.pools() {
            let won = timeline.send(argv!["HGETALL", key(packet, shard, "won")]).pairs();
            wins.extend(won.into_iter().map(|(user, amount)| Win { packet, user, amount: amount as Fen }));
        }
        wins
    }

    /// Returns the money that was left, and how many keys went.
    pub fn archive(&self, timeline: &mut Timeline) -> (Fen, i64) {
        let mut left = 0;
        let mut keys = 0;
        for (packet, shard) in self.pools() {
            left += timeline
                .send(argv!["LPOP", key(packet, shard, "pool"), self.setup.shares])
                .items()
                .iter()
                .map(|share| share.whole() as Fen)
                .sum::<Fen>();
            keys += timeline.send(argv!["DEL", key(packet, shard, "won")]).whole();
        }
        for (packet, name) in (0..PACKETS).flat_map(|packet| [(packet, "users"), (packet, "luck")]) {
            keys += timeline.send(argv!["DEL", format!("rp{packet}:{name}")]).whole();
        }
        (left, keys)
    }
}
