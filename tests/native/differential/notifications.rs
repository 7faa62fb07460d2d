//! The keyspace events of every command, in order, against those of Redis.

use zscope::console::print;
use zscope::engine::{Argv, Recorder, Reply, commands};
use zscope::trace::ClientId;

use super::judge::{Judge, has};
use crate::support::commands as parse;
use crate::support::generator::{self, Generator};
use crate::support::redis::Link;

const SUBSCRIBER: ClientId = ClientId(9);
const END: &str = "__key_end";

struct Listener {
    judge: Judge,
    link: Link,
}

impl Listener {
    fn new(events: &str) -> Self {
        let mut judge = Judge::new();
        judge.check_script(&format!(
            "CONFIG SET notify-keyspace-events '{events}'\nCONFIG GET notify-keyspace-events"
        ));
        let mut link = Link::open(judge.redis.port);
        let subscribe = ["PSUBSCRIBE", "__key*"];
        assert_eq!(judge.engine.call_as(SUBSCRIBER, &subscribe), link.call(&subscribe));
        Self { judge, link }
    }

    fn ours(&mut self) -> Vec<String> {
        self.judge.engine.take_pushed().iter().map(|(_, message)| describe(message)).collect()
    }

    /// All up to a message of our own.
    fn theirs(&mut self) -> Vec<String> {
        self.judge.redis.call(&["PUBLISH", END, ""]);
        let messages = std::iter::repeat_with(|| describe(&self.link.read_reply()));
        messages.take_while(|message| !message.starts_with(END)).collect()
    }

    fn check(&mut self, argv: &Argv) {
        self.judge.check(argv);
        assert_eq!(self.ours(), self.theirs(), "{}", print::command(argv));
    }
}

fn describe(message: &Reply) -> String {
    format!("{} {}", message.items()[2].text().unwrap(), message.items()[3].text().unwrap())
}

/// After these the judge makes the two sides alike with writes of its own, or docs/compatibility.md lists them.
fn is_exempt(argv: &Argv) -> bool {
    let name = commands::find(argv).map_or("", |command| command.name);
    name == "SPOP" || (name == "MSETEX" && (has(argv, "EXAT") || has(argv, "PXAT")))
}

#[test]
fn every_change_is_announced_as_in_redis() {
    for (seed, profile) in super::seeds().zip([generator::COMPACT, generator::CONVERTING].into_iter().cycle())
    {
        let mut listener = Listener::new("EAnoc");
        for argv in Generator::stream(seed, profile, 5000) {
            if super::is_beyond_the_judge(&listener.judge.engine, &argv) {
                continue;
            }
            // The judge may follow a command with writes that make the two sides alike. A copy hears the command alone.
            let mut trial = listener.judge.engine.clone();
            trial.send(ClientId::FIRST, &argv, &Recorder::off());
            let ours: Vec<String> =
                trial.take_pushed().iter().map(|(_, message)| describe(message)).collect();
            listener.judge.check(&argv);
            let with_repairs = listener.ours();
            let theirs = listener.theirs();
            let is_repaired = with_repairs.len() > ours.len()
                || theirs.last().is_some_and(|last| last.contains(":expire "));
            let compared = if is_repaired { &theirs[..ours.len().min(theirs.len())] } else { &theirs[..] };
            assert!(
                ours == compared || is_exempt(&argv),
                "{}\n ours: {ours:?}\nRedis: {theirs:?}",
                print::command(&argv)
            );
        }
    }
}

#[test]
fn each_letter_of_the_setting_picks_its_events() {
    let work = "SET s 1\nSET s 2\nRPUSH l a\nSET l 1\nSADD t a\nSPOP t\nHSET h f 1\nZADD z 1 a\nRENAME z y\nSELECT 3\nINCR n\nDEL n";
    for events in
        ["", "A", "KE", "KEA", "K$", "El", "Es", "Kh", "Ez", "Eg", "En", "Eo", "Ec", "Eg$lshzxetdnoc"]
    {
        let mut listener = Listener::new(events);
        parse(work).iter().for_each(|argv| listener.check(argv));
    }
}

#[test]
fn a_read_of_a_missing_key_is_a_miss() {
    let mut listener = Listener::new("Em");
    let reads = "GET a;MGET a b;EXISTS a;TTL a;TYPE a;OBJECT ENCODING a;MEMORY USAGE a;GETDEL a;GETEX a;DELEX a IFEQ 1;LPOP a;SET c 1 GET
        GETSET d 1;COPY a b;SORT a;SORT_RO a;SINTERSTORE e a b;ZUNION 2 a b;ZRANGESTORE e a 0 1;BITOP OR e a b;BITFIELD a GET u1 0
        BITFIELD_RO a GET u1 0;PFCOUNT a b;PFMERGE p a;GEORADIUS a 1 1 1 km;HGET a f;HTTL a FIELDS 1 f;LRANGE a 0 1;GET c";
    for argv in parse(&reads.replace(';', "\n")) {
        assert_eq!(listener.judge.engine.call(&argv), listener.judge.redis.call(&argv));
        assert_eq!(listener.ours(), listener.theirs(), "{}", print::command(&argv));
    }
}

#[test]
fn expiry_is_announced_as_in_redis() {
    let mut listener = Listener::new("KExhg");
    for line in ["SET k 1 PX 1", "HSETEX h PX 1 FIELDS 2 a 1 b 2"] {
        let argv = &parse(line)[0];
        assert_eq!(listener.judge.engine.call(argv), listener.judge.redis.call(argv));
        let engine = &mut listener.judge.engine;
        engine.advance_to(engine.now() + 1000, &Recorder::off());
        let ours = listener.ours();
        assert!(ours.iter().any(|message| message.contains("expired")));
        let theirs: Vec<String> = ours.iter().map(|_| describe(&listener.link.read_reply())).collect();
        assert_eq!(ours, theirs);
        assert_eq!(listener.theirs(), [""; 0]);
    }
}

#[test]
fn eviction_and_lazy_expiry_are_announced_as_in_redis() {
    let mut listener = Listener::new("Eex");
    listener.judge.engine.call(&["DEBUG", "SET-ACTIVE-EXPIRE", "0"]);
    let set = ["SET", "old", "1", "PX", "1"];
    assert_eq!(listener.judge.engine.call(&set), listener.judge.redis.call(&set));
    let engine = &mut listener.judge.engine;
    engine.advance_to(engine.now() + 1000, &Recorder::off());
    // Past its deadline, the key is not announced until something finds it.
    assert_eq!(listener.ours(), [""; 0]);
    listener.judge.engine.call(&["GET", "old"]);
    assert_eq!(listener.ours(), [describe(&listener.link.read_reply())]);

    for argv in parse("SET k 1\nCONFIG SET maxmemory-policy allkeys-lru maxmemory 1\nPING") {
        assert_eq!(listener.judge.engine.call(&argv), listener.judge.redis.call(&argv));
    }
    let ours = listener.ours();
    assert_eq!(ours, ["__keyevent@0__:evicted k"]);
    assert_eq!(ours, listener.theirs());
}
