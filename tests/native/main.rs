//! The one native test binary.

mod clients;
mod console;
mod determinism;
mod differential;
mod labs;
mod map;
mod pictures;
mod pitfalls;
mod project;
mod race;
mod recordings;
mod scripts;
mod session;
mod structures;
mod support;
