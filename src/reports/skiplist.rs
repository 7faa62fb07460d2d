//! The skiplist lab's measurements, and what theory expects of them.

use super::slide::{Amount, Body, Mark, Panel};
use crate::structures::skiplist::MAX_LEVELS;
use crate::words::{grouped, phrase};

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
    /// Counts towers of these heights. The hops are left to be measured.
    pub fn of(towers: Vec<u8>) -> Self {
        let mut heights = Vec::new();
        for height in towers.into_iter().map(usize::from) {
            heights.resize(heights.len().max(height), 0);
            heights[height - 1] += 1;
        }
        Self { heights, mean_hops: 0.0 }
    }

    /// A bar for each height, with the count that the chance `p` leads one to expect.
    pub(crate) fn panel(&self, p: f64) -> Panel {
        let mut bars = Vec::new();
        for height in 1..=self.heights.len().max(3) {
            let count = self.heights.get(height - 1).copied().unwrap_or(0);
            let expected = format!("{:.1}", expected_share(p, height) * f64::from(self.members()));
            let text = phrase!("skip.expected", count = grouped(count), expected);
            bars.push(Amount::new(&phrase!("skip.levels", height), count.into(), &text, Mark::Plain));
        }
        Panel::new(&phrase!("chart.heights"), Body::Bars(bars))
    }

    /// The mean hops to a member if there were only the lowest level.
    pub fn plain_hops(&self) -> f64 {
        if self.members() == 0 { 0.0 } else { f64::from(self.members() + 1) / 2.0 }
    }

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
