//! The export for redis-cli, fed to real redis-cli and a real Redis.

use std::io::Write;
use std::process::{Command, Stdio};

use zscope::console::print;
use zscope::engine::{Argv, DATABASES, Engine, KeyData, Millis, Reply, setting_names};
use zscope::journal::{Input, Journal};
use zscope::saved;
use zscope::trace::{ClientId, Kind};

use crate::support::generator::{Generator, PROFILES};
use crate::support::redis::Redis;
use crate::support::viewer::Viewer;
use crate::support::{NOW, commands};

/// The export is made this long after the last command.
const LATER: Millis = 10;
/// How long a replay and its check may take, by which the time left to a deadline may differ.
const SLACK: Millis = 60_000;

fn journal_of(commands: Vec<Argv>) -> Journal {
    let mut journal = Journal::new(1, NOW);
    let unblock = crate::support::commands("CLIENT UNBLOCK 1").remove(0);
    for argv in commands {
        journal.push(NOW, ClientId::FIRST, Input::Command(argv));
        if journal.entries().last().unwrap().reply.is_none() {
            journal.push(NOW, ClientId(2), Input::Command(unblock.clone()));
        }
    }
    journal.push(NOW + LATER, ClientId::FIRST, Input::Wait);
    journal
}

/// Returns what redis-cli printed.
fn feed(redis: &Redis, export: &str) -> String {
    let mut cli = Command::new("redis-cli")
        .args(["-h", "127.0.0.1", "-p", &redis.port.to_string(), "--no-raw"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = cli.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(export.as_bytes()).unwrap());
        cli.wait_with_output().unwrap()
    });
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let fault =
        printed.lines().find(|line| line.starts_with("(error)") || line.starts_with("Invalid argument"));
    assert_eq!(fault, None);
    assert!(output.status.success());
    printed
}

/// Holds a fresh Redis that has read the export to the journal's keys, and to its own settings.
/// Returns the export.
fn check(commands: Vec<Argv>) -> String {
    let journal = journal_of(commands);
    let export = saved::for_redis_cli(&journal, NOW + LATER);
    let mut redis = Redis::start();
    let settings_before = settings(&mut redis);
    feed(&redis, &export);
    assert_eq!(settings(&mut redis), settings_before);

    for database in 0..DATABASES {
        let keyspace = journal.head().database(database);
        redis.call(&["SELECT", &database.to_string()]);
        assert_eq!(redis.call(&["DBSIZE"]), Reply::count(keyspace.key_count()), "in database {database}");
        for key in keyspace.snapshot() {
            let name = print::readable(&key.name);
            let encoding = keyspace.key_info(&key.name).unwrap().encoding;
            let theirs = redis.call(&[b"OBJECT", &b"ENCODING"[..], &key.name]);
            assert_eq!(theirs.text().as_deref(), Some(encoding), "{name}");
            if key.kind == Kind::Stream {
                check_stream(&mut redis, &key.name, journal.head(), database);
            } else {
                check_values(&mut redis, &key);
            }
            check_deadlines(&mut redis, &key, journal.head());
        }
    }
    export
}

fn settings(redis: &mut Redis) -> Vec<Reply> {
    setting_names().map(|name| redis.call(&["CONFIG", "GET", name])).collect()
}

/// All that XINFO tells, but for the nodes, and for when each consumer was last seen.
fn check_stream(redis: &mut Redis, name: &[u8], engine: &Engine, database: u8) {
    fn facts(reply: &Reply) -> Vec<Reply> {
        let Reply::Array(items) = reply else { return vec![reply.clone()] };
        let varies = ["radix-tree-keys", "radix-tree-nodes", "seen-time", "active-time"].map(Reply::bulk);
        let is_time =
            |place: usize| items[place].int().is_some() && items.len() <= 4 && place + 2 == items.len();
        let kept = (0..items.len())
            .filter(|&place| place == 0 || !(varies.contains(&items[place - 1]) || is_time(place)));
        kept.flat_map(|place| facts(&items[place])).collect()
    }
    let query = [b"XINFO", &b"STREAM"[..], name, b"FULL", b"COUNT", b"0"];
    let mut engine = engine.clone();
    let reader = zscope::trace::ClientId(99);
    engine.call_as(reader, &["SELECT", &database.to_string()]);
    assert_eq!(facts(&engine.call_as(reader, &query)), facts(&redis.call(&query)));
}

#[test]
fn streams_end_with_the_same_entries_groups_and_pending_ids() {
    for seed in 0..12 {
        check(Generator::on_streams(seed, "PING", 300));
    }
}

fn check_values(redis: &mut Redis, key: &KeyData) {
    let name = &key.name[..];
    let reply = match key.kind {
        Kind::Text => Reply::Array(vec![redis.call(&[b"GET", name])]),
        Kind::List => redis.call(&[b"LRANGE", name, b"0", b"-1"]),
        Kind::Stream => unreachable!("its groups must be compared too"),
        Kind::Set => redis.call(&[b"SMEMBERS", name]),
        Kind::Hash => redis.call(&[b"HGETALL", name]),
        Kind::ZSet => redis.call(&[b"ZRANGE", name, b"0", b"-1", b"WITHSCORES"]),
    };
    let per_element = if matches!(key.kind, Kind::Hash | Kind::ZSet) { 2 } else { 1 };
    let mut theirs: Vec<Argv> =
        reply.items().chunks(per_element).map(|parts| parts.iter().map(bytes).collect()).collect();
    if matches!(key.kind, Kind::Set | Kind::Hash) {
        theirs.sort();
    }

    let name = print::readable(name);
    assert_eq!(theirs.len(), key.elements.len(), "{name}");
    // A long score may be spelt differently.
    let score = |text: &[u8]| str::from_utf8(text).unwrap().parse::<f64>().unwrap();
    for (ours, theirs) in key.elements.iter().zip(theirs) {
        assert_eq!(ours.name[..], theirs[0], "{name}");
        match &ours.value {
            Some(value) if key.kind == Kind::ZSet => assert_eq!(score(value), score(&theirs[1]), "{name}"),
            Some(value) => assert_eq!(value[..], theirs[1], "{name}"),
            None => {}
        }
    }
}

