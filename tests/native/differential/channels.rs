//! Subscribers and publishers on connections of their own: every frame that each of them gets.

use std::collections::BTreeSet;

use zscope::console::print::{self, Script};
use zscope::engine::{Argv, Engine, Recorder, Reply, commands};
use zscope::structures::random::{Random, Stream};
use zscope::trace::ClientId;

use crate::support::redis::{Link, Redis};
use crate::support::{NOW, commands as parse};

const CLIENTS: u32 = 4;
/// `C` is a channel, and `P` a pattern.
const LINES: &str = "SUBSCRIBE C;SUBSCRIBE C C C;PSUBSCRIBE P;PSUBSCRIBE P P;SSUBSCRIBE C C;UNSUBSCRIBE C;UNSUBSCRIBE C C;UNSUBSCRIBE
    PUNSUBSCRIBE P;PUNSUBSCRIBE;SUNSUBSCRIBE C;SUNSUBSCRIBE;RESET;RESET;PING;PING x;PING x y;SUBSCRIBE;PUBLISH C;GET k;GET;EXEC;nonsense
    PUBLISH C hi;PUBLISH C '';PUBLISH C 你好;SPUBLISH C hi;SELECT 1;PUBSUB CHANNELS;PUBSUB CHANNELS P;PUBSUB CHANNELS P P;PUBSUB NUMPAT
    PUBSUB NUMSUB;PUBSUB NUMSUB C C;PUBSUB SHARDCHANNELS;PUBSUB SHARDCHANNELS P;PUBSUB SHARDNUMSUB C C;PUBSUB;PUBSUB odd;CONFIG GET timeout
    EVAL \"return redis.call('PUBLISH', ARGV[1], 'lua')\" 0 C;EVAL_RO \"return redis.call('PUBLISH', 'a', 1)\" 0;EVAL \"redis.call('SUBSCRIBE', 'a')\" 0";

/// The same connections to the engine and to Redis. Client 1 never subscribes.
pub struct Room {
    pub engine: Engine,
    pub redis: Redis,
    links: Vec<Link>,
    pub agreed: BTreeSet<&'static str>,
}

/// What one client has got from each side.
pub struct Heard {
    pub ours: Vec<Reply>,
    pub theirs: Vec<Reply>,
}

impl Room {
    pub fn new() -> Self {
        let redis = Redis::start();
        let links = (0..CLIENTS).map(|_| Link::open(redis.port)).collect();
        let mut engine = Engine::new(1, NOW);
        (1..=CLIENTS).for_each(|client| engine.connect(ClientId(client)));
        Self { engine, redis, links, agreed: BTreeSet::new() }
    }

    pub fn link(&mut self, client: u32) -> &mut Link {
        &mut self.links[client as usize - 1]
    }

    /// Reads from Redis as many frames as the engine has sent. One too few or too many puts the two out of step.
    pub fn send(&mut self, client: u32, argv: &Argv) -> Vec<Heard> {
        self.link(client).send(argv);
        let reply = self.engine.send(ClientId(client), argv, &Recorder::off()).unwrap();
        if !matches!(reply, Reply::Error(_)) {
            self.agreed.insert(commands::find(argv).unwrap().name);
        }
        let frames = [vec![(ClientId(client), reply)], self.engine.take_pushed()].concat();
        let hear = |client: u32| {
            let own = frames.iter().filter(|(id, _)| id.0 == client);
            let ours: Vec<Reply> = own.map(|(_, frame)| frame.clone()).collect();
            Heard { theirs: ours.iter().map(|_| self.link(client).read_reply()).collect(), ours }
        };
        (1..=CLIENTS).map(hear).collect()
    }

    pub fn check(&mut self, client: u32, line: &str) {
        // Redis goes through its channels and patterns in hash order.
        let is_unordered =
            line.contains("PUBLISH") || line.contains("CHANNELS") || line.ends_with("UNSUBSCRIBE");
        for Heard { ours, theirs } in self.send(client, &parse(line)[0]) {
            if is_unordered {
                assert_eq!(values(&ours), values(&theirs), "{client}> {line}");
            } else {
                assert_eq!(ours, theirs, "{client}> {line}");
            }
        }
    }
}

fn values(frames: &[Reply]) -> Vec<String> {
    let parts = frames.iter().flat_map(|frame| match frame {
        Reply::Array(items) => items.clone(),
        other => vec![other.clone()],
    });
    let mut values: Vec<String> = parts.map(|part| print::reply(&part, Script::Bytes)).collect();
    values.sort();
    values
}

pub fn check_streams() -> BTreeSet<&'static str> {
    let mut room = Room::new();
    let lines: Vec<&str> = LINES.split([';', '\n']).map(str::trim).collect();
    for seed in super::seeds() {
        let mut random = Random::new(seed, Stream::Lab);
        let mut pick = |choices: &[&'static str]| choices[random.below(choices.len() as u32) as usize];
        for _ in 0..1500 {
            let words = pick(&lines).split(' ').map(|word| match word {
                "C" => pick(&["news", "news.it", "a", "''", "n*"]),
                "P" => pick(&["*", "n*", "news.?t", "[a-c]", "a", "**", "''"]),
                _ => word,
            });
            let line = words.collect::<Vec<_>>().join(" ");
            let client =
                pick(if line.contains("SUBSCRIBE") { &["2", "3", "4"] } else { &["1", "1", "2", "3", "4"] });
            room.check(client.parse().unwrap(), &line);
        }
    }
    (1..=CLIENTS).for_each(|client| room.check(client, "RESET"));
    room.agreed
}

#[test]
fn subscribers_get_what_they_get_from_redis() {
    assert!(check_streams().contains("SPUBLISH"));
}

#[test]
fn a_transaction_may_subscribe_and_then_hears_itself_after_its_reply() {
    let mut room = Room::new();
    for line in [
        "MULTI",
        "SUBSCRIBE a",
        "SSUBSCRIBE a",
        "MONITOR",
        "PING",
        "PUBLISH a hi",
        "GET k",
        "EXEC",
        "GET k",
        "RESET",
    ] {
        room.check(2, line);
    }
}
