//! A run's commands and replies, from which a test works out for itself what happened.

use zscope::engine::Reply;
use zscope::journal::Input;
use zscope::session::{Move, Request};
use zscope::words::{Arg, Phrase};

use crate::support::viewer::Viewer;

pub struct Call {
    /// Whole seconds since the first entry.
    pub second: i64,
    pub words: Vec<String>,
    pub reply: Reply,
}

impl Call {
    pub fn is(&self, command: &str) -> bool {
        self.words[0] == command
    }

    pub fn has(&self, piece: &str) -> bool {
        self.words.iter().any(|word| word.contains(piece))
    }
}

pub fn calls(viewer: &Viewer) -> Vec<Call> {
    let entries = viewer.session.journal().entries();
    let mut calls = Vec::new();
    for entry in entries {
        if let (Input::Command(argv), Some(reply)) = (&entry.input, &entry.reply) {
            let words = argv.iter().map(|word| String::from_utf8_lossy(word).into()).collect();
            calls.push(Call { second: (entry.at - entries[0].at) / 1000, words, reply: reply.clone() });
        }
    }
    calls
}

/// Reads a copy of the engine as the run left it.
pub fn ask(viewer: &Viewer, command: &str) -> Reply {
    let argv: Vec<Vec<u8>> = command.split(' ').map(Vec::from).collect();
    viewer.session.journal().head().clone().call(&argv)
}

/// The sentence, and all the phrases within it.
pub fn parts(phrase: &Phrase) -> Vec<&Phrase> {
    let mut all = vec![phrase];
    for (_, arg) in &phrase.args {
        if let Arg::Phrase(inner) = arg {
            all.extend(parts(inner));
        }
    }
    all
}

/// The number that a sentence gives under this name, at whatever depth.
pub fn given(phrase: &Phrase, name: &str) -> Option<i64> {
    let owner = parts(phrase).into_iter().find(|part| part.args.iter().any(|(own, _)| *own == name))?;
    Some(super::number(owner, name) as i64)
}

/// Clicks a part of the picture at a step.
pub fn click(viewer: &mut Viewer, step: u32, action: &str, part: u32) {
    viewer.go(Move::ToStep(step));
    let inputs = vec![("part".into(), part.to_string())];
    viewer.send(Request::PressWith { action: format!("action.{action}"), inputs });
}

/// The same run with one setting changed.
pub fn with_setting(viewer: &Viewer, id: &str, text: &str) -> Viewer {
    let mut other = Viewer::playground();
    other.send(Request::Open(viewer.session.save().write()));
    other.set(id, text);
    other
}
