//! A stream at the Data level: its groups, and what commands do to it.

use super::Several;
use crate::trace::{EntryId, Label};

#[derive(Clone, Debug, PartialEq)]
pub struct GroupState {
    pub name: Label,
    /// The last id that was delivered.
    pub cursor: EntryId,
    /// How many of the stream's entries are at the cursor or before it.
    pub passed: u32,
    pub pending_count: u32,
    /// Those among the entries that are shown.
    pub pending: Vec<PendingState>,
    /// One of the oldest pending entries, if it is no longer in the stream.
    pub orphan: Option<EntryId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PendingState {
    pub position: u32,
    /// `None` once XNACK has given it back.
    pub consumer: Option<Label>,
    pub delivered_at: i64,
    pub deliveries: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StreamEffect {
    pub did: StreamDid,
    /// Both are empty unless the command names them.
    pub group: Label,
    pub consumer: Label,
    /// The first of the ids that it is about.
    pub ids: Vec<EntryId>,
    /// How many there are, and the entries that the stream has or had for the first.
    pub entries: Several,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamDid {
    Add,
    Read,
    Delete,
    /// `is_short` if `~` or a LIMIT has left entries that an exact trim would take.
    Trim {
        is_short: bool,
    },
    SetLastId,
    CreateGroup,
    MoveCursor,
    DestroyGroup,
    AddConsumer,
    /// With the entries that it had pending.
    RemoveConsumer,
    Deliver {
        needs_ack: bool,
    },
    /// A consumer reads its own pending entries again.
    Reread,
    Acknowledge,
    Claim,
    /// A claim has found pending entries that are no longer in the stream.
    Forget,
    Release,
    ListPending,
}

impl StreamDid {
    pub fn removes(self) -> bool {
        matches!(self, Self::Delete | Self::Trim { .. })
    }
}
