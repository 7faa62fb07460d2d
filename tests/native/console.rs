//! Pasted text: what is sent for each line, and what is said about it.

use proptest::prelude::*;
use zscope::console::{self, print};
use zscope::engine::Engine;
use zscope::labs::editor;
use zscope::words::Language;

use crate::support::{NOW, commands, run, seeded};

fn words(text: &str) -> Vec<Vec<String>> {
    let strings = |argv: Vec<Vec<u8>>| argv.into_iter().map(|arg| String::from_utf8(arg).unwrap()).collect();
    commands(text).into_iter().map(strings).collect()
}

/// Each statement as `line: words [note keys]`. Every note must also have its words in both languages.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let statements = console::read(text).unwrap();
    assert_eq!(statements.iter().map(outline).collect::<Vec<_>>(), expected, "{text}");
    for note in statements.iter().flat_map(|statement| &statement.notes) {
        for language in [Language::English, Language::Chinese] {
            assert_ne!(console::NOTES.text(language, note), note.key);
        }
    }
}

fn outline(statement: &console::Statement) -> String {
    let words = match &statement.argv {
        Ok(argv) => argv.iter().map(|arg| print::readable(arg)).collect::<Vec<_>>().join("|"),
        Err(_) => "unreadable".into(),
    };
    let notes: String = statement.notes.iter().map(|note| format!(" [{}]", note.key)).collect();
    format!("{}: {words}{notes}", statement.line)
}

