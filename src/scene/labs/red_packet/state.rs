//! A packet as its reports so far leave it, and what is said of the latest.

use crate::reports::red_packet::{Bound, Fen, Grab, Report, Rule};
use crate::scene::canvas::Canvas;
use crate::scene::{Narration, text};
use crate::words::{phrase, yuan};

pub struct State<'a> {
    pub rule: Rule,
    pub is_by_hand: bool,
    pub total: Fen,
    pub people: u32,
    pub shares: Vec<Fen>,
    /// The latest draw's upper bound.
    pub most: Fen,
    /// In order of arrival, each with the number of the share that they got.
    pub visitors: Vec<(&'a str, Option<usize>)>,
    pub grabbed: usize,
    pub luckiest: &'a [String],
    pub last: &'a Report,
}

impl<'a> State<'a> {
    pub fn fold(mut reports: impl Iterator<Item = &'a Report>) -> Option<Self> {
        let Some(last @ &Report::Start { rule, is_by_hand, .. }) = reports.next() else { return None };
        let Rule { total, people, .. } = rule;
        let mut state = Self {
            rule,
            is_by_hand,
            total,
            people,
            shares: Vec::new(),
            most: 0,
            visitors: Vec::new(),
            grabbed: 0,
            luckiest: &[],
            last,
        };
        for report in reports {
            match report {
                Report::Range { most } => state.most = *most,
                Report::Share { amount } => state.shares.push(*amount),
                Report::Grab { who, outcome: Grab::Won(_) } => {
                    state.visitors.push((who, Some(state.grabbed)));
                    state.grabbed += 1;
                }
                Report::Grab { who, .. } if state.visitors.iter().all(|(earlier, _)| earlier != who) => {
                    state.visitors.push((who, None))
                }
                Report::Crown { luckiest, .. } => state.luckiest = luckiest,
                Report::Start { .. } | Report::Grab { .. } => {}
            }
            state.last = report;
        }
        Some(state)
    }

    pub fn drawn(&self) -> Fen {
        self.shares.iter().sum()
    }

    pub fn left(&self) -> Fen {
        self.total - self.drawn()
    }

    pub fn shares_left(&self) -> u32 {
        self.people - self.shares.len() as u32
    }

    pub fn narrate(&self, canvas: &Canvas) -> Narration {
        let left = yuan(self.left());
        let shares_left = self.shares_left();
        let sum = yuan(self.drawn());
        let people = self.people;
        let is_live = self.rule.is_live;
        // Each with its line in the pseudocode, and in the live script.
        let (sentence, block, lines) = match self.last {
            Report::Start { found: Some(number), .. } => {
                (phrase!("packet.found", number = text::grouped(*number)), "code.split", [0, 1])
            }
            Report::Start { .. } => (
                phrase!(
                    if is_live { "packet.start_live" } else { "packet.start" },
                    total = yuan(self.total),
                    people
                ),
                "code.split",
                [0, 1],
            ),
            Report::Range { most } => {
                let sentence = match self.rule.bound {
                    _ if *most == 0 => "packet.empty_range",
                    Bound::Safe => "packet.range",
                    _ => "packet.range_inclusive",
                };
                (phrase!(sentence, left, shares_left, most = yuan(*most)), "code.split", [2, 6])
            }
            Report::Share { amount } if shares_left == 0 => {
                (phrase!("packet.rest", amount = yuan(*amount), sum), "code.split", [5, 4])
            }
            Report::Share { amount } => (
                phrase!(
                    if is_live { "packet.share_live" } else { "packet.share" },
                    amount = yuan(*amount),
                    left,
                    shares_left
                ),
                "code.split",
                [3, 7],
            ),
            Report::Grab { who, outcome } => {
                let who = text::shorten(who);
                let left = self.people as usize - self.grabbed;
                match outcome {
                    Grab::Again => (phrase!("packet.again", who), "code.grab", [0, 0]),
                    Grab::SoldOut => (
                        phrase!(if is_live { "packet.sold_out_live" } else { "packet.sold_out" }, who),
                        "code.grab",
                        [2, 3],
                    ),
                    Grab::Won(0) => (phrase!("packet.won_nothing", who), "code.grab", [1, 11]),
                    Grab::Won(amount) => (
                        phrase!(
                            if is_live { "packet.won_live" } else { "packet.won" },
                            who,
                            amount = yuan(*amount),
                            left
                        ),
                        "code.grab",
                        [1, 11],
                    ),
                }
            }
            Report::Crown { luckiest, amount } => {
                let who = text::shorten(&luckiest.join(", "));
                let sentence = if luckiest.len() == 1 { "packet.crown" } else { "packet.crown_tie" };
                (
                    phrase!(sentence, who, amount = yuan(*amount), count = luckiest.len(), sum),
                    "code.grab",
                    [5, usize::MAX],
                )
            }
        };
        let most = self.rule.bound.in_lua().replace("math.", "");
        let listing =
            if is_live { self.rule.script() } else { canvas.say(&phrase!(block, most)).replace(" | ", "\n") };
        Narration { listing: Some(listing), ..Narration::new(sentence, block, lines[usize::from(is_live)]) }
    }
}
