//! The block sizes of jemalloc, which Redis is built with.

/// The block that a request for `bytes` gets: four sizes per doubling, and none finer than 8 bytes.
pub fn block_size(bytes: u32) -> u32 {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(8))
}
