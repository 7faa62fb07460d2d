//! A red packet: the rule by which it is split, and each thing that happens to it.

use super::slide::Mark;
use crate::words::Arg;

/// A hundredth of a yuan. Whole numbers keep every sum exact.
pub type Fen = u32;

pub const POOL: &str = "packet:pool";
pub const AMOUNTS: &str = "packet:amounts";
pub const STATE: &str = "packet:state";

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Start {
        rule: Rule,
        /// Its number among many, if a search has picked it out.
        found: Option<u32>,
        /// The reader makes the grabs.
        is_by_hand: bool,
    },
    /// The next share is drawn from 1 to `most`.
    Range {
        most: Fen,
    },
    Share {
        amount: Fen,
    },
    Grab {
        who: String,
        outcome: Grab,
    },
    Crown {
        luckiest: Vec<String>,
        amount: Fen,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grab {
    Won(Fen),
    Again,
    SoldOut,
}

/// The draw's upper bound, for `left` fen and `n` people.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// One under twice the mean, which leaves at least 1 for each.
    Safe,
    Inclusive,
    Rounded,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub total: Fen,
    pub people: u32,
    pub bound: Bound,
    /// Each share is drawn by a script when it is grabbed.
    pub is_live: bool,
}

/// A packet's money as one bar.
#[derive(Clone, Debug)]
pub struct CutBar {
    pub name: Arg,
    pub total: Fen,
    /// What they leave of the total is still in the packet.
    pub shares: Vec<(Fen, Mark)>,
}

impl Bound {
    pub fn most(self, left: Fen, n: u32) -> Fen {
        match self {
            Self::Safe => (2 * left / n).saturating_sub(1),
            Self::Inclusive => 2 * left / n,
            Self::Rounded => 2 * (left / n),
        }
    }

    pub fn in_lua(self) -> &'static str {
        match self {
            Self::Safe => "math.floor(2 * left / n) - 1",
            Self::Inclusive => "math.floor(2 * left / n)",
            Self::Rounded => "2 * math.floor(left / n)",
        }
    }
}

impl Rule {
    /// Its keys are a hash of what is left and a hash of the winners. ARGV is who grabs and, to
    /// show that fault, a count of the people left. It returns the share, -1 for a second try, or -2 if sold out.
    pub fn script(self) -> String {
        format!(
            "if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return -1 end
local state = redis.call('HMGET', KEYS[1], 'left', 'n')
local left, stock = tonumber(state[1]) or 0, tonumber(state[2]) or 0
if stock == 0 then return -2 end
local n, share = tonumber(ARGV[2]) or stock, left
if n > 1 then
  local most = {}
  share = most >= 1 and math.random(most) or 0
end
redis.call('HSET', KEYS[1], 'left', left - share, 'n', stock - 1)
redis.call('HSET', KEYS[2], ARGV[1], share)
return share",
            self.bound.in_lua()
        )
    }
}
