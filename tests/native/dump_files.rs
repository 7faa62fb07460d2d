//! Opening a `dump.rdb`, and what DUMP and RESTORE show. `differential/dumps.rs` holds the data against Redis.

use zscope::console::print;
use zscope::engine::rdb::{DumpFile, FileFault, MAX_FILE_BYTES};
use zscope::engine::{Engine, Recorder, Reply};
use zscope::saved::Saved;
use zscope::scene::WORDS;
use zscope::session::Request;
use zscope::structures::random::{Random, Stream};
use zscope::trace::Level;
use zscope::trace::data::Window;
use zscope::words::Language;

use crate::pictures::check_on_every_screen;
use crate::support::dumps::{FILES, bytes, redis_6_edits, unchecked};
use crate::support::viewer::Viewer;
use crate::support::{NOW, run};

const OLDEST: &[u8] = FILES[0].1;
const NEWEST: &[u8] = FILES[4].1;

fn open(file: &[u8]) -> Viewer {
    let mut viewer = Viewer::playground();
    viewer.send(Request::Open(Saved::of_dump(file, 1, NOW).unwrap().write()));
    assert_eq!(viewer.problem(), "");
    viewer
}

fn notes(viewer: &Viewer) -> String {
    viewer.screen.log.lines.last().unwrap().notes.join("\n")
}

/// A file with these records, and no checksum.
fn file_of(records: &[u8]) -> Vec<u8> {
    [b"REDIS0011", records, b"\xff\0\0\0\0\0\0\0\0"].concat()
}

#[test]
fn a_file_opens_on_its_keys_and_names_what_is_left_out() {
    let mut viewer = open(NEWEST);
    assert!(viewer.sentence().starts_with("The file gave 30 keys."), "{}", viewer.sentence());
    assert_eq!(viewer.screen.sidebar.keys.len(), 28);
    let notes = notes(&viewer);
    for told in [
        "1 key of the module type vectorset (it is vectors)",
        "2 keys of the type array",
        "1 library",
        "databases 0, 3",
    ] {
        assert!(notes.contains(told), "{notes}");
    }
    check_on_every_screen(&mut viewer);
    assert!(!self::notes(&open(OLDEST)).contains("Left out"));
}

#[test]
fn the_keys_and_later_commands_outlast_a_save() {
    let mut viewer = open(OLDEST);
    viewer.finish("ZINCRBY zset 5 ana\nDEL text");
    let saved = viewer.session.save();
    assert!(saved.holds_work());
    let mut again = Viewer::playground();
    again.send(Request::Open(saved.write()));
    let keys = |viewer: &Viewer| viewer.session.journal().head().keyspace().snapshot();
    assert_eq!(keys(&again).len(), 27);
    assert_eq!(keys(&again), keys(&viewer));

    let mut exported = Engine::new(1, viewer.session.timeline().now);
    run(&mut exported, &viewer.session.for_redis_cli());
    assert_eq!(exported.database(0).snapshot(), keys(&viewer));
}

