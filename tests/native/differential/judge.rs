//! Sends each command to the engine and to Redis, and compares all that docs/compatibility.md does not exempt.

use std::collections::BTreeSet;

use zscope::console::print;
use zscope::engine::{Argv, Engine, Recorder, Reply, Type, commands};
use zscope::trace::ClientId;

use super::alike::Alike;
use super::streams::timeless;
use crate::support::generator::KEYS;
use crate::support::redis::{Link, Redis, wait_until};

/// How far the real clock may run ahead of the engine's during a test, in milliseconds.
const SLACK: i64 = 600_000;

pub struct Judge {
    pub engine: Engine,
    pub redis: Redis,
    history: Vec<String>,
    /// The commands that both sides answered alike and without an error.
    pub agreed: BTreeSet<&'static str>,
}

impl Judge {
    pub fn new() -> Self {
        Self::of(Redis::start())
    }

    pub fn resp3() -> Self {
        let mut judge = Self::new();
        judge.engine.call(&["HELLO", "3"]);
        judge.redis.call(&["HELLO", "3"]);
        judge
    }

    pub fn cluster() -> Self {
        let mut judge = Self::of(Redis::start_cluster());
        judge.engine.set_cluster(true);
        judge
    }

    fn of(mut redis: Redis) -> Self {
        let seconds: i64 = redis.call(&["TIME"]).items()[0].text().unwrap().parse().unwrap();
        Self { engine: Engine::new(1, seconds * 1000), redis, history: Vec::new(), agreed: BTreeSet::new() }
    }

    pub fn check_script(&mut self, script: &str) {
        crate::support::commands(script).iter().for_each(|argv| self.check(argv));
    }

    pub fn check(&mut self, argv: &Argv) {
        self.history.push(print::command(argv).chars().take(300).collect());
        let name = commands::find(argv).map_or("", |command| command.name);
        let named = |key: &&str| argv.iter().any(|arg| arg == key.as_bytes());
        let keys: Vec<Vec<u8>> =
            KEYS.into_iter().filter(named).map(Vec::from).chain(argv.get(1).cloned()).collect();
        let from_hashtable = keys.iter().any(|key| self.encoding(key) == "hashtable");
        let from_skiplist = keys.iter().any(|key| self.encoding(key) == "skiplist");
        let is_unordered_sort =
            name.starts_with("SORT") && has(argv, "BY") && (from_hashtable || has(argv, "ALPHA"));
        let before = self.engine.clone();
        let (ours, theirs) = self.call_both(argv);
        self.same(&resp3_type(&ours), &resp3_type(&theirs));
        match name {
            _ if matches!(theirs, Reply::Error(_)) || matches!(ours, Reply::Error(_)) => {
                self.same(&ours, &theirs)
            }
            "SPOP" | "SRANDMEMBER" | "ZRANDMEMBER" | "HRANDFIELD" => {
                self.check_random(before, argv, &ours, &theirs)
            }
            "RANDOMKEY" => {
                let exists = ours.text().map(|key| self.redis.call(&["EXISTS", &key]));
                self.same(
                    &exists.unwrap_or(Reply::Nil),
                    &if theirs.text().is_none() { Reply::Nil } else { Reply::Int(1) },
                );
            }
            // This server does not compress. `dumps` compares the bytes with one that does.
            "DUMP" => {
                let form =
                    |reply: &Reply| if let Reply::Bulk(bytes) = reply { Some(bytes[0].into()) } else { None };
                self.same(
                    &form(&ours).map_or(Reply::Nil, Reply::Int),
                    &form(&theirs).map_or(Reply::Nil, Reply::Int),
                )
            }
            "SCAN" => self.check_scan(argv, 1, 1),
            "SSCAN" if from_hashtable => self.check_scan(argv, 2, 1),
            "HSCAN" if from_hashtable => self.check_scan(argv, 2, if has(argv, "NOVALUES") { 1 } else { 2 }),
            "ZSCAN" if from_skiplist => self.check_scan(argv, 2, 2),
            "KEYS" | "SUNION" | "SDIFF" => self.same(&sorted(&ours, 1), &sorted(&theirs, 1)),
            "SMEMBERS" | "SINTER" | "HKEYS" | "HVALS" if from_hashtable => {
                self.same(&sorted(&ours, 1), &sorted(&theirs, 1))
            }
            "HGETALL" if from_hashtable => self.same(&sorted(&ours, 2), &sorted(&theirs, 2)),
            "CONFIG GET" => self.same(&sorted(&ours, 2), &sorted(&theirs, 2)),
            _ if name.starts_with('X') => self.same(&timeless(&ours), &timeless(&theirs)),
            "TIME" => self.same(&ours.items().len(), &theirs.items().len()),
            "TTL" | "HTTL" | "OBJECT IDLETIME" => self.close(&ours, &theirs, SLACK / 1000),
            "PTTL" | "HPTTL" => self.close(&ours, &theirs, SLACK),
            "MEMORY USAGE" => self.close(&ours, &theirs, theirs.int().unwrap_or(0) / 10),
            _ if is_unordered_sort => self.same(
                &(ours.int().map_or(ours.items().len(), |len| len as usize)),
                &theirs.int().map_or(theirs.items().len(), |len| len as usize),
            ),
            _ => self.same(&ours, &theirs),
        }
        if !matches!(ours, Reply::Error(_)) {
            self.agreed.insert(name);
            self.realign(name, argv, from_hashtable, is_unordered_sort);
        }
        // In a transaction, a look at the key would be queued too.
        if ours != Reply::Status("QUEUED".into()) {
            keys.iter().for_each(|key| self.check_key(key));
        }
    }

