//! The one native test binary.

mod console;
mod differential;
mod recordings;
mod structures;
mod support;
