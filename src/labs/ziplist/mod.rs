//! One list as Redis 6 kept it, in a ziplist, and as later versions do, in a listpack.
//!
//! The listpack is the engine's. The ziplist follows the same commands, and has the bytes that Redis 6 gives.

mod editing;
mod layout;
mod twins;

use super::{Lab, Topic};

pub const LAB: Lab = Lab {
    id: "ziplist",
    name: "lab.ziplist",
    topic: Topic::Structures,
    original: "layout",
    scenarios: &[layout::LAYOUT, editing::CASCADE, editing::DELETE, editing::FREE],
};
