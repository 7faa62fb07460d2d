//! What labs tell, as plain data. `labs` writes it and `scene` draws it, so neither knows the other.

pub mod board;
pub mod completion;
pub mod conversion;
pub mod diagram;
pub mod gesture;
pub mod leaderboard;
pub mod memory;
pub mod network;
pub mod packing;
pub mod plan;
pub mod race;
pub mod red_packet;
pub mod relay;
pub mod schedule;
pub mod shop;
pub mod skiplist;
pub mod slide;
pub mod towers;
pub mod verdict;
pub mod visitors;
pub mod window;

use std::ops::Range;

/// Steps that belong together: one journal entry step by step, or one step that sums up several.
pub struct StepGroup {
    /// The entries since the previous step group. If `is_stepped`, the last is the one that is shown.
    pub entries: Range<usize>,
    pub is_stepped: bool,
    /// The lab's clock when it was made.
    pub at: crate::engine::Millis,
    /// The number of its first step in the whole timeline.
    pub first_step: u32,
    pub steps: u32,
    /// The same two at the Data level.
    pub first_data_step: u32,
    pub data_steps: u32,
    /// Whether "by command" stops after it. In a lab, a command may be a whole request or a grab.
    pub ends_command: bool,
    pub report: Option<LabReport>,
}

/// What a lab has to tell at one step group. Each kind has a picture of its own.
#[derive(Clone, Debug)]
pub enum LabReport {
    Skiplist(skiplist::Statistics),
    Conversion(Vec<conversion::Sample>),
    Leaderboard(leaderboard::Standings),
    Window(window::Report),
    RedPacket(red_packet::Report),
    Race(race::Frame),
    Slide(slide::Slide),
}
