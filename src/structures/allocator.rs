//! The block sizes of jemalloc, which Redis is built with.

/// No two sizes are closer than this.
const FINEST_STEP: u32 = 8;
const SIZES_PER_DOUBLING: u32 = 4;

/// The block that a request for `bytes` gets. Above 64, for example, come 80, 96, 112 and 128.
pub fn block_size(bytes: u32) -> u32 {
    let power_below = bytes.next_power_of_two() / 2;
    let step = (power_below / SIZES_PER_DOUBLING).max(FINEST_STEP);
    bytes.next_multiple_of(step)
}
