//! Many numbered packets under one rule, any of which can be drawn again.

use super::rule::{PEOPLE, SEED};
use crate::labs::{Field, Form, Refusal};
use crate::reports::red_packet::{CutBar, Fen, Rule};
use crate::reports::slide::{Body, Mark};
use crate::words::{Arg, grouped};

pub const PACKETS: Field = Field::whole("packets", "field.packets", "10000", 1, 100_000);
pub const TEN_PEOPLE: Field = Field { default: "10", ..PEOPLE };
/// How many packets are drawn as bars.
pub const SHOWN: u32 = 6;
pub const CODE: (&str, usize) = ("code.many_packets", 1);

#[derive(Clone, Copy)]
pub struct Batch {
    pub rule: Rule,
    pub seed: u32,
}

impl Batch {
    pub fn read(form: &Form) -> Result<Self, Refusal> {
        Ok(Self { rule: Rule::read(form)?, seed: form.whole(&SEED)? })
    }

    /// Each packet has a seed of its own, so that any can be replayed.
    pub fn seed_of(self, number: u32) -> u32 {
        self.seed.wrapping_mul(1_000_003).wrapping_add(number)
    }

    pub fn shares(self, number: u32) -> Vec<Fen> {
        self.rule.shares(self.seed_of(number))
    }

    /// Whether a slice of work ends with this packet.
    pub fn pauses_at(self, number: u32) -> bool {
        number.is_multiple_of(10_000_u32.div_ceil(self.rule.people))
    }

    /// `best` is the mark of each packet's largest share.
    pub fn bars(self, numbers: &[u32], best: Mark) -> Body {
        let mut bars = Vec::new();
        for number in numbers {
            let shares = self.shares(*number);
            let most = shares.iter().copied().fold(0, Fen::max);
            let marked = |share: Fen| (share, if share == 0 { Mark::Bad } else { best.when(share == most) });
            bars.push(CutBar {
                name: Arg::Text(format!("#{}", grouped(*number))),
                total: self.rule.total,
                shares: shares.into_iter().map(marked).collect(),
            });
        }
        Body::Cuts(bars)
    }
}

pub fn latest(count: u32) -> Vec<u32> {
    (count.saturating_sub(SHOWN) + 1..=count).collect()
}

pub fn is_power_of_ten(number: u32) -> bool {
    10_u32.pow(number.ilog10()) == number
}
