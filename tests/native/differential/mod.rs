//! The engine against a live Redis 8.8.0.

mod alike;
mod channels;
mod clients;
mod dumps;
mod eviction;
mod expiry;
mod judge;
mod notifications;
mod operator;
mod resp3;
mod scripts;
mod server;
mod streams;
mod table;
mod wasm;
mod wire;

use std::collections::BTreeSet;

use zscope::engine::{Argv, Engine, Recorder, Reply, commands};
use zscope::structures::random::{Random, Stream};
use zscope::trace::ClientId;

use crate::support::commands as parse;
use crate::support::generator::{self, Generator, KEYS, Profile};
use judge::{Judge, has};

/// `ZSCOPE_SEEDS=500 make test-native` searches further.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ZSCOPE_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

/// Returns the commands on which both sides agreed without an error.
fn check_streams(profile: Profile, length: usize) -> BTreeSet<&'static str> {
    check_streams_before(Judge::new, profile, length)
}

fn check_streams_before(new_judge: fn() -> Judge, profile: Profile, length: usize) -> BTreeSet<&'static str> {
    let mut agreed = BTreeSet::new();
    for seed in seeds() {
        let mut judge = new_judge();
        for argv in Generator::stream(seed, profile, length) {
            if !is_beyond_the_judge(&judge.engine, &argv) {
                judge.check(&argv);
            }
        }
        KEYS.iter().for_each(|key| judge.check_key(key.as_bytes()));
        agreed.append(&mut judge.agreed);
    }
    agreed
}

/// What Redis leaves undefined, and what a live server cannot be held to.
fn is_beyond_the_judge(engine: &Engine, argv: &Argv) -> bool {
    let (name, mut trial) = (commands::find(argv).map_or("", |command| command.name), engine.clone());
    let words: Vec<&[u8]> = argv.iter().map(Vec::as_slice).collect();
    let keys = commands::find(argv).and_then(|command| command.keys.of(&words)).unwrap_or_default();
    // Scores that are no geohash decode by undefined casts, and equal distances sort in any order.
    let has_odd_places = keys.iter().any(|key| {
        let scores: Vec<f64> =
            engine.keyspace().spread(key, u32::MAX).iter().map(|ranked| ranked.score).collect();
        scores.iter().any(|score| !(1e6..2e16).contains(score))
            || scores.windows(2).any(|pair| pair[0] == pair[1])
    });
    let reply = trial.send(ClientId::FIRST, argv, &Recorder::off());
    let is_bad_digest = matches!(&reply, Some(Reply::Error(error)) if error.contains("hexadecimal"));
    trial.next_change().is_some_and(|at| at < engine.now() + 900_000)
        || (name.starts_with("GEO") && name != "GEOADD" && has_odd_places)
        // Whether a deadline is later than the same one, set a moment ago, is up to the real clock.
        || (["EXPIRE", "PEXPIRE"].contains(&name) && has(argv, "GT") && later_reply(engine, argv) != reply)
        || streams::goes_by_the_clock(name, argv)
        || (name == "CONFIG GET" && argv.iter().any(|arg| arg == b"["))
        // Redis answers this twice.
        || (name == "SET" && is_bad_digest && has(argv, "GET"))
}

fn later_reply(engine: &Engine, argv: &Argv) -> Option<Reply> {
    let mut later = engine.clone();
    later.advance_to(engine.now() + 1000, &Recorder::off());
    later.send(ClientId::FIRST, argv, &Recorder::off())
}

fn check_script(script: &str) {
    Judge::new().check_script(script);
}

#[test]
fn every_command_is_compared_with_redis() {
    let scripted = [
        channels::check_streams(),
        clients::check_streams(),
        operator::check_commands(),
        scripts::check_commands(),
        streams::check_commands("CONFIG SET stream-node-max-entries 4"),
        server::check_connections(),
        server::check_cluster(),
        expiry::check_lazy_expiry(),
        table::check_introspection(),
    ];
    let agreed: BTreeSet<&str> =
        scripted.into_iter().flatten().chain(check_streams(generator::CONVERTING, 16_000)).collect();
    let missed: Vec<_> =
        commands::COMMANDS.iter().map(|command| command.name).filter(|name| !agreed.contains(name)).collect();
    assert!(missed.is_empty(), "never ran without an error: {missed:?}");
}

#[test]
fn random_streams_in_compact_encodings() {
    check_streams(generator::COMPACT, 14_000);
}

#[test]
fn random_streams_in_skiplists_hashtables_and_quicklists() {
    check_streams(generator::EXPANDED, 12_000);
}

#[test]
fn random_streams_across_the_default_limits() {
    check_streams(generator::LARGE, 4000);
}

#[test]
fn random_streams_with_elements_that_outgrow_a_node() {
    check_streams(generator::LONG_ELEMENTS, 5000);
}

