//! The one native test binary.

mod console;
mod determinism;
mod differential;
mod labs;
mod pictures;
mod project;
mod recordings;
mod session;
mod structures;
mod support;
