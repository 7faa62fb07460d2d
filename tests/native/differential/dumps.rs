//! DUMP, RESTORE and dump files, against a Redis that compresses, as it does by default.

use std::path::Path;

use zscope::engine::rdb::DumpFile;
use zscope::engine::{Engine, Reply};
use zscope::structures::random::{Random, Stream};
use zscope::trace::Kind;

use super::judge::sorted;
use crate::support::dumps::{FILES, bytes};
use crate::support::generator::{Generator, KEYS, PROFILES};
use crate::support::redis::Redis;
use crate::support::{commands, run};

struct Pair {
    engine: Engine,
    redis: Redis,
}

impl Pair {
    fn new(options: &[&str]) -> Self {
        let mut redis = Redis::start_with(&[&["--rdbcompression", "yes"], options].concat());
        let seconds: i64 = redis.call(&["TIME"]).items()[0].text().unwrap().parse().unwrap();
        Self { engine: Engine::new(1, seconds * 1000), redis }
    }

    #[track_caller]
    fn agree(&mut self, argv: &[impl AsRef<[u8]>]) -> Reply {
        let ours = self.engine.call(argv);
        let words: Vec<_> = argv.iter().take(2).map(|word| String::from_utf8_lossy(word.as_ref())).collect();
        assert_eq!(ours, self.redis.call(argv), "{words:?}");
        ours
    }

    /// The same encoding, deadline and bytes. A hash table has the same elements, in an order of its own.
    fn check_key(&mut self, key: &[u8]) {
        let encoding = self.agree(&[b"OBJECT", &b"ENCODING"[..], key]);
        self.agree(&[b"PEXPIRETIME", key]);
        if encoding != Reply::bulk("hashtable") {
            self.agree(&[b"DUMP", key]);
            return;
        }
        let is_set = self.engine.keyspace().key_info(key).unwrap().kind == Kind::Set;
        let (read, stride) = if is_set { (&b"SMEMBERS"[..], 1) } else { (&b"HGETALL"[..], 2) };
        let ours = self.engine.call(&[read, key]);
        assert_eq!(sorted(&ours, stride), sorted(&self.redis.call(&[read, key]), stride));
        for field in ours.items().iter().step_by(2).filter(|_| !is_set) {
            self.agree(&[&b"HPEXPIRETIME"[..], key, b"FIELDS", b"1", &bytes(field)]);
        }
    }

    fn restore(&mut self, key: &[u8], payload: &[u8]) {
        assert_eq!(self.agree(&[b"RESTORE", key, b"0", payload, b"REPLACE"]), Reply::ok());
        self.check_key(key);
    }
}

/// Each side restores the other's payload, under limits that differ from those it was made with.
#[test]
fn values_go_both_ways_and_get_the_same_encoding() {
    let mut pair = Pair::new(&[]);
    let mut encodings = Vec::new();
    for (seed, profile) in (0..).zip(PROFILES) {
        let mut source = Engine::new(seed, pair.engine.now());
        pair.agree(&commands(PROFILES[(seed as usize + 3) % PROFILES.len()].setup)[0]);
        let count = if profile.batch > 100 { 300 } else { 1500 };
        for stretch in Generator::stream(seed, profile, count).chunks(count / 10) {
            stretch.iter().for_each(|argv| _ = source.call(argv));
            for key in KEYS.map(str::as_bytes) {
                let Some(info) = source.keyspace().key_info(key) else { continue };
                if has_long_score(&source, key) {
                    continue;
                }
                encodings.push(info.encoding);
                pair.restore(key, &bytes(&source.call(&[b"DUMP", key])));
                let theirs = bytes(&pair.redis.call(&[b"DUMP", key]));
                pair.restore(b"again", &theirs);
            }
        }
    }
    for encoding in [
        "int",
        "embstr",
        "raw",
        "listpack",
        "listpackex",
        "intset",
        "hashtable",
        "skiplist",
        "quicklist",
        "stream",
    ] {
        assert!(encodings.contains(&encoding), "no {encoding} was tried");
    }
}

