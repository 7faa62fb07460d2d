//! The one native test binary.

mod advice;
mod buttons;
mod chinese;
mod clients;
mod console;
mod determinism;
mod differential;
mod export;
mod labs;
mod limits;
mod long_text;
mod map;
mod pictures;
mod pitfalls;
mod predicting;
mod project;
mod race;
mod recordings;
mod saved;
mod saved_labs;
mod scripts;
mod session;
mod snapshots;
mod structures;
mod support;
