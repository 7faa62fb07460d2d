//! Recordings are true and bounded, and tracing changes nothing.

use zscope::engine::{Argv, Engine, Recorder};
use zscope::trace::{Image, Recording};

use crate::support::generator::{Generator, KEYS, PROFILES};
use crate::support::{NOW, commands, run};

pub fn record(engine: &mut Engine, argv: &Argv) -> Recording {
    let recorder = Recorder::on();
    engine.call_recorded(argv, &recorder);
    recorder.finish(engine)
}

#[track_caller]
pub fn assert_folds(recording: &Recording, argv: &Argv) {
    if recording.skipped > 0 {
        return;
    }
    for (index, key) in (0..).zip(&recording.keys) {
        let folded = recording.fold(index, recording.events.len());
        let is_true = folded.view == key.after && folded.source.is_none();
        assert!(is_true, "{}", zscope::console::print::command(argv));
    }
}

#[test]
fn folding_the_events_onto_the_before_image_gives_the_after_view() {
    let mut encodings = std::collections::BTreeSet::new();
    for (seed, profile) in (0..).zip(PROFILES) {
        let mut engine = Engine::new(seed, NOW);
        for argv in Generator::stream(seed, profile, 4000) {
            let recording = record(&mut engine, &argv);
            assert_folds(&recording, &argv);
            let changed = recording.keys.iter().filter(|key| key.before != key.after);
            encodings.extend(changed.filter_map(|key| Some(key.after.as_ref()?.image.encoding())));
        }
    }
    assert_eq!(
        Vec::from_iter(encodings),
        [
            "embstr",
            "hashtable",
            "int",
            "intset",
            "listpack",
            "listpackex",
            "quicklist",
            "raw",
            "skiplist",
            "stream"
        ]
    );
}

fn known_parts(image: &Image) -> usize {
    let buckets =
        |dict: &zscope::trace::DictImage| dict.tables.iter().map(|table| table.chains.len()).sum::<usize>();
    match image {
        Image::Text(text) => text.bytes.known.len(),
        Image::Sketch(sketch) => sketch.registers.len(),
        Image::Listpack(pack) | Image::TimedListpack(pack) => pack.entries.known.len(),
        Image::Intset(set) => set.values.known.len(),
        Image::Hashtable(dict) => buckets(dict),
        Image::Skiplist { list, dict } => list.towers.known.len() + buckets(dict),
        Image::Stream(stream) => stream.nodes.items().map(|node| node.records.known.len()).sum(),
        Image::Quicklist(list) => list.nodes.items().map(|node| node.pack.entries.known.len()).sum(),
    }
}

#[test]
fn a_large_key_is_recorded_as_the_touched_parts_only() {
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "CONFIG SET set-max-intset-entries 50000");
    for n in 0..30_000 {
        run(
            &mut engine,
            &format!(
                "ZADD z {n} m{n}\nSADD s m{n}\nSADD i {}\nRPUSH l m{n}\nHSET h m{n} {n}\nAPPEND t {n}",
                n * 2
            ),
        );
    }
    let script = "ZADD z 15000.5 new\nZINCRBY z 9000 m7\nZRANK z m20000\nZREM z m9 m29000\nZRANGE z 1000 1005\nZREMRANGEBYSCORE z 500 503
        SADD s new\nSREM s m5\nSADD i 30001 7\nSREM i 400 402\nLINSERT l BEFORE m15000 new\nLSET l 9000 longer-value\nLREM l 1 m20000\nLPOP l 3
        HSET h m5 x new y\nHEXPIRE h 9 FIELDS 1 m7\nSETRANGE t 70000 new\nSETBIT t 9000000 1\nBITCOUNT t";
    for argv in commands(script) {
        let recording = record(&mut engine, &argv);
        assert_eq!(recording.skipped, 0);
        assert_folds(&recording, &argv);
        let shown = known_parts(&recording.keys[0].before.as_ref().unwrap().image);
        assert!(shown < 700, "{shown} parts for {argv:?}");
    }
}

#[test]
fn past_the_cap_a_recording_counts_the_rest_and_still_ends_in_the_true_state() {
    let mut engine = Engine::new(1, NOW);
    let members: String = (0..5000).map(|n| format!(" m{n}")).collect();
    run(&mut engine, &format!("SADD s{members}"));
    let recording = record(&mut engine, &commands("SUNIONSTORE copy s")[0]);
    let steps = recording.events.iter().filter(|logged| logged.is_step).count() as u32;
    assert_eq!(steps, 1200);
    assert!(steps + recording.skipped > 5000);
    assert_eq!(recording.keys[0].after, engine.keyspace().view(b"copy"));
}

#[test]
fn traced_and_silent_runs_agree_on_every_reply_and_tower() {
    for (seed, profile) in (10..).zip(PROFILES) {
        let mut silent = Engine::new(seed, NOW);
        let mut traced = Engine::new(seed, NOW);
        for argv in Generator::stream(seed, profile, 3000) {
            assert_eq!(silent.call(&argv), traced.call_recorded(&argv, &Recorder::on()));
        }
        for key in KEYS.map(str::as_bytes) {
            assert_eq!(silent.keyspace().view(key), traced.keyspace().view(key));
        }
    }
}

#[test]
fn sampling_does_not_disturb_the_towers() {
    let towers = |between: &str| {
        let mut engine = Engine::new(7, NOW);
        run(&mut engine, "CONFIG SET zset-max-listpack-entries 0");
        for n in 0..100 {
            run(&mut engine, &format!("ZADD z {n} m{n}\n{between}"));
        }
        engine.keyspace().tower_heights(b"z")
    };
    assert_eq!(towers("PING"), towers("ZRANDMEMBER z -3"));
}

#[test]
fn a_clone_is_untouched_by_later_commands() {
    for (seed, profile) in (20..).zip(PROFILES) {
        let stream = Generator::stream(seed, profile, 2000);
        let mut engine = Engine::new(seed, NOW);
        let (earlier, later) = stream.split_at(1000);
        for argv in earlier {
            engine.call(argv);
        }
        let mut checkpoint = engine.clone();
        let replies: Vec<_> = later.iter().map(|argv| engine.call(argv)).collect();
        assert!(later.iter().map(|argv| checkpoint.call(argv)).eq(replies));
    }
}