/// Redis may spell it otherwise in a listpack; see docs/compatibility.md.
fn has_long_score(engine: &Engine, key: &[u8]) -> bool {
    engine
        .keyspace()
        .spread(key, u32::MAX)
        .iter()
        .any(|ranked| ranked.score.abs() > 5e18 && ranked.score.is_finite())
}

#[test]
fn the_same_commands_give_the_same_payload() {
    let mut pair = Pair::new(&[]);
    let script: String = include_str!("../../cases/rdb/keys.redis")
        .lines()
        // Deliveries go by each side's own clock, and zscope lacks the others.
        .filter(|line| {
            !["XREADGROUP", "XGROUP CREATEC", "XNACK", "VADD", "AR", "FUNCTION", "SELECT"]
                .iter()
                .any(|start| line.starts_with(start))
        })
        .map(|line| format!("{line}\n"))
        .collect();
    commands(&script).iter().for_each(|argv| _ = pair.agree(argv));
    for compression in ["yes", "no"] {
        pair.agree(&["CONFIG", "SET", "rdbcompression", compression]);
        for key in pair.engine.keyspace().keys().collect::<Vec<_>>() {
            pair.check_key(&key.name);
        }
    }
}

#[test]
fn strings_are_compressed_to_the_same_bytes() {
    let mut pair = Pair::new(&[]);
    let mut random = Random::new(1, Stream::Lab);
    let mut compressed = 0;
    for round in 0..1500 {
        let len = 15 + random.below(if round % 100 == 0 { 30_000 } else { 120 }) as usize;
        let letters = [2, 5, 26, 200][round / 100 % 4];
        let mut text: Vec<u8> = Vec::new();
        while text.len() < len {
            let from = random.below(text.len() as u32 + 1) as usize;
            text.push(random.below(letters) as u8);
            if random.below(8) == 0 {
                (from..from + random.below(len.min(400) as u32 / 2) as usize)
                    .for_each(|at| text.push(text[at]));
            }
        }
        pair.agree(&[b"SET", &b"k"[..], &text]);
        let payload = bytes(&pair.agree(&["DUMP", "k"]));
        compressed += u32::from(payload[1] == 0xc3);
        pair.engine.call(&[b"RESTORE", &b"k"[..], b"0", &payload, b"REPLACE"]);
        assert_eq!(bytes(&pair.engine.call(&["GET", "k"])), text);
    }
    assert!((300..1400).contains(&compressed), "{compressed} were compressed");
}

#[test]
fn a_file_of_any_version_gives_what_redis_loads_from_it() {
    for (version, file) in FILES {
        let name = format!("{version}-{}.rdb", std::process::id());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        std::fs::write(&path, file).unwrap();
        let mut pair = Pair::new(&["--dbfilename", &name]);
        std::fs::remove_file(path).unwrap();
        pair.engine.load_dump(&DumpFile::read(file).unwrap());

        pair.redis.call(&["DEL", "vectors", "array", "array:inserted"]);
        for (database, count) in [("0", 28), ("3", 2)] {
            run(&mut pair.engine, &format!("SELECT {database}"));
            pair.redis.call(&["SELECT", database]);
            assert_eq!(pair.agree(&["DBSIZE"]), Reply::Int(count), "{version}");
            for key in pair.engine.keyspace().keys().collect::<Vec<_>>() {
                println!("{version} {}", String::from_utf8_lossy(&key.name));
                // Redis loads an empty stream of version 6 with the highest id as its first, and dumps it so.
                if version.starts_with('6') && key.len == 0 && key.kind == Kind::Stream {
                    pair.agree(&[b"XINFO", &b"GROUPS"[..], &key.name]);
                } else {
                    pair.check_key(&key.name);
                }
            }
        }
    }
}
