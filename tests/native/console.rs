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
    assert_eq!(cases.len(), 10);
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
    check("SADD s req:$$ $5 a$", &["1: SADD|s|req:4242|$5|a$ [note.expanded]"]);
    check("redis> TYPE s\nset\nSADD s a", &["1: TYPE|s [note.output]"]);
    check("$ redis-cli\n127.0.0.1:6379> PING\nPONG", &["2: PING"]);
    check("ZCARD\\\n b\nPING", &["1: ZCARD|b", "3: PING"]);
}

#[test]
fn the_shell_is_expanded_on_the_virtual_clock() {
    for (word, value) in [
        ("$now_ts", "1782000000"),
        ("$(date +%s)", "1782000000"),
        ("`date +%s`", "1782000000"),
        ("$(date '+%s%3N'):$$", "1782000000000:4242"),
        ("${W}ms", "60ms"),
        ("\"a $W\"", "a 60"),
        ("$((now_ms - W*1000))", "1781999940000"),
        ("$(( (1 + $W) * -2 % 7 ))", "-3"),
        ("$((2**3**2 - 10 - 2))", "500"),
        ("$(($(date +%s) / W))", "29700000"),
    ] {
        check(
            &format!("export W=$((6 * 10)) # a minute\nECHO {word}"),
            &[&format!("2: ECHO|{value} [note.expanded]")],
        );
    }
    check("ECHO '$W' \"\\$W\" \"$W\"", &["1: ECHO|$W|$W|$W [note.kept]"]);
    check(
        "EVAL \"return ('a'):match('$now_ms')\" 1 k:$$",
        &["1: EVAL|return ('a'):match('$now_ms')|1|k:4242 [note.expanded]"],
    );
    let [first, second] = &words("ECHO $RANDOM\nECHO $RANDOM")[..] else { panic!() };
    assert!(first != second && first[1].parse::<u16>().unwrap() < 32_768);
}

#[test]
fn what_cannot_be_known_is_named_and_not_sent() {
    for (text, note, named) in [
        ("ZADD z $due a", "note.variable", "due"),
        ("ZADD z $((due + 1)) a", "note.variable", "due"),
        ("ZREM z <completed-tasks>", "note.placeholder", "<completed-tasks>"),
        ("GET user:<用户>", "note.placeholder", "<用户>"),
        ("SET k $(uuidgen)", "note.shell", "$(uuidgen)"),
        ("SET k $((1 / 0))", "note.arithmetic", "$((1 / 0))"),
        ("redis-cli --scan", "note.flag", "--scan"),
        ("A=1 B=2", "note.assignment", "A"),
        (&format!("A=xx\n{}", "A=$A$A\n".repeat(60)), "note.too_much", ""),
        (&format!("ECHO $(({}1{}))", "(".repeat(9000), ")".repeat(9000)), "note.arithmetic", ""),
    ] {
        let statement = console::read(text).unwrap().remove(0);
        let said = console::NOTES.text(zscope::words::Language::English, &statement.notes[0]);
        assert!(
            statement.argv.is_err() && statement.notes[0].key == note && said.contains(named),
            "{text:.60}: {said:.200}"
        );
    }
}

#[test]
fn prompts_and_flags_are_read_past() {
    for lead in [
        "me@box:~$ redis-cli",
        "[root@box ~]# /usr/bin/redis-cli",
        "% redis-cli",
        "PS C:\\> redis-cli.exe",
        "docker exec -it db redis-cli",
        "cache.local:6380[2](TX)>",
        "db0>",
    ] {
        check(&format!("{lead} GET k"), &["1: GET|k"]);
    }
    check("redis-cli -h db -p 6380 -a 'x y' --raw GET k", &["1: GET|k [note.flags]"]);
    check("redis-cli -n 2 GET k", &["1: SELECT|2", "1: GET|k [note.database]", "1: SELECT|0"]);
    check("SADD s a>b\n(integer) 1\nSMEMBERS s\n1) \"a>b\"", &["1: SADD|s|a>b", "3: SMEMBERS|s"]);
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