#[test]
fn subtle_cases() {
    check_script(include_str!("../../cases/subtle.redis"));
}

#[test]
fn edge_cases() {
    check_script(include_str!("../../cases/edges.redis"));
}

#[test]
fn conversions_at_the_default_limits() {
    let one_by_one = |command: &str, count| {
        (0..count).map(|n| command.replace('N', &format!("{n}")) + "\n").collect::<String>()
    };
    check_script(
        &[
            one_by_one("zadd z1 N user:N", 130),
            one_by_one("zrem z1 user:N", 129),
            format!("zadd z2{}\n", " 1 same".repeat(129)),
            one_by_one("sadd ints N", 514),
            one_by_one("sadd s1 N", 127) + "sadd s1 text\n",
            one_by_one("sadd s2 N", 128) + "sadd s2 text\n",
            one_by_one("rpush l1 element:N", 1500),
            one_by_one("lpop l1", 1400),
        ]
        .concat(),
    );
}

#[test]
fn entries_at_every_size_boundary() {
    let sizes = [63, 64, 125, 126, 4095, 4096, 16_377, 16_378, 16_379, 2_097_145, 2_097_146, 2_097_147];
    let mut judge = Judge::new();
    judge.check(&parse("CONFIG SET set-max-listpack-value 3000000")[0]);
    for size in sizes {
        judge.check(&vec![b"SADD".to_vec(), b"s1".to_vec(), vec![b'x'; size]]);
    }
}

#[test]
fn scores_print_as_in_redis() {
    let mut random = Random::new(1, Stream::Lab);
    let mut judge = Judge::new();
    for _ in 0..3000 {
        let digits: String =
            (0..=random.below(17)).map(|_| char::from(b'0' + random.below(10) as u8)).collect();
        let score = format!("{digits}e{}", i64::from(random.below(60)) - 35);
        parse(&format!("ZADD z1 {score} m\nZSCORE z1 m")).iter().for_each(|argv| judge.check(argv));
    }
}

#[test]
fn memory_estimates_are_within_a_tenth_of_memory_usage() {
    let mut judge = Judge::new();
    let (name, long) = ("a:key:with:a:longer:name:than:most", "v".repeat(150));
    for command in [
        "ZADD z # user:#",
        "SADD s user:#",
        "SADD i #",
        "RPUSH l user:#",
        "HSET h field:# value:#",
        &format!("HSET {name} # {long}"),
        "HSETEX t EXAT 4000000000 FIELDS 1 field:# #",
        "XADD x #-0 item item:#",
        "APPEND a #",
        "INCR n",
        "SET e value:#",
        "SETBIT b #00 1",
        "PFADD p #",
        "GEOADD g 1.# 2.# place:#",
    ] {
        let key = command.split(' ').nth(1).unwrap();
        for n in 1..=2000 {
            let argv = &parse(&command.replace('#', &n.to_string()))[0];
            assert_eq!(judge.engine.call(argv), judge.redis.call(argv));
            if [1, 4, 30, 128, 129, 513, 1000, 2000].contains(&n) {
                judge.check_script(&format!("MEMORY USAGE {key} SAMPLES 0"));
            }
        }
    }
}

#[test]
fn a_million_visitors_count_as_in_redis() {
    let mut judge = Judge::new();
    for thousand in 0..1000 {
        let visitors = (0..1000).map(|n| format!("visitor:{}", thousand * 1000 + n).into_bytes());
        judge.check(&[b"PFADD".to_vec(), b"p".to_vec()].into_iter().chain(visitors).collect());
        judge.check_script("PFCOUNT p");
    }
    assert_eq!(judge.engine.call(&["PFCOUNT", "p"]), Reply::Int(986_721));
}

#[test]
fn searches_among_many_places_anywhere_on_earth() {
    let (mut judge, mut random) = (Judge::new(), Random::new(2, Stream::Lab));
    let mut place = || {
        format!(
            "{:.4} {:.4}",
            f64::from(random.below(3_600_001)) / 1e4 - 180.0,
            f64::from(random.below(1_700_001)) / 1e4 - 85.0
        )
    };
    judge.check_script(
        &(0..3000).fold("GEOADD world".into(), |line: String, n| format!("{line} {} p{n}", place())),
    );
    for n in 0..1500 {
        let size = 1.004_f64.powi(n) * 60.0;
        let region = if n % 2 == 0 {
            format!("BYRADIUS {size}")
        } else {
            format!("BYBOX {} {size}", size * f64::from(n % 5))
        };
        let options =
            ["", "ASC WITHDIST", "COUNT 3 ANY WITHHASH", "DESC COUNT 5 WITHCOORD", ""][n as usize / 2 % 5];
        judge.check_script(&format!("GEOSEARCH world FROMLONLAT {} {region} km {options}", place()));
    }
}
