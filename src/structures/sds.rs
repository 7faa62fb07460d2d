//! The sizes of Redis's dynamic strings: a header, the bytes, spare room and a closing zero.

use super::allocator::block_size;

/// A string that grows takes twice what it needs, up to this much extra.
const MOST_SPARE: u32 = 1 << 20;
/// A shorter one has a one-byte header, with no place to note spare room.
const TINY: u32 = 32;

/// The bytes that a string with room for `capacity` asks for.
pub fn size(capacity: u32) -> u32 {
    capacity + 1 + if capacity < TINY { 1 } else { header(capacity) }
}

/// The room in a string that is made to measure.
pub fn fitted(len: u32) -> u32 {
    if len < TINY { len } else { room(len) }
}

/// The room in a string that has had to grow to `len`.
pub fn grown(len: u32) -> u32 {
    room(len + len.min(MOST_SPARE))
}

/// All of the allocator's block is used.
fn room(wanted: u32) -> u32 {
    block_size(header(wanted) + wanted + 1) - header(wanted) - 1
}

fn header(capacity: u32) -> u32 {
    match capacity {
        0..253 => 3,
        253..65_531 => 5,
        _ => 9,
    }
}
