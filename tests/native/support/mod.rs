pub mod dumps;
pub mod generator;
pub mod programs;
pub mod redis;
pub mod transcript;
pub mod viewer;

use zscope::console;
use zscope::engine::{Argv, Engine, Reply};

pub const NOW: i64 = 1_782_000_000_000;

pub fn commands(text: &str) -> Vec<Argv> {
    console::read(text).unwrap().into_iter().map(|statement| statement.argv.unwrap()).collect()
}

/// Runs every line, and returns the last reply.
pub fn run(engine: &mut Engine, text: &str) -> Reply {
    commands(text).iter().map(|argv| engine.call(argv)).last().unwrap()
}

/// A fixed seed, so that a failure on one machine is a failure on all.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2026);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
