//! What happens to a key as a whole.

use serde::Serialize;

use crate::trace::{Image, Label, View};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum KeyEvent {
    /// `cause` says why the key does not start in its most compact encoding.
    Create {
        view: View,
        cause: Option<Cause>,
    },
    /// The key gets a whole value at once, whatever it held.
    Assign {
        view: View,
        origin: Origin,
    },
    Drop {
        why: Removal,
    },
    /// The value starts again as `to`, which is empty. A `Carry` follows for each element.
    Convert {
        to: Image,
        cause: Cause,
    },
    /// The old encoding's element at `position` is now in the new one.
    Carry {
        position: u32,
        member: Label,
    },
    /// The old encoding is freed. The figures estimate a 64-bit server's bytes.
    Converted {
        memory_before: u32,
        memory_after: u32,
    },
    /// The encoding changes in one move, as when a list's listpack becomes a quicklist's only node.
    Rewrap {
        to: Image,
        cause: Cause,
    },
    /// Sums up the work for one more member of a long command.
    Again {
        member: Label,
    },
    /// A member of a computed result is in its destination.
    Store {
        member: Label,
    },
    /// The length was read from where it is kept.
    Length {
        len: u32,
    },
    /// ZREVRANK turns an ascending rank round.
    ReverseRank {
        len: u32,
        rank: u32,
    },
    /// The first and last members show that a range is empty, so nothing is searched.
    OutOfRange,
    /// SORT has put what it read in order.
    Sort {
        count: u32,
        as_text: bool,
    },
    /// An estimate for a 64-bit server.
    Memory {
        bytes: u32,
    },
    /// The time that the key has left, or `None` if it has no deadline.
    Expiry {
        in_millis: Option<i64>,
    },
    /// A field's value is read for the reply.
    Fetch {
        field: Label,
        value: Label,
    },
    FieldExpiry {
        field: Label,
        in_millis: Option<i64>,
    },
    FieldExpired {
        field: Label,
    },
    /// DUMP writes a part of its reply, or RESTORE reads one.
    Payload {
        payload: Box<Payload>,
        part: PayloadPart,
        is_restored: bool,
    },
}

/// A value as DUMP gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Payload {
    /// The first byte, which says what type the value is and how it is written.
    pub form: u8,
    /// The value is written as the blocks that it is kept in, and not an element at a time.
    pub is_block: bool,
    /// Those blocks are ziplists, from Redis 6 or before.
    pub is_ziplist: bool,
    pub value: Label,
    pub version: u16,
    pub checksum: Vec<u8>,
}

impl Payload {
    /// The version and the checksum.
    pub const TRAILER_BYTES: usize = 10;

    pub fn size(&self) -> u32 {
        1 + self.value.len + Self::TRAILER_BYTES as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum PayloadPart {
    Form,
    Value,
    /// The version and the checksum.
    Checks,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Origin {
    Written,
    /// The same value that this other key had.
    Moved(Label),
    Copied(Label),
    Restored,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Removal {
    Deleted,
    Emptied,
    /// At its deadline, or given one that has passed.
    Expired,
    /// It was past its deadline, and a command has come across it.
    Touched,
    /// It was past its deadline, and the sampling cycle has come across it.
    Sampled,
    Evicted,
    Replaced,
    Moved,
}

impl Removal {
    pub fn is_expiry(self) -> bool {
        matches!(self, Self::Expired | Self::Touched | Self::Sampled)
    }
}

/// Why a value has the encoding that it gets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Cause {
    /// The value has more elements than the limit.
    Count {
        count: u32,
        limit: i64,
    },
    /// An element is longer than the limit.
    Length {
        length: u32,
        limit: i64,
    },
    /// The command brought this many members, duplicates included.
    Hint {
        count: u32,
        limit: i64,
    },
    NotInteger {
        member: Label,
    },
    /// A list's listpack would be larger than the limit.
    Bytes {
        bytes: u32,
        limit: i64,
    },
    /// A list is down to one node of half the limit or less.
    Shrunk,
    /// SPOP left so little that the set is built anew.
    Rebuilt,
    /// A field is to get a deadline, for which the listpack has no entries.
    Timed,
    /// SORT reads a sorted set only as a skiplist.
    Sorted,
}