fn replies(text: &str) -> Vec<String> {
    let mut engine = Engine::new(1, NOW);
    commands(text).iter().map(|argv| print::reply(&engine.call(argv), print::Script::Readable)).collect()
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
        ("A=one two", "note.assignment", "A"),
        (&format!("A=xx\n{}", "A=$A$A\n".repeat(60)), "note.too_much", ""),
        (&format!("ECHO $(({}1{}))", "(".repeat(9000), ")".repeat(9000)), "note.arithmetic", ""),
    ] {
        let statement = console::read(text).unwrap().remove(0);
        let said = console::NOTES.text(Language::English, &statement.notes[0]);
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
fn a_shells_operators_part_commands_and_are_never_data() {
    assert_eq!(replies("redis-cli SADD s a && redis-cli SCARD s"), ["(integer) 1", "(integer) 1"]);
    check(
        "redis-cli SADD s a;redis-cli SCARD s;",
        &["1: SADD|s|a [note.joined]", "1: SCARD|s [note.joined]"],
    );
    check("redis-cli SADD s a &&\n  redis-cli SCARD s", &["1: SADD|s|a [note.joined]", "2: SCARD|s"]);
    check("redis-cli SADD s a || redis-cli DEL s", &["1: SADD|s|a [note.or]"]);
    check("redis-cli SADD s a &", &["1: SADD|s|a [note.background]"]);
    check("redis-cli SMEMBERS s | head -3", &["1: SMEMBERS|s [note.filter]"]);
    check("$ redis-cli SADD s a > /dev/null 2>&1", &["1: SADD|s|a [note.redirection]"]);
    check("redis-cli SADD s a>>log", &["1: SADD|s|a [note.redirection]"]);
    check("redis-cli SADD s ';' \"&&\" \\| 'a > b'", &["1: SADD|s|;|&&|||a > b"]);
    check("cd /tmp && redis-cli PING", &["1: unreadable [note.program]", "1: PING"]);
    check("redis-cli PING && echo up", &["1: PING [note.joined]", "1: ECHO|up [note.echo]"]);
}

#[test]
fn after_redis_cli_words_are_a_shells() {
    check(r#"redis-cli SADD s it\'s a"b c"d $'e\tf'"#, &["1: SADD|s|it's|ab cd|e\\tf"]);
    check(r#"redis-cli SET k "a\nb""#, &[r"1: SET|k|a\nb [note.backslash]"]);
    assert_eq!(replies("redis-cli SET k \"a\\nb\"\nSTRLEN k"), ["OK", "(integer) 4"]);
    check("redis-cli SADD s a #b", &["1: SADD|s|a [note.shell_comment]"]);
    check("redis-cli SADD s a\\\nb", &["1: SADD|s|a|b [note.continued]"]);
    check("redis-cli ZCOUNT z (1 5", &["1: ZCOUNT|z|(1|5 [note.needs_quotes]"]);
    check("redis-cli SADD s m{1..2} {tag}", &["1: SADD|s|m1|m2|{tag} [note.split]"]);
    check("redis-cli -r 2 INCR n", &["1: INCR|n [note.repeated]", "1: INCR|n"]);
    check("watch redis-cli GET k", &["1: unreadable [note.program]"]);
}

#[test]
fn what_hangs_on_a_reply_or_a_file_is_not_sent() {
    check("redis-cli KEYS 'a*' | xargs redis-cli DEL", &["1: KEYS|a*", "1: unreadable [note.from_reply]"]);
    check(
        "redis-cli PING | grep -q PONG && redis-cli DEL s",
        &["1: PING [note.filter] [note.joined]", "1: unreadable [note.condition]"],
    );
    check("redis-cli < commands.txt", &["1: unreadable [note.file]"]);
    check("cat commands.txt | redis-cli --pipe", &["1: unreadable [note.file]"]);
    check(
        "N=1\nN=$(redis-cli GET n)\nSET k $N",
        &["2: unreadable [note.shell]", "3: unreadable [note.variable]"],
    );
}

#[test]
fn without_a_shell_its_operators_are_data_with_a_note() {
    check("SADD s a; SCARD s", &["1: SADD|s|a;|SCARD|s [note.semicolon]"]);
    check("redis> GET k;", &["1: GET|k; [note.semicolon]"]);
    check("SET k \"v\";", &["1: unreadable [note.quote_semicolon]"]);
    check("SADD s a && SCARD s", &["1: SADD|s|a|&&|SCARD|s [note.operator]"]);
    check("SMEMBERS s | head", &["1: SMEMBERS|s|||head [note.operator]"]);
    check("SET k a;b", &["1: SET|k|a;b"]);
}

#[test]
fn variables_are_set_before_a_semicolon() {
    assert_eq!(replies("K=\"a\" ; ZADD $K 1 x"), ["(integer) 1"]);
    check("A=1 B=2; export C=3 && redis-cli SADD s $A$B$C", &["1: SADD|s|123 [note.expanded]"]);
    check("M='a b'; redis-cli SADD s $M \"$M\"", &["1: SADD|s|a|b|a b [note.split] [note.expanded]"]);
    check("K=a redis-cli GET $K", &["1: unreadable [note.assignment]"]);
    check(
        "K=a; (K=b; GET $K); K=c | cat; GET $K",
        &["1: GET|b [note.expanded] [note.joined]", "1: GET|a [note.expanded]"],
    );
    check("K=a; unset K; GET $K", &["1: unreadable [note.variable]"]);
}

#[test]
fn in_a_transcript_a_command_without_a_prompt_is_run() {
    check(
        "redis> WATCH k\nOK\nMULTI\nSET k v\nQUEUED\nexec\n1) OK",
        &[
            "1: WATCH|k",
            "3: MULTI [note.no_prompt]",
            "4: SET|k|v [note.no_prompt]",
            "6: exec [note.no_prompt]",
        ],
    );
    check("redis> TYPE s\nset\nSADD s a", &["1: TYPE|s", "3: SADD|s|a [note.no_prompt]"]);
    check("> BRPOP l 2\n(nil)\n(2.01s)", &["1: BRPOP|l|2"]);
    check("> PING\nPONG\nMULT", &["1: PING [note.output]"]);
    check("> PING\nPONG\nNow we add a member.", &["1: PING [note.output]"]);
    check("> LRANGE l 0 -1\n1) \"SET a 1\"\n2) \"EXEC\"", &["1: LRANGE|l|0|-1"]);
    check("> OBJECT HELP\n1) OBJECT ENCODING key", &["1: OBJECT|HELP [note.output]"]);
}

#[test]
fn the_marks_of_a_list_are_read_past() {
    for [first, second] in [["1) ", "2) "], ["1. ", "2. "], ["1、", "2、"], ["(1) ", "(2) "], ["- ", "- "]]
    {
        check(
            &format!("{first}SADD s a\n{second}SCARD s"),
            &["1: SADD|s|a [note.list]", "2: SCARD|s [note.list]"],
        );
    }
    check("1) SADD s a\n2) SCRAD s", &["1: SADD|s|a [note.list]", "2: SCRAD|s [note.list]"]);
    check("* `SCARD s` counts them", &["1: SCARD|s [note.list] [note.inline_code]"]);
    check("2 INCR n", &["1: unreadable [note.leading_number]"]);
}

#[test]
fn two_dashes_start_a_comment_unless_they_are_a_value() {
    check("-- the tags\nSADD s a\n--again\nSCARD s -- one", &["2: SADD|s|a", "4: SCARD|s [note.comment]"]);
    check("SET separator --", &["1: SET|separator|--"]);
    check("HSET h -- dashes", &["1: HSET|h|--|dashes"]);
    check("redis-cli SADD s a -- the first", &["1: SADD|s|a [note.comment]"]);
}

#[test]
fn lines_that_are_fed_to_redis_cli_are_its_commands() {
    check(
        "K=s\nredis-cli <<EOF\nSADD $K a\nSCARD s\nEOF\nPING",
        &["3: SADD|s|a [note.expanded] [note.piped]", "4: SCARD|s", "6: PING"],
    );
    check("cat <<-'END' | redis-cli\n\tSET k $K\n\tEND", &["2: SET|k|$K [note.piped]"]);
    check("$ redis-cli << EOF\n> PING\n> EOF\nPONG", &["2: PING [note.piped]"]);
    check("echo -e 'SET k v\\nGET k' | redis-cli", &["1: SET|k|v [note.piped]", "1: GET|k"]);
    check("printf 'SADD s %s\\n' a b | redis-cli", &["1: SADD|s|a [note.piped]", "1: SADD|s|b"]);
    check("redis-cli <<< 'GET k'", &["1: GET|k [note.piped]"]);
    check("echo v | redis-cli -x SET k", &["1: SET|k|v\\n [note.last_word]"]);
    check("cat > seed.txt <<EOF\nFLUSHALL\nEOF", &["1: unreadable [note.file]"]);
}

#[test]
fn monitors_output_is_sent_again() {
    check(
        "1782000000.123456 [0 127.0.0.1:50000] \"SET\" \"k\" \"$v \\xe5\\xbc\\xa0\"\n\
         1782000000.2 [3 [::1]:50001] \"get\" \"k\"",
        &["1: SET|k|$v 张 [note.monitor]", "2: SELECT|3 [note.monitor_database]", "2: get|k [note.monitor]"],
    );
    check(
        "1.5 [0 unix:/tmp/redis.sock] \"EVAL\" \"redis.call('INCR', 'n')\" \"0\"\n1.6 [0 lua] \"INCR\" \"n\"",
        &["1: EVAL|redis.call('INCR', 'n')|0 [note.monitor] [note.monitor_script]"],
    );
}

#[test]
fn a_shells_for_loop_is_run_and_its_other_blocks_are_not() {
    for header in ["i in 1 2", "i in {1..2}", "i in $(seq 1 2)", "((i = 1; i <= 2; i++))"] {
        check(
            &format!("for {header}; do\n  redis-cli SADD s m$i\ndone\nSCARD s"),
            &["2: SADD|s|m1 [note.expanded] [note.loop]", "2: SADD|s|m2 [note.expanded]", "4: SCARD|s"],
        );
    }
    assert_eq!(
        replies("for i in 1 2; do echo INCRBY n $i; done | redis-cli"),
        ["(integer) 1", "(integer) 3"]
    );
    check("while true; do\n  redis-cli INCR n\ndone\nGET n", &["1: unreadable [note.block]", "4: GET|n"]);
    check("if [ -z \"$A\" ]; then\n  redis-cli DEL n\nfi", &["1: unreadable [note.block]"]);
    check("for i in 1 2; do\n  redis-cli INCR n", &["1: unreadable [note.unclosed]"]);
    check("for i in {1..999999999}; do redis-cli INCR n; done", &["1: unreadable [note.too_many]"]);
    check(
        "for a in {1..200}; do for b in {1..200}; do redis-cli INCR n; done; done",
        &["1: unreadable [note.too_many]"],
    );
}

#[test]
fn a_paste_with_commands_is_not_taken_for_lua() {
    let script = "local n = redis.call('GET', KEYS[1])\nreturn n";
    for text in [
        "-- the tags\nSADD s a".into(),
        "for i in 1 2; do redis-cli INCR n; done".into(),
        "for i in 1 2\ndo\n  redis-cli INCR n\ndone".into(),
        "while true; do\n  redis-cli INCR n\ndone".into(),
        format!("# set up\nK=n\nSET $K 1\n{script}"),
        format!("{script}\nGET n"),
        format!("```redis\nSET n 1\n```\n```lua\n{script}\n```"),
        format!("S=\"{script}\"\nredis-cli EVAL \"$S\" 1 n"),
    ] {
        assert_eq!(console::find_script(&text), None, "{text}");
    }
    check(&format!("SET n 1\n{script}\nGET n"), &["1: SET|n|1", "2: unreadable [note.lua]", "4: GET|n"]);
    for lua in [
        "for i = 1, 2 do redis.call('INCR', 'n') end",
        "--[[\nGET n\n]]\nreturn 1",
        "-- the time to live\nttl = 5\nreturn ttl",
        "redis.call('SET', 'n', 1);return 1",
    ] {
        assert_eq!(console::find_script(lua).as_deref(), Some(lua));
    }
}

#[test]
fn a_lua_error_names_the_line_that_the_editor_shows() {
    for source in [
        "\n\nreturn nope",
        "\r\n\r\nreturn nope",
        "\n```lua\nreturn nope\n```",
        "\n#!lua\nreturn nope",
        "script = \"\"\"\n\nreturn redis.call(nope)\n\"\"\"",
    ] {
        let eval = editor::command(&[source.into(), String::new(), String::new()]).unwrap();
        let error = print::reply(&Engine::new(1, NOW).call(&eval), print::Script::Readable);
        assert!(error.starts_with("(error) ERR user_script:3: "), "{source:?}: {error}");
    }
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
        args in prop::collection::vec(prop_oneof![any::<Vec<u8>>(), "([-a#/“”‘'\"\\\\ \u{3000}\u{feff}张\n<>$;|`]|`date ){0,6}".prop_map(String::into_bytes)], 1..4),
    ) {
        let argv = [vec![b"SADD".to_vec()], args].concat();
        prop_assert_eq!(commands(&print::command(&argv)), [argv]);
    }

    #[test]
    fn any_shell_text_is_read_and_each_refusal_has_a_cause(
        text in "(redis-cli |for i in |for \\(\\(|do |done|if |fi|echo |<<E|E|K=|\\$K|\\$\\(|\\.\\.|1\\) |-x |-n |[-;&|<>(){}'\"“”`#\\\\ \n张1,]){0,25}",
    ) {
        console::find_script(&text);
        for statement in console::read(&text).unwrap() {
            match statement.argv {
                Ok(argv) => prop_assert!(!argv.is_empty()),
                Err(_) => prop_assert!(!statement.notes.is_empty()),
            }
        }
    }

    #[test]
    fn any_text_is_read_in_line_order(text in "(ZADD |ZUNION 9|redis> |[a1#/“”‘'\"\\\\ \u{3000}张\n\r>$`x]){0,30}") {
        console::assist(&text, Engine::new(1, NOW).keyspace());
        let lines: Vec<usize> = console::read(&text).unwrap().iter().map(|statement| statement.line).collect();
        prop_assert!(lines.is_sorted());
    }
}
