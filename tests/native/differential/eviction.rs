//! `maxmemory`: its settings, its refusals, LFU's counter, and the hit rates of the policies.

use std::time::Duration;

use zscope::engine::{Engine, POLICY_NAMES, Recorder, Reply};
use zscope::structures::random::{Random, Stream};

use super::judge::Judge;
use crate::support::commands as parse;
use crate::support::redis::Redis;

fn both(judge: &mut Judge, script: &str) {
    for argv in parse(script) {
        let line = zscope::console::print::command(&argv);
        assert_eq!(judge.engine.call(&argv), judge.redis.call(&argv), "{line}");
    }
}

#[test]
fn settings_take_what_redis_takes() {
    let mut judge = Judge::new();
    let names = "maxmemory maxmemory-policy maxmemory-samples maxmemory-clients maxmemory-eviction-tenacity \
        lfu-log-factor lfu-decay-time hz dynamic-hz active-expire-effort";
    for name in names.split(' ') {
        both(&mut judge, &format!("CONFIG GET {name}"));
        for value in
            ["-1", "x", "11", "65", "1000", "2147483648", "1gb", "10%", "101%", "ALLKEYS-lrm", "no", "0"]
        {
            // Redis would drop the test's own connection for taking too much memory.
            if name != "maxmemory-clients" || !["11", "65", "1000", "10%"].contains(&value) {
                both(&mut judge, &format!("CONFIG SET {name} {value}\nCONFIG GET {name}"));
            }
        }
    }
}

/// No key fits in one byte, so both sides evict all that they may.
#[test]
fn each_policy_evicts_its_keys_and_then_refuses_writes() {
    let mut judge = Judge::new();
    for policy in POLICY_NAMES {
        both(
            &mut judge,
            &format!("CONFIG SET maxmemory 0 maxmemory-policy {policy} maxmemory-eviction-tenacity 100"),
        );
        both(&mut judge, "FLUSHALL\nSET a 1\nSET b 1 EX 1000\nSELECT 3\nRPUSH l x\nSET c 1 EX 1000");
        both(&mut judge, "CONFIG SET maxmemory 1\nDBSIZE\nSELECT 0\nDBSIZE\nGET a\nGET b");
        // An empty engine takes no memory, where an empty Redis does.
        if !policy.starts_with("allkeys") {
            both(&mut judge, include_str!("../../cases/out-of-memory.redis"));
        }
    }
}

#[test]
fn the_counter_counts_the_same_commands() {
    let mut judge = Judge::new();
    both(&mut judge, "CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time 0");
    let commands = "SET a 1|GET a|SET a 2|EXISTS a|TYPE a|TTL a|TOUCH a|INCR a|EXPIRE a 100|PERSIST a|APPEND a 1|\
        SETNX a 1|MSET a 1|MGET a a|LPUSH a 1|EVAL \"return 1\" 1 a|EVAL \"return redis.call('GET', 'a')\" 1 a|\
        OBJECT IDLETIME a|COPY a b|RENAME a b|RENAME b a";
    for command in commands.split('|') {
        both(&mut judge, &format!("{command}\nOBJECT FREQ a\nOBJECT FREQ b"));
    }

    // The mean of 40 counters strays by about 0.4, so 2 is five times that on each side.
    both(&mut judge, "CONFIG SET lfu-log-factor 10");
    let script = "local sum = 0 for k = 1, 40 do redis.call('SET', k, 1) for _ = 1, 500 do redis.call('GET', k) end \
        sum = sum + redis.call('OBJECT', 'FREQ', k) end return sum";
    let [ours, theirs] =
        [judge.engine.call(&["EVAL", script, "0"]), judge.redis.call(&["EVAL", script, "0"])]
            .map(|sum| sum.int().unwrap());
    assert!((ours - theirs).abs() <= 2 * 40, "{ours} against Redis's {theirs}");
}

