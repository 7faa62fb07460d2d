//! A bounded picture of a stream's nodes, and how events change it.

use serde::Serialize;

use super::{EntryId, NodeId, PackEntry, Sparse, StreamEvent};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StreamImage {
    /// The entries that are not deleted.
    pub len: u32,
    pub nodes: Sparse<StreamNode>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StreamNode {
    pub id: NodeId,
    pub first_id: EntryId,
    pub header: NodeHeader,
    pub records: Sparse<RecordImage>,
}

/// All that stands before a node's first record.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NodeHeader {
    /// The listpack's own two header fields.
    pub pack_bytes: u32,
    pub pack_len: u32,
    pub live: u32,
    pub deleted: u32,
    pub cells: Vec<NodeCell>,
}

/// An entry of the stream, as its node holds it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RecordImage {
    pub id: EntryId,
    pub is_deleted: bool,
    pub cells: Vec<NodeCell>,
}

/// One entry of the node's listpack. Its offset is not kept.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NodeCell {
    pub role: CellRole,
    pub entry: PackEntry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum CellRole {
    Live,
    Deleted,
    Flags,
    /// This and the next are counted from the node's first id.
    Millis,
    Sequence,
    FieldCount,
    Field,
    Value,
    /// How many cells to step back to the start of the record.
    Back,
    /// The first of the fields and values that a picture has no room for.
    More,
}

impl StreamImage {
    pub(super) fn apply(&mut self, id: Option<NodeId>, event: &StreamEvent) {
        if let StreamEvent::Attach { node, .. } = event {
            self.nodes.insert(self.nodes.len, node.clone());
            return;
        }
        let is_it = |node: &StreamNode| Some(node.id) == id;
        let Some((position, _)) = self.nodes.find(is_it) else { return };
        let Some(node) = self.nodes.find_mut(is_it) else { return };
        match event {
            StreamEvent::Append { index, record, .. } => node.records.insert(*index, record.clone()),
            StreamEvent::Mark { index, record } => {
                node.records.remove(*index, 1);
                node.records.insert(*index, record.clone());
            }
            StreamEvent::Recount { header } => {
                self.len = self.len - node.header.live + header.live;
                node.header = header.clone();
            }
            StreamEvent::Detach { .. } => {
                self.len -= node.header.live;
                self.nodes.remove(position, 1);
            }
            _ => {}
        }
    }
}
