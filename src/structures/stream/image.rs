//! Which nodes and records a picture of a stream shows.

use super::node::{LEADING_CELLS, Record};
use super::{Node, Stream};
use crate::structures::listpack::Entry;
use crate::trace::{
    CellRole, Focus, NodeCell, NodeHeader, PackEntry, RecordImage, Sparse, StreamImage, StreamNode,
};

const WHOLE_UP_TO: u32 = 12;
const NODES_AT_EACH_END: u32 = 3;
const WHOLE_NODE_UP_TO: u32 = 16;
/// Of an entry with many fields, only so many cells are shown, and the last.
const MOST_CELLS: usize = 12;

impl Stream {
    pub fn image(&self, focus: &Focus) -> StreamImage {
        let len = self.nodes.len() as u32;
        let mut known = Vec::new();
        for (position, node) in (0..len).zip(&self.nodes) {
            let is_near_an_end = position.min(len - 1 - position) < NODES_AT_EACH_END;
            let is_context = !focus.exact && (len <= WHOLE_UP_TO || is_near_an_end);
            if is_context || focus.nodes.contains(&node.id) {
                known.push((position, node.image(focus)));
            }
        }
        StreamImage { len: self.len, nodes: Sparse { len, known } }
    }
}

impl Node {
    pub(super) fn image(&self, focus: &Focus) -> StreamNode {
        let len = self.live + self.deleted;
        let shown = focus.window(Some(self.id), len, WHOLE_NODE_UP_TO);
        let mut known = Vec::new();
        for record in self.records().filter(|record| shown.contains(&record.index)) {
            known.push((record.index, self.record_image(&record)));
        }
        StreamNode {
            id: self.id,
            first_id: self.first_id,
            header: self.header_image(),
            records: Sparse { len, known },
        }
    }

    pub(super) fn header_image(&self) -> NodeHeader {
        const LEADING: [CellRole; 3] = [CellRole::Live, CellRole::Deleted, CellRole::FieldCount];
        let cells: Vec<Entry> = self.pack.entries().take(LEADING.len() + self.fields().len() + 1).collect();
        NodeHeader {
            pack_bytes: self.pack.as_bytes().len() as u32,
            pack_len: self.pack.len().min(u16::MAX.into()),
            live: self.live,
            deleted: self.deleted,
            cells: self.describe(&cells, &LEADING, &[CellRole::Field]),
        }
    }

    pub(super) fn record_image(&self, record: &Record) -> RecordImage {
        const LEADING: [CellRole; 4] =
            [CellRole::Flags, CellRole::Millis, CellRole::Sequence, CellRole::FieldCount];
        let cells: Vec<Entry> = self.pack.between(record.cells.start, record.cells.end).collect();
        let cells = if record.shares_fields() {
            self.describe(&cells, &LEADING[..LEADING_CELLS], &[CellRole::Value])
        } else {
            self.describe(&cells, &LEADING, &[CellRole::Field, CellRole::Value])
        };
        RecordImage { id: record.id, is_deleted: record.is_deleted(), cells }
    }

    /// The cells have the `leading` roles, and then the `repeated` ones in turn.
    fn describe(&self, cells: &[Entry], leading: &[CellRole], repeated: &[CellRole]) -> Vec<NodeCell> {
        let mut described = Vec::new();
        for (nth, cell) in cells.iter().enumerate() {
            let role = match leading.get(nth) {
                Some(role) => *role,
                None if nth + 1 == cells.len() => CellRole::Back,
                None if nth < MOST_CELLS => repeated[(nth - leading.len()) % repeated.len()],
                None if nth == MOST_CELLS => CellRole::More,
                None => continue,
            };
            described.push(NodeCell { role, entry: PackEntry { offset: 0, ..self.pack.describe(cell.at) } });
        }
        described
    }
}
