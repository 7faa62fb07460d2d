//! What a lab has sent and heard, to hold its words against.

use zscope::engine::Reply;
use zscope::journal::Input;
use zscope::reports::verdict::Outcome;

use super::{number, sweep, verdict};
use crate::support::viewer::Viewer;

/// The replies to the commands that start with these words, in order.
pub fn replies<'a>(viewer: &'a Viewer, start: &str) -> Vec<&'a Reply> {
    let start: Vec<Vec<u8>> = start.split(' ').map(Vec::from).collect();
    let entries = viewer.session.journal().entries().iter();
    let sent =
        entries.filter(|entry| matches!(&entry.input, Input::Command(argv) if argv.starts_with(&start)));
    sent.filter_map(|entry| entry.reply.as_ref()).collect()
}

/// Asks the engine as it is at the end.
pub fn ask(viewer: &Viewer, command: &str) -> Reply {
    viewer.session.journal().head().clone().call(&command.split(' ').collect::<Vec<_>>())
}

pub fn sorted(reply: &Reply) -> Vec<String> {
    let mut texts: Vec<String> = reply.items().iter().filter_map(Reply::text).collect();
    texts.sort();
    texts
}

/// Each slip either is refused or goes wrong in silence, and each repair works.
pub fn check_slips(lab: &str) {
    sweep(lab, "slips", 1, |viewer| {
        let [faulty, repaired] = verdict(viewer) else { panic!() };
        let entries = viewer.session.journal().entries().iter();
        let errors = entries.filter(|entry| matches!(entry.reply, Some(Reply::Error(_)))).count() as f64;
        let slips = f64::from(viewer.session.timeline().step_count());
        assert_eq!((faulty.outcome, repaired.outcome), (Outcome::Broken, Outcome::Sound));
        assert_eq!(number(&faulty.sentence, "errors"), errors);
        assert_eq!(number(&faulty.sentence, "silent"), slips - errors);
        assert_eq!(number(&repaired.sentence, "mended"), slips);
    });
}
