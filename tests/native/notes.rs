//! Auto mode: which blocks run, what they build on, and what counts as a fault.

use zscope::engine::Reply;
use zscope::notes::{Block, Kind, NoteReader, Reading, WORDS};
use zscope::session::{Request, Session};
use zscope::words::Language;

/// Blocks are parted by a line `---`, or by `===` where a heading stands between them.
fn read(note: &str) -> Vec<Reading> {
    let mut reader = NoteReader::default();
    let mut readings = Vec::new();
    for section in note.split("\n===\n") {
        for (nth, text) in section.split("\n---\n").enumerate() {
            readings.push(reader.read(&Block { text, starts_section: nth == 0, ..Block::default() }));
        }
    }
    readings
}

/// Such as `2.1 fault` for a fault in the first line of the second block. Hints are left out.
fn findings(note: &str) -> String {
    let mut all = Vec::new();
    for (block, reading) in (1..).zip(read(note)) {
        for finding in reading.findings.iter().filter(|finding| finding.kind != Kind::Hint) {
            all.push(format!("{block}.{} {:?}", finding.line, finding.kind).to_lowercase());
        }
        if reading.run.is_none() {
            all.push(format!("{block} not run"));
        }
    }
    all.join(", ")
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<String> = cases
        .iter()
        .filter(|(note, expected)| findings(note) != *expected)
        .map(|(note, expected)| format!("{note:?} gives {:?}, not {expected:?}", findings(note)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn check_all(notes: &[&str], expected: &str) {
    check(&notes.iter().map(|note| (*note, expected)).collect::<Vec<_>>());
}

/// The replies in the last block's widget.
fn replies(note: &str) -> Vec<String> {
    let work = read(note).pop().unwrap().run.unwrap().work();
    let mut session = Session::playground(0, 0);
    session.handle(Request::Open(work.write()));
    let entries = session.journal().entries().iter();
    entries.filter_map(|entry| entry.reply.as_ref()).map(zscope::console::print::plain).collect()
}

fn headline(note: &str) -> String {
    let headline = read(note).pop().unwrap().run.unwrap().headline;
    [headline.title, headline.text].map(|part| WORDS.text(Language::English, &part)).join(" ")
}

#[test]
fn commands_are_found_however_they_are_written() {
    check_all(
        &[
            "zadd board 1 mei",
            "set city hangzhou",
            "GET city",
            "SET key1 value1\nGET key1",
            "SET key hello\nGET key",
            "> SET key value\nOK",
            "SET key value\nOK",
            "redis 127.0.0.1:6379> KEYS *",
            "127.0.0.1:6379> ping\nPONG",
            "$ redis-cli\n127.0.0.1:6379> SADD tags go",
            "docker run -d redis\nredis-cli SET a 1",
            "K=tags\nredis-cli SADD $K go",
            "MULTI\nSET a 1\nEXEC",
            "ZRANGE words [a (b BYLEX",
            "ZRANGEBYLEX words (a (b",
            "SET list [1,2]",
            "SET hint \"wait...\"",
            "SET page '<b>x</b>'",
            "HSET user:1 name mei score 5",
            "SET name value1",
            "INCR count",
            "LPUSH jobs a (the queue now has one)",
            "LPUSH jobs a\nLPUSH jobs b\n\nThe list:\nb → a",
            "EVAL \"local n = 1\nreturn n\" 0",
            "ZADD {user:1}:board 1 mei",
            "SET a 1 # 设置 a",
            "ZADD key score member [score member ...]\nZADD board 1 a\nZADD board 2 b",
            "CONFIG GET maxmemory",
            "del a b\nset a 1",
        ],
        "",
    );
}

#[test]
fn templates_programs_and_other_languages_are_left_alone() {
    check_all(
        &[
            "ZADD key score member [score member ...]",
            "ZADD key [NX|XX] score member",
            "HSET key field value\nHGET key field",
            "redis 127.0.0.1:6379> HSET KEY_NAME FIELD VALUE",
            "EXPIRE key seconds",
            "expire <key> <seconds>",
            "ZADD board score member",
            "ZADD key score1 member1 score2 member2",
            "SET user:<id> mei",
            "LRANGE key start stop",
            "SMOVE source destination member",
            "SADD key member1 [member2]",
            "SINTERSTORE destination key1 key2 ...",
            "HGETALL",
            "SETEX 键名 秒数 值",
            "n = GET counter\nSET counter n + 1",
            "WATCH k\nif GET k > 0:\n  DECR k",
            "r.zadd('board', {'mei': 1})",
            "local n = redis.call('GET', KEYS[1])\nreturn n",
            "save 900 1\nsave 300 10\nappendonly yes",
            "maxmemory 2gb\nmaxmemory-policy allkeys-lru",
            "replicaof 10.0.0.1 6379",
            "redis-cli --scan --pattern 'a*' | xargs redis-cli del",
            "redis-cli info | grep memory",
            "cat data.txt | redis-cli --pipe",
            "redis-cli -h db -p 6380",
            "redis-cli --bigkeys",
            "redis-server --port 6380",
            "set -e\necho hello",
            "echo hello",
            "ping example.com",
            "sort names.txt",
            "npm install\nnpm run build",
            "SELECT name FROM users WHERE id = 1;",
            "SELECT 1;",
            "SET NAMES utf8;",
            "SET @a = 1;",
            "GET /api/users",
            "GET /index.html HTTP/1.1\nHost: example.com",
            "FROM node\nCOPY package.json app\nRUN npm ci",
            "Get the lock\nDo the work\nSet it free",
            "Move money\n↓\nSend mail",
            "> Set the key first.",
            "mysql> select * from t;",
            "type User struct {\n  Name string\n}",
            "{ \"set\": 1 }",
            "",
        ],
        "1 not run",
    );
}

#[test]
fn replies_are_read_as_authors_print_them() {
    let printed = |reply: &str| format!("SADD s a b{reply}");
    for right in [
        "\n2",
        "\n(integer) 2",
        " => 2",
        " -> 2",
        " # returns 2",
        " # => 2",
        " // 返回 2",
        "\n# => 2",
        "\n=> 2",
        "\n:2",
        "\n2 # both",
        " # 输出：2",
        " # (integer) 2",
    ] {
        check(&[(&printed(right), ""), (&printed(&right.replace('2', "3")), "1.1 fault")]);
    }
    check_all(
        &[
            "> SET a 1\n\"OK\"",
            "SET a 1\n+OK",
            "SADD s a # returns the number of new members",
            "SADD s a => adds a to the set",
            "# returns 1\nSADD s a\n# returns 0\nSADD s a",
            "RPUSH l a b c d\nLRANGE l 0 -1\n1) \"a\"\n2) \"b\"\n...",
            "RPUSH l a b c\nLRANGE l 0 -1 => a,b,c\nLRANGE l 0 1 # => [\"a\", \"b\"]\nLRANGE l 0 -1 => a, ...",
            "> RPUSH l a b\n2\n> LRANGE l 0 -1\na\nb",
            "> RPUSH l a b\n> LRANGE l 0 -1\n1) a\n2) b",
            "SADD s a b\nSMEMBERS s\n1) \"b\"\n2) \"a\"",
            "SADD s a\nTYPE s\nset",
            "> ZADD z 1.1 a\n> ZSCORE z a\n\"1.1000000000000001\"",
            "> SET a 张三\n> GET a\n\"\\xe5\\xbc\\xa0\\xe4\\xb8\\x89\"",
            "> SET a \"one (two) # three\"\n> GET a\n\"one (two) # three\"",
            "> SET a wait...\nOK\n> GET a\n\"wait...\"",
            "> HSET h f v\n> HGETALL h\n1# \"f\" => \"v\"",
            "> SADD s a\n> SREM s a\n> SMEMBERS s\n(empty list or set)",
            "> SET a x\n> INCR a\n(error) ERR value is not an integer",
            "> BLPOP q 2\n(nil)\n(2.01s)\n> LLEN q\n(integer) 0",
            "> SADD s a b c\n> SPOP s\n\"c\"\n> SPOP s\n\"a\"",
        ],
        "",
    );
    check_all(
        &[
            "> RPUSH l a b c d\n> LRANGE l 0 -1\n1) \"b\"\n...",
            "> RPUSH l a b\n> LRANGE l 0 -1\n1) \"b\"\n2) \"a\"",
            "> SET a lin\n> GET a\n\"lim\"",
            "> SET a 1\n> GET a\n(nil)",
            "ZADD z 1 a\nZADD z b 2",
            "ZADD z 1 a\nZRANGEE z 0 -1",
            "ZADD z 1 a\nZADD z 2 \"b",
            "SET a 1\nLPUSH a b",
        ],
        "1.2 fault",
    );
}

#[test]
fn a_block_sees_its_section_and_what_it_reads_from_further_up() {
    assert_eq!(replies("SADD s a\n---\nSADD s b\nSCARD s"), ["1", "2"]);
    assert_eq!(replies("SADD s a\n===\nSADD s b\nSCARD s"), ["1", "1"]);
    assert_eq!(replies("SADD s a\n===\nSCARD s\nSADD s b\nSCARD s"), ["1", "1", "2"]);
    assert_eq!(replies("SET n 5\n===\nINCR n"), ["6"]);
    assert_eq!(replies("SADD a x\n===\nSADD b y\n---\nDBSIZE"), ["1"]);
    assert_eq!(replies("SADD a x\n===\nFLUSHDB\nSADD b y\n===\nSCARD a"), ["0"]);
    assert_eq!(replies("HSET u name mei\n---\nSADD u a\nTYPE u"), ["1", "set"]);
    assert_eq!(replies("SADD s 1 a\nSREM s a\n---\nOBJECT ENCODING s"), ["listpack"]);
    check(&[
        ("SET n 5\n---\nINCR n => 1", ""),
        ("SADD s a\n===\nSADD s b\nSCARD s => 2", ""),
        ("SADD s a\n===\nSCARD s => 4", "2.1 fault"),
        ("SET n 5\n---\nINCR n => 9\n---\nINCR n => 10", "2.1 fault, 3.1 remark"),
        ("SCRIPT LOAD \"return 1\"\n===\nEVALSHA e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0 => 1", ""),
    ]);
}

#[test]
fn no_client_spoils_a_later_block() {
    for first in ["MULTI\nINCR x", "SELECT 3\nINCR x", "BLPOP q 0"] {
        assert_eq!(replies(&format!("INCR n\n---\n{first}\n---\nINCR n")), ["2"], "{first}");
    }
    check_all(&["MULTI\nINCR x\n---\nEXEC\n1) (integer) 1", "SELECT 1\nINCR x\n---\nINCR x => 2"], "");
}

#[test]
fn what_cannot_be_checked_is_no_fault() {
    check(&[
        ("SCARD fans\n(integer) 7", "1.1 remark"),
        ("INCR visits => 1000\n---\nINCR visits => 1001", "1.1 remark, 2.1 remark"),
        ("SADD s a\n---\nSMEMBERS s\n1) \"a\"\n2) \"zed\"", "2.1 remark"),
        ("> RENAME old new\nOK\n> SADD s a", "1.1 remark"),
        ("> KEYS *\n1) \"other\"", "1.1 remark"),
        ("> BLPOP q 0\n1) \"q\"\n2) \"job\"", "1.1 remark"),
        ("ZADD z 1 a\nOBJECT ENCODING z\n\"ziplist\"", "1.2 remark"),
        ("ZADD z 1 a\nOBJECT ENCODING z\n\"skiplist\"", "1.2 fault"),
        ("SADD s a\nBGSAVE", "1.2 remark"),
        ("> XINFO HELP\n1) XINFO, as another version tells it", ""),
        ("JSON.SET doc $ '{}'", "1.1 remark, 1 not run"),
        ("SADD s a\nSADD s $user\nSCARD s => 2", "1.2 remark, 1.3 remark"),
        ("ZADD z a 1\nZCARD z => 1", "1.1 fault, 1.2 remark"),
    ]);
}

#[test]
fn time_passes_where_the_note_says_or_shows_so() {
    assert_eq!(replies("SET k v EX 5\n# zscope: wait 6s\nEXISTS k"), ["OK", "0"]);
    assert_eq!(replies("SET k v EX 60\n# zscope: wait 0.5m\n---\nTTL k"), ["30"]);
    assert_eq!(replies("redis-cli SET k v EX 5\nsleep 2\nredis-cli TTL k"), ["OK", "3"]);
    assert_eq!(replies("> SET k v EX 10\n> TTL k\n(integer) 7\n> GET k\n(nil)"), ["OK", "7", "(nil)"]);
    check(&[("SADD s a\n# zscope: wait 5\nSCARD s", "1.2 fault")]);
}

#[test]
fn a_number_or_another_prompt_is_another_client() {
    for (one, two) in [("", "2> "), ("1> ", "2> "), ("A> ", "B> "), ("Client A> ", "Client B> ")] {
        let note = format!("{one}WATCH k\n{one}MULTI\n{one}INCR k\n{two}INCR k\n{one}EXEC");
        assert_eq!(replies(&note), ["OK", "OK", "QUEUED", "1", "(nil)"], "{note}");
    }
    assert_eq!(replies("127.0.0.1:6379> MULTI\n127.0.0.1:6379(TX)> INCR k\n> EXEC"), ["OK", "QUEUED", "1"]);
    check(&[("1> BLPOP q 0\n1) \"q\"\n2) \"a\"\n2> RPUSH q a\n(integer) 1", "")]);
}

#[test]
fn the_playground_also_waits_and_changes_clients() {
    let mut session = Session::playground(1, 0);
    session.handle(Request::Run("SET k v PX 500\nMULTI\n2> PTTL k\n# zscope: wait 1s\n2> EXISTS k".into()));
    let replies: Vec<&Reply> =
        session.journal().entries().iter().filter_map(|entry| entry.reply.as_ref()).collect();
    assert_eq!(replies[replies.len() - 2..], [&Reply::Int(500), &Reply::Int(0)]);
}

#[test]
fn one_line_says_what_a_block_did() {
    for (note, expected) in [
        ("ZADD board 1 ana 2 bo", "1 command board: 2 members, bo scores highest"),
        ("RPUSH q a b\nLPOP q", "2 commands LPOP → a · q: list of 1"),
        ("GEOADD g 120 30 hz\n---\nZCARD g", "1 command ZCARD → 1 · g: 1 place"),
        ("SETBIT b 0 1\n---\nGETBIT b 3", "1 command GETBIT → 0 · b: 1 bit set"),
        ("SET a 1\nDEL a", "2 commands a is gone"),
        ("ZADD z 1 a\nZADD z b 2", "Line 2 fails: The score comes before the member, and b is not a number."),
        ("SADD s a => 2", "Line 1 differs: SADD replies (integer) 1, but the note prints 2"),
    ] {
        assert_eq!(headline(note), expected);
    }
}

#[test]
fn no_part_of_a_note_breaks_the_reader() {
    let note = "> SET 键 \"值\" EX 9 => OK # 好\n2> BLPOP q 1\n(nil)\n# zscope: wait 2s\nZADD z [a] … (多 余)\n1) 1) \"…\nMULTI\nTTL 键\n-9223372036854775808\nEVAL\nSCRIPT LOAD";
    for (start, _) in note.char_indices() {
        for part in [&note[..start], &note[start..]] {
            let runs = read(part).into_iter().filter_map(|reading| reading.run);
            assert!(
                runs.into_iter().all(|run| zscope::saved::Saved::read(&run.work().write()).is_ok()),
                "{part}"
            );
        }
    }
}

#[test]
fn a_stream_is_checked_unless_its_ids_came_from_a_clock() {
    let own_ids = "redis> XADD s 1-1 a 1\n\"1-1\"\nredis> XLEN s\n";
    let clock_ids = "redis> XADD s * a 1\n\"1526919030474-55\"\nredis> XDEL s 1526919030474-55\n(integer) 1";
    check(&[
        (&format!("{own_ids}(integer) 1"), ""),
        (&format!("{own_ids}(integer) 2"), "1.3 fault"),
        (clock_ids, "1.3 remark"),
        ("XGROUP CREATE s g $ MKSTREAM\nXADD s MAXLEN ~ 9 * a 1\nXREADGROUP GROUP g ann STREAMS s >", ""),
        ("XADD s 5-0 a 1\nXADD s 4-0 a 1", "1.2 fault"),
    ]);
}
