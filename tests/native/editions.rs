//! New work in the playground expires keys and takes its steps as Redis does. Older work stays as it was.

use zscope::console::print;
use zscope::engine::{Engine, Recorder, Reply};
use zscope::session::{Move, Request};
use zscope::trace::{DictEvent, Edition, Event, KeyEvent, Level, PackEvent, SkiplistEvent};

use crate::pictures::check_on_every_screen;
use crate::support::generator::{Generator, PROFILES};
use crate::support::viewer::Viewer;
use crate::support::{NOW, commands};

fn run(engine: &mut Engine, script: &str) -> Reply {
    commands(script).iter().map(|argv| engine.call(argv)).last().unwrap()
}

fn pass(engine: &mut Engine, millis: i64) {
    engine.advance_to(engine.now() + millis, &Recorder::off());
}

fn repeat(pattern: &str, count: u32) -> String {
    (0..count).map(|nth| pattern.replace('#', &nth.to_string())).collect()
}

/// The events of the last command, in the first edition and in the second.
fn events(setup: &str, command: &str) -> [Vec<Event>; 2] {
    [Edition::First, Edition::Second].map(|edition| {
        let mut engine = Engine::of_edition(edition, 1, NOW);
        run(&mut engine, setup);
        let recorder = Recorder::on();
        engine.call_recorded(&commands(command)[0], &recorder);
        recorder.into_events().events.into_iter().map(|logged| logged.event).collect()
    })
}

fn count(events: &[Vec<Event>; 2], is_it: fn(&Event) -> bool) -> [usize; 2] {
    events.each_ref().map(|events| events.iter().filter(|event| is_it(event)).count())
}

#[test]
fn the_five_steps_are_those_of_redis_from_the_second_edition_on() {
    let small = format!("ZADD z{}", repeat(" # m#", 5));
    let large = format!("ZADD z{}", repeat(" # m#", 1000));
    let set = format!("SADD s{}", repeat(" m#", 200));

    let range = events(&small, "ZRANGE z 4 4");
    assert_eq!(count(&range, |event| matches!(event, Event::Listpack(PackEvent::Pass { .. }))), [4, 0]);

    let is_skip = |event: &Event| matches!(event, Event::Skiplist(SkiplistEvent::Skip { .. }));
    assert_eq!(count(&events(&large, "ZRANGEBYSCORE z 5 99 LIMIT 9 1"), is_skip), [0, 9]);
    assert_eq!(count(&events(&large, "ZRANGEBYSCORE z 5 99 LIMIT 10 1"), is_skip), [0, 0]);

    let pop = events(&set, "SPOP s 197");
    assert_eq!(count(&pop, |event| matches!(event, Event::Dict(DictEvent::Remove { .. }))), [197, 0]);
    assert_eq!(count(&pop, |event| matches!(event, Event::Key(KeyEvent::Store { .. }))), [3, 3]);

    let [first, second] = events(&large, "ZADD z 1 new")
        .map(|events| events.into_iter().find(|event| matches!(event, Event::Skiplist(_))).unwrap());
    assert!(matches!(first, Event::Skiplist(SkiplistEvent::Search { .. })));
    assert!(matches!(second, Event::Skiplist(SkiplistEvent::Draw { .. })));

    let [first, second] = events(&set, &format!("SREM s{}", repeat(" m#", 197)));
    let is_resize = |event: &&Event| matches!(event, Event::Dict(DictEvent::Resize { .. }));
    assert!(matches!(first.iter().find(is_resize), Some(Event::Dict(DictEvent::Resize { to: 32, .. }))));
    assert!(matches!(second.last(), Some(Event::Dict(DictEvent::Resize { to: 4, .. }))));
    assert_eq!(second.iter().filter(is_resize).count(), 1);
}

#[test]
fn recordings_of_the_second_edition_are_true_and_tracing_changes_no_reply() {
    for (seed, profile) in (0..).zip(PROFILES) {
        let mut traced = Engine::of_edition(Edition::Second, seed, NOW);
        let mut silent = traced.clone();
        let limit = commands("CONFIG SET maxmemory 4000 maxmemory-policy allkeys-lfu");
        let stream = Generator::stream(seed, profile, 900);
        for argv in stream[..600].iter().chain(&limit).chain(&stream[600..]) {
            let recorder = Recorder::on();
            for (engine, recorder) in [(&mut traced, &recorder), (&mut silent, &Recorder::off())] {
                engine.advance_to(engine.now() + 7_013, recorder);
            }
            assert_eq!(traced.call_recorded(argv, &recorder), silent.call(argv), "{}", print::command(argv));
            let recording = recorder.finish(&traced);
            for (index, key) in (0..).zip(&recording.keys).filter(|_| recording.skipped == 0) {
                assert!(
                    recording.fold(index, recording.events.len()).view == key.after,
                    "{}",
                    print::command(argv)
                );
            }
        }
    }
}

