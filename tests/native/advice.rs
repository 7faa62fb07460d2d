//! Hints under a reply, their repairs, and checking blocks.

use zscope::session::{Request, check, looks_like_redis};
use zscope::words::Language;

use crate::support::viewer::Viewer;

#[test]
fn each_slip_gets_its_cause_and_a_repair_where_that_is_certain() {
    for (text, cause, repair) in [
        ("ZADD r go 1.0 redis 0.9", "The score comes before the member, and go", "ZADD r 1.0 go 0.9 redis"),
        ("ZADD uv 5 a b c", "For several members, write ZADD uv 5 a 5 b 5 c.", ""),
        ("ZADD k 100 Alice Smith", "with spaces in it, write ZADD k 100 \"Alice Smith\".", ""),
        ("GEOADD c 2.35 48.85 paris 39.9 116.4 beijing", "116.4 is too large for a latitude", ""),
        ("ZADD ２０２６ １０ ２０", "１０ has full-width", "ZADD ２０２６ 10 ２０"),
        ("ＰＩＮＧ", "has full-width", "PING"),
        ("GEOADD c 116.4 beijing 121.4 shanghai 108.9 nanning", "One is missing near beijing", ""),
        (
            "GEOADD c NX 39.9 116.4 beijing",
            "116.4 is too large for a latitude",
            "GEOADD c NX 116.4 39.9 beijing",
        ),
        (
            "GEOSEARCH demo:cities FROMLONLAT 39.9 116.4 BYRADIUS 5 km",
            "look swapped",
            "GEOSEARCH demo:cities FROMLONLAT 116.4 39.9 BYRADIUS 5 km",
        ),
        ("ZADD ids 9007199254740993 a", "is taken as 9007199254740992", ""),
        (
            "ZADD due 1715000005 a\nZRANGE due -inf $now_ms BYSCORE",
            "looks like milliseconds, but this key has scores in seconds",
            "",
        ),
        (
            "EXPIREAT demo:cart $((now_ms + 5000))",
            "in the unit of PEXPIREAT",
            "PEXPIREAT demo:cart 1782000005000",
        ),
        ("SINTER demo:tags follows", "Nothing has been put in follows", ""),
        ("ZCARD demo:borad", "Did you mean demo:board?", ""),
        (
            "ZREVRANGEBYSCORE demo:board 900 100 LIMIT 0 2",
            "deprecated in favour of ZRANGE",
            "ZRANGE demo:board 900 100 BYSCORE REV LIMIT 0 2",
        ),
        ("exit", "belongs to the program redis-cli", ""),
        ("SETEX k 9 v", "deprecated", "SET k v EX 9"),
        ("ZRAGNE demo:board 0 1", "slip for ZRANGE", "ZRANGE demo:board 0 1"),
        ("ZRANGE demo:board 0 1 withscore", "slip for WITHSCORES", "ZRANGE demo:board 0 1 WITHSCORES"),
        ("ZADD b １０ 张三", "１０ has full-width", "ZADD b 10 张三"),
        ("SCARD demo:board", "demo:board holds a zset", ""),
        ("HMGET demo:cart", "It is written: HMGET key field", ""),
    ] {
        let mut viewer = Viewer::playground();
        let line = viewer.run(text).log.lines.last().unwrap().clone();
        assert!(line.notes.iter().any(|note| note.contains(cause)), "{text}: {:?}", line.notes);
        assert_eq!(line.repair.as_deref().unwrap_or_default(), repair, "{text}");
        if let Some(text) = line.repair.clone() {
            let repaired = viewer.send(Request::Edit { entry: line.entry, text }).log.lines.last().unwrap();
            assert!(
                !repaired.is_error && repaired.notes.is_empty() && repaired.entry == line.entry,
                "{repair}"
            );
        }
    }
}

#[test]
fn a_misspelt_key_is_found_among_thousands() {
    let keys: String = (0..3000).map(|number| format!("SET user:{number}:cart v\n")).collect();
    for slip in ["user:1234:crat", "usr:1234:cart", "User:1234:cart"] {
        let findings = check(&[format!("{keys}GET {slip}")], Language::English);
        let [finding] = &findings[..] else { panic!("{slip} has {} findings", findings.len()) };
        assert!(finding.text.ends_with("Did you mean user:1234:cart?"), "{}", finding.text);
    }
}

#[test]
fn sound_commands_get_no_hint() {
    let mut viewer = Viewer::playground();
    let text = "SADD s a\nSPOP s\nSCARD s\nEXISTS none\nDEL none\nZADD due $now_ms a\nZCOUNT due 0 1782000000001\nSINTERSTORE out demo:tags demo:ids\nMULTI\nGET none\nDISCARD";
    assert!(
        viewer
            .run(text)
            .log
            .lines
            .iter()
            .flat_map(|line| &line.notes)
            .all(|note| note.contains("was read as"))
    );
}

#[test]
fn blocks_are_checked_in_order_against_their_printed_replies() {
    let blocks = [
        "N=2\nSADD s a b 张三",
        "> SMEMBERS s\n1) \"张三\"\n2) \"b\"\n3) \"a\"\n> SCARD s\n(integer) 4\n> GET s\n(error) WRONGTYPE Operation against a key holding the wrong kind of value\n> SPOP s\n\"any\"",
        "ZADD z a $N",
    ];
    let found: Vec<_> = check(&blocks.map(String::from), Language::English)
        .into_iter()
        .map(|found| (found.block, found.line, found.is_fault, found.text))
        .collect();
    let advised = "(error) ERR value is not a valid float\nThe score comes before the member, and a is not a number.\nTry: ZADD z 2 a";
    assert_eq!(
        found,
        [
            (1, 5, true, "SCARD replies (integer) 3, but the note prints (integer) 4".into()),
            (2, 1, true, advised.into())
        ]
    );
    assert!(
        looks_like_redis("# note\nredis-cli ZADD z $due a\nsleep 1")
            && !looks_like_redis("1. ZADD is how fast?")
            && !looks_like_redis("function get() {\n  return 1;\n}")
            && !looks_like_redis("cd /tmp && echo done")
            && !looks_like_redis("set -e\necho hi\nnpm install")
    );
}
