//! The sizes of Redis's dynamic strings (SDS). The engine keeps its bytes in a `Vec`, and works out
//! what Redis would have allocated, for MEMORY USAGE and for the picture.
//!
//! ```text
//! | header | bytes in use | spare room | 0 |
//!          |<------- capacity ------->|
//! ```

use super::allocator::block_size;

/// A string that grows takes twice what it needs, up to this much extra.
const MOST_SPARE: u32 = 1 << 20;
/// A shorter string has a header of one byte, with no place to note spare room.
const TINY: u32 = 32;
const TINY_HEADER: u32 = 1;
const CLOSING_ZERO: u32 = 1;

/// The bytes that a string with room for `capacity` asks for.
pub fn size(capacity: u32) -> u32 {
    let header = if capacity < TINY { TINY_HEADER } else { header(capacity) };
    header + capacity + CLOSING_ZERO
}

/// The room in a string that is made to measure.
pub fn fitted(len: u32) -> u32 {
    if len < TINY { len } else { room(len) }
}

/// The room in a string that has had to grow to `len`.
pub fn grown(len: u32) -> u32 {
    let spare = len.min(MOST_SPARE);
    room(len + spare)
}

/// The allocator rounds a request up, and the string uses all that it gets.
fn room(wanted: u32) -> u32 {
    let overhead = header(wanted) + CLOSING_ZERO;
    block_size(wanted + overhead) - overhead
}

/// A header is a byte of flags, the length and the capacity. Those two are as narrow as they can be.
fn header(capacity: u32) -> u32 {
    let field_width = match capacity {
        0..253 => 1,
        253..65_531 => 2,
        _ => 4,
    };
    1 + 2 * field_width
}
