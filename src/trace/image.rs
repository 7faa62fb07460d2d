//! Bounded pictures of a value: all of a small one, the touched parts of a large one.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Label, NodeId, Registers, Sparse, StreamImage};

/// The type of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    ZSet,
    Set,
    List,
    Hash,
    Text,
    Stream,
}

impl Kind {
    /// A key of any other kind goes with its last element.
    pub fn may_be_empty(self) -> bool {
        matches!(self, Self::Text | Self::Stream)
    }

    /// The name that TYPE gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::ZSet => "zset",
            Self::Set => "set",
            Self::List => "list",
            Self::Hash => "hash",
            Self::Text => "string",
            Self::Stream => "stream",
        }
    }
}

/// An image and its type, since a listpack alone does not say whether it is a list or a hash.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    pub kind: Kind,
    pub image: Image,
}

/// One variant for each encoding.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Image {
    Listpack(PackImage),
    /// A hash's, with a deadline after each value.
    TimedListpack(PackImage),
    Intset(IntsetImage),
    Hashtable(DictImage),
    Skiplist {
        list: SkiplistImage,
        dict: DictImage,
    },
    Quicklist(QuicklistImage),
    Stream(StreamImage),
    Text(TextImage),
    /// A string that is a HyperLogLog.
    Sketch(SketchImage),
}

impl Image {
    /// The name that OBJECT ENCODING gives.
    pub fn encoding(&self) -> &'static str {
        match self {
            Self::Listpack(_) => "listpack",
            Self::Intset(_) => "intset",
            Self::Hashtable(_) => "hashtable",
            Self::Skiplist { .. } => "skiplist",
            Self::Quicklist(_) => "quicklist",
            Self::Stream(_) => "stream",
            Self::TimedListpack(_) => "listpackex",
            Self::Text(text) => text.form.name(),
            Self::Sketch(_) => "raw",
        }
    }

    /// Listpack entries per element: a member and its score, or a field, its value and perhaps its deadline.
    pub fn stride(&self, kind: Kind) -> u32 {
        match (self, kind) {
            (Self::TimedListpack(_), _) => 3,
            (_, Kind::ZSet | Kind::Hash) => 2,
            _ => 1,
        }
    }

    /// How many the whole value has, shown or not. For a string, its bytes.
    pub fn elements(&self, kind: Kind) -> u32 {
        match self {
            Self::Listpack(pack) | Self::TimedListpack(pack) => pack.entries.len / self.stride(kind),
            Self::Intset(set) => set.values.len,
            Self::Hashtable(dict) => dict.used(),
            Self::Skiplist { list, .. } => list.towers.len - 1,
            Self::Quicklist(list) => list.elements,
            Self::Stream(stream) => stream.len,
            Self::Text(text) => text.bytes.len,
            Self::Sketch(sketch) => sketch.bytes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PackImage {
    /// The two header fields, which lag behind the entries until the header is rewritten.
    pub header_bytes: u32,
    pub header_count: u32,
    /// Where the end marker stands.
    pub end: u32,
    pub entries: Sparse<PackEntry>,
    /// Unused bytes in the middle of an edit.
    pub gap: Option<PackGap>,
}

/// The three parts of an entry as bytes, and the `value` that they spell.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PackEntry {
    pub offset: u32,
    pub encoding: Vec<u8>,
    pub data: Label,
    pub back_length: Vec<u8>,
    pub value: Label,
    pub is_integer: bool,
}

impl PackEntry {
    pub fn size(&self) -> u32 {
        (self.encoding.len() + self.back_length.len()) as u32 + self.data.len
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PackGap {
    /// The gap stands just before the entry with this index.
    pub index: u32,
    pub bytes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct IntsetImage {
    /// Bytes per value: 2, 4 or 8.
    pub width: u32,
    pub values: Sparse<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct DictImage {
    /// None before the first insert; the old and the new one during a rehash.
    pub tables: Vec<TableImage>,
    /// The old table's buckets below this one are empty for good.
    pub rehash_index: u32,
}

impl DictImage {
    pub fn used(&self) -> u32 {
        self.tables.iter().map(|table| table.used).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableImage {
    pub size: u32,
    pub used: u32,
    /// The known buckets.
    pub chains: BTreeMap<u32, Vec<DictEntry>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DictEntry {
    pub member: Label,
    /// Only a hash's fields have these.
    pub value: Option<Label>,
    pub deadline: Option<i64>,
}

impl DictEntry {
    pub fn bare(member: Label) -> Self {
        Self { member, value: None, deadline: None }
    }
}

impl TableImage {
    /// Whether a bucket that is missing from `chains` is certainly empty.
    pub fn is_whole(&self) -> bool {
        let known: usize = self.chains.values().map(Vec::len).sum();
        known == self.used as usize
    }
}

/// One bucket of a dict. A dict's two tables never have the same size, so the size names the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Bucket {
    pub table_size: u32,
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkiplistImage {
    /// Position 0 is the head, which is as tall as the list has levels.
    pub towers: Sparse<Tower>,
    pub tail: Option<NodeId>,
    /// A node taken out of the list on its way to a new score.
    pub lifted: Option<Tower>,
}

impl SkiplistImage {
    pub fn tower(&self, id: NodeId) -> Option<&Tower> {
        let mut towers = self.towers.items().chain(&self.lifted);
        towers.find(|tower| tower.id == id)
    }

    pub fn levels(&self) -> usize {
        match self.towers.get(0) {
            Some(head) => head.links.len(),
            None => 1,
        }
    }
}

/// A skiplist node, which is drawn as a tower of its links.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tower {
    pub id: NodeId,
    pub member: Label,
    pub score: f64,
    pub backward: Option<NodeId>,
    /// From the lowest level up; `None` where the node is not linked in just now.
    pub links: Vec<Option<Link>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Link {
    pub next: Option<NodeId>,
    /// How many ranks the link crosses. A link to nil counts the nodes that are left.
    pub span: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuicklistImage {
    pub elements: u32,
    pub nodes: Sparse<QuickNode>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuickNode {
    pub id: NodeId,
    /// Holds one element that is too large to share a node.
    pub plain: bool,
    pub pack: PackImage,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TextImage {
    pub form: TextForm,
    pub bytes: Sparse<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum TextForm {
    /// The number stands where the pointer to its digits would.
    Int,
    /// In one block with its key.
    Embedded,
    /// In a block of its own, with room for `capacity` bytes.
    Raw { capacity: u32 },
}

impl TextForm {
    /// The name that OBJECT ENCODING gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Embedded => "embstr",
            Self::Raw { .. } => "raw",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SketchImage {
    pub registers: Registers,
    pub is_dense: bool,
    /// The length of its string.
    pub bytes: u32,
}