#[test]
fn the_clock_stands_where_the_file_was_saved() {
    let deadline = |millis: i64| [&[0xfc][..], &millis.to_le_bytes()].concat();
    let records = [
        &b"\xfa\x05ctime\x041000\xfe\x02"[..],
        &deadline(999_000),
        b"\0\x04gone\x01a",
        &deadline(1_005_000),
        b"\0\x04kept\x01a\xfe\x14\0\x03far\x01a",
    ];
    let mut viewer = open(&file_of(&records.concat()));
    viewer.send(Request::Tick(60_000));
    let [key] = &viewer.screen.sidebar.keys[..] else { panic!("{:?}", viewer.screen.sidebar) };
    assert_eq!((&key.name[..], key.seconds_left, viewer.screen.sidebar.database), ("kept", Some(5), 2));
    assert!(
        notes(&viewer).contains("1 key had already expired")
            && notes(&viewer).contains("past 15 (it is far)")
    );
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let mut flipped = OLDEST.to_vec();
    flipped[4000] ^= 1;
    let bomb = b"\0\x01k\xc3\x01\x80\x7f\xff\xff\xff\0";
    let unsorted = b"\x11\x01k\x11\x11\0\0\0\x04\0\x81a\x02\x02\x01\x81b\x02\x01\x01\xff";
    let cases: [(Vec<u8>, &str); 15] = [
        (Vec::new(), "does not start with “REDIS”"),
        (b"\x1f\x8b\x08 zipped bytes".to_vec(), "unzip it first"),
        ([b"REDIS0015", &OLDEST[9..]].concat(), "version 15 of the format"),
        ([OLDEST, &vec![0; MAX_FILE_BYTES]].concat(), "larger than 3 MB"),
        (flipped, "checksum does not fit"),
        (OLDEST.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]), "in binary mode"),
        ([OLDEST, b"*1\r\n$4\r\nPING\r\n"].concat(), "14 bytes past its end"),
        (b"REDIS0011\0\x04name\x09ab".to_vec(), "cut off at byte 16, in the key “name”"),
        (file_of(bomb), "limit of 64 MB"),
        (file_of(b"\x63"), "record of type 99"),
        (file_of(b"\0\x01k\xc3\x02\x05\x20\x09"), "compressed string cannot be unpacked"),
        (file_of(b"\x10\x01k\x03abc"), "does not add up at byte 16, in the key “k”"),
        (file_of(b"\0\x01k\0\0\x01k\0"), "same name is there twice"),
        (file_of(unsorted), "out of order"),
        (file_of(b"\x0f\x01k\0\x05\0\0\0"), "ids, counts and groups do not agree"),
    ];
    for (file, cause) in cases {
        let why = Saved::of_dump(&file, 1, NOW).unwrap_err();
        let text = WORDS.text(Language::English, &why);
        assert!(text.contains(cause), "{text}");
        assert_ne!(WORDS.text(Language::Chinese, &why), text);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for len in (9..NEWEST.len()).step_by(97).chain(NEWEST.len() - 12..NEWEST.len()) {
        assert!(DumpFile::read(&NEWEST[..len]).is_err(), "{len} bytes pass");
    }
}

fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(bytes.len() as u32 - 10) as usize;
    match random.below(8) {
        0 => _ = bytes.remove(at),
        1 => bytes.insert(at, random.below(256) as u8),
        2 => bytes[at] = [0, 0x7f, 0x80, 0x81, 0xc3, 0xf0, 0xfe, 0xff][random.below(8) as usize],
        3..6 => bytes[at] ^= 1 << random.below(8),
        _ => bytes[at] = bytes[at].wrapping_add(1),
    }
}

/// Whatever has been let in can be drawn, read from both ends, changed, and dumped and restored again.
fn exercise(engine: &mut Engine, key: &[u8]) {
    engine.key_state(0, key, &Window::default());
    engine.keyspace().view(key);
    #[rustfmt::skip]
    let lines = [
        "LRANGE # 0 -1", "LINSERT # BEFORE c new", "RPOP # 2", "ZREVRANGE # 0 -1 WITHSCORES", "ZINCRBY # 1 ana", "ZPOPMAX #",
        "SADD # 5", "SPOP #", "HGETALL #", "HSET # b 1", "PFCOUNT #", "XINFO STREAM # FULL", "XINFO GROUPS #",
        "XINFO CONSUMERS # packers", "XPENDING # packers - + 9", "XAUTOCLAIM # packers dan 0 0", "XREVRANGE # + -",
        "XREADGROUP GROUP packers dan CLAIM 0 STREAMS # >", "XADD # * item tea", "XTRIM # MAXLEN 2", "MEMORY USAGE #",
    ];
    for line in lines {
        let argv: Vec<&[u8]> =
            line.split(' ').map(|word| if word == "#" { key } else { word.as_bytes() }).collect();
        engine.call(&argv);
    }
    if let Reply::Bulk(payload) = engine.call(&[b"DUMP", key]) {
        assert_eq!(engine.call(&[b"RESTORE", key, b"0", &payload, b"REPLACE"]), Reply::ok());
    }
}

