//! What values take on a 64-bit Redis 8.8 with jemalloc, fitted to its MEMORY USAGE.

use super::{Field, Stream};
use crate::structures::allocator::block_size;
use crate::structures::dict::Dict;
use crate::structures::skiplist::Node;
use crate::structures::{Bytes, sds};
use crate::trace::{NodeId, TextForm};

/// The block of an object's header with a short key in it. Each figure below includes one.
pub const OBJECT: u32 = 24;
/// What ties a listpack to the server's index of field deadlines.
pub const DEADLINE_NOTE: u32 = 24;
const OBJECT_HEADER: u32 = 16;
/// From here on a key gets a place for a deadline in advance.
const LONG_KEY: u32 = 128;
const POINTER: u32 = 8;
const DICT: u32 = 56;
const DICT_ENTRY: u32 = 24;
/// The list's own fields and its 32-level head.
const SKIPLIST: u32 = 696;
/// A node's score and backward pointer.
const SKIPLIST_NODE: u32 = 16;
/// A link and its span.
const SKIPLIST_LEVEL: u32 = 16;
/// The list's own fields.
const QUICKLIST: u32 = 40;
const QUICKLIST_NODE: u32 = 40;
/// A field and its value share a block up to about this size.
const SHARED_BLOCK: u32 = 128;
const FIELD_DEADLINE: u32 = 18;
/// The header and the closing zero of a string that lies in another block.
const EMBEDDED_OVERHEAD: u32 = 4;
/// Says how long the header of the key is.
const KEY_PREFIX: u32 = 1;

/// The true size of the block that [`OBJECT`] stands for.
pub fn object(key_len: u32, has_deadline: bool, embedded_len: Option<u32>) -> u32 {
    let deadline = if has_deadline || key_len >= LONG_KEY { POINTER } else { 0 };
    let key = KEY_PREFIX + sds::size(key_len);
    let embedded = match embedded_len {
        Some(len) => len + EMBEDDED_OVERHEAD,
        None => 0,
    };
    block_size(OBJECT_HEADER + deadline + key + embedded)
}

/// A listpack or an intset.
pub fn block(bytes: &[u8]) -> u32 {
    OBJECT + bytes.len() as u32
}

pub fn text(form: TextForm) -> u32 {
    match form {
        TextForm::Int | TextForm::Embedded => OBJECT,
        TextForm::Raw { capacity } => OBJECT + block_size(sds::size(capacity)),
    }
}

/// A large set.
pub fn members(dict: &Dict<Bytes>) -> u32 {
    let members: u32 = dict.iter().map(|(_, member)| string(member)).sum();
    table(dict) + members
}

/// A large hash.
pub fn fields(dict: &Dict<Field>) -> u32 {
    let fields: u32 = dict.iter().map(|(_, item)| field(item)).sum();
    table(dict) + fields
}

fn field(Field { name, value, deadline }: &Field) -> u32 {
    let together = string(name) + value.len() as u32 + EMBEDDED_OVERHEAD;
    let apart = string(name) + POINTER + block_size(string(value));
    let texts = if together <= SHARED_BLOCK { together } else { apart };
    if deadline.is_some() { texts + FIELD_DEADLINE } else { texts }
}

/// A large sorted set.
pub fn skiplist<'a>(dict: &Dict<NodeId>, nodes: impl Iterator<Item = (Node, &'a Bytes)>) -> u32 {
    let nodes: u32 = nodes.map(skiplist_node).sum();
    table(dict) + SKIPLIST + nodes
}

/// The member lies in the node's own block.
fn skiplist_node((node, member): (Node, &Bytes)) -> u32 {
    let levels = SKIPLIST_LEVEL * node.height() as u32;
    block_size(SKIPLIST_NODE + levels + string(member))
}

pub fn quicklist<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> u32 {
    let nodes: u32 = blocks.map(|bytes| QUICKLIST_NODE + bytes.len() as u32).sum();
    OBJECT + QUICKLIST + nodes
}

pub fn stream(stream: &Stream) -> u32 {
    // Each of these is with its share of the radix trees that hold it.
    const STREAM: u32 = 224;
    const NODE: u32 = 24;
    const GROUP: u32 = 190;
    const CONSUMER: u32 = 100;
    const PENDING: u32 = 216;
    let mut bytes = OBJECT + STREAM;
    for node in stream.nodes() {
        bytes += NODE + node.pack.as_bytes().len() as u32;
    }
    for group in &stream.groups {
        bytes += GROUP + CONSUMER * group.consumers.len() as u32 + PENDING * group.pending.len() as u32;
    }
    bytes
}

/// A dict without what its entries point to.
fn table<T: Clone + Default>(dict: &Dict<T>) -> u32 {
    OBJECT + DICT + dict.bucket_count() * POINTER + dict.len() * DICT_ENTRY
}

fn string(text: &[u8]) -> u32 {
    sds::size(text.len() as u32)
}
