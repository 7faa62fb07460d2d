//! All that a request meets before it is answered. It speaks only to Redis.

use super::ledger::Win;
use crate::engine::cluster;
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::red_packet::{Bound, Fen, Rule};

pub const PACKETS: u32 = 4;
pub const TOTAL: Fen = 20_000;
const BOTS: u32 = 3;

const GRAB: &str = "local share = redis.call('LPOP', KEYS[1])
if share then redis.call('HSET', KEYS[2], ARGV[1], share) end
return share";

pub struct Front {
    pub shares: u32,
    gate: u32,
    /// The calls that one node can serve in a tick. Each shard has a node.
    pub capacity: u32,
    /// Each shard's calls in this tick.
    pub load: Vec<u32>,
    /// The requests, and those left after the gateway, the blacklist, the dedup, the nodes' capacity and the stock.
    pub funnel: [u32; 6],
    pub fallbacks: u32,
    pub is_shedding: bool,
    pub shed: u32,
    /// Each packet's shards that have been found empty, as bits. The application remembers them.
    dry: [u32; PACKETS as usize],
    /// Each honest user so far, by the packet that they came for.
    users: Vec<u32>,
}

/// A shard's keys share a slot, and differ from other shards'.
fn key(packet: u32, shard: usize, name: &str) -> String {
    format!("{{rp{packet}:{shard}}}:{name}")
}

impl Front {
    pub fn new(timeline: &mut Timeline, shares: u32, shards: u32, gate: u32, capacity: u32) -> Self {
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
            shares,
            gate,
            capacity,
            load: vec![0; shards as usize],
            funnel: [0; 6],
            fallbacks: 0,
            is_shedding: false,
            shed: 0,
            dry: [0; _],
            users: Vec::new(),
        }
    }

    /// Side features are switched off while the requests could take more than half of the nodes' capacity.
    pub fn begin_tick(&mut self, arrivals: u32) {
        self.load.fill(0);
        self.is_shedding = 2 * arrivals.min(self.gate) > self.capacity * self.load.len() as u32;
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

    fn passes(&mut self, stage: usize, does: bool) -> Option<()> {
        self.funnel[stage] += u32::from(does);
        does.then_some(())
    }

    pub fn request(&mut self, timeline: &mut Timeline, tick: u32) -> Option<Win> {
        let (user, packet) = self.next_visitor(timeline);
        let gate = format!("gate:{tick}");
        let count = timeline.send(argv!["INCR", gate]).whole();
        if count == 1 {
            timeline.send(argv!["PEXPIRE", gate, 1000]);
        }
        self.passes(0, true)?;
        self.passes(1, count <= self.gate.into())?;
        self.passes(2, timeline.send(argv!["SISMEMBER", "blacklist", user]).whole() == 0)?;
        let users = format!("rp{packet}:users");
        self.passes(3, timeline.send(argv!["SADD", users, user]).whole() == 1)?;
        let shards = self.load.len();
        let home = usize::from(cluster::slot(user.as_bytes())) % self.load.len();
        let mut amount: Option<Fen> = None;
        for shard in (home..home + shards).map(|shard| shard % shards) {
            if self.dry[packet as usize] >> shard & 1 == 1 {
                continue;
            }
            self.load[shard] += 1;
            if self.load[shard] > self.capacity {
                // They are told to try again, so the dedup must forget them.
                timeline.send(argv!["SREM", users, user]);
                return None;
            }
            amount = timeline
                .send(argv!["EVAL", GRAB, 2, key(packet, shard, "pool"), key(packet, shard, "won"), user])
                .text()
                .and_then(|share| share.parse().ok());
            if amount.is_some() {
                self.fallbacks += u32::from(shard != home);
                break;
            }
            self.dry[packet as usize] |= 1 << shard;
        }
        self.passes(4, true)?;
        self.passes(5, amount.is_some())?;
        match self.is_shedding {
            true => self.shed += 1,
            false => _ = timeline.send(argv!["ZADD", format!("rp{packet}:luck"), amount?, user]),
        }
        Some(Win { packet, user, amount: amount? })
    }

    fn pools(&self) -> impl Iterator<Item = (u32, usize)> + use<> {
        let shards = self.load.len();
        (0..PACKETS).flat_map(move |packet| (0..shards).map(move |shard| (packet, shard)))
    }

    /// Each shard's shares, and their sum.
    pub fn stock(&self, timeline: &Timeline) -> Vec<(usize, Fen)> {
        let mut stock = vec![(0, 0); self.load.len()];
        for (packet, shard) in self.pools() {
            for share in timeline.peek(argv!["LRANGE", key(packet, shard, "pool"), 0, -1]).items() {
                stock[shard] = (stock[shard].0 + 1, stock[shard].1 + share.whole() as Fen);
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
                .send(argv!["LPOP", key(packet, shard, "pool"), self.shares])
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
