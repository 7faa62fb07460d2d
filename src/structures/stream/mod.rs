//! A stream: a log of entries in the order of their ids, packed into listpack nodes.
//!
//! ```text
//! first id   1-0              4-0              9-2
//!            [ 1-0 2-0 3-0 ]  [ 4-0 (5-0) 7-1 ]  [ 9-2 ]      (5-0) is flagged as deleted
//! ```
//!
//! # How it works
//!
//! Ids only grow, so a new entry always goes at the end of the last node, or starts a new node. A search
//! picks its node by the first ids, and then walks it. Deleting only sets a flag. Memory comes back when
//! a whole node goes, which is why trimming by whole nodes, with `~`, is the cheap way.
//!
//! # Where it departs from Redis
//!
//! - Redis keeps the nodes, the groups and the pending entries in radix trees. Here they are sorted
//!   arrays, which give the same order and the same answers.
//!
//! This file finds entries. `node` is the layout of one listpack, `edit` adds, deletes and trims, `group`
//! is a consumer group, `progress` counts how far one has read, and `image` describes the nodes for a picture.

mod edit;
mod group;
mod image;
mod node;
mod progress;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Bytes;
use crate::trace::{EntryId, StreamEvent as Did, Tracer};
pub use edit::{NodeLimits, References, Threshold, Trim, Trimmed};
pub use group::{Consumer, Group, Pending};
pub use node::Node;

#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// By first id. Nodes come at the back, and mostly go at the front.
    nodes: VecDeque<Node>,
    /// Gives each node a name of its own in pictures.
    nodes_made: u32,
    len: u32,
    /// It stays when its entry goes, so that no id is given twice.
    pub last_id: EntryId,
    /// The highest id that was deleted, other than by trimming.
    pub max_deleted_id: EntryId,
    pub entries_added: u64,
    /// By name. Each is shared with the stream's copies until it changes.
    pub groups: Vec<Rc<Group>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    /// Each field, followed by its value.
    pub words: Vec<Bytes>,
}

impl Stream {
    pub const ALL: RangeInclusive<EntryId> = EntryId::MIN..=EntryId::MAX;

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn nodes(&self) -> &VecDeque<Node> {
        &self.nodes
    }

    /// The place of the only node that can hold this id: the last that starts at it or before it.
    fn place_for(&self, id: EntryId) -> usize {
        self.nodes.partition_point(|node| node.first_id <= id).saturating_sub(1)
    }

    pub fn node_for(&self, id: EntryId) -> Option<&Node> {
        self.nodes.get(self.place_for(id))
    }

    /// Up to `most` of the entries with these ids, from the oldest or else from the newest.
    pub fn range(
        &self,
        ids: RangeInclusive<EntryId>,
        most: usize,
        is_reversed: bool,
        trace: Tracer,
    ) -> Vec<Entry> {
        let mut entries = Vec::new();
        if self.is_empty() || ids.is_empty() {
            return entries;
        }
        let first = self.place_for(*ids.start());
        let last = self.place_for(*ids.end());
        for nth in 0..=last - first {
            if entries.len() == most {
                break;
            }
            let node = &self.nodes[if is_reversed { last - nth } else { first + nth }];
            let trace = trace.within(node.id);
            if nth == 0 {
                trace.look(|| Did::Locate { first_id: node.first_id });
            }
            node.read(&ids, most - entries.len(), is_reversed, &mut entries, trace);
        }
        entries
    }

    pub fn get(&self, id: EntryId, trace: Tracer) -> Option<Entry> {
        self.range(id..=id, 1, false, trace).pop()
    }

    pub fn contains(&self, id: EntryId) -> bool {
        self.node_for(id).is_some_and(|node| node.find(id).is_some())
    }

    pub fn oldest(&self) -> Option<Entry> {
        self.range(Self::ALL, 1, false, Tracer::OFF).pop()
    }

    pub fn newest(&self) -> Option<Entry> {
        self.range(Self::ALL, 1, true, Tracer::OFF).pop()
    }

    /// `0-0` if there is no entry.
    pub fn oldest_id(&self) -> EntryId {
        self.oldest().map_or(EntryId::MIN, |entry| entry.id)
    }

    /// `0-0` if there is no entry.
    pub fn newest_id(&self) -> EntryId {
        self.newest().map_or(EntryId::MIN, |entry| entry.id)
    }

    /// How many entries have this id or a lower one. No command asks; pictures do.
    pub fn count_up_to(&self, id: EntryId) -> u32 {
        let Some(node) = self.node_for(id) else { return 0 };
        let before: u32 = self.nodes.iter().take(self.place_for(id)).map(|node| node.live).sum();
        before + node.records().filter(|record| !record.is_deleted() && record.id <= id).count() as u32
    }

    /// The id of the entry that has so many before it. Only pictures ask.
    pub fn id_at(&self, mut position: u32) -> Option<EntryId> {
        for node in &self.nodes {
            if position < node.live {
                let mut live = node.records().filter(|record| !record.is_deleted());
                return Some(live.nth(position as usize)?.id);
            }
            position -= node.live;
        }
        None
    }

    /// Where a group is or, as the error, where it would go.
    pub fn place_of_group(&self, name: &[u8]) -> Result<usize, usize> {
        self.groups.binary_search_by(|group| group.name[..].cmp(name))
    }

    pub fn group(&self, name: &[u8]) -> Option<&Group> {
        Some(&self.groups[self.place_of_group(name).ok()?])
    }

    pub fn group_mut(&mut self, place: usize) -> &mut Group {
        Rc::make_mut(&mut self.groups[place])
    }

    /// How many nodes Redis's radix tree over the first ids has.
    pub fn radix_nodes(&self) -> usize {
        let keys: Vec<u128> = self.nodes.iter().map(|node| node.first_id.number()).collect();
        radix_nodes(&keys, 0)
    }
}

/// For sorted keys that are alike in their first `depth` bytes. Further bytes that all of them share
/// take one node together. Then comes a leaf, or a node with a branch for each different byte.
fn radix_nodes(keys: &[u128], depth: u32) -> usize {
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return 1 };
    let shared = (first ^ last).leading_zeros() / u8::BITS;
    let mut count = 1 + usize::from(shared > depth);
    if first != last {
        let later_bits = u128::BITS - (shared + 1) * u8::BITS;
        for branch in keys.chunk_by(|a, b| a >> later_bits == b >> later_bits) {
            count += radix_nodes(branch, shared + 1);
        }
    }
    count
}
