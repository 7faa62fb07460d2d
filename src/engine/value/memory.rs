//! What values take on a 64-bit Redis 8.8 with jemalloc, fitted to its MEMORY USAGE.

use super::Field;
use crate::structures::allocator::block_size;
use crate::structures::dict::Dict;
use crate::structures::sds;
use crate::structures::skiplist::Node;
use crate::trace::TextForm;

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
/// A node's score and backward pointer; a level's link and span.
const NODE_FIELDS: u32 = 16;
const QUICKLIST_NODE: u32 = 40;
/// A field and its value share a block up to about this size.
const SHARED_BLOCK: u32 = 128;
const FIELD_DEADLINE: u32 = 18;
const EMBEDDED_OVERHEAD: u32 = 4;

/// The true size of the block that [`OBJECT`] stands for.
pub fn object(key_len: u32, has_deadline: bool, embedded_len: Option<u32>) -> u32 {
    let deadline = if has_deadline || key_len >= LONG_KEY { POINTER } else { 0 };
    block_size(
        OBJECT_HEADER
            + deadline
            + 1
            + sds::size(key_len)
            + embedded_len.map_or(0, |len| len + EMBEDDED_OVERHEAD),
    )
}

pub fn block(bytes: &[u8]) -> u32 {
    OBJECT + bytes.len() as u32
}

pub fn text(form: TextForm) -> u32 {
    OBJECT + if let TextForm::Raw { capacity } = form { block_size(sds::size(capacity)) } else { 0 }
}

pub fn hashtable<'a, T: Clone + Default>(dict: &Dict<T>, members: impl Iterator<Item = &'a [u8]>) -> u32 {
    table(dict) + members.map(string).sum::<u32>()
}

pub fn fields(dict: &Dict<Field>) -> u32 {
    let field = |Field { name, value, deadline }: &Field| {
        let together = string(name) + value.len() as u32 + EMBEDDED_OVERHEAD;
        let texts = if together <= SHARED_BLOCK {
            together
        } else {
            string(name) + POINTER + block_size(string(value))
        };
        texts + deadline.map_or(0, |_| FIELD_DEADLINE)
    };
    table(dict) + dict.iter().map(|(_, item)| field(item)).sum::<u32>()
}

pub fn skiplist<'a, T: Clone + Default>(dict: &Dict<T>, nodes: impl Iterator<Item = Node<'a>>) -> u32 {
    let node = |node: Node| block_size(NODE_FIELDS * (1 + node.height() as u32) + string(node.member()));
    table(dict) + SKIPLIST + nodes.map(node).sum::<u32>()
}

pub fn quicklist<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> u32 {
    OBJECT + QUICKLIST_NODE + blocks.map(|bytes| QUICKLIST_NODE + bytes.len() as u32).sum::<u32>()
}

fn table<T: Clone + Default>(dict: &Dict<T>) -> u32 {
    OBJECT + DICT + dict.bucket_count() * POINTER + dict.len() * DICT_ENTRY
}

fn string(text: &[u8]) -> u32 {
    sds::size(text.len() as u32)
}
