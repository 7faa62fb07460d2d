//! A member, a key or a short value: bytes that never change, and need no allocation if they are few.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

/// As many as fit in the 16 bytes that the type takes in wasm.
const INLINE: usize = 14;

/// A clone never allocates, so copying a page of nodes costs the same however long its members are.
#[derive(Clone, Debug)]
pub struct Bytes(Stored);

#[derive(Clone, Debug)]
enum Stored {
    Inline { len: u8, bytes: [u8; INLINE] },
    Shared(Rc<[u8]>),
}

impl Bytes {
    /// Reading it reads both ends of the value, which may lie in two lines of the cache.
    #[inline(always)]
    pub fn last_inline_byte(&self) -> u8 {
        if let Stored::Inline { bytes, .. } = &self.0 { bytes[INLINE - 1] } else { 0 }
    }

    /// In wasm, a copy whose length is not known in advance is a slow call. So short bytes are
    /// copied with their padding, which is then cut off.
    #[inline(always)]
    pub fn append_to(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Stored::Inline { len, bytes } => {
                let end = out.len() + usize::from(*len);
                out.extend_from_slice(bytes);
                out.truncate(end);
            }
            Stored::Shared(bytes) => out.extend_from_slice(bytes),
        }
    }
}

impl From<&[u8]> for Bytes {
    fn from(source: &[u8]) -> Self {
        if source.len() > INLINE {
            return Self(Stored::Shared(source.into()));
        }
        let mut bytes = [0; INLINE];
        // As in `append_to`, a copy of unknown length is slow. Two of eight bytes, which may overlap, are not.
        match (source.first_chunk::<8>(), source.last_chunk::<8>()) {
            (Some(first), Some(last)) => {
                bytes[..8].copy_from_slice(first);
                bytes[source.len() - 8..source.len()].copy_from_slice(last);
            }
            _ => bytes[..source.len()].copy_from_slice(source),
        }
        Self(Stored::Inline { len: source.len() as u8, bytes })
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(source: Vec<u8>) -> Self {
        source[..].into()
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self(Stored::Inline { len: 0, bytes: [0; INLINE] })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Stored::Inline { len, bytes } => &bytes[..usize::from(*len)],
            Stored::Shared(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

// These go by the bytes. Derived ones would go by how the bytes are stored.

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl Eq for Bytes {}

impl PartialOrd for Bytes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Bytes {
    fn cmp(&self, other: &Self) -> Ordering {
        self[..].cmp(&other[..])
    }
}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self[..].hash(state);
    }
}
