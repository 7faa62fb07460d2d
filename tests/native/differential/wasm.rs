//! The shipped wasm against the native engine, on the start of each stream on which Redis judges that.
//!
//! The two must agree to the byte, even in hash order and random replies, which Redis cannot judge.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;
use zscope::console::print;
use zscope::engine::{Argv, Engine, Recorder, Reply, Server, resp};

use crate::support::NOW;
use crate::support::generator::{Generator, PROFILES};

const LENGTH: usize = 3000;
/// The clock moves after each command, far enough for some deadlines to pass.
const TICK: i64 = 100_000;
/// A second client sends this after each command, in case that one waits.
const UNBLOCK: &str = "CLIENT UNBLOCK 2\r\n";

#[test]
#[ignore = "it needs Node and dist/engine, so `make test-js` runs it"]
fn the_shipped_wasm_answers_as_the_native_engine_does() {
    for seed in super::seeds() {
        for profile in PROFILES {
            let stream = Generator::stream(seed, profile, LENGTH);
            let requests: Vec<Vec<u8>> = stream.iter().map(request).collect();
            let native = native_replies(seed, &requests);
            let wasm = wasm_replies(seed, &requests);
            assert_eq!(wasm.len(), stream.len());
            for (nth, argv) in stream.iter().enumerate() {
                assert!(!native[nth].is_empty(), "no reply to {}", print::command(argv));
                assert_eq!(wasm[nth], native[nth], "seed {seed}, command {nth}: {}", print::command(argv));
            }
        }
    }
}

fn request(argv: &Argv) -> Vec<u8> {
    let mut bytes = Vec::new();
    resp::encode(&Reply::Array(argv.iter().map(Reply::bulk).collect()), &mut bytes);
    bytes
}

/// One character for each byte, so that JSON can carry any.
fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// `tests/js/relay.js` takes the same steps with the wasm.
fn native_replies(seed: u64, requests: &[Vec<u8>]) -> Vec<String> {
    let mut server = Server::new(Engine::new(seed, NOW));
    let client = server.open();
    let helper = server.open();
    let mut replies = Vec::new();
    for request in requests {
        server.write(client, request);
        server.write(helper, UNBLOCK.as_bytes());
        replies.push(latin1(&server.read(client)));
        server.with_engine(|engine| engine.advance_to(engine.now() + TICK, &Recorder::off()));
    }
    replies
}

fn wasm_replies(seed: u64, requests: &[Vec<u8>]) -> Vec<String> {
    let requests: Vec<String> = requests.iter().map(|request| latin1(request)).collect();
    let job = json!({ "seed": seed, "now": NOW, "tick": TICK, "unblock": UNBLOCK, "requests": requests });
    let mut node = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/js/relay.js"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("node is not on PATH");
    let sent = node.stdin.take().unwrap().write_all(job.to_string().as_bytes());
    let output = node.wait_with_output().unwrap();
    assert!(sent.is_ok() && output.status.success(), "the relay failed; has `make dist` run?");
    serde_json::from_slice(&output.stdout).unwrap()
}
