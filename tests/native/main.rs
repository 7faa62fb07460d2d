//! The one native test binary.

mod clients;
mod console;
mod determinism;
mod differential;
mod labs;
mod map;
mod pictures;
mod project;
mod recordings;
mod session;
mod structures;
mod support;
