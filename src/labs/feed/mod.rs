//! A social feed: likes that count once, a hot list that cools, and timelines by push and by pull.

mod delivery;
mod hot;
mod likes;
mod network;
mod timelines;

use super::{Lab, Topic};

pub const LAB: Lab = Lab {
    id: "feed",
    name: "lab.feed",
    topic: Topic::Features,
    original: "likes",
    scenarios: &[
        likes::SCENARIO,
        hot::SCENARIO,
        timelines::PUSH,
        timelines::PULL,
        timelines::MIXED,
        timelines::FREE,
    ],
};
