//! Messages in the console's tabs, in notes and on connections, and the pictures of them.

use zscope::engine::{Engine, Recorder, Reply, Server};
use zscope::notes::{Block, Kind, NoteReader};
use zscope::session::Request;
use zscope::trace::{ClientId, Level};

use crate::pictures::check_on_every_screen;
use crate::support::viewer::Viewer;
use crate::support::{NOW, run};

/// What other clients got from the last line.
fn heard(viewer: &Viewer) -> Vec<String> {
    let line = viewer.screen.log.lines.last().unwrap();
    line.woken.iter().map(|(client, text)| format!("{}< {}", client.0, text.replace('\n', " "))).collect()
}

fn notes(viewer: &Viewer) -> String {
    viewer.screen.log.lines.last().unwrap().notes.join(" ")
}

#[test]
fn a_paste_publishes_from_another_tab_unless_it_names_the_subscriber() {
    let mut viewer = Viewer::at(Level::Data);
    viewer.finish("SUBSCRIBE news\nPUBLISH news hi");
    assert_eq!(heard(&viewer), [r#"1< 1) "message" 2) "news" 3) "hi""#]);
    assert!(notes(&viewer).ends_with("so client 2 sent it."));
    assert!(viewer.sentence().contains("Client 1 gets it"), "{}", viewer.sentence());
    assert_eq!(viewer.screen.sidebar.clients[0].state.as_deref(), Some("subscribed"));

    viewer.finish("1> GET k");
    assert!(viewer.screen.log.lines.last().unwrap().output.contains("Can't execute 'get'"));
    viewer.send(Request::CloseClient(ClientId(1)));
    viewer.finish("PUBLISH news again");
    assert!(viewer.sentence().contains("Nobody is listening") && viewer.labels().contains(&"Nobody"));
}

#[test]
fn an_expiry_on_the_running_clock_reaches_its_subscriber() {
    let mut viewer = Viewer::at(Level::Data);
    viewer.finish("SUBSCRIBE __keyevent@0__:expired");
    assert!(notes(&viewer).contains("notifications are off"));
    viewer.finish("CONFIG SET notify-keyspace-events Ex\nSET order 1 PX 50");
    viewer.send(Request::Tick(500));
    assert!(
        viewer.sentences().iter().any(|said| said.contains("publishes “order” on __keyevent@0__:expired"))
    );
    assert_eq!(heard(&viewer), [r#"1< 1) "message" 2) "__keyevent@0__:expired" 3) "order""#]);
}

#[test]
fn a_note_with_two_terminals_has_no_fault_and_its_widget_delivers() {
    let transcript = r#"127.0.0.1:6379> SUBSCRIBE news
Reading messages... (press Ctrl-C to quit)
1) "subscribe"
2) "news"
3) (integer) 1
127.0.0.1:6379> PUBLISH news hi
(integer) 1"#;
    let in_mode = "127.0.0.1:6379> SUBSCRIBE a\n127.0.0.1:6379(subscribed mode)> SUBSCRIBE news\n127.0.0.1:6379> PUBLISH news hi";
    for text in [transcript, in_mode, "2> SUBSCRIBE news\nPUBLISH news hi"] {
        let reading = NoteReader::default().read(&Block { text, is_marked: true, ..Block::default() });
        assert!(reading.findings.is_empty(), "{:?}", reading.findings);
        let mut viewer = Viewer::playground();
        viewer.send(Request::Open(reading.run.unwrap().work().write()));
        assert!(heard(&viewer)[0].ends_with(r#"2) "news" 3) "hi""#), "{text}");
    }
    let alone = Block { text: "127.0.0.1:6379> PUBLISH news hi\n(integer) 2", ..Block::default() };
    assert_eq!(NoteReader::default().read(&alone).findings[0].kind, Kind::Remark);
}

#[test]
fn a_pipeline_gets_each_confirmation_before_its_next_reply() {
    let mut server = Server::new(Engine::new(1, NOW));
    let client = server.open();
    server.write(client, b"SUBSCRIBE a b\r\nPING\r\n");
    server.with_engine(|engine| engine.call(&["PUBLISH", "b", "hi"]));
    let output = String::from_utf8(server.read(client)).unwrap();
    let words: Vec<&str> =
        output.split("\r\n").filter(|line| line.starts_with(char::is_alphabetic)).collect();
    assert_eq!(words, ["subscribe", "a", "subscribe", "b", "pong", "message", "b", "hi"]);
}

#[test]
fn a_subscriber_that_never_reads_is_dropped_and_a_client_can_kill_itself() {
    let mut server = Server::new(Engine::new(1, NOW));
    let [deaf, other] = [server.open(), server.open()];
    server.write(deaf, b"SUBSCRIBE a\r\n");
    let megabyte = "x".repeat(1 << 20);
    let copies = (0..40)
        .map(|_| server.with_engine(|engine| engine.call(&["PUBLISH", "a", &megabyte])).int().unwrap());
    assert_eq!(copies.sum::<i64>(), 32);
    assert!(!server.is_open(deaf));

    server.write(other, b"CLIENT KILL client:3\r\nPING\r\n");
    assert_eq!((server.read(other), server.is_open(other)), (b"+OK\r\n".to_vec(), false));
}

#[test]
fn a_message_is_refused_before_its_copies_outgrow_a_request() {
    let mut engine = Engine::new(1, NOW);
    for client in 2..300 {
        engine.call_as(ClientId(client), &["SUBSCRIBE", "a"]);
    }
    assert!(matches!(engine.call(&["PUBLISH", "a", &"x".repeat(1 << 20)]), Reply::Error(_)));
    assert!(engine.take_pushed().is_empty());
}

#[test]
fn the_slow_log_goes_by_elements_whether_or_not_a_command_is_traced() {
    let mut engine = Engine::new(1, NOW);
    run(
        &mut engine,
        &format!("RPUSH a{}\nCOPY a b\nCONFIG SET slowlog-log-slower-than 300", " element".repeat(500)),
    );
    let mut traced = engine.clone();
    for argv in crate::support::commands("LLEN a\nLINDEX a 7\nLRANGE a 0 -1\nUNLINK a\nDEL b") {
        engine.call(&argv);
        traced.call_recorded(&argv, &Recorder::on());
    }
    let log = run(&mut engine, "SLOWLOG GET");
    let names: Vec<String> =
        log.items().iter().map(|entry| entry.items()[3].items()[0].text().unwrap()).collect();
    assert_eq!(names, ["DEL", "LRANGE"]);
    assert!(log.items().iter().all(|entry| (500..520).contains(&entry.items()[2].int().unwrap())), "{log:?}");
    assert_eq!(log, run(&mut traced, "SLOWLOG GET"));
}

#[test]
fn a_search_that_reads_little_of_a_large_key_is_not_slow() {
    let mut engine = Engine::new(1, NOW);
    for n in 0..500 {
        run(
            &mut engine,
            &format!("GEOADD shops {} 40 shop:{n}\nSADD all shop:{n}", 100.0 + f64::from(n) / 50.0),
        );
    }
    run(&mut engine, "SADD few shop:1 shop:2\nCONFIG SET slowlog-log-slower-than 300");
    let mut traced = engine.clone();
    let lines = "GEOSEARCH shops FROMLONLAT 105 40 BYRADIUS 5 km
        GEORADIUS shops 105 40 5000 km COUNT 1
        SINTERCARD 2 all few
        SDIFF few all
        SINTERCARD 2 all all";
    for argv in crate::support::commands(lines) {
        engine.call(&argv);
        traced.call_recorded(&argv, &Recorder::on());
    }
    let log = run(&mut engine, "SLOWLOG GET");
    let words_of =
        |entry: &Reply| entry.items()[3].items().iter().filter_map(Reply::text).collect::<Vec<_>>();
    let logged: Vec<String> = log.items().iter().map(|entry| words_of(entry).join(" ")).collect();
    assert_eq!(logged, ["SINTERCARD 2 all all", "GEORADIUS shops 105 40 5000 km COUNT 1"]);
    assert_eq!(log, run(&mut traced, "SLOWLOG GET"));
}

#[test]
fn a_setting_without_effect_and_the_slow_logs_unit_have_a_note() {
    let mut viewer = Viewer::playground();
    for (line, note) in [
        ("CONFIG SET appendonly yes", "appendonly has no effect here"),
        ("CONFIG GET save", "save has no effect here"),
        ("SLOWLOG GET", "zscope reads no clock"),
        ("SUBSCRIBE news.*", "use PSUBSCRIBE"),
    ] {
        viewer.finish(line);
        assert!(notes(&viewer).contains(note), "{line}");
    }
}

#[test]
fn labels_stay_clear_with_many_subscribers_and_long_names() {
    let mut viewer = Viewer::playground();
    let long = "上海市浦东新区".repeat(20);
    let crowd: String = (2..=7).map(|client| format!("{client}> SUBSCRIBE news own:{client}\n")).collect();
    viewer.run(&format!(
        "PUBSUB CHANNELS\nPUBLISH news early\n{crowd}2> PSUBSCRIBE n* ne* x* * {long}*\n3> SSUBSCRIBE news\nPUBLISH news {long}
        PUBLISH {long} ''\nSPUBLISH news 😀\nSPUBLISH none 1\nPUBSUB NUMPAT\n2> UNSUBSCRIBE\n2> UNSUBSCRIBE\n8> MONITOR
        CONFIG SET notify-keyspace-events KEAm slowlog-log-slower-than 0\nSET k 1 EX 1\nGET none\n# zscope: wait 2s
        EVAL \"redis.call('PUBLISH', 'news', redis.call('INCR', 'n'))\" 0\nMULTI\nPUBLISH news 1\nEXEC\nSLOWLOG GET\nSLOWLOG RESET
        CLIENT KILL TYPE pubsub"
    ));
    assert_eq!(viewer.problem(), "");
    check_on_every_screen(&mut viewer);
}