#[test]
fn the_cycle_finds_keys_when_it_is_said_to_however_the_clock_is_moved() {
    let mut stepped = Engine::of_edition(Edition::Second, 1, NOW);
    run(&mut stepped, &(repeat("SET long:# 1 EX 999\n", 400) + &repeat("SET short:# 1 EX 1\n", 5)));
    let mut jumped = stepped.clone();
    pass(&mut stepped, 1001);
    assert_eq!(run(&mut stepped, "DBSIZE"), Reply::Int(405));
    while stepped.keyspace().key_count() > 400 {
        let before = stepped.keyspace().key_count();
        let wait = stepped.next_change().unwrap() - stepped.now();
        pass(&mut stepped, wait - 1);
        assert_eq!(stepped.keyspace().key_count(), before);
        pass(&mut stepped, 1);
        assert!(stepped.keyspace().key_count() < before);
    }
    // One pass over 405 keys takes about 20 cycles.
    assert!((1200..=3100).contains(&(stepped.now() - NOW)));
    pass(&mut jumped, stepped.now() - NOW - 1);
    assert!(jumped.keyspace().key_count() > 400);
    pass(&mut jumped, 1);
    assert_eq!(jumped.keyspace().key_count(), 400);
}

#[test]
fn used_memory_follows_every_change_while_there_is_a_limit() {
    let used =
        |engine: &mut Engine| run(engine, "INFO memory").text().unwrap().lines().nth(1).unwrap().to_owned();
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "CONFIG SET maxmemory 1gb");
    for argv in Generator::stream(1, PROFILES[0], 1500) {
        engine.call(&argv);
        let mut unlimited = engine.clone();
        run(&mut unlimited, "CONFIG SET maxmemory 0");
        assert_eq!(used(&mut engine), used(&mut unlimited), "{}", print::command(&argv));
    }
}

#[test]
fn a_counter_decays_and_lrm_goes_by_changes() {
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "CONFIG SET maxmemory-policy allkeys-lfu lfu-decay-time 2\nSET a 1\nGET a");
    pass(&mut engine, 4 * 60_000);
    assert_eq!(run(&mut engine, "OBJECT FREQ a"), Reply::Int(4));
    run(&mut engine, "CONFIG SET maxmemory-policy allkeys-lrm");
    assert_eq!(run(&mut engine, "GET a\nOBJECT IDLETIME a"), Reply::Int(240));
    assert_eq!(run(&mut engine, "INCR a\nOBJECT IDLETIME a"), Reply::Int(0));
}

#[test]
fn saved_work_keeps_its_edition() {
    for (edition, held) in [("", 0), ("edition 2\n", 1)] {
        let text = format!(
            "zscope 2\njournal 1 0 empty\n{edition}at 0\n> SET a 1 PX 10\nat 50\n> DBSIZE\nend 1 0\n"
        );
        let mut viewer = Viewer::playground();
        viewer.send(Request::Open(text.clone()));
        assert_eq!(viewer.session.journal().last_reply(), &Reply::Int(held));
        assert_eq!(viewer.session.save().write(), text);
    }
    assert!(Viewer::playground().session.save().write().contains("\nedition 2\n"));
}

#[test]
fn a_reader_sees_an_overdue_key_and_what_removes_it() {
    for level in [Level::Data, Level::Structure] {
        let mut viewer = Viewer::at(level);
        let tells = |viewer: &mut Viewer, text: &str, piece: &str| {
            viewer.run(text);
            let told = viewer.sentences();
            assert!(told.iter().any(|sentence| sentence.contains(piece)), "{told:#?}");
        };
        viewer.finish("FLUSHALL\nDEBUG SET-ACTIVE-EXPIRE 0\nSET a 1 EX 1");
        viewer.send(Request::Tick(2000));
        assert_eq!(viewer.screen.sidebar.keys[0].seconds_left, Some(-1));
        tells(&mut viewer, "GET a", "it was still in memory");
        viewer.finish("SET b 1\nCONFIG SET maxmemory 1 maxmemory-policy allkeys-lru");
        tells(&mut viewer, "SET c 1", "evicts b");
        viewer.finish("CONFIG SET maxmemory 0");
        viewer.finish(&format!("SADD s{}", repeat(" m#", 14)));
        tells(&mut viewer, "SPOP s 12", "SPOP");
    }
    let mut viewer = Viewer::playground();
    let start = viewer.finish("SADD s a b c d e f g").position.step;
    viewer.run("SPOP s 6\nZRANGEBYSCORE demo:board 200 2000 LIMIT 2 2\nZREVRANGE demo:small 2 2");
    viewer.go(Move::ToStep(start));
    check_on_every_screen(&mut viewer);
}
