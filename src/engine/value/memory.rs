//! What values take on a 64-bit Redis 8.8 with jemalloc, fitted to its MEMORY USAGE.

use crate::structures::dict::Dict;
use crate::structures::skiplist::Node;

/// The object header with a short key in it.
const OBJECT: u32 = 24;
const POINTER: u32 = 8;
const DICT: u32 = 56;
const DICT_ENTRY: u32 = 24;
/// The list's own fields and its 32-level head.
const SKIPLIST: u32 = 696;
/// A node's score and backward pointer; a level's link and span.
const NODE_FIELDS: u32 = 16;
const QUICKLIST_NODE: u32 = 40;

pub fn block(bytes: &[u8]) -> u32 {
    OBJECT + bytes.len() as u32
}

pub fn hashtable<'a, T: Clone + Default>(dict: &Dict<T>, members: impl Iterator<Item = &'a [u8]>) -> u32 {
    table(dict) + members.map(string).sum::<u32>()
}

pub fn skiplist<'a, T: Clone + Default>(dict: &Dict<T>, nodes: impl Iterator<Item = &'a Node>) -> u32 {
    let node = |node: &Node| allocation(NODE_FIELDS * (1 + node.height() as u32) + string(&node.member));
    table(dict) + SKIPLIST + nodes.map(node).sum::<u32>()
}

pub fn quicklist<'a>(blocks: impl Iterator<Item = &'a [u8]>) -> u32 {
    OBJECT + QUICKLIST_NODE + blocks.map(|bytes| QUICKLIST_NODE + bytes.len() as u32).sum::<u32>()
}

fn table<T: Clone + Default>(dict: &Dict<T>) -> u32 {
    OBJECT + DICT + dict.bucket_count() * POINTER + dict.len() * DICT_ENTRY
}

/// A length header, the bytes and a closing zero.
fn string(text: &[u8]) -> u32 {
    text.len() as u32 + if text.len() < 32 { 2 } else { 4 }
}

/// jemalloc has four sizes per doubling, and none finer than 8 bytes.
fn allocation(bytes: u32) -> u32 {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(8))
}
