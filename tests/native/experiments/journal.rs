//! What a lab really sent and heard, to hold its claims against.

use zscope::engine::Reply;
use zscope::journal::Input;
use zscope::labs::{self, Form, Timeline};
use zscope::session::Request;

use crate::support::viewer::Viewer;

pub struct Sent {
    pub at: i64,
    pub words: Vec<String>,
    /// Nil for a command in a bulk load.
    pub reply: Reply,
}

/// The commands that begin with these words.
pub fn sent(viewer: &Viewer, start: &[&str]) -> Vec<Sent> {
    let mut found = Vec::new();
    for entry in viewer.session.journal().entries() {
        let (inputs, reply) = match &entry.input {
            Input::Load(inputs) => (&inputs[..], Reply::Nil),
            input => (std::slice::from_ref(input), entry.reply.clone().unwrap_or(Reply::Nil)),
        };
        for input in inputs {
            let Input::Command(argv) = input else { continue };
            if argv.len() >= start.len() && start.iter().zip(argv).all(|(word, own)| word.as_bytes() == own) {
                let words = argv.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
                found.push(Sent { at: entry.at, words, reply: reply.clone() });
            }
        }
    }
    found
}

/// Asks a copy of the engine, as the run has left it.
pub fn ask(viewer: &Viewer, command: &str) -> Reply {
    let argv: Vec<Vec<u8>> = command.split(' ').map(Vec::from).collect();
    viewer.session.journal().head().clone().call(&argv)
}

/// A press from the picture.
pub fn click(viewer: &mut Viewer, action: &str, field: &str, text: &str) {
    viewer.send(Request::PressWith {
        action: format!("action.{action}"),
        inputs: vec![(field.into(), text.into())],
    });
    assert_eq!(viewer.problem(), "");
}

/// A run with no pictures, for tests that need many.
pub fn start(lab: &str, fields: &[(&str, &str)]) -> Timeline {
    let mut form = Form::new(labs::find(lab).unwrap());
    fields.iter().for_each(|(id, text)| form.set(id, text).unwrap());
    let mut timeline = (form.scenario.start)(&form).unwrap();
    while let Some(job) = &mut timeline.job {
        if let std::task::Poll::Ready(done) = job.work() {
            timeline = done.unwrap();
        }
    }
    timeline
}
