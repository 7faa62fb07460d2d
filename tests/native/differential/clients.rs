//! Several clients at once: transactions, watched keys, and who is woken with what.

use std::collections::BTreeSet;

use zscope::engine::{Client, Engine, Protocol, Recorder, Reply, commands};
use zscope::structures::random::{Random, Stream};
use zscope::trace::ClientId;

use crate::support::redis::{Link, Redis, wait_until};
use crate::support::{NOW, commands as parse};

/// `K` is one of two keys. The writes include those that change nothing, which must spoil no transaction.
const LINES: &str = "MULTI;MULTI;EXEC;EXEC;EXEC;DISCARD;WATCH K;WATCH K K;UNWATCH;RESET;nonsense;GET;EXEC x;SELECT 1;SELECT 0;SELECT 0
    BLPOP K K 0;BRPOP K 0;BLMOVE K K LEFT RIGHT 0;BRPOPLPUSH K K 0;BLMPOP 0 2 K K RIGHT COUNT 2;BZPOPMIN K K 0;BZPOPMAX K 0;BZMPOP 0 1 K MIN COUNT 2
    RPUSH K a;RPUSH K a b c;LPUSH K d;ZADD K 1 a;ZADD K 2 a 3 b;DEL K;DEL K;DEL K K;RENAME K K;COPY K K REPLACE;MOVE K 1;MOVE K 0;SWAPDB 0 1;FLUSHDB
    SORT K ALPHA STORE K;ZUNIONSTORE K 1 K;LMOVE K K LEFT LEFT;LTRIM K 0 -1;LSET K 0 a;LREM K 0 x;LPOP K 0;ZADD K XX 1 a;ZREM K x;ZINCRBY K 0 a;ZPOPMIN K 0
    SET K 1;SET K 1 NX;INCRBY K 0;APPEND K '';SETRANGE K 0 '';SETBIT K 1 0;SETBIT K 70 0;BITFIELD K INCRBY u2 0 0;GETEX K PERSIST;GETDEL K;PFADD K a;PFCOUNT K
    EXPIREAT K 4000000000;EXPIREAT K 4000000000 NX;PERSIST K;SADD K a;SREM K x;SMOVE K K a;HSET K f 1;HSETNX K f 1;HDEL K x;HGET K f
    HEXPIREAT K 4000000000 NX FIELDS 1 f;HPERSIST K FIELDS 1 f;HGETEX K FIELDS 1 f;TYPE K;DBSIZE";

struct Table {
    engine: Engine,
    redis: Redis,
    /// Each client's connection and its id in Redis.
    links: Vec<(Link, String)>,
    history: Vec<String>,
    agreed: BTreeSet<&'static str>,
}

impl Table {
    fn new() -> Self {
        let redis = Redis::start();
        let open = |_| {
            let mut link = Link::open(redis.port);
            let id = link.call(&["CLIENT", "ID"]).int().unwrap().to_string();
            (link, id)
        };
        Self {
            engine: Engine::new(1, NOW),
            links: (0..4).map(open).collect(),
            redis,
            history: Vec::new(),
            agreed: BTreeSet::new(),
        }
    }

    fn waits(&self, client: u32) -> bool {
        self.engine.clients().get(ClientId(client)).is_some_and(|client| client.wait.is_some())
    }

    /// After a swap, Redis serves the awaited keys in hash order.
    fn swaps_predictably(&self, client: u32) -> bool {
        let clients = self.engine.clients();
        let awaited = clients.iter().flat_map(|(_, client)| {
            client.wait.iter().flat_map(|wait| &wait.keys).map(|key| (client.database, key))
        });
        BTreeSet::from_iter(awaited).len() < 2
            && clients.get(ClientId(client)).is_none_or(|client| client.transaction.is_none())
    }

    fn check(&mut self, client: u32, line: &str) {
        self.history.push(format!("{client}> {line}"));
        let argv = &parse(line)[0];
        let (link, id) = &mut self.links[client as usize];
        link.send(argv);
        let ours = self.engine.send(ClientId(client), argv, &Recorder::off());
        match &ours {
            Some(ours) => assert_eq!(*ours, link.read_reply()),
            None => wait_until("it blocks", || {
                self.redis.call(&["CLIENT", "LIST", "ID", id]).text().unwrap().contains("flags=b")
            }),
        }
        self.agreed.extend(
            commands::find(argv)
                .filter(|_| !matches!(ours, Some(Reply::Error(_))))
                .map(|command| command.name),
        );
        for (woken, ours) in self.engine.take_woken() {
            assert_eq!(ours, self.links[woken.0 as usize].0.read_reply(), "client {}", woken.0);
        }
        let blocked = format!("blocked_clients:{}\r", (0..4).filter(|client| self.waits(*client)).count());
        assert!(self.redis.call(&["INFO", "clients"]).text().unwrap().contains(&blocked), "not {blocked}");
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("after:\n{}", self.history[self.history.len().saturating_sub(30)..].join("\n"));
        }
    }
}

