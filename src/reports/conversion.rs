//! The conversion lab's measurements.

/// The sorted set after one command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub members: u32,
    pub bytes: u32,
    pub is_skiplist: bool,
}
