//! The data structures that answer commands and that get drawn. They know no commands.

pub mod allocator;
mod arena;
pub mod bitmap;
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

/// A member or a key. Twelve bytes fit inline, which covers `user:1999999`.
pub type Bytes = smallvec::SmallVec<[u8; 12]>;