#[test]
fn no_change_to_a_file_brings_the_reader_down() {
    let mut random = Random::new(1, Stream::Lab);
    let mut faults = Vec::new();
    let mut opened = 0;
    for round in 0..400 {
        let mut file = unchecked(FILES[round % FILES.len()].1);
        (0..=round % 2).for_each(|_| damage(&mut file, &mut random));
        match DumpFile::read(&file) {
            Ok(file) => {
                let mut engine = Engine::new(1, NOW);
                engine.load_dump(&file);
                let counts: Vec<u32> = engine.databases().map(|keyspace| keyspace.key_count()).collect();
                assert_eq!(counts, file.key_counts(NOW));
                opened += 1;
            }
            Err(FileFault::Damaged { damage, .. }) if !faults.contains(&damage) => faults.push(damage),
            Err(_) => {}
        }
    }
    assert!(opened > 20 && faults.len() > 5, "{opened} opened, {faults:?}");
}

#[test]
fn a_changed_payload_is_refused_whole_or_gives_a_sound_key() {
    let mut source = Engine::new(1, NOW);
    source.load_dump(&DumpFile::read(NEWEST).unwrap());
    source.call(&["CONFIG", "SET", "rdbcompression", "no"]);
    let keys: Vec<_> = source.keyspace().keys().collect();
    let mut payloads: Vec<Vec<u8>> =
        keys.iter().map(|key| bytes(&source.call(&[b"DUMP", &key.name[..]]))).collect();
    payloads.retain(|payload| (25..500).contains(&payload.len()));
    payloads.extend(redis_6_edits().into_iter().skip(3).step_by(40).map(|(_, dump)| dump));

    let mut random = Random::new(2, Stream::Lab);
    let mut accepted = 0;
    for round in 0..12_000 {
        let mut payload = unchecked(&payloads[round % payloads.len()]);
        damage(&mut payload, &mut random);
        let mut engine = Engine::new(1, NOW);
        engine.call(&["SET", "k", "before"]);
        if engine.call_recorded(&[b"RESTORE", &b"k"[..], b"0", &payload, b"REPLACE"], &Recorder::on())
            == Reply::ok()
        {
            exercise(&mut engine, b"k");
            accepted += 1;
        } else {
            assert_eq!(engine.call(&["GET", "k"]), Reply::bulk("before"));
        }
    }
    assert!((1000..9000).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn what_dump_prints_can_be_pasted_into_restore() {
    let mut viewer = open(NEWEST);
    for key in viewer.screen.sidebar.keys.clone() {
        let dumped = viewer
            .finish(&format!("DUMP {}", print::word(&key.key)))
            .log
            .lines
            .last()
            .unwrap()
            .output
            .clone();
        let screen = viewer.finish(&format!("RESTORE copy 0 {dumped} REPLACE"));
        assert_eq!(screen.log.lines.last().unwrap().output, "OK", "{}", key.name);
    }
}

/// The start of a payload: a hash from Redis 6, with the field `tea`.
const CART: &str = r#""\x0d\x12\x12\x00\x00\x00\x0f\x00\x00\x00\x02\x00\x00\x03tea\x05\xf3\xff"#;

#[test]
fn dump_and_restore_tell_what_they_do() {
    let restore = format!("RESTORE old 5000 {CART}\\x09{}\"", "\\x00".repeat(9));
    let mut viewer = Viewer::at(Level::Data);
    viewer.finish("DUMP demo:small");
    assert!(
        viewer.sentence().starts_with("DUMP packs the value of demo:small into 45 bytes"),
        "{}",
        viewer.sentence()
    );
    assert!(viewer.labels().contains(&"checksum"));
    viewer.finish(&restore);
    assert!(
        viewer.sentence().contains("into old, which now holds 1 field. It expires in"),
        "{}",
        viewer.sentence()
    );

    let mut viewer = Viewer::playground();
    viewer.run(&format!("{restore}\nDUMP demo:board\nDUMP demo:jobs\nDUMP demo:motto\nDUMP demo:tags\nDUMP demo:cities\nDUMP demo:visitors"));
    check_on_every_screen(&mut viewer);
    let mut viewer = Viewer::playground();
    viewer.run(&restore);
    assert!(viewer.sentences().iter().any(|sentence| sentence.contains("the ziplists of Redis 6")));
}
