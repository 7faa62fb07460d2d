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
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    pub fn chance(&mut self, p: f64) -> bool {
        f64::from(self.0.next_u32()) < p * 4_294_967_296.0
    }

    /// Moves a uniform sample of `count` items to the front, in random order.
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count.min(items.len()) {
            let pick = place + self.below((items.len() - place) as u32) as usize;
            items.swap(place, pick);
        }
    }
}
