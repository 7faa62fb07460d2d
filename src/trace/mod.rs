//! Events and recordings. Plain data: no words, no pixels.
//!
//! A structure reports what it does to a [`Tracer`]. The events, with an [`Image`] of each touched
//! key before and after, make a [`Recording`]; [`Folded`] replays the events onto the first image.
//!
//! ```text
//! before-image --event--event--event--> after-image
//!                         ^ a step on screen is the before-image with the events so far folded in
//! ```
//!
//! [`data`] tells the same command in terms of members and values.
//!
//! Stepping back is folding fewer events, so no event has to know how to undo itself.

pub mod data;
mod edition;
mod entry_id;
mod event;
mod focus;
mod fold;
mod image;
mod label;
mod level;
mod log;
mod node_id;
mod recording;
mod sparse;
mod stream_image;
mod tracer;

pub use edition::Edition;
pub use entry_id::EntryId;
pub use event::*;
pub use focus::Focus;
pub use fold::Folded;
pub use image::*;
pub use label::Label;
pub use level::Level;
pub use log::{Log, Reported};
pub use node_id::NodeId;
pub use recording::{KeyRecord, Logged, Phase, Recording};
pub use sparse::Sparse;
pub use stream_image::*;
pub use tracer::{Holder, Teller, Tracer};
