//! The name of a node, which stays the same in a structure, its events and its images.

use std::num::NonZeroU32;

use serde::Serialize;

/// A slot in a structure's arena. It is stored plus one, so that `Option<NodeId>` can use 0 for
/// `None` and take only four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct NodeId(NonZeroU32);

impl Default for NodeId {
    fn default() -> Self {
        Self::HEAD
    }
}

impl NodeId {
    /// A skiplist's head, which is the first node that it allocates.
    pub const HEAD: Self = Self::from_index(0);

    pub const fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    #[inline]
    pub const fn index(self) -> u32 {
        self.0.get() - 1
    }
}
