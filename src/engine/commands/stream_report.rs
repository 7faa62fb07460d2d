//! What stream commands give out: entries as replies, and effects for the Data level.

use crate::engine::Reply;
use crate::engine::value::stream::item_of;
use crate::structures::stream::{Entry, Stream};
use crate::trace::data::{Effect, Intent, Several, StreamDid, StreamEffect};
use crate::trace::{EntryId, Label, StreamEvent, Tracer};

pub fn id_reply(id: EntryId) -> Reply {
    Reply::bulk(id.to_string())
}

pub fn entry_reply(entry: Entry) -> Reply {
    Reply::Array(vec![id_reply(entry.id), Reply::bulks(entry.words)])
}

pub fn entries_reply(entries: Vec<Entry>) -> Reply {
    Reply::Array(entries.into_iter().map(entry_reply).collect())
}

pub fn ids_of(entries: &[Entry]) -> Vec<EntryId> {
    entries.iter().map(|entry| entry.id).collect()
}

/// Tells what one command does to one stream.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub trace: Tracer<'a>,
    group: Option<&'a [u8]>,
    consumer: &'a [u8],
}

impl<'a> Report<'a> {
    pub fn new(trace: Tracer<'a>) -> Self {
        Self { trace, group: None, consumer: b"" }
    }

    pub fn in_group(trace: Tracer<'a>, group: &'a [u8], consumer: &'a [u8]) -> Self {
        Self { trace, group: Some(group), consumer }
    }

    /// `stream` is as the work has left it.
    pub fn tell(self, did: StreamDid, ids: &[EntryId], stream: &Stream) {
        self.tell_change(did, ids, ids.len() as u32, stream, stream);
    }

    /// Runs work that removes entries, and gives their number and the first of their ids.
    pub fn removal(
        self,
        stream: &mut Stream,
        work: impl FnOnce(&mut Stream) -> Option<(StreamDid, Vec<EntryId>, u32)>,
    ) {
        // The picture shows the entries that went, which only a copy will still have.
        let before = self.trace.is_on().then(|| stream.clone());
        if let (Some((did, ids, count)), Some(before)) = (work(stream), before) {
            self.tell_change(did, &ids, count, &before, stream);
        }
    }

    fn tell_change(self, did: StreamDid, ids: &[EntryId], count: u32, before: &Stream, after: &Stream) {
        if let Some(group) = self.group.and_then(|name| after.group(name)) {
            let pending = group.pending.len() as u32;
            self.trace.look(|| StreamEvent::Group {
                name: Label::new(&group.name),
                cursor: group.cursor,
                pending,
            });
        }
        let Some(teller) = self.trace.teller() else { return };
        let ids = ids[..ids.len().min(Several::MOST_ITEMS)].to_vec();
        let items = ids.iter().filter_map(|id| item_of(before, *id)).collect();
        let intent = if did.removes() { Intent::Remove } else { Intent::Read };
        let span = matches!(did, StreamDid::Trim { .. }).then_some(0..count);
        let entries = Several { intent, count, items, span, query: None };
        let group = Label::new(self.group.unwrap_or_default());
        teller.tell(
            Effect::Stream(StreamEffect { did, group, consumer: Label::new(self.consumer), ids, entries }),
            after,
        );
    }
}