fn bytes(reply: &Reply) -> Vec<u8> {
    let Reply::Bulk(bytes) = reply else { panic!("not a string: {reply:?}") };
    bytes.to_vec()
}

fn check_deadlines(redis: &mut Redis, key: &KeyData, engine: &Engine) {
    let name = print::readable(&key.name);
    let check = |ours: Option<Millis>, left: &Reply| match ours {
        Some(deadline) => assert!((deadline - engine.now() - left.int().unwrap()).abs() < SLACK, "{name}"),
        None => assert_eq!(*left, Reply::Int(-1), "{name}"),
    };
    check(key.expires_at, &redis.call(&[b"PTTL", &key.name[..]]));
    if key.kind == Kind::Hash {
        for field in &key.elements {
            let left = redis.call(&[b"HPTTL", &key.name[..], b"FIELDS", b"1", &field.name]);
            check(field.deadline, &left.items()[0]);
        }
    }
}

#[test]
fn random_streams_end_with_the_same_keys() {
    for (seed, profile) in (0..).zip(PROFILES) {
        for length in [150, 600] {
            check(Generator::stream(seed + length, profile, length as usize));
        }
    }
}

#[test]
fn what_goes_by_luck_the_clock_or_a_transaction_ends_the_same() {
    let export = check(commands(
        r#"SADD tags a b c d e
        SPOP tags 2
        EVAL "redis.call('SET', 'luck', math.random(1e9))" 0
        SET soon 1 PX 5
        SET later "\xff\$x '" EX 999
        MULTI
        INCR never
        DISCARD
        MULTI
        INCR once
        EXEC
        BLPOP q 0
        RPUSH q a b
        SELECT 3
        SADD other x
        FUNCTION FLUSH"#,
    ));
    assert!(export.contains("\nINCR once\n"));
    for left_out in ["SPOP", "EVAL", "never", "BLPOP", "FLUSH", "CONFIG", "ECHO"] {
        assert!(!export.contains(left_out), "{left_out} is in:\n{export}");
    }
}

#[test]
fn a_key_that_is_written_anew_keeps_the_encoding_of_its_past() {
    let long = "x".repeat(100);
    let many = |command: &str, part: &str| {
        (0..600).fold(command.to_string(), |line, n| line + &part.replace('N', &n.to_string()))
    };
    let cases = [
        ("skiplist", format!("ZADD k 1 a 2 {long}\nZREM k {long}")),
        (
            "listpack",
            format!(
                "CONFIG SET zset-max-listpack-entries 999 zset-max-listpack-value 999\n{} 1 {long}",
                many("ZADD k", " N mN")
            ),
        ),
        ("hashtable", format!("SADD k 1 {long}\nSREM k {long}")),
        ("listpack", "SADD k 1 2 a\nSREM k a".into()),
        ("intset", format!("CONFIG SET set-max-intset-entries 999\n{}", many("SADD k", " N"))),
        ("hashtable", format!("HSET k a {long}\nHSET k a 1")),
        ("listpack", format!("CONFIG SET hash-max-listpack-value 999\nHSET k a {long}")),
        ("listpackex", "HSET k a 1\nHEXPIRE k 999 FIELDS 1 a\nHPERSIST k FIELDS 1 a".into()),
        ("quicklist", "CONFIG SET list-max-listpack-size 1\nRPUSH k a b\nRPOP k".into()),
        (
            "listpack",
            format!("CONFIG SET list-max-listpack-size -5\n{}", many("RPUSH k", " a-rather-long-element-N")),
        ),
        ("raw", "SET k 1\nAPPEND k 2".into()),
        ("embstr", "INCRBYFLOAT k 5".into()),
    ];
    for (encoding, history) in cases {
        // The deadline is what has the key written anew.
        let history = commands(&format!("{history}\nEXPIRE k 999"));
        assert_eq!(journal_of(history.clone()).head().keyspace().key_info(b"k").unwrap().encoding, encoding);
        check(history);
    }
}

#[test]
fn only_the_limits_of_encodings_are_passed_on() {
    let export = check(commands(
        "CONFIG SET save '' zset-max-ziplist-entries 1 lazyfree-lazy-expire yes\nZADD k 1 a 2 b",
    ));
    let lines: Vec<&str> = export.lines().skip(1).collect();
    let expected = [
        "CONFIG GET zset-max-listpack-entries",
        "CONFIG SET zset-max-listpack-entries 1",
        "ZADD k 1 a 2 b",
        "CONFIG SET zset-max-listpack-entries 128",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_playgrounds_export_says_which_settings_it_changes_and_prints_their_old_values() {
    let export = Viewer::playground().session.for_redis_cli();
    let mut redis = Redis::start();
    redis.call(&["CONFIG", "SET", "zset-max-listpack-entries", "777"]);
    let printed = feed(&redis, &export);
    assert!(printed.starts_with("\"This file changes the settings below"));
    assert!(printed.lines().take(7).any(|line| line.ends_with("\"777\"")));
    assert!(export.contains("\nZADD demo:board 950 kai\n"));
    assert_eq!(redis.call(&["OBJECT", "ENCODING", "demo:board"]), Reply::bulk("skiplist"));
}
