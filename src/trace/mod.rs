//! Events and recordings. Plain data: no words, no pixels.
//!
//! A structure reports what it does to a [`Tracer`]. The events, with an [`Image`] of each touched
//! key before and after, make a [`Recording`]; [`Folded`] replays the events onto the first image.

mod event;
mod focus;
mod fold;
mod image;
mod label;
mod recording;
mod sparse;
mod tracer;

pub use event::*;
pub use focus::Focus;
pub use fold::Folded;
pub use image::*;
pub use label::Label;
pub use recording::{KeyRecord, Logged, Phase, Recording};
pub use sparse::Sparse;
pub use tracer::{Log, Tracer};
