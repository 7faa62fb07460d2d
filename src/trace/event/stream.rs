//! What a stream does with its nodes. The node is named by [`Logged::node`](crate::trace::Logged::node).

use serde::Serialize;

use crate::trace::{EntryId, Label, NodeHeader, RecordImage, StreamNode};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum StreamEvent {
    /// The index of first ids leads to the node where a search starts.
    Locate {
        first_id: EntryId,
    },
    /// `count` records are walked past, the last of them at `index`.
    Skim {
        index: u32,
        count: u32,
    },
    Read {
        index: u32,
        id: EntryId,
    },
    /// A new last node, with no record yet.
    Attach {
        node: StreamNode,
        after: Option<Full>,
    },
    Append {
        index: u32,
        record: RecordImage,
        shares_fields: bool,
    },
    /// A record is flagged as deleted.
    Mark {
        index: u32,
        record: RecordImage,
    },
    Recount {
        header: NodeHeader,
    },
    /// A node is freed with `live` entries still in it.
    Detach {
        first_id: EntryId,
        live: u32,
    },
    /// Trimming with `~` stops at a node that cannot go as a whole.
    Spare {
        first_id: EntryId,
    },
    /// A group, as a command has left it.
    Group {
        name: Label,
        cursor: EntryId,
        pending: u32,
    },
}

/// The limit that the last node has reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Full {
    Entries(u32),
    Bytes(u32),
}

impl StreamEvent {
    /// The record that the event is about.
    pub fn index(&self) -> Option<u32> {
        match *self {
            Self::Skim { index, .. }
            | Self::Read { index, .. }
            | Self::Append { index, .. }
            | Self::Mark { index, .. } => Some(index),
            _ => None,
        }
    }
}
