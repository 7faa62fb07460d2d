//! Everything that a structure can report. Levels and positions count from 0.

mod algebra;
mod client;
mod geo;
mod script;
mod text;

use serde::Serialize;

use super::{Bucket, DictEntry, Image, Label, Link, NodeId, PackEntry, PackImage, QuickNode, View};
pub use algebra::*;
pub use client::*;
pub use geo::*;
pub use script::*;
pub use text::*;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Event {
    Key(KeyEvent),
    Listpack(PackEvent),
    Intset(IntsetEvent),
    Dict(DictEvent),
    Skiplist(SkiplistEvent),
    Quicklist(QuicklistEvent),
    Text(TextEvent),
    Sketch(SketchEvent),
    Geo(GeoEvent),
    Algebra(AlgebraEvent),
    Client(ClientEvent),
    Script(ScriptEvent),
}

macro_rules! into_event {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Event {
            fn from(event: $inner) -> Self {
                Self::$variant(event)
            }
        }
    )*};
}

into_event!(
    Key(KeyEvent),
    Listpack(PackEvent),
    Intset(IntsetEvent),
    Dict(DictEvent),
    Skiplist(SkiplistEvent),
    Quicklist(QuicklistEvent),
    Text(TextEvent),
    Sketch(SketchEvent),
    Geo(GeoEvent),
    Algebra(AlgebraEvent),
    Client(ClientEvent),
    Script(ScriptEvent)
);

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
    Expiry {
        in_millis: Option<i64>,
    },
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
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Origin {
    Written,
    /// The same value that this other key had.
    Moved(Label),
    Copied(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Removal {
    Deleted,
    Emptied,
    Expired,
    Replaced,
    Moved,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Cause {
    Count {
        count: u32,
        limit: i64,
    },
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

/// What a search is after.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Goal {
    Member(Label),
    /// The place where this pair belongs.
    Place(f64, Label),
    /// The predecessors of this pair, to take it out.
    Unlink(f64, Label),
    /// The rank of this pair.
    RankOf(f64, Label),
    Position(u32),
    /// The last node before this position.
    Before(u32),
    /// An end of a range, as the command spelt it.
    Lower(Label),
    Upper(Label),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum PackEvent {
    Scan {
        goal: Goal,
    },
    Pass {
        index: u32,
        value: Label,
    },
    /// `count` more elements passed over, the last of them at `index`.
    Skim {
        index: u32,
        count: u32,
    },
    Stop {
        index: u32,
        value: Label,
    },
    Exhausted,
    Read {
        index: u32,
        value: Label,
    },
    /// The `tail` bytes from `index` on move right to open a gap.
    Open {
        index: u32,
        bytes: u32,
        tail: u32,
    },
    Write {
        index: u32,
        entry: PackEntry,
    },
    Erase {
        index: u32,
        count: u32,
        bytes: u32,
        first: Label,
    },
    /// The `tail` bytes after the gap move left to close it.
    Close {
        index: u32,
        bytes: u32,
        tail: u32,
    },
    /// The `tail` bytes after the gap move, so that it fits the entry that will fill it.
    Refit {
        index: u32,
        from: u32,
        to: u32,
        tail: u32,
    },
    /// An entry is overwritten by one of the same size.
    Overwrite {
        index: u32,
        entry: PackEntry,
    },
    Header {
        bytes: u32,
        count: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum IntsetEvent {
    Search {
        wanted: i64,
    },
    /// One halving: `value` at `middle` is compared with `wanted`.
    Probe {
        low: u32,
        high: u32,
        middle: u32,
        value: i64,
        wanted: i64,
    },
    /// Not there; it would stand at `index`.
    Absent {
        wanted: i64,
        index: u32,
    },
    Widen {
        wanted: i64,
        from: u32,
        to: u32,
    },
    Insert {
        index: u32,
        value: i64,
        shifted: u32,
    },
    Remove {
        index: u32,
        value: i64,
        shifted: u32,
    },
    Read {
        index: u32,
        value: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum DictEvent {
    Probe {
        member: Label,
        hash: u32,
        bucket: Bucket,
        compared: u32,
        found: bool,
    },
    Insert {
        member: Label,
        bucket: Bucket,
    },
    Remove {
        member: Label,
        bucket: Bucket,
        depth: u32,
    },
    Read {
        member: Label,
        bucket: Bucket,
    },
    /// What a hash's field holds from now on.
    Assign {
        entry: DictEntry,
        bucket: Bucket,
        depth: u32,
    },
    /// A new table. With nothing to move it replaces the old one at once.
    Resize {
        from: u32,
        to: u32,
        used: u32,
    },
    /// Each entry of an old bucket, in chain order, goes to the front of its new bucket.
    Migrate {
        from: Bucket,
        to: Vec<Bucket>,
    },
    Advance {
        rehash_index: u32,
    },
    Rehashed {
        size: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum SkiplistEvent {
    Search {
        goal: Goal,
        level: u8,
    },
    /// `rank` is the sum of the spans so far.
    Advance {
        from: NodeId,
        to: NodeId,
        level: u8,
        span: u32,
        rank: u32,
    },
    /// `blocker` would overshoot, so the search goes down, or ends on the lowest level.
    Drop {
        at: NodeId,
        level: u8,
        blocker: Option<NodeId>,
    },
    /// One draw for a new tower, which is `height` tall after it.
    Draw {
        height: u8,
        rises: bool,
        p: f64,
    },
    Chosen {
        height: u8,
    },
    /// The head grows to `levels`; its new links go to nil.
    Raise {
        levels: u8,
        span: u32,
    },
    Place {
        node: NodeId,
        member: Label,
        score: f64,
        height: u8,
        after: NodeId,
    },
    Link {
        level: u8,
        previous: NodeId,
        span: u32,
        node: NodeId,
        onward: Link,
    },
    /// A link that passes over the node gains or loses one rank.
    Respan {
        level: u8,
        at: NodeId,
        span: u32,
        grew: bool,
    },
    /// `node` points back to `to`. No node means the list's tail pointer.
    Backward {
        node: Option<NodeId>,
        to: Option<NodeId>,
    },
    Unlink {
        level: u8,
        previous: NodeId,
        node: NodeId,
        onward: Link,
    },
    Lower {
        levels: u8,
    },
    Free {
        node: NodeId,
        member: Label,
    },
    Lift {
        node: NodeId,
        score: f64,
    },
    Rescore {
        node: NodeId,
        score: f64,
    },
    /// A rank is about to be counted from this node towards the tail.
    CountBehind {
        node: NodeId,
    },
    Climb {
        from: NodeId,
        level: u8,
        link: Link,
        behind: u32,
    },
    Ranked {
        node: NodeId,
        rank: u32,
        by_descent: bool,
    },
    /// `from` is the neighbour whose lowest link or backward pointer led here.
    Read {
        node: NodeId,
        from: Option<NodeId>,
    },
    /// A walk along the lowest level met the first node outside its range.
    Beyond {
        node: NodeId,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum QuicklistEvent {
    /// A whole node is stepped over by its count.
    Skip {
        node: NodeId,
        count: u32,
    },
    /// A new node, at the head or `after` another.
    Attach {
        node: QuickNode,
        after: Option<NodeId>,
        why: NewNode,
    },
    Detach {
        node: NodeId,
    },
    /// A split or a merge left this in the node.
    Refill {
        node: NodeId,
        pack: PackImage,
    },
    Merged {
        node: NodeId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum NewNode {
    NoRoom,
    Oversized,
    Split,
}
