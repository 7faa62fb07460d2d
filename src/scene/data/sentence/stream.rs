//! Sentences for steps on a stream and its groups.

use super::{Telling, counted, name_of, then};
use crate::scene::text::quote;
use crate::trace::data::{KeyState, StreamDid as Did, StreamEffect};
use crate::trace::{Kind, Label};
use crate::words::{Phrase, phrase};

/// Ids are long, so a sentence names only so many.
const MOST_IDS: usize = 2;

impl Telling<'_> {
    pub(super) fn stream(self, key: &KeyState, effect: &StreamEffect) -> Phrase {
        let count = effect.entries.count;
        let is_none = count == 0;
        let sentence = match effect.did {
            Did::Add => "stream.added",
            Did::Read if is_none => "stream.read_none",
            Did::Read => "stream.read",
            Did::Delete if is_none => "stream.deleted_none",
            Did::Delete => "stream.deleted",
            Did::Trim { .. } if is_none => "stream.trimmed_none",
            Did::Trim { .. } => "stream.trimmed",
            Did::SetLastId => "stream.last_id_set",
            Did::CreateGroup => "stream.group_created",
            Did::MoveCursor => "stream.cursor_moved",
            Did::DestroyGroup => "stream.group_destroyed",
            Did::AddConsumer => "stream.consumer_added",
            Did::RemoveConsumer if is_none => "stream.consumer_removed",
            Did::RemoveConsumer => "stream.consumer_dropped",
            Did::Deliver { .. } if is_none => "stream.delivered_none",
            Did::Deliver { needs_ack: true } => "stream.delivered",
            Did::Deliver { needs_ack: false } => "stream.delivered_for_good",
            Did::Reread if is_none => "stream.reread_none",
            Did::Reread => "stream.reread",
            Did::Acknowledge | Did::Release | Did::ListPending if is_none => "stream.none_pending",
            Did::Acknowledge => "stream.acknowledged",
            Did::Claim if is_none => "stream.claimed_none",
            Did::Claim => "stream.claimed",
            Did::Forget => "stream.forgotten",
            Did::Release => "stream.released",
            Did::ListPending => "stream.listed",
        };
        let ids: Vec<Label> = effect.ids.iter().take(MOST_IDS).map(|id| id.label()).collect();
        let sentence = phrase!(
            sentence,
            command = self.step().command,
            key = name_of(key),
            group = quote(&effect.group),
            consumer = quote(&effect.consumer),
            ids = self.names(&ids, count),
            entries = counted(Some(Kind::Stream), count),
            count,
        );
        if effect.did == (Did::Trim { is_short: true }) {
            then(sentence, phrase!("stream.trim_short"))
        } else {
            sentence
        }
    }
}
