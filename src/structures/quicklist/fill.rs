/// `list-max-listpack-size`: a positive value limits a node's entries, a negative one its bytes.
#[derive(Clone, Copy, Debug)]
pub struct Fill(pub i64);

/// Even a node that is limited by count stays under this size.
const SAFE_BYTES: usize = 8192;

impl Fill {
    /// -1 is 4 KB, -2 is 8 KB, and so on up to 64 KB.
    pub fn max_bytes(self) -> usize {
        if self.0 < 0 { 2048 << (-self.0).min(5) } else { SAFE_BYTES }
    }

    pub fn max_count(self) -> Option<u32> {
        (self.0 >= 0).then(|| self.0.max(1) as u32)
    }

    pub fn allows(self, bytes: usize, count: u32) -> bool {
        bytes <= self.max_bytes() && self.max_count().is_none_or(|max| count <= max)
    }

    /// Half the limit: turning back any sooner would convert on every push and pop.
    pub fn allows_turning_back(self, bytes: usize, count: u32) -> bool {
        self.max_count().map_or(bytes <= self.max_bytes() / 2, |max| count <= max / 2)
    }

    pub(super) fn is_oversized(self, element: &[u8]) -> bool {
        element.len() > self.max_bytes()
    }
}
