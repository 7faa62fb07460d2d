//! What came of one packet, beside what a simpler design would have made of the same grabs.

use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::LabReport;
use crate::reports::red_packet::{Bound, Fen, Grab, POOL, Report, Rule};
use crate::reports::verdict::Finding;
use crate::words::{phrase, yuan};

pub fn of_packet(timeline: &Timeline, rule: Rule, seed: u32) -> Vec<Finding> {
    let mut comers = Vec::new();
    let mut won: Vec<Fen> = Vec::new();
    for report in timeline.reports() {
        let LabReport::RedPacket(Report::Grab { who, outcome }) = report else { continue };
        comers.push(who.as_str());
        if let Grab::Won(amount) = outcome {
            won.push(*amount);
        }
    }
    let paid: Fen = won.iter().sum();
    let count = won.len();
    let zeros = won.iter().filter(|amount| **amount == 0).count();
    if zeros > 0 {
        let safe = Rule { bound: Bound::Safe, ..rule }.shares(seed);
        return vec![
            Finding::broken(phrase!("packet.zeros", zeros)),
            Finding::sound(phrase!("packet.no_zeros", least = yuan(least(&safe)))),
        ];
    }
    if let Some(who) = paid_twice_unchecked(&rule.shares(seed), &comers) {
        return vec![
            Finding::broken(phrase!("packet.paid_twice", who)),
            Finding::sound(phrase!(
                "packet.paid_once",
                count,
                paid = yuan(paid),
                refused = comers.len() - count
            )),
        ];
    }
    let shares_left = rule.people - count as u32;
    let left = rule.total - paid;
    if let Some(mean) = left.checked_div(shares_left) {
        return vec![
            Finding::fact(phrase!("packet.so_far", count, people = rule.people, paid = yuan(paid))),
            Finding::fact(phrase!("packet.to_come", left = yuan(left), shares_left, mean = yuan(mean))),
        ];
    }
    let most = won.iter().copied().fold(0, Fen::max);
    vec![
        Finding::fact(phrase!("packet.extremes", least = yuan(least(&won)), most = yuan(most))),
        Finding::sound(phrase!("packet.adds_up", paid = yuan(paid))),
    ]
}

fn least(shares: &[Fen]) -> Fen {
    shares.iter().copied().fold(Fen::MAX, Fen::min)
}

/// Runs the same grabs as bare LPOPs, with no record of who has had a share.
fn paid_twice_unchecked<'a>(shares: &[Fen], comers: &[&'a str]) -> Option<&'a str> {
    let mut unchecked = Timeline::for_lab(1);
    for share in shares {
        unchecked.send(argv!["RPUSH", POOL, share]);
    }
    for (nth, who) in comers.iter().enumerate() {
        unchecked.send(argv!["LPOP", POOL]).text()?;
        if comers[..nth].contains(who) {
            return Some(who);
        }
    }
    None
}
