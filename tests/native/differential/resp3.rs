//! The comparisons again after `HELLO 3`. A reply there says which bytes it is sent as, nulls included.

use std::io::{Read, Write};
use std::process::Command;

use zscope::console::print::{self, Script};
use zscope::engine::{Argv, Engine, Reply, Server, Type, resp};

use super::check_streams_before;
use super::judge::{Judge, without_text};
use crate::support::redis::{self, Redis};
use crate::support::{NOW, commands, generator};

const EVERY_TYPE: &str = include_str!("../../cases/resp3.redis");

#[test]
fn random_streams_across_conversions() {
    check_streams_before(Judge::resp3, generator::CONVERTING, 8000);
}

#[test]
fn random_streams_in_compact_encodings() {
    check_streams_before(Judge::resp3, generator::COMPACT, 6000);
}

#[test]
fn subtle_cases_and_scripts() {
    for script in [
        include_str!("../../cases/subtle.redis"),
        include_str!("../../cases/edges.redis"),
        include_str!("../../cases/scripts.redis"),
    ] {
        Judge::resp3().check_script(script);
    }
}

/// Sends each line for one of two clients, and compares the bytes that this client has got by then.
fn check_bytes(lines: impl IntoIterator<Item = (usize, Argv)>) {
    const END: &[u8] = b"the end\r\n";
    let redis = Redis::start();
    let mut server = Server::new(Engine::new(1, NOW));
    let mut clients = [(); 2].map(|()| (server.open(), redis::connect(redis.port)));
    let mut exchange = |nth: usize, requests: &[Argv]| {
        let mut bytes = Vec::new();
        for argv in requests.iter().chain(&commands("PING 'the end'")) {
            resp::encode(&Reply::Array(argv.iter().map(Reply::bulk).collect()), &mut bytes);
        }
        let (client, stream) = &mut clients[nth];
        server.write(*client, &bytes);
        stream.write_all(&bytes).unwrap();
        let mut theirs = Vec::new();
        while !theirs.ends_with(END) {
            let mut chunk = [0; 4096];
            let len = stream.read(&mut chunk).unwrap();
            assert!(len > 0);
            theirs.extend_from_slice(&chunk[..len]);
        }
        [server.read(*client), theirs].map(|bytes| bytes.escape_ascii().to_string())
    };
    // Its own reply has the client's id and the server's modules.
    exchange(0, &commands("HELLO 3"));
    let mut requests = Vec::new();
    let mut is_in_transaction = false;
    for (nth, argv) in lines {
        is_in_transaction = argv[0] == b"MULTI" || (is_in_transaction && argv[0] != b"EXEC");
        requests.push(argv);
        if !is_in_transaction {
            let [ours, theirs] = exchange(nth, &requests);
            assert_eq!(ours, theirs, "{}", print::command(&requests[0]));
            requests.clear();
        }
    }
}

#[test]
fn every_type_has_the_same_bytes_on_the_wire() {
    let last =
        "MULTI\nGET none\nZSCORE z b\nEXEC\nWATCH w\nSET w 1\nMULTI\nEXEC\nRESET\nZSCORE z b\nGET none";
    check_bytes(commands(EVERY_TYPE).into_iter().chain(commands(last)).map(|argv| (0, argv)));
}

/// Client 0 speaks RESP3, and client 1 does not.
#[test]
fn messages_are_pushes_and_a_subscriber_may_send_anything() {
    let lines = [
        (0, "UNSUBSCRIBE"),
        (0, "SUBSCRIBE news sport"),
        (0, "PSUBSCRIBE n* __keyevent@0__:*"),
        (0, "SSUBSCRIBE shard"),
        (1, "PUBLISH news hello"),
        (1, "SPUBLISH shard hello"),
        (0, "PING"),
        (1, "SUBSCRIBE news"),
        (0, "PUBLISH news 'to myself'"),
        (1, "GET k"),
        (0, "CONFIG SET notify-keyspace-events EA"),
        (0, "ZINCRBY z 1.5 a"),
        (0, "MULTI"),
        (0, "PUBLISH sport goal"),
        (0, "SUBSCRIBE weather"),
        (0, "GET none"),
        (0, "EXEC"),
        (0, "EVAL \"return redis.call('PUBLISH', 'sport', 'from Lua')\" 0"),
        (0, "PUBSUB NUMSUB news none"),
        (0, "PUBSUB SHARDNUMSUB shard"),
        (0, "PUBSUB CHANNELS s*"),
        (0, "SLOWLOG GET 0"),
        (0, "UNSUBSCRIBE sport none"),
        (0, "PUNSUBSCRIBE n*"),
        (0, "SUNSUBSCRIBE"),
        (0, "RESET"),
        (0, "SUBSCRIBE news"),
    ];
    check_bytes(lines.map(|(nth, line)| (nth, commands(line).remove(0))));
}

#[test]
fn every_type_prints_as_redis_cli_prints_it() {
    let redis = Redis::start();
    let mut engine = Engine::new(1, NOW);
    engine.call(&["HELLO", "3"]);
    for argv in commands(EVERY_TYPE) {
        let ours = engine.call(&argv);
        // redis-cli cannot print one.
        if matches!(ours, Reply::Typed(Type::BigNumber, _)) {
            continue;
        }
        let cli = Command::new("redis-cli")
            .args(["-h", "127.0.0.1", "-p", &redis.port.to_string(), "--no-raw", "-3"])
            .args(argv.iter().map(|arg| str::from_utf8(arg).unwrap()))
            .output()
            .unwrap();
        let theirs = String::from_utf8(cli.stdout).unwrap().replace('\r', "");
        assert_eq!(print::reply(&ours, Script::Bytes), theirs.trim_end(), "{}", print::command(&argv));
    }
}

#[test]
fn replies_about_the_server_have_the_same_types() {
    let mut judge = Judge::resp3();
    let mut both = |line: &str| {
        let argv = &commands(line)[0];
        [judge.engine.call(argv), judge.redis.call(argv)]
    };
    for line in ["INFO", "CLIENT INFO", "CLIENT LIST", "TIME"] {
        let [ours, theirs] = both(line);
        assert_eq!(without_text(&ours), without_text(&theirs), "{line}");
    }
    assert!(both("CLIENT INFO").iter().all(|info| info.text().unwrap().contains(" resp=3 ")));

    let [ours, theirs] = both("COMMAND INFO echo").map(|info| info.items()[0].items().to_vec());
    assert_eq!(ours[..6], theirs[..6]);
    assert_eq!(ours[7..], theirs[7..]);

    for (line, is_map) in
        [("HELLO", true), ("HELLO 2", false), ("HELLO", false), ("HELLO 3 SETNAME me", true)]
    {
        let [ours, theirs] = both(line);
        assert_eq!(ours.items()[..6], theirs.items()[..6], "{line}");
        assert!([ours, theirs].iter().all(|hello| matches!(hello, Reply::Typed(Type::Map, _)) == is_map));
    }
    // A HELLO that fails changes nothing.
    for line in ["HELLO 2 nonsense", "HELLO 2 AUTH nobody secret", "HELLO 4", "GET none"] {
        let [ours, theirs] = both(line);
        assert_eq!(ours, theirs, "{line}");
    }
}