    /// A command that waits must do so on both sides. It is then let go as if its time were up.
    fn call_both(&mut self, argv: &Argv) -> (Reply, Reply) {
        if let Some(ours) = self.engine.send(ClientId::FIRST, argv, &Recorder::off()) {
            return (ours, self.redis.call(argv));
        }
        let (id, mut other) =
            (self.redis.call(&["CLIENT", "ID"]).int().unwrap().to_string(), Link::open(self.redis.port));
        self.redis.link.send(argv);
        wait_until(&format!("Redis blocks after {}", self.recent()), || {
            other.call(&["CLIENT", "UNBLOCK", &id]) == Reply::Int(1)
        });
        self.engine.send(ClientId(2), &["CLIENT", "UNBLOCK", "1"], &Recorder::off());
        (self.engine.take_woken().remove(0).1, self.redis.link.read_reply())
    }

    /// After a command whose result may rightly differ, checks what can be and makes both sides alike again.
    fn realign(&mut self, name: &str, argv: &Argv, from_hashtable: bool, is_unordered_sort: bool) {
        let is_relative = ["HEXPIRE", "HPEXPIRE"].contains(&name)
            || (name.starts_with('H') && (has(argv, "EX") || has(argv, "PX")));
        let stored = argv
            .windows(2)
            .rfind(|pair| [&b"STORE"[..], b"STOREDIST"].contains(&&pair[0].to_ascii_uppercase()[..]));
        let stored = if name == "GEOSEARCHSTORE" { argv.get(1) } else { stored.map(|pair| &pair[1]) };
        let doomed = match stored {
            // A listpack that is filled from a hash table takes on its order.
            _ if (name.starts_with('S') && name.ends_with("STORE") && from_hashtable) || name == "SPOP" => {
                return self.copy_to_redis(&argv[1]);
            }
            // The two clocks differ, and so do the bytes of a field's deadline.
            _ if is_relative => {
                for field in self.redis.call(&[b"HKEYS", &argv[1][..]]).items() {
                    let Reply::Bulk(field) = field else { unreachable!() };
                    let query = [&b"HPEXPIRETIME"[..], &argv[1], b"FIELDS", b"1", field];
                    let (ours, theirs) = (self.engine.call(&query), self.redis.call(&query));
                    self.close(&ours, &theirs, SLACK);
                }
                &argv[1]
            }
            // Sines differ in their last bit from one maths library to the next.
            Some(key) if has(argv, "STOREDIST") => {
                let query = [b"ZRANGE", &key[..], b"0", b"-1", b"WITHSCORES"];
                let scores = |reply: Reply| {
                    leaves(&reply)
                        .iter()
                        .skip(1)
                        .step_by(2)
                        .map(|score| score.text().unwrap().parse().unwrap())
                        .collect::<Vec<f64>>()
                };
                let (ours, theirs) = (scores(self.engine.call(&query)), scores(self.redis.call(&query)));
                assert!(
                    ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() <= b * 1e-9),
                    "{ours:?} {theirs:?} {}",
                    self.recent()
                );
                key
            }
            Some(key) if is_unordered_sort => key,
            _ => return,
        };
        self.call_both(&vec![b"DEL".to_vec(), doomed.clone()]);
    }

    pub fn check_key(&mut self, key: &[u8]) {
        let theirs = self.redis.call(&[b"OBJECT", &b"ENCODING"[..], key]).text().unwrap_or_default();
        self.same(&self.encoding(key), &&theirs[..]);
        self.check_deadline(key);
        if ["int", "embstr", "raw"].contains(&self.encoding(key)) {
            let (ours, theirs) = self.call_both(&vec![b"GET".to_vec(), key.to_vec()]);
            return self.same(&ours, &theirs);
        }
        let theirs = self.redis.compact_blocks(key);
        let ours: Vec<Vec<u8>> =
            self.engine.keyspace().compact_blocks(key).into_iter().map(Vec::from).collect();
        if ours != theirs
            && self.encoding(key) == "listpack"
            && self.engine.keyspace().key_info(key).unwrap().kind.name() == "zset"
        {
            // Allowed only where the two spell a long score differently.
            let range = [b"ZRANGE", key, b"0", b"-1", b"WITHSCORES"];
            let (ours, theirs) = (self.engine.call(&range), self.redis.call(&range));
            assert!(ours != theirs, "listpack bytes differ after {}", self.recent());
            return self.same(&ours, &theirs);
        }
        let counts =
            |blocks: &[Vec<u8>]| blocks.iter().map(|block| (block.len(), block[4])).collect::<Vec<_>>();
        self.same(&counts(&ours), &counts(&theirs));
        self.same(&ours, &theirs);
    }

    fn encoding(&self, key: &[u8]) -> &'static str {
        self.engine.keyspace().key_info(key).map_or("", |key| key.encoding)
    }

    /// A relative deadline differs by the time that the test has taken, which GT and LT could tell.
    fn check_deadline(&mut self, key: &[u8]) {
        let (ours, theirs) = self.call_both(&vec![b"PEXPIRETIME".to_vec(), key.to_vec()]);
        self.close(&ours, &theirs, SLACK);
        if ours != theirs {
            self.redis.call(&[b"PEXPIREAT", key, ours.int().unwrap().to_string().as_bytes()]);
        }
    }

    /// The picks differ, but not their number or what they are drawn from.
    fn check_random(&mut self, mut before: Engine, argv: &Argv, ours: &Reply, theirs: &Reply) {
        self.same(&without_text(ours), &without_text(theirs));
        let lookup: &[u8] = match argv[0][0].to_ascii_uppercase() {
            b'Z' => b"ZSCORE",
            b'H' => b"HGET",
            _ => b"SISMEMBER",
        };
        let picks = if matches!(ours, Reply::Bulk(_)) { vec![ours.clone()] } else { leaves(ours) };
        let picks: Vec<&[Reply]> = picks.chunks(if argv.len() == 4 { 2 } else { 1 }).collect();
        for pick in &picks {
            let Reply::Bulk(member) = &pick[0] else { panic!("not a member: {pick:?}") };
            let found = before.call(&[lookup, &argv[1], member]);
            assert!(
                !matches!(found, Reply::Nil | Reply::Int(0))
                    && pick.get(1).is_none_or(|score| *score == found),
                "{}",
                self.recent()
            );
        }
        if argv.get(2).is_some_and(|count| count[0] != b'-') {
            self.same(
                &picks.iter().map(|pick| format!("{pick:?}")).collect::<BTreeSet<_>>().len(),
                &picks.len(),
            );
        }
    }

    /// Cursors differ, so both sides are followed to the end.
    fn check_scan(&mut self, argv: &Argv, cursor_at: usize, stride: usize) {
        let all_pages = |call: &mut dyn FnMut(&Argv) -> Reply| {
            let (mut argv, mut found) = (argv.clone(), Vec::new());
            argv[cursor_at] = b"0".to_vec();
            loop {
                let page = call(&argv);
                found.extend_from_slice(page.items()[1].items());
                argv[cursor_at] = page.items()[0].text().unwrap().into_bytes();
                if argv[cursor_at] == b"0" {
                    return sorted(&Reply::Array(found), stride);
                }
            }
        };
        let (ours, mut theirs) =
            (all_pages(&mut |argv| self.engine.call(argv)), all_pages(&mut |argv| self.redis.call(argv)));
        theirs.dedup();
        self.same(&ours, &theirs);
    }

    fn copy_to_redis(&mut self, key: &[u8]) {
        let (size, members) = (self.engine.call(&[b"SCARD", key]), self.engine.call(&[b"SMEMBERS", key]));
        let theirs = self.redis.call(&[b"SCARD", key]);
        self.same(&size, &theirs);
        if members.items().is_empty() {
            return;
        }
        let member =
            |reply: &Reply| if let Reply::Bulk(bytes) = reply { bytes.to_vec() } else { unreachable!() };
        let add: Argv =
            [b"SADD".to_vec(), key.to_vec()].into_iter().chain(members.items().iter().map(member)).collect();
        for argv in [vec![b"DEL".to_vec(), key.to_vec()], add] {
            self.engine.call(&argv);
            self.redis.call(&argv);
        }
    }

    fn close(&self, ours: &Reply, theirs: &Reply, tolerance: i64) {
        let (Some(ours), Some(theirs)) = (ours.int(), theirs.int()) else {
            self.same(&ours.items().len(), &theirs.items().len());
            ours.items()
                .iter()
                .zip(theirs.items())
                .for_each(|(ours, theirs)| self.close(ours, theirs, tolerance));
            return self.same(&std::mem::discriminant(ours), &std::mem::discriminant(theirs));
        };
        let tolerance = if theirs < 0 { 0 } else { tolerance };
        assert!(
            (ours - theirs).abs() <= tolerance,
            "{ours} against Redis's {theirs} after {}",
            self.recent()
        );
    }

    #[track_caller]
    fn same<T: Alike + std::fmt::Debug>(&self, ours: &T, theirs: &T) {
        if !ours.alike(theirs) {
            let (ours, theirs) = (format!("{ours:?}"), format!("{theirs:?}"));
            let common = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
            let near =
                |text: &str| text.chars().skip(common.saturating_sub(100)).take(300).collect::<String>();
            panic!("\n ours: {}\nRedis: {}\nafter {}", near(&ours), near(&theirs), self.recent());
        }
    }

    fn recent(&self) -> String {
        format!(
            "{} commands, ending in:\n{}",
            self.history.len(),
            self.history[self.history.len().saturating_sub(6)..].join("\n")
        )
    }
}

