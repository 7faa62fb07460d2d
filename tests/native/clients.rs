//! The console's tabs, and waiting on the virtual clock.

use zscope::engine::{Engine, Server};
use zscope::session::{Move, Request};
use zscope::trace::ClientId;

use crate::support::NOW;
use crate::support::viewer::Viewer;

fn states(viewer: &Viewer) -> Vec<&str> {
    viewer.screen.sidebar.clients.iter().map(|tab| tab.state.as_deref().unwrap_or("")).collect()
}

fn woken(viewer: &Viewer) -> Vec<(u32, String)> {
    viewer
        .screen
        .log
        .lines
        .last()
        .unwrap()
        .woken
        .iter()
        .map(|(client, reply)| (client.0, reply.replace('\n', " ")))
        .collect()
}

#[test]
fn a_paste_goes_on_in_another_tab_and_the_waiting_are_served_in_order() {
    let mut viewer = Viewer::playground();
    viewer.finish("BLPOP q 0\nBLPOP q 2.5\nBRPOP q 0");
    assert_eq!(states(&viewer), ["waiting", "waiting, 3 s", "waiting"]);
    viewer.finish("RPUSH q a b");
    assert_eq!(woken(&viewer), [(1, r#"1) "q" 2) "a""#.into()), (2, r#"1) "q" 2) "b""#.into())]);
    assert_eq!(
        viewer.screen.log.lines.last().unwrap().notes,
        ["Client 3 is waiting for a reply, so client 4 sent this."]
    );
    assert_eq!(states(&viewer), ["", "", "waiting", ""]);
}

#[test]
fn a_wait_times_out_on_the_clock() {
    let mut viewer = Viewer::playground();
    viewer.finish("BZPOPMIN z 1.1");
    viewer.send(Request::Tick(1099));
    assert_eq!(states(&viewer), ["waiting, 1 s"]);
    assert!(viewer.send(Request::Tick(1)).should_play);
    assert!(
        viewer.sentences().contains(&"The time of client 1 is up, so it stops waiting with nothing.".into())
    );
    assert_eq!((woken(&viewer), states(&viewer)), (vec![(1, "(nil)".into())], vec![""]));
}

#[test]
fn a_change_or_an_expiry_spoils_a_watching_transaction() {
    let mut viewer = Viewer::playground();
    viewer.finish("SET stock 1 PX 50\nWATCH stock\nMULTI\nDECR stock");
    viewer.send(Request::Jump(51));
    viewer.assert_tells(
        "EXEC",
        &["A watched key has changed, so EXEC runs nothing. The client must read again and retry."],
    );
    viewer.finish("WATCH stock\nMULTI\nDECR stock");
    viewer.send(Request::AddClient);
    viewer.assert_tells(
        "SET stock 5",
        &["stock has changed while client 1 was watching it, so that client's next EXEC will fail."],
    );
    viewer.send(Request::PickClient(ClientId(1)));
    assert_eq!(viewer.finish("EXEC").log.lines.last().unwrap().output, "(nil)");
}

#[test]
fn with_every_client_waiting_the_rest_is_refused_and_closing_one_helps() {
    let mut viewer = Viewer::playground();
    assert!(viewer.run(&"BLPOP q 0\n".repeat(9)).problem.as_ref().unwrap().text.contains("from line 9 on"));
    viewer.send(Request::CloseClient(ClientId(1)));
    viewer.finish("RPUSH q a");
    assert_eq!(woken(&viewer)[0].0, 2);
}

#[test]
fn each_tab_lists_its_own_database() {
    let mut viewer = Viewer::playground();
    assert_eq!(viewer.finish("SELECT 3\nSET only here").sidebar.keys.len(), 1);
    viewer.send(Request::AddClient);
    assert!(viewer.go(Move::Forward).sidebar.keys.iter().all(|key| key.name.starts_with("demo:")));
}

#[test]
fn what_a_blocked_connection_sends_runs_once_it_is_woken() {
    let mut server = Server::new(Engine::new(1, NOW));
    let [gone, waiter, pusher] = [(); 3].map(|()| server.open());
    server.write(gone, b"BLPOP q 0\r\n");
    server.write(waiter, b"BLPOP q 0\r\nLLEN q\r\n");
    server.close(gone);
    assert_eq!(server.read(waiter), b"");
    server.write(pusher, b"RPUSH q a b\r\n");
    assert_eq!(server.read(waiter), b"*2\r\n$1\r\nq\r\n$1\r\na\r\n:1\r\n");
}
