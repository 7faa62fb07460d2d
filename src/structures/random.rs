//! Seeded randomness that is the same natively and in wasm.

use rand_core::RngCore;
use rand_pcg::Pcg32;

/// Each use has its own stream, so that sampling a set cannot change the next tower.
#[derive(Clone, Copy)]
pub enum Stream {
    Towers = 1,
    Sampling = 2,
    Lab = 3,
    Scripts = 4,
    Shell = 5,
    Eviction = 6,
}

#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg32::new(seed, stream as u64))
    }

    /// Uniform in `0..bound`, to within 2^-32. Written out because a journal must draw the same
    /// numbers in every release, which the range methods of `rand` do not promise.
    pub fn below(&mut self, bound: u32) -> u32 {
        // The draw is a fraction of 2^64, and the result is that fraction of `bound`.
        let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
        (scaled >> u64::BITS) as u32
    }

    /// True with probability `p`.
    pub fn chance(&mut self, p: f64) -> bool {
        const POSSIBLE_DRAWS: f64 = (1_u64 << u32::BITS) as f64;
        f64::from(self.0.next_u32()) < p * POSSIBLE_DRAWS
    }

    /// Moves a uniform sample of `count` items to the front, in random order: the first `count`
    /// rounds of a Fisher-Yates shuffle.
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count.min(items.len()) {
            let unpicked = (items.len() - place) as u32;
            let pick = place + self.below(unpicked) as usize;
            items.swap(place, pick);
        }
    }
}
