//! Keys past their deadline. With its sampling off, Redis leaves them in memory for as long as a test needs.

use std::collections::BTreeSet;

use zscope::engine::{Recorder, Reply};

use super::judge::Judge;
use crate::support::commands as parse;
use crate::support::redis::wait_until;

/// Each runs while `a` is overdue. `b` is a string, and `l` a list that holds "a".
#[rustfmt::skip]
const CASES: &[&str] = &[
    "DBSIZE", "KEYS [ab]", "SCAN 0 MATCH a", "SCAN 0 MATCH zz", "SCAN 0 TYPE list", "DEL b l\nRANDOMKEY", "GET a", "GET a b",
    "MGET b a", "EXISTS a", "TTL a", "TYPE a", "OBJECT ENCODING a", "OBJECT FREQ a", "MEMORY USAGE a", "DEL a", "PERSIST a",
    "EXPIRE a 100", "INCR a", "SET a 2 NX", "SET a 2 XX", "SET a 2 KEEPTTL\nTTL a", "LPUSH a x", "RENAME a c", "RENAMENX b a",
    "COPY b a", "MOVE a 1", "SELECT 1\nSET a 2\nMOVE a 0\nSELECT 0", "SINTER none a", "SORT l ALPHA GET *\nGET a",
    "EVAL \"return 1\" 1 a", "EVAL \"return redis.call('GET', 'a')\" 0", "MULTI\nGET a\nDISCARD", "MULTI\nGET a\nEXEC",
    "WATCH a\nGET a\nMULTI\nPING\nEXEC", "FLUSHDB", "DEBUG SET-ACTIVE-EXPIRE", "DEBUG SET-ACTIVE-EXPIRE x", "DEBUG",
];

fn both(judge: &mut Judge, script: &str) {
    for argv in parse(script) {
        assert_eq!(judge.engine.call(&argv), judge.redis.call(&argv), "{script}");
    }
}

fn redis_millis(judge: &mut Judge) -> i64 {
    let time = judge.redis.call(&["TIME"]);
    let part = |nth: usize| time.items()[nth].text().unwrap().parse::<i64>().unwrap();
    part(0) * 1000 + part(1) / 1000
}

/// Gives `a` a deadline, and waits until both clocks are past it.
fn let_expire(judge: &mut Judge, meanwhile: &str) {
    // On a slow machine the key may go before it is overdue for long, so both sides start again.
    for millis in (1..).map(|power| 1 << power) {
        judge.redis.call(&["UNWATCH"]);
        judge.redis.call(&["SET", "a", "1", "PX", &millis.to_string()]);
        judge.redis.call(&parse(meanwhile)[0]);
        let deadline = judge.redis.call(&["PEXPIRETIME", "a"]).int().unwrap();
        if deadline > 0 {
            wait_until("the deadline has passed", || redis_millis(judge) > deadline);
            break;
        }
    }
    for argv in parse(&format!("SET a 1 PX 1\n{meanwhile}")) {
        judge.engine.call(&argv);
    }
    judge.engine.advance_to(judge.engine.now() + 500, &Recorder::off());
    both(judge, "CONFIG RESETSTAT");
}

fn expired_keys(info: Reply) -> String {
    info.text().unwrap().lines().find(|line| line.starts_with("expired_keys:")).unwrap().into()
}

pub fn check_lazy_expiry() -> BTreeSet<&'static str> {
    let mut judge = Judge::new();
    judge.check_script("DEBUG SET-ACTIVE-EXPIRE 0");
    for case in CASES {
        both(&mut judge, "FLUSHALL\nSET b 1\nRPUSH l a");
        let_expire(&mut judge, "PING");
        both(&mut judge, &format!("{case}\nDBSIZE"));
        let query = ["INFO", "stats"];
        assert_eq!(expired_keys(judge.engine.call(&query)), expired_keys(judge.redis.call(&query)), "{case}");
    }
    let_expire(&mut judge, "WATCH a");
    both(&mut judge, "MULTI\nPING\nEXEC");
    judge.agreed
}

#[test]
fn an_overdue_key_stays_until_a_command_finds_it() {
    check_lazy_expiry();
}