/// The same for keys that are streams. The first line again has 16.
const STREAM_LINES: &str = "XADD K 1-* a 1;XADD K 1-* a 1;XADD K 1-* b 2;XADD K MAXLEN 0 1-* a 1;XGROUP CREATE K g $ MKSTREAM;XGROUP CREATE K g 0;MULTI;EXEC;EXEC;EXEC;WATCH K;WATCH K;SELECT 1;SELECT 0;SELECT 0;SELECT 0
    XREAD BLOCK 0 STREAMS K $;XREAD BLOCK 0 STREAMS K K $ 1-3;XREAD BLOCK 0 STREAMS K +;XREADGROUP GROUP g a BLOCK 0 STREAMS K >;XREADGROUP GROUP g b COUNT 1 BLOCK 0 STREAMS K K > >
    XREADGROUP GROUP g c STREAMS K >;XGROUP DESTROY K g;XGROUP SETID K g 0;XGROUP DELCONSUMER K g a;XINFO GROUPS K;XACK K g 1-1;XDEL K 1-1;XTRIM K MAXLEN 1;XSETID K 1-9;XCLAIM K g c 0 1-1
    DEL K;DEL K;RENAME K K;COPY K K REPLACE;MOVE K 1;SWAPDB 0 1;FLUSHDB;SET K 1;ZUNIONSTORE K 1 none";

#[test]
fn readers_of_streams_wait_and_wake_as_in_redis() {
    check_lines(STREAM_LINES, 3000, Protocol::Resp2);
}

pub fn check_streams() -> BTreeSet<&'static str> {
    check_lines(LINES, 8000, Protocol::Resp2)
}

#[test]
fn clients_in_resp3_wait_and_wake_as_in_redis() {
    check_lines(LINES, 2000, Protocol::Resp3);
    check_lines(STREAM_LINES, 1000, Protocol::Resp3);
}

fn check_lines(lines: &str, count: u32, protocol: Protocol) -> BTreeSet<&'static str> {
    let (mut table, lines): (_, Vec<&str>) =
        (Table::new(), lines.split([';', '\n']).map(str::trim).collect());
    for seed in super::seeds() {
        let mut random = Random::new(seed, Stream::Lab);
        for _ in 0..count {
            // The first line's are drawn more often.
            let choices = if random.below(4) == 0 { 16 } else { lines.len() as u32 };
            let template = lines[random.below(choices) as usize];
            let words = template
                .split(' ')
                .map(|word| if word == "K" { ["k1", "k2"][random.below(2) as usize] } else { word });
            let line = words.collect::<Vec<_>>().join(" ");
            // Client 0 never waits, so that there is always one to wake the others.
            let client = Some(random.below(4)).filter(|client| !table.waits(*client)).unwrap_or(0);
            let is_plain =
                |client: &Client| client.protocol == Protocol::Resp2 && client.transaction.is_none();
            // At first, and again after each RESET.
            if protocol == Protocol::Resp3
                && table.engine.clients().get(ClientId(client)).is_none_or(is_plain)
            {
                table.engine.call_as(ClientId(client), &["HELLO", "3"]);
                table.links[client as usize].0.call(&["HELLO", "3"]);
            }
            let would_wait =
                client == 0 && line.contains(" 0") && (line.starts_with('B') || line.contains("BLOCK"));
            if !would_wait && (!line.starts_with("SWAPDB") || table.swaps_predictably(client)) {
                table.check(client, &line);
            }
        }
    }
    std::mem::take(&mut table.agreed)
}

#[test]
fn each_write_spoils_a_watch_exactly_when_it_does_in_redis() {
    let mut table = Table::new();
    let writes = LINES.lines().skip(2).flat_map(|line| line.trim().split(';'));
    let starts = [
        "DEL k",
        "RPUSH k a",
        "ZADD k 1 a",
        "SADD k a",
        "SET k 1",
        "HSET k f 1",
        "HSETEX k EXAT 4000000000 FIELDS 1 f 1",
        "PFADD k a",
    ];
    for (write, start) in writes.flat_map(|write| starts.map(|start| (write.replace(" K", " k"), start))) {
        for (client, line) in
            [(0, "FLUSHALL"), (0, start), (1, "WATCH k"), (0, &write), (1, "MULTI"), (1, "EXEC")]
        {
            table.check(client, line);
        }
    }
}
