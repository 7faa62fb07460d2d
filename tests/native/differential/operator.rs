//! MONITOR, SLOWLOG, CLIENT KILL and the settings.

use std::collections::BTreeSet;

use zscope::engine::{Reply, setting_names};

use super::channels::{Heard, Room};
use super::judge::Judge;
use crate::support::commands as parse;
use crate::support::redis::wait_until;

const WORK: &str = r#"SET "a b" "é\"\n\x00"
CONFIG GET timeout
AUTH someone secret
MULTI
INCR n
EXEC
EVAL "return redis.call('GET', 'n')" 0
EVALSHA none 0
SELECT 1
GET
LPOP n x
PUBLISH news hi"#;

pub fn check_commands() -> BTreeSet<&'static str> {
    [check_monitor(), check_slow_log(), check_kill()].into_iter().flatten().collect()
}

#[test]
fn an_operator_sees_what_redis_would_show() {
    assert!(check_commands().is_superset(&["MONITOR", "SLOWLOG GET", "CLIENT KILL"].into()));
}

/// A line of MONITOR without its time and its client's address.
fn untimed(frame: &Reply) -> Reply {
    let Reply::Status(line) = frame else { return frame.clone() };
    let Some((source, words)) = line.split_once("] ") else { return frame.clone() };
    let database = source.split(' ').nth(1).unwrap();
    Reply::Status(format!("{database} {} {words}", source.ends_with("lua")))
}

fn check_monitor() -> BTreeSet<&'static str> {
    let mut room = Room::new();
    room.check(2, "MONITOR");
    let work = parse(WORK).into_iter().map(|argv| (1, argv));
    let own =
        parse("PING\nGET n\nPUBLISH a b\nEVAL 'return 1' 0\nRESET\nGET n").into_iter().map(|argv| (2, argv));
    for (client, argv) in work.chain(own) {
        for Heard { ours, theirs } in room.send(client, &argv) {
            assert_eq!(Vec::from_iter(ours.iter().map(untimed)), Vec::from_iter(theirs.iter().map(untimed)));
        }
    }
    room.agreed
}

fn check_slow_log() -> BTreeSet<&'static str> {
    let mut room = Room::new();
    let long = format!("RPUSH l {}{}", "x".repeat(200), " a".repeat(40));
    let set_up = "CONFIG SET slowlog-log-slower-than 0 slowlog-max-len 14\nSLOWLOG RESET\nCLIENT SETNAME me";
    for line in
        [set_up, WORK, &long, "SLOWLOG LEN\nSLOWLOG GET -2\nSLOWLOG GET x\nSLOWLOG GET 1 2\nSLOWLOG GET 0"]
            .join("\n")
            .lines()
    {
        room.check(1, line);
    }
    // The id, the command and the client's name. The rest is the clock's and the network's.
    let comparable = |log: &Reply| {
        Vec::from_iter(log.items().iter().map(|entry| [0, 3, 5].map(|at| entry.items()[at].clone())))
    };
    for line in ["SLOWLOG GET -1", "SLOWLOG GET", "SLOWLOG GET 3"] {
        let Heard { ours, theirs } = room.send(1, &parse(line)[0]).remove(0);
        assert_eq!(comparable(&ours[0]), comparable(&theirs[0]));
    }
    for line in ["CONFIG SET slowlog-log-slower-than -1", "SLOWLOG RESET", "PING", "SLOWLOG LEN"] {
        room.check(1, line);
    }
    room.agreed
}

fn check_kill() -> BTreeSet<&'static str> {
    let mut room = Room::new();
    room.check(2, "SUBSCRIBE news");
    room.check(3, "PSUBSCRIBE n*");
    let filters = "nowhere;ID 0;ID x;ID 99999;TYPE odd;TYPE master;USER odd;SKIPME x;MAXAGE 0;MAXAGE x;MAXAGE 9999;odd 1;ID 1 x;ADDR x;LADDR x
        TYPE pubsub USER default";
    for filter in filters.split([';', '\n']) {
        room.check(1, &format!("CLIENT KILL {filter}"));
    }
    wait_until("they have gone", || room.redis.call(&["PUBSUB", "NUMPAT"]) == Reply::Int(0));
    room.check(1, "PUBLISH news hi");
    room.agreed
}

#[test]
fn settings_have_the_defaults_and_take_the_values_of_redis() {
    let mut judge = Judge::new();
    // The tests start Redis with these, or it would act on them.
    let own = [
        "port",
        "bind",
        "rdbcompression",
        "appendonly",
        "requirepass",
        "maxclients",
        "min-replicas-to-write",
        "timeout",
    ];
    for name in setting_names().filter(|name| !own.contains(name) && !name.starts_with("maxmemory")) {
        for value in ["x", "-2", "yes", "no", "20000", "''"] {
            judge.check_script(&format!("CONFIG GET {name}\nCONFIG SET {name} {value}"));
        }
    }
    let values = "save '900 1 300 10';save '900 1 300';save '0 1';save '';appendfsync ALWAYS;loglevel warning;min-slaves-max-lag 5
        client-output-buffer-limit 'pubsub 1mb 0 0 replica 2k 1 9';client-output-buffer-limit 'odd 1 1 1';client-output-buffer-limit 'normal x 1 1'
        notify-keyspace-events VITSEKm;notify-keyspace-events ocnmxgEKa;notify-keyspace-events EAn;timeout -1;maxclients 0;appendonly x";
    for change in values.split([';', '\n']).map(str::trim) {
        judge.check_script(&format!("CONFIG SET {change}\nCONFIG GET {}", change.split(' ').next().unwrap()));
    }
}
