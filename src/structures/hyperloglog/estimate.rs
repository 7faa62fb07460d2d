//! From registers to a count, by the improved estimator in Otmar Ertl's "New cardinality
//! estimation algorithms for HyperLogLog sketches" (2017).

use super::{INDEX_BITS, REGISTERS};

/// The hash bits that are left for the run of zeros.
const RUN_BITS: usize = 64 - INDEX_BITS as usize;
const ALPHA: f64 = 0.5 / std::f64::consts::LN_2;

pub fn estimate(registers: &[u8]) -> u64 {
    let mut histogram = [0_u32; 64];
    registers.iter().for_each(|&value| histogram[usize::from(value)] += 1);

    let all = REGISTERS as f64;
    let saturated = all * tau((all - f64::from(histogram[RUN_BITS + 1])) / all);
    let ordinary =
        histogram[1..=RUN_BITS].iter().rev().fold(saturated, |sum, &count| (sum + f64::from(count)) * 0.5);
    let sum = ordinary + all * sigma(f64::from(histogram[0]) / all);
    (ALPHA * all * all / sum).round() as u64
}

/// Corrects for the share of registers that are still 0.
fn sigma(share: f64) -> f64 {
    if share == 1.0 {
        return f64::INFINITY;
    }
    let (mut power, mut weight) = (share, 0.5);
    converge(share, |sum| {
        (power, weight) = (power * power, weight * 2.0);
        sum + power * weight
    })
}

/// Corrects for the registers that can go no higher, given the share of those that can.
fn tau(share: f64) -> f64 {
    if share == 0.0 || share == 1.0 {
        return 0.0;
    }
    let (mut root, mut weight) = (share, 1.0);
    let series = converge(1.0 - share, |sum| {
        (root, weight) = (root.sqrt(), weight * 0.5);
        sum - (1.0 - root) * (1.0 - root) * weight
    });
    series / 3.0
}

/// Adds terms until they no longer change the sum.
fn converge(mut sum: f64, mut with_next_term: impl FnMut(f64) -> f64) -> f64 {
    loop {
        let previous = sum;
        sum = with_next_term(sum);
        if sum == previous {
            return sum;
        }
    }
}
