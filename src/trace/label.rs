//! Bytes as a recording keeps them, so that a huge member does not make a huge recording.

use serde::{Serialize, Serializer};

/// A member or an element: its first bytes and its true length.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub head: Vec<u8>,
    pub len: u32,
}

impl Label {
    /// Past the default 64-byte listpack limit, so the member that trips it is kept whole.
    const KEPT_BYTES: usize = 96;

    pub fn new(bytes: &[u8]) -> Self {
        let kept = bytes.len().min(Self::KEPT_BYTES);
        Self { head: bytes[..kept].to_vec(), len: bytes.len() as u32 }
    }

    pub fn is_clipped(&self) -> bool {
        self.head.len() < self.len as usize
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&String::from_utf8_lossy(&self.head))
    }
}
