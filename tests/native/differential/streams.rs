//! Streams and their groups against Redis: replies, and the bytes of each node.

use std::collections::BTreeSet;

use zscope::engine::{Argv, Recorder, Reply};
use zscope::trace::ClientId;

use super::judge::Judge;
use crate::support::generator::Generator;
use crate::support::redis::Link;

/// Times in replies are cut down to steps so long that the real clock stays within one.
const STEP: i64 = 50_000_000;

/// The reply with its times made coarse. Those of a delivery are told as how long ago it was.
pub fn timeless(reply: &Reply) -> Reply {
    if let Reply::Typed(kind, inner) = reply {
        return timeless(inner).typed(*kind);
    }
    let Reply::Array(items) = reply else { return reply.clone() };
    let mut items: Vec<Reply> = items.iter().map(timeless).collect();
    let is_id = |reply: &Reply| {
        reply.text().is_some_and(|text| text.contains('-') && text.starts_with(char::is_numeric))
    };
    for place in 1..items.len() {
        let is_named =
            ["idle", "inactive", "seen-time", "active-time"].map(Reply::bulk).contains(&items[place - 1]);
        // A pending entry starts with its id, and ends with a time and a count.
        let is_in_entry = is_id(&items[0]) && place + 2 == items.len();
        if let Reply::Int(time @ 0..) = &mut items[place]
            && (is_named || is_in_entry)
        {
            let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
            let span = if *time > now / 2 { now - *time } else { *time };
            *time = (span + STEP / 2) / STEP;
        }
    }
    Reply::Array(items)
}

/// Damage can make an idle time so short that the real clock decides.
pub fn goes_by_the_clock(command: &str, argv: &Argv) -> bool {
    let is_short = |word: &Vec<u8>| word == b"1" || word == b"2";
    let is_short_option =
        |pair: &[Vec<u8>]| [&b"IDLE"[..], b"CLAIM"].contains(&&pair[0][..]) && is_short(&pair[1]);
    let is_claim = ["XCLAIM", "XAUTOCLAIM"].contains(&command);
    (command.starts_with('X') && argv.windows(2).any(is_short_option))
        || (is_claim
            && argv.get(4).is_some_and(|idle| {
                str::from_utf8(idle).unwrap().parse().is_ok_and(|idle: i64| (1..STEP).contains(&idle))
            }))
}

pub fn check_commands(setup: &'static str) -> BTreeSet<&'static str> {
    check_commands_before(Judge::new, setup)
}

#[test]
fn the_same_in_resp3() {
    check_commands_before(Judge::resp3, "CONFIG SET stream-node-max-entries 4");
}

fn check_commands_before(new_judge: fn() -> Judge, setup: &'static str) -> BTreeSet<&'static str> {
    let mut agreed = BTreeSet::new();
    for seed in super::seeds() {
        let mut judge = new_judge();
        for argv in Generator::on_streams(seed, setup, 4000) {
            if !super::is_beyond_the_judge(&judge.engine, &argv) {
                judge.check(&argv);
            }
        }
        agreed.append(&mut judge.agreed);
    }
    agreed
}

#[test]
fn nodes_that_fill_up_by_entries_or_by_bytes() {
    let agreed = check_commands("CONFIG SET stream-node-max-entries 3 stream-node-max-bytes 70");
    assert_eq!(agreed.iter().filter(|name| name.starts_with('X')).count(), 24);
}

#[test]
fn nodes_of_the_usual_size() {
    check_commands("PING");
}

#[test]
fn trimming_with_a_tilde_goes_by_whole_nodes() {
    let mut judge = Judge::new();
    for n in 1..=1200 {
        judge.check_script(&format!(
            "XADD x1 MAXLEN ~ 1000 {}-* item m{n}",
            1_700_000_000_000_i64 + n * n / 7
        ));
    }
    assert_eq!(judge.engine.call(&["XLEN", "x1"]), Reply::Int(1000));
    judge.check_script("XINFO STREAM x1\nXGROUP CREATE x1 g 0\nXREADGROUP GROUP g ann COUNT 300 STREAMS x1 >\nMEMORY USAGE x1 SAMPLES 0");
    judge.check_script("XTRIM x1 MAXLEN ~ 750\nXINFO STREAM x1\nXTRIM x1 MAXLEN ~ 0 LIMIT 250\nXTRIM x1 MAXLEN 550\nXINFO STREAM x1 FULL");
    assert_eq!(judge.engine.call(&["XLEN", "x1"]), Reply::Int(550));
}

#[test]
fn ids_at_their_limits() {
    Judge::new().check_script(include_str!("../../cases/streams.redis"));
}

#[test]
fn keyspace_events_are_those_of_redis() {
    let mut judge = Judge::new();
    let mut listener = Link::open(judge.redis.port);
    listener.call(&["PSUBSCRIBE", "*"]);
    judge.engine.send(ClientId(9), &["PSUBSCRIBE", "*"], &Recorder::off());
    for argv in Generator::on_streams(7, "CONFIG SET notify-keyspace-events Etn", 2500) {
        if !super::is_beyond_the_judge(&judge.engine, &argv) {
            judge.check(&argv);
            judge.check_script("PUBLISH end 0");
            for (_, ours) in judge.engine.take_pushed() {
                assert_eq!(
                    ours.items(),
                    listener.read_reply().items(),
                    "{}",
                    zscope::console::print::command(&argv)
                );
            }
        }
    }
}