fn resp3_type(reply: &Reply) -> Option<Type> {
    if let Reply::Typed(kind, _) = reply { Some(*kind) } else { None }
}

/// The items of an array, whether or not RESP3 has put them in pairs.
fn leaves(reply: &Reply) -> Vec<Reply> {
    let parts = |item: &Reply| if let Reply::Array(pair) = item { pair.clone() } else { vec![item.clone()] };
    reply.items().iter().flat_map(parts).collect()
}

/// Only its types and lengths.
pub fn without_text(reply: &Reply) -> Reply {
    match reply {
        Reply::Bulk(_) => Reply::bulk(""),
        Reply::Array(items) => Reply::Array(items.iter().map(without_text).collect()),
        Reply::Typed(kind, inner) => without_text(inner).typed(*kind),
        other => other.clone(),
    }
}

pub fn has(argv: &Argv, keyword: &str) -> bool {
    argv.iter().any(|arg| arg.eq_ignore_ascii_case(keyword.as_bytes()))
}

pub fn sorted(reply: &Reply, stride: usize) -> Vec<String> {
    let print = |chunk: &[Reply]| print::reply(&Reply::Array(chunk.to_vec()), print::Script::Bytes);
    let mut items: Vec<String> = reply.items().chunks(stride).map(print).collect();
    items.sort();
    items
}
