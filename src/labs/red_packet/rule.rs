//! The double-mean rule: reading it from the form, and drawing shares by it.

use crate::engine::{Argv, script_random};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal};
use crate::reports::red_packet::{Bound, Fen, Rule};
use crate::structures::random::{Random, Stream};
use crate::words::phrase;

const CAP_FEN: Fen = 20_000;

pub const TOTAL: Field = Field::whole("total", "field.total", "10000", 1, 100_000_000);
pub const PEOPLE: Field = Field::whole("people", "packet.shares_field", "6", 1, 100);
pub const METHOD: Field =
    Field::choice("method", "field.method", &[("advance", "choice.advance"), ("live", "choice.live")]);
pub const BOUND: Field = Field::choice(
    "bound",
    "field.bound",
    &[("safe", "choice.safe"), ("inclusive", "choice.inclusive"), ("rounded", "choice.rounded")],
);
pub const CAP: Field =
    Field::choice("cap", "field.cap", &[("200", "choice.capped"), ("none", "choice.no_cap")]);
pub const SEED: Field = Field::seed("1");

impl Rule {
    pub fn read(form: &Form) -> Result<Self, Refusal> {
        let total = form.whole(&TOTAL)?;
        let people = form.whole(&PEOPLE)?;
        if total < people {
            return Err(phrase!("refusal.packet", total, people, field = phrase!(TOTAL.label)));
        } else if total > CAP_FEN && form.choice(&CAP) == "200" {
            return Err(TOTAL.refuse(phrase!("refusal.cap", most = CAP_FEN)));
        }
        let bound = match form.choice(&BOUND) {
            "inclusive" => Bound::Inclusive,
            "rounded" => Bound::Rounded,
            _ => Bound::Safe,
        };
        Ok(Self { total, people, bound, is_live: form.choice(&METHOD) == "live" })
    }

    pub fn draw(self, random: &mut Random, left: Fen, n: u32) -> Fen {
        self.share(left, n, |most| 1 + random.below(most))
    }

    /// An empty range gives nothing.
    fn share(self, left: Fen, n: u32, pick: impl FnOnce(Fen) -> Fen) -> Fen {
        match self.bound.most(left, n) {
            _ if n == 1 => left,
            0 => 0,
            most => pick(most),
        }
    }

    pub fn split(self, random: &mut Random) -> Vec<Fen> {
        self.split_by(|most| 1 + random.below(most))
    }

    fn split_by(self, mut pick: impl FnMut(Fen) -> Fen) -> Vec<Fen> {
        let take = |left: &mut Fen, n| Some(self.share(*left, n, &mut pick)).inspect(|share| *left -= share);
        (1..=self.people).rev().scan(self.total, take).collect()
    }

    /// The commands that open a live packet under these keys.
    pub fn opening(self, key: &str) -> [Argv; 2] {
        [argv!["SCRIPT", "LOAD", self.script()], argv!["HSET", key, "left", self.total, "n", self.people]]
    }

    /// The shares that the lab's packet has for this seed. A live one is drawn from the scripts' own
    /// generator without running the script, which would take 300 times as long.
    pub fn shares(self, seed: u32) -> Vec<Fen> {
        if self.is_live {
            let mut random = script_random(seed.into());
            self.split_by(|most| random.up_to(most))
        } else {
            self.split(&mut Random::new(seed.into(), Stream::Lab))
        }
    }
}
