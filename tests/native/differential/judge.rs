//! Sends each command to the engine and to Redis, and compares all that docs/compatibility.md does not exempt.

use std::collections::BTreeSet;

use zscope::console::print;
use zscope::engine::{Argv, Engine, Recorder, Reply, commands};

use crate::support::generator::KEYS;
use crate::support::redis::Redis;

pub struct Judge {
    pub engine: Engine,
    pub redis: Redis,
    history: Vec<String>,
    /// The commands that both sides answered alike and without an error.
    pub agreed: BTreeSet<&'static str>,
}

impl Judge {
    pub fn new() -> Self {
        Self {
            engine: Engine::new(1, 0),
            redis: Redis::start(),
            history: Vec::new(),
            agreed: BTreeSet::new(),
        }
    }

    pub fn check(&mut self, argv: &Argv) {
        self.history.push(print::command(argv).chars().take(300).collect());
        let name = commands::find(argv).map_or("", |command| command.name);
        let named = |key: &&str| argv.iter().any(|arg| arg == key.as_bytes());
        let keys: Vec<Vec<u8>> =
            KEYS.into_iter().filter(named).map(Vec::from).chain(argv.get(1).cloned()).collect();
        let from_hashtable = keys.iter().any(|key| self.encoding(key) == "hashtable");
        let from_skiplist = keys.iter().any(|key| self.encoding(key) == "skiplist");
        if name.contains("EXPIRE") || name.contains("TTL") || name == "TIME" {
            self.set_clock();
        }
        let before = self.engine.clone();
        let (ours, theirs) = (self.engine.call(argv), self.redis.call(argv));

        match name {
            _ if matches!(theirs, Reply::Error(_)) || matches!(ours, Reply::Error(_)) => {
                self.same(&ours, &theirs)
            }
            "SPOP" | "SRANDMEMBER" | "ZRANDMEMBER" => self.check_random(before, argv, &ours, &theirs),
            "SCAN" => self.check_scan(argv, 1, 1),
            "SSCAN" if from_hashtable => self.check_scan(argv, 2, 1),
            "ZSCAN" if from_skiplist => self.check_scan(argv, 2, 2),
            "KEYS" | "SUNION" | "SDIFF" => self.same(&sorted(&ours, 1), &sorted(&theirs, 1)),
            "SMEMBERS" | "SINTER" if from_hashtable => self.same(&sorted(&ours, 1), &sorted(&theirs, 1)),
            "CONFIG GET" => self.same(&sorted(&ours, 2), &sorted(&theirs, 2)),
            "TIME" => self.same(&ours.items().len(), &theirs.items().len()),
            "TTL" | "EXPIRETIME" => self.close(&ours, &theirs, 60),
            "PTTL" | "PEXPIRETIME" => self.close(&ours, &theirs, 60_000),
            _ => self.same(&ours, &theirs),
        }
        if !matches!(ours, Reply::Error(_)) {
            self.agreed.insert(name);
        }
        // A listpack that is filled from a hash table takes on its order.
        if (name.starts_with('S') && name.ends_with("STORE") && from_hashtable) || name == "SPOP" {
            self.copy_to_redis(&argv[1.min(argv.len() - 1)]);
        }
        keys.iter().for_each(|key| self.check_key(key));
        // Relative deadlines differ by the time that the call took, which GT and LT could tell.
        if let ("EXPIRE" | "PEXPIRE", Reply::Int(1)) = (name, &ours) {
            self.engine.call(&[&b"PERSIST"[..], &argv[1]]);
            self.redis.call(&[&b"PERSIST"[..], &argv[1]]);
        }
    }

    pub fn check_key(&mut self, key: &[u8]) {
        let theirs = self.redis.call(&[b"OBJECT", &b"ENCODING"[..], key]).text().unwrap_or_default();
        self.same(&self.encoding(key), &&theirs[..]);
        let theirs = self.redis.compact_blocks(key);
        let ours: Vec<Vec<u8>> = self.engine.compact_blocks(key).into_iter().map(Vec::from).collect();
        if ours != theirs
            && self.encoding(key) == "listpack"
            && self.engine.key_info(key).unwrap().kind.name() == "zset"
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
        self.engine.key_info(key).map_or("", |key| key.encoding)
    }

    fn set_clock(&mut self) {
        let seconds: i64 = self.redis.call(&["TIME"]).items()[0].text().unwrap().parse().unwrap();
        self.engine.advance_to(seconds * 1000, &Recorder::off());
    }

    /// The picks differ, but not their number or what they are drawn from.
    fn check_random(&mut self, mut before: Engine, argv: &Argv, ours: &Reply, theirs: &Reply) {
        self.same(&std::mem::discriminant(ours), &std::mem::discriminant(theirs));
        self.same(&ours.items().len(), &theirs.items().len());
        let is_zset = argv[0].eq_ignore_ascii_case(b"ZRANDMEMBER");
        let picks = if matches!(ours, Reply::Bulk(_)) { std::slice::from_ref(ours) } else { ours.items() };
        let picks: Vec<&[Reply]> = picks.chunks(if argv.len() == 4 { 2 } else { 1 }).collect();
        for pick in &picks {
            let Reply::Bulk(member) = &pick[0] else { panic!("not a member: {pick:?}") };
            let found = before.call(&[if is_zset { &b"ZSCORE"[..] } else { b"SISMEMBER" }, &argv[1], member]);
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

    /// After a command whose result may rightly differ, checks its size and makes both sides alike again.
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
        let (ours, theirs) = (ours.int().unwrap(), theirs.int().unwrap());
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

fn sorted(reply: &Reply, stride: usize) -> Vec<String> {
    let print = |chunk: &[Reply]| print::reply(&Reply::Array(chunk.to_vec()), print::Script::Bytes);
    let mut items: Vec<String> = reply.items().chunks(stride).map(print).collect();
    items.sort();
    items
}

trait Alike: PartialEq {
    fn alike(&self, other: &Self) -> bool {
        self == other
    }
}

impl Alike for usize {}
impl Alike for &str {}
impl<T: PartialEq> Alike for Vec<T> {}
impl Alike for std::mem::Discriminant<Reply> {}

impl Alike for Reply {
    /// A long float may be spelt differently, if it reads back as the same double.
    fn alike(&self, other: &Self) -> bool {
        let float = |reply: &Self| reply.text()?.parse::<f64>().ok();
        let is_long = [self, other].iter().any(|reply| reply.text().is_some_and(|text| text.len() > 15));
        let is_exact_integer = |reply: &Self| {
            reply
                .text()
                .is_some_and(|text| text.parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() <= 1 << 62))
        };
        match (self, other) {
            (Self::Array(ours), Self::Array(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.alike(b))
            }
            _ => {
                self == other
                    || (is_long
                        && !is_exact_integer(self)
                        && float(self).is_some()
                        && float(self) == float(other))
            }
        }
    }
}
