//! The digest that tests/js/engine.test.js must also get from the wasm engine.

use zscope::engine::{Engine, Recorder, Reply};
use zscope::trace::{Event, SkiplistEvent};

use crate::support::{NOW, commands};

/// FNV-1a, which takes one line in either language.
fn digest(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

/// The case's replies cover hash order and sampling; the draws cover the towers.
#[test]
fn a_journal_gives_the_recorded_digest() {
    let case: serde_json::Value = serde_json::from_str(include_str!("../cases/determinism.json")).unwrap();
    let mut engine = Engine::new(case["seed"].as_u64().unwrap(), NOW);
    let mut transcript = Vec::new();
    for round in 0..case["rounds"].as_u64().unwrap() {
        for template in case["commands"].as_array().unwrap() {
            let line = template
                .as_str()
                .unwrap()
                .replace('N', &round.to_string())
                .replace('M', &(round * 7 % 101).to_string());
            let recorder = Recorder::on();
            flatten(&engine.call_recorded(&commands(&line)[0], &recorder), &mut transcript);
            for logged in recorder.into_events().events {
                if let Event::Skiplist(SkiplistEvent::Place { height, .. }) = logged.event {
                    transcript.push(height.to_string());
                }
            }
        }
        engine.advance_to(engine.now() + 100, &Recorder::off());
    }
    assert_eq!(u64::from(digest(transcript.join(" ").as_bytes())), case["digest"].as_u64().unwrap());
}

fn flatten(reply: &Reply, out: &mut Vec<String>) {
    match reply {
        Reply::Array(items) => items.iter().for_each(|item| flatten(item, out)),
        Reply::Int(value) => out.push(value.to_string()),
        other => out.push(other.text().unwrap_or("null".into())),
    }
}
