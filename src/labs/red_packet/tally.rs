//! Many packets added up, by each share's place in the order of grabs.

use crate::reports::red_packet::{Fen, Rule};
use crate::reports::slide::{Mark, Panel, Series, Spot};
use crate::words::phrase;

const BINS: u32 = 30;

/// What one place in the order of grabs has got.
#[derive(Clone, Copy)]
pub struct Summary {
    /// In fen.
    pub mean: f64,
    pub deviation: f64,
    /// The percentage of packets in which it is the luckiest.
    pub luck: f64,
}

#[derive(Clone, Default)]
struct Position {
    sum: f64,
    squares: f64,
    /// A tie is shared out.
    crowns: f64,
}

pub struct Tally {
    pub packets: u32,
    pub with_zero: u32,
    positions: Vec<Position>,
    bin_width: Fen,
    bins: [u32; BINS as usize],
}

impl Tally {
    pub fn new(rule: Rule) -> Self {
        // The last bin also takes the few shares above three times the mean.
        let bin_width = (3 * rule.total / rule.people).div_ceil(BINS);
        Self {
            packets: 0,
            with_zero: 0,
            positions: vec![Position::default(); rule.people as usize],
            bin_width,
            bins: [0; _],
        }
    }

    pub fn add(&mut self, shares: &[Fen]) {
        let best = shares.iter().max();
        let ties = shares.iter().filter(|share| Some(*share) == best).count() as f64;
        self.packets += 1;
        self.with_zero += u32::from(shares.contains(&0));
        for (position, share) in self.positions.iter_mut().zip(shares) {
            position.sum += f64::from(*share);
            position.squares += f64::from(*share) * f64::from(*share);
            position.crowns += if Some(share) == best { 1.0 / ties } else { 0.0 };
            self.bins[(share / self.bin_width).min(BINS - 1) as usize] += 1;
        }
    }

    pub fn by_position(&self) -> Vec<Summary> {
        let packets = f64::from(self.packets);
        let summary = |position: &Position| {
            let mean = position.sum / packets;
            let deviation = libm::sqrt((position.squares / packets - mean * mean).max(0.0));
            Summary { mean, deviation, luck: 100.0 * position.crowns / packets }
        };
        self.positions.iter().map(summary).collect()
    }

    fn points(&self, value: fn(Summary) -> f64) -> Vec<(f64, f64)> {
        (1_u32..).map(f64::from).zip(self.by_position().into_iter().map(value)).collect()
    }

    fn chart_by_position(&self, title: &'static str, series: Vec<Series>) -> Panel {
        Panel::chart(phrase!(title), (phrase!("axis.position"), self.positions.len() as f64 + 0.6), series)
    }

    pub(super) fn luck_chart(&self) -> Panel {
        let luck =
            Series::columns(&phrase!("packets.of_packets"), Mark::Answer, &self.points(|own| own.luck));
        self.chart_by_position("packets.luckiest", vec![luck])
    }

    pub(super) fn evidence(&self) -> [Panel; 2] {
        let width = f64::from(self.bin_width);
        let shares = f64::from(self.packets) * self.positions.len() as f64;
        let mut bins = Vec::new();
        for (nth, count) in self.bins.into_iter().enumerate() {
            bins.push(((nth as f64 + 0.5) * width, 100.0 * f64::from(count) / shares));
        }
        let amounts = Panel::chart(
            phrase!("packets.distribution"),
            (phrase!("axis.fen"), width * f64::from(BINS)),
            vec![Series::columns(&phrase!("packets.all_shares"), Mark::Plain, &bins)],
        );
        let means = vec![
            Series::columns(&phrase!("packets.mean"), Mark::Plain, &self.points(|own| own.mean)),
            Series::line(&phrase!("packets.spread"), Mark::Active, &self.points(|own| own.deviation)),
        ];
        [self.chart_by_position("packets.by_position", means).at(Spot::Evidence), amounts.at(Spot::Evidence)]
    }
}
