//! From registers to a count, by the improved estimator in Otmar Ertl's "New cardinality
//! estimation algorithms for HyperLogLog sketches" (2017).
//!
//! A register that holds `r` suggests that about 2^r elements came its way. The estimate is a
//! harmonic mean of those guesses, so that one lucky hash counts for little. Registers at 0 or at
//! the highest rank tell only a bound, and each kind has a series that stands in for it.

use super::{REGISTERS, RUN_BITS};

/// Every value that six bits can hold.
const REGISTER_VALUES: usize = 64;
const HIGHEST_RANK: usize = RUN_BITS as usize + 1;
/// Takes out the bias of the harmonic mean.
const ALPHA: f64 = 0.5 / std::f64::consts::LN_2;

pub fn estimate(registers: &[u8]) -> u64 {
    let mut histogram = [0_u32; REGISTER_VALUES];
    for &rank in registers {
        histogram[usize::from(rank)] += 1;
    }
    let holding = |rank: usize| f64::from(histogram[rank]);
    let all = REGISTERS as f64;

    // The sum of 2^-rank over the registers. A count is halved once for each rank from its own down.
    let mut sum = all * tau((all - holding(HIGHEST_RANK)) / all);
    for rank in (1..HIGHEST_RANK).rev() {
        sum = (sum + holding(rank)) * 0.5;
    }
    sum += all * sigma(holding(0) / all);

    (ALPHA * all * all / sum).round() as u64
}

/// Corrects for the share of registers that are still 0.
fn sigma(share: f64) -> f64 {
    if share == 1.0 {
        return f64::INFINITY;
    }
    let mut power = share;
    let mut weight = 0.5;
    sum_series(share, || {
        power *= power;
        weight *= 2.0;
        power * weight
    })
}

/// Corrects for the registers that can go no higher, given the share of those that can.
fn tau(share: f64) -> f64 {
    if share == 0.0 || share == 1.0 {
        return 0.0;
    }
    let mut root = share;
    let mut weight = 1.0;
    let series = sum_series(1.0 - share, || {
        root = root.sqrt();
        weight *= 0.5;
        -((1.0 - root) * (1.0 - root) * weight)
    });
    series / 3.0
}

/// Adds terms to `first` until they are too small to change the sum.
fn sum_series(first: f64, mut next_term: impl FnMut() -> f64) -> f64 {
    let mut sum = first;
    loop {
        let previous = sum;
        sum += next_term();
        if sum == previous {
            return sum;
        }
    }
}
