//! The skiplist lab's measurements, and what theory expects of them.

use crate::structures::skiplist::MAX_LEVELS;

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// How many nodes have height 1, 2, and so on.
    pub heights: Vec<u32>,
    /// Moves to the right that a search for a member takes.
    pub mean_hops: f64,
}

#[derive(Clone, Debug)]
pub struct Statistics {
    pub p: f64,
    pub before: Census,
    pub after: Census,
}

impl Census {
    pub fn members(&self) -> u32 {
        self.heights.iter().sum()
    }
}

/// The share of nodes that have exactly this height.
pub fn expected_share(p: f64, height: usize) -> f64 {
    (1.0 - p) * libm::pow(p, (height - 1) as f64)
}

/// The expected hops to a member, averaged over all of them. A search lands on a node just when
/// none of the nodes after it, up to the goal, is taller; this sums that chance over all pairs.
pub fn expected_hops(p: f64, members: u32) -> f64 {
    let n = f64::from(members);
    let landings = |height: usize| {
        let taller = libm::pow(p, height as f64);
        // The sum of (n - d) × (1 - taller)^d over all distances d.
        let sum = if n * taller < 1e-4 {
            // Hardly any node is taller, and the terms of the closed form would cancel out.
            n * (n + 1.0) / 2.0
        } else {
            (n * taller + (1.0 - taller) * libm::expm1(n * libm::log1p(-taller))) / (taller * taller)
        };
        expected_share(p, height) * sum
    };
    (1..=MAX_LEVELS).map(landings).sum::<f64>() / n.max(1.0)
}
