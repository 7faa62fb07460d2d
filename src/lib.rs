pub mod console;
pub mod engine;
pub mod structures;
pub mod trace;
pub mod words;