const ROOM: u32 = 400;
const POPULAR_KEYS: u32 = 250;
const ROUNDS: u32 = 10;
const REQUESTS_PER_ROUND: u32 = 400;
/// In points of the hit rate. Runs of Redis differ from each other by about one.
const TOLERANCE: f64 = 4.0;

/// Values are large, so that the keys outweigh whatever else a real server allocates.
fn write(call: &mut dyn FnMut(&[&str]) -> Reply, key: &str, nth: u32) {
    call(&["SET", key, &"v".repeat(4000), "EXAT", &(4_000_000_000 + nth).to_string()]);
}

/// Fills the cache, and makes what it then takes the limit.
fn fill(call: &mut dyn FnMut(&[&str]) -> Reply, policy: &str) {
    call(&["CONFIG", "SET", "maxmemory-policy", policy, "lfu-decay-time", "0", "hz", "100"]);
    (0..ROOM).for_each(|nth| write(call, &format!("old:{nth}"), 0));
    let info = call(&["INFO", "memory"]).text().unwrap();
    let used = info.lines().find_map(|line| line.strip_prefix("used_memory:")).unwrap();
    assert_eq!(call(&["CONFIG", "SET", "maxmemory", used]), Reply::ok());
}

/// Redis's LRU goes by the seconds of the real clock. So each request is sent to the engine at the
/// time at which Redis had it, and however fast the machine is, both have the same workload.
fn hit_rates(policy: &str) -> [f64; 2] {
    let mut redis = Redis::start();
    let millis = |redis: &mut Redis| {
        let time = redis.call(&["TIME"]);
        let part = |nth: usize| time.items()[nth].text().unwrap().parse::<i64>().unwrap();
        part(0) * 1000 + part(1) / 1000
    };
    redis.call(&["CONFIG", "SET", "latency-tracking", "no", "slowlog-log-slower-than", "-1"]);
    let mut engine = Engine::new(1, millis(&mut redis));
    fill(&mut |argv| redis.call(argv), policy);
    fill(&mut |argv| engine.call(argv), policy);

    let mut random = Random::new(1, Stream::Lab);
    let mut hits = [0; 2];
    let requests = ROUNDS * REQUESTS_PER_ROUND;
    for nth in 0..requests {
        // Without these waits a fast machine would use all keys in one second, and LRU could not choose.
        if nth % REQUESTS_PER_ROUND == 0 {
            std::thread::sleep(Duration::from_millis(1020 - millis(&mut redis) as u64 % 1000));
        }
        engine.advance_to(millis(&mut redis), &Recorder::off());
        let key = match random.chance(0.8) {
            true => format!("popular:{}", random.below(POPULAR_KEYS)),
            false => format!("once:{nth}"),
        };
        let request = |call: &mut dyn FnMut(&[&str]) -> Reply| {
            let is_hit = call(&["GET", &key]) != Reply::Nil;
            if !is_hit {
                write(call, &key, nth);
            }
            u32::from(is_hit)
        };
        hits[0] += request(&mut |argv| engine.call(argv));
        hits[1] += request(&mut |argv| redis.call(argv));
    }
    hits.map(|hits| 100.0 * f64::from(hits) / f64::from(requests))
}

#[test]
fn hit_rates_are_within_four_points_of_redis() {
    let policies = &POLICY_NAMES[..POLICY_NAMES.len() - 1];
    let rates: Vec<[f64; 2]> = std::thread::scope(|scope| {
        let runs: Vec<_> = policies.iter().map(|policy| scope.spawn(|| hit_rates(policy))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    for (policy, [ours, theirs]) in policies.iter().zip(&rates) {
        println!("{policy}: {ours:.1}% against Redis's {theirs:.1}%");
    }
    assert!(rates.iter().all(|[ours, theirs]| (ours - theirs).abs() <= TOLERANCE));

    // The workload tells the policies apart by more than the tolerance.
    let ours = |name| rates[policies.iter().position(|policy| *policy == name).unwrap()][0];
    assert!(ours("allkeys-lru").min(ours("allkeys-lfu")) > ours("allkeys-random") + TOLERANCE);
}
