//! The data structures that answer commands and that get drawn. They know no commands.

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
pub mod order;
pub mod quicklist;
pub mod random;
pub mod sds;
pub mod skiplist;

pub use bytes::Bytes;
