//! Sentences for a stream's nodes.

use crate::scene::Narration;
use crate::scene::text::{grouped, quote};
use crate::trace::{Full, StreamEvent as Did};
use crate::words::phrase;

pub fn narrate(event: &Did) -> Narration {
    let (sentence, line) = match event {
        Did::Locate { first_id } => (phrase!("node.locate", id = first_id), 0),
        Did::Skim { count, .. } => (phrase!("node.skim", count), 1),
        Did::Read { id, .. } => (phrase!("node.read", id), 1),
        Did::Attach { node, after } => {
            let (sentence, limit) = match *after {
                None => ("node.first", 0),
                Some(Full::Entries(limit)) => ("node.full_of_entries", limit),
                Some(Full::Bytes(limit)) => ("node.full_of_bytes", limit),
            };
            (phrase!(sentence, id = node.first_id, limit = grouped(limit)), 2)
        }
        Did::Append { record, shares_fields, .. } => (
            phrase!(if *shares_fields { "node.append_values" } else { "node.append_fields" }, id = record.id),
            3,
        ),
        Did::Mark { record, .. } => (phrase!("node.mark", id = record.id), 4),
        Did::Recount { header } => (phrase!("node.recount", live = header.live, deleted = header.deleted), 5),
        Did::Detach { first_id, live } => (phrase!("node.detach", id = first_id, count = live), 6),
        Did::Spare { first_id } => (phrase!("node.spare", id = first_id), 6),
        Did::Group { name, cursor, pending } => {
            (phrase!("node.group", group = quote(name), cursor, count = grouped(*pending)), 7)
        }
    };
    Narration::new(sentence, "code.stream", line)
}
