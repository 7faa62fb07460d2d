//! When a node is full.

/// `list-max-listpack-size`: a positive value limits a node's entries, a negative one its bytes.
#[derive(Clone, Copy, Debug)]
pub struct Fill(pub i64);

const KB: usize = 1024;
/// For -1, -2 and so on. Any lower value means the last.
const BYTE_LIMITS: [usize; 5] = [4 * KB, 8 * KB, 16 * KB, 32 * KB, 64 * KB];
/// Even a node that is limited by count stays under this size.
const SAFE_BYTES: usize = 8 * KB;

impl Fill {
    pub fn max_bytes(self) -> usize {
        if self.0 >= 0 {
            return SAFE_BYTES;
        }
        let nth = self.0.unsigned_abs().min(BYTE_LIMITS.len() as u64);
        BYTE_LIMITS[nth as usize - 1]
    }

    /// A setting of 0 still allows one entry.
    pub fn max_count(self) -> Option<u32> {
        if self.0 >= 0 { Some(self.0.max(1) as u32) } else { None }
    }

    pub fn allows(self, bytes: usize, count: u32) -> bool {
        bytes <= self.max_bytes() && self.max_count().is_none_or(|max| count <= max)
    }

    /// Half the limit: turning back any sooner would convert on every push and pop.
    pub fn allows_turning_back(self, bytes: usize, count: u32) -> bool {
        match self.max_count() {
            Some(max_count) => count <= max_count / 2,
            None => bytes <= self.max_bytes() / 2,
        }
    }

    pub(super) fn is_oversized(self, element: &[u8]) -> bool {
        element.len() > self.max_bytes()
    }
}
