//! Which entries a picture of a listpack shows.

use super::{COUNT_FIELD, Item, Listpack, Position, SIZE_FIELD, entry};
use crate::structures::little_endian;
use crate::trace::{Focus, Label, NodeId, PackEntry, PackImage, Sparse};

/// Enough for the largest hash that the default limits allow: 512 fields with deadlines.
const WHOLE_UP_TO: u32 = 1600;
/// A quicklist's picture has many listpacks to fit in.
const WHOLE_IN_A_NODE_UP_TO: u32 = 16;

impl Listpack {
    /// `node` is the quicklist node that holds this listpack, if one does.
    pub fn image(&self, focus: &Focus, node: Option<NodeId>) -> PackImage {
        let whole_up_to = if node.is_some() { WHOLE_IN_A_NODE_UP_TO } else { WHOLE_UP_TO };
        let shown = focus.window(node, self.len, whole_up_to);
        let mut known = Vec::new();
        for entry in self.entries() {
            if shown.contains(&entry.at.index) {
                known.push((entry.at.index, self.describe(entry.at)));
            }
        }
        PackImage {
            header_bytes: little_endian::unsigned(&self.bytes[SIZE_FIELD]) as u32,
            header_count: little_endian::unsigned(&self.bytes[COUNT_FIELD]) as u32,
            end: self.end().offset as u32,
            entries: Sparse { len: self.len, known },
            gap: None,
        }
    }

    /// The entry at `at`, taken apart.
    pub fn describe(&self, at: Position) -> PackEntry {
        let from_here = &self.bytes[at.offset..];
        let decoded = entry::decode(from_here);
        let (encoding, rest) = from_here[..decoded.size()].split_at(decoded.encoding);
        let (data, back_length) = rest.split_at(decoded.data);
        PackEntry {
            offset: at.offset as u32,
            encoding: encoding.to_vec(),
            data: Label::new(data),
            back_length: back_length.to_vec(),
            value: decoded.item.label(),
            is_integer: matches!(decoded.item, Item::Int(_)),
        }
    }
}
