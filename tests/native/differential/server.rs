//! What client libraries and test harnesses send, and a cluster's rules.

use std::collections::{BTreeMap, BTreeSet};

use zscope::engine::{Reply, commands};

use super::judge::Judge;
use crate::support::commands as parse;
use crate::support::generator::{self, Generator};

fn fields(reply: &Reply, between: char, within: char) -> BTreeMap<String, String> {
    let text = reply.text().unwrap();
    text.split(between)
        .filter_map(|field| field.trim().split_once(within))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

pub fn check_connections() -> BTreeSet<&'static str> {
    let mut judge = Judge::new();
    judge.check_script(include_str!("../../cases/connection.redis"));
    let mut both = |line: &str| {
        let argv = &parse(line)[0];
        judge.agreed.insert(commands::find(argv).unwrap().name);
        (judge.engine.call(argv), judge.redis.call(argv))
    };

    let (ours, theirs) = both("HELLO 2 AUTH default any SETNAME me");
    let differing =
        ours.items().chunks(2).zip(theirs.items().chunks(2)).filter(|(ours, theirs)| ours != theirs);
    assert!(
        ours.items().len() == 14
            && differing
                .into_iter()
                .all(|(field, _)| ["id", "modules"].contains(&&field[0].text().unwrap()[..]))
    );
    assert!(matches!(both("CLIENT ID"), (Reply::Int(1..), Reply::Int(1..))));
    for line in ["CLIENT INFO", "CLIENT LIST", "CLIENT LIST TYPE normal"] {
        let (ours, theirs) = both(line);
        let (ours, theirs) = (fields(&ours, ' ', '='), fields(&theirs, ' ', '='));
        assert!(
            ours.iter()
                .all(|(name, value)| theirs[name] == *value
                    || ["id", "addr", "age", "idle"].contains(&&name[..])),
            "{ours:?} {theirs:?}"
        );
    }

    let work = "FLUSHALL\nCONFIG RESETSTAT\nSET a 1 EXAT 4000000000\nGET a\nGET b\nLPOP a\nGET\nHSETEX h EXAT 4000000000 FIELDS 1 f v\nWATCH a h";
    work.lines().for_each(|line| _ = both(line));
    let (ours, theirs) = both("INFO everything");
    let (ours, theirs) = (fields(&ours, '\n', ':'), fields(&theirs, '\n', ':'));
    let untimed = |value: &str| {
        value.split(',').filter(|part| !part.contains("usec") && !part.contains("ttl")).collect::<String>()
    };
    for (name, value) in ours.iter().filter(|(name, _)| {
        !["zscope_version", "server_time_usec", "uptime_in_seconds", "used_memory"].contains(&&name[..])
    }) {
        assert_eq!(Some(untimed(value)), theirs.get(name).map(|value| untimed(value)), "{name}");
    }
    assert!(
        ["blocked_clients", "db0", "cmdstat_get", "errorstat_WRONGTYPE"]
            .iter()
            .all(|name| ours.contains_key(*name))
    );

    assert_eq!(both("QUIT"), (Reply::ok(), Reply::ok()));
    judge.agreed
}

pub fn check_cluster() -> BTreeSet<&'static str> {
    let mut judge = Judge::cluster();
    judge.check_script(include_str!("../../cases/cluster.redis"));
    for line in [
        "MULTI",
        "SET a 1",
        "SET b 2",
        "EXEC",
        "MULTI",
        "MSET a 1 b 2",
        "EXEC",
        "MULTI",
        "INCR {u}a",
        "INCR {u}b",
        "EXEC",
    ] {
        let argv = &parse(line)[0];
        assert_eq!(judge.engine.call(argv), judge.redis.call(argv), "{line}");
    }
    for argv in Generator::stream(1, generator::COMPACT, 4000) {
        if !super::is_beyond_the_judge(&judge.engine, &argv) {
            judge.check(&argv);
        }
    }
    judge.agreed
}
