//! The data structures that answer commands and that get drawn. They know no commands.
//!
//! | Structure | Holds |
//! |---|---|
//! | [`listpack`] | A small list, set, hash or sorted set |
//! | [`intset`] | A small set of integers |
//! | [`quicklist`] | A large list |
//! | [`dict`] | A large set or hash, the members of a large sorted set, and the keys of a database |
//! | [`skiplist`] | The order of a large sorted set |
//! | [`stream`] | A log of entries, and its consumer groups |
//! | [`bitmap`], [`hyperloglog`] | Bits, or an estimate of a count, in a string |
//! | [`geohash`] | A place, as a sorted set's score |
//! | [`ziplist`] | What a listpack holds, in Redis 6 |
//!
//! Each reports what it does to a [`Tracer`](crate::trace::Tracer). Lines that start with `trace.`
//! never change the structure, so a reader who wants only the algorithm can skip them.

pub mod allocator;
mod arena;
pub mod bitmap;
mod bytes;
pub mod decimal;
pub mod dict;
pub mod geohash;
pub mod hyperloglog;
pub mod intset;
pub mod listpack;
pub mod little_endian;
pub mod quicklist;
pub mod random;
pub mod sds;
pub mod skiplist;
pub mod stream;
mod turns;
pub mod ziplist;

pub use bytes::Bytes;
