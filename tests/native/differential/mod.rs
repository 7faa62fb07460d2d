//! The engine against a live Redis 8.8.0.

mod judge;
mod wire;

use zscope::engine::{Engine, Reply, commands};

use crate::support::generator::{self, Generator, KEYS, Profile};
use crate::support::{NOW, commands as parse, redis::Redis, run};
use judge::Judge;

/// `ZSCOPE_SEEDS=500 make test-native` searches further.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ZSCOPE_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

fn check_streams(profile: Profile, length: usize) {
    let mut agreed = std::collections::BTreeSet::new();
    for seed in seeds() {
        let mut judge = Judge::new();
        for argv in Generator::stream(seed, profile, length) {
            if !is_beyond_the_judge(&argv) {
                judge.check(&argv);
            }
        }
        KEYS.iter().for_each(|key| judge.check_key(key.as_bytes()));
        agreed.append(&mut judge.agreed);
    }
    let names = commands::COMMANDS.iter().map(|command| command.name);
    let missed: Vec<_> = names.filter(|name| !agreed.contains(name) && *name != "CONFIG SET").collect();
    assert!(missed.is_empty(), "never ran without an error: {missed:?}");
}

/// Damage can make a deadline that the real clock reaches, or a pattern for settings that zscope lacks.
fn is_beyond_the_judge(argv: &[Vec<u8>]) -> bool {
    let name = commands::find(argv).map_or("", |command| command.name);
    let soon =
        name.ends_with("EXPIRE") && argv.get(2).is_some_and(|time| [&b"1"[..], b"2"].contains(&&time[..]));
    soon || (name == "CONFIG GET" && argv.iter().any(|arg| arg == b"["))
}

fn check_script(script: &str) {
    let mut judge = Judge::new();
    parse(script).iter().for_each(|argv| judge.check(argv));
}

#[test]
fn random_streams_in_compact_encodings() {
    check_streams(generator::COMPACT, 6000);
}

#[test]
fn random_streams_in_skiplists_hashtables_and_quicklists() {
    check_streams(generator::EXPANDED, 6000);
}

#[test]
fn random_streams_across_changing_limits() {
    check_streams(generator::CONVERTING, 8000);
}

#[test]
fn random_streams_across_the_default_limits() {
    check_streams(generator::LARGE, 3000);
}

#[test]
fn random_streams_with_elements_that_outgrow_a_node() {
    check_streams(generator::LONG_ELEMENTS, 5000);
}

#[test]
fn subtle_cases() {
    let cases = include_str!("../../cases/subtle.redis").split("\n\n").map(parse);
    let implemented: Vec<_> =
        cases.filter(|case| case.iter().all(|argv| commands::find(argv).is_some())).flatten().collect();
    assert_eq!(implemented.iter().filter(|argv| argv[0] == b"FLUSHALL").count(), 7);
    let mut judge = Judge::new();
    implemented.iter().for_each(|argv| judge.check(argv));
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
    let mut random = zscope::structures::random::Random::new(1, zscope::structures::random::Stream::Lab);
    let mut judge = Judge::new();
    for _ in 0..3000 {
        let digits: String =
            (0..=random.below(17)).map(|_| char::from(b'0' + random.below(10) as u8)).collect();
        let score = format!("{digits}e{}", i64::from(random.below(60)) - 35);
        parse(&format!("ZADD z1 {score} m\nZSCORE z1 m")).iter().for_each(|argv| judge.check(argv));
    }
}

#[test]
fn every_command_of_the_three_types_is_there_with_its_arity() {
    let mut redis = Redis::start();
    for command in commands::COMMANDS {
        let info = redis.call(&["COMMAND", "INFO", &command.name.replace(' ', "|")]);
        assert_eq!(info.items()[0].items()[1], Reply::Int(command.arity.into()), "{}", command.name);
    }
    let mut engine = Engine::new(1, NOW);
    for entry in redis.call(&["COMMAND", "DOCS"]).items().chunks(2) {
        let name = entry[0].text().unwrap();
        let group = entry[1].items().chunks(2).find(|field| field[0] == Reply::bulk("group")).unwrap()[1]
            .text()
            .unwrap();
        let is_due = ["sorted-set", "set", "list"].contains(&&group[..]) && !name.starts_with('b');
        assert!(!is_due || commands::find(&[&name]).is_some(), "{name} is missing");
        assert!(!format!("{:?}", engine.call(&[&name])).contains("unknown command"), "{name} is real Redis");
    }
}

#[test]
fn memory_estimates_are_within_a_tenth_of_memory_usage() {
    let (mut redis, mut engine) = (Redis::start(), Engine::new(1, NOW));
    for (key, command) in
        [("z", "ZADD z N user:N"), ("s", "SADD s user:N"), ("i", "SADD i N"), ("l", "RPUSH l user:N")]
    {
        for n in 1..=2000 {
            let command = command.replace('N', &n.to_string());
            run(&mut engine, &command);
            redis.call(&parse(&command)[0]);
            if [4, 128, 129, 1000, 2000].contains(&n) {
                let theirs = redis.call(&["MEMORY", "USAGE", key, "SAMPLES", "0"]).int().unwrap();
                let ours = i64::from(engine.estimate_memory(key.as_bytes()).unwrap());
                assert!((ours - theirs).abs() * 10 <= theirs, "{command}: {ours} against {theirs}");
            }
        }
    }
}
