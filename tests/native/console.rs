use proptest::prelude::*;
use zscope::console::{self, print};
use zscope::engine::Engine;

use crate::support::{NOW, commands, run, seeded};

fn words(text: &str) -> Vec<Vec<String>> {
    let strings = |argv: Vec<Vec<u8>>| argv.into_iter().map(|arg| String::from_utf8(arg).unwrap()).collect();
    commands(text).into_iter().map(strings).collect()
}

/// Each statement as `line: words [note keys]`.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let show = |statement: console::Statement| {
        let words = statement.argv.map_or("unreadable".into(), |argv| {
            argv.iter().map(|arg| print::readable(arg)).collect::<Vec<_>>().join("|")
        });
        let notes: String = statement.notes.iter().map(|note| format!(" [{}]", note.key)).collect();
        format!("{}: {words}{notes}", statement.line)
    };
    assert_eq!(console::read(text).unwrap().into_iter().map(show).collect::<Vec<_>>(), expected);
}

#[test]
fn pasted_cases_read_the_same_however_they_were_saved() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(include_str!("../cases/pasted.json")).unwrap();
    let cases: Vec<_> =
        cases.iter().filter(|case| !case["why"].as_str().unwrap().starts_with("shell arithmetic")).collect();
    assert_eq!(cases.len(), 9);
    for case in cases {
        let text = case["text"].as_str().unwrap();
        let expected: Vec<Vec<String>> = serde_json::from_value(case["argv"].clone()).unwrap();
        for variant in [
            text.into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}\n\n"),
            format!("```redis\n{text}\n```"),
            format!("\t{text} \u{a0}"),
        ] {
            assert_eq!(words(&variant), expected, "{}: {variant:?}", case["why"]);
        }
    }
}

#[test]
fn a_hash_word_is_data_only_where_the_command_has_room_for_text() {
    check("ZADD b 1 a #第一", &["1: ZADD|b|1|a [note.comment]"]);
    check("ZADD b 1 #first", &["1: ZADD|b|1|#first [note.not_comment]"]);
    check("ZRANGE b 0 -1 WITHSCORES #all", &["1: ZRANGE|b|0|-1|WITHSCORES [note.comment]"]);
    check("ZUNION 2 a #b #both", &["1: ZUNION|2|a|#b [note.not_comment] [note.comment]"]);
    check("SORT l GET # GET w_* # both", &["1: SORT|l|GET|#|GET|w_* [note.comment]"]);
    check("BITFIELD b GET u8 #2 #third", &["1: BITFIELD|b|GET|u8|#2 [note.comment]"]);
    check("HSET h colour #fff", &["1: HSET|h|colour|#fff [note.not_comment]"]);
    check("LPOP l //next", &["1: LPOP|l [note.comment]"]);
    check("SADD s a # it's \"open", &["1: SADD|s|a [note.comment]"]);
}

#[test]
fn an_open_quote_spoils_one_line_only() {
    check(
        "SADD s \"a\nSADD s b\"\nPING",
        &["1: unreadable [note.quotes]", "2: unreadable [note.quotes]", "3: PING"],
    );
    check("SADD s it's\nPING", &["1: unreadable [note.quotes]", "2: PING"]);
    check("SADD s {\"a\":1}", &["1: unreadable [note.quotes]"]);
    check("SADD s '{\n  \"a\": 1\n}'\nPING", &["1: SADD|s|{\\n  \"a\": 1\\n}", "4: PING"]);
}

#[test]
fn rewrites_and_doubts_are_noted() {
    check("SADD s “a b” ‘c’ 说“好”", &["1: SADD|s|a b|c|说“好” [note.curly]"]);
    check("SADD s “{\"a\": 1}”", &["1: SADD|s|{\"a\": 1} [note.curly]"]);
    check("SADD\u{a0}s 'a\u{a0}b'", &["1: SADD|s|a\u{a0}b [note.invisible]"]);
    check("SADD s req:$RANDOM $5", &["1: SADD|s|req:$RANDOM|$5 [note.shell]"]);
    check("redis> TYPE s\nset\nSADD s a", &["1: TYPE|s [note.output]"]);
    check("$ redis-cli\n127.0.0.1:6379> PING\nPONG", &["2: PING"]);
    check("ZCARD\\\n b\nPING", &["1: ZCARD|b", "3: PING"]);
}

#[test]
fn a_paste_past_the_limit_is_refused_whole() {
    assert!(console::read(&"PING\n".repeat(console::MAX_PASTE_BYTES / 4)).is_err());
}

#[test]
fn hints_and_completions_follow_the_syntax() {
    let mut engine = Engine::new(1, NOW);
    run(&mut engine, "SADD board a\nSADD \"big key\" a\nSADD tags a");
    for (line, hint, completions) in [
        ("zrevra", "", "ZREVRANGE ZREVRANGEBYLEX ZREVRANGEBYSCORE ZREVRANK"),
        ("ZCARD b", "", "\"big key\" board"),
        ("ZRANGE board ", "start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]", ""),
        ("ZRANGE board 0 1 WITHSCORES LIMIT 0", " count [BYSCORE|BYLEX] [REV]", ""),
        ("ZRANGE board 0 1 by", " [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]", "BYLEX BYSCORE"),
        ("ZADD k GT 1 a 2 ", "member [score member ...]", ""),
        ("ZUNION 2 a b WEIGHTS ", "weight weight [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]", ""),
        ("LMPOP 1 l ", "LEFT|RIGHT [COUNT count]", "LEFT RIGHT"),
        ("config ", "", "GET HELP RESETSTAT SET"),
        ("HTTL h FIELDS 2 a ", "field", ""),
        (
            "MSETEX 2 a 1 b 2 NX ",
            "[EX seconds / PX milliseconds / EXAT unix-time-seconds / PXAT unix-time-milliseconds / KEEPTTL]",
            "EX EXAT KEEPTTL PX PXAT",
        ),
        (
            "GEOSEARCH g FROMMEMBER a BYBOX 1 ",
            "height M|KM|FT|MI [ASC|DESC] [COUNT count] [ANY] [WITHCOORD] [WITHDIST] [WITHHASH]",
            "",
        ),
        ("command getkeys ", "command [argument ...]", ""),
        (
            "config set zset",
            " value [parameter value ...]",
            "zset-max-listpack-entries zset-max-listpack-value",
        ),
    ] {
        let assist = console::assist(line, engine.keyspace());
        assert_eq!((&assist.hint[..], &assist.completions.join(" ")[..]), (hint, completions), "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_printed_command_reads_back_as_the_same_words(
        args in prop::collection::vec(prop_oneof![any::<Vec<u8>>(), "[a#/“”‘'\"\\\\ \u{3000}\u{feff}张\n>$]{0,6}".prop_map(String::into_bytes)], 1..4),
    ) {
        let argv = [vec![b"SADD".to_vec()], args].concat();
        prop_assert_eq!(commands(&print::command(&argv)), [argv]);
    }

    #[test]
    fn any_text_is_read_in_line_order(text in "(ZADD |ZUNION 9|redis> |[a1#/“”‘'\"\\\\ \u{3000}张\n\r>$`x]){0,30}") {
        console::assist(&text, Engine::new(1, NOW).keyspace());
        let lines: Vec<usize> = console::read(&text).unwrap().iter().map(|statement| statement.line).collect();
        prop_assert!(lines.is_sorted_by(|a, b| a < b));
    }
}
