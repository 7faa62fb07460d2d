//! zscope: an X-ray for Redis data structures. See docs/architecture.md.
//!
//! Each module imports only from those above it. They are public for the tests, and are not a
//! stable Rust API: the stable surface is the JavaScript one.

#![doc(hidden)]

pub mod words;

pub mod trace;

pub mod structures;

pub mod lua;

pub mod engine;

pub mod console;

pub mod journal;

pub mod reports;

pub mod labs;

pub mod saved;

pub mod scene;

pub mod notes;

pub mod homework;

pub mod session;

#[cfg(feature = "bindings")]
mod bindings;

#[cfg(feature = "ui")]
mod ui;
