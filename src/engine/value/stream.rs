//! A stream as a key's value, and as the Data level sees it. Unlike other types, it may be empty.

use std::hash::Hash as _;

use xxhash_rust::xxh3::Xxh3Default;

use super::contents::runs_to_show;
use super::{Collection, Element, memory};
use crate::structures::Bytes;
use crate::structures::stream::{Entry, Group, Stream};
use crate::trace::data::{Body, Contents, GroupState, Item, PendingState, Several, Window};
use crate::trace::{EntryId, Focus, Holder, Image, Kind, Label, Tracer};

/// The Data level is told of so many groups, beside the one that a command names.
const MOST_GROUPS: usize = 4;
/// So many of a group's oldest pending entries are kept in view.
const PENDING_IN_VIEW: usize = 2;

impl Collection for Stream {
    fn len(&self) -> u32 {
        self.len()
    }

    fn encoding(&self) -> &'static str {
        "stream"
    }

    fn image(&self, focus: &Focus) -> Image {
        Image::Stream(self.image(focus))
    }

    fn estimate_memory(&self) -> u32 {
        memory::stream(self)
    }

    fn is_spent(&self) -> bool {
        false
    }
}

impl Holder for Stream {
    /// The window's names are those of groups.
    fn contents(&self, window: &Window) -> Contents {
        let mut groups: Vec<&Group> = self.groups.iter().take(MOST_GROUPS).map(|group| &**group).collect();
        if let Some(name) = window.names.first()
            && let Ok(place @ MOST_GROUPS..) = self.place_of_group(&name.head)
        {
            groups.push(&self.groups[place]);
        }
        let mut window = window.clone();
        for group in &groups {
            let pending = group.pending.iter().take(PENDING_IN_VIEW).map(|pending| pending.id);
            window.positions.extend(pending.chain([group.cursor]).map(|id| self.count_up_to(id)));
        }

        let mut ids = Vec::new();
        let mut entries = Vec::new();
        for run in runs_to_show(self.len(), &window) {
            let Some(first) = self.id_at(run.start) else { continue };
            for (position, entry) in
                run.clone().zip(self.range(first..=EntryId::MAX, run.len(), false, Tracer::OFF))
            {
                ids.push(entry.id);
                entries.push(item(position, &entry));
            }
        }
        let groups = groups.into_iter().map(|group| group_state(self, group, &ids, &entries)).collect();
        let body = Body::Stream { entries, groups, group_count: self.groups.len() as u32 };
        Contents { kind: Kind::Stream, len: self.len(), body }
    }

    /// A stream's entries go by id.
    fn item(&self, _: &[u8]) -> Option<Item> {
        None
    }
}

/// `ids` are those of the `entries` that are shown.
fn group_state(stream: &Stream, group: &Group, ids: &[EntryId], entries: &[Item]) -> GroupState {
    let mut pending = Vec::new();
    for (id, entry) in ids.iter().zip(entries) {
        let Some(held) = group.pending(*id) else { continue };
        pending.push(PendingState {
            position: entry.position,
            consumer: held.consumer.as_deref().map(Label::new),
            delivered_at: held.delivered_at,
            deliveries: held.deliveries,
        });
    }
    let mut oldest = group.pending.iter().take(Several::MOST_ITEMS).map(|pending| pending.id);
    GroupState {
        name: Label::new(&group.name),
        cursor: group.cursor,
        passed: stream.count_up_to(group.cursor),
        pending_count: group.pending.len() as u32,
        pending,
        orphan: oldest.find(|id| !stream.contains(*id)),
    }
}

pub fn item_of(stream: &Stream, id: EntryId) -> Option<Item> {
    let entry = stream.get(id, Tracer::OFF)?;
    Some(item(stream.count_up_to(id).saturating_sub(1), &entry))
}

fn item(position: u32, entry: &Entry) -> Item {
    Item {
        position,
        name: entry.id.label(),
        value: Some(Label::new(&spell(&entry.words))),
        ..Item::default()
    }
}

/// Such as `item: tea, count: 2`.
fn spell(words: &[Bytes]) -> Vec<u8> {
    let mut text = Vec::new();
    for (nth, word) in words.iter().enumerate() {
        if nth > 0 {
            text.extend(if nth % 2 == 1 { b": " } else { b", " });
        }
        text.extend_from_slice(word);
    }
    text
}

pub(super) fn elements(stream: &Stream) -> impl Iterator<Item = Element> {
    stream.range(Stream::ALL, usize::MAX, false, Tracer::OFF).into_iter().map(|entry| Element {
        name: entry.id.to_string().as_bytes().into(),
        value: Some(spell(&entry.words).into()),
        deadline: None,
    })
}

/// For the fingerprint: what later commands could tell, beside the entries.
pub fn hash_state(stream: &Stream, hasher: &mut Xxh3Default) {
    (stream.last_id, stream.max_deleted_id, stream.entries_added, &stream.groups).hash(hasher);
    for node in stream.nodes() {
        node.pack.as_bytes().hash(hasher);
    }
}
